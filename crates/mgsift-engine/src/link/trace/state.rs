//! How any object fares, in a few words.

use mgsift_cluster::{Backend, HealthState, Model, ObjectId, health, pods};
use mgsift_diagnosis::ObjectHealth;
use mgsift_index::{Object, Presence, kinds};

use crate::joined;

#[derive(Clone)]
pub(super) struct State {
    pub(super) health: ObjectHealth,
    pub(super) predicate: String,
    /// Whether it fails those that need it.
    pub(super) is_troubled: bool,
}

impl State {
    pub(super) fn of(model: &Model<'_>, id: &ObjectId) -> Self {
        let trouble = model.trouble(id).map(|trouble| trouble.statement);
        let is_troubled = trouble.is_some();
        let (health, predicate) = match model.presence(id) {
            Presence::Present(object) => judge(model, object, trouble),
            Presence::Absent(_) => (ObjectHealth::Absent, "does not exist".into()),
            Presence::NotCollected => (ObjectHealth::NotCollected, "was not collected".into()),
        };
        Self {
            health,
            predicate,
            is_troubled,
        }
    }
}

fn judge(model: &Model<'_>, object: &Object, trouble: Option<String>) -> (ObjectHealth, String) {
    let own = health(object);
    let told = own.signs.first().map(|sign| {
        let message = sign.message.map_or("", |it| it.str());
        match joined::most_specific(message).filter(|_| joined::says_why(message)) {
            Some(part) => format!("{}: {}", sign.statement, joined::gist(&message[part])),
            None if sign.reason.is_empty() => sign.statement.clone(),
            None => format!("{}: {}", sign.statement, joined::gist(sign.reason)),
        }
    });
    match (own.state, told, trouble) {
        (HealthState::Failed, Some(told), _) => (ObjectHealth::Failed, told),
        (HealthState::Progressing, Some(told), _) => (ObjectHealth::Progressing, told),
        (HealthState::Suspended, Some(told), _) => (ObjectHealth::Suspended, told),
        (_, _, Some(trouble)) => (ObjectHealth::Failed, trouble),
        _ if *object.kind() == kinds::SERVICE => match model.backend(object) {
            Backend::Ready => (ObjectHealth::Healthy, "has a ready endpoint".into()),
            _ => (ObjectHealth::Unknown, "exists".into()),
        },
        (HealthState::Healthy, ..) => (ObjectHealth::Healthy, well(object)),
        _ => (ObjectHealth::Unknown, "exists".into()),
    }
}

fn well(object: &Object) -> String {
    match pods::replicas(object) {
        _ if *object.kind() == kinds::POD && pods::is_finished(object) => "has completed".into(),
        _ if *object.kind() == kinds::POD || *object.kind() == kinds::NODE => "is ready".into(),
        Some(count) => format!("has {} of {} pods ready", count.ready, count.wanted),
        None => "is healthy".into(),
    }
}
