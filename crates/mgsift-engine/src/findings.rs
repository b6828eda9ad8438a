//! Completes drafts: merges those with one subject, fills in defaults, and finds the bytes.

use std::collections::{BTreeMap, BTreeSet};

use mgsift_cluster::ObjectId;
use mgsift_diagnosis::{Evidence, Finding, FindingId, Period, Risk, RuleId, Severity};
use mgsift_index::{ClockBasis, kinds};

use crate::citation::Resolver;
use crate::corroborate::corroborate;
use crate::draft::Blame;
use crate::progress::Progress;
use crate::{Cluster, Description, Detail, Draft, Layer, Role, Topic, components};

const MOST_EVIDENCE: usize = 8;

/// A finding that is not yet linked or ranked.
pub(crate) struct Candidate {
    pub(crate) finding: Finding,
    /// The severity that it reaches if it turns out to explain something as bad.
    pub(crate) potential: Severity,
    pub(crate) planned: bool,
    pub(crate) aside: bool,
    pub(crate) last_resort: bool,
    pub(crate) role: Role,
    pub(crate) detail: Detail,
    pub(crate) layer: Layer,
    pub(crate) concerns: Vec<Topic>,
    pub(crate) breaks: BTreeSet<Topic>,
    pub(crate) suspects: BTreeSet<Topic>,
    pub(crate) messages: BTreeSet<String>,
    pub(crate) logs: BTreeSet<String>,
    pub(crate) periods: Vec<Period>,
    pub(crate) blame: Blame,
}

/// In order of subject. `last_owner` owns the findings that concern nothing with an owner.
pub(crate) fn candidates(
    description: &Description<'_>,
    last_owner: Option<&str>,
    drafts: Vec<Draft>,
    cluster: &Cluster<'_>,
    resolver: &Resolver<'_>,
) -> Vec<Candidate> {
    let mut by_subject: BTreeMap<String, Vec<Draft>> = BTreeMap::new();
    for draft in drafts {
        by_subject
            .entry(draft.subject.clone())
            .or_default()
            .push(draft);
    }
    let merged = by_subject.into_values().filter_map(|mut drafts| {
        drafts.sort_by_key(|draft| {
            (
                draft.state,
                std::cmp::Reverse(severity(draft, description, cluster)),
            )
        });
        drafts.into_iter().reduce(merge)
    });
    merged
        .map(|draft| {
            complete(
                corroborate(cluster, draft),
                description,
                last_owner,
                cluster,
                resolver,
            )
        })
        .collect()
}

/// The graver draft speaks for both.
fn merge(mut graver: Draft, other: Draft) -> Draft {
    graver.periods.extend(other.periods);
    if other.state == graver.state {
        graver.since = graver.since.into_iter().chain(other.since).min();
        graver.until = graver.until.max(other.until);
        graver.citations.extend(
            other
                .citations
                .into_iter()
                .take(MOST_EVIDENCE.saturating_sub(graver.citations.len())),
        );
        graver.breaks.extend(other.breaks);
        graver.suspects.extend(other.suspects);
        graver.messages.extend(other.messages);
        graver.logs.extend(other.logs);
    }
    graver
}

fn severity(draft: &Draft, description: &Description<'_>, cluster: &Cluster<'_>) -> Severity {
    let progress = *cluster.shared(Progress::of);
    let role = draft.role.unwrap_or(description.role);
    let mut grown = draft
        .severity
        .unwrap_or(description.severity)
        .min(draft.at_most);
    if draft.is_active() {
        grown = grown.min(progress.ceiling(cluster, role, draft.since));
    }
    let grace = draft.grace.max(progress.grace(role));
    let young = draft.is_active()
        && cluster
            .age(draft.since)
            .is_some_and(|age| age < grace && grace.is_positive());
    match cluster.clock().map(|clock| clock.basis) {
        Some(ClockBasis::Recorded | ClockBasis::Inferred)
            if young && !cluster.index().objects(&kinds::CLUSTER_OPERATOR).is_empty() =>
        {
            Severity::Info
        }
        Some(ClockBasis::Recorded) if young => Severity::Info,
        // Its true age is unknown, and may be far greater.
        Some(ClockBasis::LowerBound | ClockBasis::Inferred) if young && draft.logs.is_empty() => {
            grown.min(Severity::Warning)
        }
        _ => grown,
    }
}

