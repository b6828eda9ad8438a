//! Cases as they are written. The field docs become the JSON Schema.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::requests::Requests;
use crate::duration::Duration;

/// The cases of a check that has no rule file.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CaseFile {
    pub tests: Vec<Case>,
}

/// The cluster of a case.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) version: Option<&'a str>,
    pub(super) updating_to: Option<&'a str>,
    pub(super) objects: &'a [Map<String, Value>],
    pub(super) partial: &'a [String],
    pub(super) empty: &'a [String],
    pub(super) events: &'a [Event],
    pub(super) logs: &'a [Log],
    pub(super) requests: &'a [Requests],
    pub(super) files: &'a BTreeMap<String, String>,
    pub(super) paste: Option<&'a str>,
}

/// Gives a struct the fields of a [`Scene`]. Serde's `flatten` would let unknown keys through.
macro_rules! with_scene {
    ($(#[$attribute:meta])* pub struct $name:ident { $($fields:tt)* }) => {
        $(#[$attribute])*
        #[derive(Debug, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            /// Adds a ClusterVersion at this version.
            version: Option<String>,
            /// Puts the cluster in the middle of an update to this version. Without `version`, of its install.
            updating_to: Option<String>,
            /// Resources. `apiVersion` is optional for well-known kinds, and `ago(20m)` becomes a time.
            #[serde(default)]
            objects: Vec<Map<String, Value>>,
            /// Kinds of which only these objects were collected. Any other kind in `objects` counts as listed whole.
            #[serde(default)]
            partial: Vec<String>,
            /// Kinds that were listed, and of which there are none.
            #[serde(default)]
            empty: Vec<String>,
            #[serde(default)]
            events: Vec<Event>,
            #[serde(default)]
            logs: Vec<Log>,
            /// Only built-in checks read audit logs.
            #[serde(default)]
            #[schemars(skip)]
            requests: Vec<Requests>,
            /// Any other files of a must-gather, by path.
            #[serde(default)]
            files: BTreeMap<String, String>,
            /// A lone pasted text, in place of a must-gather.
            paste: Option<String>,
            $($fields)*
        }

        impl $name {
            pub(super) fn scene(&self) -> Scene<'_> {
                Scene {
                    version: self.version.as_deref(),
                    updating_to: self.updating_to.as_deref(),
                    objects: &self.objects,
                    partial: &self.partial,
                    empty: &self.empty,
                    events: &self.events,
                    logs: &self.logs,
                    requests: &self.requests,
                    files: &self.files,
                    paste: self.paste.as_deref(),
                }
            }
        }
    };
}

with_scene! {
    /// A small cluster, and what one check must say about it.
    pub struct Case {
        pub name: String,
        pub expect: Expect,
        /// The subject of one of the findings.
        pub(super) subject: Option<String>,
        /// How many findings there are: active ones, unless `expect` is `recovered`.
        pub(super) findings: Option<usize>,
        /// Each is within the text of some evidence.
        #[serde(default)]
        pub(super) cites: Vec<String>,
        /// Each is within a finding's title, notes or remedy.
        #[serde(default)]
        pub(super) says: Vec<String>,
        /// None is within any finding's title, notes or remedy.
        #[serde(default)]
        pub(super) never_says: Vec<String>,
    }
}

/// A pack's `healthy.yaml`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HealthyFile {
    pub(crate) tests: Vec<Healthy>,
}

with_scene! {
    /// A cluster with a healthy product, on which no check may raise an error or a warning.
    pub struct Healthy {
        pub name: String,
    }
}

with_scene! {
    /// A cause with its symptoms, and how all the checks together must rank them.
    pub struct Planted {
        pub name: Option<String>,
        /// The rule of the first finding. Without it the cluster is healthy: it has no active
        /// error, and at most three warnings.
        pub first: Option<String>,
        /// The name of the deepest object at fault that the scene shows. A paste may have none.
        pub culprit: Option<String>,
        /// Words of the scene that show what is wrong with it.
        pub proof: Option<String>,
        /// How many active errors have no cause.
        pub(super) roots: Option<usize>,
        /// Rules with an active finding that descends from the first.
        #[serde(default)]
        pub(super) explains: Vec<String>,
        /// Rules with an active finding that does not descend from the first.
        #[serde(default)]
        pub(super) apart: Vec<String>,
    }
}

/// The gravest active finding, or else why there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Expect {
    Error,
    Warning,
    Info,
    /// There are findings, but none is active.
    Recovered,
    /// The check ran, and nothing is active.
    Quiet,
    NotCollected,
    NotApplicable,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Event {
    /// `Kind/namespace/name`, or `Kind/name`.
    pub(super) about: String,
    pub(super) reason: String,
    pub(super) message: String,
    /// `Warning` unless given.
    pub(super) r#type: Option<String>,
    /// The node whose kubelet sent it.
    pub(super) node: Option<String>,
    /// 1 unless given.
    pub(super) count: Option<u32>,
    /// How long before the collection it was first seen. For a repeated event, 29m before `until` unless given.
    pub(super) from: Option<Duration>,
    /// How long before the collection it was last seen. 1m unless given; for a single event, `from`.
    pub(super) until: Option<Duration>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Log {
    /// `namespace/pod/container`.
    pub(super) container: Option<String>,
    /// Whether it is the log of the container's previous run.
    #[serde(default)]
    pub(super) previous: bool,
    /// A systemd unit, in place of `container`.
    pub(super) journal: Option<String>,
    /// The node of the journal.
    pub(super) node: Option<String>,
    /// Each gets the time prefix that the kubelet or the journal would give it.
    pub(super) lines: Vec<String>,
    /// How many times the lines are written. 1 unless given.
    pub(super) repeat: Option<u32>,
    /// How long before the collection they start. For repeated lines, 29m before `until` unless given.
    pub(super) from: Option<Duration>,
    /// How long before the collection they end. 1m unless given; for lines written once, `from`.
    pub(super) until: Option<Duration>,
}
