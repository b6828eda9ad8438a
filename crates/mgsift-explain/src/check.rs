//! What the checks of this crate have in common.

use mgsift_engine::{
    Analyzer, Area, Cluster, Description, Draft, Kind, Needs, Risk, Role, Severity, Verdict, kinds,
};

pub(crate) struct Check {
    pub(crate) id: &'static str,
    pub(crate) title: &'static str,
    pub(crate) area: Area<'static>,
    pub(crate) role: Role,
    pub(crate) explanation: &'static str,
    pub(crate) remedy: &'static str,
    pub(crate) risk: Risk,
    /// The source files whose words or logic it follows.
    pub(crate) references: &'static [&'static str],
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
            references: self.references.to_vec(),
        }
    }

    fn needs(&self) -> Needs {
        Needs::default().kinds(self.reads.iter().copied())
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let collected = self.reads.iter().map(|kind| {
            cluster.require(kind)?;
            counterpart(kind).map_or(Ok(()), |other| cluster.require_to_pass(other, &[]))
        });
        collected
            .reduce(|first, next| first.or_else(|missing| next.map_err(|_| missing)))
            .transpose()?;
        Ok((self.find)(cluster))
    }
}

/// What an object of a kind must be compared with to be found at fault.
fn counterpart(kind: &Kind) -> Option<&'static Kind> {
    let applies_to_pods = [
        &kinds::SERVICE,
        &kinds::NETWORK_POLICY,
        &kinds::LIMIT_RANGE,
        &kinds::IMAGE_DIGEST_MIRROR_SET,
        &kinds::IMAGE_CONTENT_SOURCE_POLICY,
    ];
    if *kind == kinds::PERSISTENT_VOLUME {
        Some(&kinds::PERSISTENT_VOLUME_CLAIM)
    } else {
        applies_to_pods.contains(&kind).then_some(&kinds::POD)
    }
}

/// A check that finds its faults in the logs of what it reads.
pub(crate) struct InLogs(pub(crate) &'static Check);

impl Analyzer for InLogs {
    fn describe(&self) -> Description<'_> {
        self.0.describe()
    }

    fn needs(&self) -> Needs {
        self.0.needs()
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster.require_logs_to_pass()?;
        self.0.analyze(cluster)
    }
}
