//! The files of a gather that hold no resources and are no logs, and a typed reader for each.

mod alerts;
mod fairness;
mod haproxy;
mod targets;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use mgsift_document::{Error, Limits, Node, ParseOptions, Part, Text, Tree};

pub use self::alerts::{Alert, AlertState};
pub use self::fairness::{ApiRequest, PriorityLevel};
pub use self::haproxy::{RouteBackend, RouterConfig, Server};
pub use self::targets::{Target, TargetHealth};
use crate::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AttachmentKind {
    /// `etcd_info/member_list.json`
    EtcdMembers,
    /// `etcd_info/endpoint_status.json`
    EtcdStatus,
    /// `etcd_info/endpoint_health.json`
    EtcdHealth,
    /// `etcd_info/alarm_list.json`
    EtcdAlarms,
    /// `etcd_info/object_count.json`
    EtcdObjectCount,
    /// Prometheus' rules response: `monitoring/alerts.json` or `monitoring/prometheus/rules.json`.
    /// Also its alerts response, and either under any name.
    PrometheusRules,
    /// Alertmanager's list of alerts: Insights' `config/alerts.json`, or under any name.
    AlertList,
    /// `monitoring/prometheus/<pod>/active-targets.json`, or that response under any name.
    PrometheusTargets,
    /// `ingress_controllers/<controller>/<pod>/haproxy.config`
    RouterConfig,
    /// `api_priority_and_fairness/priority_levels` of one API server.
    PriorityLevels,
    /// `api_priority_and_fairness/requests` of one API server.
    ApiRequests,
    /// `machine_config_ondisk/<node>/mcs-machine-config-content.json`: the MachineConfig that a node
    /// was first given. It holds the pull secret.
    ServedMachineConfig,
}

impl AttachmentKind {
    /// Whether there is one for each pod or node. These are many or large, so they are kept only for
    /// [`Needs`](crate::Needs) that name them.
    pub fn is_per_instance(self) -> bool {
        self >= Self::PrometheusTargets
    }

    /// How many directories above the file is the one that is named for its pod or node.
    fn instance_depth(self) -> usize {
        match self {
            Self::PriorityLevels | Self::ApiRequests => 4,
            _ => 1,
        }
    }
}

pub struct Attachment {
    pub kind: AttachmentKind,
    pub source: Source,
    text: Arc<Text>,
    limits: Limits,
    tree: OnceLock<Tree>,
}

/// A piece of an attachment's text, with its place there.
#[derive(Clone, Copy, Debug)]
pub struct Snippet<'a> {
    pub text: &'a str,
    start: usize,
}

impl Attachment {
    /// Parses at once what a diagnosis will read, so that damage is found with the rest.
    pub(crate) fn read(
        kind: AttachmentKind,
        source: Source,
        text: &Arc<Text>,
        limits: Limits,
    ) -> Result<Self, Error> {
        use AttachmentKind::{ApiRequests, PriorityLevels, PrometheusTargets, RouterConfig};
        let attachment = Self {
            kind,
            source,
            text: Arc::clone(text),
            limits,
            tree: OnceLock::new(),
        };
        let can_wait = match kind {
            RouterConfig | PriorityLevels | ApiRequests => true,
            PrometheusTargets => targets::are_all_well(text.as_str()),
            _ => false,
        };
        Ok(match can_wait {
            true => attachment,
            false => Self {
                tree: attachment.parse()?.into(),
                ..attachment
            },
        })
    }

    pub fn text(&self) -> &Arc<Text> {
        &self.text
    }

    /// It has no fields if the file is neither JSON nor YAML.
    pub fn root(&self) -> Node<'_> {
        let empty = |_| Tree::empty(&self.text, &Part::whole(&self.text));
        (self.tree.get_or_init(|| self.parse().unwrap_or_else(empty))).root()
    }

    /// The pod or the node that it is from, if its path says.
    pub fn instance(&self) -> Option<&str> {
        self.directory(self.kind.instance_depth())
    }

    /// The name of the directory that is so many above the file.
    pub fn directory(&self, depth: usize) -> Option<&str> {
        self.source.path.rsplit('/').nth(depth)
    }

    fn parse(&self) -> Result<Tree, Error> {
        let options = ParseOptions {
            limits: self.limits,
            skip_keys: &[],
        };
        Tree::parse(&self.text, &Part::whole(&self.text), options)
    }

    /// Its lines, without the white space around them.
    fn lines(&self) -> impl Iterator<Item = Snippet<'_>> {
        let whole = self.text.as_str();
        whole.lines().map(move |line| {
            let text = line.trim_matches(|it: char| it.is_whitespace() || it == '\u{feff}');
            let start = text.as_ptr().addr() - whole.as_ptr().addr();
            Snippet { text, start }
        })
    }
}

impl Snippet<'_> {
    /// Within [`Attachment::text`].
    pub fn range(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

#[cfg(test)]
impl Attachment {
    fn of_text(kind: AttachmentKind, path: &str, text: &str) -> Self {
        let source = Source {
            input: "test".into(),
            path: path.into(),
        };
        let text = Arc::new(Text::decode(text.into()));
        Self::read(kind, source, &text, Limits::default()).unwrap()
    }
}
