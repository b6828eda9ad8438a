//! A NetworkPolicy that cuts failing pods off from the API server, DNS or their clients.
//!
//! Denying is what policies are for, so one is blamed only when the pods that it selects suffer.

use std::sync::LazyLock;

use mgsift_cluster::{Direction, Peer};
use mgsift_engine::wording::shell_word;
use mgsift_engine::{
    Analyzer, Area, Channel, Citation, Cluster, Description, Draft, Layer, Needs, Object,
    Persistence, Risk, Role, Severity, Topic, Verdict, Watch, components, group_by, kinds, pods,
};
use mgsift_index::Reading;

static TIMEOUT: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(concat!(
        r"(?:\S+:(?:6?443|(?P<dns>53))(?:/\S*)?|(?P<lookup>lookup) \S+): ",
        r"(?:i/o timeout|context deadline exceeded|net/http: request canceled while waiting)",
    ))
    .on(&[Channel::Logs, Channel::Events, Channel::Statuses])
});

/// The platform's pods that serve other namespaces: their namespace, and a label that they have.
const SERVERS: [(&str, &str); 7] = [
    ("openshift-apiserver", "apiserver"),
    ("openshift-oauth-apiserver", "apiserver"),
    ("openshift-authentication", "app"),
    ("openshift-console", "component"),
    ("openshift-dns", "dns.operator.openshift.io/daemonset-dns"),
    ("openshift-image-registry", "docker-registry"),
    (
        "openshift-ingress",
        "ingresscontroller.operator.openshift.io/deployment-ingresscontroller",
    ),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Flow {
    ToApiServer,
    ToDns,
    FromOtherNamespaces,
}

impl Flow {
    fn blocker<'a>(self, cluster: &Cluster<'a>, pod: &Object) -> Option<&'a Object> {
        let (direction, port) = match self {
            Self::ToApiServer => (Direction::Egress, Some(6443)),
            Self::ToDns => (Direction::Egress, Some(5353)),
            Self::FromOtherNamespaces => (Direction::Ingress, None),
        };
        cluster
            .model()
            .blocking_policy(pod, direction, Peer::Outside, port)
    }
}

pub(super) struct NetworkPolicyBlocksPlatform;

impl Analyzer for NetworkPolicyBlocksPlatform {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "networkpolicy-blocks-platform",
            title: "A NetworkPolicy cuts pods off from the platform",
            area: Area::NETWORK,
            severity: Severity::Error,
            role: Role::Cause,
            layer: Some(Layer::Network),
            component: None,
            explanation: "A pod that any policy selects loses all traffic that no policy \
                allows. Without a rule for the API server or DNS, it times out as if \
                they were down, while other namespaces work. Policies see addresses \
                after translation, so the ports to allow are 6443 and 5353, not 443 \
                and 53. A policy is harmless when another allows the traffic, or \
                when its pods do not need it.",
            remedy: "Add a policy that allows the traffic.",
            risk: Risk::Disruptive,
            references: vec!["golang/go src/net/dnsclient_unix.go"],
        }
    }

    fn needs(&self) -> Needs {
        Needs::watching(&[&TIMEOUT]).kinds([&kinds::NETWORK_POLICY])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster.require(&kinds::NETWORK_POLICY)?;
        let mut drafts = blocked_clients(cluster);
        drafts.extend(
            SERVERS
                .iter()
                .filter_map(|(namespace, label)| blocked_server(cluster, namespace, label)),
        );
        Ok(drafts)
    }
}

fn blocked_clients(cluster: &Cluster<'_>) -> Vec<Draft> {
    let groups = group_by(cluster.sightings(&TIMEOUT), |timeout| {
        let is_dns = !timeout.capture("dns").is_empty() || !timeout.capture("lookup").is_empty();
        (
            timeout.namespace(),
            if is_dns {
                Flow::ToDns
            } else {
                Flow::ToApiServer
            },
        )
    });
    let mut drafts = Vec::new();
    for ((_, flow), mut timeouts) in groups {
        let blocker = |pod| flow.blocker(cluster, pod);
        timeouts.retain(|timeout| timeout.pod().and_then(blocker).is_some());
        let Some(policy) = timeouts.iter().find_map(|timeout| blocker(timeout.pod()?)) else {
            continue;
        };
        let draft = blocked(policy, flow).seen(
            &timeouts,
            &Persistence::USUAL,
            "a pod that it selects times out",
        );
        // The policy is there now, so it does not account for timeouts that have stopped.
        drafts.extend(
            draft
                .filter(Draft::is_active)
                .map(|draft| draft.since(policy.created_at())),
        );
    }
    drafts
}

fn blocked_server(cluster: &Cluster<'_>, namespace: &str, label: &str) -> Option<Draft> {
    let operator = cluster.get(
        &kinds::CLUSTER_OPERATOR,
        "",
        components::operator_of(namespace)?.name,
    )?;
    let servers = cluster.objects_in(&kinds::POD, namespace);
    let policy = servers
        .filter(|pod| pod.label(label).exists() && !pods::is_finished(pod))
        .find_map(|pod| Flow::FromOtherNamespaces.blocker(cluster, pod))?;
    let trouble = operator
        .conditions()
        .find(|condition| condition.reading() == Reading::Bad)?;
    let draft = blocked(policy, Flow::FromOtherNamespaces)
        .cite(Citation::field(
            trouble.node().get("type"),
            "the operator of those pods reports a failure",
        ))
        .since(policy.created_at())
        .breaks(operator);
    Some(draft)
}

fn blocked(policy: &Object, flow: Flow) -> Draft {
    let (peer, rule) = match flow {
        Flow::ToApiServer => ("the API server", "egress to TCP 6443"),
        Flow::ToDns => ("DNS", "egress to UDP and TCP 5353 in openshift-dns"),
        Flow::FromOtherNamespaces => (
            "their clients",
            "ingress from the routers, the host network and other namespaces",
        ),
    };
    Draft::new(policy, format!("{policy} cuts its pods off from {peer}"))
        .cite(Citation::field(policy.at("spec"), format!("this isolates the pods, and no policy allows {rule}")))
        .breaks(policy)
        .detail(mgsift_engine::Detail::Underlies)
        .breaks(Topic::object(&kinds::NAMESPACE, "", policy.namespace()))
        .remedy(format!(
            "Add a policy that allows {rule}, or add that rule with `oc -n {} edit networkpolicy {}`. Deleting the policy would open all that it protects.",
            shell_word(policy.namespace()),
            shell_word(policy.name())
        ))
}
