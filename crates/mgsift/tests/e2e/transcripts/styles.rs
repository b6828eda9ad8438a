//! The ways in which customers show a cluster in text, without knowing where its fault is.

use std::path::{Path, PathBuf};

use mgsift_engine::pods;
use mgsift_index::{Container, Index, Kind, LogOrigin, Object, Run, kinds};

use super::oc::Oc;

/// The kinds that a careful customer describes, if there are any.
static DESCRIBED: [&Kind; 9] = [
    &kinds::POD,
    &kinds::DEPLOYMENT,
    &kinds::STATEFUL_SET,
    &kinds::REPLICA_SET,
    &kinds::SERVICE,
    &kinds::JOB,
    &kinds::CRON_JOB,
    &kinds::POD_DISRUPTION_BUDGET,
    &kinds::PERSISTENT_VOLUME_CLAIM,
];

/// Writes the cluster into `folder` in each style.
pub(super) fn write_all(oc: &Oc<'_>, cluster: &Index, folder: &Path) -> Vec<PathBuf> {
    let files = folder.join("folder");
    std::fs::create_dir_all(&files).expect("a folder");
    let (mut prompted, mut bare) = (String::new(), String::new());
    for command in survey(cluster) {
        let output = oc.run(&command);
        prompted += &format!("[me@bastion ~]$ {command}\n{output}");
        if let Some(target) = command.strip_prefix("oc logs ") {
            bare += &format!("--- logs of {target} ---\n");
        } else if !bare.is_empty() {
            bare += "==========\n";
        }
        bare += &output;
        let name = command[3..].replace(" -n ", "_").replace([' ', ','], "-");
        std::fs::write(files.join(name + ".txt"), output).expect("a file");
    }
    let texts = [
        ("survey.txt", prompted),
        ("without-prompts.txt", bare),
        ("triage.txt", oc.session(&triage(cluster))),
        ("tables.txt", oc.session(&tables(cluster))),
        ("documents.txt", oc.session(&documents(cluster))),
    ];
    let write = |(name, text): (&str, String)| {
        std::fs::write(folder.join(name), text).expect("a file");
        folder.join(name)
    };
    texts.into_iter().map(write).chain([files]).collect()
}

/// Everything in the customer's own namespaces, listed, described and with its logs.
fn survey(cluster: &Index) -> Vec<String> {
    let general = [
        "get nodes",
        "describe nodes",
        "get namespaces",
        "get apiservices",
    ];
    let mut commands = general.map(|it| format!("oc {it}")).to_vec();
    for kind in [
        &kinds::VALIDATING_WEBHOOK_CONFIGURATION,
        &kinds::RUNTIME_CLASS,
        &kinds::PERSISTENT_VOLUME,
    ] {
        if !cluster.objects(kind).is_empty() {
            commands.push(format!("oc describe {}", kind.plural()));
        }
    }
    for namespace in own_namespaces(cluster) {
        let listings = ["all -o wide", "configmaps,secrets,endpoints", "events"];
        commands.extend(listings.map(|it| format!("oc get {it} -n {namespace}")));
        commands.push(format!("oc describe namespace {namespace}"));
        let described = DESCRIBED
            .iter()
            .filter(|it| !cluster.objects_in(it, namespace).is_empty());
        commands.extend(described.map(|it| format!("oc describe {} -n {namespace}", it.plural())));
        for pod in cluster.objects_in(&kinds::POD, namespace) {
            commands.extend(logs("oc", pod));
        }
    }
    commands
}

/// A few listings, and then a look at each pod that is not well.
fn triage(cluster: &Index) -> Vec<String> {
    let mut commands = vec!["kubectl get nodes".to_owned()];
    for namespace in own_namespaces(cluster) {
        let listings = [
            "get pods --show-labels",
            "get deploy",
            "get svc -o wide",
            "get endpoints",
            "events",
        ];
        commands.extend(listings.map(|it| format!("kubectl -n {namespace} {it}")));
        let pods = cluster.objects_in(&kinds::POD, namespace).iter();
        for pod in pods.filter(|pod| !pods::is_ready(pod)) {
            commands.push(format!(
                "kubectl -n {namespace} describe pod/{}",
                pod.name()
            ));
            commands.extend(logs("kubectl", pod));
        }
    }
    commands
}

/// Tables of the whole cluster, and the logs of its Deployments and Jobs. Nothing is described.
fn tables(cluster: &Index) -> Vec<String> {
    let listings = [
        "nodes,namespaces,apiservices",
        "all -A -o wide --show-labels",
        "events -A --sort-by=.lastTimestamp",
    ];
    let mut commands = listings.map(|it| format!("oc get {it}")).to_vec();
    for namespace in own_namespaces(cluster) {
        for (kind, short) in [(&kinds::DEPLOYMENT, "deploy"), (&kinds::JOB, "job")] {
            let names = cluster.objects_in(kind, namespace).iter().map(Object::name);
            commands.extend(names.map(|it| format!("oc logs {short}/{it} -n {namespace}")));
        }
    }
    commands
}

/// YAML and JSON between tables and logs.
fn documents(cluster: &Index) -> Vec<String> {
    let mut commands = vec!["kubectl get nodes -o json".to_owned()];
    for namespace in own_namespaces(cluster) {
        commands.push(format!("kubectl get namespace {namespace} -o yaml"));
        let listings = ["pods", "all -o yaml", "events"];
        commands.extend(listings.map(|it| format!("kubectl get {it} --namespace={namespace}")));
        for pod in cluster.objects_in(&kinds::POD, namespace) {
            commands.extend(logs("kubectl", pod));
        }
    }
    commands
}

fn own_namespaces(cluster: &Index) -> impl Iterator<Item = &str> {
    let is_own = |name: &&str| {
        !["openshift", "kube-", "default"]
            .iter()
            .any(|it| name.starts_with(it))
    };
    let namespaces = cluster.objects(&kinds::NAMESPACE).iter();
    namespaces.map(Object::name).filter(is_own)
}

fn logs(client: &str, pod: &Object) -> impl Iterator<Item = String> {
    let current = format!("{client} logs {} -n {}", pod.name(), pod.namespace());
    let restarts = pod.at("status.containerStatuses.0.restartCount").as_u64();
    let previous = (restarts > Some(0)).then(|| format!("{current} --previous"));
    [current].into_iter().chain(previous)
}

/// Every object listed and described, and every container's log.
pub(super) fn everything(cluster: &Index) -> Vec<String> {
    let mut commands = Vec::new();
    for kind in cluster.kinds() {
        commands.push(format!("oc get {} -A", kind.resource()));
        if *kind != kinds::EVENT {
            commands.push(format!("oc describe {} -A", kind.resource()));
        }
    }
    for log in cluster.logs() {
        if let LogOrigin::Container(
            Container {
                namespace,
                pod,
                name,
            },
            run,
        ) = &log.origin
        {
            let flag = if *run == Run::Previous { " -p" } else { "" };
            commands.push(format!("oc logs -n {namespace} {pod} -c {name}{flag}"));
        }
    }
    commands
}
