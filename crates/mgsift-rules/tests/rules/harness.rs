//! The case harness itself, with a check that is simple enough to trust.

use mgsift_engine::{
    Analyzer, Area, Cluster, Description, Draft, Needs, Persistence, Risk, Role, Severity, Verdict,
    Watch, group_by,
};
use mgsift_rules::case::Case;

struct DiskOnFire;

fn watch() -> Watch {
    Watch::new("the disk is on fire")
}

impl Analyzer for DiskOnFire {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "disk-on-fire",
            title: "A disk is on fire",
            area: Area::OTHER,
            severity: Severity::Error,
            role: Role::Cause,
            layer: None,
            component: None,
            explanation: "It burns.",
            remedy: "Put it out.",
            risk: Risk::Disruptive,
            references: Vec::new(),
        }
    }

    fn needs(&self) -> Needs {
        Needs::default().watch(&watch())
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster.require_watched(&watch())?;
        let groups = group_by(cluster.sightings(&watch()), |sighting| sighting.origin());
        let drafts = groups.iter().filter_map(|(origin, sightings)| {
            Draft::new(origin, "Fire").seen(sightings, &Persistence::USUAL, "here")
        });
        Ok(drafts.collect())
    }
}

fn run(fields: &str) -> String {
    let case: Case =
        serde_yaml::from_str(&format!("{{name: a case, {fields}}}")).expect("a valid case");
    case.run(&DiskOnFire)
        .map_or_else(|failure| failure.to_string(), |()| "passed".into())
}

#[test]
fn tells_each_way_of_passing_and_failing() {
    let log = |more: &str| {
        format!(
            "logs: [{{container: shop/web/app, lines: [the disk is on fire], repeat: 9{more}}}]"
        )
    };
    let journal = |unit: &str| {
        format!("logs: [{{journal: {unit}, node: n1, lines: [the disk is on fire], repeat: 9}}]")
    };
    let event =
        "events: [{about: Pod/shop/web, reason: Fire, message: the disk is on fire, count: 9}]";
    let operator = "objects: [{kind: ClusterOperator, metadata: {name: dns}, status: {conditions: [{type: Degraded, status: True, lastTransitionTime: ago(2d), message: the disk is on fire}]}}]";
    let other_pod = "objects: [{kind: Pod, metadata: {name: other, namespace: elsewhere}}]";
    for (fields, result) in [
        (
            log("")
                + ", expect: warning, subject: Pod shop/web, findings: 1, cites: [on fire], says: [9 times]",
            "passed",
        ),
        (
            log(", from: 2h, until: 1h") + ", expect: recovered",
            "passed",
        ),
        (
            journal("kubelet") + ", expect: warning, subject: kubelet on n1",
            "passed",
        ),
        (
            journal("crio") + ", expect: warning, subject: crio on n1",
            "passed",
        ),
        (format!("{event}, expect: warning"), "passed"),
        (format!("{event}, {other_pod}, expect: recovered"), "passed"),
        (
            format!("{event}, {other_pod}, partial: [Pod], expect: warning"),
            "passed",
        ),
        (
            format!("{operator}, version: 4.14.3, updating_to: 4.15.0, expect: error"),
            "passed",
        ),
        (
            "paste: 'E0101 00:00:00.000000 1 x.go:1] the disk is on fire', expect: error".into(),
            "passed",
        ),
        ("expect: not-collected".into(), "passed"),
        ("expect: quiet".into(), "expected quiet, got not-collected"),
        (log("") + ", expect: quiet", "a false alarm"),
        (log(", until: 1h") + ", expect: warning", "a miss"),
        (log("") + ", expect: error", "expected error, got warning"),
        (
            log("") + ", expect: warning, findings: 2",
            "expected 2 finding",
        ),
        (
            log("") + ", expect: warning, subject: x",
            "no finding has the subject",
        ),
        (
            log("") + ", expect: warning, cites: [smoke]",
            "no evidence cites",
        ),
        (
            log("") + ", expect: warning, says: [smoke]",
            "no title, note or remedy says",
        ),
        (
            log(", from: 1m, until: 1h") + ", expect: quiet",
            "the case cannot be run",
        ),
    ] {
        let got = run(&fields);
        assert!(got.starts_with(result), "{fields}\n{got}");
    }
}
