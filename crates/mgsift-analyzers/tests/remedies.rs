//! What holds for the remedy and the owner of every built-in check.

use std::fs;
use std::path::Path;

use mgsift_engine::{Analyzer, Risk, components};
use mgsift_rules::RuleFile;
use mgsift_rules::case::CaseFile;
use serde_yaml::Value;

const BUG_COMPONENTS: &str = include_str!("../../../testdata/bug-components.txt");

#[derive(Default)]
struct Flaws(Vec<String>);

impl Flaws {
    fn remedy(&mut self, check: &str, remedy: &str, risk: Risk) {
        let mut require = |holds: bool, flaw: &str| {
            if !holds {
                self.0.push(format!("{check}: {flaw}: {remedy}"));
            }
        };
        require(
            Risk::of_commands(remedy) <= risk,
            "a command is graver than the mark",
        );
        require(
            !remedy.starts_with("Fix what"),
            "it only points back at the error",
        );
        if risk == Risk::Destructive {
            let opening = remedy.split(". ").next().unwrap_or_default();
            let is_guarded = opening
                .split_once("only if")
                .is_some_and(|(before, _)| Risk::of_commands(before) < risk);
            require(is_guarded, "the first sentence lacks `only if`");
            let mut commands = remedy.split('`').skip(1).step_by(2);
            require(
                !commands.any(deletes_several),
                "it deletes several objects at once",
            );
        }
    }

    /// An owner outside the product is a phrase, as in "The owner of namespace shop".
    fn owner(&mut self, check: &str, owner: &str) {
        if !owner.starts_with("The ") && !BUG_COMPONENTS.lines().any(|known| known == owner) {
            self.0
                .push(format!("{check}: no bug can be filed against {owner}"));
        }
    }

    /// Every remedy and owner below a part of a rule file.
    fn rule(&mut self, check: &str, part: &Value) {
        if let Some(remedy) = part["remedy"].as_str() {
            let risks = [Risk::ReadOnly, Risk::Disruptive, Risk::Destructive];
            match risks
                .into_iter()
                .find(|risk| part["risk"] == risk.to_string())
            {
                Some(risk) => self.remedy(check, &filled(remedy), risk),
                None => self.0.push(format!("{check}: it lacks `risk`: {remedy}")),
            }
        }
        if let Some(owner) = part["component"].as_str() {
            self.owner(check, owner);
        }
        let lists = ["select", "variants"].map(|key| part[key].as_sequence());
        for inner in lists
            .into_iter()
            .flatten()
            .flatten()
            .chain(part.get("finding"))
        {
            self.rule(check, inner);
        }
    }

    fn assert_none(self) {
        assert!(self.0.is_empty(), "\n{}\n", self.0.join("\n"));
    }
}

/// A template with a word in place of each expression.
fn filled(template: &str) -> String {
    let after_expression = |part| str::split_once(part, " }}").map_or(part, |(_, text)| text);
    let texts: Vec<&str> = template.split("{{ ").map(after_expression).collect();
    texts.join("value")
}

fn deletes_several(command: &str) -> bool {
    let Some((_, objects)) = command.split_once(" delete ") else {
        return false;
    };
    let words = || objects.split(' ');
    words().any(|word| ["--all", "-A", "-l", "--selector"].contains(&word))
        || words().take_while(|word| !word.starts_with('-')).count() > 2
}

#[test]
fn rules_mark_their_remedies_and_name_real_owners() {
    let mut flaws = Flaws::default();
    for file in RuleFile::built_in() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../..")
            .join(file.path());
        let text = fs::read_to_string(path).expect("the file that was embedded");
        let rule: Value = serde_yaml::from_str(&text).expect("a rule");
        flaws.rule(&file.path().display().to_string(), &rule);
    }
    for product in mgsift_rules::built_in_packs()
        .iter()
        .flat_map(|it| &it.products)
    {
        (product.component.iter()).for_each(|owner| flaws.owner(&product.name, owner));
    }
    flaws.assert_none();
}

#[test]
fn analyzers_mark_their_remedies_and_name_real_owners() {
    let mut flaws = Flaws::default();
    for analyzer in mgsift_analyzers::all() {
        let check = analyzer.describe();
        flaws.remedy(check.id, check.remedy, check.risk);
        check
            .component
            .into_iter()
            .for_each(|owner| flaws.owner(check.id, owner));
        let cases = cases_of(analyzer).tests;
        for finding in cases
            .iter()
            .flat_map(|case| case.findings(analyzer).expect("a valid case"))
        {
            flaws.remedy(check.id, &finding.remedy, finding.risk);
            flaws.owner(check.id, &finding.component);
        }
    }
    for operator in components::operators() {
        flaws.owner(operator.name, operator.component);
    }
    flaws.assert_none();
}

fn cases_of(analyzer: &dyn Analyzer) -> CaseFile {
    let path = format!("../../testdata/cases/{}.yaml", analyzer.describe().id);
    let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path));
    serde_yaml::from_str(&text.expect("a case file")).expect("cases")
}
