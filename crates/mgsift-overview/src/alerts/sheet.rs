//! The alerts in words.

use mgsift_diagnosis::brief_duration;
use mgsift_diagnosis::sheet::{Block, Detail, Fact, Grade, Sheet};
use mgsift_diagnosis::wording::{counted, listed};

use super::{Alert, Alerts, Server, State};
use crate::setting::{date, dotted, missing};

const HEADINGS: [(State, &str); 3] = [
    (State::Firing, "Firing"),
    (State::Pending, "Pending"),
    (State::Suppressed, "Silenced or inhibited"),
];

impl Alerts {
    pub fn sheet(&self) -> Sheet {
        let opening = dotted([Some(self.counts()), self.collection.words()]);
        let mut blocks = vec![Block::Heading(opening)];
        for (state, heading) in HEADINGS {
            let facts = Vec::from_iter(self.groups(state).iter().map(|it| self.in_full(it)));
            if !facts.is_empty() {
                blocks.extend([Block::Heading(heading.into()), Block::Facts(facts)]);
            }
        }
        if !self.failing_rules.is_empty() {
            let facts = self.failing_rules.iter().map(|rule| {
                let error = rule.error.iter().map(|it| Detail::new(Grade::Plain, it));
                Fact::new("", Grade::Warning, &rule.name).with(error)
            });
            let heading = "Rules that Prometheus fails to evaluate";
            blocks.extend([
                Block::Heading(heading.into()),
                Block::Facts(facts.collect()),
            ]);
        }
        blocks.extend(self.note().map(Block::Note));
        Sheet {
            id: "alerts",
            title: "Alerts",
            blocks,
            lacking: missing(&self.lacking),
        }
    }

    /// For `status`: a line for each name that fires, and one for all that are pending.
    pub(crate) fn fact(&self) -> Fact {
        let grade = self.server.map_or(Grade::Unknown, |_| Grade::Well);
        let firing = self.groups(State::Firing).into_iter().map(|group| {
            let on = match &group[..] {
                [one] => (one.on.as_ref())
                    .filter(|on| !on.starts_with("namespace "))
                    .map(|on| format!(", on {on}")),
                many => Some(format!(", {}", counted(many.len(), "instance"))),
            };
            let lasting = self.collection.lasting(earliest(&group));
            let text = format!("{}{lasting}{}", group[0].title(), on.unwrap_or_default());
            Detail::new(group[0].grade(), text)
        });
        let mut pending = Vec::from_iter(self.that_are(State::Pending).map(|it| &it.name));
        pending.dedup();
        let pending = (!pending.is_empty()).then(|| format!("pending: {}", listed(pending, 3)));
        let rules = self.failing_rules.len();
        let rules = (rules > 0).then(|| format!("{} cannot be evaluated", counted(rules, "rule")));
        let summary = self
            .server
            .map_or("not collected".into(), |_| self.counts());
        Fact::new("Alerts", grade, summary)
            .with(firing)
            .with(rules.map(|text| Detail::new(Grade::Warning, text)))
            .with(pending.map(|text| Detail::new(Grade::Plain, text)))
    }

    fn counts(&self) -> String {
        let Some(server) = self.server else {
            return "No alerts were collected".into();
        };
        let count = |state| self.that_are(state).count();
        let rest = match server {
            Server::Prometheus => format!("{} pending", count(State::Pending)),
            Server::Alertmanager => format!("{} silenced or inhibited", count(State::Suppressed)),
        };
        match (server, count(State::Suppressed)) {
            // Insights asks only for those that are not.
            (Server::Alertmanager, 0) => format!("{} firing", count(State::Firing)),
            _ => format!("{} firing, {rest}", count(State::Firing)),
        }
    }

    fn note(&self) -> Option<String> {
        let server = match self.server? {
            Server::Prometheus => "From Prometheus, which does not know what is silenced.",
            Server::Alertmanager => "From Alertmanager.",
        };
        let watchdog = match self.has_watchdog() {
            true => "Watchdog, which always fires, is not counted.",
            false => "Watchdog, which always fires on OpenShift, is absent, so others may be too.",
        };
        Some(format!("{server} {watchdog}"))
    }

    /// The alerts of each name and severity.
    fn groups(&self, state: State) -> Vec<Vec<&Alert>> {
        let alerts = Vec::from_iter(self.that_are(state));
        let groups = alerts.chunk_by(|a, b| (&a.name, &a.severity) == (&b.name, &b.severity));
        groups.map(<[_]>::to_vec).collect()
    }

    fn in_full(&self, group: &[&Alert]) -> Fact {
        let (first, began) = (group[0], earliest(group));
        let since = began.map(|it| format!("since {}", date(it)));
        let due = group.iter().filter_map(|it| it.fires_at).min();
        let due = (due.zip(self.collection.collected_at)).filter(|_| first.state == State::Pending);
        let due = due.map(|(due, now)| match due > now {
            true => format!("would fire in {}", brief_duration(due.duration_since(now))),
            // The alerts are read before the collection ends.
            false => "due to fire".into(),
        });
        let title = first.title() + &self.collection.lasting(began);
        let places = group.iter().filter_map(|alert| {
            let since = alert.since.filter(|_| alert.since != began);
            let lasting = self.collection.lasting(since);
            Some(format!("on {}{lasting}", alert.on.as_ref()?))
        });
        // A pending alert's description claims that it has lasted for as long as its rule asks.
        let is_due = first.state != State::Pending;
        let description = first.description.clone().filter(|_| is_due);
        let description = description.map(|text| match group.len() {
            1 => text,
            count => format!("The first of {count}: {text}"),
        });
        let runbook = first.runbook.clone().filter(|_| is_due);
        let details = description.into_iter().chain(runbook).chain(places);
        Fact::new("", first.grade(), dotted([Some(title), since, due]))
            .with(details.map(|text| Detail::new(Grade::Plain, text)))
    }
}

impl Alert {
    fn title(&self) -> String {
        match &self.severity {
            Some(severity) => format!("{} ({severity})", self.name),
            None => self.name.clone(),
        }
    }
}

fn earliest(group: &[&Alert]) -> Option<jiff::Timestamp> {
    group.iter().filter_map(|it| it.since).min()
}
