//! The tools. Each is its arguments, whose comments the assistant reads.

mod audit;
mod changes;
mod diagnose;
mod errors;
mod explain;
mod get;
mod grep;
mod logs;
mod overview;
mod timeline;
mod why;

use std::collections::BTreeSet;
use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;

use mgsift_index::Needs;
use rmcp::model::ToolAnnotations;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::archive::Archive;
use crate::page::{Answer, MOST_ITEMS, Reply, Window};
use crate::refusal::Refusal;
use crate::schema;

pub(crate) static ALL: [Listed; 13] = [
    Listed::of::<diagnose::Diagnose>(),
    Listed::of::<why::Why>(),
    Listed::of::<overview::Status>(),
    Listed::of::<get::Get>(),
    Listed::of::<logs::Logs>(),
    Listed::of::<grep::Grep>(),
    Listed::of::<errors::Errors>(),
    Listed::of::<timeline::Timeline>(),
    Listed::of::<changes::Changes>(),
    Listed::of::<audit::Audit>(),
    Listed::of::<overview::Etcd>(),
    Listed::of::<overview::UpgradeCheck>(),
    Listed::of::<explain::Explain>(),
];

/// What the tools read, beside what the checks do.
pub(crate) fn needs() -> Needs {
    mgsift_query::timeline::needs().and(overview::needs())
}

trait Tool: DeserializeOwned + JsonSchema {
    const NAME: &str;
    const TITLE: &str;
    const DESCRIPTION: &str;
    /// How many items a page has by default. `None` for a tool without a list.
    const USUAL_ITEMS: Option<usize>;
    /// A larger item is cut, so that it does not take the page from the others.
    const ITEM_BYTES: usize = 3000;

    /// The shape of its answer.
    type Data: JsonSchema;

    fn answer(self, archive: &Archive, window: Window) -> Result<Answer, Refusal>;
}

type Object = Map<String, Value>;

/// Any [`Tool`].
pub(crate) struct Listed {
    pub(crate) name: &'static str,
    pub(crate) usual_items: Option<usize>,
    pub(crate) item_bytes: usize,
    pub(crate) answer: fn(Object, &Archive, Window) -> Result<Answer, Refusal>,
    title: &'static str,
    description: &'static str,
    arguments: fn() -> Object,
    result: fn() -> Object,
}

impl Listed {
    const fn of<T: Tool>() -> Self {
        Self {
            name: T::NAME,
            usual_items: T::USUAL_ITEMS,
            item_bytes: T::ITEM_BYTES,
            answer: |arguments, archive, window| {
                let tool: T = serde_json::from_value(arguments.into())
                    .map_err(|error| Refusal::new(format_args!("bad arguments: {error}")))?;
                tool.answer(archive, window)
            },
            title: T::TITLE,
            description: T::DESCRIPTION,
            arguments: schema::of_arguments::<T>,
            result: schema::of_result::<Reply<T::Data>>,
        }
    }

    pub(crate) fn describe(&self) -> rmcp::model::Tool {
        let mut arguments = (self.arguments)();
        let properties = arguments.entry("properties").or_insert(json!({}));
        if let Some(usual) = self.usual_items {
            properties["limit"] = json!({
                "type": "integer", "minimum": 1, "maximum": MOST_ITEMS,
                "description": format!("The most items on a page, by default {usual}. A page also ends at 20 kB."),
            });
        }
        properties["cursor"] = json!({
            "type": "string",
            "description": "A result's `next_cursor`, or the `cursor` of one of its `cuts`. Repeat the other arguments.",
        });
        let hints = ToolAnnotations::new().read_only(true).destructive(false);
        rmcp::model::Tool::new(self.name, self.description, arguments)
            .with_title(self.title)
            .with_raw_output_schema(Arc::new((self.result)()))
            .with_annotations(hints.idempotent(true).open_world(false))
    }

    pub(crate) fn vocabulary(&self) -> BTreeSet<String> {
        let mut words = BTreeSet::new();
        schema::vocabulary(&(self.result)().into(), &mut words);
        words
    }
}

/// Reads an argument that has a syntax of its own.
fn parse<T: FromStr<Err: Display>>(
    name: &str,
    text: Option<&String>,
) -> Result<Option<T>, Refusal> {
    let parsed = text.map(|text| text.parse()).transpose();
    parsed.map_err(|error| Refusal::new(format_args!("bad `{name}`: {error}")))
}

/// As [`parse`], for one that may hold pseudonyms. An error quotes it as it was given.
fn parse_original<T: FromStr<Err: Display>>(
    archive: &Archive,
    name: &str,
    text: Option<&String>,
) -> Result<Option<T>, Refusal> {
    let as_given = parse(name, text)?;
    let original = archive.original(text).and_then(|it| it.parse().ok());
    Ok(original.or(as_given))
}
