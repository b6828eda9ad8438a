//! A member that runs on data which the cluster does not accept.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use mgsift_engine::{
    Analyzer, Area, Cluster, Description, Draft, Layer, Needs, Persistence, Risk, Role, Severity,
    Sighting, Verdict, Watch, group_by,
};

use super::members::{self, Member};
use super::{COMPONENT, NAMESPACE, recovery, service};

/// Only the rejected member logs these.
static REJECTED: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(concat!(
        r"member has been permanently removed from the cluster",
        r"|member [0-9a-f]+ has already been bootstrapped",
    ))
    .in_namespaces(&[NAMESPACE])
});
/// Whoever dials logs this, so the healthy members do too.
static MISMATCH: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(concat!(
        r"request sent was ignored (?:(?:by remote peer )?due to |\()cluster ID mismatch",
        r#"(?:(?:: (?:peer|remote)\[|","remote-peer-id":")(?P<peer>[0-9a-f]+))?"#,
        r#"(?:.*?(?:local=|local-member-cluster-id":")(?P<cluster>[0-9a-f]+))?"#,
    ))
    .in_namespaces(&[NAMESPACE])
});

pub(super) struct MemberRemoved;

impl Analyzer for MemberRemoved {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "etcd-member-removed",
            title: "An etcd member's data belongs to no current member",
            area: Area::ETCD,
            severity: Severity::Error,
            role: Role::Cause,
            layer: Some(Layer::Etcd),
            component: Some(COMPONENT),
            explanation: "The member starts on data from before it was removed, or from another \
                cluster, as after a restore or a half-done replacement. Its peers reject it, and \
                it exits or idles. A member logs this once when it is removed on purpose. Both \
                sides log a cluster ID mismatch, so the one at fault is the one outside the majority.",
            remedy: "Replace the member only if the others are healthy and you have an etcd backup.",
            risk: Risk::Destructive,
            references: vec![
                "etcd-io/etcd server/etcdserver/api/rafthttp/stream.go",
                "openshift/openshift-docs modules/restore-replace-crashlooping-etcd-member.adoc",
            ],
        }
    }

    fn needs(&self) -> Needs {
        Needs::watching(&[&REJECTED, &MISMATCH])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster.require_watched(&REJECTED)?;
        let mut accused = group_by(cluster.sightings(&REJECTED), Member::speaking);
        let mismatches = cluster.sightings(&MISMATCH);
        let mut odd: Vec<_> = outsiders(cluster, &mismatches).map(Some).collect();
        if odd.is_empty() && !mismatches.is_empty() {
            odd.push(None);
        }
        for member in odd {
            accused.entry(member).or_default().extend(&mismatches);
        }
        let judged: Vec<(Option<Member>, Draft)> = accused
            .into_iter()
            .filter_map(|(member, sightings)| {
                let draft = rejected(member.as_ref(), &sightings)?;
                Some((member, draft))
            })
            .collect();
        let active = judged.iter().filter(|(_, draft)| draft.is_active());
        let unfit = active.filter_map(|(member, _)| member.clone()).collect();
        let advised = judged
            .into_iter()
            .map(|(member, draft)| recovery::advise(cluster, draft, member.as_ref(), &unfit));
        Ok(advised.collect())
    }
}

fn rejected(member: Option<&Member>, sightings: &[Sighting<'_>]) -> Option<Draft> {
    let subject = members::naming(member);
    let title = match member {
        Some(_) => format!("The data of {subject} belongs to no current member"),
        None => MemberRemoved.describe().title.into(),
    };
    Draft::new(subject, title)
        .breaks(service())
        .breaks_all(member.map(Member::pod))
        .seen(
            sightings,
            &Persistence::USUAL,
            "the cluster does not accept the member",
        )
}

/// The members whose cluster ID is not the majority's, as far as the input shows.
fn outsiders(cluster: &Cluster<'_>, mismatches: &[Sighting<'_>]) -> impl Iterator<Item = Member> {
    let mut sides: BTreeMap<&str, BTreeSet<Member>> = BTreeMap::new();
    for mismatch in mismatches {
        let side = sides.entry(mismatch.capture("cluster")).or_default();
        side.extend(Member::speaking(mismatch));
    }
    let speakers: BTreeSet<Member> = sides.values().flatten().cloned().collect();
    let roster = &recovery::roster(cluster) | &speakers;
    let size = roster.len().max(recovery::USUAL_SIZE);
    let majority = sides
        .iter()
        .find(|(id, side)| !id.is_empty() && side.len() * 2 > size);
    let alone = |members: BTreeSet<Member>| Some(members).filter(|members| members.len() == 1);
    let found = match majority {
        Some((id, side)) => {
            let refusers = mismatches
                .iter()
                .filter(|mismatch| mismatch.capture("cluster") == *id)
                .filter_map(|mismatch| u64::from_str_radix(mismatch.capture("peer"), 16).ok())
                .filter_map(|peer| Member::with_id(cluster, peer));
            let named = &speakers
                .into_iter()
                .chain(refusers)
                .collect::<BTreeSet<_>>()
                - side;
            alone(&roster - side).or(Some(named))
        }
        None if mismatches.is_empty() => None,
        None => alone(recovery::down(cluster)),
    };
    found.into_iter().flatten()
}
