//! What would keep the nodes from being drained and rebooted in turn.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use jiff::SignedDuration;
use mgsift_cluster::{Model, budgets, nodes, pods, pools};
use mgsift_engine::wording::{brief_duration, counted, listed, shell_word};
use mgsift_index::{AlertState, AttachmentKind, Index, Object, kinds};

use super::{Check, Effect, Plan, Step};
use crate::Gap;

/// A roll-out uses up a budget for less long than this.
const ROLLOUT: SignedDuration = SignedDuration::from_mins(15);
/// Prometheus has these for the budgets of every namespace.
const BUDGET_ALERTS: [&str; 2] = ["PodDisruptionBudgetAtLimit", "PodDisruptionBudgetLimit"];

pub(super) fn pools(plan: &Plan<'_>) -> Check {
    let mut check = Check::new("pools", "Machine pools");
    let all = plan.index.objects(&kinds::MACHINE_CONFIG_POOL);
    for pool in all {
        let name = pool.name();
        let command = format!("oc describe machineconfigpool {}", shell_word(name));
        let is_required = name == "master"
            || pool
                .label("operator.machineconfiguration.openshift.io/required-for-upgrade")
                .exists();
        let is_empty = pool.at("status.machineCount").as_u64() == Some(0);
        if let Some(degraded) = pool.true_condition("Degraded") {
            let causes = pool
                .conditions()
                .filter(|it| it.is_true() && it.name().ends_with("Degraded"));
            let concern = check.add(
                Effect::Blocks,
                Step::Patch,
                format!("Pool {name} is degraded, and an update waits for it"),
            );
            for message in BTreeSet::from_iter(causes.map(|it| it.message().str())) {
                concern.detail(message);
            }
            concern.command(&command).cite(pool, degraded.node());
        }
        if pools::is_paused(pool) && (is_required || !is_empty) {
            let (effect, outcome) = match is_required {
                true => (Effect::Blocks, "an update cannot finish without it"),
                false => (
                    Effect::Warns,
                    "its nodes keep their version until it is resumed",
                ),
            };
            check
                .add(
                    effect,
                    Step::Patch,
                    format!("Pool {name} is paused, and {outcome}"),
                )
                .command(command)
                .cite(pool, pool.at("spec.paused"));
        } else if pools::is_behind(pool) && pool.true_condition("Degraded").is_none() {
            let updated = pool.at("status.updatedMachineCount");
            let statement = format!(
                "Pool {name} is still updating: {} of {} nodes are done",
                updated.as_u64().unwrap_or(0),
                pool.at("status.machineCount").str()
            );
            check
                .add(Effect::Warns, Step::Patch, statement)
                .command(command)
                .cite(pool, updated);
        }
    }
    if is_hosted(plan.index) && all.is_empty() {
        check.lacks(
            Step::Patch,
            Gap::lasting("the NodePools, which the management cluster keeps"),
        );
    } else {
        check.lacks(Step::Patch, plan.gap_in(&kinds::MACHINE_CONFIG_POOL));
    }
    if check.concerns.is_empty() && !all.is_empty() {
        check.summary = format!(
            "{}, none paused, degraded or updating",
            counted(all.len(), "pool")
        );
    }
    check
}

fn topology(index: &Index) -> &str {
    let infrastructure = index.get(&kinds::INFRASTRUCTURE, "", "cluster");
    infrastructure.map_or("", |it| it.at("status.controlPlaneTopology").str())
}

fn is_hosted(index: &Index) -> bool {
    topology(index) == "External"
}

pub(super) fn nodes(plan: &Plan<'_>) -> Check {
    let mut check = Check::new("nodes", "Nodes");
    let all = plan.index.objects(&kinds::NODE);
    let out_of_service =
        Vec::from_iter(all.iter().filter_map(|node| Some((node, hindrance(node)?))));
    // Such a node counts against the number that its pool may take down at once.
    let mut taken: HashMap<Option<&str>, u64> = HashMap::new();
    for (node, _) in &out_of_service {
        *taken.entry(pools::pool_of(node)).or_default() += 1;
    }
    for (node, (state, field)) in &out_of_service {
        let name = pools::pool_of(node);
        let pool = name.and_then(|name| plan.index.get(&kinds::MACHINE_CONFIG_POOL, "", name));
        let full = pool.filter(|pool| taken[&name] >= pools::max_unavailable(pool));
        let effect = if nodes::is_down(node) || full.is_some() {
            Effect::Blocks
        } else {
            Effect::Warns
        };
        let concern = check.add(effect, Step::Patch, format!("Node {} {state}", node.name()));
        if let Some(pool) = full {
            concern.detail(format!(
                "Pool {} may have {} out of service at once, so it would update no other.",
                pool.name(),
                counted(pools::max_unavailable(pool), "node")
            ));
        }
        concern
            .command(format!("oc describe node {}", shell_word(node.name())))
            .cite(node, *field);
    }
    if !all.is_empty() {
        check.summary = format!(
            "{} of {} are in service",
            all.len() - out_of_service.len(),
            all.len()
        );
    }
    check.lacks(Step::Patch, plan.gap_in(&kinds::NODE));
    check
}

