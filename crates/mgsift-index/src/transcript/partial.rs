//! Turns the views of all files into one partial object each.

use std::collections::BTreeMap;

use jiff::Timestamp;
use mgsift_document::{Builder, Part, Text};

use super::field::Field;
use super::forms::values::reference_to;
use super::logs::Writer;
use super::view::{self, Detail, Key, View};
use super::{Absence, Transcript, clock, namespaces, owners};
use crate::shown::Shown;
use crate::{Kind, Object, kinds};

pub(crate) struct Partial {
    pub(crate) kind: Kind,
    pub(crate) namespace: String,
    pub(crate) name: String,
    /// The file that its fullest view is in.
    pub(crate) file: usize,
    pub(crate) part: Part,
    pub(crate) shown: Shown,
}

impl<'a> Transcript<'a> {
    /// Settles the namespaces, with the help of the `whole` objects of the input.
    pub(crate) fn absences(&mut self, whole: &[&Object]) -> Vec<Absence> {
        self.name_custom_kinds(whole);
        namespaces::resolve(&mut self.scopes, &mut self.views, whole);
        let placed = std::mem::take(&mut self.absences)
            .into_iter()
            .map(|(absence, scope)| Absence {
                namespace: scope
                    .map(|scope| self.scopes[scope].namespace.clone().unwrap_or_default()),
                ..absence
            });
        placed.collect()
    }

    pub(crate) fn has_objects(&self) -> bool {
        !self.views.is_empty()
    }

    /// The moment that ages count from, given the newest time in the rest of the input.
    pub(crate) fn now(&self, known: Option<Timestamp>) -> Timestamp {
        let logs: Vec<&str> = self.logs.iter().map(|log| log.text).collect();
        clock::now(&self.views, &logs, known)
    }

    /// The objects that the input does not have `whole`. `texts` are the files that were added.
    pub(crate) fn partials(
        &mut self,
        whole: &[&Object],
        absences: &[Absence],
        texts: &[&Text],
        now: Timestamp,
    ) -> Vec<Partial> {
        let mut views = std::mem::take(&mut self.views);
        self.drop_the_gone(&mut views, absences);
        let mut views = view::merge(views);
        let is_listed = |kind: &Kind, namespace: &str| {
            absences
                .iter()
                .any(|it| it.name.is_none() && it.covers(kind, namespace))
        };
        owners::link(&mut views, whole, is_listed);
        self.name_containers(&mut views);
        for object in whole {
            views.remove(&(
                object.kind().clone(),
                object.namespace().into(),
                object.name().into(),
            ));
        }
        let partial = |view: View<'a>| {
            let (screen, file) = (self.screens[view.origin.file], view.origin.file);
            let (range, name) = screen.span(view.root.at).zip(screen.span(view.at))?;
            let (kind, namespace, own_name) = view.key();
            let identity = reference_to(view.at, &kind)
                .with("metadata.name", Field::word(view.at, &own_name))
                .with(
                    "metadata.namespace",
                    (!namespace.is_empty()).then(|| Field::word(view.at, &namespace)),
                );
            let mut root = Field::map(view.root.at)
                .with("", identity)
                .with("", view.root);
            let likely = root.take("likely");
            root.add("", likely);
            let part = Builder::part(texts[file], range, |builder| {
                root.build(builder, screen, &name, now)
            });
            Some(Partial {
                kind,
                namespace,
                name: own_name,
                file,
                part,
                shown: view.shown,
            })
        };
        views.into_values().filter_map(partial).collect()
    }

    /// A row or an event names a custom kind in lower case, and often without its group.
    fn name_custom_kinds(&mut self, whole: &[&Object]) {
        let described = self
            .views
            .iter()
            .filter(|view| view.detail == Detail::Description);
        let stated = described
            .map(|view| &view.kind)
            .chain(whole.iter().map(|it| it.kind()));
        let stated: BTreeMap<String, Kind> = stated
            .map(|kind| (kind.plural().into(), kind.clone()))
            .collect();
        let true_kind = |guess: &Kind| {
            stated
                .get(&*guess.plural())
                .filter(|_| guess.reach().is_none())
        };
        for view in &mut self.views {
            if let Some(subject) = view.root.get_mut("involvedObject") {
                let guess = Kind::from_api_version(subject.str("apiVersion"), subject.str("kind"));
                if let Some(kind) = true_kind(&guess) {
                    *subject = reference_to(subject.at, kind).with("", subject.clone());
                }
            } else if let Some(kind) = true_kind(&view.kind).filter(|_| view.detail == Detail::Row)
            {
                view.kind = kind.clone();
            }
        }
    }

    /// A row is past if a later listing in its file lacks the object.
    fn drop_the_gone(&self, views: &mut Vec<View<'a>>, absences: &[Absence]) {
        let start = |view: &View<'a>| {
            self.screens[view.origin.file]
                .span(view.at)
                .map_or(0, |it| it.start)
        };
        let mut last_seen: BTreeMap<(Key, usize), usize> = BTreeMap::new();
        for view in views.iter() {
            let seen = if view.detail == Detail::Description {
                usize::MAX
            } else {
                start(view)
            };
            let last = last_seen.entry((view.key(), view.origin.file)).or_default();
            *last = seen.max(*last);
        }
        views.retain(|view| {
            let is_later = |it: &&Absence| {
                it.place.file == view.origin.file
                    && it.place.range.start > last_seen[&(view.key(), view.origin.file)]
            };
            let lacks = |it: &Absence| it.name.as_ref().is_none_or(|name| *name == view.name);
            let mut proofs = absences
                .iter()
                .filter(|it| it.covers(&view.kind, view.namespace()));
            view.kind == kinds::EVENT || !proofs.any(|it| lacks(it) && is_later(&it))
        });
    }

    /// A row does not say which container its status is of. It is the one that the kubelet backs
    /// off from, or else the one whose log was asked for.
    fn name_containers(&self, views: &mut BTreeMap<Key, View<'a>>) {
        let pod = |namespace: &str, name: &str| (kinds::POD.clone(), namespace.into(), name.into());
        let backed_off = views.values().filter_map(|event| {
            let message = event.root.str("message");
            let rest = message.strip_prefix("Back-off restarting failed container ")?;
            let pod = pod(event.namespace(), event.root.str("involvedObject.name"));
            Some((pod, rest.split_once(" in pod ")?.0.to_owned()))
        });
        let asked_for = self.logs.iter().filter_map(|log| {
            let Writer::Pod(name) = log.writer else {
                return None;
            };
            let namespace = self.scopes[log.origin.scope].namespace.as_deref();
            Some((
                pod(namespace.unwrap_or_default(), name),
                log.container?.to_owned(),
            ))
        });
        let names: Vec<(Key, String)> = backed_off.chain(asked_for).collect();
        for (key, name) in names {
            let Some(pod) = views.get_mut(&key) else {
                continue;
            };
            for path in [
                "status.containerStatuses.0",
                "status.initContainerStatuses.0",
            ] {
                if let Some(status) = pod.root.get_mut(path) {
                    status.add("name", Field::word(pod.at, &name));
                }
            }
        }
    }
}

impl Absence {
    fn covers(&self, kind: &Kind, namespace: &str) -> bool {
        self.kind == *kind && self.namespace.as_ref().is_none_or(|own| own == namespace)
    }
}
