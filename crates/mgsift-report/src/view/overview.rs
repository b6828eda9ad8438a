//! The overview in words: the lines with which a report opens, and the parts of a sheet.

use jiff::{SignedDuration, Timestamp};
use mgsift_diagnosis::sheet::{Grade, Plot};
use mgsift_diagnosis::wording::{human_duration, listed};
use mgsift_diagnosis::{Missing, Report, Share};

use super::count;
use super::prose::line;

const LONGEST_SETTING: usize = 40;
const LONGEST_MOTION: usize = 160;

/// Up to three lines, each with its label and its facts.
pub(crate) fn overview(report: &Report) -> Vec<(&'static str, Vec<String>)> {
    let Some(overview) = &report.overview else {
        return Vec::new();
    };
    let name = |text: &str| line(text, LONGEST_SETTING);
    let setup = [
        overview.topology.as_deref().and_then(|it| match it {
            "HighlyAvailable" => None,
            "SingleReplica" => Some("single master".into()),
            "External" => Some("hosted control plane".into()),
            other => Some(format!("topology {}", name(other))),
        }),
        overview.network_type.as_deref().map(name),
        overview.channel.as_deref().map(|channel| match channel {
            "" => "no update channel".into(),
            _ => format!("channel {}", name(channel)),
        }),
        (overview.has_proxy).map(|has| if has { "behind a proxy" } else { "no proxy" }.into()),
    ];
    let share = |share: Option<Share>, what: &str| {
        share.map(|it| {
            let which = if it.is_complete { "" } else { " collected" };
            format!("{}/{}{which} {what}", it.well, it.collected)
        })
    };
    let degraded = match overview.degraded_operators {
        0 => String::new(),
        count => format!(", {count} degraded"),
    };
    let state = [
        share(overview.nodes, "nodes ready"),
        share(overview.operators, "operators available").map(|it| it + &degraded),
        share(overview.etcd_members, "etcd members healthy"),
        (overview.firing_alerts).map(|firing| format!("{} firing", count(firing, "alert"))),
    ];
    let mut in_motion =
        Vec::from_iter(overview.in_motion.iter().map(|it| line(it, LONGEST_MOTION)));
    let has_all_operators = overview.operators.is_some_and(|it| it.is_complete);
    if in_motion.is_empty() && has_all_operators && report.cluster.version.is_some() {
        in_motion.push("no update, and no operator is progressing".into());
    }
    let lines = [
        ("Setup", setup.into_iter().flatten().collect()),
        ("State", state.into_iter().flatten().collect()),
        ("In motion", in_motion),
    ];
    lines.into_iter().filter(|it| !it.1.is_empty()).collect()
}

/// What a sheet lacked, with all that one command collects in one sentence.
pub(crate) fn by_command(lacking: &[Missing]) -> Vec<String> {
    let mut groups: Vec<(&str, Vec<&str>)> = Vec::new();
    for Missing { what, command } in lacking {
        match groups.iter_mut().find(|(known, _)| known == command) {
            Some((_, all)) => all.push(what),
            None => groups.push((command, vec![what])),
        }
    }
    Vec::from_iter(groups.into_iter().map(|(command, all)| match command {
        "" => listed(all, 12),
        _ => format!("{}: `{command}`", listed(all, 12)),
    }))
}

/// The sign of a grade that stands out.
pub(crate) fn sign(grade: Grade) -> Option<&'static str> {
    match grade {
        Grade::Plain | Grade::Well => None,
        Grade::Unknown => Some("?"),
        Grade::Changing => Some("↻"),
        Grade::Warning => Some("⚠"),
        Grade::Fault => Some("×"),
    }
}

/// A time on a plot, with its day if the plot has several.
pub(crate) fn moment(plot: &Plot, time: Timestamp) -> String {
    let day = |time: Timestamp| time.strftime("%F").to_string();
    let is_one_day = day(plot.from) == day(plot.to);
    let format = if is_one_day { "%H:%M" } else { "%m-%d %H:%M" };
    time.strftime(format).to_string()
}

pub(crate) fn ends(plot: &Plot) -> [String; 2] {
    [moment(plot, plot.from), moment(plot, plot.to) + " UTC"]
}

pub(crate) fn step_length(plot: &Plot) -> String {
    let steps = plot.series.iter().map(|it| it.steps.len()).max();
    let steps = steps.and_then(|it| i32::try_from(it).ok()).unwrap_or(1);
    let length = plot.to.duration_since(plot.from) / steps.max(1);
    human_duration(length.max(SignedDuration::from_secs(1)))
}
