//! Every edge out of an object, and into one.

use std::collections::HashMap;

use mgsift_diagnosis::Relation;
use mgsift_document::Node;
use mgsift_index::{Kind, Object, kinds};

use crate::{Edge, Model, ObjectId, Selector, WORKLOADS, placement, pods};

/// The kinds that hand requests on to a Service.
static FRONTS: [&Kind; 5] = [
    &kinds::ROUTE,
    &kinds::INGRESS,
    &kinds::API_SERVICE,
    &kinds::VALIDATING_WEBHOOK_CONFIGURATION,
    &kinds::MUTATING_WEBHOOK_CONFIGURATION,
];

impl<'a> Model<'a> {
    /// What an object needs.
    pub fn dependencies(&self, object: &'a Object) -> Vec<Edge<'a>> {
        let mut edges = self.owned(object);
        edges.extend(self.references(object));
        edges.extend(self.selected(object));
        if let Some(template) = pods::template(object) {
            edges.extend(self.calls(object));
            edges.extend(self.admitters(object, template));
        }
        edges.extend(self.declared_dependencies(object));
        edges.extend(self.operator(object));
        edges.extend(self.related(object));
        edges.extend(self.requester(object));
        edges.retain(|edge| edge.to != object.into());
        edges
    }

    /// What leads traffic to an object: the Services of a workload, or the routes, aggregated APIs
    /// and webhooks of a Service.
    pub fn fronts(&self, id: &ObjectId) -> Vec<Edge<'a>> {
        if id.is(&kinds::SERVICE) {
            let table = self.fronts_by_service.get_or_init(|| {
                let mut table: HashMap<ObjectId, Vec<ObjectId>> = HashMap::new();
                for front in FRONTS.iter().flat_map(|kind| self.index.objects(kind)) {
                    for edge in self.references(front) {
                        table.entry(edge.to).or_default().push(front.into());
                    }
                }
                table.values_mut().for_each(Vec::dedup);
                table
            });
            let fronts = table
                .get(id)
                .into_iter()
                .flatten()
                .filter_map(|it| self.find(it));
            let edges = fronts.flat_map(|front| self.references(front));
            return edges.filter(|edge| edge.to == *id).collect();
        }
        let Some(runner) = self
            .find(id)
            .filter(|it| pods::template(it).is_some() || crate::WORKLOADS.contains(&it.kind()))
        else {
            return Vec::new();
        };
        self.served_by(runner)
            .into_iter()
            .map(|it| Edge::new(it, Relation::Selects, id.clone(), it.at("spec.selector")))
            .collect()
    }

