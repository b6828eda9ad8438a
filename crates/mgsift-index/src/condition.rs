//! An entry of `status.conditions`, and whether it is bad news.

use jiff::Timestamp;
use mgsift_document::Node;

use crate::word::{FAILURE, Word, words};
use crate::{Kind, kinds, time_of};

#[derive(Clone, Copy, Debug)]
pub struct Condition<'a> {
    kind: &'a Kind,
    node: Node<'a>,
}

/// What a condition's type and status mean together. The words of its message never decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Good,
    Bad,
    /// A roll-out is under way.
    Changing,
    /// Someone has stopped it.
    Paused,
    /// It concerns the future, or its meaning is not known.
    Advisory,
}

/// Last words of the types that are bad when true, beside those of [`FAILURE`].
#[rustfmt::skip]
const BAD_WHEN_TRUE: &[&str] = &[
    "Blocked", "Deadlock", "Disconnected", "Expired", "Lost", "Mismatch", "Missing", "Pressure",
    "Problem", "Remaining", "Terminal", "Unavailable", "Unready",
];
/// First words of such types, as in `InvalidSpec`.
#[rustfmt::skip]
const BAD_OPENINGS: &[&str] = &[
    "Cannot", "Error", "Failed", "Insufficient", "Invalid", "Missing", "Unable",
];
/// Last words of the types that are bad when false.
#[rustfmt::skip]
const BAD_WHEN_FALSE: &[&str] = &[
    "Accepted", "Admitted", "Applied", "Available", "Bound", "Compliant", "Connected", "Created",
    "Creation", "Deployed", "Drainable", "Drained", "Established", "Exists", "Found", "Healthy",
    "Initialized", "Installed", "Joined", "Launched", "Operational", "Programmed", "Provisioned",
    "Published", "Reachable", "Ready", "Reconciled", "Registered", "Resolved", "Scheduled",
    "Succeeded", "Succeeding", "Success", "Successful", "Synced", "Synchronized", "Terminable",
    "Valid", "Validated",
];
/// Last words of the types that are true while work is under way.
#[rustfmt::skip]
const CHANGING_WHEN_TRUE: &[&str] = &[
    "Creating", "Deleting", "Deploying", "Initializing", "Installing", "Issuing", "Pending",
    "Processing", "Progress", "Progressing", "Provisioning", "Reconciling", "Updating", "Upgrading",
];
#[rustfmt::skip]
const PAUSED_WHEN_TRUE: &[&str] = &[
    "Halted", "Hibernated", "Hibernating", "Hibernation", "Paused", "Stopped", "Suspended",
];

impl Reading {
    /// Reads a condition's `type` and `status`. Some APIs list only the conditions that hold, and
    /// give them no status: pass `True` for those.
    pub fn of(name: &str, status: &str) -> Self {
        let [is_true, is_false] = ["true", "false"].map(|it| status.eq_ignore_ascii_case(it));
        let when = |holds: bool, reading| if holds { reading } else { Self::Good };
        let is_bad = |word: Word<'_>| word.is_any(FAILURE) || word.is_any(BAD_WHEN_TRUE);
        let words: Vec<Word<'_>> = words(name).filter(|it| !it.is("Condition")).collect();
        let (first, last) = match words[..] {
            [.., bad, last]
                if last.is_any(&[
                    "Detected", "Exist", "Exists", "Found", "Occurred", "Present",
                ]) && is_bad(bad) =>
            {
                (words[0], bad)
            }
            [.., last] => (words[0], last),
            [] => return Self::Advisory,
        };
        let (affirmed, denied) = match words.iter().any(|word| word.is_any(&["No", "Not"])) {
            true => (is_false, is_true),
            false => (is_true, is_false),
        };
        if name.contains("Upgradeable") || name == "ImageChangesInProgress" {
            Self::Advisory
        } else if last.is_any(CHANGING_WHEN_TRUE) {
            when(affirmed, Self::Changing)
        } else if last.is_any(PAUSED_WHEN_TRUE) {
            when(affirmed, Self::Paused)
        } else if is_bad(last) {
            when(affirmed, Self::Bad)
        } else if last.is_any(BAD_WHEN_FALSE)
            || first.is_any(&["Able", "Resolved", "Valid"])
            || name == "ScalingActive"
        {
            when(denied, Self::Bad)
        } else if first.is_any(BAD_OPENINGS) {
            when(affirmed, Self::Bad)
        } else {
            Self::Advisory
        }
    }
}

