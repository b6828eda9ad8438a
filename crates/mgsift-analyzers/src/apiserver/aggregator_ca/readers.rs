//! Those who need the ConfigMap and may not read it.

use std::sync::LazyLock;

use mgsift_engine::wording::shell_word;
use mgsift_engine::{
    Citation, Cluster, Draft, Needs, Object, Persistence, Risk, Severity, Sighting, Watch,
    group_by, kinds,
};
use mgsift_index::rbac::{self, Decision, Request, Resource, Target, User};

use super::{NAME, NAMESPACE, NOT_FOUND, SUBJECT, apis};
use crate::auth::READER_ROLE;
use crate::auth::denial::{self, DENIED, Denial, Matter};

static HINT: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(
        r"Unable to get configmap/extension-apiserver-authentication in kube-system\. Usually fixed by",
    )
});
/// Old releases print the hint after any failure, including these.
static UNREACHABLE: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(
        r"/configmaps/extension-apiserver-authentication\S*: (?:dial|net/http|context|EOF|x509|tls)",
    )
});
static TOLERATED: LazyLock<Watch> =
    LazyLock::new(|| Watch::new("Continuing without authentication configuration"));

pub(super) fn needs() -> Needs {
    denial::needs()
        .watch(&HINT)
        .watch(&UNREACHABLE)
        .watch(&TOLERATED)
}

pub(super) fn drafts(cluster: &Cluster<'_>) -> Vec<Draft> {
    let mut drafts = from_denials(cluster);
    drafts.extend(from_hints(cluster));
    drafts.extend(from_bindings(cluster));
    drafts.extend(missing_role(cluster));
    drafts
}

fn from_denials(cluster: &Cluster<'_>) -> Vec<Draft> {
    let denials = denial::denials(cluster);
    let tolerated = cluster.sightings(&TOLERATED);
    let refused = denials
        .iter()
        .filter(|it| it.matter == Matter::AuthenticationConfig);
    let judge = |group: Vec<&Denial<'_>>| {
        let user = &group[0].user;
        let role_is_gone = is_role_absent(cluster)
            || group
                .iter()
                .any(|it| it.sighting.text().contains(READER_ROLE));
        let start = |_: &[&Denial<'_>]| match role_is_gone {
            true => lost_role_draft(),
            false => unbound_draft(user),
        };
        // Every starting API server refuses this for a moment, so a denial that passed is no news.
        let draft =
            denial::judge(cluster, start, &group, &Persistence::USUAL).filter(Draft::is_active)?;
        let carries_on = group
            .iter()
            .all(|denial| is_beside(&denial.sighting, &tolerated));
        // The API server binds its own components itself, so their denial means that it is starting.
        let is_bound = user.name().starts_with("system:kube-");
        let draft = match carries_on {
            true if is_bound && group.iter().all(|it| it.sighting.is_pasted()) => draft
                .severity(Severity::Info)
                .note("This is usual while the API server starts, and the process carries on."),
            true => draft
                .severity(Severity::Warning)
                .note("The process carries on, and may treat every request as anonymous."),
            false => draft,
        };
        let namespace = user.service_account().map(|(namespace, _)| namespace);
        let served =
            apis::aggregated(cluster).filter(|api| Some(apis::namespace_of(api)) == namespace);
        Some(apis::with_apis(draft, &served.collect::<Vec<_>>()))
    };
    denial::by_user(refused)
        .into_iter()
        .filter_map(judge)
        .collect()
}

/// For an excerpt that has the hint without the error that follows it.
fn from_hints(cluster: &Cluster<'_>) -> Vec<Draft> {
    let explained = [&DENIED, &UNREACHABLE, &NOT_FOUND]
        .map(|watch| cluster.sightings(watch))
        .concat();
    let mut hints = cluster.sightings(&HINT);
    hints.retain(|hint| !is_beside(hint, &explained) && !denial::is_brief(hint));
    let draft = |(who, group): (String, Vec<Sighting<'_>>)| {
        Draft::new(who, format!("A server is not allowed to read {SUBJECT}"))
            .risk(Risk::Disruptive)
            .remedy(bind_command("reader", "--serviceaccount=NAMESPACE:NAME"))
            .seen(&group, &Persistence::USUAL, "it lacks the reader Role")
    };
    let drafts = group_by(hints, Sighting::origin)
        .into_iter()
        .filter_map(draft);
    drafts.filter(Draft::is_active).collect()
}

