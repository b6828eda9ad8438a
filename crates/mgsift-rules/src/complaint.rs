//! What is wrong with a rule file, and where.

use std::ops::Range;

use miette::{
    Diagnostic, GraphicalReportHandler, GraphicalTheme, LabeledSpan, NamedSource, Severity,
    SourceCode,
};

/// An error or a warning, at a line of a rule file.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Complaint {
    message: String,
    severity: Severity,
    place: Option<Box<(NamedSource<String>, Range<usize>)>>,
}

/// A complaint that knows its field, but not yet its file.
#[derive(Debug)]
pub(crate) struct Mistake {
    /// Keys and indexes, as in `select.0.when`.
    pub(crate) path: String,
    /// The part of the field's value that is at fault.
    pub(crate) within: Option<Range<usize>>,
    pub(crate) message: String,
}

impl Mistake {
    pub(crate) fn new(path: impl Into<String>, message: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            within: None,
            message: message.into(),
        }
    }

    pub(crate) fn within(self, within: Option<Range<usize>>) -> Self {
        Self { within, ..self }
    }
}

impl Complaint {
    pub(crate) fn new(message: String) -> Self {
        Self {
            message,
            severity: Severity::Error,
            place: None,
        }
    }

    pub(crate) fn at(self, name: &str, text: &str, span: Range<usize>) -> Self {
        let place = Some(Box::new((NamedSource::new(name, text.to_owned()), span)));
        Self { place, ..self }
    }

    pub(crate) fn into_warning(self) -> Self {
        Self {
            severity: Severity::Warning,
            ..self
        }
    }

    /// Whether it is about a line, rather than a whole file.
    pub fn has_place(&self) -> bool {
        self.place.is_some()
    }

    /// The message, and the lines that it concerns, as plain text.
    pub fn render(&self) -> String {
        let handler = GraphicalReportHandler::new_themed(GraphicalTheme::unicode_nocolor())
            .with_wrap_lines(false);
        let mut text = String::new();
        match handler.render_report(&mut text, self) {
            Ok(()) => text,
            Err(_) => self.message.clone(),
        }
    }
}

impl Diagnostic for Complaint {
    fn severity(&self) -> Option<Severity> {
        Some(self.severity)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.place.as_ref()?.0)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let span = self.place.as_ref()?.1.clone();
        Some(Box::new(std::iter::once(
            LabeledSpan::new_primary_with_span(None, span),
        )))
    }
}
