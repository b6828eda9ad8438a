//! Targets that Prometheus cannot scrape.
//!
//! The file shows one scrape of each, and most clusters have a few that fail. So a target counts
//! only if its pod has long been ready, and no other Prometheus reaches it.

use std::collections::{BTreeMap, BTreeSet};

use jiff::SignedDuration;
use mgsift_cluster::{CallFailure, nodes};
use mgsift_engine::wording::{counted, listed, phrase};
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Draft, Layer, Missing, Needs, Risk, Role,
    Severity, Topic, Unchecked, Verdict, components, joined, kinds,
};
use mgsift_index::{AttachmentKind, Presence, Target, TargetHealth};

use super::alerts::{self, Alert};

const STARTING: SignedDuration = SignedDuration::from_mins(10);
/// So many unrelated jobs do not fail on one node by chance.
const JOBS_OF_A_NODE: usize = 3;
const CITED_TARGETS: usize = 3;

pub(super) struct TargetDown;

impl Analyzer for TargetDown {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "scrape-target-down",
            title: "Prometheus cannot scrape a target whose pod is ready",
            area: Area::MONITORING,
            severity: Severity::Warning,
            role: Role::Symptom,
            layer: Some(Layer::Applications),
            component: None,
            explanation: "The target's metrics are missing, so the alerts on them cannot fire. It is a warning when a whole job of the core platform is down, as both replicas or the TargetDown alert confirm, or when several jobs get no answer from one ready node, which points to its network. Otherwise it is worth knowing. Targets on pods that are new, unready or gone, or on nodes that are down, are left out.",
            remedy: "Compare the job's ServiceMonitor with the port, the path and the certificate that its pods serve.",
            risk: Risk::ReadOnly,
            references: vec!["openshift/must-gather collection-scripts/gather_monitoring"],
        }
    }

    fn needs(&self) -> Needs {
        Needs::default().attachment(AttachmentKind::PrometheusTargets)
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let files = cluster
            .index()
            .attachments_of(AttachmentKind::PrometheusTargets);
        if files.clone().next().is_none() {
            return Err(Unchecked::NotCollected(Missing {
                what: "Prometheus' targets".into(),
                command: "oc adm must-gather".into(),
            }));
        }
        if !files.clone().any(|file| file.may_have_down_targets()) {
            return Ok(Vec::new());
        }
        let mut scrapes: BTreeMap<_, Scrapes<'_>> = BTreeMap::new();
        for target in files.flat_map(|file| file.targets()) {
            scrapes
                .entry((target.pool(), target.url()))
                .or_default()
                .0
                .push(target);
        }
        let job_of =
            |it: Target<'_>| (it.label("namespace").to_owned(), it.label("job").to_owned());
        let (down, rest): (Vec<_>, Vec<_>) = scrapes.values().partition(|it| it.is_down());
        let working = BTreeSet::from_iter(rest.iter().map(|it| job_of(it.target())));
        let mut down = Vec::from_iter(
            down.into_iter()
                .filter(|it| should_answer(cluster, it.target())),
        );
        let mut drafts = silent_nodes(&mut down);
        let mut by_job: BTreeMap<_, Vec<&Scrapes<'_>>> = BTreeMap::new();
        for scrapes in down {
            by_job
                .entry(job_of(scrapes.target()))
                .or_default()
                .push(scrapes);
        }
        let alerts = alerts::firing(cluster).unwrap_or_default();
        drafts.extend(
            by_job
                .iter()
                .map(|(job, down)| of_job(down, !working.contains(job), &alerts)),
        );
        Ok(drafts)
    }
}

/// One target, as each Prometheus saw it.
#[derive(Default)]
struct Scrapes<'a>(Vec<Target<'a>>);

impl<'a> Scrapes<'a> {
    fn target(&self) -> Target<'a> {
        self.0[0]
    }

    fn is_down(&self) -> bool {
        self.0.iter().all(|it| it.health() == TargetHealth::Down)
    }

    fn is_confirmed(&self) -> bool {
        self.0.len() > 1
    }

    fn cite(&self) -> impl Iterator<Item = Citation> {
        let label = |it: &Target<'_>| format!("the last scrape of {}", phrase(it.label("job"), 80));
        self.0
            .iter()
            .map(move |it| Citation::field(it.error(), label(it)))
    }
}

fn should_answer(cluster: &Cluster<'_>, target: Target<'_>) -> bool {
    let is_settled = |object: &mgsift_engine::Object| {
        let ready = object
            .true_condition("Ready")
            .filter(|_| object.deleted_at().is_none());
        ready.is_some_and(|ready| !cluster.is_recent(ready.since(), STARTING))
    };
    let pod = match target.label("pod") {
        "" => Presence::NotCollected,
        pod => cluster
            .index()
            .presence(&kinds::POD, target.label("namespace"), pod),
    };
    let node = target
        .node()
        .and_then(|it| cluster.get(&kinds::NODE, "", it));
    node.is_none_or(|node| is_settled(node) && !nodes::is_cordoned(node))
        && match pod {
            Presence::Present(pod) => is_settled(pod),
            Presence::Absent(_) => false,
            Presence::NotCollected => true,
        }
}

