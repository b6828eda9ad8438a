//! A rule file as it is written. The field docs become the JSON Schema.

mod bindings;
mod words;

use schemars::JsonSchema;
use serde::Deserialize;

pub(crate) use bindings::Bindings;
pub(crate) use mgsift_pack::{Layer, List};
pub(crate) use words::{AreaName, Channel, KindName, Risk, Role, Severity, State, Version};

use crate::case::Case;
use crate::duration::Duration;
use crate::expression::Expression;
use crate::template::Template;
use crate::topic::TopicTemplate;

pub(crate) const VERSION: u64 = 1;

/// The JSON Schema of a rule file.
pub fn schema() -> String {
    format!("{:#}\n", schemars::schema_for!(Definition).as_value())
}

/// One known fault: how to recognise it, and what to do about it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "mgsift rule")]
pub(crate) struct Definition {
    /// The version of the rule format.
    #[schemars(range(min = 1, max = 1))]
    pub(crate) format: u64,
    /// Lower-case words joined by hyphens.
    pub(crate) id: String,
    /// The fault in general, as a short sentence without a full stop.
    pub(crate) title: String,
    /// The severity when the fault does harm.
    pub(crate) severity: Severity,
    /// Unless given, the name of the file's directory if that is an area, or else of its pack, or `other`.
    pub(crate) area: Option<AreaName>,
    /// `cause` unless given.
    pub(crate) role: Option<Role>,
    /// The layer at fault. Unless given, that of whatever a finding concerns.
    pub(crate) layer: Option<Layer>,
    /// The owning component. Unless given, the owner of whatever a finding concerns.
    pub(crate) component: Option<String>,
    /// What goes wrong, what follows from it, and when it is harmless.
    pub(crate) explanation: String,
    /// What to do, with each command in backticks.
    pub(crate) remedy: Template,
    /// What following the remedy can cost. Unless given, `disruptive`, or `destructive` if a command is.
    pub(crate) risk: Option<Risk>,
    /// Links, or places in source code.
    #[serde(default)]
    pub(crate) references: List<String>,
    /// The OpenShift versions that can have the fault.
    pub(crate) versions: Option<Versions>,
    /// The platforms that can have the fault, such as `AWS` or `VSphere`.
    #[serde(default)]
    pub(crate) platforms: List<String>,
    /// Further kinds that the rule looks up, for `mgsift bundle` to try first.
    #[serde(default)]
    pub(crate) reads: List<KindName>,
    /// Ways to recognise the fault. What they find is merged by subject.
    pub(crate) select: Box<[Selector]>,
    /// What to report, whichever selector found it.
    #[serde(default)]
    pub(crate) finding: Statement,
    /// At least one case that fires, and one near miss.
    #[serde(default)]
    pub(crate) tests: Vec<Case>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Versions {
    /// The first version with the fault.
    pub(crate) from: Option<Version>,
    /// The first version without it.
    pub(crate) before: Option<Version>,
}

/// Selects either objects or messages.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Selector {
    /// Kinds to examine: a well-known name, or `Kind.group`.
    #[serde(default)]
    pub(crate) objects: List<KindName>,
    /// For objects: examines each `item` of `containers`, of `conditions`, or of a list that an expression gives.
    pub(crate) each: Option<Expression>,
    /// Regular expressions for log lines, events and statuses. Named captures become variables.
    #[serde(default)]
    pub(crate) messages: List<String>,
    /// For messages: where to look. Everywhere unless given.
    #[serde(default)]
    pub(crate) channels: List<Channel>,
    /// Only these namespaces. `*` stands for any text.
    #[serde(default)]
    pub(crate) namespaces: List<String>,
    /// For messages: only the logs of these containers or systemd units, and the output of these commands.
    #[serde(default)]
    pub(crate) containers: List<String>,
    /// For messages: only events, conditions and container states with these reasons.
    #[serde(default)]
    pub(crate) reasons: List<String>,
    /// For messages: the captures that tell one fault from another. All of them unless given.
    pub(crate) keyed_by: Option<List<String>>,
    /// For messages: the fewest repeats of a log line or an event. 3 unless given.
    pub(crate) count: Option<u64>,
    /// For messages: the shortest time over which they repeat. 1m unless given, or none with `count: 1`.
    pub(crate) span: Option<Duration>,
    /// For messages: how long before the collection they may have stopped. 5m unless given.
    pub(crate) window: Option<Duration>,
    /// For messages: a pattern that shows recovery when the same container logs it later.
    pub(crate) recovered_by: Option<String>,
    /// For messages: patterns that make a matching line harmless.
    #[serde(default)]
    pub(crate) unless: List<String>,
    /// Further variables. Each may use those before it.
    #[serde(default, rename = "let")]
    pub(crate) bindings: Bindings,
    /// The condition for a finding.
    pub(crate) when: Option<Expression>,
    /// The bytes that prove it, the primary evidence first.
    pub(crate) evidence: Box<[Evidence]>,
    /// What to report differently from the rule's own `finding`.
    #[serde(default)]
    pub(crate) finding: Statement,
}

/// A field, a capture, or with neither the whole match of a message.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Evidence {
    /// An expression that leads to a field, which is left out when it is absent.
    pub(crate) field: Option<Expression>,
    /// Narrows `field` to the first match of this regular expression.
    pub(crate) pattern: Option<String>,
    /// A named capture of the message.
    pub(crate) capture: Option<String>,
    /// What the bytes show.
    pub(crate) label: Template,
}

/// What a finding says, and how it links to others.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Finding")]
pub(crate) struct Statement {
    /// Only in a variant: the condition on which it applies.
    pub(crate) when: Option<Expression>,
    /// What is affected. Findings with one subject merge. `{{ origin }}` unless given.
    pub(crate) subject: Option<Template>,
    /// What is wrong and where, without a full stop.
    pub(crate) title: Option<Template>,
    /// Further facts, a sentence each. One with an empty value is left out.
    pub(crate) notes: Option<List<Template>>,
    /// In place of the rule's remedy.
    pub(crate) remedy: Option<Template>,
    /// What following the `remedy` beside it can cost.
    pub(crate) risk: Option<Risk>,
    /// The severity, whatever harm shows.
    pub(crate) severity: Option<Severity>,
    /// The state, whatever the messages suggest.
    pub(crate) state: Option<State>,
    /// Marks expected work, which makes the finding and what it explains `info`.
    pub(crate) planned: Option<bool>,
    /// Marks a fault that a more general check reports too, so that this finding explains that one.
    pub(crate) refines: Option<bool>,
    pub(crate) role: Option<Role>,
    pub(crate) layer: Option<Layer>,
    pub(crate) component: Option<String>,
    /// When the fault began.
    pub(crate) since: Option<Expression>,
    /// The finding is `info` while it is younger than this.
    pub(crate) grace: Option<Duration>,
    /// What fails because of the fault.
    pub(crate) breaks: Option<List<TopicTemplate>>,
    /// What would explain the fault, if it is broken.
    pub(crate) suspects: Option<List<TopicTemplate>>,
    /// What the fault is about, which decides its default owner and layer.
    pub(crate) concerns: Option<List<TopicTemplate>>,
    /// Error messages whose nodes, workloads, addresses and API groups are suspects.
    pub(crate) quotes: Option<List<Expression>>,
    /// Conditional overrides. Each key comes from the first variant that applies and has it.
    #[serde(default)]
    pub(crate) variants: Box<[Statement]>,
}
