//! Whom a pod calls, by its settings or by its errors.

use std::collections::HashMap;

use mgsift_index::{Object, kinds};

use crate::{Address, CallFailure, Model, ObjectId, Setting, addresses, pods};

/// A bare word is a host when its flag, its key or its variable ends in one of these.
const HOST_WORDS: [&str; 8] = [
    "-h", "host", "hostname", "addr", "address", "server", "endpoint", "service",
];

/// An address in a pod's environment, its arguments or its ConfigMaps.
#[derive(Clone, Debug)]
pub struct ConfiguredAddress<'a> {
    pub address: Address<'a>,
    pub setting: Setting<'a>,
}

impl<'a> Model<'a> {
    /// The addresses that a pod or a workload is set up with.
    pub fn configured_addresses(&self, object: &'a Object) -> Vec<ConfiguredAddress<'a>> {
        let settings = self.settings(object).into_iter();
        let used = settings.filter(|it| {
            !it.name
                .is_some_and(|it| it.eq_ignore_ascii_case("no_proxy"))
        });
        used.flat_map(in_setting).collect()
    }

    /// The Service or the pod that an address means from within a namespace. A name that only the
    /// cluster's DNS could answer means its Service, even if there is none.
    pub fn resolve(&self, address: &Address<'_>, namespace: &str) -> Option<ObjectId> {
        if address.host.parse::<std::net::IpAddr>().is_ok() {
            return self.holders_by_ip().get(address.host).cloned();
        }
        let service = |namespace: &str, name: &str| ObjectId::new(&kinds::SERVICE, namespace, name);
        let existing = |id: ObjectId| self.find(&id).map(|_| id);
        let labels: Vec<&str> = address.host.split('.').collect();
        match labels[..] {
            ["localhost"] => None,
            [name] if address.is_explicit => Some(service(namespace, name)),
            [name] => existing(service(namespace, name)),
            [name, namespace, "svc", ..] | [_, name, namespace, "svc", ..] => {
                Some(service(namespace, name))
            }
            // The second is a pod of a StatefulSet, under its headless Service.
            [first, second] => {
                existing(service(second, first)).or_else(|| existing(service(namespace, second)))
            }
            _ => None,
        }
    }

    /// What an error says that its sender failed to reach, each with how it was addressed.
    pub fn callees_in<'t>(
        &self,
        message: &'t str,
        namespace: &str,
    ) -> Vec<(ObjectId, Address<'t>)> {
        let failure = CallFailure::told_by(message);
        let mut callees: Vec<(ObjectId, Address<'t>)> = addresses(message)
            .filter(|address| address.is_explicit || failure.is_some())
            .filter_map(|address| Some((self.resolve(&address, namespace)?, address)))
            .filter(|(id, _)| self.find(id).is_some() || failure == Some(CallFailure::Unresolved))
            .collect();
        // A name that should have resolved leads to the name server.
        let resolvable = callees.iter().find(|(id, _)| !self.is_absent(id)).cloned();
        if let (Some(CallFailure::Unresolved), Some((_, address))) = (failure, resolvable) {
            callees.extend(self.name_server().map(|dns| (dns.into(), address)));
        }
        callees
    }

    pub fn name_server(&self) -> Option<&'a Object> {
        [
            ("openshift-dns", "dns-default"),
            ("kube-system", "kube-dns"),
        ]
        .into_iter()
        .find_map(|(namespace, name)| self.index.get(&kinds::SERVICE, namespace, name))
    }

    fn holders_by_ip(&self) -> &HashMap<String, ObjectId> {
        self.holders_by_ip.get_or_init(|| {
            let services = self.index.objects(&kinds::SERVICE).iter();
            let services = services.map(|it| (it, it.at("spec.clusterIP")));
            let pods = self.index.objects(&kinds::POD).iter();
            let pods = pods
                .filter(|pod| !pods::uses_host_network(pod) && !pods::is_finished(pod))
                .map(|it| (it, it.at("status.podIP")));
            services
                .chain(pods)
                .filter_map(|(object, ip)| Some((ip.as_str()?.into(), object.into())))
                .collect()
        })
    }
}

fn in_setting(setting: Setting<'_>) -> impl Iterator<Item = ConfiguredAddress<'_>> {
    const LONGEST_LEAD: usize = 16;
    let text = setting.field.str();
    addresses(text).filter_map(move |mut address| {
        let lead = match &text[..address.range.start] {
            "" if address.range.end == text.len() => setting.name.unwrap_or(setting.flag),
            lead => &lead[lead.floor_char_boundary(lead.len().saturating_sub(LONGEST_LEAD))..],
        };
        let lead = lead
            .trim_end_matches([' ', '"', '\'', ':', '='])
            .to_ascii_lowercase();
        let is_called_a_host = HOST_WORDS.iter().any(|word| lead.ends_with(word));
        // An argument may be a host with no flag before it, as in `nc db 5432`.
        let may_be_one = address.is_explicit || is_called_a_host || setting.name.is_none();
        address.is_explicit |= is_called_a_host;
        may_be_one.then_some(ConfiguredAddress { address, setting })
    })
}
