//! Reads the data that many ConfigMaps hold, such as a trust bundle, only once.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use memchr::memmem;
use mgsift_index::{Object, Opening, kinds};

/// What was made of each distinct ConfigMap's data.
#[derive(Default)]
pub struct Copies<T>(Mutex<HashMap<Opening, T>>);

impl<T: Clone> Copies<T> {
    /// `read` gets the object's text from its start, of a ConfigMap maybe only to the end of its
    /// data. It must look at nothing else.
    pub fn read(&self, object: &Object, read: impl FnOnce(&str) -> T) -> T {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let opening = object.opening();
        if let Some(result) = opening.as_ref().and_then(|it| known().get(it).cloned()) {
            return result;
        }
        let text = object.raw();
        let Some(data) = data_of(object, &text) else {
            return read(&text);
        };
        let result = read(data);
        if let Some(opening) = opening.filter(|it| it.bytes == data.len()) {
            known().insert(opening, result.clone());
        }
        result
    }
}

/// With sorted keys, the data comes before all that tells one copy from another.
fn data_of<'t>(object: &Object, text: &'t str) -> Option<&'t str> {
    if *object.kind() != kinds::CONFIG_MAP {
        return None;
    }
    let opens_line = |at: &usize| text[..*at].trim_end_matches(' ').ends_with('\n');
    // Only the forward search is vectorised.
    let kinds = memmem::find_iter(text.as_bytes(), "kind: ConfigMap\n");
    let before = &text[..kinds.last().filter(opens_line)?];
    let mut keys = before.match_indices("data:").map(|(at, _)| at);
    keys.any(|at| opens_line(&at)).then_some(before)
}
