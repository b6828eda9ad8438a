//! What the cluster's own data says of the time.

use jiff::Timestamp;
use mgsift_document::Node;
use rayon::prelude::*;

use super::Clock;
use crate::{Alert, Attachment, AttachmentKind, Event, Object, kinds, time_of};

/// So many logs are never all silent for long.
const MANY_LOGS: usize = 20;

pub(crate) struct Witnesses<'a> {
    pub(crate) objects: Vec<&'a Object>,
    /// The time of each log's last line.
    pub(crate) log_ends: &'a [Timestamp],
    pub(crate) attachments: &'a [Attachment],
    /// A look-up keeps only some kinds of a gather, so no other kind may move its clock.
    pub(crate) is_gathered: bool,
}

impl Witnesses<'_> {
    /// The newest moment that is recorded as past.
    pub(super) fn newest(&self) -> Option<Timestamp> {
        let hears_all = !(self.is_gathered && self.tick());
        let objects = (self.objects.par_iter())
            .filter(|object| hears_all || Clock::KINDS.contains(&object.kind()));
        let alerts = self.attachments.iter().filter_map(newest_alert).max();
        (objects.filter_map(|object| newest_time(object)).max())
            .max(self.newest_line())
            .max(alerts)
    }

    pub(super) fn newest_line(&self) -> Option<Timestamp> {
        self.dated_ends().max()
    }

    /// Whether any of them changes often, so that the newest is close to the collection.
    pub(super) fn tick(&self) -> bool {
        let ticks = |object: &&Object| {
            [&kinds::EVENT, &kinds::NODE, &kinds::LEASE].contains(&object.kind())
        };
        self.newest_line().is_some() || self.objects.iter().any(ticks)
    }

    /// Whether their silence would prove that the time has not come. A quiet log proves nothing.
    pub(super) fn never_rest(&self) -> bool {
        self.dated_ends().count() >= MANY_LOGS || self.heartbeat().is_some()
    }

    /// The median of the ready nodes' heartbeats, which one node's wrong clock does not move.
    pub(super) fn heartbeat(&self) -> Option<Timestamp> {
        let mut beats: Vec<Timestamp> = (self.objects.iter())
            .filter(|object| *object.kind() == kinds::NODE && !object.is_partial())
            .filter_map(|node| node.condition("Ready").filter(|ready| ready.is_true()))
            .filter_map(|ready| time_of(ready.node().get("lastHeartbeatTime")))
            .collect();
        beats.sort_unstable();
        beats.get(beats.len().checked_sub(1)? / 2).copied()
    }

    fn dated_ends(&self) -> impl Iterator<Item = Timestamp> {
        let ends = self.log_ends.iter().copied();
        ends.filter(|end| mgsift_logs::has_year(*end))
    }
}

fn newest_alert(attachment: &Attachment) -> Option<Timestamp> {
    (attachment.kind == AttachmentKind::PrometheusRules).then(|| {
        attachment
            .alerts()
            .into_iter()
            .filter_map(Alert::since)
            .max()
    })?
}

/// Deletion times are left out: they lie in the future.
fn newest_time(object: &Object) -> Option<Timestamp> {
    const IN_CONDITIONS: [&str; 4] = [
        "lastTransitionTime",
        "lastHeartbeatTime",
        "lastUpdateTime",
        "lastProbeTime",
    ];
    const IN_STATES: [&str; 3] = [
        "state.running.startedAt",
        "state.terminated.finishedAt",
        "lastState.terminated.finishedAt",
    ];
    let kind = object.kind();
    if *kind == kinds::EVENT {
        return Event(object).last_time();
    }
    let conditions = object
        .conditions()
        .flat_map(|condition| IN_CONDITIONS.map(|key| condition.node().get(key)));
    let others: Vec<Node<'_>> = if *kind == kinds::POD {
        let statuses = object.at("status.containerStatuses").items();
        statuses
            .flat_map(|status| IN_STATES.map(|path| status.at(path)))
            .collect()
    } else if *kind == kinds::CLUSTER_VERSION {
        let history = object.at("status.history").items();
        history
            .flat_map(|entry| [entry.get("startedTime"), entry.get("completionTime")])
            .collect()
    } else if *kind == kinds::LEASE {
        vec![object.at("spec.renewTime")]
    } else {
        Vec::new()
    };
    let fields = conditions.chain(others);
    fields.filter_map(time_of).chain(object.created_at()).max()
}
