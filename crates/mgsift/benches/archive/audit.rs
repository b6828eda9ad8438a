//! Times the reading of a generated audit log beside `gzip -t` and `zcat | jq`.

use std::error::Error;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::Command;

use bytesize::ByteSize;
use fastrand::Rng;
use flate2::{Compression, write::GzEncoder};
use jiff::{SignedDuration, Timestamp};
use tabled::settings::Style;

use crate::measure::{self, Run};

const USERS: u32 = 100_000;
const OBJECTS: u32 = 100_000;
const START: Timestamp = Timestamp::constant(1_741_046_400, 0);
const PAUSE: SignedDuration = SignedDuration::from_millis(5);
const MOST_BYTES: u64 = 200_000_000;
const FLOODER: &str = "system:serviceaccount:inventory:sync";
/// Each verb with its share of the requests, in percent.
const VERBS: [(&str, u32); 7] = [
    ("get", 45),
    ("list", 12),
    ("watch", 8),
    ("update", 20),
    ("patch", 7),
    ("create", 5),
    ("delete", 3),
];

/// Prints a table, and fails if mgsift is slower than `gzip -t` or takes too much memory.
pub(crate) fn check(
    binary: &Path,
    log: &Path,
    size: ByteSize,
    seed: u64,
    runs: u32,
) -> Result<(), Box<dyn Error>> {
    eprintln!("generating: {size} of audit events");
    generate(log, size.0, seed)?;
    // A fast run that misses the fault has measured nothing.
    let first = measure::first_title(binary, log)?;
    if !first.contains(FLOODER) {
        return Err(format!("the first finding is not the planted flood but: {first}").into());
    }
    let mgsift = &*binary.to_string_lossy();
    let count = "zcat \"$0\" | jq -r .user.username | sort | uniq -c | sort -rn | head -20";
    let contestants: [(&str, &[&str], u32); 4] = [
        ("`gzip -t`", &["gzip", "-t"], runs),
        ("`mgsift analyze`", &[mgsift, "analyze"], runs),
        (
            "`mgsift audit --top user`",
            &[mgsift, "audit", "--top", "user", "--from"],
            runs,
        ),
        (
            "`zcat`, `jq`, `sort` and `uniq`",
            &["bash", "-o", "pipefail", "-c", count],
            1,
        ),
    ];
    let mut results: [Vec<Run>; 4] = Default::default();
    for round in 0..runs {
        for ((name, words, rounds), runs) in contestants.iter().zip(&mut results) {
            if round < *rounds {
                eprintln!("measuring: {name}");
                runs.push(measure::run(
                    Command::new(words[0]).args(&words[1..]).arg(log),
                )?);
            }
        }
    }
    let wall = |runs: &[Run]| measure::median(runs.iter().map(|run| run.wall)).unwrap_or_default();
    let mut rows = vec![["Command", "Time", "× `gzip -t`", "Peak memory"].map(String::from)];
    let mut misses = Vec::new();
    for ((name, words, _), runs) in contestants.iter().zip(&results) {
        // A finding ends with 1, and `head` makes its pipe end with 141.
        if runs
            .iter()
            .any(|run| !matches!(run.code, Some(0 | 1 | 141)))
        {
            return Err(format!("{name} failed").into());
        }
        let ratio = wall(runs).div_duration_f64(wall(&results[0]));
        let peak = runs.iter().map(|run| run.peak_bytes).max().unwrap_or(0);
        misses.extend((words[0] == mgsift && (ratio > 1.0 || peak > MOST_BYTES)).then_some(*name));
        let (time, peak) = (wall(runs).as_secs_f64(), ByteSize(peak).display().si());
        rows.push([
            name.to_string(),
            format!("{time:.1} s"),
            format!("{ratio:.2}"),
            peak.to_string(),
        ]);
    }
    println!("{}", tabled::Table::from_iter(rows).with(Style::markdown()));
    match misses.is_empty() {
        true => Ok(()),
        false => Err(format!("too slow or too large: {}", misses.join(", ")).into()),
    }
}

/// Random requests, and in the last tenth a flood among them.
pub(crate) fn generate(path: &Path, bytes: u64, seed: u64) -> io::Result<()> {
    let gzip = GzEncoder::new(File::create(path)?, Compression::default());
    let (mut out, mut rng) = (
        BufWriter::with_capacity(1 << 20, gzip),
        Rng::with_seed(seed),
    );
    let (mut written, mut time) = (0, START);
    while written < bytes {
        time += PAUSE;
        let floods = written > bytes / 10 * 9 && rng.u8(..4) > 0;
        let events = events(&mut rng, time, floods);
        out.write_all(events.as_bytes())?;
        written += events.len() as u64;
    }
    out.into_inner()?.finish()?.flush()
}

/// The stages of one request.
fn events(rng: &mut Rng, time: Timestamp, floods: bool) -> String {
    let mut share = rng.u32(..100);
    let picked = VERBS
        .iter()
        .find(|(_, own)| share.checked_sub(*own).map(|rest| share = rest).is_none());
    let (number, object) = (rng.u32(..USERS), rng.u32(..OBJECTS));
    let (user, verb, code) = match (number % 4, picked.map_or("get", |(verb, _)| verb)) {
        _ if floods => (FLOODER.into(), "list", 429),
        (0, verb) => (format!("user-{number}"), verb, 200),
        (1, verb) => (
            format!(
                "system:serviceaccount:team-{}:deployer-{number}",
                number % 900
            ),
            verb,
            200,
        ),
        (_, verb) => (
            format!(
                "system:serviceaccount:openshift-{}:operator-{number}",
                number % 60
            ),
            verb,
            200,
        ),
    };
    let (code, decision) = match rng.u8(..50) {
        0 if !floods => (403, "forbid"),
        _ => (code, "allow"),
    };
    let resource = ["configmaps", "secrets", "pods", "services"][object as usize % 4];
    let (namespace, id) = (object % 900, rng.u128(..));
    let stage = |stage: &str, micros| {
        let end = time + SignedDuration::from_micros(micros);
        format!(
            r#"{{"kind":"Event","apiVersion":"audit.k8s.io/v1","level":"Metadata","auditID":"{id:032x}","stage":"{stage}","requestURI":"/api/v1/namespaces/team-{namespace}/{resource}/object-{object}?fieldManager=sync\u0026timeout=30s","verb":"{verb}","user":{{"username":"{user}","uid":"9f286c42-4459-422f-8244-{number:012x}","groups":["system:serviceaccounts","system:authenticated"],"extra":{{"authentication.kubernetes.io/pod-name":["client-{number}"]}}}},"sourceIPs":["10.128.{}.{}"],"userAgent":"client/v1.31.1 (linux/amd64) kubernetes/df11db1","objectRef":{{"resource":"{resource}","namespace":"team-{namespace}","name":"object-{object}","apiVersion":"v1"}},"responseStatus":{{"metadata":{{}},"code":{code}}},"requestReceivedTimestamp":"{time:.6}","stageTimestamp":"{end:.6}","annotations":{{"authorization.k8s.io/decision":"{decision}","authorization.k8s.io/reason":"RBAC: allowed by RoleBinding \"edit/team-{namespace}\" of ClusterRole \"edit\" to Group \"system:authenticated\""}}}}"#,
            number / 250 % 250,
            number % 250,
        ) + "\n"
    };
    let started = if verb == "watch" {
        stage("ResponseStarted", 300)
    } else {
        String::new()
    };
    started + &stage("ResponseComplete", rng.i64(400..4000))
}
