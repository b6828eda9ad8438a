//! `removed-api-in-use`

use std::collections::BTreeMap;

use mgsift_audit::{Request, Sign, Tally};
use mgsift_cluster::removed_apis;
use mgsift_engine::wording::{listed, phrase};
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Draft, Release, Risk, Role, Severity, Verdict,
};

use super::{LONGEST_NAME, tallies, user};

const CALLERS_CITED: usize = 3;

pub(super) struct RemovedApiInUse;

impl Analyzer for RemovedApiInUse {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "removed-api-in-use",
            title: "Clients still call an API that the next release removes",
            area: Area::UPDATE,
            severity: Severity::Warning,
            role: Role::Cause,
            layer: None,
            component: Some("The owner of each client"),
            explanation: "The API server marks each request for a version that a later Kubernetes drops. Those clients fail after the update. It is only noted until an update to that release is under way. The platform's own controllers read every API that is served, and are passed over. It takes audit logs.",
            remedy: "Move each client to a version of the API that stays, before you update. `oc get apirequestcounts` shows the callers of the last day.",
            risk: Risk::ReadOnly,
            references: Vec::new(),
        }
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let mut by_api: BTreeMap<(String, Release), Vec<&Tally>> = BTreeMap::new();
        for tally in tallies(cluster, Sign::RemovedApi)? {
            let request = tally.last.request();
            let release = request.annotation("k8s.io/removed-release");
            let release = release.and_then(|it| Release::parse(it.raw()));
            let is_next = |it: &Release| {
                cluster
                    .kubernetes_minor()
                    .is_none_or(|now| it.minor == now + 1)
            };
            if let Some(release) = release.filter(is_next).filter(|_| !is_platform(&request)) {
                let api = [request.resource, request.version, request.group].join(".");
                by_api
                    .entry((api.trim_end_matches('.').into(), release))
                    .or_default()
                    .push(tally);
            }
        }
        let target = cluster
            .update()
            .and_then(|it| Release::parse(&it.target)?.kubernetes_minor());
        let drafts = by_api.into_iter().map(|((api, release), callers)| {
            let api = phrase(&api, LONGEST_NAME);
            let names = listed(callers.iter().map(|it| user(&it.last.request())), 2);
            let title = format!(
                "Kubernetes 1.{} removes {api}, which is still called by {names}",
                release.minor
            );
            let cite =
                |it: &&Tally| Citation::request(&it.last, format!("the last of {}", it.count));
            let is_imminent = target.is_some_and(|target| target >= release.minor);
            Draft::new(api, title)
                .cite_all(callers.iter().take(CALLERS_CITED).map(cite))
                .severity(if is_imminent {
                    Severity::Warning
                } else {
                    Severity::Info
                })
                .follows_no_change()
        });
        Ok(drafts.collect())
    }
}

fn is_platform(request: &Request<'_>) -> bool {
    removed_apis::calls_every_api(request.user.raw(), request.agent.raw())
}
