//! Which parts of the original go into a candidate.

use std::collections::{BTreeMap, BTreeSet};

use mgsift_cluster::{Model, pods};
use mgsift_diagnosis::{Evidence, Finding, RuleId, Severity};
use mgsift_index::{Event, Index, Kind, LogOrigin, Needs, Object, Question, Source, kinds};

use crate::Original;
use crate::search::Candidate;

/// Enough to show a pattern. More are added if a check turns out to count them.
const PODS_OF_A_WORKLOAD: usize = 3;
const EVENTS_OF_AN_OBJECT: usize = 5;
const EVENTS_OF_A_NAMESPACE: usize = 10;
const OPERATORS: usize = 3;
/// How many findings, and how many nodes, stand for a failure too large to hold.
const SAMPLED: usize = 50;
/// A bundle is for what is wrong now, so only the first of the other findings get their evidence.
const LESSER_FINDINGS: usize = 20;

/// What tells one cluster, and its state, from another.
static IDENTITY: [&Kind; 5] = [
    &kinds::CLUSTER_VERSION,
    &kinds::INFRASTRUCTURE,
    &kinds::CLUSTER_OPERATOR,
    &kinds::NODE,
    &kinds::MACHINE_CONFIG_POOL,
];

/// A part of the original, by its position in the index.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Piece {
    Object(Kind, usize),
    Attachment(usize),
    /// A log's telling lines, thinned if they are many.
    Log(usize),
    /// All of them that were sampled.
    FullerLog(usize),
}

pub(crate) type Selection = BTreeSet<Piece>;

/// The cluster's identity, what the findings cite, and what a reader would look at next.
pub(crate) fn seed(original: Original<'_>) -> Selection {
    let index = original.index;
    let lesser = original.findings().filter(|finding| !is_grave(finding));
    let grave = original.findings().filter(is_grave);
    let mut pieces = cited(index, grave.chain(lesser.take(LESSER_FINDINGS)));
    let logs = index.logs().iter().enumerate();
    let containers: BTreeSet<_> = logs
        .clone()
        .filter(|(position, _)| pieces.contains(&Piece::Log(*position)))
        .filter_map(|(_, log)| log.container())
        .collect();
    let runs = logs.filter(|(_, log)| log.container().is_some_and(|it| containers.contains(it)));
    pieces.extend(runs.map(|(position, _)| Piece::Log(position)));
    pieces.extend(
        containers
            .iter()
            .filter_map(|it| find(index, &kinds::POD, &it.namespace, &it.pod)),
    );
    pieces.extend(behind_operators(original));
    let involved = objects(index, &pieces).filter_map(|object| subject_of_event(index, object));
    pieces.extend(involved.collect::<Vec<_>>());
    pieces.extend(pods_of(index, &pieces));
    let lineages = objects(index, &pieces).flat_map(|object| owners(index, object));
    pieces.extend(lineages.collect::<Vec<_>>());
    pieces.extend(warnings_about(index, &pieces));
    pieces.extend(essentials(original));
    pieces
}

/// An operator's status only sums up. For the first few that fail, these say more: its
/// configuration, its pods and the newest warnings in its namespaces.
fn behind_operators(original: Original<'_>) -> Vec<Piece> {
    let index = original.index;
    let operator = |finding: &Finding| {
        let mut all = index.objects(&kinds::CLUSTER_OPERATOR).iter();
        all.find(|it| it.to_string() == finding.subject)
    };
    let failing = original.findings().filter(is_grave).filter_map(operator);
    let related = failing
        .take(OPERATORS)
        .flat_map(|it| it.at("status.relatedObjects").items());
    let mut pieces = Vec::new();
    for entry in related {
        let [group, resource, namespace, name] =
            ["group", "resource", "namespace", "name"].map(|key| entry.get(key).str());
        if group.ends_with("operator.openshift.io") {
            let kind = index
                .kinds()
                .find(|it| it.group() == group && it.plural() == resource);
            pieces.extend(kind.and_then(|kind| find(index, kind, namespace, name)));
        } else if resource == "namespaces" {
            let mut pods = Vec::from_iter(index.objects_in(&kinds::POD, name));
            pods.sort_by_key(|pod| (pods::is_finished(pod), pods::is_ready(pod)));
            let mut warnings = Vec::from_iter(index.objects_in(&kinds::EVENT, name));
            warnings.retain(|it| Event::new(it).is_warning());
            warnings.sort_by_key(|it| std::cmp::Reverse(Event::new(it).last_time()));
            let mut reasons = BTreeSet::new();
            warnings.retain(|it| reasons.insert(Event::new(it).reason()));
            let chosen = (pods.into_iter().take(PODS_OF_A_WORKLOAD))
                .chain(warnings.into_iter().take(EVENTS_OF_A_NAMESPACE));
            pieces
                .extend(chosen.filter_map(|it| find(index, it.kind(), it.namespace(), it.name())));
        }
    }
    pieces
}

