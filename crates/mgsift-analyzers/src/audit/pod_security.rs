//! `pod-security-violations`

use mgsift_audit::{Sign, Tally};
use mgsift_engine::wording::{listed, phrase};
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Draft, Risk, Role, Severity, Verdict,
    components,
};

use super::{LONGEST_NAME, tallies};

const NAMESPACES_CITED: usize = 8;

pub(super) struct PodSecurityViolations;

impl Analyzer for PodSecurityViolations {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "pod-security-violations",
            title: "Workloads would be refused if Pod Security were enforced",
            area: Area::AUTH,
            severity: Severity::Info,
            role: Role::Cause,
            layer: None,
            component: Some("The owner of each namespace"),
            explanation: "Pods or their templates were admitted although they break their namespace's audit level. Nothing fails now, but they get no new pods once that level is enforced. It takes audit logs.",
            remedy: "Give the workloads the security context that the message asks for, or label the namespace with the level that they need.",
            risk: Risk::Disruptive,
            references: Vec::new(),
        }
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let mut all: Vec<&Tally> = tallies(cluster, Sign::PodSecurity)?.iter().collect();
        all.retain(|it| !components::is_transient(it.last.request().namespace));
        let names = all
            .iter()
            .map(|it| phrase(it.last.request().namespace, LONGEST_NAME));
        let title = format!(
            "Workloads in {} would be refused if Pod Security were enforced",
            listed(names, 3)
        );
        let cite = |tally: &&Tally| {
            let request = tally.last.request();
            let message = request.annotation("pod-security.kubernetes.io/audit-violations");
            let label = format!("in {}", phrase(request.namespace, LONGEST_NAME));
            Citation::request_field(&tally.last, message.unwrap_or_default().raw(), label)
        };
        let draft =
            Draft::new("Pod Security", title).cite_all(all.iter().take(NAMESPACES_CITED).map(cite));
        Ok(Vec::from_iter((!all.is_empty()).then_some(draft)))
    }
}
