//! Whatever checks claim, their links form trees.

use std::collections::HashSet;

use fastrand::Rng;
use jiff::{SignedDuration, Timestamp};
use mgsift_archive::Input;
use mgsift_diagnosis::{Finding, FindingId};
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Draft, Facility, Layer, Needs, Risk, Role,
    Severity, Topic, Verdict, diagnose, kinds, needs_of,
};

const NODE: &str = "apiVersion: v1\nkind: Node\nmetadata:\n  name: node-1\n";

#[test]
fn every_link_resolves_and_none_forms_a_cycle() {
    let input = Input::Files {
        name: "random".into(),
        files: vec![(
            "cluster-scoped-resources/core/nodes/node-1.yaml".into(),
            NODE.into(),
        )],
    };
    let index =
        mgsift_index::load(&[input], needs_of([]), &Default::default()).expect("a readable input");
    let mut links = 0;
    for seed in 0..200 {
        let findings = diagnose(&index, &[&Arbitrary(seed)]).findings;
        assert_eq!(findings.len(), Arbitrary::FINDINGS, "seed {seed}");
        assert!(findings[0].explained_by.is_none(), "seed {seed}");
        let cause_of = |symptom: &&Finding| {
            let id = symptom.explained_by.as_ref()?.finding;
            let cause = findings
                .iter()
                .find(|other| other.id == id)
                .expect("a cause in the report");
            assert_eq!(cause.state, symptom.state, "seed {seed}");
            assert!(cause.severity >= symptom.severity, "seed {seed}");
            Some(cause)
        };
        for finding in &findings {
            let mut chain = std::iter::successors(Some(finding), cause_of);
            assert!(
                chain.nth(findings.len()).is_none(),
                "a cycle with seed {seed}"
            );
        }
        assert_chains_are_trees(&findings);
        links += findings
            .iter()
            .filter(|finding| finding.explained_by.is_some())
            .count();
    }
    assert!(links > 1000, "only {links} links were tested");
}

/// Each active finding is in one step of one chain, and each object in at most one step of each.
fn assert_chains_are_trees(findings: &[Finding]) {
    let mut told: Vec<FindingId> = Vec::new();
    for finding in findings {
        let mut objects = HashSet::new();
        for (position, step) in finding.chain.iter().enumerate() {
            let parent = step.dependency.as_ref().map(|it| it.on);
            assert!(parent.map_or(position == 0, |parent| parent < position));
            assert!(step.object.iter().all(|it| objects.insert(it)));
            told.extend(&step.findings);
        }
    }
    told.sort();
    let active = findings.iter().filter(|it| it.is_active());
    assert_eq!(told, Vec::from_iter(active.map(|it| it.id)));
}

/// A check whose findings break, suspect and quote a few topics at random.
struct Arbitrary(u64);

impl Arbitrary {
    const FINDINGS: usize = 24;
}

impl Analyzer for Arbitrary {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "arbitrary",
            title: "Arbitrary",
            area: Area::NODES,
            severity: Severity::Error,
            role: Role::Cause,
            layer: None,
            component: None,
            explanation: "",
            remedy: "",
            risk: Risk::ReadOnly,
            references: Vec::new(),
        }
    }

    fn needs(&self) -> Needs {
        Needs::default()
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let node = cluster.get(&kinds::NODE, "", "node-1").expect("the node");
        let mut rng = Rng::with_seed(self.0);
        let cited = |number| {
            draft(number, &mut rng).cite(Citation::field(node.at("metadata.name"), "here"))
        };
        Ok((0..Self::FINDINGS).map(cited).collect())
    }
}

fn draft(number: usize, rng: &mut Rng) -> Draft {
    let topics = [
        Topic::node("node-1"),
        Topic::operator("etcd"),
        Topic::operator("ingress"),
        Topic::pool("worker"),
        Topic::object(&kinds::POD, "openshift-etcd", "etcd-1"),
        Topic::object(&kinds::DEPLOYMENT, "openshift-ingress", "router-default"),
        Topic::Address("10.0.0.1:443".into()),
        Facility::Capacity.into(),
    ];
    let messages = [
        "",
        "etcdserver: no leader",
        "node-1 is gone",
        "dial tcp 10.0.0.1:443",
        "daemonset",
    ];
    let draft = Draft::new(number, "Arbitrary")
        .breaks(pick(rng, &topics))
        .breaks(pick(rng, &topics))
        .suspects(pick(rng, &topics))
        .quoting(pick(rng, &messages))
        .role(pick(rng, &[Role::Cause, Role::Symptom, Role::SafetyNet]))
        .layer(pick(rng, &[Layer::Nodes, Layer::Etcd, Layer::Applications]))
        .severity(pick(
            rng,
            &[Severity::Error, Severity::Warning, Severity::Info],
        ))
        .since(Some(
            Timestamp::UNIX_EPOCH + SignedDuration::from_mins(rng.i64(0..90)),
        ));
    match rng.u8(0..12) {
        0 => draft.planned(),
        1 | 2 => draft.recovered(None),
        _ => draft,
    }
}

fn pick<T: Clone>(rng: &mut Rng, among: &[T]) -> T {
    among[rng.usize(..among.len())].clone()
}
