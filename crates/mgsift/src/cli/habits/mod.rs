//! Respells a command line that was typed for `oc` or `omc`, so that the parser takes it.

mod flags;
mod verbs;

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::Command;

use super::Failure;
use flags::Flag;

/// The commands of 0.1, which took any other word for an input.
#[rustfmt::skip]
const FIRST_COMMANDS: [&str; 17] = [
    "analyze", "bundle", "can-i", "completions", "describe", "diff", "errors", "events", "explain",
    "get", "grep", "help", "logs", "manual", "rules", "sweep", "timeline",
];

/// `words` come after the program's name. A command of another tool is refused with its equivalent.
pub(super) fn respell(program: &Command, words: Vec<OsString>) -> Result<Vec<OsString>, Failure> {
    let is_verb = |word: &OsStr| program.find_subcommand(word).is_some() || verbs::is_known(word);
    let Some((flags, rest)) = split_at_verb(program, program, &words, is_verb) else {
        return Ok(words);
    };
    let was_command = flags.is_empty() && FIRST_COMMANDS.iter().any(|it| rest[0] == *it);
    if !was_command && Path::new(&rest[0]).exists() {
        let analysis = [&["analyze".into()], &words[..]].concat();
        if has_inputs(program, &analysis) {
            return Ok(analysis);
        }
    }
    if verbs::is_tool(&rest[0]) {
        let flags = flags.iter().flat_map(|flag| flag.words());
        return respell(program, flags.chain(&rest[1..]).cloned().collect());
    }
    let rest = verbs::translate(rest)?;
    with_verbs_first(program, program, flags, &rest)
}

/// The flags before the first verb, and the words from that verb on.
fn split_at_verb<'a>(
    program: &Command,
    parent: &Command,
    words: &'a [OsString],
    is_verb: impl Fn(&OsStr) -> bool,
) -> Option<(Vec<Flag<'a>>, &'a [OsString])> {
    let verbs = words.iter().enumerate().filter(|(_, word)| is_verb(word));
    // Only the command knows whether a flag takes the next word as its value.
    verbs.into_iter().find_map(|(position, verb)| {
        let command = parent.find_subcommand(verb).unwrap_or(parent);
        let (mut before, rest) = words.split_at(position);
        let mut flags = Vec::new();
        while !before.is_empty() {
            let flag = Flag::at_start(before, &[command, parent, program])?;
            before = &before[flag.words().len()..];
            flags.push(flag);
        }
        Some((flags, rest))
    })
}

/// Whether `analysis` is a sound command line whose inputs all exist.
fn has_inputs(program: &Command, analysis: &[OsString]) -> bool {
    let parser = program.clone().no_binary_name(true);
    let matches = parser.try_get_matches_from(analysis).ok();
    let inputs = (matches.as_ref()).and_then(|it| it.subcommand()?.1.get_raw("inputs"));
    inputs.is_some_and(|mut inputs| inputs.all(|it| it == "-" || Path::new(it).exists()))
}

/// Moves each flag behind the verb that it belongs to, as in `-n shop adm top pods`.
fn with_verbs_first<'a>(
    program: &Command,
    command: &Command,
    mut flags: Vec<Flag<'a>>,
    words: &'a [OsString],
) -> Result<Vec<OsString>, Failure> {
    let is_verb = |word: &OsStr| command.find_subcommand(word).is_some();
    let inner = split_at_verb(program, command, words, is_verb)
        .and_then(|(more, rest)| Some((command.find_subcommand(&rest[0])?, more, rest)));
    let Some((inner, more, rest)) = inner else {
        let flags = flags.iter().flat_map(|flag| flag.words());
        return flags::tidy(command, &Vec::from_iter(flags.chain(words).cloned()));
    };
    flags.extend(more);
    let stays = |flag: &Flag<'_>| {
        !std::ptr::eq(command, program) && flag.is_of(command) && !flag.is_of(inner)
    };
    let (own, passed): (Vec<_>, Vec<_>) = flags.into_iter().partition(stays);
    let own = own.iter().flat_map(|flag| flag.words());
    let mut line: Vec<OsString> = own.chain(&rest[..1]).cloned().collect();
    line.extend(with_verbs_first(program, inner, passed, &rest[1..])?);
    Ok(line)
}
