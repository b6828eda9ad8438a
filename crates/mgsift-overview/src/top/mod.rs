//! Requests and limits against what is allocatable, and usage where it was collected.

mod files;
mod sheet;
mod usage;

use std::collections::{BTreeMap, BTreeSet};

use mgsift_cluster::allocation::Allocation;
use mgsift_cluster::{Model, Quantity, WORKLOADS, nodes as hosts, pods as pod_facts};
use mgsift_document::Node;
use mgsift_engine::wording::{counted, shell_word};
use mgsift_index::{Index, Needs, Object, kinds};
use serde::{Serialize, Serializer};

pub use self::files::Files;
pub use self::sheet::Listing;
use self::usage::{Usage, Used};
use crate::Gap;

/// Every answer has these, even if nothing asks for them.
const ALWAYS: [&str; 2] = ["cpu", "memory"];

/// By the name of the resource.
pub type Loads = BTreeMap<String, Load>;

/// In JSON, CPU is in cores and memory in bytes.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Load {
    /// `None` if the input does not show the containers.
    #[serde(serialize_with = "in_units")]
    pub requests: Option<Quantity>,
    #[serde(serialize_with = "in_units")]
    pub limits: Option<Quantity>,
    #[serde(serialize_with = "in_units")]
    pub usage: Option<Quantity>,
    /// For a pod, that of its node.
    #[serde(serialize_with = "in_units")]
    pub allocatable: Option<Quantity>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Nodes {
    pub nodes: Vec<NodeLoad>,
    pub lacked: Vec<Gap>,
}

#[derive(Clone, Debug, Serialize)]
pub struct NodeLoad {
    pub name: String,
    pub is_control_plane: bool,
    /// Whether it is ready and not cordoned.
    pub is_schedulable: bool,
    pub pods: u64,
    pub most_pods: Option<u64>,
    /// Whether every pod on it is counted. Otherwise its totals are lower bounds.
    pub is_complete: bool,
    pub resources: Loads,
}

#[derive(Clone, Debug, Serialize)]
pub struct Pods {
    pub pods: Vec<PodLoad>,
    pub lacked: Vec<Gap>,
}

#[derive(Clone, Debug, Serialize)]
pub struct PodLoad {
    pub namespace: String,
    pub name: String,
    pub node: Option<String>,
    pub resources: Loads,
    /// Those that run for as long as the pod does.
    pub containers: Vec<ContainerLoad>,
}

#[derive(Clone, Debug, Serialize)]
pub struct ContainerLoad {
    pub name: String,
    pub resources: Loads,
}

pub fn needs() -> Needs {
    let kinds = [&kinds::NODE, &kinds::POD, &kinds::REPLICA_SET, &kinds::JOB];
    Needs::default()
        .kinds(kinds)
        .kinds(WORKLOADS)
        .kinds(&usage::KINDS)
}

/// A pod that has not finished.
struct Tenant<'a> {
    namespace: &'a str,
    name: &'a str,
    node: Option<String>,
    allocation: Allocation,
    /// Where its `spec` is: in an object, or in its node's own list.
    spec: Spec<'a>,
}

