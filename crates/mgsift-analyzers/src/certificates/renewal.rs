//! How a stored certificate gets renewed, which depends on who issued it.

use std::collections::BTreeSet;

use jiff::Timestamp;
use mgsift_cluster::certificates::pem::Certificate;
use mgsift_cluster::certificates::stored::{Stored, Use, is_olms};
use mgsift_engine::wording::{listed, shell_word};
use mgsift_engine::{Citation, Cluster, Draft, kinds};

const CITED_COPIES: usize = 2;

/// A draft about one certificate and its copies. `verb` is `expired` or `expires`.
pub(super) fn draft(
    cluster: &Cluster<'_>,
    certificate: &Certificate,
    copies: &[Stored<'_>],
    verb: &str,
) -> Draft {
    let object = copies[0].object;
    let when = certificate.not_after;
    let title = format!(
        "The certificate {} in {object} {verb} at {when}",
        certificate.name
    );
    let mut draft = Draft::new(object, title)
        .concerns(object)
        .remedy(remedy(&copies[0]));
    for copy in copies.iter().take(CITED_COPIES) {
        draft = draft.cite_all(citations(copy, verb, when));
    }
    let pods = copies.iter().flat_map(Stored::pods);
    let users: BTreeSet<String> = pods
        .map(|pod| cluster.workload_of(&pod.into()).to_string())
        .collect();
    if !users.is_empty() {
        draft = draft.note(format!("It is mounted by {}.", listed(users, 3)));
    }
    if copies.len() > 1 {
        let others = copies[1..].iter().map(|copy| copy.object.to_string());
        draft = draft.note(format!("It is also in {}.", listed(others, 3)));
    }
    draft
}

/// The key that holds it, and the setting that puts it to use.
fn citations(stored: &Stored<'_>, verb: &str, when: Timestamp) -> Vec<Citation> {
    let label = format!("this certificate of {} {verb} at {when}", stored.object);
    let settings = stored.uses.iter().filter_map(|it| match it {
        Use::Configured(field) => Some(Citation::field(*field, "this puts it to use")),
        _ => None,
    });
    [Citation::key(stored.value, label)]
        .into_iter()
        .chain(settings)
        .collect()
}

fn remedy(stored: &Stored<'_>) -> String {
    let object = stored.object;
    let oc = format!("oc -n {}", shell_word(object.namespace()));
    let name = shell_word(object.name());
    let annotated = |key: &str| object.annotation(key).exists();
    let reissued = is_olms(object)
        || annotated("service.beta.openshift.io/originating-service-name")
        || annotated("service.alpha.openshift.io/originating-service-name");
    if *object.kind() == kinds::CONFIG_MAP {
        format!(
            "Put the current CA into the bundle, at its source if an operator copies it: `{oc} edit configmap {name}`."
        )
    } else if reissued {
        format!(
            "Delete the Secret only if the operator that issued it runs, since that issues it afresh. Save a copy first, and restart the pods that mount it afterwards: `{oc} delete secret {name}`."
        )
    } else if object.namespace() == "openshift-ingress"
        && object.name().starts_with("router-certs-")
    {
        format!(
            "Replace the ingress CA only if every client that trusts it can be given the new one. The operator does not renew it by itself. Save both Secrets, then run `oc -n openshift-ingress-operator delete secret router-ca`, `oc -n openshift-ingress-operator rollout restart deployment/ingress-operator` and `{oc} delete secret {name}`."
        )
    } else if (object.namespace(), object.name()) == ("openshift-service-ca", "signing-key") {
        format!(
            "Replace the service CA only if its operator runs and has failed to renew it, and every pod of the cluster may be restarted afterwards, since nothing trusts the new one until then. Save the Secret, then run `{oc} delete secret {name}`."
        )
    } else if annotated("auth.openshift.io/certificate-not-after") {
        format!(
            r#"Its operator should have renewed it, so check that the operator runs and is Managed. Then ask for a new one: `{oc} patch secret {name} -p '{{"metadata":{{"annotations":{{"auth.openshift.io/certificate-not-after":null}}}}}}'`. After a long shutdown, also approve the pending requests in `oc get csr`."#
        )
    } else if stored.uses.iter().any(|it| matches!(it, Use::ControlPlane)) {
        "Its operator issues or copies it, so do not replace it by hand. Find the operator that is down or Unmanaged in `oc get clusteroperators`, and follow the documentation's \"Recovering from expired control plane certificates\".".into()
    } else {
        format!(
            "Get a new certificate from its issuer, and replace it: `{oc} create secret tls {name} --cert=tls.crt --key=tls.key --dry-run=client -o yaml | oc replace -f -`."
        )
    }
}
