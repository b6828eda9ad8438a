//! `mgsift status`, `mgsift etcd` and `mgsift alerts`

use mgsift_diagnosis::Selection;
use mgsift_diagnosis::sheet::Sheet;
use mgsift_engine::Area;
use mgsift_index::{Index, LogReader, Needs};
use mgsift_overview::{Document, alerts, etcd, status};
use mgsift_report::{Length, Options};
use serde::Serialize;

use super::checks::Catalogue;
use super::digging::{Format, write_json};
use super::lookup::{Lookup, report_damage};
use super::output::Destination;
use super::redacting::Redacting;
use super::{Exit, Failure};
use crate::{pipeline, privacy};

const STATUS_EXAMPLES: &str = "\
In the margin: × a fault, ⚠ a warning, ↻ under way, ? not known

Examples:
  mgsift status --from must-gather.tar.gz
  mgsift status -o json --from must-gather.tar.gz | jq '.operators.unusual[].name'";

const ETCD_EXAMPLES: &str = "\
Examples:
  mgsift etcd --from must-gather.tar.gz
  mgsift etcd -o json --from must-gather.tar.gz | jq -r .statement
  oc -n openshift-etcd logs etcd-master-0 -c etcd | mgsift etcd --from -";

const ALERTS_EXAMPLES: &str = "\
Examples:
  mgsift alerts --from must-gather.tar.gz
  mgsift alerts -o json --from must-gather.tar.gz | jq '.alerts[].labels'";

#[derive(Debug, clap::Args)]
#[command(after_help = STATUS_EXAMPLES)]
pub(super) struct Status {
    #[command(flatten)]
    asking: Asking,
}

#[derive(Debug, clap::Args)]
#[command(after_help = ETCD_EXAMPLES)]
pub(super) struct Etcd {
    #[command(flatten)]
    asking: Asking,
}

#[derive(Debug, clap::Args)]
#[command(after_help = ALERTS_EXAMPLES)]
pub(super) struct Alerts {
    #[command(flatten)]
    asking: Asking,
}

#[derive(Debug, clap::Args)]
#[group(skip)]
pub(super) struct Asking {
    /// The answer's format
    #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t)]
    output: Format,
    /// Show every entry and whole messages, instead of counting or cutting them
    #[arg(long)]
    pub(super) all: bool,
    #[command(flatten)]
    lookup: Lookup,
    #[command(flatten)]
    redacting: Redacting,
}

impl Status {
    pub(super) fn run(&self) -> Result<Exit, Failure> {
        let index = self.asking.load(status::needs())?;
        let status = status::status(&index);
        (self.asking).answer(index, &status, status.sheet(), Length::Screen)
    }
}

impl Etcd {
    pub(super) fn run(&self) -> Result<Exit, Failure> {
        let catalogue = Catalogue::default().compile()?;
        let mut checks = catalogue.all();
        checks.retain(|check| check.describe().area == Area::ETCD);
        let needs = mgsift_engine::needs_of(checks.iter().copied());
        let index = self.asking.load(needs.and(etcd::needs()))?;
        let diagnosis = pipeline::diagnose(&index, &checks, Selection::default());
        let etcd = etcd::etcd(&index, &diagnosis);
        self.asking
            .answer(index, &etcd, etcd.sheet(), Length::Usual)
    }
}

impl Alerts {
    pub(super) fn run(&self) -> Result<Exit, Failure> {
        let index = self.asking.load(alerts::needs())?;
        let alerts = alerts::alerts(&index);
        (self.asking).answer(index, &alerts, alerts.sheet(), Length::Usual)
    }
}

impl Asking {
    pub(super) fn load(&self, needs: Needs) -> Result<Index, Failure> {
        self.load_with(needs, &())
    }

    /// As [`Self::load`], and also hands `files` those that it wants.
    pub(super) fn load_with(&self, needs: Needs, files: &dyn LogReader) -> Result<Index, Failure> {
        let needs = match self.redacting.is_asked() {
            true => needs.and(privacy::name_needs()),
            false => needs,
        };
        self.lookup.load_with(needs, files)
    }

    pub(super) fn answer(
        &self,
        index: Index,
        data: &impl Serialize,
        mut sheet: Sheet,
        length: Length,
    ) -> Result<Exit, Failure> {
        self.redacting.answer(&self.lookup, &index, |mask| {
            let mut out = Vec::new();
            match self.output {
                Format::Json => {
                    let document = serde_json::to_value(Document::new(data))?;
                    write_json(&mut out, &mask.value(document))?;
                }
                Format::Text => {
                    sheet.visit_texts(&mut |text| *text = mask.text(text));
                    let destination = Destination::default();
                    let options = Options {
                        colour: destination.colour(),
                        width: destination.width(),
                        ..Options::default()
                    };
                    let length = if self.all { Length::Everything } else { length };
                    out = mgsift_report::sheet(&sheet, length, &options).into();
                }
            }
            Ok(out)
        })?;
        report_damage(&index);
        // The process is about to end, and freeing a large index piece by piece takes a while.
        std::mem::forget(index);
        Ok(Exit::Sound)
    }
}
