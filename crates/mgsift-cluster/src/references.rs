//! The fields by which one object names another.

use mgsift_diagnosis::Relation::{self, IsServedBy, Owns, RefersTo, RunsOn};
use mgsift_document::{Node, Shape};
use mgsift_index::{Kind, Object, kinds};

use crate::{Edge, Model, NeededPart, ObjectId, pods};

/// One reference field. Paths may hold `*` for every item.
struct Field {
    /// The mapping that holds the name, and perhaps a `namespace` and `optional`.
    within: &'static str,
    name: &'static str,
    relation: Relation,
    target: &'static Kind,
    part: Part,
}

/// Where the same mapping says what it needs within the target.
enum Part {
    Whole,
    Keys(&'static str),
    Port(&'static str),
}

const fn refers(within: &'static str, name: &'static str, target: &'static Kind) -> Field {
    Field {
        within,
        name,
        relation: RefersTo,
        target,
        part: Part::Whole,
    }
}

const fn served(within: &'static str, name: &'static str, port: &'static str) -> Field {
    Field {
        part: Part::Port(port),
        ..refers(within, name, &kinds::SERVICE).by(IsServedBy)
    }
}

impl Field {
    const fn keys(self, path: &'static str) -> Self {
        Self {
            part: Part::Keys(path),
            ..self
        }
    }

    const fn by(self, relation: Relation) -> Self {
        Self { relation, ..self }
    }
}

/// Within a pod or a template.
#[rustfmt::skip]
static OF_PODS: &[Field] = &[
    refers("spec", "serviceAccountName", &kinds::SERVICE_ACCOUNT),
    refers("spec", "priorityClassName", &kinds::PRIORITY_CLASS),
    refers("spec", "runtimeClassName", &kinds::RUNTIME_CLASS),
    refers("spec", "nodeName", &kinds::NODE).by(RunsOn),
    refers("spec.imagePullSecrets.*", "name", &kinds::SECRET),
    refers("spec.volumes.*.secret", "secretName", &kinds::SECRET).keys("items.*.key"),
    refers("spec.volumes.*.configMap", "name", &kinds::CONFIG_MAP).keys("items.*.key"),
    refers("spec.volumes.*.projected.sources.*.secret", "name", &kinds::SECRET).keys("items.*.key"),
    refers("spec.volumes.*.projected.sources.*.configMap", "name", &kinds::CONFIG_MAP).keys("items.*.key"),
    refers("spec.volumes.*.persistentVolumeClaim", "claimName", &kinds::PERSISTENT_VOLUME_CLAIM),
    refers("spec.volumes.*.csi", "driver", &kinds::CSI_DRIVER),
];

#[rustfmt::skip]
static OF_CONTAINERS: &[Field] = &[
    refers("env.*.valueFrom.secretKeyRef", "name", &kinds::SECRET).keys("key"),
    refers("env.*.valueFrom.configMapKeyRef", "name", &kinds::CONFIG_MAP).keys("key"),
    refers("envFrom.*.secretRef", "name", &kinds::SECRET),
    refers("envFrom.*.configMapRef", "name", &kinds::CONFIG_MAP),
];

#[rustfmt::skip]
static BY_KIND: &[(&Kind, &[Field])] = &[
    (&kinds::PERSISTENT_VOLUME_CLAIM, &[
        refers("spec", "storageClassName", &kinds::STORAGE_CLASS),
        refers("spec", "volumeName", &kinds::PERSISTENT_VOLUME),
    ]),
    (&kinds::PERSISTENT_VOLUME, &[refers("spec.csi", "driver", &kinds::CSI_DRIVER)]),
    (&kinds::STORAGE_CLASS, &[refers("", "provisioner", &kinds::CSI_DRIVER)]),
    (&kinds::ROUTE, &[
        served("spec", "to.name", "port.targetPort"),
        served("spec.alternateBackends.*", "name", "port"),
    ]),
    (&kinds::INGRESS, &[
        served("spec.rules.*.http.paths.*.backend.service", "name", "port.*"),
        served("spec.defaultBackend.service", "name", "port.*"),
        refers("spec.tls.*", "secretName", &kinds::SECRET),
    ]),
    (&kinds::API_SERVICE, &[served("spec.service", "name", "port")]),
    (&kinds::VALIDATING_WEBHOOK_CONFIGURATION, &[served("webhooks.*.clientConfig.service", "name", "port")]),
    (&kinds::MUTATING_WEBHOOK_CONFIGURATION, &[served("webhooks.*.clientConfig.service", "name", "port")]),
    (&kinds::CUSTOM_RESOURCE_DEFINITION, &[served("spec.conversion.webhook.clientConfig.service", "name", "port")]),
    (&kinds::SUBSCRIPTION, &[
        refers("spec", "source", &kinds::CATALOG_SOURCE),
        refers("status.installPlanRef", "name", &kinds::INSTALL_PLAN).by(Owns),
        refers("status", "currentCSV", &kinds::CLUSTER_SERVICE_VERSION).by(Owns),
    ]),
    (&kinds::CLUSTER_SERVICE_VERSION, &[refers("spec.install.spec.deployments.*", "name", &kinds::DEPLOYMENT).by(Owns)]),
    (&kinds::MACHINE_CONFIG_POOL, &[refers("spec.configuration", "name", &kinds::MACHINE_CONFIG)]),
];

/// Annotations whose value is `name`, `namespace/name`, or a list of those.
#[rustfmt::skip]
static ANNOTATIONS: &[(&str, Relation, &Kind)] = &[
    ("k8s.v1.cni.cncf.io/networks", RefersTo, &kinds::NETWORK_ATTACHMENT_DEFINITION),
    ("machine.openshift.io/machine", RunsOn, &kinds::MACHINE),
    ("metal3.io/BareMetalHost", RunsOn, &kinds::BARE_METAL_HOST),
    ("machineconfiguration.openshift.io/desiredConfig", RefersTo, &kinds::MACHINE_CONFIG),
];

/// How a field's name ends, in lower case and without `Ref` or `Name`, when it names such a kind.
static CONVENTIONS: &[(&str, &Kind)] = &[
    ("secret", &kinds::SECRET),
    ("secretkey", &kinds::SECRET),
    ("configmap", &kinds::CONFIG_MAP),
    ("configmapkey", &kinds::CONFIG_MAP),
    ("serviceaccount", &kinds::SERVICE_ACCOUNT),
    ("storageclass", &kinds::STORAGE_CLASS),
    ("priorityclass", &kinds::PRIORITY_CLASS),
    ("claim", &kinds::PERSISTENT_VOLUME_CLAIM),
];
/// Real references lie nearer to the top of a spec than this.
const DEEPEST_FIELD: usize = 10;

impl<'a> Model<'a> {
    /// What an object's own fields name. A workload's include those of its template.
    pub fn references(&self, object: &'a Object) -> Vec<Edge<'a>> {
        let mut edges = Vec::new();
        let mut read = |base: Node<'a>, fields: &[Field]| {
            edges.extend(fields.iter().flat_map(|it| self.read(object, base, it)));
        };
        let listed = BY_KIND.iter().find(|(kind, _)| *kind == object.kind());
        let template = pods::template(object);
        if let Some(template) = template {
            read(template, OF_PODS);
            pods::containers(template).for_each(|container| read(container, OF_CONTAINERS));
        } else if let Some((_, fields)) = listed {
            read(object.root(), fields);
        } else {
            self.by_convention(object, object.at("spec"), DEEPEST_FIELD, &mut edges);
            edges.extend(self.by_own_kind(object, object.at("roleRef")));
        }
        edges.extend(self.annotated(object, template.unwrap_or(object.root())));
        self.add_declared_references(object, &mut edges);
        edges
    }

    fn read(&self, object: &'a Object, base: Node<'a>, field: &Field) -> Vec<Edge<'a>> {
        let holders = match field.within {
            "" => vec![base],
            path => base.all_at(path),
        };
        let mut edges = Vec::new();
        for holder in holders {
            let name = holder.at(field.name);
            let Some(mut edge) = self.edge(object, holder, name, field.target) else {
                continue;
            };
            edge.relation = field.relation;
            // A driver works without its CSIDriver object.
            edge.is_optional |= *field.target == kinds::CSI_DRIVER;
            let (path, part): (_, fn(_) -> _) = match field.part {
                Part::Whole => {
                    edges.push(edge);
                    continue;
                }
                Part::Keys(path) => (path, NeededPart::Key),
                Part::Port(path) => (path, NeededPart::Port),
            };
            let mut parts = holder.all_at(path);
            parts.retain(|part| !part.str().is_empty());
            edges.extend(parts.iter().map(|node| Edge {
                part: Some(part(*node)),
                ..edge.clone()
            }));
            edges.extend(parts.is_empty().then_some(edge));
        }
        edges
    }

    pub(crate) fn edge(
        &self,
        object: &'a Object,
        holder: Node<'a>,
        name: Node<'a>,
        kind: &Kind,
    ) -> Option<Edge<'a>> {
        let mut to = self.beside(object, kind, name.as_str().filter(|it| !it.is_empty())?);
        let stated = ["namespace", "sourceNamespace"].map(|key| holder.get(key).as_str());
        let namespace = stated.into_iter().flatten().next().unwrap_or_default();
        if !namespace.is_empty() && kind.reach() != Some(mgsift_index::Reach::Cluster) {
            to.namespace = namespace.into();
        }
        let mut edge = Edge::new(object, RefersTo, to, name);
        edge.is_optional = holder.get("optional").as_bool() == Some(true);
        Some(edge)
    }

