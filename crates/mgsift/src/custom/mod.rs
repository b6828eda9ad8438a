//! Checks that users of the library write. This is a narrow, frozen face on the engine's own
//! interface, which stays free to change.

mod adapter;
mod cluster;
mod fault;

pub(crate) use adapter::Adapter;
pub use cluster::{Cluster, Field, Message, Object};
pub use fault::Fault;

use crate::Risk;
use crate::Severity;

/// A check of your own, for [`Analysis::analyzer`](crate::Analysis::analyzer).
///
/// ```
/// use mgsift::{Analysis, Analyzer, Cluster, Description, Fault, Severity, Verdict};
///
/// struct Paused;
///
/// impl Analyzer for Paused {
///     fn describe(&self) -> Description {
///         Description::new("acme-paused", "A roll-out is paused", Severity::Warning, "Resume it.")
///             .kind("Deployment")
///     }
///
///     fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
///         let mut faults = Vec::new();
///         for deployment in cluster.objects("Deployment") {
///             let paused = deployment.at("spec.paused");
///             if paused.as_bool() == Some(true) {
///                 let title = format!("{deployment} is paused");
///                 faults.push(Fault::new(deployment, title).cite(paused, "set here"));
///             }
///         }
///         Ok(faults)
///     }
/// }
///
/// let analysis = Analysis::new().analyzer(Paused);
/// ```
pub trait Analyzer: Send + Sync {
    /// What the check is and what it reads. The input streams past once, so this is asked first.
    fn describe(&self) -> Description;

    /// Finds the faults. It is called only if the input covers every kind and pattern of the
    /// description; otherwise the outcome is [`NotCollected`](crate::Outcome::NotCollected).
    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict;
}

/// No faults means that the check passed. An error, like a panic, makes its outcome
/// [`Failed`](crate::Outcome::Failed), and the other checks still run.
pub type Verdict = Result<Vec<Fault>, Box<dyn std::error::Error + Send + Sync>>;

/// What an [`Analyzer`] is, and what it reads.
#[derive(Clone, Debug)]
#[must_use]
pub struct Description {
    id: String,
    title: String,
    severity: Severity,
    remedy: String,
    risk: Risk,
    component: Option<String>,
    kinds: Vec<String>,
    patterns: Vec<String>,
}

impl Description {
    /// `id` is lower-case words and digits joined by hyphens; start it with your organisation's
    /// name, since it replaces a built-in check with the same ID. `title` states the fault in
    /// general. `severity` and `remedy` hold for each fault that does not give its own.
    pub fn new(
        id: impl Into<String>,
        title: impl Into<String>,
        severity: Severity,
        remedy: impl Into<String>,
    ) -> Self {
        Self {
            id: id.into(),
            title: title.into(),
            severity,
            remedy: remedy.into(),
            risk: Risk::Disruptive,
            component: None,
            kinds: Vec::new(),
            patterns: Vec::new(),
        }
    }

    /// Marks its remedies, which are disruptive unless this is called. A remedy with a graver
    /// command gets that command's mark.
    pub fn risk(mut self, risk: Risk) -> Self {
        self.risk = risk;
        self
    }

    /// Names the owner of its faults. Without one, that is the owner of what a fault cites.
    pub fn component(mut self, component: impl Into<String>) -> Self {
        self.component = Some(component.into());
        self
    }

    /// Declares a kind for [`Cluster::objects`]: a well-known one such as `Deployment`, or any
    /// other with its group, such as `Widget.example.com`.
    pub fn kind(mut self, kind: impl Into<String>) -> Self {
        self.kinds.push(kind.into());
        self
    }

    /// Declares a regular expression for [`Cluster::messages`], in the syntax of rule files.
    /// Logs are searched fastest for one that holds some literal text.
    pub fn pattern(mut self, regex: impl Into<String>) -> Self {
        self.patterns.push(regex.into());
        self
    }
}
