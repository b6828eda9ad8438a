use std::process::Command;

use serde_json::{Value, json};

use super::{Gather, column, lab};
use crate::support::{Run, command, mgsift, root, run};

const LABS: [&str; 4] = [
    "apiserver-outage",
    "endpoints-lock",
    "healthy",
    "selector-downgrade",
];

fn sweep(inputs: &[String], flags: &[&str]) -> Run {
    run(command().arg("sweep").args(inputs).args(flags), b"")
}

fn signature<'a>(sweep: &'a Value, name: &str) -> &'a Value {
    let signatures = sweep["signatures"].as_array().expect("an array");
    signatures
        .iter()
        .find(|one| one["name"] == name)
        .expect(name)
}

#[test]
fn counts_checks_and_patterns_and_goes_on_past_a_bad_archive() {
    let whole = std::fs::read(root().join(lab("healthy"))).unwrap();
    let folder = Gather::new()
        .file("cut.tar.gz", &whole[..whole.len() * 3 / 4])
        .file("empty.tar.gz", "");
    let mut inputs = Vec::from(LABS.map(lab));
    inputs.extend(
        ["cut.tar.gz", "empty.tar.gz", "missing.tar.gz"]
            .map(|name| format!("{}/{name}", folder.path())),
    );
    let flags = [
        "--match",
        "127.0.0.1:16443: connect",
        "--match",
        "SyncingFailed",
        "-o",
        "json",
    ];
    let forward = sweep(&inputs, &flags);
    let json = forward.json();
    assert_eq!(forward.code, 3);
    assert_eq!(
        column(&json["inputs"], "status")[..4],
        ["damaged", "unreadable", "unreadable", "analysed"]
    );
    assert_eq!(json["clusters"]["total"], 5);
    assert_eq!(
        signature(&json, "ccm-downgrade-selector")["hits"]["by_version"],
        json!({"4.11": 1})
    );
    assert_eq!(signature(&json, "apiserver-unreachable")["recovered"], 1);
    for pattern in [flags[1], flags[3]] {
        assert_eq!(signature(&json, pattern)["hits"]["total"], 1, "{pattern}");
    }
    inputs.reverse();
    assert_eq!(
        forward.stdout,
        sweep(&inputs, &[&flags[..], &["--threads", "1"]].concat()).stdout
    );
    assert!(
        sweep(&inputs, &[])
            .stdout
            .lines()
            .any(|line| line.starts_with("leader-election-lock") && line.contains("1 of 5"))
    );
    assert_eq!(sweep(&inputs[..1], &[]).code, 2);
}

#[test]
fn saved_results_count_as_their_archives_do() {
    let direct = sweep(&LABS.map(lab), &["-o", "json"]);
    let reports = LABS.map(|name| mgsift([&lab(name), "-o", "json"]).stdout);
    let rows = sweep(&LABS.map(lab), &["-o", "jsonl"]).stdout;
    assert_eq!((direct.code, rows.lines().count()), (0, LABS.len()));
    for saved in [
        reports.concat(),
        format!("[{}]", reports.join(",")),
        rows,
        direct.stdout.clone(),
    ] {
        let merged = run(
            command().args(["sweep", "-", "-o", "json"]),
            saved.as_bytes(),
        );
        assert_eq!(merged.json()["signatures"], direct.json()["signatures"]);
    }
    let folder = Gather::new().file("cut.json", reports.concat() + &reports[0][..200]);
    let cut = sweep(
        &[format!("{}/cut.json", folder.path())],
        &["--only", "leader-election-lock", "-o", "json"],
    );
    assert_eq!((cut.code, &cut.json()["clusters"]["total"]), (3, &4.into()));
    assert_eq!(
        column(&cut.json()["signatures"], "name"),
        ["leader-election-lock"]
    );
}

