//! The ClusterVersion's `Failing` condition, which is the top of every chain of symptoms.

use std::sync::LazyLock;

use mgsift_engine::wording::{listed, phrase, shell_word};
use mgsift_engine::{
    Analyzer, Area, Channel, Citation, Cluster, Description, Draft, Layer, Needs, Object,
    Persistence, Risk, Role, Severity, Sighting, Topic, Verdict, Watch, kinds,
};
use mgsift_index::Condition;

use crate::joined;

/// The STATUS column of `oc get clusterversion`.
static PASTED: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(r"Unable to apply (?<target>\d\S*): (?:wait has exceeded \d+ minutes|(?:the|some) cluster operators? ).*").on(&[Channel::Pastes])
});
static PASTED_OTHER: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(r"(?:Unable to apply|Error while reconciling) (?<target>\d\S*): (?<why>.+)")
        .keyed_by(&["target"])
        .on(&[Channel::Pastes])
});

pub(super) struct WaitingOnOperator;

impl Analyzer for WaitingOnOperator {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "cvo-waiting-on-operator",
            title: "The cluster version is failing because of an operator",
            explanation: "The cluster version operator reports that a cluster operator is degraded or unavailable, and applies nothing further. It is a symptom of that operator's fault. It is normal for some minutes while the operator rolls out.",
            remedy: "The cluster version goes on by itself once the operator is well, so do not force it. Start with the operator's own conditions in `oc get clusteroperators`.",
            risk: Risk::ReadOnly,
            ..ClusterVersionFailing.describe()
        }
    }

    fn needs(&self) -> Needs {
        Needs::watching(&[&PASTED])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        if let Err(unlisted) = cluster.require(&kinds::CLUSTER_VERSION) {
            cluster.require_watched(&PASTED).map_err(|_| unlisted)?;
            return Ok(cluster
                .sightings(&PASTED)
                .into_iter()
                .filter_map(pasted)
                .collect());
        }
        let Some((version, failing)) = failing(cluster) else {
            return Ok(Vec::new());
        };
        let operators = named_operators(failing.message().str());
        let Some(first) = operators.first() else {
            return Ok(Vec::new());
        };
        let title = format!(
            "{} is waiting on {}",
            what_fails(cluster),
            listed(&operators, 4)
        );
        let mut draft = draft(version, failing, title)
            .grace(jiff::SignedDuration::from_mins(5))
            .remedy(format!(
                "The cluster version goes on by itself once the operator is well. Start with `oc describe clusteroperator {}`",
                shell_word(first)
            ));
        let healed: Option<Vec<_>> = operators
            .iter()
            .map(|it| healed_at(cluster, it, failing))
            .collect();
        if let Some(times) = healed {
            draft = draft.recovered(times.into_iter().max());
        }
        Ok(vec![
            draft.suspects_all(operators.into_iter().map(Topic::operator)),
        ])
    }
}

fn pasted(status: Sighting<'_>) -> Option<Draft> {
    let operators = named_operators(status.matched());
    let awaited = match operators.is_empty() {
        true => "some operators".into(),
        false => listed(&operators, 4),
    };
    let title = format!(
        "The update to {} is waiting on {awaited}",
        status.capture("target")
    );
    let draft = Draft::new(Topic::cluster_version(), title)
        .breaks(Topic::cluster_version())
        .remedy("Find what is wrong with them in `oc get clusteroperators`, and analyze that too.");
    let operators = operators.into_iter().map(Topic::operator);
    draft
        .suspects_all(operators)
        .seen(&[status], &Persistence::ONCE, "the update is failing")
}

pub(super) struct ClusterVersionFailing;