fn complete(
    draft: Draft,
    description: &Description<'_>,
    last_owner: Option<&str>,
    cluster: &Cluster<'_>,
    resolver: &Resolver<'_>,
) -> Candidate {
    let (owner, layer) = (draft.concerns.iter())
        .find_map(|topic| component_and_layer(cluster, topic))
        .unzip();
    let mut evidence: Vec<Evidence> = Vec::new();
    for next in draft
        .citations
        .iter()
        .filter_map(|citation| resolver.resolve(citation))
    {
        if evidence.len() < MOST_EVIDENCE
            && !evidence
                .iter()
                .any(|known| known.bytes == next.bytes && known.file == next.file)
        {
            evidence.push(next);
        }
    }
    let severity = severity(&draft, description, cluster);
    let remedy = (draft.remedy.as_deref()).map_or(description.remedy.into(), without_blank_flags);
    Candidate {
        potential: draft.severity.unwrap_or(description.severity),
        planned: draft.planned,
        aside: draft.aside,
        last_resort: draft.last_resort,
        role: draft.role.unwrap_or(description.role),
        detail: draft.detail,
        layer: draft
            .layer
            .or(description.layer)
            .or(layer)
            .unwrap_or(Layer::Applications),
        concerns: draft.concerns,
        breaks: draft.breaks,
        suspects: draft.suspects,
        messages: draft.messages,
        logs: draft.logs,
        periods: draft.periods,
        blame: draft.blame,
        finding: Finding {
            id: FindingId(0),
            rule: RuleId::new(description.id),
            severity,
            state: draft.state,
            title: draft.title,
            subject: draft.subject,
            component: draft
                .component
                .or(description.component.map(Into::into))
                .or(owner)
                .unwrap_or_else(|| last_owner.unwrap_or("Unknown").into()),
            risk: (draft.risk.unwrap_or(description.risk)).max(Risk::of_commands(&remedy)),
            remedy,
            notes: draft.notes,
            since: draft.since,
            until: draft.until,
            explained_by: None,
            evidence,
            chain: Vec::new(),
            trail_end: None,
            changed: None,
        },
    }
}

fn component_and_layer(cluster: &Cluster<'_>, topic: &Topic) -> Option<(String, Layer)> {
    let Topic::Object(ObjectId {
        kind,
        namespace,
        name,
    }) = topic
    else {
        return None;
    };
    let operator = if *kind == kinds::CLUSTER_OPERATOR {
        components::operator(name)
    } else if *kind == kinds::NAMESPACE {
        components::operator_of(name)
    } else if kind.group() == "machineconfiguration.openshift.io" {
        components::operator("machine-config")
    } else {
        components::operator_of(namespace)
    };
    let products = || cluster.index().packs().flat_map(|pack| &pack.products);
    let home = if *kind == kinds::NAMESPACE {
        name
    } else {
        namespace
    };
    // A pack takes neither the platform's own kinds nor its namespaces from their operators.
    let product = products()
        .find(|it| it.defines(kind.group()) && (kind.reach().is_none() || operator.is_none()))
        .or_else(|| products().find(|it| operator.is_none() && it.runs_in(home)));
    if let Some(product) = product {
        let component = product.component.clone();
        let layer = product.layer.or(operator.map(|it| it.layer));
        return Some((
            component.unwrap_or_else(|| format!("The owner of {}", product.name)),
            layer.unwrap_or(Layer::Applications),
        ));
    }
    let (component, layer) = match operator {
        Some(operator) => (operator.component.into(), operator.layer),
        None if *kind == kinds::NODE => ("Node / Kubelet".into(), Layer::Nodes),
        None if *kind == kinds::CLUSTER_VERSION => {
            ("Cluster Version Operator".into(), Layer::ClusterVersion)
        }
        None if namespace == "openshift-cluster-version" => {
            ("Cluster Version Operator".into(), Layer::Applications)
        }
        None if *kind == kinds::CLUSTER_OPERATOR => {
            (format!("The owner of operator {name}"), Layer::Applications)
        }
        None if namespace.is_empty() => return None,
        None => (
            format!("The owner of namespace {namespace}"),
            Layer::Applications,
        ),
    };
    Some((component, layer))
}

/// A transcript may name no namespace or container, and `oc` then picks the same one again.
fn without_blank_flags(remedy: &str) -> String {
    remedy.replace(" -n ''", "").replace(" -c ''", "")
}
