//! Flags as `oc` spells them, and those of its flags that only a live cluster gives a meaning.

use std::ffi::OsString;

use clap::{Arg, ArgAction, Command};

use crate::cli::Failure;
use crate::cli::exit::complain;

/// They tune how `oc` talks to its server, and never change the answer. Each takes a value.
#[rustfmt::skip]
const TUNING: [&str; 7] = [
    "--cache-dir", "--chunk-size", "--loglevel", "--max-log-requests", "--pod-running-timeout",
    "--request-timeout", "--v",
];
const TUNING_SWITCHES: [&str; 4] = [
    "--cached",
    "--ignore-errors",
    "--insecure-skip-tls-verify",
    "--insecure-skip-tls-verify-backend",
];
/// They choose a cluster, so an answer that ignored them would be about another one.
#[rustfmt::skip]
const CHOOSING: [&str; 5] = ["--cluster", "--context", "--kubeconfig", "--server", "--token"];
/// They wait for more, by command.
const WAITING: [(&str, [&str; 2]); 3] = [
    ("get", ["-w", "--watch"]),
    ("events", ["-w", "--watch"]),
    ("logs", ["-f", "--follow"]),
];

/// One flag with its value, or several short ones in one word.
#[derive(Clone, Copy)]
pub(super) struct Flag<'a> {
    words: &'a [OsString],
}

impl<'a> Flag<'a> {
    /// The first of `commands` that knows the flag, itself or in a subcommand, tells its length.
    pub(super) fn at_start(words: &'a [OsString], commands: &[&Command]) -> Option<Self> {
        let word = words.first()?.to_string_lossy();
        if !word.starts_with('-') || matches!(&*word, "-" | "--" | "-V" | "--version") {
            return None;
        }
        let takes_value = |name: &str| {
            let known = commands
                .iter()
                .find_map(|command| find_below(command, name));
            known.map_or(TUNING.contains(&name) || CHOOSING.contains(&name), |it| {
                it.get_action().takes_values()
            })
        };
        let takes_next = match word.starts_with("--") {
            true => !word.contains('=') && takes_value(&word),
            false => (word.char_indices().skip(1))
                .find(|(_, letter)| takes_value(&format!("-{letter}")))
                .is_some_and(|(at, letter)| at + letter.len_utf8() == word.len()),
        };
        let words = words.get(..1 + usize::from(takes_next))?;
        Some(Self { words })
    }

    pub(super) fn words(self) -> &'a [OsString] {
        self.words
    }

    pub(super) fn is_of(self, command: &Command) -> bool {
        find(command, self.name_and_value().0).is_some()
    }

    /// The value is the one after `=`.
    fn name_and_value(self) -> (&'a str, Option<&'a str>) {
        let word = self.words[0].to_str().unwrap_or_default();
        word.split_once('=')
            .map_or((word, None), |(name, value)| (name, Some(value)))
    }
}

/// Respells the flags of one command, and leaves out those that have no effect on an archive.
pub(super) fn tidy(command: &Command, mut words: &[OsString]) -> Result<Vec<OsString>, Failure> {
    let is_look_up = find(command, "--from").is_some();
    let waits = |name| {
        let mut lists = WAITING.iter();
        lists.any(|(verb, names)| *verb == command.get_name() && names.contains(&name))
    };
    let mut tidied = Vec::new();
    while let Some(word) = words.first().filter(|word| *word != "--") {
        let Some(flag) = Flag::at_start(words, &[command]) else {
            tidied.push(word.clone());
            words = &words[1..];
            continue;
        };
        words = &words[flag.words.len()..];
        let (name, value) = flag.name_and_value();
        let known = find(command, name);
        let is_switch = known.is_some_and(|it| matches!(it.get_action(), ArgAction::SetTrue));
        match value {
            Some("true") if is_switch => tidied.push(name.into()),
            Some("false") if is_switch => {}
            _ if known.is_some() || !is_look_up => tidied.extend_from_slice(flag.words),
            _ if TUNING.contains(&name) || TUNING_SWITCHES.contains(&name) => {}
            Some("false") if waits(name) => {}
            _ if waits(name) => complain(format_args!(
                "An archive does not change, so {name} has nothing to wait for."
            )),
            _ if CHOOSING.contains(&name) => {
                return Err(Failure::new(format_args!(
                    "{name} chooses a live cluster; name an archive with --from or MGSIFT_FROM"
                )));
            }
            _ => tidied.extend_from_slice(flag.words),
        }
    }
    tidied.extend_from_slice(words);
    Ok(tidied)
}

/// `name` has its dashes.
fn find<'c>(command: &'c Command, name: &str) -> Option<&'c Arg> {
    let is_named = |argument: &&Arg| match name.strip_prefix("--") {
        Some(long) => argument.get_long() == Some(long),
        None => argument.get_short().is_some() && name.chars().nth(1) == argument.get_short(),
    };
    command.get_arguments().find(is_named)
}

fn find_below<'c>(command: &'c Command, name: &str) -> Option<&'c Arg> {
    let below = || (command.get_subcommands()).find_map(|inner| find_below(inner, name));
    find(command, name).or_else(below)
}
