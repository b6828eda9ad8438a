//! Tells "absent" from "not collected".

use std::ops::Range;
use std::sync::Arc;

use mgsift_document::{Text, Window};

use crate::{Index, Kind, Layout, Object, Question, Source, kinds};

/// What the inputs say about one object.
#[derive(Clone, Copy, Debug)]
pub enum Presence<'a> {
    Present(&'a Object),
    Absent(Proof<'a>),
    NotCollected,
}

/// Why an object that is not in the index is known not to exist.
#[derive(Clone, Copy, Debug)]
pub enum Proof<'a> {
    /// A list file was read to its end.
    List(&'a Listing),
    /// The collector fetches the whole type, and nothing of the input was lost.
    WholeType,
    /// The audit logs show its deletion, and no creation since.
    Deletion(&'a mgsift_audit::Line),
}

/// An undamaged list of every object of a kind, in one namespace or in all.
pub struct Listing {
    pub(crate) kind: Kind,
    pub(crate) namespace: Option<String>,
    pub source: Source,
    pub(crate) text: ListingText,
    /// The list's own `kind`, which closes it, a transcript's table or answer, or else the entry of
    /// an excerpt's manifest.
    pub closing: Range<usize>,
}

pub(crate) enum ListingText {
    Whole(Arc<Text>),
    /// A gather has dozens of lists in each namespace, and few are ever cited.
    Window(Window, Box<str>),
}

impl Listing {
    /// The text that [`Self::closing`] refers to.
    pub fn text(&self) -> Arc<Text> {
        match &self.text {
            ListingText::Whole(text) => Arc::clone(text),
            ListingText::Window(window, lines) => {
                Arc::new(window.text(lines.to_string()).of(&self.source))
            }
        }
    }
}

impl std::fmt::Debug for Listing {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "list of {} in {}", self.kind, self.source.path)
    }
}

/// The types that every default collection fetches whole, one file per object.
static FETCHED_WHOLE: [&Kind; 17] = [
    &kinds::NODE,
    &kinds::CLUSTER_OPERATOR,
    &kinds::CERTIFICATE_SIGNING_REQUEST,
    &kinds::PERSISTENT_VOLUME,
    &kinds::STORAGE_CLASS,
    &kinds::VOLUME_ATTACHMENT,
    &kinds::MACHINE_CONFIG,
    &kinds::MACHINE_CONFIG_POOL,
    &kinds::MACHINE,
    &kinds::MUTATING_WEBHOOK_CONFIGURATION,
    &kinds::VALIDATING_WEBHOOK_CONFIGURATION,
    &kinds::CUSTOM_RESOURCE_DEFINITION,
    &kinds::CLUSTER_SERVICE_VERSION,
    &kinds::SUBSCRIPTION,
    &kinds::INSTALL_PLAN,
    &kinds::CATALOG_SOURCE,
    &kinds::OPERATOR_GROUP,
];
/// Those of them that operators name whole, so that `oc adm inspect clusteroperators` has them too.
static NAMED_WHOLE: [&Kind; 6] = [
    &kinds::NODE,
    &kinds::CLUSTER_OPERATOR,
    &kinds::CERTIFICATE_SIGNING_REQUEST,
    &kinds::MACHINE_CONFIG,
    &kinds::MACHINE_CONFIG_POOL,
    &kinds::MACHINE,
];
/// Even the smallest cluster has this many operators, and nobody picks as many by hand.
const OPERATORS_IN_BULK: usize = 15;
/// Kubernetes has had at least 26 controller roles and bindings since 1.14.
const CONTROLLER_ROLES_IN_BULK: usize = 15;

