//! Each route, from its routers through its Services to the pods, with what HAProxy was given.

mod objects;
mod sheet;

use std::collections::{BTreeMap, BTreeSet};

use mgsift_cluster::Model;
use mgsift_engine::wording::{counted, listed};
use mgsift_index::{AttachmentKind, Index, Needs, Presence, RouterConfig, kinds};
use serde::Serialize;

use crate::Gap;

#[derive(Clone, Debug, Serialize)]
pub struct Routes {
    /// By namespace and name.
    pub routes: Vec<Route>,
    pub lacked: Vec<Gap>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Route {
    pub namespace: String,
    pub name: String,
    /// False if only HAProxy's configuration tells of it.
    pub is_collected: bool,
    pub host: Option<String>,
    pub path: Option<String>,
    /// `edge`, `reencrypt` or `passthrough`.
    pub termination: Option<String>,
    pub target_port: Option<String>,
    pub routers: Vec<Admission>,
    pub services: Vec<Service>,
    /// One for each router pod that has the route or should have it.
    pub haproxy: Vec<Given>,
    /// What keeps requests from reaching a pod.
    pub faults: Vec<String>,
    /// What is odd, and may be meant or may pass.
    pub remarks: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Admission {
    pub router: String,
    pub is_admitted: bool,
    pub reason: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Service {
    pub name: String,
    pub weight: Option<u64>,
    /// `None` if it was not collected.
    pub exists: Option<bool>,
    /// `None` if neither its endpoints nor its pods were collected.
    pub endpoints: Option<Vec<Endpoint>>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Endpoint {
    pub pod: Option<String>,
    pub ip: String,
    pub node: Option<String>,
    pub is_ready: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Given {
    pub router: Option<String>,
    pub router_pod: String,
    pub file: String,
    /// Where the backend starts. `None` if there is none for the route.
    pub line: Option<u64>,
    pub servers: Vec<Server>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Server {
    pub pod: Option<String>,
    pub service: String,
    pub ip: String,
    pub port: u16,
}

pub fn needs() -> Needs {
    let kinds = [
        &kinds::ROUTE,
        &kinds::SERVICE,
        &kinds::ENDPOINTS,
        &kinds::ENDPOINT_SLICE,
        &kinds::POD,
    ];
    Needs::default()
        .kinds(kinds)
        .attachment(AttachmentKind::RouterConfig)
}

/// The routes that `admits` takes, which gets the namespace, the name and the host of each.
pub fn routes(index: &Index, admits: impl Fn(&str, &str, &str) -> bool) -> Routes {
    let model = Model::new(index);
    let mut routes: BTreeMap<(&str, &str), Route> = BTreeMap::new();
    for route in index.objects(&kinds::ROUTE) {
        if admits(route.namespace(), route.name(), route.at("spec.host").str()) {
            routes.insert(
                (route.namespace(), route.name()),
                objects::read(index, &model, route),
            );
        }
    }
    let files = Vec::from_iter(
        index
            .attachments_of(AttachmentKind::RouterConfig)
            .map(|it| (it, it.router_config())),
    );
    for (file, config) in &files {
        let given = |line, servers| Given {
            router: config.controller.map(Into::into),
            router_pod: file.instance().unwrap_or_default().into(),
            file: file.source.path.to_string(),
            line,
            servers,
        };
        let mut served = BTreeSet::new();
        for backend in &config.backends {
            let (namespace, name) = (backend.namespace, backend.route);
            served.insert((namespace, name));
            if index.get(&kinds::ROUTE, namespace, name).is_none() && admits(namespace, name, "") {
                routes.entry((namespace, name)).or_insert_with(|| Route {
                    namespace: namespace.into(),
                    name: name.into(),
                    ..Route::default()
                });
            }
            if let Some(route) = routes.get_mut(&(namespace, name)) {
                let servers = backend.servers.iter().map(|it| Server {
                    pod: it.pod.map(Into::into),
                    service: it.service.into(),
                    ip: it.ip.into(),
                    port: it.port,
                });
                let line = file.text().line(backend.line.range().start);
                route.haproxy.push(given(
                    Some(line),
                    Vec::from_iter(BTreeSet::from_iter(servers)),
                ));
            }
        }
        for (_, route) in routes
            .iter_mut()
            .filter(|(key, _)| !served.contains(*key) && is_telling(config))
        {
            if route
                .routers
                .iter()
                .any(|it| it.is_admitted && Some(it.router.as_str()) == config.controller)
            {
                route.haproxy.push(given(None, Vec::new()));
            }
        }
    }
    let is_dynamic = files.iter().any(|(_, config)| config.is_dynamic);
    let mut routes = Vec::from_iter(routes.into_values());
    routes
        .iter_mut()
        .for_each(|route| route.compare(index, is_dynamic));
    let mut lacked = Vec::new();
    if files.is_empty() {
        lacked.push(Gap::new(
            "the routers' haproxy.config",
            "oc adm must-gather",
        ));
        lacked.extend(Gap::of_kind(index, &kinds::ROUTE));
    }
    if is_dynamic {
        lacked.push(Gap::lasting(
            "the servers that the routers have changed in the running HAProxy",
        ));
    }
    if let unseen @ 1.. = routes.iter().filter(|it| !it.is_collected).count() {
        lacked.push(Gap::new(
            format!(
                "the objects of {} that HAProxy has",
                counted(unseen, "route")
            ),
            "oc adm inspect namespace/NAME",
        ));
    }
    if let unknown @ 1.. = routes
        .iter()
        .flat_map(|it| &it.services)
        .filter(|it| it.endpoints.is_none())
        .count()
    {
        lacked.push(Gap::new(
            format!("the endpoints of {}", counted(unknown, "Service")),
            "oc adm inspect namespace/NAME",
        ));
    }
    Routes { routes, lacked }
}

/// Whether a backend that the file lacks is missing from HAProxy. Without any, the template is not
/// the usual one.
fn is_telling(config: &RouterConfig<'_>) -> bool {
    config.is_whole && !config.backends.is_empty()
}

impl Route {
    /// `None` unless the endpoints of every Service are known.
    pub fn endpoints(&self) -> Option<Vec<&Endpoint>> {
        let all: Option<Vec<&Vec<Endpoint>>> = self
            .services
            .iter()
            .map(|it| it.endpoints.as_ref())
            .collect();
        all.filter(|it| !it.is_empty())
            .map(|all| all.into_iter().flatten().collect())
    }

    /// Notes where HAProxy differs from the objects. They were copied at different moments, so a
    /// difference alone is no fault.
    fn compare(&mut self, index: &Index, is_dynamic: bool) {
        let mut differences: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        let weighted = self.services.iter().filter(|it| it.weight != Some(0));
        let wanted = Vec::from_iter(
            weighted
                .filter_map(|it| it.endpoints.as_ref())
                .flatten()
                .filter(|it| it.is_ready),
        );
        let known = self.endpoints();
        let name = |pod: &Option<String>, ip: &String| pod.clone().unwrap_or_else(|| ip.clone());
        for given in &self.haproxy {
            let mut note = |difference| {
                differences
                    .entry(difference)
                    .or_default()
                    .push(&given.router_pod)
            };
            // With two address families, HAProxy has one address of each pod.
            let is_same = |server: &Server, endpoint: &Endpoint| {
                server.ip == endpoint.ip
                    || (server.pod.is_some()
                        && server.pod == endpoint.pod
                        && server.ip.contains(':') != endpoint.ip.contains(':'))
            };
            let Some(_) = given.line else {
                note("no backend for it".into());
                continue;
            };
            let Some(known) = known
                .as_ref()
                .filter(|_| !is_dynamic && self.faults.is_empty())
            else {
                continue;
            };
            let missing = wanted
                .iter()
                .filter(|it| !given.servers.iter().any(|server| is_same(server, it)));
            let missing = BTreeSet::from_iter(missing.map(|it| name(&it.pod, &it.ip)));
            let stale = given.servers.iter().filter(|server| {
                server.pod.is_some() && !known.iter().any(|it| it.is_ready && is_same(server, it))
            });
            let stale = BTreeSet::from_iter(stale.map(|it| name(&it.pod, &it.ip)));
            if !missing.is_empty() {
                note(format!("no server for the ready {}", listed(missing, 2)));
            }
            if !stale.is_empty() {
                note(format!(
                    "a server that is no ready endpoint: {}",
                    listed(stale, 2)
                ));
            }
        }
        let remarks = differences.into_iter().map(|(difference, routers)| {
            format!("HAProxy in {} had {difference}", listed(routers, 2))
        });
        let remarks = Vec::from_iter(remarks);
        self.remarks.extend(remarks);
        if !self.is_collected {
            if matches!(
                index.presence(&kinds::ROUTE, &self.namespace, &self.name),
                Presence::Absent(_)
            ) {
                self.remarks
                    .push("HAProxy had it, but the Route does not exist".into());
            } else if !is_dynamic && self.haproxy.iter().all(|it| it.servers.is_empty()) {
                self.faults.push("HAProxy had no server for it".into());
            }
        }
    }
}
