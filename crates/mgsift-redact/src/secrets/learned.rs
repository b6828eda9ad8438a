//! Values known to be secret, wherever they recur.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::base64::{decode_exact, is_text};
use super::halves::Halves;
use super::{Certainty, Hit, Purpose, judge, key_names};
use crate::text::{contains, skip};
use crate::{MASK, SecretKind};

const MIN_LEN: usize = 8;
/// `openshift` or `kubernetes` as a password must not blank every path in a report.
const MIN_WORD_LEN: usize = 12;
/// From this length on, base64 of a value is long enough to be decoded and scanned.
const DECODED_LEN: usize = 24;
const ESCAPE_DEPTHS: usize = 4;

#[derive(Clone, Default)]
pub(crate) struct Learned {
    forms: BTreeSet<Vec<u8>>,
    halves: Halves,
    search: OnceLock<Option<AhoCorasick>>,
    /// What was learned before [`Self::settle`].
    settled: Option<Arc<Self>>,
}

impl Learned {
    /// Shares what is known so far between copies, which then build a search only for what they add.
    pub(crate) fn settle(&mut self) {
        if !self.forms.is_empty() {
            self.settled = Some(Arc::new(std::mem::take(self)));
        }
    }

    /// Learns a value that is secret by its place.
    pub(crate) fn add(&mut self, value: &[u8]) {
        let value = value.trim_ascii();
        let decoded = decode_exact(value).filter(|it| is_text(it));
        // A key or a pull secret also recurs in parts.
        for form in [Some(value), decoded.as_deref()].into_iter().flatten() {
            self.add_found_in(&String::from_utf8_lossy(form));
        }
        if !value.contains(&b'\n') {
            self.add_with_content(value);
        }
    }

    pub(crate) fn add_named(&mut self, name: &[u8], value: &[u8]) {
        let certainty = key_names::classify(name).and_then(|it| judge::judge(it, value));
        if certainty == Some(Certainty::Certain) {
            self.add(value);
        }
    }

    /// Learns a value of a Secret, unless it could as well be a name or an address.
    pub(crate) fn add_secret_data(&mut self, value: &str) {
        let bytes = value.as_bytes().trim_ascii();
        if super::secret_data::is_harmless(bytes) {
            return;
        }
        let decoded = decode_exact(bytes).filter(|it| is_text(it));
        let content = decoded.as_deref().unwrap_or(bytes).trim_ascii();
        self.add_found_in(&String::from_utf8_lossy(content));
        if could_be_generated(content)
            && !content.iter().any(u8::is_ascii_whitespace)
            && looks_random(content)
        {
            self.add_forms(content);
        }
    }

    /// Learns the secrets that `text` shows. A Secret's value that could also be an object's name
    /// is masked only where it was found.
    pub(crate) fn add_found_in(&mut self, text: &str) {
        let hits = super::scan_text(text, &Self::default(), Purpose::Mask);
        for hit in hits.iter().filter(|it| it.certainty == Certainty::Certain) {
            // One line of wrapped base64 may be quoted alone, and then decodes to nothing known.
            if hit.pieces.len() > 1 && !hit.decoded.is_empty() {
                let lines = hit.pieces.iter().filter(|it| it.len() >= DECODED_LEN);
                lines.for_each(|it| self.add_forms(&text.as_bytes()[it.clone()]));
            }
            for value in hit.values(text.as_bytes()) {
                if hit.kind != SecretKind::SecretData || could_be_generated(&value) {
                    self.add_with_content(&value);
                }
                // An excerpt may show one line of a value, or spell its breaks differently.
                let lines = judge::lines_of(&value).filter(|line| line.len() < value.len());
                let counts = match hit.kind {
                    SecretKind::SecretData => judge::is_key_like,
                    _ => judge::is_secret_line,
                };
                lines
                    .filter(|line| counts(line))
                    .for_each(|line| self.add_forms(line));
            }
        }
    }

