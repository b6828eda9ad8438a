//! `service-port-mismatch`

use mgsift_cluster::{Edge, NeededPart};
use mgsift_engine::wording::{listed, phrase};
use mgsift_engine::{
    Area, Citation, Cluster, Draft, Node, Object, Risk, Role, Severity, kinds, pods,
};

use super::listening::{self, PROBES};
use crate::callers::{Caller, Callers, Need, is_core};
use crate::check::Check;
use crate::commands::oc_command;

pub(crate) static CHECK: Check = Check {
    id: "service-port-mismatch",
    title: "A Service's port fits neither its pods nor its routes",
    area: Area::NETWORK,
    role: Role::Cause,
    explanation: "A Service sends traffic to a port, or over a protocol, that its pods do not serve, or a route, an ingress or a webhook asks the Service for a port that it does not have. A container need not declare its ports, so a number that its settings, its probes or its log mention is taken as right. It is an error when a caller fails.",
    remedy: "Make the two ports agree.",
    risk: Risk::Disruptive,
    references: &[],
    reads: &[&kinds::SERVICE],
    find,
};

fn find(cluster: &Cluster<'_>) -> Vec<Draft> {
    let callers = Callers::of(cluster);
    let services = cluster.objects(&kinds::SERVICE);
    let targets = services.filter_map(|it| of_service(cluster, it, callers.all(it)));
    let fronts = cluster
        .model()
        .front_edges()
        .filter_map(|it| of_front(cluster, &it));
    targets.chain(fronts).collect()
}

fn of_service(cluster: &Cluster<'_>, service: &Object, callers: &[Caller]) -> Option<Draft> {
    let is_harmful = callers.first().is_some_and(|it| it.need >= Need::Fails);
    // Callers of a headless Service go to the pods' own ports.
    let is_headless = service.at("spec.clusterIP").str() == "None";
    if is_headless || (is_core(service.namespace()) && !is_harmful) {
        return None;
    }
    let servers = cluster.model().servers(service);
    let ports: Vec<Node<'_>> = service.at("spec.ports").items().collect();
    let misfit = |port: &Node<'_>| {
        let all: Option<Vec<_>> = servers
            .iter()
            .map(|it| misfit(cluster, service, *port, it))
            .collect();
        Some((port.get("port").as_u64(), all?.into_iter().next()?))
    };
    let wrong: Vec<(Option<u64>, (Draft, Certainty))> = ports.iter().filter_map(misfit).collect();
    let is_all = wrong.len() == ports.len();
    wrong.into_iter().find_map(|(number, (draft, certainty))| {
        let tries_it = |it: &&Caller| it.port.map_or(is_all, |port| Some(port.into()) == number);
        let caller = callers.iter().find(tries_it);
        let draft = draft.breaks(service);
        match (caller, certainty) {
            (Some(caller), _) if caller.need >= Need::Fails => Some(caller.weigh(draft)),
            (Some(caller), Certainty::Sure) => Some(caller.weigh(draft)),
            (None, Certainty::Sure) if is_all => Some(draft.at_most(Severity::Warning)),
            _ => is_all.then(|| draft.at_most(Severity::Info)),
        }
    })
}

enum Certainty {
    Sure,
    /// Only the container's list of ports says otherwise, and nothing checks that list.
    Likely,
}

