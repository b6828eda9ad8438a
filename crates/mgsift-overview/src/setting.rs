//! What `status`, `etcd` and `alerts` share: the time of collection, and small pieces of wording.

use jiff::Timestamp;
use mgsift_diagnosis::sheet::Grade;
use mgsift_diagnosis::{Missing, brief_duration};
use mgsift_document::Node;
use mgsift_index::{ClockBasis, Index};
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::Gap;

/// When the data was collected. Ages count back from there.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Collection {
    /// When this is `None`, so is every other time, since its year may be made up.
    #[schemars(with = "Option<String>")]
    pub collected_at: Option<Timestamp>,
    /// Whether `collected_at` is only the newest time in the data.
    pub collected_at_inferred: bool,
}

impl Collection {
    pub(crate) fn of(index: &Index) -> Self {
        let clock = index.clock();
        Self {
            collected_at: clock.and_then(|it| it.collected_at()).map(whole_seconds),
            collected_at_inferred: clock.is_some_and(|it| it.basis != ClockBasis::Recorded),
        }
    }

    pub(crate) fn dated(self, time: Option<Timestamp>) -> Option<Timestamp> {
        self.collected_at?;
        time.filter(|time| mgsift_logs::has_year(*time))
            .map(whole_seconds)
    }

    pub(crate) fn age(self, time: Option<Timestamp>) -> Option<String> {
        Some(brief_duration(self.collected_at?.duration_since(time?)))
    }

    /// ` for 5m`, or nothing.
    pub(crate) fn lasting(self, since: Option<Timestamp>) -> String {
        // The newest time in an input may be what set the clock.
        let age = self.age(since.filter(|it| Some(*it) < self.collected_at));
        age.map(|age| format!(" for {age}")).unwrap_or_default()
    }

    pub(crate) fn words(self) -> Option<String> {
        let label = match self.collected_at_inferred {
            true => "data up to",
            false => "collected",
        };
        Some(format!("{label} {}", date(self.collected_at?)))
    }
}

/// Common readers of JSON, such as `jq`, refuse fractions of a second.
fn whole_seconds(time: Timestamp) -> Timestamp {
    Timestamp::from_second(time.as_second()).unwrap_or(time)
}

pub(crate) fn date(time: Timestamp) -> String {
    time.strftime("%F %H:%M UTC").to_string()
}

/// A field's text, unless it has none.
pub(crate) fn text(field: Node<'_>) -> Option<String> {
    let text = field.as_str().filter(|text| !text.trim().is_empty());
    text.map(Into::into)
}

/// The parts that there are, as one line.
pub(crate) fn dotted(parts: impl IntoIterator<Item = Option<String>>) -> String {
    let parts = parts.into_iter().flatten().filter(|it| !it.is_empty());
    Vec::from_iter(parts).join(" · ")
}

pub(crate) fn missing<'a>(gaps: impl IntoIterator<Item = &'a Gap>) -> Vec<Missing> {
    Vec::from_iter(gaps.into_iter().map(|gap| Missing {
        what: gap.what.clone(),
        command: gap.command.clone().unwrap_or_default(),
    }))
}

pub(crate) fn write_grade<S: Serializer>(grade: &Grade, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(grade.name())
}
