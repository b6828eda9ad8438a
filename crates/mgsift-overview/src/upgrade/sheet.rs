//! The upgrade check as a part of a report.

use mgsift_diagnosis::sheet::{Block, Detail, Fact, Grade, Sheet};

use super::{Check, Effect, Readiness, Step, Verdict};
use crate::setting::missing;

impl Readiness {
    pub(crate) fn sheet(&self) -> Sheet {
        let answer = |label, verdict: Verdict, goal: Option<&String>| {
            let words = match verdict {
                Verdict::Clear => "Nothing that was checked stands in the way",
                Verdict::Caution => "Nothing blocks it, but read the warnings first",
                Verdict::Unproven => {
                    "Nothing that was checked blocks it, but not all could be checked"
                }
                Verdict::Blocked => "Something blocks it",
            };
            let goal = goal.map(|it| format!(" (to {it})")).unwrap_or_default();
            Fact::new(label, grade(verdict), format!("{words}{goal}"))
        };
        let target = |step| self.target.as_ref().filter(|_| self.step == step);
        let minor_goal = target(Step::Minor).or(self.next_minor.as_ref());
        let patch = answer("Patch", self.patch_verdict, target(Step::Patch));
        let minor = (self.minor_verdict).map(|verdict| answer("Minor", verdict, minor_goal));
        let unchecked = self.checks.iter().flat_map(|check| &check.unchecked);
        let mut lacking = missing(unchecked.map(|it| &it.gap));
        lacking.sort();
        lacking.dedup();
        Sheet {
            id: "upgrade",
            title: "Upgrade check",
            blocks: vec![
                Block::Facts([patch].into_iter().chain(minor).collect()),
                Block::Facts(self.checks.iter().map(fact).collect()),
            ],
            lacking,
        }
    }
}

fn fact(check: &Check) -> Fact {
    let details = check.concerns.iter().flat_map(|concern| {
        let grade = match concern.effect {
            Effect::Blocks => Grade::Fault,
            Effect::Warns => Grade::Warning,
            Effect::Informs => Grade::Plain,
        };
        let reach = match concern.step {
            Step::Minor if concern.effect != Effect::Informs => " (for a minor update)",
            _ => "",
        };
        let command = concern.command.iter().map(|it| format!("`{it}`"));
        let particulars = concern.details.iter().cloned().chain(command);
        [Detail::new(grade, format!("{}{reach}", concern.statement))]
            .into_iter()
            .chain(particulars.map(|text| Detail::new(Grade::Plain, text)))
    });
    let summary = match check.summary.as_str() {
        "" => check.title.into(),
        summary => format!("{}: {summary}", check.title),
    };
    // A concern may be with a larger update than the one that is judged.
    let mut fact = Fact::new("", grade(check.verdict), summary);
    fact.details.extend(details);
    fact
}

fn grade(verdict: Verdict) -> Grade {
    match verdict {
        Verdict::Clear => Grade::Well,
        Verdict::Caution => Grade::Warning,
        Verdict::Unproven => Grade::Unknown,
        Verdict::Blocked => Grade::Fault,
    }
}
