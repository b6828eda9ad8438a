//! What a node's kernel reports, in `dmesg` or in the whole journal.
//!
//! A node that has run for months has some of every message. So one counts only if it is recent, or
//! came shortly before its node went down, and it breaks a node only if that shows.

mod disks;
mod faults;

use jiff::{SignedDuration, Timestamp};
use mgsift_engine::wording::shell_word;
use mgsift_engine::{
    Channel, Cluster, Draft, Missing, Object, Persistence, Severity, Sighting, Topic, Unchecked,
    Watch, kinds,
};
use mgsift_index::LogOrigin;

pub(super) use self::disks::DiskErrors;
pub(super) use self::faults::{CRASH, LOCKUP, OUT_OF_MEMORY};
use super::readiness;

/// A node may labour on for this long before it stops reporting.
const DECLINE: SignedDuration = SignedDuration::from_mins(30);
/// A node that has lived with a message for this long did not go down of it.
const CHRONIC: SignedDuration = SignedDuration::from_hours(6);

fn watch(regex: &str) -> Watch {
    let watch = Watch::new(regex).on(&[Channel::Journals]);
    watch.in_containers(&[LogOrigin::KERNEL])
}

fn require_log(cluster: &Cluster<'_>, watch: &Watch) -> Result<(), Unchecked> {
    cluster.require_watched(watch).map_err(|_| {
        Unchecked::NotCollected(Missing {
            what: "the nodes' kernel logs".into(),
            command: "oc adm node-logs NODE > journal.log".into(),
        })
    })
}

/// The node whose kernel speaks.
struct Host<'a> {
    name: Option<&'a str>,
    /// Its Node, if that is unready for no planned reason, and since when.
    down: Option<(&'a Object, Option<Timestamp>)>,
}

impl<'a> Host<'a> {
    fn new(cluster: &Cluster<'a>, name: Option<&'a str>) -> Self {
        let down = name.and_then(|name| {
            let node = cluster.get(&kinds::NODE, "", name)?;
            let ready = node.condition("Ready").filter(|ready| !ready.is_true())?;
            (!readiness::is_planned(cluster, node, ready)).then_some((node, ready.since()))
        });
        Self { name, down }
    }

    /// For a title.
    fn shown(&self) -> &str {
        self.name.unwrap_or("a node")
    }

    /// For a command.
    fn word(&self) -> String {
        shell_word(self.name.unwrap_or("NODE")).into()
    }

    /// Rests a draft on the kernel's messages, of which `usual` says how many and how recent they
    /// must be while the node is up.
    fn judge(
        &self,
        cluster: &Cluster<'_>,
        title: String,
        sightings: &[Sighting<'_>],
        usual: Persistence<'_>,
        label: &str,
    ) -> Option<Draft> {
        let subject = self
            .name
            .map_or("A node".into(), |it| Topic::node(it).to_string());
        let draft = Draft::new(subject, title);
        let draft = match self.name {
            Some(name) => draft.concerns(Topic::node(name)),
            None => draft,
        };
        let Some((node, began)) = self.decline(sightings) else {
            let draft = draft.seen(sightings, &usual, label)?;
            // Nothing then shows that it has passed.
            let is_undated =
                cluster.clock().is_none() && sightings.iter().all(|it| !it.is_pasted());
            return Some(if is_undated { draft.active() } else { draft });
        };
        let persistence = Persistence {
            window: cluster.age(Some(began))?.max(usual.window),
            ..Persistence::ONCE
        };
        let draft = draft.seen(sightings, &persistence, label)?;
        let draft = draft.active().since(Some(began)).severity(Severity::Error);
        Some(readiness::out_of_service(draft, node))
    }

    /// The first message that came as the node was going down.
    fn decline(&self, sightings: &[Sighting<'_>]) -> Option<(&'a Object, Timestamp)> {
        let (node, Some(since)) = self.down? else {
            return None;
        };
        let bursts = sightings.iter().flat_map(|it| it.times().bursts(DECLINE));
        let near = bursts.filter(|burst| {
            since.duration_since(burst.end) <= DECLINE
                && since.duration_since(burst.start) <= CHRONIC
                && burst.start.duration_since(since) <= Persistence::USUAL.window
        });
        Some((node, near.map(|burst| burst.start).min()?))
    }
}

/// The values of a capture, the most frequent first.
fn commonest<'a>(sightings: &[Sighting<'a>], capture: &str) -> Vec<&'a str> {
    let groups = mgsift_engine::group_by(sightings.iter().copied(), |it| it.capture(capture));
    let count = |group: &[Sighting<'_>]| group.iter().map(Sighting::count).sum::<u64>();
    let mut values = Vec::from_iter(groups.iter().filter(|(value, _)| !value.is_empty()));
    values.sort_by_key(|(_, group)| std::cmp::Reverse(count(group)));
    values.into_iter().map(|(value, _)| *value).collect()
}
