use mgsift_diagnosis::Risk;
use serde::Deserialize;
use serde_json::Value;

use super::{Edits, GATHER, ask, edited, flowed, write};
use crate::support::root;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: String,
    to: Option<String>,
    #[serde(default)]
    set: Edits,
    #[serde(default)]
    add: Vec<Value>,
    remove: Option<String>,
    verdicts: Vec<String>,
    #[serde(default)]
    says: Vec<String>,
    #[serde(default)]
    omits: Vec<String>,
}

#[test]
fn each_change_gets_its_verdicts() {
    let cases = std::fs::read_to_string(root().join("testdata/questions/upgrade.yaml")).unwrap();
    let mut wrong = Vec::new();
    for case in serde_yaml::from_str::<Vec<Case>>(&cases).unwrap() {
        let gather = edited(&case.set, case.remove.as_deref());
        for (position, object) in case.add.iter().enumerate() {
            write(
                &gather,
                &format!("added/{position}.json"),
                object.to_string(),
            );
        }
        let line = format!(
            "upgrade-check {}",
            case.to.map(|it| format!("--to {it}")).unwrap_or_default()
        );
        let run = ask(gather.path(), &format!("{line} -o json"));
        let answer = run.json();
        let verdicts = Vec::from_iter(
            ["patch_verdict", "minor_verdict"]
                .iter()
                .filter_map(|it| answer[it].as_str()),
        );
        let code = match case.verdicts.last().unwrap().as_str() {
            "blocked" => 1,
            "unproven" => 3,
            _ => 0,
        };
        let is_worded = case.says.is_empty() && case.omits.is_empty() || {
            let text = flowed(&ask(gather.path(), &line).stdout);
            assert_eq!(Risk::of_commands(&text), Risk::ReadOnly, "{text}");
            case.says.iter().all(|it| text.contains(it))
                && !case
                    .omits
                    .iter()
                    .any(|it| text.contains(it) || run.stdout.contains(it))
        };
        if verdicts != case.verdicts || run.code != code || !is_worded {
            wrong.push(format!(
                "{}: {verdicts:?}, exit {}\n{}",
                case.name,
                run.code,
                ask(gather.path(), &line).stdout
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_target_must_be_a_version() {
    for target in ["latest", "4", "1.29"] {
        let run = ask(GATHER, &format!("upgrade-check --to {target}"));
        assert!(
            run.code == 2 && run.stderr.contains("such as 4.16"),
            "{run:?}"
        );
    }
}

#[test]
fn an_input_of_another_sort_is_never_clear() {
    for input in crate::support::samples() {
        let run = ask(&input, "upgrade-check");
        assert!(matches!(run.code, 1 | 3), "{}: {run:?}", input.display());
    }
}