/// Why the machine config controller takes a node for unavailable, unless it is updating it.
fn hindrance(node: &Object) -> Option<(&'static str, mgsift_document::Node<'_>)> {
    let holds = |name, state| node.true_condition(name).map(|it| (state, it.node()));
    let down = node
        .condition("Ready")
        .filter(|it| !it.is_true())
        .map(|it| ("is not ready", it.node()));
    let is_cordoned = nodes::is_cordoned(node) && !pools::is_updating(node);
    let is_silent = node.condition("Ready").is_none() && !node.is_partial();
    down.or_else(|| is_silent.then(|| ("has reported no status", node.at("metadata.name"))))
        .or_else(|| holds("DiskPressure", "is short of disk"))
        .or_else(|| holds("NetworkUnavailable", "has no network"))
        .or_else(|| is_cordoned.then(|| ("is cordoned", node.at("spec.unschedulable"))))
}

pub(super) fn budgets(plan: &Plan<'_>) -> Check {
    let mut check = Check::new("budgets", "Disruption budgets");
    let index = plan.index;
    if topology(index) == "SingleReplica" {
        check.summary = "a cluster with one control-plane node is not drained".into();
        return check;
    }
    let all = index.objects(&kinds::POD_DISRUPTION_BUDGET);
    let model = Model::new(index);
    for budget in all.iter().filter(|it| budgets::is_exhausted(it)) {
        exhausted(
            &mut check,
            index,
            budget,
            &budgets::evictable_under(&model, budget),
        );
    }
    for neighbours in all.chunk_by(|one, other| one.namespace() == other.namespace()) {
        overlapping(&mut check, &model, neighbours);
    }
    let watched = alerted(&mut check, index);
    // Only a request for every namespace puts the budgets of two into one file.
    let mut namespaces = HashMap::new();
    let is_listed = !index.is_excerpt()
        && all.iter().any(|it| {
            *namespaces
                .entry(&it.source().path)
                .or_insert(it.namespace())
                != it.namespace()
        });
    let is_whole = is_listed
        || index
            .completeness(&kinds::POD_DISRUPTION_BUDGET, "")
            .is_some();
    if !is_whole && !watched {
        check.lacks(
            Step::Patch,
            Gap::new(
                "the budgets of every namespace",
                "oc get poddisruptionbudgets -A -o yaml",
            ),
        );
    }
    let others = if watched && !is_whole {
        ", and Prometheus' alerts on those of other namespaces"
    } else {
        ""
    };
    if !all.is_empty() || check.unchecked.is_empty() {
        check.summary = format!("read {}{others}", counted(all.len(), "budget"));
    }
    check
}

fn show(namespace: &str, name: &str) -> String {
    format!(
        "oc -n {} describe poddisruptionbudget {}",
        shell_word(namespace),
        shell_word(name)
    )
}

