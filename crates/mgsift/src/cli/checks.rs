//! The flags that choose which checks run.

use std::path::PathBuf;

use mgsift_diagnosis::Selection;
use mgsift_engine::Analyzer;

use super::Failure;
use super::exit::complain;
use crate::catalogue::{self, Choice};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Checks")]
pub(super) struct Checks {
    #[command(flatten)]
    catalogue: Catalogue,
    /// Run only these checks (repeat the flag, or separate IDs with commas)
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    only: Vec<String>,
    /// Leave these checks out
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    skip: Vec<String>,
}

/// Every check there is.
#[derive(Debug, Default, clap::Args)]
pub(super) struct Catalogue {
    /// Add the rule files and packs in this directory (repeat the flag for more); one with the ID of a built-in check replaces it
    #[arg(long, value_name = "DIR")]
    rules: Vec<PathBuf>,
}

impl Checks {
    pub(super) fn select(&self) -> Result<Choice<'static>, Failure> {
        let (started, start) = std::sync::mpsc::channel::<()>();
        // The checks in Rust parse their patterns when first asked, which takes as long as the rules.
        let parse_patterns = || {
            drop(started);
            mgsift_analyzers::all()
                .iter()
                .for_each(|it| drop(it.needs()))
        };
        let catalogue = std::thread::scope(|scope| {
            // Without the thread they are parsed later.
            let _ = std::thread::Builder::new().spawn_scoped(scope, parse_patterns);
            // A new thread may wait on this one's core, whereas a woken thread gets an idle core.
            let _ = start.recv();
            self.catalogue.compile()
        })?;
        Ok(catalogue.select(&self.selection())?)
    }

    pub(super) fn admits(&self, id: &str) -> bool {
        self.selection().admits(id)
    }

    pub(super) fn selection(&self) -> Selection {
        Selection {
            only: self.only.clone(),
            skip: self.skip.clone(),
        }
    }
}

impl Catalogue {
    pub(super) fn load(&self) -> Result<Vec<&'static dyn Analyzer>, Failure> {
        Ok(self.compile()?.all())
    }

    pub(super) fn compile(&self) -> Result<&'static catalogue::Catalogue, Failure> {
        let mut catalogue = catalogue::Catalogue::built_in()?;
        for directory in &self.rules {
            catalogue.add_rules(directory, |advice| complain(advice.render()))?;
        }
        for replacement in catalogue.replacements() {
            complain(format_args!("note: {replacement}"));
        }
        // Rules are needed until the process ends, like the analyzers that they join.
        Ok(Box::leak(Box::new(catalogue)))
    }
}
