//! Validates a regular expression, and reads its captures and literals.

use regex_syntax::ast::{self, Ast};
use regex_syntax::hir::translate::TranslatorBuilder;
use regex_syntax::hir::{Class, Hir, HirKind};

use crate::{Choices, PatternError, WIDE_STOP, literals, lower_case};

/// Roughly, the states of the automaton. Checked early, so that building it later cannot fail.
const MAX_SIZE: usize = 100_000;

/// What a search must know of a valid expression before any line might match it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    /// The index and the name of each named capture.
    pub groups: Vec<(usize, String)>,
    /// Every match holds one literal of each of these. The most selective come first.
    pub required: Vec<Choices>,
    /// Whether swapping one digit for another can never change what matches.
    pub digits_alike: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Case {
    Ignored,
    AsWritten,
}

impl Outline {
    pub fn of(source: &str) -> Result<Self, PatternError> {
        // Literals are folded anyway, and whole words parse faster than a class for each letter.
        // Only Unicode mode has case pairs that the fold does not know.
        let case = if has_unicode_flag(source) {
            Case::Ignored
        } else {
            Case::AsWritten
        };
        let mut hir = parse(source, case)?;
        if source.contains(WIDE_STOP) {
            hir = parse(&narrow_stops(source), case)?;
        }
        if size(&hir) > MAX_SIZE {
            let message = "the regular expression is too large: lower its repetition counts";
            return Err(PatternError::new(message.to_owned()));
        }
        let mut groups = Vec::new();
        named_groups(&hir, &mut groups);
        Ok(Self {
            groups,
            required: literals::required(&hir),
            digits_alike: digits_alike(&hir),
        })
    }
}

/// What to build an expression from.
pub struct SyntaxTree {
    pub hir: Hir,
    /// Whether it is for text that has been put in lower case.
    pub is_lower_case: bool,
}

impl SyntaxTree {
    pub fn of(source: &str) -> Result<Self, PatternError> {
        let source = &narrow_stops(source);
        let mut ast = read(source)?;
        let is_lower_case = lower_case::rewrite(&mut ast).is_some();
        let hir = match is_lower_case {
            true => translate(source, &ast, Case::AsWritten)?,
            false => parse(source, Case::Ignored)?,
        };
        Ok(Self { hir, is_lower_case })
    }
}

fn parse(source: &str, case: Case) -> Result<Hir, PatternError> {
    translate(source, &read(source)?, case)
}

fn read(source: &str) -> Result<Ast, PatternError> {
    let mut parser = ast::parse::ParserBuilder::new().nest_limit(100).build();
    (parser.parse(source)).map_err(|error| PatternError::syntax(&error.into()))
}

fn translate(source: &str, ast: &Ast, case: Case) -> Result<Hir, PatternError> {
    TranslatorBuilder::new()
        .case_insensitive(case == Case::Ignored)
        .multi_line(true)
        .unicode(false)
        .utf8(false)
        .build()
        .translate(source, ast)
        .map_err(|error| PatternError::syntax(&error.into()))
}

/// Clean text has one space after a full stop, so a message copied with two must too.
fn narrow_stops(source: &str) -> String {
    source.replace(r"\.  ", r"\. ")
}

fn has_unicode_flag(source: &str) -> bool {
    source.split("(?").skip(1).any(|group| {
        let mut flags = group.bytes().take_while(u8::is_ascii_alphabetic);
        flags.any(|flag| flag == b'u')
    })
}

fn named_groups(hir: &Hir, named: &mut Vec<(usize, String)>) {
    if let HirKind::Capture(capture) = hir.kind()
        && let Some(name) = &capture.name
    {
        named.push((capture.index as usize, name.to_string()));
    }
    for sub in hir.kind().subs() {
        named_groups(sub, named);
    }
}

fn digits_alike(hir: &Hir) -> bool {
    let all_or_none = |(start, end): (u32, u32)| {
        let inside = |bound| (u32::from(b'1')..=u32::from(b'9')).contains(&bound);
        !inside(start) && !inside(end + 1)
    };
    match hir.kind() {
        HirKind::Literal(literal) => !literal.0.iter().any(u8::is_ascii_digit),
        HirKind::Class(Class::Bytes(class)) => class
            .iter()
            .map(|range| (range.start().into(), range.end().into()))
            .all(all_or_none),
        HirKind::Class(Class::Unicode(class)) => class
            .iter()
            .map(|range| (range.start().into(), range.end().into()))
            .all(all_or_none),
        other => other.subs().iter().all(digits_alike),
    }
}

fn size(hir: &Hir) -> usize {
    let inner = hir
        .kind()
        .subs()
        .iter()
        .map(size)
        .fold(1, usize::saturating_add);
    match hir.kind() {
        HirKind::Literal(literal) => literal.0.len(),
        HirKind::Class(Class::Unicode(class)) => class.ranges().len(),
        HirKind::Repetition(repeat) => {
            inner.saturating_mul(repeat.max.unwrap_or(repeat.min).max(1) as usize)
        }
        _ => inner,
    }
}
