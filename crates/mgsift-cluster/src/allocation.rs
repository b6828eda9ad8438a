//! What pods take of their nodes, as the scheduler counts it.

use std::collections::{BTreeMap, BTreeSet};

use mgsift_document::Node;
use mgsift_index::{Object, kinds};
use rayon::prelude::*;

use crate::{Model, Quantity, pods};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Share {
    pub requests: Quantity,
    pub limits: Quantity,
}

/// What one pod takes, or several together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Allocation {
    pub pods: u64,
    /// Those of them whose containers the input does not show, which add nothing.
    pub unknown_pods: u64,
    /// By the name of the resource.
    pub shares: BTreeMap<String, Share>,
}

impl Allocation {
    /// Of a pod or a template, which has a `spec`.
    pub fn of(template: Node<'_>) -> Self {
        let holders = pods::containers(template).chain([template.get("spec")]);
        let bounds = holders
            .flat_map(|it| ["resources.requests", "resources.limits"].map(|path| it.at(path)));
        let amounts = bounds
            .chain([template.at("spec.overhead")])
            .flat_map(Node::entries);
        let share = |resource: &str| {
            let [requests, limits] =
                ["requests", "limits"].map(|bound| Quantity::asked_by(template, bound, resource));
            (resource.to_owned(), Share { requests, limits })
        };
        let resources = BTreeSet::from_iter(amounts.map(|(resource, _)| resource));
        Self {
            pods: 1,
            unknown_pods: 0,
            shares: resources.into_iter().map(share).collect(),
        }
    }

    /// Of a pod whose containers the input does not show.
    pub fn unknown() -> Self {
        Self {
            pods: 1,
            unknown_pods: 1,
            ..Self::default()
        }
    }

    /// Of one container, as its `resources` state it.
    pub fn of_container(container: Node<'_>) -> Self {
        let mut shares: BTreeMap<String, Share> = BTreeMap::new();
        let stated = |path| {
            container
                .at(path)
                .entries()
                .filter_map(|(name, it)| Some((name, Quantity::of(it)?)))
        };
        // A request that is not given is the limit.
        for (resource, limits) in stated("resources.limits") {
            shares.insert(
                resource.into(),
                Share {
                    requests: limits,
                    limits,
                },
            );
        }
        for (resource, requests) in stated("resources.requests") {
            shares.entry(resource.into()).or_default().requests = requests;
        }
        Self {
            shares,
            ..Self::default()
        }
    }

    pub fn share(&self, resource: &str) -> Share {
        self.shares.get(resource).copied().unwrap_or_default()
    }

    pub fn add(&mut self, other: &Self) {
        self.pods += other.pods;
        self.unknown_pods += other.unknown_pods;
        for (resource, share) in &other.shares {
            let total = self.shares.entry(resource.clone()).or_default();
            total.requests = total.requests.plus(share.requests);
            total.limits = total.limits.plus(share.limits);
        }
    }
}

/// A pod that has not finished.
pub struct Tenant<'a> {
    pub pod: &'a Object,
    /// `None` while it waits for one, or if the input does not show it.
    pub node: Option<String>,
    pub allocation: Allocation,
}

impl<'a> Model<'a> {
    /// Every pod that holds resources or waits for them. One that is being deleted still does.
    pub fn tenants(&self) -> Vec<Tenant<'a>> {
        let tenant = |pod: &'a Object| {
            let stand_in = self.with_containers(pod);
            pod.glance(|root| {
                let allocation = match pods::template_shows(stand_in, "spec.containers") {
                    true if std::ptr::eq(stand_in, pod) => Some(Allocation::of(root)),
                    true => pods::template(stand_in).map(Allocation::of),
                    false => None,
                };
                let node = root
                    .at("spec.nodeName")
                    .as_str()
                    .filter(|it| !it.is_empty());
                Tenant {
                    pod,
                    node: node.map(Into::into),
                    allocation: allocation.unwrap_or_else(Allocation::unknown),
                }
            })
        };
        let all = self.index.objects(&kinds::POD).par_iter();
        all.filter(|pod| !pods::is_finished(pod))
            .map(tenant)
            .collect()
    }

    /// What the collected pods take of each node, by its name. A must-gather has only the platform's.
    pub fn allocated(&self) -> BTreeMap<String, Allocation> {
        let mut totals: BTreeMap<String, Allocation> = BTreeMap::new();
        for tenant in self.tenants() {
            if let Some(node) = tenant.node {
                totals.entry(node).or_default().add(&tenant.allocation);
            }
        }
        totals
    }
}
