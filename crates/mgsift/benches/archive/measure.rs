//! Runs the three contestants in turn, so that a busy spell slows them alike.

use std::error::Error;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use wait4::Wait4;

/// Medians, but for the memory, which is the peak of all runs.
pub(crate) struct Row {
    name: String,
    expanded: Option<u64>,
    inflate: Option<Duration>,
    tar: Option<Duration>,
    mgsift: Duration,
    cpu: Duration,
    peak_bytes: u64,
}

pub(crate) struct Run {
    pub(crate) wall: Duration,
    pub(crate) cpu: Duration,
    pub(crate) peak_bytes: u64,
    pub(crate) code: Option<i32>,
}

impl Run {
    /// Whether mgsift gave an answer, whatever that says of the cluster.
    pub(crate) fn has_answered(&self) -> bool {
        matches!(self.code, Some(0 | 1 | 3))
    }
}

impl Row {
    pub(crate) const HEADINGS: [&str; 8] = [
        "Input",
        "Expanded",
        "Inflation",
        "`tar t`",
        "mgsift",
        "× `tar t`",
        "CPU time",
        "Peak memory",
    ];

    pub(crate) fn cells(&self) -> [String; 8] {
        let seconds = |time: Duration| format!("{:.3} s", time.as_secs_f64());
        let size = |bytes| ByteSize(bytes).display().si().to_string();
        let ratio = self
            .tar
            .map(|tar| format!("{:.2}", self.mgsift.div_duration_f64(tar)));
        let [expanded, inflate, tar, ratio] = [
            self.expanded.map(size),
            self.inflate.map(seconds),
            self.tar.map(seconds),
            ratio,
        ]
        .map(|cell| cell.unwrap_or_else(|| "–".into()));
        [
            self.name.clone(),
            expanded,
            inflate,
            tar,
            seconds(self.mgsift),
            ratio,
            seconds(self.cpu),
            size(self.peak_bytes),
        ]
    }
}

pub(crate) fn row(
    binary: &Path,
    name: &str,
    input: &Path,
    runs: u32,
) -> Result<Row, Box<dyn Error>> {
    eprintln!("measuring: {name}");
    let (mut inflations, mut listings, mut analyses) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..runs {
        inflations.extend(inflate(input).ok());
        listings.extend(
            Some(run(Command::new("tar").arg("tf").arg(input))?)
                .filter(|listing| listing.code == Some(0)),
        );
        analyses.push(run(&mut analyze(binary, input))?);
    }
    if !analyses.iter().all(Run::has_answered) {
        return Err(format!("mgsift cannot analyze {}", input.display()).into());
    }
    Ok(Row {
        name: name.into(),
        expanded: inflations.first().map(|(bytes, _)| *bytes),
        inflate: median(inflations.iter().map(|(_, time)| *time)),
        tar: median(listings.iter().map(|listing| listing.wall)),
        mgsift: median(analyses.iter().map(|analysis| analysis.wall)).unwrap_or_default(),
        cpu: median(analyses.iter().map(|analysis| analysis.cpu)).unwrap_or_default(),
        peak_bytes: analyses
            .iter()
            .map(|analysis| analysis.peak_bytes)
            .max()
            .unwrap_or_default(),
    })
}

pub(crate) fn first_title(binary: &Path, input: &Path) -> Result<String, Box<dyn Error>> {
    let report: serde_json::Value =
        serde_json::from_slice(&analyze(binary, input).arg("-ojson").output()?.stdout)?;
    Ok(report["findings"][0]["title"].to_string())
}

pub(crate) fn analyze(binary: &Path, input: &Path) -> Command {
    let mut command = Command::new(binary);
    command.arg("analyze").arg(input);
    command
}

pub(crate) fn run(command: &mut Command) -> io::Result<Run> {
    let start = Instant::now();
    let ended = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?
        .wait4()?;
    Ok(Run {
        wall: start.elapsed(),
        cpu: ended.rusage.utime + ended.rusage.stime,
        peak_bytes: ended.rusage.maxrss,
        code: ended.status.code(),
    })
}

/// The floor: inflating the outer stream and doing nothing with it. It fails on anything but gzip.
fn inflate(input: &Path) -> io::Result<(u64, Duration)> {
    const BUFFER: usize = 256 << 10;
    let start = Instant::now();
    let decoder =
        flate2::bufread::MultiGzDecoder::new(BufReader::with_capacity(BUFFER, File::open(input)?));
    let mut reader = BufReader::with_capacity(BUFFER, decoder);
    let mut bytes = 0;
    while let length @ 1.. = reader.fill_buf()?.len() {
        reader.consume(length);
        bytes += length as u64;
    }
    Ok((bytes, start.elapsed()))
}

pub(crate) fn median(times: impl Iterator<Item = Duration>) -> Option<Duration> {
    let mut times: Vec<Duration> = times.collect();
    times.sort();
    times.get(times.len() / 2).copied()
}
