//! Which containers a request means, and why one has no log.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use mgsift_cluster::{Model, ObjectId, pod_labels, selector_of};
use mgsift_index::{Container, Index, Kind, LogOrigin, Object, Presence, Run, Source, kinds};

use super::{Containers, Error, Pods, Replicas, Target};

/// A namespace and a name.
pub(super) type PodName = (String, String);

/// A generated name keeps this much of its owner's.
const KEPT_OF_OWNER: usize = 52;
const SUGGESTIONS: usize = 5;

/// The kind that the `TYPE` of `TYPE/NAME` names, if it is a pod, a node or a kind with pods.
pub fn owner_kind(resource: &str) -> Option<&'static Kind> {
    static KINDS: [(&Kind, &str); 11] = [
        (&kinds::POD, "po"),
        (&kinds::NODE, "no"),
        (&kinds::DEPLOYMENT, "deploy"),
        (&kinds::DAEMON_SET, "ds"),
        (&kinds::STATEFUL_SET, "sts"),
        (&kinds::REPLICA_SET, "rs"),
        (&kinds::JOB, "job"),
        (&kinds::CRON_JOB, "cj"),
        (&kinds::REPLICATION_CONTROLLER, "rc"),
        (&kinds::DEPLOYMENT_CONFIG, "dc"),
        (&kinds::SERVICE, "svc"),
    ];
    let name = resource.split('.').next()?.to_ascii_lowercase();
    let is_named = |kind: &Kind| kind.plural() == name || kind.name().eq_ignore_ascii_case(&name);
    KINDS
        .iter()
        .find(|(kind, short)| *short == name || is_named(kind))
        .map(|(kind, _)| *kind)
}

impl Pods {
    /// What the name of every pod that is meant starts with.
    pub(super) fn name_prefix(&self) -> Option<&str> {
        match &self.target {
            Target::Pod(name) => Some(name),
            Target::Owner { kind, name, .. } if **kind != kinds::SERVICE => {
                Some(&name[..name.floor_char_boundary(KEPT_OF_OWNER)])
            }
            Target::Owner { .. } | Target::Labels(_) => None,
        }
    }

    pub(super) fn may_mean(&self, container: &Container) -> bool {
        let pod = match &self.target {
            Target::Pod(name) => container.pod == *name,
            _ => self
                .name_prefix()
                .is_none_or(|prefix| container.pod.starts_with(prefix)),
        };
        let named = match &self.containers {
            Containers::Named(name) => container.name == *name || container.name.is_empty(),
            Containers::Default | Containers::All => true,
        };
        pod && named && self.is_within(&container.namespace)
    }

    /// Whether a log whose writer is not yet known may turn out to be one that is meant.
    pub(super) fn may_claim(
        &self,
        source: &Source,
        origin: &LogOrigin,
        chosen: Option<&BTreeSet<PodName>>,
    ) -> bool {
        let chosen = chosen.into_iter().flatten().map(|(_, pod)| pod.as_str());
        let mut names = chosen.chain(self.name_prefix());
        let is_named = names.any(|name| source.path.contains(name));
        match origin {
            LogOrigin::Loose => is_named,
            LogOrigin::Container(container, _) => {
                container.name.is_empty() && (is_named || container.namespace.is_empty())
            }
            _ => false,
        }
    }

    fn is_within(&self, namespace: &str) -> bool {
        self.namespace
            .as_ref()
            .is_none_or(|wanted| wanted == namespace)
    }

    pub(super) fn candidates(
        &self,
        index: &Index,
        origins: &BTreeSet<LogOrigin>,
    ) -> BTreeSet<PodName> {
        let is_meant = |pod: &&Object| match &self.target {
            Target::Pod(name) => pod.name() == name,
            Target::Labels(selector) => selector.matches(pod),
            Target::Owner { kind, name, .. } => belongs_to(pod, kind, name, index),
        };
        let pods = index
            .objects(&kinds::POD)
            .iter()
            .filter(|pod| self.is_within(pod.namespace()));
        let logged = containers(origins).filter(|container| {
            matches!(&self.target, Target::Pod(name) if container.pod == *name)
                && self.is_within(&container.namespace)
        });
        pods.filter(is_meant)
            .map(|pod| (pod.namespace().into(), pod.name().into()))
            .chain(logged.map(|container| (container.namespace.clone(), container.pod.clone())))
            .collect()
    }

