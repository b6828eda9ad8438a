//! Inputs that hold a part of another, where a missing object proves nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use mgsift_document::Node;

use crate::{Clock, Index, Kind, Layout, Listing, LogOrigin};

/// A way of writing excerpts, with a manifest that speaks for the original.
pub trait ExcerptFormat: Debug + Sync {
    /// What to call one, with its article.
    fn name(&self) -> &'static str;

    /// What every report on one must say of its input.
    fn shortfall(&self) -> &'static str;

    /// What the file at a path is, if it belongs to an excerpt.
    fn member<'a>(&self, segments: &'a [&'a str]) -> Option<Member<'a>>;

    fn claims(&self, manifest: Node<'_>) -> Result<Claims, Unreadable>;
}

#[derive(Debug)]
pub enum Member<'a> {
    /// It speaks for the files in and below its directory.
    Manifest,
    Log(LogOrigin),
    /// A file that a collector would have written to this path.
    Copied(&'a [&'a str]),
    Irrelevant,
}

/// What a manifest says of the original.
#[derive(Debug, Default)]
pub struct Claims {
    pub clock: Option<Clock>,
    pub layouts: Vec<Layout>,
    pub shortfalls: Vec<String>,
    /// Each with its span in the manifest, which is cited as its proof.
    pub objects: Vec<(Claim, Range<usize>)>,
}

/// A namespace is empty for the whole cluster.
#[derive(Debug)]
pub enum Claim {
    /// There were so many and no more. It lapses if the excerpt has lost any.
    Complete {
        kind: Kind,
        namespace: String,
        count: usize,
    },
    Absent {
        kind: Kind,
        namespace: String,
        name: String,
    },
    Collected(Kind),
}

/// Why a manifest makes no claims.
#[derive(Debug)]
pub enum Unreadable {
    /// The rest of the excerpt is still of use.
    Damaged(String),
    /// None of it is. The reason follows the input's name in a sentence.
    Refused(String),
}

#[derive(Default)]
pub(crate) struct Excerpt {
    /// By kind, namespace and name, each with its entry in the manifest.
    pub(crate) absent: BTreeMap<(Kind, String, String), Listing>,
    /// Kinds that count as collected, though the excerpt may have no object of them.
    pub(crate) covered: BTreeSet<Kind>,
    unanswered: Mutex<BTreeSet<Question>>,
}

/// A look-up that an excerpt could not answer. A namespace is empty for the whole cluster.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Question {
    /// [`Index::get`], by kind, namespace and name.
    Get(Kind, String, String),
    /// [`Index::presence`], by kind, namespace and name.
    Presence(Kind, String, String),
    /// [`Index::completeness`], by kind and namespace.
    Completeness(Kind, String),
    /// [`Index::has_collected`]
    Collected(Kind),
}

impl Index {
    /// Whether an input is an excerpt.
    pub fn is_excerpt(&self) -> bool {
        self.excerpt.is_some()
    }

    /// What has been asked of an excerpt in vain so far. Whoever cuts one learns from this what the
    /// checks would have liked it to hold.
    pub fn unanswered(&self) -> BTreeSet<Question> {
        let questions = |excerpt: &Excerpt| {
            let questions = excerpt.unanswered.lock();
            questions.unwrap_or_else(PoisonError::into_inner).clone()
        };
        self.excerpt.as_ref().map(questions).unwrap_or_default()
    }

    pub(crate) fn note_unanswered(&self, question: impl FnOnce() -> Question) {
        if let Some(excerpt) = &self.excerpt {
            let questions = excerpt.unanswered.lock();
            questions
                .unwrap_or_else(PoisonError::into_inner)
                .insert(question());
        }
    }

    pub(crate) fn recorded_absence(
        &self,
        kind: &Kind,
        namespace: &str,
        name: &str,
    ) -> Option<&Listing> {
        let absent = &self.excerpt.as_ref()?.absent;
        absent.get(&(kind.clone(), namespace.into(), name.into()))
    }
}
