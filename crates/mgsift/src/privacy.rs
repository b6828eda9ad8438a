//! Teaches a redactor what only the index knows.

use std::collections::{BTreeMap, BTreeSet};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use mgsift_diagnosis::Report;
use mgsift_document::Node;
use mgsift_engine::components::is_platform;
use mgsift_index::{Index, Kind, Needs, Object, kinds};
use mgsift_redact::{Names, Redactor, SECRET_PLACES};
use rayon::prelude::*;

static WORKLOADS: [&Kind; 2] = [&kinds::DEPLOYMENT, &kinds::STATEFUL_SET];

/// The kinds that [`masking`] learns from.
pub(crate) fn secret_needs() -> Needs {
    let kinds: Vec<Kind> = SECRET_PLACES
        .iter()
        .map(|place| Kind::in_group(place.group, place.kind))
        .collect();
    let holders = [&kinds::SECRET, &kinds::CONFIG_MAP];
    Needs::default()
        .kinds(&kinds)
        .kinds(holders)
        .kinds(WORKLOADS)
}

/// A redactor that also masks, wherever they recur, the values that are secret by their place and
/// those that users' objects show to be secret.
pub(crate) fn masking(index: &Index) -> Redactor {
    let mut redactor = Redactor::default();
    for place in SECRET_PLACES {
        let secrets: Vec<Node<'_>> = index
            .objects(&Kind::in_group(place.group, place.kind))
            .par_iter()
            .flat_map_iter(|object| object.root().all_at(place.path))
            .collect();
        for secret in secrets {
            redactor.learn_secret(secret.str());
        }
    }
    learn_holders(&mut redactor, index);
    redactor.settle();
    redactor
}

/// The platform keeps its credentials in Secrets, so its many ConfigMaps and workloads are not read.
fn learn_holders(redactor: &mut Redactor, index: &Index) {
    let values = |secret: &Object| {
        secret.glance(|root| {
            let entries = ["data", "stringData"]
                .into_iter()
                .flat_map(|key| root.get(key).entries());
            Vec::from_iter(entries.map(|(_, value)| value.str().to_owned()))
        })
    };
    let values: Vec<String> = index
        .objects(&kinds::SECRET)
        .par_iter()
        .flat_map_iter(values)
        .collect();
    values
        .iter()
        .for_each(|value| redactor.learn_secret_data(value));

    let of_users = |kind| {
        index
            .objects(kind)
            .iter()
            .filter(|it| !is_platform(it.namespace()))
    };
    // Every namespace has copies of these.
    let is_trust_bundle = |object: &&Object| object.name().ends_with("-ca.crt");
    for map in of_users(&kinds::CONFIG_MAP).filter(|it| !is_trust_bundle(it)) {
        map.glance(|root| {
            for (key, value) in root.get("data").entries() {
                match value.str().trim() {
                    text if text.contains('\n') => redactor.learn_from(text),
                    text => redactor.learn_named(key, text),
                }
            }
        });
    }
    for workload in WORKLOADS.into_iter().flat_map(of_users) {
        for variable in workload
            .root()
            .all_at("spec.template.spec.containers.*.env.*")
        {
            redactor.learn_named(variable.get("name").str(), variable.get("value").str());
        }
    }
}

/// Teaches `redactor` the secrets in each cited object, since an excerpt of a few lines may not show
/// that a value is one.
pub(crate) fn learn_cited(redactor: &mut Redactor, index: &Index, report: &Report) {
    let mut cited: BTreeMap<&str, BTreeSet<u64>> = BTreeMap::new();
    for evidence in report.evidence() {
        // Nothing of an object is shown beside a key that is cited for being secret.
        if evidence.excerpt.text.trim_start() != evidence.text() {
            cited
                .entry(&evidence.file)
                .or_default()
                .insert(evidence.bytes.start);
        }
    }
    for (source, objects) in index.objects_by_source() {
        let Some(offsets) = cited.get(&*source.path) else {
            continue;
        };
        for object in objects {
            if offsets.range(object.file_range()).next().is_some() {
                redactor.learn_object(&object.root().to_json());
            }
        }
    }
}

/// The kinds that [`pseudonymise`] learns from.
pub(crate) fn name_needs() -> Needs {
    Needs::default().kinds([
        &kinds::CLUSTER_VERSION,
        &kinds::DNS_CONFIG,
        &kinds::INFRASTRUCTURE,
        &kinds::INGRESS_CONFIG,
        &kinds::NETWORK_CONFIG,
        &kinds::NODE,
        &kinds::PROXY,
        &kinds::SERVICE,
    ])
}

/// Makes `redactor` replace this cluster's names, and the user's own `words`.
pub(crate) fn pseudonymise(redactor: &mut Redactor, index: &Index, words: &[String]) {
    let values = |kind, path| {
        index
            .objects(kind)
            .iter()
            .flat_map(move |object| object.root().all_at(path))
            .filter_map(|node| node.as_str().map(String::from))
    };
    let node_addresses = values(&kinds::NODE, "status.addresses.*.address");
    let api_service = index.get(&kinds::SERVICE, "default", "kubernetes");
    redactor.pseudonymise(Names {
        domains: values(&kinds::DNS_CONFIG, "spec.baseDomain")
            .chain(values(&kinds::INGRESS_CONFIG, "spec.domain"))
            .collect(),
        hosts: values(&kinds::NODE, "metadata.name")
            .chain(node_addresses.filter(|address| address.parse::<IpAddr>().is_err()))
            .collect(),
        cluster_ids: values(&kinds::CLUSTER_VERSION, "spec.clusterID")
            .chain(values(&kinds::INFRASTRUCTURE, "status.infrastructureName"))
            .collect(),
        words: words.to_vec(),
        keep: values(&kinds::NETWORK_CONFIG, "spec.serviceNetwork.*")
            .filter_map(|network| first_host(&network))
            .map(|address| address.to_string())
            .chain(api_service.map(|service| service.at("spec.clusterIP").str().into()))
            .collect(),
    });
    // These fields show what a name is, which a message that quotes it does not.
    for (kind, path) in [
        (&kinds::INFRASTRUCTURE, "status"),
        (&kinds::PROXY, "spec"),
        (&kinds::NODE, "spec"),
        (&kinds::NODE, "status.nodeInfo"),
    ] {
        for object in index.objects(kind) {
            redactor.learn_from(&object.root().at(path).to_json().to_string());
        }
    }
}

/// The API service takes the first address of the service network.
fn first_host(network: &str) -> Option<IpAddr> {
    Some(match network.split('/').next()?.parse().ok()? {
        IpAddr::V4(base) => Ipv4Addr::from_bits(base.to_bits().checked_add(1)?).into(),
        IpAddr::V6(base) => Ipv6Addr::from_bits(base.to_bits().checked_add(1)?).into(),
    })
}
