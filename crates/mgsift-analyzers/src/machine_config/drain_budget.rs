//! `drain-blocked-by-pdb`

use std::sync::LazyLock;

use mgsift_cluster::nodes::{cordoned_since, is_cordoned};
use mgsift_cluster::{budgets, pools};
use mgsift_engine::wording::{listed, phrase, shell_word};
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Draft, Facility, Layer, Needs, Object,
    Persistence, Risk, Role, Severity, Topic, Verdict, Watch, components, kinds, pods,
};

use super::drain::{self, Holdout};
use crate::workloads::placement;

/// An eviction is retried until the timeout only when a budget refuses it.
static REFUSED: LazyLock<Watch> = LazyLock::new(|| {
    drain::watch(
        r#"error when evicting pods?[ /]"(?<pod>[^" ]+)"(?: -n "(?<namespace>[^" ]+)")?(?: \(will retry after \w+\))?: (?:Cannot evict pod as it would violate the pod'+s disruption budget|global timeout reached|This pod has more than one PodDisruptionBudget)"#,
    )
});
/// The API server's words alone, as a bug report may quote them.
static QUOTED: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new("Cannot evict pod as it would violate the pod'+s disruption budget")
        .on(&[mgsift_engine::Channel::Pastes])
});

/// Pods that a budget lets go one at a time have left within this time.
const EVICTIONS: jiff::SignedDuration = jiff::SignedDuration::from_mins(5);

pub(super) struct DrainBlockedByPdb;

impl Analyzer for DrainBlockedByPdb {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "drain-blocked-by-pdb",
            title: "A disruption budget blocks a drain",
            area: Area::MACHINE_CONFIG,
            severity: Severity::Error,
            role: Role::Cause,
            layer: Some(Layer::Services),
            component: None,
            explanation: "A PodDisruptionBudget allows no eviction, so the node stays cordoned and its pool, or the deletion of its Machine, waits. Either another pod under the budget is unhealthy, or the budget never allows one. A quarter of an hour of retries is normal, above all for guard pods.",
            remedy: "Find the budget that allows no disruption in `oc get poddisruptionbudgets -A`. Fix its unhealthy pod or add a replica. Relax it only if it is not the platform's, whose budgets guard a quorum or data.",
            risk: Risk::Disruptive,
            references: vec![
                "k8s.io/kubectl/pkg/drain/drain.go",
                "k8s.io/kubernetes/pkg/registry/core/pod/storage/eviction.go",
                "openshift/runbooks alerts/machine-config-operator/MachineConfigControllerDrainError.md",
            ],
        }
    }

    fn needs(&self) -> Needs {
        placement::needs()
            .watch(&REFUSED)
            .watch(&QUOTED)
            .kinds([&kinds::POD_DISRUPTION_BUDGET, &kinds::MACHINE])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster
            .require(&kinds::POD_DISRUPTION_BUDGET)
            .or_else(|_| cluster.require_watched(&REFUSED))?;
        let mut holdouts = drain::holdouts(cluster, &REFUSED);
        if holdouts.is_empty() {
            let quoted = Draft::new("A disruption budget", self.describe().title)
                .breaks(Topic::operator("machine-config"));
            if let Some(draft) = quoted.seen(
                &cluster.sightings(&QUOTED),
                &Persistence::ONCE,
                "the eviction is refused",
            ) {
                return Ok(vec![draft]);
            }
            holdouts = left_behind(cluster);
        }
        let told = holdouts.iter().filter_map(|it| draft(cluster, it));
        Ok(told.chain(drained_by_hand(cluster)).collect())
    }
}

/// Without the controller's log: protected pods on a node that has been draining for long.
fn left_behind<'a>(cluster: &Cluster<'a>) -> Vec<Holdout<'a>> {
    let nodes: Vec<&str> = drain::draining(cluster)
        .filter(|node| {
            cluster
                .age(cordoned_since(node))
                .is_some_and(|age| age >= drain::PATIENCE)
        })
        .map(Object::name)
        .collect();
    let pods = nodes.iter().flat_map(|node| evictable(cluster, node));
    pods.filter(|pod| is_protected(cluster, pod))
        .map(holdout)
        .collect()
}

