//! Runs every check on a healthy product, and tests that all stay quiet.

use std::sync::Arc;

use mgsift_diagnosis::{Finding, Severity};
use mgsift_engine::Analyzer;
use mgsift_index::Footprint;
use mgsift_pack::Pack;

use super::verdict::{listing, load, report};
use super::{COLLECTED_AT, Failure, Healthy};

impl Healthy {
    pub(crate) fn run(&self, pack: &Arc<Pack>, checks: &[&dyn Analyzer]) -> Result<(), Failure> {
        let input = self.scene().input(COLLECTED_AT).map_err(Failure::Invalid)?;
        let index = load(&input, checks, Some(pack))?;
        if index.footprint(&pack.name) == Footprint::Absent {
            let reason = format!("it shows no sign of {}, so it tests nothing", pack.title);
            return Err(Failure::Invalid(reason));
        }
        let findings = report(&input, &index, checks)?.findings;
        let is_alarm =
            |finding: &&Finding| finding.is_active() && finding.severity > Severity::Info;
        match listing(findings.iter().filter(is_alarm)) {
            alarms if alarms.is_empty() => Ok(()),
            alarms => Err(Failure::FalseAlarm(format!(
                "a healthy cluster is not quiet{alarms}"
            ))),
        }
    }
}
