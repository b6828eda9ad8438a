//! Counts an ad-hoc pattern in logs, events and conditions.

use mgsift_index::{Index, Needs, Scope, Watch, kinds};
use mgsift_logs::{Pattern, PatternError};

/// A pattern that matches as those of rules do.
#[derive(Clone, Debug)]
pub struct Signature(Watch);

impl Signature {
    pub fn new(regex: &str) -> Result<Self, PatternError> {
        // A line counts once, whatever it captures.
        let pattern = Pattern::new(regex)?.keyed_by(&[])?;
        Ok(Self(Watch {
            pattern,
            scope: Scope::default(),
        }))
    }

    pub fn source(&self) -> &str {
        self.0.pattern.source()
    }

    pub fn needs(&self) -> Needs {
        Needs::default().watch(&self.0).kinds([&kinds::EVENT])
    }

    /// How many log lines, events and conditions match, by their reason or their message.
    pub fn count(&self, index: &Index) -> u64 {
        let position = index.watches().iter().position(|watch| *watch == self.0);
        let tallies = index.logs().iter().flat_map(|log| &log.scan.tallies);
        let lines: u64 = tallies
            .filter(|tally| Some(tally.pattern) == position)
            .map(|tally| tally.count)
            .sum();
        let matches =
            |texts: [&str; 2]| texts.iter().any(|text| self.0.pattern.find(text).is_some());
        let events = index
            .events()
            .filter(|event| matches([event.reason(), event.text()]));
        let conditions = index
            .all_objects()
            .filter(|object| object.has_status())
            .flat_map(|object| object.conditions())
            .filter(|condition| matches([condition.reason(), condition.message().str()]));
        lines + (events.count() + conditions.count()) as u64
    }
}
