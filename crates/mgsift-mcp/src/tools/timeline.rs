//! The entries of `mgsift timeline`, from the newest back.

use mgsift_query::timeline::{self, Category, Focus, Request, Tone};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Tool, parse};
use crate::archive::Archive;
use crate::page::{Answer, First, Window};
use crate::refusal::Refusal;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Timeline {
    /// A time in UTC (2024-10-24T14:42:00Z, or 14:42), or a duration before the collection (30m).
    since: Option<String>,
    /// The end, in the same forms.
    until: Option<String>,
    /// Only these.
    #[serde(default)]
    categories: Vec<Category>,
    /// Only bad news.
    #[serde(default)]
    warnings: bool,
    /// Only what concerns this namespace's objects.
    namespace: Option<String>,
    /// Only what concerns this TYPE/NAME and all that it owns, such as deployment/console.
    object: Option<String>,
    /// Only what concerns this node, its Machine and its pods.
    node: Option<String>,
}

impl Tool for Timeline {
    const NAME: &str = "timeline";
    const TITLE: &str = "What happened when";
    const DESCRIPTION: &str = "What happened, and in which order? Merges updates, changes of conditions, \
        container restarts, etcd leader changes, events, edits and findings into one list by time. The \
        first page has the newest entries. There are thousands, so narrow it to a period, an object, a node \
        or `warnings`.";
    const USUAL_ITEMS: Option<usize> = Some(25);

    type Data = timeline::Timeline;

    fn answer(self, archive: &Archive, window: Window) -> Result<Answer, Refusal> {
        let (index, report) = (archive.index(), archive.diagnosis());
        let mut focus = Vec::new();
        if let Some(object) = archive.original(self.object.as_ref()) {
            let malformed =
                || Refusal::new("`object` must be TYPE/NAME, such as deployment/console");
            let (word, name) = object.split_once('/').ok_or_else(malformed)?;
            focus.push(Focus::on_objects(
                index,
                report,
                &[(word.into(), name.into())],
            )?);
        }
        let node = archive.original(self.node.as_ref());
        focus.extend(node.map(|node| Focus::on_node(index, report, &node)));
        let request = Request {
            window: timeline::Window::Between(
                parse("since", self.since.as_ref())?,
                parse("until", self.until.as_ref())?,
            ),
            categories: self.categories,
            namespace: archive.original(self.namespace.as_ref()),
            least_tone: if self.warnings {
                Tone::Warning
            } else {
                Tone::Normal
            },
            focus,
        };
        let found = timeline::timeline(index, report, &request, &mut archive.veil.mask())?;
        Ok(Answer::new(&found)?
            .paged("entries", window, First::End)
            .noting(found.gaps()))
    }
}
