//! Finds the objects in one YAML or JSON file, without parsing them.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use mgsift_compressed::Density;
use mgsift_document::{Head, Limits, Node, Part, Probe, Skimmed, Text, Window};

use super::identity::Identity;
use super::{Harvest, losses, shortfalls};
use crate::coverage::ListingText;
use crate::layout::{Expected, Extent, structured_stem};
use crate::store::{BlockPool, Packing, Stored};
use crate::strings::Strings;
use crate::{Kind, Listing, Needs, Object, Problem, Reach, Source, kinds};

/// What the records of objects and events are made of.
static PROBE: Probe<'static> = Probe::new(
    "items",
    &[
        &["apiVersion"],
        &["kind"],
        &["name"],
        &["metadata", "name"],
        &["metadata", "namespace"],
        &["metadata", "uid"],
        &["metadata", "resourceVersion"],
        &["metadata", "creationTimestamp"],
        &["metadata", "deletionTimestamp"],
        &["metadata", "ownerReferences"],
        &["metadata", "continue"],
        &["spec", "clusterID"],
        &["status", "conditions"],
        &["conditions"],
        &[crate::shown::KEY],
        &["phase"],
        &["state"],
        &["type"],
        &["reason"],
        &["message"],
        &["note"],
        &["count"],
        &["series"],
        &["involvedObject"],
        &["regarding"],
        &["source", "host"],
        &["eventTime"],
        &["firstTimestamp"],
        &["lastTimestamp"],
        &["deprecatedCount"],
        &["deprecatedSource", "host"],
        &["deprecatedFirstTimestamp"],
        &["deprecatedLastTimestamp"],
    ],
);

/// Packing smaller files saves little, unless they are very many.
const SMALL_BYTES: usize = 2 << 10;

fn filled(field: Node<'_>) -> Option<&str> {
    field.as_str().filter(|value| !value.is_empty())
}

pub(super) struct ObjectFile<'a> {
    pub(super) source: &'a Source,
    pub(super) text: &'a Arc<Text>,
    pub(super) expected: &'a Expected,
    pub(super) needs: &'a Needs,
    /// Without one, no text is packed.
    pub(super) pool: Option<&'a BlockPool>,
    pub(super) density: Density,
    pub(super) limits: Limits,
}

/// An object that is to be kept.
struct Found<'a> {
    kind: Kind,
    namespace: &'a str,
    name: Cow<'a, str>,
    outline: Node<'a>,
    part: &'a Part,
    is_incomplete: bool,
}

impl Found<'_> {
    /// What comes before a ConfigMap's `kind`. With sorted keys that is its data, which other
    /// namespaces may hold a copy of.
    fn copied_data(&self) -> Option<Range<usize>> {
        let kind = (self.kind == kinds::CONFIG_MAP).then(|| self.outline.get("kind"))?;
        let data = self.part.range().start..kind.key_span().start;
        (data.len() >= SMALL_BYTES / 2).then_some(data)
    }
}

