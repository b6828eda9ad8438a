//! Nodes that started again without having shut down.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use jiff::{SignedDuration, Timestamp};
use mgsift_cluster::{nodes, pools};
use mgsift_engine::wording::{counted, listed, phrase, shell_word};
use mgsift_engine::{
    Analyzer, Area, Channel, Citation, Cluster, Description, Draft, Layer, Needs, Place, Risk,
    Role, Severity, Sighting, Topic, Verdict, Watch, group_by, kinds,
};
use mgsift_index::{Event, Log, LogOrigin};
use mgsift_logs::Hit;

/// The lines that begin a run, and those that end one in an orderly way.
struct Marks {
    begin: Watch,
    end: Watch,
}

/// In a whole journal. A user's session reaches the target `Shutdown` too, so that is no mark.
static SYSTEM: LazyLock<Marks> = LazyLock::new(|| Marks {
    begin: journal(r"Linux version \d\S*", "kernel"),
    end: journal(
        r"System is (?:rebooting|powering down|halting)|Reached target (?:\S+ - )?(?:(?:System )?(?:Reboot|Power.Off|Halt)|Final Step|Late Shutdown)|Syncing filesystems and block devices|rsyslogd.*exiting on signal 15",
        "systemd",
    ),
});

/// In the kubelet's journal, where systemd notes every exit that it lives to see.
static KUBELET: LazyLock<Marks> = LazyLock::new(|| Marks {
    begin: journal(
        r"Starting (?:kubelet\.service - )?Kubernetes Kubelet",
        "kubelet",
    ),
    end: journal(
        r"(?:Stopping|Stopped|Dependency failed for) (?:kubelet\.service - )?Kubernetes Kubelet|kubelet\.service: (?:Main process exited|Failed with result|Deactivated|Succeeded|Scheduled restart)",
        "kubelet",
    ),
});

static LAST_WORDS: LazyLock<Watch> = LazyLock::new(|| {
    journal(
        r"Kernel panic - not syncing[^\n]*|BUG: soft lockup|detected hard LOCKUP|blocked for more than \d+ seconds|Shutting down filesystem|sysrq: Trigger a crash",
        "kernel",
    )
});

/// The lines of one boot, or of two copies of it, lie within this time.
const BOOTING: SignedDuration = SignedDuration::from_mins(2);
/// How long a reboot can take, from its request or from the last line before it.
const REBOOTING: SignedDuration = SignedDuration::from_mins(30);
const RECENT: SignedDuration = SignedDuration::from_hours(24);

fn journal(regex: &str, unit: &str) -> Watch {
    let watch = Watch::new(regex).on(&[Channel::Journals]);
    watch.in_containers(&[unit])
}

pub(super) struct UnplannedReboot;

impl Analyzer for UnplannedReboot {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "node-rebooted-unplanned",
            title: "A node has rebooted without shutting down",
            area: Area::NODES,
            severity: Severity::Warning,
            role: Role::Symptom,
            layer: Some(Layer::Infrastructure),
            component: Some("RHCOS"),
            explanation: "The node's journal breaks off and starts again with no shutdown between, so it crashed, lost power, or was reset or fenced. It has passed after a day. If only an event tells of a reboot that no drain or machine config asked for, that is worth knowing. An orderly reboot, as in an update, is harmless.",
            remedy: "Read the end of the previous boot's journal, and the machine's own event log.",
            risk: Risk::ReadOnly,
            references: vec![
                "k8s.io/kubernetes/pkg/kubelet/nodestatus/setters.go",
                "openshift/machine-config-operator pkg/daemon/update.go",
            ],
        }
    }

    fn needs(&self) -> Needs {
        let marks = [&SYSTEM.begin, &SYSTEM.end, &KUBELET.begin, &KUBELET.end];
        (marks.into_iter()).fold(Needs::watching(&[&LAST_WORDS]), Needs::watch)
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let mut boots: BTreeMap<&str, Vec<Boot<'_>>> = BTreeMap::new();
        // The boots of several hosts cannot be told apart, since each begins as `localhost`.
        let is_whole = |it: &LogOrigin| matches!(it, LogOrigin::Host { unit, node: Some(_) } if unit.is_empty());
        let has_kubelet = |it: &LogOrigin| matches!(it, LogOrigin::Host { .. }) && !is_whole(it);
        for (node, boot) in
            (SYSTEM.boots(cluster, is_whole).into_iter()).chain(KUBELET.boots(cluster, has_kubelet))
        {
            boots.entry(node).or_default().push(boot);
        }
        let mut drafts = Vec::from_iter(
            boots
                .iter()
                .filter_map(|(node, it)| crashed(cluster, node, it)),
        );
        let rebooted = cluster
            .index()
            .events()
            .filter(|it| it.reason() == "Rebooted");
        drafts.extend(rebooted.filter_map(|event| unasked(cluster, event, &boots)));
        if drafts.is_empty() {
            cluster.require_watched(&KUBELET.begin)?;
        }
        Ok(drafts)
    }
}

