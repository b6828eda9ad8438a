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
            leave_out(&source, &note, harvest);
        } else {
            harvest.absorb(note);
        }
    }
}

/// Names a note that could have changed the verdict.
pub(super) fn leave_out(source: &Source, note: &Harvest, harvest: &mut Harvest) {
    if !note.objects.is_empty() || note.logs.iter().any(|log| !log.scan.tallies.is_empty()) {
        let message =
            "left out, since it is no log or resource file; give it as an input of its own";
        harvest.problems.push(Problem::notice(source, message));
    }
}
