//! `claim-volume-mismatch`

use mgsift_cluster::{Quantity, Selector, placement};
use mgsift_engine::wording::{listed, phrase};
use mgsift_engine::{
    Area, Citation, Cluster, Detail, Draft, Node, Object, Risk, Role, Severity, kinds, pods,
};

use crate::check::Check;
use crate::commands::oc_command;
use crate::victims::{self, SETTLING};

pub(crate) static CHECK: Check = Check {
    id: "claim-volume-mismatch",
    title: "No volume fits a claim",
    area: Area::STORAGE,
    role: Role::Cause,
    explanation: "A claim that no provisioner serves stays Pending because the volume that is meant for it differs in class, size, access mode, volume mode or labels, or is still reserved for another claim. Or a bound volume is tied to nodes that its pod may not use. It is an error when a pod waits for the claim.",
    remedy: "Provide a volume that fits the claim.",
    risk: Risk::Disruptive,
    references: &["k8s.io/kubernetes/pkg/controller/volume/persistentvolume/pv_controller.go"],
    reads: &[&kinds::PERSISTENT_VOLUME],
    find,
};

/// Deleting a claim or a volume, or clearing its reservation, can lose data or give it away.
const PROVIDE: &str = "Provide a volume that fits, or make a new claim that fits this volume. Do not delete or rebind a volume before you know whose data it holds.";

fn find(cluster: &Cluster<'_>) -> Vec<Draft> {
    let unbound = victims::pending_claims(cluster).filter_map(|it| unbound(cluster, it));
    let waiting = victims::unready_pods(cluster).filter(|it| !pods::is_scheduled(it));
    unbound
        .chain(waiting.filter_map(|it| out_of_reach(cluster, it)))
        .collect()
}

