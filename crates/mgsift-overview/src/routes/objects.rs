//! What a Route, its Services and their endpoints say.

use std::collections::BTreeSet;

use mgsift_cluster::{Model, pods, selector_of};
use mgsift_document::Node;
use mgsift_index::{Index, Object, Presence, kinds};

use super::{Admission, Endpoint, Route, Service};

fn text(field: Node<'_>) -> Option<String> {
    field.as_str().filter(|it| !it.is_empty()).map(Into::into)
}

pub(super) fn read(index: &Index, model: &Model<'_>, object: &Object) -> Route {
    let mut route = Route {
        namespace: object.namespace().into(),
        name: object.name().into(),
        is_collected: true,
        host: text(object.at("spec.host")).or_else(|| text(object.at("status.ingress.0.host"))),
        path: text(object.at("spec.path")),
        termination: text(object.at("spec.tls.termination")),
        target_port: text(object.at("spec.port.targetPort")),
        ..Route::default()
    };
    for ingress in object.at("status.ingress").items() {
        let router = ingress.get("routerName").str();
        let Some(admitted) = ingress
            .get("conditions")
            .items()
            .find(|it| it.get("type").str() == "Admitted")
        else {
            continue;
        };
        let is_admitted = admitted.get("status").str() == "True";
        if !is_admitted {
            let why = ["reason", "message"]
                .into_iter()
                .filter_map(|key| text(admitted.get(key)));
            route.remarks.push(format!(
                "Router {router} refuses it: {}",
                Vec::from_iter(why).join(": ")
            ));
        }
        route.routers.push(Admission {
            router: router.into(),
            is_admitted,
            reason: text(admitted.get("reason")),
        });
    }
    if !route.routers.iter().any(|it| it.is_admitted) {
        route.faults.append(&mut route.remarks);
        if route.routers.is_empty() && object.shows("status.ingress") {
            route.faults.push("No router has admitted it".into());
        }
    }
    let mut complaints = Vec::new();
    let mut serving = 0;
    let targets = [object.at("spec.to")]
        .into_iter()
        .chain(object.at("spec.alternateBackends").items());
    for target in targets.filter(|it| it.exists()) {
        let (name, weight) = (target.get("name").str(), target.get("weight").as_u64());
        let presence = index.presence(&kinds::SERVICE, object.namespace(), name);
        let endpoints = endpoints(index, model, object.namespace(), name, presence);
        let complaint = match presence {
            Presence::Absent(_) => Some(format!("Service {name} does not exist")),
            Presence::Present(service)
                if service
                    .annotation("idling.alpha.openshift.io/idled-at")
                    .exists() =>
            {
                route.remarks.push(format!(
                    "Service {name} is idled, and wakes at the next request"
                ));
                None
            }
            Presence::Present(service) if lacks_port(service, route.target_port.as_deref()) => {
                Some(format!(
                    "Service {name} has no port that is named or leads to {}",
                    route.target_port.as_deref().unwrap_or_default()
                ))
            }
            _ => endpoints
                .as_ref()
                .filter(|all| !all.iter().any(|it| it.is_ready))
                .map(|_| format!("Service {name} has no ready pod")),
        };
        if weight != Some(0) {
            serving += usize::from(complaint.is_none());
            complaints.extend(complaint);
        }
        let exists = match presence {
            Presence::Present(_) => Some(true),
            Presence::Absent(_) => Some(false),
            Presence::NotCollected => None,
        };
        route.services.push(Service {
            name: name.into(),
            weight,
            exists,
            endpoints,
        });
    }
    match serving {
        0 if complaints.is_empty() && !route.services.is_empty() => {
            route.faults.push("Every Service has a weight of 0".into())
        }
        0 => route.faults.append(&mut complaints),
        _ => route.remarks.append(&mut complaints),
    }
    route
}

/// A route names the port of the endpoints: by the Service's name for it, or by the pods' number.
fn lacks_port(service: &Object, wanted: Option<&str>) -> bool {
    let Some(wanted) = wanted.filter(|_| !service.is_partial()) else {
        return false;
    };
    let is_number = |text: &str| text.parse::<u16>().is_ok();
    let fits = |port: Node<'_>| {
        let target = port
            .get("targetPort")
            .as_str()
            .unwrap_or(port.get("port").str());
        // Only the pods know the number of a port that they name.
        port.get("name").str() == wanted
            || (is_number(wanted) && (target == wanted || !is_number(target)))
    };
    let ports = service.at("spec.ports");
    !ports.is_empty() && !ports.items().any(fits)
}

/// From the slices, which are what routers read, or else the Endpoints, or else the pods.
fn endpoints(
    index: &Index,
    model: &Model<'_>,
    namespace: &str,
    name: &str,
    service: Presence<'_>,
) -> Option<Vec<Endpoint>> {
    let endpoint = |entry: Node<'_>, ip: Node<'_>, is_ready| Endpoint {
        pod: text(entry.at("targetRef.name")),
        ip: ip.str().into(),
        node: text(entry.get("nodeName")),
        is_ready,
    };
    let slices = index.objects_in(&kinds::ENDPOINT_SLICE, namespace).iter();
    let slices = Vec::from_iter(
        slices
            .filter(|it| !it.is_partial() && it.label("kubernetes.io/service-name").str() == name),
    );
    let mut found = BTreeSet::new();
    if !slices.is_empty() {
        for entry in slices.iter().flat_map(|it| it.at("endpoints").items()) {
            found.insert(endpoint(
                entry,
                entry.at("addresses.0"),
                entry.at("conditions.ready").as_bool() != Some(false),
            ));
        }
    } else if let Some(whole) = index
        .get(&kinds::ENDPOINTS, namespace, name)
        .filter(|it| it.shows("subsets") || it.shows("subsets.addresses"))
    {
        for (path, is_ready) in [
            ("subsets.*.addresses.*", true),
            ("subsets.*.notReadyAddresses.*", false),
        ] {
            found.extend(
                whole
                    .root()
                    .all_at(path)
                    .into_iter()
                    .map(|it| endpoint(it, it.get("ip"), is_ready)),
            );
        }
    } else if let Presence::Present(service) = service {
        let selected = model.selected_pods(namespace, &selector_of(service)?);
        if selected.is_empty() && !model.knows_pod_labels(namespace) {
            return None;
        }
        found.extend(selected.into_iter().map(|pod| Endpoint {
            pod: Some(pod.name().into()),
            ip: pod.at("status.podIP").str().into(),
            node: pods::node_name(pod).map(Into::into),
            is_ready: pods::is_ready(pod) && pod.deleted_at().is_none(),
        }));
    } else if matches!(service, Presence::NotCollected) {
        return None;
    }
    Some(found.into_iter().collect())
}
