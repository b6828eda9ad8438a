//! Requests, limits and usage as tables.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use mgsift_cluster::Quantity;
use mgsift_diagnosis::sheet::{Block, Grade, Row, Sheet, Table};
use mgsift_diagnosis::wording::{counted, listed};

use super::{ALWAYS, Load, Loads, Nodes, PodLoad, Pods};
use crate::setting::missing;

/// From this share of what is allocatable, in percent, a node has little room left.
const NEARLY_FULL: u64 = 90;
const UNKNOWN: &str = "?";
const UNSET: &str = "-";

/// What to list in a table of pods.
#[derive(Clone, Copy, Debug, Default)]
pub struct Listing<'a> {
    pub with_containers: bool,
    /// The resource that the pods are sorted by. Without one they are grouped by namespace.
    pub sorted_by: Option<&'a str>,
}

/// The greatest first: by usage if all have one, and else by requests.
fn sort<T>(all: &mut [T], load: impl Fn(&T) -> Option<Load>) {
    let is_measured = are_measured(all, &load);
    all.sort_by_key(|it| {
        Reverse(load(it).and_then(|it| if is_measured { it.usage } else { it.requests }))
    });
}

fn are_measured<T>(all: &[T], load: impl Fn(&T) -> Option<Load>) -> bool {
    all.iter()
        .all(|it| load(it).is_some_and(|it| it.usage.is_some()))
}

fn amount(amount: Option<Quantity>, resource: &str) -> String {
    amount.map_or(UNKNOWN.into(), |it| it.display(resource))
}

fn percent(part: Option<Quantity>, load: &Load) -> Option<u64> {
    part?.percent_of(load.allocatable?)
}

fn share(part: Option<Quantity>, load: &Load, resource: &str) -> String {
    let percent = percent(part, load).map(|it| format!(" ({it}%)"));
    amount(part, resource) + &percent.unwrap_or_default()
}

impl Nodes {
    pub fn sort_by(&mut self, resource: &str) {
        sort(&mut self.nodes, |it| it.resources.get(resource).copied());
    }

    pub fn sheet(&self) -> Sheet {
        let others = BTreeSet::from_iter(
            self.nodes
                .iter()
                .flat_map(|it| it.resources.keys())
                .map(String::as_str),
        );
        let resources = ALWAYS
            .into_iter()
            .chain(others.into_iter().filter(|it| !ALWAYS.contains(it)));
        let mut blocks = Vec::new();
        for resource in resources.filter(|_| !self.nodes.is_empty()) {
            let loads = Vec::from_iter(
                self.nodes
                    .iter()
                    .filter_map(|node| Some((node, node.resources.get(resource)?))),
            );
            let is_measured = loads.iter().any(|(_, it)| it.usage.is_some());
            let mut headers = vec!["NODE", "ALLOCATABLE", "REQUESTS", "LIMITS"];
            headers.extend(is_measured.then_some("USED"));
            headers.extend((resource == "cpu").then_some("PODS"));
            let rows = loads.into_iter().map(|(node, load)| {
                let least = if node.is_complete || load.requests.is_none() {
                    ""
                } else {
                    "≥ "
                };
                let [requests, limits] = [load.requests, load.limits]
                    .map(|it| format!("{least}{}", share(it, load, resource)));
                let mut cells = vec![
                    node.name.clone(),
                    amount(load.allocatable, resource),
                    requests,
                    limits,
                ];
                cells.extend(is_measured.then(|| share(load.usage, load, resource)));
                let mut fullness = percent(load.requests, load).max(percent(load.usage, load));
                if resource == "cpu" {
                    cells.push(format!(
                        "{}/{}",
                        node.pods,
                        node.most_pods.map_or(UNKNOWN.into(), |it| it.to_string())
                    ));
                    fullness = fullness.max(
                        node.most_pods
                            .and_then(|most| (node.pods * 100).checked_div(most)),
                    );
                }
                Row {
                    grade: if fullness >= Some(NEARLY_FULL) {
                        Grade::Warning
                    } else {
                        Grade::Plain
                    },
                    cells,
                }
            });
            blocks.extend([
                Block::Heading(resource.into()),
                Block::Table(Table {
                    headers,
                    rows: rows.collect(),
                }),
            ]);
        }
        let closed = Vec::from_iter(
            self.nodes
                .iter()
                .filter(|it| !it.is_schedulable)
                .map(|it| &it.name),
        );
        if !closed.is_empty() {
            let names = listed(closed, 5);
            blocks.push(Block::Note(format!(
                "Not ready or cordoned, so closed to new pods: {names}."
            )));
        }
        blocks.insert(0, Block::Heading(counted(self.nodes.len(), "node")));
        Sheet {
            id: "nodes",
            title: "Resources of nodes",
            blocks,
            lacking: missing(&self.lacked),
        }
    }
}

