//! The pods, workloads and Services of one namespace by label, so that a selector is tried on few.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError};

use mgsift_document::Node;
use mgsift_index::{Object, kinds};

use crate::{LabelTest, Model, ObjectId, Selector, pod_labels, selector_of};

/// Each list of positions is in order, and may hold more than a caller wants.
#[derive(Default)]
pub(crate) struct Roster {
    pub(crate) runners: Vec<ObjectId>,
    /// Positions among `runners`, in the order of their names.
    pub(crate) runners_by_name: Vec<usize>,
    pub(crate) runners_by_mark: Marks,
    /// Positions among the namespace's pods, Services and EndpointSlices.
    pub(crate) pods_by_mark: Marks,
    pub(crate) services_by_mark: Marks,
    pub(crate) slices_by_service: Marks,
    pub(crate) shows_every_pods_labels: bool,
}

/// What a Service may find a pod by.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Mark {
    Label(String, String),
    Name(String),
}

#[derive(Default)]
pub(crate) struct Marks(HashMap<Mark, Vec<usize>>);

impl Marks {
    fn add(&mut self, position: usize, marks: impl IntoIterator<Item = Mark>) {
        for mark in marks {
            let positions = self.0.entry(mark).or_default();
            if positions.last() != Some(&position) {
                positions.push(position);
            }
        }
    }

    pub(crate) fn having(&self, mark: &Mark) -> &[usize] {
        self.0.get(mark).map_or(&[], Vec::as_slice)
    }

    /// Of the labels that a selector demands, the one that fewest have.
    pub(crate) fn rarest(&self, selector: &Selector<'_>) -> Option<Mark> {
        let demanded = (selector.requirements().iter()).filter_map(|it| match &it.test {
            LabelTest::Equals(value) => Some(Mark::Label(it.key.clone(), value.clone())),
            _ => None,
        });
        demanded.min_by_key(|mark| self.having(mark).len())
    }
}

impl Roster {
    /// What any runner that stands behind a Service has.
    pub(crate) fn sought_by(&self, service: &Object) -> Mark {
        let label = selector_of(service).and_then(|it| self.runners_by_mark.rarest(&it));
        label.unwrap_or_else(|| Mark::Name(service.name().into()))
    }
}

impl Model<'_> {
    pub(crate) fn roster(&self, namespace: &str) -> Arc<Roster> {
        let mut slots = self.rosters.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = Arc::clone(slots.entry(namespace.into()).or_default());
        drop(slots);
        Arc::clone(slot.get_or_init(|| Arc::new(self.draw_up(namespace))))
    }

    /// Every mark of a pod, or of a workload and its pods.
    pub(crate) fn marks(&self, runner: &Object) -> Vec<Mark> {
        let id = ObjectId::from(runner);
        let of_pods = self.pods_of(&id).flat_map(|pod| labels(pod_labels(pod)));
        let name = Mark::Name(self.workload_of(&id).name);
        labels(self.labels(runner))
            .chain(of_pods)
            .chain([name])
            .collect()
    }

    fn draw_up(&self, namespace: &str) -> Roster {
        let within = |kind: &_| self.index.objects_in(kind, namespace);
        let mut roster = Roster::default();
        for (position, runner) in self.runners_among(within).enumerate() {
            roster.runners.push(runner.into());
            roster.runners_by_mark.add(position, self.marks(runner));
        }
        roster.runners_by_name = (0..roster.runners.len()).collect();
        roster
            .runners_by_name
            .sort_by_key(|at| &roster.runners[*at].name);
        for (position, pod) in within(&kinds::POD).iter().enumerate() {
            roster.pods_by_mark.add(position, labels(self.labels(pod)));
        }
        for (position, service) in within(&kinds::SERVICE).iter().enumerate() {
            let mark = roster.sought_by(service);
            roster.services_by_mark.add(position, [mark]);
        }
        for (position, slice) in within(&kinds::ENDPOINT_SLICE).iter().enumerate() {
            let service = Mark::Name(slice.label("kubernetes.io/service-name").str().into());
            roster.slices_by_service.add(position, [service]);
        }
        roster.shows_every_pods_labels = within(&kinds::POD).iter().all(|pod| {
            let workload = || self.find(&self.workload_of(&pod.into()));
            pod.shows("metadata.labels") || workload().is_some_and(|it| pod_labels(it).exists())
        });
        roster
    }
}

/// The stretch of a list in order of name that lies around one name. Comparing every name with every
/// other would take quadratic time, and a slip mostly keeps the start of a name.
pub fn named_near<Item>(list: &[Item], is_before: impl Fn(&Item) -> bool) -> &[Item] {
    const NEIGHBOURS: usize = 100;
    let place = list.partition_point(is_before);
    let end = list
        .len()
        .min(place.saturating_sub(NEIGHBOURS / 2) + NEIGHBOURS);
    &list[end.saturating_sub(NEIGHBOURS)..end]
}

fn labels(map: Node<'_>) -> impl Iterator<Item = Mark> {
    map.entries()
        .map(|(key, value)| Mark::Label(key.into(), value.str().into()))
}
