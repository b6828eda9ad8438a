//! When one finding may be blamed for another, and how strongly.

use jiff::{SignedDuration, Timestamp};
use mgsift_diagnosis::Severity;
use mgsift_index::kinds;

use super::mentions;
use crate::Role;
use crate::findings::Candidate;

/// Operators wait up to ten minutes before they report, and a cause may be noticed as late.
const LAG: SignedDuration = SignedDuration::from_mins(15);
/// A lesser fault that has stood for this long is not why something beside it now fails.
const LONG_STANDING: SignedDuration = SignedDuration::from_hours(2);
/// Nodes reboot one after another, so their symptoms can be this much older than the present one.
const ROLLING: SignedDuration = SignedDuration::from_hours(1);

/// Why a link holds, from the strongest reason to the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reason {
    /// A general check tells of the same object, bytes or words as the cause.
    Repeated,
    /// Both findings are about it, and the cause says more.
    Shared,
    /// The symptom's check knows that it depends on it.
    Suspected,
    /// Edges lead to it from the symptom's object, through objects that are in trouble.
    Reached,
    /// The symptom's pod runs on it.
    Hosted,
    /// The symptom's message names it.
    Named,
    /// The symptom is about it, and the cause about a part of it.
    Part,
    /// Both were seen in one log.
    Logged,
    /// The symptom's message is one that its failure produces.
    Implied,
    /// It became unhealthy just as its pods began to log the cause.
    Coincident,
}

impl Reason {
    pub(super) fn worded(self, through: &str) -> String {
        match self {
            Self::Repeated => "both report the same fault".into(),
            Self::Shared => format!("both concern {through}"),
            Self::Suspected | Self::Reached => format!("it depends on {through}"),
            Self::Hosted => format!("it runs on {through}"),
            Self::Named => format!("its message names {through}"),
            Self::Part => format!("the cause is within {through}"),
            Self::Logged => format!("both are in the log of {through}"),
            Self::Implied => format!("its message fits a failure of {through}"),
            Self::Coincident => format!("both began together in {through}"),
        }
    }
}

/// How much of a topic a cause breaks, from most to least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Extent {
    Whole,
    /// A pod of the workload, or an operand of the operator.
    Part,
    /// The operator's own pod, without which its service goes on.
    Manager,
    /// Nothing: the pod only logs the fault.
    Logs,
    /// Nothing: a pod of the operator only logs the fault.
    Voice,
}

/// A finding, and one that it might explain.
#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub(super) cause: &'a Candidate,
    pub(super) symptom: &'a Candidate,
}

