//! The newest OpenShift that each add-on operator supports.

use std::collections::BTreeSet;

use mgsift_document::Node;
use mgsift_engine::Release;
use mgsift_engine::wording::shell_word;
use mgsift_index::{Object, Presence, kinds};
use serde_json::Value;

use super::{Check, Effect, Plan, Step, line, minor_name};
use crate::Gap;
use crate::status::add_ons::BUILT_IN;

const PROPERTY: &str = "olm.maxOpenShiftVersion";

pub(super) fn check(plan: &Plan<'_>) -> Check {
    let mut check = Check::new("add-ons", "Add-on operators");
    let installed = installed(plan.index.objects(&kinds::CLUSTER_SERVICE_VERSION));
    let mut limited = 0;
    for (namespace, csv) in &installed {
        let name = format!("{namespace}/{}", csv.name());
        let command = format!(
            "oc -n {} get subscriptions.operators.coreos.com",
            shell_word(namespace)
        );
        let phase = csv.at("status.phase");
        if !matches!(phase.str(), "" | "Succeeded") && csv.namespace() == *namespace {
            check
                .add(
                    Effect::Warns,
                    Step::Patch,
                    format!("{name} is in phase {}", phase.str()),
                )
                .detail(csv.at("status.message").str())
                .command(&command)
                .cite(csv, phase);
        }
        let Some((field, limit)) = limit(csv) else {
            continue;
        };
        limited += 1;
        let (effect, statement) = match (limit, plan.goal) {
            (Err(value), _) => (
                Effect::Blocks,
                format!("{name} has an invalid {PROPERTY}: {value}"),
            ),
            (Ok(limit), goal) => {
                let effect = if goal.is_some_and(|goal| line(limit) < line(goal)) {
                    Effect::Blocks
                } else {
                    Effect::Informs
                };
                (
                    effect,
                    format!("{name} supports OpenShift only up to {}", minor_name(limit)),
                )
            }
        };
        check
            .add(effect, Step::Minor, statement)
            .command(command)
            .cite(csv, field);
    }
    let gap = match installed.iter().any(|(_, it)| it.is_partial()) {
        true => Some(Gap::new(
            "the annotations of the clusterserviceversions",
            "oc adm inspect clusterserviceversions -A",
        )),
        false => Gap::of_kind(plan.index, &kinds::CLUSTER_SERVICE_VERSION),
    };
    // OLM itself judges the next minor release.
    let is_next = plan
        .goal
        .zip(plan.current)
        .is_some_and(|(goal, current)| line(goal) == line(current) + 1);
    check.summary = match (
        gap,
        plan.index
            .presence(&kinds::CLUSTER_OPERATOR, "", "operator-lifecycle-manager"),
    ) {
        (None, _) => format!(
            "{} installed, {limited} with a maxOpenShiftVersion",
            (installed.iter().filter(|(_, it)| it.name() != BUILT_IN)).count()
        ),
        (_, Presence::Absent(_)) if installed.is_empty() => "OLM is not installed".into(),
        (_, Presence::Present(olm)) if is_next && olm.condition("Upgradeable").is_some() => {
            "not all were collected; one that OLM objects to shows under Upgradeable".into()
        }
        (gap, _) => {
            check.lacks(Step::Minor, gap);
            String::new()
        }
    };
    check
}

/// Each with the namespace that it is installed in. A copy stands in for an original that is missing.
fn installed(all: &[Object]) -> Vec<(&str, &Object)> {
    let mut found = Vec::from_iter(all.iter().map(|csv| {
        let copied_from = csv.label("olm.copiedFrom").as_str();
        let annotated = || {
            csv.annotation("olm.operatorNamespace")
                .as_str()
                .filter(|_| csv.at("status.reason").str() == "Copied")
        };
        (
            copied_from.or_else(annotated).unwrap_or(csv.namespace()),
            csv,
        )
    }));
    found.sort_by_key(|(namespace, csv)| (*namespace, csv.name(), *namespace != csv.namespace()));
    found.dedup_by_key(|(namespace, csv)| (*namespace, csv.name()));
    found
}

/// The annotation that sets a limit, and the limit or else what is written in its place.
fn limit(csv: &Object) -> Option<(Node<'_>, Result<Release, String>)> {
    // OLM reads the first, which it makes from the bundle's properties and from the second.
    let mut fields = ["operatorframework.io/properties", "olm.properties"]
        .into_iter()
        .map(|key| csv.annotation(key));
    let field = fields.find(|it| it.str().contains(PROPERTY))?;
    let Ok(parsed) = serde_json::from_str::<Value>(field.str()) else {
        return Some((field, Err("its properties are no JSON".into())));
    };
    let properties = parsed.get("properties").unwrap_or(&parsed).as_array()?;
    let values =
        properties
            .iter()
            .filter(|it| it["type"] == PROPERTY)
            .map(|it| match &it["value"] {
                Value::String(text) => text.clone(),
                // As a number, 4.10 would read as 4.1.
                other => spelled(field.str(), &other.to_string()),
            });
    let values = Vec::from_iter(BTreeSet::from_iter(values));
    let release = match &values[..] {
        [] => return None,
        [only] => Release::parse(only.trim_matches('"')).filter(|it| it.patch == 0),
        _ => None,
    };
    Some((field, release.ok_or_else(|| values.join(", "))))
}

/// A number with the trailing zeros that it has in `json`.
fn spelled(json: &str, number: &str) -> String {
    let mut words = json.split(|it: char| it.is_whitespace() || ":,{}[]".contains(it));
    let written = words.find(|it| {
        it.strip_prefix(number)
            .is_some_and(|rest| rest.bytes().all(|it| it == b'0'))
    });
    written.unwrap_or(number).into()
}
