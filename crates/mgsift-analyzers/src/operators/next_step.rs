//! What to do about an unhealthy operator whose error no check knows.

use std::sync::LazyLock;

use mgsift_engine::wording::shell_word;
use mgsift_engine::{Cluster, Draft, Object, Risk, components};
use regex::Regex;

/// The API server's refusal of an object, with the first field that it objects to.
static INVALID: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?-u)([A-Z][\w.]*) "([\w.:-]+)" is invalid: \[?([\w.]+)"#).expect("a valid regex")
});

/// Only code sets these, whatever the configuration says.
const BOOKKEEPING: [&str; 3] = [
    "metadata.ownerReferences",
    "metadata.resourceVersion",
    "metadata.uid",
];

pub(super) fn advise(cluster: &Cluster<'_>, draft: Draft, operator: &Object, error: &str) -> Draft {
    let Some(refusal) = INVALID.captures(error) else {
        return draft.remedy(format!(
            "Read the whole message with `oc describe clusteroperator {}`. {}",
            shell_word(operator.name()),
            history(cluster, operator)
        ));
    };
    let (_, [kind, name, field]) = refusal.extract();
    let is_bug = BOOKKEEPING.iter().any(|own| field.starts_with(own));
    let bug = "No setting decides that field, so this is a bug in the operator. Report it";
    let (risk, verdict) = match (is_bug, cluster.install()) {
        (true, None) => (Risk::ReadOnly, format!("{bug}.")),
        (true, Some(_)) => (
            Risk::Disruptive,
            format!("{bug}, and install again, with a later release if there is one."),
        ),
        (false, _) => (
            Risk::Disruptive,
            format!(
                "If the value comes from {}, correct it there. Otherwise report a bug in the operator.",
                settings(operator)
            ),
        ),
    };
    draft.risk(risk).remedy(format!(
        "The API server rejects {field} in the {kind} {name} that the operator writes. {verdict} {}",
        history(cluster, operator)
    ))
}

fn settings(operator: &Object) -> String {
    let mut related = operator.at("status.relatedObjects").items();
    let own = related.find(|it| it.get("group").str().ends_with("operator.openshift.io"));
    own.map_or("your configuration".into(), |own| {
        let resource = format!("{}.{}", own.get("resource").str(), own.get("group").str());
        format!("`oc get {} -A -o yaml`", shell_word(&resource))
    })
}

/// Where to find what led to the error: in the input if it is there, or else in the cluster.
fn history(cluster: &Cluster<'_>, operator: &Object) -> String {
    let collect = format!(
        "`oc adm inspect clusteroperator/{}`",
        shell_word(operator.name())
    );
    let Some(namespace) = home(operator) else {
        return format!("{collect} collects its pods, events and logs.");
    };
    let logs = cluster.index().logs().iter();
    let mut containers = logs.filter_map(|log| log.container());
    let has_log = containers.any(|container| container.namespace == namespace);
    let mut events = cluster.index().events();
    let home = shell_word(namespace);
    if has_log {
        format!("The errors that led to it are in `mgsift errors -n {home} --from INPUT`.")
    } else if events.any(|event| event.object().namespace() == namespace) {
        format!(
            "Its log was not collected, but its events were: `mgsift events -n {home} --from INPUT`. {collect} adds the log."
        )
    } else {
        format!("Its log was not collected: get it with {collect}, and analyze that.")
    }
}

/// The namespace in which the operator itself runs.
fn home(operator: &Object) -> Option<&str> {
    let related = operator.at("status.relatedObjects").items();
    related
        .filter(|related| related.get("resource").str() == "namespaces")
        .map(|related| related.get("name").str())
        .filter(|namespace| {
            components::operator_of(namespace).is_some_and(|owner| owner.name == operator.name())
        })
        .max_by_key(|namespace| namespace.ends_with("-operator"))
}
