//! The requests in audit logs, as they may be shown.

use jiff::{SignedDuration, Timestamp};
use mgsift_audit::{
    COLLECTION_COMMAND, Dimension, Entry, Filter, Group, Interest, Line, Ranking, Rows, Top,
};
use mgsift_cluster::Model;
use mgsift_index::{Index, LogOrigin, LogReader, Needs, Source};
use schemars::JsonSchema;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::{Kept, LoadError, Mask, Moment, MomentError, Supply, resource};

pub struct Request<'a> {
    /// Its times are set from `since` and `until`.
    pub filter: Filter,
    /// A further test of each request.
    pub screen: Option<&'a (dyn Fn(&Entry<'_>) -> bool + Sync)>,
    pub since: Option<Moment>,
    pub until: Option<Moment>,
    /// Count the requests by this field, instead of listing them.
    pub top: Option<Dimension>,
    /// How many last requests, or top values, to keep.
    pub most: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the input has no audit logs; `{COLLECTION_COMMAND}` collects them")]
    NoLogs,
    #[error(transparent)]
    Moment(#[from] MomentError),
    #[error(transparent)]
    Load(#[from] LoadError),
}

/// Unmasked.
pub struct Answer<'a> {
    pub index: &'a Index,
    /// What the logs cover.
    pub period: (Timestamp, Timestamp),
    pub found: Found,
}

pub enum Found {
    /// In order of time, and how many matched in all.
    Requests(Vec<Line>, u64),
    Values(Dimension, Ranking),
}

impl Request<'_> {
    pub fn answer<'a>(&self, supply: &'a dyn Supply) -> Result<Answer<'a>, Error> {
        let now = self.collection_time(supply)?;
        let (since, until) = Moment::resolve_period(self.since, self.until, now)?;
        let filter = Filter {
            resources: resource_words(&self.filter.resources),
            since,
            until,
            ..self.filter.clone()
        };
        let listener = Listener {
            request: self,
            tally: match self.top {
                Some(dimension) => Tally::Top(dimension, Top::new(filter, dimension)),
                None => Tally::Rows(Rows::new(filter, self.most)),
            },
        };
        let audited = supply.read_audit(Needs::default(), Interest::Requests, &listener)?;
        Ok(Answer {
            index: audited.index,
            period: audited.audit().period().ok_or(Error::NoLogs)?,
            found: match &listener.tally {
                Tally::Top(dimension, top) => Found::Values(*dimension, top.ranking(self.most)),
                Tally::Rows(rows) => {
                    let (lines, matched) = rows.finish();
                    Found::Requests(lines, matched)
                }
            },
        })
    }

    /// Requests are not kept, so a time that counts from the collection must be known before them.
    fn collection_time(&self, supply: &dyn Supply) -> Result<Option<Timestamp>, LoadError> {
        let mut moments = self.since.iter().chain(&self.until);
        if moments.all(|moment| matches!(moment, Moment::At(_))) {
            return Ok(None);
        }
        let needs = Needs::default().audit(Interest::Requests);
        let index = supply.preview(needs, Kept::AuditLogs)?;
        Ok(index.clock().map(|clock| clock.now))
    }
}

struct Listener<'a> {
    request: &'a Request<'a>,
    tally: Tally,
}

enum Tally {
    Rows(Rows),
    Top(Dimension, Top),
}

impl LogReader for Listener<'_> {
    fn wants(&self, _: &Source, _: &LogOrigin) -> bool {
        false
    }

    fn read(&self, _: &Source, _: &LogOrigin, _: &mut dyn std::io::BufRead) {}

    fn requests(&self, entries: &[Entry<'_>]) {
        let screened = (self.request.screen)
            .map(|admits| Vec::from_iter(entries.iter().filter(|it| admits(it)).cloned()));
        let entries = screened.as_deref().unwrap_or(entries);
        match &self.tally {
            Tally::Rows(rows) => rows.hear(entries),
            Tally::Top(_, top) => top.hear(entries),
        }
    }
}

