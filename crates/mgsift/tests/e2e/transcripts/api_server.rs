//! Serves an archive's objects and logs on loopback, so that the real `oc` can print them.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::Command;

use jiff::{SignedDuration, Timestamp};
use mgsift_archive::Input;
use mgsift_index::{Index, Kind, Object, Reach, kinds};
use mgsift_query::resource::Resource;
use mgsift_query::selection::Group;
use mgsift_query::selectors::{FieldSelector, LabelSelector};
use mgsift_query::table::{Extras, table};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{command, run};

/// What `oc get all` lists. These kinds are served even if the archive has none.
static ALL: [&Kind; 7] = [
    &kinds::POD,
    &kinds::SERVICE,
    &kinds::DAEMON_SET,
    &kinds::DEPLOYMENT,
    &kinds::REPLICA_SET,
    &kinds::STATEFUL_SET,
    &kinds::JOB,
];

pub(super) struct Oc {
    home: TempDir,
    /// The styles ask for the same logs, and starting the client is what takes the time.
    printed: RefCell<BTreeMap<String, String>>,
}

impl Oc {
    /// The server runs until the tests end.
    pub(super) fn serving(archive: &Path) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
        let address = listener.local_addr().expect("its address");
        let server = Server {
            index: super::load(Input::Path(archive.into())),
            archive: archive.into(),
        };
        std::thread::spawn(move || {
            listener
                .incoming()
                .flatten()
                .for_each(|it| server.answer(&it))
        });
        let home = tempfile::tempdir().expect("a folder");
        let config = json!({
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "test", "cluster": {"server": format!("http://{address}")}}],
            "contexts": [{"name": "test", "context": {"cluster": "test"}}],
            "current-context": "test",
        });
        std::fs::write(home.path().join("config"), config.to_string()).expect("a file");
        Self {
            home,
            printed: RefCell::default(),
        }
    }

    /// What a terminal shows for a command line of `oc` or `kubectl`.
    pub(super) fn run(&self, line: &str) -> String {
        let mut printed = self.printed.borrow_mut();
        let text = printed.entry(line.into());
        text.or_insert_with(|| self.run_afresh(line)).clone()
    }

    fn run_afresh(&self, line: &str) -> String {
        let (client, arguments) = line.split_once(' ').expect("a verb");
        let mut oc = Command::new(client);
        oc.args(arguments.split(' '))
            .env("KUBECONFIG", self.home.path().join("config"))
            .env("KUBECACHEDIR", self.home.path())
            .env("TZ", "UTC")
            // A short Go program starts a third faster without its collector and its spare threads.
            .envs([("GOGC", "off"), ("GOMAXPROCS", "1")]);
        let printed = run(&mut oc, b"");
        printed.stderr + &printed.stdout
    }

    /// Each command after a prompt, with its output.
    pub(super) fn session(&self, commands: &[String]) -> String {
        let section = |line: &String| format!("$ {line}\n{}", self.run(line));
        commands.iter().map(section).collect()
    }
}

struct Server {
    index: Index,
    archive: PathBuf,
}

struct Request<'a> {
    path: Vec<&'a str>,
    query: BTreeMap<&'a str, String>,
    wants_table: bool,
}

impl Server {
    fn answer(&self, mut stream: &TcpStream) {
        let lines = BufReader::new(stream).lines().map_while(Result::ok);
        let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        let Some(target) = head.first().and_then(|line| line.split(' ').nth(1)) else {
            return;
        };
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let pairs = query.split('&').filter_map(|pair| pair.split_once('='));
        let request = Request {
            path: path.split('/').filter(|it| !it.is_empty()).collect(),
            query: pairs.map(|(key, value)| (key, unescaped(value))).collect(),
            wants_table: head.iter().any(|line| line.contains("as=Table")),
        };
        let (status, body) = match self.body(&request) {
            Ok(body) => (200, body),
            Err(message) => {
                let status = json!({"apiVersion": "v1", "kind": "Status", "status": "Failure", "reason": "NotFound", "code": 404, "message": message});
                (404, status.to_string())
            }
        };
        let head = format!(
            "HTTP/1.1 {status} \r\nContent-Type: application/json\r\nConnection: close\r\n\r\n"
        );
        // The client may have what it needs already.
        stream.write_all((head + &body).as_bytes()).ok();
    }

