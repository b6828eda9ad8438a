//! Whether the cluster can go to the target from where it is, and what is known against that.

use std::fmt;
use std::str::FromStr;

use mgsift_cluster::history;
use mgsift_document::Node;
use mgsift_engine::Release;
use mgsift_engine::wording::{counted, listed};
use mgsift_index::Object;

use super::{Check, Effect, Plan, Step, line, minor_name};
use crate::Gap;

const SHOW: &str = "oc adm upgrade";
const SHOW_RISKS: &str = "oc adm upgrade --include-not-recommended";

/// A version to update to, such as `4.16.20`, or a minor release, such as `4.16`.
#[derive(Clone, Debug)]
pub struct Target {
    text: String,
    pub(super) release: Release,
}

#[derive(Debug, thiserror::Error)]
#[error("give a version such as 4.16 or 4.16.20")]
pub struct InvalidVersion;

impl FromStr for Target {
    type Err = InvalidVersion;

    fn from_str(text: &str) -> Result<Self, InvalidVersion> {
        let text = text.trim().trim_start_matches('v');
        let text = text.strip_suffix(".z").unwrap_or(text);
        let release = Release::parse(text).filter(|it| it.major >= 4);
        Ok(Self {
            text: text.into(),
            release: release.ok_or(InvalidVersion)?,
        })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl Target {
    fn is_exact(&self) -> bool {
        self.text.matches('.').count() > 1
    }
}

pub(super) fn missing_version() -> Gap {
    Gap::new(
        "the ClusterVersion, with its status",
        "oc adm inspect clusterversion/version",
    )
}

pub(super) fn path(plan: &Plan<'_>) -> Check {
    let mut check = Check::new("path", "Update path");
    let Some((version, current)) = plan.version.zip(plan.current) else {
        check.lacks(Step::Patch, missing_version());
        return check;
    };
    let running = version.at("status.desired.version");
    check.lacks(
        Step::Patch,
        (!plan.shows_conditions()).then(missing_version),
    );
    match &history::of(version)[..] {
        [newest, earlier @ ..] if !newest.is_complete => {
            let statement = match earlier.iter().any(|it| it.is_complete) {
                true => format!("The update to {} has not finished", newest.version.str()),
                false => "The installation has not finished".into(),
            };
            let progress = version
                .condition("Progressing")
                .map(|it| it.message().str());
            check
                .add(Effect::Blocks, Step::Patch, statement)
                .detail(progress.unwrap_or_default())
                .command(SHOW)
                .cite(version, newest.version);
        }
        [_, ..] => {}
        [] => check.lacks(
            Step::Patch,
            plan.shows_conditions()
                .then(|| Gap::new("the history of updates", SHOW)),
        ),
    }
    let faults = [
        (
            version.true_condition("Failing"),
            Effect::Blocks,
            "The cluster version operator is failing",
        ),
        (
            version.true_condition("Invalid"),
            Effect::Blocks,
            "The ClusterVersion is invalid",
        ),
        (
            version.false_condition("ReleaseAccepted"),
            Effect::Warns,
            "The release that was last asked for is not accepted",
        ),
    ];
    let requested = version.at("spec.desiredUpdate.version").str();
    for (condition, effect, statement) in faults {
        if let Some(condition) = condition {
            let is_this_one = plan.target.as_ref().is_some_and(|it| it.text == requested);
            let effect = if is_this_one { Effect::Blocks } else { effect };
            check
                .add(effect, Step::Patch, statement)
                .detail(condition.message().str())
                .command(SHOW)
                .cite(version, condition.node());
        }
    }
    if let Some(target) = &plan.target {
        hop(&mut check, target, current, running.str());
    }
    if check.concerns.is_empty() && check.unchecked.is_empty() {
        check.summary = "no update is under way".into();
    }
    check
}

fn hop(check: &mut Check, target: &Target, current: Release, running: &str) {
    let aim = target.release;
    if line(aim) < line(current) || (target.is_exact() && aim < current) {
        check.add(
            Effect::Blocks,
            Step::Patch,
            format!("{target} is older than {running}, and going back is not supported"),
        );
    } else if line(aim) > line(current) + 1 {
        let next = minor_name(Release::new(
            current.major,
            current.minor.saturating_add(1),
            0,
        ));
        check
            .add(Effect::Blocks, Step::Minor, format!("No update skips a minor release, so go to {next} first"))
            .detail(format!("Removed APIs and add-on operators are judged against {}. Check the rest again at each release on the way.", minor_name(aim)));
    } else if target.text == running {
        check.add(
            Effect::Informs,
            Step::Patch,
            format!("The cluster is already at {target}"),
        );
    }
}

/// An update that the update service has for this cluster.
struct Offer<'a> {
    version: Node<'a>,
    /// Its entry of `conditionalUpdates`, unless it is recommended.
    doubt: Option<Node<'a>>,
}

fn offers(version: &Object) -> Vec<Offer<'_>> {
    let available = version.at("status.availableUpdates").items();
    let mut offers = Vec::from_iter(available.map(|it| Offer {
        version: it.get("version"),
        doubt: None,
    }));
    for entry in version.at("status.conditionalUpdates").items() {
        let version = entry.at("release.version");
        let is_recommended =
            recommendation(entry).is_some_and(|it| it.get("status").str() == "True");
        if !offers.iter().any(|it| it.version.str() == version.str()) {
            offers.push(Offer {
                version,
                doubt: (!is_recommended).then_some(entry),
            });
        }
    }
    offers.sort_by_key(|it| std::cmp::Reverse(Release::parse(it.version.str())));
    offers
}