/// A start that has an earlier run before it in its log.
struct Boot<'a> {
    log: &'a Log,
    hit: &'a Hit,
    time: Timestamp,
    follows_shutdown: bool,
}

impl Marks {
    fn boots<'a>(
        &self,
        cluster: &'a Cluster<'_>,
        is_read: impl Fn(&LogOrigin) -> bool,
    ) -> Vec<(&'a str, Boot<'a>)> {
        let by_journal = |watch| {
            let sightings = cluster.sightings(watch).into_iter();
            let own = sightings.filter(|it| it.log().is_some_and(|log| is_read(&log.origin)));
            group_by(own, |it| it.log().map(|log| &log.source).zip(it.node()))
        };
        let ends = by_journal(&self.end);
        let mut boots = Vec::new();
        for (journal, begins) in by_journal(&self.begin) {
            let (Some((_, node)), Some(log)) = (journal, begins[0].log()) else {
                continue;
            };
            let ends = ends.get(&journal).map_or(&[][..], Vec::as_slice);
            // A journal of all masters does not show how far back each one's lines go.
            let opening = match log.origin {
                LogOrigin::Host { node: Some(_), .. } => log.scan.first_time,
                _ => None,
            };
            let mut earlier = opening.map(|time| (0, time));
            for hit in hits(&begins) {
                let Some(time) = hit.line.time else { continue };
                let run = earlier.replace((hit.line.number, time));
                if let Some(run) = run.filter(|run| time.duration_since(run.1) > BOOTING) {
                    let follows_shutdown = has_end(ends, run, (hit.line.number, time));
                    boots.push((
                        node,
                        Boot {
                            log,
                            hit,
                            time,
                            follows_shutdown,
                        },
                    ));
                }
            }
        }
        boots
    }
}

fn hits<'a>(sightings: &[Sighting<'a>]) -> Vec<&'a Hit> {
    let tallies = sightings.iter().filter_map(|it| match it.place() {
        Place::Log { tally, .. } => Some(tally),
        Place::Object { .. } => None,
    });
    let mut hits = Vec::from_iter(tallies.flat_map(|tally| &tally.hits));
    hits.sort_by_key(|hit| hit.line.number);
    hits
}

