//! Whose a log is, which for some only the whole index tells: a path may merely name a pod.

use std::collections::BTreeMap;

use mgsift_index::{Index, LogOrigin, Source};

/// Whether a log that is offered so may yet turn out to be of any namespace.
pub(crate) fn is_unplaced(origin: &LogOrigin) -> bool {
    match origin {
        LogOrigin::Loose => true,
        LogOrigin::Container(container, _) => container.namespace.is_empty(),
        _ => false,
    }
}

pub(crate) fn is_in(origin: &LogOrigin, namespace: &str) -> bool {
    matches!(origin, LogOrigin::Container(container, _) if container.namespace == namespace)
}

pub(crate) struct Writers<'a>(BTreeMap<(&'a Source, &'a LogOrigin), &'a LogOrigin>);

impl<'a> Writers<'a> {
    pub(crate) fn new(index: &'a Index) -> Self {
        let logs = index.logs().iter();
        Self(BTreeMap::from_iter(
            logs.map(|log| ((&log.source, log.offered_as()), &log.origin)),
        ))
    }

    /// The origin on which the index settled. `None` if it dropped the log.
    pub(crate) fn of(&self, source: &Source, offered_as: &LogOrigin) -> Option<LogOrigin> {
        self.0.get(&(source, offered_as)).copied().cloned()
    }
}
