//! Services, their endpoints, and the policies and API services around them.

use super::values::{
    boolean, is_status, labels, number, number_or_text, reference, selector, set_text, text, words,
};
use super::{Form, Rule, apply};
use crate::kinds;
use crate::transcript::columns::inner_rows;
use crate::transcript::entry::{Entry, is_set};
use crate::transcript::field::{Field, Value};
use crate::transcript::screen::join;
use crate::transcript::view::{Aside, View};

#[rustfmt::skip]
pub(super) static TABLES: &[Form] = &[
    Form::new(&kinds::SERVICE, &["CLUSTER-IP", "PORT(S)"], &[&[
        ("TYPE", "spec.type", text),
        ("CLUSTER-IP", "spec.clusterIP", text),
        ("", "", external_address),
        ("PORT(S)", "spec.ports", listed_ports),
        ("SELECTOR", "spec.selector.*", labels),
    ]])
    .finishing(|view, _| {
        view.shown.0.insert("status.loadBalancer.ingress".into());
        Vec::new()
    })
    .with_row(concat!(
        r"{name} (?<TYPE>ClusterIP|NodePort|LoadBalancer|ExternalName) (?<CLUSTER_IP>\S+) (?<EXTERNAL_IP>\S+) ",
        r"(?<PORTS_>\S+) (?<AGE>{age})(?: (?<SELECTOR>\S+))?",
    )),
    Form::new(&kinds::ENDPOINT_SLICE, &["ADDRESSTYPE", "ENDPOINTS"], &[&[
        ("ADDRESSTYPE", "addressType", text),
        ("PORTS", "ports", |it| Field::list(it.value, listed(it.value).filter_map(|it| Some(Field::map(it).with("port", Field::number(it)?))))),
        ("ENDPOINTS", "endpoints", |it| Field::list(it.value, listed(it.value).map(|it| Field::map(it).with("addresses", Field::list(it, [Field::text(it)]))))),
        ("NAME", "likely.metadata.labels", sliced_service),
    ]]),
    Form::new(&kinds::ENDPOINTS, &["ENDPOINTS"], &[&[("ENDPOINTS", "subsets", |it| subsets(it.value, [it.value]))]])
        .finishing(|view, row| {
            settle_subsets(view, row.of("ENDPOINTS"));
            Vec::new()
        }),
    Form::new(&kinds::NETWORK_POLICY, &["POD-SELECTOR"], &[&[("POD-SELECTOR", "spec.podSelector.*", selector)]]),
    Form::new(&kinds::API_SERVICE, &["SERVICE", "AVAILABLE"], &[&[
        ("NAME", "spec.group", |it| set_text(it.value.rsplit('/').next()?.split_once('.')?.1)),
        ("SERVICE", "spec.service", namespaced),
        ("", "status.conditions", availability),
    ]])
    .with_row(r"(?<NAME>v[0-9][a-z0-9]*\.[a-z0-9.-]*) (?<SERVICE>Local|\S+/\S+) (?<AVAILABLE>{status}(?: \([A-Za-z]+\))?) (?<AGE>{age})"),
];

#[rustfmt::skip]
pub(super) static DESCRIPTIONS: &[Form] = &[
    Form::new(&kinds::SERVICE, &["Selector", "Type", "IP|Session Affinity"], &[&[
        ("Selector", "spec.selector.*", labels),
        ("Type", "spec.type", text),
        ("IP", "spec.clusterIP", text),
        ("External Name", "spec.externalName", text),
        ("External IPs", "spec.externalIPs", words),
        ("LoadBalancer Ingress", "status.loadBalancer.ingress", |it| balancer_addresses(it.value)),
        ("", "spec.ports", described_ports),
        ("Session Affinity", "spec.sessionAffinity", text),
        ("External Traffic Policy", "spec.externalTrafficPolicy", text),
        ("Internal Traffic Policy", "spec.internalTrafficPolicy", text),
    ]])
    .settling(&["spec.ports.*", "spec.externalName", "status.loadBalancer.ingress"])
    .finishing(endpoints_of_service),
    Form::new(&kinds::ENDPOINTS, &["Subsets"], &[&[("Subsets", "subsets", described_subsets)]])
        .settling(&["subsets.addresses", "subsets.notReadyAddresses", "subsets.ports.*"]),
    Form::new(&kinds::ENDPOINT_SLICE, &["AddressType"], &[&[
        ("AddressType", "addressType", text),
        ("Ports", "ports.*", port_table),
        ("Endpoints", "endpoints", |it| Field::list(it.extent(), it.children.iter().map(slice_endpoint))),
    ]])
    .settling(&["endpoints.conditions.ready", "endpoints.targetRef"]),
    Form::new(&kinds::NETWORK_POLICY, &["Created on", "Spec"], &[&[("Spec", "spec.*", |it| Some(apply(POLICY, it)))]]),
];

