//! An operator that waits for a lock which only the deletion of a dead pod would release.

use std::sync::LazyLock;

use jiff::SignedDuration;
use mgsift_engine::wording::shell_word;
use mgsift_engine::{
    Analyzer, Area, Channel, Citation, Cluster, Description, Draft, Needs, Object, Persistence,
    Risk, Role, Severity, Sighting, Topic, Verdict, Watch, group_by, kinds, pods,
};
use mgsift_index::Presence;

static WAITING: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(
        r"Not the leader\. Waiting|Leader pod has been deleted, waiting for garbage collection",
    )
    .on(&[Channel::Logs])
});
static LEADING: LazyLock<Watch> =
    LazyLock::new(|| Watch::new("Became the leader|Continuing as the leader").on(&[Channel::Logs]));
static HOLDER: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(r#"Found existing lock.*LockOwner"?[:=] ?"?(?P<pod>[\w.-]+)"#).on(&[Channel::Logs])
});

pub(super) struct LeaderForLifeStuck;

impl Analyzer for LeaderForLifeStuck {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "leader-for-life-stuck",
            title: "An operator waits for a lock that a dead pod holds",
            area: Area::OPERATORS,
            severity: Severity::Error,
            role: Role::Cause,
            layer: None,
            component: None,
            explanation: "Operators that elect a leader for life lock on a ConfigMap which the leading pod owns, and which goes away only when that pod is deleted. If the pod was evicted, or hangs on a dead node, its replacement waits for ever and does no work. A standby replica beside a live leader logs the same line, and is harmless.",
            remedy: "Release the lock only if the old leader no longer runs. Delete the dead pod, or the ConfigMap ending in `-lock` that it owns; `oc get configmaps -A | grep -e -lock` finds it.",
            risk: Risk::Destructive,
            references: vec![
                "https://github.com/operator-framework/operator-lib/blob/main/leader/leader.go",
            ],
        }
    }

    fn needs(&self) -> Needs {
        let needs = Needs::default().kinds([&kinds::CONFIG_MAP]);
        needs.watch(&WAITING).watch(&LEADING).watch(&HOLDER)
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster.require_watched(&WAITING)?;
        let persistence = Persistence {
            span: SignedDuration::from_mins(3),
            recovered_by: Some(&LEADING),
            ..Persistence::USUAL
        };
        let mut waiting = cluster.sightings(&WAITING);
        waiting.retain(|sighting| sighting.standing(&persistence).is_active());
        let groups = group_by(waiting, Sighting::origin).into_iter();
        let drafts = groups.filter_map(|(who, group)| stuck(cluster, &who, &group, &persistence));
        Ok(drafts.collect())
    }
}

fn stuck(
    cluster: &Cluster<'_>,
    who: &str,
    group: &[Sighting<'_>],
    persistence: &Persistence<'_>,
) -> Option<Draft> {
    let namespace = group[0].namespace();
    let holder = holder(cluster, who, group);
    let draft = Draft::new(who, "An operator keeps waiting for its leader lock").seen(
        group,
        persistence,
        "it does no work while it waits",
    )?;
    let Some(holder) = holder else {
        let leads = |pod: &Object| is_alive(pod) && !is_among(pod, group);
        let led = group[0]
            .workload()
            .is_some_and(|it| cluster.pods_of(&it).any(leads));
        return (!led).then(|| draft.severity(Severity::Warning));
    };
    let (fate, draft) = match cluster.index().presence(&kinds::POD, namespace, holder) {
        Presence::Present(pod) if is_alive(pod) => return None,
        Presence::Present(pod) => {
            let proof = Citation::field(pod.at("status.phase"), "the holder no longer works");
            ("no longer works", draft.cite(proof).suspects(pod))
        }
        Presence::Absent(_) => ("is gone", draft),
        Presence::NotCollected => {
            let note = format!("Pod {holder} holds the lock; this is harmless if it is alive.");
            return Some(draft.severity(Severity::Warning).note(note));
        }
    };
    let lock = locks(cluster, namespace).find(|(_, owner)| *owner == holder);
    let oc = format!("oc -n {}", shell_word(namespace));
    let lingers = cluster
        .get(&kinds::POD, namespace, holder)
        .is_some_and(|pod| pod.deleted_at().is_none());
    let release = match lock {
        Some((lock, _)) => format!("`{oc} delete configmap {}`", shell_word(lock.name())),
        None if lingers => format!("`{oc} delete pod {}`", shell_word(holder)),
        None => format!(
            "delete the one in `{oc} get configmaps` that ends in -lock and that this pod owns"
        ),
    };
    let owner = lock.map(|(lock, _)| {
        Citation::field(
            lock.at("metadata.ownerReferences"),
            "the lock lasts as long as this pod",
        )
    });
    let draft = draft
        .title(format!("{who} waits for a lock held by pod {holder}, which {fate}"))
        .severity(Severity::Error)
        .grace(persistence.span)
        .remedy(format!(
            "Release the lock only if the old leader no longer runs, since two would act at once: {release}."
));
    let draft = draft.cite_all(owner);
    Some(draft.breaks_all(group[0].workload()))
}

/// The pod that owns the lock now, or else the one that did when the waiter started.
fn holder<'a>(cluster: &'a Cluster<'_>, who: &str, group: &[Sighting<'_>]) -> Option<&'a str> {
    let namespace = group[0].namespace();
    let is_sibling = |pod: &&str| {
        let pod = Topic::object(&kinds::POD, namespace, pod);
        Some(cluster.workload_of(&pod)) == group[0].workload()
    };
    let logged = || {
        let mut found = cluster.sightings(&HOLDER).into_iter();
        Some(found.rfind(|it| it.origin() == who)?.capture("pod"))
    };
    let mut owners = locks(cluster, namespace).map(|(_, owner)| owner);
    owners.find(is_sibling).or_else(logged)
}

/// The ConfigMap locks of a namespace, each with the pod that owns it.
fn locks<'a>(
    cluster: &Cluster<'a>,
    namespace: &str,
) -> impl Iterator<Item = (&'a Object, &'a str)> {
    let maps = cluster.objects_in(&kinds::CONFIG_MAP, namespace);
    maps.filter(|map| map.name().ends_with("-lock"))
        .filter_map(|map| {
            let (kind, owner) = map.owner()?;
            (kind == kinds::POD).then_some((map, owner))
        })
}

fn is_alive(pod: &Object) -> bool {
    !pods::is_finished(pod) && (pod.deleted_at().is_none() || pods::is_ready(pod))
}

fn is_among(pod: &Object, group: &[Sighting<'_>]) -> bool {
    let mut waiters = group.iter().filter_map(Sighting::pod);
    waiters.any(|waiter| std::ptr::eq(waiter, pod))
}
