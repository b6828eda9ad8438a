//! Tables, aligned as `oc` aligns them.

use unicode_width::UnicodeWidthStr;

use crate::printable;

/// The spaces between columns.
pub(crate) const GAP: usize = 3;
const NARROWEST: usize = 6;

/// One printable line for each row, with no spaces after its last cell.
pub fn aligned<Cell: AsRef<str>>(rows: &[Vec<Cell>]) -> impl Iterator<Item = String> {
    let mut widths: Vec<usize> = Vec::new();
    for row in rows {
        widths.resize(widths.len().max(row.len()), NARROWEST);
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = (*width).max(printable(cell.as_ref()).width() + GAP);
        }
    }
    rows.iter().map(move |row| {
        let mut line = String::new();
        for (width, cell) in widths.iter().zip(row) {
            let cell = printable(cell.as_ref());
            line.push_str(&cell);
            line.extend(std::iter::repeat_n(' ', width - cell.width()));
        }
        line.trim_end_matches(' ').to_owned()
    })
}
