//! The version, its history, and how far an update has come.

use jiff::Timestamp;
use mgsift_cluster::history;
use mgsift_diagnosis::Direction;
use mgsift_diagnosis::sheet::Grade;
use mgsift_diagnosis::wording::counted;
use mgsift_engine::progress;
use mgsift_index::{Condition, Index, Object, kinds, time_of};
use schemars::JsonSchema;
use serde::Serialize;

use super::Unusual;
use crate::Spot;
use crate::setting::{Collection, text};

/// The words after which the cluster version operator lists the operators that hold it up.
const BEFORE_HOLDERS: [&str; 5] = [
    "waiting on ",
    " minutes on ",
    "these operators: ",
    "luster operators ",
    "luster operator ",
];

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Release {
    /// The last version that was applied completely, or the one being installed.
    pub version: Option<String>,
    pub cluster_id: Option<String>,
    /// Empty when none is set, and `None` when the input does not show it.
    pub channel: Option<String>,
    /// The versions that the update service recommends.
    pub available_updates: Vec<String>,
    /// The newest first, so the install is last.
    pub history: Vec<Rollout>,
    pub update: Option<Update>,
    /// The ClusterVersion's conditions that are out of the ordinary, and its overrides.
    pub unusual: Vec<Unusual>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Rollout {
    pub version: Option<String>,
    pub completed: bool,
    #[schemars(with = "Option<String>")]
    pub started_at: Option<Timestamp>,
    /// When it completed, or was given up for the next one.
    #[schemars(with = "Option<String>")]
    pub ended_at: Option<Timestamp>,
}

/// An install or a change of version that has not completed.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Update {
    pub target: String,
    /// `install`, `upgrade` or `downgrade`.
    pub direction: &'static str,
    #[schemars(with = "Option<String>")]
    pub started_at: Option<Timestamp>,
    /// Of the release's manifests, which says little of the time that is left.
    pub percent: Option<u8>,
    /// The operators that the cluster version operator says it waits on.
    pub waiting_on: Vec<String>,
    /// The operators that do not report the target version yet.
    pub operators_behind: Vec<String>,
    pub message: Option<String>,
}

impl Release {
    pub(super) fn read(index: &Index, collection: Collection) -> Option<Self> {
        let object = index.get(&kinds::CLUSTER_VERSION, "", "version")?;
        let summary = mgsift_engine::summarise(index);
        // A row of a table tells two versions, and nothing of the install.
        let mut history = history::of(object);
        if object.is_partial() && history.last().is_some_and(|it| !it.started.exists()) {
            history.clear();
        }
        let history = history.into_iter().map(|entry| Rollout {
            version: text(entry.version),
            completed: entry.is_complete,
            started_at: collection.dated(time_of(entry.started)),
            ended_at: collection.dated(time_of(entry.ended)),
        });
        let updates = object.at("status.availableUpdates").items();
        let mut available_updates =
            Vec::from_iter(updates.filter_map(|it| text(it.get("version"))));
        available_updates.sort_by_key(|it| std::cmp::Reverse(mgsift_engine::Release::parse(it)));
        Some(Self {
            version: summary.version,
            cluster_id: summary.id,
            channel: channel(object),
            available_updates,
            history: history.collect(),
            update: (summary.update).map(|it| Update::read(index, object, it, collection)),
            unusual: unusual(object, collection),
        })
    }
}

pub(crate) fn channel(version: &Object) -> Option<String> {
    let channel = || version.at("spec.channel").str().into();
    version.shows("spec.channel").then(channel)
}

impl Update {
    pub(crate) fn read(
        index: &Index,
        version: &Object,
        update: mgsift_diagnosis::Update,
        collection: Collection,
    ) -> Self {
        let said = |name| {
            version
                .true_condition(name)
                .map_or("", |it| it.message().str())
        };
        let message = said("Progressing");
        let operators = index.objects(&kinds::CLUSTER_OPERATOR).iter();
        let behind = operators.filter(|it| progress::version(it).str() != update.target);
        let waiting_on = [message, said("Failing")].into_iter().find_map(holders);
        Self {
            direction: match update.direction {
                Direction::Install => "install",
                Direction::Upgrade => "upgrade",
                Direction::Downgrade => "downgrade",
            },
            started_at: collection.dated(update.started_at),
            percent: percent(message),
            waiting_on: waiting_on.unwrap_or_default(),
            operators_behind: behind.map(|it| it.name().into()).collect(),
            message: (!message.is_empty()).then(|| message.into()),
            target: update.target,
        }
    }
}

