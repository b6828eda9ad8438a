//! The flags that govern reading, and the progress bar.

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use bytesize::ByteSize;
use indicatif::{ProgressBar, ProgressStyle};
use mgsift_archive::{Input, Progress};
use mgsift_index::{Index, Limits, LogReader, Needs, Options};
use mgsift_query::{Kept, LoadError, Loaded};

use super::Failure;
use crate::pipeline;

/// Quick runs show no bar at all.
const QUIET_START: Duration = Duration::from_millis(700);
const REDRAW: Duration = Duration::from_millis(100);

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct Reading {
    /// Use at most this many threads [default: every core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Refuse an input that expands to more than this
    #[arg(long, value_name = "SIZE", default_value_t = ByteSize(mgsift_archive::Limits::default().expanded_bytes))]
    max_expanded_bytes: ByteSize,
    /// Refuse compressed data that expands to more than this many times its size
    #[arg(long, value_name = "N", default_value_t = mgsift_archive::Limits::default().expansion_ratio)]
    max_expansion_ratio: u64,
    /// Refuse an input with more than this in long stretches of blank or very short lines
    #[arg(long, value_name = "SIZE", default_value_t = ByteSize(mgsift_archive::Limits::default().blank_bytes))]
    max_blank_bytes: ByteSize,
    /// Refuse an input with more files than this
    #[arg(long, value_name = "N", default_value_t = mgsift_archive::Limits::default().files)]
    max_files: u64,
    /// Refuse archives nested deeper than this
    #[arg(long, value_name = "N", default_value_t = mgsift_archive::Limits::default().nesting)]
    max_nesting: u32,
    /// Refuse inputs whose objects and log matches need more memory than this [default: 8 GiB, or a
    /// third of a lower cap on the process's memory]
    #[arg(long, value_name = "SIZE")]
    max_retained_bytes: Option<ByteSize>,
    /// Read only this much of a log line
    #[arg(long, value_name = "SIZE", default_value_t = ByteSize(Limits::default().line_bytes as u64))]
    max_line_bytes: ByteSize,
    /// Refuse a file nested deeper than this
    #[arg(long, value_name = "N", default_value_t = Limits::default().yaml.depth)]
    max_yaml_depth: usize,
    /// Refuse a file whose YAML aliases expand to more nodes than this
    #[arg(long, value_name = "N", default_value_t = Limits::default().yaml.alias_nodes)]
    max_yaml_aliases: usize,
}

impl Reading {
    /// The options for loading. This also bounds the threads that later analyse the index.
    pub(super) fn options(&self) -> Options {
        let mut options = pipeline::options();
        if let Some(threads) = self.threads {
            options.archive.threads = threads;
            // It fails only if an earlier call has set the same bound.
            let _ = rayon::ThreadPoolBuilder::new()
                .num_threads(threads.get())
                .use_current_thread()
                .build_global();
        }
        options.archive.limits.expanded_bytes = self.max_expanded_bytes.0;
        options.archive.limits.expansion_ratio = self.max_expansion_ratio;
        options.archive.limits.blank_bytes = self.max_blank_bytes.0;
        options.archive.limits.files = self.max_files;
        options.archive.limits.nesting = self.max_nesting;
        if let Some(size) = self.max_retained_bytes {
            options.limits.retained_bytes = size.0;
        }
        options.limits.line_bytes = usize::try_from(self.max_line_bytes.0).unwrap_or(usize::MAX);
        options.limits.yaml.depth = self.max_yaml_depth;
        options.limits.yaml.alias_nodes = self.max_yaml_aliases;
        options
    }

    /// As [`Self::options`], where this thread waits for clients and takes no part in the work.
    #[cfg(feature = "servers")]
    pub(super) fn options_for_server(&self) -> Options {
        if let Some(threads) = self.threads {
            // It fails only if an earlier call has set the same bound.
            let _ = (rayon::ThreadPoolBuilder::new().num_threads(threads.get())).build_global();
        }
        self.options()
    }

    /// Loads one cluster, with a progress bar on a terminal if that takes a while.
    pub(super) fn load(&self, inputs: &[Input], needs: Needs) -> Result<Index, Failure> {
        Ok(self.load_with(inputs, needs, &())?)
    }

    /// As [`Self::load`], and also hands `logs` the logs that it wants.
    pub(super) fn load_with(
        &self,
        inputs: &[Input],
        needs: Needs,
        logs: &dyn LogReader,
    ) -> Result<Index, mgsift_index::Error> {
        let options = self.options();
        with_progress(inputs, &options.archive.progress, || {
            mgsift_index::load_with(inputs, with_packs(needs), &options, logs)
        })
    }

    /// As [`Self::load`], and keeps files to read again.
    pub(super) fn keep(
        &self,
        inputs: &[Input],
        needs: Needs,
        kept: Kept<'_>,
    ) -> Result<Loaded, LoadError> {
        let options = self.options();
        with_progress(inputs, &options.archive.progress, || {
            Loaded::new(inputs, with_packs(needs), &options, kept)
        })
    }
}

/// A look-up too must know the files of plug-in gathers.
fn with_packs(needs: Needs) -> Needs {
    Needs::default()
        .packs(mgsift_rules::built_in_packs())
        .and(needs)
}

pub(super) fn with_progress<T>(
    inputs: &[Input],
    progress: &Progress,
    work: impl FnOnce() -> T,
) -> T {
    if !std::io::stderr().is_terminal() {
        return work();
    }
    let (working, done) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let still_working = |wait| done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if still_working(QUIET_START) {
                let bar = bar(inputs.iter().map(Input::size).sum());
                while still_working(REDRAW) {
                    bar.set_position(progress.bytes());
                }
                bar.finish_and_clear();
            }
        });
        let _working = working;
        work()
    })
}

fn bar(total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (
            ProgressBar::new(total),
            "reading {wide_bar} {bytes}/{total_bytes}, {eta} left",
        ),
        None => (ProgressBar::no_length(), "reading {bytes}"),
    };
    bar.with_style(ProgressStyle::with_template(template).expect("a valid template"))
}
