//! Reads the regular files below a directory. Links are listed; pipes, sockets and devices are never opened.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use crate::context::Container;
use crate::dispatch::Dispatcher;
use crate::member::Member;
use crate::stream::{Fault, Stream};
use crate::{format, names};

pub(crate) fn read(
    container: &Container,
    root: &Path,
    dispatcher: &mut Dispatcher<'_>,
) -> Result<(), Fault> {
    let ledger = &dispatcher.context.ledger;
    for entry in WalkDir::new(root).min_depth(1) {
        ledger.running()?;
        match entry {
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
    Ok(())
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
        // Without metadata the file cannot be opened either, and that is reported.
        let size = entry.metadata().map_or(0, |metadata| metadata.len());
        context.ledger.count_bytes(size)?;
        match context.admit(container, name, Some(size))? {
            Some(member) => dispatcher.submit_file(member, entry.into_path()),
            None => context.progress.advance(size),
        }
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
