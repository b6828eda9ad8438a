//! Credentials in the input itself, which make it unsafe to share.

mod objects;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use mgsift_engine::wording::{counted, listed};
use mgsift_engine::{
    Analyzer, Area, Channel, Citation, Cluster, Description, Draft, Needs, Place, Risk, Role,
    Severity, Sighting, Verdict, Watch,
};
use mgsift_redact::{LOG_MARKERS, SecretKind, find_secrets};

use objects::Held;

const PLACES_NAMED: usize = 4;

static MARKERS: LazyLock<Vec<Watch>> = LazyLock::new(|| {
    let watch = |(_, regex): &(SecretKind, &str)| {
        Watch::new(regex).on(&[
            Channel::Logs,
            Channel::Journals,
            Channel::Events,
            Channel::Statuses,
        ])
    };
    LOG_MARKERS.iter().map(watch).collect()
});

pub(super) struct Credentials;

/// Where one kind of credential was found.
#[derive(Default)]
struct Places {
    names: BTreeSet<String>,
    first: Option<Citation>,
}

impl Analyzer for Credentials {
    fn describe(&self) -> Description<'_> {
        Description {
            id: crate::CREDENTIALS_CHECK,
            title: "The input holds credentials",
            area: Area::AUTH,
            severity: Severity::Info,
            role: Role::SafetyNet,
            layer: None,
            component: Some("oc"),
            explanation: "A must-gather masks most Secrets, but pull secrets, private keys and \
                tokens also sit in MachineConfigs, ConfigMaps, OAuth clients, the image registry's \
                configuration and logs. This is no fault of the cluster, but whoever gets the \
                archive gets them too. The check reads the places where they usually are, so its \
                silence does not prove that an archive is safe to share.",
            remedy: "Do not attach this input to a public bug. Attach a report, or the evidence \
                that `mgsift bundle INPUT --to evidence.tar.gz` cuts: both mask credentials. If \
                the input has been shared already, rotate them.",
            risk: Risk::Disruptive,
            references: Vec::new(),
        }
    }

    fn needs(&self) -> Needs {
        MARKERS
            .iter()
            .fold(Needs::default().kinds(&objects::kinds()), Needs::watch)
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let mut found: BTreeMap<SecretKind, Places> = BTreeMap::new();
        let mut add = |kind, name: String, cite: &dyn Fn(String) -> Citation| {
            let places = found.entry(kind).or_default();
            places.names.insert(name);
            places
                .first
                .get_or_insert_with(|| cite(format!("{kind}, not shown")));
        };
        for held in objects::search(cluster) {
            let Held { kind, object, .. } = held;
            add(kind, object.to_string(), &|label| held.cite(label));
        }
        for sighting in MARKERS.iter().flat_map(|watch| cluster.sightings(watch)) {
            for secret in find_secrets(sighting.text()) {
                add(secret.kind, name_of(&sighting), &|label| {
                    sighting.cite_range(secret.range.clone(), label)
                });
            }
        }
        Ok(draft(found).into_iter().collect())
    }
}

fn name_of(sighting: &Sighting<'_>) -> String {
    match sighting.place() {
        Place::Log { .. } => format!("the log of {}", sighting.origin()),
        Place::Object { object, .. } => object.to_string(),
    }
}

fn draft(found: BTreeMap<SecretKind, Places>) -> Option<Draft> {
    if found.is_empty() {
        return None;
    }
    let kinds = listed(found.keys().map(ToString::to_string), PLACES_NAMED);
    let title = format!("The input holds credentials: {kinds}");
    let mut draft = Draft::new("the input", title).aside();
    for (kind, places) in found {
        draft = draft.note(format!(
            "{} in {}: {}.",
            capitalised(kind),
            counted(places.names.len(), "place"),
            listed(&places.names, PLACES_NAMED)
        ));
        draft = draft.cite_all(places.first);
    }
    Some(draft)
}

fn capitalised(kind: SecretKind) -> String {
    let mut name = kind.to_string();
    if let Some(initial) = name.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    name
}
