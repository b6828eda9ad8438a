//! Kubelets whose certificate requests nobody answers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use jiff::SignedDuration;
use mgsift_cluster::certificates::pem;
use mgsift_engine::wording::{counted, listed, phrase, shell_word};
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Draft, Facility, Layer, Needs, Object,
    Persistence, Risk, Role, Severity, Topic, Verdict, Watch, kinds,
};

const PATIENCE: SignedDuration = SignedDuration::from_mins(10);
/// A kubelet that still waits asks again every 15 minutes.
const ABANDONED: SignedDuration = SignedDuration::from_hours(2);
const UNKNOWN_HOST: &str = "an unknown host";
const NAMED: usize = 3;

static NO_SERVING_CERTIFICATE: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(
        r":10250/.*remote error: tls: internal error|no serving certificate available for the kubelet",
    )
});

/// The check for one of a kubelet's two certificates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PendingCsr {
    Client,
    Serving,
}

/// A node's requests since the last one that was answered, oldest first.
type Waiting<'a> = BTreeMap<String, Vec<&'a Object>>;

impl Analyzer for PendingCsr {
    fn describe(&self) -> Description<'_> {
        let (id, title, explanation) = match self {
            Self::Client => (
                "kubelet-client-csr-pending",
                "Kubelets are waiting for their client certificates",
                "Without a client certificate a kubelet cannot reach the API server: a new node never joins, and after a long shutdown every node stays NotReady. The requests wait for the machine approver or an administrator, and then for kube-controller-manager to sign them. A request under ten minutes old, or one that a later certificate superseded, is harmless.",
            ),
            Self::Serving => (
                "kubelet-serving-csr-pending",
                "Kubelets are waiting for their serving certificates",
                "Without a serving certificate a kubelet answers with a TLS error, so its pods have no logs or exec and the node has no metrics. On hosts without a Machine these requests have to be approved by hand. A request under ten minutes old, or one that a later certificate superseded, is harmless.",
            ),
        };
        Description {
            id,
            title,
            area: Area::CERTIFICATES,
            severity: Severity::Error,
            role: Role::Cause,
            layer: Some(Layer::Nodes),
            component: Some("Cloud Compute / Machine CSR Approver"),
            explanation,
            remedy: "Check that each pending request in `oc get csr` comes from a host of this cluster, and approve it with `oc adm certificate approve NAME`.",
            risk: Risk::Disruptive,
            references: vec![
                "https://github.com/kubernetes/api/blob/master/certificates/v1/types.go",
                "k8s.io/kubernetes/pkg/kubelet/kubelet.go",
                "openshift/openshift-docs modules/dr-recover-expired-control-plane-certs.adoc",
            ],
        }
    }

    fn needs(&self) -> Needs {
        let needs = Needs::default().kinds([&kinds::CERTIFICATE_SIGNING_REQUEST]);
        self.watches().into_iter().fold(needs, Needs::watch)
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let said: Vec<_> = self
            .watches()
            .into_iter()
            .flat_map(|it| cluster.sightings(it))
            .collect();
        let label = "a kubelet lacks its certificate";
        if let Err(missing) = cluster.require(&kinds::CERTIFICATE_SIGNING_REQUEST) {
            let draft = self.draft(self.describe().title.into());
            let draft = draft
                .seen(&said, &Persistence::USUAL, label)
                .ok_or(missing)?;
            return Ok(vec![draft]);
        }
        let waiting = self.waiting(cluster);
        if waiting.is_empty() {
            return Ok(Vec::new());
        }
        let draft = self.of_requests(cluster, &waiting);
        let harm = draft
            .clone()
            .seen(&said, &Persistence::USUAL, label)
            .filter(Draft::is_active);
        Ok(vec![
            harm.map_or(draft, |draft| draft.severity(Severity::Error)),
        ])
    }
}

