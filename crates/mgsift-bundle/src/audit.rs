//! The audit events that findings cite.

use std::collections::{BTreeMap, BTreeSet};

use mgsift_audit::{Line, Sign, server_of};
use serde_json::Value;

use crate::Original;

/// The text of each server's log. An event that was counted says how many it stands for, so that
/// the checks find the same. Bodies are left out.
pub(crate) fn excerpts(original: Original<'_>) -> BTreeMap<&'static str, String> {
    let triggers = original.findings().flat_map(|finding| &finding.changed);
    let evidence = (original.findings().flat_map(|finding| &finding.evidence))
        .chain(triggers.map(|trigger| &trigger.change.evidence));
    let cited: BTreeSet<_> = evidence
        .map(|it| (&*it.input, &*it.file, it.bytes.start))
        .collect();
    let is_cited = |line: &Line| {
        let at = |position| {
            (
                &*line.source.input,
                &*line.source.path,
                line.file_offset(position),
            )
        };
        cited.range(at(0)..at(line.text().len())).next().is_some()
    };
    let audit = original.index.audit();
    let writes = audit.writes().iter().map(|write| &write.line);
    let mut lines: Vec<_> = writes
        .filter(|it| is_cited(it))
        .map(|it| (it, None))
        .collect();
    for (sign, name) in Sign::ALL {
        for tally in audit.tallies(sign) {
            if is_cited(&tally.first) || is_cited(&tally.last) {
                lines.push((&tally.first, Some(format!("{name} 1"))));
                let rest = Some(tally.count - 1).filter(|rest| *rest > 0);
                lines.extend(rest.map(|rest| (&tally.last, Some(format!("{name} {rest}")))));
            }
        }
    }
    lines.sort();
    let mut files: BTreeMap<&str, String> = BTreeMap::new();
    for (line, stands_for) in lines {
        let Ok(Value::Object(mut event)) = serde_json::from_str(line.text()) else {
            continue;
        };
        event.retain(|key, _| !matches!(key.as_str(), "requestObject" | "responseObject"));
        let mut event = Value::Object(event);
        if let Some(stands_for) = stands_for {
            event["annotations"][Sign::STANDS_FOR] = stands_for.into();
        }
        let others = ["openshift-apiserver", "oauth-apiserver", "oauth-server"];
        let server = others
            .into_iter()
            .find(|it| Some(*it) == server_of(&line.source));
        *files.entry(server.unwrap_or("kube-apiserver")).or_default() += &format!("{event}\n");
    }
    files
}
