//! The state of one run: learned secrets and issued pseudonyms.

use std::fmt;
use std::ops::Range;

use crate::names::{self, Pseudonymiser};
use crate::redaction::Edit;
use crate::secrets::{self, Learned};
use crate::text::trimmed_lines;
use crate::{MASK, Names, Redaction};

/// A mask changes what stands around its neighbours, so masked text is scanned again, at most
/// this often.
const MAX_PASSES: usize = 8;

/// Redacts the texts of one run. The default masks secrets only.
///
/// The same sequence of calls gives the same results.
#[derive(Clone, Default)]
pub struct Redactor {
    learned: Learned,
    names: Option<Pseudonymiser>,
}

impl Redactor {
    /// Masks a value that is secret by its place wherever it recurs, also encoded.
    ///
    /// A value under 8 bytes, or under 12 if it is one plain word, is ignored: it would match
    /// ordinary text.
    pub fn learn_secret(&mut self, value: &str) {
        self.learned.add(value.as_bytes());
    }

    /// Learns the value of an environment variable, flag or key, if the two together show a secret.
    /// Unlike [`learn_secret`](Self::learn_secret), it passes over paths and the names of objects.
    pub fn learn_named(&mut self, name: &str, value: &str) {
        self.learned.add_named(name.as_bytes(), value.as_bytes());
    }

    /// Learns a value under a Secret's `data` or `stringData`, if it looks generated, and the
    /// secrets within it.
    pub fn learn_secret_data(&mut self, value: &str) {
        self.learned.add_secret_data(value);
    }

    /// Learns the secrets and names that `text` reveals, so that they are also hidden in texts
    /// that quote them bare. Call it on every text before redacting the first.
    pub fn learn_from(&mut self, text: &str) {
        self.learned.add_found_in(text);
        self.learn_names_from(text);
    }

    /// Learns only the names that `text` reveals.
    pub fn learn_names_from(&mut self, text: &str) {
        if let Some(names) = &mut self.names {
            names.learn_from(text);
        }
    }

    /// Makes copies cheap however much has been learned so far. It changes no result.
    pub fn settle(&mut self) {
        self.learned.settle();
    }

    /// Also replaces addresses, these names, and the names that texts reveal. A further call adds
    /// names and keeps the pseudonyms already issued.
    pub fn pseudonymise(&mut self, names: Names) {
        self.names.get_or_insert_default().add(names);
    }

    /// Also replaces this user's name, if names are replaced at all. Those of the platform stay.
    pub fn learn_user(&mut self, name: &str) {
        if let Some(names) = &mut self.names {
            names.learn_user(name);
        }
    }

    pub fn pseudonymises(&self) -> bool {
        self.names.is_some()
    }

    /// Redacts one text. It keeps its line count, and stays valid if it is YAML or JSON.
    pub fn redact(&mut self, text: &str) -> Redaction {
        let mut edits = self.masks(text);
        if let Some(names) = &mut self.names {
            edits = names.extend(text, edits);
        }
        Redaction::apply(text, edits)
    }

    /// Masks the secrets of a text that will be [redacted](Self::redact) later as part of another,
    /// and leaves its names, which must be replaced only once.
    pub fn mask_secrets(&self, text: &str) -> String {
        Redaction::apply(text, self.masks(text)).text
    }

    /// Each original and its pseudonym, sorted. It never holds a secret.
    pub fn mapping(&self) -> Vec<(String, String)> {
        let pairs = self.names.iter().flat_map(Pseudonymiser::mapping);
        pairs
            .filter(|(original, _)| secrets::to_mask(original, &self.learned).is_empty())
            .collect()
    }

    /// Puts back the names, in lower case, that the pseudonyms in `text` were issued for.
    pub fn restore(&self, text: &str) -> String {
        match &self.names {
            Some(issued) if names::pseudonym_parts(text).next().is_some() => {
                names::restore(text, issued.mapping())
            }
            _ => text.to_owned(),
        }
    }

    pub(crate) fn without_names(&self) -> Self {
        Self {
            learned: self.learned.clone(),
            names: None,
        }
    }

    fn masks(&self, text: &str) -> Vec<Edit> {
        let mut ranges = secrets::to_mask(text, &self.learned);
        if ranges.is_empty() {
            return Vec::new();
        }
        for _ in 1..MAX_PASSES {
            let masked = Redaction::apply(text, mask_edits(text, &mut ranges));
            let more = secrets::to_mask(&masked.text, &self.learned);
            if more.is_empty() {
                break;
            }
            let back = masked.inverse(text);
            ranges.extend(more.into_iter().map(|range| back.map(range)));
        }
        mask_edits(text, &mut ranges)
    }
}

impl fmt::Debug for Redactor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The fields hold the very values that must not be printed.
        formatter.debug_struct("Redactor").finish_non_exhaustive()
    }
}

/// One mask for each line of each range, leaving line breaks and indentation in place.
fn mask_edits(text: &str, ranges: &mut Vec<Range<usize>>) -> Vec<Edit> {
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, kept| {
        let joins = next.start <= kept.end;
        if joins {
            kept.end = kept.end.max(next.end);
        }
        joins
    });
    let lines = ranges
        .iter()
        .flat_map(|it| trimmed_lines(text.as_bytes(), it.clone()));
    let edit = |range| Edit {
        text: mask_for(text, &range).to_owned(),
        range,
    };
    lines.map(edit).collect()
}

/// A JSON number has to stay a number.
fn mask_for(text: &str, range: &Range<usize>) -> &'static str {
    let is_number = text[range.clone()].bytes().all(|it| it.is_ascii_digit());
    if is_number && text[..range.start].trim_end().ends_with("\":") {
        "0"
    } else {
        MASK
    }
}
