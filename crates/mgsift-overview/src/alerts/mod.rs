//! The alerts that were firing or pending, since when, and on what.

mod sheet;
mod subject;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::Timestamp;
use mgsift_diagnosis::sheet::Grade;
use mgsift_index::{AlertState, AttachmentKind, Clock, Index, Needs};
use schemars::JsonSchema;
use serde::Serialize;

use crate::setting::{Collection, text};
use crate::{Gap, Spot};

/// It always fires, to prove that alerting works.
const WATCHDOG: &str = "Watchdog";

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Alerts {
    #[serde(flatten)]
    pub collection: Collection,
    /// `None` when no alerts were collected.
    pub server: Option<Server>,
    /// The firing ones first, and of those the gravest.
    pub alerts: Vec<Alert>,
    /// Their alerts cannot fire.
    pub failing_rules: Vec<FailingRule>,
    pub lacking: Vec<Gap>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Server {
    /// It knows pending alerts, but no silences.
    Prometheus,
    /// It knows silences, but no pending alerts.
    Alertmanager,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Alert {
    pub name: String,
    pub state: State,
    pub severity: Option<String>,
    /// What its labels name, as in `deployment shop/web`.
    pub on: Option<String>,
    /// When its condition began to hold. Alertmanager tells only when it began to fire.
    #[schemars(with = "Option<String>")]
    pub since: Option<Timestamp>,
    /// When it began to fire, or would if it is pending, going by its rule.
    #[schemars(with = "Option<String>")]
    pub fires_at: Option<Timestamp>,
    pub description: Option<String>,
    pub runbook: Option<String>,
    pub labels: BTreeMap<String, String>,
    pub source: Option<Spot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    Firing,
    Pending,
    /// Silenced or inhibited.
    Suppressed,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct FailingRule {
    pub name: String,
    pub error: Option<String>,
}

/// The files of alerts are always kept.
pub fn needs() -> Needs {
    Needs::default().kinds(Clock::KINDS)
}

pub fn alerts(index: &Index) -> Alerts {
    let collection = Collection::of(index);
    let files = index.alert_files();
    let server = files.first().map(|file| match file.kind {
        AttachmentKind::AlertList => Server::Alertmanager,
        _ => Server::Prometheus,
    });
    let all = index.alerts().into_iter().flatten();
    let mut alerts = Vec::from_iter(all.map(|alert| Alert::new(alert, collection)));
    alerts.sort_by_cached_key(|it| {
        let gravity = Reverse((it.gravity(), it.name != WATCHDOG));
        (it.state, gravity, it.name.clone(), it.since, it.on.clone())
    });
    let rules = files.iter().flat_map(|file| file.prometheus_rules());
    let failing = rules.filter(|rule| rule.get("health").str() == "err");
    let mut failing_rules = Vec::from_iter(failing.map(|rule| FailingRule {
        name: rule.get("name").str().into(),
        error: text(rule.get("lastError")),
    }));
    failing_rules.sort();
    failing_rules.dedup();
    let lacking = match server {
        None => Some("alerts"),
        Some(Server::Alertmanager) => Some("pending alerts"),
        Some(Server::Prometheus) => None,
    };
    Alerts {
        collection,
        server,
        alerts,
        failing_rules,
        lacking: Vec::from_iter(lacking.map(|what| Gap::new(what, "oc adm must-gather"))),
    }
}

impl Alerts {
    /// Those in a state, but for the one that always fires.
    pub fn that_are(&self, state: State) -> impl Iterator<Item = &Alert> + Clone {
        (self.alerts.iter()).filter(move |it| it.state == state && it.name != WATCHDOG)
    }

    fn has_watchdog(&self) -> bool {
        self.alerts.iter().any(|it| it.name == WATCHDOG)
    }
}

/// How many alerts were firing, but for the one that always does.
pub(crate) fn count_firing(index: &Index) -> Option<usize> {
    let alerts = index.alerts()?.into_iter();
    let firing = alerts.filter(|it| it.state() == AlertState::Firing && it.name() != WATCHDOG);
    Some(firing.count())
}

impl Alert {
    fn new(alert: mgsift_index::Alert<'_>, collection: Collection) -> Self {
        let since = collection.dated(alert.since());
        let wait = since.zip(alert.patience());
        let given = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        Self {
            name: alert.name().into(),
            state: match alert.state() {
                AlertState::Firing => State::Firing,
                AlertState::Pending => State::Pending,
                AlertState::Suppressed => State::Suppressed,
            },
            severity: given(alert.label("severity")),
            on: subject::of(alert),
            since,
            fires_at: collection.dated(wait.and_then(|(since, wait)| since.checked_add(wait).ok())),
            description: alert.description().and_then(given),
            runbook: alert.runbook().and_then(given),
            labels: (alert
                .labels()
                .map(|(key, value)| (key.into(), value.into())))
            .collect(),
            source: Spot::of_field(alert.name_field()),
        }
    }

    /// What its severity is worth once it fires.
    fn gravity(&self) -> Grade {
        match self.severity.as_deref().map(str::to_lowercase).as_deref() {
            Some("critical") => Grade::Fault,
            Some("info" | "none") => Grade::Plain,
            _ => Grade::Warning,
        }
    }

    pub(crate) fn grade(&self) -> Grade {
        match self.state {
            State::Firing => self.gravity(),
            State::Pending | State::Suppressed => Grade::Plain,
        }
    }
}
