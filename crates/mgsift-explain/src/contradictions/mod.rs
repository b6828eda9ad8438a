//! Two objects that cannot both be meant. Each finding names the attribute, and cites both sides.

pub(crate) mod addresses;
pub(crate) mod claims;
pub(crate) mod limit_ranges;
mod listening;
pub(crate) mod mirrors;
pub(crate) mod network_policies;
pub(crate) mod nodes;
pub(crate) mod ports;
pub(crate) mod probes;
pub(crate) mod quotas;
pub(crate) mod scaled_to_zero;
pub(crate) mod scheduler;
pub(crate) mod selectors;

/// Whether one name looks like a slip for the other: a typing error, or a part added or left out.
fn is_near_miss(one: &str, other: &str) -> bool {
    let (one, other) = (one.to_ascii_lowercase(), other.to_ascii_lowercase());
    let shorter = one.len().min(other.len());
    let is_part = shorter >= 2 && (one.contains(&other) || other.contains(&one));
    is_part || strsim::damerau_levenshtein(&one, &other) <= (shorter / 3).min(2)
}
