//! One view over core, `events.k8s.io` and Insights events.

use std::sync::{Arc, LazyLock, OnceLock};

use jiff::Timestamp;
use mgsift_document::Node;

use crate::packed_time::PackedTime;
use crate::strings::Strings;
use crate::{Kind, Object, Reach, StatusChange, time_of};

const STATUS_CHANGE: &str = "OperatorStatusChanged";

/// The object is parsed only for [`Self::message`], and for the text of a status change.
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
        &self.record().sender.reason
    }

    /// Whether an operator tells its new status in it. It quotes the old one too.
    pub fn is_status_change(self) -> bool {
        self.reason() == STATUS_CHANGE
    }

    /// What [`Self::message`] says.
    pub fn text(self) -> &'a str {
        match &self.record().message {
            Message::Plain(text) => text,
            Message::Status(status) => {
                (status.text).get_or_init(|| self.0.glance(|root| message_in(root).str().into()))
            }
        }
    }

    /// The conditions that took a new status, if it is a status change.
    pub fn status_changes(self) -> &'a [StatusChange] {
        match &self.record().message {
            Message::Plain(_) => &[],
            Message::Status(status) => &status.changes,
        }
    }

    /// The field, to cite.
    pub fn message(self) -> Node<'a> {
        message_in(self.0.root())
    }

    /// The line of [`Self::message`] in its file, without keeping what this parses.
    pub fn line(self) -> u64 {
        self.0.glance(|root| {
            let message = message_in(root);
            message.source().line(message.span().start)
        })
    }

    pub fn is_warning(self) -> bool {
        self.record().sender.is_warning
    }

    pub fn count(self) -> u64 {
        self.record().count.max(1)
    }

    /// Whether it may have been sent this often. A table of events leaves the count out.
    pub fn may_count(self, times: u64) -> bool {
        self.count() >= times || !self.0.shows("count")
    }

    pub fn first_time(self) -> Option<Timestamp> {
        self.record().times.map(|(first, _)| first.get())
    }

    pub fn last_time(self) -> Option<Timestamp> {
        self.record().times.map(|(_, last)| last.get())
    }

    /// The node whose kubelet sent it.
    pub fn host(self) -> Option<&'a str> {
        self.record().sender.host.as_deref()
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
    sender: Arc<Sender>,
    message: Message,
    count: u64,
    /// The first and the last.
    times: Option<(PackedTime, PackedTime)>,
    involved: Option<Arc<InvolvedRecord>>,
}

#[derive(Clone)]
enum Message {
    Plain(Arc<str>),
    Status(Box<StatusMessage>),
}

/// Its text is long, and no check searches it.
#[derive(Clone)]
struct StatusMessage {
    changes: Box<[StatusChange]>,
    text: OnceLock<Box<str>>,
}

impl Message {
    fn new(text: &str, reason: &str, strings: &mut Strings) -> Self {
        match reason {
            STATUS_CHANGE => Self::Status(Box::new(StatusMessage {
                changes: StatusChange::all_in(text, strings),
                text: OnceLock::new(),
            })),
            _ => Self::Plain(strings.intern(text)),
        }
    }
}

impl Default for Message {
    fn default() -> Self {
        Self::Plain(Arc::default())
    }
}

/// Who sent an event and why, which many events share.
#[derive(Default, PartialEq, Eq, Hash)]
pub(crate) struct Sender {
    reason: Arc<str>,
    is_warning: bool,
    host: Option<Arc<str>>,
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
        #[rustfmt::skip]
        let [
            reason, kind, message, note, source, old_source, involved, regarding, series,
            count, old_count, times @ ..
        ] = root.fields([
            "reason", "type", "message", "note", "source", "deprecatedSource", "involvedObject",
            "regarding", "series", "count", "deprecatedCount", "firstTimestamp", "lastTimestamp",
            "eventTime", "deprecatedFirstTimestamp", "deprecatedLastTimestamp",
        ]);
        let [series_count, series_time] = series.fields(["count", "lastObservedTime"]);
        let counts = [count, old_count, series_count].into_iter();
        let count = counts.filter_map(Node::as_u64).fold(1, u64::max);
        let (mut first, mut last) = (None::<Timestamp>, None);
        for time in times.into_iter().chain([series_time]).filter_map(time_of) {
            first = Some(first.map_or(time, |first| first.min(time)));
            last = last.max(Some(time));
        }
        let host = either(source, old_source).get("host").str();
        let reference = either(involved, regarding);
        let sender = Sender {
            reason: strings.intern(reason.str()),
            is_warning: kind.str() == "Warning",
            host: (!host.is_empty()).then(|| strings.intern(host)),
        };
        let packed = |time: Option<Timestamp>| time.or(created_at).map(PackedTime::new);
        Self {
            sender: strings.sender(sender),
            message: Message::new(either(message, note).str(), reason.str(), strings),
            count,
            times: packed(first).zip(packed(last)),
            involved: InvolvedRecord::new(reference, namespace, strings)
                .map(|it| strings.involved(it)),
        }
    }
}

impl InvolvedRecord {
    fn new(reference: Node<'_>, own_namespace: &str, strings: &mut Strings) -> Option<Self> {
        let [kind, api_version, namespace, name, uid] =
            reference.fields(["kind", "apiVersion", "namespace", "name", "uid"]);
        let kind_name = kind.as_str()?;
        let kind = match api_version.str() {
            "" => Kind::parse(kind_name).unwrap_or_else(|| Kind::in_group("", kind_name)),
            api_version => Kind::from_api_version(api_version, kind_name),
        };
        // Events about cluster-scoped objects sometimes carry the namespace of their sender.
        let namespace = match kind.reach() {
            Some(Reach::Cluster) => "",
            _ => namespace.as_str().unwrap_or(own_namespace),
        };
        Some(Self {
            kind: strings.kind(kind),
            namespace: strings.intern(namespace),
            name: strings.intern(name.as_str()?),
            uid: strings.intern(uid.str()),
        })
    }
}

fn message_in(root: Node<'_>) -> Node<'_> {
    either(root.get("message"), root.get("note"))
}

/// A field of the core API, or else its counterpart in the newer one.
fn either<'a>(core: Node<'a>, newer: Node<'a>) -> Node<'a> {
    if core.exists() { core } else { newer }
}
