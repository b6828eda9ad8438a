//! What pods, ConfigMaps and lock objects say about locks.

use std::sync::LazyLock;

use jiff::SignedDuration;
use mgsift_cluster::Copies;
use mgsift_document::Tree;
use mgsift_engine::{Citation, Cluster, Node, Object, Topic, kinds, pods};
use mgsift_index::{Presence, time_of};
use regex::Regex;

use super::elector::{Clue, Elector, Electors, Identity, Source};
use super::lock::Lock;

const LEADER: &str = "control-plane.alpha.kubernetes.io/leader";
/// A lock that nobody has renewed for this long is a leftover. Nothing deletes those.
const ABANDONED: SignedDuration = SignedDuration::from_mins(10);
/// Operators carry their own client library, which trails the cluster's by a release or two.
const LIBRARY_LAG: u32 = 2;

static ARGUMENT: LazyLock<Regex> = LazyLock::new(|| {
    regex(r#"--leader-elect(?:ion)?-(?:resource-lock|type)(?:[= ]["']?([a-z]+)|$)"#)
});
static SETTING: LazyLock<Regex> = LazyLock::new(|| {
    regex(r#"(?:resourceLock|leader-elect-resource-lock)["']?:[\s\["'-]*([a-z]+)["']?"#)
});
static SWITCHED_OFF: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"--leader-elect(?:ion)?=false|leaderElect"?: ?false"#));

fn regex(source: &str) -> Regex {
    Regex::new(&format!("(?-u){source}")).expect("a valid regex")
}

pub(super) fn read_arguments(cluster: &Cluster<'_>, electors: &mut Electors<'_>) {
    let running = cluster
        .objects(&kinds::POD)
        .filter(|pod| !pods::is_finished(pod));
    let workloads = [&kinds::DEPLOYMENT, &kinds::DAEMON_SET, &kinds::STATEFUL_SET]
        .into_iter()
        .flat_map(|kind| cluster.objects(kind));
    let templates = workloads.filter(|workload| {
        workload.may_mention("spec", "--leader-elect") && !pods::is_scaled_to_zero(workload)
    });
    for object in running.chain(templates) {
        let Some(template) = pods::template(object) else {
            continue;
        };
        let workload = Topic::from(cluster.model().workload_behind(object));
        for container in template.at("spec.containers").items() {
            let identity = Identity::in_workload(&workload, container.get("name").str());
            let elector = electors.entry(identity).or_default();
            elector.topic.get_or_insert_with(|| workload.clone());
            elector.pods.insert(object.name().into());
            read_container(elector, container, template.at("spec.volumes"));
        }
    }
}

fn read_container(elector: &mut Elector<'_>, container: Node<'_>, volumes: Node<'_>) {
    const LABEL: &str = "it is started with this lock type";
    let mut words = container
        .get("command")
        .items()
        .chain(container.get("args").items())
        .peekable();
    while let Some(word) = words.next() {
        let text = word.str();
        elector.has_config_file |= names_config_file(text);
        elector.config_maps.extend(static_pod_config_maps(text));
        if !text.contains("leader") {
            continue;
        }
        elector.is_disabled |= SWITCHED_OFF.is_match(text);
        // Of repeated flags, the last wins.
        let Some(found) = ARGUMENT.captures_iter(text).last() else {
            continue;
        };
        let (name, citation) = match (found.get(1), words.peek()) {
            (Some(name), _) => (
                name.as_str(),
                Citation::fragment(word, found.get_match().range(), LABEL),
            ),
            (None, Some(next)) => (next.str(), Citation::field(*next, LABEL)),
            (None, None) => continue,
        };
        elector.clues.extend(Lock::parse(name).map(|lock| Clue {
            lock,
            source: Source::Argument,
            citation,
        }));
    }
    let mounts = container.get("volumeMounts").items();
    let mounts = Vec::from_iter(mounts.map(|mount| mount.get("name").str()));
    for volume in volumes.items() {
        if let Some(map) = volume.at("configMap.name").as_str()
            && !elector.config_maps.contains(map)
            && mounts.contains(&volume.get("name").str())
        {
            elector.config_maps.insert(map.into());
        }
    }
}

fn names_config_file(text: &str) -> bool {
    const FLAG: &str = "--config";
    let is_whole = |rest: &str| rest.is_empty() || rest.starts_with(['=', ' ']);
    (text.match_indices(FLAG)).any(|(at, _)| is_whole(&text[at + FLAG.len()..]))
}

/// A static pod reads copies of ConfigMaps from directories that are named after them.
pub(super) fn static_pod_config_maps(text: &str) -> impl Iterator<Item = String> {
    let parts = text.split("/configmaps/").skip(1);
    parts.filter_map(|rest| Some(rest.split_once('/')?.0.into()))
}

pub(super) fn read_configuration(cluster: &Cluster<'_>, electors: &mut Electors<'_>) {
    let copies = Copies::default();
    let names_lock = |text: &str| text.contains("resourceLock") || text.contains("-resource-lock");
    let relevant = |map: &&Object| copies.read(map, names_lock) && !is_revision(cluster, map);
    for map in cluster.objects(&kinds::CONFIG_MAP).filter(relevant) {
        let files = map.at("data").entries().map(|(_, file)| file);
        for file in files.filter(|file| !SWITCHED_OFF.is_match(file.str())) {
            let in_force = |found: &regex::Captures<'_>| {
                let before = &file.str()[..found.get_match().start()];
                !before
                    .rsplit('\n')
                    .next()
                    .unwrap_or_default()
                    .trim_start()
                    .starts_with('#')
            };
            let Some(found) = SETTING.captures_iter(file.str()).find(in_force) else {
                continue;
            };
            let Some(lock) = Lock::parse(&found[1]) else {
                continue;
            };
            let reads_it = |identity: &Identity, elector: &Elector<'_>| {
                [map.namespace(), ""].contains(&identity.namespace.as_str())
                    && (elector.config_maps.contains(map.name())
                        || elector.has_config_file && elector.config_maps.is_empty())
            };
            attach(electors, map, reads_it, || Clue {
                lock,
                source: Source::Configuration,
                citation: Citation::fragment(
                    file,
                    found.get_match().range(),
                    "its configuration sets this lock type",
                ),
            });
        }
    }
}

