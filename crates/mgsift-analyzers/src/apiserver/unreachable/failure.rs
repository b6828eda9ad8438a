//! Finds failed connections to the Kubernetes API, at the tail of however many wrapped errors.

use std::net::{IpAddr, SocketAddr};
use std::sync::LazyLock;

use mgsift_engine::{Channel, Cluster, Needs, Node, Object, Sighting, Watch, kinds};
use mgsift_index::LogOrigin;

const HOW: &str = "(?:connect: |getsockopt: )?(?<how>connection refused|i/o timeout|no route to host|network is unreachable|connection timed out)";
const HOST: &str = r"(?:[0-9.]+|\[[0-9a-f:]+\])";
/// Of OpenShift, kubeadm, and MicroShift and k3s.
const DEFAULT_SERVICES: [&str; 3] = ["172.30.0.1:443", "10.96.0.1:443", "10.43.0.1:443"];

/// The first address of a service network ends in one of these.
pub(super) static SERVICE: LazyLock<Watch> = LazyLock::new(|| {
    watch(&format!(
        r"dial tcp (?<address>(?:[0-9.]+\.(?:1|65|129|193)|\[[0-9a-f:]+:1\]):443): {HOW}"
    ))
});
static STALLED: LazyLock<Watch> = LazyLock::new(|| {
    watch(&format!(
        r"https://(?<address>{HOST}:443)/\S* net/http: (?<how>TLS handshake timeout|request canceled while waiting for connection)"
    ))
});
/// A request with the path of the Kubernetes API, to a port of the client's own choosing.
static OWN: LazyLock<Watch> = LazyLock::new(|| {
    watch(&format!(
        r#"https://(?<host>[\w.:\[\]-]+)/(?:apis?|version)(?:[/?][^\s"]*)?"?: dial tcp (?<address>{HOST}:[0-9]{{4,5}}): {HOW}"#
    ))
});
/// The words of `oc` and `kubectl`.
static CLIENT: LazyLock<Watch> = LazyLock::new(|| {
    watch(&format!(
        r"The connection to the server (?<host>\S+) was refused|Unable to connect to the server: dial tcp (?<address>{HOST}:[0-9]+): {HOW}"
    ))
});
/// Go dials only numbers, so an address with letters is one that the reporter has masked.
static MASKED: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(&format!(
        r#"https://(?<host>[^/\s]+)/(?:apis?|version)(?:[/?][^\s"]*)?"?: dial tcp (?<address>[\w.<>*-]*[a-z<*][\w.<>*-]*:[0-9]+): {HOW}"#
    ))
    .on(&[Channel::Pastes])
});
/// Lines that only a client with a working connection logs.
pub(super) static RECONNECTED: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(r"successfully acquired lease|Install complete!|Cluster is initialized|safe to remove the bootstrap|for bootstrapping to complete|for the bootstrap-complete event").on(&[Channel::Logs])
});

/// Hosts reach the API through `api-int`, which has a check of its own.
fn watch(regex: &str) -> Watch {
    Watch::new(regex).on(&[Channel::Logs, Channel::Events, Channel::Statuses])
}

#[derive(Clone, Copy)]
pub(super) struct Failure<'a> {
    pub(super) sighting: Sighting<'a>,
    pub(super) endpoint: Endpoint<'a>,
}

