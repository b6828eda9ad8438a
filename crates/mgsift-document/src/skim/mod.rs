//! Finds the documents and list items of a text, with a few fields of each.
//!
//! Damage costs as little as it can: a list loses only the items that are cut or broken, a single
//! object only its broken lines. Shell prompts and warnings around the data are not damage.
//!
//! Regular YAML is checked only where the probe looks, and at its end. Damage elsewhere shows when
//! the part is parsed.

mod chatter;
mod json;
mod mend;
mod yaml;

use std::sync::Arc;

use crate::arena::{Arena, Kind, Slots};
use crate::error::Fault;
use crate::want::Want;
use crate::{Error, ErrorKind, Limits, Node, Part, Strategy, Text, Tree, lanes};

/// Damage beyond this many places is counted, not listed.
const MAX_LISTED_DAMAGE: usize = 20;

/// What to look for.
#[derive(Clone, Copy, Debug)]
pub struct Probe<'a> {
    /// The root key that holds the items of a list.
    pub list_key: &'a str,
    /// The paths of the values to read in each document and item.
    pub fields: &'a [&'a [&'a str]],
    /// For the first and the second key of a path, and each length: one bit for each such field.
    by_length: [[u64; LENGTHS]; 2],
}

const LENGTHS: usize = 32;

impl<'a> Probe<'a> {
    /// Takes at most 64 fields.
    pub const fn new(list_key: &'a str, fields: &'a [&'a [&'a str]]) -> Self {
        let mut by_length = [[0; LENGTHS]; 2];
        let mut at = 0;
        while at < 2 * fields.len() {
            let (field, depth) = (at / 2, at % 2);
            if depth < fields[field].len() {
                by_length[depth][fields[field][depth].len() % LENGTHS] |= 1 << field;
            }
            at += 1;
        }
        Self {
            list_key,
            fields,
            by_length,
        }
    }

    /// The fields that have `key` at this depth of their path. Every key of a text is looked up.
    #[inline]
    pub(crate) fn paths_with(
        &self,
        depth: usize,
        key: &[u8],
    ) -> impl Iterator<Item = &'a [&'a str]> {
        let mut left = self.by_length[depth][key.len() % LENGTHS];
        let alike = std::iter::from_fn(move || {
            let field = self.fields.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(*field)
        });
        alike.filter(move |path| lanes::are_equal(path[depth].as_bytes(), key))
    }
}

/// A document or an item, not yet parsed.
#[derive(Clone, Debug)]
pub struct Head {
    pub part: Part,
    slot: usize,
}

/// A document whose root is a mapping or a sequence.
#[derive(Debug)]
pub struct Skimmed {
    pub head: Head,
    /// The items that are mappings, if the root is a sequence, or its list key holds one or null.
    pub items: Option<Vec<Head>>,
    /// False if the document was cut or damaged.
    pub whole: bool,
    outline: Tree,
}

impl Skimmed {
    /// What the skim read of the document or of one of its items. The probed fields are whole.
    /// The mapping above one has its span and its keys. Anything else may read as missing or null.
    pub fn outline(&self, head: &Head) -> Node<'_> {
        Node::alone(&self.outline, head.slot)
    }
}

#[derive(Debug)]
pub struct Skim {
    pub documents: Vec<Skimmed>,
    /// What was lost, in the order of the text.
    pub damage: Vec<Error>,
}

/// Finds the documents of `text`, which may be YAML or JSON.
pub fn skim(text: &Arc<Text>, probe: &Probe<'_>, limits: Limits) -> Skim {
    let mut skimmer = Skimmer::new(text, probe, limits);
    match Arena::check_size(text.as_str()) {
        Err(fault) => skimmer.report(fault),
        Ok(()) if skimmer.starts_as_json() => skimmer = skimmer.json_or_flow_yaml(),
        Ok(()) => skimmer.yaml_stream(),
    }
    let mut faults = skimmer.faults;
    faults.sort_by_key(|fault| fault.position);
    faults.extend(
        skimmer
            .unlisted
            .map(|(position, count)| ErrorKind::MoreDamage { count }.at(position)),
    );
    Skim {
        documents: skimmer.documents,
        damage: faults
            .into_iter()
            .map(|fault| fault.into_error(text))
            .collect(),
    }
}

struct Skimmer<'t, 'p> {
    text: &'t Arc<Text>,
    source: &'t str,
    probe: &'p Probe<'p>,
    limits: Limits,
    alias_nodes: usize,
    documents: Vec<Skimmed>,
    faults: Vec<Fault>,
    /// The position of the first fault that is not listed, and their number.
    unlisted: Option<(usize, usize)>,
}

impl<'t, 'p> Skimmer<'t, 'p> {
    fn new(text: &'t Arc<Text>, probe: &'p Probe<'p>, limits: Limits) -> Self {
        Skimmer {
            text,
            source: text.as_str(),
            probe,
            limits,
            alias_nodes: 0,
            documents: Vec::new(),
            faults: Vec::new(),
            unlisted: None,
        }
    }

    fn want(&self) -> Want<'p> {
        match self.limits.strategy {
            Strategy::Fast => Want::Document(self.probe),
            Strategy::Plain => Want::All,
        }
    }

    fn report(&mut self, fault: Fault) {
        if self.faults.len() < MAX_LISTED_DAMAGE {
            self.faults.push(fault);
        } else {
            self.unlisted.get_or_insert((fault.position, 0)).1 += 1;
        }
    }

    fn fault_count(&self) -> usize {
        self.faults.len() + self.unlisted.map_or(0, |(_, count)| count)
    }

    /// The slot that holds the items, if the document is a list.
    fn list(&self, arena: &Arena) -> Option<usize> {
        let is_list = |&index: &usize| {
            arena.slots[index].kind == Kind::Sequence || arena.is_null(self.source, index)
        };
        Some(arena.get(self.source, 0, self.probe.list_key).unwrap_or(0)).filter(is_list)
    }

    /// Records the document in `arena`, given the way to make a part of a slot.
    fn accept(&mut self, arena: Arena, whole: bool, part: impl Fn(&Arena, usize) -> Part) {
        let head = |slot: usize| Head {
            part: part(&arena, slot),
            slot,
        };
        let items = self.list(&arena).map(|list| {
            arena
                .items(list)
                .filter(|&item| arena.slots[item].kind == Kind::Mapping)
                .map(head)
                .collect()
        });
        self.documents.push(Skimmed {
            head: head(0),
            items,
            whole,
            outline: Tree::new(self.text, arena),
        });
    }
}
