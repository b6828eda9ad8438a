//! `probe-mismatch`

use mgsift_cluster::is_same;
use mgsift_engine::wording::{listed, phrase};
use mgsift_engine::{
    Area, Citation, Cluster, Detail, Draft, Node, Risk, Role, joined, kinds, pods,
};

use super::listening::{self, PROBES};
use crate::check::Check;
use crate::commands::means_of_editing;
use crate::containers::PodContainer;
use crate::own_words::{self, Weight};
use crate::victims;

pub(crate) static CHECK: Check = Check {
    id: "probe-mismatch",
    title: "A probe does not fit its container",
    area: Area::WORKLOADS,
    role: Role::Cause,
    explanation: "A container is kept unready or is restarted, though it reports no error of its own, because its probe tries a port on which it does not listen, speaks another protocol, asks for a path or a command that it does not have, or gives it only seconds to start. A probe that gets a server error, or whose program is failing, is right and is not blamed.",
    remedy: "Correct the probe.",
    risk: Risk::Disruptive,
    references: &["k8s.io/kubernetes/pkg/kubelet/prober/prober.go"],
    reads: &[&kinds::POD],
    find,
};

/// What Go's HTTP client says when the other side speaks something else.
const WRONG_PROTOCOL: [&str; 5] = [
    "server gave HTTP response to HTTPS client",
    "malformed HTTP",
    "does not look like a TLS handshake",
    "HTTP request to an HTTPS server",
    "error reading server preface",
];
/// Few programs are sure to start within this many seconds.
const HASTY: u64 = 10;

fn find(cluster: &Cluster<'_>) -> Vec<Draft> {
    let running = cluster
        .objects(&kinds::POD)
        .filter(|pod| !pods::is_finished(pod) && pod.deleted_at().is_none());
    let troubled = running
        .flat_map(PodContainer::all_of)
        .filter(|it| (it.is_running() && it.is_failing()) || it.looping(cluster).is_some());
    troubled
        .filter_map(|it| of_container(cluster, it))
        .collect()
}

struct Probe<'a> {
    container: PodContainer<'a>,
    /// `startup`, `liveness` or `readiness`.
    kind: &'static str,
    spec: Node<'a>,
    /// The kubelet's newest report of its failure.
    failure: Option<Node<'a>>,
}

/// What is wrong with a probe, as a predicate, and the fields that show it.
type Fault = (String, Vec<Citation>);

fn of_container<'a>(cluster: &Cluster<'a>, container: PodContainer<'a>) -> Option<Draft> {
    let death = container.death();
    let was_stopped = matches!(
        death.get("exitCode").as_i64(),
        None | Some(0 | 2 | 137 | 143)
    );
    let words = own_words::find(cluster, container);
    let dies_by_itself = words.as_ref().is_some_and(|it| {
        it.weight == Weight::Fatal || (!was_stopped && it.weight == Weight::Last)
    });
    if dies_by_itself || death.get("reason").str() == "OOMKilled" {
        return None;
    }
    let (spec, said) = (
        container.spec(cluster)?,
        victims::complaints(cluster, container.pod),
    );
    let probes = PROBES
        .iter()
        .filter(|name| spec.get(name).exists())
        .map(|name| {
            let kind = name.trim_end_matches("Probe");
            let reports = |it: &&Node<'_>| {
                it.str()
                    .to_ascii_lowercase()
                    .starts_with(&format!("{kind} probe"))
            };
            Probe {
                container,
                kind,
                spec: spec.get(name),
                failure: said.iter().find(reports).copied(),
            }
        });
    let probes: Vec<Probe<'_>> = probes.collect();
    let is_silent = words.is_none();
    let suspected = || {
        probes.iter().filter(|it| {
            it.failure.is_some() || (said.is_empty() && is_silent && it.fits_the_symptom())
        })
    };
    let found = |judge: &dyn Fn(&Probe<'a>) -> Option<Fault>| {
        suspected().find_map(|it| Some((it, judge(it)?)))
    };
    let (probe, (fault, citations)) = found(&|it| it.wrong_port(cluster, &probes, is_silent))
        .or_else(|| found(&|it| it.wrong_request(&probes)))
        .or_else(|| found(&|it| it.too_hasty(cluster).filter(|_| is_silent && was_stopped)))?;
    let subject = container.subject(cluster);
    let title = format!("The {} probe of c{} {fault}", probe.kind, &subject[1..]);
    let report = probe
        .failure
        .map(|it| Citation::field(it, "the probe fails"));
    let draft = (citations.into_iter().chain(report))
        .fold(Draft::new(&subject, title), Draft::cite)
        .detail(Detail::Underlies)
        .remedy(format!(
            "Correct the probe with {}.",
            means_of_editing(&victims::workload_of(cluster, container.pod))
        ));
    Some(victims::stops(cluster, container.pod, draft))
}

impl<'a> Probe<'a> {
    /// For a pod whose events were not collected.
    fn fits_the_symptom(&self) -> bool {
        (self.kind == "readiness") == (self.container.restarts() == 0)
    }

    fn says(&self, words: &[&str]) -> bool {
        let text = self.failure.map_or("", Node::str);
        words.iter().any(|word| text.contains(word))
    }