/// A way to the API. Each has its own outages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Endpoint<'a> {
    /// The `kubernetes` Service, which pods use.
    Service(&'a str),
    /// The API server on the client's own host.
    Local,
    /// Any other address in a kubeconfig.
    Named(&'a str),
}

pub(super) fn needs() -> Needs {
    Needs::watching(&[&SERVICE, &STALLED, &OWN, &MASKED, &CLIENT, &RECONNECTED]).kinds([
        &kinds::NETWORK_CONFIG,
        &kinds::SERVICE,
        &kinds::NETWORK_POLICY,
    ])
}

pub(super) fn find<'a>(cluster: &'a Cluster<'_>) -> Vec<Failure<'a>> {
    let known = service_addresses(cluster);
    let is_service = |sighting: &Sighting<'_>| {
        let (address, text) = (sighting.capture("address"), sighting.text());
        if known.is_empty() {
            DEFAULT_SERVICES.contains(&address)
                || text.contains("https://kubernetes.default")
                || ["api/v1/", "apis/", "api?", "apis?", "version"]
                    .iter()
                    .any(|path| text.contains(&format!("https://{address}/{path}")))
        } else {
            address
                .parse::<SocketAddr>()
                .is_ok_and(|address| known.contains(&address.ip()))
        }
    };
    let to_service = [&SERVICE, &STALLED]
        .into_iter()
        .flat_map(|watch| cluster.sightings(watch))
        .filter(is_service);
    let to_own = [&OWN, &MASKED]
        .into_iter()
        .flat_map(|watch| cluster.sightings(watch))
        .filter(is_for_the_kubernetes_api);
    let by_client = cluster.sightings(&CLIENT).into_iter().filter(|sighting| {
        // Port 8080 is what a client without a kubeconfig tries.
        let host = host(sighting);
        !host.ends_with(":8080") && !is_service(sighting)
    });
    let own = to_own
        .chain(by_client)
        .filter(|sighting| !host(sighting).starts_with("api-int."));
    to_service
        .map(|sighting| Failure {
            sighting,
            endpoint: Endpoint::Service(sighting.capture("address")),
        })
        .chain(own.map(|sighting| Failure {
            sighting,
            endpoint: own_endpoint(&sighting),
        }))
        .collect()
}

impl<'a> Failure<'a> {
    /// A refusal is an answer, so the network works. All other failures are silence.
    pub(super) fn is_refused(&self) -> bool {
        matches!(self.sighting.capture("how"), "" | "connection refused")
    }

    pub(super) fn address(&self) -> &'a str {
        match self.sighting.capture("address") {
            "" => self.sighting.capture("host"),
            address => address,
        }
    }

    pub(super) fn is_from_installer(&self) -> bool {
        self.sighting
            .log()
            .is_some_and(|log| log.origin == LogOrigin::Installer)
    }
}

/// Empty when the input does not tell.
fn service_addresses<'a>(cluster: &Cluster<'a>) -> Vec<IpAddr> {
    let fields = |object: Option<&'a Object>, paths: [&'static str; 2]| {
        let found = object
            .into_iter()
            .flat_map(move |it| paths.map(|path| it.root().all_at(path)));
        found.flatten().map(Node::str)
    };
    let service = cluster.get(&kinds::SERVICE, "default", "kubernetes");
    let network = cluster.get(&kinds::NETWORK_CONFIG, "", "cluster");
    let assigned = fields(service, ["spec.clusterIPs.*", "spec.clusterIP"]);
    let ranges = fields(
        network,
        ["status.serviceNetwork.*", "spec.serviceNetwork.*"],
    );
    assigned
        .filter_map(|address| address.parse().ok())
        .chain(ranges.filter_map(first_address))
        .collect()
}

fn first_address(range: &str) -> Option<IpAddr> {
    Some(match range.split('/').next()?.parse().ok()? {
        IpAddr::V4(base) => IpAddr::V4(base.to_bits().checked_add(1)?.into()),
        IpAddr::V6(base) => IpAddr::V6(base.to_bits().checked_add(1)?.into()),
    })
}

/// Aggregated API servers and Prometheus have such paths too.
fn is_for_the_kubernetes_api(sighting: &Sighting<'_>) -> bool {
    let (host, text) = (sighting.capture("host"), sighting.text());
    let request = sighting.matched();
    let to_backend = host.contains(".svc")
        || text.contains("failing or missing response")
        || request.contains("metrics.k8s.io");
    !to_backend
        && (host.ends_with("6443")
            || ["/namespaces/", "resourceVersion="]
                .iter()
                .any(|part| request.contains(part)))
}

fn host<'a>(sighting: &Sighting<'a>) -> &'a str {
    match sighting.capture("host") {
        "" => sighting.capture("address"),
        host => host,
    }
}

fn own_endpoint<'a>(sighting: &Sighting<'a>) -> Endpoint<'a> {
    let host = host(sighting);
    let local = host.starts_with("localhost:")
        || host
            .parse::<SocketAddr>()
            .is_ok_and(|address| address.ip().is_loopback());
    if local {
        Endpoint::Local
    } else {
        Endpoint::Named(host)
    }
}
