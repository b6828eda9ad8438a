//! The links that were accepted: at most one cause for each finding, and no circle.

use mgsift_cluster::Edge;

use super::reason::Reason;

/// That one finding explains another. Both are positions among the candidates.
#[derive(Clone, Debug)]
pub(super) struct Link<'a> {
    pub(super) symptom: usize,
    pub(super) cause: usize,
    pub(super) reason: Reason,
    /// The topic or the log that they share.
    pub(super) through: String,
    /// The edges from the symptom's object to the cause's, if a walk found it.
    pub(super) path: Vec<Edge<'a>>,
}

pub(super) struct Links<'a>(Vec<Option<Link<'a>>>);

impl<'a> Links<'a> {
    /// Earlier proposals win.
    pub(super) fn accept(findings: usize, proposals: Vec<Link<'a>>) -> Self {
        let mut links = Self(vec![None; findings]);
        for link in proposals {
            let symptom = link.symptom;
            if links.of(symptom).is_none() && !links.lineage(link.cause).any(|it| it == symptom) {
                links.0[symptom] = Some(link);
            }
        }
        links
    }

    pub(super) fn of(&self, symptom: usize) -> Option<&Link<'a>> {
        self.0[symptom].as_ref()
    }

    /// A finding, its cause, that one's cause, and so on to the root.
    pub(super) fn lineage(&self, start: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(start), |position| Some(self.of(*position)?.cause))
    }

    pub(super) fn root(&self, position: usize) -> usize {
        self.lineage(position).last().unwrap_or(position)
    }
}
