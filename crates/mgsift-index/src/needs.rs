//! What to keep while the inputs stream past.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use mgsift_audit::Interest;
use mgsift_pack::Pack;

use crate::{AttachmentKind, Kind, Watch, kinds};

/// The kinds that are read and the messages to look for. Logs are read only if something is watched.
///
/// A look-up keeps only the kinds that it names. A diagnosis keeps [every kind](Self::every_kind).
#[derive(Clone, Debug, Default)]
pub struct Needs {
    kinds: BTreeSet<Kind>,
    attachments: BTreeSet<AttachmentKind>,
    every_kind: bool,
    custom_kinds: bool,
    watches: BTreeSet<Watch>,
    /// Sorted by name.
    pub(crate) packs: Vec<Arc<Pack>>,
    pub(crate) audit: Option<Interest>,
}

impl Needs {
    /// These messages, and nothing else.
    pub fn watching(watches: &[&LazyLock<Watch>]) -> Self {
        watches
            .iter()
            .fold(Self::default(), |all, it| all.watch(it))
    }

    pub fn kinds<'a>(mut self, kinds: impl IntoIterator<Item = &'a Kind>) -> Self {
        self.kinds.extend(kinds.into_iter().cloned());
        self
    }

    /// Needed only for those that are [per instance](AttachmentKind::is_per_instance).
    pub fn attachment(mut self, kind: AttachmentKind) -> Self {
        self.attachments.insert(kind);
        self
    }

    pub(crate) fn retains_attachment(&self, kind: AttachmentKind) -> bool {
        !kind.is_per_instance() || self.attachments.contains(&kind)
    }

    pub fn every_kind(mut self) -> Self {
        self.every_kind = true;
        self
    }

    /// Every kind that a CRD could define, for a name that only the input can resolve.
    pub fn custom_kinds(mut self) -> Self {
        self.custom_kinds = true;
        self
    }

    pub fn watch(mut self, watch: &Watch) -> Self {
        self.watches.insert(watch.clone());
        self
    }

    /// Reads the inputs with what these packs know. A pack replaces an earlier one of its name.
    pub fn packs<'a>(mut self, packs: impl IntoIterator<Item = &'a Arc<Pack>>) -> Self {
        for pack in packs {
            match self.packs.binary_search_by(|it| it.name.cmp(&pack.name)) {
                Ok(known) => self.packs[known] = Arc::clone(pack),
                Err(place) => self.packs.insert(place, Arc::clone(pack)),
            }
        }
        self
    }

    /// Audit logs are read only for an interest in them.
    pub fn audit(mut self, interest: Interest) -> Self {
        self.audit = Some(interest);
        self
    }

    pub fn and(mut self, mut other: Self) -> Self {
        // Comparing watches is slow, so the fewer join the many.
        if self.watches.len() < other.watches.len() {
            std::mem::swap(&mut self.watches, &mut other.watches);
        }
        self.kinds.extend(other.kinds);
        self.attachments.extend(other.attachments);
        self.every_kind |= other.every_kind;
        self.custom_kinds |= other.custom_kinds;
        self.watches.extend(other.watches);
        self.audit = self.audit.or(other.audit);
        self.packs(&other.packs)
    }

    pub(crate) fn retains_every_kind(&self) -> bool {
        self.every_kind
    }

    /// Whether the kind was asked for by name.
    pub fn names(&self, kind: &Kind) -> bool {
        self.kinds.contains(kind)
    }

    pub(crate) fn retains(&self, kind: &Kind) -> bool {
        // The operators tell a default collection from a hand-picked one.
        self.every_kind
            || self.names(kind)
            || *kind == kinds::CLUSTER_OPERATOR
            || (self.custom_kinds && kind.group().contains('.'))
    }

    /// In sorted order.
    pub fn watches(&self) -> impl Iterator<Item = &Watch> {
        self.watches.iter()
    }
}
