//! The ConfigMap from which aggregated API servers learn to trust kube-apiserver's proxy.
//!
//! [`contents`] judges the ConfigMap itself, and [`readers`] those who may not read it. When the
//! ConfigMap was collected it decides, and messages only add evidence.

mod apis;
mod contents;
mod readers;

use std::sync::LazyLock;

use jiff::SignedDuration;
use mgsift_engine::wording::listed;
use mgsift_engine::{
    Analyzer, Area, Channel, Citation, Cluster, Description, Draft, Layer, Needs, Object,
    Persistence, Risk, Role, Severity, Sighting, Verdict, Watch, group_by, kinds,
};
use mgsift_index::{Presence, Proof};

use contents::{CA_KEY, PROXY_KEYS};

const NAMESPACE: &str = "kube-system";
const NAME: &str = "extension-apiserver-authentication";
const SUBJECT: &str = "ConfigMap kube-system/extension-apiserver-authentication";
const REMEDY: &str = r#"Delete the ConfigMap only if kube-apiserver is given the right CA, which `oc -n openshift-kube-apiserver get configmap aggregator-client-ca -o yaml` shows. Save a copy, have it written afresh from the `--requestheader-*` flags with `oc -n kube-system delete configmap extension-apiserver-authentication --ignore-not-found`, then restart the aggregated API servers."#;
const NO_PROXY_REMEDY: &str = "Give the API server a front-proxy CA: the `--requestheader-*` flags, or on OpenShift 3 `authConfig.requestHeader` and `aggregatorConfig` in master-config.yaml. On OpenShift 4 the CA comes from `oc -n openshift-kube-apiserver get configmap aggregator-client-ca -o yaml`. Restart the API server, which then fills in the ConfigMap, and then the aggregated API servers.";

static LACKS_KEY: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(concat!(
        r#"(?:missing content for CA bundle "client-ca::kube-system::extension-apiserver-authentication::"#,
        r#"|cluster doesn't provide )(?P<key>(?:requestheader-)?client-ca-file)"?"#
    ))
});
/// The plural is the API server's own answer. The singular comes from a cache, which is empty at start.
static NOT_FOUND: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(r#"configmap(?P<plural>s)? "extension-apiserver-authentication" not found"#)
});
static UNPARSABLE: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(concat!(
        "(?:extension-apiserver-authentication|request-header-client-ca-file|request header authentication config)",
        ".*: (?:data does not contain any valid RSA or ECDSA certificates|x509: malformed|invalid character|json: cannot unmarshal|unexpected end of JSON)"
    ))
});
static WRONG_NAME: LazyLock<Watch> =
    LazyLock::new(|| Watch::new(r"x509: subject with cn=(?P<name>\S+) is not in the allowed list"));
/// A verbose client prints the ConfigMap that it was sent.
static PRINTED: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(r#""name":"extension-apiserver-authentication".*(?P<data>"data":\{[^}]*\})"#)
        .keyed_by(&[])
        .on(&[Channel::Logs])
});

pub(super) struct AggregatorCa;

impl Analyzer for AggregatorCa {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "aggregator-ca",
            title: "Aggregated API servers cannot get the request-header CA",
            area: Area::API_SERVER,
            severity: Severity::Error,
            role: Role::Cause,
            layer: None,
            component: None,
            explanation: "kube-apiserver publishes its front-proxy CA and header names in the ConfigMap kube-system/extension-apiserver-authentication. If that is missing, lacks a key, or holds a CA that is empty, unparsable or expired, aggregated API servers fail to start or reject every user, and routes, OAuth and metrics go with them. A single server fails in the same way when it lacks the Role that lets it read the ConfigMap. The keys are missing for a while early in an install, and a starting process may once say \"not found\" because its cache is empty. A read that fails on the network is left to apiserver-unreachable.",
            remedy: REMEDY,
            risk: Risk::Destructive,
            references: vec![
                "https://github.com/kubernetes/kubernetes/blob/master/staging/src/k8s.io/apiserver/pkg/server/options/authentication.go",
                "k8s.io/apiserver/pkg/authentication/request/headerrequest/requestheader_controller.go",
                "k8s.io/apiserver/pkg/authentication/request/x509/x509.go",
            ],
        }
    }

    fn needs(&self) -> Needs {
        Needs::watching(&[&LACKS_KEY, &NOT_FOUND, &UNPARSABLE, &WRONG_NAME, &PRINTED])
            .kinds([&kinds::CONFIG_MAP, &kinds::API_SERVICE, &kinds::SERVICE])
            .and(readers::needs())
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let faults = match cluster
            .index()
            .presence(&kinds::CONFIG_MAP, NAMESPACE, NAME)
        {
            Presence::Present(map) => of_contents(cluster, map),
            Presence::Absent(Proof::List(listing)) if is_missed(cluster) => {
                let draft = Draft::new(SUBJECT, format!("{SUBJECT} does not exist")).cite(
                    Citation::listing(listing, format!("this whole list lacks {NAME}")),
                );
                vec![with_complaints(cluster, draft)]
            }
            _ => {
                cluster.require_watched(&LACKS_KEY)?;
                of_messages(cluster)
            }
        };
        let shared = faults.into_iter().chain(wrong_name(cluster)).map(|draft| {
            let installing = cluster.install();
            let draft = match installing {
                Some(install) => draft
                    .since(install.started_at)
                    .grace(SignedDuration::from_mins(20)),
                None => draft,
            };
            apis::with_victims(
                cluster,
                draft.component("kube-apiserver").layer(Layer::ApiServer),
            )
        });
        Ok(shared.chain(readers::drafts(cluster)).collect())
    }
}

