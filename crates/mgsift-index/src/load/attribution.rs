//! Gives a log to its pod when its path names a pod of the input, whatever the layout.
//!
//! A gather keeps much else that is named for pods, such as descriptions and the output of commands.
//! So a path counts only if, from the pod's name on, it says nothing but whose log it is.

use std::collections::{BTreeSet, HashMap};

use super::{Harvest, Plan, notes};
use crate::{Container, Log, LogOrigin, Object, Run, kinds};

const SEPARATORS: [char; 3] = ['-', '_', '.'];
/// What a log's path may say besides its namespace, pod and container.
const FILLER: [&str; 11] = [
    "log",
    "logs",
    "txt",
    "out",
    "gz",
    "pod",
    "pods",
    "container",
    "containers",
    "current",
    "all",
];
const EARLIER: [&str; 2] = ["previous", "prev"];
/// How far above its log a pod's directory may be.
const DEEPEST: usize = 4;
/// No real name has more, and each pair of them is looked up.
const MOST_WORDS: usize = 48;

pub(super) fn attribute(harvest: &mut Harvest, plan: &Plan) {
    let left_out = std::mem::take(&mut harvest.left_out);
    if !left_out.is_empty() || harvest.logs.iter().any(lacks_writer) {
        let pods = Pods::new(&harvest.objects);
        for log in harvest.logs.iter_mut().filter(|log| lacks_writer(log)) {
            if let Some(writer) = pods.writer_of(log) {
                log.attribute_to(writer);
            }
        }
        for (source, mut note) in left_out {
            let is_log = note.objects.is_empty() && notes::is_named_as_log(&source.path);
            let writer = note.logs.last().and_then(|log| pods.writer_of(log));
            match writer.filter(|_| is_log) {
                Some(writer) => harvest.logs.extend(note.logs.pop().map(|mut log| {
                    log.attribute_to(writer);
                    log
                })),
                None => harvest.problems.extend(notes::notice(&source, &note)),
            }
        }
    }
    set_copies_aside(&mut harvest.logs);
    // Each was searched for all that it might have turned out to hold.
    for log in harvest
        .logs
        .iter_mut()
        .filter(|it| it.first_origin.is_some())
    {
        let origin = &log.origin;
        (log.scan.tallies).retain(|tally| plan.watches[tally.pattern].covers_log(origin));
    }
}

fn lacks_writer(log: &Log) -> bool {
    match &log.origin {
        LogOrigin::Loose | LogOrigin::Stray => true,
        LogOrigin::Container(container, _) => container.name.is_empty(),
        _ => false,
    }
}

/// A second copy of a log would count each of its lines twice. The one in its usual place stays.
fn set_copies_aside(logs: &mut Vec<Log>) {
    if logs.iter().all(|log| log.first_origin.is_none()) {
        return;
    }
    let placed = logs.iter().filter(|log| log.first_origin.is_none());
    let run_of = |log: &Log| match &log.origin {
        LogOrigin::Container(container, run) => Some((*run, container.clone())),
        _ => None,
    };
    let placed = BTreeSet::from_iter(placed.filter_map(run_of));
    let is_copy = |log: &Log| {
        let Some((run, own)) = log.first_origin.as_ref().and_then(|_| run_of(log)) else {
            return false;
        };
        let next = placed.range((run, own.clone())..).next();
        next.is_some_and(|(its_run, it)| {
            (*its_run, &it.namespace, &it.pod) == (run, &own.namespace, &own.pod)
                && (own.name.is_empty() || it.name == own.name)
        })
    };
    logs.retain(|log| !is_copy(log));
}

/// By name, with one copy for each namespace.
struct Pods<'a>(HashMap<&'a str, Vec<&'a Object>>);

impl<'a> Pods<'a> {
    fn new(objects: &'a [Object]) -> Self {
        let mut by_name: HashMap<&str, Vec<&Object>> = HashMap::new();
        for pod in objects.iter().filter(|it| *it.kind() == kinds::POD) {
            let namesakes = by_name.entry(pod.name()).or_default();
            if namesakes.iter().all(|it| it.namespace() != pod.namespace()) {
                namesakes.push(pod);
            }
        }
        Self(by_name)
    }

