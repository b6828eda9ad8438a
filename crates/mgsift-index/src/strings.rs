//! One copy of each string that the objects of a file repeat.

use std::sync::Arc;

use foldhash::HashSet;

#[derive(Default)]
pub(crate) struct Strings(HashSet<Arc<str>>);

impl Strings {
    pub(crate) fn intern(&mut self, text: &str) -> Arc<str> {
        self.0.get(text).cloned().unwrap_or_else(|| {
            let new: Arc<str> = text.into();
            self.0.insert(Arc::clone(&new));
            new
        })
    }
}
