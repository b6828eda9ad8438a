//! What makes the cluster version operator refuse a minor update.

use mgsift_document::Node;
use mgsift_engine::Release;
use mgsift_engine::wording::{counted, listed, shell_word};
use mgsift_index::{Condition, Object, Presence, kinds};

use super::path::missing_version;
use super::{Check, Effect, Plan, Step, minor_name};

/// Before this release, overrides block patch updates too.
const OVERRIDES_RELAXED: Release = Release::new(4, 22, 0);

pub(super) fn upgradeable(plan: &Plan<'_>) -> Check {
    let mut check = Check::new("upgradeable", "Upgradeable");
    let operators = plan.index.objects(&kinds::CLUSTER_OPERATOR);
    let mut told = Vec::new();
    for operator in operators {
        if let Some(condition) = operator.false_condition("Upgradeable") {
            let statement = format!(
                "Operator {} is not upgradeable{}",
                operator.name(),
                because(condition)
            );
            check
                .add(Effect::Blocks, Step::Minor, statement)
                .detail(condition.message().str())
                .command(format!(
                    "oc describe clusteroperator {}",
                    shell_word(operator.name())
                ))
                .cite(operator, condition.node());
            told.push(condition);
        }
    }
    if !operators.is_empty() {
        check.summary = format!(
            "{} of {} report Upgradeable=False",
            told.len(),
            counted(operators.len(), "operator")
        );
    }
    if let Some(gate) = plan.index.get(&kinds::FEATURE_GATE, "", "cluster") {
        let set = gate.at("spec.featureSet");
        let is_told = told.iter().any(|it| it.message().str().contains(set.str()));
        if set.str().ends_with("NoUpgrade") && !is_told {
            check
                .add(
                    Effect::Blocks,
                    Step::Minor,
                    format!(
                        "The feature set {} forbids minor updates for good",
                        set.str()
                    ),
                )
                .cite(gate, set);
        }
    }
    // The ClusterVersion sums up the operators' conditions, and knows of more.
    check.lacks(
        Step::Minor,
        (!plan.shows_conditions()).then(missing_version),
    );
    if let Some(version) = plan.version {
        let has_overrides = overrides(&mut check, plan, version);
        summed_up(&mut check, plan, version, &told, has_overrides);
    }
    check
}

fn because(condition: Condition<'_>) -> String {
    match condition.reason() {
        "" => String::new(),
        reason => format!(": {reason}"),
    }
}

fn overrides(check: &mut Check, plan: &Plan<'_>, version: &Object) -> bool {
    let field = version.at("spec.overrides");
    let mut unmanaged = field
        .items()
        .filter(|it| it.get("unmanaged").as_bool() == Some(true))
        .peekable();
    if unmanaged.peek().is_none() {
        return false;
    }
    let step = match plan.current.is_some_and(|it| it >= OVERRIDES_RELAXED) {
        true => Step::Minor,
        false => Step::Patch,
    };
    let concern = check.add(
        Effect::Blocks,
        step,
        "Overrides in the ClusterVersion leave objects unmanaged",
    );
    let name = |entry: Node<'_>| {
        let [kind, namespace, name] = ["kind", "namespace", "name"].map(|key| entry.get(key).str());
        format!(
            "{kind} {}",
            format!("{namespace}/{name}").trim_start_matches('/')
        )
    };
    concern.detail(listed(unmanaged.map(name), 4));
    concern
        .command("oc get clusterversion version -o yaml")
        .cite(version, field);
    true
}

/// Adds each `Upgradeable…` condition of the ClusterVersion that nothing else accounts for.
fn summed_up(
    check: &mut Check,
    plan: &Plan<'_>,
    version: &Object,
    told: &[Condition<'_>],
    has_overrides: bool,
) {
    let refusals = Vec::from_iter(
        version
            .conditions()
            .filter(|it| it.name().starts_with("Upgradeable") && it.is_false()),
    );
    let has_open_gates = !open_gates(plan).is_empty();
    for condition in &refusals {
        let message = condition.message().str();
        let quotes = |it: &Condition<'_>| {
            !it.message().str().is_empty() && message.contains(it.message().str().trim())
        };
        let is_told = match (condition.name(), condition.reason()) {
            ("Upgradeable", _) if refusals.len() > 1 => true,
            (_, "AdminAckRequired") | ("UpgradeableAdminAckRequired", _) => has_open_gates,
            (_, "ClusterVersionOverridesSet") => has_overrides,
            (_, "MultipleReasons") => false,
            _ => {
                told.iter().any(quotes)
                    && !message.lines().any(|line| {
                        line.starts_with("* ") && !told.iter().any(|it| line.contains(it.reason()))
                    })
            }
        };
        if !is_told {
            check
                .add(
                    Effect::Blocks,
                    Step::Minor,
                    format!(
                        "The ClusterVersion has {}=False{}",
                        condition.name(),
                        because(*condition)
                    ),
                )
                .detail(message)
                .command("oc adm upgrade")
                .cite(version, condition.node());
        }
    }
}

fn gates<'a>(plan: &Plan<'a>) -> Presence<'a> {
    plan.index.presence(
        &kinds::CONFIG_MAP,
        "openshift-config-managed",
        "admin-gates",
    )
}

/// The gates of the current minor release, each with whether it is acknowledged. `None` unless the
/// input settles that.
fn acknowledged<'a>(plan: &Plan<'a>) -> Option<Vec<(&'a Object, &'a str, bool)>> {
    let gates = match gates(plan) {
        Presence::Present(gates) => Some(gates).filter(|it| it.shows("data"))?,
        Presence::Absent(_) => return Some(Vec::new()),
        Presence::NotCollected => return None,
    };
    let start = format!("ack-{}-", minor_name(plan.current?));
    let acks = plan
        .index
        .presence(&kinds::CONFIG_MAP, "openshift-config", "admin-acks");
    let names = gates.at("data").entries().map(|(name, _)| name);
    let judge = |name| match acks {
        Presence::Present(acks) if acks.shows("data") => {
            Some((gates, name, acks.at("data").get(name).str() == "true"))
        }
        Presence::Absent(_) => Some((gates, name, false)),
        _ => None,
    };
    names
        .filter(|name| name.starts_with(&start))
        .map(judge)
        .collect()
}

fn open_gates<'a>(plan: &Plan<'a>) -> Vec<(&'a Object, &'a str)> {
    let gates = acknowledged(plan).into_iter().flatten();
    gates
        .filter(|(.., is_acknowledged)| !is_acknowledged)
        .map(|(map, name, _)| (map, name))
        .collect()
}

pub(super) fn acknowledgements(plan: &Plan<'_>) -> Check {
    let mut check = Check::new("acknowledgements", "Acknowledgements");
    let Some(all) = acknowledged(plan) else {
        match plan.shows_conditions() {
            true => {
                check.summary =
                    "the gates were not collected; an open one shows under Upgradeable".into()
            }
            false => check.lacks(Step::Minor, missing_version()),
        }
        return check;
    };
    let open = open_gates(plan);
    check.summary = match all.len() {
        0 => "this version asks for none".into(),
        asked => format!("{} of {asked} given", asked - open.len()),
    };
    for (map, name) in open {
        let text = map.at("data").get(name);
        check
            .add(
                Effect::Blocks,
                Step::Minor,
                format!("An administrator has not acknowledged {name}"),
            )
            .detail(text.str())
            .command("oc -n openshift-config-managed get configmap admin-gates -o yaml")
            .cite(map, text);
    }
    check
}
