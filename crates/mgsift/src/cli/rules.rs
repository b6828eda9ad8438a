//! `mgsift rules`

use std::path::{Path, PathBuf};

use clap::Subcommand;
use mgsift_engine::Analyzer;
use mgsift_engine::wording::counted;
use mgsift_report::printable;
use mgsift_rules::{Complaint, Folder, Rule, RuleFile};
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
    #[command(
        after_help = "Examples:\n  mgsift rules list\n  mgsift rules list --pack core\n  mgsift rules list --rules my-rules"
    )]
    List {
        #[command(flatten)]
        catalogue: Catalogue,
        /// List only the checks of this pack
        #[arg(long, value_name = "NAME")]
        pack: Option<String>,
    },
    /// List every pack, with its products
    #[command(after_help = "Examples:\n  mgsift rules packs\n  mgsift rules packs --rules my-pack")]
    Packs(Catalogue),
    /// Run the cases of each rule and pack (exit code 1 if one fails, 2 if a file is invalid)
    #[command(after_help = "Examples:\n  mgsift rules test\n  mgsift rules test my-rules")]
    Test {
        /// A directory of rule files or packs, or one file; the built-in packs unless given
        #[arg(value_name = "DIR")]
        directory: Option<PathBuf>,
    },
    /// Print the JSON Schema of a rule file, for editors
    #[command(
        after_help = "Examples:\n  mgsift rules schema > rule.schema.json\n  mgsift rules schema --pack > pack.schema.json"
    )]
    Schema {
        /// Print that of a pack.yaml instead
        #[arg(long)]
        pack: bool,
    },
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let text = match &arguments.command {
        Command::List { catalogue, pack } => list(catalogue.compile()?, pack.as_deref())?,
        Command::Packs(catalogue) => packs(catalogue.compile()?),
        Command::Test { directory } => return test(directory.as_deref()),
        Command::Schema { pack: false } => mgsift_rules::schema(),
        Command::Schema { pack: true } => mgsift_rules::pack_schema(),
    };
    print(&text).map(|()| Exit::Sound)
}

fn list(catalogue: &catalogue::Catalogue, pack: Option<&str>) -> Result<String, Failure> {
    let checks = match pack {
        None => catalogue.all(),
        Some(name) if catalogue.packs().iter().any(|it| it.name == name) => catalogue.of_pack(name),
        Some(name) => {
            let message =
                format!("no pack has the name {name}; `mgsift rules packs` shows them all");
            return Err(Failure::new(message));
        }
    };
    let areas = mgsift_rules::in_order(&checks).into_iter();
    let rows = areas.flat_map(|(_, checks)| checks).map(|check| {
        [
            check.id,
            check.area.0,
            &check.severity.to_string(),
            check.title,
        ]
        .map(String::from)
    });
    Ok(table(["ID", "AREA", "SEVERITY", "TITLE"], rows))
}

fn packs(catalogue: &catalogue::Catalogue) -> String {
    let mut packs = catalogue.packs();
    packs.sort_by_key(|pack| (!pack.is_core(), &pack.name));
    let rows = packs.into_iter().map(|pack| {
        let count = catalogue.of_pack(&pack.name).len().to_string();
        let products = Vec::from_iter(pack.products.iter().map(|it| it.name.as_str()));
        [
            pack.name.clone(),
            count,
            pack.title.clone(),
            products.join(", "),
        ]
    });
    table(["NAME", "CHECKS", "TITLE", "PRODUCTS"], rows)
}

fn table(header: [&str; 4], rows: impl Iterator<Item = [String; 4]>) -> String {
    let rows = Vec::from_iter([header.map(String::from)].into_iter().chain(rows));
    let [a, b, c] = [0, 1, 2].map(|column| {
        let widths = rows.iter().map(|row| row[column].chars().count());
        widths.max().unwrap_or(0)
    });
    let line = |[first, second, third, last]: &[String; 4]| {
        format!("{first:a$}  {second:b$}  {third:c$}  {last}")
            .trim_end()
            .to_owned()
            + "\n"
    };
    rows.iter().map(line).collect()
}

fn test(directory: Option<&Path>) -> Result<Exit, Failure> {
    let folder = directory.map_or_else(Folder::built_in, Folder::read);
    let Folder {
        packs,
        rules: files,
    } = folder.map_err(refusal)?;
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
    let catalogue = catalogue::Catalogue::built_in()?;
    note_replacements(&catalogue, &rules);
    let mut failures: Vec<Complaint> = rules
        .par_iter()
        .flat_map_iter(|(file, rule)| file.test(rule))
        .collect();
    let mut cases: usize = rules.iter().map(|(_, rule)| rule.cases().len()).sum();
    let own: Vec<&dyn Analyzer> = rules.iter().map(|(_, rule)| rule as _).collect();
    let mut checks = catalogue.all();
    checks.retain(|check| own.iter().all(|it| it.describe().id != check.describe().id));
    checks.extend(own);
    for pack in &packs {
        let (count, alarms) = pack.test(&checks).map_err(refusal)?;
        cases += count;
        failures.extend(alarms);
    }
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
fn note_replacements(catalogue: &catalogue::Catalogue, rules: &[(&RuleFile, Rule)]) {
    let sources = RuleFile::built_in();
    for (file, rule) in rules {
        let is_source = sources.iter().any(|it| file.path().ends_with(it.path()));
        if !is_source && let Some(replacement) = catalogue.replacement_by(rule, Some(file.path())) {
            complain(format_args!("note: {replacement}"));
        }
    }
}

fn refusal(complaint: Complaint) -> Failure {
    if !complaint.has_place() {
        return complaint.into();
    }
    complain(complaint.render());
    Failure::new("a pack could not be compiled")
}

fn print(text: &str) -> Result<(), Failure> {
    Destination::default().write(|out| {
        text.lines()
            .try_for_each(|line| writeln!(out, "{}", printable(line)))
    })
}
