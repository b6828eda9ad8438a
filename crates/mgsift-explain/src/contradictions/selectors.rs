//! `service-selector-mismatch`

use mgsift_cluster::{Backend, LabelTest, Requirement, Selector, pod_labels, selector_of};
use mgsift_engine::wording::phrase;
use mgsift_engine::{Area, Citation, Cluster, Draft, Object, Risk, Role, Severity, kinds, pods};

use super::is_near_miss;
use crate::callers::{Callers, Need, is_core};
use crate::check::Check;
use crate::commands::{oc_command, oc_in};

pub(crate) static CHECK: Check = Check {
    id: "service-selector-mismatch",
    title: "A Service selects no pod",
    area: Area::NETWORK,
    role: Role::Cause,
    explanation: "No pod and no workload of the namespace has the labels that the Service selects, so it has no endpoint. The finding names the workload that was probably meant, and the label that differs. It is an error when a caller fails. A Service that nobody calls and that resembles no workload is harmless.",
    remedy: "Make the selector and the pods' labels agree, or restore the workload.",
    risk: Risk::Disruptive,
    references: &[],
    reads: &[&kinds::SERVICE],
    find,
};

fn find(cluster: &Cluster<'_>) -> Vec<Draft> {
    let services = cluster.objects(&kinds::SERVICE);
    services
        .filter_map(|it| draft(cluster, it).or_else(|| without_endpoints(cluster, it)))
        .collect()
}

fn draft(cluster: &Cluster<'_>, service: &Object) -> Option<Draft> {
    let (model, selector) = (cluster.model(), selector_of(service)?);
    if model.backend(service) != Backend::Missing || !model.servers(service).is_empty() {
        return None;
    }
    let callers = Callers::of(cluster);
    let caller = callers.neediest(service);
    let is_harmful = caller.is_some_and(|it| it.need >= Need::Fails);
    if is_core(service.namespace()) && !is_harmful {
        return None;
    }
    let meant = meant(cluster, service, &selector).filter(|(runner, _)| {
        // Operators keep a Service for each role of a database, whether or not a pod has it.
        is_harmful || model.fronts(&(*runner).into()).is_empty()
    });
    let (shown, edit) = (
        phrase(&selector.to_string(), 120),
        oc_command("edit", &service.into()),
    );
    let draft = match meant {
        Some((runner, unmet)) => {
            let labels = pod_labels(runner);
            let label = labels.get(&unmet.key);
            let has = match label.as_str() {
                Some(value) => phrase(&format!("have {}={value}", unmet.key), 120),
                None => phrase(&format!("have no label {}", unmet.key), 120),
            };
            let wanted = phrase(&unmet.to_string(), 120);
            Draft::new(service, format!("{service} selects {wanted}, but the pods of {runner} {has}"))
                .cite(Citation::field(unmet.field?, "no pod has this label"))
                .cite(Citation::field(if label.exists() { label } else { labels }, format!("what {runner} has")))
                .remedy(format!("If it is meant for those pods, correct its selector with {edit}."))
        }
        None if caller.is_some() && model.knows_pod_labels(service.namespace()) => {
            Draft::new(service, format!("{service} selects {shown}, which no pod and no workload has"))
                .cite(Citation::field(service.at("spec.selector"), "nothing has these labels"))
                .remedy(format!(
                    "Restore the workload that stood behind it, or correct its selector with {edit}. `{} get pods --show-labels` shows what there is.",
                    oc_in(service.namespace())
                ))
        }
        None => return None,
    };
    let draft = draft.breaks(service);
    Some(match caller {
        Some(caller) => caller.weigh(draft),
        None => draft.at_most(Severity::Warning),
    })
}

/// Tables may hide the selector or the labels, and still show that the two do not meet.
fn without_endpoints(cluster: &Cluster<'_>, service: &Object) -> Option<Draft> {
    let (model, namespace) = (cluster.model(), service.namespace());
    if (service.shows("spec.selector") && model.knows_pod_labels(namespace)) || is_core(namespace) {
        return None;
    }
    let (_, endpoints) = model
        .endpoints(service)
        .filter(|it| it.0 == Backend::Missing)?;
    let mut runners = model.runners_near(namespace, service.name()).into_iter();
    let namesake = runners.find(|it| it.name() == service.name())?;
    pods::replicas(namesake).filter(|it| it.ready > 0 && it.ready >= it.wanted)?;
    let draft = Draft::new(
        service,
        format!("{service} has no endpoint, although {namesake} is ready"),
    )
    .cite(Citation::field(endpoints, "it leads to no pod"))
    .cite(Citation::field(
        namesake.at("metadata.name"),
        "its pods are ready",
    ))
    .breaks(service)
    .remedy(format!(
        "Compare the selector and the target ports in {} with `{} get pods --show-labels`.",
        oc_command("describe", &service.into()),
        oc_in(namespace)
    ));
    let selector = Some(service.at("spec.selector")).filter(|it| it.exists());
    let cited = selector.map(|it| Citation::field(it, "its selector"));
    let draft = draft.cite_all(cited);
    Some(match Callers::of(cluster).neediest(service) {
        Some(caller) => caller.weigh(draft),
        None => draft.at_most(Severity::Warning),
    })
}

/// The one workload that the Service most resembles, and a label that it lacks.
fn meant<'a, 's>(
    cluster: &Cluster<'a>,
    service: &Object,
    selector: &'s Selector<'s>,
) -> Option<(&'a Object, &'s Requirement<'s>)> {
    let runners = cluster
        .model()
        .runners_near(service.namespace(), service.name())
        .into_iter();
    let mut rated: Vec<(usize, &Object, &Requirement<'_>)> = runners
        .filter(|runner| pod_labels(runner).exists() && !pods::is_scaled_to_zero(runner))
        .filter_map(|runner| {
            let labels = pod_labels(runner);
            let unmet = selector.unmet(labels);
            let is_slip = |it: &&&Requirement<'_>| match &it.test {
                LabelTest::Equals(wanted) => labels.entries().any(|(key, value)| {
                    (key == it.key && is_near_miss(wanted, value.str())) || wanted == value.str()
                }),
                _ => false,
            };
            let met = selector.requirements().len() - unmet.len();
            let slips = unmet.iter().filter(is_slip).count();
            let is_namesake = runner.name() == service.name();
            let is_alike = is_near_miss(runner.name(), service.name());
            // Labels that a whole application shares say little.
            let is_near = is_namesake || slips == unmet.len() || (is_alike && met + slips > 0);
            let rating = 4 * usize::from(is_namesake) + usize::from(is_alike) + 2 * met + slips;
            is_near.then_some((rating, runner, *unmet.first()?))
        })
        .collect();
    rated.sort_by_key(|(rating, ..)| *rating);
    let (best, runner, unmet) = rated.pop()?;
    (rated.last().is_none_or(|(next, ..)| *next < best)).then_some((runner, unmet))
}
