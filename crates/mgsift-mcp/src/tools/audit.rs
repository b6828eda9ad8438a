//! The requests of `mgsift audit`, from the newest back.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use mgsift_audit::{Dimension, Entry, Filter, Line};
use mgsift_query::audit::{self, Found, Request, Row};
use mgsift_query::{Place, Veil, parse_duration};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Tool, parse};
use crate::archive::Archive;
use crate::page::{Answer, First, Window};
use crate::refusal::Refusal;

/// Beyond this many, the names that have been shown are forgotten.
const MOST_REMEMBERED: usize = 50_000;

#[derive(Deserialize, JsonSchema, Default)]
#[serde(deny_unknown_fields, default)]
pub(super) struct Audit {
    /// Requests by or as these users. `!system:*` leaves people.
    users: Vec<String>,
    /// Such as get, list, create, update, patch or delete.
    verbs: Vec<String>,
    /// Such as secrets, deploy or pods/eviction.
    resources: Vec<String>,
    /// Requests within these namespaces.
    namespaces: Vec<String>,
    /// Requests for objects of these names.
    names: Vec<String>,
    /// Status codes as text, such as 429 or 5*.
    codes: Vec<String>,
    /// Programs such as oc, or whole user agents.
    agents: Vec<String>,
    /// Only these servers' logs, such as kube-apiserver or oauth-server.
    servers: Vec<String>,
    /// Only codes from 400 on, and refused logins.
    failed: bool,
    /// Only requests that took longer than this, such as 2s.
    slower_than: Option<String>,
    /// A time in UTC (2024-10-24T14:42:00Z, or 14:42), or a duration before the collection (30m).
    since: Option<String>,
    /// The end, in the same forms.
    until: Option<String>,
    /// Count the requests by this field, with rates and latencies, instead of listing them.
    top: Option<Field>,
    /// Add each request's whole event, with any bodies.
    events: bool,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Field {
    User,
    Verb,
    Resource,
    Namespace,
    Code,
    Agent,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Heard {
    /// The first and the last time in the logs.
    covered: [String; 2],
    matched: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    requests: Option<Vec<Listed>>,
    /// With `top`, the greatest first. `course` has the requests in each slot of `slot_seconds`.
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<Vec<Value>>,
}

#[derive(Serialize, JsonSchema)]
struct Listed {
    #[serde(flatten)]
    row: Row,
    #[serde(flatten)]
    place: Place,
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<Value>,
}

impl Tool for Audit {
    const NAME: &str = "audit";
    const TITLE: &str = "Filter or count API requests";
    const DESCRIPTION: &str = "Filters or counts the API requests in audit logs, reads and refusals too: who \
        floods the API, who gets 403 or 429, what is slow, who read a Secret. The first page has the newest. \
        In each filter, `*` stands for any text and a leading `!` excludes. Most gathers have no audit logs. \
        For who changed an object, `changes` is better.";
    const USUAL_ITEMS: Option<usize> = Some(20);
    const ITEM_BYTES: usize = 6000;

    type Data = Heard;

    fn answer(self, archive: &Archive, window: Window) -> Result<Answer, Refusal> {
        let screen = Screen {
            wanted: &self,
            veil: &archive.veil,
            shown: Mutex::default(),
        };
        let slower_than = self.slower_than.as_deref().map(parse_duration).transpose();
        let request = Request {
            filter: Filter {
                verbs: self.verbs.clone(),
                resources: self
                    .resources
                    .iter()
                    .map(|it| archive.veil.original(it))
                    .collect(),
                codes: self.codes.clone(),
                servers: self.servers.clone(),
                only_failed: self.failed,
                slower_than: slower_than
                    .map_err(|it| Refusal::new(format_args!("bad `slower_than`: {it}")))?,
                ..Filter::default()
            },
            screen: Some(&|entry| screen.admits(entry)),
            since: parse("since", self.since.as_ref())?,
            until: parse("until", self.until.as_ref())?,
            top: self.top.map(Into::into),
            most: window.end(),
        };
        let audit::Answer {
            index,
            period,
            found,
        } = request.answer(archive)?;
        let mut mask = archive.veil.mask();
        let mut data = Heard {
            covered: [period.0, period.1].map(|time| time.to_string()),
            matched: 0,
            requests: None,
            values: None,
        };
        match found {
            Found::Requests(lines, matched) => {
                let list = |line: &Line| Listed {
                    row: audit::row(line, &mut mask),
                    place: Place::new(&line.source, line.number()),
                    event: self.events.then(|| audit::event(line, index, &mut mask)),
                };
                let wanted = &lines[..lines.len().saturating_sub(window.start)];
                (data.matched, data.requests) = (matched, Some(wanted.iter().map(list).collect()));
                let answer = Answer::new(&data)?.windowed("requests", First::End);
                Ok(answer.of_total(matched.try_into().ok()))
            }
            Found::Values(dimension, ranking) => {
                let values = (ranking.groups.iter())
                    .map(|it| audit::value(dimension, &ranking, it, &mut mask));
                (data.matched, data.values) = (ranking.requests, Some(values.collect()));
                let answer = Answer::new(&data)?.paged("values", window, First::Start);
                Ok(answer
                    .of_total(Some(ranking.values))
                    .noting(audit::ungrouped(&ranking)))
            }
        }
    }
}

/// Tests names as they are shown, or a wildcard would spell out a token or what a pseudonym stands for.
struct Screen<'a> {
    wanted: &'a Audit,
    veil: &'a Veil,
    shown: Mutex<HashMap<String, String>>,
}

impl Screen<'_> {
    fn admits(&self, entry: &Entry<'_>) -> bool {
        let (it, wanted) = (&entry.request, self.wanted);
        (wanted.users.is_empty()
            || self.lists(&wanted.users, &[&it.user.text(), &it.impersonated.text()]))
            && (wanted.namespaces.is_empty() || self.lists(&wanted.namespaces, &[it.namespace]))
            && (wanted.agents.is_empty()
                || self.lists(&wanted.agents, &[it.client(), &it.agent.text()]))
            && (wanted.names.is_empty() || self.lists(&wanted.names, &[&it.name.text()]))
    }

    fn lists(&self, words: &[String], names: &[&str]) -> bool {
        let mut shown = self.shown.lock().unwrap_or_else(PoisonError::into_inner);
        if shown.len() > MOST_REMEMBERED {
            shown.clear();
        }
        let names = names.iter().copied().filter(|name| !name.is_empty());
        for name in names.clone() {
            if !shown.contains_key(name) {
                shown.insert(name.into(), self.veil.text(name));
            }
        }
        Filter::lists(
            words,
            &Vec::from_iter(names.map(|name| shown[name].as_str())),
        )
    }
}

impl From<Field> for Dimension {
    fn from(field: Field) -> Self {
        match field {
            Field::User => Self::User,
            Field::Verb => Self::Verb,
            Field::Resource => Self::Resource,
            Field::Namespace => Self::Namespace,
            Field::Code => Self::Code,
            Field::Agent => Self::Agent,
        }
    }
}
