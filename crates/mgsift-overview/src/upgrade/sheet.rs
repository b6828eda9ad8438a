//! The upgrade check in words.

use mgsift_diagnosis::sheet::{Block, Detail, Fact, Grade, Sheet};
use mgsift_diagnosis::wording::listed;

use super::{Check, Effect, Readiness, Step, Verdict};
use crate::setting::missing;

impl Readiness {
    pub fn sheet(&self) -> Sheet {
        let heading = [
            Some(format!(
                "Update from {}",
                self.current.as_deref().unwrap_or("an unknown version")
            )),
            self.target.as_ref().map(|it| format!("to {it}")),
            self.channel.as_ref().map(|it| format!("· channel {it}")),
        ];
        let patch = self.answer("Patch update", Step::Patch, self.patch_verdict);
        let patch = Some(patch).filter(|_| self.target.is_none() || self.step == Step::Patch);
        let minor = (self.minor_verdict).map(|it| self.answer("Minor update", Step::Minor, it));
        let unchecked = self.checks.iter().flat_map(|check| &check.unchecked);
        let mut lacking = missing(unchecked.map(|it| &it.gap));
        lacking.sort();
        lacking.dedup();
        Sheet {
            id: "upgrade",
            title: "Upgrade check",
            blocks: vec![
                Block::Heading(Vec::from_iter(heading.into_iter().flatten()).join(" ")),
                Block::Facts(patch.into_iter().chain(minor).collect()),
                Block::Facts(self.checks.iter().map(|it| self.fact(it)).collect()),
            ],
            lacking,
        }
    }

    fn answer(&self, label: &'static str, step: Step, verdict: Verdict) -> Fact {
        let those = |verdict| {
            let checks = self
                .checks
                .iter()
                .filter(|it| it.verdict_on(step) == verdict);
            listed(checks.map(|it| it.title), self.checks.len())
        };
        let (word, why) = match verdict {
            Verdict::Clear => ("CLEAR", "nothing stands in the way".into()),
            Verdict::Caution => (
                "CAUTION",
                format!("nothing blocks it, but see {}", those(verdict)),
            ),
            Verdict::Unproven => (
                "UNPROVEN",
                format!(
                    "no blocker found, but data is lacking for {}",
                    those(verdict)
                ),
            ),
            Verdict::Blocked => ("BLOCKED", format!("see {}", those(verdict))),
        };
        let goal = self.next_minor.as_ref().filter(|_| step == Step::Minor);
        let goal = goal.map(|it| format!(" for {it}")).unwrap_or_default();
        Fact::new(label, grade(verdict), format!("{word}{goal}: {why}"))
    }

    fn fact(&self, check: &Check) -> Fact {
        let details = check.concerns.iter().flat_map(|concern| {
            let grade = match concern.effect {
                _ if concern.step > self.step => Grade::Plain,
                Effect::Blocks => Grade::Fault,
                Effect::Warns => Grade::Warning,
                Effect::Informs => Grade::Plain,
            };
            let is_in_doubt = self.target.is_none() || self.step == Step::Patch;
            let reach = match concern.step {
                Step::Minor if concern.effect != Effect::Informs && is_in_doubt => {
                    " (minor updates only)"
                }
                _ => "",
            };
            let command = concern
                .command
                .iter()
                .filter(move |_| grade != Grade::Plain);
            let particulars = concern
                .details
                .iter()
                .cloned()
                .chain(command.map(|it| format!("`{it}`")));
            [Detail::new(grade, format!("{}{reach}", concern.statement))]
                .into_iter()
                .chain(particulars.map(|text| Detail::new(Grade::Plain, text)))
        });
        let summary = match (check.summary.as_str(), check.unchecked.is_empty()) {
            ("", true) => "",
            ("", false) if check.concerns.is_empty() => "not checked",
            ("", false) => "not all could be checked",
            (summary, true) => summary,
            (summary, false) => &format!("{summary}; not all could be checked"),
        };
        let mut fact = Fact::new(check.title, grade(check.verdict), summary);
        fact.details.extend(details);
        // The first concern stands in for a summary.
        if fact.summary.is_empty() && !fact.details.is_empty() {
            fact.summary = fact.details.remove(0).text;
        }
        fact
    }
}

fn grade(verdict: Verdict) -> Grade {
    match verdict {
        Verdict::Clear => Grade::Well,
        Verdict::Caution => Grade::Warning,
        Verdict::Unproven => Grade::Unknown,
        Verdict::Blocked => Grade::Fault,
    }
}
