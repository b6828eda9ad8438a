//! Members that keep taking too long over requests.

use mgsift_cluster::etcd::{SLOW_APPLY, SLOW_READ};
use mgsift_engine::{
    Analyzer, Area, Cluster, Description, Draft, Layer, Needs, Risk, Role, Severity, Sighting,
    Verdict,
};

use super::episode::{self, Bar, Episode, Series, Wording};
use super::{COMPONENT, members, service};

/// One second is the most that Kubernetes allows itself for a call on a single object.
const OVER_A_SECOND: Bar = Bar {
    lines: 20,
    minutes: 4,
};
/// For a member whose slow requests mostly take half a second or more.
const SLUGGISH: Bar = Bar {
    lines: 100,
    minutes: 8,
};
const SLUGGISH_MEDIAN: f64 = 0.5;
/// Busy, healthy members log several requests a minute at little over the 100 or 200 ms threshold.
const CONSTANT: Bar = Bar {
    lines: 1800,
    minutes: 20,
};
/// A stuck read is logged twice a second.
const STUCK_READS: Bar = Bar {
    lines: 30,
    minutes: 5,
};

const LONG: Wording = Wording {
    noun: "second-long request",
    label: "the request took over a second",
};
const SLOW: Wording = Wording {
    noun: "slow request",
    label: "one of a steady stream of slow requests",
};
const READ: Wording = Wording {
    noun: "delayed read",
    label: "the leader did not confirm a read in time",
};

pub(super) struct SlowRequests;

impl Analyzer for SlowRequests {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "etcd-slow-requests",
            title: "etcd answers slowly",
            area: Area::ETCD,
            severity: Severity::Warning,
            role: Role::Symptom,
            layer: Some(Layer::Etcd),
            component: Some(COMPONENT),
            explanation: "A member keeps taking over a second for requests, or logs slow ones \
                without pause, and the API is slow with it. The usual causes are the \
                disk, a master short of CPU, and clients that list large \
                collections. Sparse entries of a few hundred milliseconds, and one \
                burst at a start, occur in every cluster.",
            remedy: "Check the masters' disk latency, and their CPU with `oc adm top \
                nodes -l node-role.kubernetes.io/master`. If the slow lines share a \
                key, find the client that lists it with `oc get apirequestcounts`.",
            risk: Risk::ReadOnly,
            references: vec![
                "etcd-io/etcd server/etcdserver/txn/util.go",
                "etcd-io/etcd server/etcdserver/read/read.go",
                "openshift/runbooks alerts/cluster-etcd-operator/etcdGRPCRequestsSlow.md",
            ],
        }
    }

    fn needs(&self) -> Needs {
        Needs::watching(&[&SLOW_APPLY, &SLOW_READ])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster.require_watched(&SLOW_APPLY)?;
        let applies = cluster.sightings(&SLOW_APPLY);
        let is_long = |sighting: &Sighting<'_>| sighting.capture("subsecond").is_empty();
        let long = Series::per_member(applies.iter().copied().filter(is_long));
        let all = Series::per_member(applies);
        let reads = Series::per_member(cluster.sightings(&SLOW_READ));

        let mut episodes = Vec::new();
        for (kind, bar, wording) in [(&long, OVER_A_SECOND, &LONG), (&reads, STUCK_READS, &READ)] {
            let found = kind
                .iter()
                .filter_map(|series| series.excerpt().or(series.episode(cluster, bar)));
            episodes.extend(found.map(|episode| (episode, wording)));
        }
        let stalls = episodes.iter().any(|(episode, _)| episode.active);
        if !stalls {
            let steady = all
                .iter()
                .filter_map(|series| steadily_slow(cluster, series));
            episodes.extend(steady.map(|episode| (episode, &SLOW)));
        }
        episode::keep_current(&mut episodes);
        if episodes.is_empty() {
            return Ok(Vec::new());
        }
        let title = format!(
            "Requests are slow on {}",
            members::naming(episode::members_of(&episodes))
        );
        let draft = episode::rest_on(Draft::new("etcd", title).suspects(service()), &episodes);
        // Delays of under a second make no client fail.
        Ok(vec![if stalls {
            draft.breaks(service())
        } else {
            draft
        }])
    }
}

fn steadily_slow<'s, 'a>(cluster: &Cluster<'_>, series: &'s Series<'a>) -> Option<Episode<'s, 'a>> {
    let sluggish = series.durations.quantile(0.5) >= Some(SLUGGISH_MEDIAN);
    series.episode(cluster, if sluggish { SLUGGISH } else { CONSTANT })
}
