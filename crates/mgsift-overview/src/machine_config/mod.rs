//! MachineConfigs as the files and units that they write, and how two differ.

mod config;
mod diff;

use mgsift_cluster::pools;
use mgsift_engine::wording::listed;
use mgsift_index::{Index, Needs, Object, Presence, kinds};
use serde::Serialize;

pub use self::config::{Config, Contents, Entry, EntryKind, Lines};
pub use self::diff::{Change, Comparison, compare};
use crate::Gap;

#[derive(Clone, Debug, Serialize)]
pub struct Catalogue {
    pub machine_configs: Vec<Summary>,
    pub lacked: Vec<Gap>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    pub name: String,
    pub created_at: Option<jiff::Timestamp>,
    /// `None` if the input does not show them.
    pub files: Option<usize>,
    pub units: Option<usize>,
    /// The pools that it is a source of, or that it is rendered for and that still want it.
    pub pools: Vec<String>,
    /// The nodes that run it.
    pub current_on: Vec<String>,
    /// The nodes that are to change to it.
    pub desired_on: Vec<String>,
}

/// Why a name leads to no MachineConfig.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct NotFound(String);

pub fn needs() -> Needs {
    Needs::default().kinds([
        &kinds::MACHINE_CONFIG,
        &kinds::MACHINE_CONFIG_POOL,
        &kinds::NODE,
    ])
}

pub fn catalogue(index: &Index) -> Catalogue {
    let nodes = Vec::from_iter(
        index
            .objects(&kinds::NODE)
            .iter()
            .map(|it| (it.name(), wanted_by(it))),
    );
    let summary = |object: &Object| {
        let name = object.name();
        let count =
            |path| (!object.is_partial()).then(|| object.glance(|root| root.at(path).len()));
        let on = |holds: &dyn Fn([&str; 2]) -> bool| {
            nodes
                .iter()
                .filter(|it| holds(it.1))
                .map(|it| it.0.into())
                .collect()
        };
        let pools = index.objects(&kinds::MACHINE_CONFIG_POOL).iter();
        let pools =
            pools.filter(|pool| wanted_by(pool)[1] == name || sources(pool).any(|it| it == name));
        Summary {
            name: name.into(),
            created_at: object.created_at(),
            files: count("spec.config.storage.files").filter(|_| stripped(object).is_none()),
            units: count("spec.config.systemd.units"),
            pools: pools.map(|it| it.name().into()).collect(),
            current_on: on(&|[current, _]| current == name),
            desired_on: on(&|[current, desired]| desired == name && current != name),
        }
    };
    let kinds = [
        &kinds::MACHINE_CONFIG,
        &kinds::MACHINE_CONFIG_POOL,
        &kinds::NODE,
    ];
    Catalogue {
        machine_configs: index
            .objects(&kinds::MACHINE_CONFIG)
            .iter()
            .map(summary)
            .collect(),
        lacked: kinds
            .into_iter()
            .filter_map(|kind| Gap::of_kind(index, kind))
            .collect(),
    }
}

/// Insights empties these fields, which then look unset.
fn stripped(config: &Object) -> Option<Gap> {
    let what = format!(
        "the files and users of {}, which Insights leaves out",
        config.name()
    );
    let is_stripped = config.source().path.contains("config/machineconfigs/")
        && config.at("spec.config.storage.files").is_empty();
    is_stripped.then(|| Gap::new(what, "oc adm inspect machineconfigs"))
}

/// The current and the desired configuration of a node or a pool.
fn wanted_by(holder: &Object) -> [&str; 2] {
    match *holder.kind() == kinds::NODE {
        true => {
            ["currentConfig", "desiredConfig"].map(|name| pools::annotation(holder, name).str())
        }
        false => ["status.configuration.name", "spec.configuration.name"]
            .map(|path| holder.at(path).str()),
    }
}

/// The MachineConfigs that a pool's desired one is rendered from.
fn sources(pool: &Object) -> impl Iterator<Item = &str> {
    pool.at("spec.configuration.source")
        .items()
        .map(|it| it.get("name").str())
}

