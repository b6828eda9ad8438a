//! A router whose `haproxy.config` has fallen behind the routes and their pods.

use std::collections::HashMap;

use jiff::SignedDuration;
use mgsift_engine::wording::{listed, shell_word};
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Draft, Layer, Missing, Needs, Object, Risk,
    Role, Severity, Topic, Unchecked, Verdict, kinds, pods,
};
use mgsift_index::{Attachment, AttachmentKind, RouteBackend, RouterConfig, time_of};

use super::routes;

const NAMESPACE: &str = "openshift-ingress";
/// A router writes its file within seconds, and at most every two minutes if it is tuned so.
const CATCHING_UP: SignedDuration = SignedDuration::from_mins(10);
const CITED_ROUTES: usize = 3;

pub(super) struct RouterConfigStale;

impl Analyzer for RouterConfigStale {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "router-config-stale",
            title: "A router has stopped following routes and their pods",
            area: Area::NETWORK,
            severity: Severity::Error,
            role: Role::Cause,
            layer: Some(Layer::Ingress),
            component: Some("Networking / router"),
            explanation: "The router's haproxy.config lacks a route that was admitted long ago, or sends a route only to pods that are gone while others have long been ready. Requests that reach this router get 503, so with several routers they fail now and then. The router has usually lost its watch on the API. A difference of a few minutes is harmless.",
            remedy: "Read the router's log for why it cannot list endpoints or routes, then restart that one pod.",
            risk: Risk::Disruptive,
            references: vec![
                "openshift/router images/router/haproxy/conf/haproxy-config.template",
                "openshift/must-gather collection-scripts/gather_haproxy_config",
            ],
        }
    }

    fn needs(&self) -> Needs {
        Needs::default()
            .kinds([&kinds::ROUTE, &kinds::SERVICE, &kinds::INGRESS_CONTROLLER])
            .attachment(AttachmentKind::RouterConfig)
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let mut files = cluster
            .index()
            .attachments_of(AttachmentKind::RouterConfig)
            .peekable();
        if files.peek().is_none() {
            return Err(Unchecked::NotCollected(Missing {
                what: "the routers' haproxy.config".into(),
                command: "oc adm must-gather".into(),
            }));
        }
        cluster.require(&kinds::ROUTE)?;
        Ok(files.filter_map(|file| draft(cluster, file)).collect())
    }
}

fn draft(cluster: &Cluster<'_>, file: &Attachment) -> Option<Draft> {
    let (name, config) = (file.instance()?, file.router_config());
    let pod = cluster.get(&kinds::POD, NAMESPACE, name);
    // Without any route's backend, the template is not the usual one.
    if config.backends.is_empty()
        || pod.is_some_and(|it| !pods::is_ready(it) || it.deleted_at().is_some())
    {
        return None;
    }
    let backends: HashMap<_, _> = (config.backends.iter())
        .map(|it| ((it.namespace, it.route), it))
        .collect();
    let stale = cluster.objects(&kinds::ROUTE).filter_map(|route| {
        let mut admissions = routes::admissions(route);
        let (_, admitted) = admissions.find(|(router, _)| Some(*router) == config.controller)?;
        if !is_settled(cluster, time_of(admitted.get("lastTransitionTime"))) {
            return None;
        }
        let citations = match backends.get(&(route.namespace(), route.name())) {
            Some(backend) => {
                dead_servers(cluster, file, route, backend).filter(|_| !config.is_dynamic)?
            }
            None if should_hold(cluster, &config, route) => {
                let neighbour = config
                    .backends
                    .iter()
                    .find(|it| it.namespace >= route.namespace());
                let place = neighbour.or(config.backends.last())?.line;
                [
                    Citation::field(admitted.get("type"), format!("{route} is admitted")),
                    Citation::snippet(file, place, "none of the backends is for it"),
                ]
            }
            None => return None,
        };
        Some((route, citations))
    });
    let (routes, citations): (Vec<&Object>, Vec<_>) = stale.unzip();
    routes.first()?;
    let names = routes
        .iter()
        .map(|it| format!("{}/{}", it.namespace(), it.name()));
    let router = Topic::object(&kinds::POD, NAMESPACE, name);
    let title = format!(
        "Router {name} serves an outdated configuration for {}",
        listed(names, 2)
    );
    let draft = Draft::new(&router, title)
        .cite_all(citations.into_iter().take(CITED_ROUTES).flatten())
        .breaks(router)
        .breaks_all(routes)
        .remedy(format!(
            "Look for failed lists and watches in `oc -n {NAMESPACE} logs {name} -c router`, and mend what they name. Then, while another router is ready, restart this one with `oc -n {NAMESPACE} delete pod {name}`.",
            name = shell_word(name)
        ));
    Some(draft)
}

/// Whether it was long before the gather began, since the file may be copied at any moment of that.
fn is_settled(cluster: &Cluster<'_>, time: Option<jiff::Timestamp>) -> bool {
    time.is_some() && cluster.clock().is_some() && !cluster.is_recent(time, CATCHING_UP)
}

/// A route that has left a shard may keep that shard's admission.
fn should_hold(cluster: &Cluster<'_>, config: &RouterConfig<'_>, route: &Object) -> bool {
    let controller = config.controller.and_then(|name| {
        cluster.get(
            &kinds::INGRESS_CONTROLLER,
            "openshift-ingress-operator",
            name,
        )
    });
    let takes_all = |it: &Object| {
        it.at("spec.routeSelector").is_empty() && it.at("spec.namespaceSelector").is_empty()
    };
    config.is_whole && route.deleted_at().is_none() && controller.is_some_and(takes_all)
}

/// Proof that a backend has none of the route's pods, though one has long been ready.
fn dead_servers(
    cluster: &Cluster<'_>,
    file: &Attachment,
    route: &Object,
    backend: &RouteBackend<'_>,
) -> Option<[Citation; 2]> {
    // A backend is also empty if the route asks for a port that the Service lacks.
    let server = backend.servers.first()?;
    let services = routes::services(cluster, route)?;
    // Otherwise the route may have just been pointed elsewhere.
    services.iter().find(|it| it.name() == server.service)?;
    let pods = routes::pods_behind(cluster, &services);
    let is_served = |pod: &&Object| {
        let all = pod.at("status.podIPs").items().map(|it| it.get("ip"));
        let mut ips = all.chain([pod.at("status.podIP")]);
        ips.any(|ip| backend.servers.iter().any(|it| it.ip == ip.str()))
    };
    if pods.iter().any(is_served) {
        return None;
    }
    let waiting = pods.iter().find(|pod| {
        let ready = pod
            .true_condition("Ready")
            .filter(|_| pod.deleted_at().is_none());
        pod.at("status.podIP").exists() && is_settled(cluster, ready.and_then(|it| it.since()))
    })?;
    Some([
        Citation::snippet(file, server.line, "no pod of the route has this address"),
        Citation::field(
            waiting.at("status.podIP"),
            format!("{waiting} is ready, and gets no traffic"),
        ),
    ])
}
