//! A message to look for, and where to look.

use std::sync::Arc;

use mgsift_logs::Pattern;
use mgsift_pack::Glob;

use crate::LogOrigin;

/// A gather copies this container's logs from the nodes, without their pod.
const DAEMON: &str = "machine-config-daemon";
const DAEMON_NAMESPACE: &str = "openshift-machine-config-operator";

/// A pattern with its scope. Logs stream past once, so watches are declared before loading.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Watch {
    pub pattern: Pattern,
    pub scope: Scope,
}

/// Where a pattern counts. An empty list allows everything.
///
/// Loose text and installer logs are in every scope, because they may quote anything.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Scope {
    pub channels: Vec<Channel>,
    /// Limits container logs, events and namespaced objects. Host logs have no namespace.
    pub namespaces: Vec<Glob>,
    /// Limits logs to these container names or systemd units.
    pub containers: Vec<Glob>,
    /// Limits events, conditions and container states to these reasons.
    pub reasons: Vec<Glob>,
    /// The name of the product pack whose rule watches.
    pub pack: Option<Arc<str>>,
}

/// A way in which a cluster says things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Channel {
    /// Container logs.
    Logs,
    /// Host journals, and other log files of nodes.
    Journals,
    Events,
    /// Bad conditions, container states and other status messages.
    Statuses,
    /// What commands printed, in the files that a pack's layout names.
    Outputs,
    /// Only what every scope covers: loose text and installer logs.
    Pastes,
}

impl Watch {
    /// Watches everywhere for a regex that is written in the program.
    ///
    /// # Panics
    /// If the regex is invalid. Text from users goes through [`Pattern::new`] instead.
    pub fn new(regex: &str) -> Self {
        Self {
            pattern: Pattern::new(regex).expect("a valid built-in regex"),
            scope: Scope::default(),
        }
    }

    /// Tallies apart by these captures only, instead of by all.
    ///
    /// # Panics
    /// If the regex lacks one of them.
    pub fn keyed_by(mut self, captures: &[&str]) -> Self {
        self.pattern = self
            .pattern
            .keyed_by(captures)
            .expect("captures that the regex defines");
        self
    }

    /// Keeps a histogram of this capture.
    ///
    /// # Panics
    /// If the regex lacks it.
    pub fn measuring(mut self, capture: &str) -> Self {
        self.pattern = self
            .pattern
            .measuring(capture)
            .expect("a capture that the regex defines");
        self
    }

    /// Tallies apart the lines that also match this regex. [`Pattern::excepts`] tells which they are.
    ///
    /// # Panics
    /// If the regex is invalid.
    pub fn unless(mut self, regex: &str) -> Self {
        self.pattern = self.pattern.unless(vec![Self::new(regex).pattern]);
        self
    }

    pub fn on(mut self, channels: &[Channel]) -> Self {
        self.scope.channels = channels.to_vec();
        self
    }

    pub fn in_namespaces(mut self, globs: &[&str]) -> Self {
        self.scope.namespaces = Glob::all(globs);
        self
    }

    pub fn in_containers(mut self, globs: &[&str]) -> Self {
        self.scope.containers = Glob::all(globs);
        self
    }

    /// Whether the pattern is to be matched in a log of this origin.
    pub fn covers_log(&self, origin: &LogOrigin) -> bool {
        let scope = &self.scope;
        let named = |name: &str| name.is_empty() || Glob::admit(&scope.containers, name);
        match origin {
            LogOrigin::Container(container, _) => {
                scope.includes(Channel::Logs)
                    && (container.namespace.is_empty()
                        || Glob::admit(&scope.namespaces, &container.namespace))
                    && named(&container.name)
            }
            // Its silence would clear the checks of every service on the node.
            LogOrigin::Host { .. } if origin.is_kernel() => {
                (scope.containers.iter()).any(|glob| glob.as_str() == LogOrigin::KERNEL)
            }
            // A node's copy of a container's log is known by the container's name alone.
            LogOrigin::Host { unit, .. } => {
                (scope.includes(Channel::Journals) && scope.namespaces.is_empty() && named(unit))
                    || (scope.includes(Channel::Logs)
                        && scope.containers.iter().any(|glob| glob.matches(unit)))
                    || (scope.includes(Channel::Logs)
                        && unit == DAEMON
                        && Glob::admit(&scope.namespaces, DAEMON_NAMESPACE)
                        && named(unit))
            }
            // One line is proof here, which a check that was written for logs does not expect.
            LogOrigin::Output(output) => {
                let is_implied = scope.pack.is_some() && scope.reasons.is_empty();
                (scope.channels.contains(&Channel::Outputs)
                    || (scope.channels.is_empty() && is_implied))
                    && (output.namespace.is_empty()
                        || Glob::admit(&scope.namespaces, &output.namespace))
                    && named(&output.command)
            }
            // A pattern such as `.+` means something only together with its reasons.
            LogOrigin::Loose | LogOrigin::Installer => {
                self.pattern.has_literal() || scope.reasons.is_empty()
            }
            LogOrigin::Stray => {
                scope.includes(Channel::Logs)
                    && scope.namespaces.is_empty()
                    && scope.containers.is_empty()
            }
            LogOrigin::Collector => false,
        }
    }
}

impl Scope {
    pub fn includes(&self, channel: Channel) -> bool {
        self.channels.is_empty() || self.channels.contains(&channel)
    }

    /// Whether it covers an event or a status of an object in `namespace`.
    pub fn covers_message(&self, channel: Channel, namespace: &str, reason: &str) -> bool {
        self.includes(channel)
            && (namespace.is_empty() || Glob::admit(&self.namespaces, namespace))
            && Glob::admit(&self.reasons, reason)
    }
}
