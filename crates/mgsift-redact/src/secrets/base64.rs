//! Secrets inside base64: text, gzip, or the bytes of a key.
//!
//! A block that holds a secret is masked whole.

use std::io::Read;
use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::read::GzDecoder;

use super::blocks::{self, NOT_BASE64, SEXTETS};
use super::pem::{self, Label};
use super::{Certainty, Context, Hit, Purpose, judge};
use crate::SecretKind;
use crate::text::{ahead, byte, pattern};

const GZIP: &[u8] = b"H4sI";
/// This many groups of four in a row that decode to text are no accident.
const TEXT_GROUPS: usize = 4;

/// Of either alphabet, with zero for any other byte.
static LENIENT_SEXTETS: [u8; 256] = {
    let (mut sextets, mut byte) = (SEXTETS, 0);
    while byte < sextets.len() {
        sextets[byte] = match (sextets[byte], byte as u8) {
            (NOT_BASE64, b'-') => 62,
            (NOT_BASE64, b'_') => 63,
            (NOT_BASE64, _) => 0,
            (sextet, _) => sextet,
        };
        byte += 1;
    }
    sextets
};

/// How many bytes the gzip data in a text of this length may expand to.
pub(super) fn inflation_allowance(text_len: usize) -> usize {
    (1 << 20) + text_len.saturating_mul(32)
}

/// Decodes a value that is base64 and nothing else.
pub(super) fn decode_exact(value: &[u8]) -> Option<Vec<u8>> {
    STANDARD_PAD_INDIFFERENT.decode(value).ok()
}

pub(crate) fn is_text(bytes: &[u8]) -> bool {
    bytes.iter().all(|&it| is_text_byte(it))
}

fn is_text_byte(byte: u8) -> bool {
    matches!(byte, b' '..=b'~' | b'\n' | b'\r' | b'\t')
}

pub(super) fn scan(context: Context<'_>, text: &[u8], region: Range<usize>, hits: &mut Vec<Hit>) {
    let (mut lines, mut joined) = (Vec::new(), Vec::new());
    let mut at = region.start;
    while blocks::next(text, at..region.end, &mut lines).is_some() {
        if let [only] = lines.as_mut_slice() {
            extend_if_url_safe(text, at, only);
        }
        joined.clear();
        for line in &lines {
            joined.extend_from_slice(&text[line.clone()]);
            at = line.end;
        }
        let found_before = hits.len();
        if joined.starts_with(GZIP) {
            hits.extend(scan_gzip(context, &joined, &lines));
            continue;
        }
        let mut has_text = false;
        for phase in (0..4).filter(|&phase| holds_text(&joined[phase..])) {
            let decoded = decode(&joined[phase..]);
            let inner = context.scan_decoded(&decoded);
            hits.extend(Hit::enclosing(&lines, &decoded, &inner));
            has_text |= decoded.iter().filter(|&&it| !is_text_byte(it)).count() < 4;
        }
        if hits.len() == found_before && !has_text {
            let certainty = as_key(context, text, &joined, &lines);
            let hit = |it| Hit::in_pieces(SecretKind::PrivateKey, it, lines.clone());
            hits.extend(certainty.map(hit));
        }
    }
}

/// Takes in the `-` and `_` of the URL-safe alphabet, where the run is encoded text.
fn extend_if_url_safe(text: &[u8], floor: usize, run: &mut Range<usize>) {
    let sign = |at: usize| matches!(byte(text, at), b'-' | b'_');
    let letter = |at: usize| byte(text, at).is_ascii_alphanumeric();
    let inside =
        |at: usize| letter(at) || (sign(at) && letter(at + 1) && letter(at.wrapping_sub(1)));
    let adjoins = inside(run.end) || inside(run.start.wrapping_sub(1));
    if !adjoins || !(0..4).any(|phase| holds_text(&text[run.start + phase..run.end])) {
        return;
    }
    while run.start > floor && inside(run.start - 1) {
        run.start -= 1;
    }
    run.start = crate::text::after_escape(text, run.start);
    while inside(run.end) || byte(text, run.end) == b'=' {
        run.end += 1;
    }
}

