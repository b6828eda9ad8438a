//! Events in time order.

use mgsift_index::{Clock, Event, Index, Kind, Needs, Object, Reach, kinds};
use mgsift_redact::Redactor;
use rayon::prelude::*;

use crate::absence;
use crate::manifest::mask_texts;
use crate::resource::{self, Resource, UnknownResource};
use crate::selection::Scope;
use crate::table::{Table, age};

#[derive(Clone, Debug)]
pub struct EventQuery {
    pub scope: Scope,
    /// A word for a type, and a name. The object itself may be gone.
    pub about: Option<(String, String)>,
    /// Such as `Warning`. Empty means all.
    pub types: Vec<String>,
}

#[derive(Debug)]
pub struct Events<'a> {
    /// Oldest first, by when each was last seen.
    pub events: Vec<&'a Object>,
    /// Why there are none.
    pub absence: Option<String>,
}

impl EventQuery {
    pub fn needs(&self) -> Needs {
        let about = self.about.as_ref().map(|(word, _)| resource::needs(word));
        about
            .unwrap_or_default()
            .kinds([&kinds::EVENT, &kinds::NAMESPACE])
    }

    pub fn select<'a>(&self, index: &'a Index) -> Result<Events<'a>, UnknownResource> {
        let mut scope = &self.scope;
        let mut about = None;
        if let Some((word, name)) = &self.about {
            let resources = resource::resolve(index, word)?;
            // Events about a cluster-scoped object lie in whichever namespace their sender chose.
            if !scope.is_stated() && resources.iter().all(|it| it.reach == Reach::Cluster) {
                scope = &Scope::All;
            }
            about = Some((resources, name));
        }
        Ok(select(index, scope, None, |event| {
            let has_type =
                |wanted: &String| event.object().at("type").str().eq_ignore_ascii_case(wanted);
            (self.types.is_empty() || self.types.iter().any(has_type))
                && about.as_ref().is_none_or(|(resources, name)| {
                    resources
                        .iter()
                        .any(|resource| is_about(event, &resource.kind, name))
                })
        }))
    }
}

/// The events about an object, and about earlier ones of its name, from among `candidates`.
pub(crate) fn about<'a>(
    index: &'a Index,
    object: &Object,
    candidates: &[&'a Object],
) -> Events<'a> {
    let scope = match object.namespace() {
        "" => Scope::All,
        namespace => Scope::Namespace(namespace.into()),
    };
    select(index, &scope, Some(candidates), |event| {
        [event.object().namespace(), ""].contains(&object.namespace())
            && is_about(event, object.kind(), object.name())
    })
}

fn is_about(event: Event<'_>, kind: &Kind, name: &str) -> bool {
    event.involved().is_some_and(|involved| {
        // Some senders leave out the group.
        let same_group = [kind.group(), ""].contains(&involved.kind.group());
        involved.name == name && involved.kind.name() == kind.name() && same_group
    })
}

fn select<'a>(
    index: &'a Index,
    scope: &Scope,
    candidates: Option<&[&'a Object]>,
    wanted: impl Fn(Event<'_>) -> bool + Sync,
) -> Events<'a> {
    let resource = Resource::of(index, kinds::EVENT.clone());
    let in_scope = scope.objects(index, &resource);
    let is_wanted = |it: &&Object| wanted(Event::new(it));
    let mut events: Vec<&Object> = match candidates {
        Some(candidates) => candidates.iter().copied().filter(is_wanted).collect(),
        None => in_scope.par_iter().filter(is_wanted).collect(),
    };
    events.sort_by_cached_key(|object| Event::new(object).last_time());
    let absence = events.is_empty().then(|| match in_scope.len() {
        0 => absence::of_type(index, &resource, scope),
        count => format!(
            "No events{} match, of {count} collected. A cluster keeps events for a few hours only.",
            absence::place(scope.namespace())
        ),
    });
    Events { events, absence }
}

/// The columns of `oc events`, after the namespace. A message's further lines get rows of their own.
pub fn table(index: &Index, events: &[&Object], masking: Option<&Redactor>) -> Table {
    let now = index.clock().and_then(Clock::collected_at);
    let rows = |object: &&Object| {
        let event = Event::new(object);
        let last = age(event.last_time(), now);
        let seen = match event.count() {
            1 => last,
            count => format!("{last} (x{count} over {})", age(event.first_time(), now)),
        };
        let involved = event
            .involved()
            .map(|it| format!("{}/{}", it.kind, it.name));
        let mut cells = [
            object.namespace().into(),
            seen,
            object.at("type").str().into(),
            event.reason().into(),
            involved.unwrap_or_default(),
            event.text().trim().into(),
        ];
        mask_texts(&mut cells, masking);
        let [mut lead @ .., message] = cells;
        let row = |line: &str| {
            std::mem::take(&mut lead)
                .into_iter()
                .chain([line.into()])
                .collect()
        };
        message.split('\n').map(row).collect::<Vec<Vec<String>>>()
    };
    Table {
        headers: [
            "NAMESPACE",
            "LAST SEEN",
            "TYPE",
            "REASON",
            "OBJECT",
            "MESSAGE",
        ]
        .map(String::from)
        .into(),
        rows: events.par_iter().flat_map_iter(rows).collect(),
    }
}
