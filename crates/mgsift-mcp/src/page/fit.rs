//! Cuts a JSON value down to a size, and tells where, so that the rest can be asked for.

use std::io;

use serde::Serialize;
use serde_json::Value;

/// What the notice of a cut takes, with its path and its cursor, at a usual depth.
const CUT_BYTES: usize = 240;
/// With less, a value would be little but that notice.
const LEAST_SHARE: usize = 2 * CUT_BYTES;
/// What each level adds to a cursor, and its brackets.
const LEVEL_BYTES: usize = 8;

/// A string, an array or an object whose end was left out.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Cut {
    /// The position of each field or element on the way down to it.
    pub(super) steps: Vec<usize>,
    /// How many of its bytes, elements or fields remain.
    pub(super) shown: usize,
    pub(super) left_out: usize,
}

/// Its length as compact JSON.
pub(crate) fn size(value: &impl Serialize) -> usize {
    struct Counter(usize);
    impl io::Write for Counter {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 += bytes.len();
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut counter = Counter(0);
    serde_json::to_writer(&mut counter, value).map_or(usize::MAX, |()| counter.0)
}

/// Leaves at most `room` bytes, the notices of the cuts included. Each part keeps its type.
pub(super) fn fit(value: &mut Value, room: usize) -> Vec<Cut> {
    let mut cuts = Vec::new();
    shrink(value, room, &mut Vec::new(), &mut cuts);
    cuts
}

/// The most that a value takes with the notices of its cuts.
pub(super) fn cost(value: &Value, cuts: &[Cut]) -> usize {
    size(value) + cuts.len() * CUT_BYTES
}

fn shrink(value: &mut Value, room: usize, steps: &mut Vec<usize>, cuts: &mut Vec<Cut>) {
    if size(value) <= room {
        return;
    }
    let room = room.saturating_sub(LEVEL_BYTES);
    let whole = length(value);
    if let Value::String(text) = value {
        text.truncate(fitting_start(text, room.saturating_sub(CUT_BYTES)));
    } else {
        let mut parts = parts(value);
        let shares = shares(&parts, room);
        for (position, (part, share)) in parts.iter_mut().zip(&shares).enumerate() {
            steps.push(position);
            shrink(part.value, share - part.key_bytes, steps, cuts);
            steps.pop();
        }
        keep(value, 0..shares.len());
    }
    let shown = length(value);
    if shown < whole {
        cuts.push(Cut {
            steps: steps.clone(),
            shown,
            left_out: whole - shown,
        });
    }
}

/// A field or an element.
struct Part<'a> {
    /// With its punctuation.
    key_bytes: usize,
    bytes: usize,
    value: &'a mut Value,
}

fn parts(value: &mut Value) -> Vec<Part<'_>> {
    let part = |key_bytes, value| Part {
        key_bytes,
        bytes: key_bytes + size(&value),
        value,
    };
    match value {
        Value::Array(items) => items.iter_mut().map(|item| part(1, item)).collect(),
        Value::Object(fields) => (fields.iter_mut())
            .map(|(key, field)| part(size(key) + 2, field))
            .collect(),
        _ => Vec::new(),
    }
}

/// The room of each part that stays. If the large ones can all have a useful share, all stay, so that a
/// long annotation does not push out a status. Otherwise the first ones stay, whole if they can.
fn shares(parts: &[Part<'_>], room: usize) -> Vec<usize> {
    let mut sizes = Vec::from_iter(parts.iter().map(|part| part.bytes));
    sizes.sort_unstable();
    let (mut left, mut share) = (room, usize::MAX);
    for (position, bytes) in sizes.iter().enumerate() {
        if *bytes > left / (sizes.len() - position) {
            share = left / (sizes.len() - position);
            break;
        }
        left -= bytes;
    }
    let is_useful =
        |part: &Part<'_>, share| part.bytes <= share || part.key_bytes + LEAST_SHARE <= share;
    let is_list = parts.len() > 1 && parts.iter().all(|part| part.key_bytes == 1);
    if !is_list && parts.iter().all(|part| is_useful(part, share)) {
        return parts.iter().map(|part| part.bytes.min(share)).collect();
    }
    let (mut left, mut shares) = (room.saturating_sub(CUT_BYTES), Vec::new());
    for part in parts {
        if part.bytes > left {
            shares.extend(Some(left).filter(|left| shares.is_empty() && is_useful(part, *left)));
            break;
        }
        shares.push(part.bytes);
        left -= part.bytes;
    }
    shares
}

/// How many bytes of a text take at most `room` as JSON.
fn fitting_start(text: &str, room: usize) -> usize {
    let mut taken = 0;
    let beyond = text.char_indices().find(|(_, character)| {
        taken += size(character) - "\"\"".len();
        taken > room
    });
    beyond.map_or(text.len(), |(start, _)| start)
}

/// In bytes, elements or fields.
pub(super) fn length(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.len(),
        Value::Object(fields) => fields.len(),
        _ => 0,
    }
}

