//! A certificate that is past its end, as the archive holds it or as its peers report it.
//!
//! A message gives the moment at which the certificate expired, which ties it to a stored one.

use std::sync::LazyLock;

use jiff::Timestamp;
use mgsift_cluster::certificates::pem::Certificate;
use mgsift_cluster::certificates::stored::{self, Stored};
use mgsift_engine::wording::shell_word;
use mgsift_engine::{
    Analyzer, Area, Cluster, Description, Draft, Facility, Layer, Needs, Persistence, Risk, Role,
    Severity, Sighting, Topic, Verdict, Watch, components, group_by, kinds, pods,
};
use regex::Regex;

use super::renewal;

/// Before Go 1.14 the message gave no times.
static REJECTED: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(
        r"x509: certificate has expired or is not yet valid(?:: current time \S+ is (?P<side>after|before) (?P<limit>[\dT:-]+Z))?|bootstrap client certificate (?:in \S+ )?is expired",
    )
});
static SERVER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:https://|hostname )((?:[0-9A-Za-z.-]+|\[[0-9a-f:]+\])(?::[0-9]+)?)")
        .expect("a valid regex")
});

const LABEL: &str = "the certificate is rejected";

pub(super) struct CertificateExpired;

impl Analyzer for CertificateExpired {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "certificate-expired",
            title: "A certificate in use has expired",
            area: Area::CERTIFICATES,
            severity: Severity::Error,
            role: Role::Cause,
            layer: None,
            component: None,
            explanation: "Every connection that depends on an expired certificate fails. This looks at the certificates that pods mount, the configuration names or the control plane serves, and at the x509 errors of their peers; \"is before\" in such an error means a wrong clock instead. Old revisions, unused Secrets and trust bundles with a valid member are passed over, and a stray client with an old certificate is only noted.",
            remedy: "Renew the certificate, and restart whatever holds the old one in memory.",
            risk: Risk::Disruptive,
            references: vec![
                "https://github.com/openshift/installer/issues/3502",
                "golang/go src/crypto/x509/verify.go",
                "k8s.io/kubernetes/pkg/kubelet/certificate/bootstrap/bootstrap.go",
                "openshift/openshift-docs modules/dr-recover-expired-control-plane-certs.adoc",
                "openshift/openshift-docs modules/customize-certificates-manually-rotate-service-ca.adoc",
            ],
        }
    }

    fn needs(&self) -> Needs {
        stored::needs().watch(&REJECTED)
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster
            .require(&kinds::SECRET)
            .or(cluster.require_watched(&REJECTED))?;
        let mut said = cluster.sightings(&REJECTED);
        let now = cluster.now().unwrap_or(Timestamp::MIN);
        let mut drafts = Vec::new();
        let expired = super::ending(cluster).stored(cluster.index(), |it| it.not_after < now);
        for (certificate, copies) in expired {
            let is_about_it = |it: &mut Sighting<'_>| {
                it.capture("limit").parse().ok() == Some(certificate.not_after)
            };
            let about_it: Vec<Sighting<'_>> = said.extract_if(.., is_about_it).collect();
            drafts.push(of_stored(cluster, &certificate, &copies, &about_it));
        }
        // The checks on webhooks and registries report their certificates.
        said.retain(|it| {
            let text = it.text().to_ascii_lowercase();
            !text.contains("failed calling webhook") && !text.contains("pinging container registry")
        });
        let groups = group_by(said, |it| match (it.capture("side"), it.capture("limit")) {
            ("before", _) => Rejection::Early,
            (_, "") => Rejection::Untimed(server(it).unwrap_or_else(|| it.origin())),
            (_, limit) => Rejection::Ended(limit),
        });
        drafts.extend(
            groups
                .iter()
                .filter_map(|(why, group)| of_messages(why, group)),
        );
        Ok(drafts)
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rejection<'a> {
    Ended(&'a str),
    Early,
    /// From this server, or else as seen by this client.
    Untimed(String),
}

