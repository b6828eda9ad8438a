//! One view over core, `events.k8s.io` and Insights events.

use std::sync::{Arc, LazyLock};

use jiff::Timestamp;
use mgsift_document::Node;

use crate::strings::Strings;
use crate::{Kind, Object, Reach, time_of};

/// Only [`Self::message`] parses the object.
#[derive(Clone, Copy, Debug)]
pub struct Event<'a>(pub(crate) &'a Object);

/// The object that an event is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Involved<'a> {
    pub kind: Kind,
    pub namespace: &'a str,
    pub name: &'a str,
    pub uid: &'a str,
}

impl<'a> Event<'a> {
    /// Views an object of the kind `Event`.
    pub fn new(object: &'a Object) -> Self {
        Self(object)
    }

    pub fn object(self) -> &'a Object {
        self.0
    }

    pub fn reason(self) -> &'a str {
        &self.record().reason
    }

    /// What [`Self::message`] says.
    pub fn text(self) -> &'a str {
        &self.record().message
    }

    /// The field, to cite.
    pub fn message(self) -> Node<'a> {
        either(self.0.root(), "message", "note")
    }

    /// The line of [`Self::message`] in its file, without keeping what this parses.
    pub fn line(self) -> u64 {
        self.0.glance(|root| {
            let message = either(root, "message", "note");
            message.source().line(message.span().start)
        })
    }

    pub fn is_warning(self) -> bool {
        self.record().is_warning
    }

    pub fn count(self) -> u64 {
        self.record().count.max(1)
    }

    /// Whether it may have been sent this often. A table of events leaves the count out.
    pub fn may_count(self, times: u64) -> bool {
        self.count() >= times || !self.0.shows("count")
    }

    pub fn first_time(self) -> Option<Timestamp> {
        self.record().times.map(|(first, _)| first)
    }

    pub fn last_time(self) -> Option<Timestamp> {
        self.record().times.map(|(_, last)| last)
    }

    /// The node whose kubelet sent it.
    pub fn host(self) -> Option<&'a str> {
        self.record().host.as_deref()
    }

    pub fn involved(self) -> Option<Involved<'a>> {
        let involved = self.record().involved.as_ref()?;
        Some(Involved {
            kind: Kind::clone(&involved.kind),
            namespace: &involved.namespace,
            name: &involved.name,
            uid: &involved.uid,
        })
    }

    /// The namespace, name and kind of [`Self::involved`].
    pub(crate) fn subject(self) -> Option<(&'a str, &'a str, &'a Kind)> {
        let involved = self.record().involved.as_ref()?;
        Some((&involved.namespace, &involved.name, &involved.kind))
    }

    fn record(self) -> &'a EventRecord {
        static BLANK: LazyLock<EventRecord> = LazyLock::new(EventRecord::default);
        self.0.event.as_deref().unwrap_or_else(|| &BLANK)
    }
}

#[derive(Clone, Default)]
pub(crate) struct EventRecord {
    reason: Arc<str>,
    message: Arc<str>,
    is_warning: bool,
    count: u64,
    /// The first and the last.
    times: Option<(Timestamp, Timestamp)>,
    host: Option<Arc<str>>,
    involved: Option<Arc<InvolvedRecord>>,
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct InvolvedRecord {
    kind: Arc<Kind>,
    namespace: Arc<str>,
    name: Arc<str>,
    uid: Arc<str>,
}

impl EventRecord {
    /// Each field that this reads must be among those that the loader probes for.
    pub(crate) fn new(
        root: Node<'_>,
        namespace: &str,
        created_at: Option<Timestamp>,
        strings: &mut Strings,
    ) -> Self {
        // One pass, since most of these fields are missing, and events are many.
        let (mut count, mut first, mut last) = (1, None::<Timestamp>, None);
        for (key, value) in root.entries().chain(root.get("series").entries()) {
            match key {
                "count" | "deprecatedCount" => count = count.max(value.as_u64().unwrap_or(0)),
                "firstTimestamp"
                | "lastTimestamp"
                | "eventTime"
                | "lastObservedTime"
                | "deprecatedFirstTimestamp"
                | "deprecatedLastTimestamp" => {
                    let time = time_of(value);
                    first = first.into_iter().chain(time).min();
                    last = last.max(time);
                }
                _ => {}
            }
        }
        let host = either(root, "source", "deprecatedSource").get("host").str();
        let reference = either(root, "involvedObject", "regarding");
        Self {
            reason: strings.intern(root.get("reason").str()),
            message: strings.intern(either(root, "message", "note").str()),
            is_warning: root.get("type").str() == "Warning",
            count,
            times: first.or(created_at).zip(last.or(created_at)),
            host: (!host.is_empty()).then(|| strings.intern(host)),
            involved: InvolvedRecord::new(reference, namespace, strings)
                .map(|it| strings.involved(it)),
        }
    }
}

impl InvolvedRecord {
    fn new(reference: Node<'_>, own_namespace: &str, strings: &mut Strings) -> Option<Self> {
        let kind_name = reference.get("kind").as_str()?;
        let kind = match reference.get("apiVersion").str() {
            "" => Kind::parse(kind_name).unwrap_or_else(|| Kind::in_group("", kind_name)),
            api_version => Kind::from_api_version(api_version, kind_name),
        };
        // Events about cluster-scoped objects sometimes carry the namespace of their sender.
        let namespace = match kind.reach() {
            Some(Reach::Cluster) => "",
            _ => reference.get("namespace").as_str().unwrap_or(own_namespace),
        };
        Some(Self {
            kind: strings.kind(kind),
            namespace: strings.intern(namespace),
            name: strings.intern(reference.get("name").as_str()?),
            uid: strings.intern(reference.get("uid").str()),
        })
    }
}

fn either<'a>(root: Node<'a>, core: &str, newer: &str) -> Node<'a> {
    let field = root.get(core);
    if field.exists() {
        field
    } else {
        root.get(newer)
    }
}
