//! The lines of `mgsift logs`, from the newest back.

use mgsift_index::{Run, kinds};
use mgsift_query::logs::{self, Containers, Replicas, Request, Wanted};
use mgsift_query::selectors::LabelSelector;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Tool, parse, parse_original};
use crate::archive::Archive;
use crate::page::{Answer, First, Window};
use crate::refusal::Refusal;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Logs {
    /// A pod's name, a workload or Service such as deployment/NAME, or node/NAME for its journal.
    target: Option<String>,
    /// By default, whichever has the pod.
    namespace: Option<String>,
    /// Instead of a target, the pods with these labels, merged by time.
    selector: Option<String>,
    /// By default, the pod's default one.
    container: Option<String>,
    /// Merge all containers by time.
    #[serde(default)]
    all_containers: bool,
    /// Merge all pods of the workload by time.
    #[serde(default)]
    all_pods: bool,
    /// The run before the last restart, which shows why a container crashed.
    #[serde(default)]
    previous: bool,
    /// Only these systemd units of the journal, such as kubelet or crio. Without a target, of every node.
    #[serde(default)]
    units: Vec<String>,
    /// A time in UTC (2024-10-24T14:42:00Z, or 14:42), or a duration before the collection (30m).
    since: Option<String>,
    /// End at this time, to see what led up to it.
    until: Option<String>,
}

impl Tool for Logs {
    const NAME: &str = "logs";
    const TITLE: &str = "Read a log";
    const DESCRIPTION: &str = "Reads the log of a pod, a workload or a node's journal, as `oc logs` does. \
        The first page has the last lines, and each further page goes back in time. To see the context of \
        a line that `grep` or a finding cites, set `until` just after its time. To find something in a \
        long log, use `grep` or `errors` instead of paging.";
    const USUAL_ITEMS: Option<usize> = Some(30);

    type Data = logs::Logs;

    fn answer(self, archive: &Archive, window: Window) -> Result<Answer, Refusal> {
        let until = parse("until", self.until.as_ref())?;
        let request = Request {
            subject: self.wanted(archive)?.subject()?,
            // One more tells whether there is another page.
            tail: Some(window.end() + 1),
            since: parse("since", self.since.as_ref())?,
        };
        let mut logs = request.answer_until(archive, until)?;
        let notes = std::mem::take(&mut logs.notes);
        let mut data = serde_json::to_value(logs)?;
        data.as_object_mut().map(|fields| fields.remove("notes"));
        let answer = Answer::new(&data)?.paged("lines", window, First::End);
        Ok(answer.of_total(None).noting(notes))
    }
}

impl Logs {
    fn wanted(&self, archive: &Archive) -> Result<Wanted, Refusal> {
        let is_for_pods = self.container.is_some() || self.previous;
        match (&self.target, &self.selector, &self.units[..]) {
            (Some(_), None, _) | (None, Some(_), []) => {}
            (None, None, [_, ..]) if !is_for_pods => {}
            _ => {
                return Err(Refusal::new(
                    "give a `target`, or a `selector` of pods, or only `units`",
                ));
            }
        }
        let namespace = archive.original(self.namespace.as_ref());
        let labels: Option<LabelSelector> =
            parse_original(archive, "selector", self.selector.as_ref())?;
        if let Some(labels) = &labels {
            let pods = (archive.index().objects(&kinds::POD).iter())
                .filter(|pod| namespace.as_ref().is_none_or(|it| it == pod.namespace()));
            archive.refuse_guessing(&Vec::from_iter(pods), |pod| labels.tested(pod))?;
        }
        Ok(Wanted {
            target: archive.original(self.target.as_ref()),
            labels,
            namespace,
            containers: match archive.original(self.container.as_ref()) {
                Some(name) => Containers::Named(name),
                None if self.all_containers => Containers::All,
                None => Containers::Default,
            },
            replicas: if self.all_pods {
                Replicas::All
            } else {
                Replicas::One
            },
            run: if self.previous {
                Run::Previous
            } else {
                Run::Current
            },
            node: None,
            units: self
                .units
                .iter()
                .map(|unit| archive.veil.original(unit))
                .collect(),
        })
    }
}
