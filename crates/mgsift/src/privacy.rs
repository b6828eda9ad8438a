//! Teaches a redactor what only the index knows.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use mgsift_diagnosis::Report;
use mgsift_document::Node;
use mgsift_index::{Index, Kind, Needs, kinds};
use mgsift_redact::{Names, Redactor, SECRET_PLACES};
use rayon::prelude::*;

/// The kinds that [`masking`] learns from.
pub(crate) fn secret_needs() -> Needs {
    let kinds: Vec<Kind> = SECRET_PLACES
        .iter()
        .map(|place| Kind::in_group(place.group, place.kind))
        .collect();
    Needs::default().kinds(&kinds)
}

/// A redactor that also masks the values that are secret by their place, wherever they recur.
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
    redactor
}

/// Teaches `redactor` the secrets in each cited object, since an excerpt of a few lines may not show
/// that a value is one.
pub(crate) fn learn_cited(redactor: &mut Redactor, index: &Index, report: &Report) {
    let mut cited: BTreeMap<&str, Vec<u64>> = BTreeMap::new();
    for evidence in report.evidence() {
        // Nothing of an object is shown beside a key that is cited for being secret.
        if evidence.excerpt.text.trim_start() != evidence.text() {
            cited
                .entry(&evidence.file)
                .or_default()
                .push(evidence.bytes.start);
        }
    }
    for object in index.all_objects() {
        let is_within = |offset| object.file_range().contains(offset);
        if cited
            .get(&*object.source().path)
            .is_some_and(|offsets| offsets.iter().any(is_within))
        {
            redactor.learn_object(&object.root().to_json());
        }
    }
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