/// `oc adm drain` keeps no record. A cordoned node that has lost every pod but those that a budget
/// protects was drained, though, and not only cordoned.
fn drained_by_hand(cluster: &Cluster<'_>) -> Vec<Draft> {
    let mut drafts = Vec::new();
    let cordoned = cluster
        .objects(&kinds::NODE)
        .filter(|it| is_cordoned(it) && !pools::is_updating(it));
    for node in cordoned {
        let left: Vec<&Object> = evictable(cluster, node.name()).collect();
        // A guard stays for as long as its static pod is needed.
        if left
            .iter()
            .all(|pod| is_protected(cluster, pod) && pod.label("app").str() != "guard")
        {
            let held = left
                .into_iter()
                .filter_map(|pod| draft(cluster, &holdout(pod)));
            drafts.extend(held.map(|draft| {
                let draft = draft
                    .severity(Severity::Warning)
                    .since(cordoned_since(node));
                draft
                    .grace(EVICTIONS)
                    .breaks(Facility::Drains)
                    .note("No pool is updating the node, so someone has drained it.")
            }));
        }
    }
    drafts
}

/// The pods that a drain must move from a node.
fn evictable<'a>(cluster: &Cluster<'a>, node: &str) -> impl Iterator<Item = &'a Object> {
    cluster
        .objects(&kinds::POD)
        .filter(move |pod| pods::node_name(pod) == Some(node) && budgets::is_evictable(pod))
}

fn is_protected(cluster: &Cluster<'_>, pod: &Object) -> bool {
    match budgets::consulted(cluster.index(), pod)[..] {
        [] => false,
        [budget] => budgets::refuses(budget, pod),
        _ => true,
    }
}

fn holdout(pod: &Object) -> Holdout<'_> {
    Holdout {
        namespace: pod.namespace(),
        name: pod.name(),
        pod: Some(pod),
        sightings: Vec::new(),
    }
}

fn draft<'a>(cluster: &Cluster<'a>, holdout: &Holdout<'a>) -> Option<Draft> {
    let consulted = holdout
        .pod
        .map(|pod| budgets::consulted(cluster.index(), pod))
        .unwrap_or_default();
    let is_told = holdout
        .sightings
        .iter()
        .any(|it| it.matched().ends_with("more than one PodDisruptionBudget"));
    if consulted.len() > 1 || is_told {
        return overlap(cluster, holdout, &consulted);
    }
    let mut exhausted = budgets::exhausted(cluster.index(), holdout.namespace);
    let budget = match holdout.pod {
        Some(pod) => exhausted.find(|budget| budgets::covers(budget, pod)),
        None => exhausted.next().filter(|_| exhausted.next().is_none()),
    };
    let (pod, place) = (holdout.topic(), holdout.place(cluster));
    let Some(budget) = budget else {
        let scope = match holdout.namespace {
            "" => "-A".into(),
            namespace => format!("-n {}", shell_word(namespace)),
        };
        let draft = Draft::new(
            cluster.workload_of(&pod),
            format!("The disruption budget of {pod} blocks the drain of {place}"),
        )
        .concerns(pod)
        .remedy(format!(
            "Find the budget that allows no disruption: `oc get poddisruptionbudgets {scope}`. {}",
            way_out(holdout.namespace)
        ));
        return holdout.judge(cluster, draft, "the eviction is refused");
    };
    let draft = Draft::new(
        budget,
        format!(
            "{budget} keeps pod {} from being evicted, which blocks the drain of {place}",
            phrase(holdout.name, 253)
        ),
    )
    .concerns(budget);
    let mut draft = holdout
        .judge(cluster, draft, "the eviction is refused")?
        .cite(Citation::field(
            budget.at("status.disruptionsAllowed"),
            "the budget allows no eviction",
        ));
    if let Some(pod) = holdout.pod.filter(|_| holdout.sightings.is_empty()) {
        draft = draft.cite(Citation::field(
            pod.at("spec.nodeName"),
            "still on the draining node",
        ));
    }
    Some(with_reason(cluster, draft, budget))
}

