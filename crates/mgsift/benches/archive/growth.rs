//! Holds every command to its growth: ten times the input may cost twelve times the time.

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::measure;

const MOST_GROWTH: f64 = 12.0;
const INPUTS: [&str; 4] = ["bindings", "crashing-pods", "dead-nodes", "long-message"];
/// `IN` stands for the input, `SMALL` for its smaller size, and `OUT` for a file to write.
const COMMANDS: [&str; 24] = [
    "analyze IN",
    "analyze IN --all -o html",
    "analyze IN --redact -o json",
    "bundle IN --to OUT --force",
    "status --from IN",
    "upgrade-check --from IN",
    "certs --from IN",
    "top nodes --from IN",
    "top pods --from IN",
    "get pods -A -o wide --from IN",
    "describe pods -A --from IN",
    "describe nodes --from IN",
    "describe co --from IN",
    "why pods -A --from IN",
    "why nodes --from IN",
    "why co --from IN",
    "events -A --from IN",
    "can-i list pods --as ann --from IN",
    "grep e --from IN",
    "timeline --from IN",
    "errors --from IN",
    "diff IN IN",
    "diff SMALL IN",
    "sweep IN",
];

/// Prints a row for each command and input, and fails if any grows too fast.
pub(crate) fn check(scratch: &Path, runs: u32) -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testdata/growth");
    let output = scratch.join("bundle.tar.gz");
    let mut too_fast = 0;
    println!(
        "| Input | Command | CPU time | On ten times the input | Growth |\n|---|---|---|---|---|"
    );
    for name in INPUTS {
        for line in COMMANDS {
            let time = |size| {
                cpu_time(
                    line,
                    &folder.join(format!("{name}-{size}.tgz")),
                    &output,
                    runs,
                )
            };
            let (small, large) = (time("1x")?.as_secs_f64(), time("10x")?.as_secs_f64());
            let growth = large / small;
            too_fast += usize::from(growth > MOST_GROWTH);
            println!("| {name} | `{line}` | {small:.3} s | {large:.3} s | {growth:.1} |");
        }
    }
    match too_fast {
        0 => Ok(()),
        count => Err(format!("{count} rows grow more than {MOST_GROWTH} times").into()),
    }
}

fn cpu_time(
    line: &str,
    input: &Path,
    output: &Path,
    runs: u32,
) -> Result<Duration, Box<dyn Error>> {
    let small = input.to_string_lossy().replace("-10x.tgz", "-1x.tgz");
    let mut command = Command::new(env!("CARGO_BIN_EXE_mgsift"));
    command.args(line.split(' ').map(|word| match word {
        "IN" => input.as_os_str(),
        "OUT" => output.as_os_str(),
        "SMALL" => small.as_ref(),
        word => word.as_ref(),
    }));
    let mut times = Vec::new();
    for _ in 0..runs {
        let run = measure::run(&mut command)?;
        if !matches!(run.code, Some(0 | 1 | 3)) {
            return Err(format!("`{line}` fails on {}", input.display()).into());
        }
        times.push(run.cpu);
    }
    Ok(measure::median(times.into_iter()).unwrap_or_default())
}
