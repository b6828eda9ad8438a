//! What nodes and containers were measured to use, from the metrics API or from `oc adm top`.

use std::collections::{BTreeMap, HashMap};

use mgsift_cluster::Quantity;
use mgsift_document::Node;
use mgsift_index::{Index, Kind, kinds};

pub(super) static KINDS: [Kind; 2] = [
    Kind::new("metrics.k8s.io", "NodeMetrics"),
    Kind::new("metrics.k8s.io", "PodMetrics"),
];

#[derive(Clone, Copy, Default)]
pub(super) struct Used {
    cpu: Quantity,
    memory: Quantity,
}

/// By container. A pod that was measured as a whole has one without a name.
type Containers = BTreeMap<String, Used>;

#[derive(Default)]
pub(super) struct Usage {
    nodes: BTreeMap<String, Used>,
    pods: HashMap<(String, String), Containers>,
}

impl Used {
    fn read(usage: Node<'_>) -> Option<Self> {
        Some(Self {
            cpu: Quantity::of(usage.get("cpu"))?,
            memory: Quantity::of(usage.get("memory"))?,
        })
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            cpu: self.cpu.plus(other.cpu),
            memory: self.memory.plus(other.memory),
        }
    }

    pub(super) fn of(self, resource: &str) -> Option<Quantity> {
        match resource {
            "cpu" => Some(self.cpu),
            "memory" => Some(self.memory),
            _ => None,
        }
    }
}

impl Usage {
    pub(super) fn new(index: &Index, tables: &[String]) -> Self {
        let mut usage = Self::default();
        for text in tables {
            usage.read_tables(index, text);
        }
        let [of_nodes, of_pods] = &KINDS;
        for node in index.objects(of_nodes) {
            usage
                .nodes
                .extend(Used::read(node.at("usage")).map(|it| (node.name().into(), it)));
        }
        for pod in index.objects(of_pods) {
            let read =
                |it: Node<'_>| Some((it.get("name").str().into(), Used::read(it.get("usage"))?));
            let containers: Containers =
                pod.glance(|root| root.get("containers").items().filter_map(read).collect());
            if !containers.is_empty() {
                usage
                    .pods
                    .insert((pod.namespace().into(), pod.name().into()), containers);
            }
        }
        usage
    }

    fn read_tables(&mut self, index: &Index, text: &str) {
        // A table of one namespace does not name it. `None` marks a name that several have.
        let mut namespaces: HashMap<&str, Option<&str>> = HashMap::new();
        for pod in index.objects(&kinds::POD) {
            namespaces
                .entry(pod.name())
                .and_modify(|it| *it = None)
                .or_insert(Some(pod.namespace()));
        }
        let mut headers = Vec::new();
        for line in text.lines() {
            let cells = Vec::from_iter(line.split_whitespace());
            if cells.contains(&"CPU(cores)") {
                headers = cells;
                continue;
            }
            let cell = |header| {
                cells
                    .get(headers.iter().position(|it| *it == header)?)
                    .copied()
            };
            let amount = |header| Quantity::parse(cell(header)?);
            let (Some(name), Some(cpu), Some(memory)) =
                (cell("NAME"), amount("CPU(cores)"), amount("MEMORY(bytes)"))
            else {
                continue;
            };
            let used = Used { cpu, memory };
            // Only nodes have a share of something.
            if headers.iter().any(|it| it.contains('%')) {
                self.nodes.insert(name.into(), used);
                continue;
            }
            let (pod, container) = cell("POD").map_or((name, ""), |pod| (pod, name));
            let namespace = cell("NAMESPACE").or_else(|| *namespaces.get(pod)?);
            let key = (namespace.unwrap_or_default().into(), pod.into());
            let containers = self.pods.entry(key).or_default();
            // The containers of one table and the whole of another must not add up.
            containers.retain(|known, _| known.is_empty() == container.is_empty());
            containers.insert(container.into(), used);
        }
    }

    /// The namespace is empty if nothing tells it.
    pub(super) fn pod_names(&self) -> impl Iterator<Item = (&str, &str)> {
        self.pods
            .keys()
            .map(|(namespace, name)| (namespace.as_str(), name.as_str()))
    }

    pub(super) fn node_names(&self) -> impl Iterator<Item = &str> {
        self.nodes.keys().map(String::as_str)
    }

    pub(super) fn of_node(&self, name: &str) -> Option<Used> {
        self.nodes.get(name).copied()
    }

    pub(super) fn of_pod(&self, namespace: &str, name: &str) -> Option<&Containers> {
        self.pods.get(&(namespace.into(), name.into()))
    }
}
