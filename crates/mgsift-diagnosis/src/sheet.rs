//! An answer about the cluster, worded and arranged but not yet laid out, so that a terminal and a
//! web page say the same. Its texts are whole: only a renderer clips them, after redaction.

use jiff::Timestamp;

use crate::Missing;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    /// One word for links to it, such as `etcd`.
    pub id: &'static str,
    pub title: &'static str,
    pub blocks: Vec<Block>,
    /// The data that would have added to the answer.
    pub lacking: Vec<Missing>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    Heading(String),
    Facts(Vec<Fact>),
    Table(Table),
    Plot(Plot),
    /// How to read what precedes it.
    Note(String),
    /// Text that is meant to be copied and sent on.
    Statement(Grade, String),
}

/// How much attention something deserves, from the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    /// Neither good nor bad.
    Plain,
    Well,
    /// The data does not tell.
    Unknown,
    Changing,
    Warning,
    Fault,
}

impl Grade {
    /// The name that JSON gives it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Well => "well",
            Self::Unknown => "unknown",
            Self::Changing => "changing",
            Self::Warning => "warning",
            Self::Fault => "fault",
        }
    }
}

/// One line on a subject, and below it what is unusual.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    /// It may be empty.
    pub label: &'static str,
    pub grade: Grade,
    pub summary: String,
    /// The most important first, since a renderer may only count the later ones.
    pub details: Vec<Detail>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Detail {
    pub grade: Grade,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub headers: Vec<&'static str>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub grade: Grade,
    pub cells: Vec<String>,
}

/// How often something was slow in equal steps of time, and how slow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plot {
    pub title: &'static str,
    pub from: Timestamp,
    pub to: Timestamp,
    /// The names of the ranges of duration that [`Series::durations`] counts, the shortest first.
    pub bands: Vec<&'static str>,
    /// The first band of a second or more.
    pub first_long_band: usize,
    pub series: Vec<Series>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    pub name: String,
    /// `None` for a step that its log does not cover.
    pub steps: Vec<Option<Count>>,
    pub durations: Vec<u64>,
    /// What happened meanwhile, and may account for a peak.
    pub marks: Vec<(Timestamp, &'static str)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    pub all: u64,
    /// Those of a second or more.
    pub long: u64,
}

impl Fact {
    pub fn new(label: &'static str, grade: Grade, summary: impl Into<String>) -> Self {
        Self {
            label,
            grade,
            summary: summary.into(),
            details: Vec::new(),
        }
    }

    /// Adds details. The gravest of them may raise the fact's own grade.
    pub fn with(mut self, details: impl IntoIterator<Item = Detail>) -> Self {
        self.details.extend(details);
        let grades = self.details.iter().map(|detail| detail.grade);
        self.grade = grades.fold(self.grade, Grade::max);
        self
    }
}

impl Detail {
    pub fn new(grade: Grade, text: impl Into<String>) -> Self {
        Self {
            grade,
            text: text.into(),
        }
    }
}

impl Sheet {
    /// Calls `visit` with every text that may come from the input.
    pub fn visit_texts(&mut self, visit: &mut dyn FnMut(&mut String)) {
        // Each pattern names every field, so that a new one does not compile until it is handled.
        let Self {
            id: _,
            title: _,
            blocks,
            lacking,
        } = self;
        for block in blocks {
            block.visit_texts(visit);
        }
        for Missing { what, command } in lacking {
            visit(what);
            visit(command);
        }
    }
}

impl Block {
    fn visit_texts(&mut self, visit: &mut dyn FnMut(&mut String)) {
        match self {
            Self::Heading(text) | Self::Note(text) | Self::Statement(_, text) => visit(text),
            Self::Facts(facts) => {
                for Fact {
                    label: _,
                    grade: _,
                    summary,
                    details,
                } in facts
                {
                    visit(summary);
                    for Detail { grade: _, text } in details {
                        visit(text);
                    }
                }
            }
            Self::Table(Table { headers: _, rows }) => {
                for Row { grade: _, cells } in rows {
                    cells.iter_mut().for_each(&mut *visit);
                }
            }
            Self::Plot(Plot {
                title: _,
                from: _,
                to: _,
                bands: _,
                first_long_band: _,
                series,
            }) => {
                for Series {
                    name,
                    steps: _,
                    durations: _,
                    marks: _,
                } in series
                {
                    visit(name);
                }
            }
        }
    }
}