    /// Also learns what the value is base64 of, and the password in `user:password`.
    fn add_with_content(&mut self, value: &[u8]) {
        self.add_forms(value);
        if let Some(decoded) = decode_exact(value).filter(|it| is_text(it)) {
            let password = decoded
                .splitn(2, |&it| it == b':')
                .last()
                .unwrap_or_default();
            if could_be_generated(password.trim_ascii()) {
                self.add_forms(password.trim_ascii());
            }
        }
    }

    fn add_forms(&mut self, value: &[u8]) {
        let min_len = if judge::is_plain_word(value) {
            MIN_WORD_LEN
        } else {
            MIN_LEN
        };
        if value.len() < min_len || contains(value, MASK) || judge::is_stand_in(value) {
            return;
        }
        if self
            .settled
            .as_ref()
            .is_some_and(|it| it.forms.contains(value))
        {
            return;
        }
        let known = self.forms.len();
        let escaped = std::iter::successors(Some(value.to_vec()), |it| Some(escape(it)));
        self.forms.extend(escaped.take(ESCAPE_DEPTHS));
        self.forms.extend(self.halves.add(value));
        if value.len() < DECODED_LEN {
            self.forms
                .extend((0..3).map(|lead| base64_core(value, lead)));
        }
        if self.forms.len() > known {
            self.search = OnceLock::new();
        }
    }

    pub(super) fn find(&self, text: &[u8], hits: &mut Vec<Hit>) {
        if let Some(settled) = &self.settled {
            settled.find(text, hits);
        }
        if self.forms.is_empty() {
            return;
        }
        let stubs = self.halves.stubs_in(text);
        hits.extend(stubs.map(|it| Hit::new(SecretKind::Other, Certainty::Certain, it)));
        let search = self.search.get_or_init(|| {
            let mut builder = AhoCorasick::builder();
            builder.match_kind(MatchKind::LeftmostLongest);
            builder.kind(Some(AhoCorasickKind::ContiguousNFA));
            builder.build(&self.forms).ok()
        });
        match search {
            Some(search) => hits.extend(search.find_iter(text).map(|it| {
                let Range { start, end } = self.halves.grow(text, it.range());
                let end = end + skip(crate::text::ahead(text, end, 2), 0, |it| it == b'=');
                Hit::new(SecretKind::Other, Certainty::Certain, start..end)
            })),
            // With more values than can be searched for, nothing is known to be safe.
            None => hits.push(Hit::new(
                SecretKind::Other,
                Certainty::Suspect,
                0..text.len(),
            )),
        }
    }
}

/// Whether a value, or the text that it is base64 of, is more than a name or an address.
fn could_be_generated(value: &[u8]) -> bool {
    judge::is_opaque(value) && !value.starts_with(b"//") && !contains(value, "://")
}

/// Secrets also hold IDs, hosts and buckets, which are in lower case and have dots or dashes.
fn looks_random(value: &[u8]) -> bool {
    let in_name = |it: &u8| it.is_ascii_lowercase() || it.is_ascii_digit() || b"-.:_/".contains(it);
    !value.iter().all(in_name) || value.iter().all(u8::is_ascii_alphanumeric)
}

/// The base64 characters that `value` alone decides, when `lead` bytes of a group precede it.
fn base64_core(value: &[u8], lead: usize) -> Vec<u8> {
    let encoded = STANDARD_NO_PAD.encode([&[0; 2][..lead], value].concat());
    encoded.as_bytes()[(lead * 8).div_ceil(6)..(lead + value.len()) * 8 / 6].to_vec()
}

fn escape(value: &[u8]) -> Vec<u8> {
    let escaped = value.iter().flat_map(|&it| {
        let backslash = matches!(it, b'"' | b'\\').then_some(b'\\');
        backslash.into_iter().chain([it])
    });
    escaped.collect()
}