    fn kinds(&self) -> BTreeSet<&Kind> {
        let others = [
            &kinds::EVENT,
            &kinds::RESOURCE_QUOTA,
            &kinds::LIMIT_RANGE,
            &kinds::ENDPOINT_SLICE,
        ];
        self.index.kinds().chain(ALL).chain(others).collect()
    }

    fn api_version(&self, kind: &Kind) -> String {
        match (self.index.objects(kind).first(), kind.group()) {
            (_, "") => "v1".into(),
            (Some(object), _) => object.at("apiVersion").str().into(),
            (None, group) => format!("{group}/v1"),
        }
    }

    fn body(&self, request: &Request<'_>) -> Result<String, String> {
        let (api_version, rest) = match &request.path[..] {
            ["api"] => return Ok(json!({"kind": "APIVersions", "versions": ["v1"]}).to_string()),
            ["apis"] => return Ok(self.groups().to_string()),
            ["api", version, rest @ ..] => ((*version).to_owned(), rest),
            ["apis", group, version, rest @ ..] => (format!("{group}/{version}"), rest),
            _ => return Err("no such path".into()),
        };
        let mut served = self
            .kinds()
            .into_iter()
            .filter(|kind| self.api_version(kind) == api_version);
        let (namespace, plural, name) = match rest {
            [] => {
                let resources: Vec<Value> = served.map(|kind| self.resource(kind)).collect();
                return Ok(json!({"kind": "APIResourceList", "groupVersion": api_version, "resources": resources}).to_string());
            }
            ["namespaces", namespace, "pods", pod, "log"] => {
                return Ok(self.log(namespace, pod, request));
            }
            ["namespaces", namespace, plural, name @ ..] => {
                (Some(*namespace), plural, name.first())
            }
            [plural, name @ ..] => (None, plural, name.first()),
        };
        let kind = served
            .find(|kind| kind.plural() == *plural)
            .ok_or("no such type")?;
        let parameter = |key| request.query.get(key).map_or("", String::as_str);
        let labels: LabelSelector = parameter("labelSelector").parse().expect("a selector");
        let fields: FieldSelector = parameter("fieldSelector").parse().expect("a selector");
        let is_asked = |object: &&Object| {
            namespace.is_none_or(|it| it == object.namespace())
                && name.is_none_or(|it| unescaped(it) == object.name())
                && labels.matches(object)
                && fields.matches(object)
        };
        let objects: Vec<&Object> = self.index.objects(kind).iter().filter(is_asked).collect();
        let body = match (name, &objects[..]) {
            (Some(name), []) => return Err(format!("{} \"{name}\" not found", kind.resource())),
            _ if request.wants_table => self.table(kind, objects),
            (Some(_), [object, ..]) => self.json(object),
            (None, _) => {
                let items: Vec<Value> = objects.iter().map(|it| self.json(it)).collect();
                json!({"apiVersion": api_version, "kind": format!("{kind}List"), "metadata": {}, "items": items})
            }
        };
        Ok(body.to_string())
    }

    fn groups(&self) -> Value {
        let versions: BTreeSet<String> = self
            .kinds()
            .into_iter()
            .map(|it| self.api_version(it))
            .collect();
        let group = |api_version: &String| {
            let (name, version) = api_version.split_once('/')?;
            Some(
                json!({"name": name, "versions": [{"groupVersion": api_version, "version": version}]}),
            )
        };
        let mut groups: Vec<Value> = versions.iter().filter_map(group).collect();
        // Kubernetes' own groups win where two have a type of the same name.
        groups.sort_by_key(|it| {
            it["name"]
                .as_str()
                .is_some_and(|name| name.contains('.') && !name.ends_with("k8s.io"))
        });
        json!({"apiVersion": "v1", "kind": "APIGroupList", "groups": groups})
    }

