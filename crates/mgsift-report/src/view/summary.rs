//! The cluster's identity, and times, in words.

use jiff::Timestamp;
use mgsift_diagnosis::{ClusterSummary, Direction, Finding, Selection, brief_duration};

use super::{count, prose::line};

const LONGEST_FACT: usize = 80;
const LONGEST_SELECTION: usize = 120;

/// Tells dates and ages. Without a collection time it tells none, since years may be made up.
#[derive(Clone, Copy)]
pub(crate) struct Clock(Option<Timestamp>);

impl Clock {
    pub(super) fn new(cluster: &ClusterSummary) -> Self {
        Self(cluster.collected_at)
    }

    pub(crate) fn date(self, time: Option<Timestamp>) -> Option<String> {
        self.0?;
        Some(time?.strftime("%Y-%m-%d %H:%M UTC").to_string())
    }

    /// The newest time in an input may be what set the clock, so its age is unknown.
    pub(crate) fn age(self, time: Option<Timestamp>) -> Option<String> {
        let age = self.0?.duration_since(time?);
        (age.as_secs() > 0).then(|| brief_duration(age))
    }

    /// `for 45m`, or `recovered 30m before collection`.
    pub(crate) fn span(self, finding: &Finding) -> Option<String> {
        if finding.is_active() {
            return self.age(finding.since).map(|age| format!("for {age}"));
        }
        Some(match self.age(finding.until) {
            Some(age) => format!("recovered, last seen {age} before collection"),
            None => "recovered".to_owned(),
        })
    }
}

/// What is known of the release, the platform, the size and the collection time.
pub(crate) fn facts(cluster: &ClusterSummary) -> Vec<String> {
    let collected = Clock::new(cluster).date(cluster.collected_at);
    let audited = Clock::new(cluster).age(cluster.audited.map(|(since, _)| since));
    let platform = cluster.platform.as_deref().map(|platform| match platform {
        // The API's name for a cluster without a cloud provider reads like a missing value.
        "None" => "platform None".to_owned(),
        _ => line(platform, LONGEST_FACT),
    });
    [
        Some(release(cluster)),
        platform,
        cluster.nodes.map(|nodes| count(nodes, "node")),
        collected.map(|date| format!("{} {date}", cluster.time_label())),
        audited.map(|age| format!("audit logs for the last {age}")),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// The kinds of gather, such as `must-gather + insights`.
pub(crate) fn gather(cluster: &ClusterSummary) -> Option<String> {
    let kinds = &cluster.gather.kinds;
    (!kinds.is_empty()).then(|| line(&kinds.join(" + "), LONGEST_FACT))
}

/// The flags that narrowed the checks, such as `--only a,b`.
pub(crate) fn selection(selection: &Selection) -> Option<String> {
    let flags = [("--only", &selection.only), ("--skip", &selection.skip)];
    let given = flags.into_iter().filter(|(_, ids)| !ids.is_empty());
    let flags: Vec<_> = given
        .map(|(flag, ids)| format!("{flag} {}", line(&ids.join(","), LONGEST_SELECTION)))
        .collect();
    (!flags.is_empty()).then(|| flags.join(" "))
}

fn release(cluster: &ClusterSummary) -> String {
    let version = (cluster.version.as_deref()).map(|version| line(version, LONGEST_FACT));
    let Some(update) = &cluster.update else {
        return version.map_or("Version unknown".to_owned(), |version| {
            format!("OpenShift {version}")
        });
    };
    let target = line(&update.target, LONGEST_FACT);
    let versions = match version {
        Some(version) if target.is_empty() => version,
        Some(version) if version != target => format!("{version} → {target}"),
        _ => target,
    };
    let change = match update.direction {
        Direction::Install => "installing",
        Direction::Upgrade => "upgrade",
        Direction::Downgrade => "downgrade",
    };
    match Clock::new(cluster).age(update.started_at) {
        Some(age) => format!("OpenShift {versions} ({change}, {age} so far)"),
        None => format!("OpenShift {versions} ({change})"),
    }
}
