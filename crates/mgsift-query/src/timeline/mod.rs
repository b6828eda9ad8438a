//! What happened to a cluster, in one ordered stream.

mod focus;
mod leaders;
mod sources;

use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp};
use mgsift_cluster::Model;
use mgsift_diagnosis::{FindingId, Report};
use mgsift_index::{Index, Needs, kinds};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::moment::earlier;
use crate::place::if_dated;
use crate::{Mask, Moment, MomentError, Place};
pub use focus::Focus;

/// A repeat that comes after a longer silence starts a new entry.
const LONGEST_PAUSE: SignedDuration = SignedDuration::from_mins(10);

#[derive(Debug, Default)]
pub struct Request {
    pub window: Window,
    /// Empty for all.
    pub categories: Vec<Category>,
    pub namespace: Option<String>,
    pub least_tone: Tone,
    /// An entry must be within each.
    pub focus: Vec<Focus>,
}

#[derive(Clone, Copy, Debug)]
pub enum Window {
    Between(Option<Moment>, Option<Moment>),
    /// A moment, and how far to look on each side of it.
    Around(Moment, SignedDuration),
}

impl Default for Window {
    fn default() -> Self {
        Self::Between(None, None)
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Category {
    Update,
    Condition,
    Restart,
    Leader,
    Event,
    Finding,
    Change,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Tone {
    #[default]
    Normal,
    Warning,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Timeline {
    pub entries: Vec<Entry>,
    /// How many entries there are without the request's filters.
    #[serde(skip)]
    pub unfiltered: usize,
    #[serde(serialize_with = "if_dated")]
    #[schemars(with = "Option<String>")]
    pub since: Option<Timestamp>,
    #[serde(serialize_with = "if_dated")]
    #[schemars(with = "Option<String>")]
    pub until: Option<Timestamp>,
    /// The sources of entries that the input lacks, such as `events`.
    pub not_collected: Vec<&'static str>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Entry {
    #[serde(serialize_with = "if_dated")]
    #[schemars(with = "Option<String>")]
    pub time: Timestamp,
    pub category: Category,
    /// Such as `Pod openshift-etcd/etcd-master-0`.
    pub subject: String,
    pub message: String,
    pub tone: Tone,
    pub count: u64,
    /// The time of the last repeat.
    #[serde(serialize_with = "if_dated")]
    #[schemars(with = "Option<String>")]
    pub last: Timestamp,
    /// When its repeats began, if that was before the window. `time` is then within the window.
    #[serde(serialize_with = "if_dated", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub began: Option<Timestamp>,
    #[serde(flatten)]
    pub place: Place,
    #[serde(skip)]
    witness: Witness,
}

/// Who tells of an entry.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Witness {
    Cluster,
    /// The kubelet of this node.
    Host(String),
    Finding(FindingId),
}

/// What the timeline reads, beside what the analysis does.
pub fn needs() -> Needs {
    let own = [
        &kinds::CLUSTER_VERSION,
        &kinds::NODE,
        &kinds::POD,
        &kinds::EVENT,
        &kinds::MACHINE_CONFIG_POOL,
        &kinds::MACHINE,
        &kinds::DEPLOYMENT,
        &kinds::API_SERVICE,
    ];
    leaders::needs().kinds(own)
}

pub fn timeline(
    index: &Index,
    report: &Report,
    request: &Request,
    mask: &mut Mask,
) -> Result<Timeline, MomentError> {
    let (since, until) = request
        .window
        .resolve(index.clock().map(|clock| clock.now))?;
    let mut entries = sources::all(index, report);
    entries.extend(leaders::changes(index));
    // They take a reading of every object.
    if request.categories.is_empty() || request.categories.contains(&Category::Change) {
        entries.extend(sources::changes(index));
    }
    let unfiltered = entries.len();
    entries.retain(|entry| {
        since.is_none_or(|since| entry.last >= since)
            // Entries are shown to the second, and one that is shown with the bound's time is within it.
            && until.is_none_or(|until| entry.time.as_second() <= until.as_second())
            && entry.tone >= request.least_tone
            && (request.categories.is_empty() || request.categories.contains(&entry.category))
            && request.namespace.as_ref().is_none_or(|namespace| entry.subject.contains(&format!(" {namespace}/")))
    });
    let model = Model::new(index);
    entries.retain(|entry| request.focus.iter().all(|it| it.admits(&model, entry)));
    entries.sort();
    let mut entries = collapse(entries);
    if let Some(since) = since {
        entries.iter_mut().for_each(|it| it.enter(since, until));
        entries.sort();
    }
    // A finding's title can quote, bare, what only its evidence shows to be secret.
    for evidence in report.findings.iter().flat_map(|finding| &finding.evidence) {
        mask.learn_from(&evidence.excerpt.text);
    }
    for entry in &mut entries {
        entry.subject = mask.sentence(&entry.subject);
        entry.message = mask.sentence(&entry.message);
    }
    let sources = [
        (index.has_collected(&kinds::EVENT), "events"),
        (index.has_collected(&kinds::POD), "pods"),
        (
            index.has_collected(&kinds::CLUSTER_OPERATOR),
            "cluster operators",
        ),
        (
            index.has_collected(&kinds::CLUSTER_VERSION),
            "the cluster version",
        ),
        (!index.logs().is_empty(), "logs"),
    ];
    let not_collected = sources
        .into_iter()
        .filter(|(collected, _)| !collected)
        .map(|(_, name)| name)
        .collect();
    Ok(Timeline {
        entries,
        unfiltered,
        since,
        until,
        not_collected,
    })
}

impl Timeline {
    /// Why it is empty, and what it had no data for.
    pub fn gaps(&self) -> Vec<String> {
        let emptiness = self.entries.is_empty().then(|| match self.unfiltered {
            0 => "Nothing that was collected tells when something happened.".into(),
            others => format!("Nothing matches; {others} entries lie outside the filters."),
        });
        let lack = (!self.not_collected.is_empty())
            .then(|| format!("Not collected: {}.", self.not_collected.join(", ")));
        emptiness.into_iter().chain(lack).collect()
    }
}

impl Window {
    fn resolve(
        self,
        now: Option<Timestamp>,
    ) -> Result<(Option<Timestamp>, Option<Timestamp>), MomentError> {
        match self {
            Self::Between(since, until) => Moment::resolve_period(since, until, now),
            Self::Around(moment, reach) => {
                let middle = moment.resolve(now)?;
                Ok((Some(earlier(middle, reach)), Some(earlier(middle, -reach))))
            }
        }
    }
}

impl Entry {
    fn new(
        time: Timestamp,
        category: Category,
        subject: String,
        message: String,
        place: Place,
    ) -> Self {
        Self {
            time,
            category,
            subject,
            message,
            tone: Tone::Normal,
            count: 1,
            last: time,
            began: None,
            place,
            witness: Witness::Cluster,
        }
    }

    /// Moves an entry that began before a window into it: to its last repeat if that is there, since
    /// only its first and last times are known.
    fn enter(&mut self, since: Timestamp, until: Option<Timestamp>) {
        if self.time < since {
            self.began = Some(self.time);
            let ends_within = until.is_none_or(|until| self.last <= until);
            self.time = if ends_within { self.last } else { since };
        }
    }

    fn warning_if(self, is_bad: bool) -> Self {
        Self {
            tone: if is_bad { Tone::Warning } else { Tone::Normal },
            ..self
        }
    }
}

/// Folds each repeat into the entry that it repeats. Each change of leader is news of its own.
fn collapse(sorted: Vec<Entry>) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut latest: HashMap<(Category, String, String), usize> = HashMap::new();
    for entry in sorted {
        let key = (entry.category, entry.subject.clone(), entry.message.clone());
        match latest.get(&key).map(|position| &mut entries[*position]) {
            Some(known)
                if entry.category != Category::Leader
                    && entry.time.duration_since(known.last) <= LONGEST_PAUSE =>
            {
                known.count = known.count.saturating_add(entry.count);
                known.last = known.last.max(entry.last);
            }
            _ => {
                latest.insert(key, entries.len());
                entries.push(entry);
            }
        }
    }
    entries
}