    pub(super) fn choose(
        &self,
        index: &Index,
        origins: &BTreeSet<LogOrigin>,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Container>, Error> {
        let mut pods = Vec::from_iter(self.candidates(index, origins));
        let namespaces: BTreeSet<&str> = pods
            .iter()
            .map(|(namespace, _)| namespace.as_str())
            .collect();
        if pods.is_empty() {
            return Err(Error::NotFound(self.why_no_pod(index, origins)));
        }
        if namespaces.len() > 1 && !matches!(self.target, Target::Labels(_)) {
            let namespaces = Vec::from_iter(namespaces).join(", ");
            return Err(Error::Ambiguous(format!(
                "several namespaces have that name; choose one with -n: {namespaces}"
            )));
        }
        if let Target::Owner {
            replicas: Replicas::One,
            ..
        } = self.target
            && pods.len() > 1
        {
            let found = pods.len();
            pods.sort_by_cached_key(|pod| Reverse(merit(pod, self.run, index)));
            pods.truncate(1);
            notes.push(format!(
                "Found {found} pods, using pod/{}; --all-pods shows them all.",
                pods[0].1
            ));
        }
        let (mut chosen, mut offered) = (Vec::new(), BTreeSet::new());
        for pod in &pods {
            let names = container_names(pod, index, origins);
            let wanted: &[String] = match &self.containers {
                Containers::All => &names,
                // One file may hold all of a pod's containers.
                _ if has_joint_log(pod, origins) => &[String::new()],
                Containers::Named(name) if names.contains(name) => std::slice::from_ref(name),
                Containers::Named(_) => &[],
                Containers::Default => {
                    let note = format!(
                        "Defaulted container \"{}\" out of: {}",
                        names[0],
                        names.join(", ")
                    );
                    if names.len() > 1 && !notes.contains(&note) {
                        notes.push(note);
                    }
                    &names[..1]
                }
            };
            chosen.extend(wanted.iter().map(|name| Container {
                namespace: pod.0.clone(),
                pod: pod.1.clone(),
                name: name.clone(),
            }));
            offered.extend(names);
        }
        match &self.containers {
            Containers::Named(name) if chosen.is_empty() => Err(Error::NotFound(format!(
                "There is no container {name}; choose one of: {}",
                Vec::from_iter(offered).join(", ")
            ))),
            _ => Ok(chosen),
        }
    }

    fn why_no_pod(&self, index: &Index, origins: &BTreeSet<LogOrigin>) -> String {
        let namespace = self.namespace.as_deref().unwrap_or_default();
        let place = self
            .namespace
            .as_ref()
            .map(|name| format!(" in namespace {name}"))
            .unwrap_or_default();
        let all_pods = index.completeness(&kinds::POD, namespace).is_some();
        let (kind, name) = match &self.target {
            Target::Pod(name) => (&kinds::POD, name),
            Target::Owner { kind, name, .. } => (*kind, name),
            Target::Labels(_) if all_pods => {
                return format!("No pod{place} has those labels: its pods were all collected.");
            }
            Target::Labels(_) => {
                return format!(
                    "No collected pod{place} has those labels, but not every pod was collected."
                );
            }
        };
        let found = index
            .objects(kind)
            .iter()
            .find(|object| object.name() == name && self.is_within(object.namespace()));
        let verdict = match (found, index.presence(kind, namespace, name)) {
            (Some(owner), _) if index.completeness(&kinds::POD, owner.namespace()).is_some() => {
                format!("{owner} has no pods.")
            }
            (Some(owner), _) => format!("The pods of {owner} were not collected."),
            (None, Presence::Absent(_)) => {
                format!("{kind} {name} does not exist{place}: the full list was collected.")
            }
            (None, _) => {
                format!("{kind} {name} was not collected{place}, so it may or may not exist.")
            }
        };
        let similar: BTreeSet<String> = containers(origins)
            .filter(|container| container.pod.contains(name.as_str()))
            .map(|container| format!("\n  -n {} {}", container.namespace, container.pod))
            .collect();
        match similar.len() {
            0 => verdict,
            _ => format!(
                "{verdict} Pods with logs and a similar name include:{}",
                String::from_iter(similar.into_iter().take(SUGGESTIONS))
            ),
        }
    }
}

fn containers(origins: &BTreeSet<LogOrigin>) -> impl Iterator<Item = &Container> {
    origins.iter().filter_map(|origin| match origin {
        LogOrigin::Container(container, _) => Some(container),
        _ => None,
    })
}

fn logged_names<'a>(
    (namespace, pod): &'a PodName,
    origins: &'a BTreeSet<LogOrigin>,
) -> impl Iterator<Item = &'a str> {
    let own =
        move |container: &&Container| container.pod == *pod && container.namespace == *namespace;
    containers(origins)
        .filter(own)
        .map(|container| container.name.as_str())
}

