//! How `oc` prints each kind, as tables that lead from a key or a column to the API's field.

mod access;
mod container;
pub(super) mod events;
mod generic;
mod ingress;
mod network;
mod nodes;
mod openshift;
mod pod;
mod pod_row;
mod quota;
mod storage;
pub(super) mod values;
mod workloads;

use std::sync::LazyLock;

use regex::Regex;

use super::entry::Entry;
use super::field::Field;
use super::screen::pattern;
use super::view::{Aside, View};
use crate::{Kind, kinds};

/// A key or a column, the path of its field, and the way to read its value.
///
/// The empty key is the whole entry, and the empty path the whole object. A key that is there
/// settles its field, and all below that too if the path ends in `.*`. A path under `likely` gives
/// a value that any other view of the object overrides.
pub(super) type Rule = (&'static str, &'static str, Read);
pub(super) type Read = for<'a> fn(&Entry<'a>) -> Option<Field<'a>>;

/// One way to print a kind.
pub(super) struct Form {
    pub(super) kind: &'static Kind,
    /// Keys or columns that tell the kind when they are all there. Alternatives are parted by `|`.
    pub(super) marks: &'static [&'static str],
    pub(super) rules: &'static [&'static [Rule]],
    /// Fields that a whole description settles, though it leaves them out when they are unset.
    pub(super) settles: &'static [&'static str],
    /// Adds what the rules cannot say, and returns what the text shows of other objects.
    pub(super) finish: for<'a> fn(&mut View<'a>, &Entry<'a>) -> Vec<Aside<'a>>,
    /// A regex for a row that has lost its header or its padding, with a capture for each column.
    /// It must require an `{age}` or a `{status}`, which [`may_hold_row`] looks for.
    pub(super) row: Option<&'static str>,
}

impl Form {
    const fn new(
        kind: &'static Kind,
        marks: &'static [&'static str],
        rules: &'static [&'static [Rule]],
    ) -> Self {
        Self {
            kind,
            marks,
            rules,
            settles: &[],
            finish: |_, _| Vec::new(),
            row: None,
        }
    }

    const fn settling(self, settles: &'static [&'static str]) -> Self {
        Self { settles, ..self }
    }

    const fn finishing(
        self,
        finish: for<'a> fn(&mut View<'a>, &Entry<'a>) -> Vec<Aside<'a>>,
    ) -> Self {
        Self { finish, ..self }
    }

    const fn with_row(self, row: &'static str) -> Self {
        let row = Some(row);
        Self { row, ..self }
    }

    fn row_regex(&self) -> Option<String> {
        let row = (self.row?)
            .replace("{name}", r"(?<NAME>[a-z0-9][a-z0-9./-]*)")
            .replace("{age}", "(?:(?:[0-9]+[smhdy]){1,2}|<unknown>|<invalid>)")
            .replace("{address}", "(?:[0-9a-f]+[.:][0-9a-f.:]+|<none>)")
            .replace("{status}", "(?:True|False|Unknown)");
        Some(row.replace(' ', "[ \t]+"))
    }

    pub(super) fn fits(&self, has: impl Fn(&str) -> bool) -> bool {
        !self.marks.is_empty() && self.marks.iter().all(|mark| mark.split('|').any(&has))
    }
}

/// Where the marks of two forms fit, the earlier one wins.
pub(super) fn tables() -> impl Iterator<Item = &'static Form> {
    let families = [
        events::TABLES,
        pod_row::TABLES,
        workloads::TABLES,
        nodes::TABLES,
        network::TABLES,
        ingress::TABLES,
        storage::TABLES,
        quota::TABLES,
        openshift::TABLES,
        access::TABLES,
    ];
    families.into_iter().flatten()
}

pub(super) fn descriptions() -> impl Iterator<Item = &'static Form> {
    let families = [
        workloads::DESCRIPTIONS,
        nodes::DESCRIPTIONS,
        pod::DESCRIPTIONS,
        network::DESCRIPTIONS,
        ingress::DESCRIPTIONS,
        storage::DESCRIPTIONS,
        quota::DESCRIPTIONS,
        access::DESCRIPTIONS,
    ];
    families.into_iter().flatten()
}

/// Some kinds print alike, so that only a file's name can tell the rarer one.
pub(super) fn look_alike(usual: &'static Kind, suggested: Option<&'static Kind>) -> &'static Kind {
    static ALIKE: [(&Kind, &Kind); 4] = [
        (&kinds::ROLE, &kinds::CLUSTER_ROLE),
        (&kinds::ROLE_BINDING, &kinds::CLUSTER_ROLE_BINDING),
        (&kinds::REPLICA_SET, &kinds::REPLICATION_CONTROLLER),
        (&kinds::REPLICA_SET, &kinds::MACHINE_SET),
    ];
    suggested
        .filter(|rarer| ALIKE.contains(&(usual, rarer)))
        .unwrap_or(usual)
}

