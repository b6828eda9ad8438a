//! `reference-missing`

use mgsift_cluster::{Edge, HealthState, NeededPart, ObjectId, health};
use mgsift_diagnosis::Relation;
use mgsift_engine::wording::{listed, phrase, shell_word};
use mgsift_engine::{
    Area, Citation, Cluster, Detail, Draft, Kind, Node, Object, Risk, Role, Severity, kinds, pods,
};
use mgsift_index::{Presence, Proof};

use crate::check::Check;
use crate::commands::{means_of_editing, oc_in};
use crate::victims::{self, SETTLING};

pub(crate) static CHECK: Check = Check {
    id: "reference-missing",
    title: "An unhealthy object refers to one that does not exist",
    area: Area::WORKLOADS,
    role: Role::Cause,
    explanation: "A pod, a workload, a claim, a route or a custom resource names a Secret, a ConfigMap, a key, a ServiceAccount, a class, a Service or another object that is not there. Absence is taken only from a whole list, or from the object's own complaint. An optional reference is harmless, and so is one from an object that works.",
    remedy: "Create what is missing, or correct the reference.",
    risk: Risk::Disruptive,
    references: &["k8s.io/kubernetes/pkg/kubelet/kubelet_pods.go"],
    reads: &[
        &kinds::POD,
        &kinds::DEPLOYMENT,
        &kinds::PERSISTENT_VOLUME_CLAIM,
        &kinds::SERVICE,
    ],
    find,
};

/// Admission refuses a pod that lacks one of these, so there is no pod to complain.
static CHECKED_AT_ADMISSION: [&Kind; 3] = [
    &kinds::SERVICE_ACCOUNT,
    &kinds::PRIORITY_CLASS,
    &kinds::RUNTIME_CLASS,
];

fn find(cluster: &Cluster<'_>) -> Vec<Draft> {
    [of_pods, of_workloads, of_claims, of_fronts, of_resources]
        .iter()
        .flat_map(|find| find(cluster))
        .collect()
}

fn of_pods(cluster: &Cluster<'_>) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for pod in victims::unready_pods(cluster).filter(|pod| pods::waits_to_start(pod)) {
        let said = victims::complaints(cluster, pod);
        let secrets = pod.root().all_at("spec.imagePullSecrets.*.name");
        for edge in cluster.model().references(pod) {
            let is_for_pulls = secrets
                .iter()
                .any(|it| edge.field.is_some_and(|field| field.is(*it)));
            let matters = match is_for_pulls {
                true => said.iter().any(|it| is_refused_pull(it.str())),
                false => !edge.is_optional && !CHECKED_AT_ADMISSION.contains(&&edge.to.kind),
            };
            let draft = matters.then(|| draft(cluster, &edge, &said, "cannot start"));
            drafts.extend(draft.flatten().map(|draft| {
                // The registry's refusal does not name the Secret.
                let detail = if is_for_pulls {
                    Detail::Underlies
                } else {
                    Detail::Restates
                };
                victims::stops(cluster, pod, draft.detail(detail))
            }));
        }
    }
    drafts
}

fn is_refused_pull(message: &str) -> bool {
    let message = message.to_ascii_lowercase();
    let has = |word: &&str| message.contains(word);
    has(&"pull") && ["authoriz", "authenticat", "denied"].iter().any(has)
}

fn of_workloads(cluster: &Cluster<'_>) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for shortfall in victims::shortfalls(cluster) {
        let edges = cluster.model().references(shortfall.workload).into_iter();
        let found = edges
            .filter(|edge| CHECKED_AT_ADMISSION.contains(&&edge.to.kind))
            .filter_map(|edge| draft(cluster, &edge, shortfall.refusal.as_slice(), "gets no pods"));
        drafts.extend(found.map(|draft| shortfall.explained_by(draft)));
    }
    drafts
}

fn of_claims(cluster: &Cluster<'_>) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for claim in victims::pending_claims(cluster) {
        let said: Vec<Node<'_>> = victims::warnings(cluster, claim)
            .iter()
            .map(|it| it.message())
            .collect();
        for edge in cluster.model().references(claim) {
            // Volumes that are made by hand need only share the name of a class.
            let mut volumes = cluster.objects(&kinds::PERSISTENT_VOLUME);
            if volumes.any(|it| it.at("spec.storageClassName").str() == edge.to.name) {
                continue;
            }
            drafts.extend(draft(cluster, &edge, &said, "gets no volume").map(|draft| {
                let draft = draft
                    .breaks(claim)
                    .since(claim.created_at())
                    .grace(SETTLING);
                match victims::users_of(cluster, claim).is_empty() {
                    true => draft.at_most(Severity::Warning),
                    false => draft,
                }
            }));
        }
    }
    drafts
}

