//! Times `mgsift analyze` beside `tar t` and bare inflation, on given or generated archives.
//!
//! Run it as `cargo bench --bench archive -- --help`.

mod audit;
mod commands;
mod generate;
mod growth;
mod logs;
mod measure;
mod objects;
#[cfg(all(unix, feature = "servers"))]
mod serve;
mod train;
mod widen;

use std::error::Error;
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use clap::Parser;
use tabled::settings::Style;

use generate::Shape;
use logs::Mix;
use measure::Row;

/// The program that Cargo built with the benchmark.
const BUILT: &str = env!("CARGO_BIN_EXE_mgsift");

#[derive(Debug, Parser)]
struct Arguments {
    /// Existing inputs to measure, by absolute path. Without any, one archive is generated
    inputs: Vec<PathBuf>,
    /// Run this program, such as that of a release tarball, instead of the one that Cargo built
    #[arg(long, value_name = "FILE", default_value = BUILT, hide_default_value = true)]
    binary: PathBuf,
    /// The size of the generated archive before compression; logs fill what objects leave
    #[arg(long, default_value = "200MB")]
    size: ByteSize,
    /// Its nodes, each with 60 pods and 400 events
    #[arg(long, default_value_t = 6)]
    nodes: u64,
    /// What its logs hold
    #[arg(long, value_enum, default_value_t = Mix::Usual)]
    mix: Mix,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Keep the generated archive in this file
    #[arg(long, value_name = "FILE")]
    keep: Option<PathBuf>,
    /// Generate and measure each archive of docs/performance.md
    #[arg(long, conflicts_with_all = ["size", "nodes", "mix", "keep"])]
    suite: bool,
    /// Also measure each input, which must be a .tar.gz, with ten times its namespaces
    #[arg(long, requires = "inputs")]
    widen: bool,
    /// Compare each command's time on the inputs of testdata/growth, and on ten times as much
    #[arg(long, conflicts_with_all = ["inputs", "size", "nodes", "mix", "keep", "suite"])]
    growth: bool,
    /// Generate an audit log of this size, such as 5GB, and time it beside `gzip -t` and `zcat | jq`
    #[arg(long, value_name = "SIZE", conflicts_with_all = ["inputs", "size", "nodes", "mix", "suite", "growth"])]
    audit: Option<ByteSize>,
    /// Hold `mgsift serve` to its limits on the inputs, and compare its memory on generated logs of
    /// two sizes that follow from --size
    #[cfg(all(unix, feature = "servers"))]
    #[arg(long, requires = "inputs", conflicts_with_all = ["nodes", "mix", "keep", "suite", "growth", "audit", "binary"])]
    serve: bool,
    /// Measure nothing, but give --binary the work from which a release takes its profile
    #[arg(long, conflicts_with_all = ["inputs", "size", "nodes", "mix", "keep", "suite", "growth", "audit"])]
    train: bool,
    /// How often to run each command
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// Each has a name, its nodes, megabytes of logs and their mix.
const SUITE: [(&str, u64, u64, Mix); 6] = [
    ("6 nodes, 100 MB of logs", 6, 100, Mix::Usual),
    ("20 times the logs", 6, 2000, Mix::Usual),
    ("every line matches", 6, 1000, Mix::Storm),
    ("50 nodes", 50, 0, Mix::Usual),
    ("500 nodes", 500, 0, Mix::Usual),
    ("5 GB, mostly logs", 50, 4920, Mix::Usual),
];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let binary = arguments.binary.as_path();
    if arguments.train {
        return train::run(binary, scratch.path(), arguments.seed);
    }
    if arguments.growth {
        return growth::check(binary, scratch.path(), arguments.runs);
    }
    #[cfg(all(unix, feature = "servers"))]
    if arguments.serve {
        let log_bytes = arguments.size.0 * 5;
        return serve::check(&arguments.inputs, scratch.path(), log_bytes, arguments.runs);
    }
    if let Some(size) = arguments.audit {
        let log = (arguments.keep).unwrap_or_else(|| scratch.path().join("audit.log.gz"));
        return audit::check(binary, &log, size, arguments.seed, arguments.runs);
    }
    let archive = arguments
        .keep
        .clone()
        .unwrap_or_else(|| scratch.path().join("generated.tar.gz"));
    let mut rows = Vec::new();
    for input in &arguments.inputs {
        let name = input.file_name().unwrap_or_default().to_string_lossy();
        rows.push(measure::row(binary, &name, input, arguments.runs)?);
        if arguments.widen {
            widen::archive(input, 10, &archive)?;
            let name = "ten times its namespaces";
            rows.push(measure::row(binary, name, &archive, arguments.runs)?);
        }
    }
    if arguments.suite {
        let tiny = testdata("incidents/endpoints-lock.log");
        rows.push(measure::row(binary, "a 7-line log", &tiny, arguments.runs)?);
        for (name, nodes, megabytes, mix) in SUITE {
            let shape = Shape {
                seed: arguments.seed,
                nodes,
                log_bytes: megabytes * 1_000_000,
                mix,
            };
            rows.push(generated(binary, name, shape, &archive, arguments.runs)?);
        }
    } else if rows.is_empty() {
        let log_bytes = arguments
            .size
            .0
            .saturating_sub(arguments.nodes * generate::OBJECT_BYTES_PER_NODE);
        let shape = Shape {
            seed: arguments.seed,
            nodes: arguments.nodes,
            log_bytes,
            mix: arguments.mix,
        };
        rows.push(generated(
            binary,
            "generated",
            shape,
            &archive,
            arguments.runs,
        )?);
    }
    println!(
        "{}",
        tabled::Table::from_iter(
            [Row::HEADINGS.map(String::from)]
                .into_iter()
                .chain(rows.iter().map(Row::cells))
        )
        .with(Style::markdown())
    );
    Ok(())
}

fn generated(
    binary: &Path,
    name: &str,
    shape: Shape,
    archive: &Path,
    runs: u32,
) -> Result<Row, Box<dyn Error>> {
    eprintln!("generating: {name}");
    generate::archive(shape, archive)?;
    // A fast run that misses the fault has measured nothing.
    let first = measure::first_title(binary, archive)?;
    if !first.contains(objects::PLANTED_FAULT) {
        return Err(format!("the first finding is not the planted fault but: {first}").into());
    }
    measure::row(binary, name, archive, runs)
}

fn testdata(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../testdata")
        .join(path)
}
