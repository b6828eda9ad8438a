//! What stands behind a Service.

use std::collections::{BTreeSet, HashSet};

use mgsift_document::Node;
use mgsift_index::{Kind, Object, kinds};

use crate::roster::Mark;
use crate::{Model, Selector, WORKLOADS, named_near, pods};

/// Whether a Service has anything ready to send traffic to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    Ready,
    Missing,
    Unknown,
}

/// `None` for a Service whose endpoints someone else keeps.
pub fn selector_of(service: &Object) -> Option<Selector<'_>> {
    Some(Selector::of_map(service.at("spec.selector")))
        .filter(|it| !it.is_empty() && service.at("spec.type").str() != "ExternalName")
}

/// The labels of a pod, or those that a workload gives its pods.
pub fn pod_labels(object: &Object) -> Node<'_> {
    let stated = pods::template(object).map(|template| template.at("metadata.labels"));
    // A listing of workloads shows only their selectors, which their pods match.
    (stated.filter(|labels| labels.exists())).unwrap_or(object.at("spec.selector.matchLabels"))
}

impl<'a> Model<'a> {
    /// The pods of a namespace that a selector picks, but for those that have ended.
    pub fn selected_pods(&self, namespace: &str, selector: &Selector<'_>) -> Vec<&'a Object> {
        let pods = self.index.objects_in(&kinds::POD, namespace);
        let marks = &self.roster(namespace).pods_by_mark;
        let mut found: Vec<&Object> = match marks.rarest(selector) {
            Some(mark) => marks.having(&mark).iter().map(|at| &pods[*at]).collect(),
            None => pods.iter().collect(),
        };
        found.retain(|pod| !pods::is_finished(pod) && selector.matches(self.labels(pod)));
        found
    }

    /// The workloads of a namespace, and the running pods that belong to none that was collected.
    pub fn runners(&self, namespace: &str) -> Vec<&'a Object> {
        let roster = self.roster(namespace);
        roster
            .runners
            .iter()
            .filter_map(|id| self.find(id))
            .collect()
    }

