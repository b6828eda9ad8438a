//! What the controller of an unhealthy object keeps logging.

use jiff::{SignedDuration, Timestamp};
use mgsift_index::{Log, Object, kinds};

use super::names;
use crate::{Citation, Cluster, Persistence, components, joined};

/// An error that a controller keeps logging about a custom resource.
pub(super) fn controllers_error<'a>(
    cluster: &Cluster<'a>,
    resource: &'a Object,
) -> Option<Citation> {
    let model = cluster.model();
    let operators = model.dependencies(resource).into_iter();
    let mut homes: Vec<String> = operators
        .filter(|edge| edge.to.is(&kinds::CLUSTER_SERVICE_VERSION))
        .map(|edge| edge.to.namespace)
        .collect();
    homes.push(resource.namespace().into());
    let is_controllers = |log: &&Log| {
        log.container().is_some_and(|it| {
            homes.contains(&it.namespace)
                && ["operator", "controller", "manager"]
                    .iter()
                    .any(|word| it.pod.contains(word))
        }) && cluster.is_recent(log.scan.last_time, Persistence::EVENT_PAUSE)
    };
    let kind = resource.kind().name().to_ascii_lowercase();
    cluster
        .index()
        .logs()
        .iter()
        .filter(is_controllers)
        .find_map(|log| {
            let error = log.lasting_errors().into_iter().find(|error| {
                let text = &error.newest.line.text;
                names(text, resource.name()) && text.to_ascii_lowercase().contains(&kind)
            })?;
            let label = "its controller keeps logging this";
            Some(Citation::line(
                log,
                &error.newest.line,
                error.newest.range,
                label,
            ))
        })
}

/// A concrete error that the operator itself keeps logging, and that did not begin long before its
/// status turned bad.
pub(super) fn operators_error(
    cluster: &Cluster<'_>,
    operator: &Object,
    since: Option<Timestamp>,
) -> Option<Citation> {
    /// Operators wait for some minutes before they report.
    const LAG: SignedDuration = SignedDuration::from_mins(30);
    let is_its = |namespace: &str| match *operator.kind() == kinds::CLUSTER_VERSION {
        true => namespace == "openshift-cluster-version",
        false => components::operator_of(namespace).is_some_and(|it| it.name == operator.name()),
    };
    let logs = cluster.index().logs().iter();
    let mut own = logs.filter(|log| {
        log.container()
            .is_some_and(|it| it.pod.contains("operator") && is_its(&it.namespace))
    });
    own.find_map(|log| {
        let error = log.lasting_errors().into_iter().find(|error| {
            let lead = since
                .zip(error.first_time)
                .map(|(since, first)| since.duration_since(first));
            error.messages.iter().any(|it| joined::is_concrete(it))
                && cluster.is_recent(error.last_time, Persistence::EVENT_PAUSE)
                && lead.is_none_or(|lead| lead <= LAG)
        })?;
        let line = &error.newest.line;
        Some(Citation::line(
            log,
            line,
            line.message(),
            "its operator keeps logging this",
        ))
    })
}
