//! The certificates in use that have expired, or may do so during the update.

use mgsift_cluster::certificates::stored;
use mgsift_engine::wording::{brief_duration, shell_word};
use mgsift_index::{Clock, kinds};

use super::{Check, Effect, Plan, Step};
use crate::Gap;

pub(super) fn check(plan: &Plan<'_>) -> Check {
    let mut check = Check::new("certificates", "Certificates");
    let index = plan.index;
    let Some(now) = index.clock().and_then(Clock::collected_at) else {
        check.lacks(
            Step::Patch,
            Gap::new("the time of the collection", "oc adm must-gather"),
        );
        return check;
    };
    let has_secrets = |namespace| {
        index
            .objects_in(&kinds::SECRET, namespace)
            .iter()
            .any(|it| it.shows("data"))
    };
    match [
        "openshift-kube-apiserver",
        "openshift-etcd",
        "openshift-ingress",
    ]
    .into_iter()
    .find(|it| !has_secrets(it))
    {
        Some(namespace) => check.lacks(
            Step::Patch,
            Gap::new(
                format!("the certificates of {namespace}"),
                "oc adm must-gather",
            ),
        ),
        None => check.summary = "none in use has expired or is overdue".into(),
    }
    for (certificate, copies) in stored::Ending::find(index, now).stored(index, |_| true) {
        let (copy, end) = (&copies[0], certificate.not_after);
        let (effect, when) = if end < now {
            (
                if copy.is_vital() {
                    Effect::Blocks
                } else {
                    Effect::Warns
                },
                format!("expired at {end}"),
            )
        } else if certificate.is_overdue(now) && !copies.iter().any(|it| stored::is_olms(it.object))
        {
            (
                Effect::Warns,
                format!(
                    "expires at {end}, {} after the collection",
                    brief_duration(end.duration_since(now))
                ),
            )
        } else {
            continue;
        };
        check.summary.clear();
        check
            .add(
                effect,
                Step::Patch,
                format!(
                    "The certificate {} in {} {when}",
                    certificate.name, copy.object
                ),
            )
            .command(format!(
                "mgsift certs -n {} {}",
                shell_word(copy.object.namespace()),
                shell_word(copy.object.name())
            ))
            .cite(copy.object, copy.value);
    }
    check
}