    /// Custom resources name what they need in fields such as `issuerRef` and `tlsSecretName`.
    fn by_convention(
        &self,
        object: &'a Object,
        node: Node<'a>,
        depth: usize,
        edges: &mut Vec<Edge<'a>>,
    ) {
        let Some(depth) = depth.checked_sub(1) else {
            return;
        };
        for item in node.items() {
            self.by_convention(object, item, depth, edges);
        }
        for (key, value) in node.entries() {
            let key = key.to_ascii_lowercase();
            let stem = ["refs", "ref", "name"]
                .iter()
                .find_map(|ending| key.strip_suffix(ending));
            let kind = CONVENTIONS
                .iter()
                .find(|(ending, _)| stem.unwrap_or(&key).ends_with(ending));
            let before = edges.len();
            for value in value.items().chain([value]) {
                let name = match value.shape() {
                    Shape::Mapping => value.get("name"),
                    _ => value,
                };
                let by_key = || self.edge(object, value, name, kind?.1);
                let by_kind = stem.and_then(|_| self.by_own_kind(object, value));
                // Such a field may as well name what the controller is to create.
                edges.extend(by_kind.or_else(by_key).map(Edge::optional));
            }
            if edges.len() == before {
                self.by_convention(object, value, depth, edges);
            }
        }
    }

