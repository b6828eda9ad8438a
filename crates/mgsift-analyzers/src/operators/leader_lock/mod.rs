//! Programs that elect their leader on Endpoints, or on a lock type that has been removed.
//!
//! [`logs`] and [`objects`] gather clues for each [`Elector`], which weighs them against each other.

mod elector;
mod lock;
mod logs;
mod objects;

use mgsift_engine::wording::{phrase, shell_word};
use mgsift_engine::{
    Analyzer, Area, Cluster, Description, Draft, Needs, Persistence, Risk, Role, Severity, Topic,
    Verdict, components, kinds,
};

use elector::{Clue, Elector, Electors, Identity, Source};
use lock::Lock;

pub(super) struct LeaderElectionLock;

impl Analyzer for LeaderElectionLock {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "leader-election-lock",
            title: "A component elects its leader on Endpoints, or on a removed lock type",
            area: Area::OPERATORS,
            severity: Severity::Warning,
            role: Role::Cause,
            layer: None,
            component: None,
            explanation: "A leader renews its lock every few seconds. Every node's service proxy \
                watches Endpoints, so a lock there makes them all churn. Kubernetes 1.24 (OpenShift \
                4.11) removed the endpoints and configmaps lock types, and 1.28 (4.15) their \
                combined forms: a program that is given one exits at its start, which is an error. \
                ConfigMap locks are normal on the releases that used them. A flag does not count \
                when a configuration file or the lock object contradicts it.",
            remedy: "Move to Leases. Go through the combined lock type or stop every replica \
                first, because replicas on different locks each become leader.",
            risk: Risk::Disruptive,
            references: vec![
                "https://bugzilla.redhat.com/show_bug.cgi?id=1705645",
                "https://github.com/kubernetes/kubernetes/issues/80289",
                "https://github.com/kubernetes/kubernetes/pull/106852",
                "https://github.com/kubernetes/kubernetes/pull/117558",
            ],
        }
    }

    fn needs(&self) -> Needs {
        logs::needs().kinds([&kinds::ENDPOINTS, &kinds::CONFIG_MAP, &kinds::LEASE])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let mut electors = Electors::new();
        logs::read(cluster, &mut electors);
        objects::read_arguments(cluster, &mut electors);
        objects::read_configuration(cluster, &mut electors);
        objects::read_locks(cluster, &mut electors);
        if electors.is_empty() && cluster.require(&kinds::ENDPOINTS).is_err() {
            cluster.require(&kinds::POD).or_else(|missing| {
                if cluster.index().logs().is_empty() {
                    Err(missing)
                } else {
                    Ok(())
                }
            })?;
        }
        let drafts = electors.iter().flat_map(|(identity, elector)| {
            [
                refused(cluster, identity, elector),
                misconfigured(cluster, identity, elector),
            ]
        });
        Ok(drafts.flatten().collect())
    }
}

fn refused(cluster: &Cluster<'_>, identity: &Identity, elector: &Elector<'_>) -> Option<Draft> {
    let name = logs::refused_lock(elector.refusals.last()?);
    let lock = Lock::parse(name);
    let fault = if lock.is_some() && elector.refusals.last()?.capture("unknown").is_empty() {
        "has been removed"
    } else {
        "is unknown to it"
    };
    let title = format!(
        "{} exits at its start, because the lock type {name} {fault}",
        program(identity, elector)
    );
    let advice = match lock {
        Some(lock) if lock != Lock::Leases => {
            lock.advice(cluster.kubernetes_minor().max(lock.removed_in()))
        }
        _ => "Set a lock type that this build knows: leases, or configmaps before Kubernetes 1.14."
            .into(),
    };
    let draft = start(identity, elector, title, &advice).seen(
        &elector.refusals,
        &Persistence::ONCE,
        "it refuses its lock type",
    )?;
    if !draft.is_active() {
        return Some(draft);
    }
    let settings = elector.clues.iter().filter(|clue| Some(clue.lock) == lock);
    Some(cite(draft, settings).severity(Severity::Error))
}

fn misconfigured(
    cluster: &Cluster<'_>,
    identity: &Identity,
    elector: &Elector<'_>,
) -> Option<Draft> {
    let kubernetes = cluster.kubernetes_minor();
    let clues = elector.wrong_clues(kubernetes);
    let lock = clues.first()?.lock;
    let program = program(identity, elector);
    let title = if lock.uses_endpoints() {
        format!("{program} elects its leader on an Endpoints lock")
    } else {
        format!("{program} elects its leader on a ConfigMap lock, which this release has removed")
    };
    let mut draft = cite(
        start(identity, elector, title, &lock.advice(kubernetes)),
        clues.iter().copied(),
    );
    if lock.uses_endpoints() {
        draft = draft.note("Each renewal changes the Endpoints, which makes kube-proxy or its equivalent churn on every node.");
    }
    if let Some(minor) = lock.removed_in().filter(|_| lock.is_removed(kubernetes)) {
        draft = draft.note(format!("Kubernetes 1.{minor} removed the lock type {lock}. A build from then on exits when it is given it."));
    }
    if clues.iter().all(|clue| clue.source == Source::FlagDump) {
        draft = draft.note("Only its flags show this. A --config file would override them, and none in the input does.");
    }
    // An add-on brings its own client library, in which a ConfigMap lock still works.
    let add_on = !identity.namespace.is_empty() && !components::is_platform(&identity.namespace);
    Some(if add_on && !lock.uses_endpoints() {
        draft.severity(Severity::Info)
    } else {
        draft
    })
}

fn start(identity: &Identity, elector: &Elector<'_>, title: String, advice: &str) -> Draft {
    let program = program(identity, elector);
    let (subject, locate) = match identity.namespace.as_str() {
        "" => (program.clone(), String::new()),
        namespace => (
            format!("{program} in {namespace}"),
            format!(
                " Find the setting with `oc -n {} get pods,configmaps -o yaml | grep -iE 'resource-?lock'`.",
                shell_word(namespace)
            ),
        ),
    };
    let mut draft = Draft::new(subject, title).remedy(format!("{advice}{locate}"));
    if components::operator(&program).is_some() {
        draft = draft.concerns(Topic::operator(&program));
    }
    elector.topic.iter().cloned().fold(draft, Draft::concerns)
}

/// Replicas repeat each other, so each source is cited once.
fn cite<'c>(draft: Draft, clues: impl Iterator<Item = &'c Clue>) -> Draft {
    let mut clues: Vec<&Clue> = clues.collect();
    clues.sort_by_key(|clue| clue.source);
    clues.dedup_by_key(|clue| clue.source);
    draft.cite_all(clues.into_iter().map(|clue| clue.citation.clone()))
}

fn program(identity: &Identity, elector: &Elector<'_>) -> String {
    let lock_name = elector
        .lock_names
        .iter()
        .map(|(_, name)| name)
        .find(|name| !name.is_empty());
    let configuration = elector
        .topic
        .as_ref()
        .and_then(|topic| topic.as_object(&kinds::CONFIG_MAP));
    let name = match (lock_name, configuration) {
        (Some(name), _) if identity.namespace.is_empty() => name.clone(),
        (_, Some((_, name))) => format!("The user of ConfigMap {name}"),
        _ if !identity.workload.is_empty() => identity.workload.clone(),
        _ if identity.namespace.is_empty() && elector.topic.is_none() => {
            format!("The program in {}", identity.name)
        }
        _ => identity.name.clone(),
    };
    phrase(&name, 120)
}
