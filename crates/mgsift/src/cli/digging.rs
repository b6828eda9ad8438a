//! What the commands that dig through logs and history share: their formats and small renderers.

use std::io::{self, Write};

use clap::ValueEnum;
use mgsift_query::Place;
pub(super) use mgsift_query::stamps::{end_stamp, period, stamp};
use mgsift_report::{json, printable, short_path};
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    #[default]
    Text,
    Json,
}

pub(super) fn write_json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    out.write_all(json::terminal_safe(&serde_json::to_string_pretty(value)?).as_bytes())
}

/// `path:line`, without the directories that wrap a gather.
pub(super) fn place(place: &Place) -> String {
    format!("{}:{}", printable(short_path(&place.file)), place.line)
}

/// One character for each value, scaled to the greatest. Only zero is a dot.
pub(super) fn sparkline(values: &[u64]) -> String {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let peak = values.iter().copied().max().unwrap_or(0);
    let bar = |value: &u64| match value {
        0 => '·',
        _ => BARS[(value.saturating_mul(8).div_ceil(peak) as usize).clamp(1, 8) - 1],
    };
    values.iter().map(bar).collect()
}

/// The first few names, and how many more there are.
pub(super) fn some_of(names: &[String], shown: usize) -> String {
    let first = names[..names.len().min(shown)].join(", ");
    match names.len().saturating_sub(shown) {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}

/// Two values that are longer than `columns` start just before they part, so that clipping keeps
/// the difference.
pub(super) fn where_they_part(values: [&str; 2], columns: usize) -> [String; 2] {
    const LEAD_BYTES: usize = 20;
    let [before, after] = values;
    let pairs = before.bytes().zip(after.bytes());
    let common = pairs.take_while(|(old, new)| old == new).count();
    let start = before.floor_char_boundary(common.saturating_sub(LEAD_BYTES));
    let is_cut = start > 0 && before.len().max(after.len()) > columns;
    values.map(|value| match is_cut {
        true => format!("…{}", &value[start..]),
        false => value.into(),
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn long_values_start_near_their_difference() {
        let [before, after] = ["1", "2"].map(|it| format!("{}{it}é", "é".repeat(50)));
        let near = |it| format!("…{}{it}é", "é".repeat(10));
        let parted = |columns| super::where_they_part([&before, &after], columns);
        assert_eq!(parted(90), [near("1"), near("2")]);
        assert_eq!(parted(200), [before.clone(), after.clone()]);
    }
}
