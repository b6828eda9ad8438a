//! Pods that no node will take. Each is reported once, under the clause that its refusal blames.

use std::collections::BTreeMap;

use jiff::SignedDuration;
use mgsift_cluster::placement::node_selector;
use mgsift_engine::wording::{phrase, shell_word};
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Draft, Facility, Needs, Object, Persistence,
    Risk, Role, Severity, Verdict,
};
use mgsift_explain::misfit::{self, Misfit};

use super::impact;
use super::placement::{self, Obstacle, Refusal};

/// A drain, a rolling update or the autoscaler makes room within this time.
const PATIENCE: SignedDuration = SignedDuration::from_mins(10);

pub(super) struct Unschedulable {
    description: Description<'static>,
    obstacles: &'static [Obstacle],
}

const fn description(
    id: &'static str,
    title: &'static str,
    explanation: &'static str,
    remedy: &'static str,
) -> Description<'static> {
    Description {
        id,
        title,
        area: Area::WORKLOADS,
        severity: Severity::Error,
        role: Role::Cause,
        layer: None,
        component: None,
        explanation,
        remedy,
        risk: Risk::Disruptive,
        references: Vec::new(),
    }
}

pub(super) static INSUFFICIENT_RESOURCES: Unschedulable = Unschedulable {
    description: description(
        "insufficient-resources",
        "No node has room for a pod",
        "Every node that the pod may use has too little unrequested CPU, memory or another resource, or runs its maximum of pods. Requests count, not use. It is an error when a workload has no ready pod, or an update waits for it. Ten minutes are normal while a node drains or the autoscaler reacts.",
        "Add nodes, or lower the pod's requests.",
    ),
    obstacles: &[Obstacle::Resources],
};

pub(super) static TAINT_OR_SELECTOR: Unschedulable = Unschedulable {
    description: description(
        "taint-or-selector-mismatch",
        "No node fits a pod's selector and tolerations",
        "The nodes that the pod selects do not exist, or have a taint that it does not tolerate. Taints such as unreachable and not-ready point to the nodes instead. The masters' own taint is never blamed.",
        "Fix the node labels, the pod's selector or its tolerations.",
    ),
    obstacles: &[
        Obstacle::NodeDown,
        Obstacle::Taint,
        Obstacle::UnnamedTaint,
        Obstacle::Selector,
    ],
};

pub(super) static ANTI_AFFINITY_OR_PORTS: Unschedulable = Unschedulable {
    description: description(
        "anti-affinity-or-port-conflict",
        "A pod conflicts with pods on every node that it may use",
        "Each eligible node already runs a replica that the pod must avoid, or has its host port in use, so one replica stays Pending and a roll-out sticks. It is normal for some minutes in a rolling update with one replica on each node.",
        "Add nodes, or lower the number of replicas.",
    ),
    obstacles: &[Obstacle::Ports, Obstacle::Neighbours],
};

impl Analyzer for Unschedulable {
    fn describe(&self) -> Description<'_> {
        Description {
            references: vec![
                "k8s.io/kubernetes/pkg/scheduler/framework/types.go",
                "k8s.io/kubernetes/pkg/scheduler/framework/plugins",
            ],
            ..self.description.clone()
        }
    }

    fn needs(&self) -> Needs {
        placement::needs()
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        placement::require(cluster)?;
        let mut groups: BTreeMap<String, Vec<Refusal<'_>>> = BTreeMap::new();
        for refusal in placement::refusals(cluster) {
            if self.obstacles.contains(&refusal.blamed().obstacle) && !is_rolling(cluster, &refusal)
            {
                groups.entry(problem(&refusal)).or_default().push(refusal);
            }
        }
        Ok(groups
            .values()
            .filter_map(|refusals| draft(cluster, refusals))
            .collect())
    }
}

/// A new replica waits for the old one to leave its node.
fn is_rolling(cluster: &Cluster<'_>, refusal: &Refusal<'_>) -> bool {
    matches!(
        refusal.blamed().obstacle,
        Obstacle::Ports | Obstacle::Neighbours
    ) && refusal.sighting.pod().is_some()
        && cluster
            .age(refusal.sighting.first_time())
            .is_some_and(|age| age < PATIENCE)
}

/// The same for all the pods that one fix would free.
fn problem(refusal: &Refusal<'_>) -> String {
    let clause = refusal.blamed();
    let selector = refusal
        .sighting
        .pod()
        .map(|pod| node_selector(pod.root()).to_string())
        .filter(|selector| !selector.is_empty());
    match (clause.obstacle, selector) {
        (Obstacle::Resources | Obstacle::Taint, _) => clause.words.into(),
        (Obstacle::NodeDown, _) => "nodes that are down".into(),
        (Obstacle::Selector, Some(selector)) => selector,
        _ => refusal.sighting.origin(),
    }
}

