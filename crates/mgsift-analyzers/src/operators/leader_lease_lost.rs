//! A controller that exits because it could not renew its leader lease.

use std::sync::LazyLock;

use jiff::SignedDuration;
use mgsift_engine::wording::{counted, listed, shell_word};
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Draft, Needs, Node, Persistence, Place, Risk,
    Role, Severity, Sighting, Topic, Verdict, Watch, group_by, pods,
};
use mgsift_index::time_of;
use mgsift_logs::Level;

use super::leases::ACQUIRED;

static NOT_RENEWED: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(
        r#"failed to renew lease(?:["\t].{0,200}?\block(?:=|": ?)"| )(?P<lease>[\w.-]+/[\w.-]+)"#,
    )
});
static EXITED: LazyLock<Watch> =
    LazyLock::new(|| Watch::new("leader election lost|leaderelection lost"));
static LOCK_ERROR: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(
        r#"(?:error retrieving resource lock|error retrieving lease lock|failed to update lock|failed to update lease["\t]).*"#,
    )
});

const LABEL: &str = "it gives up leading here";

pub(super) struct LeaderLeaseLost;

impl Analyzer for LeaderLeaseLost {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "leader-lease-lost",
            title: "A controller lost its leader lease",
            area: Area::OPERATORS,
            severity: Severity::Error,
            role: Role::Symptom,
            layer: None,
            component: None,
            explanation: "A leader that cannot renew its lease exits and is restarted. It is nearly always a victim: the error on the lock just before says whether the API server was slow, unreachable or refused it. A few such restarts during installs and API server roll-outs are normal, so this is active only while the container is down or keeps losing the lease.",
            remedy: "Read the error on the lock just before the exit. A timeout points to etcd or a busy API server, a refused connection to an API server that restarts, and a denial to RBAC. The controller recovers by itself once that is over.",
            risk: Risk::ReadOnly,
            references: vec![
                "https://github.com/kubernetes/client-go/blob/master/tools/leaderelection/leaderelection.go",
            ],
        }
    }

    fn needs(&self) -> Needs {
        Needs::watching(&[&NOT_RENEWED, &EXITED, &LOCK_ERROR, &ACQUIRED])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster.require_watched(&NOT_RENEWED)?;
        let persistence = Persistence {
            recovered_by: Some(&ACQUIRED),
            ..Persistence::ONCE
        };
        let lock_errors = cluster.sightings(&LOCK_ERROR);
        let mut drafts = Vec::new();
        let mut past = Vec::new();
        for (who, group) in group_by(losses(cluster), Sighting::origin) {
            let found = Draft::new(&who, title(&group, "lost")).seen(&group, &persistence, LABEL);
            let active = match (found, group.iter().find_map(|it| flapping(cluster, it))) {
                (Some(draft), _) if draft.is_active() => draft,
                (Some(draft), Some(status)) => draft
                    .breaks_all(group.iter().filter_map(Sighting::speaker))
                    .active()
                    .severity(Severity::Warning)
                    .title(title(&group, "keeps losing"))
                    .cite(Citation::field(
                        status.get("restartCount"),
                        "it keeps restarting",
                    )),
                _ => {
                    past.extend(group);
                    continue;
                }
            };
            drafts.push(with_reason(active, &group, &lock_errors));
        }
        // Every API server roll-out costs many controllers their leases, so those make one finding.
        let losers = group_by(past.iter().copied(), Sighting::origin);
        let title = match losers.len() {
            1 => title(&past, "lost"),
            count => format!("{} lost their leader leases", counted(count, "controller")),
        };
        let draft = Draft::new(listed(losers.keys(), 1), title);
        drafts.extend(draft.seen(&past, &persistence, LABEL));
        Ok(drafts)
    }
}

/// A controller that is told to stop also says that it lost the election, but not as an error.
fn losses<'a>(cluster: &'a Cluster<'_>) -> Vec<Sighting<'a>> {
    let mut losses = cluster.sightings(&NOT_RENEWED);
    losses.retain(|loss| !loss.text()[loss.range().end..].contains("context canceled"));
    let mut exits = cluster.sightings(&EXITED);
    exits.retain(|exit| {
        let as_error = match exit.place() {
            Place::Log { hit, .. } => hit.line.level().is_none_or(|level| level >= Level::Error),
            Place::Object { .. } => false,
        };
        as_error || losses.iter().any(|loss| share_a_log(loss, exit))
    });
    losses.extend(exits);
    losses.retain(|loss| loss.pod().is_none_or(|pod| pod.deleted_at().is_none()));
    losses
}

fn share_a_log(one: &Sighting<'_>, other: &Sighting<'_>) -> bool {
    let logs = one.log().zip(other.log());
    logs.is_some_and(|(one, other)| std::ptr::eq(one, other))
}

/// The status of a container that has restarted often, and just lost the lease after a short run.
fn flapping<'a>(cluster: &Cluster<'_>, loss: &Sighting<'a>) -> Option<Node<'a>> {
    const RESTARTS: u64 = 5;
    const SHORT: SignedDuration = SignedDuration::from_mins(15);
    let status = pods::container_status(loss.pod()?, loss.container())?;
    let started = time_of(pods::last_death(status).get("startedAt"))?;
    let keeps_on = status.get("restartCount").as_u64()? >= RESTARTS
        && pods::died_at(status)?.duration_since(started) <= SHORT
        && cluster.is_recent(loss.last_time(), SHORT);
    keeps_on.then_some(status)
}

fn title(group: &[Sighting<'_>], verb: &str) -> String {
    let who = group.iter().find_map(Sighting::workload);
    let who = who.map_or_else(|| "A controller".into(), |who| who.to_string());
    match group.iter().map(|it| it.capture("lease")).max() {
        None | Some("") => format!("{who} {verb} its leader lease"),
        Some(lease) => format!("{who} {verb} its leader lease {lease}"),
    }
}

/// Adds the last error on the lock, which points to the cause.
fn with_reason(mut draft: Draft, group: &[Sighting<'_>], errors: &[Sighting<'_>]) -> Draft {
    if let Some((loss, pod)) = group.iter().find_map(|loss| Some((loss, loss.pod()?))) {
        draft = draft.remedy(format!(
            "Read the error on the lock just before the exit: `oc -n {} logs {} -c {} --previous --tail=50`. A timeout points to etcd or a busy API server, and a refused connection to one that restarts. The controller recovers by itself once that is over.",
            shell_word(pod.namespace()),
            shell_word(pod.name()),
            shell_word(loss.container()),
        ));
    }
    let error = errors
        .iter()
        .filter(|error| group.iter().any(|loss| share_a_log(loss, error)))
        .max_by_key(|error| error.last_time());
    let Some(error) = error else {
        return draft;
    };
    draft = draft
        .cite(error.cite("why it could not renew"))
        .quoting(error.text());
    let timed_out = ["deadline exceeded", "Timeout", "timed out"];
    if timed_out.iter().any(|words| error.text().contains(words)) {
        draft = draft.suspects(Topic::operator("etcd"));
    }
    draft
}
