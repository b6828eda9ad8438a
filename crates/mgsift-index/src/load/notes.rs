//! Keeps what people save inside a gather's folder, such as notes and reports, out of its verdict.

use super::Harvest;
use super::sniff::Content;
use crate::{Problem, Source};

/// Whether a file of unknown place was written by or for a person, if it lies in a gather.
pub(super) fn is_note(path: &str, content: Content) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    let is_document = [".txt", ".md", ".jira", ".rst", ".adoc", ".eml"]
        .iter()
        .any(|ending| name.ends_with(ending));
    match content {
        Content::Prose | Content::Other | Content::Mixed | Content::Report => true,
        Content::Log => is_document && !name.contains("log"),
        Content::Structured | Content::InstallerLog | Content::Binary => false,
    }
}

/// Once the layout is known, takes the notes in or leaves them out.
pub(super) fn settle(harvest: &mut Harvest) {
    for (source, note) in std::mem::take(&mut harvest.notes) {
        if harvest.is_gathered() {
            harvest.left_out.push((source, note));
        } else {
            harvest.absorb(note);
        }
    }
}

/// Whether a file that reads like prose may be the log of a program that writes no times.
pub(super) fn is_named_as_log(path: &str) -> bool {
    let mut words = path
        .rsplit('/')
        .take(2)
        .flat_map(|it| it.split(['.', '-', '_']));
    words.any(|word| matches!(word, "log" | "logs"))
}

/// Names a note that was left out, if it could have changed the verdict.
pub(super) fn notice(source: &Source, note: &Harvest) -> Option<Problem> {
    let message = "left out, since it is no log or resource file; give it as an input of its own";
    (!note.objects.is_empty() || note.logs.iter().any(|log| !log.scan.tallies.is_empty()))
        .then(|| Problem::notice(source, message))
}
