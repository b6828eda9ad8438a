//! The names that an API server would tell `oc`, for the types that need no CRD to be found.

use mgsift_index::Reach::{Cluster, Namespace};
use mgsift_index::{Kind, Reach, kinds};

use super::Name;

/// Types beyond those that the index knows. They come first, since `oc` prefers these `builds`.
#[rustfmt::skip]
static FURTHER: &[(Kind, Reach)] = &[
    (Kind::new("", "PodTemplate"), Namespace),
    (Kind::new("apps", "ControllerRevision"), Namespace),
    (Kind::new("authorization.k8s.io", "LocalSubjectAccessReview"), Namespace),
    (Kind::new("authorization.k8s.io", "SelfSubjectAccessReview"), Cluster),
    (Kind::new("authorization.k8s.io", "SubjectAccessReview"), Cluster),
    (Kind::new("authentication.k8s.io", "TokenReview"), Cluster),
    (Kind::new("flowcontrol.apiserver.k8s.io", "FlowSchema"), Cluster),
    (Kind::new("flowcontrol.apiserver.k8s.io", "PriorityLevelConfiguration"), Cluster),
    (Kind::new("storage.k8s.io", "CSIStorageCapacity"), Namespace),
    (Kind::new("autoscaling.openshift.io", "MachineAutoscaler"), Namespace),
    (Kind::new("build.openshift.io", "Build"), Namespace),
    (Kind::new("build.openshift.io", "BuildConfig"), Namespace),
    (Kind::new("config.openshift.io", "ImageTagMirrorSet"), Cluster),
    (Kind::new("image.openshift.io", "ImageStream"), Namespace),
    (Kind::new("image.openshift.io", "ImageStreamTag"), Namespace),
    (Kind::new("k8s.ovn.org", "EgressIP"), Cluster),
    (Kind::new("metal3.io", "BareMetalHost"), Namespace),
    (Kind::new("packages.operators.coreos.com", "PackageManifest"), Namespace),
    (Kind::new("project.openshift.io", "Project"), Cluster),
    (Kind::new("project.openshift.io", "ProjectRequest"), Cluster),
    (Kind::new("template.openshift.io", "Template"), Namespace),
    (Kind::new("user.openshift.io", "Group"), Cluster),
    (Kind::new("user.openshift.io", "Identity"), Cluster),
    (Kind::new("user.openshift.io", "User"), Cluster),
];

/// Each category's members, in the order in which `oc` prints them.
#[rustfmt::skip]
const CATEGORIES: &[(&str, &[&str])] = &[
    ("all", &["po", "rc", "svc", "ds", "deploy", "rs", "sts", "hpa", "cj", "jobs", "dc", "bc", "builds", "is", "routes"]),
    ("olm", &["catsrc", "csv", "ip", "og", "sub"]),
];

/// Empty when only the input can tell.
pub(super) fn well_known(word: &str) -> Vec<Kind> {
    match CATEGORIES.iter().find(|(category, _)| *category == word) {
        Some((_, members)) => members.iter().copied().filter_map(one).collect(),
        None => one(word).into_iter().collect(),
    }
}

fn one(word: &str) -> Option<Kind> {
    let mut name = Name::new(word);
    if let Some(plural) = kinds::plural_for_short_name(&name.resource) {
        name.resource = plural.into();
    }
    let further = FURTHER.iter().map(|(kind, _)| kind);
    let exact = Kind::from_resource(&name.resource, name.group.as_deref());
    let preferred = Kind::from_resource(&name.resource, None);
    let found = further
        .chain(exact)
        .chain(preferred)
        .find(|kind| name.fits(kind, &kind.plural()));
    // Some kinds are also served by a second group.
    let served_twice = || {
        let kind = preferred?;
        (Kind::in_group(name.group.as_deref()?, kind.name()) == *kind).then_some(kind)
    };
    found.or_else(served_twice).cloned()
}

pub(super) fn all() -> impl Iterator<Item = &'static Kind> {
    FURTHER.iter().map(|(kind, _)| kind).chain(kinds::all())
}

pub(super) fn short_names(kind: &Kind) -> Vec<String> {
    let plural = kind.plural();
    let shorts = kinds::SHORT_NAMES.iter().filter(|(_, it)| *it == plural);
    let own = shorts.filter(|(short, _)| one(short).as_ref() == Some(kind));
    own.map(|(short, _)| (*short).into()).collect()
}

pub(super) fn categories(kind: &Kind) -> Vec<String> {
    let names = CATEGORIES.iter().map(|(category, _)| *category);
    let own = names.filter(|category| well_known(category).contains(kind));
    own.map(String::from).collect()
}

/// The API version of a type of which the input has neither an object nor the CRD.
pub(super) fn usual_version(kind: &Kind) -> &'static str {
    match (kind.group(), kind.name()) {
        ("autoscaling", _) => "v2",
        (_, "ControlPlaneMachineSet" | "OperatorGroup") => "v1",
        ("machine.openshift.io" | "autoscaling.openshift.io", _) => "v1beta1",
        ("operators.coreos.com" | "metal3.io" | "controlplane.operator.openshift.io", _)
        | (_, "ImageContentSourcePolicy") => "v1alpha1",
        _ => "v1",
    }
}

pub(super) fn reach(kind: &Kind) -> Option<Reach> {
    let further = FURTHER.iter().find(|(further, _)| further == kind);
    further.map(|(_, reach)| *reach).or_else(|| kind.reach())
}

pub(super) fn may_have_definition(kind: &Kind) -> bool {
    kind.group().contains('.') && !kind.group().ends_with(".k8s.io")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_name_and_category_member_resolves() {
        for (short, plural) in kinds::SHORT_NAMES {
            assert_eq!(one(short).expect(short).plural(), *plural);
        }
        for (category, members) in CATEGORIES {
            assert_eq!(well_known(category).len(), members.len());
        }
    }

    #[test]
    fn a_group_picks_among_namesakes() {
        for (word, resource) in [
            ("ingress", Some("ingresses.networking.k8s.io")),
            (
                "Ingress.config.openshift.io",
                Some("ingresses.config.openshift.io"),
            ),
            ("deployments.v1.apps", Some("deployments.apps")),
            ("pods.v1.", Some("pods")),
            ("machines.machine", Some("machines.machine.openshift.io")),
            ("events.events.k8s.io", Some("events")),
            ("nodes.config", None),
            ("network.operator", None),
        ] {
            assert_eq!(one(word).map(|kind| kind.resource()).as_deref(), resource);
        }
    }
}