impl Pair<'_> {
    pub(super) fn fits(self, reason: Reason, extent: Extent) -> bool {
        let Self { cause, symptom } = self;
        let (first, second) = (&cause.finding, &symptom.finding);
        if first.state != second.state || self.is_mere_advice() || !self.suffices(extent, reason) {
            return false;
        }
        let in_time = self.is_in_time();
        if !first.is_active() {
            let overlapping = in_time && not_after(second.since, first.until, LAG);
            return overlapping
                && cause.role < symptom.role
                && !matches!(reason, Reason::Part | Reason::Coincident);
        }
        // Planned work would hide an older fault by making it `info`.
        if cause.planned
            && reason != Reason::Shared
            && !self.is_on_the_same_node()
            && !not_after(first.since, second.since, ROLLING)
        {
            return false;
        }
        let grave_enough = self.is_grave_enough();
        let says_more = (cause.role, cause.detail) < (symptom.role, symptom.detail);
        let deeper = (cause.layer, cause.role) < (symptom.layer, symptom.role);
        let specific = cause.role == Role::Cause;
        match reason {
            Reason::Repeated => true,
            // Of two ways in which a pod fails, the one in its log says more than its state does.
            Reason::Shared => {
                says_more
                    || ((cause.role, cause.detail) == (symptom.role, symptom.detail)
                        && !specific
                        && !cause.logs.is_empty()
                        && symptom.logs.is_empty())
            }
            Reason::Suspected => in_time || symptom.role > Role::Cause,
            Reason::Reached | Reason::Hosted => in_time,
            Reason::Named => symptom.role > Role::Cause || (deeper && in_time),
            Reason::Part => {
                // An operand that fails says more than the service that fails with it.
                let operand = extent == Extent::Part
                    && cause.role == symptom.role
                    && !specific
                    && grave_enough
                    && in_time
                    && cause.layer <= symptom.layer;
                (says_more || operand || symptom.role == Role::SafetyNet)
                    && (grave_enough || self.may_have_grown())
            }
            Reason::Logged => says_more && grave_enough,
            Reason::Implied => {
                // A condition keeps the time of its first trouble when its message changes.
                let undated = symptom.role == Role::SafetyNet && specific && !cause.planned;
                (in_time || undated) && grave_enough && (deeper || (specific && says_more))
            }
            Reason::Coincident => {
                let together = first
                    .since
                    .zip(second.since)
                    .is_some_and(|(one, other)| one.duration_since(other).abs() <= LAG);
                together
                    && specific
                    && symptom.role == Role::SafetyNet
                    && first.severity > Severity::Info
            }
        }
    }

    /// The reason's place in the order in which links are accepted.
    pub(super) fn strength(self, reason: Reason) -> (Reason, bool) {
        match reason {
            // A stuck workload that a fault depends on may well be that fault's victim.
            Reason::Suspected | Reason::Reached
                if self.cause.role == Role::SafetyNet && self.symptom.role == Role::Cause =>
            {
                (Reason::Hosted, true)
            }
            // Joined messages also name the parts that are nearly well.
            Reason::Named if !self.is_grave_enough() => (Reason::Part, true),
            _ => (reason, false),
        }
    }

    /// What can only ever be `info` accounts for nothing worse, unless it is planned work.
    pub(super) fn is_mere_advice(self) -> bool {
        let Self { cause, symptom } = self;
        cause.potential == Severity::Info
            && !cause.planned
            && symptom.finding.severity > Severity::Info
    }

    pub(super) fn is_in_time(self) -> bool {
        not_after(self.cause.finding.since, self.symptom.finding.since, LAG)
    }

    /// Whether breaking this much of a topic can carry the reason.
    fn suffices(self, extent: Extent, reason: Reason) -> bool {
        let about_its_state = self.symptom.role == Role::SafetyNet;
        match (reason, extent) {
            // A pod that looks well may say in its log why it does not serve.
            (Reason::Suspected, Extent::Logs) => self.symptom.role > Role::Cause,
            (_, Extent::Logs) | (Reason::Reached, Extent::Manager) => false,
            (Reason::Coincident, _) | (_, Extent::Voice) => {
                reason == Reason::Coincident && extent == Extent::Voice
            }
            (_, Extent::Whole) => reason != Reason::Part,
            (Reason::Shared | Reason::Hosted, _) => false,
            (Reason::Suspected, Extent::Manager) => about_its_state,
            (Reason::Implied, Extent::Manager) => false,
            // A service outlasts the loss of some of its pods.
            (Reason::Suspected, _) => about_its_state || !self.is_mere_shortfall(),
            _ => true,
        }
    }

    /// A fault that is young or shows no harm is blamed for worse only for a direct reason.
    fn is_grave_enough(self) -> bool {
        self.cause.finding.severity >= self.symptom.finding.severity || self.cause.planned
    }

    /// Such a symptom can date from the node's previous boot.
    fn is_on_the_same_node(self) -> bool {
        let mut common = self.symptom.suspects.intersection(&self.cause.breaks);
        common.any(|topic| topic.as_object(&kinds::NODE).is_some())
    }

    fn is_mere_shortfall(self) -> bool {
        self.cause.role == Role::SafetyNet && !self.is_grave_enough()
    }

    /// Whether a lesser fault in a part can be what the whole now reports.
    fn may_have_grown(self) -> bool {
        let messages = &self.symptom.messages;
        let could_mean_pods = messages.iter().all(String::is_empty)
            || messages
                .iter()
                .any(|message| mentions::speaks_of_pods(message));
        self.is_in_time()
            && not_after(
                self.symptom.finding.since,
                self.cause.finding.since,
                LONG_STANDING,
            )
            && (could_mean_pods || !self.is_mere_shortfall())
    }
}

/// An unknown time fits any other.
fn not_after(early: Option<Timestamp>, late: Option<Timestamp>, slack: SignedDuration) -> bool {
    early
        .zip(late)
        .is_none_or(|(early, late)| early.duration_since(late) <= slack)
}
