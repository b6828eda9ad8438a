//! `denied-after-rbac-change`

use jiff::SignedDuration;
use mgsift_audit::{Class, Effect, Line, Request, Sign, Tally};
use mgsift_engine::wording::{brief_duration, phrase};
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Detail, Draft, Risk, Role, Severity, Verdict,
    kinds, pods,
};

use super::{LONGEST_NAME, dated, how_often, lasts, pods_behind, tallies, user};

const LEAST_DENIALS: u64 = 10;
const LEAST_MINUTES: i64 = 1;
/// How soon the denials must begin if only time ties them to the change.
const AT_ONCE: SignedDuration = SignedDuration::from_mins(1);
/// A client that only watches is not asked again until its watch ends.
const NEXT_WATCH: SignedDuration = SignedDuration::from_mins(10);

pub(super) struct DeniedAfterRbacChange;

impl Analyzer for DeniedAfterRbacChange {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "denied-after-rbac-change",
            title: "A client has been denied ever since a binding or role was removed",
            area: Area::AUTH,
            severity: Severity::Error,
            role: Role::Cause,
            layer: None,
            component: None,
            explanation: "A person or a pipeline deleted or edited a binding or a role, and a request that had never been denied before has been denied since. The denials must begin within a minute, or within ten if the names tie the two together. It is a warning unless a pod of the client is not ready. It takes audit logs.",
            remedy: "If the change was a mistake, restore the binding or role from its source. If it was meant, stop the client or give it a narrower role.",
            risk: Risk::Disruptive,
            references: Vec::new(),
        }
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let denials = tallies(cluster, Sign::Denied)?.iter();
        let lasting: Vec<_> = denials
            .filter(|it| lasts(it, LEAST_DENIALS, LEAST_MINUTES))
            .collect();
        let writes = cluster.index().audit().writes().iter();
        let deliberate = writes.filter(|it| !lasting.is_empty() && it.class <= Class::Pipeline);
        let changes: Vec<_> = (deliberate.map(|it| (&it.line, it.line.request())))
            .filter(|(_, it)| it.group == "rbac.authorization.k8s.io" && !it.name.is_empty())
            .filter(|(_, it)| Effect::of(it) != Some(Effect::Created))
            .collect();
        let drafts = lasting.into_iter().filter_map(|tally| {
            let denied = tally.first.request();
            let fitting = changes
                .iter()
                .filter(|(_, it)| follows(cluster, &denied, it));
            let (line, _) = fitting.max_by_key(|(line, it)| (is_tied(&denied, it), line.time))?;
            Some(draft(cluster, tally, line))
        });
        Ok(drafts.collect())
    }
}

fn follows(cluster: &Cluster<'_>, denied: &Request<'_>, change: &Request<'_>) -> bool {
    let delay = denied.received_at.duration_since(change.received_at);
    // Tools apply roles again unchanged, so an edit counts only with a tie.
    let longest = match (is_tied(denied, change), Effect::of(change)) {
        (true, _) => NEXT_WATCH,
        (false, Some(Effect::Deleted)) => AT_ONCE,
        _ => return false,
    };
    // A client that came later may never have had the right.
    let account = denied.service_account();
    let account = account.and_then(|(home, name)| cluster.get(&kinds::SERVICE_ACCOUNT, home, name));
    let is_new = account.and_then(|it| it.created_at()) > Some(change.received_at);
    (SignedDuration::ZERO..=longest).contains(&delay)
        && ["", denied.namespace].contains(&change.namespace)
        && denied.user.raw() != "system:anonymous"
        && !is_new
}

/// Whether the denial names the role, or the binding's name or body names the client.
fn is_tied(denied: &Request<'_>, change: &Request<'_>) -> bool {
    let client = denied
        .service_account()
        .map_or(denied.user.raw(), |(_, name)| name);
    let name = change.name.raw();
    denied
        .message
        .raw()
        .contains(&format!("\\\"{name}\\\" not found"))
        || (client != "default" && !client.is_empty() && name.contains(client))
        || change.response_body.contains(&format!("\"{client}\""))
}

fn draft(cluster: &Cluster<'_>, tally: &Tally, line: &Line) -> Draft {
    let (denied, change) = (tally.first.request(), line.request());
    let object = cluster.model().target(&change);
    let done = match Effect::of(&change) {
        Some(Effect::Deleted) => "deleted",
        _ => "edited",
    };
    let deed = phrase(
        &format!("{} {}", denied.verb, denied.target()),
        LONGEST_NAME,
    );
    let title = format!(
        "{} may no longer {deed}, since {object} was {done}",
        user(&denied)
    );
    let victims = pods_behind(cluster, &tally.last.request());
    let does_harm = victims.iter().any(|pod| pods::is_unready(pod));
    let mut draft = Draft::new(&object, title)
        .cite(Citation::request(
            line,
            format!("{done} by {}", user(&change)),
        ))
        .cite(Citation::request(
            &tally.first,
            format!("denied {}", how_often(tally)),
        ))
        .severity(if does_harm {
            Severity::Error
        } else {
            Severity::Warning
        })
        .detail(Detail::Underlies)
        .follows(object.clone(), line.time)
        .breaks(object)
        .breaks_all(victims);
    if !is_tied(&denied, &change) {
        let delay = brief_duration(tally.first.time.duration_since(line.time));
        draft = draft.note(format!(
            "The logs do not show whom it served, but the first denial came {delay} later."
        ));
    }
    dated(cluster, draft, tally)
}