    fn wrong_port(&self, cluster: &Cluster<'a>, all: &[Self], is_silent: bool) -> Option<Fault> {
        let (port, pod) = (listening::probed_port(self.spec)?, self.container.pod);
        let holder = Some(cluster.model().with_containers(pod));
        let declared = listening::declared(holder.filter(|it| listening::would_show(it, port))?);
        let is_answered = self.says(&["statuscode", "NOT_SERVING"]) || self.says(&WRONG_PROTOCOL);
        // With several containers, the report may be of another one's probe.
        let is_its = self.failure.is_none() || port.as_u64().is_none() || self.says(&[port.str()]);
        let is_known = declared.iter().any(|it| listening::is_meant(*it, port));
        if is_answered || !is_its || is_known || listening::is_mentioned(cluster, pod, port.str()) {
            return None;
        }
        let passing = all
            .iter()
            .filter(|it| it.failure.is_none() && self.failure.is_some());
        let mut others: Vec<Node<'_>> = passing
            .filter_map(|it| listening::probed_port(it.spec))
            .collect();
        others.retain(|it| it.str() != port.str());
        // Many programs have an undeclared port for health, which is shut while they are unwell.
        let is_new = self
            .previous(cluster)
            .and_then(listening::probed_port)
            .is_some_and(|it| it.str() != port.str());
        let is_shared = all
            .iter()
            .filter_map(|it| listening::probed_port(it.spec))
            .filter(|it| it.str() == port.str())
            .count()
            > 1;
        let is_proven = cluster
            .model()
            .siblings(pod)
            .into_iter()
            .any(|it| pods::is_ready(it) && it.owner() == pod.owner());
        let is_users = cluster.is_users_namespace(pod.namespace());
        if is_proven || !(is_new || !others.is_empty() || (is_silent && (is_users || !is_shared))) {
            return None;
        }
        let own = self
            .container
            .spec(cluster)?
            .get("ports")
            .items()
            .map(|it| it.get("containerPort"));
        let mut known: Vec<Node<'_>> = own.collect();
        if known.is_empty() {
            let services = cluster.model().fronts(&pod.into()).into_iter();
            known = services
                .flat_map(|it| it.from.root().all_at("spec.ports.*.targetPort"))
                .chain(others)
                .collect();
            known.truncate(1);
        }
        known.retain(|it| it.str() != port.str());
        let citations = vec![
            Citation::field(port, "the probe tries this"),
            Citation::field(*known.first()?, "the container listens here"),
        ];
        let numbers = phrase(&listed(known.iter().map(|it| it.str()), 3), 60);
        Some((
            format!(
                "tries port {}, but it listens on {numbers}",
                phrase(port.str(), 40)
            ),
            citations,
        ))
    }

    fn wrong_request(&self, all: &[Self]) -> Option<Fault> {
        let (http, failure) = (self.spec.get("httpGet"), self.failure?);
        let port = listening::probed_port(self.spec).map_or("", Node::str);
        let cite = |field| vec![Citation::field(field, "what the probe sends")];
        let grpc = all
            .iter()
            .map(|it| it.spec.get("grpc"))
            .find(|it| it.get("port").str() == port);
        let is_refused = self.says(&["connection refused", "statuscode", "Client.Timeout"]);
        if let Some(grpc) = grpc.filter(|it| it.exists() && http.exists() && !is_refused) {
            let mut citations = cite(http);
            citations.push(Citation::field(grpc, "another probe speaks gRPC there"));
            Some((
                format!(
                    "speaks HTTP to port {}, which serves gRPC",
                    phrase(port, 40)
                ),
                citations,
            ))
        } else if self.says(&WRONG_PROTOCOL) {
            let fault = format!(
                "speaks the wrong protocol to port {}: {}",
                phrase(port, 40),
                joined::gist(failure.str())
            );
            Some((fault, cite(self.spec)))
        } else if http.exists() && self.says(&["statuscode: 404", "statuscode: 405"]) {
            let path = phrase(http.get("path").as_str().unwrap_or("/"), 80);
            Some((
                format!("asks for {path}, which it does not serve"),
                cite(http.get("path")),
            ))
        } else if self.says(&["executable file", "command not found"])
            && self.spec.get("exec").exists()
        {
            let command = self.spec.at("exec.command");
            Some((
                format!(
                    "runs a command that its image lacks: {}",
                    joined::gist(failure.str())
                ),
                cite(command),
            ))
        } else {
            None
        }
    }

    fn too_hasty(&self, cluster: &Cluster<'a>) -> Option<Fault> {
        let seconds = |probe: Node<'_>| {
            let setting = |key, default| probe.get(key).as_u64().unwrap_or(default);
            let retries = setting("failureThreshold", 3).saturating_sub(1);
            setting("initialDelaySeconds", 0)
                .saturating_add(retries.saturating_mul(setting("periodSeconds", 10)))
        };
        let is_first = self.kind == "startup"
            || (self.kind == "liveness"
                && !self.container.spec(cluster)?.get("startupProbe").exists());
        let allowed = seconds(self.spec);
        let was_cut = self
            .previous(cluster)
            .is_some_and(|it| it.exists() && seconds(it) > allowed);
        let never_answered = self.says(&["connection refused", "failed to connect"]);
        (is_first
            && never_answered
            && self.container.restarts() > 0
            && (allowed < HASTY || was_cut))
            .then(|| {
                let citations = vec![Citation::field(
                    self.spec,
                    "its delay, period and threshold",
                )];
                (
                    format!("kills it after {allowed}s, before it has begun to listen"),
                    citations,
                )
            })
    }

    /// This probe in the revision before, if that differs.
    fn previous(&self, cluster: &Cluster<'a>) -> Option<Node<'a>> {
        let revision = cluster.model().last_revision(self.container.pod)?;
        let mut containers = pods::containers(pods::template(revision.previous)?);
        let container = containers.find(|it| it.get("name").str() == self.container.name())?;
        Some(container.get(&format!("{}Probe", self.kind))).filter(|it| !is_same(*it, self.spec))
    }
}
