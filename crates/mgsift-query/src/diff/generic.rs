//! Removes from a text what differs between any two collections.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::LazyLock;

use mgsift_cluster::nodes;
use mgsift_diagnosis::Report;
use mgsift_index::{Index, kinds};
use regex::{Captures, Regex};

/// The letters of generated suffixes: no vowels, so that they spell no word.
const SUFFIX: &str = "[bcdfghjklmnpqrstvwxz2456789]";

static ALWAYS: LazyLock<Regex> = LazyLock::new(|| {
    let parts = [
        r"(?:-----BEGIN [A-Z ]+-----(?:[A-Za-z0-9+/=\s]|\\[rn])*-----END [A-Z ]+-----(?:\s|\\n)*)+",
        "LS0tLS1CRUdJTi[A-Za-z0-9+/=]+",
        r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?:Z| ?[+-]\d\d:?\d\d)?",
        "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}",
        r"\d+ bytes long",
        r"@\d{10}\b",
        "(?<digest>sha256:)?[0-9a-f]{32,}",
        &format!(r"(?:-{SUFFIX}{{8,10}})?-{SUFFIX}{{5}}\b|-{SUFFIX}{{8,10}}\b"),
    ];
    Regex::new(&format!("(?-u){}", parts.join("|"))).expect("a valid regex")
});
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)\b\d{1,3}(?:\.\d{1,3}){3}\b|\b[0-9a-f]{2}(?::[0-9a-f]{2}){5}\b")
        .expect("a valid regex")
});

/// What is particular to one side.
pub(super) struct Generic {
    /// Its names, and what stands for each on both sides.
    aliases: HashMap<String, String>,
    names: Option<Regex>,
    other_cluster: bool,
    other_release: bool,
}

impl Generic {
    pub(super) fn of_both(
        indexes: [&Index; 2],
        reports: [&Report; 2],
        same_cluster: Option<bool>,
    ) -> [Self; 2] {
        let releases = reports.map(|report| {
            let target = report.cluster.update.as_ref().map(|update| &update.target);
            Vec::from_iter(report.cluster.version.iter().chain(target))
        });
        let other_release =
            releases[0].last() != releases[1].last() || releases[0].first() != releases[1].first();
        let other_cluster = same_cluster == Some(false);
        [0, 1].map(|side| {
            let mut aliases = if other_cluster {
                cluster_names(indexes[side])
            } else {
                HashMap::new()
            };
            // The versions are reported once, not in each object that names them.
            let versions = releases[side].iter().filter(|_| other_release);
            aliases.extend(versions.map(|version| (version.to_string(), "<version>".into())));
            aliases.retain(|name, _| name.len() > 3);
            let mut names: Vec<String> = aliases.keys().map(|name| regex::escape(name)).collect();
            names.sort_by_key(|name| Reverse(name.len()));
            let names = (!names.is_empty())
                .then(|| Regex::new(&names.join("|")).ok())
                .flatten();
            Self {
                aliases,
                names,
                other_cluster,
                other_release,
            }
        })
    }

    pub(super) fn is_other_cluster(&self) -> bool {
        self.other_cluster
    }

    pub(super) fn text(&self, text: &str) -> String {
        let alias = |found: &Captures<'_>| self.aliases.get(&found[0]).cloned().unwrap_or_default();
        let text = self
            .names
            .as_ref()
            .map_or(Cow::Borrowed(text), |names| names.replace_all(text, alias));
        // Within one release, another image is news.
        let text = ALWAYS.replace_all(&text, |found: &Captures<'_>| match found.name("digest") {
            Some(_) if !self.other_release => found[0].to_owned(),
            _ => "*".to_owned(),
        });
        if self.other_cluster {
            ADDRESS.replace_all(&text, "*").into_owned()
        } else {
            text.into_owned()
        }
    }
}

/// Nodes stand for each other by their role, and their order within it.
fn cluster_names(index: &Index) -> HashMap<String, String> {
    let mut aliases = HashMap::new();
    for (kind, path, alias) in [
        (
            &kinds::INFRASTRUCTURE,
            "status.infrastructureName",
            "<cluster>",
        ),
        (&kinds::DNS_CONFIG, "spec.baseDomain", "<domain>"),
    ] {
        let name = index
            .get(kind, "", "cluster")
            .and_then(|object| object.at(path).as_str());
        aliases.extend(name.map(|name| (name.to_owned(), alias.to_owned())));
    }
    let mut seen = [0, 0];
    for node in index.objects(&kinds::NODE) {
        let is_master = nodes::is_master(node);
        let count = &mut seen[usize::from(is_master)];
        let alias = format!("<{}{count}>", if is_master { "master" } else { "worker" });
        *count += 1;
        let short = node.name().split('.').next().unwrap_or_default();
        let in_variables = node.name().replace(['-', '.'], "_");
        aliases.extend(
            [short, node.name(), &in_variables].map(|name| (name.to_owned(), alias.clone())),
        );
    }
    aliases
}
