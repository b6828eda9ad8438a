//! `mgsift machineconfig`

mod text;

use std::io::{self, Write};

use clap::Subcommand;
use mgsift_diagnosis::wording::{listed, shell_word};
use mgsift_index::{Index, Object};
use mgsift_overview::Gap;
use mgsift_overview::machine_config::{self as configs, Config, Contents, Entry, NotFound};
use mgsift_redact::Redactor;
use mgsift_report::printable;
use serde_json::{Value, json};

use self::text::{write_catalogue, write_diff, write_entries};
use super::digging::{Format, write_json};
use super::exit::complain;
use super::lookup::{Lookup, report_damage};
use super::output::Destination;
use super::verbatim::{Verbatim, binary_notice};
use super::{Exit, Failure};

const EXAMPLES: &str = "\
A NAME is that of a MachineConfig, or of a node or a pool, which stands for the one that it runs.
The start of a name is enough, and node/, pool/ or mc/ before it settles which is meant.

Examples:
  export MGSIFT_FROM=must-gather.tar.gz
  mgsift machineconfig ls worker
  mgsift machineconfig cat 01-worker-kubelet /etc/kubernetes/kubelet.conf
  mgsift machineconfig cat master kubelet.service
  mgsift machineconfig diff worker-0
  mgsift machineconfig diff rendered-worker-5982 rendered-worker-a41c";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(subcommand)]
    verb: Verb,
}

#[derive(Debug, Subcommand)]
enum Verb {
    /// List the MachineConfigs, or the settings, files and units of one
    #[command(alias = "list", after_help = EXAMPLES)]
    Ls {
        /// A MachineConfig, a node or a pool
        name: Option<String>,
        #[command(flatten)]
        common: Common,
    },
    /// Print files and units, decoded
    #[command(after_help = EXAMPLES)]
    Cat {
        /// A MachineConfig, a node or a pool
        name: String,
        /// A file's path or the end of it, or a unit's name [default: all of them]
        #[arg(value_name = "PATH")]
        paths: Vec<String>,
        #[command(flatten)]
        verbatim: Verbatim,
        #[command(flatten)]
        common: Common,
    },
    /// Compare two MachineConfigs, or the current and the desired one of a node or a pool
    #[command(after_help = EXAMPLES)]
    Diff {
        /// Two to compare, or one node or pool [default: every change that is under way]
        #[arg(value_name = "NAME", num_args = 0..=2)]
        names: Vec<String>,
        /// Show this many unchanged lines around each change
        #[arg(short = 'U', long, value_name = "N", default_value_t = 3)]
        unified: u16,
        #[command(flatten)]
        common: Common,
    },
}

#[derive(Debug, clap::Args)]
#[group(skip)]
struct Common {
    /// The output's format
    #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t)]
    output: Format,
    #[command(flatten)]
    lookup: Lookup,
}

/// The input, and how to answer from it.
struct Session {
    index: Index,
    redactor: Option<Redactor>,
    output: Format,
}

/// A name that is not found ends with exit code 1, as it does for `get`.
enum Trouble {
    NotFound(String),
    Failed(Failure),
}

impl From<NotFound> for Trouble {
    fn from(error: NotFound) -> Self {
        Self::NotFound(error.to_string())
    }
}

impl From<Failure> for Trouble {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let (Verb::Ls { common, .. } | Verb::Cat { common, .. } | Verb::Diff { common, .. }) =
        &arguments.verb;
    let index = common.lookup.load(configs::needs())?;
    let session = Session {
        redactor: common.lookup.masking(&index),
        index,
        output: common.output,
    };
    let outcome = match &arguments.verb {
        Verb::Ls { name: None, .. } => session.list_all(),
        Verb::Ls {
            name: Some(name), ..
        } => session.list(name),
        Verb::Cat {
            name,
            paths,
            verbatim,
            ..
        } => session.print(name, paths, verbatim),
        Verb::Diff { names, unified, .. } => session.diff(names, (*unified).into()),
    };
    report_damage(&session.index);
    std::mem::forget(session);
    match outcome {
        Ok(exit) => Ok(exit),
        Err(Trouble::Failed(failure)) => Err(failure),
        Err(Trouble::NotFound(why)) => {
            complain(format_args!("error: {why}"));
            Ok(Exit::Faulty)
        }
    }
}

impl Session {
    fn decode(&self, object: &Object) -> Config {
        Config::read(&self.index, object, self.redactor.as_ref())
    }

    fn config(&self, name: &str) -> Result<Config, NotFound> {
        let holder = configs::named(&self.index, name)?;
        let config = self.decode(configs::current(&self.index, holder)?);
        tell(&config.lacked);
        Ok(config)
    }