/// Samples the groups, since nearly every run is a digest, a path or a long name.
fn holds_text(encoded: &[u8]) -> bool {
    let (groups, _) = encoded.as_chunks::<4>();
    let is_text = |group: &&[u8; 4]| decode_group(**group).iter().all(|&it| is_text_byte(it));
    (TEXT_GROUPS - 1..groups.len())
        .step_by(TEXT_GROUPS)
        .any(|probe| {
            let after = groups[probe..]
                .iter()
                .take(TEXT_GROUPS)
                .take_while(is_text)
                .count();
            let before = groups[..probe]
                .iter()
                .rev()
                .take(TEXT_GROUPS)
                .take_while(is_text);
            after > 0 && after + before.count() >= TEXT_GROUPS
        })
}

fn decode_group(group: [u8; 4]) -> [u8; 3] {
    let sextet = |letter: u8| u32::from(LENIENT_SEXTETS[usize::from(letter)]);
    let bits = group.iter().fold(0, |bits, &it| bits << 6 | sextet(it));
    let [_, bytes @ ..] = bits.to_be_bytes();
    bytes
}

/// Decodes either alphabet, cut anywhere, which a strict decoder refuses.
fn decode(encoded: &[u8]) -> Vec<u8> {
    let unpadded = crate::text::skip_back(encoded, encoded.len(), |it| it == b'=');
    let (groups, rest) = encoded[..unpadded].as_chunks::<4>();
    let mut last = [b'A'; 4];
    last[..rest.len()].copy_from_slice(rest);
    let decoded = groups.iter().chain([&last]).map(|it| decode_group(*it));
    let mut decoded = Vec::from_iter(decoded).into_flattened();
    decoded.truncate(unpadded * 3 / 4);
    decoded
}

fn scan_gzip(context: Context<'_>, encoded: &[u8], lines: &[Range<usize>]) -> Option<Hit> {
    let allowance = context.inflation_left.get();
    let mut inflated = Vec::new();
    // A stream that is cut off still gives what came before the cut.
    let _ = GzDecoder::new(decode(encoded).as_slice())
        .take(allowance as u64)
        .read_to_end(&mut inflated);
    context.inflation_left.set(allowance - inflated.len());
    let unread = || Hit::in_pieces(SecretKind::Other, Certainty::Suspect, lines.to_vec());
    Hit::enclosing(lines, &inflated, &context.scan_decoded(&inflated))
        .or_else(|| (inflated.len() == allowance).then(unread))
}

/// Whether binary data is a private key, though no `BEGIN` line says so.
fn as_key(
    context: Context<'_>,
    text: &[u8],
    encoded: &[u8],
    lines: &[Range<usize>],
) -> Option<Certainty> {
    let (first, last) = (lines.first()?, lines.last()?);
    let can_be_der = matches!(encoded.first(), Some(b'M' | b'b')) && encoded.len() >= 60;
    if can_be_der && pem::starts_private_key(&decode(ahead(encoded, 0, 24))) {
        return Some(Certainty::Certain);
    }
    if !blocks::ends_line(text, last.end) || !judge::is_random(encoded) {
        return None;
    }
    match pem::label(text, first.start..last.end) {
        Some(Label::PrivateKey) => return Some(Certainty::Certain),
        Some(Label::Public) => return None,
        None if context.purpose == Purpose::Survey => return None,
        None => {}
    }
    // The middle of a key and the middle of a certificate look alike, so doubt masks.
    let is_pem_wide = |line: &Range<usize>| {
        let is_added_in_diff = text[line.start] == b'+';
        matches!(line.len(), 64 | 70) || (is_added_in_diff && matches!(line.len(), 65 | 71))
    };
    let is_field =
        pattern!(r#"[\w"]: +["']?$|=["']?$|":"$|\w-$"#).is_match(blocks::prefix(text, first.start));
    let is_wrapped = lines.iter().any(is_pem_wide) && (lines.len() > 1 || !is_field);
    let is_certificate = || (0..4).any(|it| pem::is_part_of_certificate(&decode(&encoded[it..])));
    (is_wrapped && !is_certificate()).then_some(Certainty::Suspect)
}