fn of_fronts(cluster: &Cluster<'_>) -> Vec<Draft> {
    let edges = cluster.model().front_edges();
    let served = edges.filter(|edge| edge.relation == Relation::IsServedBy);
    let drafts = served.filter_map(|edge| {
        let own = health(edge.from);
        let said: Vec<Node<'_>> = own.signs.iter().filter_map(|sign| sign.message).collect();
        let draft = draft(cluster, &edge, &said, "has no backend")?.breaks(edge.from);
        Some(match own.signs.first() {
            Some(sign) => draft.since(sign.since).grace(SETTLING),
            None => draft.at_most(Severity::Warning),
        })
    });
    drafts.collect()
}

/// A custom resource may name what its controller is to create, so it must also complain of it.
fn of_resources(cluster: &Cluster<'_>) -> Vec<Draft> {
    let custom = cluster
        .index()
        .kinds()
        .filter(|kind| kind.reach().is_none());
    let mut drafts = Vec::new();
    for resource in custom
        .flat_map(|kind| cluster.objects(kind))
        .filter(|it| it.has_status())
    {
        let own = health(resource);
        let Some(sign) = own
            .signs
            .first()
            .filter(|_| own.state == HealthState::Failed)
        else {
            continue;
        };
        let said: Vec<Node<'_>> = own.signs.iter().filter_map(|sign| sign.message).collect();
        let edges = cluster.model().references(resource).into_iter();
        let found = edges
            .filter(|edge| said.iter().any(|it| it.str().contains(&edge.to.name)))
            .filter_map(|edge| draft(cluster, &edge, &said, &sign.statement));
        drafts.extend(found.map(|draft| {
            let draft = draft.breaks(resource).since(sign.since).grace(SETTLING);
            draft.detail(Detail::Usual)
        }));
    }
    drafts
}

/// `None` unless what the edge needs is known not to be there.
fn draft(cluster: &Cluster<'_>, edge: &Edge<'_>, said: &[Node<'_>], harm: &str) -> Option<Draft> {
    let (target, victim) = (&edge.to, victims::workload_of(cluster, edge.from));
    let not_found = format!("\"{}\" not found", target.name);
    let noun = target.kind.name().to_ascii_lowercase();
    let complaint = said.iter().find(|message| {
        let text = message.str().to_ascii_lowercase();
        text.contains(&not_found) && text.contains(&noun)
    });
    let absent = || {
        let title = format!("{target} does not exist, so {victim} {harm}");
        let draft = Draft::new(target, title).remedy(remedy(target, &victim));
        let field = edge.field?;
        Some(draft.cite(Citation::field(field, format!("{victim} needs this"))))
    };
    let draft = match (cluster.model().presence(target), edge.part) {
        (Presence::Present(holder), Some(NeededPart::Key(key))) => {
            lacks_key(holder, key, &victim, harm)?
        }
        (Presence::Absent(Proof::List(listing)), _) => {
            let label = format!("this whole list has no {}", phrase(&target.name, 100));
            absent()?.cite(Citation::listing(listing, label))
        }
        (Presence::Absent(Proof::Deletion(line)), _) => {
            absent()?.cite(Citation::request(line, "deleted, and not created since"))
        }
        (Presence::Absent(_), _) => absent()?,
        (Presence::NotCollected, _) if complaint.is_some() => absent()?,
        _ => return None,
    };
    let cited = complaint.map(|it| Citation::field(*it, "it says so"));
    let draft = draft.cite_all(cited);
    Some(
        draft
            .concerns(edge.from)
            .breaks(target.clone())
            .detail(Detail::Restates),
    )
}

fn lacks_key(holder: &Object, key: Node<'_>, victim: &ObjectId, harm: &str) -> Option<Draft> {
    let maps = ["data", "binaryData", "stringData"].map(|name| holder.at(name));
    let keys: Vec<&str> = maps
        .iter()
        .flat_map(|it| it.entries())
        .map(|(key, _)| key)
        .collect();
    // A collector may strip a Secret of all its data.
    if keys.is_empty() || keys.contains(&key.str()) {
        return None;
    }
    let name = phrase(key.str(), 100);
    let draft = Draft::new(
        holder,
        format!("{holder} lacks the key {name}, so {victim} {harm}"),
    )
    .cite(Citation::field(key, format!("{victim} needs this key")))
    .cite(Citation::secret_key(
        maps.into_iter().find(|it| it.exists())?,
        "it is not among these",
    ))
    .note(format!("Its keys are {}.", phrase(&listed(keys, 5), 300)))
    .remedy(format!(
        "Add the key, or correct its name with {}.",
        means_of_editing(victim)
    ));
    Some(draft)
}

fn remedy(target: &ObjectId, victim: &ObjectId) -> String {
    format!(
        "Restore it from where it is defined, or correct the name with {}. `{} get {}` lists those that exist.",
        means_of_editing(victim),
        oc_in(&target.namespace),
        shell_word(&target.kind.resource()),
    )
}
