//! A log that has streamed past: whose it was, and what matched in it.

use std::fmt;

use mgsift_logs::{ErrorBlock, Form, LastingError, Pattern, Scan};

use crate::Source;

#[derive(Debug)]
pub struct Log {
    pub source: Source,
    pub origin: LogOrigin,
    /// What its path alone suggested, if other files have told more since.
    pub(crate) first_origin: Option<Box<LogOrigin>>,
    /// Each tally's `pattern` indexes [`Index::watches`](crate::Index::watches).
    pub scan: Scan,
    /// The errors that its product logs while it is healthy.
    pub(crate) noise: Vec<Pattern>,
}

/// What wrote a log. Logs sort by origin, so a container's runs lie together, oldest first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LogOrigin {
    Container(Container, Run),
    /// A file on a host: a systemd unit's journal, or a container's log that no pod goes with.
    /// The `unit` of a whole journal is empty.
    Host {
        unit: String,
        node: Option<String>,
    },
    Output(Output),
    Installer,
    /// The output of the collection itself.
    Collector,
    /// Text that was given by itself or pasted, of unknown origin.
    Loose,
    /// A log of unknown origin inside a gather, such as a plug-in's.
    Stray,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Container {
    /// Empty when it is not known, as in a bootstrap log bundle.
    pub namespace: String,
    pub pod: String,
    /// Empty when one file holds all of the pod's containers.
    pub name: String,
}

/// A command that a plug-in gather ran. What it printed was true at the collection.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Output {
    pub command: String,
    /// Empty when it is not known.
    pub namespace: String,
    pub node: Option<String>,
}

/// Which of a container's log files this is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Run {
    Rotated,
    Previous,
    Current,
}

impl Run {
    /// A name without the suffix that marks the previous run, and which run it is.
    pub(crate) fn of_suffix<'a>(name: &'a str, previous: &str) -> (&'a str, Self) {
        let earlier = name.strip_suffix(previous);
        earlier.map_or((name, Self::Current), |name| (name, Self::Previous))
    }
}

impl LogOrigin {
    /// The unit of a host's `dmesg`.
    pub const KERNEL: &str = "kernel";

    pub fn is_kernel(&self) -> bool {
        matches!(self, Self::Host { unit, .. } if unit == Self::KERNEL)
    }

    /// Whether it is pasted text, a lone log or the installer's, which no pod or host goes with.
    pub fn is_text(&self) -> bool {
        matches!(self, Self::Loose | Self::Installer)
    }

    /// How to divide such a log into records.
    pub fn form(&self) -> Form {
        match self {
            Self::Loose => Form::Paste,
            _ => Form::Log,
        }
    }

    pub fn container(namespace: &str, pod: &str, name: &str, run: Run) -> Self {
        Self::Container(
            Container {
                namespace: namespace.into(),
                pod: pod.into(),
                name: name.into(),
            },
            run,
        )
    }

    pub fn host(unit: &str, node: Option<&str>) -> Self {
        Self::Host {
            unit: unit.into(),
            node: node.map(Into::into),
        }
    }
}

impl Log {
    /// The origin with which a [`LogReader`](crate::LogReader) was offered it.
    pub fn offered_as(&self) -> &LogOrigin {
        self.first_origin.as_deref().unwrap_or(&self.origin)
    }

    pub(crate) fn attribute_to(&mut self, origin: LogOrigin) {
        let first = std::mem::replace(&mut self.origin, origin);
        self.first_origin.get_or_insert(Box::new(first));
    }

    pub fn container(&self) -> Option<&Container> {
        match &self.origin {
            LogOrigin::Container(container, _) => Some(container),
            _ => None,
        }
    }

    /// The error with which it ends. Each call reads the end of the log again.
    pub fn crash(&self) -> Option<ErrorBlock> {
        self.scan.ending.crash()
    }

    /// The errors that recur up to its end, the most telling first, but for known noise. Each call
    /// reads that end again.
    pub fn lasting_errors(&self) -> Vec<LastingError> {
        let mut errors = self.scan.ending.lasting_errors();
        errors.retain(|error| {
            let texts = || error.messages.iter().chain([&error.newest.line.text]);
            let mut noise = self.noise.iter();
            !noise.any(|pattern| texts().any(|text| pattern.find(text).is_some()))
        });
        errors
    }
}

impl fmt::Display for Container {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}/{}", self.namespace, self.pod, self.name)
    }
}