/// Servers that RBAC provably refuses. They may run on with what they read earlier.
fn from_bindings(cluster: &Cluster<'_>) -> Vec<Draft> {
    let index = cluster.index();
    if index
        .completeness(&kinds::ROLE_BINDING, NAMESPACE)
        .is_none()
        || is_role_absent(cluster)
    {
        return Vec::new();
    }
    let request = Request {
        verb: "get".into(),
        target: Target::Resource(Resource {
            resource: "configmaps".into(),
            name: NAME.into(),
            namespace: NAMESPACE.into(),
            ..Resource::default()
        }),
    };
    let refused = |api: &Object| {
        let pod = *apis::servers(cluster, api).first()?;
        let account = pod.at("spec.serviceAccountName");
        let name = account.as_str().unwrap_or("default");
        let user = User::new(&format!("system:serviceaccount:{}:{name}", pod.namespace()));
        matches!(rbac::evaluate(index, &user, &request), Decision::Denied).then(|| {
            let draft = unbound_draft(&user)
                .severity(Severity::Warning)
                .concerns(pod)
                .cite(Citation::field(
                    account,
                    "no binding lets this account read the ConfigMap",
                ));
            apis::with_apis(draft, &[api])
        })
    };
    apis::aggregated(cluster).filter_map(refused).collect()
}

fn missing_role(cluster: &Cluster<'_>) -> Option<Draft> {
    let binding = rbac::bindings(cluster.index())
        .filter(|binding| binding.object().namespace() == NAMESPACE)
        .find(|binding| binding.role().name == READER_ROLE)
        .filter(|_| is_role_absent(cluster))?;
    let citation = Citation::field(binding.object().at("roleRef"), "this Role does not exist");
    let draft = lost_role_draft().severity(Severity::Warning).cite(citation);
    Some(apis::with_apis(
        draft,
        &apis::aggregated(cluster).collect::<Vec<_>>(),
    ))
}

fn is_role_absent(cluster: &Cluster<'_>) -> bool {
    cluster.is_absent(&kinds::ROLE, NAMESPACE, READER_ROLE)
}

fn lost_role_draft() -> Draft {
    let role = format!("Role {NAMESPACE}/{READER_ROLE}");
    Draft::new(&role, format!("{role} is missing, so its holders cannot read the request-header CA"))
        .component("kube-apiserver")
        .risk(Risk::Disruptive).remedy(format!(
            "Recreate it: `oc -n {NAMESPACE} create role {READER_ROLE} --verb=get,list,watch --resource=configmaps --resource-name={NAME}`."
        ))
}

fn unbound_draft(user: &User) -> Draft {
    let account = denial::account(user);
    let short = user.name().rsplit(':').next().unwrap_or_default();
    Draft::new(
        &account,
        format!("{account} is not allowed to read {SUBJECT}"),
    )
    .risk(Risk::Disruptive)
    .remedy(denial::platform_remedy(user).unwrap_or_else(|| {
        bind_command(&format!("{short}-auth-reader"), &denial::subject_flag(user))
    }))
}

fn bind_command(binding: &str, subject: &str) -> String {
    let binding = shell_word(binding);
    format!(
        "Bind it to the reader Role: `oc -n {NAMESPACE} create rolebinding {binding} --role={READER_ROLE} {subject}`."
    )
}

/// Whether one of `others` comes from the same workload or file.
fn is_beside(sighting: &Sighting<'_>, others: &[Sighting<'_>]) -> bool {
    let origin = sighting.origin();
    others.iter().any(|other| other.origin() == origin)
}
