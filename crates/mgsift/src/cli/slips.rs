//! Slips on the command line that the parser lets through, or explains badly.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use clap::{ArgMatches, Command};
use mgsift_index::{Kind, kinds};
use same_file::Handle;

use super::Failure;
use super::files::{is_standard_output, regular_file, resolved};

/// The arguments that name a file to write. Every other path is read.
const WRITTEN: [&str; 3] = ["output_file", "redact_map", "to"];
/// Typing errors beyond which a word is no longer taken for a command.
const MOST_TYPOS: usize = 2;

/// With `analyze` as the default, a command that is mistyped or comes late is taken for an input.
pub(super) fn refuse_stray_command<'a>(
    program: &Command,
    words: impl IntoIterator<Item = &'a OsStr>,
) -> Result<(), Failure> {
    let commands = || {
        let visible = program.get_subcommands().filter(|it| !it.is_hide_set());
        visible.map(Command::get_name)
    };
    let strays = words
        .into_iter()
        .enumerate()
        .filter(|(_, word)| !Path::new(word).exists())
        .filter_map(|(position, word)| Some((position, word.to_str()?)));
    for (position, word) in strays {
        let plural = kinds::plural_for_short_name(word).unwrap_or(word);
        let is_type = position == 0 && Kind::from_resource(plural, None).is_some();
        let nearest = commands()
            .map(|command| (strsim::osa_distance(word, command), command))
            .filter(|(typos, command)| *typos <= MOST_TYPOS.min(command.len() / 3))
            .min();
        match nearest {
            Some((0, command)) => {
                return Err(Failure::new(format_args!(
                    "a command goes before its inputs: `mgsift {command} ...`"
                )));
            }
            _ if is_type => {
                return Err(Failure::new(format_args!(
                    "{word} is neither a file nor a command; did you mean `mgsift get {word}`?"
                )));
            }
            Some((_, command)) => {
                return Err(Failure::new(format_args!(
                    "{word} is neither a file nor a command; did you mean `mgsift {command}`?"
                )));
            }
            None => {}
        }
    }
    Ok(())
}

/// An archive may be the only record of an outage, so no command writes over what it reads, or
/// over its own other output.
pub(super) fn refuse_overwriting(matches: &ArgMatches) -> Result<(), Failure> {
    if let Some((_, inner)) = matches.subcommand() {
        return refuse_overwriting(inner);
    }
    let paths = |id: &str| matches.try_get_many::<PathBuf>(id).ok().flatten();
    let targets: Vec<&PathBuf> = WRITTEN.into_iter().filter_map(paths).flatten().collect();
    let inputs: Vec<&PathBuf> = (matches.ids().map(|id| id.as_str()))
        .filter(|id| !WRITTEN.contains(id))
        .filter_map(paths)
        .flatten()
        .collect();
    let refuse =
        |target: &Path, why: &str| Err(Failure::new(format_args!("{} {why}", target.display())));
    for target in &targets {
        if inputs.iter().any(|input| is_read(target, input)) {
            return refuse(target, "is an input, and is never replaced");
        }
    }
    let map = paths("redact_map").and_then(|mut paths| paths.next());
    let shared = match targets[..] {
        [one, other] => Some(one).filter(|_| is_same_file(one, other)),
        _ => map.filter(|map| is_standard_output(map)),
    };
    shared.map_or(Ok(()), |target| {
        refuse(
            target,
            "is named for two outputs; give --redact-map a file of its own",
        )
    })
}

/// Whether `target` is a file that reading `input` takes in.
fn is_read(target: &Path, input: &Path) -> bool {
    let Some(existing) =
        regular_file(target).filter(|_| !is_standard_output(target) || !input.is_dir())
    else {
        return false;
    };
    if input == Path::new("-") {
        return Handle::stdin().is_ok_and(|stdin| stdin == existing);
    }
    regular_file(input).is_some_and(|file| file == existing)
        || is_below(&resolved(target), input)
        || std::path::absolute(target).is_ok_and(|spelled| is_below(&spelled, input))
}

/// Whether `path` leads down from `directory`, perhaps through a symbolic link in it.
fn is_below(path: &Path, directory: &Path) -> bool {
    let Ok(directory) = directory.canonicalize() else {
        return false;
    };
    path.ancestors()
        .take_while(|step| step.components().next_back() != Some(Component::ParentDir))
        .filter_map(|step| step.parent()?.canonicalize().ok())
        .any(|parent| parent == directory)
}

/// Two outputs can share a device such as `/dev/null`.
fn is_same_file(one: &Path, other: &Path) -> bool {
    match regular_file(one) {
        Some(file) => regular_file(other) == Some(file),
        None => !one.exists() && resolved(one) == resolved(other),
    }
}
