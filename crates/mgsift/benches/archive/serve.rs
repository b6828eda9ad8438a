//! Holds `mgsift serve` to its limits: how soon it is ready, how fast it answers, and its memory.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/e2e/serving/client.rs"]
mod client;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bytesize::ByteSize;

use crate::generate::{self, Shape};
use crate::logs::Mix;
use crate::measure::{self, median};
use client::{Connection, Server, TABLE};

const MOST_READY_RATIO: f64 = 1.5;
const MOST_GET: Duration = Duration::from_millis(5);
const MOST_LIST: Duration = Duration::from_millis(100);
const MOST_BYTES: u64 = 150_000_000;
/// For ten times the logs.
const MOST_GROWTH: f64 = 1.25;
const CLIENTS: usize = 20;

/// Prints the rows, and counts those that miss their limit.
#[derive(Default)]
struct Rows {
    missed: usize,
}

/// `log_bytes` is the larger of the two sizes at which memory is compared.
pub(crate) fn check(
    inputs: &[PathBuf],
    scratch: &Path,
    log_bytes: u64,
    runs: u32,
) -> Result<(), Box<dyn Error>> {
    let mut rows = Rows::default();
    println!("| Input | Measure | Result | Limit |\n|---|---|---|---|");
    for input in inputs {
        answers(input, runs, &mut rows)?;
    }
    growth(&scratch.join("generated.tar.gz"), log_bytes, &mut rows)?;
    match rows.missed {
        0 => Ok(()),
        count => Err(format!("{count} rows miss their limit").into()),
    }
}

fn answers(input: &Path, runs: u32, rows: &mut Rows) -> Result<(), Box<dyn Error>> {
    let name = input.file_name().unwrap_or_default().to_string_lossy();
    let (mut analyses, mut starts, mut lists, mut documents) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for _ in 0..runs {
        analyses.push(measure::run(&mut measure::analyze(Path::new(crate::BUILT), input))?.wall);
        let start = Instant::now();
        let server = Server::start([input]);
        starts.push(start.elapsed());
        // As `oc get pods -A` would ask, on a new connection to a server that has answered nothing.
        lists.push(time(
            &mut server.connect(),
            "/api/v1/pods?limit=500",
            &[TABLE],
        )?);
        documents.push(time(&mut server.connect(), "/api/v1/pods?limit=500", &[])?);
    }
    let [analysis, ready, list, document] =
        [analyses, starts, lists, documents].map(|it| median(it.into_iter()).unwrap_or_default());
    let ratio = ready.div_duration_f64(analysis);
    let result = format!("{}, {ratio:.2} × `analyze`", milliseconds(ready));
    rows.add(
        &name,
        "Ready",
        &result,
        &format!("{MOST_READY_RATIO} ×"),
        ratio <= MOST_READY_RATIO,
    );

    let server = Server::start([input]);
    let (pods, logs) = pods_and_logs(&server);
    let mut client = server.connect();
    let gets: Vec<Duration> = pods
        .iter()
        .map(|pod| time(&mut client, pod, &[]))
        .collect::<Result<_, _>>()?;
    let slowest = gets.iter().copied().max().ok_or("the input has no pods")?;
    let get = median(gets.into_iter()).unwrap_or_default();
    let result = format!(
        "{}, the slowest {}",
        milliseconds(get),
        milliseconds(slowest)
    );
    rows.add(
        &name,
        "Get a pod",
        &result,
        &milliseconds(MOST_GET),
        get < MOST_GET,
    );
    let measure = format!("`pods -A`, of {}", pods.len());
    rows.add(
        &name,
        &measure,
        &milliseconds(list),
        &milliseconds(MOST_LIST),
        list < MOST_LIST,
    );
    rows.add(
        &name,
        "`pods -A -o json`",
        &milliseconds(document),
        "–",
        true,
    );

    read_at_once(&server, &[lists_of_every_type(&server), logs].concat());
    let peak = peak_bytes(&server)?;
    let measure = format!("Peak memory, once {CLIENTS} clients have read every object and log");
    rows.add(
        &name,
        &measure,
        &size(peak),
        &size(MOST_BYTES),
        peak < MOST_BYTES,
    );
    Ok(())
}

