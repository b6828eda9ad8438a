//! A watched message, as seen in one log, event or status.

use std::collections::BTreeMap;
use std::ops::Range;

use jiff::Timestamp;
use mgsift_index::{Log, LogOrigin, Object, Output, kinds, time_of};
use mgsift_logs::{Hit, Match, Tally};

use crate::messages::Said;
use crate::{Citation, Cluster, Site, Topic, pods};

/// Every repeat of one message, about one subject, in one place.
#[derive(Clone, Copy)]
pub struct Sighting<'a> {
    pub(crate) cluster: &'a Cluster<'a>,
    place: Place<'a>,
    found: &'a Match,
}

#[derive(Clone, Copy, Debug)]
pub enum Place<'a> {
    /// `hit` is the newest matching line.
    Log {
        log: &'a Log,
        tally: &'a Tally,
        hit: &'a Hit,
    },
    Object {
        object: &'a Object,
        site: Site<'a>,
    },
}

/// Splits sightings into the groups that are to become one finding each.
pub fn group_by<'a, Key: Ord>(
    sightings: impl IntoIterator<Item = Sighting<'a>>,
    key: impl Fn(&Sighting<'a>) -> Key,
) -> BTreeMap<Key, Vec<Sighting<'a>>> {
    let mut groups: BTreeMap<Key, Vec<Sighting<'a>>> = BTreeMap::new();
    for sighting in sightings {
        groups.entry(key(&sighting)).or_default().push(sighting);
    }
    groups
}

impl<'a> Sighting<'a> {
    pub(crate) fn of_message(cluster: &'a Cluster<'a>, said: &'a Said<'a>) -> Self {
        let place = Place::Object {
            object: said.object,
            site: said.site,
        };
        Self {
            cluster,
            place,
            found: &said.found,
        }
    }

    pub(crate) fn of_tally(
        cluster: &'a Cluster<'a>,
        log: &'a Log,
        tally: &'a Tally,
    ) -> Option<Self> {
        let hit = tally.hits.last()?;
        Some(Self {
            cluster,
            place: Place::Log { log, tally, hit },
            found: &hit.found,
        })
    }

