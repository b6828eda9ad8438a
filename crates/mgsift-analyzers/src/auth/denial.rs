//! Reads the API server's "forbidden" errors, and gives each to exactly one check.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use jiff::SignedDuration;
use mgsift_engine::wording::{listed, shell_word};
use mgsift_engine::{Citation, Cluster, Draft, Needs, Persistence, Sighting, Watch, pods};
use mgsift_index::rbac::{self, Decision, Request, Resource, Target, User};

use super::bootstrap_roles::READER_ROLE;
use super::listed_roles;

/// Before Kubernetes 1.12 the resource stood bare, with its group after a dot. `dangling` keeps
/// the lines of a starting API server in a tally of their own.
pub(crate) static DENIED: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(concat!(
        r#"(?:"(?P<name>[\w.:-]+)" is )?forbidden: (?P<denial>User "(?P<user>[^"\s]+)" cannot (?P<verb>\w+) "#,
        r#"(?:resource "(?P<resource>[\w./*-]+)" in API group "(?P<group>[\w.*-]*)"|path "(?P<path>[^"\s]+)"|(?P<bare>[\w./-]+))"#,
        r#"(?: in the namespace "(?P<namespace>[\w-]+)"| at the cluster scope)?)"#,
        r"(?:: (?:RBAC: )?\[?(?:cluster)?role\.(?P<dangling>rbac))?",
    ))
    .keyed_by(&["user", "verb", "resource", "path", "bare", "dangling"])
});

/// One user being refused one request, in one place.
#[derive(Clone, Debug)]
pub(crate) struct Denial<'a> {
    pub(crate) sighting: Sighting<'a>,
    pub(crate) user: User,
    pub(crate) request: Request,
    pub(crate) matter: Matter,
}

/// What a denial is really about, which decides the check that reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Matter {
    MissingRole,
    /// Reading `kube-system/extension-apiserver-authentication`.
    AuthenticationConfig,
    LeaderLock,
    /// Recording an event, which no controller depends on.
    EventWrite,
    Other,
}

pub(crate) fn needs() -> Needs {
    rbac::needs().watch(&DENIED)
}

/// The denials of the cluster's own components. Strangers and people are refused all day, and so
/// are kubelets that ask about pods which have left them.
pub(crate) fn denials<'a>(cluster: &'a Cluster<'_>) -> Vec<Denial<'a>> {
    let is_component = |denial: &Denial<'_>| {
        let name = denial.user.name();
        (name.starts_with("system:") || denial.sighting.is_pasted())
            && name != "system:anonymous"
            && !denial.user.is_in("system:nodes")
    };
    let read = |sighting: Sighting<'a>| {
        let (user, request) = parse(|name| sighting.capture(name).into());
        Denial {
            matter: matter(cluster, &sighting, &user, &request),
            sighting,
            user,
            request,
        }
    };
    let sightings = cluster.sightings(&DENIED).into_iter();
    sightings.map(read).filter(is_component).collect()
}

/// The last denial in a text.
pub(super) fn last_in(text: &str) -> Option<(User, Request)> {
    let found = DENIED.pattern.find_all(text).pop()?;
    Some(parse(|name| found.value(name, text).unwrap_or_default()))
}

fn parse(capture: impl Fn(&str) -> String) -> (User, Request) {
    let bare = capture("bare");
    let (resource, group) = match bare.trim_end_matches('.').split_once('.') {
        Some((resource, group)) => (resource.into(), group.into()),
        None => (capture("resource") + &bare, capture("group")),
    };
    let (resource, subresource) = resource.split_once('/').unwrap_or((&resource, ""));
    let target = match capture("path") {
        path if !path.is_empty() => Target::Url(path),
        _ => Target::Resource(Resource {
            group,
            resource: resource.into(),
            subresource: subresource.into(),
            name: capture("name"),
            namespace: capture("namespace"),
        }),
    };
    let verb = capture("verb");
    (User::new(&capture("user")), Request { verb, target })
}

fn matter(cluster: &Cluster<'_>, said: &Sighting<'_>, user: &User, request: &Request) -> Matter {
    let text = said.text();
    let end = said.capture_range("denial").map_or(0, |range| range.end);
    let tail = text[end..].split("forbidden: ").next().unwrap_or_default();
    let mut roles = listed_roles::parse(tail, request.namespace());
    roles.retain(|role| role.name != READER_ROLE);
    if listed_roles::could_explain(cluster, &roles, user, request) {
        return Matter::MissingRole;
    }
    let Target::Resource(target) = &request.target else {
        return Matter::Other;
    };
    let about_a_lock = ["resource lock", "update lock", "leader election record"];
    match (request.verb.as_str(), target.resource.as_str()) {
        (_, "configmaps") if target.name == "extension-apiserver-authentication" => {
            Matter::AuthenticationConfig
        }
        ("get" | "create" | "update", "leases") => Matter::LeaderLock,
        (_, "configmaps" | "endpoints") if about_a_lock.iter().any(|it| text.contains(it)) => {
            Matter::LeaderLock
        }
        ("create" | "patch" | "update", "events") => Matter::EventWrite,
        _ if text.contains("unable to get owner reference") => Matter::EventWrite,
        _ => Matter::Other,
    }
}

impl Denial<'_> {
    pub(crate) fn decision<'i>(&self, cluster: &Cluster<'i>) -> Decision<'i> {
        rbac::evaluate(cluster.index(), &self.user, &self.request)
    }

    /// The request without the object's name, which varies from line to line.
    pub(crate) fn permission(&self) -> String {
        let mut request = self.request.clone();
        if let Target::Resource(target) = &mut request.target {
            target.name.clear();
        }
        request.to_string()
    }
}