    /// A reference that states its `kind`.
    fn by_own_kind(&self, object: &'a Object, reference: Node<'a>) -> Option<Edge<'a>> {
        let name = reference.get("kind").as_str()?;
        let group = ["apiGroup", "group"].map(|key| reference.get(key).as_str());
        let kind = match (reference.get("apiVersion").as_str(), group) {
            (Some(version), _) => Kind::from_api_version(version, name),
            (_, [Some(group), _] | [_, Some(group)]) => Kind::in_group(group, name),
            _ => Kind::parse(name)
                .or_else(|| self.index.kinds().find(|it| it.name() == name).cloned())?,
        };
        self.edge(object, reference, reference.get("name"), &kind)
    }

    fn annotated(&self, object: &'a Object, holder: Node<'a>) -> Vec<Edge<'a>> {
        let mut edges = Vec::new();
        for (key, relation, kind) in ANNOTATIONS {
            let field = holder.at("metadata.annotations").get(key);
            // The JSON form of a list of networks is not read.
            let list = Some(field.str()).filter(|list| !list.contains(['[', '{']));
            let entries = list.into_iter().flat_map(|list| list.split(','));
            for entry in entries.filter_map(|entry| entry.trim().split('@').next()) {
                let to = match entry.split_once('/') {
                    Some((namespace, name)) => ObjectId::new(kind, namespace, name),
                    None if entry.is_empty() => continue,
                    None => self.beside(object, kind, entry),
                };
                edges.push(Edge::new(object, *relation, to, field));
            }
        }
        edges
    }
}