    pub fn place(&self) -> Place<'a> {
        self.place
    }

    pub fn log(&self) -> Option<&'a Log> {
        match self.place {
            Place::Log { log, .. } => Some(log),
            Place::Object { .. } => None,
        }
    }

    pub fn is_pasted(&self) -> bool {
        self.log().is_some_and(|log| log.origin == LogOrigin::Loose)
    }

    /// The whole line or message. Quotes in it may be escaped.
    pub fn text(&self) -> &'a str {
        match self.place {
            Place::Log { hit, .. } => &hit.line.text,
            Place::Object { site, .. } => site.text(),
        }
    }

    /// The match within [`Self::text`].
    pub fn range(&self) -> Range<usize> {
        self.found.range.clone()
    }

    /// The part of [`Self::text`] that matched.
    pub fn matched(&self) -> &'a str {
        &self.text()[self.range()]
    }

    /// The part of [`Self::text`] before the match.
    pub fn before(&self) -> &'a str {
        &self.text()[..self.range().start]
    }

    /// The lines of [`Self::text`] that hold the match. Operators join unrelated errors with newlines.
    pub fn sentence(&self) -> &'a str {
        let (text, range) = (self.text(), self.range());
        let start = text[..range.start].rfind('\n').map_or(0, |at| at + 1);
        let end = text[range.end..]
            .find('\n')
            .map_or(text.len(), |at| range.end + at);
        &text[start..end]
    }

    /// A capture without escapes or colour codes, if it took part in the match.
    pub fn capture_value(&self, name: &str) -> Option<String> {
        self.found.value(name, self.text())
    }

    pub fn capture_range(&self, name: &str) -> Option<Range<usize>> {
        self.found.capture(name)
    }

    /// Empty when the group took no part in the match.
    pub fn capture(&self, name: &str) -> &'a str {
        self.capture_range(name)
            .and_then(|range| self.text().get(range))
            .unwrap_or_default()
    }

    pub fn cite(&self, label: impl Into<String>) -> Citation {
        self.cite_range(self.range_with_reason(), label)
    }

    /// Cites one capture, or the whole match if it took no part.
    pub fn cite_capture(&self, name: &str, label: impl Into<String>) -> Citation {
        let range = self.capture_range(name);
        self.cite_range(range.unwrap_or_else(|| self.range_with_reason()), label)
    }

    /// Cites a range of [`Self::text`].
    pub fn cite_range(&self, range: Range<usize>, label: impl Into<String>) -> Citation {
        match self.place {
            Place::Log { log, hit, .. } => Citation::line(log, &hit.line, range, label),
            Place::Object { site, .. } => Citation::fragment(site.field(), range, label),
        }
    }

    pub fn count(&self) -> u64 {
        match self.place {
            Place::Log { tally, .. } => tally.count,
            Place::Object {
                site: Site::Event(event),
                ..
            } => event.count(),
            Place::Object { .. } => 1,
        }
    }

    /// The command that printed it at the collection.
    pub fn output(&self) -> Option<&'a Output> {
        match &self.log()?.origin {
            LogOrigin::Output(output) => Some(output),
            _ => None,
        }
    }

    pub fn first_time(&self) -> Option<Timestamp> {
        match self.place {
            Place::Log { tally, .. } => tally.times.first(),
            Place::Object {
                site: Site::Event(event),
                ..
            } => event.first_time(),
            Place::Object {
                site: Site::Condition(condition),
                ..
            } => condition.since(),
            Place::Object {
                object,
                site: Site::Container { state, .. },
                ..
            } => time_of(state.get("finishedAt")).or(pods::unready_since(object)),
            Place::Object {
                object,
                site: Site::Field(_),
                ..
            } if *object.kind() == kinds::CLUSTER_SERVICE_VERSION => object.created_at(),
            Place::Object {
                site: Site::Field(_),
                ..
            } => None,
        }
    }

    /// A status that still holds was last seen at the collection.
    pub fn last_time(&self) -> Option<Timestamp> {
        match self.place {
            Place::Log { .. } if self.output().is_some() => self.cluster.now(),
            Place::Log { tally, .. } => tally.times.last(),
            Place::Object {
                site: Site::Event(event),
                ..
            } => event.last_time(),
            Place::Object {
                site: Site::Container { state, .. },
                ..
            } => time_of(state.get("finishedAt")).or(self.cluster.now()),
            Place::Object { .. } => self.cluster.now(),
        }
    }

    /// When any of them was first and last seen.
    pub fn period_of(sightings: &[Self]) -> Option<(Timestamp, Timestamp)> {
        let first = sightings.iter().filter_map(Self::first_time).min();
        first.zip(sightings.iter().filter_map(Self::last_time).max())
    }

    /// The reason of the event, condition or container state. Logs have none.
    pub fn reason(&self) -> &'a str {
        match self.place {
            Place::Log { .. } => "",
            Place::Object { object, site } => site.reason(object),
        }
    }

    /// Who the message is from or about: the log's pod, the event's object, or the status's owner.
    pub fn speaker(&self) -> Option<Topic> {
        match self.place {
            Place::Log { log, .. } => log
                .container()
                .map(|container| Topic::object(&kinds::POD, &container.namespace, &container.pod)),
            Place::Object {
                site: Site::Event(event),
                ..
            } => event
                .involved()
                .map(|involved| Topic::object(&involved.kind, involved.namespace, involved.name)),
            Place::Object { object, .. } => Some(object.into()),
        }
    }

    /// The speaker, if it was collected.
    pub fn object(&self) -> Option<&'a Object> {
        self.cluster.find(&self.speaker()?)
    }

    /// The speaker, if it is a pod that was collected.
    pub fn pod(&self) -> Option<&'a Object> {
        self.object().filter(|object| *object.kind() == kinds::POD)
    }

    /// The speaker's workload, or else the speaker: the same for every replica.
    pub fn workload(&self) -> Option<Topic> {
        Some(self.cluster.workload_of(&self.speaker()?))
    }

    /// The workload, a host's unit, or the name of a loose file, for people to read.
    pub fn origin(&self) -> String {
        match (
            self.workload(),
            self.log().map(|log| &log.origin),
            self.place,
        ) {
            (Some(workload), ..) => workload.to_string(),
            (_, Some(LogOrigin::Host { unit, .. }), _) => {
                let unit = if unit.is_empty() { "the journal" } else { unit };
                self.node()
                    .map_or_else(|| unit.into(), |node| format!("{unit} on {node}"))
            }
            (_, Some(LogOrigin::Output(output)), _) => format!("the output of {}", output.command),
            (_, Some(LogOrigin::Installer), _) => "the installer".into(),
            (_, _, Place::Log { log, .. }) => log
                .source
                .path
                .rsplit('/')
                .next()
                .unwrap_or_default()
                .into(),
            (_, _, Place::Object { object, .. }) => format!("namespace {}", object.namespace()),
        }
    }

    /// Empty when there is none, or it is not known.
    pub fn namespace(&self) -> &'a str {
        if let Some(output) = self.output() {
            return &output.namespace;
        }
        match self.place {
            Place::Log { log, .. } => log.container().map_or("", |container| &container.namespace),
            Place::Object {
                object,
                site: Site::Event(event),
                ..
            } => event
                .involved()
                .map_or(object.namespace(), |involved| involved.namespace),
            Place::Object { object, .. } => object.namespace(),
        }
    }

    /// The container's name, the host's unit or the command. Empty when there is none.
    pub fn container(&self) -> &'a str {
        match self.place {
            Place::Log { log, .. } => match &log.origin {
                LogOrigin::Container(container, _) => &container.name,
                LogOrigin::Host { unit, .. } => unit,
                LogOrigin::Output(output) => &output.command,
                _ => "",
            },
            Place::Object {
                site: Site::Container { status, .. },
                ..
            } => status.get("name").str(),
            Place::Object { .. } => "",
        }
    }

    /// The node on which it happened.
    pub fn node(&self) -> Option<&'a str> {
        let direct = match self.place {
            Place::Log {
                log:
                    Log {
                        origin:
                            LogOrigin::Host {
                                node: Some(node), ..
                            },
                        ..
                    },
                ..
            } => Some(node.as_str()),
            Place::Log { log, tally, .. } if log.container().is_none() => tally
                .host
                .as_deref()
                .map(|host| self.cluster.full_node_name(host)),
            Place::Object {
                site: Site::Event(event),
                ..
            } => event
                .involved()
                .filter(|involved| involved.kind == kinds::NODE)
                .map(|involved| involved.name)
                .or(event.host()),
            Place::Object { object, .. } if *object.kind() == kinds::NODE => Some(object.name()),
            _ => None,
        };
        let asked = self.output().and_then(|output| output.node.as_deref());
        asked.or(direct).or_else(|| pods::node_name(self.pod()?))
    }
}

impl std::fmt::Debug for Sighting<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            formatter,
            "{} × {:?} from {}",
            self.count(),
            self.text().get(self.range()),
            self.origin()
        )
    }
}