#[rustfmt::skip]
static POLICY: &[Rule] = &[
    ("PodSelector", "podSelector", selector),
    ("Allowing ingress traffic", "ingress", |it| allowances(it, "From", "from")),
    ("Allowing egress traffic", "egress", |it| allowances(it, "To", "to")),
    ("Policy Types", "policyTypes", words),
];

/// The items of `a,b,c + 2 more...`.
fn listed(text: &str) -> impl Iterator<Item = &str> {
    let shown = text.split(" + ").next().unwrap_or(text);
    shown.split(',').map(str::trim).filter(|it| is_set(it))
}

/// `namespace/name`
pub(super) fn namespaced<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let (namespace, name) = entry.value.split_once('/')?;
    let reference = Field::map(entry.value).with("namespace", Field::text(namespace));
    Some(reference.with("name", Field::text(name)))
}

pub(super) fn balancer_addresses(text: &str) -> Option<Field<'_>> {
    let address = |written| {
        let address = str::split(written, ' ').next()?;
        let key = match address.parse::<std::net::IpAddr>() {
            Ok(_) => "ip",
            Err(_) => "hostname",
        };
        Some(Field::map(written).with(key, Field::text(address)))
    };
    Field::list(text, listed(text).filter_map(address))
}

fn external_address<'a>(row: &Entry<'a>) -> Option<Field<'a>> {
    let (address, service) = (row.of("EXTERNAL-IP"), Field::map(row.line));
    Some(match row.of("TYPE") {
        "ExternalName" => service.with("spec.externalName", set_text(address)),
        "LoadBalancer" => service.with(
            "status.loadBalancer",
            Field::map(address).with("ingress", balancer_addresses(address)),
        ),
        _ => service,
    })
}

/// `80:30080/TCP,53/UDP`
fn listed_ports<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let port = |written: &'a str| {
        let (numbers, protocol) = written.split_once('/')?;
        let mut numbers = numbers.split(':').map(Field::number);
        let port = Field::map(written).with("port", numbers.next()?);
        Some(
            port.with("nodePort", numbers.next().flatten())
                .with("protocol", Field::text(protocol)),
        )
    };
    Field::list(entry.value, listed(entry.value).filter_map(port))
}

/// Each `Port:  http  80/TCP` is followed by the other keys of that port.
fn described_ports<'a>(service: &Entry<'a>) -> Option<Field<'a>> {
    fn last_number<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
        let (port, _) = entry.value.rsplit([' ', '\t']).next()?.split_once('/')?;
        Some(Field::number_or_text(port))
    }
    static PORT: &[Rule] = &[
        ("Port", "name", |it| {
            set_text(it.value.split_once([' ', '\t'])?.0)
        }),
        ("Port", "port", last_number),
        ("Port", "protocol", |it| {
            set_text(it.value.rsplit_once('/')?.1)
        }),
        ("TargetPort", "targetPort", last_number),
        ("NodePort", "nodePort", last_number),
    ];
    let groups = service.children.chunk_by(|_, next| next.key != "Port");
    let port = |keys: &[Entry<'a>]| {
        let whole = join(
            service.whole,
            keys[0].line,
            keys[keys.len().min(2) - 1].line,
        );
        apply(PORT, &Entry::over(whole, keys.to_vec()))
    };
    let ports = groups.filter(|keys| keys[0].key == "Port").map(port);
    Field::list(service.child("Port")?.line, ports)
}

/// The description of a Service lists the ready addresses behind each port.
fn endpoints_of_service<'a>(view: &mut View<'a>, service: &Entry<'a>) -> Vec<Aside<'a>> {
    let lists = || service.children.iter().filter(|it| it.key == "Endpoints");
    let Some(first) = lists().next() else {
        return Vec::new();
    };
    let mut endpoints = view.beside(&kinds::ENDPOINTS, view.name.clone(), first.line);
    endpoints
        .root
        .add("subsets", subsets(first.line, lists().map(|it| it.value)));
    // Newer clients read the slices instead, and print no `<none>`.
    settle_subsets(&mut endpoints, first.value);
    vec![Aside::View(endpoints)]
}

/// A list that is blank, rather than `<none>`, has only addresses that are not ready.
fn settle_subsets(view: &mut View<'_>, list: &str) {
    view.shown.0.insert("subsets.addresses".into());
    if list == "<none>" {
        view.shown.0.insert("subsets.*".into());
    }
}

