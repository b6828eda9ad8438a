//! The routes in words.

use std::collections::BTreeMap;

use mgsift_diagnosis::sheet::{Block, Detail, Fact, Grade, Sheet};
use mgsift_diagnosis::wording::{counted, listed};

use super::{Route, Routes, Server, Service};
use crate::setting::missing;

impl Routes {
    /// `with_pods` adds a line for each endpoint and each server.
    pub fn sheet(&self, with_pods: bool) -> Sheet {
        let mut heading = counted(self.routes.len(), "route");
        if let faulty @ 1.. = self
            .routes
            .iter()
            .filter(|it| !it.faults.is_empty())
            .count()
        {
            heading += &format!(" · {faulty} cannot reach a pod");
        }
        let facts = self.routes.iter().map(|it| it.fact(with_pods)).collect();
        Sheet {
            id: "routes",
            title: "Routes",
            blocks: vec![Block::Heading(heading), Block::Facts(facts)],
            lacking: missing(&self.lacked),
        }
    }
}

impl Route {
    fn fact(&self, with_pods: bool) -> Fact {
        let scheme = if self.termination.is_some() {
            "https"
        } else {
            "http"
        };
        let path = self.path.as_deref().unwrap_or_default();
        let mut lines = Vec::from_iter(
            self.host
                .iter()
                .map(|host| format!("{scheme}://{host}{path}")),
        );
        let origin = if self.is_collected {
            ""
        } else {
            ", known only from HAProxy"
        };
        let admitted = Vec::from_iter(
            self.routers
                .iter()
                .filter(|it| it.is_admitted)
                .map(|it| &it.router),
        );
        let router = if admitted.is_empty() {
            "no router".into()
        } else {
            format!("router {}", listed(admitted, 3))
        };
        let tls = self
            .termination
            .as_ref()
            .map(|it| format!(" ({it})"))
            .unwrap_or_default();
        for service in &self.services {
            lines.push(format!("{router}{tls} → {}", self.path_through(service)));
            for endpoint in service.endpoints.iter().flatten().filter(|_| with_pods) {
                let state = if endpoint.is_ready {
                    "ready"
                } else {
                    "not ready"
                };
                let node = endpoint
                    .node
                    .as_ref()
                    .map(|it| format!(" on {it}"))
                    .unwrap_or_default();
                lines.push(format!(
                    "{state}: {} {}{node}",
                    endpoint.pod.as_deref().unwrap_or("address"),
                    endpoint.ip
                ));
            }
        }
        let mut alike: BTreeMap<&[Server], Vec<&str>> = BTreeMap::new();
        for given in self.haproxy.iter().filter(|it| it.line.is_some()) {
            alike
                .entry(&given.servers)
                .or_default()
                .push(&given.router_pod);
        }
        for (servers, routers) in &alike {
            let routers = match with_pods || alike.len() > 1 {
                true => listed(routers, 3),
                false => counted(routers.len(), "router pod"),
            };
            let address = |it: &Server| {
                if it.ip.contains(':') {
                    format!("[{}]:{}", it.ip, it.port)
                } else {
                    format!("{}:{}", it.ip, it.port)
                }
            };
            let addresses = match servers {
                [] => "no server".into(),
                _ => listed(
                    servers.iter().map(address),
                    if with_pods { servers.len() } else { 3 },
                ),
            };
            lines.push(format!("HAProxy in {routers}: {addresses}"));
        }
        let graded = [
            (Grade::Fault, &self.faults),
            (Grade::Warning, &self.remarks),
            (Grade::Plain, &lines),
        ];
        let details = graded
            .into_iter()
            .flat_map(|(grade, texts)| texts.iter().map(move |it| Detail::new(grade, it)));
        Fact::new(
            "",
            Grade::Plain,
            format!("{}/{}{origin}", self.namespace, self.name),
        )
        .with(details)
    }

    fn path_through(&self, service: &Service) -> String {
        let port = self
            .target_port
            .as_ref()
            .map(|it| format!(":{it}"))
            .unwrap_or_default();
        let weight = service
            .weight
            .filter(|_| self.services.len() > 1)
            .map(|it| format!(" (weight {it})"));
        let pods = match &service.endpoints {
            None => "not collected".into(),
            Some(all) => {
                // With two address families, a pod has an endpoint in each.
                let count = |only_ready: bool| {
                    let those = all.iter().filter(|it| it.is_ready || !only_ready);
                    std::collections::BTreeSet::from_iter(
                        those.map(|it| it.pod.as_ref().unwrap_or(&it.ip)),
                    )
                    .len()
                };
                let noun = if all.iter().all(|it| it.pod.is_some()) {
                    "pod"
                } else {
                    "endpoint"
                };
                format!("{} of {} ready", count(true), counted(count(false), noun))
            }
        };
        format!(
            "Service {}{port}{} → {pods}",
            service.name,
            weight.unwrap_or_default()
        )
    }
}
