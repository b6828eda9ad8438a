//! Finds secrets in text.
//!
//! One pass looks for cheap literals and hands each hit to the scanner for its kind. Encoded
//! stretches are decoded and scanned in the same way, so every kind is found in every encoding.

pub(crate) mod base64;
pub(crate) mod blocks;
mod dumps;
mod escapes;
mod fields;
mod halves;
mod judge;
mod key_names;
mod layout;
mod learned;
mod pem;
mod phrases;
mod secret_data;
mod shapes;
mod urls;
mod value;

use std::cell::Cell;
use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, Input, MatchKind};

pub use key_names::is_secret_name;
pub(crate) use learned::Learned;

use crate::{Secret, SecretKind};

/// How many encodings deep a secret is still found.
const MAX_DEPTH: u8 = 6;

/// The secrets that `text` shows beyond reasonable doubt, in order and disjoint.
///
/// A [`Redactor`](crate::Redactor) masks all of these, and also what is merely suspect.
pub fn find_secrets(text: &str) -> Vec<Secret> {
    let hits = scan_text(text, &Learned::default(), Purpose::Survey);
    let certain = hits
        .iter()
        .filter(|hit| hit.certainty == Certainty::Certain);
    let mut secrets: Vec<Secret> = certain
        .filter_map(|hit| {
            let range = hit.pieces.first()?.start..hit.pieces.last()?.end;
            Some(Secret {
                kind: hit.kind,
                range: whole_characters(text, range),
            })
        })
        .collect();
    secrets.sort_by_key(|secret| secret.range.start);
    secrets.dedup_by(|next, kept| {
        let overlaps = next.range.start < kept.range.end;
        if overlaps {
            kept.range.end = kept.range.end.max(next.range.end);
            kept.kind = kept.kind.min(next.kind);
        }
        overlaps
    });
    secrets
}

/// The ranges of `text` to mask, in no order. They may overlap.
pub(crate) fn to_mask(text: &str, learned: &Learned) -> Vec<Range<usize>> {
    let hits = scan_text(text, learned, Purpose::Mask);
    let pieces = hits.into_iter().flat_map(|hit| hit.pieces);
    pieces.map(|it| whole_characters(text, it)).collect()
}

fn whole_characters(text: &str, range: Range<usize>) -> Range<usize> {
    text.floor_char_boundary(range.start)..text.ceil_char_boundary(range.end)
}

fn scan_text(text: &str, learned: &Learned, purpose: Purpose) -> Vec<Hit> {
    let inflation_left = Cell::new(base64::inflation_allowance(text.len()));
    let context = Context {
        learned,
        purpose,
        depth: 0,
        inflation_left: &inflation_left,
    };
    context.scan(text.as_bytes())
}

/// One secret in the text that was scanned.
struct Hit {
    kind: SecretKind,
    certainty: Certainty,
    /// Its bytes, without the line breaks and log prefixes between them.
    pieces: Vec<Range<usize>>,
    /// The decoded secrets, where `pieces` are encoded.
    decoded: Vec<Vec<u8>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Certainty {
    /// Safer masked, but no ground for an alarm.
    Suspect,
    Certain,
}

impl Hit {
    fn new(kind: SecretKind, certainty: Certainty, range: Range<usize>) -> Self {
        Self::in_pieces(kind, certainty, vec![range])
    }

    fn in_pieces(kind: SecretKind, certainty: Certainty, pieces: Vec<Range<usize>>) -> Self {
        Self {
            kind,
            certainty,
            pieces,
            decoded: Vec::new(),
        }
    }

    /// One hit on `pieces`, which encode `decoded`, for all the hits in that.
    fn enclosing(pieces: &[Range<usize>], decoded: &[u8], inner: &[Hit]) -> Option<Self> {
        let certainty = inner.iter().map(|hit| hit.certainty).max()?;
        let surest = inner.iter().filter(|hit| hit.certainty == certainty);
        Some(Self {
            kind: surest.clone().map(|hit| hit.kind).min()?,
            certainty,
            pieces: pieces.to_vec(),
            decoded: surest.flat_map(|hit| hit.values(decoded)).collect(),
        })
    }

    /// The secret as it would stand if quoted bare.
    fn values(&self, text: &[u8]) -> Vec<Vec<u8>> {
        if !self.decoded.is_empty() {
            return self.decoded.clone();
        }
        let pieces = self.pieces.iter();
        pieces.map(|piece| text[piece.clone()].to_vec()).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// Most of a cluster's configuration is certificates, which a survey passes over.
    Survey,
    Mask,
}

/// What a scan carries into the texts that it decodes.
#[derive(Clone, Copy)]
struct Context<'a> {
    learned: &'a Learned,
    purpose: Purpose,
    depth: u8,
    inflation_left: &'a Cell<usize>,
}

impl Context<'_> {
    fn scan(self, text: &[u8]) -> Vec<Hit> {
        let mut hits = Vec::new();
        self.learned.find(text, &mut hits);
        let regions = pem::outside_certificates(text);
        let mut scan = Scan {
            context: self,
            text,
            hits,
            resume: [0; Scanner::COUNT],
        };
        for region in &regions {
            base64::scan(self, text, region.clone(), &mut scan.hits);
        }
        match self.purpose {
            Purpose::Survey => regions.into_iter().for_each(|it| scan.triggers(it)),
            Purpose::Mask => scan.triggers(0..text.len()),
        }
        scan.hits
    }

