//! Says why a look-up found nothing: the thing is absent, or nobody collected it.

use mgsift_diagnosis::wording::shell_word;
use mgsift_index::{Index, Kind, Object, Presence, Proof, Reach, kinds};

use crate::resource::Resource;
use crate::selection::Scope;

const NAMESPACES_SHOWN: usize = 5;
/// A default gather holds those of these that an operator names, which looks like a whole list.
static PICKED: [&Kind; 7] = [
    &kinds::CLUSTER_ROLE,
    &kinds::CLUSTER_ROLE_BINDING,
    &kinds::ROLE,
    &kinds::ROLE_BINDING,
    &kinds::SERVICE_ACCOUNT,
    &kinds::API_SERVICE,
    &kinds::NAMESPACE,
];

/// Why the input has no object of this type in `scope`.
pub(crate) fn of_type(index: &Index, resource: &Resource<'_>, scope: &Scope) -> String {
    let (kind, plural) = (&resource.kind, resource.qualified());
    let namespace = scope.namespace_of(resource);
    let (place, command) = (place(namespace), command(resource, scope, None));
    let reason = match index.completeness(kind, namespace) {
        Some(proof) => format!("There are no {plural}{place}: {}.", ground(proof)),
        None if lacks_namespace(index, namespace) => {
            format!("There are no {plural}{place}: that namespace does not exist.")
        }
        None if was_sought(index, resource, scope) => format!(
            "The gather looked for {plural} and holds none, so there are probably none. `{command}` would show for certain."
        ),
        None => format!("The {plural}{place} were not collected. `{command}` collects them."),
    };
    reason + &elsewhere(index.objects(kind).iter(), &plural, scope)
}

/// Whether the collector looked for this type in `scope`.
pub(crate) fn was_sought(index: &Index, resource: &Resource<'_>, scope: &Scope) -> bool {
    match scope.namespace_of(resource) {
        "" => index.has_collected(&resource.kind),
        namespace => index.completeness(&resource.kind, namespace).is_some(),
    }
}

/// Why the input has no object of this name in `scope`.
pub(crate) fn of_object(
    index: &Index,
    resource: &Resource<'_>,
    scope: &Scope,
    name: &str,
) -> String {
    let namespace = scope.namespace_of(resource);
    let subject = format!("{} \"{name}\"", resource.qualified());
    let place = place(namespace);
    let reason = match index.completeness(&resource.kind, namespace) {
        Some(proof) => format!("{subject} does not exist{place}: {}.", ground(proof)),
        None if lacks_namespace(index, namespace) => {
            format!("{subject} does not exist{place}, and neither does that namespace.")
        }
        None => format!(
            "{subject}{place} was not collected, so it may exist. `{}` collects it.",
            command(resource, scope, Some(name))
        ),
    };
    let namesakes = index.objects(&resource.kind).iter();
    reason + &elsewhere(namesakes.filter(|it| it.name() == name), "that name", scope)
}

/// A warning for a list that may lack objects, where the user would not expect that.
pub(crate) fn of_rest(index: &Index, resource: &Resource<'_>, scope: &Scope) -> Option<String> {
    let namespace = scope.namespace_of(resource);
    let partial =
        PICKED.contains(&&resource.kind) && index.completeness(&resource.kind, namespace).is_none();
    partial.then(|| only_some(resource, scope))
}

/// A warning for a list of which `selected` objects are shown, unless it can be taken as it stands.
pub fn doubt_of_list(
    index: &Index,
    resource: &Resource<'_>,
    scope: &Scope,
    selected: usize,
) -> Option<String> {
    let namespace = scope.namespace_of(resource);
    if index.completeness(&resource.kind, namespace).is_some() || lacks_namespace(index, namespace)
    {
        return None;
    }
    match (scope.objects(index, resource), selected) {
        ([], _) => Some(of_type(index, resource, scope)),
        (_, 0) => Some(only_some(resource, scope)),
        _ => of_rest(index, resource, scope),
    }
}

/// A warning for an object that the input lacks, unless it is known not to exist.
pub fn doubt_of_object(
    index: &Index,
    resource: &Resource<'_>,
    scope: &Scope,
    name: &str,
) -> Option<String> {
    let namespace = scope.namespace_of(resource);
    let presence = index.presence(&resource.kind, namespace, name);
    (matches!(presence, Presence::NotCollected) && !lacks_namespace(index, namespace))
        .then(|| of_object(index, resource, scope, name))
}

fn only_some(resource: &Resource<'_>, scope: &Scope) -> String {
    format!(
        "The input may hold only some of the {}{}. `{}` collects them all.",
        resource.qualified(),
        place(scope.namespace_of(resource)),
        command(resource, scope, None)
    )
}

fn lacks_namespace(index: &Index, namespace: &str) -> bool {
    let presence = index.presence(&kinds::NAMESPACE, "", namespace);
    !namespace.is_empty() && matches!(presence, Presence::Absent(_))
}

pub(crate) fn place(namespace: &str) -> String {
    match namespace {
        "" => String::new(),
        namespace => format!(" in namespace {namespace}"),
    }
}

fn ground(proof: Proof<'_>) -> String {
    match proof {
        Proof::List(listing) => format!("{} is a complete list", listing.source.path),
        Proof::WholeType => "every object of that type was collected".into(),
        Proof::Deletion(line) => {
            let (user, time) = (line.request().user.text(), line.time.strftime("%F %T"));
            format!("{user} deleted it at {time}, and the audit logs show no creation since")
        }
    }
}

fn command(resource: &Resource<'_>, scope: &Scope, name: Option<&str>) -> String {
    let flag = match (resource.reach, scope) {
        (Reach::Cluster, _) => String::new(),
        (Reach::Namespace, Scope::All) => " -A".into(),
        (Reach::Namespace, _) => format!(" -n {}", shell_word(scope.namespace_of(resource))),
    };
    let target = match name.filter(|_| flag != " -A") {
        Some(name) => format!("{}/{name}", resource.qualified()),
        None => resource.qualified(),
    };
    format!("oc adm inspect {}{flag}", shell_word(&target))
}

/// Names the namespaces that hold `objects`, which are in order of namespace.
fn elsewhere<'a>(objects: impl Iterator<Item = &'a Object>, what: &str, scope: &Scope) -> String {
    let mut namespaces: Vec<&str> = objects.map(Object::namespace).collect();
    namespaces.dedup();
    namespaces.retain(|namespace| !namespace.is_empty());
    if namespaces.is_empty() || *scope == Scope::All {
        return String::new();
    }
    let more = match namespaces.len().saturating_sub(NAMESPACES_SHOWN) {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    namespaces.truncate(NAMESPACES_SHOWN);
    format!(
        "\nThe input has {what} in {}{more}; use -n or -A.",
        namespaces.join(", ")
    )
}