fn percent(message: &str) -> Option<u8> {
    let (before, _) = message.split_once("% complete")?;
    before.rsplit(['(', ' ']).next()?.parse().ok()
}

/// Reads a list such as `etcd, kube-apiserver`, which ends at the first word without a comma.
fn holders(message: &str) -> Option<Vec<String>> {
    let (_, rest) = BEFORE_HOLDERS
        .iter()
        .find_map(|it| message.split_once(it))?;
    let mut names = Vec::new();
    for word in rest.split_whitespace() {
        names.push(word.trim_end_matches([',', '.', ':']).to_owned());
        if !word.ends_with(',') {
            break;
        }
    }
    // "waiting on a over 30 minutes and machine-config over 90 minutes"
    if rest.contains(" and machine-config over ") {
        names.push("machine-config".into());
    }
    // "some cluster operators are not available"
    let names_none = names
        .first()
        .is_none_or(|it| ["are", "have", "is", "has"].contains(&&**it));
    (!names_none).then_some(names)
}

fn unusual(version: &Object, collection: Collection) -> Vec<Unusual> {
    let judge = |condition: Condition<'_>| match (condition.name(), condition.status()) {
        ("Failing", "True") => Some((Grade::Fault, "is Failing")),
        ("Failing", "Unknown") => Some((Grade::Warning, "may be Failing")),
        ("Invalid", "True") => Some((Grade::Fault, "is Invalid")),
        ("ReleaseAccepted", "False") => Some((Grade::Fault, "has not accepted its release")),
        ("Upgradeable", "False") => Some((Grade::Warning, "is not Upgradeable")),
        ("RetrievedUpdates", "False") if condition.reason() != "NoChannel" => {
            Some((Grade::Plain, "cannot retrieve updates"))
        }
        _ => None,
    };
    let conditions = version.conditions().filter_map(|condition| {
        let (grade, state) = judge(condition)?;
        Some(Unusual {
            reason: text(condition.node().get("reason")),
            message: text(condition.message()),
            since: collection.dated(condition.since()),
            source: Spot::of_field(condition.node()),
            ..Unusual::new(version, grade, state)
        })
    });
    let overrides = version.at("spec.overrides").items();
    let overrides = overrides.filter(|it| it.get("unmanaged").as_bool() == Some(true));
    let names = overrides
        .clone()
        .map(|it| format!("{} {}", it.get("kind").str(), it.get("name").str()));
    let state = format!(
        "leaves {} unmanaged",
        counted(overrides.clone().count(), "object")
    );
    let overrides = overrides.clone().next().map(|first| Unusual {
        message: Some(Vec::from_iter(names).join(", ")),
        source: Spot::of_field(first),
        ..Unusual::new(version, Grade::Warning, state)
    });
    let mut all = Vec::from_iter(conditions.chain(overrides));
    all.sort_by_key(|it| std::cmp::Reverse(it.grade));
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_wording_of_progress() {
        #[rustfmt::skip]
        let cases = [
            ("Working towards 4.4.3: 77% complete", Some(77), ""),
            ("Working towards 4.15.0: 106 of 863 done (12% complete), waiting on etcd, kube-apiserver", Some(12), "etcd kube-apiserver"),
            ("Working towards 4.15.0: 7 of 8 done (87% complete), waiting up to 40 minutes on dns", Some(87), "dns"),
            ("Working towards 4.19.1: waiting on dns, network over 30 minutes and machine-config over 90 minutes which is longer than expected", None, "dns network machine-config"),
            ("Unable to apply 4.14.1: wait has exceeded 40 minutes for these operators: etcd, kube-apiserver", None, "etcd kube-apiserver"),
            ("Unable to apply 4.14.1: the cluster operator monitoring is not available", None, "monitoring"),
            ("Cluster operators authentication, console are not available", None, "authentication console"),
            ("Unable to apply 4.14.1: some cluster operators are not available", None, ""),
        ];
        for (message, done, names) in cases {
            assert_eq!(percent(message), done, "{message}");
            assert_eq!(holders(message).unwrap_or_default().join(" "), names);
        }
    }
}
