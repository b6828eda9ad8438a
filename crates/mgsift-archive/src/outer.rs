//! Opens the input itself. What would be damage in a member is a refusal here.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::context::Container;
use crate::dispatch::Dispatcher;
use crate::format::{self, Archive, Content, Format};
use crate::member::Member;
use crate::stream::Fault;
use crate::{Error, Input, Origin, Refusal, directory, names, parts};

pub(crate) fn read(input: &Input, dispatcher: &mut Dispatcher<'_>) -> Result<(), Error> {
    match input {
        Input::Path(path) if path.is_dir() => return read_directory(input, path, dispatcher),
        Input::Parts(parts) => return read_parts(input, parts, dispatcher),
        Input::Files { files, .. } => {
            // The only fault is a halt, which the ledger explains.
            read_files(input, files, dispatcher).ok();
            return Ok(());
        }
        Input::Path(path) => read_stream(input, open(path)?, dispatcher),
        Input::Stdin => read_stream(input, io::stdin().lock(), dispatcher),
        Input::Bytes { bytes, .. } => read_stream(input, bytes.as_slice(), dispatcher),
    }
    .map(drop)
}

fn open(path: &Path) -> Result<fs::File, Error> {
    fs::File::open(path).map_err(|error| Error::opening(Input::Path(path.into()).name(), &error))
}

fn read_directory(
    input: &Input,
    root: &Path,
    dispatcher: &mut Dispatcher<'_>,
) -> Result<(), Error> {
    let mut entries = fs::read_dir(root).map_err(|error| Error::opening(input.name(), &error))?;
    if entries.next().is_none() {
        return Err(Error::Empty {
            input: input.name(),
        });
    }
    // The only fault is a halt, which the ledger explains.
    directory::read(&Container::outermost(input.own_name(), 0), root, dispatcher).ok();
    Ok(())
}

fn read_files(
    input: &Input,
    files: &[(String, Vec<u8>)],
    dispatcher: &mut Dispatcher<'_>,
) -> Result<(), Fault> {
    let context = dispatcher.context;
    let container = Container::outermost(input.own_name(), 0);
    for (name, bytes) in files {
        let size = bytes.len() as u64;
        context.ledger.count_bytes(size)?;
        match context.admit(&container, &names::normalise(name.as_bytes()), Some(size))? {
            Some(member) => dispatcher.submit(member, context.read(bytes.as_slice()))?,
            None => context.progress.advance(size),
        }
    }
    Ok(())
}

fn read_parts(
    input: &Input,
    parts: &[PathBuf],
    dispatcher: &mut Dispatcher<'_>,
) -> Result<(), Error> {
    let context = dispatcher.context;
    for part in parts {
        open(part)?;
    }
    let mut runs = parts::unbroken_runs(parts).into_iter();
    let mut previous = runs.next().unwrap_or_default();
    let resumable = read_stream(input, parts::Joined::new(previous), dispatcher)?;
    let container = Container::outermost(input.own_name(), 0);
    for run in runs {
        context
            .ledger
            .damaged(&container.name, parts::gap(previous, run));
        if let Some(archive) = resumable {
            let mut stream = context.metered(context.read(parts::Joined::new(run)));
            if let Err(refusal) = archive.read(&container, &mut stream, dispatcher) {
                context.ledger.damaged(&container.name, refusal);
            }
        }
        previous = run;
    }
    Ok(())
}

/// Returns the kind of archive if it is uncompressed, since only then can reading resume after a gap.
fn read_stream(
    input: &Input,
    reader: impl Read,
    dispatcher: &mut Dispatcher<'_>,
) -> Result<Option<Archive>, Error> {
    let context = dispatcher.context;
    let name = input.own_name();
    let refuse = |refusal: Refusal| Error::Refused {
        input: input.name(),
        refusal,
    };
    let unreadable = |fault: Fault| Error::Unreadable {
        input: input.name(),
        cause: fault.to_string(),
    };

    let mut raw = context.read(reader);
    if !matches!(Format::of(&mut raw), Format::Compressed(_)) {
        raw = context.metered(raw);
    }
    let mut peeled = format::peel(context, &name, raw, 0).map_err(unreadable)?;
    match peeled.content {
        Content::Refused(refusal) => Err(refuse(refusal)),
        Content::Archive(archive) => {
            let container = Container::outermost(name, peeled.depth);
            archive
                .read(&container, &mut peeled.stream, dispatcher)
                .map_err(refuse)?;
            Ok((!peeled.compressed).then_some(archive))
        }
        Content::File if format::head(&mut peeled.stream).is_empty() => {
            peeled.stream.status().map_err(unreadable)?;
            Err(Error::Empty {
                input: input.name(),
            })
        }
        Content::File if format::is_web_page(format::head(&mut peeled.stream)) => {
            Err(refuse(Refusal::WebPage))
        }
        Content::File => {
            context.ledger.count_file().map_err(unreadable)?;
            let member = Member {
                path: name,
                origin: Origin::Lone,
                size: input.size().filter(|_| !peeled.compressed),
                depth: peeled.depth,
            };
            // `submit` has recorded any fault, and nothing follows a lone file.
            dispatcher.submit(member, peeled.stream).ok();
            Ok(None)
        }
    }
}
