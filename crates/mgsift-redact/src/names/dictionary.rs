//! The names to replace, and the pseudonyms issued for them.
//!
//! A domain is replaced label by label, so names that shared a suffix still do.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use super::dns;
use super::remnants::Remnants;
use crate::text::{ends_word, listed, pattern, starts_word};

/// A shorter word of the user's is replaced only where it stands alone.
const MIN_EMBEDDED_WORD: usize = 4;
const UUID_PREFIX: &str = "00000000-0000-4000-8000-";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Kept,
    Domain,
    /// A host's short name, or a cluster's name or ID.
    Name,
    User,
    Word,
}

pub(super) struct Found {
    pub(super) range: Range<usize>,
    pub(super) role: Role,
    pub(super) pseudonym: String,
}

#[derive(Clone, Default)]
pub(super) struct Dictionary {
    /// What to search for.
    entries: BTreeMap<(String, Role), String>,
    /// Every pseudonym, also of labels and users that are replaced only in their place.
    issued: BTreeMap<String, String>,
    counts: BTreeMap<&'static str, usize>,
    search: Option<Search>,
    pub(super) remnants: Remnants,
}

#[derive(Clone)]
struct Search {
    automaton: AhoCorasick,
    entries: Vec<(Role, String)>,
}

impl Dictionary {
    pub(super) fn keep(&mut self, name: &str) {
        self.enter(name, Role::Kept, name.to_owned());
    }

    pub(super) fn add_word(&mut self, word: &str) {
        if word.is_empty() {
            return;
        }
        let lower = word.to_lowercase();
        let pseudonym = self.issue(&lower, "word");
        // The search ignores the case of ASCII letters only.
        let mut letters = lower.chars();
        let capital = letters.next().into_iter().flat_map(char::to_uppercase);
        let capitalised: String = capital.chain(letters).collect();
        for form in [word, &lower, &word.to_uppercase(), &capitalised] {
            self.enter(&form.to_ascii_lowercase(), Role::Word, pseudonym.clone());
        }
    }

    /// Adds a person's login. One that is a role or a common word identifies nobody, and an e-mail
    /// address is replaced in two parts wherever it stands.
    pub(super) fn add_user(&mut self, name: &str) {
        const IMPERSONAL: &str =
            "admin kubeadmin kube:admin cluster-admin kubernetes-admin root user developer test";
        let name = name.to_ascii_lowercase();
        let is_personal =
            name.len() > 1 && !name.starts_with("system:") && !listed(IMPERSONAL, &name);
        if is_personal && !is_pseudonym(&name) && !pattern!(r"@[\w-]+\.").is_match(name.as_bytes())
        {
            let pseudonym = self.issue(&name, "user");
            // JSON doubles the backslash after a Windows domain.
            self.enter(&name.replace('\\', "\\\\"), Role::User, pseudonym.clone());
            self.enter(&name, Role::User, pseudonym);
        }
    }

    pub(super) fn add_cluster_id(&mut self, id: &str) {
        self.add_id(id, "cluster");
    }

    fn add_id(&mut self, id: &str, kind: &'static str) {
        if id.starts_with(UUID_PREFIX) || is_pseudonym(id) || dns::is_generic_host(id) {
            return;
        }
        let is_uuid = pattern!(r"^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$");
        if is_uuid.is_match(id.as_bytes()) && !self.issued.contains_key(id) {
            let pseudonym = format!("{UUID_PREFIX}{:012}", self.next_number("uuid"));
            self.issued.insert(id.to_owned(), pseudonym);
        }
        let pseudonym = self.issue(id, kind);
        self.enter(id, Role::Name, pseudonym);
    }

    /// Adds the ID of a machine, a project or an account. A UUID's pseudonym is a UUID.
    pub(super) fn add_identifier(&mut self, id: &str) {
        self.add_id(id, "id");
    }

    /// Adds `<cluster name>.<base domain>`, or a base domain.
    pub(super) fn add_cluster_domain(&mut self, domain: &str) {
        let domain = domain.strip_prefix("apps.").unwrap_or(domain);
        let Some((name, _)) = domain.split_once('.') else {
            return self.add_cluster_id(domain);
        };
        let is_distinctive = name.len() >= 6 && !name.bytes().all(|it| it.is_ascii_alphabetic());
        if dns::registered(domain) != domain && is_distinctive && !dns::is_service_label(name) {
            self.add_cluster_id(name);
        }
        if !dns::has_public_parent(domain) || dns::registered(domain) != domain {
            self.add_domain(domain);
        }
    }

    /// Adds a machine, whose short name is replaced wherever it stands.
    pub(super) fn add_host(&mut self, host: &str) {
        let (short, domain) = host.split_once('.').unwrap_or((host, ""));
        if !dns::is_address_label(short)
            && !dns::is_generic_host(short)
            && !is_pseudonym(short)
            && !host.contains(':')
        {
            let roles = ["master", "worker", "infra", "bootstrap"];
            let role = roles.into_iter().find(|it| short.contains(it));
            let pseudonym = self.issue(short, role.unwrap_or("host"));
            self.enter(short, Role::Name, pseudonym);
        }
        if dns::has_letter_ending(host) {
            self.add_site(if domain.contains('.') { domain } else { host });
        }
    }

