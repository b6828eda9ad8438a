//! Replaces names and addresses with pseudonyms of the same kind.
//!
//! A pseudonym depends only on the order in which names were met, never on the name, so it cannot
//! be turned back. Pseudonyms come from reserved ranges and are left alone when met again.

mod addresses;
mod certificates;
mod claims;
mod dictionary;
mod dns;
mod identifiers;
mod prefix_map;
mod remnants;
mod restore;
mod reveal;

use std::ops::Range;

use addresses::Addresses;
use claims::Claims;
use dictionary::{Dictionary, Role};
pub use restore::pseudonym_parts;
pub(crate) use restore::restore;

use crate::redaction::Edit;
use crate::text::{after_escape, byte_before, pattern, skip_back};

/// The names that identify one cluster.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names {
    /// The cluster's domain, and any others of its owner.
    pub domains: Vec<String>,
    /// Node and machine names, short or long.
    pub hosts: Vec<String>,
    /// The cluster ID and the infrastructure name.
    pub cluster_ids: Vec<String>,
    /// The user's own.
    pub words: Vec<String>,
    /// Names and addresses to leave alone, such as this cluster's API service address.
    pub keep: Vec<String>,
}

#[derive(Clone, Default)]
pub(crate) struct Pseudonymiser {
    dictionary: Dictionary,
    addresses: Addresses,
}

impl Pseudonymiser {
    pub(crate) fn add(&mut self, names: Names) {
        let Names {
            domains,
            hosts,
            cluster_ids,
            words,
            keep,
        } = names;
        for name in tidy(keep) {
            match name.parse() {
                Ok(address) => self.addresses.keep(address),
                Err(_) => self.dictionary.keep(&name),
            }
        }
        tidy(cluster_ids).for_each(|it| self.dictionary.add_cluster_id(&it));
        tidy(domains).for_each(|it| self.dictionary.add_cluster_domain(&it));
        tidy(hosts).for_each(|it| self.dictionary.add_host(&it));
        words
            .iter()
            .for_each(|it| self.dictionary.add_word(it.trim()));
    }

    pub(crate) fn learn_user(&mut self, name: &str) {
        self.dictionary.add_user(name);
    }

    pub(crate) fn learn_from(&mut self, text: &str) {
        reveal::learn(text.as_bytes(), &mut self.dictionary);
        identifiers::learn(text.as_bytes(), &mut self.dictionary);
    }

    /// Adds the replacements for `text` to its masks. Where two would overlap, the earlier step
    /// below wins.
    pub(crate) fn extend(&mut self, text: &str, masks: Vec<Edit>) -> Vec<Edit> {
        self.learn_from(text);
        let mut claims = Claims::new(masks);
        let text = text.as_bytes();
        let known = self.dictionary.find(text);
        let claim_known = |claims: &mut Claims, role: Role| {
            for found in known.iter().filter(|it| it.role == role) {
                claims.claim(found.range.clone(), || found.pseudonym.clone());
            }
        };
        let settled = pattern!(r"anon-[a-z]+-\d{3,}(?:\.example)?|REDACTED").find_iter(text);
        let kept = known.iter().filter(|it| it.role == Role::Kept);
        for range in settled
            .map(|it| it.range())
            .chain(kept.map(|it| it.range.clone()))
        {
            claims.protect(range);
        }
        certificates::claim(text, &mut self.dictionary, &mut claims);
        identifiers::claim(text, &mut self.dictionary, &mut claims);
        for (user, _) in reveal::email_addresses(text) {
            claims.claim(user.clone(), || self.dictionary.user(&text[user]));
        }
        claim_known(&mut claims, Role::User);
        claim_known(&mut claims, Role::Domain);
        claim_known(&mut claims, Role::Name);
        self.addresses.claim(text, &mut claims);
        for domain in known.iter().filter(|it| it.role == Role::Domain) {
            self.claim_subdomains(text, domain.range.start, &mut claims);
        }
        for range in self.dictionary.remnants.find(text) {
            let remnant = String::from_utf8_lossy(&text[range.clone()]).to_ascii_lowercase();
            if !dns::is_public(&remnant) {
                claims.claim(range, || self.dictionary.label(&remnant));
            }
        }
        claim_known(&mut claims, Role::Word);
        claims.into_edits()
    }

    /// Replaces the labels before a known domain, but for those that hold a known name: of the
    /// pod `etcd-<node>.<domain>`, `etcd-` stays.
    fn claim_subdomains(&mut self, text: &[u8], mut at: usize, claims: &mut Claims) {
        for _ in 0..dns::MAX_LABELS {
            let Some(label) = label_before(text, at) else {
                break;
            };
            at = label.start;
            let name = String::from_utf8_lossy(&text[label.clone()]).to_ascii_lowercase();
            if !dns::is_structural(&name) {
                claims.claim(label, || self.dictionary.label(&name));
            }
        }
    }

    pub(crate) fn mapping(&self) -> Vec<(String, String)> {
        let mut pairs: Vec<_> = self
            .dictionary
            .mapping()
            .chain(self.addresses.mapping())
            .collect();
        pairs.sort();
        pairs.dedup();
        pairs
    }
}

/// Sorted, so that pseudonyms sort as their originals do, whatever order the names came in.
fn tidy(names: Vec<String>) -> impl Iterator<Item = String> {
    let bare = |it: &String| it.trim().trim_matches(['.', '*']).to_ascii_lowercase();
    let mut names: Vec<String> = names.iter().map(bare).filter(|it| !it.is_empty()).collect();
    names.sort();
    names.into_iter()
}

fn label_before(text: &[u8], at: usize) -> Option<Range<usize>> {
    let dot = at
        .checked_sub(1)
        .filter(|_| byte_before(text, at) == b'.')?;
    let start = skip_back(text, dot, |it| it.is_ascii_alphanumeric() || it == b'-');
    Some(after_escape(text, start)..dot).filter(|it| !it.is_empty())
}