impl PendingCsr {
    fn watches(self) -> Vec<&'static Watch> {
        match self {
            Self::Client => Vec::new(),
            Self::Serving => vec![&NO_SERVING_CERTIFICATE],
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Client => "client",
            Self::Serving => "serving",
        }
    }

    /// Which certificate a request is for, if a kubelet made it.
    fn of(request: &Object) -> Option<Self> {
        let user = request.at("spec.username").str();
        let mut usages = request.at("spec.usages").items();
        // Renewals of client certificates are approved at once, so they are seldom seen.
        let serves = !request.shows("spec.usages") || usages.any(|it| it.str() == "server auth");
        match request.at("spec.signerName").str() {
            "kubernetes.io/kube-apiserver-client-kubelet" => Some(Self::Client),
            "kubernetes.io/kubelet-serving" => Some(Self::Serving),
            "" if user.starts_with("system:node:") && serves => Some(Self::Serving),
            "" if user.starts_with("system:node:") || user.ends_with(":node-bootstrapper") => {
                Some(Self::Client)
            }
            _ => None,
        }
    }

    fn waiting<'a>(self, cluster: &Cluster<'a>) -> Waiting<'a> {
        let all = cluster.objects(&kinds::CERTIFICATE_SIGNING_REQUEST);
        let mut requests: Vec<&Object> = all.filter(|it| Self::of(it) == Some(self)).collect();
        requests.sort_by_key(|request| request.created_at());
        let mut waiting = Waiting::new();
        for request in requests {
            let refused = ["Denied", "Failed"]
                .iter()
                .any(|it| request.condition(it).is_some());
            if !request.is_unset("status.certificate") {
                waiting.remove(&node_of(request));
            } else if !refused {
                waiting.entry(node_of(request)).or_default().push(request);
            }
        }
        waiting.retain(|_, requests| {
            cluster
                .age(requests[0].created_at())
                .is_none_or(|age| age >= PATIENCE)
        });
        waiting
    }

    fn draft(self, title: String) -> Draft {
        Draft::new(format!("kubelet {} certificates", self.noun()), title)
    }

    fn of_requests(self, cluster: &Cluster<'_>, waiting: &Waiting<'_>) -> Draft {
        let newest: Vec<&Object> = waiting
            .values()
            .filter_map(|it| it.last().copied())
            .collect();
        let approved = newest.iter().all(|it| it.condition("Approved").is_some());
        let title = format!(
            "The kubelet {} certificate of {} is {}: {}",
            self.noun(),
            counted(waiting.len(), "node"),
            if approved {
                "approved but not issued"
            } else {
                "not approved"
            },
            listed(waiting.keys(), NAMED)
        );
        let names: Vec<_> = newest
            .iter()
            .take(10)
            .map(|it| shell_word(it.name()))
            .collect();
        let mut draft = match approved {
            true => self
                .draft(title)
                .component("kube-controller-manager")
                .suspects(Topic::operator("kube-controller-manager"))
                .risk(Risk::ReadOnly).remedy("kube-controller-manager signs approved requests, so find out why it does not: `oc -n openshift-kube-controller-manager get pods`."),
            false => self.draft(title).suspects(Topic::operator("machine-approver")).remedy(format!(
                "If `oc describe csr` shows that these hosts belong to the cluster, approve their requests: `oc adm certificate approve {}`. Then look for further ones with `oc get csr`; a new node asks twice.",
                names.join(" ")
            )),
        };
        for (node, requests) in waiting.iter().take(NAMED) {
            let label = format!(
                "{node} has asked {}, without an answer",
                counted(requests.len(), "time")
            );
            draft = draft.cite(Citation::field(requests[0].at("metadata.name"), label));
            let signer = requests[0].at("spec.signerName");
            if signer.exists() && waiting.len() == 1 {
                draft = draft.cite(Citation::field(signer, "it waits for this signer"));
            }
        }
        if let Some((name, node)) = renamed(cluster, waiting).filter(|_| self == Self::Client) {
            return of_renamed(draft, name, node);
        }
        let broken = self.broken(cluster, waiting);
        // A kubelet that asks is alive, so this accounts for all the time that its node was down.
        let down_since = broken
            .iter()
            .filter_map(|node| cluster.find(node)?.condition("Ready")?.since());
        let asked = waiting.values().filter_map(|it| it[0].created_at());
        let draft = draft.since(asked.chain(down_since).min());
        if broken.is_empty() {
            return draft.severity(Severity::Warning);
        }
        let draft = draft.breaks(Facility::NodeAdmission);
        broken.into_iter().fold(draft, Draft::breaks)
    }

    /// A Ready node is only renewing, and a host that has stopped asking is probably gone.
    fn broken(self, cluster: &Cluster<'_>, waiting: &Waiting<'_>) -> BTreeSet<Topic> {
        let of_node = |(name, requests): (&String, &Vec<&Object>)| {
            let Some(node) = cluster.get(&kinds::NODE, "", name) else {
                let age = cluster.age(requests.last()?.created_at());
                return age
                    .is_none_or(|age| age < ABANDONED)
                    .then_some(Facility::Capacity.into());
            };
            let ready = node.condition("Ready").is_some_and(|it| it.is_true());
            (!ready).then(|| Topic::node(name))
        };
        if self != Self::Client {
            return BTreeSet::new();
        }
        // A table does not say who asks, but it would be a node that has fallen silent.
        let is_nameless = |it: &&Object| !it.shows("spec.request");
        let any_silent = waiting
            .get(UNKNOWN_HOST)
            .is_some_and(|it| it.iter().any(is_nameless));
        let is_silent =
            |node: &&Object| any_silent && node.condition("Ready").is_some_and(|it| !it.is_true());
        let silent = cluster
            .objects(&kinds::NODE)
            .filter(is_silent)
            .map(Topic::from);
        waiting.iter().filter_map(of_node).chain(silent).collect()
    }
}

