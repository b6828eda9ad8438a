//! How two MachineConfigs differ. Lines are compared as they are and shown masked, so a credential
//! that changed shows as a change.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::time::Duration;

use mgsift_redact::MASK;
use serde::Serialize;
use serde_json::Value;
use similar::{ChangeTag, TextDiff};

use super::config::{Body, Config, Entry, Lines, as_text};
use crate::Gap;

/// After this long, a comparison settles for a longer diff.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    pub before: String,
    pub after: String,
    /// The settings first, then by path.
    pub changes: Vec<Change>,
    pub lacked: Vec<Gap>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Change {
    /// `None` for the settings.
    pub path: Option<String>,
    pub existed_before: bool,
    pub exists_after: bool,
    /// The MachineConfig that the new contents come from.
    pub origin: Option<String>,
    /// The attributes that differ, each after a `-` or a `+`.
    pub attributes: Vec<String>,
    /// The hunks of a unified diff.
    pub hunks: String,
    /// What differs and cannot be shown.
    pub note: Option<String>,
}

/// `context` is the number of unchanged lines around each change.
pub fn compare(before: &Config, after: &Config, context: usize) -> Comparison {
    let mut changes = Vec::new();
    if before.settings.plain != after.settings.plain {
        let mut change = Change {
            existed_before: true,
            exists_after: true,
            ..Change::default()
        };
        change.set_hunks([&before.settings, &after.settings].map(Side::of_lines), 0);
        changes.push(change);
    }
    let paths = BTreeSet::from_iter(
        before
            .entries
            .iter()
            .chain(&after.entries)
            .map(|it| &it.path),
    );
    changes.extend(
        paths
            .into_iter()
            .filter_map(|path| of_path(path, [before, after], context)),
    );
    Comparison {
        before: before.name.clone(),
        after: after.name.clone(),
        changes,
        lacked: [&before.lacked[..], &after.lacked].concat(),
    }
}

fn of_path(path: &str, configs: [&Config; 2], context: usize) -> Option<Change> {
    let entries = configs.map(|it| it.at(path));
    let nothing = Lines::default();
    let attributes = entries.map(|it| it.map_or(&nothing, |entry| &entry.attributes));
    let bodies = entries.map(|it| it.map_or(&Body::Absent, |entry| &entry.body));
    let kinds = entries.map(|it| it.map(|entry| entry.kind));
    if kinds[0] == kinds[1] && bodies[0] == bodies[1] && attributes[0].plain == attributes[1].plain
    {
        return None;
    }
    let mut change = Change {
        path: Some(path.into()),
        existed_before: entries[0].is_some(),
        exists_after: entries[1].is_some(),
        origin: entries[1].and_then(|it| it.origin.clone()),
        ..Change::default()
    };
    change.set_hunks(attributes.map(Side::of_lines), 0);
    let lines = std::mem::take(&mut change.hunks);
    change.attributes = lines
        .lines()
        .filter(|it| !it.starts_with('@'))
        .map(Into::into)
        .collect();
    change.attributes.retain(|_| entries[1].is_some());
    if bodies[0] == bodies[1] {
        return Some(change);
    }
    let texts = bodies.map(|body| match body {
        Body::Absent => Some(""),
        Body::Bytes(bytes) => as_text(bytes),
        Body::Unreadable(..) => None,
    });
    let [Some(old), Some(new)] = texts else {
        let [old, new] = entries.map(describe);
        change.note = Some(format!(
            "The contents differ, and cannot be compared as text: the old {old}, and the new {new}."
        ));
        return Some(change);
    };
    // A pull secret is one long line, in which a change is hard to find.
    let spread = [old, new].map(spread);
    let texts = match &spread {
        [Some(old), Some(new)] if old != new => [old.as_str(), new],
        _ => [old, new],
    };
    // Either may show a value to be secret that the other has bare.
    let mut redactor = configs[1].redactor.clone();
    redactor
        .iter_mut()
        .for_each(|it| texts.iter().for_each(|text| it.learn_from(text)));
    let side = |text: &str| Side {
        plain: text.into(),
        shown: redactor
            .as_ref()
            .map_or_else(|| text.into(), |it| it.mask_file(path, text)),
    };
    change.set_hunks(texts.map(side), context);
    Some(change)
}

fn describe(entry: Option<&Entry>) -> String {
    match entry.map(|it| &it.body) {
        None | Some(Body::Absent) => "is absent".into(),
        Some(Body::Bytes(bytes)) => format!("has {} bytes", bytes.len()),
        Some(Body::Unreadable(why, _)) => (*why).into(),
    }
}

/// One line of JSON, spread over many.
fn spread(text: &str) -> Option<String> {
    let value: Value = serde_json::from_str(text)
        .ok()
        .filter(|_| !text.trim().contains('\n'))?;
    value.is_object().then(|| format!("{value:#}\n"))
}

/// A text, and the same lines masked.
struct Side {
    plain: String,
    shown: String,
}

impl Side {
    fn of_lines(lines: &Lines) -> Self {
        let text = |lines: &[String]| lines.iter().flat_map(|it| [it, "\n"]).collect();
        Self {
            plain: text(&lines.plain),
            shown: text(&lines.shown),
        }
    }
}

impl Change {
    fn set_hunks(&mut self, sides: [Side; 2], context: usize) {
        fn lines(text: &str) -> Vec<&str> {
            text.split_inclusive('\n').collect()
        }
        let [old, new] = sides.each_ref().map(|it| lines(&it.plain));
        let shown = sides.each_ref().map(|it| lines(&it.shown));
        let diff = TextDiff::configure()
            .timeout(PATIENCE)
            .diff_slices(&old, &new);
        let mut unified = diff.unified_diff();
        for hunk in unified.context_radius(context).iter_hunks() {
            let _ = writeln!(self.hunks, "{}", hunk.header());
            let mut removed = BTreeSet::new();
            for change in hunk.iter_changes() {
                let (side, at) = change
                    .new_index()
                    .map_or((0, change.old_index()), |at| (1, Some(at)));
                let line = at
                    .and_then(|at| shown[side].get(at).copied())
                    .unwrap_or(MASK);
                let _ = writeln!(
                    self.hunks,
                    "{}{}",
                    change.tag(),
                    line.strip_suffix('\n').unwrap_or(line)
                );
                if !change.value().ends_with('\n') {
                    self.hunks.push_str("\\ No newline at end of file\n");
                }
                match change.tag() {
                    ChangeTag::Delete if line != change.value() => drop(removed.insert(line)),
                    ChangeTag::Insert if removed.contains(line) => {
                        self.note = Some("A masked value differs. --show-secrets prints it.".into())
                    }
                    _ => {}
                }
            }
        }
    }
}