/// A MachineConfig, a node or a pool, by its name or the start of it, perhaps after `TYPE/`.
pub fn named<'a>(index: &'a Index, word: &str) -> Result<&'a Object, NotFound> {
    let (kinds, name) = match word.split_once('/') {
        Some(("node" | "nodes" | "no", name)) => (vec![&kinds::NODE], name),
        Some(("pool" | "mcp" | "machineconfigpool" | "machineconfigpools", name)) => {
            (vec![&kinds::MACHINE_CONFIG_POOL], name)
        }
        Some(("mc" | "machineconfig" | "machineconfigs", name)) => {
            (vec![&kinds::MACHINE_CONFIG], name)
        }
        _ => (
            vec![
                &kinds::MACHINE_CONFIG,
                &kinds::MACHINE_CONFIG_POOL,
                &kinds::NODE,
            ],
            word,
        ),
    };
    let all = || kinds.iter().flat_map(|kind| index.objects(kind));
    if let Some(exact) = all().find(|it| it.name() == name) {
        return Ok(exact);
    }
    match &Vec::from_iter(all().filter(|it| it.name().starts_with(name)))[..] {
        [only] => Ok(only),
        [] if kinds[0] != &kinds::MACHINE_CONFIG => {
            Err(NotFound(format!("the input has no {} {name}", kinds[0])))
        }
        [] if index.objects(&kinds::MACHINE_CONFIG).is_empty() => Err(NotFound(
            "the input has no MachineConfigs; `oc adm inspect machineconfigs` collects them".into(),
        )),
        [] => Err(NotFound(format!(
            "no MachineConfig, pool or node is named {name}; `mgsift machineconfig ls` lists the first"
        ))),
        several => Err(NotFound(format!(
            "{name} could be {}",
            listed(several.iter().map(ToString::to_string), 4)
        ))),
    }
}

/// The MachineConfig itself, or the one that a node or a pool runs.
pub fn current<'a>(index: &'a Index, holder: &'a Object) -> Result<&'a Object, NotFound> {
    match *holder.kind() == kinds::MACHINE_CONFIG {
        true => whole(holder),
        false => held(index, holder, wanted_by(holder)[0], "current"),
    }
}

/// What a node or a pool runs, and what it is to run.
pub fn transition<'a>(index: &'a Index, holder: &'a Object) -> Result<[&'a Object; 2], NotFound> {
    if *holder.kind() == kinds::MACHINE_CONFIG {
        return Err(NotFound(format!(
            "name a second MachineConfig to compare {} with",
            holder.name()
        )));
    }
    Ok([
        current(index, holder)?,
        held(index, holder, wanted_by(holder)[1], "desired")?,
    ])
}

/// One pool or node for each change of configuration that is under way.
pub fn changing(index: &Index) -> Result<Vec<&Object>, NotFound> {
    let kinds = [&kinds::MACHINE_CONFIG_POOL, &kinds::NODE];
    let mut holders = Vec::from_iter(kinds.into_iter().flat_map(|kind| index.objects(kind)));
    holders.retain(|it| !wanted_by(it).contains(&""));
    if holders.is_empty() {
        let why = "no pool or node of the input names its configurations; name two MachineConfigs";
        return Err(NotFound(why.into()));
    }
    let mut seen = std::collections::BTreeSet::new();
    holders.retain(|it| {
        let [current, desired] = wanted_by(it);
        current != desired && seen.insert((current, desired))
    });
    Ok(holders)
}

/// The configuration that was rendered for the same pool just before this one.
pub fn predecessor<'a>(index: &'a Index, rendered: &Object) -> Option<&'a Object> {
    let pool = pools::pool_of_config(rendered.name())?;
    let all = index.objects(&kinds::MACHINE_CONFIG).iter();
    let earlier = all.filter(|it| {
        pools::pool_of_config(it.name()) == Some(pool) && it.created_at() < rendered.created_at()
    });
    earlier.max_by_key(|it| it.created_at())
}

fn held<'a>(
    index: &'a Index,
    holder: &Object,
    name: &str,
    role: &str,
) -> Result<&'a Object, NotFound> {
    let why = match index.presence(&kinds::MACHINE_CONFIG, "", name) {
        _ if name.is_empty() => {
            return Err(NotFound(format!("{holder} names no {role} configuration")));
        }
        Presence::Present(config) => return whole(config),
        Presence::Absent(_) => "does not exist",
        Presence::NotCollected => "was not collected; `oc adm inspect machineconfigs` collects it",
    };
    Err(NotFound(format!(
        "the {role} configuration of {holder}, {name}, {why}"
    )))
}

/// A row of a table, or a damaged copy, would compare as if it wrote nothing.
fn whole(config: &Object) -> Result<&Object, NotFound> {
    match config.shows("spec.config") && config.at("spec").exists() {
        true => Ok(config),
        false => Err(NotFound(format!(
            "the input has only a part of {config}; `oc adm inspect machineconfigs` collects it whole"
        ))),
    }
}