    fn resource(&self, kind: &Kind) -> Value {
        let short = kinds::SHORT_NAMES.iter().filter(|it| it.1 == kind.plural());
        json!({
            "name": kind.plural(),
            "singularName": kind.name().to_lowercase(),
            "kind": kind.name(),
            "namespaced": Resource::of(&self.index, kind.clone()).reach == Reach::Namespace,
            "verbs": ["get", "list"],
            "shortNames": short.map(|it| it.0).collect::<Vec<_>>(),
            "categories": if ALL.contains(&kind) { vec!["all"] } else { Vec::new() },
        })
    }

    /// The client counts some ages by its own clock, so those times move up to the present.
    fn json(&self, object: &Object) -> Value {
        const AGED: [&str; 4] = [
            "/firstTimestamp",
            "/lastTimestamp",
            "/eventTime",
            "/series/lastObservedTime",
        ];
        let collected = self.index.clock().expect("a clock").now;
        let since = SignedDuration::from_secs(Timestamp::now().duration_since(collected).as_secs());
        let mut json = object.root().to_json();
        fill_defaults(&mut json);
        let lasts = [&kinds::POD, &kinds::PERSISTENT_VOLUME_CLAIM].contains(&object.kind());
        for pointer in AGED
            .into_iter()
            .chain(lasts.then_some("/metadata/deletionTimestamp"))
        {
            if let Some(Value::String(text)) = json.pointer_mut(pointer) {
                let time = text.parse::<Timestamp>().expect("a time") + since;
                *text = format!("{time:.6}");
            }
        }
        json
    }

    fn table(&self, kind: &Kind, objects: Vec<&Object>) -> Value {
        let resource = Resource::of(&self.index, kind.clone());
        let group = Group { resource, objects };
        let [plain, wide] = [false, true].map(|wide| {
            table(
                &self.index,
                &group,
                &Extras {
                    wide,
                    ..Extras::default()
                },
                None,
            )
        });
        let column = |header: &String| {
            let format = if header == "NAME" { "name" } else { "" };
            json!({"name": header, "type": "string", "format": format, "priority": u8::from(!plain.headers.contains(header))})
        };
        let row = |(cells, object): (&Vec<String>, &&Object)| json!({"cells": cells, "object": self.json(object)});
        json!({
            "apiVersion": "meta.k8s.io/v1",
            "kind": "Table",
            "metadata": {},
            "columnDefinitions": wide.headers.iter().map(column).collect::<Vec<_>>(),
            "rows": wide.rows.iter().zip(&group.objects).map(row).collect::<Vec<_>>(),
        })
    }

    fn log(&self, namespace: &str, pod: &str, request: &Request<'_>) -> String {
        let mut logs = command();
        logs.args(["logs", "-n", namespace, pod, "--from"])
            .arg(&self.archive);
        logs.args(
            request
                .query
                .get("container")
                .map(|name| format!("--container={name}")),
        );
        logs.args(request.query.get("previous").map(|_| "--previous"));
        run(&mut logs, b"").stdout
    }
}

/// The client relies on fields that a real server never leaves out, and a small fixture does.
fn fill_defaults(object: &mut Value) {
    let statuses = object["status"]["containerStatuses"].as_array();
    let containers: Vec<Value> = statuses
        .into_iter()
        .flatten()
        .map(|it| json!({"name": it["name"]}))
        .collect();
    let defaults = match object["kind"].as_str() {
        Some("Pod") => vec![("containers", containers.into())],
        Some("Deployment" | "ReplicaSet" | "StatefulSet") => vec![("replicas", json!(1))],
        _ => Vec::new(),
    };
    for (key, value) in defaults {
        if object["spec"][key].is_null() {
            object["spec"][key] = value;
        }
    }
}

fn unescaped(text: &str) -> String {
    let mut pieces = text.split('%');
    let first = pieces.next().unwrap_or_default().to_owned();
    let unescaped = pieces.fold(first, |mut text, piece| {
        text.push(
            u8::from_str_radix(&piece[..2], 16)
                .expect("two digits")
                .into(),
        );
        text + &piece[2..]
    });
    unescaped.replace('+', " ")
}
