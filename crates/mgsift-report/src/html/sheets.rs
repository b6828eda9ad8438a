//! The sheets of the overview, as printable text of bounded length.

use mgsift_diagnosis::sheet::{self, Grade, Sheet};
use serde::Serialize;

use super::page::Prose;
use super::plot::Plot;
use crate::view::{self, prose::line};

const LONGEST_TEXT: usize = 600;
const LONGEST_STATEMENT: usize = 3000;
const LONGEST_CELL: usize = 100;

#[derive(Serialize)]
pub(super) struct Section {
    id: &'static str,
    title: &'static str,
    /// In characters, so that all its lists line up.
    longest_label: usize,
    blocks: Vec<Block>,
    lacking: Vec<Prose>,
}

#[derive(Serialize)]
#[serde(tag = "form", rename_all = "lowercase")]
enum Block {
    Heading {
        text: String,
    },
    Facts {
        facts: Vec<Fact>,
        left_out: usize,
    },
    Table {
        headers: Vec<&'static str>,
        rows: Vec<Row>,
        left_out: usize,
    },
    Plot(Plot),
    Note {
        text: String,
    },
    Statement {
        grade: &'static str,
        text: String,
    },
}

#[derive(Serialize)]
struct Fact {
    label: &'static str,
    summary: Graded,
    details: Vec<Graded>,
    left_out: usize,
}

#[derive(Serialize)]
struct Row {
    mark: Mark,
    cells: Vec<String>,
}

#[derive(Serialize)]
struct Graded {
    mark: Mark,
    text: Prose,
}

#[derive(Serialize)]
struct Mark {
    /// A CSS class.
    grade: &'static str,
    sign: &'static str,
}

impl Section {
    /// It holds at most so many facts in a list, details of a fact, and rows of a table.
    pub(super) fn new(sheet: &Sheet, most: usize) -> Self {
        let lacking = view::by_command(&sheet.lacking);
        let facts = sheet.blocks.iter().flat_map(|block| match block {
            sheet::Block::Facts(facts) => &facts[..],
            _ => &[],
        });
        Self {
            id: sheet.id,
            title: sheet.title,
            longest_label: facts.map(|it| it.label.len()).max().unwrap_or(0),
            blocks: sheet.blocks.iter().map(|it| Block::new(it, most)).collect(),
            lacking: (lacking.iter().take(most))
                .map(|it| Prose::new(it, LONGEST_TEXT))
                .collect(),
        }
    }
}

impl Block {
    fn new(block: &sheet::Block, most: usize) -> Self {
        match block {
            sheet::Block::Heading(text) => Self::Heading {
                text: line(text, LONGEST_TEXT),
            },
            sheet::Block::Note(text) => Self::Note {
                text: line(text, LONGEST_TEXT),
            },
            sheet::Block::Statement(grade, text) => Self::Statement {
                grade: grade.name(),
                text: line(text, LONGEST_STATEMENT),
            },
            sheet::Block::Facts(all) => Self::Facts {
                facts: all
                    .iter()
                    .take(most)
                    .map(|it| Fact::new(it, most))
                    .collect(),
                left_out: all.len().saturating_sub(most),
            },
            sheet::Block::Table(table) => Self::Table {
                headers: table.headers.clone(),
                rows: Vec::from_iter(table.rows.iter().take(most).map(|row| Row {
                    mark: Mark::new(row.grade),
                    cells: row.cells.iter().map(|it| line(it, LONGEST_CELL)).collect(),
                })),
                left_out: table.rows.len().saturating_sub(most),
            },
            sheet::Block::Plot(plot) => Self::Plot(Plot::new(plot, most)),
        }
    }
}

impl Fact {
    fn new(fact: &sheet::Fact, most: usize) -> Self {
        let graded = |grade, text: &str| Graded {
            mark: Mark::new(grade),
            text: Prose::new(text, LONGEST_TEXT),
        };
        let details = fact.details.iter().take(most);
        Self {
            label: fact.label,
            summary: graded(fact.grade, &fact.summary),
            details: details.map(|it| graded(it.grade, &it.text)).collect(),
            left_out: fact.details.len().saturating_sub(most),
        }
    }
}

impl Mark {
    fn new(grade: Grade) -> Self {
        let quiet = if grade == Grade::Well { "✓" } else { "" };
        Self {
            grade: grade.name(),
            sign: view::sign(grade).unwrap_or(quiet),
        }
    }
}
