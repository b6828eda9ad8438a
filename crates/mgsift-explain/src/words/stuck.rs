//! `workload-stuck`

use jiff::{SignedDuration, Timestamp};
use mgsift_cluster::WORKLOADS;
use mgsift_engine::pods::{self, Replicas};
use mgsift_engine::{
    Area, Citation, Cluster, Draft, Node, Object, Risk, Role, Severity, joined, kinds,
};
use mgsift_index::Reading;

use crate::check::Check;
use crate::commands::{oc_command, oc_in};
use crate::own_words::{self, OwnWords};
use crate::victims;

pub(crate) static CHECK: Check = Check {
    id: "workload-stuck",
    title: "A workload lacks ready pods",
    area: Area::WORKLOADS,
    role: Role::SafetyNet,
    explanation: "A workload or a lone pod has been short of ready pods for ten minutes, or has missed its roll-out deadline. It is an error when no pod is ready, and a warning otherwise. A younger shortfall is worth knowing if its pods already say why. The finding cites what the pods say, and folds under any check that explains it.",
    remedy: "Describe the workload's pods, and start with the oldest warning in their events.",
    risk: Risk::ReadOnly,
    references: &[],
    reads: &[&kinds::POD, &kinds::DEPLOYMENT],
    find,
};

/// The default progress deadline of a Deployment.
const PATIENCE: SignedDuration = SignedDuration::from_mins(10);
const QUOTED_PODS: usize = 8;

fn find(cluster: &Cluster<'_>) -> Vec<Draft> {
    let workloads = WORKLOADS.iter().flat_map(|kind| cluster.objects(kind));
    let short = workloads.filter_map(|workload| short_workload(cluster, workload));
    let pods = cluster.objects(&kinds::POD);
    short
        .chain(pods.filter_map(|pod| lone_pod(cluster, pod)))
        .collect()
}

fn short_workload<'a>(cluster: &Cluster<'a>, workload: &'a Object) -> Option<Draft> {
    let Replicas { wanted, ready, .. } = pods::replicas(workload)?;
    let is_overdue = workload
        .condition("Progressing")
        .is_some_and(|it| it.is_false());
    let mut unready: Vec<&Object> = cluster.pods_of(&workload.into()).collect();
    unready.retain(|pod| pods::is_unready(pod));
    // While a roll-out waits for a new pod, the old ones keep the count full.
    let is_held = unready
        .iter()
        .any(|pod| pod.deleted_at().is_none() && pods::is_scheduled(pod));
    if ready >= wanted && !is_overdue && !is_held {
        return None;
    }
    let troubled = workload
        .conditions()
        .filter(|it| it.reading() == Reading::Bad);
    let onsets = unready.iter().filter_map(|pod| pods::unready_since(pod));
    let since = onsets
        .chain(troubled.clone().filter_map(|it| it.since()))
        .min();
    let mut said = Said::by(cluster, &unready);
    let refusal = victims::shortfall(cluster, workload).and_then(|it| it.refusal);
    said.complaints.extend(refusal);
    // A shortfall that nothing dates is a moment in a roll-out, unless nothing runs at all.
    let is_lasting = is_overdue
        || is_old(cluster, since)
        || (since.is_none() && ready == 0 && is_old(cluster, workload.created_at()));
    if !is_lasting && !said.is_foreboding(cluster, workload) {
        return None;
    }
    if said.complaints.is_empty() {
        let messages = troubled.map(|it| it.message());
        said.complaints
            .extend(messages.max_by_key(|it| joined::specificity(it.str())));
    }
    let title = match ready < wanted {
        true => format!("{workload} has {ready} of {wanted} pods ready"),
        false => format!("{workload} cannot finish its roll-out"),
    };
    let mut counts = [
        "numberReady",
        "readyReplicas",
        "unavailableReplicas",
        "replicas",
    ]
    .into_iter()
    .map(|key| workload.at("status").get(key));
    let count = counts
        .find(|it| it.exists())
        .unwrap_or(workload.at("spec.replicas"));
    let draft = (said.draft(workload, &title))
        .cite(Citation::field(count, format!("{ready} of {wanted} ready")))
        .severity(if ready == 0 {
            Severity::Error
        } else {
            Severity::Warning
        })
        .since(since);
    Some(if is_lasting {
        draft
    } else {
        draft.grace(PATIENCE)
    })
}

