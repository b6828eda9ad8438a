//! Reads the regular files below a directory. Links are listed; pipes, sockets and devices are never opened.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::context::Container;
use crate::dispatch::Dispatcher;
use crate::member::Member;
use crate::stream::{Fault, Stream};
use crate::{format, names, parts};

/// Nearly every file of a gather ends in one of these, and no part of a split archive does.
const WHOLE_FILES: [&str; 5] = ["yaml", "json", "log", "txt", "html"];

pub(crate) fn read(
    container: &Container,
    root: &Path,
    dispatcher: &mut Dispatcher<'_>,
) -> Result<(), Fault> {
    let ledger = &dispatcher.context.ledger;
    let mut possible_parts: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
    for entry in WalkDir::new(root).min_depth(1) {
        ledger.running()?;
        match entry {
            Ok(entry) if could_be_part(&entry) => {
                let folder = entry.path().parent().unwrap_or(root).into();
                possible_parts
                    .entry(folder)
                    .or_default()
                    .push(entry.into_path());
            }
            Ok(entry) => read_entry(
                container,
                &name_below(root, entry.path()),
                entry,
                dispatcher,
            )?,
            Err(error) => {
                let below = error.path().filter(|path| *path != root);
                let path = below.map_or_else(|| container.name.clone(), |p| name_below(root, p));
                if !names::is_litter(&path) {
                    ledger.damaged(&path, unreadable(&error.into_io_error()));
                }
            }
        }
    }
    for siblings in possible_parts.values() {
        for series in parts::group(siblings, &parts::Disk) {
            read_series(
                container,
                &name_below(root, &series[0]),
                &series,
                dispatcher,
            )?;
        }
    }
    Ok(())
}

fn could_be_part(entry: &DirEntry) -> bool {
    let extension = entry.path().extension().unwrap_or_default();
    entry.file_type().is_file() && !WHOLE_FILES.iter().any(|it| extension == *it)
}

/// Reads one file, or the parts of a split archive under the name of the first.
fn read_series(
    container: &Container,
    name: &str,
    series: &[PathBuf],
    dispatcher: &mut Dispatcher<'_>,
) -> Result<(), Fault> {
    let context = dispatcher.context;
    // Without metadata the file cannot be opened either, and that is reported.
    let size_of = |path| fs::metadata(path).map_or(0, |metadata| metadata.len());
    let size = series.iter().map(size_of).fold(0, u64::saturating_add);
    context.ledger.count_bytes(size)?;
    match (context.admit(container, name, Some(size))?, series) {
        (None, _) => context.progress.advance(size),
        (Some(member), [path]) => dispatcher.submit_file(member, path.clone()),
        (Some(member), _) => {
            let runs = parts::unbroken_runs(series);
            if let Some(after) = runs.get(1) {
                context
                    .ledger
                    .damaged(&member.path, parts::gap(runs[0], after));
            }
            // `submit` records any fault, and the other files are still readable.
            dispatcher
                .submit(member, context.read(parts::Joined::new(runs[0])))
                .ok();
        }
    }
    context.ledger.running()
}

fn read_entry(
    container: &Container,
    name: &str,
    entry: DirEntry,
    dispatcher: &mut Dispatcher<'_>,
) -> Result<(), Fault> {
    let context = dispatcher.context;
    if entry.file_type().is_symlink() {
        context.skip_link(container, name)?;
    } else if entry.file_type().is_file() {
        read_series(container, name, &[entry.into_path()], dispatcher)?;
    }
    Ok(())
}

pub(crate) fn open(member: &Member, path: &Path, dispatcher: &mut Dispatcher<'_>) {
    let context = dispatcher.context;
    // A file that is still being written ends where it was counted.
    let size = member.size.unwrap_or(0);
    let unread = match fs::File::open(path) {
        Ok(file) => {
            let mut file = file.take(size);
            member.open(&mut context.read(&mut file), dispatcher);
            file.limit()
        }
        Err(error) => {
            context
                .ledger
                .damaged(&member.path, unreadable(&Some(error)));
            size
        }
    };
    context.progress.advance(unread);
}

pub(crate) fn looks_like_archive(path: &Path) -> bool {
    fs::File::open(path).is_ok_and(|file| {
        format::looks_like_archive(&mut Stream::new(|| {
            let mut bytes = Vec::with_capacity(format::HEAD);
            let length = (&file).take(format::HEAD as u64).read_to_end(&mut bytes);
            Ok(length.is_ok_and(|length| length > 0).then(|| bytes.into()))
        }))
    })
}

pub(crate) fn size(root: &Path) -> u64 {
    WalkDir::new(root)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
        .filter_map(|entry| entry.metadata().ok())
        .fold(0, |total, metadata| total.saturating_add(metadata.len()))
}

fn name_below(root: &Path, path: &Path) -> String {
    let components = path.strip_prefix(root).unwrap_or(path).iter();
    let components: Vec<&[u8]> = components.map(|name| name.as_encoded_bytes()).collect();
    names::text(&components.join(&b'/'))
}

fn unreadable(error: &Option<io::Error>) -> String {
    match error {
        Some(error) => format!("cannot be read: {error}"),
        None => "cannot be read".to_owned(),
    }
}