/// Keeps a range of its bytes, elements or fields.
pub(super) fn keep(value: &mut Value, range: std::ops::Range<usize>) {
    let mut positions = 0..;
    let mut is_within = || positions.next().is_some_and(|it| range.contains(&it));
    match value {
        Value::String(text) => {
            let [start, end] = [range.start, range.end].map(|it| text.floor_char_boundary(it));
            *text = text[start.min(end)..end].to_owned();
        }
        Value::Array(items) => items.retain(|_| is_within()),
        Value::Object(fields) => fields.retain(|_, _| is_within()),
        _ => {}
    }
}

/// The part that these steps lead to, and the names on the way.
pub(super) fn descend<'a>(value: &'a Value, steps: &[usize]) -> Option<(&'a Value, String)> {
    (steps.iter()).try_fold((value, String::new()), |(value, path), step| match value {
        Value::Object(fields) => {
            let (key, field) = fields.iter().nth(*step)?;
            Some((field, format!("{path}.{key}")))
        }
        _ => Some((value.get(step)?, format!("{path}[{step}]"))),
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};
    use serde_json::json;

    use super::*;

    const ROOM: usize = 1500;

    fn values() -> impl Strategy<Value = Value> {
        let text =
            ("[a\"é\n\u{1}]{0,3}", 0..900usize).prop_map(|(it, times)| it.repeat(times).into());
        let numbers = (0..700u32).prop_map(|count| Value::from_iter(0..count));
        prop_oneof![text, numbers, Just(Value::Null)].prop_recursive(5, 40, 8, |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..8).prop_map(Value::from),
                prop::collection::btree_map("[a-c]{1,90}", inner, 0..8).prop_map(Value::from_iter),
            ]
        })
    }

    /// Puts a value together again from pages, as a client would.
    fn paged(whole: &Value) -> Value {
        let mut page = whole.clone();
        let cuts = fit(&mut page, ROOM);
        assert!(cost(&page, &cuts) <= ROOM, "{page}");
        for cut in cuts {
            assert!(!cut.steps.is_empty() || cut.shown > 0, "no progress");
            let mut rest = descend(whole, &cut.steps).unwrap().0.clone();
            keep(&mut rest, cut.shown..usize::MAX);
            assert_eq!(length(&rest), cut.left_out);
            let step = |value, step: &usize| parts(value).swap_remove(*step).value;
            match (cut.steps.iter().fold(&mut page, step), paged(&rest)) {
                (Value::String(start), Value::String(rest)) => *start += &rest,
                (Value::Array(start), Value::Array(rest)) => start.extend(rest),
                (Value::Object(start), Value::Object(rest)) => start.extend(rest),
                other => panic!("{other:?}"),
            }
        }
        page
    }

    proptest! {
        #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]
        #[test]
        fn pages_are_bounded_and_add_up_to_the_value(value in values()) {
            assert_eq!(paged(&value), value);
        }
    }

    #[test]
    fn a_long_field_does_not_push_out_the_others() {
        let mut object =
            json!({"metadata": {"note": "x".repeat(9000)}, "status": {"phase": "Failed"}});
        let cuts = fit(&mut object, ROOM);
        assert_eq!(
            (cuts.len(), &object["status"]["phase"]),
            (1, &json!("Failed"))
        );
    }
}