/// Only some lines are kept, and a clock may jump at a boot, so either order is believed.
fn has_end(ends: &[Sighting<'_>], from: (u64, Timestamp), to: (u64, Timestamp)) -> bool {
    let mut bursts = ends
        .iter()
        .flat_map(|it| it.times().bursts(SignedDuration::ZERO));
    (hits(ends).iter()).any(|end| (from.0..to.0).contains(&end.line.number))
        || bursts.any(|burst| burst.end > from.1 && burst.start <= to.1)
}

fn crashed(cluster: &Cluster<'_>, node: &str, boots: &[Boot<'_>]) -> Option<Draft> {
    let mut crashes = Vec::from_iter(boots.iter().filter(|boot| !boot.follows_shutdown));
    crashes.sort_by_key(|boot| std::cmp::Reverse(boot.time));
    crashes.dedup_by(|older, newer| newer.time.duration_since(older.time) <= BOOTING);
    let newest = crashes.first()?.time;
    let mut title = match crashes.len() {
        1 => format!("Node {node} has rebooted without shutting down"),
        count => format!(
            "Node {node} has rebooted {} without shutting down",
            counted(count, "time")
        ),
    };
    let last_words = cluster.sightings(&LAST_WORDS).into_iter().find(|it| {
        let lead = it.last_time().map(|time| newest.duration_since(time));
        it.node() == Some(node) && lead.is_some_and(|lead| lead.is_positive() && lead <= REBOOTING)
    });
    if let Some(words) = last_words {
        title = format!("{title}, after \"{}\"", phrase(words.matched(), 100));
    }
    let starts = crashes.iter().map(|Boot { log, hit, .. }| {
        let label = "it starts again, and nothing had stopped";
        Citation::line(log, &hit.line, hit.found.range.clone(), label)
    });
    let times = crashes
        .iter()
        .rev()
        .map(|it| it.time.strftime("%F %R").to_string());
    let draft = about(node, title)
        .cite_all(last_words.map(|it| it.cite("the kernel said this shortly before")))
        .cite_all(starts)
        .note(format!("It came back at {} UTC.", listed(times, 5)))
        .since(Some(newest));
    if cluster.is_older(Some(newest), RECENT) {
        return Some(draft.recovered(Some(newest)));
    }
    let object = cluster
        .get(&kinds::NODE, "", node)
        .filter(|it| nodes::is_down(it));
    let went_down = object.and_then(|it| it.condition("Ready")?.since());
    Some(
        match went_down.is_some_and(|it| it.duration_since(newest).abs() <= REBOOTING) {
            true => draft.breaks(Topic::node(node)),
            false => draft,
        },
    )
}

/// A reboot that only the kubelet's event tells of, and that nothing prepared.
fn unasked(
    cluster: &Cluster<'_>,
    event: Event<'_>,
    boots: &BTreeMap<&str, Vec<Boot<'_>>>,
) -> Option<Draft> {
    const PREPARATIONS: [&str; 5] = [
        "Reboot",
        "Drain",
        "Cordon",
        "NodeNotSchedulable",
        "NodeSchedulable",
    ];
    let name = event.involved().filter(|it| it.kind == kinds::NODE)?.name;
    let time = event.last_time()?;
    let is_near = |other: Timestamp| other.duration_since(time).abs() <= REBOOTING;
    let mut others = cluster.events_of(&Topic::node(name));
    let is_serviced = |node| pools::is_updating(node) || nodes::is_cordoned(node);
    let is_accounted_for = cluster.update().is_some()
        || cluster.get(&kinds::NODE, "", name).is_some_and(is_serviced)
        || boots
            .get(name)
            .into_iter()
            .flatten()
            .any(|it| is_near(it.time))
        || others
            .any(|it| PREPARATIONS.contains(&it.reason()) && it.last_time().is_some_and(is_near));
    (!is_accounted_for).then(|| {
        about(
            name,
            format!("Node {name} has rebooted, and was not drained first"),
        )
        .cite(Citation::field(
            event.message(),
            "no machine config asked for it",
        ))
        .severity(Severity::Info)
        .since(Some(time))
    })
}

fn about(node: &str, title: String) -> Draft {
    let topic = Topic::node(node);
    let draft = Draft::new(&topic, title)
        .concerns(topic.clone())
        .suspects(topic);
    draft.remedy(format!(
        "Read how the previous boot ends: `oc adm node-logs {} --boot=-1 --tail=100`. If it just stops, look in /var/crash, and in the event log of the BMC, the hypervisor or the cloud, for a panic, a reset or a loss of power.",
        shell_word(node)
    ))
}