    fn scan_decoded(self, decoded: &[u8]) -> Vec<Hit> {
        if self.depth == MAX_DEPTH {
            return Vec::new();
        }
        let depth = self.depth + 1;
        Self { depth, ..self }.scan(decoded)
    }
}

#[derive(Clone, Copy)]
enum Scanner {
    Pem,
    Field,
    SecretData,
    Layout,
    Shape,
    Url,
    CutUrl,
    Percent,
    Escape,
    Dump,
}

impl Scanner {
    const COUNT: usize = Self::Dump as usize + 1;
}

/// At most 64 literals of at least three bytes, so that the search is vectorised.
#[rustfmt::skip]
const TRIGGERS: &[(Scanner, &[&str])] = &[
    (Scanner::Pem, &["PRIVATE"]),
    (Scanner::SecretData, &["Secret"]),
    (Scanner::Field, &[
        "pass", "Pass", "PASS", "pwd", "Pwd", "PWD", "secret", "SECRET", "token", "Token", "TOKEN",
        "key", "Key", "KEY", "auth", "Auth", "AUTH", "cred", "Cred", "CRED", "Cookie", "cookie",
        "dPW", "dpw", "tpw", "_PW", "_pw", "psk", "PSK",
    ]),
    (Scanner::Shape, &[
        ".eyJ", "earer", "Basic ", "AKIA", "ASIA", "AIza", "ya29.", "GOCSPX-", "ghp_", "gho_",
        "ghs_", "ghu_", "github_pat_", "glpat-", "xox", "hvs.", "{SHA}", "sig=",
        "Signature=",
    ]),
    (Scanner::Escape, &["\\u002", "\\u003d", "\\x22", "&#34;", "&quot;"]),
    (Scanner::Dump, &["{0x"]),
];

static TRIGGER_SEARCH: LazyLock<(AhoCorasick, Vec<Scanner>)> = LazyLock::new(|| {
    let (scanners, literals): (Vec<Scanner>, Vec<&str>) = TRIGGERS
        .iter()
        .flat_map(|(scanner, literals)| literals.iter().map(|it| (*scanner, *it)))
        .unzip();
    let search = AhoCorasick::builder()
        .match_kind(MatchKind::LeftmostFirst)
        .build(literals);
    (search.expect("the literals are few"), scanners)
});

struct Scan<'a> {
    context: Context<'a>,
    text: &'a [u8],
    hits: Vec<Hit>,
    /// How far each scanner has read. None reads a stretch twice, which keeps the scan linear.
    resume: [usize; Scanner::COUNT],
}

impl Scan<'_> {
    fn triggers(&mut self, region: Range<usize>) {
        let text = self.text;
        phrases::scan(text, region.clone(), &mut self.hits);
        let part = &text[region.clone()];
        let (search, scanners) = &*TRIGGER_SEARCH;
        let words = search.find_iter(Input::new(text).span(region.clone()));
        let mut found: Vec<(usize, Scanner)> = words
            .map(|it| (it.start(), scanners[it.pattern().as_usize()]))
            .collect();
        let signs = memchr::memchr3_iter(b'@', b'$', b'~', part)
            .chain(memchr::memchr3_iter(b'%', b'[', b'/', part));
        found.extend(signs.filter_map(|offset| {
            let at = region.start + offset;
            Some((at, scanner_for_sign(text, at)?))
        }));
        found.sort_by_key(|(at, _)| *at);
        for (at, scanner) in found {
            self.run(scanner, at);
            if matches!(scanner, Scanner::SecretData) {
                self.run(Scanner::Field, at);
            }
            if matches!(scanner, Scanner::SecretData | Scanner::Field) {
                self.run(Scanner::Layout, at);
            }
        }
    }

    fn run(&mut self, scanner: Scanner, at: usize) {
        let (context, text, hits) = (self.context, self.text, &mut self.hits);
        let resume = &mut self.resume[scanner as usize];
        if at < *resume {
            return;
        }
        let read_to = match scanner {
            Scanner::Pem => pem::scan(text, at, hits),
            Scanner::Field => fields::scan(text, at, hits),
            Scanner::SecretData => secret_data::scan(text, *resume, at, hits),
            Scanner::Layout => layout::scan(context, text, *resume, at, hits),
            Scanner::Shape => shapes::scan(text, at, hits),
            Scanner::Url => urls::scan(text, at, hits),
            Scanner::CutUrl => urls::scan_cut(text, at, hits),
            Scanner::Percent => escapes::scan_percent(context, text, at, hits),
            Scanner::Escape => escapes::scan_line(context, text, at, hits),
            Scanner::Dump => dumps::scan(context, text, at, hits),
        };
        *resume = read_to.unwrap_or(*resume);
    }
}

fn scanner_for_sign(text: &[u8], at: usize) -> Option<Scanner> {
    let next = crate::text::byte(text, at + 1);
    match text[at] {
        b'@' => Some(Scanner::Url),
        b'$' | b'~' => Some(Scanner::Shape),
        b'%' if next.is_ascii_hexdigit() => Some(Scanner::Percent),
        b'[' if next.is_ascii_digit() => Some(Scanner::Dump),
        b'/' if crate::text::byte_before(text, at) == b'\\' => Some(Scanner::Escape),
        b'/' if next == b'/' && crate::text::byte_before(text, at) == b':' => Some(Scanner::CutUrl),
        _ => None,
    }
}
