//! A sheet for a terminal. What is unusual has a sign in the margin.

use mgsift_diagnosis::sheet::{Block, Fact, Grade, Plot, Sheet, Table};

use super::SCREEN;
use super::page::{Page, Paint};
use crate::view;
use crate::view::columns::{clip_end, clip_middle, columns};
use crate::{Options, printable};

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const GAP: usize = 2;
/// A column is not cut to less.
const NARROWEST: usize = 12;

/// How much of a sheet to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// Details give way until it fits.
    Screen,
    Usual,
    Everything,
}

#[derive(Clone, Copy)]
struct Room {
    /// Of one fact.
    details: usize,
    /// Of a fact in which nothing is unusual.
    plain_details: usize,
    /// Of one detail.
    lines: usize,
}

/// Lays out a sheet whose texts have been masked.
pub fn sheet(sheet: &Sheet, length: Length, options: &Options) -> String {
    let with = |(details, plain_details, lines)| {
        whole(
            sheet,
            Room {
                details,
                plain_details,
                lines,
            },
            options,
        )
    };
    match length {
        Length::Everything => with((usize::MAX, usize::MAX, usize::MAX)),
        Length::Usual => with((8, 8, 4)),
        Length::Screen => [(6, 3, 2), (4, 2, 2), (3, 2, 2), (3, 1, 1)]
            .into_iter()
            .map(with)
            .find(|text| text.lines().count() <= SCREEN)
            .unwrap_or_else(|| with((2, 1, 1))),
    }
}

fn whole(sheet: &Sheet, room: Room, options: &Options) -> String {
    let mut page = Page::new(options);
    let mut follows_heading = false;
    for (position, block) in sheet.blocks.iter().enumerate() {
        // The first heading is the title of all.
        if !follows_heading || position == 1 || matches!(block, Block::Note(_)) {
            page.gap();
        }
        follows_heading = matches!(block, Block::Heading(_));
        match block {
            Block::Heading(text) => {
                page.gap();
                for line in super::dotted(text.split(" · ").map(Into::into), page.width()) {
                    page.paragraph(Paint::Strong, &line);
                }
            }
            Block::Facts(all) => facts(&mut page, all, room),
            Block::Table(it) => table(&mut page, it),
            Block::Plot(it) => page.indented(2, |page| plot(page, it)),
            Block::Note(text) => page.paragraph(Paint::Faint, text),
            Block::Statement(_, text) => page.indented(2, |it| it.paragraph(Paint::Plain, text)),
        }
    }
    if !sheet.lacking.is_empty() {
        page.gap();
    }
    for sentence in view::by_command(&sheet.lacking) {
        page.hanging(Paint::Warning, "Lacking: ", &sentence);
    }
    page.finish()
}

fn paint(grade: Grade) -> Paint {
    match grade {
        Grade::Plain | Grade::Well | Grade::Unknown => Paint::Plain,
        Grade::Changing => Paint::Info,
        Grade::Warning => Paint::Warning,
        Grade::Fault => Paint::Error,
    }
}

fn margin(grade: Grade) -> String {
    format!("{} ", view::sign(grade).unwrap_or(" "))
}