fn draft(cluster: &Cluster<'_>, refusals: &[Refusal<'_>]) -> Option<Draft> {
    let first = refusals.first()?;
    let sightings = || refusals.iter().map(|refusal| &refusal.sighting);
    let victims = impact::victims(sightings());
    let clause = first.blamed();
    let pod = first.sighting.pod();
    let misfit = pod.and_then(|pod| match clause.obstacle {
        Obstacle::Resources => misfit::size(cluster, pod, resource(clause.words)),
        Obstacle::Taint | Obstacle::UnnamedTaint => misfit::taint(cluster, pod),
        Obstacle::Selector => misfit::labels(cluster, pod).or_else(|| misfit::taint(cluster, pod)),
        Obstacle::Neighbours => misfit::neighbours(cluster, pod),
        _ => None,
    });
    let (words, citations) = match misfit {
        Some(Misfit { reason, citations }) => (reason, citations),
        None => (phrase(clause.words, 140), Vec::new()),
    };
    let who = victims.as_deref().unwrap_or("A pod");
    let subject = victims.clone().unwrap_or_else(|| words.clone());
    let draft = Draft::new(subject, format!("{who} cannot be scheduled: {words}")).grace(PATIENCE);
    let draft = placement::rest_on(draft, refusals, &Persistence::USUAL)?;
    let mut draft = draft.cite_all(citations);

    let describe = pod.map_or("`oc -n NAMESPACE describe pod POD`".into(), |pod| {
        format!(
            "`oc -n {} describe pod {}`",
            shell_word(pod.namespace()),
            shell_word(pod.name())
        )
    });
    draft = match clause.obstacle {
        Obstacle::Resources => requests(pod, clause.words).into_iter().fold(draft, Draft::cite).remedy(format!(
            "Compare its requests ({describe}) with what is allocated in `oc describe nodes`. Add nodes, or lower the requests."
        )),
        Obstacle::NodeDown => draft.role(Role::Symptom).suspects(Facility::AllNodes).remedy("Recover the tainted nodes, which `oc get nodes` and `oc describe nodes` show."),
        Obstacle::Selector => by_selector(draft, pod, &describe),
        Obstacle::Ports => draft.remedy(format!("Each node can run only one pod with its host ports ({describe}). Add nodes, lower the replicas, or move the pod that holds the port.")),
        Obstacle::Neighbours => draft.remedy(format!("Its affinity or spread rules ({describe}) need more nodes or zones than it may use. Add nodes, or lower the replicas.")),
        _ => draft.remedy(format!("Add a toleration to the workload ({describe}), or remove the taint if you set it yourself: `oc get nodes -o custom-columns=NAME:.metadata.name,TAINTS:.spec.taints`")),
    };
    // Without the pod, a selector that fits no node may simply ask for workers that are missing.
    let may_lack_nodes = |refusal: &Refusal<'_>| {
        refusal.has(Obstacle::NodeDown)
            || refusal.has(Obstacle::Cordon)
            || (pod.is_none() && clause.obstacle == Obstacle::Selector)
    };
    if refusals.iter().any(may_lack_nodes) {
        draft = draft.suspects(Facility::Capacity);
    }
    let harmful = sightings().any(|sighting| {
        impact::is_down(cluster, sighting)
            || (impact::is_platform(sighting) && cluster.update().is_some())
    });
    Some(if harmful {
        draft
    } else {
        draft.severity(Severity::Warning)
    })
}

/// The resource in a clause such as `Insufficient memory`.
fn resource(clause: &str) -> &str {
    clause.rsplit(' ').next().unwrap_or_default()
}

/// What the pod's containers ask for, of the resource that is short.
fn requests(pod: Option<&Object>, clause: &str) -> Vec<Citation> {
    let resource = resource(clause);
    let containers = pod
        .into_iter()
        .flat_map(|pod| pod.at("spec.containers").items());
    let requests = containers
        .map(|container| container.at("resources.requests").get(resource))
        .filter(|request| request.exists());
    requests
        .take(2)
        .map(|request| Citation::field(request, "what it asks for"))
        .collect()
}

fn by_selector(draft: Draft, pod: Option<&Object>, describe: &str) -> Draft {
    let draft = draft.remedy(format!("Compare its node selector and affinity ({describe}) with `oc get nodes --show-labels`. Label a node, or correct the selector. The namespace or the Scheduler may have added it as a default."));
    let wants_worker = |pod: &Object| {
        let selector = pod.at("spec.nodeSelector");
        selector.get("node-role.kubernetes.io/worker").exists()
    };
    match pod.is_some_and(wants_worker) {
        true => draft.suspects(Facility::Capacity),
        false => draft,
    }
}