fn is_grave(finding: &&Finding) -> bool {
    finding.is_active() && finding.severity > Severity::Info
}

/// The identity, and what active errors and warnings cite.
pub(crate) fn essentials(original: Original<'_>) -> Selection {
    first_essentials(original, usize::MAX)
}

/// The first few of the [`essentials`].
pub(crate) fn sample(original: Original<'_>) -> Selection {
    first_essentials(original, SAMPLED)
}

fn first_essentials(original: Original<'_>, most: usize) -> Selection {
    let index = original.index;
    let identity = IDENTITY
        .iter()
        .flat_map(|kind| of_kind(index, kind).take(most));
    let findings = original.findings().filter(is_grave).take(most);
    identity
        .map(|(piece, _)| piece)
        .chain(cited(index, findings))
        .collect()
}

/// The objects, logs and other files that hold evidence, and the objects that are subjects.
fn cited<'a>(index: &Index, findings: impl Iterator<Item = &'a Finding>) -> Selection {
    let mut subjects = BTreeSet::new();
    let mut by_file: ByFile<'_> = BTreeMap::new();
    for finding in findings {
        subjects.insert(finding.subject.as_str());
        for evidence in &finding.evidence {
            by_file
                .entry((&evidence.input, &evidence.file))
                .or_default()
                .push(evidence);
        }
    }
    for evidence in by_file.values_mut() {
        evidence.sort_by_key(|it| it.bytes.start);
    }
    let objects = every_object(index).filter(|(_, object)| {
        let (evidence, bytes) = (in_file(&by_file, object.source()), object.file_range());
        let next = evidence.get(evidence.partition_point(|it| it.bytes.start < bytes.start));
        next.is_some_and(|it| it.bytes.start < bytes.end)
            || subjects.contains(object.to_string().as_str())
    });
    // One file can hold several logs, and objects between them.
    let logs = index.logs().iter().enumerate().filter(|(_, log)| {
        let end = log.scan.tail().last().map_or(0, |line| line.number);
        in_file(&by_file, &log.source)
            .iter()
            .any(|it| it.line <= end && end - it.line < log.scan.lines)
    });
    let attachments = index.attachments().iter().enumerate();
    let attachments =
        attachments.filter(|(_, attachment)| !in_file(&by_file, &attachment.source).is_empty());
    objects
        .map(|(piece, _)| piece)
        .chain(logs.map(|(position, _)| Piece::Log(position)))
        .chain(attachments.map(|(position, _)| Piece::Attachment(position)))
        .collect()
}

/// The evidence of each input and file, in the order of its bytes.
type ByFile<'a> = BTreeMap<(&'a str, &'a str), Vec<&'a Evidence>>;

fn in_file<'a>(by_file: &'a ByFile<'a>, source: &'a Source) -> &'a [&'a Evidence] {
    let evidence = by_file.get(&(&*source.input, &*source.path));
    evidence.map_or(&[], Vec::as_slice)
}

/// A way to add to a candidate whose findings differ.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Widening {
    /// The lines that thinning dropped.
    FullerLogs,
    /// The objects that checks asked for by name.
    LookedUp,
    /// What the checks that disagree read, in the namespaces that the candidate touches.
    SameNamespaces,
    /// The same, in every namespace.
    NeededKinds,
    Everything,
}

impl Widening {
    pub(crate) fn apply(
        self,
        original: Original<'_>,
        candidate: &Candidate,
        rules: &BTreeSet<RuleId>,
    ) -> Selection {
        let index = original.index;
        let held = &candidate.pieces;
        let needs = rules.iter().map(|rule| original.checks.needs_of(rule));
        let needs = needs.fold(Needs::default(), Needs::and);
        let is_needed = |kind: &Kind| needs.names(kind);
        let more: Vec<Piece> = match self {
            Self::FullerLogs => logs(held).map(Piece::FullerLog).collect(),
            Self::LookedUp => candidate
                .questions
                .iter()
                .filter_map(|question| match question {
                    Question::Get(kind, namespace, name) => find(index, kind, namespace, name),
                    _ => None,
                })
                .collect(),
            Self::SameNamespaces => {
                let containers =
                    logs(held).filter_map(|position| index.logs()[position].container());
                let touched: BTreeSet<&str> = objects(index, held)
                    .map(Object::namespace)
                    .chain(containers.map(|container| container.namespace.as_str()))
                    .chain([""])
                    .collect();
                within(index, &is_needed, &|namespace| touched.contains(namespace))
            }
            Self::NeededKinds => within(index, &is_needed, &|_| true),
            Self::Everything => within(index, &|_| true, &|_| true),
        };
        held.iter().cloned().chain(more).collect()
    }
}

