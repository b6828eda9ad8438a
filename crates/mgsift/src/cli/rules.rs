//! `mgsift rules`

use std::path::{Path, PathBuf};

use clap::Subcommand;
use mgsift_engine::wording::counted;
use mgsift_engine::{Analyzer, Description};
use mgsift_report::printable;
use mgsift_rules::{Complaint, Rule, RuleFile};
use rayon::prelude::*;

use super::checks::Catalogue;
use super::exit::complain;
use super::output::Destination;
use super::{Exit, Failure};
use crate::catalogue;

const EXAMPLES: &str = "\
Examples:
  mgsift rules list
  mgsift rules test my-rules";

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// List every check
    #[command(after_help = "Examples:\n  mgsift rules list\n  mgsift rules list --rules my-rules")]
    List(Catalogue),
    /// Run each rule's own cases (exit code 1 if one fails, 2 if a file is invalid)
    #[command(after_help = "Examples:\n  mgsift rules test\n  mgsift rules test my-rules")]
    Test {
        /// A directory of rule files, or one file; the built-in rules unless given
        #[arg(value_name = "DIR")]
        directory: Option<PathBuf>,
    },
    /// Print the JSON Schema of a rule file, for editors
    #[command(after_help = "Examples:\n  mgsift rules schema > rule.schema.json")]
    Schema,
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    match &arguments.command {
        Command::List(catalogue) => list(catalogue),
        Command::Test { directory } => test(directory.as_deref()),
        Command::Schema => print(&mgsift_rules::schema()).map(|()| Exit::Sound),
    }
}

fn list(catalogue: &Catalogue) -> Result<Exit, Failure> {
    let analyzers = catalogue.load()?;
    let mut checks: Vec<Description<'_>> = analyzers
        .iter()
        .map(|analyzer| analyzer.describe())
        .collect();
    checks.sort_by_key(|check| (check.area, check.id));
    let id_width = checks.iter().map(|check| check.id.len()).max().unwrap_or(0);
    let area_width = checks
        .iter()
        .map(|check| check.area.name().len())
        .max()
        .unwrap_or(0);
    let row = |[id, area, severity, title]: [&str; 4]| {
        format!("{id:id_width$}  {area:area_width$}  {severity:8}  {title}\n")
    };
    let mut text = row(["ID", "AREA", "SEVERITY", "TITLE"]);
    for check in &checks {
        text += &row([
            check.id,
            check.area.name(),
            &check.severity.to_string(),
            check.title,
        ]);
    }
    print(&text).map(|()| Exit::Sound)
}

fn test(directory: Option<&Path>) -> Result<Exit, Failure> {
    let files = directory.map_or_else(|| Ok(RuleFile::built_in()), RuleFile::read_all)?;
    let mut rules: Vec<(&RuleFile, Rule)> = Vec::new();
    for file in &files {
        let taken: Vec<&str> = rules.iter().map(|(_, rule)| rule.describe().id).collect();
        match file.compile(&taken) {
            Ok(rule) => {
                (file.warnings(&rule).iter())
                    .chain(&file.untested_fields(&rule))
                    .for_each(|warning| complain(warning.render()));
                rules.push((file, rule));
            }
            Err(error) => complain(error.render()),
        }
    }
    note_replacements(&rules)?;
    let failures: Vec<Complaint> = rules
        .par_iter()
        .flat_map_iter(|(file, rule)| file.test(rule))
        .collect();
    let cases: usize = rules.iter().map(|(_, rule)| rule.cases().len()).sum();
    let mut text: String = failures
        .iter()
        .map(|failure| failure.render() + "\n")
        .collect();
    text += &format!(
        "{}, {}, {}\n",
        counted(rules.len(), "rule"),
        counted(cases, "case"),
        counted(failures.len(), "failure")
    );
    print(&text)?;
    match files.len() - rules.len() {
        0 if failures.is_empty() => Ok(Exit::Sound),
        0 => Ok(Exit::Faulty),
        invalid => Err(Failure::new(format_args!(
            "{} could not be compiled",
            counted(invalid, "rule file")
        ))),
    }
}

/// The sources of the built-in rules are tested in this way too, and replace nothing.
fn note_replacements(rules: &[(&RuleFile, Rule)]) -> Result<(), Failure> {
    let (catalogue, sources) = (catalogue::Catalogue::built_in()?, RuleFile::built_in());
    for (file, rule) in rules {
        let is_source = sources.iter().any(|it| file.path().ends_with(it.path()));
        if !is_source && let Some(replacement) = catalogue.replacement_by(rule, Some(file.path())) {
            complain(format_args!("note: {replacement}"));
        }
    }
    Ok(())
}

fn print(text: &str) -> Result<(), Failure> {
    Destination::default().write(|out| {
        text.lines()
            .try_for_each(|line| writeln!(out, "{}", printable(line)))
    })
}
