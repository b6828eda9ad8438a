//! Clients that cannot connect to the Kubernetes API.
//!
//! [`failure`] finds the failed connections, [`outage`] groups them in time and [`reach`] in space.
//! Each way to the API gets one finding, with its clients as victims.

mod failure;
mod outage;
mod reach;
mod wrapping;

use std::collections::{BTreeMap, BTreeSet};

use jiff::SignedDuration;
use mgsift_diagnosis::{Period, Tone};
use mgsift_engine::wording::{brief_duration, counted, listed};
use mgsift_engine::{
    Analyzer, Area, Cluster, Description, Draft, Layer, Needs, Persistence, Risk, Role, Severity,
    Sighting, Standing, Topic, Verdict, components, kinds,
};
use mgsift_logs::Burst;

use failure::{Endpoint, Failure};
use reach::Reach;

/// How long one API server may be away while it rolls out.
const ROLL_OUT: SignedDuration = SignedDuration::from_mins(6);
/// Pods stay Ready without the API, so an outage is an error once this many workloads report it.
const MANY_VICTIMS: usize = 3;

pub(super) struct ApiServerUnreachable;

impl Analyzer for ApiServerUnreachable {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "apiserver-unreachable",
            title: "Clients cannot connect to the Kubernetes API",
            area: Area::API_SERVER,
            severity: Severity::Error,
            role: Role::Cause,
            layer: Some(Layer::ApiServer),
            component: Some("kube-apiserver"),
            explanation: "Connections fail to the first address of the service network (172.30.0.1 \
                by default), or to a component's own API endpoint. Whoever reports it is a victim, \
                and the URL that it wanted does not matter. Refusals everywhere mean that no API \
                server is ready. Failures on one node point to its network, and in one namespace \
                to a network policy. Bursts of under a minute are normal during a roll-out or a \
                boot, and of a few minutes where a client has only one API server.",
            remedy: "Check that the API servers are ready and behind the Service: \
                `oc -n openshift-kube-apiserver get pods -l apiserver` and \
                `oc -n default get endpoints kubernetes`. If the API does not answer, run \
                `sudo crictl ps -a --name 'kube-apiserver|etcd'` on a control plane node and read \
                the logs of those containers.",
            risk: Risk::ReadOnly,
            references: vec![
                "https://github.com/okd-project/okd/issues/906",
                "https://github.com/okd-project/okd/issues/158",
                "openshift/runbooks alerts/cluster-kube-apiserver-operator/KubeAPIDown.md",
                "golang/go src/net/net.go",
                "k8s.io/kubectl/pkg/cmd/util/helpers.go",
            ],
        }
    }

    fn needs(&self) -> Needs {
        failure::needs()
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster.require_watched(&failure::SERVICE)?;
        let mut by_endpoint: BTreeMap<Endpoint<'_>, Vec<Failure<'_>>> = BTreeMap::new();
        let failures = failure::find(cluster).into_iter();
        for failure in failures.filter(|failure| !is_roll_out(cluster, failure)) {
            by_endpoint
                .entry(failure.endpoint)
                .or_default()
                .push(failure);
        }
        Ok(by_endpoint
            .iter()
            .filter_map(|(endpoint, failures)| report(cluster, *endpoint, failures))
            .collect())
    }
}

/// Whether the clients have only one API server, which an operator restarts for each revision.
fn has_one_server(cluster: &Cluster<'_>, endpoint: Endpoint<'_>) -> bool {
    (endpoint == Endpoint::Local || cluster.is_single_node())
        && cluster
            .get(&kinds::CLUSTER_OPERATOR, "", "kube-apiserver")
            .is_some()
}

fn is_roll_out(cluster: &Cluster<'_>, failure: &Failure<'_>) -> bool {
    let last = outage::last_burst(failure);
    has_one_server(cluster, failure.endpoint)
        && last.is_none_or(|window| window.length() < ROLL_OUT)
}

