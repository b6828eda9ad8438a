//! The search of `mgsift grep`, in the text as the client is shown it.

use std::cmp::Reverse;

use mgsift_query::Supply;
use mgsift_query::grep::{Case, Matches, Request, Scope, Search, Syntax};
use mgsift_report::short_path;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Tool;
use crate::archive::Archive;
use crate::page::{Answer, First, Window};
use crate::refusal::Refusal;

const SHOWN_BYTES: usize = 600;
/// Of the files that match and those that were skipped, beside the matches.
const FILES_SHOWN: usize = 5;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Grep {
    /// A regular expression in Rust's syntax. One without a literal word is slow.
    pattern: String,
    /// Take the pattern as plain text.
    #[serde(default)]
    fixed: bool,
    /// Ignore case.
    #[serde(default)]
    ignore_case: bool,
    /// Only this namespace's objects and container logs.
    namespace: Option<String>,
    /// Search only `logs`, or only `objects`.
    within: Option<Within>,
    /// List how many lines match in each file, the most first, instead of the lines.
    #[serde(default)]
    count: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Within {
    Logs,
    Objects,
}

impl Tool for Grep {
    const NAME: &str = "grep";
    const TITLE: &str = "Search everything";
    const DESCRIPTION: &str = "Where does this text occur? Searches all logs, the decoded values of all \
        objects, and other text files, for an error message, a name or an address that you already know. \
        Gives each line with its file and number, in order of files, and the files that match most. With \
        nothing to look for yet, use `errors`.";
    const USUAL_ITEMS: Option<usize> = Some(20);

    type Data = Matches;

    fn answer(self, archive: &Archive, window: Window) -> Result<Answer, Refusal> {
        let request = Request {
            pattern: self.pattern,
            syntax: if self.fixed {
                Syntax::Fixed
            } else {
                Syntax::Regex
            },
            case: if self.ignore_case {
                Case::Ignored
            } else {
                Case::Exact
            },
            namespace: archive.original(self.namespace.as_ref()),
            scope: match self.within {
                Some(Within::Logs) => Scope::Logs,
                Some(Within::Objects) => Scope::Objects,
                None => Scope::Everything,
            },
            limit: if self.count { 0 } else { window.end() },
        };
        let search = Search::new(&request, archive.log_reading())
            .and_then(|search| search.through(&archive.veil, archive.index()))
            .map_err(|error| {
                Refusal::new(format_args!(
                    "{error}\n`fixed` takes the pattern as plain text"
                ))
            })?;
        let mut found = search.answer(archive)?;
        let mut notes =
            Vec::from_iter((found.total == 0).then(|| found.why_none(&request, short_path)));
        if found.total == 0 && archive.veil.names().is_some() {
            notes.push("Names and addresses match only by their pseudonyms.".into());
        }
        found.files.sort_by_key(|file| Reverse(file.count));
        if self.count {
            return Ok(Answer::new(&found)?
                .paged("files", window, First::Start)
                .noting(notes));
        }
        if found.files.len() > FILES_SHOWN {
            notes.push(format!(
                "{} files match; `count` lists them all.",
                found.files.len()
            ));
        }
        if found.total > 0 && !found.skipped.is_empty() {
            notes.push(format!(
                "Files that were skipped: {}; `count` lists them.",
                found.skipped.len()
            ));
        }
        found.files.truncate(FILES_SHOWN);
        found.skipped.clear();
        for one in &mut found.matches {
            one.text = search.around_match(&one.text, SHOWN_BYTES);
        }
        // Copies of a file in one archive give one match, but are counted apart.
        let total = match found.matches.len() {
            kept if kept < request.limit => Some(kept),
            _ => usize::try_from(found.total).ok(),
        };
        let answer = Answer::new(&found)?.paged("matches", window, First::Start);
        Ok(answer.of_total(total).noting(notes))
    }
}
