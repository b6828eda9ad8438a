//! `no-workers`

use std::sync::LazyLock;

use jiff::SignedDuration;
use mgsift_cluster::nodes;
use mgsift_engine::{
    Analyzer, Area, Channel, Citation, Cluster, Description, Draft, Facility, Layer, Needs, Object,
    Persistence, Risk, Role, Severity, Topic, Verdict, Watch, kinds,
};

use crate::machines;
use crate::workloads::placement::{self, Obstacle};

/// Workers are created only once the masters run the Machine API.
const FIRST_WORKERS: SignedDuration = SignedDuration::from_mins(30);

static NO_INGRESS_NODES: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(r"Authentication requires functional ingress which requires at least one schedulable and ready node(?:\. Got \d+ worker nodes)?").on(&[Channel::Statuses])
});

pub(super) struct NoWorkers;

impl Analyzer for NoWorkers {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "no-workers",
            title: "The cluster has no worker nodes",
            area: Area::INSTALL,
            severity: Severity::Error,
            role: Role::Symptom,
            layer: Some(Layer::Services),
            component: Some("Cloud Compute / Machine API Providers"),
            explanation: "Only masters have joined, and they take no ordinary pods. The routers cannot run, so ingress, authentication, the console, monitoring and the registry all fail. A compact cluster with schedulable masters needs no workers, and an install gets half an hour.",
            remedy: "Approve those requests in `oc get csr` that come from your workers, and look for errors in `oc -n openshift-machine-api get machines.machine.openshift.io`. For a compact cluster, set mastersSchedulable in `oc edit scheduler cluster`",
            risk: Risk::Disruptive,
            references: vec![
                "openshift/cluster-authentication-operator pkg/controllers/ingressnodesavailable/ingress_nodes_available_controller.go",
            ],
        }
    }

    fn needs(&self) -> Needs {
        placement::needs()
            .kinds([&kinds::MACHINE])
            .watch(&NO_INGRESS_NODES)
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster.require_watched(&NO_INGRESS_NODES)?;
        let all = cluster.objects(&kinds::NODE);
        if all.clone().any(takes_ordinary_pods) {
            return Ok(Vec::new());
        }
        let refusals = placement::refusals(cluster);
        let refused: Vec<_> = refusals
            .iter()
            .filter(|refusal| refusal.blamed().obstacle == Obstacle::MasterTaint)
            .collect();
        let draft = Draft::new("Worker nodes", self.describe().title).grace(FIRST_WORKERS);
        let said = draft.clone().seen(
            &cluster.sightings(&NO_INGRESS_NODES),
            &Persistence::ONCE,
            "no node can run a router",
        );
        let said = said.or_else(|| {
            placement::rest_on(draft.clone(), refused.iter().copied(), &Persistence::USUAL)
        });
        let listed_whole = cluster.index().completeness(&kinds::NODE, "").is_some();
        let all_refuse = match all.clone().count() {
            0 => false,
            // A table shows no taints, and a lone node is usually meant to run everything.
            1 => all.clone().all(is_tainted),
            _ => all
                .clone()
                .all(|node| node.is_partial() || is_tainted(node)),
        };
        let Some(mut draft) = said.or_else(|| (listed_whole && all_refuse).then_some(draft)) else {
            return Ok(Vec::new());
        };
        for master in all.clone().take(3) {
            draft = draft.cite(Citation::field(
                master.at("metadata.name"),
                "a master, which takes no ordinary pods",
            ));
        }
        let unjoined = cluster
            .objects(&kinds::MACHINE)
            .filter(|machine| machine.at("status.phase").str() != "Running");
        let pending = refused.iter().filter_map(|it| it.sighting.speaker());
        draft = draft.suspects_all(unjoined).breaks_all(pending);
        if cluster.update().is_some() {
            draft = draft.since(all.filter_map(Object::created_at).min());
        }
        Ok(vec![
            draft
                .breaks(Facility::Capacity)
                .suspects(Facility::NodeAdmission)
                .suspects(Topic::operator("cloud-credential"))
                .suspects(machines::controllers()),
        ])
    }
}

fn takes_ordinary_pods(node: &Object) -> bool {
    !nodes::is_master(node) || nodes::has_role(node, "worker")
}

fn is_tainted(node: &Object) -> bool {
    let mut taints = node.at("spec.taints").items();
    taints.any(|taint| {
        taint
            .get("key")
            .str()
            .starts_with("node-role.kubernetes.io/")
            && taint.get("effect").str() != "PreferNoSchedule"
    })
}