    /// Adds a name that a URL or the like shows to be a host's.
    pub(super) fn add_site(&mut self, name: &str) {
        let parent = dns::registered(name);
        if dns::is_public(name) || is_pseudonym(parent) {
            return;
        }
        if !dns::has_public_parent(name) {
            return self.add_domain(parent);
        }
        // Of a bucket or a load balancer, the service and the region stay.
        let is_known = |suffix: &str| {
            self.entries
                .contains_key(&(suffix.to_owned(), Role::Domain))
        };
        if is_known(name)
            || name
                .match_indices('.')
                .any(|(dot, _)| is_known(&name[dot + 1..]))
        {
            return;
        }
        let labels = name[..name.len() - parent.len()].split_terminator('.');
        let own = labels
            .clone()
            .take_while(|it| dns::is_address_label(it) || is_pseudonym(it));
        let name = &name[own.map(|it| it.len() + 1).sum::<usize>()..];
        let pseudonym = self.with_labels(name, parent.to_owned(), dns::is_service_label);
        self.enter(name, Role::Domain, pseudonym);
    }

    pub(super) fn add_domain(&mut self, domain: &str) {
        let parent = dns::registered(domain);
        if is_pseudonym(parent) {
            return;
        }
        if !self.issued.contains_key(parent) {
            let pseudonym = format!("anon-domain-{:03}.example", self.next_number("domain"));
            self.issued.insert(parent.to_owned(), pseudonym);
        }
        let new_parent = self.issued[parent].clone();
        if !dns::has_public_parent(parent) {
            self.enter(parent, Role::Domain, new_parent.clone());
        }
        let pseudonym = self.with_labels(domain, new_parent, dns::is_structural);
        self.enter(domain, Role::Domain, pseudonym);
    }

    /// Puts the labels that `name` has before its registered part in front of `parent`.
    fn with_labels(&mut self, name: &str, parent: String, stays: fn(&str) -> bool) -> String {
        let labels = name[..name.len() - dns::registered(name).len()].split_terminator('.');
        labels.rev().fold(parent, |suffix, label| {
            if stays(label) || is_pseudonym(label) {
                format!("{label}.{suffix}")
            } else {
                format!("{}.{suffix}", self.label(label))
            }
        })
    }

    pub(super) fn label(&mut self, label: &str) -> String {
        self.issue(label, "name")
    }

    /// The pseudonym for the part of an e-mail address before its `@`.
    pub(super) fn user(&mut self, user: &[u8]) -> String {
        self.issue(&String::from_utf8_lossy(user).to_ascii_lowercase(), "user")
    }

    fn issue(&mut self, name: &str, kind: &'static str) -> String {
        if let Some(pseudonym) = self.issued.get(name) {
            return pseudonym.clone();
        }
        let pseudonym = format!("anon-{kind}-{:03}", self.next_number(kind));
        self.issued.insert(name.to_owned(), pseudonym.clone());
        pseudonym
    }

    fn next_number(&mut self, kind: &'static str) -> usize {
        let count = self.counts.entry(kind).or_default();
        *count += 1;
        *count
    }

    fn enter(&mut self, name: &str, role: Role, pseudonym: String) {
        let key = (name.to_owned(), role);
        if (role == Role::Kept || name != pseudonym) && !self.entries.contains_key(&key) {
            if matches!(role, Role::Domain | Role::Name) {
                self.remnants.add(name);
            }
            self.entries.insert(key, pseudonym);
            self.search = None;
        }
    }

    /// Every known name in `text`, the longest first. They may overlap.
    pub(super) fn find(&mut self, text: &[u8]) -> Vec<Found> {
        let search = self.search.get_or_insert_with(|| Search {
            automaton: AhoCorasick::builder()
                .ascii_case_insensitive(true)
                .kind(Some(AhoCorasickKind::NoncontiguousNFA))
                .build(self.entries.keys().map(|(name, _)| name))
                .expect("names that fit in memory fit the automaton"),
            entries: self
                .entries
                .iter()
                .map(|(key, new)| (key.1, new.clone()))
                .collect(),
        });
        let mut found = Vec::new();
        for hit in search.automaton.find_overlapping_iter(text) {
            let (role, pseudonym) = search.entries[hit.pattern().as_usize()].clone();
            let stands_alone = starts_word(text, hit.start()) && ends_word(text, hit.end());
            if stands_alone || (role == Role::Word && hit.len() >= MIN_EMBEDDED_WORD) {
                let range = hit.range();
                found.push(Found {
                    range,
                    role,
                    pseudonym,
                });
            }
        }
        found.sort_by_key(|it| (Reverse(it.range.len()), it.range.start));
        found
    }

    pub(super) fn mapping(&self) -> impl Iterator<Item = (String, String)> {
        let domains = self.entries.iter().filter(|(key, _)| key.1 == Role::Domain);
        let pairs = domains.map(|(key, new)| (&key.0, new)).chain(&self.issued);
        pairs.map(|(old, new)| (old.clone(), new.clone()))
    }
}

pub(super) fn is_pseudonym(name: &str) -> bool {
    name.contains("anon-") && pattern!(r"anon-[a-z]+-\d{3}").is_match(name.as_bytes())
}
