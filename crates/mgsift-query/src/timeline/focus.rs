//! Narrows a timeline to some objects, or to a node.

use std::collections::HashSet;

use mgsift_cluster::pods::node_name;
use mgsift_cluster::{Model, ObjectId};
use mgsift_diagnosis::{FindingId, Report};
use mgsift_index::{Index, Kind, Needs, Object, kinds};

use super::{Entry, Witness};
use crate::cited::Cited;
use crate::resource::{self, UnknownResource};

/// Where each kubelet renews its heartbeat.
const NODE_LEASES: &str = "kube-node-lease";

#[derive(Debug)]
pub struct Focus {
    /// Each in whichever namespace. What they own counts too.
    named: Vec<(Kind, String)>,
    node: Option<String>,
    /// The subjects of the collected objects that are meant.
    subjects: HashSet<String>,
    /// Those that cite one of these objects, or its logs.
    findings: HashSet<FindingId>,
}

impl Focus {
    /// What [`Self::on_objects`] needs.
    pub fn needs(names: &[(String, String)]) -> Needs {
        let types = names.iter().map(|(word, _)| resource::needs(word));
        types.fold(Needs::default(), Needs::and)
    }

    /// Objects and all that they own, by a word for a type and a name. They may be gone.
    pub fn on_objects(
        index: &Index,
        report: &Report,
        names: &[(String, String)],
    ) -> Result<Self, UnknownResource> {
        let mut named = Vec::new();
        for (word, name) in names {
            let resources = resource::resolve(index, word)?.into_iter();
            named.extend(resources.map(|resource| (resource.kind, name.clone())));
        }
        let model = Model::new(index);
        let is_meant = |object: &&Object| descends(&model, (*object).into(), &named);
        let objects: Vec<&Object> = index.all_objects().filter(is_meant).collect();
        Ok(Self::new(index, report, &objects, named, None))
    }

    /// A node, its Machine and its lease, the pods on it, and the events that its kubelet sent.
    pub fn on_node(index: &Index, report: &Report, name: &str) -> Self {
        let pods = (index.objects(&kinds::POD).iter()).filter(|pod| node_name(pod) == Some(name));
        let machines = (index.objects(&kinds::MACHINE).iter())
            .filter(|machine| machine.at("status.nodeRef.name").str() == name);
        let objects: Vec<&Object> = (pods.chain(machines))
            .chain(index.get(&kinds::NODE, "", name))
            .chain(index.get(&kinds::LEASE, NODE_LEASES, name))
            .collect();
        let named = vec![(kinds::NODE.clone(), name.to_owned())];
        Self::new(index, report, &objects, named, Some(name.into()))
    }

    fn new(
        index: &Index,
        report: &Report,
        objects: &[&Object],
        named: Vec<(Kind, String)>,
        node: Option<String>,
    ) -> Self {
        let subjects: HashSet<String> = objects.iter().map(ToString::to_string).collect();
        let cited = Cited::by(&report.findings);
        let logs = index.logs().iter().filter(|log| {
            let pod =
                (log.container()).map(|it| ObjectId::new(&kinds::POD, &it.namespace, &it.pod));
            pod.is_some_and(|pod| subjects.contains(&pod.to_string()))
        });
        let findings = (objects.iter().flat_map(|object| cited.in_object(object)))
            .chain(logs.flat_map(|log| cited.in_file(&log.source.path)))
            .map(|finding| finding.id)
            .collect();
        Self {
            named,
            node,
            subjects,
            findings,
        }
    }

    pub(super) fn admits(&self, model: &Model<'_>, entry: &Entry) -> bool {
        match (&entry.witness, &self.node) {
            (Witness::Finding(id), _) if self.findings.contains(id) => true,
            // A pod of the same name may have run on another node before.
            (Witness::Host(host), Some(node)) if entry.subject.starts_with("Pod ") => host == node,
            _ => self.subjects.contains(&entry.subject) || self.names(model, &entry.subject),
        }
    }

    /// Whether a subject such as `Pod shop/web-1`, which may be gone, is named or owned by what is.
    fn names(&self, model: &Model<'_>, subject: &str) -> bool {
        let Some((kind, rest)) = subject.split_once(' ') else {
            return false;
        };
        let (namespace, name) = rest.split_once('/').unwrap_or(("", rest));
        let is_named = |named: &(Kind, String)| named.0.name() == kind && named.1 == name;
        let id = Kind::parse(kind).map(|kind| ObjectId::new(&kind, namespace, name));
        self.named.iter().any(is_named) || id.is_some_and(|id| descends(model, id, &self.named))
    }
}

fn descends(model: &Model<'_>, id: ObjectId, named: &[(Kind, String)]) -> bool {
    let mut line = model.owners(&id).chain([id]);
    line.any(|id| (named.iter()).any(|(kind, name)| id.is(kind) && id.name == *name))
}
