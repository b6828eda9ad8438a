//! The answers on real archives. Each value was also worked out from the raw files, in Python.

use mgsift_archive::Input;
use mgsift_engine::Area;
use mgsift_overview::for_reports::{self, Extent};
use mgsift_overview::{etcd, status};
use serde_json::{Value, json};

use super::assert_holds;
use crate::support::corpus;

/// What `status` and `etcd` answer and what a report says is in motion, from one reading.
fn answers(archive: &str) -> Value {
    let mut checks = mgsift_analyzers::all();
    checks.retain(|check| check.describe().area == Area::ETCD);
    let needs = mgsift_engine::needs_of(checks.iter().copied()).and(status::needs());
    let inputs = Input::from_arguments(&[corpus(archive)]);
    let index = mgsift_index::load(&inputs, needs, &Default::default()).expect("an archive");
    let mut report = mgsift_engine::diagnose(&index, &checks);
    for_reports::add(&mut report, &index, Extent::Brief);
    let mut answers = json!(status::status(&index));
    answers["etcd"] = json!(etcd::etcd(&index, &report));
    answers["in_motion"] = json!(report.overview.map(|it| it.in_motion));
    answers
}

/// The count, the median, the 99th percentile and the maximum of each member's slow applies.
fn assert_applies(answers: &Value, expected: [(u64, [f64; 3]); 3]) {
    for (member, (count, exact)) in expected.into_iter().enumerate() {
        let log = &answers["etcd"]["members"][member]["log"];
        assert_holds(
            log,
            json!({"/slow_applies/count": count, "/slow_applies/long": 0, "/slow_fsyncs/count": 0}),
        );
        for ((name, error), exact) in [("p50", 0.07), ("p99", 0.07), ("max", 1e-5)]
            .into_iter()
            .zip(exact)
        {
            let given = log["slow_applies"]["seconds"][name].as_f64().unwrap_or(0.0);
            assert!(
                (given - exact).abs() <= exact * error,
                "{name} of {member}: {given}"
            );
        }
    }
}

#[test]
#[ignore = "needs MGSIFT_CORPUS"]
fn a_healthy_cluster_in_a_roll_out() {
    let answers = answers("rollout-gcp-4.18.tar.gz");
    assert_holds(
        &answers,
        json!({
            "/release/channel": "",
            "/release/update": null,
            "/release/history/0/ended_at": "2024-10-24T13:36:58Z",
            "/platform/region": "us-central1",
            "/network/type": "OVNKubernetes",
            "/network/mtu": 1360,
            "/proxy/https": null,
            "/nodes/ready": 6,
            "/nodes/roles": {"master": 3, "worker": 3},
            "/operators/ready": 33,
            "/operators/complete": true,
            "/in_motion": ["operators authentication and kube-apiserver are progressing"],
            "/pools/unusual": [],
            "/add_ons/installed": [],
            "/pods/collected": 314,
            "/pods/ready": 220,
            "/pods/unready": 2,
            "/pods/terminating": 3,
            "/pods/failed": 10,
            "/pods/unusual/0/grade": "changing",
            "/alerts/alerts/0/name": "AlertmanagerReceiversNotConfigured",
            "/alerts/alerts/0/since": "2024-10-24T13:31:56Z",
            "/alerts/alerts/8/on": "pdb openshift-oauth-apiserver/oauth-apiserver-pdb",
            "/alerts/alerts/8/fires_at": "2024-10-24T15:43:35Z",
            "/etcd/verdict": "sound",
            "/etcd/leader": "ci-op-2fcpj5j6-f6035-2lklf-master-2",
            "/etcd/term": 9,
            "/etcd/elections/count": 2,
            "/etcd/elections/terms/2/beginning": "hand-over",
            "/etcd/database/bytes": 90_292_224,
            "/etcd/database/quota_bytes": 8u64 << 30,
            "/etcd/alarms": [],
            "/etcd/objects/0": {"resource": "events", "count": 9291},
            "/etcd/members/0/log/compactions": 14,
            "/etcd/members/0/log/defragmentations": ["2024-10-24T13:37:09Z"],
            "/etcd/lacking": [],
            "/lacking": [],
        }),
    );
    assert_applies(
        &answers,
        [
            (10, [0.298_966, 0.530_847, 0.530_847]),
            (13, [0.451_637, 0.461_257, 0.461_257]),
            (1, [0.431_349; 3]),
        ],
    );
}

#[test]
#[ignore = "needs MGSIFT_CORPUS"]
fn a_healthy_cluster_whose_etcd_was_slow_at_its_install() {
    let answers = answers("healthy-aws-4.8.tar.xz");
    assert_holds(
        &answers,
        json!({
            "/operators/ready": 31,
            "/operators/unusual": [],
            "/nodes/kubelet_versions": {"v1.21.1+38b3ecc": 6},
            "/in_motion": [],
            "/pods/collected": 239,
            "/pods/ready": 183,
            "/pods/unusual": [],
            "/etcd/verdict": "sound",
            "/etcd/leader": "ip-10-0-195-177.ec2.internal",
            "/etcd/elections/count": 1,
            "/etcd/database/bytes": 116_129_792,
            "/etcd/database/quota_bytes": 7_516_192_768u64,
            "/etcd/members/2/log/apply_threshold_seconds": 0.1,
            "/etcd/objects": [],
        }),
    );
    assert_applies(
        &answers,
        [
            (0, [0.0; 3]),
            (0, [0.0; 3]),
            (590, [0.154_277, 0.339_349, 0.351_465]),
        ],
    );
}

#[test]
#[ignore = "needs MGSIFT_CORPUS"]
fn two_stuck_add_ons_among_their_copies() {
    let answers = answers("stuck-operators-vsphere-4.8.tar.xz");
    assert_holds(
        &answers,
        json!({
            "/release/version": "4.8.11",
            "/network/type": "OpenShiftSDN",
            "/add_ons/installed": [
                {"name": "image-caching-operator.v0.0.1", "namespace": "cfe-test-namespace", "phase": "Pending"},
                {"name": "projectrequestlimits.v0.0.1", "namespace": "cfe-test-namespace", "phase": "Installing"},
            ],
            "/pods/collected": 248,
            "/alerts/alerts/2/name": "CsvAbnormalOver30Min",
            "/alerts/alerts/2/since": "2021-09-14T10:12:53Z",
            "/etcd/verdict": "sound",
            "/etcd/term": 6,
            "/etcd/elections/count": 2,
        }),
    );
}
