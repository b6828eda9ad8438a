//! Every certificate of a cluster, wherever it is kept, and who uses it.

mod files;
mod held;
mod search;
mod sheet;
mod users;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use jiff::Timestamp;
use mgsift_cluster::certificates::Details;
use mgsift_engine::wording::{counted, listed};
use mgsift_index::{Clock, Index, Needs, kinds};
use serde::Serialize;

pub use self::files::Files;
pub use self::held::{Held, Judged, abridged, held_by};
use self::search::Contents;
pub use self::sheet::Depth;
use self::users::Users;
use crate::Gap;

/// The operating system's bundle has well over this many public roots, and no cluster's own has.
const PUBLIC_BUNDLE: usize = 60;

#[derive(Clone, Debug, Serialize)]
pub struct Inventory {
    /// The time against which they are judged.
    pub collected_at: Option<Timestamp>,
    /// The one that expires soonest comes first.
    pub certificates: Vec<Entry>,
    pub lacked: Vec<Gap>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    #[serde(flatten)]
    pub details: Details,
    pub state: State,
    /// Whether something that is known to use it has no later one beside it to fall back on.
    pub is_relied_on: bool,
    /// Whether it is kept only in bundles of public roots.
    pub is_public_root: bool,
    /// How many of the others name it as their issuer.
    pub issued: usize,
    pub used_by: BTreeSet<String>,
    /// Where it stands on its own and is used comes first.
    pub kept_in: Vec<Holder>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Valid,
    /// It has under 30 days and under a tenth of its life left.
    Expiring,
    Expired,
    NotYetValid,
    /// The input has no time.
    Unknown,
}

/// A field of an object, or a file.
#[derive(Clone, Debug, Serialize)]
pub struct Holder {
    /// `File` for a file.
    pub kind: String,
    pub namespace: String,
    pub name: String,
    /// Its path in the object. For a MachineConfig, the file that it writes.
    pub field: String,
    pub file: String,
    /// How many certificates are there in all.
    pub certificates: usize,
    /// Whether it is the first of a chain, and not a member of a trust bundle.
    pub is_own: bool,
    pub is_used: bool,
}

/// Any kind may hold a certificate.
pub fn needs() -> Needs {
    Needs::default().every_kind()
}

/// `files` has those that are no objects, if it was given to the loader.
pub fn inventory(index: &Index, files: Files) -> Inventory {
    let now = index.clock().and_then(Clock::collected_at);
    let users = Users::new(index);
    let mut register = Register {
        now,
        entries: BTreeMap::new(),
        unreadable: Vec::new(),
    };
    for (object, fields) in search::objects(index) {
        let users = users.of(object);
        for contents in fields.iter() {
            let names = [
                object.kind().name(),
                object.namespace(),
                object.name(),
                &object.source().path,
            ];
            register.add(names, contents, &users);
        }
    }
    for (path, contents) in files.into_sorted() {
        register.add(["File", "", &path, &path], &contents, &BTreeSet::new());
    }
    let mut certificates = Vec::from_iter(register.entries.into_values());
    let mut issued: HashMap<String, usize> = HashMap::new();
    for details in certificates
        .iter()
        .map(|it| &it.details)
        .filter(|it| it.issuer != it.subject)
    {
        *issued.entry(details.issuer.clone()).or_default() += 1;
    }
    for entry in &mut certificates {
        entry.issued = issued
            .get(&entry.details.subject)
            .copied()
            .filter(|_| entry.details.is_ca)
            .unwrap_or(0);
        entry.kept_in.sort_by_key(|it| {
            (
                it.kind != "Secret" || !it.is_own,
                !it.is_used,
                it.certificates,
            )
        });
    }
    let mut lacked = Vec::from_iter(
        Gap::of_kind(index, &kinds::SECRET)
            .map(|gap| Gap::new(gap.what, "oc adm inspect namespace/NAME")),
    );
    if index.objects(&kinds::POD).is_empty() {
        lacked.push(Gap::new(
            "the pods, which show who uses a certificate",
            "oc adm must-gather",
        ));
    }
    if now.is_none() {
        lacked.push(Gap::lasting(
            "the time of the collection, so none is called expired",
        ));
    }
    if !register.unreadable.is_empty() {
        let (count, places) = (
            counted(register.unreadable.len(), "certificate"),
            listed(BTreeSet::from_iter(register.unreadable), 3),
        );
        lacked.push(Gap::lasting(format!(
            "{count} that cannot be parsed, in {places}"
        )));
    }
    Inventory {
        collected_at: now,
        certificates,
        lacked,
    }
}

struct Register {
    now: Option<Timestamp>,
    entries: BTreeMap<Details, Entry>,
    unreadable: Vec<String>,
}

impl Register {
    fn add(
        &mut self,
        [kind, namespace, name, file]: [&str; 4],
        contents: &Contents,
        users: &BTreeSet<String>,
    ) {
        let members = &contents.certificates;
        let latest = members
            .iter()
            .flatten()
            .map(|it| it.certificate.not_after)
            .max();
        let first = members.first().and_then(Option::as_ref);
        let is_chain = contents.field.ends_with("tls.crt")
            || first.is_some_and(|it| !it.is_ca && members.len() < PUBLIC_BUNDLE);
        for (position, member) in members.iter().enumerate() {
            let Some(details) = member else {
                self.unreadable.push(format!(
                    "{kind} {}",
                    format!("{namespace}/{name}").trim_start_matches('/')
                ));
                continue;
            };
            if !self.entries.contains_key(details) {
                self.entries
                    .insert(details.clone(), Entry::new(details, self.now));
            }
            let Some(entry) = self.entries.get_mut(details) else {
                continue;
            };
            let is_own = is_chain && position == 0;
            let counts = if is_chain {
                is_own
            } else {
                Some(details.certificate.not_after) == latest
            };
            entry.is_relied_on |= counts && !users.is_empty();
            entry.is_public_root &= members.len() >= PUBLIC_BUNDLE;
            // The users of a chain's leaf are not those of its issuer.
            if is_own || !is_chain {
                entry.used_by.extend(users.iter().cloned());
            }
            entry.kept_in.push(Holder {
                kind: kind.into(),
                namespace: namespace.into(),
                name: name.into(),
                field: contents.field.clone(),
                file: file.into(),
                certificates: members.len(),
                is_own,
                is_used: !users.is_empty(),
            });
        }
    }
}

impl Entry {
    fn new(details: &Details, now: Option<Timestamp>) -> Self {
        let certificate = &details.certificate;
        let state = match now {
            None => State::Unknown,
            Some(now) if certificate.not_after < now => State::Expired,
            Some(now) if certificate.not_before > now => State::NotYetValid,
            Some(now) if certificate.is_ending(now) => State::Expiring,
            Some(_) => State::Valid,
        };
        Self {
            details: details.clone(),
            state,
            is_relied_on: false,
            is_public_root: true,
            issued: 0,
            used_by: BTreeSet::new(),
            kept_in: Vec::new(),
        }
    }
}
