//! A watch matches the words by which an error is known. Those that say why often follow them.

use std::ops::Range;
use std::sync::LazyLock;

use jiff::SignedDuration;
use mgsift_logs::{Line, error_level};
use regex::Regex;

use crate::{Citation, Place, Sighting};

/// What leads from an error to the one that it wraps.
static WRAPS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"^["'\\]*(?:: |,\s*"err(?:or)?"\s*:|\s+err(?:or)?=)"#).expect("a valid regex")
});
const LONGEST_REASON: usize = 400;
/// A command's output follows its exit status within this many lines.
const OUTPUT_LINES: usize = 8;

impl Sighting<'_> {
    /// The match, and the errors that it wraps.
    pub(crate) fn range_with_reason(&self) -> Range<usize> {
        let (text, range) = (self.text(), self.range());
        if text[range.clone()].trim_end().ends_with(':') && text[range.end..].starts_with('\n') {
            // It announces the next line, and those that are indented below that.
            let lines = text[range.end + 1..].split_inclusive('\n').enumerate();
            let below = lines.take_while(|(number, line)| *number == 0 || line.starts_with(' '));
            let end = range.end + 1 + below.map(|(_, line)| line.len()).sum::<usize>();
            if end - range.end <= LONGEST_REASON {
                return range.start..range.start + text[range.start..end].trim_end().len();
            }
        }
        let rest = text[range.end..]
            .lines()
            .next()
            .unwrap_or_default()
            .trim_end();
        match WRAPS.is_match(rest) && rest.len() <= LONGEST_REASON {
            true => range.start..range.end + rest.len(),
            false => range,
        }
    }

    /// The text of the match, and of the errors that it wraps or announces.
    pub fn with_reason(&self) -> &str {
        &self.text()[self.range_with_reason()]
    }

    /// The other lines of the error: the crash that a line belongs to, or a failed command's output.
    pub(crate) fn rest_of_error(&self) -> Option<Citation> {
        let Place::Log { log, hit, .. } = self.place() else {
            return None;
        };
        let own = hit.line.number;
        let cite = |line: &Line, label| Citation::line(log, line, line.payload(), label);
        if hit
            .line
            .text
            .trim_end()
            .trim_end_matches(|it: char| it.is_ascii_digit())
            .ends_with("exit status ")
        {
            let after = log
                .scan
                .ending
                .lines()
                .skip_while(|line| line.number <= own);
            let mut output = after.take(OUTPUT_LINES).take_while(|line| {
                let delay = line
                    .time
                    .zip(hit.line.time)
                    .map(|(late, early)| late.duration_since(early));
                line.number <= own + OUTPUT_LINES as u64
                    && delay.is_none_or(|it| it <= SignedDuration::from_secs(1))
            });
            let is_error = |line: &Line| error_level(&line.text) >= Some(mgsift_logs::Level::Error);
            let line = output
                .find(is_error)
                .filter(|it| !it.text.contains(&self.text()[self.range()]))?;
            return Some(cite(&line, "what the command printed"));
        }
        let block = log
            .crash()
            .filter(|it| it.is_fatal && it.lines.iter().any(|line| line.number == own))?;
        let is_fuller = |line: &&Line| {
            line.number != own
                && line.text.contains(&self.text()[self.range()])
                && line.text.len() > hit.line.text.len()
        };
        let headline = Some(&block.headline.line).filter(|it| it.number != own);
        Some(cite(
            block.lines.iter().find(is_fuller).or(headline)?,
            "from the same error",
        ))
    }
}