/// Rests a draft on one user's denials. They are over if RBAC now allows them, or if they came
/// only in the short bursts of a restarting API server.
pub(crate) fn judge(
    cluster: &Cluster<'_>,
    draft: impl Fn(&[&Denial<'_>]) -> Draft,
    denials: &[&Denial<'_>],
    persistence: &Persistence<'_>,
) -> Option<Draft> {
    let holds = |denial: &&Denial<'_>| {
        denial.sighting.standing(persistence).is_active()
            && match denial.decision(cluster) {
                Decision::Allowed(_) => false,
                Decision::Denied => true,
                Decision::Unknown(_) => !is_brief(&denial.sighting),
            }
    };
    let holding: Vec<&Denial<'_>> = denials.iter().copied().filter(holds).collect();
    let shown = if holding.is_empty() {
        denials
    } else {
        &holding
    };
    let sightings: Vec<Sighting<'_>> = shown.iter().map(|denial| denial.sighting).collect();
    let draft = draft(shown).seen_with(&sightings, persistence, cite)?;
    Some(match holding.first() {
        None => draft.recovered(sightings.iter().filter_map(Sighting::last_time).max()),
        Some(denial) if matches!(denial.decision(cluster), Decision::Denied) => {
            draft.note("The collected bindings and roles confirm that nothing grants it.")
        }
        Some(_) => draft,
    })
}

fn cite(sighting: &Sighting<'_>) -> Citation {
    sighting.cite_capture("denial", "the API server refuses this")
}

/// Whether a running container said it only in a few short bursts. Each API server refuses
/// requests for some seconds after it starts, and a roll-out restarts three.
pub(crate) fn is_brief(sighting: &Sighting<'_>) -> bool {
    const API_SERVERS: usize = 3;
    let Some(pod) = sighting.pod().filter(|_| sighting.log().is_some()) else {
        return false;
    };
    let bursts = sighting.times().bursts(SignedDuration::from_mins(2));
    let Some(newest) = bursts.last() else {
        return false;
    };
    let lately = bursts
        .iter()
        .filter(|burst| newest.end.duration_since(burst.end) < SignedDuration::from_mins(30));
    !pods::container_status(pod, sighting.container()).is_some_and(pods::is_down)
        && newest.length() < SignedDuration::from_mins(1)
        && lately.count() <= API_SERVERS
}

/// `ServiceAccount shop/web`, or `User system:kube-scheduler`.
pub(crate) fn account(user: &User) -> String {
    match user.service_account() {
        Some((namespace, name)) => format!("ServiceAccount {namespace}/{name}"),
        None => format!("User {}", user.name()),
    }
}

/// The distinct permissions that were refused, for a sentence.
pub(crate) fn permissions(denials: &[&Denial<'_>], limit: usize) -> String {
    let distinct: BTreeSet<String> = denials.iter().map(|denial| denial.permission()).collect();
    listed(distinct, limit)
}

/// The remedy for a user whose rights are part of the release, and so must not be widened.
pub(crate) fn platform_remedy(user: &User) -> Option<String> {
    let is_platform = match user.service_account() {
        // Add-ons are installed there, and bring their own roles.
        Some(("openshift-operators", _)) => false,
        Some((namespace, _)) => mgsift_engine::components::is_platform(namespace),
        None => user.name().starts_with("system:"),
    };
    is_platform.then(|| {
        format!(
            "Do not widen a platform component's rights. Compare `oc auth can-i --list --as={}` with a sound \
             cluster of this release. If they differ, find out why its operator has not restored its \
             roles and bindings. If they agree, report a bug.",
            shell_word(user.name())
        )
    })
}

/// Two commands in backticks, which give the user these verbs on what the request was for.
pub(crate) fn grant_commands(denial: &Denial<'_>, verbs: &str) -> String {
    let (what, flag) = match &denial.request.target {
        Target::Url(path) => ("urls", format!("--non-resource-url={}", shell_word(path))),
        Target::Resource(target) => {
            let resource = [(".", &target.group), ("/", &target.subresource)]
                .into_iter()
                .filter(|(_, part)| !part.is_empty())
                .fold(target.resource.clone(), |all, (joint, part)| {
                    all + joint + part
                });
            let flag = format!("--resource={}", shell_word(&resource));
            (target.resource.as_str(), flag)
        }
    };
    let short = denial.user.name().rsplit(':').next().unwrap_or_default();
    let name = shell_word(&format!("{short}-{what}")).into_owned();
    let (oc, role) = match denial.request.namespace() {
        "" => ("oc".into(), "clusterrole"),
        namespace => (format!("oc -n {}", shell_word(namespace)), "role"),
    };
    format!(
        "`{oc} create {role} {name} --verb={} {flag}` and `{oc} create {role}binding {name} --{role}={name} {}`",
        shell_word(verbs),
        subject_flag(&denial.user),
    )
}

/// The flag of `oc create rolebinding` that names the user.
pub(crate) fn subject_flag(user: &User) -> String {
    match user.service_account() {
        Some((namespace, name)) => {
            let account = format!("{namespace}:{name}");
            format!("--serviceaccount={}", shell_word(&account))
        }
        None => format!("--user={}", shell_word(user.name())),
    }
}

/// The denials of each user, in order of name.
pub(crate) fn by_user<'d, 'a>(
    denials: impl IntoIterator<Item = &'d Denial<'a>>,
) -> Vec<Vec<&'d Denial<'a>>> {
    let mut denials: Vec<&Denial<'_>> = denials.into_iter().collect();
    denials.sort_by(|a, b| (a.user.name(), &a.request).cmp(&(b.user.name(), &b.request)));
    let groups = denials.chunk_by(|a, b| a.user == b.user);
    groups.map(<[_]>::to_vec).collect()
}
