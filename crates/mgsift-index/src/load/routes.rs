//! Which watches apply to a log.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;

use super::shortfalls;
use crate::{LogOrigin, Watch};

/// A namespace, and the name of a container in it.
type Speaker = (String, String);

/// Remembers the answer for each container, since its pods and their runs all have the same.
#[derive(Default)]
pub(super) struct Routes(Mutex<HashMap<Speaker, Arc<[bool]>>>);

impl Routes {
    /// One flag for each of `watches`, which must be the same on every call.
    pub(super) fn of(&self, watches: &[Watch], origin: &LogOrigin) -> Arc<[bool]> {
        let route = || {
            let of_collector = shortfalls::position_in(watches);
            let covers = |(position, watch): (usize, &Watch)| match Some(position) == of_collector {
                true => *origin == LogOrigin::Collector,
                false => watch.covers_log(origin),
            };
            watches.iter().enumerate().map(covers).collect()
        };
        let LogOrigin::Container(container, _) = origin else {
            return route();
        };
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let speaker = (container.namespace.clone(), container.name.clone());
        Arc::clone(known.entry(speaker).or_insert_with(route))
    }
}
