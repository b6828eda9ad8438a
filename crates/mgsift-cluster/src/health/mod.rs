//! The health of any object, read from that object alone.
//!
//! No clock is consulted. A pod that began a second ago and is not ready yet counts as failed, so
//! a caller weighs [`Sign::since`] before it raises an alarm.

mod built_in;
mod conditions;
mod conventions;
mod declared;
mod fields;
mod lifecycle;
mod pod;
mod replicas;
mod sign;
mod tone;

use mgsift_index::Object;

pub use declared::declared_messages;
pub use lifecycle::is_one_off;
pub use sign::{Health, HealthState, Meaning, Sign};

pub fn health(object: &Object) -> Health<'_> {
    let signs = declared::amend(object, built_in::signs(object));
    match (signs, lifecycle::deletion(object)) {
        (None, None) => Health::UNKNOWN,
        (signs, deletion) => Health::of(signs.into_iter().flatten().chain(deletion).collect()),
    }
}
