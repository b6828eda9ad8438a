//! A container in a description: its spec, and in a pod's its status too.

use super::values::{boolean, first_word, if_true, number, quantities, set_text, text, time};
use super::{Rule, apply};
use crate::transcript::columns::padded_cells;
use crate::transcript::entry::Entry;
use crate::transcript::field::Field;

/// What a description shows of each container. It gives no `securityContext`, no `lifecycle` and
/// no `imagePullPolicy`, and only new clients give the names of ports.
pub(super) const SHOWN: [&str; 19] = [
    "name",
    "image",
    "command.*",
    "args.*",
    "ports",
    "ports.containerPort",
    "ports.hostPort",
    "ports.protocol",
    "resources",
    "resources.limits.*",
    "resources.requests.*",
    "livenessProbe.*",
    "readinessProbe.*",
    "startupProbe.*",
    "env.*",
    "envFrom.*",
    "volumeMounts",
    "volumeMounts.readOnly",
    "volumeMounts.subPath",
];

static SPEC: &[Rule] = &[
    ("Image", "image", text),
    ("Command", "command", arguments),
    ("Args", "args", arguments),
    ("", "ports", ports),
    ("Limits", "resources.limits", quantities),
    ("Requests", "resources.requests", quantities),
    ("Liveness", "livenessProbe", probe),
    ("Readiness", "readinessProbe", probe),
    ("Startup", "startupProbe", probe),
    ("Environment Variables from", "envFrom", sources),
    ("Environment", "env", environment),
    ("Mounts", "volumeMounts", mounts),
];

static STATUS: &[Rule] = &[
    ("Container ID", "containerID", text),
    ("Image", "image", text),
    ("Image ID", "imageID", text),
    ("State", "state", state),
    ("Last State", "lastState", state),
    ("Ready", "ready", boolean),
    ("Restart Count", "restartCount", number),
];

static STATE: &[Rule] = &[
    ("Reason", "reason", first_word),
    ("Message", "message", text),
    ("Exit Code", "exitCode", number),
    ("Signal", "signal", number),
    ("Started", "startedAt", time),
    ("Finished", "finishedAt", time),
];

pub(super) fn specs<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    Field::list(
        entry.extent(),
        entry.children.iter().map(|it| named(SPEC, it)),
    )
}

pub(super) fn statuses<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let started = entry
        .children
        .iter()
        .filter(|it| it.child("State").is_some());
    Field::list(entry.extent(), started.map(|it| named(STATUS, it)))
}

fn named<'a>(rules: &[Rule], entry: &Entry<'a>) -> Field<'a> {
    let container = Field::map(entry.whole).with("name", Field::text(entry.key));
    container.with("", apply(rules, entry))
}

fn state<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let name = match entry.value {
        "Running" => "running",
        "Waiting" => "waiting",
        "Terminated" => "terminated",
        _ => return None,
    };
    Some(Field::map(entry.extent()).with(name, apply(STATE, entry)))
}

fn arguments<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let arguments = entry.children.iter().map(|it| Field::text(it.whole));
    Field::list(entry.extent(), arguments)
}

/// `8080/TCP, 53/UDP (dns)`, with the host's ports on a line of their own.
fn ports<'a>(container: &Entry<'a>) -> Option<Field<'a>> {
    let either = |one, many| container.child(one).or_else(|| container.child(many));
    let entry = either("Port", "Ports")?;
    let mut on_host = either("Host Port", "Host Ports")
        .map_or("", |it| it.value)
        .split(", ");
    let port = |written: &'a str| {
        let host = on_host.next().and_then(|it| it.split('/').next());
        let (number, rest) = written.split_once('/')?;
        let (protocol, name) = rest.split_once(" (").unwrap_or((rest, ""));
        let port = Field::map(written)
            .with("containerPort", Field::number(number)?)
            .with(
                "hostPort",
                host.filter(|it| *it != "0").and_then(Field::number),
            )
            .with("name", set_text(name.trim_end_matches(')')))
            .with("protocol", set_text(protocol));
        Some(port)
    };
    let ports = Field::list(entry.value, entry.value.split(", ").filter_map(port));
    Some(ports?.labelled(entry.label))
}

