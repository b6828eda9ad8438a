//! The text that a pod's program is set up with.

use std::sync::PoisonError;

use mgsift_document::Node;
use mgsift_index::{Object, kinds};

use crate::{Model, ObjectId, pods};

/// Larger ConfigMaps hold dashboards and bundles of certificates.
const LARGEST_FILE: usize = 16 << 10;

/// A variable, an argument, or an entry of a ConfigMap that the pod uses.
#[derive(Clone, Copy, Debug)]
pub struct Setting<'a> {
    /// The object in which it is written.
    pub holder: &'a Object,
    /// The name of the variable or of the ConfigMap's key. Arguments have none.
    pub name: Option<&'a str>,
    /// The argument before it, which may be its flag.
    pub flag: &'a str,
    pub field: Node<'a>,
}

impl<'a> Model<'a> {
    /// The settings of a pod or a workload.
    pub fn settings(&self, object: &'a Object) -> Vec<Setting<'a>> {
        let object = self.with_containers(object);
        let setting = |holder, name, flag, field| Setting {
            holder,
            name,
            flag,
            field,
        };
        let mut all = Vec::new();
        for container in pods::template(object)
            .into_iter()
            .flat_map(pods::containers)
        {
            for variable in container.get("env").items() {
                let name = variable.get("name").as_str();
                all.push(setting(object, name, "", variable.get("value")));
            }
            let mut flag = "";
            for field in ["command", "args"]
                .iter()
                .flat_map(|key| container.get(key).items())
            {
                all.push(setting(object, None, flag, field));
                flag = field.str();
            }
        }
        let mut maps: Vec<ObjectId> = self
            .references(object)
            .into_iter()
            .map(|it| it.to)
            .collect();
        maps.retain(|id| id.is(&kinds::CONFIG_MAP));
        maps.sort();
        maps.dedup();
        let maps = maps.iter().filter_map(|id| self.find(id));
        for map in maps.filter(|map| self.may_hold_settings(map)) {
            let entries = map.at("data").entries();
            all.extend(entries.map(|(key, field)| setting(map, Some(key), "", field)));
        }
        all.retain(|it| is_setting(it.field));
        all
    }

    /// Spares memory the trees of trust bundles, which many namespaces have a copy of.
    fn may_hold_settings(&self, map: &Object) -> bool {
        let range = map.file_range();
        if range.end - range.start <= LARGEST_FILE as u64 {
            return true;
        }
        let known = || {
            self.holds_settings
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        let id = ObjectId::from(map);
        if let Some(&holds) = known().get(&id) {
            return holds;
        }
        let holds = map.glance(|root| root.get("data").entries().any(|(_, it)| is_setting(it)));
        known().insert(id, holds);
        holds
    }
}

fn is_setting(field: Node<'_>) -> bool {
    (1..=LARGEST_FILE).contains(&field.str().len())
}
