//! The types that are served: those that the input defines or holds, and the well-known ones.
//!
//! Nothing converts objects between versions, so a type has the version that it was collected in.

use std::cmp::Reverse;

use mgsift_index::{Index, Kind, Object, Reach, kinds};
use mgsift_query::resource::{self, Listed, Resource};
use rayon::prelude::*;

use super::reviews::REVIEWS;
use super::route::Target;
use super::view::View;
use crate::exchange::Refusal;

const METRICS: &str = "metrics.k8s.io";
const PROJECTS: &str = "project.openshift.io";
/// The groups of OpenShift's own API servers, which outrank those of CRDs.
#[rustfmt::skip]
const OPENSHIFT_GROUPS: [&str; 10] = [
    "apps", "authorization", "build", "image", "oauth", "project", "route", "security", "template", "user",
];

/// In the order of discovery. Where two types share a name, a client takes the first.
pub(super) struct Catalog(Vec<Served>);

#[derive(Clone)]
pub(super) struct Served {
    pub(super) listed: Listed,
    pub(super) view: View,
    /// The kind under which the index has its objects.
    pub(super) stored: Kind,
}

impl Catalog {
    pub(super) fn new(index: &Index) -> Self {
        let types = resource::list_with_well_known(index).into_par_iter();
        let mut all: Vec<Served> = types.filter_map(|it| Served::new(index, it)).collect();
        let events = all.iter().filter(|it| it.stored == kinds::EVENT);
        let mut newer = Vec::from_iter(events.cloned());
        for events in &mut newer {
            (events.listed.group, events.view) = ("events.k8s.io".into(), View::NewerEvent);
        }
        all.extend(newer);
        all.extend(REVIEWS.iter().map(|review| Served {
            listed: review.listed(),
            view: View::Review,
            stored: Kind::new(review.group, review.kind),
        }));
        all.sort_by_cached_key(|Served { listed, .. }| {
            let Listed { group, version, .. } = listed.clone();
            let maturity = (version.contains("alpha"), version.contains("beta"));
            (
                rank(&group),
                group,
                maturity,
                Reverse(version),
                listed.name.clone(),
            )
        });
        Self(all)
    }

    /// The types of each group, which lie together by version, the preferred first.
    pub(super) fn groups(&self) -> impl Iterator<Item = &[Served]> {
        self.0.chunk_by(|a, b| a.listed.group == b.listed.group)
    }

    pub(super) fn find(&self, target: &Target<'_>) -> Result<Served, Refusal> {
        let is_named =
            |it: &&Served| it.listed.name == target.plural && it.listed.group == target.group;
        let served = self
            .0
            .iter()
            .find(is_named)
            .filter(|it| match it.listed.namespaced {
                true => target.namespace.is_some() || target.name.is_none(),
                false => target.namespace.is_none(),
            });
        let mut served = served.ok_or_else(Refusal::no_such_path)?.clone();
        let listed = &mut served.listed;
        if served.view == View::Review {
            return Err(Refusal::not_allowed("a review can only be created"));
        }
        // Clients try the newest version first, and fall back when it is not found.
        if listed.version != target.version && listed.collected > 0 {
            return Err(Refusal::not_found(format!(
                "the {} were collected as {}, and cannot be converted",
                listed.qualified(),
                listed.api_version()
            )));
        }
        listed.version = target.version.into();
        Ok(served)
    }
}

impl Served {
    fn new(index: &Index, mut listed: Listed) -> Option<Self> {
        let mut stored = Kind::in_group(&listed.group, &listed.kind);
        let mut view = View::Stored;
        let length = |object: &&Object| object.file_range().end - object.file_range().start;
        let smallest = index.objects(&stored).iter().min_by_key(length).cloned();
        let written = smallest.as_ref().map_or("", |it| it.at("apiVersion").str());
        if let Some(version) = written.rsplit('/').next().filter(|it| !it.is_empty()) {
            listed.version = version.into();
        }
        match (listed.group.as_str(), listed.kind.as_str()) {
            ("authentication.k8s.io" | "authorization.k8s.io", _)
            | (PROJECTS, "ProjectRequest") => {
                return None;
            }
            // Clients take the group's presence to mean that there are figures.
            (METRICS, _) if listed.collected == 0 => return None,
            (METRICS, "NodeMetrics") => listed.name = "nodes".into(),
            (METRICS, "PodMetrics") => listed.name = "pods".into(),
            (PROJECTS, "Project") if listed.collected == 0 => {
                (stored, view) = (kinds::NAMESPACE.clone(), View::Project);
            }
            ("", "Event") => (listed.version, view) = ("v1".into(), View::Event),
            _ => {}
        }
        Some(Self {
            listed,
            view,
            stored,
        })
    }

    /// A copy of its CRD, if that was collected.
    pub(super) fn definition(&self, index: &Index) -> Option<Object> {
        let name = self.listed.qualified();
        (index.get(&kinds::CUSTOM_RESOURCE_DEFINITION, "", &name)).cloned()
    }

    /// The type as its objects are stored, which is what was or was not collected.
    pub(super) fn stored_resource(&self) -> Resource<'static> {
        Resource {
            kind: self.stored.clone(),
            plural: match self.view {
                View::Project => self.stored.plural().into(),
                _ => self.listed.name.clone(),
            },
            reach: match self.listed.namespaced {
                true => Reach::Namespace,
                false => Reach::Cluster,
            },
            definition: None,
        }
    }
}

/// A cluster's own order, which makes `ingress`, `build` and `image` mean what they do there.
fn rank(group: &str) -> u8 {
    match group.strip_suffix(".openshift.io") {
        Some(name) if OPENSHIFT_GROUPS.contains(&name) => 1,
        Some("config") => 2,
        None if group == METRICS => 4,
        None if !group.contains('.') || group.ends_with(".k8s.io") => 0,
        _ => 3,
    }
}
