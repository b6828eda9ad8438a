//! Gives a build that records its profile the kinds of work that users give it.
//!
//! The compiler takes code that never ran for unimportant, so the common readers and commands run here.
//! No real archive is read: the figures are measured on one, and a release needs only this repository.

use std::error::Error;
use std::fs::{self, File};
use std::io;
use std::path::Path;

use bzip2::write::BzEncoder;
use flate2::read::GzDecoder;

use crate::commands::{self, COMMANDS};
use crate::generate::{self, Shape};
use crate::logs::Mix;
use crate::{audit, growth, testdata};

/// Nodes, megabytes of logs, and their mix.
const SHAPES: [(u64, u64, Mix); 3] = [(10, 40, Mix::Usual), (2, 5, Mix::Storm), (2, 3, Mix::Usual)];
const AUDIT_BYTES: u64 = 20_000_000;
/// The samples are small, and must not be outweighed by what is generated.
const SAMPLE_ROUNDS: usize = 40;
/// They hold what is not generated: the objects of a real API server, secrets and pasted text.
const FOLDERS: [&str; 6] = [
    "audit",
    "incidents",
    "lab",
    "overview",
    "secrets",
    "transcripts",
];

pub(crate) fn run(binary: &Path, scratch: &Path, seed: u64) -> Result<(), Box<dyn Error>> {
    let run = |line: &str, input: &Path| commands::run(binary, line, input, scratch).map(drop);
    let archive = scratch.join("generated.tar.gz");
    for (nodes, megabytes, mix) in SHAPES {
        let log_bytes = megabytes * 1_000_000;
        generate::archive(
            Shape {
                seed,
                nodes,
                log_bytes,
                mix,
            },
            &archive,
        )?;
        run("analyze IN", &archive)?;
        // With this limit, the first is kept as densely as a large cluster.
        run("analyze IN --max-retained-bytes 60MB", &archive)?;
    }
    // The last one is small enough for every command.
    for line in COMMANDS {
        run(line, &archive)?;
    }
    // Its decoder is written in Rust, so the profile reaches it. Those of xz and zstd are C.
    let bzipped = scratch.join("generated.tar.bz2");
    let mut encoder = BzEncoder::new(File::create(&bzipped)?, bzip2::Compression::default());
    io::copy(&mut GzDecoder::new(File::open(&archive)?), &mut encoder)?;
    encoder.finish()?;
    run("analyze IN", &bzipped)?;

    let log = scratch.join("audit.log.gz");
    audit::generate(&log, AUDIT_BYTES, seed)?;
    run("analyze IN", &log)?;
    run("audit --top user --from IN", &log)?;

    for (_, [small, _]) in growth::inputs() {
        COMMANDS.iter().try_for_each(|line| run(line, &small))?;
    }
    for folder in FOLDERS {
        for entry in fs::read_dir(testdata(folder))? {
            let path = entry?.path();
            if (path.extension()).is_some_and(|it| it != "py" && it != "yaml") {
                (0..SAMPLE_ROUNDS).try_for_each(|_| run("analyze IN", &path))?;
            }
        }
    }
    Ok(())
}
