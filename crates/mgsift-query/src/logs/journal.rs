//! The journals of nodes. One file may hold all masters, or all units of one node.

use std::collections::BTreeSet;
use std::sync::Arc;

use mgsift_index::{Container, Index, LogOrigin, Presence, kinds};

use super::{Error, Line, Part, merge};
use crate::log_lines::Entry;

/// The names under which the kubelet has logged.
const KUBELET_PROCESSES: [&str; 2] = ["hyperkube", "kubenswrapper"];

#[derive(Debug)]
pub struct Journal {
    /// `None` is every node.
    pub node: Option<String>,
    /// Empty for every unit.
    pub units: Vec<String>,
}

impl Journal {
    pub(super) fn may_mean(&self, origin: &LogOrigin) -> bool {
        matches!(origin, LogOrigin::Host { unit, node }
            if (unit.is_empty() || self.has_unit(unit)) && node.as_ref().is_none_or(|node| self.has_node(node)))
    }

    fn has_unit(&self, unit: &str) -> bool {
        let bare = |name: &str| name.trim_end_matches(".service").to_ascii_lowercase();
        self.units.is_empty() || self.units.iter().any(|wanted| bare(wanted) == bare(unit))
    }

    fn has_node(&self, host: &str) -> bool {
        (self.node.as_ref()).is_none_or(|node| Self::is_same_host(node, host))
    }

    /// A journal may name a host without its domain.
    pub(super) fn is_same_host(node: &str, host: &str) -> bool {
        let extends = |long: &str, short: &str| {
            long.strip_prefix(short)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        extends(node, host) || extends(host, node)
    }

    pub(super) fn lines(
        &self,
        mut parts: Vec<Part>,
        origins: &BTreeSet<LogOrigin>,
        index: &Index,
    ) -> Result<Vec<Line>, Error> {
        parts.retain(|part| !part.lines.is_empty());
        if parts.is_empty() {
            return Err(Error::NotFound(self.why_none(origins, index)));
        }
        Ok(merge::without_repeats(parts))
    }

    pub(super) fn why_none(&self, origins: &BTreeSet<LogOrigin>, index: &Index) -> String {
        let node = self.node.as_deref();
        let is_known = index
            .objects(&kinds::NODE)
            .iter()
            .any(|known| self.has_node(known.name()));
        if let Some(node) = node.filter(|_| !is_known)
            && matches!(index.presence(&kinds::NODE, "", node), Presence::Absent(_))
        {
            return format!("Node {node} does not exist: every node was collected.");
        }
        let units: BTreeSet<&str> = (origins.iter())
            .filter_map(|origin| match origin {
                LogOrigin::Host { unit, node }
                    if node.as_ref().is_none_or(|node| self.has_node(node)) =>
                {
                    Some(unit.as_str())
                }
                _ => None,
            })
            .collect();
        let of_units = if self.units.is_empty() {
            String::new()
        } else {
            format!(" of {}", self.units.join(" or "))
        };
        let on_node = node.map(|node| format!(" on {node}")).unwrap_or_default();
        let offer = match Vec::from_iter(units).join(", ") {
            units if units.is_empty() => units,
            units => format!(" The input has these units, perhaps of other nodes only: {units}."),
        };
        format!(
            "No journal{of_units}{on_node} was collected; `oc adm node-logs` collects it.{offer}"
        )
    }
}

pub(super) fn speaker_of(container: &Container) -> Arc<str> {
    format!("pod/{}/{}", container.pod, container.name).into()
}

/// Tells whose each line of one file is.
pub(super) struct Filter<'a> {
    journal: Option<&'a Journal>,
    origin: &'a LogOrigin,
    /// The host and the process of the last journal line.
    writer: (String, String),
    speaker: Option<Arc<str>>,
}

impl<'a> Filter<'a> {
    pub(super) fn new(journal: Option<&'a Journal>, origin: &'a LogOrigin) -> Self {
        let speaker = match (origin, journal) {
            (LogOrigin::Container(container, _), _) => Some(speaker_of(container)),
            // A pod may yet claim it.
            (LogOrigin::Loose, None) => Some(Arc::default()),
            // A host's file that is no journal is shown only when it is asked for by name.
            (
                LogOrigin::Host {
                    unit,
                    node: Some(node),
                },
                Some(journal),
            ) if !journal.units.is_empty() && !unit.is_empty() => {
                Some(format!("node/{node}/{unit}").into())
            }
            _ => None,
        };
        Self {
            journal,
            origin,
            writer: Default::default(),
            speaker,
        }
    }

    /// `None` for a line that is not asked for. One without a prefix continues the line before.
    pub(super) fn speaker(&mut self, entry: &Entry<'_>) -> Option<Arc<str>> {
        if let (Some(journal), LogOrigin::Host { unit, node }) = (self.journal, self.origin) {
            match entry.journal {
                None if entry.text.starts_with("-- ") => return None,
                Some((host, process)) if (host, process) != (&self.writer.0, &self.writer.1) => {
                    self.writer = (host.into(), process.into());
                    let node = node.as_deref().unwrap_or(host);
                    let unit = match unit.as_str() {
                        "" if KUBELET_PROCESSES.contains(&process) => "kubelet",
                        "" => process,
                        unit => unit,
                    };
                    let wanted = journal.has_node(node) && journal.has_unit(unit);
                    self.speaker = wanted.then(|| format!("node/{node}/{unit}").into());
                }
                _ => {}
            }
        }
        self.speaker.clone()
    }
}