/// `http-get http://:8080/healthz delay=0s timeout=1s period=10s #success=1 #failure=3`
fn probe<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let (action, settings) = entry
        .value
        .split_at(entry.value.rfind(" delay=").unwrap_or(entry.value.len()));
    let (method, target) = action.split_once(' ')?;
    let address = |address: &'a str| {
        let (host, port) = address.rsplit_once(':')?;
        let fields = Field::map(action).with("port", Field::number_or_text(port));
        Some(fields.with("host", set_text(host).filter(|_| host != "<pod>")))
    };
    let mut probe = Field::map(entry.value);
    match method {
        "http-get" => {
            let (scheme, rest) = target.split_once("://")?;
            let (host, path) = rest.split_at(rest.find(['/', '%']).unwrap_or(rest.len()));
            let port_end = host.rfind(':').map_or(0, |at| at + 1);
            // A path without its slash is glued to the port.
            let digits = host[port_end..]
                .bytes()
                .take_while(u8::is_ascii_digit)
                .count();
            let host = if digits > 0 {
                &host[..port_end + digits]
            } else {
                host
            };
            let request = address(host)?
                .with("path", set_text(path))
                .with("scheme", Field::word(scheme, scheme.to_ascii_uppercase()));
            probe.add("httpGet", request);
        }
        "tcp-socket" => probe.add("tcpSocket", address(target)),
        "grpc" => probe.add("grpc", address(target.split(' ').next()?)),
        "exec" => {
            let words = target.trim_matches(['[', ']']).split_whitespace();
            probe.add("exec.command", Field::list(target, words.map(Field::text)));
        }
        _ => {}
    }
    for setting in settings.split_whitespace() {
        let (name, value) = setting.split_once('=').unwrap_or_default();
        let key = match name {
            "delay" if value != "0s" => "initialDelaySeconds",
            "timeout" => "timeoutSeconds",
            "period" => "periodSeconds",
            "#success" => "successThreshold",
            "#failure" => "failureThreshold",
            _ => continue,
        };
        probe.add(
            key,
            Field::number(value.trim_end_matches('s')).map(|it| it.labelled(name)),
        );
    }
    Some(probe)
}

/// `settings  ConfigMap with prefix 'X_'  Optional: false`
fn sources<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let source = |entry: &Entry<'a>| {
        let line = entry.line;
        let mut words = line.split_whitespace();
        let (name, kind) = (words.next()?, words.next()?);
        let key = if kind == "Secret" {
            "secretRef"
        } else {
            "configMapRef"
        };
        let reference = Field::map(line).with("name", Field::text(name));
        let source = Field::map(line).with(key, reference.with("optional", optional(line)));
        Some(source.with("prefix", line.split('\'').nth(1).map(Field::text)))
    };
    Field::list(entry.extent(), entry.children.iter().filter_map(source))
}

fn optional(line: &str) -> Option<Field<'_>> {
    if_true(&Entry::cell("", line.rsplit_once("Optional: ")?.1))
}

fn environment<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let variable = |entry: &Entry<'a>| {
        let variable = Field::map(entry.whole).with("name", Field::text(entry.key));
        let value = entry.value;
        let field_path = value
            .rsplit_once("(v1:")
            .and_then(|it| it.1.strip_suffix(')'));
        let resource = ["(limits.", "(requests."]
            .iter()
            .find_map(|it| value.rfind(it));
        let (path, field) = if value.starts_with("<set to the key") {
            let mut quoted = value.split('\'').skip(1).step_by(2).map(Field::text);
            let reference = Field::map(padded_cells(value)[0])
                .with("key", quoted.next())
                .with("name", quoted.next())
                .with("optional", optional(value));
            match value.contains("' in secret '") {
                true => ("valueFrom.secretKeyRef", Some(reference)),
                false => ("valueFrom.configMapKeyRef", Some(reference)),
            }
        } else if let Some(path) = field_path {
            ("valueFrom.fieldRef.fieldPath", set_text(path))
        } else if let Some(at) = resource.filter(|_| value.ends_with(')')) {
            (
                "valueFrom.resourceFieldRef.resource",
                set_text(&value[at + 1..value.len() - 1]),
            )
        } else {
            (
                "value",
                Some(entry.extent())
                    .filter(|it| !it.is_empty())
                    .map(Field::text),
            )
        };
        variable.with(path, field.map(|it| it.labelled(entry.label)))
    };
    let variables = entry.children.iter().filter(|it| !it.key.is_empty());
    Field::list(entry.extent(), variables.map(variable))
}

/// `/data from volume (ro,path="sub")`
fn mounts<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let mount = |line: &'a str| {
        let (path, rest) = line.split_once(" from ")?;
        let (name, flags) = rest.split_once(" (")?;
        let mount = Field::map(line)
            .with("name", Field::text(name))
            .with("mountPath", Field::text(path))
            .with(
                "readOnly",
                flags.starts_with("ro").then(|| Field::plain(flags, true)),
            )
            .with("subPath", flags.split('"').nth(1).map(Field::text));
        Some(mount)
    };
    Field::list(entry.extent(), entry.values().filter_map(mount))
}