/// With one node, a few logs hold most of the bytes.
fn growth(archive: &Path, most_bytes: u64, rows: &mut Rows) -> Result<(), Box<dyn Error>> {
    let served_and_peak = |log_bytes| -> Result<(u64, u64), Box<dyn Error>> {
        eprintln!("generating: about {} of logs", size(log_bytes));
        let shape = Shape {
            seed: 1,
            nodes: 1,
            log_bytes,
            mix: Mix::Usual,
        };
        generate::archive(shape, archive)?;
        let server = Server::start([archive]);
        let (_, logs) = pods_and_logs(&server);
        let mut client = server.connect();
        let served = logs.iter().map(|log| drain(&mut client, log).1).sum();
        Ok((served, peak_bytes(&server)?))
    };
    let (few, low) = served_and_peak(most_bytes / 10)?;
    let (many, high) = served_and_peak(most_bytes)?;
    let name = format!("{} of logs, and {}", size(few), size(many));
    // A server that cuts its logs short has measured nothing.
    if many <= 9 * few {
        return Err(format!("it served {name}, not ten times as much").into());
    }
    let growth = high as f64 / low as f64;
    let result = format!("{} and {}, {growth:.2} ×", size(low), size(high));
    let measure = "Peak memory, once every log has been read";
    rows.add(
        &name,
        measure,
        &result,
        &format!("{MOST_GROWTH} ×"),
        growth <= MOST_GROWTH,
    );
    Ok(())
}

impl Rows {
    fn add(&mut self, input: &str, measure: &str, result: &str, limit: &str, is_met: bool) {
        self.missed += usize::from(!is_met);
        let mark = if is_met { "" } else { ", missed" };
        println!("| {input} | {measure} | {result} | {limit}{mark} |");
    }
}

fn time(client: &mut Connection<'_>, path: &str, headers: &[&str]) -> Result<Duration, String> {
    let start = Instant::now();
    match client.get(path, headers).status {
        200 => Ok(start.elapsed()),
        status => Err(format!("{path} is answered with {status}")),
    }
}

/// The status and the length of an answer, which is not kept.
fn drain(client: &mut Connection<'_>, path: &str) -> (u16, u64) {
    client.ask("GET", path, &[], b"").expect("a request");
    let head = client.head().expect("a response");
    let chunks = std::iter::from_fn(|| client.piece().expect("a whole body"));
    (head.status, chunks.map(|chunk| chunk.len() as u64).sum())
}

fn read_at_once(server: &Server, paths: &[String]) {
    std::thread::scope(|scope| {
        for first in 0..CLIENTS {
            scope.spawn(move || {
                let mut client = server.connect();
                for path in paths.iter().skip(first).step_by(CLIENTS) {
                    let (status, _) = drain(&mut client, path);
                    // A log may not have been collected.
                    assert!(
                        status == 200 || (status == 400 && path.contains("/log?")),
                        "{path}: {status}"
                    );
                }
            });
        }
    });
}

fn pods_and_logs(server: &Server) -> (Vec<String>, Vec<String>) {
    let (mut pods, mut logs) = (Vec::new(), Vec::new());
    for pod in items(&server.get("/api/v1/pods").json()["items"]) {
        let [namespace, name] = ["namespace", "name"].map(|key| text(&pod["metadata"][key]));
        let path = format!("/api/v1/namespaces/{namespace}/pods/{name}");
        let containers = items(&pod["spec"]["containers"]);
        logs.extend(
            containers
                .map(|it| format!("{path}/log?timestamps=true&container={}", text(&it["name"]))),
        );
        pods.push(path);
    }
    (pods, logs)
}

fn lists_of_every_type(server: &Server) -> Vec<String> {
    let groups = server.get("/apis").json();
    let versions = items(&groups["groups"]).flat_map(|group| items(&group["versions"]));
    let roots = versions.map(|it| format!("/apis/{}", text(&it["groupVersion"])));
    let mut lists = Vec::new();
    for root in roots.chain(["/api/v1".into()]) {
        let resources = server.get(&root).json();
        let listable = items(&resources["resources"])
            .filter(|it| items(&it["verbs"]).any(|verb| verb == "list"));
        lists.extend(listable.map(|it| format!("{root}/{}", text(&it["name"]))));
    }
    lists
}

fn items(list: &serde_json::Value) -> impl Iterator<Item = &serde_json::Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &serde_json::Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn peak_bytes(server: &Server) -> Result<u64, Box<dyn Error>> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id()))?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kibibytes: u64 = peak
        .ok_or("no peak")?
        .trim_end_matches("kB")
        .trim()
        .parse()?;
    Ok(kibibytes << 10)
}

fn milliseconds(time: Duration) -> String {
    format!("{:.1} ms", time.as_secs_f64() * 1000.0)
}

fn size(bytes: u64) -> String {
    ByteSize(bytes).display().si().to_string()
}
