//! The kinds that the words of a command line or a file name stand for.

use crate::{Kind, kinds};

/// The members of `all` on every cluster.
static ALL: [&Kind; 10] = [
    &kinds::POD,
    &kinds::REPLICATION_CONTROLLER,
    &kinds::SERVICE,
    &kinds::DAEMON_SET,
    &kinds::DEPLOYMENT,
    &kinds::REPLICA_SET,
    &kinds::STATEFUL_SET,
    &kinds::HORIZONTAL_POD_AUTOSCALER,
    &kinds::CRON_JOB,
    &kinds::JOB,
];

/// The well-known kind for `deploy`, `Deployment`, `deployment.apps` or `deployments.v1.apps`.
pub(super) fn known(word: &str) -> Option<&'static Kind> {
    let word = word.to_ascii_lowercase();
    let (resource, group) = split(&word);
    let resource = match resource {
        "project" | "projects" => "namespaces",
        _ => kinds::plural_for_short_name(resource).unwrap_or(resource),
    };
    let exact = Kind::from_resource(resource, Some(group)).filter(|_| !group.is_empty());
    let is_meant = |kind: &&Kind| {
        kind.group().starts_with(group)
            || matches!(
                group,
                "extensions" | "events.k8s.io" | "project.openshift.io"
            )
    };
    exact.or_else(|| Kind::from_resource(resource, None).filter(is_meant))
}

/// The well-known kind, or else a guess at the name of a custom one.
pub(super) fn kind(word: &str) -> Kind {
    known(word).cloned().unwrap_or_else(|| {
        let (resource, group) = split(word);
        let mut name = match resource.strip_suffix("ies") {
            Some(stem) => format!("{stem}y"),
            None if resource.ends_with("sses") => resource.trim_end_matches("es").into(),
            None if resource.ends_with("ss") => resource.into(),
            None => resource.strip_suffix('s').unwrap_or(resource).into(),
        };
        name.get_mut(..1).map(str::make_ascii_uppercase);
        Kind::in_group(group, &name)
    })
}

/// The well-known kinds that a listing of `word` covers.
pub(super) fn listed(word: &str) -> Vec<&'static Kind> {
    match word {
        "all" => ALL.to_vec(),
        _ => known(word).into_iter().collect(),
    }
}

/// The kind that a name such as `get-pods.txt` or `clusterroles.out` speaks of.
pub(super) fn in_file_name(path: &str) -> Option<&'static Kind> {
    let mut words = path
        .rsplit('/')
        .next()?
        .split(|it: char| !it.is_ascii_alphanumeric());
    words.find_map(known)
}

fn split(word: &str) -> (&str, &str) {
    let (resource, rest) = word.split_once('.').unwrap_or((word, ""));
    let (first, group) = rest.split_once('.').unwrap_or((rest, ""));
    let is_version = first
        .strip_prefix('v')
        .is_some_and(|it| it.starts_with(|it: char| it.is_ascii_digit()));
    (resource, if is_version { group } else { rest })
}
