//! The planted faults, as the real `oc` prints them.

use std::collections::BTreeSet;
use std::path::Path;

use mgsift_archive::Input;
use mgsift_engine::Role;

use super::oc::Oc;
use super::{load, styles};
use crate::planted::{checks, faults};
use crate::support::{in_parallel, mgsift};

/// The rules of the active errors and warnings, in the report's order.
fn alarms(input: &Path) -> Vec<String> {
    let report = mgsift([input.as_os_str(), "-o".as_ref(), "json".as_ref()]).json();
    let findings = report["findings"].as_array().into_iter().flatten();
    findings
        .filter(|it| it["state"] == "active" && it["severity"] != "info")
        .filter_map(|it| Some(it["rule"].as_str()?.to_owned()))
        .collect()
}

#[test]
#[ignore = "needs oc"]
fn no_cause_is_claimed_from_what_a_transcript_leaves_out() {
    let checks = checks();
    let described = checks.iter().map(|check| check.describe());
    let causes: BTreeSet<&str> = described
        .filter(|it| it.role == Role::Cause)
        .map(|it| it.id)
        .collect();
    let compared = in_parallel(&faults(), |(name, planted)| {
        let planted = planted.as_ref().expect("a planted fault");
        let Ok(Input::Files { files, .. }) = planted.input() else {
            return None;
        };
        let gather = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join("planted")
            .join(name);
        for (path, bytes) in files {
            let path = gather.join(path);
            std::fs::create_dir_all(path.parent().expect("a parent")).expect("a folder");
            std::fs::write(path, bytes).expect("a file");
        }
        let cluster = load(Input::Path(gather.clone()));
        let commands = styles::everything(&cluster);
        let transcript = gather.with_extension("txt");
        let oc = Oc::serving(&gather, &cluster);
        // The client panics on some objects that a real server would not accept.
        let sections = commands.chunks(1).map(|command| oc.session(command));
        let session: String = sections
            .filter(|it| !it.contains("k8s.io/kubectl"))
            .collect();
        std::fs::write(&transcript, session).expect("a file");
        Some((name.clone(), alarms(&gather), alarms(&transcript)))
    });
    let (mut agreeing, mut wrong) = (0, Vec::new());
    for (name, from_yaml, from_text) in compared.into_iter().flatten() {
        agreeing += usize::from(from_yaml.first() == from_text.first());
        let is_invented =
            |rule: &&String| causes.contains(rule.as_str()) && !from_yaml.contains(rule);
        wrong.extend(
            from_text
                .iter()
                .filter(is_invented)
                .map(|rule| format!("{name}: {rule}")),
        );
    }
    assert!(wrong.is_empty() && agreeing >= 48, "{agreeing}: {wrong:#?}");
}
