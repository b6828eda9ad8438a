//! The rules that ship, which no run validates.

use mgsift_engine::Analyzer;
use mgsift_rules::{Complaint, RuleFile};

#[test]
fn each_is_valid_and_passes_its_cases() {
    let files = RuleFile::built_in();
    assert!(!files.is_empty());
    let check = |file: &RuleFile| match file.compile(&[]) {
        Ok(rule) => file
            .warnings(&rule)
            .into_iter()
            .chain(file.untested_fields(&rule))
            .chain(file.test(&rule))
            .collect(),
        Err(error) => vec![error],
    };
    let complaints: Vec<String> = files
        .iter()
        .flat_map(check)
        .map(|complaint| Complaint::render(&complaint))
        .collect();
    assert!(complaints.is_empty(), "\n{}", complaints.join("\n"));
}

#[test]
fn each_is_filed_under_its_id_and_a_core_rule_under_its_area() {
    let rules = mgsift_rules::built_in().expect("valid rules");
    for (file, rule) in RuleFile::built_in().iter().zip(&rules) {
        let (path, pack, rule) = (file.path(), rule.pack().expect("a pack"), rule.describe());
        let ending = match pack.is_core() {
            true => format!("core/{}/{}.yaml", rule.area, rule.id),
            false => format!("{}.yaml", rule.id),
        };
        let is_filed = path.starts_with(format!("packs/{}", pack.name)) && path.ends_with(ending);
        assert!(is_filed, "{}", path.display());
    }
}

/// A run stops reading a built-in file at `tests`.
#[test]
fn each_ends_with_its_cases() {
    for file in RuleFile::built_in() {
        let text = std::fs::read_to_string(file.path()).expect("the file that was embedded");
        let keys: serde_yaml::Mapping = serde_yaml::from_str(&text).expect("a mapping");
        let last = keys.keys().last().and_then(|key| key.as_str());
        assert_eq!(last, Some("tests"), "in {}", file.path().display());
    }
}