/// The eviction API refuses a pod with two budgets, whatever they allow.
fn overlap<'a>(cluster: &Cluster<'a>, holdout: &Holdout<'a>, budgets: &[&Object]) -> Option<Draft> {
    let (pod, place) = (holdout.topic(), holdout.place(cluster));
    let names = match budgets {
        [] | [_] => "the budgets".into(),
        _ => format!("budgets {}", listed(budgets.iter().map(|it| it.name()), 3)),
    };
    let draft = Draft::new(cluster.workload_of(&pod), format!("{pod} has more than one disruption budget, which blocks the drain of {place}"))
        .concerns(pod)
        .remedy(format!(
            "Remove the overlap: narrow the selectors of {names} until only one covers the pod. Relaxing them does not help. Compare them with `oc -n {} get poddisruptionbudgets -o yaml`",
            shell_word(holdout.namespace)
        ));
    let selectors = budgets
        .iter()
        .map(|budget| Citation::field(budget.at("spec.selector"), "this covers the pod"));
    Some(
        holdout
            .judge(cluster, draft, "the eviction is refused")?
            .cite_all(selectors),
    )
}

/// Says why the budget is used up.
fn with_reason(cluster: &Cluster<'_>, draft: Draft, budget: &Object) -> Draft {
    let namespace = shell_word(budget.namespace());
    let neighbours = cluster
        .index()
        .objects_in(&kinds::POD, budget.namespace())
        .iter();
    let unready: Vec<&Object> = neighbours
        .filter(|pod| budgets::covers(budget, pod) && pods::is_unready(pod))
        .collect();
    if let Some(first) = unready.first() {
        let nodes = unready
            .iter()
            .filter_map(|pod| pods::node_name(pod))
            .map(Topic::node);
        return unready
            .iter()
            .map(|pod| Topic::from(*pod))
            .chain(nodes)
            .fold(draft, Draft::suspects)
            .note(format!("The budget is used up by pods that are not ready: {}.", listed(unready.iter().map(|pod| pod.name()), 3)))
            .remedy(format!("Make the unready pod healthy, and the drain goes on: `oc -n {namespace} describe pod {}`", shell_word(first.name())));
    }
    let count = |path| budget.at(path).as_u64().unwrap_or(0);
    if count("status.currentHealthy") < count("status.expectedPods") {
        return draft
            .cite(Citation::field(budget.at("status.currentHealthy"), format!("of {} pods are healthy", count("status.expectedPods"))))
            .remedy(format!("Make the budget's other pods healthy, and the drain goes on: `oc -n {namespace} get pods`"));
    }
    let limits = ["spec.minAvailable", "spec.maxUnavailable"].map(|path| budget.at(path));
    let limit = limits.into_iter().filter(|limit| limit.exists());
    let name = shell_word(budget.name());
    let remedy = match components::is_platform(budget.namespace()) {
        true => format!(
            "Do not relax the budget: its operator sets it to guard a quorum or data. Bring up the replica or node that is missing, or find why the operator holds it: `oc -n {namespace} describe poddisruptionbudget {name}`"
        ),
        false => format!(
            "The budget allows no eviction even when all its pods are healthy. Add a replica, or relax it until the drain is over: `oc -n {namespace} edit poddisruptionbudget {name}`"
        ),
    };
    draft
        .cite_all(limit.map(|limit| Citation::field(limit, "this leaves no pod to spare")))
        .remedy(remedy)
}

/// What may be done about a budget that was not collected.
fn way_out(namespace: &str) -> &'static str {
    match namespace.is_empty() || components::is_platform(namespace) {
        true => {
            "Make its other pods healthy. Do not relax a budget of the platform's, which guards a quorum or data."
        }
        false => "Fix its unhealthy pod, add a replica, or relax it until the drain is over.",
    }
}
