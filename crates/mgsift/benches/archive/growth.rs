//! Holds every command to its growth: ten times the input may cost twelve times the time.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::commands::{self, COMMANDS};
use crate::measure::median;
use crate::testdata;

const MOST_GROWTH: f64 = 12.0;

/// Prints a row for each command and input, and fails if any grows too fast.
pub(crate) fn check(binary: &Path, scratch: &Path, runs: u32) -> Result<(), Box<dyn Error>> {
    let mut too_fast = 0;
    println!(
        "| Input | Command | CPU time | On ten times the input | Growth |\n|---|---|---|---|---|"
    );
    for (name, [small, large]) in inputs() {
        for line in COMMANDS {
            let cpu_seconds = |input: &Path| -> Result<f64, Box<dyn Error>> {
                let time = |_| commands::run(binary, line, input, scratch).map(|run| run.cpu);
                let times: Vec<Duration> = (0..runs).map(time).collect::<Result<_, _>>()?;
                Ok(median(times.into_iter()).unwrap_or_default().as_secs_f64())
            };
            let (small, large) = (cpu_seconds(&small)?, cpu_seconds(&large)?);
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

/// The inputs, each at its smaller and at its larger size.
pub(crate) fn inputs() -> [(&'static str, [PathBuf; 2]); 4] {
    let sizes = |name| ["1x", "10x"].map(|size| testdata(&format!("growth/{name}-{size}.tgz")));
    ["bindings", "crashing-pods", "dead-nodes", "long-message"].map(|name| (name, sizes(name)))
}
