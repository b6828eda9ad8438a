//! What is already wrong, which an update would wait on or make worse.

use std::collections::BTreeMap;

use mgsift_engine::wording::{counted, listed, shell_word};
use mgsift_index::{Alert, AlertState, kinds};

use super::{Check, Effect, Plan, Step};
use crate::Gap;

pub(super) fn operators(plan: &Plan<'_>) -> Check {
    let mut check = Check::new("operators", "Cluster operators");
    let operators = plan.index.objects(&kinds::CLUSTER_OPERATOR);
    let mut progressing = Vec::new();
    for operator in operators {
        let name = operator.name();
        let unavailable = operator
            .condition("Available")
            .filter(|it| !it.is_true())
            .map(|it| (it, "is not available"));
        let fault = unavailable.or(operator
            .true_condition("Degraded")
            .map(|it| (it, "is degraded")));
        let command = format!("oc describe clusteroperator {}", shell_word(name));
        if let Some((condition, state)) = fault {
            check
                .add(
                    Effect::Blocks,
                    Step::Patch,
                    format!("Operator {name} {state}, and an update waits for it"),
                )
                .detail(condition.message().str())
                .command(command)
                .cite(operator, condition.node());
        } else if operator.condition("Available").is_none() && !operator.is_partial() {
            check
                .add(
                    Effect::Blocks,
                    Step::Patch,
                    format!("Operator {name} has reported no status"),
                )
                .command(command)
                .cite(operator, operator.at("metadata.name"));
        } else if operator.true_condition("Progressing").is_some() {
            progressing.push(name);
        }
    }
    if !operators.is_empty() {
        check.summary = format!(
            "{} of {} are available and not degraded",
            operators.len() - check.concerns.len(),
            operators.len()
        );
    }
    if !progressing.is_empty() {
        check
            .add(
                Effect::Warns,
                Step::Patch,
                format!("Still rolling out a change: {}", listed(progressing, 6)),
            )
            .command("oc get clusteroperators");
    }
    check.lacks(Step::Patch, plan.gap_in(&kinds::CLUSTER_OPERATOR));
    check
}

pub(super) fn alerts(plan: &Plan<'_>) -> Check {
    let mut check = Check::new("alerts", "Critical alerts");
    let Some(alerts) = plan.index.alerts() else {
        check.lacks(Step::Patch, Gap::new("the alerts", "oc adm must-gather"));
        return check;
    };
    let mut critical: BTreeMap<&str, Vec<Alert<'_>>> = BTreeMap::new();
    for alert in alerts {
        if alert.state() == AlertState::Firing && alert.label("severity") == "critical" {
            critical.entry(alert.name()).or_default().push(alert);
        }
    }
    check.summary = format!("{} firing", critical.len());
    for (name, all) in critical {
        let times = if all.len() > 1 {
            format!(", {}", counted(all.len(), "time"))
        } else {
            String::new()
        };
        check
            .add(
                Effect::Warns,
                Step::Patch,
                format!("{name} is firing{times}"),
            )
            .detail(all[0].description().unwrap_or_default());
    }
    check
}
