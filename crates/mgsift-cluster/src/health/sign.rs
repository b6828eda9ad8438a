//! What an object's health is made of.

use jiff::Timestamp;
use mgsift_document::Node;
use mgsift_index::Condition;

/// How an object is, by its own account.
#[derive(Clone, Debug)]
pub struct Health<'a> {
    pub state: HealthState,
    /// The most telling comes first. There are none when it is healthy or unknown.
    pub signs: Vec<Sign<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HealthState {
    Healthy,
    Progressing,
    /// Paused, stopped, cordoned or scaled to zero.
    Suspended,
    Failed,
    /// It has no status, or one that says nothing of health.
    Unknown,
}

/// One field that shows an object not to be healthy.
#[derive(Clone, Debug)]
pub struct Sign<'a> {
    /// The field to cite.
    pub node: Node<'a>,
    /// A predicate that follows the object's name, such as "is Degraded".
    pub statement: String,
    /// It may be empty.
    pub reason: &'a str,
    /// The object's own words.
    pub message: Option<Node<'a>>,
    pub since: Option<Timestamp>,
    pub meaning: Meaning,
}

/// What a sign shows, from the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    /// The object says that it has failed.
    Failure,
    /// A part or a step of it has failed.
    PartialFailure,
    /// It is not ready, and names neither an error nor work under way.
    Unready,
    Deletion,
    Pause,
    Progress,
    /// Its controller has not seen its latest spec.
    StaleStatus,
}

impl Meaning {
    pub fn state(self) -> HealthState {
        match self {
            Self::Failure | Self::PartialFailure | Self::Unready => HealthState::Failed,
            Self::Deletion | Self::Progress | Self::StaleStatus => HealthState::Progressing,
            Self::Pause => HealthState::Suspended,
        }
    }
}

impl<'a> Health<'a> {
    pub(super) const UNKNOWN: Self = Self {
        state: HealthState::Unknown,
        signs: Vec::new(),
    };

    /// The gravest sign decides, and without any it is healthy.
    pub(super) fn of(mut signs: Vec<Sign<'a>>) -> Self {
        let gravest = signs.iter().map(|sign| sign.meaning).min();
        let state = gravest.map_or(HealthState::Healthy, Meaning::state);
        signs.sort_by_key(|sign| {
            let is_aside = sign.meaning.state() != state;
            let is_deletion = sign.meaning == Meaning::Deletion;
            (is_aside, !is_deletion, sign.message.is_none(), sign.meaning)
        });
        Self { state, signs }
    }

    /// The first sign with this meaning.
    pub fn sign(&self, meaning: Meaning) -> Option<&Sign<'a>> {
        self.signs.iter().find(|sign| sign.meaning == meaning)
    }
}

impl<'a> Sign<'a> {
    pub(super) fn new(meaning: Meaning, node: Node<'a>, statement: impl Into<String>) -> Self {
        Self {
            node,
            statement: statement.into(),
            reason: "",
            message: None,
            since: None,
            meaning,
        }
    }

    pub(super) fn of_condition(meaning: Meaning, condition: Condition<'a>) -> Self {
        let (name, node) = (condition.name(), condition.node());
        let is_adjective = mgsift_index::word::words(name).count() == 1
            && ["ed", "ing", "able", "ady", "thy", "valid"]
                .iter()
                .any(|ending| name.ends_with(ending));
        let statement = match condition.status() {
            "" if !is_adjective => format!("reports {name}"),
            _ if name == "Failed" && !condition.is_false() => "has Failed".into(),
            _ if name == "Succeeded" && condition.is_false() => "has not Succeeded".into(),
            _ if name == "Progressing" && condition.is_false() => "has stopped progressing".into(),
            "" => format!("is {name}"),
            _ if is_adjective && condition.is_true() => format!("is {name}"),
            _ if is_adjective && condition.is_false() => format!("is not {name}"),
            status => format!("has {name}={status}"),
        };
        let updated = || mgsift_index::time_of(node.get("lastUpdateTime"));
        Self::new(meaning, node.get("type"), statement)
            .because(condition.reason(), condition.message())
            .since(condition.since().or_else(updated))
    }

    pub(super) fn because(mut self, reason: &'a str, message: Node<'a>) -> Self {
        self.reason = reason;
        self.message = Some(message).filter(|message| !message.str().trim().is_empty());
        self
    }

    pub(super) fn since(mut self, since: Option<Timestamp>) -> Self {
        self.since = since;
        self
    }
}
