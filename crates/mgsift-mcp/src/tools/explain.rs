//! The description of a check, which `mgsift explain` prints.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Tool;
use crate::archive::Archive;
use crate::page::{Answer, Window};
use crate::refusal::Refusal;

const SUGGESTIONS: usize = 20;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Explain {
    /// The `rule` of a finding or a check, such as rbac-bootstrap.
    rule: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Explanation<'a> {
    rule: &'a str,
    title: &'a str,
    area: &'a str,
    /// When the fault does harm.
    severity: String,
    /// The bug tracker component that owns the fault, if that is always the same.
    component: Option<&'a str>,
    explanation: &'a str,
    remedy: &'a str,
    /// `read-only`, `disruptive` or `destructive`.
    remedy_risk: String,
    references: &'a [&'a str],
}

impl Tool for Explain {
    const NAME: &str = "explain";
    const TITLE: &str = "Explain a check";
    const DESCRIPTION: &str = "What does a finding's rule mean? Gives the fault that the check looks for, what \
        follows from it, when it is harmless, its remedy with the risk, and references. It says nothing \
        about this cluster.";
    const USUAL_ITEMS: Option<usize> = None;

    type Data = Explanation<'static>;

    fn answer(self, archive: &Archive, _: Window) -> Result<Answer, Refusal> {
        let checks = || archive.case.checks().iter().map(|check| check.describe());
        let Some(check) = checks().find(|check| check.id == self.rule) else {
            let similar = checks()
                .map(|check| check.id)
                .filter(|id| id.contains(&self.rule));
            let hint = match Vec::from_iter(similar.take(SUGGESTIONS)).join(", ") {
                ids if ids.is_empty() => "take a `rule` from `diagnose`".into(),
                ids => format!("these contain it: {ids}"),
            };
            return Err(Refusal::new(format_args!(
                "no check has the ID {}; {hint}",
                self.rule
            )));
        };
        Answer::new(&Explanation {
            rule: check.id,
            title: check.title,
            area: check.area.0,
            severity: check.severity.to_string(),
            component: check.component,
            explanation: check.explanation,
            remedy: check.remedy,
            remedy_risk: check.risk.to_string(),
            references: &check.references,
        })
    }
}
