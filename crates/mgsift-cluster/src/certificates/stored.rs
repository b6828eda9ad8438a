//! The certificates in those Secrets and ConfigMaps that something is known to use.
//!
//! Clusters keep old revisions and leftovers for ever, so only what a pod mounts, the configuration
//! names or the control plane reads from disk is looked at. That also spares most of the parsing.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use jiff::Timestamp;
use mgsift_document::Node;
use mgsift_index::{Index, Kind, Needs, Object, kinds};

use super::pem::{self, Certificate};
use crate::{Copies, ObjectId, namespaces, pods};

/// Static pods read these Secrets from files that their operators copy to the hosts.
#[rustfmt::skip]
const CONTROL_PLANE: &[(&str, &[&str])] = &[
    ("openshift-kube-apiserver", &[
        "aggregator-client", "etcd-client", "external-loadbalancer-serving-certkey",
        "internal-loadbalancer-serving-certkey", "kubelet-client", "localhost-serving-cert-certkey",
        "service-network-serving-certkey",
    ]),
    ("openshift-kube-controller-manager", &["csr-signer", "kube-controller-manager-client-cert-key"]),
    ("openshift-kube-scheduler", &["kube-scheduler-client-cert-key"]),
    ("openshift-service-ca", &["signing-key"]),
];
/// The kind and field of a setting, with the kind and namespace of what it names.
#[rustfmt::skip]
static CONFIGURED: [(&Kind, &str, &Kind, &str); 3] = [
    (&kinds::API_SERVER, "spec.servingCerts.namedCertificates.*.servingCertificate.name", &kinds::SECRET, "openshift-config"),
    (&kinds::PROXY, "spec.trustedCA.name", &kinds::CONFIG_MAP, "openshift-config"),
    (&kinds::INGRESS_CONTROLLER, "spec.defaultCertificate.name", &kinds::SECRET, "openshift-ingress"),
];
/// Each is followed by a node's name.
const ETCD_MEMBER: [&str; 3] = ["etcd-peer-", "etcd-serving-", "etcd-serving-metrics-"];

/// One place where a certificate is kept.
pub struct Stored<'a> {
    pub object: &'a Object,
    pub value: Node<'a>,
    pub uses: Vec<Use<'a>>,
}

#[derive(Clone, Copy)]
pub enum Use<'a> {
    Mounted(&'a Object),
    /// This field of the cluster's configuration names it.
    Configured(Node<'a>),
    ControlPlane,
}

pub fn needs() -> Needs {
    Needs::default().kinds([
        &kinds::SECRET,
        &kinds::CONFIG_MAP,
        &kinds::API_SERVER,
        &kinds::PROXY,
        &kinds::INGRESS_CONTROLLER,
    ])
}

/// The certificates in use that [are ending](Certificate::is_ending), each with the object and the
/// key that hold it. Of a chain only the leaf counts, and a trust bundle counts only when all of it
/// is ending, as its longest-lived member.
pub struct Ending(Vec<(Certificate, ObjectId, String)>);

impl Ending {
    pub fn find(index: &Index, now: Timestamp) -> Self {
        let (mut found, copies) = (Vec::new(), Copies::default());
        for (kind, namespace, name) in uses(index).into_keys() {
            let Some(object) = index.get(kind, namespace, name) else {
                continue;
            };
            // Trust bundles are large, and seldom ending.
            let ending_in = |root: Node<'_>| -> Vec<(String, Certificate)> {
                let ending =
                    |(key, value)| Some((String::from(key), last_ending(kind, key, value, now)?));
                root.get("data").entries().filter_map(ending).collect()
            };
            let read = |text: &str| match *kind == kinds::SECRET || text.contains("-----BEGIN") {
                true => object.glance(ending_in),
                false => Vec::new(),
            };
            let entries = copies.read(object, read).into_iter();
            found.extend(entries.map(|(key, last)| (last, object.into(), key)));
        }
        Self(found)
    }

    /// Those that are wanted, each with all its copies.
    pub fn stored<'a>(
        &self,
        index: &'a Index,
        is_wanted: impl Fn(&Certificate) -> bool,
    ) -> BTreeMap<Certificate, Vec<Stored<'a>>> {
        let mut found: BTreeMap<Certificate, Vec<Stored<'a>>> = BTreeMap::new();
        let uses = LazyCell::new(|| uses(index));
        for (certificate, id, key) in self.0.iter().filter(|it| is_wanted(&it.0)) {
            let Some(object) = index.get(&id.kind, &id.namespace, &id.name) else {
                continue;
            };
            found.entry(certificate.clone()).or_default().push(Stored {
                object,
                value: object.at("data").get(key),
                uses: uses[&(object.kind(), object.namespace(), object.name())].clone(),
            });
        }
        for copies in found.values_mut() {
            copies.sort_by_key(|copy| !copy.is_vital());
        }
        found
    }
}

