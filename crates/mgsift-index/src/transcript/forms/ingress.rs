//! Routes and Ingresses.

use super::Form;
use super::network::balancer_addresses;
use super::values::{ago, condition, first_word, number_or_text, set_text, text};
use crate::kinds;
use crate::transcript::columns::inner_rows;
use crate::transcript::entry::{Entry, is_set};
use crate::transcript::field::Field;
use crate::transcript::view::{Aside, View};

#[rustfmt::skip]
pub(super) static TABLES: &[Form] = &[
    Form::new(&kinds::ROUTE, &["HOST/PORT", "SERVICES"], &[&[
        ("HOST/PORT", "", listed_host),
        ("PATH", "spec.path", text),
        ("SERVICES", "spec.to", |it| backend(it.value.split([',', '(']).next()?)),
        ("PORT", "spec.port.targetPort", target_port),
        ("TERMINATION", "spec.tls.termination", |it| set_text(it.value.split('/').next()?)),
    ]]),
    Form::new(&kinds::INGRESS, &["HOSTS", "ADDRESS"], &[&[
        ("CLASS", "spec.ingressClassName", text),
        ("ADDRESS", "status.loadBalancer.ingress", |it| balancer_addresses(it.value)),
    ]]),
];

#[rustfmt::skip]
pub(super) static DESCRIPTIONS: &[Form] = &[
    Form::new(&kinds::ROUTE, &["Requested Host"], &[&[
        ("Requested Host", "spec.host", first_word),
        ("Requested Host", "status.ingress", admissions),
        ("Path", "spec.path", text),
        ("TLS Termination", "spec.tls.termination", text),
        ("Insecure Policy", "spec.tls.insecureEdgeTerminationPolicy", text),
        ("Endpoint Port", "spec.port.targetPort", target_port),
        ("Service", "spec.to", |it| backend(it.value)),
    ]])
    .finishing(absent_backends),
    Form::new(&kinds::INGRESS, &["Rules", "Address|Default backend"], &[&[
        ("Address", "status.loadBalancer.ingress", |it| balancer_addresses(it.value)),
        ("Ingress Class", "spec.ingressClassName", text),
        ("Default backend", "spec.defaultBackend", |it| service_port(it.value).filter(|_| !it.value.starts_with("default-http-backend:80"))),
        ("TLS", "spec.tls", certificates),
        ("Rules", "spec.rules", rules),
    ]])
    .settling(&["spec.tls.*", "spec.rules.http.paths.backend.*"])
    .finishing(absent_backends),
];

fn backend(name: &str) -> Option<Field<'_>> {
    let service = Field::map(name).with("kind", Field::word(name, "Service"));
    Some(service.with("name", set_text(name)?))
}

fn target_port<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    number_or_text(entry).filter(|_| !entry.value.starts_with("<all"))
}

/// A route that every router refused shows the reason in place of its host.
fn listed_host<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let (written, route) = (entry.value, Field::map(entry.value));
    if !written.starts_with(char::is_uppercase) {
        return Some(route.with("spec.host", first_word(entry)));
    }
    let refusal = condition(written, "Admitted", "False").with("reason", Field::text(written));
    let ingress = Field::map(written).with("conditions", Field::list(written, [refusal]));
    Some(route.with("status.ingress", Field::list(written, [ingress])))
}

/// `exposed on router default …`, or `rejected by router default: Reason (5 minutes ago)`.
fn admissions<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let lines: Vec<&str> = entry.extent().lines().map(str::trim).collect();
    let admission = |(at, &line): (usize, &&'a str)| {
        let (verdict, rest) = line.split_once(" router ")?;
        let admitted = match verdict {
            _ if verdict.ends_with("exposed on") => condition(line, "Admitted", "True"),
            _ if verdict.ends_with("rejected by") => {
                let (said, when) = rest.rsplit_once(" (").unwrap_or((rest, ""));
                condition(line, "Admitted", "False")
                    .with("reason", said.rsplit([' ', ')']).next().and_then(set_text))
                    .with("message", lines.get(at + 1).and_then(|it| set_text(it)))
                    .with("lastTransitionTime", ago(when.trim_end_matches(')')))
            }
            _ => return None,
        };
        let ingress = Field::map(line)
            .with("host", first_word(entry))
            .with("routerName", rest.split([' ', ':']).next().map(Field::text));
        Some(ingress.with("conditions", Field::list(line, [admitted])))
    };
    Field::list(
        entry.extent(),
        lines.iter().enumerate().filter_map(admission),
    )
}

/// `web:80 (10.0.0.1:8080)`
fn service_port(written: &str) -> Option<Field<'_>> {
    let target = written.split(' ').next()?;
    let (name, port) = target.split_once(':')?;
    let backend = Field::map(target).with("service.name", Field::text(name));
    Some(match Field::number(port) {
        Some(number) => backend.with("service.port.number", number),
        None => backend.with("service.port.name", Field::text(port)),
    })
}

/// `secret terminates a.example.com,b.example.com`
fn certificates<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let certificate = |line: &'a str| {
        let (secret, hosts) = line.split_once(" terminates")?;
        let hosts = Field::list(hosts.trim(), hosts.trim().split(',').filter_map(set_text));
        Some(
            Field::map(line)
                .with("secretName", Field::text(secret))
                .with("hosts", hosts),
        )
    };
    Field::list(entry.extent(), entry.values().filter_map(certificate))
}

/// Each host has a row, and each of its paths one of those that follow.
fn rules<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let rows = inner_rows(entry.body());
    let path = |row: &Entry<'a>| {
        let mut words = row.line.split_whitespace();
        let backend = words
            .clone()
            .find(|word| word.contains(':') && !word.starts_with('/'))?;
        let path = words.find(|word| word.starts_with('/')).map(Field::text);
        Some(
            Field::map(row.line)
                .with("path", path)
                .with("backend", service_port(backend)),
        )
    };
    let rule = |rows: &[Entry<'a>]| {
        let host = rows[0]
            .line
            .split_whitespace()
            .next()
            .filter(|it| *it != "*" && is_set(it));
        let paths = Field::list(rows[0].line, rows.iter().filter_map(path));
        Field::map(rows[0].line)
            .with("host", host.map(Field::text))
            .with("http.paths", paths)
    };
    let hosts = rows.chunk_by(|_, next| next.line.contains(':'));
    Field::list(entry.extent(), hosts.map(rule))
}

/// The client looks each backend up, and prints `<error: services "web" not found>` in its place.
fn absent_backends<'a>(_: &mut View<'a>, entry: &Entry<'a>) -> Vec<Aside<'a>> {
    let errors = entry.whole.split("<error: ").skip(1);
    let messages = errors.filter_map(|rest| rest.split('>').next());
    messages.filter_map(Aside::not_found).collect()
}