fn exhausted(check: &mut Check, index: &Index, budget: &Object, covered: &[&Object]) {
    let (namespace, name) = (budget.namespace(), budget.name());
    let count = |path| budget.at(path).as_u64();
    let is_held = |pod: &&&Object| budgets::is_guarded(pod) && budgets::refuses(budget, pod);
    let held = Vec::from_iter(covered.iter().filter(is_held));
    let is_harmless = match covered.is_empty() {
        true => count("status.expectedPods") == Some(0),
        false => held.is_empty(),
    };
    if is_harmless {
        return;
    }
    let (healthy, expected) = (count("status.currentHealthy"), count("status.expectedPods"));
    let since = budget
        .false_condition("DisruptionAllowed")
        .and_then(|it| it.since());
    let age = index
        .clock()
        .zip(since)
        .map(|(clock, since)| clock.now.duration_since(since));
    let (effect, state) = match (healthy.zip(expected), age) {
        // KubeVirt answers the eviction by migrating the machine.
        _ if budget
            .owners()
            .any(|it| it.kind.name() == "VirtualMachineInstance") =>
        {
            (
                Effect::Informs,
                "holds a virtual machine until it has migrated".into(),
            )
        }
        (Some((healthy, expected)), _) if healthy >= expected => (
            Effect::Blocks,
            "allows no eviction even with every pod healthy".into(),
        ),
        (_, Some(age)) if age < ROLLOUT => (
            Effect::Warns,
            format!(
                "has allowed no eviction for {}, which may pass",
                brief_duration(age)
            ),
        ),
        _ => (Effect::Blocks, "allows no eviction".into()),
    };
    let concern = check.add(
        effect,
        Step::Patch,
        format!("Budget {namespace}/{name} {state}"),
    );
    if let Some((healthy, expected)) = healthy.zip(expected) {
        concern.detail(format!(
            "Healthy pods: {healthy} of {expected}, and it wants {}.",
            count("status.desiredHealthy").unwrap_or(0)
        ));
    }
    let hosts = BTreeSet::from_iter(held.iter().filter_map(|pod| pods::node_name(pod)));
    if !hosts.is_empty() {
        concern.detail(format!("It would hold the drain of {}.", listed(hosts, 3)));
    }
    concern
        .command(show(namespace, name))
        .cite(budget, budget.at("status.disruptionsAllowed"));
}

/// The API server refuses to evict a pod that two budgets cover, whatever they allow.
fn overlapping(check: &mut Check, model: &Model<'_>, neighbours: &[Object]) {
    let [_, _, ..] = neighbours else { return };
    let mut by_pod: BTreeMap<&str, (&Object, Vec<&Object>)> = BTreeMap::new();
    for budget in neighbours {
        let covered = budgets::evictable_under(model, budget).into_iter();
        for pod in covered.filter(|pod| budgets::is_guarded(pod)) {
            let (_, covering) = by_pod.entry(pod.name()).or_insert((pod, Vec::new()));
            covering.push(budget);
        }
    }
    let mut seen = BTreeSet::new();
    for (pod, covering) in by_pod.into_values() {
        let names = Vec::from_iter(covering.iter().map(|it| it.name()));
        if names.len() > 1 && seen.insert(names.clone()) {
            check
                .add(
                    Effect::Blocks,
                    Step::Patch,
                    format!(
                        "{pod} cannot be evicted, since several budgets cover it: {}",
                        listed(names, 3)
                    ),
                )
                .command(format!(
                    "oc -n {} get poddisruptionbudgets",
                    shell_word(pod.namespace())
                ))
                .cite(covering[1], covering[1].at("spec.selector"));
        }
    }
}

/// Adds the budgets that only Prometheus tells of, and says whether it was watching them all.
fn alerted(check: &mut Check, index: &Index) -> bool {
    for alert in index
        .alerts()
        .into_iter()
        .flatten()
        .filter(|it| BUDGET_ALERTS.contains(&it.name()))
    {
        let (namespace, name) = (alert.label("namespace"), alert.label("poddisruptionbudget"));
        if index
            .get(&kinds::POD_DISRUPTION_BUDGET, namespace, name)
            .is_none()
        {
            let (effect, state) = match alert.state() {
                AlertState::Pending => (Effect::Warns, "pending"),
                _ => (Effect::Blocks, "firing"),
            };
            check
                .add(
                    effect,
                    Step::Patch,
                    format!("Budget {namespace}/{name} allows no eviction"),
                )
                .detail(format!(
                    "It was not collected, but the alert {} is {state} for it.",
                    alert.name()
                ))
                .command(show(namespace, name));
        }
    }
    let files = index.attachments_of(AttachmentKind::PrometheusRules);
    let rules = Vec::from_iter(files.flat_map(|it| it.root().all_at("data.groups.*.rules.*")));
    let works = |name| {
        rules
            .iter()
            .any(|it| it.get("name").str() == name && it.get("health").str() == "ok")
    };
    // Without kube-state-metrics the rules have nothing to fire on.
    let mut exporters = index
        .objects_in(&kinds::POD, "openshift-monitoring")
        .iter()
        .filter(|it| it.name().starts_with("kube-state-metrics"));
    BUDGET_ALERTS.into_iter().all(works) && exporters.any(pods::is_ready)
}
