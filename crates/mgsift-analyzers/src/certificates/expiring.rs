//! A certificate in use that should have been renewed by now.

use mgsift_cluster::certificates::pem::Certificate;
use mgsift_cluster::certificates::stored;
use mgsift_engine::wording::brief_duration;
use mgsift_engine::{
    Analyzer, Area, Cluster, Description, Needs, Risk, Role, Severity, Unchecked, Verdict, kinds,
};

use super::renewal;

pub(super) struct CertificateExpiring;

impl Analyzer for CertificateExpiring {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "certificate-expiring",
            title: "A certificate in use is about to expire",
            area: Area::CERTIFICATES,
            severity: Severity::Warning,
            role: Role::Cause,
            layer: None,
            component: None,
            explanation: "A certificate that a pod mounts, the configuration names or the control plane serves has under 30 days and under a tenth of its life left. Operators renew theirs with at least a fifth left, so either nothing renews this one or its renewal is stuck. Certificates that live under a week, old revisions, and trust bundles with a lasting member are passed over.",
            remedy: "Renew the certificate before it expires.",
            risk: Risk::Disruptive,
            references: vec![
                "openshift/library-go pkg/operator/certrotation/target.go",
                "openshift/openshift-docs modules/customize-certificates-manually-rotate-service-ca.adoc",
            ],
        }
    }

    fn needs(&self) -> Needs {
        stored::needs()
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster
            .require(&kinds::SECRET)
            .or(cluster.require(&kinds::CONFIG_MAP))?;
        let untimed = || Unchecked::NotApplicable("the input has no collection time".into());
        let now = cluster.now().ok_or_else(untimed)?;
        let left = |it: &Certificate| it.not_after.duration_since(now);
        let due = super::ending(cluster).stored(cluster.index(), |it| it.is_overdue(now));
        let drafts = due
            .iter()
            .filter(|(_, copies)| !copies.iter().any(|copy| stored::is_olms(copy.object)))
            .map(|(it, copies)| {
                let note = format!("That is {} after the collection.", brief_duration(left(it)));
                renewal::draft(cluster, it, copies, "expires").note(note)
            });
        Ok(drafts.collect())
    }
}