/// A name that is no node's, with the one node that fell silent as it began to ask and that it could
/// stand for. A host that boots without its name takes `localhost`, another domain, or its address.
fn renamed<'w, 'a>(
    cluster: &Cluster<'a>,
    waiting: &'w Waiting<'_>,
) -> Option<(&'w str, &'a Object)> {
    const REBOOT: SignedDuration = SignedDuration::from_mins(20);
    let (name, requests) = waiting.first_key_value().filter(|_| waiting.len() == 1)?;
    let asked = requests.first()?.created_at()?;
    let host = name.split('.').next()?;
    let could_be = |node: &Object| {
        let addresses = node.root().all_at("status.addresses.*.address");
        host == "localhost"
            || node.name().split('.').next() == Some(host)
            || addresses
                .iter()
                .any(|it| host.ends_with(&format!("-{}", it.str().replace('.', "-"))))
    };
    let mut silent = cluster.objects(&kinds::NODE).filter(|node| {
        let since = node
            .condition("Ready")
            .filter(|it| it.status() == "Unknown")
            .and_then(|it| it.since());
        since.is_some_and(|since| asked.duration_since(since).abs() <= REBOOT) && could_be(node)
    });
    let node = silent.next().filter(|_| silent.next().is_none())?;
    cluster
        .get(&kinds::NODE, "", name)
        .is_none()
        .then_some((name, node))
}

fn of_renamed(draft: Draft, name: &str, node: &Object) -> Draft {
    let ready = node.condition("Ready");
    let silence =
        ready.map(|it| Citation::field(it.node().get("status"), "it fell silent at the same time"));
    let title = format!(
        "A kubelet asks for a certificate as system:node:{}, and is probably {node} under another host name",
        phrase(name, 253)
    );
    (silence.into_iter().fold(draft, Draft::cite))
        .title(title)
        .breaks(node)
        .component("The hosts' DHCP and DNS")
        .since(ready.and_then(|it| it.since()))
        .remedy("Do not approve the request yet, since the host would join as a second node. Run `hostnamectl` on the silent host. If its name has changed, correct the DHCP or reverse DNS record that names it, and then restart its kubelet.")
}

/// A new node asks under a shared account, so its name is only in the request itself.
fn node_of(request: &Object) -> String {
    let user = request.at("spec.username").str();
    let requested = || pem::requested_name(&pem::decode_text(request.at("spec.request").str())?);
    let name = match user.starts_with("system:node:") {
        true => Some(user.to_owned()),
        false => requested(),
    };
    name.map_or_else(
        || UNKNOWN_HOST.into(),
        |name| name.trim_start_matches("system:node:").into(),
    )
}