pub(super) fn read_locks(cluster: &Cluster<'_>, electors: &mut Electors<'_>) {
    let annotated = [&kinds::ENDPOINTS, &kinds::CONFIG_MAP]
        .into_iter()
        .flat_map(|kind| cluster.objects(kind));
    for object in annotated.filter(|object| object.may_mention("metadata", LEADER)) {
        let Ok(record) = Tree::parse_str(object.annotation(LEADER).str()) else {
            continue;
        };
        let Some(holder) = live_holder(cluster, record.root()) else {
            continue;
        };
        let lease = cluster
            .index()
            .presence(&kinds::LEASE, object.namespace(), object.name());
        let lock = match (*object.kind() == kinds::ENDPOINTS, lease) {
            (true, Presence::Present(lease))
                if live_holder(cluster, lease.at("spec")).is_some() =>
            {
                Lock::EndpointsLeases
            }
            (true, _) => Lock::Endpoints,
            (false, Presence::Absent(_)) => Lock::ConfigMaps,
            (false, _) => Lock::ConfigMapsLeases,
        };
        let holds_it =
            |identity: &Identity, elector: &Elector<'_>| holds(identity, elector, object, holder);
        let configured = electors
            .iter()
            .any(|(identity, elector)| holds_it(identity, elector) && !elector.clues.is_empty());
        let lagging = cluster
            .kubernetes_minor()
            .map(|minor| minor.saturating_sub(LIBRARY_LAG));
        if configured || lock.is_wrong(lagging) {
            attach(electors, object, holds_it, || Clue {
                lock,
                source: Source::Use,
                citation: Citation::field(
                    object.annotation(LEADER),
                    format!(
                        "its leader renews the lock in this {} object",
                        object.kind()
                    ),
                ),
            });
        }
    }
    for lease in cluster
        .objects(&kinds::LEASE)
        .filter(|lease| lease.namespace() != "kube-node-lease")
    {
        let Some(holder) = live_holder(cluster, lease.at("spec")) else {
            continue;
        };
        // A Lease is half of a combined lock, unless the other half is known not to be there.
        let alone = [&kinds::ENDPOINTS, &kinds::CONFIG_MAP]
            .into_iter()
            .all(|kind| {
                cluster
                    .get(kind, lease.namespace(), lease.name())
                    .is_none_or(|other| {
                        Tree::parse_str(other.annotation(LEADER).str())
                            .ok()
                            .is_none_or(|record| live_holder(cluster, record.root()).is_none())
                    })
            });
        for (_, elector) in electors
            .iter_mut()
            .filter(|(identity, elector)| alone && holds(identity, elector, lease, holder))
        {
            elector.clues.push(Clue {
                lock: Lock::Leases,
                source: Source::Use,
                citation: Citation::field(
                    lease.at("spec.renewTime"),
                    "its leader renews this Lease",
                ),
            });
        }
    }
}