impl Analyzer for ClusterVersionFailing {
    fn describe(&self) -> Description<'static> {
        Description {
            id: "cluster-version-failing",
            title: "The cluster version is failing",
            area: Area::UPDATE,
            severity: Severity::Error,
            role: Role::SafetyNet,
            layer: Some(Layer::ClusterVersion),
            component: Some("Cluster Version Operator"),
            explanation: "The cluster version operator cannot apply the release, for a reason other than an unhealthy operator. The finding cites its message, and folds under any check that explains it.",
            remedy: "The status gives only the kind of error. The whole of it, with the manifest and the API's answer, is in `oc -n openshift-cluster-version logs deployment/cluster-version-operator`. The operator retries by itself, so do not force the update.",
            risk: Risk::ReadOnly,
            references: vec![
                "openshift/cluster-version-operator pkg/cvo/status.go",
                "openshift/cluster-version-operator pkg/payload/task.go",
            ],
        }
    }

    fn needs(&self) -> Needs {
        Needs::watching(&[&PASTED_OTHER])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        if let Err(unlisted) = cluster.require(&kinds::CLUSTER_VERSION) {
            return pasted_other(cluster)
                .map(|draft| vec![draft])
                .ok_or(unlisted);
        }
        let unexplained = failing(cluster)
            .filter(|(_, failing)| named_operators(failing.message().str()).is_empty());
        let drafts = unexplained.map(|(version, failing)| {
            let message = failing.message().str();
            let why =
                joined::most_specific(message).map_or(failing.reason(), |part| &message[part]);
            draft(
                version,
                failing,
                format!("{} is failing: {}", what_fails(cluster), joined::gist(why)),
            )
        });
        Ok(drafts.into_iter().collect())
    }
}

fn pasted_other(cluster: &Cluster<'_>) -> Option<Draft> {
    let statuses = cluster.sightings(&PASTED_OTHER);
    let status = statuses.last()?;
    let (target, why) = (
        status.capture("target"),
        joined::gist(status.capture("why")),
    );
    let title = format!("Version {} cannot be applied: {why}", phrase(target, 80));
    let draft = Draft::new(Topic::cluster_version(), title).last_resort();
    draft.seen(
        &statuses,
        &Persistence::ONCE,
        "the cluster version is failing",
    )
}

/// A failing install is reported as install-never-completed.
pub(super) fn failing<'a>(cluster: &Cluster<'a>) -> Option<(&'a Object, Condition<'a>)> {
    let version = cluster
        .cluster_version()
        .filter(|_| cluster.install().is_none())?;
    Some((version, version.true_condition("Failing")?))
}

/// When an operator became well, if it did after the ClusterVersion, which lags, began to blame it.
fn healed_at(cluster: &Cluster<'_>, name: &str, failing: Condition<'_>) -> Option<jiff::Timestamp> {
    let operator = cluster.get(&kinds::CLUSTER_OPERATOR, "", name)?;
    let available = operator.condition("Available").filter(|it| it.is_true())?;
    let degraded = operator.condition("Degraded").filter(|it| it.is_false())?;
    let is_of_health = ["available", "degraded"]
        .iter()
        .any(|it| failing.message().str().contains(it));
    (available.since().max(degraded.since()))
        .filter(|since| is_of_health && Some(*since) > failing.since())
}

fn what_fails(cluster: &Cluster<'_>) -> String {
    cluster.update().map_or_else(
        || "The cluster version".into(),
        |update| format!("The update to {}", update.target),
    )
}

fn draft(version: &Object, failing: Condition<'_>, title: String) -> Draft {
    Draft::new(version, title)
        .cite(Citation::condition(failing))
        .since(failing.since())
        .breaks(version)
        .quoting(failing.message().str())
}

/// Reads `Cluster operator a is …`, `Cluster operators a, b are …` and `… operators…: a, b`.
fn named_operators(message: &str) -> Vec<&str> {
    const OPENINGS: [&str; 6] = [
        "the cluster operator ",
        "Cluster operator ",
        "Cluster operators ",
        "cluster operators are still updating: ",
        "for these operators: ",
        "waiting on ",
    ];
    let is_name = |word: &&str| {
        !word.is_empty()
            && word
                .bytes()
                .all(|byte| byte.is_ascii_lowercase() || byte == b'-')
    };
    let mut names = Vec::new();
    for (at, opening) in OPENINGS
        .iter()
        .flat_map(|opening| message.match_indices(opening))
    {
        for word in message[at + opening.len()..].split_whitespace() {
            names.extend(
                Some(word.trim_end_matches(','))
                    .filter(is_name)
                    .filter(|name| !names.contains(name)),
            );
            if !word.ends_with(',') {
                break;
            }
        }
    }
    names
}
