//! Finds the namespace of output that does not name one.

use std::collections::{BTreeMap, BTreeSet};

use super::view::View;
use crate::{Kind, Object, Reach, kinds};

/// Output that is all from one namespace: that of a flag, or the one that was current for a while.
#[derive(Clone, Debug, Default)]
pub(super) struct Scope {
    pub(super) namespace: Option<String>,
    /// Whether a flag named it, which suggests that it was not the current one.
    pub(super) is_named: bool,
    /// Whether its commands are there to show that no flag named it.
    pub(super) is_current: bool,
    pub(super) path: String,
}

/// Names each scope that can be, and gives every view its scope's namespace. One that stays
/// unknown is empty.
pub(super) fn resolve(scopes: &mut [Scope], views: &mut [View<'_>], whole: &[&Object]) {
    for view in views.iter().filter(|view| scopes_it(view)) {
        let stated = view
            .namespace
            .as_deref()
            .filter(|it| !it.is_empty())
            .or_else(|| in_message(view));
        if let Some(namespace) = stated {
            let scope = &mut scopes[view.origin.scope];
            if scope.is_current || view.namespace.is_none() {
                scope.namespace.get_or_insert_with(|| namespace.into());
            }
        }
    }
    // The same object places a scope best, then a namesake such as a Deployment's Service.
    for same_kind in [true, true, false] {
        let placed = placed(scopes, views, whole);
        let mut votes: BTreeMap<(usize, &str), usize> = BTreeMap::new();
        for view in views.iter().filter(|view| view.namespace.is_none()) {
            let (kind, name) = match view.kind == kinds::EVENT {
                true => (
                    view.root.str("involvedObject.kind"),
                    view.root.str("involvedObject.name"),
                ),
                false => (view.kind.name(), view.name.as_str()),
            };
            let stems = name
                .match_indices('-')
                .map(|(at, _)| &name[..at])
                .filter(|_| !same_kind);
            let namesakes = stems
                .chain([name])
                .filter_map(|name| placed.get(name))
                .flatten();
            let homes: BTreeSet<&str> = namesakes
                .filter(|it| !same_kind || it.0.name() == kind)
                .map(|it| it.1)
                .collect();
            if let (Some(home), 1, false) =
                (homes.first(), homes.len(), is_in_every_namespace(name))
            {
                *votes.entry((view.origin.scope, home)).or_default() += 1;
            }
        }
        let mut votes: Vec<_> = votes
            .into_iter()
            .map(|((scope, home), count)| (count, scope, home.to_owned()))
            .collect();
        votes.sort();
        for (_, scope, home) in votes.into_iter().rev() {
            scopes[scope].namespace.get_or_insert(home);
        }
    }
    let placed = placed(scopes, views, whole);
    let all: BTreeSet<String> = placed
        .values()
        .flatten()
        .map(|it| it.1.to_owned())
        .collect();
    let flagged: BTreeSet<String> = scopes
        .iter()
        .filter(|it| it.is_named)
        .filter_map(|it| it.namespace.clone())
        .collect();
    for scope in scopes.iter_mut().filter(|scope| scope.namespace.is_none()) {
        let in_path = all
            .iter()
            .filter(|it| names(&scope.path, it))
            .max_by_key(|it| it.len());
        let only = all
            .first()
            .filter(|it| all.len() == 1 && !(scope.is_current && flagged.contains(*it)));
        scope.namespace = in_path.or(only).cloned();
    }
    for view in views {
        view.namespace = view
            .namespace
            .take()
            .or_else(|| scopes[view.origin.scope].namespace.clone());
    }
}

/// Whether a view's own namespace says anything of the output around it.
fn scopes_it(view: &View<'_>) -> bool {
    view.kind.reach() != Some(Reach::Cluster)
        && (view.kind != kinds::EVENT || view.namespace.is_none())
}

/// `Successfully assigned shop/web-0 to worker-0`
fn in_message<'v>(event: &'v View<'_>) -> Option<&'v str> {
    let rest = event
        .root
        .str("message")
        .strip_prefix("Successfully assigned ")?;
    Some(rest.split_once('/')?.0)
}

/// The kind and the namespace of each object that has one by now, by its name.
fn placed<'v>(
    scopes: &'v [Scope],
    views: &'v [View<'_>],
    whole: &[&'v Object],
) -> BTreeMap<&'v str, Vec<(&'v Kind, &'v str)>> {
    let from_views = views.iter().filter_map(|view| {
        let namespace = view
            .namespace
            .as_ref()
            .or(scopes[view.origin.scope].namespace.as_ref())?;
        Some((view.name.as_str(), &view.kind, namespace.as_str()))
    });
    let from_whole = whole
        .iter()
        .map(|it| (it.name(), it.kind(), it.namespace()));
    let mut placed: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for (name, kind, namespace) in from_views.chain(from_whole) {
        if !namespace.is_empty() && *kind != kinds::EVENT {
            placed.entry(name).or_default().push((kind, namespace));
        }
    }
    placed
}

fn is_in_every_namespace(name: &str) -> bool {
    matches!(
        name,
        "default" | "builder" | "deployer" | "kube-root-ca.crt" | "openshift-service-ca.crt"
    )
}

/// Whether `name` stands in `text` as whole words.
pub(super) fn names(text: &str, name: &str) -> bool {
    let is_word = |it: char| it.is_ascii_alphanumeric();
    let mut places = text.match_indices(name).filter(|_| !name.is_empty());
    places.any(|(at, _)| {
        !text[..at].ends_with(is_word) && !text[at + name.len()..].starts_with(is_word)
    })
}