/// One subset for lists such as `10.0.0.1:80,10.0.0.2:80`.
fn subsets<'a>(at: &'a str, lists: impl IntoIterator<Item = &'a str>) -> Option<Field<'a>> {
    let (mut addresses, mut ports): (Vec<&str>, Vec<&str>) = Default::default();
    for endpoint in lists.into_iter().flat_map(listed) {
        let has_port = endpoint.starts_with('[') || endpoint.contains('.');
        let (address, port) = endpoint
            .rsplit_once(':')
            .filter(|_| has_port)
            .unwrap_or((endpoint, ""));
        for (list, item) in [
            (&mut addresses, address.trim_matches(['[', ']'])),
            (&mut ports, port),
        ] {
            if !item.is_empty() && !list.contains(&item) {
                list.push(item);
            }
        }
    }
    let ports = ports
        .into_iter()
        .map(|it| Field::map(it).with("port", Field::number(it)));
    let subset = Field::map(at)
        .with("addresses", Field::list(at, addresses.into_iter().map(ip))?)
        .with("ports", Field::list(at, ports));
    Field::list(at, [subset])
}

fn ip(address: &str) -> Field<'_> {
    Field::map(address).with("ip", Field::text(address))
}

fn described_subsets<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    static SUBSET: &[Rule] = &[
        ("Addresses", "addresses", |it| {
            Field::list(it.value, listed(it.value).map(ip))
        }),
        ("NotReadyAddresses", "notReadyAddresses", |it| {
            Field::list(it.value, listed(it.value).map(ip))
        }),
        ("Ports", "ports", port_table),
    ];
    let groups = entry.children.chunk_by(|_, next| next.key != "Addresses");
    let subset = |keys: &[Entry<'a>]| apply(SUBSET, &Entry::over(keys[0].line, keys.to_vec()));
    Field::list(entry.extent(), groups.map(subset))
}

fn port_table<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    static PORT: &[Rule] = &[
        ("Name", "name", text),
        ("Port", "port", number),
        ("Protocol", "protocol", text),
    ];
    let rows = inner_rows(entry.body());
    Field::list(entry.extent(), rows.iter().map(|row| apply(PORT, row)))
}

fn slice_endpoint<'a>(entry: &Entry<'a>) -> Field<'a> {
    static ENDPOINT: &[Rule] = &[
        ("", "addresses", |it| {
            Field::list(it.value, listed(it.value).map(Field::text))
        }),
        ("Conditions", "conditions.ready", |it| {
            boolean(it.child("Ready")?)
        }),
        ("TargetRef", "targetRef", reference),
        ("NodeName", "nodeName", text),
    ];
    apply(ENDPOINT, entry)
}

/// A slice is named for its Service, with a random suffix.
fn sliced_service<'a>(name: &Entry<'a>) -> Option<Field<'a>> {
    let name = name.value.rsplit('/').next()?;
    let stem = name
        .rsplit_once('-')
        .filter(|(_, suffix)| suffix.len() == 5);
    let label = (
        "kubernetes.io/service-name".into(),
        Field::text(stem.map_or(name, |it| it.0)),
    );
    Some(Field::new(name, Value::Map(vec![label])))
}

/// `False (MissingEndpoints)`
fn availability<'a>(row: &Entry<'a>) -> Option<Field<'a>> {
    let written = row.of("AVAILABLE");
    let (status, reason) = written.split_once(" (").unwrap_or((written, ""));
    let available = Field::map(row.line)
        .with("type", Field::word(written, "Available"))
        .with("status", Field::text(status))
        .with("reason", set_text(reason.trim_end_matches(')')));
    Field::list(row.line, is_status(status).then_some(available))
}

/// The rules of one direction, which lines of dashes part.
fn allowances<'a>(entry: &Entry<'a>, peer_key: &str, peers: &str) -> Option<Field<'a>> {
    static PEER: &[Rule] = &[
        ("NamespaceSelector", "namespaceSelector", selector),
        ("PodSelector", "podSelector", selector),
        ("IPBlock", "ipBlock.cidr", |it| text(it.child("CIDR")?)),
        ("IPBlock", "ipBlock.except", |it| words(it.child("Except")?)),
    ];
    let port = |entry: &Entry<'a>| {
        let (ports, protocol) = entry
            .value
            .split_once('/')
            .filter(|_| entry.key.starts_with("To Port"))?;
        let range = ports
            .split_once('-')
            .filter(|_| entry.key == "To Port Range");
        let port = Field::map(entry.line)
            .with(
                "port",
                number_or_text(&Entry::cell("", range.map_or(ports, |it| it.0))),
            )
            .with("endPort", range.and_then(|it| Field::number(it.1)));
        Some(port.with("protocol", Field::text(protocol)))
    };
    let rule = |keys: &[Entry<'a>]| {
        let whole = join(
            entry.whole,
            keys.first().filter(|it| !it.key.is_empty())?.line,
            keys.last()?.whole,
        );
        let listed = keys
            .iter()
            .filter(|it| it.key == peer_key && !it.children.is_empty());
        let rule =
            Field::map(whole).with("ports", Field::list(whole, keys.iter().filter_map(port)));
        Some(rule.with(peers, Field::list(whole, listed.map(|it| apply(PEER, it)))))
    };
    let rules = entry.children.split(|it| it.line.starts_with("---"));
    Field::list(entry.extent(), rules.filter_map(rule))
}