/// No cluster has an empty `kube-system`, so a list without that namespace is only an excerpt.
fn is_missed(cluster: &Cluster<'_>) -> bool {
    let neighbours = cluster.index().objects_in(&kinds::CONFIG_MAP, NAMESPACE);
    !neighbours.is_empty() || !cluster.sightings(&NOT_FOUND).is_empty()
}

fn of_contents(cluster: &Cluster<'_>, map: &Object) -> Vec<Draft> {
    let mut faults = contents::faults(map, cluster.now()).into_iter();
    let Some(worst) = faults.next() else {
        let said = complaints(cluster);
        let past =
            |draft: Draft| draft.recovered(said.iter().filter_map(Sighting::last_time).max());
        let sound = Citation::key(map.at("data").get(CA_KEY), "the CA is in place now");
        let drafts = of_messages(cluster).into_iter();
        return drafts
            .map(|draft| past(draft).cite(sound.clone()))
            .collect();
    };
    let mut draft = Draft::new(SUBJECT, format!("{SUBJECT} {}", worst.what)).cite(worst.citation);
    if !map.at("data").get(CA_KEY).exists() {
        draft = draft.risk(Risk::Disruptive).remedy(NO_PROXY_REMEDY);
    }
    for fault in faults {
        draft = draft
            .note(format!("It also {}.", fault.what))
            .cite(fault.citation);
    }
    vec![with_complaints(cluster, draft.since(worst.since)).severity(worst.severity)]
}

/// Adds the messages about a fault that the ConfigMap itself proves.
fn with_complaints(cluster: &Cluster<'_>, draft: Draft) -> Draft {
    let mut said = cluster.sightings(&NOT_FOUND);
    said.retain(|_| cluster.get(&kinds::CONFIG_MAP, NAMESPACE, NAME).is_none());
    said.extend(cluster.sightings(&LACKS_KEY));
    said.extend(cluster.sightings(&UNPARSABLE));
    let label = "a reader cannot use the ConfigMap";
    let seen = draft.clone().seen(&said, &Persistence::ONCE, label);
    seen.unwrap_or(draft).active().severity(Severity::Error)
}

/// The messages that mean a fault by themselves.
fn complaints<'a>(cluster: &'a Cluster<'_>) -> Vec<Sighting<'a>> {
    let mut said = cluster.sightings(&NOT_FOUND);
    said.retain(|sighting| {
        let times = sighting.first_time().zip(sighting.last_time());
        !sighting.capture("plural").is_empty()
            || is_all_that_was_pasted(sighting)
            || times
                .is_some_and(|(first, last)| last.duration_since(first) >= Persistence::USUAL.span)
    });
    said.extend(cluster.sightings(&LACKS_KEY));
    said.extend(cluster.sightings(&UNPARSABLE));
    said
}

/// A starting process goes on to other things. Someone who quotes only this line was stopped by it.
fn is_all_that_was_pasted(sighting: &Sighting<'_>) -> bool {
    let mut tail = sighting.log().into_iter().flat_map(|log| log.scan.tail());
    sighting.is_pasted() && tail.all(|line| line.level().is_none() || line.text.contains(NAME))
}

fn of_messages(cluster: &Cluster<'_>) -> Vec<Draft> {
    let fault_of = |sighting: &Sighting<'_>| match sighting.capture("key") {
        "" if sighting.matched().ends_with("not found") => "does not exist".into(),
        "" => "holds a value that cannot be parsed".into(),
        key => format!("lacks {}", key.to_ascii_lowercase()),
    };
    let groups = group_by(complaints(cluster), fault_of);
    // Of drafts that are equally grave the first speaks, and `lacks requestheader…` sorts last.
    let drafts = groups.into_iter().rev().filter_map(|(fault, group)| {
        let draft = Draft::new(SUBJECT, format!("{SUBJECT} {fault}"));
        let draft = draft.seen(
            &group,
            &Persistence::USUAL,
            "a reader cannot use the ConfigMap",
        )?;
        Some(match fault.ends_with(CA_KEY) {
            true => with_printed_copy(
                cluster,
                draft.risk(Risk::Disruptive).remedy(NO_PROXY_REMEDY),
            ),
            false => draft,
        })
    });
    drafts.collect()
}

fn with_printed_copy(cluster: &Cluster<'_>, draft: Draft) -> Draft {
    let printed = cluster.sightings(&PRINTED);
    let Some(copy) = printed
        .iter()
        .find(|it| !it.capture("data").contains("requestheader-"))
    else {
        return draft;
    };
    draft
        .cite(copy.cite_capture("data", "the ConfigMap as it was sent, with no requestheader key"))
        .note(format!(
            "The API server was never given a front-proxy CA, as on a cluster upgraded from before aggregation: a fresh one also has {}.",
            listed(PROXY_KEYS, PROXY_KEYS.len())
        ))
}

fn wrong_name(cluster: &Cluster<'_>) -> Option<Draft> {
    // Where one CA signs everything, these are tried as the proxy first, and then let in as themselves.
    const CLIENTS: [&str; 4] = [
        "system:kube-",
        "system:node:",
        "system:admin",
        "kubernetes-admin",
    ];
    let mut said = cluster.sightings(&WRONG_NAME);
    said.retain(|it| {
        !CLIENTS
            .iter()
            .any(|client| it.capture("name").starts_with(client))
    });
    let name = said.iter().max_by_key(|it| it.last_time())?.capture("name");
    let title =
        format!("The proxy's certificate name {name} is not among requestheader-allowed-names");
    Draft::new(SUBJECT, title)
        .risk(Risk::Disruptive).remedy("Give kube-apiserver a proxy client certificate with an allowed name, or add this one to `--requestheader-allowed-names`. The allowed names are in `oc -n kube-system get configmap extension-apiserver-authentication -o yaml`.")
        .seen(&said, &Persistence::USUAL, "the proxied request is rejected")
}