    /// The [`Self::runners`] of a namespace: in a crowded one, only those [`named_near`] `name`.
    pub fn runners_near(&self, namespace: &str, name: &str) -> Vec<&'a Object> {
        let roster = self.roster(namespace);
        let is_before = |at: &usize| roster.runners[*at].name.as_str() < name;
        let near = named_near(&roster.runners_by_name, is_before).iter();
        near.filter_map(|at| self.find(&roster.runners[*at]))
            .collect()
    }

    /// The [`Self::runners`] of every namespace.
    pub fn all_runners(&self) -> impl Iterator<Item = &'a Object> {
        self.runners_among(|kind| self.index.objects(kind))
    }

    pub(crate) fn runners_among(
        &self,
        of_kind: impl Fn(&Kind) -> &'a [Object],
    ) -> impl Iterator<Item = &'a Object> {
        let is_alone = |pod: &&Object| {
            let workload = self.workload_behind(pod);
            (!WORKLOADS.contains(&&workload.kind) || self.find(&workload).is_none())
                && !pods::is_finished(pod)
        };
        let alone = of_kind(&kinds::POD).iter().filter(is_alone);
        WORKLOADS.map(of_kind).into_iter().flatten().chain(alone)
    }

    /// Whether a pod, or the pods of a workload, stand behind a Service.
    pub fn serves(&self, runner: &Object, service: &Object) -> bool {
        runner.namespace() == service.namespace()
            && match selector_of(service) {
                Some(selector) => self.picks(&selector, runner),
                // A plain listing hides the selector, but a Service is mostly named for its workload.
                None => {
                    !service.shows("spec.selector")
                        && service.at("spec.type").str() != "ExternalName"
                        && self.workload_of(&runner.into()).name == service.name()
                }
            }
    }

    /// The [`Self::runners`] whose pods a Service selects, or would if there were any.
    pub fn servers(&self, service: &Object) -> Vec<&'a Object> {
        let roster = self.roster(service.namespace());
        let marked = roster.runners_by_mark.having(&roster.sought_by(service));
        (marked.iter())
            .filter_map(|at| self.find(&roster.runners[*at]))
            .filter(|runner| self.serves(runner, service))
            .collect()
    }

    /// The Services that a pod, or the pods of a workload, stand behind.
    pub(crate) fn served_by(&self, runner: &Object) -> Vec<&'a Object> {
        let roster = self.roster(runner.namespace());
        let services = self.index.objects_in(&kinds::SERVICE, runner.namespace());
        let marks: HashSet<Mark> = self.marks(runner).into_iter().collect();
        let seeking = |mark| roster.services_by_mark.having(mark);
        let positions: BTreeSet<&usize> = marks.iter().flat_map(seeking).collect();
        let candidates = positions.into_iter().map(|at| &services[*at]);
        candidates.filter(|it| self.serves(runner, it)).collect()
    }

    /// Whether a selector picks a runner's pods. They may have gained labels since its template.
    fn picks(&self, selector: &Selector<'_>, runner: &Object) -> bool {
        let mut pods = self.pods_of(&runner.into());
        selector.matches(self.labels(runner)) || pods.any(|it| selector.matches(pod_labels(it)))
    }

    /// A pod's row does not show its labels, but it has those of its workload.
    pub(crate) fn labels<'o>(&self, runner: &'o Object) -> Node<'o>
    where
        'a: 'o,
    {
        let is_unknown = *runner.kind() == kinds::POD && !runner.shows("metadata.labels");
        let workload = is_unknown.then(|| self.find(&self.workload_of(&runner.into())));
        pod_labels(workload.flatten().unwrap_or(runner))
    }

    /// The Endpoints' or an EndpointSlice's list of addresses, or where it would be.
    pub fn endpoints(&self, service: &Object) -> Option<(Backend, Node<'a>)> {
        let (namespace, name) = (service.namespace(), service.name());
        let judge = |ready| {
            if ready {
                Backend::Ready
            } else {
                Backend::Missing
            }
        };
        let whole = self.index.get(&kinds::ENDPOINTS, namespace, name);
        if let Some(endpoints) =
            whole.filter(|it| it.shows("subsets") || it.shows("subsets.addresses"))
        {
            let subsets = endpoints.at("subsets");
            let ready = subsets.items().any(|it| !it.get("addresses").is_empty());
            let place = if subsets.exists() {
                subsets
            } else {
                endpoints.at("metadata.name")
            };
            return Some((judge(ready), place));
        }
        let roster = self.roster(namespace);
        let slices = self.index.objects_in(&kinds::ENDPOINT_SLICE, namespace);
        let own = roster.slices_by_service.having(&Mark::Name(name.into()));
        let slices: Vec<Node<'a>> = own.iter().map(|at| slices[*at].at("endpoints")).collect();
        let mut all = slices.iter().flat_map(|it| it.items());
        let ready = all.any(|it| it.at("conditions.ready").as_bool() != Some(false));
        Some((judge(ready), *slices.first()?))
    }

    pub fn backend(&self, service: &Object) -> Backend {
        let Some(selector) = selector_of(service) else {
            return match self.endpoints(service) {
                Some((backend, _)) if !service.shows("spec.selector") => backend,
                _ if self
                    .servers(service)
                    .iter()
                    .any(|it| pods::replicas(it).is_some_and(|count| count.ready == 0)) =>
                {
                    Backend::Missing
                }
                _ => Backend::Unknown,
            };
        };
        let namespace = service.namespace();
        let selected = self.selected_pods(namespace, &selector);
        let serves = |pod: &&Object| pods::is_ready(pod) && !is_backing_off(pod);
        let has_ready = |it: &&Object| pods::replicas(it).is_some_and(|count| count.ready > 0);
        match self.endpoints(service) {
            // Lists are fetched at different moments, and a crashing pod is ready for some.
            Some((Backend::Ready, _)) if selected.is_empty() || selected.iter().any(serves) => {
                Backend::Ready
            }
            Some(_) => Backend::Missing,
            None if selected.iter().any(serves) => Backend::Ready,
            None => match &self.servers(service)[..] {
                [] if !self.knows_pod_labels(namespace) => Backend::Unknown,
                servers if selected.is_empty() && servers.iter().any(has_ready) => Backend::Ready,
                _ => Backend::Missing,
            },
        }
    }

    /// Whether the input has every pod of a namespace, and the labels of each or of its workload.
    pub fn knows_pod_labels(&self, namespace: &str) -> bool {
        self.index.completeness(&kinds::POD, namespace).is_some()
            && self.roster(namespace).shows_every_pods_labels
    }
}

fn is_backing_off(pod: &Object) -> bool {
    pods::container_statuses(pod).any(|status| status.at("state.waiting").exists())
}
