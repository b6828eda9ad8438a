//! What the checks of this crate have in common.

use mgsift_engine::{
    Analyzer, Area, Cluster, Description, Draft, Kind, Needs, Risk, Role, Severity, Verdict,
};

pub(crate) struct Check {
    pub(crate) id: &'static str,
    pub(crate) title: &'static str,
    pub(crate) area: Area,
    pub(crate) role: Role,
    pub(crate) explanation: &'static str,
    pub(crate) remedy: &'static str,
    pub(crate) risk: Risk,
    /// The check is made if the input has any of these.
    pub(crate) reads: &'static [&'static Kind],
    pub(crate) find: fn(&Cluster<'_>) -> Vec<Draft>,
}

impl Analyzer for Check {
    fn describe(&self) -> Description<'_> {
        Description {
            id: self.id,
            title: self.title,
            area: self.area,
            severity: Severity::Error,
            role: self.role,
            layer: None,
            component: None,
            explanation: self.explanation,
            remedy: self.remedy,
            risk: self.risk,
            references: Vec::new(),
        }
    }

    fn needs(&self) -> Needs {
        Needs::default().kinds(self.reads.iter().copied())
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let collected = self.reads.iter().map(|kind| cluster.require(kind));
        collected
            .reduce(|first, next| first.or_else(|missing| next.map_err(|_| missing)))
            .transpose()?;
        Ok((self.find)(cluster))
    }
}
