//! States a refusal: the selector asked for beside the live one, and whether it still holds.

use jiff::SignedDuration;
use mgsift_cluster::Selector;
use mgsift_engine::wording::{phrase, shell_word};
use mgsift_engine::{
    Citation, Cluster, Draft, Object, ObjectId, Persistence, Place, Severity, Sighting, Topic,
    kinds,
};

use super::refusal::Refusal;

/// While the live selector differs, the fault holds through a controller's longest back-off.
const WHILE_DIFFERENT: Persistence<'_> = Persistence {
    window: SignedDuration::from_mins(20),
    ..Persistence::ONCE
};

/// The words that depend on what is known of the change.
pub(super) struct Story {
    pub(super) title: String,
    /// Who wants the new selector.
    pub(super) asker: String,
    /// Who set the live one.
    pub(super) author: String,
    pub(super) history: Vec<Citation>,
}

impl Story {
    pub(super) fn plain(refusal: &Refusal<'_>) -> Self {
        Self {
            title: format!(
                "An update cannot change the selector of {}",
                subject(refusal)
            ),
            asker: "the new manifest".into(),
            author: "an earlier version".into(),
            history: Vec::new(),
        }
    }
}

pub(super) fn of(cluster: &Cluster<'_>, refusal: &Refusal<'_>, story: &Story) -> Option<Draft> {
    let selector_of = |workload: &Object| {
        let selector = Selector::of(workload.at("spec.selector")).unwrap_or_default();
        selector.sorted().to_string()
    };
    let asked = refusal.asked().map(|selector| selector.to_string());
    let live = refusal.live.map(selector_of);
    let differs = asked
        .as_ref()
        .zip(live.as_ref())
        .map(|(asked, live)| asked != live);
    let last = refusal
        .sightings
        .iter()
        .filter_map(Sighting::last_time)
        .max();
    let recreated = refusal
        .live
        .and_then(Object::created_at)
        .filter(|created| last.is_some_and(|last| created.as_second() >= last.as_second()));
    let mended = differs.map_or(recreated.is_some(), |differs| !differs);
    let repeated = refusal
        .sightings
        .iter()
        .any(|sighting| sighting.count() > 1);
    let persistence = if differs == Some(true) && repeated {
        WHILE_DIFFERENT
    } else {
        Persistence::USUAL
    };

    let clearest = refusal.sightings.first()?;
    let primary = cite_asked(clearest, &story.asker);
    let mut draft = Draft::new(subject(refusal), &story.title).cite(primary.clone());
    if let Some(line) = refusal.folded {
        draft = draft.cite(line.cite("the selector that it asks for"));
    }
    if let Some(workload) = refusal.live {
        draft = draft.cite(if mended {
            cite_live(workload, "it has since been recreated with this selector")
        } else {
            cite_live(
                workload,
                &format!("{} left this, and selectors are immutable", story.author),
            )
        });
    }
    draft = draft.cite_all(story.history.iter().cloned());
    if !refusal.namespace.is_empty() {
        draft = draft.concerns(refusal.topic());
    }
    draft = draft.remedy(remedy(&refusal.topic())).seen_with(
        &refusal.sightings,
        &persistence,
        |sighting| {
            if sighting.origin() == clearest.origin() {
                primary.clone()
            } else {
                sighting.cite("the API refuses the change")
            }
        },
    )?;
    if mended {
        return Some(draft.recovered(recreated.or(last)));
    }
    draft = match (asked, live) {
        (Some(asked), Some(live)) => draft.note(format!(
            "It asks for {asked}, but the live selector is {}.",
            phrase(&live, 300)
        )),
        (Some(asked), None) => draft.note(format!(
            "It asks for {asked}. The live selector was not collected."
        )),
        (None, _) => draft,
    };
    Some(match blocked_update(cluster, refusal) {
        Some(proof) => draft
            .active()
            .severity(Severity::Error)
            .cite(proof)
            .breaks(Topic::cluster_version()),
        None => draft,
    })
}

pub(super) fn cite_live(workload: &Object, label: &str) -> Citation {
    let selector = workload.at("spec.selector");
    let only_labels = selector.len() == 1 && selector.get("matchLabels").exists();
    Citation::field(
        if only_labels {
            selector.get("matchLabels")
        } else {
            selector
        },
        label,
    )
}

pub(super) fn remedy(workload: &Topic) -> String {
    let Topic::Object(ObjectId {
        kind,
        namespace,
        name,
    }) = workload
    else {
        return String::new();
    };
    let (kind, name) = (kind.name().to_ascii_lowercase(), shell_word(name));
    let delete = match namespace.as_str() {
        "" => format!(
            "find its namespace with `oc get {kind} -A --field-selector metadata.name={name}`, and there run `oc delete {kind} {name}`"
        ),
        namespace => format!("`oc -n {} delete {kind} {name}`", shell_word(namespace)),
    };
    format!(
        "Delete it only if whatever manages it runs, and so creates it again with the new selector. Save a copy first, then: {delete}. Its pods are down until then."
    )
}

fn subject(refusal: &Refusal<'_>) -> String {
    refusal.topic().to_string()
}

/// Of a log's lines the shortest is clearest: longer ones wrap the refusal in noise or other errors.
fn cite_asked(sighting: &Sighting<'_>, asker: &str) -> Citation {
    let in_line = format!("{asker} asks for a selector that the API refuses");
    match sighting.place() {
        Place::Log { log, tally, hit } => {
            let shortest = tally
                .hits
                .iter()
                .rev()
                .min_by_key(|hit| hit.line.text.len())
                .unwrap_or(hit);
            Citation::line(log, &shortest.line, shortest.found.range.clone(), in_line)
        }
        Place::Object { .. } => sighting.cite_capture("selector", format!("{asker} asks for this")),
    }
}

/// The cluster version operator names the manifest in its status, and the reason only in its log.
fn blocked_update(cluster: &Cluster<'_>, refusal: &Refusal<'_>) -> Option<Citation> {
    let version = cluster.get(&kinds::CLUSTER_VERSION, "", "version")?;
    let message = version.true_condition("Failing")?.message();
    let manifest = format!("\"{}/{}\"", refusal.namespace, refusal.name);
    (message.str().contains(&manifest) && message.str().contains("is invalid"))
        .then(|| Citation::words(message, &manifest, "the update stops at this manifest"))
}
