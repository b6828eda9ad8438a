//! What to do about a pull that fails.

use mgsift_engine::wording::shell_word;

use super::error::Fault;
use super::failures::Failure;
use crate::workloads::impact;

pub(super) const INTERNAL_REGISTRY: &str = "image-registry.openshift-image-registry.svc";

pub(super) fn remedy(failure: &Failure<'_>) -> String {
    let image = shell_word(
        Some(failure.reason.mirror.unwrap_or(&failure.image))
            .filter(|image| !image.is_empty())
            .unwrap_or("IMAGE"),
    );
    let node = shell_word(failure.telling.node().unwrap_or("NODE"));
    let try_it = format!(
        "`oc debug node/{node} -- chroot /host podman pull --authfile /var/lib/kubelet/config.json {image}`"
    );
    let by_tag = !failure.image.is_empty() && !failure.image.contains('@');
    match failure.reason.fault {
        Fault::Unauthorized => credentials(failure, &try_it),
        Fault::NotFound if failure.reason.mirror.is_some() => format!("Mirror the missing images again with oc-mirror, or correct the mirror's path in `oc get imagedigestmirrorsets,imagecontentsourcepolicies -o yaml`. Check with `oc image info {image}`"),
        Fault::NotFound => format!("Correct the reference, or push the image. Check with `oc image info {image}`"),
        Fault::Architecture => format!("Use an image that is built for the node's architecture, or keep the pod to nodes that fit it with a selector on `kubernetes.io/arch`. See what there is with `oc image info --show-multiarch {image}`"),
        Fault::Reference => "Write the reference in full, as REGISTRY/REPOSITORY:TAG, with the repository in lower case.".into(),
        Fault::Certificate => format!("Give the registry a valid certificate, or add its CA to the ConfigMap that additionalTrustedCA names in `oc edit image.config cluster`. Test with {try_it}"),
        Fault::PlainHttp => "Check the port, and serve the registry over TLS. Listing it under insecureRegistries in `oc edit image.config cluster` also works, but lets anyone on the way replace its images.".into(),
        Fault::RateLimit => "Pull with an account that has a higher limit, or mirror the image.".into(),
        Fault::Unreachable if by_tag => format!("Fix the node's DNS, proxy or firewall, and test with {try_it}. In a disconnected cluster, mirror it with an ImageTagMirrorSet: rules for digests do not cover tags."),
        Fault::Unreachable => format!("Fix the registry, or the node's DNS, proxy or firewall. Test with {try_it}"),
        Fault::Policy => "If the registry should be allowed, amend the list that registrySources already has in `oc edit image.config cluster`, which may drain the nodes in turn. Do not start a list of allowedRegistries for it: that blocks all others, the platform's too. A mirror set with NeverContactSource blocks its source as well. If the policy demands a signature, provide that.".into(),
        Fault::Unknown => format!("Pull it on the node to see the error: {try_it}"),
    }
}

fn credentials(failure: &Failure<'_>, try_it: &str) -> String {
    let namespace = shell_word(failure.telling.namespace());
    let is_internal = failure.registry.starts_with(INTERNAL_REGISTRY);
    // A mirror gets only the nodes' credentials, and OLM makes a catalog's service account.
    let needs_global = impact::is_platform(&failure.telling)
        || failure.reason.mirror.is_some()
        || failure.telling.namespace() == "openshift-marketplace";
    if is_internal {
        "Check that the image stream exists. If it is in another project, let the pod's service account pull from there: `oc -n PROJECT policy add-role-to-user system:image-puller system:serviceaccount:NAMESPACE:ACCOUNT`. A pod that is older than its account's pull secret must be created again.".into()
    } else if needs_global {
        format!(
            "Add valid credentials for the registry to a copy of the global pull secret, and keep its other entries, since this replaces them all: `oc -n openshift-config set data secret/pull-secret --from-file=.dockerconfigjson=FILE`. Test them with {try_it}"
        )
    } else {
        format!(
            "Check that the repository exists, then give the pod's service account a pull secret for it: `oc -n {namespace} secrets link SERVICEACCOUNT SECRET --for=pull`. Only pods that are created afterwards get it."
        )
    }
}
