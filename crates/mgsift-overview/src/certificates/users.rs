//! Who uses the certificates that an object holds.

use std::collections::{BTreeMap, BTreeSet};

use mgsift_cluster::certificates::stored::{self, Reference, Use};
use mgsift_cluster::{Model, pods};
use mgsift_index::{Index, Object, kinds};

pub(super) struct Users<'a> {
    index: &'a Index,
    model: Model<'a>,
    uses: BTreeMap<Reference<'a>, Vec<Use<'a>>>,
    /// The static pod that each Secret and ConfigMap is copied to the hosts for.
    installed: BTreeMap<Reference<'a>, String>,
}

impl<'a> Users<'a> {
    pub(super) fn new(index: &'a Index) -> Self {
        Self {
            index,
            model: Model::new(index),
            uses: stored::uses(index),
            installed: installed(index),
        }
    }

    pub(super) fn of(&self, holder: &'a Object) -> BTreeSet<String> {
        let (kind, namespace, name) = (holder.kind(), holder.namespace(), holder.name());
        if let Some(kind) = [&kinds::SECRET, &kinds::CONFIG_MAP]
            .into_iter()
            .find(|it| *it == kind)
        {
            let static_pod = self.installed.get(&(kind, namespace, name));
            let uses = self
                .uses
                .get(&(kind, namespace, name))
                .into_iter()
                .flatten();
            let uses = uses.filter(|it| static_pod.is_none() || !matches!(it, Use::ControlPlane));
            let routes = self.index.objects_in(&kinds::ROUTE, namespace).iter();
            let routes = routes.filter(|it| {
                *kind == kinds::SECRET && it.at("spec.tls.externalCertificate.name").str() == name
            });
            let ingresses = self.index.objects_in(&kinds::INGRESS, namespace).iter();
            let names_it = |ingress: &&Object| {
                ingress
                    .at("spec.tls")
                    .items()
                    .any(|it| it.get("secretName").str() == name)
            };
            let ingresses = ingresses.filter(|it| *kind == kinds::SECRET && names_it(it));
            return uses
                .map(|it| self.name(*it))
                .chain(static_pod.cloned())
                .chain(routes.chain(ingresses).map(ToString::to_string))
                .collect();
        }
        if *kind == kinds::MACHINE_CONFIG {
            let pools = self.index.objects(&kinds::MACHINE_CONFIG_POOL).iter();
            let runs_it = |pool: &&Object| {
                ["spec.configuration.name", "status.configuration.name"]
                    .iter()
                    .any(|it| pool.at(it).str() == name)
            };
            return pools.filter(runs_it).map(ToString::to_string).collect();
        }
        let user = match kind.name() {
            // It is only the record of an issue, and the kubelet may have renewed since.
            "CertificateSigningRequest" => return BTreeSet::new(),
            "APIService"
            | "CustomResourceDefinition"
            | "MutatingWebhookConfiguration"
            | "ValidatingWebhookConfiguration" => "the API server".into(),
            _ => self.model.workload_of(&holder.into()).to_string(),
        };
        [user].into()
    }

    fn name(&self, how: Use<'_>) -> String {
        match how {
            Use::Mounted(pod) => match pods::static_name(pod) {
                Some(name) => format!("Pod {}/{name}", pod.namespace()),
                None => self.model.workload_of(&pod.into()).to_string(),
            },
            Use::Configured(_) => "the cluster's configuration".into(),
            Use::ControlPlane => "the control plane".into(),
        }
    }
}

/// The newest installer of a static pod names what that pod reads, as in `--cert-secrets=NAME`.
fn installed(index: &Index) -> BTreeMap<Reference<'_>, String> {
    let mut found = BTreeMap::new();
    let pods = index.objects(&kinds::POD);
    for neighbours in pods.chunk_by(|one, other| one.namespace() == other.namespace()) {
        let installers = neighbours
            .iter()
            .filter(|it| it.name().starts_with("installer-"));
        let Some(installer) = installers.max_by_key(|it| it.created_at()) else {
            continue;
        };
        let arguments = installer.at("spec.containers.0.args").items();
        let flags = Vec::from_iter(arguments.filter_map(|it| it.str().split_once('=')));
        let Some((_, pod)) = flags.iter().find(|(flag, _)| *flag == "--pod") else {
            continue;
        };
        let namespace = installer.namespace();
        for (flag, name) in &flags {
            let kind = match flag.rsplit('-').next() {
                Some("secrets") => &kinds::SECRET,
                Some("configmaps") => &kinds::CONFIG_MAP,
                _ => continue,
            };
            let user = format!("Pod {namespace}/{}", pod.trim_end_matches("-pod"));
            found.insert((kind, namespace, *name), user);
        }
    }
    found
}
