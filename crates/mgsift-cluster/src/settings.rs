//! The text that a pod's program is set up with.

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
        for map in maps.iter().filter_map(|id| self.find(id)) {
            let entries = map.at("data").entries();
            all.extend(entries.map(|(key, field)| setting(map, Some(key), "", field)));
        }
        all.retain(|it| (1..=LARGEST_FILE).contains(&it.field.str().len()));
        all
    }
}
