//! Whether an object fails those that need it, which its own status does not always tell.

use mgsift_diagnosis::Relation;
use mgsift_document::Node;
use mgsift_index::{Object, Presence, kinds};

use crate::{Backend, HealthState, Model, ObjectId, health, pods};

#[derive(Clone, Debug)]
pub struct Trouble<'a> {
    /// A predicate that follows the object's name, such as `has no endpoint`.
    pub statement: String,
    pub field: Option<Node<'a>>,
}

impl<'a> Trouble<'a> {
    fn new(statement: impl Into<String>, field: Node<'a>) -> Self {
        Self {
            statement: statement.into(),
            field: Some(field),
        }
    }
}

impl<'a> Model<'a> {
    /// `None` for an object that is well, or of which nothing is known.
    pub fn trouble(&self, id: &ObjectId) -> Option<Trouble<'a>> {
        match self.presence(id) {
            Presence::Present(object) => self.trouble_of(object),
            Presence::Absent(_) => Some(Trouble {
                statement: "does not exist".into(),
                field: None,
            }),
            Presence::NotCollected => None,
        }
    }

    fn trouble_of(&self, object: &'a Object) -> Option<Trouble<'a>> {
        if *object.kind() == kinds::SERVICE && self.backend(object) == Backend::Missing {
            let endpoints = self.endpoints(object).map(|(_, field)| field);
            let field = endpoints.unwrap_or(object.at("spec.selector"));
            return Some(Trouble::new("has no ready endpoint", field));
        }
        if pods::is_scaled_to_zero(object) {
            return Some(Trouble::new(
                "is scaled to zero",
                object.at("spec.replicas"),
            ));
        }
        let health = health(object);
        let is_unwell = matches!(health.state, HealthState::Failed | HealthState::Progressing);
        match health.signs.into_iter().next() {
            Some(sign) if is_unwell => Some(Trouble::new(sign.statement, sign.node)),
            _ if pods::template(object).is_some() => self.unready_pod(object),
            _ => self.lost_backend(object),
        }
    }

    /// A workload's status lags behind its pods, and text may not show it at all.
    fn unready_pod(&self, workload: &'a Object) -> Option<Trouble<'a>> {
        let pod = self
            .pods_of(&workload.into())
            .find(|pod| pods::is_unready(pod))?;
        Some(Trouble::new(
            "has a pod that is not ready",
            pod.at("status.phase"),
        ))
    }

    fn lost_backend(&self, front: &'a Object) -> Option<Trouble<'a>> {
        let mut backends = self.references(front);
        backends.retain(|edge| edge.relation == Relation::IsServedBy);
        let field = backends.first()?.field?;
        let all_lost = backends.iter().all(|edge| self.trouble(&edge.to).is_some());
        all_lost.then(|| Trouble::new("has no backend", field))
    }
}