impl Found {
    /// Shows `mask` every user, so that each is replaced from the first line on.
    pub fn teach(&self, mask: &mut Mask) {
        match self {
            Self::Requests(lines, _) => {
                for request in lines.iter().map(Line::request) {
                    mask.learn_user(&request.user.text());
                    mask.learn_user(&request.impersonated.text());
                }
            }
            Self::Values(Dimension::User, ranking) => {
                (ranking.groups.iter()).for_each(|group| mask.learn_user(&group.value));
            }
            Self::Values(..) => {}
        }
    }
}

/// The requests of a group in each second of the ranking's period.
pub fn rate(ranking: &Ranking, group: &Group) -> f64 {
    let length = (ranking.period).map(|(first, last)| last.duration_since(first));
    group.requests as f64 / length.unwrap_or_default().as_secs_f64().max(1.0)
}

/// What the ranking had no room for.
pub fn ungrouped(ranking: &Ranking) -> Option<String> {
    let count = Some(ranking.ungrouped).filter(|count| *count > 0)?;
    Some(format!(
        "The values were too many to count {count} of them; add a filter."
    ))
}

/// One value of a ranking, under the name of its field.
pub fn value(dimension: Dimension, ranking: &Ranking, group: &Group, mask: &mut Mask) -> Value {
    let [p50, p90, p99, max] =
        [0, 1, 2, 3].map(|at| group.latencies.map(|all| all[at].as_secs_f64()));
    json!({
        dimension.name(): mask.text(&group.value),
        "requests": group.requests,
        "failed": group.failed,
        "per_second": rate(ranking, group),
        "seconds": {"p50": p50, "p90": p90, "p99": p99, "max": max},
        "course": group.course,
        "slot_seconds": ranking.slot.as_secs(),
    })
}

/// One request, masked.
#[derive(Serialize, JsonSchema)]
pub struct Row {
    #[schemars(with = "String")]
    pub time: Timestamp,
    pub verb: String,
    /// Zero while there is no response. A login has its decision beside it.
    pub code: u16,
    pub refused_login: bool,
    #[serde(rename = "seconds", serialize_with = "as_seconds")]
    #[schemars(with = "Option<f64>")]
    pub latency: Option<SignedDuration>,
    pub user: String,
    pub target: String,
    /// `namespace/name`, or as much of that as it has.
    pub object: String,
    pub address: String,
    pub client: String,
}

fn as_seconds<S: Serializer>(length: &Option<SignedDuration>, out: S) -> Result<S::Ok, S::Error> {
    length.map(|it| it.as_secs_f64()).serialize(out)
}

/// The words of a filter on resources, with the plurals that `oc`'s other names stand for.
fn resource_words(words: &[String]) -> Vec<String> {
    let mut all = words.to_vec();
    for word in words {
        let (sign, rest) = word.split_at(usize::from(word.starts_with('!')));
        let (name, part) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        all.extend(resource::plurals(name).map(|plural| format!("{sign}{plural}{part}")));
    }
    all
}

pub fn row(line: &Line, mask: &mut Mask) -> Row {
    let request = line.request();
    let user = match request.impersonated.text() {
        other if other.is_empty() => request.user.text().into_owned(),
        other => format!("{} (as {other})", request.user.text()),
    };
    let object = format!("{}/{}", request.home(), request.name.text());
    Row {
        time: line.time,
        verb: mask.text(request.verb),
        code: request.code,
        refused_login: request.has_failed() && request.code < 400,
        latency: request.latency(),
        user: mask.text(&user),
        target: mask.text(&request.target()),
        object: mask.text(object.trim_matches('/')),
        address: mask.text(&request.address.text()),
        client: mask.text(request.client()),
    }
}

/// The whole event. Its bodies are masked as objects of their kind.
pub fn event(line: &Line, index: &Index, mask: &mut Mask) -> Value {
    let mut event: Value = serde_json::from_str(line.text()).unwrap_or_default();
    let kind = Model::new(index).target(&line.request()).kind;
    for key in ["requestObject", "responseObject"] {
        if let Some(body) = event.get_mut(key) {
            *body = mask.body(&kind, body.take());
        }
    }
    mask.json(&event)
}
