//! The APIs that the update removes, and who called them in the last day.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use mgsift_cluster::removed_apis::calls_every_api;
use mgsift_document::Node;
use mgsift_engine::wording::{counted, listed, shell_word};
use mgsift_engine::{Release, components};
use mgsift_index::{Kind, Object};

use super::path::missing_version;
use super::{Check, Effect, Plan, Step};
use crate::Gap;

pub(super) static API_REQUEST_COUNT: Kind = Kind::new("apiserver.openshift.io", "APIRequestCount");

/// A client, with all its requests for one API.
struct Caller<'a> {
    user: &'a str,
    agent: &'a str,
    requests: u64,
    verbs: BTreeSet<&'a str>,
}

pub(super) fn check(plan: &Plan<'_>) -> Check {
    let mut check = Check::new("removed-apis", "Removed APIs");
    let counts = plan.index.objects(&API_REQUEST_COUNT);
    // Every cluster has this one, so a selection shows by lacking it.
    let is_whole = plan.index.get(&API_REQUEST_COUNT, "", "pods.v1").is_some()
        && !counts.iter().any(Object::is_partial);
    check.lacks(
        Step::Minor,
        (!is_whole).then(|| Gap::new("who calls each API", "oc adm inspect apirequestcounts")),
    );
    let kubernetes = |release: Option<Release>| release?.kubernetes_minor();
    let Some((now, then)) = kubernetes(plan.current).zip(kubernetes(plan.goal)) else {
        let unknown = || Gap::lasting("which Kubernetes that version has");
        check.lacks(
            Step::Minor,
            if plan.current.is_none() {
                missing_version()
            } else {
                unknown()
            },
        );
        return check;
    };
    let mut in_use = 0;
    for count in counts
        .iter()
        .filter(|it| it.may_mention("status", "removedInRelease"))
    {
        let field = count.at("status.removedInRelease");
        let Some(removed) = Release::parse(field.str())
            .map(|it| it.minor)
            .filter(|it| *it > now)
        else {
            continue;
        };
        let (total, callers) = callers(count.at("status"));
        if total == 0 {
            continue;
        }
        let unnamed = total.saturating_sub(
            callers
                .iter()
                .map(|it| it.requests)
                .fold(0, u64::saturating_add),
        );
        let (api, strangers) = (
            count.name(),
            Vec::from_iter(callers.iter().filter(|it| !it.is_updated_too())),
        );
        let (effect, whom) = match (&strangers[..], unnamed) {
            ([], 0) => (
                Effect::Informs,
                "only the platform calls it, and is updated too".into(),
            ),
            ([], _) => (Effect::Warns, "not all its callers are on record".into()),
            _ => (
                Effect::Blocks,
                format!(
                    "it is still called by {}",
                    listed(BTreeSet::from_iter(strangers.iter().map(|it| it.user)), 2)
                ),
            ),
        };
        let is_due = removed <= then;
        if !is_due && effect == Effect::Informs {
            continue;
        }
        in_use += usize::from(is_due);
        let later = if is_due { "" } else { "Later, " };
        let statement = format!("{later}Kubernetes 1.{removed} removes {api}; {whom}");
        let concern = check.add(
            if is_due { effect } else { Effect::Informs },
            Step::Minor,
            statement,
        );
        for caller in &callers {
            let verbs = Vec::from_iter(caller.verbs.iter().copied()).join(", ");
            concern.detail(format!(
                "{} with {}: {} ({verbs})",
                caller.user,
                caller.agent,
                counted(caller.requests, "request")
            ));
        }
        if unnamed > 0 {
            concern.detail(format!(
                "Callers that are not named: {}",
                counted(unnamed, "request")
            ));
        }
        concern
            .command(format!(
                "oc get apirequestcount {} -o yaml",
                shell_word(api)
            ))
            .cite(count, field);
    }
    if !counts.is_empty() {
        check.summary = format!(
            "Kubernetes 1.{then} lacks {in_use} of the {} called in the last day",
            counted(counts.len(), "API")
        );
    }
    check
}

/// The requests of the last day, and their callers, those that matter first.
fn callers(status: Node<'_>) -> (u64, Vec<Caller<'_>>) {
    let requests = |node: Node<'_>| node.get("requestCount").as_u64().unwrap_or(0);
    // The current hour is a copy of one of the last 24.
    let mut hours = Vec::from_iter(status.get("last24h").items().filter(|it| requests(*it) > 0));
    if hours.is_empty() {
        hours.push(status.get("currentHour"));
    }
    let mut callers = BTreeMap::new();
    for entry in hours
        .iter()
        .flat_map(|hour| hour.all_at("byNode.*.byUser.*"))
    {
        let (user, agent) = (entry.get("username").str(), entry.get("userAgent").str());
        let caller = callers.entry((user, agent)).or_insert(Caller {
            user,
            agent,
            requests: 0,
            verbs: BTreeSet::new(),
        });
        caller.requests = caller.requests.saturating_add(requests(entry));
        caller
            .verbs
            .extend(entry.get("byVerb").items().map(|it| it.get("verb").str()));
    }
    let mut callers = Vec::from_iter(callers.into_values());
    callers.sort_by_key(|it| (it.is_updated_too(), Reverse(it.requests)));
    let hourly = hours.into_iter().map(requests).fold(0, u64::saturating_add);
    (hourly.max(requests(status)), callers)
}

impl Caller<'_> {
    /// Whether it is a part of the release. OLM is one, but calls on behalf of add-ons.
    fn is_updated_too(&self) -> bool {
        let account = self.user.strip_prefix("system:serviceaccount:");
        let namespace = account
            .and_then(|it| it.split(':').next())
            .filter(|it| it.starts_with("openshift-"));
        let is_operand = namespace.is_some_and(|it| {
            !matches!(
                it,
                "openshift-operator-lifecycle-manager" | "openshift-marketplace"
            ) && components::operator_of(it).is_some()
        });
        is_operand || calls_every_api(self.user, self.agent)
    }
}
