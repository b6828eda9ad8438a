//! Changes, in words.

use jiff::Timestamp;
use mgsift_diagnosis::{Change, Finding, brief_duration};

use super::View;

impl View<'_> {
    /// Such as `alice deleted it at 14:02:11, 40s before the first symptom`.
    pub(crate) fn trigger(&self, finding: &Finding) -> Option<String> {
        let trigger = finding.changed.as_ref()?;
        let change = &trigger.change;
        let mut sentence = match change.object.to_string() {
            object if object.eq_ignore_ascii_case(&finding.subject) => change.statement("it"),
            object => change.statement(object),
        };
        sentence.extend(self.moment(change.time).map(|it| format!(" at {it}")));
        sentence.extend(trigger.lead.map(|lead| match lead.as_secs() {
            0 => ", as the first symptom began".to_owned(),
            _ => format!(", {} before the first symptom", brief_duration(lead)),
        }));
        // A backtick would start a command.
        Some(sentence.replace('`', "'"))
    }

    /// The time, and then the statement.
    pub(crate) fn change(&self, change: &Change) -> String {
        let parts = [
            self.moment(change.time),
            Some(change.statement(&change.object)),
        ];
        Vec::from_iter(parts.into_iter().flatten())
            .join(" ")
            .replace('`', "'")
    }

    /// In UTC, with its date unless that is the collection's.
    fn moment(&self, time: Timestamp) -> Option<String> {
        let day = |time: Timestamp| time.strftime("%F").to_string();
        let is_today = day(self.report.cluster.collected_at?) == day(time);
        Some(
            time.strftime(if is_today { "%T" } else { "%F %T" })
                .to_string(),
        )
    }
}
