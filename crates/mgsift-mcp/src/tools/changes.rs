//! The history of `mgsift changes`, from the newest back.

use mgsift_audit::Filter;
use mgsift_query::changes::{History, Request};
use mgsift_query::selection::Target;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Tool, parse};
use crate::archive::Archive;
use crate::page::{Answer, First, Window};
use crate::refusal::Refusal;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Changes {
    /// A type such as deployments, several with commas, or TYPE/NAME. The object may be gone. By
    /// default, every object.
    resource: Option<String>,
    /// By default, every namespace.
    namespace: Option<String>,
    /// A time in UTC (2024-10-24T14:42:00Z, or 14:42), or a duration before the collection (30m).
    since: Option<String>,
    /// The end, in the same forms.
    until: Option<String>,
    /// Only what these users or programs did. `*` stands for any text, and a leading `!` excludes.
    #[serde(default)]
    users: Vec<String>,
    /// Add the routine writes of controllers, status updates and leases.
    #[serde(default)]
    routine: bool,
}

impl Tool for Changes {
    const NAME: &str = "changes";
    const TITLE: &str = "Who changed what";
    const DESCRIPTION: &str = "Who changed or deleted what, and when? Lists edits, creations, deletions and \
        roll-outs with the fields that differ, the newest on the first page. Use it to find what set off \
        a fault. It works without audit logs too, but then knows programs and not users.";
    const USUAL_ITEMS: Option<usize> = Some(15);
    const ITEM_BYTES: usize = 2000;

    type Data = History;

    fn answer(self, archive: &Archive, window: Window) -> Result<Answer, Refusal> {
        let resource = archive.original(self.resource.as_ref());
        let request = Request {
            targets: (resource.map(|it| Target::parse_all(&[it])).transpose()?).unwrap_or_default(),
            namespace: archive.original(self.namespace.as_ref()),
            since: parse("since", self.since.as_ref())?,
            until: parse("until", self.until.as_ref())?,
            users: Vec::new(),
            with_routine: self.routine,
        };
        let mut history = request.answer(&request.read(archive)?, &mut archive.veil.mask())?;
        // Users match as they are shown, or a wildcard would spell out what a pseudonym stands for.
        history.changes.retain(|change| {
            let names = [&change.user, &change.impersonated, &change.client]
                .into_iter()
                .flatten();
            self.users.is_empty() || {
                let shown = Vec::from_iter(names.map(|name| archive.veil.text(name)));
                Filter::lists(
                    &self.users,
                    &Vec::from_iter(shown.iter().map(String::as_str)),
                )
            }
        });
        let routine = (history.routine > 0).then(|| {
            format!(
                "`routine` adds routine writes: {} by all users.",
                history.routine
            )
        });
        let notes = history.remarks(routine);
        Ok(Answer::new(&history)?
            .paged("changes", window, First::End)
            .noting(notes))
    }
}
