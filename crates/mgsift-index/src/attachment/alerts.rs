//! One view over the alerts of Prometheus' rules and alerts responses, and of Alertmanager's list.

use std::collections::BTreeSet;

use jiff::{SignedDuration, Timestamp};
use mgsift_document::Node;

use super::{Attachment, AttachmentKind};
use crate::{Index, time_of};

#[derive(Clone, Copy)]
pub struct Alert<'a> {
    node: Node<'a>,
    /// It has no fields unless the alert is from a rules response.
    rule: Node<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AlertState {
    Firing,
    /// It has not yet held for as long as its rule asks.
    Pending,
    /// Silenced or inhibited, which only Alertmanager knows.
    Suppressed,
}

impl Index {
    /// The alerts of all files, each once. `None` when none were collected.
    ///
    /// Alertmanager's list counts only without an answer from Prometheus, since it mostly comes
    /// from an Insights snapshot, which is older.
    pub fn alerts(&self) -> Option<Vec<Alert<'_>>> {
        let files = self.alert_files();
        let mut seen = BTreeSet::new();
        let all = files.iter().flat_map(|file| file.alerts());
        let distinct = all.filter(|it| seen.insert((it.state(), BTreeSet::from_iter(it.labels()))));
        (!files.is_empty()).then(|| distinct.collect())
    }

    /// The files that [`Self::alerts`] reads. They are all of one kind.
    pub fn alert_files(&self) -> Vec<&Attachment> {
        let answers = self.attachments_of(AttachmentKind::PrometheusRules);
        let mut files = Vec::from_iter(answers.filter(|it| it.root().get("data").exists()));
        if files.is_empty() {
            files.extend(self.attachments_of(AttachmentKind::AlertList));
        }
        files
    }
}

impl Attachment {
    /// The alerting and recording rules of a rules response.
    pub fn prometheus_rules(&self) -> impl Iterator<Item = Node<'_>> {
        let groups = self.root().at("data.groups").items();
        groups.flat_map(|group| group.get("rules").items())
    }

    pub(crate) fn alerts(&self) -> Vec<Alert<'_>> {
        let root = self.root();
        match self.kind {
            AttachmentKind::AlertList => {
                Vec::from_iter(root.items().map(|node| Alert { node, rule: root }))
            }
            AttachmentKind::PrometheusRules => (self.prometheus_rules().chain([root.get("data")]))
                .flat_map(|rule| (rule.get("alerts").items()).map(move |node| Alert { node, rule }))
                .collect(),
            _ => Vec::new(),
        }
    }
}

impl<'a> Alert<'a> {
    pub fn name_field(self) -> Node<'a> {
        self.node.at("labels.alertname")
    }

    pub fn name(self) -> &'a str {
        self.name_field().str()
    }

    pub fn state(self) -> AlertState {
        match (
            self.node.get("state").as_str(),
            self.node.at("status.state").str(),
        ) {
            (_, "suppressed") => AlertState::Suppressed,
            (Some("firing") | None, _) => AlertState::Firing,
            (Some(_), _) => AlertState::Pending,
        }
    }

    /// Empty when it lacks the label.
    pub fn label(self, key: &str) -> &'a str {
        self.node.get("labels").get(key).str()
    }

    pub fn labels(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let entries = self.node.get("labels").entries();
        entries.map(|(key, value)| (key, value.str()))
    }

    pub fn since(self) -> Option<Timestamp> {
        time_of(self.node.get("activeAt")).or(time_of(self.node.get("startsAt")))
    }

    /// How long its rule waits before it fires.
    pub fn patience(self) -> Option<SignedDuration> {
        SignedDuration::try_from_secs_f64(self.rule.get("duration").as_f64()?).ok()
    }

    pub fn description(self) -> Option<&'a str> {
        let keys = ["description", "message", "summary"];
        keys.into_iter()
            .find_map(|key| self.node.get("annotations").get(key).as_str())
    }

    pub fn runbook(self) -> Option<&'a str> {
        self.node.at("annotations.runbook_url").as_str()
    }
}