    /// Every edge from a route, an aggregated API or a webhook.
    pub fn front_edges(&self) -> impl Iterator<Item = Edge<'a>> + use<'a, '_> {
        let fronts = FRONTS.iter().flat_map(|kind| self.index.objects(kind));
        fronts.flat_map(|front| self.references(front))
    }

    fn owned(&self, object: &'a Object) -> Vec<Edge<'a>> {
        let id = ObjectId::from(object);
        // ReplicaSets are left out, since people think of a Deployment's pods.
        let owned: Vec<&Object> = match object.kind() {
            kind if *kind == kinds::POD || *kind == kinds::NODE => Vec::new(),
            kind if WORKLOADS.contains(&kind) => self.pods_of(&id).collect(),
            _ => self.owned_by(&id).collect(),
        };
        let edge = |owned: &'a Object| {
            let field = owned.at("metadata.ownerReferences.0.name");
            Edge::new(object, Relation::Owns, owned.into(), field)
        };
        owned.into_iter().map(edge).collect()
    }

    fn selected(&self, object: &'a Object) -> Vec<Edge<'a>> {
        let (kind, namespace) = (object.kind(), object.namespace());
        let pods_by = |field: Node<'a>| {
            let selected = Selector::of(field).map(|it| self.selected_pods(namespace, &it));
            (field, selected.unwrap_or_default())
        };
        let (field, selected) = if *kind == kinds::SERVICE {
            (object.at("spec.selector"), self.servers(object))
        } else if *kind == kinds::POD_DISRUPTION_BUDGET {
            pods_by(object.at("spec.selector"))
        } else if *kind == kinds::NETWORK_POLICY {
            pods_by(object.at("spec.podSelector"))
        } else if *kind == kinds::MACHINE_CONFIG_POOL {
            let field = object.at("spec.nodeSelector");
            let selector = Selector::of(field);
            let picks = |node: &Object| {
                selector
                    .iter()
                    .any(|it| it.matches(node.at("metadata.labels")))
            };
            (field, self.nodes_where(picks))
        } else if *kind == kinds::POD && pods::is_unready(object) && !pods::is_scheduled(object) {
            let picks = |node: &Object| placement::selects(object.root(), node);
            (object.at("spec.nodeSelector"), self.nodes_where(picks))
        } else {
            return Vec::new();
        };
        let edge = |to: &Object| Edge::new(object, Relation::Selects, to.into(), field);
        selected.into_iter().map(edge).collect()
    }

    fn nodes_where(&self, picks: impl Fn(&Object) -> bool) -> Vec<&'a Object> {
        let nodes = self.index.objects(&kinds::NODE).iter();
        nodes.filter(|node| picks(node)).collect()
    }

    /// The Services that it is set up to call, but for those in front of itself.
    pub fn calls(&self, object: &'a Object) -> Vec<Edge<'a>> {
        let mut edges: Vec<Edge<'a>> = Vec::new();
        for configured in self.configured_addresses(object) {
            let callee = self.resolve(&configured.address, object.namespace());
            let Some(service) = callee.and_then(|id| self.find(&id)) else {
                continue;
            };
            let is_new = !edges.iter().any(|edge| edge.to == service.into());
            if is_new && !self.serves(object, service) {
                let edge = Edge::new(
                    object,
                    Relation::Calls,
                    service.into(),
                    configured.setting.field,
                );
                edges.push(edge.optional());
            }
        }
        edges
    }

    /// What may refuse or change its pods.
    fn admitters(&self, object: &'a Object, template: Node<'a>) -> Vec<Edge<'a>> {
        let edge =
            |to: ObjectId, field| Edge::new(object, Relation::IsAdmittedBy, to, field).optional();
        let namespace = object.namespace();
        let within = |kind| self.index.objects_in(kind, namespace);
        let limits = within(&kinds::RESOURCE_QUOTA)
            .iter()
            .chain(within(&kinds::LIMIT_RANGE));
        let mut edges: Vec<Edge<'a>> = limits.map(|it| edge(it.into(), it.at("spec"))).collect();
        let constraint = template.at("metadata.annotations").get("openshift.io/scc");
        if let Some(name) = constraint.as_str() {
            let id = ObjectId::new(&kinds::SECURITY_CONTEXT_CONSTRAINTS, "", name);
            edges.push(edge(id, constraint));
        }
        if let Some(home) = self.index.get(&kinds::NAMESPACE, "", namespace) {
            let level = home.label("pod-security.kubernetes.io/enforce");
            edges.extend(level.exists().then(|| edge(home.into(), level)));
        }
        for kind in [
            &kinds::MUTATING_WEBHOOK_CONFIGURATION,
            &kinds::VALIDATING_WEBHOOK_CONFIGURATION,
        ] {
            let hooks = self.pod_webhooks(kind, object).into_iter();
            edges.extend(hooks.map(|(holder, hook)| edge(holder.into(), hook.get("name"))));
        }
        edges
    }

    /// The configurations of one kind, each with its first webhook that sees an object's new pods.
    pub fn pod_webhooks(&self, kind: &Kind, object: &Object) -> Vec<(&'a Object, Node<'a>)> {
        let home = self.index.get(&kinds::NAMESPACE, "", object.namespace());
        let has = |list: Node<'_>, word| {
            list.items()
                .any(|it| ["*", "*/*", word].contains(&it.str()))
        };
        let picks = |selector, labels| Selector::of(selector).is_none_or(|it| it.matches(labels));
        let sees = |hook: &Node<'a>| {
            let creates_pods = |rule: Node<'_>| {
                has(rule.get("apiGroups"), "")
                    && has(rule.get("resources"), "pods")
                    && has(rule.get("operations"), "CREATE")
            };
            hook.get("rules").items().any(creates_pods)
                && picks(hook.get("objectSelector"), crate::pod_labels(object))
                && home
                    .is_none_or(|it| picks(hook.get("namespaceSelector"), it.at("metadata.labels")))
        };
        let holders = self.index.objects(kind).iter();
        holders
            .filter_map(|holder| Some((holder, holder.at("webhooks").items().find(sees)?)))
            .collect()
    }

    /// The installed operator that owns the kind of a custom resource.
    fn operator(&self, object: &'a Object) -> Option<Edge<'a>> {
        let kind = object.kind();
        if kind.reach().is_some() {
            return None;
        }
        let defines = |crd: &Node<'_>| {
            let group = crd
                .get("name")
                .str()
                .split_once('.')
                .map(|(_, group)| group);
            crd.get("kind").str() == kind.name() && group == Some(kind.group())
        };
        let installed = self.index.objects(&kinds::CLUSTER_SERVICE_VERSION).iter();
        let mut originals = installed.filter(|csv| csv.at("status.reason").str() != "Copied");
        originals.find_map(|csv| {
            let crd = csv
                .at("spec.customresourcedefinitions.owned")
                .items()
                .find(defines)?;
            Some(Edge::new(
                object,
                Relation::IsServedBy,
                csv.into(),
                crd.get("name"),
            ))
        })
    }

    /// What a cluster operator lists as its own.
    fn related(&self, object: &'a Object) -> Vec<Edge<'a>> {
        let mut edges = Vec::new();
        for entry in object.at("status.relatedObjects").items() {
            let [group, resource, namespace, name] =
                ["group", "resource", "namespace", "name"].map(|key| entry.get(key).str());
            let mut kinds = self.index.kinds();
            let Some(kind) = kinds.find(|it| it.group() == group && it.plural() == resource) else {
                continue;
            };
            let meant = self.index.objects(kind).iter().filter(|it| {
                (name.is_empty() || it.name() == name)
                    && (namespace.is_empty() || it.namespace() == namespace)
            });
            let edge = |it: &Object| Edge {
                is_optional: name.is_empty(),
                ..Edge::new(object, Relation::Owns, it.into(), entry.get("resource"))
            };
            edges.extend(meant.map(edge));
        }
        edges
    }

    /// The node that asks for a certificate.
    fn requester(&self, object: &'a Object) -> Option<Edge<'a>> {
        if *object.kind() != kinds::CERTIFICATE_SIGNING_REQUEST {
            return None;
        }
        let user = object.at("spec.username");
        let node = ObjectId::new(&kinds::NODE, "", user.str().strip_prefix("system:node:")?);
        Some(Edge::new(object, Relation::RunsOn, node, user).optional())
    }
}
