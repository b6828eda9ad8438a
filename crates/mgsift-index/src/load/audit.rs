//! Hands audit logs to their collector.

use std::io::BufRead;

use mgsift_audit::Entry;

use super::{Harvest, LogReader, Plan, log_reader};
use crate::{Layout, Problem, Source};

/// Reads one audit log, if the plan has a use for it.
pub(super) fn read(
    plan: &Plan,
    logs: &dyn LogReader,
    source: &Source,
    reader: &mut dyn BufRead,
    harvest: &mut Harvest,
) {
    let Some(collector) = &plan.audit else {
        if logs.wants_other(source) {
            logs.read_other(source, reader);
        }
        return count(harvest);
    };
    let hear = |entries: &[Entry<'_>]| logs.requests(entries);
    let collect = |log: &mut dyn BufRead| collector.read(source, log, &hear);
    let file = if logs.wants_audit_log(source) {
        log_reader::share(reader, collect, |log| logs.read_audit_log(source, log))
    } else {
        collect(reader)
    };
    let loss = file.loss.map(|it| Problem::damage(source, it.to_string()));
    harvest.problems.extend(loss);
    if file.period.is_some() {
        count(harvest);
    }
}

pub(super) fn count(harvest: &mut Harvest) {
    harvest.data_seen += 1;
    harvest.audit_logs += 1;
}

/// Tells whether the input holds audit logs and nothing else. They are often gathered hours after
/// the rest, whose clock they must not move.
pub(super) fn settle(harvest: &mut Harvest) -> bool {
    let is_alone = harvest.audit_logs > 0
        && harvest.data_seen == harvest.audit_logs
        && (harvest.texts_seen == 0 || harvest.is_gathered());
    if is_alone {
        harvest.stamps.clear();
        harvest.log_ends.clear();
        harvest.layouts = [Layout::AuditLogs].into();
    }
    is_alone
}