#[test]
fn divides_by_period_and_keeps_archive_text_as_text() {
    let row = |day: u32, hits: Value| {
        let time = format!("2024-05-{day:02}T10:00:00Z");
        json!({"schema_version": 1, "input": "<script>x", "status": "analysed", "platform": "<b>", "collected_at": time, "hits": hits, "matches": {}, "checks": {}})
    };
    let hit = json!([{"rule": "some-rule", "severity": "error", "title": "<img src=x>"}]);
    let rows = format!(
        "{}\n{}\n{}\n",
        row(1, json!([])),
        row(4, hit.clone()),
        row(4, hit)
    );
    let render = |format| {
        run(
            command().args(["sweep", "-", "-o", format]),
            rows.as_bytes(),
        )
    };
    assert!(render("text").stdout.contains("···█"));
    assert_eq!(
        render("json").json()["signatures"][0]["hits"]["by_period"],
        json!({"2024-05-04": 2})
    );
    let html = render("html").stdout;
    assert!(html.contains(r#"title="2024-05-04: 2 of 2""#), "{html}");
    assert!(!html.contains("<script") && !html.contains("<img") && !html.contains("://"));
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_spreads_the_work() {
    let flags = ["--match", "refused", "-o"];
    let direct = sweep(&LABS.map(lab), &[&flags[..], &["json"]].concat());
    let spread = |job: &[&str]| {
        let mut parallel = Command::new("parallel");
        parallel
            .current_dir(root())
            .args(["-j2", "--quote", env!("CARGO_BIN_EXE_mgsift")])
            .args(job)
            .arg(":::")
            .args(LABS.map(lab));
        run(
            command().args(["sweep", "-", "-o", "json"]),
            run(&mut parallel, b"").stdout.as_bytes(),
        )
    };
    assert_eq!(
        spread(&[&["sweep", "{}"], &flags[..], &["jsonl"]].concat()).stdout,
        direct.stdout
    );
    let from_reports = spread(&["analyze", "{}", "-o", "json"]).json();
    assert_eq!(
        from_reports["signatures"].as_array().unwrap()[..],
        direct.json()["signatures"].as_array().unwrap()[1..]
    );
}

#[test]
fn a_folder_stands_for_its_clusters_and_each_gets_its_cause() {
    let read = |path: &str| std::fs::read(root().join(path)).unwrap();
    let secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: a, namespace: b}\nstringData:\n  password: Zq7HLjzRrqnWDuLl27xK\n";
    let folder = Gather::new()
        .file("runs/a.tgz", read(&lab("selector-downgrade")))
        .file("runs/b.tgz", read(&lab("healthy")))
        .file("runs/c/secret.yaml", secret)
        .file("runs/d/secret.yaml", secret);
    let run = sweep(&[format!("{}/runs", folder.path())], &[]);
    let lines: Vec<&str> = run.stdout.lines().collect();
    assert_eq!(
        (run.code, lines[0]),
        (0, "4 inputs: 4 analysed."),
        "{run:?}"
    );
    assert!(lines[3].starts_with("ccm-downgrade-selector"), "{run:?}");
    assert!(run.stdout.contains("archive-holds-credentials"), "{run:?}");
    let last = lines[lines.len() - 1];
    assert!(
        last.contains("runs/a.tgz") && last.contains("The downgrade cannot"),
        "{run:?}"
    );
    // The directory of one gather stays one input, whatever it holds.
    let gather = Gather::new()
        .file("a.tgz", read(&lab("healthy")))
        .file("b.tgz", read(&lab("healthy")));
    assert!(
        sweep(&[gather.path().into()], &[])
            .stdout
            .starts_with("1 input:")
    );
}

#[test]
fn a_folder_of_unpacked_clusters_is_told_by_their_ids() {
    let version = |id| {
        format!(
            "apiVersion: config.openshift.io/v1\nkind: ClusterVersion\nmetadata: {{name: version}}\nspec: {{clusterID: {id}}}\n"
        )
    };
    let folder = Gather::new()
        .file("runs/a/cv.yaml", version("a"))
        .file("runs/b/cv.yaml", version("b"));
    let run = sweep(&[format!("{}/runs", folder.path())], &[]);
    assert!(run.stdout.starts_with("2 inputs: 2 analysed."), "{run:?}");
}
