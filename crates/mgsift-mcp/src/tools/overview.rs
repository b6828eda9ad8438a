//! The answers of `mgsift status`, `mgsift etcd` and `mgsift upgrade-check`.

use mgsift_index::Needs;
use mgsift_overview::{Document, etcd, status, upgrade};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Tool, parse};
use crate::archive::Archive;
use crate::page::{Answer, Window};
use crate::refusal::Refusal;

const VERSION_WORDS: [&str; 10] = [
    "v", "z", "ec", "fc", "rc", "ci", "nightly", "multi", "okd", "scos",
];

pub(super) fn needs() -> Needs {
    status::needs().and(etcd::needs()).and(upgrade::needs())
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Status {}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Etcd {}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct UpgradeCheck {
    /// The version or minor release to update to, such as 4.16.20 or 4.16. By default, the one that the
    /// cluster was asked for, or else the next minor release.
    to: Option<String>,
}

impl Tool for Status {
    const NAME: &str = "status";
    const TITLE: &str = "The cluster at a glance";
    const DESCRIPTION: &str = "What is this cluster, and what state is it in? Gives its version, update \
        history and progress, platform, network and proxy, and counts its nodes, operators, pools, add-on \
        operators, pods and firing alerts, naming those that are unusual. It names no cause: `diagnose` does.";
    const USUAL_ITEMS: Option<usize> = None;

    type Data = Document<status::Status>;

    fn answer(self, archive: &Archive, _: Window) -> Result<Answer, Refusal> {
        let mut data = masked(archive, status::status(archive.index()))?;
        // These take more room than all the rest, and have a tool of their own.
        let forget =
            |value: &mut Value, key| drop(value.as_object_mut().map(|it| it.shift_remove(key)));
        forget(&mut data["etcd"], "objects");
        let members = data["etcd"]["members"].as_array_mut().into_iter().flatten();
        members.for_each(|member| forget(member, "log"));
        Answer::new(&data)
    }
}

impl Tool for Etcd {
    const NAME: &str = "etcd";
    const TITLE: &str = "How etcd is";
    const DESCRIPTION: &str = "Is etcd healthy and fast enough? Gives a verdict with a statement for the \
        customer, the members, leader and elections, the database's size against its quota, alarms, object \
        counts, and each member's slow applies and fsyncs. Use it for a slow API, timeouts or suspect disks.";
    const USUAL_ITEMS: Option<usize> = None;

    type Data = Document<etcd::Etcd>;

    fn answer(self, archive: &Archive, _: Window) -> Result<Answer, Refusal> {
        Answer::new(&masked(
            archive,
            etcd::etcd(archive.index(), archive.diagnosis()),
        )?)
    }
}

impl Tool for UpgradeCheck {
    const NAME: &str = "upgrade-check";
    const TITLE: &str = "Is it safe to update?";
    const DESCRIPTION: &str = "Is it safe to start an update? Checks Upgradeable conditions, acknowledgements, \
        known risks, removed APIs still in use, add-on operators' limits, budgets that would block a drain, \
        pools and certificates. `unproven` means that data was lacking, and is no all-clear. For an update \
        that is already stuck, use `diagnose`.";
    const USUAL_ITEMS: Option<usize> = None;

    type Data = Document<upgrade::Readiness>;

    fn answer(self, archive: &Archive, _: Window) -> Result<Answer, Refusal> {
        // The answer repeats the version, where masking would confirm a guess in its suffix.
        let mut words = (self.to.iter()).flat_map(|to| to.split(|it: char| !it.is_alphabetic()));
        if !words.all(|word| word.is_empty() || VERSION_WORDS.contains(&word)) {
            return Err(Refusal::new(
                "bad `to`: give a version such as 4.16 or 4.16.20",
            ));
        }
        let target = parse("to", self.to.as_ref())?;
        let readiness = upgrade::readiness(archive.index(), target.as_ref());
        Answer::new(&masked(archive, readiness)?)
    }
}

fn masked(archive: &Archive, data: impl Serialize) -> serde_json::Result<Value> {
    let document = serde_json::to_value(Document::new(data))?;
    Ok(archive.veil.mask().value(document))
}
