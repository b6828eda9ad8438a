//! Finds a small selection that gives the original's findings: widens, and then narrows again.

use std::collections::{BTreeSet, BinaryHeap};

use mgsift_index::Question;

use crate::Error;
use crate::files::Cutter;
use crate::likeness::{Distance, Goal};
use crate::selection::{self, Piece, Selection, Widening};

/// One object leads to the next, as a pod to its ReplicaSet and that to its Deployment.
const WIDENINGS: [Widening; 8] = [
    Widening::FullerLogs,
    Widening::LookedUp,
    Widening::LookedUp,
    Widening::SameNamespaces,
    Widening::LookedUp,
    Widening::NeededKinds,
    Widening::LookedUp,
    Widening::Everything,
];
/// No selection larger than this is tried, so that memory stays bounded.
const MOST_BYTES: usize = 256 << 20;
/// Pieces are not worth another analysis once they are this small together.
const NEGLIGIBLE_BYTES: usize = 24 << 10;
const MOST_NARROWINGS: usize = 64;
/// An answer can lead a check to its next question.
const MOST_ROUNDS: usize = 4;

#[derive(Clone, Default)]
pub(crate) struct Candidate {
    pub(crate) pieces: Selection,
    /// What the checks ask. The manifest answers those that the original can.
    pub(crate) questions: BTreeSet<Question>,
}

struct Trial {
    candidate: Candidate,
    distance: Distance,
}

pub(crate) struct Search<'a> {
    cutter: &'a Cutter<'a>,
    seed: Selection,
    /// Each holds all of the one before.
    trials: Vec<Trial>,
}

impl<'a> Search<'a> {
    pub(crate) fn run(cutter: &'a Cutter<'a>) -> Result<Self, Error> {
        let seed = selection::seed(cutter.original);
        let mut trials = vec![attempt(cutter, seed.clone(), BTreeSet::new())?];
        for widening in WIDENINGS {
            let Trial {
                candidate,
                distance,
            } = &trials[trials.len() - 1];
            if distance.towards(Goal::Details) == (0, 0) {
                break;
            }
            let wider = widening.apply(cutter.original, candidate, &distance.rules);
            if wider.len() > candidate.pieces.len() && size(cutter, &wider) <= MOST_BYTES {
                let trial = attempt(cutter, wider, candidate.questions.clone())?;
                trials.push(trial);
            }
        }
        Ok(Self {
            cutter,
            seed,
            trials,
        })
    }

    /// Takes the first trial that came closest to `goal`, and drops what it does not need of what
    /// was added: either half, else either half of that, and so on, the largest first.
    pub(crate) fn narrow(&self, goal: Goal) -> Result<Candidate, Error> {
        let closest = self
            .trials
            .iter()
            .min_by_key(|trial| trial.distance.towards(goal));
        let closest = closest.unwrap_or(&self.trials[0]);
        let mut best = closest.candidate.clone();
        let kept = match goal {
            Goal::Details => &self.seed,
            Goal::Findings => &selection::essentials(self.cutter.original),
        };
        let added: Vec<Piece> = best.pieces.difference(kept).cloned().collect();
        let mut spans = BinaryHeap::from_iter(self.halves(&added));
        for _ in 0..MOST_NARROWINGS {
            let Some((_, span)) = spans.pop().filter(|(bytes, _)| *bytes > NEGLIGIBLE_BYTES) else {
                break;
            };
            let mut pieces = best.pieces.clone();
            pieces.retain(|piece| span.binary_search(piece).is_err());
            let trial = attempt(self.cutter, pieces, best.questions.clone())?;
            if trial.distance.towards(goal) <= closest.distance.towards(goal) {
                best = trial.candidate;
            } else if span.len() > 1 {
                spans.extend(self.halves(span));
            }
        }
        if added.is_empty() {
            return Ok(best);
        }
        // The wider trials asked about much that is no longer here.
        let tidy = attempt(self.cutter, best.pieces.clone(), BTreeSet::new())?;
        let as_close = tidy.distance.towards(goal) <= closest.distance.towards(goal);
        Ok(if as_close { tidy.candidate } else { best })
    }

    /// The last resort, which does not give every finding.
    pub(crate) fn sample(&self) -> Result<Candidate, Error> {
        let pieces = selection::sample(self.cutter.original);
        Ok(attempt(self.cutter, pieces, BTreeSet::new())?.candidate)
    }

    /// Two runs of about the same number of bytes, each with that number.
    fn halves<'p>(&self, pieces: &'p [Piece]) -> [(usize, &'p [Piece]); 2] {
        let half = size(self.cutter, pieces) / 2;
        let mut so_far = 0;
        let middle = pieces.iter().position(|piece| {
            so_far += self.cutter.size(piece);
            so_far > half
        });
        let (first, second) = pieces.split_at(middle.unwrap_or(0).max(1).min(pieces.len()));
        [first, second].map(|span| (size(self.cutter, span), span))
    }
}

fn size<'p>(cutter: &Cutter<'_>, pieces: impl IntoIterator<Item = &'p Piece>) -> usize {
    pieces.into_iter().map(|piece| cutter.size(piece)).sum()
}

/// Analyses a selection, again for as long as the manifest can answer more of what is asked.
fn attempt(
    cutter: &Cutter<'_>,
    pieces: Selection,
    questions: BTreeSet<Question>,
) -> Result<Trial, Error> {
    let mut candidate = Candidate { pieces, questions };
    let mut rounds = 1..MOST_ROUNDS;
    loop {
        let (index, report) = cutter.original.analyse(cutter.files(&candidate, None))?;
        let answers = crate::manifest::of(cutter.original, &candidate);
        candidate.questions.extend(index.unanswered());
        if answers == crate::manifest::of(cutter.original, &candidate) || rounds.next().is_none() {
            let distance = Distance::between(cutter.original.report, &report);
            return Ok(Trial {
                candidate,
                distance,
            });
        }
    }
}
