//! The fields of the JSON report that tell of changes.

use jiff::Timestamp;
use mgsift_diagnosis as internal;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::convert::{evidence, object, whole_seconds};
use super::types::{Evidence, ObjectName};

/// That someone or something changed an object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Change {
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub time: Option<Timestamp>,
    pub object: ObjectName,
    /// `created`, `changed`, `scaled`, `rolled-out`, `updated`, `evicted` or `deleted`.
    pub action: String,
    /// `person`, `pipeline`, `controller` or `unknown`.
    pub actor: String,
    /// Known only from audit logs.
    pub user: Option<String>,
    /// The user as whom they acted.
    pub impersonated: Option<String>,
    /// The program, by its user agent or its name as a field manager.
    pub client: Option<String>,
    /// The paths of the first fields that it wrote, as far as they are known.
    pub fields: Vec<String>,
    /// All this in one sentence.
    pub statement: String,
    /// The record of it.
    pub evidence: Evidence,
}

/// The change that a fault followed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Trigger {
    #[serde(flatten)]
    pub change: Change,
    /// How long before the first symptom it came. Null if no symptom has a time.
    pub seconds_before: Option<i64>,
}

/// The time in which the audit logs have every write of people and pipelines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct AuditedPeriod {
    #[schemars(with = "String", extend("format" = "date-time"))]
    pub since: Timestamp,
    #[schemars(with = "String", extend("format" = "date-time"))]
    pub until: Timestamp,
}

pub(super) fn change(
    change: &internal::Change,
    time: impl Fn(Option<Timestamp>) -> Option<Timestamp>,
) -> Change {
    Change {
        time: time(Some(change.time)),
        object: object(&change.object),
        action: change.action.name().into(),
        actor: change.actor.kind.name().into(),
        user: change.actor.user.clone(),
        impersonated: change.actor.impersonated.clone(),
        client: change.actor.client.clone(),
        fields: change.fields.clone(),
        statement: change.statement(&change.object),
        evidence: evidence(&change.evidence),
    }
}

pub(super) fn trigger(
    trigger: &internal::Trigger,
    time: impl Fn(Option<Timestamp>) -> Option<Timestamp>,
) -> Trigger {
    Trigger {
        change: change(&trigger.change, time),
        seconds_before: trigger.lead.map(|lead| lead.as_secs()),
    }
}

pub(super) fn audited((since, until): (Timestamp, Timestamp)) -> AuditedPeriod {
    AuditedPeriod {
        since: whole_seconds(since),
        until: whole_seconds(until),
    }
}
