//! One moment for the whole transcript, from which its ages count back.

use jiff::{SignedDuration, Timestamp};
use mgsift_logs::{anchor_time, has_year, parse_line, parse_time, without_year};

use super::field::{Field, Value};
use super::view::View;
use crate::kinds;

/// The fields that hold a time which has passed.
const PAST: [&str; 10] = [
    "completionTime",
    "creationTimestamp",
    "finishedAt",
    "lastHeartbeatTime",
    "lastScheduleTime",
    "lastTransitionTime",
    "lastUpdateTime",
    "renewTime",
    "startTime",
    "startedAt",
];
/// How long the commands of one transcript may take. A log that seems to go on for longer than
/// that after a table was printed is in another time zone.
const SESSION: SignedDuration = SignedDuration::from_mins(15);
/// How long after the last dated moment a line without a year may have been written.
const UNDATED_REACH: SignedDuration = SignedDuration::from_hours(24 * 90);
const LAST_LINES: usize = 20;

/// The latest moment that the text proves to have come. It has no year if the text gives none.
/// `known` is the newest time in the rest of the input.
pub(super) fn now(views: &[View<'_>], logs: &[&str], known: Option<Timestamp>) -> Timestamp {
    let recorded = views.iter().filter_map(|view| newest(&view.root, "")).max();
    let (earliest, latest) = bounds(views);
    let last_lines = logs
        .iter()
        .flat_map(|log| log.lines().rev().take(LAST_LINES));
    let logged: Vec<Timestamp> = last_lines
        .filter_map(|line| parse_line(line).time)
        .chain(known)
        .collect();
    let dated = logged
        .iter()
        .copied()
        .filter(|time| has_year(*time))
        .chain(recorded)
        .chain(earliest)
        .max();
    let Some(dated) = dated else {
        const MIDSUMMER: Timestamp = Timestamp::constant(181 * 86_400, 0);
        return logged.into_iter().max().unwrap_or(without_year(MIDSUMMER));
    };
    let reach = dated.checked_add(UNDATED_REACH).unwrap_or(dated);
    let undated = logged.into_iter().filter(|time| !has_year(*time));
    let now = undated
        .map(|time| anchor_time(time, reach))
        .fold(dated, Timestamp::max);
    let limit = latest.and_then(|latest| latest.checked_add(SESSION).ok());
    limit.map_or(now, |limit| now.min(limit.max(recorded.unwrap_or(limit))))
}

fn newest(field: &Field<'_>, key: &str) -> Option<Timestamp> {
    match &field.value {
        Value::Text(text) if PAST.contains(&key) => parse_time(text),
        Value::List(items) => items.iter().filter_map(|item| newest(item, "")).max(),
        Value::Map(entries) => entries
            .iter()
            .filter_map(|(key, field)| newest(field, key))
            .max(),
        _ => None,
    }
}

/// Where a description dates what a row or an event gives an age, the two bound the present.
fn bounds(views: &[View<'_>]) -> (Option<Timestamp>, Option<Timestamp>) {
    let mut births = std::collections::BTreeMap::new();
    for view in views {
        let time = |path| parse_time(view.root.str(path));
        let exact = time("metadata.creationTimestamp").map(|time| (time, true));
        if let Some(birth) = exact.or(time("status.startTime").map(|time| (time, false))) {
            births.insert(
                (view.kind.name(), view.namespace(), view.name.as_str()),
                birth,
            );
        }
    }
    let (mut sure, mut likely, mut latest) = (Vec::new(), Vec::new(), Vec::new());
    for view in views {
        let field = |path| view.root.str(path);
        if view.kind == kinds::EVENT {
            // A pod may wait long before it starts, but its kubelet reports nothing until then.
            let birth = births.get(&(
                field("involvedObject.kind"),
                view.namespace(),
                field("involvedObject.name"),
            ));
            let birth = birth.filter(|it| it.1 || field("source.component") == "kubelet");
            let age = view
                .root
                .age("firstTimestamp")
                .or(view.root.age("lastTimestamp"));
            sure.extend(
                birth
                    .zip(age)
                    .and_then(|(birth, age)| birth.0.checked_add(age.length).ok()),
            );
        } else if let Some(age) = view.root.age("metadata.creationTimestamp")
            && let Some((birth, is_exact)) =
                births.get(&(view.kind.name(), view.namespace(), &view.name))
            && let Ok(moment) = birth.checked_add(age.length)
        {
            if *is_exact { &mut sure } else { &mut likely }.push(moment);
            latest.extend(moment.checked_add(age.unit).ok());
        }
    }
    let earliest = sure.into_iter().chain(likely.into_iter().min()).max();
    (earliest, latest.into_iter().min())
}