/// A static or bare pod, or one whose workload was not collected.
fn lone_pod<'a>(cluster: &Cluster<'a>, pod: &'a Object) -> Option<Draft> {
    // Guards mirror their static pod, and default catalogs never start without the internet.
    let is_expected =
        || pod.label("app").str() == "guard" || pod.label("olm.catalogSource").exists();
    if !pods::is_unready(pod) || is_expected() {
        return None;
    }
    let workload = victims::workload_of(cluster, pod);
    if cluster
        .model()
        .find(&workload)
        .and_then(pods::replicas)
        .is_some()
    {
        return None;
    }
    let (since, said) = (pods::unready_since(pod), Said::by(cluster, &[pod]));
    if let Some(reason) = unexplained_refusal(pod) {
        let draft = said.draft(pod, &format!("{workload} is stuck in {}", reason.str()));
        let draft = draft
            .subject(workload.to_string())
            .cite(Citation::field(reason, "it does not start"));
        return Some(draft.since(since).severity(Severity::Warning));
    }
    if !is_old(cluster, since) && !said.is_foreboding(cluster, pod) {
        return None;
    }
    let phase = pod.at("status.phase");
    let mut inits = pod.at("status.initContainerStatuses").items();
    let title = match phase.str() {
        "Pending" if inits.any(|it| it.get("restartCount").as_u64() > Some(0)) => {
            format!("{pod} cannot get past its init containers")
        }
        "Pending" => format!("{pod} is still pending"),
        _ => format!("{pod} is not ready"),
    };
    let is_static = pod.annotation("kubernetes.io/config.mirror").exists();
    let status = pod
        .condition("Ready")
        .map_or(phase, |it| it.node().get("status"));
    let draft = said
        .draft(pod, &title)
        .cite(Citation::field(status, "not ready"));
    let draft = draft.since(since).grace(PATIENCE);
    Some(draft.severity(if is_static {
        Severity::Error
    } else {
        Severity::Warning
    }))
}

/// The reason for which the kubelet cannot start a container, where its message is not there for
/// another check to read.
fn unexplained_refusal(pod: &Object) -> Option<Node<'_>> {
    let is_refusal = |reason: &str| reason.contains("Err") || reason.contains("Image");
    pods::container_statuses(pod)
        .map(|status| status.at("state.waiting"))
        .find(|waiting| is_refusal(waiting.get("reason").str()) && !waiting.get("message").exists())
        .map(|waiting| waiting.get("reason"))
}

fn is_old(cluster: &Cluster<'_>, since: Option<Timestamp>) -> bool {
    cluster.age(since).is_some_and(|age| age >= PATIENCE)
}

/// What is said of some unready pods, and by them.
struct Said<'a> {
    /// The most direct of each pod.
    complaints: Vec<Node<'a>>,
    words: Option<OwnWords>,
}

impl<'a> Said<'a> {
    fn by(cluster: &Cluster<'a>, unready: &[&'a Object]) -> Self {
        let best = |pod: &&'a Object| {
            let all = victims::complaints(cluster, pod);
            all.iter()
                .find(|it| !is_back_off(it))
                .or(all.first())
                .copied()
                .or(unexplained_refusal(pod))
        };
        Self {
            complaints: unready.iter().take(QUOTED_PODS).filter_map(best).collect(),
            words: unready
                .iter()
                .find_map(|pod| own_words::of_pod(cluster, pod)),
        }
    }

    /// Whether a young shortfall will not pass by itself. The platform's pods wait for each other
    /// in every install and update.
    fn is_foreboding(&self, cluster: &Cluster<'_>, object: &Object) -> bool {
        let is_settled = cluster.update().is_none();
        self.complaints.first().is_some_and(|it| {
            cluster.is_users_namespace(object.namespace())
                || (is_settled && joined::is_concrete(it.str()))
        })
    }

    fn draft(self, object: &Object, title: &str) -> Draft {
        let remedy = format!(
            "See what it waits for with {}, and start with the oldest warning about its pods in `{} get events`.",
            oc_command("describe", &object.into()),
            oc_in(object.namespace())
        );
        let mut draft = Draft::new(object, title).breaks(object).remedy(remedy);
        let first = self.complaints.first().filter(|it| !it.str().is_empty());
        if let Some(&reason) = first {
            // The scheduler goes on to say why preemption would not help either.
            let said = reason
                .str()
                .split(" preemption: ")
                .next()
                .unwrap_or_default();
            let titled = draft.title(format!("{title}: {}", joined::gist(said)));
            draft = titled.cite(Citation::field(reason, "why"));
        }
        let draft = self
            .complaints
            .iter()
            .map(|it| it.str())
            .fold(draft, Draft::quoting);
        match self.words {
            // A back-off or a failing probe only says that the program fails.
            Some(words)
                if first.is_none_or(|it| is_back_off(it) || it.str().contains(" probe ")) =>
            {
                let titled = draft.title(format!("{title}: {}", words.gist()));
                words.support(titled)
            }
            Some(words) => words.support(draft),
            None => draft,
        }
    }
}

fn is_back_off(message: &Node<'_>) -> bool {
    message.str().to_ascii_lowercase().starts_with("back-off")
}