    fn writer_of(&self, log: &Log) -> Option<LogOrigin> {
        let segments: Vec<&str> = log.source.path.split('/').collect();
        let stated = crate::below(&segments, "namespaces").next_back();
        let namespace = match log.container() {
            Some(known) if self.has(known) => return None,
            Some(known) => Some(known.namespace.as_str()),
            None => stated
                .filter(|it| it.len() > 1 && it[0] != "all")
                .map(|it| it[0]),
        };
        let nearest = segments.len().saturating_sub(DEEPEST + 1)..segments.len();
        nearest.rev().find_map(|at| {
            let mut names = names_in(segments[at]);
            names.retain(|name| self.0.contains_key(name));
            names.sort_by_key(|name| std::cmp::Reverse(name.len()));
            names.into_iter().find_map(|name| {
                let pod = self.one_named(name, namespace, &segments)?;
                origin(pod, &segments[at..].join("/").replacen(name, "/", 1))
            })
        })
    }

    fn has(&self, container: &Container) -> bool {
        let mut namesakes = self.0.get(container.pod.as_str()).into_iter().flatten();
        namesakes.any(|pod| pod.namespace() == container.namespace)
    }

    /// `None` if the path does not tell it from its namesakes.
    fn one_named(&self, name: &str, namespace: Option<&str>, path: &[&str]) -> Option<&'a Object> {
        let mut pods = self.0.get(name)?.clone();
        if let Some(namespace) = namespace {
            pods.retain(|pod| pod.namespace() == namespace);
        } else if pods.len() > 1 {
            let names = Vec::from_iter(path.iter().flat_map(|segment| names_in(segment)));
            pods.retain(|pod| names.contains(&pod.namespace()));
        }
        match pods[..] {
            [pod] => Some(pod),
            _ => None,
        }
    }
}

/// Every stretch of whole words.
fn names_in(segment: &str) -> Vec<&str> {
    let breaks = segment.match_indices(SEPARATORS).take(MOST_WORDS);
    let ends = Vec::from_iter(breaks.map(|(at, _)| at).chain([segment.len()]));
    let starts = std::iter::once(0).chain(ends.iter().map(|end| end + 1));
    let from = |start: usize| ends.iter().filter_map(move |end| segment.get(start..*end));
    starts.flat_map(from).collect()
}

/// Reads what a path says besides the pod's name.
fn origin(pod: &Object, rest: &str) -> Option<LogOrigin> {
    let lists = [
        "spec.containers",
        "spec.initContainers",
        "status.containerStatuses",
    ];
    let containers = lists.into_iter().flat_map(|path| pod.at(path).items());
    let containers = BTreeSet::from_iter(containers.map(|it| it.get("name").str()));
    let containers = Vec::from_iter(containers);
    let says_only = |container: &str| {
        let mut names = [container, pod.namespace()];
        names.sort_by_key(|name| std::cmp::Reverse(name.len()));
        let names = names.into_iter().filter(|name| !name.is_empty());
        let rest = names.fold(rest.to_owned(), |rest, name| without(&rest, name));
        let mut words = rest.split(is_break).filter(|word| !word.is_empty());
        words.all(|word| FILLER.contains(&word) || EARLIER.contains(&word))
    };
    let named = containers.iter().filter(|name| without(rest, name) != rest);
    let named = named
        .filter(|name| says_only(name))
        .max_by_key(|it| it.len());
    let container = match (named, &containers[..]) {
        (Some(name), _) => name,
        (None, _) if !says_only("") => return None,
        (None, [only]) => only,
        (None, _) => "",
    };
    let run = match rest.split(is_break).any(|word| EARLIER.contains(&word)) {
        true => Run::Previous,
        false => Run::Current,
    };
    Some(LogOrigin::container(
        pod.namespace(),
        pod.name(),
        container,
        run,
    ))
}

fn is_break(character: char) -> bool {
    character == '/' || SEPARATORS.contains(&character)
}

/// The text with a break wherever it has the name as whole words.
fn without(text: &str, name: &str) -> String {
    let stands_alone = |(at, _): &(usize, &str)| {
        let (before, after) = (&text[..*at], &text[at + name.len()..]);
        before.chars().next_back().is_none_or(is_break) && after.chars().next().is_none_or(is_break)
    };
    let mut rest = text.to_owned();
    for (at, _) in text.match_indices(name).filter(stands_alone) {
        rest.replace_range(at..at + name.len(), &"/".repeat(name.len()));
    }
    rest
}
