//! A row of `oc get pods`, whose STATUS sums up the phase and the state of one container.

use super::values::{ago, by_now, condition, first_word, text};
use super::{Form, Rule};
use crate::kinds;
use crate::transcript::entry::Entry;
use crate::transcript::field::Field;

pub(super) static TABLES: &[Form] = &[Form::new(&kinds::POD, &["READY", "STATUS", "RESTARTS"], &[COLUMNS]).with_row(concat!(
    r"{name} (?<READY>[0-9]+/[0-9]+) (?<STATUS>[A-Z][A-Za-z0-9:/]+) (?<RESTARTS>[0-9]+(?: \({age} ago\))?) (?<AGE>{age})",
    r"(?: (?<IP>{address}) (?<NODE>[^\s=]+)(?: (?:<none>|[0-9]+/[0-9]+|\S+ <none>)){0,2})?(?: (?<LABELS>\S+=\S*))?",
))];

static COLUMNS: &[Rule] = &[
    ("", "", state),
    ("STATUS", "metadata.deletionTimestamp", |it| {
        (it.value == "Terminating").then(|| by_now(it.value))
    }),
    ("IP", "status.podIP", first_word),
    ("NODE", "spec.nodeName", text),
];

/// Why the kubelet refused or ended a whole pod.
const POD_FAILURES: [&str; 9] = [
    "DeadlineExceeded",
    "Evicted",
    "Failed",
    "NodeAffinity",
    "NodeShutdown",
    "Preempting",
    "Shutdown",
    "Terminated",
    "UnexpectedAdmissionError",
];
/// Why a container ended. Any other reason is one to wait.
const ENDINGS: [&str; 6] = [
    "Completed",
    "ContainerCannotRun",
    "ContainerStatusUnknown",
    "Error",
    "OOMKilled",
    "StartError",
];

fn state<'a>(row: &Entry<'a>) -> Option<Field<'a>> {
    let (written, counts) = (row.of("STATUS"), row.of("READY"));
    let (ready, all) = counts.split_once('/')?;
    let (restarts, last_restart) = row
        .of("RESTARTS")
        .split_once(" (")
        .unwrap_or((row.of("RESTARTS"), ""));
    let (in_init, reason) = written
        .strip_prefix("Init:")
        .map_or((false, written), |it| (true, it));
    let is_ready = ready == all && !in_init && matches!(reason, "Running" | "Terminating");
    let exit_code = reason.strip_prefix("ExitCode:");
    let has_ended =
        ENDINGS.contains(&reason) || exit_code.is_some() || reason.starts_with("Signal:");
    let pod = |phase: &str| Field::map(row.line).with("status.phase", Field::word(written, phase));
    let because = |path: &str| Field::map(written).with(path, Field::text(reason));
    let (phase, state) = match reason {
        "Pending" | "SchedulingGated" => return Some(pod("Pending")),
        "Unknown" | "NodeLost" => ("Unknown", None),
        _ if POD_FAILURES.contains(&reason) || reason.starts_with("OutOf") => {
            return Some(pod("Failed").with("status.reason", Field::text(reason)));
        }
        "Terminating" => ("Running", None),
        "Running" | "NotReady" => (
            "Running",
            Some(Field::map(written).with("running", Field::map(written))),
        ),
        // `Init:1/2` counts the init containers that have finished.
        _ if in_init && reason.contains('/') => ("Pending", None),
        _ if has_ended => {
            let is_done = matches!(reason, "Completed");
            let code = exit_code
                .and_then(Field::number)
                .or_else(|| is_done.then(|| Field::plain(written, 0)));
            // A pod that restarts its containers shows these reasons only between two runs.
            let phase = match (restarts == "0" && ready == "0", is_done, in_init) {
                (true, true, _) => "Succeeded",
                (true, false, _) => "Failed",
                (false, _, true) => "Pending",
                (false, _, false) => "Running",
            };
            let ending = because("terminated.reason")
                .with("terminated.exitCode", code)
                .with(
                    "terminated.finishedAt",
                    (restarts != "0").then(|| by_now(written)),
                );
            (phase, Some(ending))
        }
        _ if in_init || (restarts == "0" && reason != "CrashLoopBackOff") => {
            ("Pending", Some(because("waiting.reason")))
        }
        _ => ("Running", Some(because("waiting.reason"))),
    };
    let has_died = restarts != "0" || reason == "CrashLoopBackOff";
    let death =
        Field::map(row.of("RESTARTS")).with("finishedAt", ago(last_restart.trim_end_matches(')')));
    let status = Field::map(row.line)
        .with("ready", Field::plain(counts, is_ready))
        .with("restartCount", Field::number(restarts))
        .with("state", state)
        .with("lastState.terminated", has_died.then_some(death));
    let list = match in_init {
        true => "status.initContainerStatuses",
        false => "status.containerStatuses",
    };
    let readiness = condition(row.line, "Ready", if is_ready { "True" } else { "False" });
    let pod = pod(phase)
        .with("status.conditions", Field::list(row.line, [readiness]))
        .with(list, Field::list(row.line, [status]));
    Some(pod)
}
