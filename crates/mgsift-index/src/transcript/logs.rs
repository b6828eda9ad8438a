//! Finds the container that wrote a log.

use super::command::Command;
use super::namespaces::names;
use super::resources;
use super::screen::{after, is_blank, is_rule, join};
use super::view::Origin;
use crate::{LogOrigin, Object, Run, kinds};

/// The output of `oc logs`, or a file that may be such.
#[derive(Clone)]
pub(super) struct LogText<'a> {
    pub(super) text: &'a str,
    pub(super) origin: Origin,
    pub(super) writer: Writer<'a>,
    pub(super) container: Option<&'a str>,
    pub(super) run: Run,
}

#[derive(Clone, Copy)]
pub(super) enum Writer<'a> {
    Pod(&'a str),
    /// Any pod of the workload with this name.
    Workload(&'a str),
    /// Any pod with these labels.
    Selected(&'a str),
    /// Whichever pod or workload a heading or a file's path names.
    Named(&'a str),
}

/// The logs in a command's output, and the client's own lines before them.
pub(super) fn divide<'a>(
    prompt: &'a str,
    command: &Command<'a>,
    output: &'a str,
    origin: Origin,
) -> (&'a str, Vec<LogText<'a>>) {
    let mut log = LogText {
        text: output,
        origin,
        writer: match (command.selector, command.words.first()) {
            (Some(selector), _) => Writer::Selected(selector),
            (None, Some(target)) if !target.contains('$') => match target.split_once('/') {
                Some((resource, name)) if resources::known(resource) != Some(&kinds::POD) => {
                    Writer::Workload(name)
                }
                typed => Writer::Pod(typed.map_or(target, |it| it.1)),
            },
            (None, _) => Writer::Named(prompt),
        },
        container: command.container.or(command
            .words
            .get(1)
            .copied()
            .filter(|_| command.selector.is_none())),
        run: command.run(),
    };
    let mut own = &output[..0];
    for line in output.lines() {
        let quoted = line.split('"').nth(1);
        if line.starts_with("Defaulted container \"") {
            log.container = quoted;
        } else if let Some((_, pod)) = line
            .split_once(", using pod/")
            .filter(|_| line.starts_with("Found "))
        {
            log.writer = Writer::Pod(pod.trim());
        } else if !(is_blank(line) || is_refusal(line)) {
            break;
        }
        own = join(output, own, line);
    }
    let rest = after(output, own).trim_start_matches('\n');
    let mut lines: Vec<&str> = rest.trim_end().trim_end_matches("^C").lines().collect();
    while lines.pop_if(|line| is_rule(line)).is_some() {}
    // With `--prefix`, each line starts with `[pod/NAME/CONTAINER]`.
    let prefix = |line: &'a str| {
        line.strip_prefix("[pod/")?
            .split_once(']')?
            .0
            .split_once('/')
    };
    let piece = |lines: &[&'a str]| {
        let (mut log, named) = (log.clone(), prefix(lines[0]));
        log.text = join(rest, lines[0], lines[lines.len() - 1]);
        if let Some((pod, container)) = named {
            (log.writer, log.container) = (Writer::Pod(pod), Some(container));
        }
        log
    };
    (
        own,
        lines
            .chunk_by(|one, next| prefix(one) == prefix(next))
            .map(piece)
            .collect(),
    )
}

/// Whether the line is the client's word that there is no log to print.
pub(super) fn is_refusal(line: &str) -> bool {
    line.starts_with("Error from server")
        || line.starts_with("error: a container name must be specified")
        || line.starts_with("error: container ")
        || line.starts_with("error: timed out waiting for the condition")
        || line.starts_with("No resources found")
}

/// `None` unless the input has the pod, or its workload. A log about whose writer nothing else is
/// known is judged by itself, as any loose text.
pub(super) fn origin(
    log: &LogText<'_>,
    namespace: Option<&str>,
    objects: &[&Object],
) -> Option<LogOrigin> {
    let nearby = objects
        .iter()
        .copied()
        .filter(|it| namespace.is_none_or(|namespace| it.namespace() == namespace));
    let pods = || nearby.clone().filter(|it| *it.kind() == kinds::POD);
    let mut run = log.run;
    let mut hint = String::new();
    let pod = match log.writer {
        Writer::Pod(name) => match pods().find(|pod| pod.name() == name) {
            Some(pod) => pod,
            None => {
                let mut workloads =
                    nearby.filter(|it| matches!(it.kind().group(), "apps" | "batch"));
                let workload =
                    workloads.find(|it| workload_names(name).any(|name| name == it.name()))?;
                let container = log.container.unwrap_or_default();
                return Some(LogOrigin::container(
                    workload.namespace(),
                    name,
                    container,
                    run,
                ));
            }
        },
        // The client picks a ready pod if there is one.
        Writer::Workload(name) => pods()
            .filter(|pod| workload_names(pod.name()).any(|it| it == name))
            .min_by_key(|pod| (!is_ready(pod), likelihood(pod)))?,
        Writer::Selected(selector) => pods()
            .filter(|pod| is_selected(pod, selector))
            .min_by_key(|pod| likelihood(pod))?,
        Writer::Named(words) => {
            let mention = |pod: &Object| {
                let mut own = [pod.name()].into_iter().chain(workload_names(pod.name()));
                own.find(|name| names(words, name)).map(str::len)
            };
            let named = pods().filter_map(|pod| Some((mention(pod)?, pod)));
            let (length, pod) = named.min_by_key(|(length, pod)| {
                (
                    std::cmp::Reverse(*length),
                    !names(words, pod.namespace()),
                    likelihood(pod),
                )
            })?;
            hint = words
                .replacen(&pod.name()[..length], " ", 1)
                .to_ascii_lowercase();
            if ["previous", "prev", "p"]
                .iter()
                .any(|word| names(&hint, word))
            {
                run = Run::Previous;
            }
            pod
        }
    };
    let container = log
        .container
        .unwrap_or_else(|| default_container(pod, &hint));
    Some(LogOrigin::container(
        pod.namespace(),
        pod.name(),
        container,
        run,
    ))
}

/// The names that a pod's workload may have: its own without one generated suffix, or two.
fn workload_names(pod: &str) -> impl Iterator<Item = &str> {
    let is_number = |it: &str| it.parse::<u64>().is_ok();
    let first = pod
        .rsplit_once('-')
        .filter(|(_, suffix)| suffix.len() == 5 || is_number(suffix));
    let is_generated = |it: &str| {
        is_number(it)
            || (it.len() > 5
                && it.contains(|it: char| it.is_ascii_digit() || !"aeiou".contains(it))
                && !it.contains(['i', 'o', 'u']))
    };
    let second = first
        .and_then(|it| it.0.rsplit_once('-'))
        .filter(|it| is_generated(it.1));
    first.into_iter().chain(second).map(|it| it.0)
}

fn is_ready(pod: &Object) -> bool {
    pod.condition("Ready").is_some_and(|ready| ready.is_true())
}

/// People fetch the log of a pod that has run and is in trouble, and describe it too. Least first.
fn likelihood(pod: &Object) -> impl Ord + use<> {
    let phase = pod.at("status.phase").str();
    let is_well = is_ready(pod) || phase == "Succeeded";
    (
        phase == "Pending",
        is_well,
        !pod.at("spec.containers").exists(),
        std::cmp::Reverse(pod.created_at()),
    )
}

/// Where only a pod's row is there, its labels are unknown, but they mostly hold its workload's name.
fn is_selected(pod: &Object, selector: &str) -> bool {
    selector
        .split(',')
        .filter_map(|term| term.split_once('='))
        .all(|(key, value)| match pod.label(key).as_str() {
            Some(own) => own == value,
            None => {
                !pod.shows("metadata.labels")
                    && workload_names(pod.name()).any(|name| name == value)
            }
        })
}

/// The container that `hint` names, or else the one that the client picks.
fn default_container<'o>(pod: &'o Object, hint: &str) -> &'o str {
    let lists = [
        "spec.containers",
        "spec.initContainers",
        "status.containerStatuses",
        "status.initContainerStatuses",
    ];
    let mut all = lists
        .into_iter()
        .flat_map(|path| pod.at(path).items())
        .map(|it| it.get("name").str());
    let hinted = all
        .clone()
        .filter(|name| names(hint, name))
        .max_by_key(|name| name.len());
    let annotated = pod
        .annotation("kubectl.kubernetes.io/default-container")
        .as_str();
    hinted
        .or(annotated)
        .or_else(|| all.next())
        .unwrap_or_default()
}