fn misfit(
    cluster: &Cluster<'_>,
    service: &Object,
    port: Node<'_>,
    server: &Object,
) -> Option<(Draft, Certainty)> {
    let target = Some(port.get("targetPort")).filter(|it| it.exists());
    // A row of a Service hides its target, which a row of its Endpoints gives.
    let reached = || {
        let endpoints = cluster.get(&kinds::ENDPOINTS, service.namespace(), service.name())?;
        let numbers = endpoints.root().all_at("subsets.*.ports.*.port");
        let is_only = numbers.len() == 1 && service.at("spec.ports").items().count() == 1;
        numbers.first().copied().filter(|_| is_only)
    };
    let target = target
        .or(service
            .shows("spec.ports.targetPort")
            .then(|| port.get("port")))
        .or_else(reached)?;
    // A sidecar may have been added to the template.
    let pod = cluster
        .pods_of(&server.into())
        .find(|it| it.shows("spec.containers.ports"));
    let runner = pod.unwrap_or(server);
    let declared = listening::declared(runner);
    let (wanted, protocol) = (phrase(target.str(), 40), listening::protocol(port));
    let meant: Vec<&Node<'_>> = declared
        .iter()
        .filter(|it| listening::is_meant(**it, target))
        .collect();
    let draft = |title: String, own, other, label: &str| {
        Draft::new(service, title)
            .cite(Citation::field(own, "what the Service sends"))
            .cite(Citation::field(other, format!("{server} {label}")))
            .remedy(format!(
                "Correct the Service's port with {}, or else the container's.",
                oc_command("edit", &service.into())
            ))
    };
    if let Some(entry) = meant.first() {
        let has_both = service.at("spec.ports").items().any(|other| {
            other.get("port").str() == port.get("port").str()
                && listening::protocol(other) != protocol
        });
        let fits = has_both || meant.iter().any(|it| listening::protocol(**it) == protocol);
        let [sent, served] = [protocol, listening::protocol(**entry)].map(|it| phrase(it, 10));
        let title =
            format!("{service} sends {sent} to port {wanted}, but {server} serves {served} there");
        return (!fits).then(|| {
            (
                draft(title, port.get("protocol"), **entry, "serves this"),
                Certainty::Sure,
            )
        });
    }
    let first = *declared
        .first()
        .filter(|_| listening::would_show(runner, target))?;
    let containers = pods::template(runner)
        .into_iter()
        .flat_map(pods::containers);
    let probes = containers.flat_map(|container| PROBES.map(|name| container.get(name)));
    let probed: Vec<Node<'_>> = probes.filter_map(listening::probed_port).collect();
    let is_named = target.as_u64().is_none();
    if !is_named
        && (probed.iter().any(|it| it.str() == target.str())
            || listening::is_mentioned(cluster, runner, target.str()))
    {
        return None;
    }
    let is_in_use = |entry: &Node<'_>| {
        probed.iter().any(|it| listening::is_meant(*entry, *it))
            || listening::is_mentioned(cluster, runner, entry.get("containerPort").str())
            || entry.get("containerPort").str() == port.get("port").str()
    };
    let certainty = match is_named || declared.iter().any(is_in_use) {
        true => Certainty::Sure,
        false => Certainty::Likely,
    };
    let numbers = phrase(
        &listed(declared.iter().map(|it| it.get("containerPort").str()), 3),
        60,
    );
    let title = match is_named {
        true => format!(
            "{service} sends traffic to the port named {wanted}, but {server} has no such port"
        ),
        false => {
            format!("{service} sends traffic to port {wanted}, but {server} listens on {numbers}")
        }
    };
    Some((draft(title, target, first, "listens here"), certainty))
}

fn of_front(cluster: &Cluster<'_>, edge: &Edge<'_>) -> Option<Draft> {
    let Some(NeededPart::Port(wanted)) = edge.part else {
        return None;
    };
    let (front, service) = (edge.from, cluster.model().find(&edge.to)?);
    let ports = service.at("spec.ports");
    let is_route = *front.kind() == kinds::ROUTE;
    let is_number = wanted.as_u64().is_some();
    let fits = |port: Node<'_>| {
        let is = |key| {
            port.get(key).str() == wanted.str() || !service.shows(&format!("spec.ports.{key}"))
        };
        match is_number {
            // A route gives the pod's port, whose number a named target hides.
            true if is_route => {
                is("port") || is("targetPort") || port.get("targetPort").as_u64().is_none()
            }
            true => is("port"),
            false => is("name"),
        }
    };
    if ports.is_empty() || ports.items().any(fits) {
        return None;
    }
    let key = if is_number { "port" } else { "name" };
    let has = ports
        .items()
        .map(|it| it.get(key).as_str().unwrap_or("one without a name"));
    let title = format!(
        "{front} asks for port {}, but {service} has only {}",
        phrase(wanted.str(), 40),
        phrase(&listed(has, 3), 80)
    );
    let draft = Draft::new(front, title)
        .cite(Citation::field(wanted, "the Service has no such port"))
        .cite(Citation::field(ports, "its ports"))
        .breaks(front)
        .at_most(Severity::Warning)
        .remedy(format!(
            "Correct the port with {}, or add it to the Service.",
            oc_command("edit", &front.into())
        ));
    Some(draft)
}
