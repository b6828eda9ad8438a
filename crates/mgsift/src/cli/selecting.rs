//! The flags that pick objects, as `oc` spells them.

use mgsift_index::Index;
use mgsift_query::selection::{Naming, Query, Scope, Selection, Target};
use mgsift_query::selectors::{FieldSelector, LabelSelector};
use mgsift_query::table::ages_caveat;

use super::exit::complain;
use super::{Exit, Failure};

#[derive(Debug, clap::Args)]
#[group(skip)]
pub(super) struct Namespaces {
    /// The namespace to look in [default: $MGSIFT_NAMESPACE, or else default]
    #[arg(short, long, value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    namespace: Option<String>,
    /// Look in every namespace
    #[arg(short = 'A', long)]
    all_namespaces: bool,
}

impl Namespaces {
    pub(super) fn scope(&self) -> Scope {
        match &self.namespace {
            _ if self.all_namespaces => Scope::All,
            Some(namespace) => Scope::Namespace(namespace.clone()),
            None => preferred_namespace().map_or(Scope::Unstated, Scope::Preferred),
        }
    }
}

/// It stands in for the current project of `oc`, and so never narrows a search of the whole cluster.
pub(super) fn preferred_namespace() -> Option<String> {
    let namespace = std::env::var("MGSIFT_NAMESPACE").ok();
    namespace.filter(|name| !name.is_empty())
}

pub(super) fn type_and_name(text: &str) -> Result<(String, String), &'static str> {
    match text.split_once('/') {
        Some((word, name)) if !word.is_empty() && !name.is_empty() => {
            Ok((word.into(), name.into()))
        }
        _ => Err("expected TYPE/NAME, as in pod/etcd-master-0"),
    }
}

#[derive(Debug, clap::Args)]
#[group(skip)]
pub(super) struct Selecting {
    /// TYPE[,TYPE...] and any NAMEs, or TYPE/NAME for each object
    #[arg(value_name = "TYPE|NAME", required = true)]
    targets: Vec<String>,
    #[command(flatten)]
    namespaces: Namespaces,
    /// Select by label, as in app=web,tier!=front or 'app in (web,db)'
    #[arg(short = 'l', long, value_name = "SELECTOR")]
    selector: Option<LabelSelector>,
    /// Select by any field, as in status.phase!=Running
    #[arg(long, value_name = "SELECTOR")]
    field_selector: Option<FieldSelector>,
}

impl Selecting {
    pub(super) fn query(&self, naming: Naming) -> Result<Query, Failure> {
        Ok(Query {
            targets: Target::parse_all(&self.targets)?,
            scope: self.namespaces.scope(),
            labels: self.selector.clone().unwrap_or_default(),
            fields: self.field_selector.clone().unwrap_or_default(),
            naming,
        })
    }
}

/// Says what is missing from a selection. A named object that is missing gives exit code 1.
pub(super) fn conclude(selection: &Selection<'_>) -> Exit {
    selection.notes.iter().for_each(complain);
    for missing in &selection.missing {
        complain(format_args!("error: {}", missing.reason));
    }
    if selection.missing.is_empty() {
        Exit::Sound
    } else {
        Exit::Faulty
    }
}

/// Warns when ages may be much too low.
pub(super) fn qualify_ages(index: &Index) {
    ages_caveat(index).iter().for_each(complain);
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
pub(super) enum TextOrJson {
    #[default]
    Text,
    Json,
}