fn of_stored(
    cluster: &Cluster<'_>,
    certificate: &Certificate,
    copies: &[Stored<'_>],
    said: &[Sighting<'_>],
) -> Draft {
    let draft = renewal::draft(cluster, certificate, copies, "expired");
    let seen = draft
        .clone()
        .seen(said, &Persistence::ONCE, LABEL)
        .filter(Draft::is_active);
    let vital = copies.iter().filter(|copy| copy.is_vital());
    let operators = vital.filter_map(|copy| match copy.object.namespace() {
        "openshift-config" => None,
        namespace => Some(Topic::operator(components::operator_of(namespace)?.name)),
    });
    // A CA bundle that has run out is often a spare, so it is not blamed for an unready pod.
    let secrets = copies
        .iter()
        .filter(|copy| *copy.object.kind() == kinds::SECRET);
    let unready = secrets
        .flat_map(Stored::pods)
        .filter(|pod| pods::is_unready(pod));
    let broken: Vec<Topic> = operators.chain(unready.map(Topic::from)).collect();
    let harmful = seen.is_some() || copies[0].is_vital() || !broken.is_empty();
    seen.unwrap_or(draft)
        .breaks_all(broken)
        .since(Some(certificate.not_after))
        .severity(if harmful {
            Severity::Error
        } else {
            Severity::Warning
        })
}

fn of_messages(why: &Rejection<'_>, group: &[Sighting<'_>]) -> Option<Draft> {
    let server = group.iter().find_map(server);
    let inbound = group.iter().all(is_inbound);
    let whose = match &server {
        Some(server) => format!("The certificate of {server}"),
        None if inbound => "A client's certificate".into(),
        None => "A certificate".into(),
    };
    let mut draft = match why {
        Rejection::Early => Draft::new("clock", format!("{whose} is not yet valid, so a clock is wrong"))
            .layer(Layer::Infrastructure)
            .component("The hosts' time source")
            .remedy("Compare the clocks of the nodes and of the host that made the certificate, with `chronyc tracking` on each, and give them one time source."),
        Rejection::Ended(limit) => Draft::new(format!("certificate ending {limit}"), format!("{whose} expired at {limit}"))
            .since(limit.parse().ok()),
        Rejection::Untimed(place) => Draft::new(place, format!("{whose} has expired, or a clock is wrong")),
    };
    if let Some(server) = server.filter(|_| *why != Rejection::Early) {
        let port = if server.ends_with(']') || !server.contains(':') {
            ":443"
        } else {
            ""
        };
        draft = draft.remedy(format!(
            "Renew the certificate and restart its server. This shows who issued it: `openssl s_client -connect {} </dev/null | openssl x509 -noout -issuer -dates`.",
            shell_word(&format!("{server}{port}"))
        ));
        if server.contains(".apps.") {
            draft = draft.breaks(Topic::operator("ingress"));
        } else if server.ends_with(":10250") {
            draft = draft.suspects(Facility::NodeAdmission);
        }
    }
    let draft = draft.seen(group, &Persistence::USUAL, LABEL)?;
    Some(match inbound && !group.iter().any(Sighting::is_pasted) {
        true => draft
            .severity(Severity::Info)
            .suspects(Facility::NodeAdmission)
            .note("The client is an outside one, or a kubelet that could not renew in time."),
        false => draft,
    })
}

/// The last host that is named before the error.
fn server(sighting: &Sighting<'_>) -> Option<String> {
    let before = sighting.before().rsplit('\n').next()?;
    Some(SERVER.captures_iter(before).last()?[1].into())
}

fn is_inbound(sighting: &Sighting<'_>) -> bool {
    let refusals = ["Unable to authenticate the request", "TLS handshake error"];
    server(sighting).is_none() && refusals.iter().any(|it| sighting.text().contains(it))
}
