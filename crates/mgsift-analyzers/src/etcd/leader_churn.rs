//! More elections than restarts of members account for.

use std::sync::LazyLock;

use jiff::SignedDuration;
use mgsift_engine::{
    Analyzer, Area, Channel, Cluster, Description, Draft, Layer, Needs, Persistence, Risk, Role,
    Severity, Verdict, Watch,
};

use super::episode::{self, Bar, Series, Wording};
use super::members::Member;
use super::{COMPONENT, in_member_logs, service};

static ELECTED: LazyLock<Watch> = LazyLock::new(|| {
    in_member_logs(
        r"raft\.node: [0-9a-f]+ (?:elected leader|changed leader from [0-9a-f]+ to) [0-9a-f]+ at term \d+",
    )
});
static INTERRUPTED: LazyLock<Watch> =
    LazyLock::new(|| Watch::new(r"etcdserver: leader changed").on(&[Channel::Logs]));
static MEASURED: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(r"Detected leader change increase of (?P<changes>[0-9.]+) over 5 minutes")
        .on(&[Channel::Events])
        .keyed_by(&[])
});

/// A member logs a leader when it starts, and a roll-out of the others adds up to three.
const ELECTIONS: Bar = Bar {
    lines: 5,
    minutes: 1,
};
/// One election fails many requests, all in one minute.
const INTERRUPTIONS: Bar = Bar {
    lines: 5,
    minutes: 5,
};

const ELECTION: Wording = Wording {
    noun: "election",
    label: "the newest election",
};
const INTERRUPTION: Wording = Wording {
    noun: "interrupted request",
    label: "an election failed this request",
};

pub(super) struct LeaderChurn;

impl Analyzer for LeaderChurn {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "etcd-leader-churn",
            title: "etcd keeps electing new leaders",
            area: Area::ETCD,
            severity: Severity::Warning,
            role: Role::Symptom,
            layer: Some(Layer::Etcd),
            component: Some(COMPONENT),
            explanation: "Followers call an election when the leader's heartbeats stop for a \
                second or more, because of its disk, its CPU or the network between \
                masters. Each election fails the API requests that are under way. \
                One for each reboot of a master or new revision is normal.",
            remedy: "Check the masters' disk latency first, then their CPU with `oc adm \
                top nodes -l node-role.kubernetes.io/master`, then loss and delay \
                between them on port 2380.",
            risk: Risk::ReadOnly,
            references: vec![
                "openshift/cluster-etcd-operator pkg/operator/metriccontroller/fsync_controller.go",
                "etcd-io/raft node.go",
            ],
        }
    }

    fn needs(&self) -> Needs {
        Needs::watching(&[&ELECTED, &INTERRUPTED, &MEASURED])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster
            .require_watched(&INTERRUPTED)
            .or_else(|_| cluster.require_watched(&MEASURED))?;
        let blank = Draft::new("etcd", "etcd keeps changing its leader").breaks(service());
        let logged = from_logs(cluster, blank.clone());
        let mut events = cluster.sightings(&MEASURED);
        events.retain(|event| {
            event
                .capture("changes")
                .parse()
                .is_ok_and(|changes: f64| changes >= ELECTIONS.lines as f64)
        });
        let recent = Persistence {
            window: SignedDuration::from_mins(10),
            ..Persistence::ONCE
        };
        let measured = blank.seen(&events, &recent, "the operator counted these elections");
        Ok(logged.into_iter().chain(measured).collect())
    }
}

fn from_logs(cluster: &Cluster<'_>, blank: Draft) -> Option<Draft> {
    // Each log counts alone: all members log the same elections, and each start logs one again.
    let elections: Vec<Series<'_>> = cluster
        .sightings(&ELECTED)
        .into_iter()
        .filter_map(|sighting| Series::new(Member::speaking(&sighting), &[sighting]))
        .collect();
    let interruptions = Series::new(None, &cluster.sightings(&INTERRUPTED));
    let elected = elections
        .iter()
        .filter_map(|series| series.episode(cluster, ELECTIONS))
        .max_by_key(|episode| (episode.active, episode.lines));
    // An update restarts each member twice, and the clients' logs outlast all of that.
    let interrupted = interruptions.as_ref().and_then(|series| {
        let unplanned = || {
            series
                .episode(cluster, INTERRUPTIONS)
                .filter(|episode| episode.active && cluster.update().is_none())
        };
        series.excerpt().or_else(unplanned)
    });
    let mut episodes = Vec::new();
    episodes.extend(elected.map(|episode| (episode, &ELECTION)));
    episodes.extend(interrupted.map(|episode| (episode, &INTERRUPTION)));
    episode::keep_current(&mut episodes);
    (!episodes.is_empty()).then(|| episode::rest_on(blank, &episodes))
}
