//! The model itself: an index, and the look-up tables that are worked out at first use.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use mgsift_index::{Index, Object, Presence};

use crate::ObjectId;
use crate::owners::{Owned, Replicas};
use crate::roster::Roster;

/// Edges are read when a walk asks for them, so a healthy cluster pays for few.
pub struct Model<'a> {
    pub(crate) index: &'a Index,
    pub(crate) audit: &'a mgsift_audit::Audit,
    pub(crate) replicas: OnceLock<Replicas>,
    pub(crate) owned: OnceLock<Owned>,
    pub(crate) holders_by_ip: OnceLock<HashMap<String, ObjectId>>,
    pub(crate) fronts_by_service: OnceLock<HashMap<ObjectId, Vec<ObjectId>>>,
    pub(crate) rosters: Mutex<HashMap<String, Arc<OnceLock<Arc<Roster>>>>>,
    /// Of large ConfigMaps only.
    pub(crate) holds_settings: Mutex<HashMap<ObjectId, bool>>,
}

impl<'a> Model<'a> {
    pub fn new(index: &'a Index) -> Self {
        Self {
            index,
            audit: index.audit(),
            replicas: OnceLock::new(),
            owned: OnceLock::new(),
            holders_by_ip: OnceLock::new(),
            fronts_by_service: OnceLock::new(),
            rosters: Mutex::default(),
            holds_settings: Mutex::default(),
        }
    }

    /// Takes the changes from another reading of the audit logs than the index's own.
    pub fn with_audit(self, audit: &'a mgsift_audit::Audit) -> Self {
        Self { audit, ..self }
    }

    pub fn find(&self, id: &ObjectId) -> Option<&'a Object> {
        self.index.get(&id.kind, &id.namespace, &id.name)
    }

    pub fn presence(&self, id: &ObjectId) -> Presence<'a> {
        self.index.presence(&id.kind, &id.namespace, &id.name)
    }

    pub fn is_absent(&self, id: &ObjectId) -> bool {
        matches!(self.presence(id), Presence::Absent(_))
    }
}