    fn answer(
        &self,
        data: Value,
        text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Exit, Trouble> {
        Destination::default().write(|out| match (self.output, data) {
            (Format::Json, Value::Object(fields)) => write_json(
                out,
                &Value::from_iter(
                    [("schema_version".into(), 1.into())]
                        .into_iter()
                        .chain(fields),
                ),
            ),
            _ => text(out),
        })?;
        Ok(Exit::Sound)
    }

    fn list_all(&self) -> Result<Exit, Trouble> {
        let catalogue = configs::catalogue(&self.index);
        let exit = self.answer(json!(catalogue), |out| write_catalogue(out, &catalogue));
        tell(&catalogue.lacked);
        exit
    }

    fn list(&self, name: &str) -> Result<Exit, Trouble> {
        let config = self.config(name)?;
        self.answer(json!(config), |out| write_entries(out, &config))
    }

    fn print(&self, name: &str, paths: &[String], verbatim: &Verbatim) -> Result<Exit, Trouble> {
        let config = self.config(name)?;
        let mut entries = Vec::from_iter(
            config
                .entries
                .iter()
                .filter(|it| paths.is_empty() && it.has_contents()),
        );
        for path in paths {
            match &config.find(path)[..] {
                [only] => entries.push(only),
                [] => {
                    return Err(Trouble::NotFound(format!(
                        "{} writes no {path}; `mgsift machineconfig ls {}` lists what it does",
                        config.name,
                        shell_word(&config.name)
                    )));
                }
                several => {
                    return Err(Trouble::NotFound(format!(
                        "{path} could be {}",
                        listed(several.iter().map(|it| &it.path), 4)
                    )));
                }
            }
        }
        let is_alone = paths.len() == 1;
        let mut exit = Exit::Sound;
        let mut omit = |entry: &Entry, why: &str| {
            complain(format_args!("{} {why}", entry.path));
            exit = if paths.is_empty() { exit } else { Exit::Faulty };
        };
        let all = Vec::from_iter(
            entries
                .into_iter()
                .map(|entry| (entry, config.contents(entry))),
        );
        let files = all.iter().map(|(entry, contents)| match contents {
            Contents::Text(text) => json!({ "path": entry.path, "bytes": entry.bytes, "text": text }),
            Contents::Binary(_) => json!({ "path": entry.path, "bytes": entry.bytes, "text": null, "note": "is binary" }),
            Contents::None(why) => json!({ "path": entry.path, "bytes": entry.bytes, "text": null, "note": why }),
        });
        self.answer(
            json!({ "name": config.name, "files": Vec::from_iter(files) }),
            |out| {
                for (entry, contents) in &all {
                    match contents {
                        Contents::Text(text) if is_alone => verbatim.text(out, text.as_bytes())?,
                        Contents::Text(text) => {
                            writeln!(out, "==> {} <==", printable(&entry.path))?;
                            verbatim.text(out, text.as_bytes())?;
                            writeln!(out)?;
                        }
                        Contents::Binary(bytes) if is_alone && verbatim.takes_binary() => {
                            out.write_all(bytes)?
                        }
                        Contents::Binary(bytes) if is_alone => {
                            omit(entry, &binary_notice(bytes.len() as u64))
                        }
                        Contents::Binary(_) => omit(entry, "is binary; ask for it alone"),
                        Contents::None(why) => omit(entry, why),
                    }
                }
                Ok(())
            },
        )?;
        if all.is_empty() && config.lacked.is_empty() {
            complain(format_args!(
                "{} writes no file; `mgsift machineconfig ls {}` shows its settings.",
                config.name,
                shell_word(&config.name)
            ));
        }
        Ok(exit)
    }

    fn diff(&self, names: &[String], context: usize) -> Result<Exit, Trouble> {
        let index = &self.index;
        let named = names
            .iter()
            .map(|it| configs::named(index, it))
            .collect::<Result<Vec<_>, _>>()?;
        let (mut pairs, mut exit) = (Vec::new(), Exit::Sound);
        match named[..] {
            [before, after] => pairs.push([
                configs::current(index, before)?,
                configs::current(index, after)?,
            ]),
            [holder] => pairs.push(configs::transition(index, holder)?),
            _ => {
                for holder in configs::changing(index)? {
                    match configs::transition(index, holder) {
                        Ok(pair) => pairs.push(pair),
                        Err(error) => {
                            complain(format_args!("error: {error}"));
                            exit = Exit::Faulty;
                        }
                    }
                }
            }
        }
        let compare = |[before, after]: &[&Object; 2]| {
            configs::compare(&self.decode(before), &self.decode(after), context)
        };
        let comparisons = Vec::from_iter(pairs.iter().map(compare));
        let colour = Destination::default().colour();
        self.answer(json!({ "comparisons": comparisons }), |out| {
            comparisons
                .iter()
                .try_for_each(|it| write_diff(out, it, colour))
        })?;
        if pairs.is_empty() && exit == Exit::Sound {
            complain("Every collected pool and node has the configuration that it is to have.");
        }
        for ([before, after], comparison) in pairs.iter().zip(&comparisons) {
            tell(&comparison.lacked);
            match named[..] {
                [holder] if before.name() == after.name() => {
                    complain(format_args!(
                        "{holder} has the configuration that it is to have, {}.",
                        after.name()
                    ));
                    if let Some(earlier) = configs::predecessor(index, after) {
                        let [earlier, after] = [earlier, after].map(|it| shell_word(it.name()));
                        complain(format_args!(
                            "`mgsift machineconfig diff {earlier} {after}` shows its last change."
                        ));
                    }
                }
                _ if comparison.changes.is_empty() && comparison.lacked.is_empty() => complain(
                    format_args!("{} and {} write the same.", before.name(), after.name()),
                ),
                _ => {}
            }
        }
        Ok(exit)
    }
}

fn tell(lacked: &[Gap]) {
    for Gap { what, command } in lacked {
        let command = command.as_ref().map(|it| format!(": `{it}`"));
        complain(format_args!(
            "Lacking: {what}{}",
            command.unwrap_or_default()
        ));
    }
}