impl Index {
    pub fn presence(&self, kind: &Kind, namespace: &str, name: &str) -> Presence<'_> {
        if let Some(object) = self.get(kind, namespace, name) {
            return Presence::Present(object);
        }
        let recorded = || {
            self.recorded_absence(kind, namespace, name)
                .map(Proof::List)
        };
        let answered = || {
            let mut answers = self
                .not_found
                .iter()
                .filter(|it| it.0 == name && it.1.kind == *kind);
            let answer =
                answers.find(|it| it.1.namespace.as_deref().unwrap_or_default() == namespace);
            answer.map(|(_, answer)| Proof::List(answer))
        };
        let proof = answered()
            .or_else(|| self.proof(kind, namespace))
            .or_else(recorded)
            .or_else(|| {
                self.audited_removal(kind, namespace, name)
                    .map(Proof::Deletion)
            });
        if proof.is_none() {
            self.note_unanswered(|| {
                Question::Presence(kind.clone(), namespace.into(), name.into())
            });
        }
        proof.map_or(Presence::NotCollected, Presence::Absent)
    }

    /// Proof that the index holds every object of `kind` in `namespace`. An empty namespace asks
    /// about the whole cluster.
    pub fn completeness(&self, kind: &Kind, namespace: &str) -> Option<Proof<'_>> {
        let proof = self.proof(kind, namespace);
        if proof.is_none() {
            self.note_unanswered(|| Question::Completeness(kind.clone(), namespace.into()));
        }
        proof
    }

    fn proof(&self, kind: &Kind, namespace: &str) -> Option<Proof<'_>> {
        if !self.retains(kind) {
            return None;
        }
        let listing = self
            .listing(kind, Some(namespace))
            .or_else(|| self.listing(kind, None));
        listing.map(Proof::List).or_else(|| {
            self.is_fetched_whole(kind, namespace)
                .then_some(Proof::WholeType)
        })
    }

    /// Whether the inputs hold any object of the kind, or prove that there is none somewhere.
    pub fn has_collected(&self, kind: &Kind) -> bool {
        let listed = self
            .listings
            .binary_search_by(|listing| listing.kind.cmp(kind))
            .is_ok();
        // A type that is fetched whole leaves no trace when it is empty.
        let empty = FETCHED_WHOLE.contains(&kind)
            && self.layouts.contains(&Layout::MustGather)
            && self.is_default_collection();
        let recorded = self
            .excerpt
            .as_ref()
            .is_some_and(|excerpt| excerpt.covered.contains(kind));
        let collected = !self.objects(kind).is_empty() || listed || empty || recorded;
        if !collected {
            self.note_unanswered(|| Question::Collected(kind.clone()));
        }
        collected
    }

    fn listing(&self, kind: &Kind, namespace: Option<&str>) -> Option<&Listing> {
        let position = self.listings.binary_search_by(|listing| {
            (&listing.kind, listing.namespace.as_deref()).cmp(&(kind, namespace))
        });
        self.listings.get(position.ok()?)
    }

    fn is_fetched_whole(&self, kind: &Kind, namespace: &str) -> bool {
        if self.objects(kind).is_empty() || !self.is_intact(kind) {
            return false;
        }
        let controllers_in_bulk = |kind: &Kind| {
            let controllers = self
                .objects(kind)
                .iter()
                .filter(|object| object.name().starts_with("system:controller:"));
            controllers.count() >= CONTROLLER_ROLES_IN_BULK
        };
        let any_here = !self.objects_in(kind, namespace).is_empty();
        if *kind == kinds::CLUSTER_ROLE || *kind == kinds::CLUSTER_ROLE_BINDING {
            controllers_in_bulk(kind)
        } else if *kind == kinds::ROLE || *kind == kinds::ROLE_BINDING {
            // No default collection asks for the bootstrap roles, so someone asked for all RBAC.
            any_here
                && controllers_in_bulk(&kinds::CLUSTER_ROLE)
                && self.has_unpicked_bindings(namespace)
        } else if *kind == kinds::API_SERVICE {
            self.get(kind, "", "v1.apps").is_some()
        } else if *kind == kinds::LEASE {
            any_here
        } else if self.layouts.contains(&Layout::MustGather) {
            FETCHED_WHOLE.contains(&kind) && self.is_default_collection()
        } else {
            NAMED_WHOLE.contains(&kind) && self.is_default_collection()
        }
    }

    /// Operators name a few bindings of the platform's namespaces, but none that a controller makes.
    fn has_unpicked_bindings(&self, namespace: &str) -> bool {
        let holds = |namespace, start| {
            let mut bindings = self.objects_in(&kinds::ROLE_BINDING, namespace).iter();
            bindings.any(|binding| binding.name().starts_with(start))
        };
        !namespace.starts_with("openshift") && !namespace.starts_with("kube-")
            || holds(namespace, "system:image-pullers")
            || holds("kube-system", "system:controller:")
    }

    fn is_default_collection(&self) -> bool {
        let inspected = [Layout::MustGather, Layout::Inspect]
            .iter()
            .any(|layout| self.layouts.contains(layout));
        inspected
            && !self.is_excerpt()
            && !self.lost_members
            && self.objects(&kinds::CLUSTER_OPERATOR).len() >= OPERATORS_IN_BULK
    }

    /// A selection proves nothing, and neither does an input that may have lost such an object.
    fn is_intact(&self, kind: &Kind) -> bool {
        let selection = self
            .layouts
            .iter()
            .all(|layout| *layout == Layout::Insights)
            && !self.layouts.is_empty();
        let damaged = self
            .damaged_kinds
            .iter()
            .any(|damaged| damaged.as_ref().is_none_or(|damaged| damaged == kind));
        !selection && !self.is_excerpt() && !self.lost_members && !damaged
    }
}
