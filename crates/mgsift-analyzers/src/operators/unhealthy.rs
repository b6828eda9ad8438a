//! The safety net for cluster operators: any that is unavailable or degraded is a finding.

use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Draft, Needs, Object, Risk, Role, Severity,
    Verdict, kinds,
};
use mgsift_index::Condition;

use super::next_step;
use super::reported::{self, Trouble};
use crate::joined;

/// Operators are unavailable for moments while their operands roll.
const UNAVAILABLE_GRACE: jiff::SignedDuration = jiff::SignedDuration::from_mins(3);
/// An update takes each operand down in turn, which its operator reports for some minutes.
const UPDATE_GRACE: jiff::SignedDuration = jiff::SignedDuration::from_mins(10);

/// An operator that is both unavailable and degraded is reported once, as unavailable.
pub(super) struct UnhealthyOperator(pub(super) Trouble);

impl Analyzer for UnhealthyOperator {
    fn describe(&self) -> Description<'_> {
        let (id, title, explanation) = match self.0 {
            Trouble::Unavailable => (
                "operator-unavailable",
                "A cluster operator is unavailable",
                "The operator reports Available=False, so the service that it manages is down. The finding cites the most specific line of its conditions, and folds under any check that explains it. A few minutes are normal in a roll-out, and twenty in an install.",
            ),
            Trouble::Degraded => (
                "operator-degraded",
                "A cluster operator is degraded",
                "The operator reports Degraded=True, which it does only after failing for minutes, and which holds up updates. The finding cites the most specific line of its message, and folds under any check that explains it. Ten minutes without a concrete error are normal in an update.",
            ),
        };
        Description {
            id,
            title,
            area: Area::OPERATORS,
            severity: Severity::Error,
            role: Role::SafetyNet,
            layer: None,
            component: None,
            explanation,
            remedy: "Read the operator's whole message, and its own log for the errors that led to it.",
            risk: Risk::ReadOnly,
            references: vec![
                "openshift/library-go pkg/operator/status/condition.go",
                "openshift/cluster-version-operator pkg/cvo/internal/operatorstatus.go",
                "openshift/oc pkg/cli/admin/mustgather/summary.go",
            ],
        }
    }

    fn needs(&self) -> Needs {
        reported::needs()
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let mut drafts = reported::drafts(cluster, self.0);
        if drafts.is_empty() {
            cluster
                .require(&kinds::CLUSTER_OPERATOR)
                .or_else(|missing| reported::require_text(cluster).map_err(|_| missing))?;
        }
        for operator in cluster.objects(&kinds::CLUSTER_OPERATOR) {
            let conditions = bad_conditions(operator);
            if conditions
                .first()
                .is_some_and(|(trouble, _)| *trouble == self.0)
            {
                drafts.push(draft(cluster, operator, &conditions));
            }
        }
        Ok(drafts)
    }
}

/// The gravest first. Releases before 4.1 said `Failing` for `Degraded`.
fn bad_conditions(operator: &Object) -> Vec<(Trouble, Condition<'_>)> {
    let unavailable = operator.false_condition("Available");
    let degraded = operator
        .condition("Degraded")
        .or_else(|| operator.condition("Failing"))
        .filter(|condition| condition.is_true());
    let unavailable = unavailable.map(|condition| (Trouble::Unavailable, condition));
    unavailable
        .into_iter()
        .chain(degraded.map(|condition| (Trouble::Degraded, condition)))
        .collect()
}

fn draft(
    cluster: &Cluster<'_>,
    operator: &Object,
    conditions: &[(Trouble, Condition<'_>)],
) -> Draft {
    let mut told: Vec<(i8, Citation, &str)> = conditions
        .iter()
        .map(|(_, condition)| most_specific(*condition))
        .collect();
    // The sort is stable, and Degraded, which comes last, usually says why.
    told.reverse();
    told.sort_by_key(|(specificity, ..)| std::cmp::Reverse(*specificity));
    let state = conditions
        .iter()
        .map(|(trouble, _)| trouble.word())
        .collect::<Vec<_>>()
        .join(" and ");
    let error = told.first().map_or("", |(.., text)| text);
    let title = reported::title(operator.name(), &state, error);
    let passing =
        cluster.update().is_some() && !told.iter().any(|(.., text)| joined::is_concrete(text));
    let degraded = conditions
        .iter()
        .any(|(trouble, _)| *trouble == Trouble::Degraded);
    let mut draft = Draft::new(operator, title).breaks(operator).since(
        conditions
            .iter()
            .filter_map(|(_, condition)| condition.since())
            .min(),
    );
    draft = next_step::advise(cluster, draft, operator, error);
    if only_lacks_the_internet(cluster, operator, conditions) {
        draft = draft
            .severity(Severity::Info)
            .note("This is expected in a cluster without internet access.");
    } else if passing {
        draft = draft.grace(UPDATE_GRACE);
    } else if !degraded {
        draft = draft.grace(UNAVAILABLE_GRACE);
    }
    for (_, condition) in conditions {
        draft = draft.quoting(condition.message().str());
    }
    // Its pool's blocker is what keeps the machine config operator from finishing.
    if operator.name() == "machine-config" {
        let named = |pool: &&Object| {
            conditions.iter().any(|(_, condition)| {
                condition
                    .message()
                    .str()
                    .contains(&format!("ool {} ", pool.name()))
            })
        };
        draft = draft.suspects_all(cluster.objects(&kinds::MACHINE_CONFIG_POOL).filter(named));
    }
    draft.cite_all(told.into_iter().map(|(_, citation, _)| citation))
}

/// It does matter when it holds up the cluster version.
fn only_lacks_the_internet(
    cluster: &Cluster<'_>,
    operator: &Object,
    conditions: &[(Trouble, Condition<'_>)],
) -> bool {
    let offline = |(_, condition): &(Trouble, Condition<'_>)| match operator.name() {
        "insights" => condition.message().str().contains("Unable to report"),
        "openshift-samples" => condition.reason() == "FailedImageImports",
        _ => false,
    };
    let failing = cluster
        .cluster_version()
        .and_then(|version| version.condition("Failing"));
    conditions.iter().all(offline)
        && !failing.is_some_and(|failing| {
            failing.is_true() && failing.message().str().contains(operator.name())
        })
}

fn most_specific(condition: Condition<'_>) -> (i8, Citation, &str) {
    let (message, label) = (
        condition.message(),
        format!("{}={}", condition.name(), condition.status()),
    );
    match joined::most_specific(message.str()) {
        Some(part) => {
            let text = &message.str()[part.clone()];
            let label = match joined::parts(message.str()).count() {
                1 => label,
                count => format!("{label}: the most specific of {count} messages"),
            };
            (
                joined::specificity(text),
                Citation::fragment(message, part, label),
                text,
            )
        }
        None => (
            i8::MIN,
            Citation::field(condition.node().get("status"), label),
            condition.reason(),
        ),
    }
}