/// The columns that mean the same in every table.
pub(super) static ANY_ROW: &[Rule] = &[
    ("AGE", "metadata.creationTimestamp", values::age),
    ("CREATED AT", "metadata.creationTimestamp", values::time),
    ("LABELS", "metadata.labels.*", values::labels),
];

/// The keys that mean the same in every description.
pub(super) static ANY_DESCRIPTION: &[Rule] = &[
    ("Labels", "metadata.labels.*", values::labels),
    ("Annotations", "metadata.annotations.*", values::annotations),
    (
        "CreationTimestamp",
        "metadata.creationTimestamp",
        values::time,
    ),
    ("Created on", "metadata.creationTimestamp", values::time),
    ("Created", "likely.metadata.creationTimestamp", values::age),
    (
        "Controlled By",
        "metadata.ownerReferences",
        values::controller,
    ),
    ("Finalizers", "metadata.finalizers.*", values::bracketed),
];

pub(super) use generic::{CUSTOM_ROW, read_description as read_generic};

/// Whether a word of the line starts as an age or a status does. This spares most logs the building
/// of every row's regex, which takes longer than all else on a short text.
pub(super) fn may_hold_row(line: &str) -> bool {
    const OPENINGS: [&str; 5] = ["True", "False", "Unknown", "<unknown>", "<invalid>"];
    line.split([' ', '\t']).any(|word| {
        let unit = word.trim_start_matches(|it: char| it.is_ascii_digit());
        (unit.len() < word.len() && unit.starts_with(['s', 'm', 'h', 'd', 'y']))
            || OPENINGS.iter().any(|it| word.starts_with(it))
    })
}

/// The forms that have a [`Form::row`], each with the regex for a line that is such a row.
pub(super) static ROWS: LazyLock<Vec<(&'static Form, Regex)>> = LazyLock::new(|| {
    const NAMESPACE: &str = r"(?:(?<NAMESPACE>[a-z0-9][a-z0-9-]*)[ \t]+)??";
    let compile = |form: &'static Form| {
        let line = format!(r"^[ \t]*{NAMESPACE}{}[ \t]*$", form.row_regex()?);
        Some((form, pattern(&line)))
    };
    tables().filter_map(compile).collect()
});

/// The forms whose rows cannot be mistaken even amid other words, each with the regex that finds
/// them there. A message has no end but that of its line.
pub(super) static QUOTED_ROWS: LazyLock<Vec<(&'static Form, Regex)>> = LazyLock::new(|| {
    let unmistakable = [
        &kinds::API_SERVICE,
        &kinds::CERTIFICATE_SIGNING_REQUEST,
        &kinds::CLUSTER_OPERATOR,
        &kinds::CLUSTER_VERSION,
        &kinds::MACHINE_CONFIG_POOL,
        &kinds::NODE,
        &kinds::POD,
    ];
    let compile = |form: &'static Form| {
        let row = form.row_regex()?.replace(r"\S.*?", "[A-Z].*");
        Some((form, pattern(&format!(r"(?-u:\b){row}"))))
    };
    let forms = tables().filter(|form| unmistakable.contains(&form.kind));
    forms.filter_map(compile).collect()
});

/// The map that the rules make of an entry.
fn apply<'a>(rules: &[Rule], entry: &Entry<'a>) -> Field<'a> {
    let mut map = Field::map(entry.whole).labelled(entry.label);
    for ((_, path, _), field) in read(rules, entry) {
        map.add(path.trim_end_matches(".*"), field);
    }
    map
}

/// Each rule whose key is there, with the value that it reads.
pub(super) fn read<'a>(rules: &[Rule], entry: &Entry<'a>) -> Vec<(Rule, Option<Field<'a>>)> {
    let read = |rule: &Rule| match rule {
        ("", _, read) => Some((*rule, read(entry))),
        (key, _, read) => {
            let child = entry.child(key)?;
            Some((*rule, read(child).map(|it| it.labelled(child.label))))
        }
    };
    rules.iter().filter_map(read).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_row_has_an_age_or_a_status() {
        for row in super::tables().filter_map(|form| form.row) {
            assert!(row.contains("{age}") || row.contains("{status}"), "{row}");
        }
    }
}
