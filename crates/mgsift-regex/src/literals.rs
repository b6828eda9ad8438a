//! The literals that every match of a regular expression must hold.
//!
//! Literals are folded (see [`fold`]), so `F\d{4} ` is one literal. They never span a place where
//! cleaning may have deleted something, so they are found in raw text too, colour codes aside.

use regex_syntax::hir::{Class, Hir, HirKind};

use crate::{LONG_LITERAL, SHORTEST_LITERAL, fold, rarity};

/// Folded literals, of which a match holds at least one.
pub type Choices = Vec<Vec<u8>>;

const MAX_PRODUCT: usize = 16;
const MAX_CLASS: usize = 4;
const MAX_REPEAT: u32 = 16;
const MAX_REQUIRED: usize = 3;

/// The most selective requirements, best first. Empty if any line might match.
pub(crate) fn required(hir: &Hir) -> Vec<Choices> {
    let mut ranked = rank(analyse(hir).into_required());
    ranked.truncate(MAX_REQUIRED);
    ranked
}

enum Knowledge {
    /// The expression matches nothing but these.
    Exactly(Choices),
    Requires(Vec<Choices>),
}

impl Knowledge {
    fn into_required(self) -> Vec<Choices> {
        match self {
            Self::Exactly(choices) => vec![choices],
            Self::Requires(required) => required,
        }
    }
}

fn analyse(hir: &Hir) -> Knowledge {
    match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => Knowledge::Exactly(vec![Vec::new()]),
        HirKind::Literal(literal) => {
            Knowledge::Exactly(vec![literal.0.iter().map(|&byte| fold(byte)).collect()])
        }
        HirKind::Class(class) => {
            members(class).map_or(Knowledge::Requires(Vec::new()), Knowledge::Exactly)
        }
        HirKind::Capture(capture) => analyse(&capture.sub),
        HirKind::Concat(parts) => concatenate(parts.iter().map(analyse)),
        HirKind::Alternation(branches) => alternate(branches.iter().map(analyse).collect()),
        HirKind::Repetition(repeat) => match (analyse(&repeat.sub), repeat.min, repeat.max) {
            (Knowledge::Exactly(mut choices), 0, Some(1)) => {
                choices.push(Vec::new());
                Knowledge::Exactly(choices)
            }
            (_, 0, _) => Knowledge::Requires(Vec::new()),
            (Knowledge::Exactly(choices), min, max) => {
                let copies = (0..min.min(MAX_REPEAT)).map(|_| Knowledge::Exactly(choices.clone()));
                match concatenate(copies) {
                    whole if max == Some(min) && min <= MAX_REPEAT => whole,
                    start => Knowledge::Requires(start.into_required()),
                }
            }
            (required, ..) => required,
        },
    }
}

fn members(class: &Class) -> Option<Choices> {
    let converted;
    let bytes = match class {
        Class::Bytes(bytes) => bytes,
        Class::Unicode(unicode) => {
            converted = unicode.to_byte_class()?;
            &converted
        }
    };
    let mut members = Vec::new();
    for byte in bytes.iter().flat_map(|range| range.start()..=range.end()) {
        if !members.contains(&fold(byte)) {
            members.push(fold(byte));
        }
        if members.len() > MAX_CLASS {
            return None;
        }
    }
    (!members.is_empty()).then(|| members.into_iter().map(|byte| vec![byte]).collect())
}

fn concatenate(parts: impl Iterator<Item = Knowledge>) -> Knowledge {
    let mut required = Vec::new();
    let mut run: Choices = vec![Vec::new()];
    let mut exact = true;
    for part in parts {
        match part {
            Knowledge::Exactly(next) if next.len() == 1 => {
                run.iter_mut().for_each(|start| start.extend(&next[0]));
                if run.len() > 1 {
                    required.push(next);
                }
            }
            Knowledge::Exactly(next) if run.len() * next.len() <= MAX_PRODUCT => {
                let join = |start: &Vec<u8>| {
                    next.iter()
                        .map(|end| [&start[..], end].concat())
                        .collect::<Choices>()
                };
                let product = run.iter().flat_map(join).collect();
                // One long literal can be better than the many that it grows into.
                required.push(std::mem::replace(&mut run, product));
            }
            Knowledge::Exactly(next) => {
                exact = false;
                required.push(std::mem::replace(&mut run, next));
            }
            Knowledge::Requires(inner) => {
                exact = false;
                required.push(std::mem::replace(&mut run, vec![Vec::new()]));
                required.extend(inner);
            }
        }
    }
    if exact && (run.len() == 1 || !required.iter().any(is_long)) {
        return Knowledge::Exactly(run);
    }
    required.push(run);
    Knowledge::Requires(required)
}

fn is_long(choices: &Choices) -> bool {
    choices
        .iter()
        .all(|literal| literal.len() >= 2 * LONG_LITERAL)
}

fn alternate(branches: Vec<Knowledge>) -> Knowledge {
    let exact = branches
        .iter()
        .all(|branch| matches!(branch, Knowledge::Exactly(_)));
    let mut union = Choices::new();
    for branch in branches {
        let mut required = branch.into_required();
        if !exact {
            required = rank(required);
        }
        match required.into_iter().next() {
            Some(best) => union.extend(best),
            None => return Knowledge::Requires(Vec::new()),
        }
    }
    if exact {
        Knowledge::Exactly(union)
    } else {
        Knowledge::Requires(vec![union])
    }
}

/// Makes requirements searchable, drops those too short to be of use, and sorts the best first.
fn rank(required: Vec<Choices>) -> Vec<Choices> {
    let mut scored: Vec<(i32, Choices)> = required.into_iter().filter_map(searchable).collect();
    scored.sort_by_key(|(score, _)| -score);
    scored.into_iter().map(|(_, choices)| choices).collect()
}

fn searchable(choices: Choices) -> Option<(i32, Choices)> {
    let mut worst = i32::MAX;
    let mut pieces = Choices::new();
    for literal in &choices {
        let (score, piece) = best_piece(literal)?;
        worst = worst.min(score);
        pieces.push(piece.to_vec());
    }
    pieces.sort_unstable();
    pieces.dedup();
    Some((worst - pieces.len().min(MAX_PRODUCT) as i32, pieces))
}

/// Cuts where raw text may have more bytes than clean text, and at `?`, which may be an invalid byte.
fn best_piece(literal: &[u8]) -> Option<(i32, &[u8])> {
    let mut best = None;
    let mut start = 0;
    for end in 0..=literal.len() {
        let next = literal.get(end);
        if matches!(next, None | Some(b'"' | b'?')) || literal[..end].ends_with(b". ") {
            let piece = &literal[start..end];
            if piece.len() >= SHORTEST_LITERAL {
                best = best.max(Some((score(piece), piece)));
            }
            start = end + usize::from(next == Some(&b'?'));
        }
    }
    best
}

fn score(literal: &[u8]) -> i32 {
    const ENOUGH: i32 = 100;
    const LONG_BONUS: i32 = 12;
    let bonus = if literal.len() >= LONG_LITERAL {
        LONG_BONUS
    } else {
        0
    };
    (rarity::of(literal) + bonus).min(ENOUGH)
}
