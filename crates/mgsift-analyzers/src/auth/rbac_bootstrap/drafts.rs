//! What to say about each way in which roles go missing.

use std::collections::BTreeSet;

use jiff::SignedDuration;
use mgsift_engine::wording::{counted, listed, shell_word};
use mgsift_engine::{
    Citation, Cluster, Draft, Layer, Persistence, Risk, Severity, Sighting, Topic,
};
use mgsift_index::Presence;
use mgsift_index::rbac::{self, Binding, Decision, RoleName};

use super::complaint::Complaint;
use crate::auth::bootstrap_roles::{self, Maker};
use crate::auth::denial::{self, Denial};
use crate::auth::listed_roles::is_absent;

const SUBJECT: &str = "bootstrap roles";
const LABEL: &str = "the API server cannot find these roles";
const CITED_BINDINGS: usize = 4;
/// The longest that a controller waits before it tries again.
const BACK_OFF: SignedDuration = SignedDuration::from_mins(17);

type Roles = BTreeSet<RoleName>;

pub(super) struct Drafts<'a> {
    pub(super) cluster: &'a Cluster<'a>,
    /// Those that a missing role could explain.
    pub(super) denials: &'a [Denial<'a>],
}

impl Drafts<'_> {
    pub(super) fn deleted(&self, roles: &Roles, group: &[Complaint<'_>]) -> Draft {
        let title = match roles.first() {
            Some(role) if roles.len() == 1 => format!("The bootstrap {role} does not exist"),
            _ => format!("{} do not exist: {}", tally(roles), names(roles, 3)),
        };
        let draft = bootstrap_draft(title, roles).remedy(restore(roles));
        let lately = Persistence {
            window: BACK_OFF,
            ..Persistence::ONCE
        };
        let harm = draft.clone().seen(&sightings(group), &lately, LABEL);
        let draft = match harm.filter(Draft::is_active) {
            Some(draft) => self.with_losses(draft.severity(Severity::Error), roles, group),
            None => draft.severity(Severity::Warning),
        };
        let all = listed(roles.iter().map(ToString::to_string), 30);
        let draft = draft.note(format!("All roles were collected, and they lack {all}."));
        self.with_survivor(self.with_bindings(draft, roles), roles)
    }

    pub(super) fn unloaded(&self, group: &[Complaint<'_>]) -> Option<Draft> {
        let roles = roles_in(group);
        let title = format!(
            "kube-apiserver answered before it had loaded its roles, and did not find {}",
            names(&roles, 2)
        );
        let why = if roles.iter().all(|role| self.exists(role)) {
            "The roles are in the archive and are older than the messages, so the API server's cache lacked them."
        } else {
            "So many built-in roles at once point to an API server that is starting, not to deleted roles."
        };
        let draft = Draft::new(SUBJECT, title)
            .component(Maker::Kubernetes.name())
            .layer(Layer::ApiServer)
            .grace(SignedDuration::from_mins(3))
            .note(why)
            .note(format!("Not found: {}.", names(&roles, 30)))
            .risk(Risk::ReadOnly).remedy("Do not recreate the roles. Find the kube-apiserver that restarted or cannot fill its cache with `oc -n openshift-kube-apiserver get pods -l apiserver=true`, and check that the load balancer sends it requests only once `/readyz` passes.");
        self.judged(draft, &roles, group)
    }

    pub(super) fn unverified(&self, group: &[Complaint<'_>]) -> Option<Draft> {
        let roles = roles_in(group);
        let title = format!(
            "The API server cannot find {}: {}",
            tally(&roles),
            names(&roles, 3)
        );
        let draft = bootstrap_draft(title, &roles)
            .note(not_collected(&roles))
            .remedy(restore(&roles));
        let draft = self.judged(draft, &roles, group)?;
        Some(match draft.is_active() {
            true => draft,
            false => draft
                .title(format!("For a while the API server could not find {}", names(&roles, 3)))
                .risk(Risk::ReadOnly).remedy("Nothing needs repair. This is usual early in an install, and in the first seconds of each kube-apiserver."),
        })
    }

    pub(super) fn recreated(&self, group: &[Complaint<'_>]) -> Option<Draft> {
        let roles = roles_in(group);
        let title = format!(
            "{} went missing and came back: {}",
            tally(&roles),
            names(&roles, 3)
        );
        let draft = bootstrap_draft(title, &roles)
            .risk(Risk::ReadOnly).remedy("Nothing is left to repair. The audit log shows who deleted the roles: `oc adm must-gather -- /usr/bin/gather_audit_logs`.")
            .seen(&sightings(group), &Persistence::USUAL, LABEL)?;
        Some(self.with_return(draft, &roles, group))
    }

    pub(super) fn custom(&self, roles: &Roles, group: &[Complaint<'_>]) -> Option<Draft> {
        let all = listed(roles.iter().map(ToString::to_string), 3);
        let title = match group.iter().find_map(|complaint| complaint.user.as_ref()) {
            Some(user) => format!(
                "{} is bound to {all}, which the API server cannot find",
                denial::account(user)
            ),
            None => format!("The API server cannot find {all}"),
        };
        let draft = Draft::new(&all, title).remedy(format!(
            "Apply the role again from the manifests that installed it, or bind the user to a role that exists. This lists the bindings that refer to it: `oc get clusterrolebindings,rolebindings -A -o wide | grep -F {}`.",
            shell_word(&roles.first()?.name)
        ));
        if roles.iter().all(|role| self.exists(role)) {
            let draft = draft.seen(&sightings(group), &Persistence::USUAL, LABEL)?;
            return Some(self.with_return(draft, roles, group));
        }
        let draft = if roles.iter().any(|role| is_absent(self.cluster, role)) {
            draft.note("All roles were collected, and that proves it missing.")
        } else {
            draft.note(not_collected(roles))
        };
        let draft = self.judged(draft, roles, group)?;
        // OpenShift's project cache reports any dangling binding, whether or not it is used.
        let only_listed = |it: &Complaint<'_>| it.sighting.text().contains("error synchronizing");
        Some(match group.iter().all(only_listed) {
            true => draft.severity(Severity::Warning),
            false => draft,
        })
    }

    /// Without proof, only messages that last make an active finding.
    fn judged(&self, draft: Draft, roles: &Roles, group: &[Complaint<'_>]) -> Option<Draft> {
        let all = sightings(group);
        let mut lasting = all.clone();
        lasting.retain(|sighting| !denial::is_brief(sighting));
        let active = draft.clone().seen(&lasting, &Persistence::USUAL, LABEL);
        match active.filter(Draft::is_active) {
            Some(draft) => Some(self.with_bindings(self.with_losses(draft, roles, group), roles)),
            None => {
                let draft = draft.seen(&all, &Persistence::USUAL, LABEL)?;
                Some(draft.recovered(all.iter().filter_map(Sighting::last_time).max()))
            }
        }
    }

    /// Names what each complaining user can no longer do, and through which bindings.
    fn with_losses(&self, mut draft: Draft, roles: &Roles, group: &[Complaint<'_>]) -> Draft {
        const NAMED_USERS: usize = 4;
        let complains = |denial: &&Denial<'_>| {
            let mut users = group.iter().filter_map(|complaint| complaint.user.as_ref());
            users.any(|user| *user == denial.user)
        };
        let users = denial::by_user(self.denials.iter().filter(complains));
        for denials in users.iter().take(NAMED_USERS) {
            let lost: BTreeSet<String> = denials
                .iter()
                .filter(|denial| matches!(denial.decision(self.cluster), Decision::Denied))
                .flat_map(|denial| {
                    let namespace = denial.request.namespace();
                    rbac::dangling_bindings(self.cluster.index(), &denial.user, namespace)
                })
                .filter(|binding| !is_common(&binding.role()))
                .map(|binding| binding.object().to_string())
                .collect();
            let through = match lost.is_empty() {
                true => String::new(),
                false => format!(
                    " No collected rule allows that, and nothing is granted by {}.",
                    listed(lost, 4)
                ),
            };
            draft = draft.note(format!(
                "{} cannot {}.{through}",
                denial::account(&denials[0].user),
                denial::permissions(denials, 4)
            ));
        }
        let operators = roles.iter().filter_map(|role| {
            ["kube-scheduler", "kube-controller-manager"]
                .into_iter()
                .find(|operator| role.name.ends_with(operator))
        });
        draft.breaks_all(operators.map(Topic::operator))
    }

    fn with_bindings(&self, draft: Draft, roles: &Roles) -> Draft {
        let mut bindings: Vec<Binding<'_>> = rbac::bindings(self.cluster.index())
            .filter(|binding| roles.contains(&binding.role()) && !self.exists(&binding.role()))
            .collect();
        bindings.sort_by_key(|binding| is_common(&binding.role()));
        let cite = |binding: &Binding<'_>| {
            let object = binding.object();
            let subjects = object.at("subjects").items();
            let holders = listed(subjects.map(|subject| subject.get("name").str()), 2);
            let label = format!("{object} grants nothing to {holders} without this role");
            Citation::field(object.at("roleRef"), label)
        };
        let citations = bindings.iter().take(CITED_BINDINGS).map(cite);
        draft.cite_all(citations)
    }

    /// A role that nothing refers to leaves no bytes, so a role made along with it stands in.
    fn with_survivor(&self, draft: Draft, roles: &Roles) -> Draft {
        let index = self.cluster.index();
        if rbac::bindings(index).any(|binding| roles.contains(&binding.role())) {
            return draft;
        }
        let survivor = Maker::Kubernetes
            .roles(bootstrap_roles::OLDEST)
            .find_map(|role| index.get(role.kind(), "", &role.name));
        let label = format!(
            "the bootstrap roles were collected, without {}",
            names(roles, 2)
        );
        let citation = survivor.map(|role| Citation::field(role.at("metadata.name"), label));
        draft.cite_all(citation)
    }

    fn with_return(&self, draft: Draft, roles: &Roles, group: &[Complaint<'_>]) -> Draft {
        let newest = roles
            .iter()
            .filter_map(|role| match role.presence(self.cluster.index()) {
                Presence::Present(object) => Some(object),
                _ => None,
            })
            .max_by_key(|object| object.created_at());
        let until = group.iter().filter_map(|it| it.sighting.last_time()).max();
        let citation = newest.map(|role| {
            Citation::field(
                role.at("metadata.creationTimestamp"),
                format!("{role} exists now"),
            )
        });
        draft.recovered(until).cite_all(citation)
    }

    fn exists(&self, role: &RoleName) -> bool {
        matches!(role.presence(self.cluster.index()), Presence::Present(_))
    }
}

fn bootstrap_draft(title: String, roles: &Roles) -> Draft {
    let maker = roles.iter().filter_map(Maker::of).min();
    Draft::new(SUBJECT, title)
        .component(maker.unwrap_or(Maker::Kubernetes).name())
        .layer(Layer::ApiServer)
}

fn restore(roles: &Roles) -> String {
    let makers: BTreeSet<Maker> = roles.iter().filter_map(Maker::of).collect();
    let steps = makers.into_iter().map(|maker| match maker {
        Maker::Kubernetes => r#"kube-apiserver recreates its bootstrap roles when it starts, so roll it out, with a reason that it does not have yet: `oc patch kubeapiserver cluster --type=merge -p '{"spec":{"forceRedeploymentReason":"restore-roles"}}'`."#,
        Maker::OpenShift => "openshift-apiserver recreates its bootstrap roles when it starts, so restart just one of those in `oc -n openshift-apiserver get pods -l apiserver=true`: `oc -n openshift-apiserver delete pod <pod>`.",
    });
    let fallback = "If that cannot run, export the roles from a cluster of the same release and apply them with `oc auth reconcile -f roles.yaml`.";
    steps.chain([fallback]).collect::<Vec<_>>().join(" ")
}

fn not_collected(roles: &Roles) -> String {
    format!(
        "Not all roles were collected, so the input cannot confirm the lack of {}; `oc adm inspect clusterroles,clusterrolebindings` collects them.",
        names(roles, 6)
    )
}

fn is_common(role: &RoleName) -> bool {
    bootstrap_roles::common_grants(role).is_some()
}

/// The roles that only some users have come first, since they say who is hurt.
fn names(roles: &Roles, limit: usize) -> String {
    let mut roles: Vec<&RoleName> = roles.iter().collect();
    roles.sort_by_key(|role| (is_common(role), Maker::of(role).is_none()));
    listed(roles.iter().map(|role| &role.name), limit)
}

/// `3 bootstrap ClusterRoles and 1 Role`.
fn tally(roles: &Roles) -> String {
    let namespaced = roles.iter().filter(|role| role.namespace.is_some()).count();
    match (roles.len() - namespaced, namespaced) {
        (0, count) => counted(count, "bootstrap Role"),
        (count, 0) => counted(count, "bootstrap ClusterRole"),
        (count, _) => format!(
            "{} and {}",
            counted(count, "bootstrap ClusterRole"),
            counted(namespaced, "Role")
        ),
    }
}

fn roles_in(group: &[Complaint<'_>]) -> Roles {
    group.iter().flat_map(|it| &it.roles).cloned().collect()
}

fn sightings<'a>(group: &[Complaint<'a>]) -> Vec<Sighting<'a>> {
    group.iter().map(|complaint| complaint.sighting).collect()
}