impl Pods {
    pub fn sort_by(&mut self, resource: &str) {
        sort(&mut self.pods, |it| it.resources.get(resource).copied());
    }

    pub fn sheet(&self, listing: Listing<'_>) -> Sheet {
        let is_measured = self
            .pods
            .iter()
            .any(|it| it.resources["cpu"].usage.is_some());
        let resources = listing.sorted_by.map_or(ALWAYS.to_vec(), |it| vec![it]);
        let mut headers = vec!["POD"];
        for resource in &resources {
            headers.extend([if *resource == "cpu" { "CPU" } else { "MEMORY" }, "LIMIT"]);
            headers.extend(is_measured.then_some("USED"));
        }
        headers.extend(listing.sorted_by.map(|_| "OF NODE"));
        let row = |name: String, loads: &Loads| {
            let mut cells = vec![name];
            for (resource, load) in resources
                .iter()
                .map(|it| (it, loads.get(*it).copied().unwrap_or_default()))
            {
                let set = |it: Option<Quantity>| {
                    if it == Some(Quantity::default()) {
                        UNSET.into()
                    } else {
                        amount(it, resource)
                    }
                };
                cells.extend([set(load.requests), set(load.limits)]);
                cells.extend(is_measured.then(|| amount(load.usage, resource)));
                cells.extend(listing.sorted_by.map(|_| {
                    percent(load.requests, &load).map_or(UNKNOWN.into(), |it| format!("{it}%"))
                }));
            }
            Row {
                grade: Grade::Plain,
                cells,
            }
        };
        let mut rows = Vec::new();
        for group in self
            .pods
            .chunk_by(|one, other| one.namespace == other.namespace)
        {
            if listing.sorted_by.is_none() {
                let namespace = Some(group[0].namespace.as_str()).filter(|it| !it.is_empty());
                rows.push(row(namespace.unwrap_or(UNKNOWN).into(), &total(group)));
            }
            for pod in group {
                let place = if listing.sorted_by.is_some() {
                    format!("{}/", pod.namespace)
                } else {
                    "  ".into()
                };
                rows.push(row(format!("{place}{}", pod.name), &pod.resources));
                let containers = pod.containers.iter().filter(|_| listing.with_containers);
                rows.extend(containers.map(|it| row(format!("    {}", it.name), &it.resources)));
            }
        }
        let pods = counted(self.pods.len(), "pod");
        let order = match listing.sorted_by {
            None => "",
            Some(by) if are_measured(&self.pods, |it| it.resources.get(by).copied()) => {
                " · by usage"
            }
            Some(_) => " · by requests",
        };
        let mut blocks = vec![Block::Heading(format!(
            "{pods} running or waiting · requests, then limits{order}"
        ))];
        blocks.extend((!rows.is_empty()).then_some(Block::Table(Table { headers, rows })));
        Sheet {
            id: "pods",
            title: "Resources of pods",
            blocks,
            lacking: missing(&self.lacked),
        }
    }
}

/// A sum is unknown if any part of it is.
fn total(pods: &[PodLoad]) -> Loads {
    let of = |resource: &str| {
        let sum = |part: fn(&Load) -> Option<Quantity>| {
            pods.iter().try_fold(Quantity::default(), |sum, it| {
                Some(sum.plus(part(&it.resources[resource])?))
            })
        };
        (
            resource.to_owned(),
            Load {
                requests: sum(|it| it.requests),
                limits: sum(|it| it.limits),
                usage: sum(|it| it.usage),
                allocatable: None,
            },
        )
    };
    ALWAYS.into_iter().map(of).collect()
}