impl<'a> Condition<'a> {
    /// `None` for entries without a type, such as the phase history of a ClusterServiceVersion.
    pub fn new(kind: &'a Kind, node: Node<'a>) -> Option<Self> {
        node.get("type").as_str().map(|_| Self { kind, node })
    }

    pub fn node(self) -> Node<'a> {
        self.node
    }

    /// The condition's `type`.
    pub fn name(self) -> &'a str {
        self.node.get("type").str()
    }

    pub fn status(self) -> &'a str {
        self.node.get("status").str()
    }

    pub fn is_true(self) -> bool {
        self.status().eq_ignore_ascii_case("true")
    }

    pub fn is_false(self) -> bool {
        self.status().eq_ignore_ascii_case("false")
    }

    pub fn reason(self) -> &'a str {
        self.node.get("reason").str()
    }

    pub fn message(self) -> Node<'a> {
        self.node.get("message")
    }

    /// When the status last changed.
    pub fn since(self) -> Option<Timestamp> {
        time_of(self.node.get("lastTransitionTime"))
    }

    pub fn reading(self) -> Reading {
        let bad_if = |bad: bool| if bad { Reading::Bad } else { Reading::Good };
        match (self.kind.name(), self.name()) {
            ("Deployment" | "DeploymentConfig", "Progressing") => bad_if(self.is_false()),
            (_, "Ready") if *self.kind == kinds::NODE => bad_if(!self.is_true()),
            (_, name) if self.node.get("status").exists() => Reading::of(name, self.status()),
            (_, name) => Reading::of(name, "True"),
        }
    }
}

#[cfg(test)]
mod tests {
    use mgsift_document::Tree;

    use super::*;

    #[test]
    fn the_status_decides() {
        for (kind, name, status, reading) in [
            (&kinds::CLUSTER_OPERATOR, "Degraded", "True", Reading::Bad),
            (&kinds::CLUSTER_OPERATOR, "Degraded", "False", Reading::Good),
            (&kinds::CLUSTER_OPERATOR, "Available", "False", Reading::Bad),
            (
                &kinds::CLUSTER_OPERATOR,
                "Progressing",
                "True",
                Reading::Changing,
            ),
            (
                &kinds::CLUSTER_OPERATOR,
                "Upgradeable",
                "False",
                Reading::Advisory,
            ),
            (
                &kinds::CLUSTER_VERSION,
                "RetrievedUpdates",
                "False",
                Reading::Advisory,
            ),
            (&kinds::DEPLOYMENT, "Progressing", "True", Reading::Good),
            (&kinds::DEPLOYMENT, "Progressing", "False", Reading::Bad),
            (&kinds::NODE, "Ready", "Unknown", Reading::Bad),
            (&kinds::NODE, "NetworkUnavailable", "False", Reading::Good),
        ] {
            let tree = Tree::parse_str(&format!("type: {name}\nstatus: '{status}'\n")).unwrap();
            let condition = Condition::new(kind, tree.root()).unwrap();
            assert_eq!(condition.reading(), reading, "{kind} {name}={status}");
        }
    }

    #[test]
    fn a_type_is_read_by_its_words() {
        for (name, status, reading) in [
            ("NotReady", "True", Reading::Bad),
            ("NoErrors", "True", Reading::Good),
            ("NoErrors", "False", Reading::Bad),
            ("ready", "false", Reading::Bad),
            ("CAReadyCondition", "False", Reading::Bad),
            ("ImportErrorsExist", "True", Reading::Bad),
            ("InstanceExists", "False", Reading::Bad),
            ("InsufficientCloudCreds", "True", Reading::Bad),
            ("ResolvedRefs", "False", Reading::Bad),
            ("example.com/Synced", "Unknown", Reading::Good),
            ("BackupInProgress", "True", Reading::Changing),
            ("ReconciliationPaused", "True", Reading::Paused),
            ("Encrypted", "False", Reading::Advisory),
            ("", "True", Reading::Advisory),
        ] {
            assert_eq!(Reading::of(name, status), reading, "{name}={status}");
        }
    }
}