enum Spec<'a> {
    Object(&'a Object),
    Listed(Node<'a>),
    /// Only its usage tells of the pod.
    Unknown,
}

/// The collected pods, and those of other namespaces that their nodes list.
fn tenants<'a>(index: &'a Index, lists: &'a files::PodLists) -> Vec<Tenant<'a>> {
    let collected = Model::new(index).tenants().into_iter().map(|it| Tenant {
        namespace: it.pod.namespace(),
        name: it.pod.name(),
        node: it.node,
        allocation: it.allocation,
        spec: Spec::Object(it.pod),
    });
    // The lists are taken later, so a pod's successor would be counted beside it.
    let listed = lists.pods().filter_map(|(node, pod)| {
        let (namespace, name) = (pod.at("spec.namespace").str(), pod.at("spec.name").str());
        let is_known = index.completeness(&kinds::POD, namespace).is_some()
            || index.get(&kinds::POD, namespace, name).is_some();
        (!is_known).then(|| Tenant {
            namespace,
            name,
            node: Some(node.into()),
            allocation: Allocation::of(pod),
            spec: Spec::Listed(pod),
        })
    });
    collected.chain(listed).collect()
}

/// `files` has what the input keeps beside its objects, if it was given to the loader.
pub fn nodes(index: &Index, files: Files, admits: impl Fn(&str) -> bool) -> Nodes {
    let (lists, tables) = files.into_parts();
    let usage = Usage::new(index, &tables);
    let mut totals: BTreeMap<String, Allocation> = BTreeMap::new();
    let mut placeless = 0;
    for tenant in tenants(index, &lists) {
        match (tenant.node, tenant.spec) {
            (Some(node), _) => totals.entry(node).or_default().add(&tenant.allocation),
            (None, Spec::Object(pod)) if !pod.shows("spec.nodeName") => placeless += 1,
            (None, _) => {}
        }
    }
    let has_every_pod = index.completeness(&kinds::POD, "").is_some() && placeless == 0;
    let collected = index.objects(&kinds::NODE).iter().map(Object::name);
    let names = BTreeSet::from_iter(
        collected
            .chain(totals.keys().map(String::as_str))
            .chain(usage.node_names()),
    );
    let nothing = Allocation::default();
    let load = |name: &str| {
        let (node, total) = (
            index.get(&kinds::NODE, "", name),
            totals.get(name).unwrap_or(&nothing),
        );
        NodeLoad {
            name: name.into(),
            is_control_plane: node.is_some_and(hosts::is_master),
            is_schedulable: node.is_none_or(|it| !hosts::is_down(it) && !hosts::is_cordoned(it)),
            pods: total.pods,
            most_pods: node.and_then(|it| it.at("status.allocatable.pods").as_u64()),
            is_complete: total.unknown_pods == 0 && (has_every_pod || lists.has(name)),
            resources: loads(total, usage.of_node(name), node),
        }
    };
    let nodes = Vec::from_iter(names.iter().copied().filter(|it| admits(it)).map(load));
    let mut lacked = Vec::new();
    let count = |lacks: fn(&NodeLoad) -> bool| nodes.iter().filter(|it| lacks(it)).count();
    if let sizeless @ 1.. = count(|it| it.resources["cpu"].allocatable.is_none()) {
        lacked.push(Gap::new(
            format!("what is allocatable on {}", counted(sizeless, "node")),
            "oc adm inspect nodes",
        ));
    }
    if count(|it| !it.is_complete) > 0 {
        let what = "the pods of the namespaces that were not collected, so requests and limits are lower bounds";
        lacked.push(Gap::new(what, "oc describe nodes"));
    }
    if names.is_empty() {
        lacked.push(Gap::new("nodes", "oc adm inspect nodes"));
    } else if let unmeasured @ 1.. = count(|it| it.resources["cpu"].usage.is_none()) {
        lacked.push(Gap::new(
            format!("the usage of {}", counted(unmeasured, "node")),
            "oc get nodes.metrics.k8s.io -o yaml",
        ));
    }
    Nodes { nodes, lacked }
}

/// The pods that have not finished, by namespace and name. `admits` gets those and the node.
pub fn pods(
    index: &Index,
    files: Files,
    namespace: Option<&str>,
    admits: impl Fn(&str, &str, Option<&str>) -> bool,
) -> Pods {
    let (lists, tables) = files.into_parts();
    let usage = Usage::new(index, &tables);
    let model = Model::new(index);
    let load = |tenant: Tenant<'_>| {
        let (namespace, name) = (tenant.namespace, tenant.name);
        let node = tenant
            .node
            .as_ref()
            .and_then(|it| index.get(&kinds::NODE, "", it));
        let used = usage.of_pod(namespace, name);
        let containers = |template: Node<'_>| {
            let sidecars = template
                .at("spec.initContainers")
                .items()
                .filter(|it| it.get("restartPolicy").str() == "Always");
            let load = |container: Node<'_>| {
                let name = container.get("name").str();
                ContainerLoad {
                    name: name.into(),
                    resources: loads(
                        &Allocation::of_container(container),
                        used.and_then(|it| it.get(name)).copied(),
                        node,
                    ),
                }
            };
            Vec::from_iter(
                sidecars
                    .chain(template.at("spec.containers").items())
                    .map(load),
            )
        };
        let containers = match tenant.spec {
            Spec::Listed(pod) => containers(pod),
            Spec::Unknown => {
                let named = used
                    .into_iter()
                    .flatten()
                    .filter(|(name, _)| !name.is_empty());
                named
                    .map(|(name, used)| ContainerLoad {
                        name: name.clone(),
                        resources: loads(&tenant.allocation, Some(*used), None),
                    })
                    .collect()
            }
            Spec::Object(pod) if !pod.is_partial() => pod.glance(containers),
            Spec::Object(pod) => pod_facts::template(model.with_containers(pod))
                .map(containers)
                .unwrap_or_default(),
        };
        let total = used.map(|it| it.values().copied().fold(Used::default(), Used::plus));
        PodLoad {
            namespace: namespace.into(),
            name: name.into(),
            resources: loads(&tenant.allocation, total, node),
            node: tenant.node,
            containers,
        }
    };
    let mut all = tenants(index, &lists);
    let known = BTreeSet::from_iter(all.iter().map(|it| (it.namespace, it.name)));
    let measured = usage
        .pod_names()
        .filter(|it| !known.contains(it) && index.get(&kinds::POD, it.0, it.1).is_none());
    all.extend(measured.map(|(namespace, name)| Tenant {
        namespace,
        name,
        node: None,
        allocation: Allocation::unknown(),
        spec: Spec::Unknown,
    }));
    all.sort_by_key(|it| (it.namespace, it.name));
    let chosen = all.into_iter().filter(|it| {
        namespace.is_none_or(|only| only == it.namespace)
            && admits(it.namespace, it.name, it.node.as_deref())
    });
    let pods = Vec::from_iter(chosen.map(load));
    let mut lacked = Vec::new();
    let nodes = index.objects(&kinds::NODE);
    let is_listed = !nodes.is_empty() && nodes.iter().all(|it| lists.has(it.name()));
    if !is_listed
        && index
            .completeness(&kinds::POD, namespace.unwrap_or_default())
            .is_none()
    {
        lacked.push(match namespace {
            Some(name) => Gap::new(
                format!("a whole list of the pods of {name}"),
                format!("oc -n {} get pods -o yaml", shell_word(name)),
            ),
            None => Gap::new(
                "the pods of the namespaces that were not collected",
                "oc get pods -A -o yaml",
            ),
        });
    }
    let count =
        |lacks: fn(&Load) -> bool| pods.iter().filter(|it| lacks(&it.resources["cpu"])).count();
    if let unknown @ 1.. = count(|it| it.requests.is_none()) {
        lacked.push(Gap::new(
            format!("the containers of {}", counted(unknown, "pod")),
            "oc get pods -A -o yaml",
        ));
    }
    if let unmeasured @ 1.. = count(|it| it.usage.is_none()) {
        lacked.push(Gap::new(
            format!("the usage of {}", counted(unmeasured, "pod")),
            "oc get pods.metrics.k8s.io -A -o yaml",
        ));
    }
    Pods { pods, lacked }
}

fn loads(allocation: &Allocation, used: Option<Used>, node: Option<&Object>) -> Loads {
    let is_known = allocation.unknown_pods == 0 || allocation.unknown_pods < allocation.pods;
    let load = |resource: &str| {
        let share = Some(allocation.share(resource)).filter(|_| is_known);
        let load = Load {
            requests: share.map(|it| it.requests),
            limits: share.map(|it| it.limits),
            usage: used.and_then(|it| it.of(resource)),
            allocatable: node
                .and_then(|it| Quantity::of(it.at("status.allocatable").get(resource))),
        };
        (resource.to_owned(), load)
    };
    allocation
        .shares
        .keys()
        .map(String::as_str)
        .chain(ALWAYS)
        .map(load)
        .collect()
}

fn in_units<S: Serializer>(amount: &Option<Quantity>, serializer: S) -> Result<S::Ok, S::Error> {
    match amount.map(Quantity::thousandths) {
        None => serializer.serialize_none(),
        Some(amount) => match i64::try_from(amount / 1000) {
            Ok(whole) if amount % 1000 == 0 => serializer.serialize_i64(whole),
            _ => serializer.serialize_f64(amount as f64 / 1000.0),
        },
    }
}