/// The longest-lived certificate in one entry of `data`, if all that count are ending.
fn last_ending(kind: &Kind, key: &str, value: Node<'_>, now: Timestamp) -> Option<Certificate> {
    let decoded;
    let text = if *kind == kinds::SECRET {
        // `LS0t` is base64 for the dashes that open PEM.
        let is_pem = key.ends_with(".crt") || value.str().starts_with("LS0t");
        decoded = is_pem.then(|| pem::decode_text(value.str())).flatten();
        decoded.as_deref().unwrap_or_default()
    } else {
        value.str()
    };
    let members = if key == "tls.crt" { 1 } else { usize::MAX };
    let all_ending: Option<Vec<Certificate>> = pem::certificates(text)
        .take(members)
        .map(|(_, certificate)| certificate.filter(|it| it.is_ending(now)))
        .collect();
    all_ending?.into_iter().max()
}

/// The kind, namespace and name of a Secret or a ConfigMap.
pub type Reference<'a> = (&'a Kind, &'a str, &'a str);

/// What is known to use each Secret and ConfigMap.
pub fn uses<'a>(index: &'a Index) -> BTreeMap<Reference<'a>, Vec<Use<'a>>> {
    let mut uses: BTreeMap<Reference<'a>, Vec<Use<'a>>> = BTreeMap::new();
    let mut add = |kind: &'static Kind, namespace: &'a str, name: &'a str, how| {
        if !name.is_empty() {
            uses.entry((kind, namespace, name)).or_default().push(how);
        }
    };
    let running = index
        .objects(&kinds::POD)
        .iter()
        .filter(|pod| !namespaces::is_transient(pod.namespace()) && !pods::is_finished(pod));
    for pod in running {
        let mut mounted = Vec::new();
        (pod.at("spec.volumes").items())
            .for_each(|volume| add_sources(volume, "secretName", &mut mounted));
        mounted.dedup();
        for (kind, name) in mounted {
            add(kind, pod.namespace(), name, Use::Mounted(pod));
        }
    }
    for (holder, path, kind, namespace) in CONFIGURED {
        for field in index
            .objects(holder)
            .iter()
            .flat_map(|it| it.root().all_at(path))
        {
            add(kind, namespace, field.str(), Use::Configured(field));
        }
    }
    for (namespace, names) in CONTROL_PLANE {
        for name in *names {
            add(&kinds::SECRET, namespace, name, Use::ControlPlane);
        }
    }
    for secret in index.objects_in(&kinds::SECRET, "openshift-etcd") {
        let mut nodes = ETCD_MEMBER
            .iter()
            .filter_map(|role| secret.name().strip_prefix(role));
        if nodes.any(|node| index.get(&kinds::NODE, "", node).is_some()) {
            add(
                &kinds::SECRET,
                secret.namespace(),
                secret.name(),
                Use::ControlPlane,
            );
        }
    }
    uses
}

/// The Secrets and ConfigMaps of a volume, or of one source of a projected volume.
fn add_sources<'a>(volume: Node<'a>, secret_key: &str, found: &mut Vec<(&'static Kind, &'a str)>) {
    for (key, source) in volume.entries() {
        match key {
            "secret" => found.push((&kinds::SECRET, source.get(secret_key).str())),
            "configMap" => found.push((&kinds::CONFIG_MAP, source.get("name").str())),
            "projected" => {
                (source.get("sources").items()).for_each(|it| add_sources(it, "name", found))
            }
            _ => {}
        }
    }
}

impl<'a> Stored<'a> {
    /// Whether the control plane or the routers present it to their peers.
    pub fn is_vital(&self) -> bool {
        *self.object.kind() == kinds::SECRET
            && (self.object.namespace() == "openshift-ingress"
                || self.uses.iter().any(|it| !matches!(it, Use::Mounted(_))))
    }

    pub fn pods(&self) -> impl Iterator<Item = &'a Object> {
        self.uses.iter().filter_map(|it| match it {
            Use::Mounted(pod) => Some(*pod),
            _ => None,
        })
    }
}

/// OLM renews its certificates only a day before they expire.
pub fn is_olms(object: &Object) -> bool {
    object.annotation("olmcahash").exists()
}
