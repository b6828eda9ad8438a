//! The format of a bundle, and how the index reads one back.

pub(crate) mod layout;
pub(crate) mod manifest;

use mgsift_document::Node;
use mgsift_index::{Claim, Claims, ExcerptFormat, Member, Unreadable};

use manifest::{FORMAT_VERSION, Manifest};

const NOTICE: &str = "this is an excerpt made by `mgsift bundle`, so what it lacks proves nothing";

/// Lets the index open bundles, as [`mgsift_index::Options::excerpts`].
#[derive(Debug)]
pub struct BundleFormat;

impl ExcerptFormat for BundleFormat {
    fn name(&self) -> &'static str {
        "an evidence bundle"
    }

    fn shortfall(&self) -> &'static str {
        NOTICE
    }

    fn member<'a>(&self, segments: &'a [&'a str]) -> Option<Member<'a>> {
        layout::member(segments)
    }

    fn claims(&self, root: Node<'_>) -> Result<Claims, Unreadable> {
        let manifest = parse(root)?;
        let spans = |key| root.get(key).items().map(|entry| entry.span());
        let complete = manifest.complete.into_iter().map(|it| Claim::Complete {
            kind: (&it.kind).into(),
            namespace: it.namespace,
            count: it.count,
        });
        let absent = manifest.absent.into_iter().map(|it| Claim::Absent {
            kind: (&it.kind).into(),
            namespace: it.namespace,
            name: it.name,
        });
        let empty = manifest.empty.iter().map(|it| Claim::Collected(it.into()));
        let layouts = manifest.layouts.iter();
        Ok(Claims {
            clock: manifest.clock.map(Into::into),
            layouts: layouts.filter_map(|id| manifest::layout_of(id)).collect(),
            shortfalls: manifest.shortfalls,
            objects: (complete.zip(spans("complete")))
                .chain(absent.zip(spans("absent")))
                .chain(empty.zip(spans("empty")))
                .collect(),
        })
    }
}

fn parse(root: Node<'_>) -> Result<Manifest, Unreadable> {
    match root.get("format_version").as_u64() {
        None | Some(0) => Err(Unreadable::Damaged("it has no format_version".into())),
        Some(FORMAT_VERSION) => serde_json::from_value(root.to_json())
            .map_err(|error| Unreadable::Damaged(error.to_string())),
        Some(version) => Err(Unreadable::Refused(format!(
            "is an evidence bundle of format {version}, which is too new for this mgsift; \
             update mgsift, or unpack the bundle and open its report.html"
        ))),
    }
}