impl ObjectFile<'_> {
    pub(super) fn harvest(&self, harvest: &mut Harvest) {
        let skim = mgsift_document::skim(self.text, &PROBE, self.limits);
        let mut damage: Vec<String> = skim.damage.iter().map(ToString::to_string).collect();
        if let Some(position) = self.text.first_invalid() {
            damage.push(format!(
                "line {} holds a byte that is not UTF-8",
                self.text.line(position)
            ));
        }
        let (mut found, mut has_lost_items) = (Vec::new(), false);
        for document in &skim.documents {
            let root = document.outline(&document.head);
            let name = filled(root.at("metadata.name"));
            if name.is_none()
                && document.whole
                && self.harvest_go_named(root, &document.head.part, harvest)
            {
                continue;
            }
            let misplaced = losses::of_list_keys(root, self.expected.kind.is_some());
            let misplaced = misplaced.filter(|_| name.is_none());
            has_lost_items |= misplaced.is_some();
            match &document.items {
                Some(items) if name.is_none() => {
                    let mut items = self.list(document, items, harvest, &mut damage);
                    if let Some(last) = items.last_mut() {
                        last.is_incomplete |= misplaced.is_some();
                    }
                    found.extend(items)
                }
                _ => {
                    let object = self.object(document, &document.head, None, harvest);
                    let is_two = losses::is_two_items(root);
                    if is_two {
                        damage.push("two objects have no `---` between them".into());
                    }
                    found.extend(object.map(|object| Found {
                        is_incomplete: is_two || !document.whole,
                        ..object
                    }))
                }
            }
            damage.extend(misplaced);
        }
        if let Some(broken) = self.broken_promise(harvest, &damage) {
            found.iter_mut().for_each(|it| it.is_incomplete = true);
            damage.push(broken);
        }
        if let Some(position) = self
            .text
            .first_invalid()
            .filter(|it| losses::is_in_name(self.text.as_str(), *it))
        {
            let holders = found
                .iter_mut()
                .filter(|it| it.part.range().contains(&position));
            holders.for_each(|it| it.is_incomplete = true);
        }
        self.keep(found, harvest);
        let claims_resources = || self.text.as_str().contains("apiVersion");
        if !damage.is_empty()
            && (!matches!(self.expected.extent, Extent::Anything | Extent::Named)
                || harvest.data_seen > 0
                || has_lost_items
                || claims_resources())
        {
            harvest.listings.clear();
            harvest.named_listings.clear();
            harvest.damaged_kinds.insert(self.expected.kind.cloned());
            harvest.problems.extend(
                damage
                    .into_iter()
                    .map(|message| Problem::damage(self.source, message)),
            );
        }
        if !harvest.objects.is_empty() || !harvest.listings.is_empty() {
            harvest.retained_bytes += self.text.as_str().len() as u64;
        }
    }

    fn file_name(&self) -> &str {
        self.source.path.rsplit('/').next().unwrap_or_default()
    }

    /// Damage that shows only against what the path promised.
    fn broken_promise(&self, harvest: &mut Harvest, damage: &[String]) -> Option<String> {
        let text = self.text.as_str();
        let message = match self.expected.extent {
            _ if !damage.is_empty() => return None,
            Extent::Named if text.trim().is_empty() => {
                harvest.named_blanks.push(self.file_name().into());
                return None;
            }
            Extent::AllOrEmpty if text.trim().is_empty() => {
                harvest
                    .shortfalls
                    .insert(shortfalls::failed_command(self.file_name()));
                return None;
            }
            Extent::Selection
                if harvest.data_seen == 0 && self.expected.kind != Some(&kinds::EVENT) =>
            {
                let message = "not read, since it is not in the form of a resource";
                harvest.problems.push(Problem::notice(self.source, message));
                return None;
            }
            Extent::One | Extent::All if text.trim().is_empty() => "the file is empty",
            Extent::One | Extent::All if harvest.data_seen == 0 => {
                "the file holds no whole resource"
            }
            Extent::One if !text.ends_with('\n') && !text.ends_with('}') => {
                "the file ends in the middle of a line, so it was cut short"
            }
            _ => return None,
        };
        Some(message.into())
    }

    fn list<'s>(
        &'s self,
        list: &'s Skimmed,
        items: &'s [Head],
        harvest: &mut Harvest,
        damage: &mut Vec<String>,
    ) -> Vec<Found<'s>> {
        let outline = list.outline(&list.head);
        let api_version = filled(outline.get("apiVersion"));
        let list_kind = filled(outline.get("kind"));
        let item_kind = list_kind
            .and_then(|kind| kind.strip_suffix("List"))
            .filter(|name| !name.is_empty())
            .map(|name| Kind::from_api_version(api_version.unwrap_or_default(), name));
        // Keys are sorted, so `kind` follows `items`. Without it the YAML may be valid, yet cut.
        let is_json = list.head.part.is_json();
        let closed = list_kind.is_some_and(|kind| kind.ends_with("List"));
        let mut items = items;
        if list.whole && api_version.is_some() && !closed && !is_json {
            if list_kind.is_none() {
                items = items
                    .split_last()
                    .map_or(items, |(_maybe_cut, whole)| whole);
            }
            damage.push(format!(
                "the list is cut short after {} whole item(s)",
                items.len()
            ));
        }
        let (mut found, mut lost) = (Vec::new(), Vec::new());
        for item in items {
            let seen = harvest.data_seen;
            let is_two = losses::is_two_items(list.outline(item));
            let object = self.object(list, item, item_kind.as_ref(), harvest);
            found.extend(object.map(|object| Found {
                is_incomplete: is_two,
                ..object
            }));
            let is_unread = harvest.data_seen == seen && (closed || self.expected.kind.is_some());
            if is_unread || is_two {
                lost.push(item.part.range().start);
            }
        }
        if let Some(&first) = lost.first() {
            let (line, count) = (self.text.line(first), lost.len());
            damage.push(format!(
                "line {line}: {count} item(s) lack their name, their kind or their dash"
            ));
        }
        if !closed {
            return found;
        }
        harvest.data_seen += 1;
        let listings = match self.expected.extent {
            Extent::All | Extent::AllOrEmpty => &mut harvest.listings,
            Extent::Named => &mut harvest.named_listings,
            _ => return found,
        };
        let kind = item_kind.or_else(|| self.expected.kind.cloned());
        if let Some(kind) = kind.filter(|kind| self.needs.retains(kind))
            && list.whole
            && filled(outline.at("metadata.continue")).is_none()
        {
            listings.push(self.listing(kind, outline.get("kind")));
        }
        found
    }

    /// Keeps no more of the text than is shown around the list's own `kind`.
    fn listing(&self, kind: Kind, list_kind: Node<'_>) -> Listing {
        let closing = list_kind.locate(0..list_kind.str().len());
        let (text, closing) = match Window::around(self.text, closing.clone()) {
            Some(window) => {
                let lines = self.text.as_str()[window.range()].into();
                (ListingText::Window(window, lines), window.inward(closing))
            }
            None => (ListingText::Whole(Arc::clone(self.text)), closing),
        };
        Listing {
            kind,
            namespace: self.expected.namespace.clone(),
            source: self.source.clone(),
            text,
            closing,
        }
    }

    fn object<'s>(
        &'s self,
        document: &'s Skimmed,
        head: &'s Head,
        list_kind: Option<&Kind>,
        harvest: &mut Harvest,
    ) -> Option<Found<'s>> {
        let outline = document.outline(head);
        let metadata = outline.get("metadata");
        let implied = list_kind.or(self.expected.kind);
        let kind = match (
            filled(outline.get("apiVersion")),
            filled(outline.get("kind")),
        ) {
            (Some(api_version), Some(name)) => Kind::from_api_version(api_version, name),
            (None, Some(name)) => implied
                .filter(|kind| kind.name() == name)
                .cloned()
                .or_else(|| Kind::parse(name))?,
            (_, None) => implied?.clone(),
        };
        let name: Cow<'_, str> = match filled(metadata.get("name")) {
            Some(name) => name.into(),
            // Insights strips events of their metadata.
            None if kind == kinds::EVENT && self.expected.extent == Extent::Selection => {
                format!("event-{:08}", head.part.range().start).into()
            }
            // It names other files after their object.
            None if self.expected.extent == Extent::Selection
                && document.items.is_none()
                && (outline.entries()).any(|(key, _)| matches!(key, "spec" | "status")) =>
            {
                structured_stem(self.file_name())?.into()
            }
            // People cut the metadata off a resource before they share it. An API error is none.
            None if self.expected.extent == Extent::Anything
                && kind.name() != "Status"
                && !outline.get("status").is_empty() =>
            {
                let line = self.text.line(head.part.range().start);
                let unnamed = || format!("unnamed@{}:{line}", self.file_name()).into();
                // Insights keeps the name alone, beside the kind.
                filled(outline.get("name")).map_or_else(unnamed, Into::into)
            }
            None => return None,
        };
        let written = filled(metadata.get("namespace"));
        let namespace = match kind.reach() {
            Some(Reach::Cluster) => None,
            Some(Reach::Namespace) => written.or(self.expected.namespace.as_deref()),
            None => written,
        };
        harvest.data_seen += 1;
        let identities = Identity::of(&kind, &name, outline, self.source);
        harvest.identities.extend(identities);
        self.needs.retains(&kind).then_some(Found {
            kind,
            namespace: namespace.unwrap_or_default(),
            name,
            outline,
            part: &head.part,
            is_incomplete: false,
        })
    }

    fn keep(&self, found: Vec<Found<'_>>, harvest: &mut Harvest) {
        let Some(first) = found.first() else { return };
        let copies: Vec<Range<usize>> = found.iter().filter_map(Found::copied_data).collect();
        let packing = self.packing(&first.kind, &copies);
        let parts = found.iter().map(|it| it.part);
        let stored = Stored::all(self.source, self.text, parts, self.limits, packing);
        let mut strings = Strings::default();
        let objects = found.into_iter().zip(stored).map(|(it, stored)| {
            let mut object = Object::new(
                it.kind,
                it.namespace,
                &it.name,
                it.outline,
                stored,
                &mut strings,
            );
            object.is_incomplete = it.is_incomplete;
            object
        });
        harvest.objects.extend(objects);
    }

    /// How to pack a file that starts with an object of this kind, if at all.
    fn packing<'s>(&'s self, kind: &Kind, copies: &'s [Range<usize>]) -> Option<Packing<'s>> {
        let is_worthwhile =
            self.density == Density::Dense || self.text.as_str().len() >= SMALL_BYTES;
        Some(Packing {
            pool: self.pool.filter(|_| is_worthwhile)?,
            copies,
            density: self.density,
            holds_pods: *kind == kinds::POD,
        })
    }
}
