//! Whether it is safe to update.
//!
//! Each check lists what stands in the way and what it could not see. An update is clear only if
//! both lists are empty.

mod apis;
mod certificates;
mod drains;
mod gates;
mod health;
mod olm;
mod path;
mod sheet;

use mgsift_cluster::certificates::stored;
use mgsift_document::Node;
use mgsift_engine::Release;
use mgsift_engine::wording::counted;
use mgsift_index::{Index, Kind, Needs, Object, ProblemKind, kinds};
use schemars::JsonSchema;
use serde::Serialize;

pub use self::path::{InvalidVersion, Target};
use crate::{Gap, Spot};

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Readiness {
    /// The version that the cluster runs, or is updating to.
    pub current: Option<String>,
    pub channel: Option<String>,
    /// The version that was asked about, or that the cluster has been told to go to.
    pub target: Option<String>,
    /// Without a target, the minor release that comes next.
    pub next_minor: Option<String>,
    /// Which of the two verdicts below is the answer.
    pub step: Step,
    pub verdict: Verdict,
    pub patch_verdict: Verdict,
    /// `None` if the target is a patch update.
    pub minor_verdict: Option<Verdict>,
    pub checks: Vec<Check>,
}

/// The size of an update. What concerns a patch update concerns a minor one too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Patch,
    Minor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Clear,
    /// Nothing blocks, but something should be read first.
    Caution,
    /// Nothing that was checked blocks, but not everything could be.
    Unproven,
    Blocked,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Check {
    pub id: &'static str,
    pub title: &'static str,
    /// For the update that was asked about.
    pub verdict: Verdict,
    /// What was looked at.
    pub summary: String,
    /// The gravest first.
    pub concerns: Vec<Concern>,
    pub unchecked: Vec<Unchecked>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Concern {
    pub effect: Effect,
    /// The smallest update that it has this effect on.
    pub step: Step,
    pub statement: String,
    /// The cluster's own words, or the particulars.
    pub details: Vec<String>,
    /// A command that changes nothing, and shows more.
    pub command: Option<String>,
    pub source: Option<Spot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// The update is refused, stalls, or breaks something.
    Blocks,
    Warns,
    Informs,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Unchecked {
    /// The smallest update that it matters to.
    pub step: Step,
    #[serde(flatten)]
    pub gap: Gap,
}

pub fn needs() -> Needs {
    let kinds = [
        &kinds::CLUSTER_VERSION,
        &kinds::CLUSTER_OPERATOR,
        &kinds::CLUSTER_SERVICE_VERSION,
        &kinds::FEATURE_GATE,
        &kinds::INFRASTRUCTURE,
        &kinds::MACHINE_CONFIG_POOL,
        &kinds::NODE,
        &kinds::POD,
        &kinds::POD_DISRUPTION_BUDGET,
        &apis::API_REQUEST_COUNT,
    ];
    stored::needs().kinds(kinds)
}

/// Without a `target`, this judges the update that the cluster has been asked for and has not
/// accepted, or else both a patch update and one to the next minor release.
pub fn readiness(index: &Index, target: Option<&Target>) -> Readiness {
    let plan = Plan::new(index, target);
    let mut checks = vec![
        path::path(&plan),
        path::risks(&plan),
        gates::upgradeable(&plan),
        gates::acknowledgements(&plan),
        apis::check(&plan),
        olm::check(&plan),
        health::operators(&plan),
        drains::pools(&plan),
        drains::nodes(&plan),
        drains::budgets(&plan),
        certificates::check(&plan),
        health::alerts(&plan),
    ];
    // Objects are parsed only when read, so damage is known last.
    checks.extend(damage(index));
    for check in &mut checks {
        check.verdict = check.verdict_on(plan.step);
        check
            .concerns
            .sort_by_key(|it| (it.step > plan.step, it.effect));
        check.unchecked.retain(|it| it.step <= plan.step);
    }
    let verdict = |step| {
        checks
            .iter()
            .map(|it| it.verdict_on(step))
            .fold(Verdict::Clear, Verdict::max)
    };
    let said = |path| {
        plan.version?
            .at(path)
            .as_str()
            .filter(|it| !it.is_empty())
            .map(String::from)
    };
    Readiness {
        current: said("status.desired.version"),
        channel: said("spec.channel"),
        target: plan.target.as_ref().map(ToString::to_string),
        next_minor: plan.goal.filter(|_| plan.target.is_none()).map(minor_name),
        step: plan.step,
        verdict: verdict(plan.step),
        patch_verdict: verdict(Step::Patch),
        minor_verdict: (plan.step == Step::Minor).then(|| verdict(Step::Minor)),
        checks,
    }
}

fn damage(index: &Index) -> Option<Check> {
    let problems = index.problems();
    let damaged = problems
        .iter()
        .filter(|it| it.kind == ProblemKind::Damage)
        .count();
    let mut check = Check::new("input", "Input");
    check.lacks(
        Step::Patch,
        Gap::lasting(format!(
            "what was lost to {} of the input",
            counted(damaged, "damaged part")
        )),
    );
    (damaged > 0).then_some(check)
}

/// The update that is judged.
struct Plan<'a> {
    index: &'a Index,
    version: Option<&'a Object>,
    current: Option<Release>,
    target: Option<Target>,
    step: Step,
    /// The minor release to judge against. For a patch update it is the next one.
    goal: Option<Release>,
}

impl<'a> Plan<'a> {
    fn new(index: &'a Index, target: Option<&Target>) -> Self {
        let version = index.get(&kinds::CLUSTER_VERSION, "", "version");
        let said = |path| version.map_or("", |it| it.at(path).str());
        let (running, wanted) = (
            said("status.desired.version"),
            said("spec.desiredUpdate.version"),
        );
        let current = Release::parse(running);
        let requested = || wanted.parse().ok().filter(|_| wanted != running);
        let target: Option<Target> = target.cloned().or_else(requested);
        let aim = target.as_ref().map(|it| it.release);
        let is_patch = aim
            .zip(current)
            .is_some_and(|(aim, current)| line(aim) <= line(current));
        let next = current.map(|it| match (it.major, it.minor) {
            (4, 23) => Release::new(5, 1, 0),
            (major, minor) => Release::new(major, minor.saturating_add(1), 0),
        });
        Self {
            index,
            version,
            current,
            target,
            step: if is_patch { Step::Patch } else { Step::Minor },
            goal: aim.filter(|_| !is_patch).or(next),
        }
    }

    /// What the input lacks of a kind whose conditions are read.
    fn gap_in(&self, kind: &Kind) -> Option<Gap> {
        let is_vague = self
            .index
            .objects(kind)
            .iter()
            .any(|it| !it.shows("status.conditions"));
        let vague = || {
            Gap::new(
                format!("the whole status of the {}", kind.plural()),
                format!("oc adm inspect {}", kind.resource()),
            )
        };
        Gap::of_kind(self.index, kind).or_else(|| is_vague.then(vague))
    }

    /// Whether the conditions of the ClusterVersion are known.
    fn shows_conditions(&self) -> bool {
        self.version
            .is_some_and(|it| it.shows("status.conditions") && it.conditions().next().is_some())
    }
}

/// Orders minor releases, so that the next one is greater by one. 5.0 is 4.23 under another name.
fn line(release: Release) -> u64 {
    u64::from(release.major) * 23 + u64::from(release.minor)
}

fn minor_name(release: Release) -> String {
    format!("{}.{}", release.major, release.minor)
}

impl Check {
    fn new(id: &'static str, title: &'static str) -> Self {
        Self {
            id,
            title,
            verdict: Verdict::Clear,
            summary: String::new(),
            concerns: Vec::new(),
            unchecked: Vec::new(),
        }
    }

    fn add(&mut self, effect: Effect, step: Step, statement: impl Into<String>) -> &mut Concern {
        let statement = statement.into();
        self.concerns.push_mut(Concern {
            effect,
            step,
            statement,
            details: Vec::new(),
            command: None,
            source: None,
        })
    }

    fn lacks(&mut self, step: Step, gap: impl Into<Option<Gap>>) {
        self.unchecked
            .extend(gap.into().map(|gap| Unchecked { step, gap }));
    }

    fn verdict_on(&self, step: Step) -> Verdict {
        let concerns = self.concerns.iter().filter(|it| it.step <= step);
        let gaps = self.unchecked.iter().filter(|it| it.step <= step);
        let verdicts = concerns.map(|it| match it.effect {
            Effect::Blocks => Verdict::Blocked,
            Effect::Warns => Verdict::Caution,
            Effect::Informs => Verdict::Clear,
        });
        verdicts
            .chain(gaps.map(|_| Verdict::Unproven))
            .fold(Verdict::Clear, Verdict::max)
    }
}

impl Concern {
    fn detail(&mut self, detail: impl AsRef<str>) -> &mut Self {
        let detail = detail.as_ref().trim();
        self.details
            .extend((!detail.is_empty()).then(|| detail.into()));
        self
    }

    fn command(&mut self, command: impl Into<String>) -> &mut Self {
        self.command = Some(command.into());
        self
    }

    fn cite(&mut self, object: &Object, field: Node<'_>) -> &mut Self {
        self.source = Some(Spot::of(object.source(), field));
        self
    }
}
