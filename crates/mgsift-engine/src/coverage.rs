//! Whether the inputs hold the data that a check needs.

use mgsift_diagnosis::Missing;
use mgsift_index::{Glob, Kind, Log, LogOrigin, Reach, Watch, kinds};

use crate::wording::shell_word;
use crate::{Area, Channel, Cluster, Unchecked};

/// How much data is enough.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Standard {
    /// To pass: the data that would show the fault.
    Proof,
    /// To look: any data that could mention it.
    Search,
}

impl Cluster<'_> {
    /// Ends a check as `not-collected` unless the inputs cover this kind.
    pub fn require(&self, kind: &Kind) -> Result<(), Unchecked> {
        let has_lost = self.standard == Standard::Proof && self.index().has_lost(kind);
        if self.index().has_collected(kind) && !has_lost {
            return Ok(());
        }
        let everywhere = if kind.reach() == Some(Reach::Cluster) {
            ""
        } else {
            " -A"
        };
        Err(Unchecked::NotCollected(Missing {
            what: kind.plural().into_owned(),
            command: format!(
                "oc adm inspect {}{everywhere}",
                shell_word(&kind.resource())
            ),
        }))
    }

    /// Ends a check as `not-collected` unless the inputs hold a place where the message could be.
    pub fn require_watched(&self, watch: &Watch) -> Result<(), Unchecked> {
        let scope = &watch.scope;
        let covered = match self.standard {
            Standard::Proof => self.has_witness(watch),
            Standard::Search => self.has_place(watch),
        };
        if covered || !self.sightings(watch).is_empty() {
            return Ok(());
        }
        let what = match scope.channels.first() {
            None | Some(Channel::Logs) => "pod logs",
            Some(Channel::Journals) => "node journals",
            Some(Channel::Pastes) => "an installer log or pasted text",
            Some(Channel::Outputs) => "the command output of the product's own must-gather image",
            Some(Channel::Events) => "events",
            Some(Channel::Statuses) => "the statuses of operators and pods",
        };
        match scope.pack {
            Some(_) => Err(Unchecked::NotCollected(Missing {
                what: what.into(),
                command: "oc adm must-gather --all-images".into(),
            })),
            None => Err(ungathered(what.into())),
        }
    }

    /// For a check that reads a kind, or else the messages that speak of it.
    pub fn require_either(&self, kind: &Kind, watch: &Watch) -> Result<(), Unchecked> {
        self.require(kind)
            .or_else(|missing| self.require_watched(watch).map_err(|_| missing))
    }

    /// Keeps a check from passing unless the inputs cover a kind in one of these namespaces.
    pub fn require_to_pass(&self, kind: &Kind, namespaces: &[Glob]) -> Result<(), Unchecked> {
        if self.standard == Standard::Search {
            return Ok(());
        }
        self.require(kind)?;
        let index = self.index();
        let is_listed = |glob: &Glob| index.completeness(kind, glob.as_str()).is_some();
        let is_held = |it: &str| it.is_empty() || Glob::admit(namespaces, it);
        if namespaces.is_empty()
            || index.objects(kind).is_empty()
            || index.namespaces_of(kind).any(is_held)
            || namespaces.iter().any(is_listed)
        {
            return Ok(());
        }
        Err(ungathered(format!(
            "the {} of {}",
            kind.plural(),
            namespaces[0].as_str()
        )))
    }

    /// Keeps a check from passing unless the inputs hold a container's log.
    pub fn require_logs_to_pass(&self) -> Result<(), Unchecked> {
        let mut logs = self.index().logs().iter();
        match self.standard == Standard::Search || logs.any(|log| log.container().is_some()) {
            true => Ok(()),
            false => Err(ungathered("pod logs".into())),
        }
    }

    /// Keeps a check of messages from passing on statuses alone, if none is of a kind in its area.
    pub(crate) fn require_speaker(&self, area: Area<'_>) -> Result<(), Unchecked> {
        let index = self.index();
        if self.standard == Standard::Search || !index.logs().is_empty() || index.events().len() > 0
        {
            return Ok(());
        }
        let areas = index.packs().flat_map(|pack| &pack.areas);
        let names = (areas.filter(|it| it.name == area.0)).flat_map(|it| it.speakers.iter());
        let speakers: Vec<Kind> = names.filter_map(|name| Kind::parse(&name.0)).collect();
        match speakers.first() {
            Some(first) if !speakers.iter().any(|it| index.has_collected(it)) => {
                self.require(first)
            }
            _ => Ok(()),
        }
    }

    /// Whether the inputs hold anything that the message is looked for in.
    fn has_place(&self, watch: &Watch) -> bool {
        let (index, scope) = (self.index(), &watch.scope);
        let in_scope = |it: &str| it.is_empty() || Glob::admit(&scope.namespaces, it);
        let holds = |kind: &Kind| index.namespaces_of(kind).any(in_scope);
        let speakers = [
            &kinds::CLUSTER_OPERATOR,
            &kinds::CLUSTER_VERSION,
            &kinds::NODE,
            &kinds::POD,
        ];
        let covers = |log: &Log| log.origin != LogOrigin::Stray && watch.covers_log(&log.origin);
        // Any kind of a product may speak in its status.
        let has_own_speaker = || {
            let packs = index
                .packs()
                .filter(|it| Some(&*it.name) == scope.pack.as_deref());
            let mut products = packs.flat_map(|pack| &pack.products);
            products.any(|it| {
                index
                    .kinds()
                    .any(|kind| it.defines(kind.group()) && holds(kind))
            })
        };
        index.logs().iter().any(covers)
            || (scope.includes(Channel::Events) && holds(&kinds::EVENT))
            || (scope.includes(Channel::Statuses)
                && (speakers.into_iter().any(holds) || has_own_speaker()))
    }

    /// Whether they hold a place where it is first said. An operator's status repeats only some of
    /// what logs and events say, so its silence clears nothing.
    fn has_witness(&self, watch: &Watch) -> bool {
        let (index, scope) = (self.index(), &watch.scope);
        let has_objects = index.kinds().next().is_some();
        let is_witness = |log: &Log| match &log.origin {
            LogOrigin::Stray => false,
            origin if origin.is_text() => !has_objects || scope.channels == [Channel::Pastes],
            LogOrigin::Container(container, _) if container.namespace.is_empty() => {
                scope.namespaces.is_empty() || !scope.containers.is_empty()
            }
            _ => true,
        };
        let in_scope = |it: &str| Glob::admit(&scope.namespaces, it);
        let holds = |kind: &Kind| index.namespaces_of(kind).any(in_scope);
        let is_logged = !scope.containers.is_empty()
            || (!scope.includes(Channel::Events)
                && (scope.includes(Channel::Logs) || scope.includes(Channel::Journals)));
        let mut logs = index.logs().iter();
        if logs.any(|log| is_witness(log) && watch.covers_log(&log.origin)) {
            true
        } else if is_logged {
            false
        } else if scope.includes(Channel::Events) {
            holds(&kinds::EVENT) || (scope.includes(Channel::Statuses) && holds(&kinds::POD))
        } else {
            scope.includes(Channel::Statuses) && self.has_place(watch)
        }
    }
}

fn ungathered(what: String) -> Unchecked {
    Unchecked::NotCollected(Missing {
        what,
        command: "oc adm must-gather".into(),
    })
}