fn has_joint_log(pod: &PodName, origins: &BTreeSet<LogOrigin>) -> bool {
    logged_names(pod, origins).any(str::is_empty)
}

fn belongs_to(pod: &Object, kind: &Kind, name: &str, index: &Index) -> bool {
    let (model, target) = (
        Model::new(index),
        ObjectId::new(kind, pod.namespace(), name),
    );
    if *kind == kinds::SERVICE {
        let selector = model.find(&target).and_then(selector_of);
        return selector.is_some_and(|it| it.matches(pod_labels(pod)));
    }
    model.owners(&pod.into()).any(|owner| owner == target)
}

/// Of a workload's pods, prefer one with the log that is asked for, then a ready one, then the newest.
fn merit((namespace, name): &PodName, run: Run, index: &Index) -> impl Ord + use<> {
    let has_log = index.logs().iter().any(|log| {
        matches!(&log.origin, LogOrigin::Container(container, own) if *own == run && container.pod == *name && container.namespace == *namespace)
    });
    let pod = index.get(&kinds::POD, namespace, name);
    let ready = pod
        .and_then(|pod| pod.condition("Ready"))
        .is_some_and(|ready| ready.is_true());
    (has_log, ready, pod.and_then(Object::created_at))
}

/// Never empty, and with the default container first.
fn container_names(pod: &PodName, index: &Index, origins: &BTreeSet<LogOrigin>) -> Vec<String> {
    let object = index.get(&kinds::POD, &pod.0, &pod.1);
    let declared = object.into_iter().flat_map(|object| {
        [
            "spec.containers",
            "spec.initContainers",
            "spec.ephemeralContainers",
        ]
        .into_iter()
        .flat_map(|path| object.at(path).items())
        .map(|container| container.get("name").str())
    });
    let mut logged: Vec<&str> = logged_names(pod, origins).collect();
    // Without the pod, the likeliest main container is the one that it is named after.
    logged.sort_by_key(|name| Reverse(pod.1.contains(name).then_some(name.len())));
    let mut names: Vec<String> = Vec::new();
    for name in declared.chain(logged) {
        if !names.iter().any(|known| known == name) {
            names.push(name.into());
        }
    }
    if let Some(object) = object {
        let annotated = [
            "kubectl.kubernetes.io/default-container",
            "kubectl.kubernetes.io/default-logs-container",
        ]
        .into_iter()
        .find_map(|key| object.annotation(key).as_str());
        names.sort_by_key(|name| Some(name.as_str()) != annotated);
    }
    if names.is_empty() {
        names.push(String::new());
    }
    names
}

pub(super) fn why_no_log(
    container: &Container,
    run: Run,
    origins: &BTreeSet<LogOrigin>,
    index: &Index,
) -> String {
    let Container {
        namespace,
        pod,
        name,
    } = container;
    let pod = index.get(&kinds::POD, namespace, pod).cloned();
    let status = pod.as_ref().and_then(|pod| {
        ["status.containerStatuses", "status.initContainerStatuses"]
            .into_iter()
            .flat_map(|path| pod.at(path).items())
            .find(|status| status.get("name").str() == name)
    });
    let never_restarted = status.is_some_and(|status| {
        status.get("restartCount").as_u64() == Some(0) && status.get("lastState").is_empty()
    });
    let waiting = status.and_then(|status| status.at("state.waiting.reason").as_str());
    let is_empty = origins.contains(&LogOrigin::Container(container.clone(), run));
    let which = if run == Run::Previous {
        "previous log"
    } else {
        "log"
    };
    match waiting {
        _ if run == Run::Previous && never_restarted => {
            format!("Container {container} has never restarted, so it has no previous log.")
        }
        Some(reason) if never_restarted => {
            format!("Container {container} has no log: it has not started ({reason}).")
        }
        _ if is_empty => format!("The {which} of {container} was collected, and is empty."),
        _ => format!(
            "The {which} of {container} was not collected; `oc adm inspect` of its namespace collects it."
        ),
    }
}
