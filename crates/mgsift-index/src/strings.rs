//! One copy of each string and kind that the objects of a file repeat.

use std::sync::Arc;

use foldhash::HashSet;

use crate::Kind;

#[derive(Default)]
pub(crate) struct Strings {
    texts: HashSet<Arc<str>>,
    kinds: HashSet<Arc<Kind>>,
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
        self.kinds.get(&kind).cloned().unwrap_or_else(|| {
            let new = Arc::new(kind);
            self.kinds.insert(Arc::clone(&new));
            new
        })
    }
}
