//! `container-oom-killed`

use std::sync::LazyLock;

use mgsift_engine::wording::{phrase, shell_word};
use mgsift_engine::{
    Analyzer, Area, Channel, Citation, Cluster, Description, Draft, Needs, Node, Persistence, Risk,
    Role, Severity, Verdict, Watch, kinds, pods,
};
use mgsift_explain::containers::{Looping, PodContainer, restarted};

/// A piece of `oc describe pod` that does not name its pod.
static PASTED: LazyLock<Watch> =
    LazyLock::new(|| Watch::new("Reason: +OOMKilled").on(&[Channel::Pastes]));

pub(super) struct OomKilled;

impl Analyzer for OomKilled {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "container-oom-killed",
            title: "A container is killed for running out of memory",
            area: Area::WORKLOADS,
            severity: Severity::Error,
            role: Role::Cause,
            layer: None,
            component: None,
            explanation: "The kernel kills the container when it passes its memory limit, or when its node runs out. It then restarts, and what depends on it fails. One kill from which it has recovered is harmless.",
            remedy: "Raise the container's memory limit, or find what makes it grow.",
            risk: Risk::Disruptive,
            references: vec!["cri-o/cri-o server/container_status.go"],
        }
    }

    fn needs(&self) -> Needs {
        Needs::default().watch(&PASTED)
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        if cluster.require(&kinds::POD).is_ok() {
            let killed = restarted(cluster)
                .filter(|container| container.death().get("reason").str() == "OOMKilled");
            return Ok(killed.map(|container| draft(cluster, container)).collect());
        }
        cluster
            .require_watched(&PASTED)
            .or_else(|_| cluster.require(&kinds::POD))?;
        let draft = Draft::new("A container", self.describe().title).seen(
            &cluster.sightings(&PASTED),
            &Persistence::ONCE,
            "killed by the kernel",
        );
        Ok(draft.into_iter().collect())
    }
}

fn draft<'a>(cluster: &Cluster<'a>, container: PodContainer<'a>) -> Draft {
    let limit = memory_limit(cluster, container);
    let is_unlimited = container.pod.shows("spec.containers.resources");
    let predicate = match limit {
        Some(limit) => format!(
            "is killed for passing its memory limit of {}",
            phrase(limit.str(), 20)
        ),
        None if is_unlimited => "is killed because its node runs out of memory".into(),
        None => "is killed for running out of memory".into(),
    };
    let again =
        (container.restarts() > 1 && container.died_lately(cluster)).then_some(Looping::Flapping);
    let looping = container
        .looping(cluster)
        .or(pods::is_down(container.status).then_some(Looping::Down))
        .or(again);
    let mut draft = container
        .draft(cluster, looping.unwrap_or(Looping::Flapping), &predicate)
        .cite(Citation::field(
            container.death().get("reason"),
            "killed by the kernel",
        ));
    let [namespace, pod] = [container.pod.namespace(), container.pod.name()].map(shell_word);
    let usage = format!("`oc -n {namespace} adm top pod {pod} --containers`");
    draft = match limit {
        Some(limit) => draft.cite(Citation::field(limit, "its limit")).remedy(format!("Raise the limit where the workload is defined, or find what makes it grow: {usage}")),
        None if !is_unlimited => draft,
        None => draft.remedy(format!("It has no limit, so give the node more memory or find what uses it: {usage} and `oc adm top nodes`")),
    };
    if looping.is_some() {
        draft
    } else {
        draft.recovered(pods::died_at(container.status))
    }
}

fn memory_limit<'a>(cluster: &Cluster<'a>, container: PodContainer<'a>) -> Option<Node<'a>> {
    Some(container.spec(cluster)?.at("resources.limits.memory")).filter(|limit| !limit.is_null())
}
