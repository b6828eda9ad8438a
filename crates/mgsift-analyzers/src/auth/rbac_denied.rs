//! A component that keeps being refused a request, for want of a rule or a binding.

use std::collections::BTreeSet;

use mgsift_engine::{
    Analyzer, Area, Cluster, Description, Draft, Needs, Persistence, Risk, Role, Severity, Topic,
    Verdict, kinds,
};

use super::denial::{self, DENIED, Denial, Matter};

pub(super) struct RbacDenied;

impl Analyzer for RbacDenied {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "rbac-denied",
            title: "A component keeps being denied a request",
            area: Area::AUTH,
            severity: Severity::Error,
            role: Role::Cause,
            layer: None,
            component: None,
            explanation: "No role that is bound to the component allows a request that it keeps making, so its caches never fill or its work fails. Denials in the seconds after an API server starts, and those of anonymous clients, people and kubelets, are passed over. Being unable to record events does no harm, and is only noted.",
            remedy: "Restore the component's own roles and bindings. Grant the request only to a workload that is no part of the platform.",
            risk: Risk::Disruptive,
            references: vec![
                "https://github.com/kubernetes/kubernetes/blob/master/staging/src/k8s.io/apiserver/pkg/endpoints/handlers/responsewriters/errors.go",
            ],
        }
    }

    fn needs(&self) -> Needs {
        denial::needs()
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster.require_watched(&DENIED)?;
        let denials = denial::denials(cluster);
        let judged = |matter| {
            let users = denial::by_user(denials.iter().filter(move |it| it.matter == matter));
            // A denial that has passed is routine: roles often arrive after the pods that use them.
            users
                .into_iter()
                .filter_map(|group| denial::judge(cluster, draft, &group, &Persistence::USUAL))
                .filter(Draft::is_active)
        };
        let side_issues = judged(Matter::EventWrite).map(|draft| {
            draft
                .severity(Severity::Info)
                .note("Only its events are lost; its work goes on.")
        });
        Ok(judged(Matter::Other).chain(side_issues).collect())
    }
}

fn draft(denials: &[&Denial<'_>]) -> Draft {
    let first = denials[0];
    let account = denial::account(&first.user);
    let alike = denials
        .iter()
        .filter(|denial| denial.request.target == first.request.target);
    let verbs: BTreeSet<&str> = alike
        .flat_map(|denial| match denial.request.verb.as_str() {
            "list" | "watch" => vec!["get", "list", "watch"],
            verb => vec![verb],
        })
        .collect();
    let title = format!(
        "{account} is not allowed to {}",
        denial::permissions(denials, 2)
    );
    let remedy = denial::platform_remedy(&first.user).unwrap_or_else(|| format!(
        "Restore the roles and bindings that came with the component. If they never allowed this and it should, grant it with {}.",
        denial::grant_commands(first, &Vec::from_iter(verbs).join(","))
    ));
    let draft = Draft::new(&account, title).remedy(remedy);
    match first.user.service_account() {
        Some((namespace, name)) => {
            draft.concerns(Topic::object(&kinds::SERVICE_ACCOUNT, namespace, name))
        }
        None => draft,
    }
}
