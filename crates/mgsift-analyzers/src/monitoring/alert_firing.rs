//! Firing alerts, as symptoms of whatever else is found on the objects that they name.
//!
//! An alert is taken for a cause only when it is all that tells of a failing operator's pod.

use std::collections::{BTreeMap, BTreeSet};

use mgsift_engine::wording::{counted, phrase};
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Draft, Layer, Missing, Risk, Role, Severity,
    Topic, Unchecked, Verdict,
};

use super::alerts::{self, Alert};

/// Always on, advice, or expected without internet access.
const SILENT: &[&str] = &[
    "Watchdog",
    "AlertmanagerReceiversNotConfigured",
    "UpdateAvailable",
    "CannotRetrieveUpdates",
    "ClusterNotUpgradeable",
    "TechPreviewNoUpgrade",
    "InsightsDisabled",
    "SimpleContentAccessNotAvailable",
    "SamplesImagestreamImportFailing",
    "SamplesRetriesMissingOnImagestreamImportFailing",
];
/// Critical alerts that measure an outage itself, and not a risk or a failed scrape.
const OUTAGES: &[&str] = &["etcdNoLeader", "HAProxyDown"];
/// Warnings of an outage to come, from metrics that nothing else in an archive shows.
const FOREWARNINGS: &[&str] = &[
    "etcdHighFsyncDurations",
    "etcdHighCommitDurations",
    "etcdMemberCommunicationSlow",
    "ExtremelyHighIndividualControlPlaneCPU",
    "KubePersistentVolumeFillingUp",
    "NodeClockNotSynchronising",
    "NodeClockSkewDetected",
    "NodeFilesystemAlmostOutOfFiles",
    "NodeFilesystemAlmostOutOfSpace",
];
const CITED_ALERTS: usize = 3;

pub(super) struct AlertFiring;

impl Analyzer for AlertFiring {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "alert-firing",
            title: "An alert is firing",
            area: Area::MONITORING,
            severity: Severity::Warning,
            role: Role::SafetyNet,
            layer: Some(Layer::ClusterVersion),
            component: None,
            explanation: "Prometheus had an alert firing at the collection. It is shown under \
                the finding on the node, workload, operator or pool that its labels \
                name, if there is one. A critical alert is a warning here, and a \
                warning is information unless it foretells a full disk, a wrong \
                clock or a slow etcd. Pending, silenced, informational and always-on \
                alerts are left out. An alert that a failing operator's pod is down \
                counts as that operator's cause when the pod was not collected.",
            remedy: "Follow the alert's description and its runbook.",
            risk: Risk::ReadOnly,
            references: vec![
                "openshift/cluster-monitoring-operator assets/control-plane/prometheus-rule.yaml",
                "openshift/cluster-monitoring-operator assets/node-exporter/prometheus-rule.yaml",
                "openshift/cluster-etcd-operator manifests/0000_90_etcd-operator_03_prometheusrule.yaml",
            ],
        }
    }
    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let firing = alerts::firing(cluster).ok_or_else(|| {
            Unchecked::NotCollected(Missing {
                what: "alerts".into(),
                command: "oc adm must-gather".into(),
            })
        })?;
        let mut groups: BTreeMap<_, Vec<(Severity, Alert<'_>)>> = BTreeMap::new();
        let failing: BTreeSet<Topic> = firing
            .iter()
            .filter_map(|it| it.failing_operator())
            .collect();
        for alert in firing {
            if let Some(severity) = severity(alert) {
                let key = (alert.name(), alert.target(cluster));
                groups.entry(key).or_default().push((severity, alert));
            }
        }
        let drafts = groups
            .into_iter()
            .filter_map(|((_, target), alerts)| draft(cluster, target, alerts, &failing));
        Ok(drafts.collect())
    }
}

/// `None` for an alert that is not worth a line.
fn severity(alert: Alert<'_>) -> Option<Severity> {
    let name = alert.name();
    match alert.label("severity") {
        _ if SILENT.contains(&name) => None,
        "critical" if OUTAGES.contains(&name) => Some(Severity::Error),
        "critical" => Some(Severity::Warning),
        "warning" if FOREWARNINGS.contains(&name) => Some(Severity::Warning),
        "warning" => Some(Severity::Info),
        _ => None,
    }
}

fn draft(
    cluster: &Cluster<'_>,
    target: Option<Topic>,
    mut alerts: Vec<(Severity, Alert<'_>)>,
    failing: &BTreeSet<Topic>,
) -> Option<Draft> {
    alerts.sort_by_key(|(severity, _)| std::cmp::Reverse(*severity));
    let (severity, gravest) = *alerts.first()?;
    let name = phrase(gravest.name(), 100);
    let place = target
        .as_ref()
        .map_or(String::new(), |target| format!(" for {target}"));
    let mut draft = Draft::new(
        format!("Alert {name}{place}"),
        format!("Alert {name} is firing{place}"),
    )
    .severity(severity)
    .since(alerts.iter().filter_map(|(_, alert)| alert.since()).min());
    draft = match target {
        Some(target) => draft.concerns(target),
        None => draft.component("Monitoring"),
    };
    for (_, alert) in alerts.iter().take(CITED_ALERTS) {
        let label = format!("firing, with severity {}", alert.label("severity"));
        draft = draft.cite(Citation::field(alert.name_field(), label));
    }
    if let Some(description) = gravest.description() {
        draft = draft.note(phrase(description, 300));
    }
    if alerts.len() > 1 {
        draft = draft.note(format!("It has {}.", counted(alerts.len(), "instance")));
    }
    if let Some(runbook) = gravest.runbook() {
        draft = draft.remedy(format!(
            "Follow the alert's runbook: {}",
            phrase(runbook, 300)
        ));
    }
    let operator = gravest.operator().filter(|it| failing.contains(it));
    if let Some((pod, operator)) = gravest.uncollected_pod(cluster).zip(operator) {
        let draft = draft.role(Role::Symptom).severity(Severity::Warning);
        return Some(draft.breaks(pod).breaks(operator));
    }
    let suspects = alerts.iter().flat_map(|(_, alert)| alert.suspects(cluster));
    Some(draft.suspects_all(suspects))
}
