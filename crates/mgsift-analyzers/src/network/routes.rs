//! What stands behind a Route, and `route-without-backend`.

use std::cell::LazyCell;
use std::collections::HashMap;

use jiff::SignedDuration;
use mgsift_cluster::{Backend, selector_of};
use mgsift_engine::wording::{listed, shell_word};
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Draft, Needs, Node, Object, Risk, Role,
    Severity, Verdict, kinds, pods,
};
use mgsift_index::AttachmentKind;

const STARTING: SignedDuration = SignedDuration::from_mins(10);

/// Each router that serves it, with its `Admitted` condition.
pub(super) fn admissions(route: &Object) -> impl Iterator<Item = (&str, Node<'_>)> {
    route.at("status.ingress").items().filter_map(|ingress| {
        let mut conditions = ingress.get("conditions").items();
        let admitted = conditions.find(|it| it.get("type").str() == "Admitted")?;
        (admitted.get("status").str() == "True")
            .then(|| (ingress.get("routerName").str(), admitted))
    })
}

/// The Services that get some of its traffic. `None` unless all were collected.
pub(super) fn services<'a>(cluster: &Cluster<'a>, route: &Object) -> Option<Vec<&'a Object>> {
    let targets = route.at("spec.alternateBackends").items();
    let targets = targets.chain([route.at("spec.to")]);
    let weighted = targets.filter(|it| it.get("weight").as_u64() != Some(0));
    let find = |it: Node<'_>| cluster.get(&kinds::SERVICE, route.namespace(), it.get("name").str());
    weighted.map(find).collect()
}

pub(super) fn pods_behind<'a>(cluster: &Cluster<'a>, services: &[&Object]) -> Vec<&'a Object> {
    let of_service = |service: &&Object| {
        let selector = selector_of(service)?;
        Some(
            cluster
                .model()
                .selected_pods(service.namespace(), &selector),
        )
    };
    services.iter().filter_map(of_service).flatten().collect()
}

pub(super) struct RouteWithoutBackend;

impl Analyzer for RouteWithoutBackend {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "route-without-backend",
            title: "A route has no ready pod behind it",
            area: Area::NETWORK,
            severity: Severity::Warning,
            role: Role::Symptom,
            layer: None,
            component: None,
            explanation: "The route is admitted, but none of its Services has a ready endpoint, so the router answers 503 \"Application is not available\". The finding folds under whatever keeps the pods down. A workload that is idled or scaled to zero is harmless, and a route that nothing at all stands behind is only worth knowing.",
            remedy: "Get the pods behind the route's Service ready, or point the route elsewhere.",
            risk: Risk::ReadOnly,
            references: vec!["openshift/router images/router/haproxy/conf/haproxy-config.template"],
        }
    }

    fn needs(&self) -> Needs {
        Needs::default()
            .kinds([&kinds::ROUTE, &kinds::SERVICE, &kinds::ENDPOINTS])
            .attachment(AttachmentKind::RouterConfig)
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster.require(&kinds::ROUTE)?;
        cluster.require(&kinds::SERVICE)?;
        let empty_backends = LazyCell::new(|| empty_backends(cluster));
        let drafts = cluster.objects(&kinds::ROUTE).filter_map(|route| {
            let draft = draft(cluster, route)?;
            Some(
                draft.cite_all(
                    empty_backends
                        .get(&(route.namespace(), route.name()))
                        .cloned(),
                ),
            )
        });
        Ok(drafts.collect())
    }
}

/// By the namespace and name of their route.
fn empty_backends<'a>(cluster: &Cluster<'a>) -> HashMap<(&'a str, &'a str), Citation> {
    let mut found = HashMap::new();
    for file in cluster.index().attachments_of(AttachmentKind::RouterConfig) {
        let backends = file.router_config().backends.into_iter();
        found.extend(backends.filter(|it| it.servers.is_empty()).map(|it| {
            let citation = Citation::snippet(file, it.line, "HAProxy has no server for it");
            ((it.namespace, it.route), citation)
        }));
    }
    found
}

fn draft(cluster: &Cluster<'_>, route: &Object) -> Option<Draft> {
    let model = cluster.model();
    let services = services(cluster, route)?;
    let first = *services.first()?;
    if route.deleted_at().is_some()
        || admissions(route).next().is_none()
        || services
            .iter()
            .any(|it| model.backend(it) != Backend::Missing)
    {
        return None;
    }
    let servers = Vec::from_iter(services.iter().flat_map(|it| model.servers(it)));
    if !servers.is_empty() && servers.iter().all(|it| pods::is_scaled_to_zero(it)) {
        return None;
    }
    let pods = pods_behind(cluster, &services);
    let down_since = pods.iter().filter_map(|pod| pods::unready_since(pod)).max();
    let names = listed(services.iter().map(|it| it.name()), 2);
    let endpoints = model.endpoints(first).map(|(_, field)| field);
    let draft = Draft::new(route, format!("{route} has no ready pod behind Service {names}"))
        .cite(Citation::field(route.at("spec.to.name"), "the route leads here"))
        .cite_all(endpoints.map(|it| Citation::field(it, "no address is ready")))
        .breaks(route)
        .suspects_all(services.iter().chain(&servers).copied())
        .since(down_since.max(route.created_at()))
        .grace(STARTING)
        .remedy(format!(
            "Get the pods that `oc -n {} describe service {}` selects ready, or point the route at another Service.",
            shell_word(route.namespace()),
            shell_word(first.name())
        ));
    Some(match servers.is_empty() {
        true => draft.severity(Severity::Info),
        false => draft,
    })
}
