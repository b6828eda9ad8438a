//! Finds which packs' products the inputs hold, and hands their objects and logs what those packs
//! declare.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashSet;
use mgsift_logs::Pattern;
use mgsift_pack::{Dependency, Glob, HealthField, KindName, Noise, Pack, Reference};
use rayon::prelude::*;

use crate::{Index, Kind, Log, LogOrigin, Object, kinds, layout};

/// What the inputs show of a pack's products.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footprint {
    Present,
    /// None shows, but the inputs are text or only a part of a cluster.
    Unknown,
    Absent,
}

/// What the packs say about one kind.
#[derive(Debug)]
pub struct Declared {
    pub health: Vec<HealthField>,
    /// Each with the kind that it leads to.
    pub references: Vec<(Reference, Kind)>,
    pub dependencies: Vec<(Dependency, Kind)>,
}

pub(crate) static NOTHING: Declared = Declared {
    health: Vec::new(),
    references: Vec::new(),
    dependencies: Vec::new(),
};

impl Index {
    /// The packs that may bear on these inputs, in order of name.
    pub fn packs(&self) -> impl Iterator<Item = &Pack> + Clone {
        in_play(&self.needs.packs, &self.footprints)
    }

    /// It is unknown for a pack that the inputs were not loaded with.
    pub fn footprint(&self, pack: &str) -> Footprint {
        let position = (self.needs.packs).binary_search_by(|it| it.name.as_str().cmp(pack));
        position.map_or(Footprint::Unknown, |position| self.footprints[position])
    }
}

fn in_play<'a>(
    packs: &'a [Arc<Pack>],
    footprints: &'a [Footprint],
) -> impl Iterator<Item = &'a Pack> + Clone {
    let pairs = packs.iter().zip(footprints);
    pairs.filter_map(|(pack, footprint)| (*footprint != Footprint::Absent).then_some(&**pack))
}

pub(crate) fn apply(index: &mut Index, is_gathered: bool) {
    index.footprints = footprints(index, is_gathered);
    let packs = in_play(&index.needs.packs, &index.footprints);
    for (kind, objects) in &mut index.objects {
        if let Some(declared) = declared(packs.clone(), kind).map(Arc::new) {
            for object in objects {
                object.declared = Some(Arc::clone(&declared));
            }
        }
    }
    for pack in packs {
        for noise in &pack.noise {
            mark_noise(pack, noise, &mut index.logs);
        }
    }
}

fn footprints(index: &Index, is_gathered: bool) -> Vec<Footprint> {
    let of_whole_cluster = [&kinds::CLUSTER_OPERATOR, &kinds::NODE];
    // An excerpt has lost most objects, and may have pseudonyms for its namespaces.
    let is_telling = is_gathered
        && !index.is_excerpt()
        && index.needs.retains_every_kind()
        && of_whole_cluster
            .iter()
            .any(|it| !index.objects(it).is_empty())
        && !index.logs.iter().any(|log| log.origin == LogOrigin::Loose);
    let seen = LazyCell::new(|| Seen::in_index(index));
    let footprint = |pack: &Arc<Pack>| match pack.products.is_empty() || seen.shows(pack) {
        true => Footprint::Present,
        false if is_telling => Footprint::Absent,
        false => Footprint::Unknown,
    };
    index.needs.packs.iter().map(footprint).collect()
}

/// The traces that a product can leave. A definition of its kinds is none, since the platform
/// installs many that nobody uses.
struct Seen<'a> {
    namespaces: BTreeSet<&'a str>,
    /// Those of the objects, of their owners, and of what events are about.
    kinds: BTreeSet<&'a Kind>,
    /// Those whose paths the standard layouts leave to the packs.
    plug_in_logs: Vec<&'a Log>,
}

impl<'a> Seen<'a> {
    fn in_index(index: &'a Index) -> Self {
        let logged = index.logs.iter().filter_map(Log::container);
        let mut namespaces = BTreeSet::new();
        namespaces.extend(index.kinds().flat_map(|kind| index.namespaces_of(kind)));
        namespaces.extend(index.objects(&kinds::NAMESPACE).iter().map(Object::name));
        namespaces.extend(logged.map(|container| container.namespace.as_str()));
        let owners = index.all_objects().flat_map(Object::owner_kinds);
        let involved = index.events().filter_map(|event| Some(event.subject()?.2));
        // The objects of one file share their kinds, so few addresses are new.
        let mut addresses = HashSet::default();
        let is_new = |kind: &&Kind| addresses.insert(std::ptr::from_ref(*kind));
        let kinds = index
            .kinds()
            .chain(owners)
            .chain(involved)
            .filter(is_new)
            .collect();
        let is_plug_ins =
            |log: &&Log| layout::packs::is_open(&layout::place(&log.source.path, None));
        Self {
            namespaces,
            kinds,
            plug_in_logs: index.logs.par_iter().filter(is_plug_ins).collect(),
        }
    }

    fn shows(&self, pack: &Pack) -> bool {
        let is_own = |log: &&Log| layout::packs::names(pack, &log.source.path);
        pack.products.iter().any(|product| {
            self.namespaces.iter().any(|it| product.runs_in(it))
                || self.kinds.iter().any(|it| product.defines(it.group()))
        }) || self.plug_in_logs.iter().any(is_own)
    }
}

fn declared<'a>(packs: impl Iterator<Item = &'a Pack> + Clone, kind: &Kind) -> Option<Declared> {
    let is_it = |name: &KindName| {
        name.0.starts_with(kind.name()) && Kind::parse(&name.0).as_ref() == Some(kind)
    };
    let health = packs.clone().flat_map(|pack| &pack.health);
    let references = packs.clone().flat_map(|pack| &pack.edges);
    let dependencies = packs.flat_map(|pack| &pack.dependencies);
    let declared = Declared {
        health: health.filter(|it| is_it(&it.kind)).cloned().collect(),
        references: (references.filter(|it| is_it(&it.from)))
            .filter_map(|it| Some((it.clone(), Kind::parse(&it.to.0)?)))
            .collect(),
        dependencies: (dependencies.filter(|it| is_it(&it.from)))
            .filter_map(|it| Some((it.clone(), Kind::parse(&it.on.0)?)))
            .collect(),
    };
    let count = declared.health.len() + declared.references.len() + declared.dependencies.len();
    (count > 0).then_some(declared)
}

fn mark_noise(pack: &Pack, noise: &Noise, logs: &mut [Log]) {
    // Reading the pack has refused invalid ones.
    let valid = || noise.messages.iter().filter_map(|it| Pattern::new(it).ok());
    let patterns = LazyCell::new(|| valid().collect::<Vec<_>>());
    for log in logs {
        let is_meant = log.container().is_some_and(|container| {
            let mut products = pack.products.iter();
            match noise.containers.is_empty() {
                true => products.any(|product| product.runs_in(&container.namespace)),
                false => Glob::admit(&noise.containers, &container.name),
            }
        });
        if is_meant {
            log.noise.extend(patterns.iter().cloned());
        }
    }
}
