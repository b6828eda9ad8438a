//! Lines of terminal text: their width, indentation and colour.

use mgsift_diagnosis::Severity;

use crate::view::columns::columns;
use crate::view::prose;
use crate::{Colour, Options};

/// Below this nothing is readable, and above it lines are too long to follow.
const WIDTHS: (usize, usize) = (50, 240);
const LONGEST_PARAGRAPH: usize = 4000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Paint {
    Plain,
    Strong,
    Faint,
    Error,
    Warning,
    Info,
    Good,
}

impl From<Severity> for Paint {
    fn from(severity: Severity) -> Self {
        match severity {
            Severity::Error => Self::Error,
            Severity::Warning => Self::Warning,
            Severity::Info => Self::Info,
        }
    }
}

pub(super) struct Page {
    text: String,
    width: usize,
    margin: usize,
    pub(super) colour: Colour,
}

impl Page {
    pub(super) fn new(options: &Options) -> Self {
        Self {
            text: String::new(),
            width: options.width.clamp(WIDTHS.0, WIDTHS.1),
            margin: 0,
            colour: options.colour,
        }
    }

    pub(super) fn finish(self) -> String {
        self.text
    }

    pub(super) fn width(&self) -> usize {
        self.width - self.margin
    }

    pub(super) fn indented(&mut self, margin: usize, write: impl FnOnce(&mut Self)) {
        self.margin += margin;
        write(self);
        self.margin -= margin;
    }

    /// Adds a line that is already printable.
    pub(super) fn line(&mut self, line: &str) {
        self.text.push_str(&" ".repeat(self.margin));
        self.text.push_str(line.trim_end_matches(' '));
        self.text.push('\n');
    }

    /// Makes sure that a blank line precedes whatever comes next.
    pub(super) fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    pub(super) fn heading(&mut self, heading: &str) {
        self.gap();
        self.line(&self.paint(Paint::Strong, heading));
    }

    pub(super) fn paragraph(&mut self, paint: Paint, text: &str) {
        for line in self.wrap(text, 0) {
            self.line(&self.paint(paint, &line));
        }
    }

    /// Wraps `text` beside a painted label.
    pub(super) fn hanging(&mut self, paint: Paint, label: &str, text: &str) {
        self.beside(paint, label, &self.wrap(text, columns(label)));
    }

    /// Sets printable `lines` beside a painted label.
    pub(super) fn beside(&mut self, paint: Paint, label: &str, lines: &[String]) {
        let mut lead = self.paint(paint, label);
        for line in lines {
            self.line(&format!("{lead}{line}"));
            lead = " ".repeat(columns(label));
        }
    }

    /// Any text, as printable lines that leave `taken` columns free.
    pub(super) fn wrap(&self, text: &str, taken: usize) -> Vec<String> {
        let pieces = prose::pieces(text, LONGEST_PARAGRAPH);
        prose::wrap(&pieces, self.width().saturating_sub(taken))
    }

    pub(super) fn paint(&self, paint: Paint, text: &str) -> String {
        let code = match (self.colour, paint) {
            (Colour::Off, _) | (_, Paint::Plain) => return text.to_owned(),
            (_, Paint::Strong) => 1,
            (_, Paint::Faint) => 2,
            (_, Paint::Error) => 31,
            (_, Paint::Good) => 32,
            (_, Paint::Warning) => 33,
            (_, Paint::Info) => 36,
        };
        format!("\x1b[{code}m{text}\x1b[0m")
    }
}