/// One attribute in which a claim and a volume differ.
struct Gap<'a> {
    asked: (String, Node<'a>),
    offered: (String, Node<'a>),
}

fn unbound(cluster: &Cluster<'_>, claim: &Object) -> Option<Draft> {
    let named = claim.at("spec.volumeName").str();
    let class = cluster.get(
        &kinds::STORAGE_CLASS,
        "",
        claim.at("spec.storageClassName").str(),
    );
    let is_provisioned = match class {
        Some(class) => !class.at("provisioner").str().ends_with("no-provisioner"),
        None => claim
            .annotation("volume.kubernetes.io/storage-provisioner")
            .exists(),
    };
    if named.is_empty() && is_provisioned {
        return None;
    }
    let volumes = cluster
        .objects(&kinds::PERSISTENT_VOLUME)
        .filter(|volume| match named {
            "" => volume.at("status.phase").str() != "Bound",
            named => volume.name() == named,
        });
    let is_alike = |volume: &Object| strsim::levenshtein(volume.name(), claim.name());
    let (volume, gaps) = volumes
        .map(|it| (it, gaps(claim, it)))
        .min_by_key(|(it, gaps)| (gaps.len(), is_alike(it)))?;
    // A volume that differs in more than one way was not meant for it.
    let Gap { asked, offered } = gaps
        .first()
        .filter(|_| gaps.len() == 1 || !named.is_empty())?;
    let title = format!(
        "{claim} asks for {}, but {volume} {}",
        phrase(&asked.0, 100),
        phrase(&offered.0, 120)
    );
    let draft = Draft::new(claim, title)
        .cite(Citation::field(asked.1, "what the claim asks for"))
        .cite(Citation::field(offered.1, "what the volume offers"))
        .breaks(claim)
        .detail(Detail::Underlies)
        .since(claim.created_at())
        .grace(SETTLING)
        .remedy(format!(
            "Compare it with {}. {PROVIDE}",
            oc_command("describe", &volume.into())
        ));
    Some(match victims::users_of(cluster, claim).is_empty() {
        true => draft.at_most(Severity::Warning),
        false => draft,
    })
}

fn gaps<'a>(claim: &'a Object, volume: &'a Object) -> Vec<Gap<'a>> {
    let mut gaps = Vec::new();
    let mut compare = |paths: [&str; 2],
                       fits: &dyn Fn(Node<'a>, Node<'a>) -> bool,
                       words: &dyn Fn(Node<'a>) -> String| {
        let (asked, offered) = (claim.at(paths[0]), volume.at(paths[1]));
        if claim.shows(paths[0]) && volume.shows(paths[1]) && !fits(asked, offered) {
            gaps.push(Gap {
                asked: (words(asked), asked),
                offered: (format!("has {}", words(offered)), offered),
            });
        }
    };
    compare(
        ["spec.storageClassName"; 2],
        &|one, other| one.str() == other.str(),
        &|it| match it.str() {
            "" => "no storage class".into(),
            class => format!("storage class {class}"),
        },
    );
    compare(
        ["spec.resources.requests.storage", "spec.capacity.storage"],
        &|asked, offered| Quantity::of(asked) <= Quantity::of(offered),
        &|it| it.str().into(),
    );
    compare(
        ["spec.accessModes"; 2],
        &|asked, offered| {
            asked
                .items()
                .all(|mode| offered.items().any(|it| it.str() == mode.str()))
        },
        &|it| listed(it.items().map(Node::str), 3),
    );
    let mode = |it: Node<'a>| format!("volume mode {}", it.as_str().unwrap_or("Filesystem"));
    compare(
        ["spec.volumeMode"; 2],
        &|one, other| mode(one) == mode(other),
        &mode,
    );
    let labels = volume.at("metadata.labels");
    let selector =
        Selector::of(claim.at("spec.selector")).filter(|_| volume.shows("metadata.labels"));
    if let Some(unmet) = selector
        .as_ref()
        .and_then(|it| it.unmet(labels).into_iter().next())
    {
        gaps.push(Gap {
            asked: (format!("the label {unmet}"), claim.at("spec.selector")),
            offered: ("does not have it".into(), labels),
        });
    }
    let holder = volume.at("spec.claimRef");
    let [namespace, name, uid] = ["namespace", "name", "uid"].map(|key| holder.get(key).str());
    let is_namesake = (namespace, name) == (claim.namespace(), claim.name());
    let is_earlier = volume.at("status.phase").str() == "Released"
        || (![uid, claim.uid()].contains(&"") && uid != claim.uid());
    if !name.is_empty() && (!is_namesake || is_earlier) {
        let whose = if is_namesake {
            "an earlier claim of that name".into()
        } else {
            format!("claim {namespace}/{name}")
        };
        gaps.push(Gap {
            asked: ("a free volume".into(), claim.at("status.phase")),
            offered: (format!("is reserved for {whose}"), holder),
        });
    }
    gaps
}

fn out_of_reach<'a>(cluster: &Cluster<'a>, pod: &'a Object) -> Option<Draft> {
    cluster.index().completeness(&kinds::NODE, "")?;
    let nodes = cluster.objects(&kinds::NODE);
    let usable: Vec<&Object> = nodes
        .clone()
        .filter(|it| placement::selects(pod.root(), it))
        .collect();
    if usable.is_empty() || nodes.clone().any(|it| !it.shows("metadata.labels")) {
        return None;
    }
    let claims = cluster
        .model()
        .references(pod)
        .into_iter()
        .filter(|it| it.to.is(&kinds::PERSISTENT_VOLUME_CLAIM));
    claims.filter_map(|edge| cluster.model().find(&edge.to)).find_map(|claim| {
        let volume = cluster.get(&kinds::PERSISTENT_VOLUME, "", claim.at("spec.volumeName").str())?;
        let terms = volume.at("spec.nodeAffinity.required.nodeSelectorTerms");
        if usable.iter().any(|node| placement::fits_terms(terms, node)) {
            return None;
        }
        let (workload, place) = (victims::workload_of(cluster, pod), Selector::of(terms.item(0))?);
        let nobody = match nodes.clone().any(|node| placement::fits_terms(terms, node)) {
            true => format!("where {workload} may not run"),
            false => format!("which no node has, so {workload} cannot be scheduled"),
        };
        let draft = Draft::new(volume, format!("{volume} is tied to {}, {nobody}", phrase(&place.to_string(), 120)))
            .cite(Citation::field(terms, "where the volume can be used"))
            .cite(Citation::field(claim.at("spec.volumeName"), "its claim is bound to it"))
            .detail(Detail::Underlies)
            .remedy("Provide a node there that the pod may use. The data cannot follow the pod elsewhere, so do not delete the claim unless it can be rebuilt.");
        Some(victims::stops(cluster, pod, draft))
    })
}
