//! Matches the watched patterns in events and statuses, as the loader did in logs.

use foldhash::HashMap;
use mgsift_document::Node;
use mgsift_index::{Channel, Condition, Event, Footprint, Index, Object, Reading, kinds};
use mgsift_logs::Match;
use rayon::prelude::*;

use crate::{components, pods};

/// How many objects are matched together.
const NEIGHBOURS: usize = 256;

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
    Field(Node<'a>),
}

/// A watch's match in a message.
#[derive(Debug)]
pub(crate) struct Said<'a> {
    pub(crate) object: &'a Object,
    pub(crate) site: Site<'a>,
    pub(crate) found: Match,
}

/// The matches of each watch, in the order of [`Index::watches`]. Every event and every status is
/// searched, whichever kinds the checks name.
pub(crate) fn match_all(index: &Index) -> Vec<Vec<Said<'_>>> {
    // A node also reports in its annotations.
    let speaks = |object: &&Object| object.has_status() || *object.kind() == kinds::NODE;
    let objects: Vec<&Object> = index.all_objects().filter(speaks).collect();
    // Status changes quote errors that have just gone.
    let current = |event: &Event<'_>| !event.is_status_change();
    let events: Vec<Event<'_>> = index.events().filter(current).collect();
    let from_statuses = objects.par_chunks(NEIGHBOURS).map(|objects| {
        let sites = objects.iter().flat_map(|&object| {
            status_sites(object)
                .into_iter()
                .map(move |site| (object, site))
        });
        match_sites(index, Channel::Statuses, sites)
    });
    let from_events = events.par_chunks(NEIGHBOURS).map(|events| {
        let sites = events.iter().map(|&it| (it.object(), Site::Event(it)));
        match_sites(index, Channel::Events, sites)
    });
    let matches: Vec<Vec<(usize, Said<'_>)>> = from_statuses.chain(from_events).collect();
    // The checks match little, and can use the memory.
    index.patterns().release_caches();
    let mut by_watch: Vec<Vec<Said<'_>>> = index.watches().iter().map(|_| Vec::new()).collect();
    for (watch, said) in matches.into_iter().flatten() {
        by_watch[watch].push(said);
    }
    by_watch
}

/// Neighbours say the same things, and each is matched once.
fn match_sites<'a>(
    index: &Index,
    channel: Channel,
    sites: impl Iterator<Item = (&'a Object, Site<'a>)>,
) -> Vec<(usize, Said<'a>)> {
    let mut known: HashMap<[&str; 3], Vec<(usize, Match)>> = HashMap::default();
    let mut matches = Vec::new();
    for (object, site) in sites {
        let message = [object.namespace(), site.reason(object), site.text()];
        let found = known
            .entry(message)
            .or_insert_with(|| find(index, channel, message));
        let said = |(watch, found): &(usize, Match)| {
            let found = found.clone();
            (
                *watch,
                Said {
                    object,
                    site,
                    found,
                },
            )
        };
        matches.extend(found.iter().map(said));
    }
    matches
}

/// The matches in one message, each with the position of its watch.
fn find(
    index: &Index,
    channel: Channel,
    [namespace, reason, text]: [&str; 3],
) -> Vec<(usize, Match)> {
    let mut matches = Vec::new();
    if components::is_transient(namespace) {
        return matches;
    }
    for position in index.patterns().candidates(text) {
        let watch = &index.watches()[position];
        let is_idle = |pack: &str| index.footprint(pack) == Footprint::Absent;
        if !watch.scope.covers_message(channel, namespace, reason)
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

impl<'a> Site<'a> {
    /// The field that holds the message. An event is parsed for this.
    pub(crate) fn field(self) -> Node<'a> {
        match self {
            Site::Event(event) => event.message(),
            Site::Condition(condition) => condition.message(),
            Site::Container { state, .. } => state.get("message"),
            Site::Field(field) => field,
        }
    }

    pub(crate) fn text(self) -> &'a str {
        match self {
            Site::Event(event) => event.text(),
            _ => self.field().str(),
        }
    }

    pub(crate) fn reason(self, object: &'a Object) -> &'a str {
        match self {
            Site::Event(event) => event.reason(),
            Site::Condition(condition) => condition.reason(),
            Site::Container { state, .. } => state.get("reason").str(),
            Site::Field(_) => (object.at("status.reason").as_str())
                .unwrap_or(object.at("status.errorReason").str()),
        }
    }
}

fn status_sites(object: &Object) -> Vec<Site<'_>> {
    let kind = object.kind();
    let troubled =
        |condition: &Condition<'_>| matches!(condition.reading(), Reading::Bad | Reading::Changing);
    let mut messages: Vec<Site<'_>> = object
        .conditions()
        .filter(troubled)
        .map(Site::Condition)
        .collect();
    if *kind == kinds::POD {
        messages.push(Site::Field(object.at("status.message")));
        for status in pods::container_statuses(object) {
            let deaths = [
                status.at("state.terminated"),
                status.at("lastState.terminated"),
            ];
            let failures = deaths
                .into_iter()
                .filter(|state| state.get("exitCode").as_i64() != Some(0));
            for state in failures.chain([status.at("state.waiting")]) {
                messages.push(Site::Container { status, state });
            }
        }
    } else if *kind == kinds::NODE {
        let state = object
            .annotation("machineconfiguration.openshift.io/state")
            .str();
        if state != "Done" {
            messages.push(Site::Field(
                object.annotation("machineconfiguration.openshift.io/reason"),
            ));
        }
    } else if *kind == kinds::MACHINE {
        messages.push(Site::Field(object.at("status.errorMessage")));
        if object.at("status.nodeRef").is_null() {
            let conditions = object.at("status.providerStatus.conditions").items();
            let failed =
                conditions.filter(|condition| condition.get("reason").str().contains("Fail"));
            messages.extend(failed.map(|condition| Site::Field(condition.get("message"))));
        }
    } else if *kind == kinds::CLUSTER_SERVICE_VERSION {
        // OLM copies a CSV, with its status, into every namespace that it watches.
        let copied =
            object.at("status.reason").str() == "Copied" || object.label("olm.copiedFrom").exists();
        if !copied && object.at("status.phase").str() != "Succeeded" {
            messages.push(Site::Field(object.at("status.message")));
        }
    }
    for text in mgsift_cluster::declared_messages(object) {
        if messages.iter().all(|known| !known.field().is(text)) {
            messages.push(Site::Field(text));
        }
    }
    messages.retain(|message| !message.text().is_empty());
    messages
}
