//! The model itself: an index, and the look-up tables that are worked out at first use.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use mgsift_index::{Index, Object, Presence};

use crate::ObjectId;
use crate::roster::Roster;

/// Edges are read when a walk asks for them, so a healthy cluster pays for few.
pub struct Model<'a> {
    pub(crate) index: &'a Index,
    pub(crate) audit: &'a mgsift_audit::Audit,
    /// Positions among the index's pods. Borrows here would make the lifetime invariant.
    pub(crate) pods_by_workload: OnceLock<HashMap<ObjectId, Vec<usize>>>,
    pub(crate) owned_by_owner: OnceLock<HashMap<ObjectId, Vec<ObjectId>>>,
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
            pods_by_workload: OnceLock::new(),
            owned_by_owner: OnceLock::new(),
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
