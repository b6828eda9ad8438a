//! That someone or something changed an object.

use std::fmt;

use jiff::{SignedDuration, Timestamp};

use crate::wording::listed;
use crate::{Evidence, ObjectName};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub time: Timestamp,
    pub object: ObjectName,
    pub action: Action,
    pub actor: Actor,
    /// What else is known, such as `revision 3`.
    pub remark: Option<String>,
    /// The paths of the fields that it wrote, as far as they are known.
    pub fields: Vec<String>,
    /// The record of it.
    pub evidence: Evidence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    Created,
    Changed,
    Scaled,
    /// It got a new revision.
    RolledOut,
    /// It was moved to another version.
    Updated,
    Evicted,
    Deleted,
}

/// Who made a change. Only audit logs know users.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Actor {
    pub kind: ActorKind,
    pub user: Option<String>,
    /// The user as whom they acted.
    pub impersonated: Option<String>,
    /// The program, by its user agent or its name as a field manager.
    pub client: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ActorKind {
    Person,
    Pipeline,
    Controller,
    #[default]
    Unknown,
}

/// The change that a fault followed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trigger {
    pub change: Change,
    /// How long before the first symptom it came, if that has a time.
    pub lead: Option<SignedDuration>,
}

impl Change {
    /// Such as `alice changed Service shop/db (spec.selector)`, with `object` for the object.
    pub fn statement(&self, object: impl fmt::Display) -> String {
        (self.actor).statement(self.action, object, self.remark.as_deref(), &self.fields)
    }
}

impl Actor {
    /// That it did something, with a remark and the first fields in brackets.
    pub fn statement(
        &self,
        action: Action,
        object: impl fmt::Display,
        remark: Option<&str>,
        fields: &[String],
    ) -> String {
        let object = object.to_string();
        // A write to a whole collection names no object.
        let object = object.trim_end_matches([' ', '/']);
        let deed = match self.name() {
            Some(actor) => format!("{actor} {action} {object}"),
            None => format!("{object} was {action}"),
        };
        let brief = fields
            .iter()
            .map(|it| it.trim_start_matches("spec.template.spec."));
        let fields = (!fields.is_empty()).then(|| listed(brief, 2));
        match Vec::from_iter(remark.into_iter().chain(fields.as_deref())).join(": ") {
            details if details.is_empty() => deed,
            details => format!("{deed} ({details})"),
        }
    }

    /// The user, or else the program.
    pub fn name(&self) -> Option<String> {
        match (&self.user, &self.impersonated) {
            (Some(user), Some(other)) => Some(format!("{user} (as {other})")),
            (Some(user), None) => Some(user.clone()),
            (None, _) => self.client.clone(),
        }
    }
}

impl ActorKind {
    /// Whether someone decided on the change, as opposed to a control loop.
    pub fn is_deliberate(self) -> bool {
        matches!(self, Self::Person | Self::Pipeline)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Person => "person",
            Self::Pipeline => "pipeline",
            Self::Controller => "controller",
            Self::Unknown => "unknown",
        }
    }
}

impl Action {
    /// The word for it in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Created => "created",
            Self::Changed => "changed",
            Self::Scaled => "scaled",
            Self::RolledOut => "rolled-out",
            Self::Updated => "updated",
            Self::Evicted => "evicted",
            Self::Deleted => "deleted",
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.name().replace('-', " "))
    }
}