fn recommendation(entry: Node<'_>) -> Option<Node<'_>> {
    entry
        .get("conditions")
        .items()
        .find(|it| it.get("type").str() == "Recommended")
}

pub(super) fn risks(plan: &Plan<'_>) -> Check {
    let mut check = Check::new("risks", "Known risks");
    let Some((version, current)) = plan.version.zip(plan.current) else {
        check.lacks(Step::Patch, missing_version());
        return check;
    };
    let offers = offers(version);
    let retrieved = version.condition("RetrievedUpdates");
    if !retrieved.is_some_and(|it| it.is_true()) {
        let why = retrieved
            .map_or("", |it| it.message().str())
            .trim()
            .trim_end_matches('.');
        let why = if why.is_empty() {
            String::new()
        } else {
            format!(" ({why})")
        };
        check.lacks(
            Step::Patch,
            Gap::new(
                format!("the update service's advice, which the cluster does not have{why}"),
                SHOW,
            ),
        );
        if offers.is_empty() {
            return check;
        }
    }
    let channel = version.at("spec.channel").str();
    let running = version.at("status.desired.version").str();
    let mut summaries = Vec::new();
    let lines = [(Step::Patch, Some(current)), (Step::Minor, plan.goal)];
    for (step, release) in lines
        .into_iter()
        .filter_map(|(step, release)| Some((step, release?)))
    {
        if plan.target.is_some() && step != plan.step {
            continue;
        }
        let exact = plan.target.as_ref().filter(|it| it.is_exact());
        let is_wanted = |offer: &&Offer<'_>| match exact {
            Some(target) => offer.version.str() == target.text,
            None => Release::parse(offer.version.str()).is_some_and(|it| line(it) == line(release)),
        };
        let wanted = Vec::from_iter(offers.iter().filter(is_wanted));
        let name = exact.map_or_else(|| minor_name(release), ToString::to_string);
        let best = wanted.iter().position(|it| it.doubt.is_none());
        summaries.extend(best.map(|at| format!("{} is recommended", wanted[at].version.str())));
        // What stands against every patch release says nothing of the next minor one.
        let is_aside = best.is_some() || (plan.target.is_none() && step == Step::Patch);
        match (best, wanted.first()) {
            (Some(0), _) => {}
            (_, Some(newest)) => doubted(
                &mut check,
                version,
                newest,
                if best.is_some() {
                    Effect::Informs
                } else if is_aside {
                    Effect::Warns
                } else {
                    Effect::Blocks
                },
                step,
            ),
            (_, None) if exact.is_some_and(|it| it.text == running) => {}
            (_, None) if exact.is_none() && step == Step::Patch => {
                summaries.push(format!("no newer {name} is offered"))
            }
            (_, None) => unoffered(&mut check, &offers, &name, channel, release, step),
        }
    }
    check.summary = summaries.join("; ");
    check
}

fn doubted(check: &mut Check, version: &Object, offer: &Offer<'_>, effect: Effect, step: Step) {
    let Some(entry) = offer.doubt else { return };
    let condition = recommendation(entry);
    let name = offer.version.str();
    let statement = match condition.map(|it| it.get("status").str()) {
        Some("False") => format!("{name} is not recommended for this cluster"),
        _ => format!("{name} has risks that the cluster could not rule out"),
    };
    let concern = check
        .add(effect, step, statement)
        .command(SHOW_RISKS)
        .cite(version, offer.version);
    // The condition tells of the risks that apply, and the list of all that might.
    concern.detail(condition.map_or("", |it| it.get("message").str()));
    if concern.details.is_empty() {
        for risk in entry.get("risks").items() {
            let [name, message, url] = ["name", "message", "url"].map(|key| risk.get(key).str());
            concern.detail(format!("{name}: {message} {url}"));
        }
    }
}

/// A channel offers nothing beyond the release that it is named for, so its silence on a later one
/// proves nothing.
fn unoffered(
    check: &mut Check,
    offers: &[Offer<'_>],
    name: &str,
    channel: &str,
    release: Release,
    step: Step,
) {
    let reach = channel.rsplit('-').next().and_then(Release::parse);
    if reach.is_none_or(|reach| line(reach) < line(release)) {
        let what = format!("the risks of {name}, which the channel {channel} does not reach");
        return check.lacks(step, Gap::new(what, SHOW));
    }
    let recommended = Vec::from_iter(
        offers
            .iter()
            .filter(|it| it.doubt.is_none())
            .map(|it| it.version.str()),
    );
    let concern = check.add(
        Effect::Blocks,
        step,
        format!("The channel {channel} offers no update to {name} from here"),
    );
    if !recommended.is_empty() {
        concern.detail(format!(
            "It recommends {}: {}.",
            counted(recommended.len(), "update"),
            listed(&recommended, 5)
        ));
    }
    concern.command(SHOW_RISKS);
}
