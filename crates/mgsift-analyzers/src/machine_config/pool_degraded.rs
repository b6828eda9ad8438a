//! `pool-degraded`

use std::sync::LazyLock;

use mgsift_engine::wording::shell_word;
use mgsift_engine::{
    Analyzer, Area, Channel, Citation, Cluster, Description, Draft, Layer, Needs, Object,
    Persistence, Role, Severity, Sighting, Topic, Verdict, Watch, kinds,
};

use super::apply::APPLIED;
use crate::joined;

/// What a node's daemon gave up on, in its own log or as its pool quotes it.
static REASON: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(r#"(?:Marking Degraded due to: |Node \S+ is reporting: ")(?<why>.+)"#)
        .keyed_by(&[])
        .on(&[Channel::Pastes])
});

pub(super) struct PoolDegraded;

impl Analyzer for PoolDegraded {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "pool-degraded",
            title: "A machine config pool is degraded",
            area: Area::MachineConfig,
            severity: Severity::Error,
            role: Role::SafetyNet,
            layer: Some(Layer::Services),
            component: Some("Machine Config Operator"),
            explanation: "The pool cannot render its configuration, or a node cannot apply it, so no further node of the pool is updated. The finding cites the pool's own reason, and folds under any check that explains it.",
            remedy: "Fix what the cited message names.",
            references: Vec::new(),
        }
    }

    fn needs(&self) -> Needs {
        Needs::watching(&[&REASON, &APPLIED])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        if let Err(unlisted) = cluster.require(&kinds::MACHINE_CONFIG_POOL) {
            cluster.require_watched(&REASON).map_err(|_| unlisted)?;
            return Ok(quoted(&cluster.sightings(&REASON)).into_iter().collect());
        }
        Ok(cluster
            .objects(&kinds::MACHINE_CONFIG_POOL)
            .filter_map(draft)
            .collect())
    }
}

fn quoted(reasons: &[Sighting<'_>]) -> Option<Draft> {
    let why = joined::gist(reasons.first()?.capture("why"));
    let persistence = Persistence {
        recovered_by: Some(&APPLIED),
        ..Persistence::ONCE
    };
    Draft::new(
        "a pool's node",
        format!("A node cannot apply its machine config: {why}"),
    )
    .breaks(Topic::operator("machine-config"))
    .seen_with(reasons, &persistence, |reason| {
        reason.cite_capture("why", "the daemon's reason")
    })
}

fn draft(pool: &Object) -> Option<Draft> {
    let degraded = pool
        .conditions()
        .filter(|condition| condition.name().ends_with("Degraded") && condition.is_true());
    let condition = degraded.max_by_key(|condition| condition.message().str().len())?;
    let title = match joined::gist(condition.message().str()) {
        gist if gist.is_empty() => format!("{pool} is degraded"),
        gist => format!("{pool} is degraded: {gist}"),
    };
    let remedy = format!(
        "Fix what the message names (`oc describe machineconfigpool {}`). The node's daemon logs the details: `oc -n openshift-machine-config-operator logs -l k8s-app=machine-config-daemon -c machine-config-daemon --prefix`",
        shell_word(pool.name())
    );
    Some(
        Draft::new(pool, title)
            .cite(Citation::condition(condition))
            .since(condition.since())
            .breaks(pool)
            .quoting(condition.message().str())
            .remedy(remedy),
    )
}
