//! One view over the alerts of Prometheus' rules and alerts responses, and of Alertmanager's list.

use std::collections::BTreeSet;

use jiff::Timestamp;
use mgsift_document::Node;

use super::{Attachment, AttachmentKind};
use crate::{Index, time_of};

#[derive(Clone, Copy)]
pub struct Alert<'a>(Node<'a>);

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
        let answers = self.attachments_of(AttachmentKind::PrometheusRules);
        let mut files = Vec::from_iter(answers.filter(|it| it.root().get("data").exists()));
        if files.is_empty() {
            files.extend(self.attachments_of(AttachmentKind::AlertList));
        }
        let mut seen = BTreeSet::new();
        let all = files.iter().flat_map(|file| file.alerts());
        let distinct = all.filter(|it| seen.insert((it.state(), BTreeSet::from_iter(it.labels()))));
        (!files.is_empty()).then(|| distinct.collect())
    }
}

impl Attachment {
    pub(crate) fn alerts(&self) -> Vec<Alert<'_>> {
        match self.kind {
            AttachmentKind::AlertList => self.root().items().map(Alert).collect(),
            AttachmentKind::PrometheusRules => {
                let data = self.root().get("data");
                let groups = data.get("groups").items();
                let rules = groups.flat_map(|group| group.get("rules").items());
                let alerts = rules.chain([data]).flat_map(|it| it.get("alerts").items());
                alerts.map(Alert).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl<'a> Alert<'a> {
    pub fn name_field(self) -> Node<'a> {
        self.0.at("labels.alertname")
    }

    pub fn name(self) -> &'a str {
        self.name_field().str()
    }

    pub fn state(self) -> AlertState {
        match (
            self.0.get("state").as_str(),
            self.0.at("status.state").str(),
        ) {
            (_, "suppressed") => AlertState::Suppressed,
            (Some("firing") | None, _) => AlertState::Firing,
            (Some(_), _) => AlertState::Pending,
        }
    }

    /// Empty when it lacks the label.
    pub fn label(self, key: &str) -> &'a str {
        self.0.get("labels").get(key).str()
    }

    pub fn labels(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let entries = self.0.get("labels").entries();
        entries.map(|(key, value)| (key, value.str()))
    }

    pub fn since(self) -> Option<Timestamp> {
        time_of(self.0.get("activeAt")).or(time_of(self.0.get("startsAt")))
    }

    pub fn description(self) -> Option<&'a str> {
        let keys = ["description", "message", "summary"];
        keys.into_iter()
            .find_map(|key| self.0.get("annotations").get(key).as_str())
    }

    pub fn runbook(self) -> Option<&'a str> {
        self.0.at("annotations.runbook_url").as_str()
    }
}
