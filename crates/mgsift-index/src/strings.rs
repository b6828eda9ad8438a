//! One copy of each string, kind and reference that the objects of a file repeat.

use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashSet;

use crate::Kind;
use crate::event::{InvolvedRecord, Sender};
use crate::object::Family;

#[derive(Default)]
pub(crate) struct Strings {
    texts: HashSet<Arc<str>>,
    kinds: HashSet<Arc<Kind>>,
    involved: HashSet<Arc<InvolvedRecord>>,
    senders: HashSet<Arc<Sender>>,
    /// That of the last object.
    family: Option<Arc<Family>>,
}

impl Strings {
    pub(crate) fn intern(&mut self, text: &str) -> Arc<str> {
        self.texts.get(text).cloned().unwrap_or_else(|| {
            let new: Arc<str> = text.into();
            self.texts.insert(Arc::clone(&new));
            new
        })
    }

    pub(crate) fn kind(&mut self, kind: Kind) -> Arc<Kind> {
        share(&mut self.kinds, kind)
    }

    pub(crate) fn family(&mut self, kind: Kind, namespace: &str) -> Arc<Family> {
        // Empty namespaces are not compared as text, which is slow for empty strings.
        let is_same =
            |it: &Arc<Family>| it.kind == kind && it.namespace.bytes().eq(namespace.bytes());
        let last = self.family.take().filter(is_same);
        let new = || {
            Arc::new(Family {
                kind,
                namespace: namespace.into(),
            })
        };
        Arc::clone(self.family.insert(last.unwrap_or_else(new)))
    }

    pub(crate) fn sender(&mut self, sender: Sender) -> Arc<Sender> {
        share(&mut self.senders, sender)
    }

    pub(crate) fn involved(&mut self, record: InvolvedRecord) -> Arc<InvolvedRecord> {
        share(&mut self.involved, record)
    }
}

fn share<T: Eq + Hash>(known: &mut HashSet<Arc<T>>, value: T) -> Arc<T> {
    known.get(&value).cloned().unwrap_or_else(|| {
        let new = Arc::new(value);
        known.insert(Arc::clone(&new));
        new
    })
}
