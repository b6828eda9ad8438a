//! Names inside certificates and signing requests.
//!
//! They are overwritten in place, so that lengths, dates and keys can still be read. The signature
//! no longer fits.

use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::claims::Claims;
use super::dictionary::{Dictionary, Role};
use super::{dns, identifiers, reveal};
use crate::secrets::base64::is_text;
use crate::secrets::blocks;
use crate::text::{byte_before, contains, pattern};

const FILLER: u8 = b'x';
/// A kubeconfig in base64 holds PEM in base64, which holds DER in base64.
const MAX_DEPTH: usize = 3;

pub(super) fn claim(text: &[u8], dictionary: &mut Dictionary, claims: &mut Claims) {
    for (range, line) in changed_lines(text, dictionary, MAX_DEPTH) {
        claims.claim(range, || line);
    }
}

/// Each line of base64 that holds a name, with the line of the same length to put in its place.
fn changed_lines(
    text: &[u8],
    dictionary: &mut Dictionary,
    depth: usize,
) -> Vec<(Range<usize>, String)> {
    let (mut changed, mut lines, mut at) = (Vec::new(), Vec::new(), 0);
    while depth > 0 && blocks::next(text, at..text.len(), &mut lines).is_some() {
        at = lines.last().map_or(text.len(), |line| line.end);
        let mut encoded: Vec<u8> = lines
            .iter()
            .flat_map(|it| &text[it.clone()])
            .copied()
            .collect();
        // An excerpt may end within a group.
        let whole = encoded.len() / 4 * 4;
        let Ok(mut decoded) = STANDARD.decode(&encoded[..whole]) else {
            continue;
        };
        if is_text(&decoded) {
            for (range, line) in changed_lines(&decoded, dictionary, depth - 1) {
                decoded[range].copy_from_slice(line.as_bytes());
            }
        } else if contains(&decoded, "\x06\x03\x55") {
            // Those bytes start the OID of every attribute of a name, and of most extensions.
            overwrite_names(&mut decoded, dictionary);
        }
        encoded[..whole].copy_from_slice(STANDARD.encode(decoded).as_bytes());
        let mut rest = encoded.as_slice();
        for range in &lines {
            let line;
            (line, rest) = rest.split_at(range.len());
            if *line != text[range.clone()] {
                changed.push((range.clone(), String::from_utf8_lossy(line).into_owned()));
            }
        }
    }
    changed
}

fn overwrite_names(der: &mut [u8], dictionary: &mut Dictionary) {
    let mut names: Vec<Range<usize>> = Vec::new();
    // A string's tag and length: of a name's attribute, or of an e-mail address, a host or a URI.
    for tag in (0..der.len()).filter(|&at| b"\x0c\x13\x16\x81\x82\x86".contains(&der[at])) {
        let length = der.get(tag + 1).map_or(0, |it| usize::from(*it));
        let range = tag + 2..der.len().min(tag + 2 + length);
        let Some(value) = der.get(range.clone()).filter(|it| it.len() > 1) else {
            continue;
        };
        // The locality, state, street, organisation and unit, and a directory's domain component.
        let is_of_owner = pattern!(r"(?:\x06\x03\x55\x04[\x07-\x0b]|\xf2\x2c\x64\x01\x19)$")
            .is_match(&der[tag.saturating_sub(5)..tag]);
        if is_of_owner && !identifiers::is_platform(value) {
            names.push(range);
        } else if value.len() > 3 && is_text(value) {
            let found = names_in(value, dictionary).into_iter();
            names.extend(found.map(|it| range.start + it.start..range.start + it.end));
        }
    }
    for name in names {
        let letters = der[name].iter_mut().filter(|it| !b".-*@ ".contains(it));
        letters.for_each(|it| *it = FILLER);
    }
    overwrite_addresses(der);
}

fn names_in(value: &[u8], dictionary: &mut Dictionary) -> Vec<Range<usize>> {
    let known = dictionary
        .find(value)
        .into_iter()
        .filter(|it| it.role != Role::Kept);
    let hosts = pattern!(r"(?:[\w.+-]+@)?[\w-]+(?:\.[\w-]+)+")
        .find_iter(value)
        .filter(|host| {
            let name = reveal::lower(host.as_bytes());
            dns::has_known_ending(&name) && !dns::is_public(&name)
        });
    let addresses = pattern!(r"\d{1,3}(?:[.-]\d{1,3}){3}").find_iter(value);
    let by_form = hosts.chain(addresses).map(|it| it.range());
    known.map(|it| it.range).chain(by_form).collect()
}

/// Zeroes the IP addresses among the alternative names.
fn overwrite_addresses(der: &mut [u8]) {
    let opening = pattern!(
        r"(?s)\x06\x03\x55\x1d\x11(?:\x01\x01.)?\x04(?:[\x00-\x7f]|\x81.|\x82..)\x30(?:[\x00-\x7f]|\x81.|\x82..)"
    );
    let lists: Vec<usize> = opening.find_iter(der).map(|it| it.end()).collect();
    for mut at in lists {
        while let Some(&[tag @ 0x81..=0x88, length @ ..0x80]) = der.get(at..at + 2) {
            let value = at + 2..der.len().min(at + 2 + usize::from(length));
            at = value.end;
            let is_loopback = length == 4 && byte_before(der, value.start + 1) == 127;
            if tag == 0x87 && !is_loopback {
                der[value].fill(0);
            }
        }
    }
}
