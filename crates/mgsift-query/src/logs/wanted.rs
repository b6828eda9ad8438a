//! Whose logs the arguments of `logs` mean.

use mgsift_index::{Run, kinds};

use super::{Containers, Journal, Pods, Replicas, Subject, Target, owner_kind};
use crate::selectors::LabelSelector;

/// With neither a target nor labels, a journal is meant.
#[derive(Debug)]
pub struct Wanted {
    /// `POD` or `TYPE/NAME`.
    pub target: Option<String>,
    pub labels: Option<LabelSelector>,
    pub namespace: Option<String>,
    pub containers: Containers,
    pub replicas: Replicas,
    pub run: Run,
    pub node: Option<String>,
    pub units: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum Mismatch {
    #[error("a {0} has no logs; name a pod, a workload, a service or a node")]
    NoLogs(String),
    #[error("--container and --previous are for pods; choose a node's unit with -u")]
    NoPod,
    #[error("-u is for journals; write node/{0}")]
    NoJournal(String),
}

impl Wanted {
    pub fn subject(self) -> Result<Subject, Mismatch> {
        let journal = |node, units| Ok(Subject::Journal(Journal { node, units }));
        let target = match (self.labels, self.target.as_deref()) {
            (Some(labels), _) => Target::Labels(labels),
            (None, None) => return journal(self.node, self.units),
            (None, Some(target)) => {
                let (resource, name) = target.split_once('/').unwrap_or(("pod", target));
                let kind = owner_kind(resource).ok_or_else(|| Mismatch::NoLogs(resource.into()))?;
                let (name, replicas) = (name.to_owned(), self.replicas);
                let is_for_pods =
                    self.run == Run::Previous || matches!(self.containers, Containers::Named(_));
                match kind {
                    _ if *kind == kinds::NODE && is_for_pods => return Err(Mismatch::NoPod),
                    _ if *kind == kinds::NODE => return journal(Some(name), self.units),
                    _ if !self.units.is_empty() => return Err(Mismatch::NoJournal(name)),
                    _ if *kind == kinds::POD => Target::Pod(name),
                    _ => Target::Owner {
                        kind,
                        name,
                        replicas,
                    },
                }
            }
        };
        Ok(Subject::Pods(Pods {
            namespace: self.namespace,
            target,
            containers: self.containers,
            run: self.run,
        }))
    }
}
