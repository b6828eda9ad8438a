//! Has the real `oc` print an archive as it would have printed the cluster at the collection.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::path::Path;

use jiff::{SignedDuration, Timestamp};
use mgsift_index::{Index, Object, kinds};
use serde_json::{Value, json};

use crate::serving::client::Server;
use crate::serving::real_clients::client;

pub(super) struct Oc<'a> {
    archive: &'a Path,
    cluster: &'a Index,
    /// Its tables count ages to the collection.
    as_collected: OnceCell<Server>,
    /// For the commands in which the client counts ages by its own clock.
    as_of_now: OnceCell<Server>,
    /// The styles ask for the same logs, and starting the client is what takes the time.
    printed: RefCell<BTreeMap<String, String>>,
}

impl<'a> Oc<'a> {
    /// `cluster` is what the archive holds.
    pub(super) fn serving(archive: &'a Path, cluster: &'a Index) -> Self {
        Self {
            archive,
            cluster,
            as_collected: OnceCell::new(),
            as_of_now: OnceCell::new(),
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
        let unmasked = Path::new("--show-secrets");
        let server = match line.split(' ').any(|word| word == "get") {
            true => (self.as_collected).get_or_init(|| Server::start([unmasked, self.archive])),
            false => self.as_of_now.get_or_init(|| {
                let newer = tempfile::NamedTempFile::with_suffix(".json").expect("a file");
                std::fs::write(&newer, self.newer_copies().to_string()).expect("a file");
                Server::start([unmasked, self.archive, newer.path()])
            }),
        };
        let printed = client(server, line);
        // A cluster would not say what was collected.
        let complaints = printed.stderr.split_inclusive('\n');
        String::from_iter(complaints.filter(|it| !it.starts_with("Warning: "))) + &printed.stdout
    }

    /// Each command after a prompt, with its output.
    pub(super) fn session(&self, commands: &[String]) -> String {
        let section = |line: &String| format!("$ {line}\n{}", self.run(line));
        commands.iter().map(section).collect()
    }

    /// The objects that must differ from the archive's, in versions that replace those.
    fn newer_copies(&self) -> Value {
        let collected = self.cluster.clock().expect("a clock").now;
        let since = SignedDuration::from_secs(Timestamp::now().duration_since(collected).as_secs());
        let newer = |object: &Object| {
            let original = object.glance(|root| root.to_json());
            let mut copy = original.clone();
            move_times(&mut copy, since);
            fill_defaults(&mut copy);
            (copy != original).then(|| {
                copy["metadata"]["resourceVersion"] =
                    (object.resource_version() + 1).to_string().into();
                copy
            })
        };
        #[rustfmt::skip]
        let kinds = [
            &kinds::EVENT, &kinds::POD, &kinds::PERSISTENT_VOLUME_CLAIM,
            &kinds::DEPLOYMENT, &kinds::REPLICA_SET, &kinds::STATEFUL_SET,
        ];
        let objects = kinds
            .into_iter()
            .flat_map(|kind| self.cluster.objects(kind));
        json!({"apiVersion": "v1", "kind": "List", "items": Value::from_iter(objects.filter_map(newer))})
    }
}

/// Moves the times that a description shows as ages.
fn move_times(object: &mut Value, by: SignedDuration) {
    let pointers: &[&str] = match object["kind"].as_str() {
        Some("Event") => &[
            "/firstTimestamp",
            "/lastTimestamp",
            "/eventTime",
            "/series/lastObservedTime",
        ],
        Some("Pod" | "PersistentVolumeClaim") => &["/metadata/deletionTimestamp"],
        _ => &[],
    };
    for pointer in pointers {
        if let Some(Value::String(text)) = object.pointer_mut(pointer) {
            let time = text.parse::<Timestamp>().expect("a time") + by;
            *text = format!("{time:.6}");
        }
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