fn report(
    cluster: &Cluster<'_>,
    endpoint: Endpoint<'_>,
    failures: &[Failure<'_>],
) -> Option<Draft> {
    let (mut active, mut past): (Vec<Failure<'_>>, Vec<Failure<'_>>) = failures
        .iter()
        .partition(|failure| outage::standing(failure).is_active());
    if !active.iter().any(outage::is_known_to_be_current) {
        active.clear();
    }
    past.retain(|failure| outage::standing(failure) != Standing::Incidental);
    let mut windows = outage::windows(active.iter().chain(&past));
    let current = windows.last().copied().filter(|_| !active.is_empty());
    windows.retain(|window| window.count >= Persistence::USUAL.count || Some(*window) == current);
    let draft = if active.is_empty() {
        past.retain(|failure| outage::standing(failure) == Standing::Recovered);
        let title = format!("Clients could not reach {}", name(endpoint, past.first()?));
        let last = past
            .iter()
            .filter_map(|failure| failure.sighting.last_time())
            .max();
        witnessed(endpoint, title, &past)?
            .recovered(windows.last().map(|window| window.end).or(last))
    } else {
        ongoing(cluster, endpoint, &active)?
    };
    Some(with_windows(cluster, draft, &windows, current))
}

fn ongoing(
    cluster: &Cluster<'_>,
    endpoint: Endpoint<'_>,
    failures: &[Failure<'_>],
) -> Option<Draft> {
    let reach = Reach::of(cluster, endpoint, failures);
    let api = name(endpoint, failures.first()?);
    let title = match reach.clients() {
        Some(clients) => format!("{clients} cannot reach {api}"),
        None if failures.iter().any(Failure::is_refused) => {
            format!("Connections to {api} are refused")
        }
        None => format!("Connections to {api} get no answer"),
    };
    let mut draft = reach.blame(witnessed(endpoint, title, failures)?, failures);
    for failure in failures {
        draft = draft.breaks(Topic::Address(failure.address().into()));
        if failure.is_from_installer() {
            draft = draft.breaks(Topic::cluster_version());
        }
    }
    let sightings = || failures.iter().map(|failure| &failure.sighting);
    let workloads: BTreeSet<String> = sightings().map(Sighting::origin).collect();
    let lasted = outage::windows(failures.iter()).last().map(Burst::length);
    if endpoint != Endpoint::Local && workloads.len() >= MANY_VICTIMS && lasted >= Some(ROLL_OUT) {
        draft = draft.severity(Severity::Error);
    }
    if has_one_server(cluster, endpoint) {
        draft = draft.role(Role::Symptom);
    }
    if let Some((sighting, (group, range))) =
        sightings().find_map(|sighting| Some((sighting, wrapping::middleman(sighting)?)))
    {
        draft = draft
            .cite(sighting.cite_range(
                range,
                "this API's server made the call, and only passes the error on",
            ))
            .note(format!("The {group} API is the middleman, not the cause."));
    }
    Some(with_victims(draft, failures))
}

fn witnessed(endpoint: Endpoint<'_>, title: String, failures: &[Failure<'_>]) -> Option<Draft> {
    let subject = match endpoint {
        Endpoint::Service(address) => format!("API service {address}"),
        Endpoint::Local => "API server on localhost".into(),
        Endpoint::Named(host) => format!("API endpoint {host}"),
    };
    let sightings: Vec<Sighting<'_>> = failures.iter().map(|failure| failure.sighting).collect();
    Draft::new(subject, title).seen_with(&sightings, &outage::persistence(), |sighting| {
        let matched = sighting.range();
        let dial = sighting
            .text()
            .get(matched.clone())
            .and_then(|text| text.rfind("dial tcp"));
        sighting.cite_range(
            matched.start + dial.unwrap_or(0)..matched.end,
            "the connection to the API fails",
        )
    })
}

fn name(endpoint: Endpoint<'_>, failure: &Failure<'_>) -> String {
    match endpoint {
        Endpoint::Service(address) => format!("the Kubernetes API service at {address}"),
        Endpoint::Local => format!("the local API server at {}", failure.address()),
        Endpoint::Named(host) => format!("the Kubernetes API at {host}"),
    }
}

fn with_victims(mut draft: Draft, failures: &[Failure<'_>]) -> Draft {
    let mut victims: BTreeSet<String> = BTreeSet::new();
    for Failure { sighting, .. } in failures {
        let speaker = sighting.speaker();
        if let Some((name, range)) = wrapping::victim(sighting) {
            if victims.insert(name.into()) {
                draft = draft
                    .breaks(Topic::operator(name))
                    .cite(sighting.cite_range(range, "this operator is a victim"));
            }
        } else if let Some((_, name)) = speaker
            .as_ref()
            .and_then(|speaker| speaker.as_object(&kinds::CLUSTER_OPERATOR))
        {
            victims.insert(name.into());
        } else if let Some(operator) = components::operator_of(sighting.namespace()) {
            victims.insert(operator.name.into());
        }
    }
    match victims.len() {
        0 => draft,
        1 => draft.note(format!(
            "The {} operator is a victim, not the cause.",
            listed(victims, 1)
        )),
        _ => draft.note(format!(
            "These operators are victims, not causes: {}.",
            listed(victims, 8)
        )),
    }
}

fn with_windows(
    cluster: &Cluster<'_>,
    mut draft: Draft,
    windows: &[Burst],
    current: Option<Burst>,
) -> Draft {
    let (outages, brief): (Vec<&Burst>, Vec<&Burst>) =
        (windows.iter()).partition(|window| outage::is_outage(window) || Some(**window) == current);
    let longest = outages.iter().max_by_key(|window| window.length());
    if let Some(longest) = longest.filter(|window| window.length().is_positive()) {
        let (length, start) = (
            brief_duration(longest.length()),
            longest.start.strftime("%H:%M:%S"),
        );
        draft = draft.note(match outages.len() {
            1 => format!("The outage began at {start} UTC, and failures span {length}."),
            count => format!(
                "There were {}. The longest began at {start} UTC and spans {length}.",
                counted(count, "outage")
            ),
        });
    }
    if !brief.is_empty() {
        let failures: u64 = brief.iter().map(|window| window.count).sum();
        draft = draft.note(format!(
            "{} came in {}, as when an API server restarts.",
            counted(failures, "failed connection"),
            counted(brief.len(), "small burst")
        ));
    }
    let charted = outages.into_iter().filter(|_| outage::is_dated(cluster));
    charted.fold(draft, |draft, window| {
        draft.period(Period {
            start: window.start,
            end: (Some(*window) != current).then_some(window.end),
            label: counted(window.count, "failed connection"),
            tone: Tone::Down,
        })
    })
}
