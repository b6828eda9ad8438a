//! Matches the watched patterns in events and statuses, as the loader did in logs.

use mgsift_document::Node;
use mgsift_index::{Channel, Condition, Event, Footprint, Index, Object, Reading, kinds};
use mgsift_logs::Match;
use rayon::prelude::*;

use crate::{components, pods};

/// Where an object says something.
#[derive(Clone, Copy, Debug)]
pub enum Site<'a> {
    Event(Event<'a>),
    /// A condition that is bad, or that reports a roll-out.
    Condition(Condition<'a>),
    /// The `waiting` or `terminated` state of the container with this status.
    Container {
        status: Node<'a>,
        state: Node<'a>,
    },
    /// Any other field that holds an error.
    Field,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Message<'a> {
    pub(crate) object: &'a Object,
    pub(crate) site: Site<'a>,
    pub(crate) text: Node<'a>,
}

/// A watch's match in a message.
#[derive(Debug)]
pub(crate) struct Said<'a> {
    pub(crate) message: Message<'a>,
    pub(crate) found: Match,
}

/// The matches of each watch, in the order of [`Index::watches`]. Every event and every status is
/// searched, whichever kinds the checks name.
pub(crate) fn match_all(index: &Index) -> Vec<Vec<Said<'_>>> {
    // A node also reports in its annotations.
    let speaks = |object: &&Object| object.has_status() || *object.kind() == kinds::NODE;
    let objects: Vec<&Object> = index.all_objects().filter(speaks).collect();
    // Status changes quote errors that have just gone.
    let current = |event: &Event<'_>| event.reason() != "OperatorStatusChanged";
    let events: Vec<Event<'_>> = index.events().collect();
    let from_events = events
        .into_par_iter()
        .filter(current)
        .flat_map_iter(|event| {
            // Only an event that matches is worth parsing.
            let matches = find(
                index,
                Channel::Events,
                event.object(),
                event.reason(),
                event.text(),
            );
            matches.into_iter().map(move |(position, found)| {
                let message = Message {
                    object: event.object(),
                    site: Site::Event(event),
                    text: event.message(),
                };
                (position, Said { message, found })
            })
        });
    let from_statuses = objects
        .into_par_iter()
        .flat_map_iter(status_messages)
        .flat_map_iter(|message| {
            let (object, text) = (message.object, message.text.str());
            let matches = find(index, Channel::Statuses, object, message.reason(), text);
            matches
                .into_iter()
                .map(move |(position, found)| (position, Said { message, found }))
        });
    // An event that fails to parse has no message to cite.
    let is_readable = |(_, said): &(usize, Said<'_>)| !said.message.text.is_null();
    let matches: Vec<(usize, Said<'_>)> = from_statuses
        .chain(from_events.filter(is_readable))
        .collect();
    let mut by_watch: Vec<Vec<Said<'_>>> = index.watches().iter().map(|_| Vec::new()).collect();
    for (watch, said) in matches {
        by_watch[watch].push(said);
    }
    by_watch
}

/// The matches in one message of `object`, each with the position of its watch.
fn find(
    index: &Index,
    channel: Channel,
    object: &Object,
    reason: &str,
    text: &str,
) -> Vec<(usize, Match)> {
    let mut matches = Vec::new();
    if components::is_transient(object.namespace()) {
        return matches;
    }
    for position in index.patterns().candidates(text) {
        let watch = &index.watches()[position];
        let is_idle = |pack: &str| index.footprint(pack) == Footprint::Absent;
        if !(watch.scope).covers_message(channel, object.namespace(), reason)
            || watch.scope.pack.as_deref().is_some_and(is_idle)
        {
            continue;
        }
        let mut subjects = Vec::new();
        for found in watch.pattern.find_all(text) {
            let subject = watch.pattern.subject(&found, text);
            if !subjects.contains(&subject) {
                subjects.push(subject);
                matches.push((position, found));
            }
        }
    }
    matches
}

impl<'a> Message<'a> {
    pub(crate) fn reason(self) -> &'a str {
        match self.site {
            Site::Event(event) => event.reason(),
            Site::Condition(condition) => condition.reason(),
            Site::Container { state, .. } => state.get("reason").str(),
            Site::Field => self
                .object
                .at("status.reason")
                .as_str()
                .unwrap_or(self.object.at("status.errorReason").str()),
        }
    }
}

fn status_messages(object: &Object) -> Vec<Message<'_>> {
    let kind = object.kind();
    let at = |site, text| Message { object, site, text };
    let troubled =
        |condition: &Condition<'_>| matches!(condition.reading(), Reading::Bad | Reading::Changing);
    let mut messages: Vec<Message<'_>> = object
        .conditions()
        .filter(troubled)
        .map(|condition| at(Site::Condition(condition), condition.message()))
        .collect();
    if *kind == kinds::POD {
        messages.push(at(Site::Field, object.at("status.message")));
        for status in pods::container_statuses(object) {
            let deaths = [
                status.at("state.terminated"),
                status.at("lastState.terminated"),
            ];
            let failures = deaths
                .into_iter()
                .filter(|state| state.get("exitCode").as_i64() != Some(0));
            for state in failures.chain([status.at("state.waiting")]) {
                messages.push(at(Site::Container { status, state }, state.get("message")));
            }
        }
    } else if *kind == kinds::NODE {
        let state = object
            .annotation("machineconfiguration.openshift.io/state")
            .str();
        if state != "Done" {
            messages.push(at(
                Site::Field,
                object.annotation("machineconfiguration.openshift.io/reason"),
            ));
        }
    } else if *kind == kinds::MACHINE {
        messages.push(at(Site::Field, object.at("status.errorMessage")));
        if object.at("status.nodeRef").is_null() {
            let conditions = object.at("status.providerStatus.conditions").items();
            let failed =
                conditions.filter(|condition| condition.get("reason").str().contains("Fail"));
            messages.extend(failed.map(|condition| at(Site::Field, condition.get("message"))));
        }
    } else if *kind == kinds::CLUSTER_SERVICE_VERSION {
        // OLM copies a CSV, with its status, into every namespace that it watches.
        let copied =
            object.at("status.reason").str() == "Copied" || object.label("olm.copiedFrom").exists();
        if !copied && object.at("status.phase").str() != "Succeeded" {
            messages.push(at(Site::Field, object.at("status.message")));
        }
    }
    for text in mgsift_cluster::declared_messages(object) {
        if messages
            .iter()
            .all(|known| known.text.span() != text.span())
        {
            messages.push(at(Site::Field, text));
        }
    }
    messages.retain(|message| !message.text.str().is_empty());
    messages
}
