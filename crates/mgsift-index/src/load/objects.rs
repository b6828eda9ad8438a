//! Finds the objects in one YAML or JSON file, without parsing them.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use mgsift_document::{Head, Limits, Probe, Skimmed, Text};

use super::identity::Identity;
use super::{Harvest, shortfalls};
use crate::layout::{Expected, Extent};
use crate::object::parse_set_time;
use crate::{Kind, Listing, Needs, Object, Problem, Reach, Source, kinds};

#[derive(Clone, Copy)]
enum Field {
    ApiVersion,
    Kind,
    Name,
    Namespace,
    Uid,
    ResourceVersion,
    Created,
    Continue,
}

/// In the order of [`Field`].
const PROBE: Probe<'static> = Probe {
    list_key: "items",
    fields: &[
        &["apiVersion"],
        &["kind"],
        &["metadata", "name"],
        &["metadata", "namespace"],
        &["metadata", "uid"],
        &["metadata", "resourceVersion"],
        &["metadata", "creationTimestamp"],
        &["metadata", "continue"],
    ],
};

fn field<'a>(head: &'a Head<'_>, field: Field) -> Option<&'a str> {
    head.fields
        .get(field as usize)?
        .as_deref()
        .filter(|value| !value.is_empty())
}

pub(super) struct ObjectFile<'a> {
    pub(super) source: &'a Source,
    pub(super) text: &'a Arc<Text>,
    pub(super) expected: &'a Expected,
    pub(super) needs: &'a Needs,
    pub(super) limits: Limits,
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
        for document in &skim.documents {
            match &document.items {
                Some(items) if field(&document.head, Field::Name).is_none() => {
                    self.list(document, items, harvest, &mut damage)
                }
                _ => self.object(&document.head, None, harvest),
            }
        }
        damage.extend(self.broken_promise(harvest, &damage));
        let claims_resources = || self.text.as_str().contains("apiVersion");
        if !damage.is_empty()
            && (!matches!(self.expected.extent, Extent::Anything | Extent::Named)
                || harvest.data_seen > 0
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

    fn list(
        &self,
        list: &Skimmed<'_>,
        items: &[Head<'_>],
        harvest: &mut Harvest,
        damage: &mut Vec<String>,
    ) {
        let (api_version, list_kind) = (
            field(&list.head, Field::ApiVersion),
            field(&list.head, Field::Kind),
        );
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
        for item in items {
            self.object(item, item_kind.as_ref(), harvest);
        }
        if !closed {
            return;
        }
        harvest.data_seen += 1;
        let listings = match self.expected.extent {
            Extent::All | Extent::AllOrEmpty => &mut harvest.listings,
            Extent::Named => &mut harvest.named_listings,
            _ => return,
        };
        let kind = item_kind.or_else(|| self.expected.kind.cloned());
        if let Some(kind) = kind.filter(|kind| self.needs.retains(kind))
            && list.whole
            && field(&list.head, Field::Continue).is_none()
        {
            listings.push(Listing {
                kind,
                namespace: self.expected.namespace.clone(),
                source: self.source.clone(),
                text: Arc::clone(self.text),
                closing: self.mention_of(list_kind.unwrap_or_default()),
            });
        }
    }

    /// Where the list names its own kind.
    fn mention_of(&self, list_kind: &str) -> std::ops::Range<usize> {
        let start = self.text.as_str().rfind(list_kind).unwrap_or(0);
        start..start + list_kind.len()
    }

    fn object(&self, head: &Head<'_>, list_kind: Option<&Kind>, harvest: &mut Harvest) {
        let implied = list_kind.or(self.expected.kind);
        let kind = match (field(head, Field::ApiVersion), field(head, Field::Kind)) {
            (Some(api_version), Some(name)) => Some(Kind::from_api_version(api_version, name)),
            (None, Some(name)) => implied
                .filter(|kind| kind.name() == name)
                .cloned()
                .or_else(|| Kind::parse(name)),
            (_, None) => implied.cloned(),
        };
        let Some(kind) = kind else { return };
        let name: Cow<'_, str> = match field(head, Field::Name) {
            Some(name) => name.into(),
            // Insights strips events of their metadata.
            None if kind == kinds::EVENT && self.expected.extent == Extent::Selection => {
                format!("event-{:08}", head.part.range().start).into()
            }
            None => return,
        };
        let namespace = match kind.reach() {
            Some(Reach::Cluster) => None,
            Some(Reach::Namespace) => {
                field(head, Field::Namespace).or(self.expected.namespace.as_deref())
            }
            None => field(head, Field::Namespace),
        };
        harvest.data_seen += 1;
        let object = Object {
            kind,
            namespace: namespace.unwrap_or_default().into(),
            name: name.into(),
            uid: field(head, Field::Uid).unwrap_or_default().into(),
            resource_version: field(head, Field::ResourceVersion)
                .and_then(|version| version.parse().ok())
                .unwrap_or(0),
            created_at: field(head, Field::Created).and_then(parse_set_time),
            source: self.source.clone(),
            text: Arc::clone(self.text),
            part: head.part.clone(),
            limits: self.limits,
            parsed: OnceLock::new(),
            shown: None,
        };
        harvest.identities.extend(Identity::of(&object));
        if self.needs.retains(object.kind()) {
            harvest.objects.push(object);
        }
    }
}
