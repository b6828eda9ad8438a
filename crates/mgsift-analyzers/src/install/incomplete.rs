//! `install-never-completed`

use std::sync::LazyLock;

use jiff::SignedDuration;
use mgsift_engine::progress::{USUAL_INSTALL, is_install_stuck};
use mgsift_engine::wording::{brief_duration, listed, shell_word};
use mgsift_engine::{
    Analyzer, Area, Channel, Citation, Cluster, Description, Draft, Layer, Needs, Persistence,
    Risk, Role, Severity, Topic, Verdict, Watch, components, kinds,
};

use crate::update::holders;

static GAVE_UP: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(concat!(
        "failed to initialize the cluster|Bootstrap failed to complete",
        "|failed to wait for bootstrapping to complete|Failed waiting for Kubernetes API",
        "|waiting for Kubernetes API: context deadline exceeded",
        r"|failed to provision control-plane machines|These cluster operators were not stable: \[[^\]]*\]",
    ))
    .on(&[Channel::Pastes])
});

/// Anything but the mere percentage.
static HELD_UP: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new("Still waiting for the cluster to initialize: (?:Some cluster operators|Cluster operator|Multiple errors|Could not update).*|Still waiting for the Kubernetes API: .*").on(&[Channel::Pastes])
});
static MOVED_ON: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(r"\bAPI v\S+ up|Still waiting for the cluster to initialize: Working towards")
        .on(&[Channel::Pastes])
});

pub(super) struct InstallNeverCompleted;

impl Analyzer for InstallNeverCompleted {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "install-never-completed",
            title: "The install has not completed",
            area: Area::INSTALL,
            severity: Severity::Error,
            role: Role::SafetyNet,
            layer: Some(Layer::ClusterVersion),
            component: Some("Installer / openshift-installer"),
            explanation: "No version has ever been applied completely, or the installer gave up. Expect many victims, and fix the lowest failing layer first. The first hour is normal, unless an operator has been degraded for 20 minutes.",
            remedy: "Collect `openshift-install gather bootstrap`, or `oc adm must-gather` if the API answers, and analyze that.",
            risk: Risk::ReadOnly,
            references: vec![
                "openshift/installer cmd/openshift-install/create.go",
                "openshift/installer cmd/openshift-install/command/waitfor.go",
            ],
        }
    }

    fn needs(&self) -> Needs {
        Needs::watching(&[&GAVE_UP, &HELD_UP, &MOVED_ON])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        if cluster.cluster_version().is_some() {
            return Ok(unfinished(cluster).into_iter().collect());
        }
        cluster.require_either(&kinds::CLUSTER_VERSION, &GAVE_UP)?;

        let operators = components::operators()
            .iter()
            .map(|it| Topic::operator(it.name));
        let title = "The installer gave up waiting for the cluster";
        let draft = Draft::new(Topic::cluster_version(), title)
            .breaks(Topic::cluster_version())
            .suspects_all(operators);
        let gave_up = cluster.sightings(&GAVE_UP);
        let found = match gave_up.is_empty() {
            true => still_waiting(cluster, draft),
            false => draft.seen(&gave_up, &Persistence::ONCE, "the installer gives up"),
        };
        Ok(found.into_iter().collect())
    }
}

/// The log ends before the installer has decided, so the install may yet complete.
fn still_waiting(cluster: &Cluster<'_>, draft: Draft) -> Option<Draft> {
    let persistence = Persistence {
        recovered_by: Some(&MOVED_ON),
        ..Persistence::ONCE
    };
    let draft = draft.title("The installer is still waiting for the cluster");
    let draft = draft.seen(
        &cluster.sightings(&HELD_UP),
        &persistence,
        "what it last waited for",
    )?;
    draft
        .is_active()
        .then(|| draft.severity(Severity::Warning).last_resort())
}

fn unfinished(cluster: &Cluster<'_>) -> Option<Draft> {
    let install = cluster.install()?;
    let version = cluster.cluster_version()?;
    let holders = holders::of_install(cluster, &install.target);

    let progress = holders::progress(version);
    let percent = progress
        .str()
        .split_once("% complete")
        .and_then(|(before, _)| before.rsplit(['(', ' ']).next());
    let mut title = percent.map_or_else(
        || "The install has not completed".into(),
        |percent| format!("The install stands at {percent}%"),
    );
    title.extend(
        cluster
            .age(install.started_at)
            .map(|age| format!(" after {}", brief_duration(age))),
    );
    let mut draft = Draft::new(version, "")
        .cite(Citation::field(progress, "where the install stands"))
        .since(install.started_at)
        .breaks(version);
    if let Some(first) = holders.first() {
        title += &format!(
            ", waiting on {}",
            listed(holders.iter().map(|operator| operator.name()), 3)
        );
        draft = draft.remedy(format!(
            "Start with the most basic operator that is not done: `oc describe clusteroperator {}`",
            shell_word(first.name())
        ));
    }
    if let Some(failing) = version.true_condition("Failing") {
        draft = draft
            .cite(Citation::condition(failing))
            .quoting(failing.message().str());
    }
    let grace = if is_install_stuck(cluster) {
        SignedDuration::ZERO
    } else {
        USUAL_INSTALL
    };
    Some(holders::blame(
        draft.title(title).grace(grace),
        &holders,
        &install.target,
    ))
}