fn live_holder<'a>(cluster: &Cluster<'_>, record: Node<'a>) -> Option<&'a str> {
    let renewed = time_of(record.get("renewTime"));
    let live = cluster.clock().is_none() || cluster.is_recent(renewed, ABANDONED);
    record
        .get("holderIdentity")
        .as_str()
        .filter(|holder| live && !holder.is_empty())
}

/// A holder is named after its host, which is its pod unless that uses the host's network.
fn holds(identity: &Identity, elector: &Elector<'_>, lock: &Object, holder: &str) -> bool {
    let located = elector
        .lock_names
        .iter()
        .any(|(namespace, _)| !namespace.is_empty());
    let named = elector.lock_names.iter().any(|(namespace, name)| {
        name == lock.name() && (namespace == lock.namespace() || !located)
    });
    let beside = [identity.namespace.as_str(), "kube-system"].contains(&lock.namespace());
    let host = holder.split('_').next().unwrap_or_default();
    named
        || !located
            && (beside && identity.name == lock.name()
                || elector.pods.contains(host) && !elector.clues.is_empty())
}

/// Gives the clue to the programs that it is about, or else lets the object stand for one.
fn attach(
    electors: &mut Electors<'_>,
    object: &Object,
    is_about: impl Fn(&Identity, &Elector<'_>) -> bool,
    clue: impl Fn() -> Clue,
) {
    let mut owners: Vec<&mut Elector<'_>> = electors
        .iter_mut()
        .filter(|(identity, elector)| is_about(identity, elector))
        .map(|(_, elector)| elector)
        .collect();
    // Sidecars share their pod's files, but only one container elects.
    if owners.iter().any(|elector| !elector.clues.is_empty()) {
        owners.retain(|elector| !elector.clues.is_empty());
    } else {
        owners.truncate(1);
    }
    if !owners.is_empty() {
        return owners
            .into_iter()
            .for_each(|elector| elector.clues.push(clue()));
    }
    let elector = electors.entry(Identity::of_object(object)).or_default();
    elector.topic = Some(object.into());
    elector.clues.push(clue());
}

/// Static pod operators keep a numbered copy of their configuration for each revision.
fn is_revision(cluster: &Cluster<'_>, map: &Object) -> bool {
    map.name().rsplit_once('-').is_some_and(|(stem, number)| {
        number.parse::<u32>().is_ok()
            && cluster
                .get(&kinds::CONFIG_MAP, map.namespace(), stem)
                .is_some()
    })
}
