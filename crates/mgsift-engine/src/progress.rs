//! Whether an install or update is advancing, and the patience that this earns a fault.

use jiff::{SignedDuration, Timestamp};
use mgsift_cluster::history;
use mgsift_diagnosis::{Direction, Severity};
use mgsift_document::Node;
use mgsift_index::{Layout, LogOrigin, Object, kinds};
use mgsift_logs::Level;

use crate::{Cluster, Role};

/// The installer waits 40 minutes for the cluster once bootstrapping is over.
pub const USUAL_INSTALL: SignedDuration = SignedDuration::from_mins(60);
/// During an install, most things fail until those below them are up.
const INSTALL_GRACE: SignedDuration = SignedDuration::from_mins(20);
/// During an update, each part is away for a while as it restarts.
const UPDATE_GRACE: SignedDuration = SignedDuration::from_mins(10);
/// The longest that an update's slowest operator takes.
pub const OPERATOR_PATIENCE: SignedDuration = SignedDuration::from_mins(45);

/// The version that an operator has finished rolling out. It is missing until the first has.
pub fn version(operator: &Object) -> Node<'_> {
    let versions = operator.at("status.versions");
    let own = versions
        .items()
        .find(|entry| entry.get("name").str() == "operator");
    own.unwrap_or(versions).get("version")
}

pub fn is_done(operator: &Object, target: &str) -> bool {
    version(operator).str() == target
        && operator.false_condition("Available").is_none()
        && operator.true_condition("Degraded").is_none()
}

/// When an operator last finished its part.
pub fn last_finish(cluster: &Cluster<'_>, target: &str) -> Option<Timestamp> {
    let done = cluster
        .objects(&kinds::CLUSTER_OPERATOR)
        .filter(|operator| is_done(operator, target));
    // A finished operator that flaps is no progress, so only those that have settled count.
    done.filter_map(|operator| operator.false_condition("Progressing")?.since())
        .max()
}

/// Whether an operator has been degraded for so long that it will not mend by itself.
pub fn is_install_stuck(cluster: &Cluster<'_>) -> bool {
    let operators = cluster.objects(&kinds::CLUSTER_OPERATOR);
    let degraded = operators.filter_map(|operator| operator.true_condition("Degraded")?.since());
    cluster.is_older(degraded.min(), INSTALL_GRACE)
}

/// The installer collects a bootstrap bundle, or ends its log on an error, when it stops waiting.
fn has_installer_given_up(cluster: &Cluster<'_>) -> bool {
    let index = cluster.index();
    let logs = index
        .logs()
        .iter()
        .filter(|log| log.origin == LogOrigin::Installer);
    let mut last_lines = logs.filter_map(|log| log.scan.tail().last());
    last_lines.any(|line| line.level() >= Some(Level::Error))
        || index
            .layouts()
            .any(|layout| layout == Layout::BootstrapBundle)
}

/// What the cluster is going through.
#[derive(Clone, Copy)]
pub(crate) enum Progress {
    /// Nothing, or an update that has stalled.
    Still,
    Installing,
    StalledInstall,
    Updating {
        since: Timestamp,
    },
}

impl Progress {
    pub(crate) fn of(cluster: &Cluster<'_>) -> Self {
        let Some(update) = cluster.update() else {
            // The installer creates the ClusterVersion before its operator runs to write a history.
            let is_new = cluster.cluster_version().is_some_and(|version| {
                history::of(version).is_empty()
                    && cluster.is_younger(version.created_at(), INSTALL_GRACE)
            });
            return if is_new {
                Self::Installing
            } else {
                Self::Still
            };
        };
        let moved = last_finish(cluster, &update.target).max(update.started_at);
        if update.direction == Direction::Install {
            let advances = cluster.is_younger(moved, INSTALL_GRACE)
                && cluster.is_younger(update.started_at, USUAL_INSTALL)
                && !is_install_stuck(cluster)
                && !has_installer_given_up(cluster);
            return match advances {
                true => Self::Installing,
                false => Self::StalledInstall,
            };
        }
        let nodes = cluster.objects(&kinds::NODE);
        let rebooted = nodes.filter_map(|node| node.true_condition("Ready")?.since());
        let failing =
            (cluster.cluster_version()).and_then(|it| it.true_condition("Failing")?.since());
        let advances = cluster.is_younger(moved.max(rebooted.max()), OPERATOR_PATIENCE)
            && !cluster.is_older(failing, UPDATE_GRACE);
        match update.started_at.filter(|_| advances) {
            Some(since) => Self::Updating { since },
            None => Self::Still,
        }
    }

    /// The least grace that a finding has.
    pub(crate) fn grace(self, role: Role) -> SignedDuration {
        match self {
            Self::Installing => INSTALL_GRACE,
            Self::StalledInstall if role != Role::Cause => INSTALL_GRACE,
            _ => SignedDuration::ZERO,
        }
    }

    /// The gravest that an active fault which began at `onset` can be on its own account.
    pub(crate) fn ceiling(
        self,
        cluster: &Cluster<'_>,
        role: Role,
        onset: Option<Timestamp>,
    ) -> Severity {
        match self {
            Self::Installing => Severity::Warning,
            // A symptom has its own grace, and its age may start again with each crash.
            Self::Updating { since }
                if role != Role::Symptom
                    && onset >= Some(since)
                    && cluster.is_younger(onset, UPDATE_GRACE) =>
            {
                Severity::Warning
            }
            _ => Severity::Error,
        }
    }
}