/// Takes out the targets that get no answer, where several jobs of one node do and other nodes answer.
fn silent_nodes(down: &mut Vec<&Scrapes<'_>>) -> Vec<Draft> {
    let is_silent = |it: &Scrapes<'_>| {
        let error = it.target().error().str();
        error.contains("no route to host")
            || CallFailure::told_by(error) == Some(CallFailure::TimedOut)
    };
    let mut by_node: BTreeMap<&str, Vec<&Scrapes<'_>>> = BTreeMap::new();
    for &scrapes in down.iter().filter(|it| is_silent(it)) {
        if let Some(node) = scrapes.target().node() {
            by_node.entry(node).or_default().push(scrapes);
        }
    }
    let jobs = |silent: &[&Scrapes<'_>]| {
        BTreeSet::from_iter(silent.iter().map(|it| it.target().label("job").to_owned()))
    };
    by_node.retain(|_, silent| jobs(silent).len() >= JOBS_OF_A_NODE);
    down.retain(|it| {
        !(is_silent(it)
            && it
                .target()
                .node()
                .is_some_and(|it| by_node.contains_key(it)))
    });
    let drafts = by_node.iter().map(|(node, silent)| {
        let title = format!(
            "Prometheus gets no answer from {} on {}, though the node is ready",
            counted(silent.len(), "target"),
            phrase(node, 253)
        );
        Draft::new(Topic::node(node), title)
            .cite_all(silent.iter().take(CITED_TARGETS).flat_map(|it| it.cite()))
            .note(format!("Their jobs are {}.", phrase(&listed(jobs(silent), 4), 200)))
            .layer(Layer::Network)
            .component("Networking / cluster-network-operator")
            .suspects_all([Topic::NodeNetwork((*node).into()), Topic::node(node)])
            .remedy("Check the pod network between this node and those of Prometheus, and that firewalls pass TCP 9000 to 9999 and 10250 to 10259 between nodes.")
    });
    drafts.collect()
}

fn of_job(down: &[&Scrapes<'_>], is_whole: bool, alerts: &[Alert<'_>]) -> Draft {
    let first = down[0].target();
    let (namespace, job) = (first.label("namespace"), first.label("job"));
    let alert = alerts.iter().find(|it| {
        (it.name(), it.label("namespace"), it.label("job")) == ("TargetDown", namespace, job)
    });
    let error = first.error().str();
    let subject = phrase(&format!("job {job} of {namespace}"), 200);
    let share = match is_whole {
        true => subject.clone(),
        false => format!("{} of {subject}", counted(down.len(), "target")),
    };
    let title = format!("Prometheus cannot scrape {share}: {}", joined::gist(error));
    let pods = down
        .iter()
        .map(|it| it.target().label("pod"))
        .filter(|it| !it.is_empty());
    let is_core = components::operator_of(namespace).is_some() || namespace == "kube-system";
    let is_sure = alert.is_some() || down.iter().all(|it| it.is_confirmed());
    Draft::new(subject, title)
        .cite_all(down.iter().take(CITED_TARGETS).flat_map(|it| it.cite()))
        .cite_all(alert.map(|it| Citation::field(it.name_field(), "it is firing for this job")))
        .since(alert.and_then(|it| it.since()))
        .concerns(Topic::object(
            &kinds::SERVICE,
            namespace,
            first.label("service"),
        ))
        .suspects_all(pods.map(|pod| Topic::object(&kinds::POD, namespace, pod)))
        .remedy(advice(error))
        .severity(match is_core && is_whole && is_sure {
            true => Severity::Warning,
            false => Severity::Info,
        })
}

fn advice(error: &str) -> &'static str {
    let says = |words: &[&str]| words.iter().any(|word| error.contains(word));
    if says(&["x509:", "tls:", "HTTP response to HTTPS"]) {
        "Compare the scheme and the tlsConfig of the ServiceMonitor with the certificate that the pod serves."
    } else if says(&["HTTP status 401", "HTTP status 403"]) {
        "Check that the ServiceMonitor sends a token or a client certificate, and that the pod's proxy allows the prometheus-k8s account to get /metrics."
    } else if says(&["connection refused", "HTTP status 404"]) {
        "Compare the port and the path of the ServiceMonitor with those that the pod serves metrics on."
    } else if says(&["deadline exceeded", "i/o timeout"]) {
        "Check that the namespace's network policies admit openshift-monitoring, and that the pod answers within the scrape's timeout."
    } else {
        "Read the log of the container that serves the metrics, and compare what it serves with the limits and settings of the ServiceMonitor."
    }
}
