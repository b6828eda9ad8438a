//! The health of a pod, from its phase and the states of its containers.

use mgsift_document::Node;
use mgsift_index::{Object, time_of};

use super::sign::{Meaning, Sign};

/// `None` if it has no status.
pub(super) fn signs(pod: &Object) -> Option<Vec<Sign<'_>>> {
    let status = pod.at("status");
    let phase = status.get("phase");
    let ready = pod.condition("Ready");
    if phase.str() == "Succeeded" {
        return Some(Vec::new());
    }
    let since = ready.and_then(|it| it.since()).or(pod.created_at());
    let own = |meaning, statement: &str| {
        Sign::new(meaning, phase, statement)
            .because(status.get("reason").str(), status.get("message"))
            .since(since)
    };
    let containers = ["initContainerStatuses", "containerStatuses"]
        .into_iter()
        .flat_map(|key| status.get(key).items());
    let mut signs: Vec<Sign<'_>> = containers
        .filter_map(|status| Some(container(status)?.since(since)))
        .collect();
    match phase.str() {
        "Failed" => signs.push(own(Meaning::Failure, "has Failed")),
        "Unknown" => signs.push(own(Meaning::Unready, "is in an unknown state")),
        // The containers of a pod that is being deleted are meant to stop.
        _ if pod.deleted_at().is_some() => return Some(Vec::new()),
        _ => {}
    }
    if let Some(scheduled) = pod.condition("PodScheduled").filter(|it| it.is_false()) {
        let meaning = match scheduled.reason() {
            "SchedulingGated" => Meaning::Pause,
            _ => Meaning::Failure,
        };
        signs.push(Sign {
            statement: "is not scheduled".into(),
            ..Sign::of_condition(meaning, scheduled)
        });
    }
    if signs.is_empty() && phase.str() == "Pending" {
        signs.push(own(Meaning::Progress, "is Pending"));
    } else if signs.is_empty() {
        let mut flags = status.all_at("containerStatuses.*.ready");
        flags.retain(|flag| flag.as_bool() == Some(false));
        signs.extend(match ready {
            Some(ready) => (!ready.is_true()).then(|| Sign::of_condition(Meaning::Unready, ready)),
            None => flags
                .pop()
                .map(|flag| Sign::new(Meaning::Unready, flag, "is not Ready").since(since)),
        });
    }
    let is_known = ready.is_some() || !status.get("containerStatuses").is_empty();
    (is_known || !signs.is_empty()).then_some(signs)
}

fn container(status: Node<'_>) -> Option<Sign<'_>> {
    if status.get("ready").as_bool() == Some(true) {
        return None;
    }
    let name = status.get("name").str();
    let (waiting, ended) = (status.at("state.waiting"), status.at("state.terminated"));
    let sign = |meaning, field: &str, state, what: &str| {
        let state: Node<'_> = state;
        Sign::new(
            meaning,
            state.get(field),
            format!("has container {name} {what}"),
        )
        .because(state.get("reason").str(), state.get("message"))
    };
    if waiting.exists() {
        return match waiting.get("reason").str() {
            // It waits for the init containers, which speak for themselves.
            "PodInitializing" => None,
            "" | "ContainerCreating" => {
                Some(sign(Meaning::Progress, "reason", waiting, "starting"))
            }
            "CrashLoopBackOff" => Some(sign(Meaning::Failure, "reason", waiting, "crashing")),
            _ => Some(sign(Meaning::Failure, "reason", waiting, "unable to start")),
        };
    }
    if ended.exists() {
        let code = ended.get("exitCode").as_i64().filter(|code| *code != 0)?;
        let what = format!("ended with exit code {code}");
        return Some(sign(Meaning::Failure, "exitCode", ended, &what));
    }
    let last = status.at("lastState.terminated");
    let has_died = last.get("exitCode").as_i64().is_some_and(|code| code != 0)
        && time_of(last.get("finishedAt")).is_some();
    has_died.then(|| {
        sign(
            Meaning::Unready,
            "exitCode",
            last,
            "not ready after a restart",
        )
    })
}