fn facts(page: &mut Page, facts: &[Fact], room: Room) {
    let longest = facts.iter().map(|fact| columns(fact.label)).max();
    let width = longest.filter(|it| *it > 0).map_or(0, |it| it + GAP);
    for fact in facts {
        let label = format!("{}{:width$}", margin(fact.grade), fact.label);
        let taken = columns(&label);
        let parts = fact.summary.split(" · ").map(Into::into);
        let summary = super::dotted(parts, page.width() - taken);
        let summary = Vec::from_iter(summary.iter().flat_map(|it| page.wrap(it, taken)));
        page.beside(paint(fact.grade), &label, &summary);
        let most = match fact.grade {
            Grade::Plain => room.plain_details,
            _ => room.details,
        };
        // The line that would count one more may as well show it.
        let shown = match fact.details.len() {
            all if all - most.min(all) <= 1 => all,
            _ => most,
        };
        page.indented(taken, |page| {
            for detail in &fact.details[..shown] {
                let mut text = page.wrap(&detail.text, 2);
                if text.len() > room.lines {
                    let rest = text.split_off(room.lines - 1).join(" ");
                    text.push(clip_end(&rest, page.width() - 2));
                }
                page.beside(paint(detail.grade), &margin(detail.grade), &text);
            }
            if shown < fact.details.len() {
                let more = format!(
                    "  … and {} more (--all shows them)",
                    fact.details.len() - shown
                );
                page.line(&page.paint(Paint::Faint, &more));
            }
        });
    }
}

/// The widest column, which holds the names, gives way to the page's edge.
fn table(page: &mut Page, table: &Table) {
    let headers = Vec::from_iter(table.headers.iter().map(|it| (*it).to_owned()));
    let rows = table.rows.iter().map(|row| (row.grade, &row.cells));
    let rows = Vec::from_iter([(Grade::Plain, &headers)].into_iter().chain(rows));
    let widest = |column: usize| {
        let cells = rows.iter().filter_map(|(_, cells)| cells.get(column));
        cells.map(|it| columns(&printable(it))).max().unwrap_or(0)
    };
    let mut widths = Vec::from_iter((0..headers.len()).map(widest));
    let excess = (widths.iter().map(|it| it + GAP).sum::<usize>()).saturating_sub(page.width());
    if let Some(width) = widths.iter_mut().max() {
        *width = width.saturating_sub(excess).max(NARROWEST.min(*width));
    }
    for (position, (grade, cells)) in rows.iter().enumerate() {
        let cells = cells.iter().zip(&widths);
        let line = String::from_iter(cells.map(|(cell, width)| padded(cell, *width)));
        let own = if position == 0 {
            Paint::Faint
        } else {
            Paint::Plain
        };
        let line = page.paint(own, line.trim_end());
        page.beside(paint(*grade), &margin(*grade), &[line]);
    }
}

fn padded(text: &str, width: usize) -> String {
    let text = clip_middle(&printable(text), width);
    let padding = " ".repeat((width + GAP).saturating_sub(columns(&text)));
    text + &padding
}

/// All sparklines have one scale, so that the members can be compared.
fn plot(page: &mut Page, plot: &Plot) {
    let counts = plot.series.iter().flat_map(|it| it.steps.iter().flatten());
    let peak = counts.map(|it| it.all).max().unwrap_or(0);
    let steps = plot
        .series
        .iter()
        .map(|it| it.steps.len())
        .max()
        .unwrap_or(0);
    let names = plot.series.iter().map(|it| columns(&printable(&it.name)));
    let [from, to] = view::ends(plot);
    let rest = steps.saturating_sub(columns(&from) + 1);
    let axis = format!("{from} {to:>rest$}");
    let room = page
        .width()
        .saturating_sub(columns(&axis) + GAP)
        .max(NARROWEST);
    let scale = format!("█ is {peak} in {}", view::step_length(plot));
    let width = names.fold(columns(&scale), usize::max).min(room);
    for series in &plot.series {
        let bars = series.steps.iter().map(|step| match step {
            None => " ".into(),
            Some(count) if count.all == 0 => page.paint(Paint::Faint, "·"),
            Some(count) => {
                let height = count.all.saturating_mul(8).div_ceil(peak).clamp(1, 8);
                let paint = if count.long > 0 {
                    Paint::Warning
                } else {
                    Paint::Plain
                };
                page.paint(paint, &BARS[height as usize - 1].to_string())
            }
        });
        let line = padded(&series.name, width) + &String::from_iter(bars);
        page.line(&line);
    }

    page.line(&page.paint(Paint::Faint, &(padded(&scale, width) + &axis)));
}
