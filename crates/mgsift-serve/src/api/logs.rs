//! A container's log.

use std::io::{self, Write};
use std::ops::ControlFlow;

use jiff::{SignedDuration, Timestamp};
use mgsift_index::{Container, Object, Run};
use mgsift_query::logs::{Line, Stream, Window};
use mgsift_query::{Mask, Moment, Secrets};
use mgsift_report::printable;

use super::Api;
use super::route::Target;
use crate::exchange::{Ending, Refusal, Reply, Request, TEXT};

impl Api {
    pub(super) fn pod_log(
        &self,
        target: &Target<'_>,
        name: &str,
        request: &Request,
    ) -> Result<Reply<'_>, Refusal> {
        let pod = &self
            .find(&self.catalog.find(target)?, target.namespace, name)?
            .clone();
        let container = Container {
            namespace: pod.namespace().into(),
            pod: name.into(),
            name: container_name(pod, request.parameter("container"))?,
        };
        let run = match request.flag("previous") {
            true => Run::Previous,
            false => Run::Current,
        };
        let ago = request
            .parsed("sinceSeconds")?
            .map(|it: u32| SignedDuration::from_secs(it.into()));
        let since = ago.map(Moment::Before).or(request.parsed("sinceTime")?);
        let window = Window {
            since: self.resolved(since)?,
            tail: request.parsed("tailLines")?,
            ..Window::default()
        };
        let limit = request.parsed("limitBytes")?.unwrap_or(usize::MAX);
        let stream = Stream::of_container(&self.loaded, &container, run).map_err(|reason| {
            Refusal::bad_request(match run {
                // `oc adm inspect` passes over a message that ends in these words.
                Run::Previous => format!(
                    "{reason} previous terminated container \"{}\" in pod \"{name}\" not found",
                    container.name
                ),
                _ => reason.to_string(),
            })
        })?;
        let follows = request.flag("follow") && run == Run::Current && is_running(pod, &container);
        let ending = if follows {
            Ending::Quiet(None)
        } else {
            Ending::Close
        };
        let (stamps, mut reached) = (request.flag("timestamps"), None);
        let spell = move |line: &Line| {
            reached = line.time.or(reached);
            match reached.filter(|_| stamps) {
                Some(time) => format!("{time:.9} {}", line.text),
                None => line.text.clone(),
            }
        };
        let write = move |out: &mut dyn Write| self.write_log(&stream, &window, limit, out, spell);
        let note = "This is an archive: no line will follow those that were collected.";
        Ok(Reply::stream(TEXT, ending, write).warning(follows.then_some(note)))
    }

    /// Durations count back from the collection.
    pub(super) fn resolved(&self, moment: Option<Moment>) -> Result<Option<Timestamp>, Refusal> {
        let now = self.index().clock().map(|clock| clock.now);
        let time = moment.map(|moment| moment.resolve(now)).transpose();
        time.map_err(|error| Refusal::bad_request(error.to_string()))
    }

    /// Writes at most `room` bytes.
    pub(super) fn write_log(
        &self,
        stream: &Stream<'_>,
        window: &Window,
        mut room: usize,
        out: &mut dyn Write,
        mut spell: impl FnMut(&Line) -> String,
    ) -> io::Result<()> {
        let secrets = match self.masking {
            Some(_) => Secrets::Masked,
            None => Secrets::Shown,
        };
        let mut result = Ok(());
        let mask = Mask::new(self.masking.clone());
        stream.read(window, secrets, mask, &mut |line| {
            // Clients print a log as it comes. Tabs lay out stack traces, and cannot steer a terminal.
            let mut text = Vec::from_iter(spell(line).split('\t').map(printable)).join("\t");
            text.push('\n');
            let fitting = &text.as_bytes()[..text.len().min(room)];
            room -= fitting.len();
            result = out.write_all(fitting);
            match result.is_ok() && room > 0 {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        })?;
        result
    }
}

/// The refusals are in an API server's words.
fn container_name(pod: &Object, asked: Option<&str>) -> Result<String, Refusal> {
    let names = |list: &str| {
        let containers = pod.at("spec").get(list).items();
        containers.map(|container| container.get("name").str())
    };
    let main: Vec<&str> = names("containers").collect();
    let mut others = names("initContainers").chain(names("ephemeralContainers"));
    let name = pod.name();
    match (asked, &main[..]) {
        (None, [only]) => Ok((*only).into()),
        // A pod that was read from a table has no containers, though it may have a log.
        (asked, []) => Ok(asked.unwrap_or_default().into()),
        (Some(asked), _) if main.contains(&asked) || others.any(|it| it == asked) => {
            Ok(asked.into())
        }
        (Some(asked), _) => Err(format!("container {asked} is not valid for pod {name}")),
        (None, _) => Err(format!(
            "a container name must be specified for pod {name}, choose one of: [{}]",
            main.join(" ")
        )),
    }
    .map_err(Refusal::bad_request)
}

/// A kubelet keeps following only such a container, and clients take an early end for a fault.
fn is_running(pod: &Object, container: &Container) -> bool {
    let lists = ["status.containerStatuses", "status.initContainerStatuses"];
    let mut statuses = lists.into_iter().flat_map(|path| pod.at(path).items());
    statuses.any(|it| it.get("name").str() == container.name && !it.at("state.running").is_null())
}
