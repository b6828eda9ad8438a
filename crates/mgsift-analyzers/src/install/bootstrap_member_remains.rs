//! The bootstrap host's etcd member, still there when the install should have removed it.

use std::collections::BTreeSet;

use jiff::SignedDuration;
use mgsift_engine::wording::{counted, listed};
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Draft, Facility, Layer, Needs, Risk, Role,
    Severity, Topic, Verdict,
};
use mgsift_index::AttachmentKind;

use crate::etcd::members::{self, BOOTSTRAP, ROLL_CALL, RollCall, etcdctl};
use crate::etcd::recovery;

/// The installer gives up on bootstrapping at about this age.
const BOOTSTRAPPING: SignedDuration = SignedDuration::from_mins(45);

pub(super) struct BootstrapMemberRemains;

impl Analyzer for BootstrapMemberRemains {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "bootstrap-member-remains",
            title: "The bootstrap host is still a member of etcd",
            area: Area::INSTALL,
            severity: Severity::Error,
            role: Role::Symptom,
            layer: Some(Layer::Etcd),
            component: Some("Etcd"),
            explanation: "The etcd operator removes the member `etcd-bootstrap` once enough \
                masters run healthy members, and bootstrapping cannot complete \
                before that. It stays when a master is missing, or when the \
                bootstrap host was destroyed too early. It is normal in the first 45 \
                minutes of an install.",
            remedy: "Bring up the missing master, and keep the bootstrap host until the \
                operator has removed its member.",
            risk: Risk::Disruptive,
            references: vec![
                "openshift/cluster-etcd-operator pkg/cmd/render/env.go",
                "openshift/cluster-etcd-operator pkg/operator/bootstrapteardown/bootstrap_teardown_controller.go",
            ],
        }
    }

    fn needs(&self) -> Needs {
        Needs::watching(&[&ROLL_CALL])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        members::require(cluster, AttachmentKind::EtcdMembers, &ROLL_CALL)?;
        let (remaining, masters): (Vec<_>, Vec<_>) =
            members::entries(cluster).partition(|entry| entry.get("name").str() == BOOTSTRAP);
        let mut calls = RollCall::all(cluster);
        calls.retain(|call| call.absent.iter().any(|member| member.name == BOOTSTRAP));
        if remaining.is_empty() && calls.is_empty() {
            return Ok(Vec::new());
        }
        let mut draft = Draft::new(
            format!("etcd member {BOOTSTRAP}"),
            "The bootstrap host is still a member of etcd",
        );
        for entry in &remaining {
            draft = draft
                .cite(Citation::field(
                    entry.get("name"),
                    "the install should have removed this member",
                ))
                .note(format!(
                    "etcd has {} besides it.",
                    counted(masters.len(), "member")
                ));
        }
        for call in &calls {
            draft = draft
                .cite(call.sighting.cite("it is counted, and does not answer"))
                .breaks(Topic::operator("etcd"))
                .remedy(removal(cluster, call));
        }
        let install = cluster.install();
        Ok(vec![match install {
            Some(install) => draft
                .since(install.started_at)
                .grace(BOOTSTRAPPING)
                .breaks(Topic::cluster_version())
                .suspects(Topic::operator("etcd"))
                .suspects(Facility::AllNodes)
                .suspects(Facility::NodeAdmission),
            None if calls.is_empty() => draft.severity(Severity::Warning),
            None => draft,
        }])
    }
}

/// The member may go only while all the masters' members serve.
fn removal(cluster: &Cluster<'_>, call: &RollCall<'_>) -> String {
    let absent = call.absent.iter().map(|member| member.name.clone());
    let down: BTreeSet<String> = absent
        .chain(recovery::members_down(cluster))
        .filter(|name| name != BOOTSTRAP)
        .collect();
    match down.is_empty() {
        true => format!(
            "Remove the member only if the bootstrap host is gone, the masters' members are \
             healthy and you have an etcd backup. Find its ID with `{}`, and give that one to \
             `etcdctl member remove <id>`.",
            etcdctl(cluster, "member list -w table")
        ),
        false => format!(
            "Remove no member yet: first bring back {}, and the bootstrap host if it still exists. \
             The operator then removes its member by itself.",
            listed(down, 3)
        ),
    }
}
