//! Searches objects for credentials. It reads raw text, and parses only the few objects that have
//! a secret field or are cited.

use std::collections::BTreeSet;

use mgsift_cluster::Copies;
use mgsift_engine::{Citation, Cluster, Kind, Node, Object, kinds};
use mgsift_redact::{MASK, SECRET_PLACES, SecretKind, find_secrets};
use rayon::prelude::*;

/// The kinds that embed whole files, and so credentials of any kind.
static SEARCHED: [&Kind; 5] = [
    &kinds::SECRET,
    &kinds::MACHINE_CONFIG,
    &kinds::CONTROLLER_CONFIG,
    &kinds::CONFIG_MAP,
    &kinds::PROXY,
];

/// One credential in an object.
#[derive(Clone, Copy)]
pub(super) struct Held<'a> {
    pub(super) kind: SecretKind,
    pub(super) object: &'a Object,
    /// Where it starts in the object's text.
    position: usize,
}

pub(super) fn kinds() -> Vec<Kind> {
    let by_place = SECRET_PLACES
        .iter()
        .map(|place| Kind::in_group(place.group, place.kind));
    by_place.chain(SEARCHED.into_iter().cloned()).collect()
}

pub(super) fn search<'a>(cluster: &Cluster<'a>) -> Vec<Held<'a>> {
    let mut found = by_place(cluster);
    let copies = Copies::default();
    let objects = SEARCHED.iter().flat_map(|it| cluster.index().objects(it));
    // A few neighbours are far larger than the rest.
    let objects = Vec::from_iter(objects).into_par_iter().with_max_len(1);
    found.par_extend(objects.flat_map_iter(|object| {
        let secrets = copies.read(object, find_secrets);
        secrets.into_iter().map(move |secret| Held {
            kind: secret.kind,
            object,
            position: object.part().range().start + secret.range.start,
        })
    }));
    let mut seen = BTreeSet::new();
    found.retain(|held| seen.insert((held.kind, held.object.to_string())));
    found
}

fn by_place<'a>(cluster: &Cluster<'a>) -> Vec<Held<'a>> {
    let mut found = Vec::new();
    for place in SECRET_PLACES {
        let key = place.path.rsplit('.').find(|step| *step != "*");
        let objects = cluster
            .index()
            .objects(&Kind::in_group(place.group, place.kind));
        for object in objects {
            if !object.raw().contains(key.unwrap_or_default()) {
                continue;
            }
            let fields = object.root().all_at(place.path).into_iter();
            found.extend(
                fields
                    .filter(|field| is_shown(field.str()))
                    .map(|field| Held {
                        kind: place.secret,
                        object,
                        position: field.span().start,
                    }),
            );
        }
    }
    found
}

/// Collectors and people blank a secret with a word, or with one character repeated.
fn is_shown(value: &str) -> bool {
    let blanked = value.chars().all(|character| value.starts_with(character));
    !blanked && !value.to_ascii_uppercase().contains(MASK) && !value.ends_with("bytes long")
}

impl Held<'_> {
    /// Cites the innermost key above the credential.
    pub(super) fn cite(&self, label: String) -> Citation {
        let holds = |node: &Node<'_>| node.span().contains(&self.position);
        let mut node = self.object.root();
        let mut keyed = self.object.at("metadata.name");
        loop {
            if let Some(value) = node.entries().map(|(_, value)| value).find(holds) {
                (node, keyed) = (value, value);
            } else if let Some(item) = node.items().find(holds) {
                node = item;
            } else {
                return Citation::secret_key(keyed, label);
            }
        }
    }
}
