//! Workloads whose selector something tries to change, which the API never allows.
//!
//! [`refusal`] finds them and [`draft`] states what both checks say. A cloud controller manager has
//! a check of its own, because its cause and its owner are known.

mod cloud_controller;
mod draft;
mod printed;
mod refusal;

use mgsift_engine::{Analyzer, Area, Cluster, Description, Needs, Risk, Role, Severity, Verdict};

pub(super) use cloud_controller::CcmDowngradeSelector;

pub(super) struct ImmutableSelector;

impl Analyzer for ImmutableSelector {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "immutable-selector",
            title: "An update cannot change a workload's selector",
            area: Area::UPDATE,
            severity: Severity::Error,
            role: Role::Cause,
            layer: None,
            component: None,
            explanation: "A workload's selector is fixed when it is created. If a new version of \
                its manifest has another, the API refuses every attempt to apply it. The old pods \
                keep running, so the workload looks healthy while the update hangs. It is harmless \
                when the operator deletes and recreates the workload straight after.",
            remedy: "Delete the workload only if whatever manages it runs, and so creates it with the new selector. Its pods are down until then.",
            risk: Risk::Destructive,
            references: vec![
                "https://github.com/redhat-cop/namespace-configuration-operator/issues/128",
                "k8s.io/kubernetes/pkg/apis/apps/validation/validation.go",
            ],
        }
    }

    fn needs(&self) -> Needs {
        refusal::needs()
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster.require_watched(&refusal::REFUSED)?;
        let refusals = refusal::find(cluster).into_iter();
        Ok(refusals
            .filter(|refusal| !refusal.is_of_cloud_controller())
            .filter_map(|refusal| draft::of(cluster, &refusal, &draft::Story::plain(&refusal)))
            .collect())
    }
}