fn within(
    index: &Index,
    is_read: &dyn Fn(&Kind) -> bool,
    in_scope: &dyn Fn(&str) -> bool,
) -> Vec<Piece> {
    let objects = every_object(index)
        .filter(|(_, object)| is_read(object.kind()) && in_scope(object.namespace()));
    // A log without a match still shows that its container ran on without saying it.
    let logs = index.logs().iter().enumerate().filter(|(_, log)| {
        log.origin != LogOrigin::Collector
            && in_scope(log.container().map_or("", |container| &container.namespace))
    });
    // Those of each pod or node are large, and are taken only if they are cited.
    let attachments = index.attachments().iter().enumerate();
    let attachments = attachments.filter(|(_, it)| !it.kind.is_per_instance());
    objects
        .map(|(piece, _)| piece)
        .chain(attachments.map(|(position, _)| Piece::Attachment(position)))
        .chain(logs.flat_map(|(position, _)| [Piece::Log(position), Piece::FullerLog(position)]))
        .collect()
}

pub(crate) fn objects<'a>(
    index: &'a Index,
    pieces: &Selection,
) -> impl Iterator<Item = &'a Object> {
    pieces.iter().filter_map(|piece| match piece {
        Piece::Object(kind, position) => index.objects(kind).get(*position),
        _ => None,
    })
}

pub(crate) fn logs(pieces: &Selection) -> impl Iterator<Item = usize> {
    pieces.iter().filter_map(|piece| match piece {
        Piece::Log(position) => Some(*position),
        _ => None,
    })
}

fn every_object(index: &Index) -> impl Iterator<Item = (Piece, &Object)> {
    index.kinds().flat_map(|kind| of_kind(index, kind))
}

fn of_kind<'a>(index: &'a Index, kind: &'a Kind) -> impl Iterator<Item = (Piece, &'a Object)> {
    let objects = index.objects(kind).iter().enumerate();
    objects.map(|(position, object)| (Piece::Object(kind.clone(), position), object))
}

fn find(index: &Index, kind: &Kind, namespace: &str, name: &str) -> Option<Piece> {
    let position = index
        .objects(kind)
        .element_offset(index.get(kind, namespace, name)?)?;
    Some(Piece::Object(kind.clone(), position))
}

fn subject_of_event(index: &Index, object: &Object) -> Option<Piece> {
    let event = (*object.kind() == kinds::EVENT).then(|| Event::new(object))?;
    let involved = event.involved()?;
    find(index, &involved.kind, involved.namespace, involved.name)
}

/// Its owner, and that one's.
fn owners(index: &Index, object: &Object) -> Vec<Piece> {
    let model = Model::new(index);
    let owners = model.owners(&object.into()).take(2);
    owners
        .filter_map(|it| find(index, &it.kind, &it.namespace, &it.name))
        .collect()
}

/// A few pods of each selected workload, those that are not ready first.
fn pods_of(index: &Index, pieces: &Selection) -> Vec<Piece> {
    let namespaces: BTreeSet<&str> = objects(index, pieces).map(Object::namespace).collect();
    let mut by_owner: BTreeMap<Piece, Vec<(bool, Piece)>> = BTreeMap::new();
    for (piece, pod) in
        of_kind(index, &kinds::POD).filter(|(_, pod)| namespaces.contains(pod.namespace()))
    {
        if let Some(owner) = owners(index, pod)
            .into_iter()
            .rfind(|owner| pieces.contains(owner))
        {
            let ready = pods::is_ready(pod);
            by_owner.entry(owner).or_default().push((ready, piece));
        }
    }
    first_of_each(by_owner, PODS_OF_A_WORKLOAD)
}

/// The newest warning events about each selected object.
fn warnings_about(index: &Index, pieces: &Selection) -> Vec<Piece> {
    let namespaces: BTreeSet<&str> = objects(index, pieces)
        .map(Object::namespace)
        .chain(["default"])
        .collect();
    let mut by_subject: BTreeMap<Piece, Vec<_>> = BTreeMap::new();
    for (piece, object) in
        of_kind(index, &kinds::EVENT).filter(|(_, it)| namespaces.contains(it.namespace()))
    {
        let event = Event::new(object);
        if event.is_warning()
            && let Some(subject) = subject_of_event(index, object).filter(|it| pieces.contains(it))
        {
            let recency = std::cmp::Reverse(event.last_time());
            by_subject
                .entry(subject)
                .or_default()
                .push((recency, piece));
        }
    }
    first_of_each(by_subject, EVENTS_OF_AN_OBJECT)
}

fn first_of_each<Rank: Ord>(
    groups: BTreeMap<Piece, Vec<(Rank, Piece)>>,
    most: usize,
) -> Vec<Piece> {
    let first = |mut group: Vec<(Rank, Piece)>| {
        group.sort();
        group.into_iter().take(most).map(|(_, piece)| piece)
    };
    groups.into_values().flat_map(first).collect()
}
