//! `drain-pod-wont-terminate`

use std::sync::LazyLock;

use mgsift_engine::wording::shell_word;
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Draft, Layer, Needs, Risk, Role, Severity,
    Topic, Verdict, Watch, kinds, pods,
};

use super::drain::{self, Holdout};
use crate::workloads::placement;

static WAITED: LazyLock<Watch> = LazyLock::new(|| {
    drain::watch(
        r#"error when waiting for pod "(?<pod>[^" ]+)"(?: in namespace "(?<namespace>[^" ]+)")? (?:terminating|to terminate): (?:global timeout reached|context deadline exceeded|timed out)"#,
    )
});

pub(super) struct DrainPodWontTerminate;

impl Analyzer for DrainPodWontTerminate {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "drain-pod-wont-terminate",
            title: "A pod that does not terminate blocks a drain",
            area: Area::MACHINE_CONFIG,
            severity: Severity::Error,
            role: Role::Cause,
            layer: Some(Layer::Services),
            component: None,
            explanation: "The pod was evicted but does not go, because of a finalizer, a volume that cannot be unmounted or a dead node. The node stays cordoned and its pool waits. It is harmless while the pod's own grace period lasts.",
            remedy: "Force the pod away only if its processes have ended. First look for a finalizer or a hung mount.",
            risk: Risk::Destructive,
            references: vec![
                "k8s.io/kubectl/pkg/drain/drain.go",
                "openshift/runbooks alerts/machine-config-operator/MachineConfigControllerDrainError.md",
            ],
        }
    }

    fn needs(&self) -> Needs {
        placement::needs().watch(&WAITED).kinds([&kinds::MACHINE])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster.require_watched(&WAITED)?;
        Ok(drain::holdouts(cluster, &WAITED)
            .iter()
            .filter_map(|holdout| draft(cluster, holdout))
            .collect())
    }
}

fn draft<'a>(cluster: &Cluster<'a>, holdout: &Holdout<'a>) -> Option<Draft> {
    let topic = holdout.topic();
    let namespace = shell_word(
        Some(holdout.namespace)
            .filter(|name| !name.is_empty())
            .unwrap_or("NAMESPACE"),
    );
    let name = shell_word(holdout.name);
    let draft = Draft::new(cluster.workload_of(&topic), format!("{topic} does not terminate, which blocks the drain of {}", holdout.place(cluster)))
        .concerns(topic)
        .remedy(format!("Force the pod away only if its processes have ended, since a second copy could corrupt its data. First look for a finalizer or a volume that cannot be unmounted: `oc -n {namespace} get pod {name} -o yaml`. As a last resort: `oc -n {namespace} delete pod {name} --force`"));
    let mut draft = holdout.judge(cluster, draft, "the drain waits for it")?;
    let Some(pod) = holdout
        .pod
        .filter(|pod| pod.deleted_at().is_some() && draft.is_active())
    else {
        return Some(draft);
    };
    let due = pod.at("metadata.deletionTimestamp");
    if cluster
        .age(pod.deleted_at())
        .is_some_and(|overdue| overdue.is_negative())
    {
        return Some(
            draft
                .cite(Citation::field(due, "its grace period lasts until then"))
                .severity(Severity::Info),
        );
    }
    draft = draft.cite(Citation::field(due, "it should have been gone by then"));
    let finalizers = pod.at("metadata.finalizers");
    if !finalizers.is_empty() {
        draft = draft.cite(Citation::field(finalizers, "this holds it")).remedy(format!(
            r#"Remove the finalizer only if the controller that owns it is gone for good, since its clean-up is then skipped. Restore that controller if you can. Otherwise: `oc -n {namespace} patch pod {name} --type merge -p '{{"metadata":{{"finalizers":null}}}}'`"#
        ));
    }
    Some(draft.suspects_all(pods::node_name(pod).map(Topic::node)))
}
