//! Compares two objects field by field, also inside JSON and text that a string holds.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use mgsift_document::{Node, Shape, Tree};
use mgsift_index::{Object, kinds};

use super::generic::Generic;
use super::value::Value;

/// The fields that name an item of a list, so that items pair up whatever their order.
const ITEM_KEYS: [&str; 8] = [
    "name",
    "type",
    "path",
    "nodeName",
    "mountPath",
    "key",
    "containerPort",
    "port",
];
/// Fields that change by themselves, in lower case.
const VOLATILE_KEYS: [&str; 24] = [
    "uid",
    "resourceversion",
    "generation",
    "observedgeneration",
    "lastgeneration",
    "generations",
    "selflink",
    "generatename",
    "creationtimestamp",
    "holderidentity",
    "leasetransitions",
    "containerid",
    "imageid",
    "podip",
    "podips",
    "hostip",
    "hostips",
    "bootid",
    "machineid",
    "systemuuid",
    "startedat",
    "finishedat",
    "last-applied-configuration",
    "leader",
];
/// Counts and records that grow by themselves.
const VOLATILE_FIELDS: [&str; 8] = [
    "status.images",
    "status.history",
    "status.successes",
    "status.failures",
    "status.outages",
    "status.currentHour",
    "status.last24h",
    "status.requestCount",
];

pub(super) struct Difference<'a> {
    pub(super) field: String,
    /// Before and after.
    pub(super) values: [Option<Value<'a>>; 2],
    pub(super) volatile: bool,
}

pub(super) fn differences<'a>(
    objects: [&'a Object; 2],
    generics: &[Generic; 2],
) -> Vec<Difference<'a>> {
    let [before, after] = objects.map(Object::raw);
    // An object that cannot be read is reported as damage, not as having lost every field.
    if before == after || objects.iter().any(|object| object.root().is_null()) {
        return Vec::new();
    }
    let mut comparison = Comparison {
        generics,
        whole: &|_, node| Value::whole(node),
        part: &|_, node, range| Value::part(node, range),
        found: Vec::new(),
        nested: &nested,
    };
    comparison.compare("", objects.map(|object| Some(object.root())), false);
    if generics[0].is_other_cluster() && *objects[0].kind() == kinds::SECRET {
        // Two clusters share the keys of their secrets, but not the values.
        for difference in &mut comparison.found {
            difference.volatile |= difference.field.starts_with("data.")
                && difference.values.iter().all(Option::is_some);
        }
    }
    comparison.found
}

/// Compares two strings as the JSON that they hold, if they do.
fn nested<'a>(
    generics: &[Generic; 2],
    field: &str,
    outer: [Node<'a>; 2],
    volatile: bool,
) -> Option<Vec<Difference<'a>>> {
    let parse = |node: Node<'_>| {
        node.str()
            .starts_with(['{', '['])
            .then(|| Tree::parse_str(node.str()).ok())
            .flatten()
    };
    let trees = [parse(outer[0])?, parse(outer[1])?];
    let whole = |side: usize, node: Node<'_>| Value::part(outer[side], node.span());
    let part = |side: usize, node: Node<'_>, range| Value::part(outer[side], node.locate(range));
    let mut comparison = Comparison {
        generics,
        whole: &whole,
        part: &part,
        found: Vec::new(),
        nested: &|_, _, _, _| None,
    };
    comparison.compare(
        field,
        trees.each_ref().map(|tree| Some(tree.root())),
        volatile,
    );
    Some(comparison.found)
}

type Nested<'c, 'n, 'a> =
    &'c dyn Fn(&[Generic; 2], &str, [Node<'n>; 2], bool) -> Option<Vec<Difference<'a>>>;

/// Walks nodes that live for `'n`, and gives values as places in objects that live for `'a`.
struct Comparison<'c, 'n, 'a> {
    generics: &'c [Generic; 2],
    whole: &'c dyn Fn(usize, Node<'n>) -> Value<'a>,
    part: &'c dyn Fn(usize, Node<'n>, Range<usize>) -> Value<'a>,
    nested: Nested<'c, 'n, 'a>,
    found: Vec<Difference<'a>>,
}

impl<'n> Comparison<'_, 'n, '_> {
    fn compare(&mut self, field: &str, nodes: [Option<Node<'n>>; 2], volatile: bool) {
        let is_void =
            |node: &Node<'_>| node.is_null() || (node.as_str().is_none() && node.is_empty());
        let nodes = nodes.map(|node| node.filter(|node| !is_void(node)));
        match nodes.map(|node| node.map(|node| (node, node.shape()))) {
            [None, None] => {}
            [Some((_, Shape::Mapping)), Some((_, Shape::Mapping))] => {
                self.mappings(field, nodes, volatile)
            }
            // Each label and each key of a ConfigMap is a change of its own, even the first.
            [Some((_, Shape::Mapping)), None] | [None, Some((_, Shape::Mapping))]
                if !field.ends_with(']')
                    && (!field.contains('.') || field.starts_with("metadata")) =>
            {
                self.mappings(field, nodes, volatile);
            }
            [
                Some((before, Shape::Sequence)),
                Some((after, Shape::Sequence)),
            ] => self.sequences(field, [before, after], volatile),
            [Some((before, _)), Some((after, _))]
                if before.as_str().is_some() && after.as_str().is_some() =>
            {
                self.scalars(field, [before, after], volatile);
            }
            _ => self.differ(field, nodes, volatile),
        }
    }

    fn differ(&mut self, field: &str, nodes: [Option<Node<'n>>; 2], volatile: bool) {
        let values = [0, 1].map(|side| nodes[side].map(|node| (self.whole)(side, node)));
        self.found.push(Difference {
            field: field.into(),
            values,
            volatile,
        });
    }

    fn mappings(&mut self, field: &str, nodes: [Option<Node<'n>>; 2], volatile: bool) {
        let entries = nodes.map(|node| node.into_iter().flat_map(Node::entries).collect());
        for (key, pair) in self.paired(entries) {
            let inner = if field.is_empty() {
                key.to_owned()
            } else {
                format!("{field}.{key}")
            };
            let is_identity = matches!(inner.as_str(), "apiVersion" | "kind" | "metadata.name");
            if !is_identity {
                self.compare(&inner, pair, volatile || is_volatile(key, &inner, pair));
            }
        }
    }

    /// Pairs by key, and what is left by generic key.
    fn paired<'k>(
        &self,
        [before, after]: [Vec<(&'k str, Node<'n>)>; 2],
    ) -> Vec<(&'k str, [Option<Node<'n>>; 2])> {
        let mut pairs: Vec<(&str, [Option<Node<'n>>; 2])> = before
            .iter()
            .map(|(key, node)| (*key, [Some(*node), None]))
            .collect();
        let exact: HashMap<&str, usize> = before
            .iter()
            .enumerate()
            .map(|(position, (key, _))| (*key, position))
            .collect();
        let (known, new): (Vec<_>, Vec<_>) = after
            .into_iter()
            .partition(|(key, _)| exact.contains_key(key));
        for (key, node) in known {
            pairs[exact[key]].1[1] = Some(node);
        }
        let mut open: HashMap<String, Vec<usize>> = HashMap::new();
        for (position, (key, _)) in pairs
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, (_, pair))| pair[1].is_none() && !new.is_empty())
        {
            open.entry(self.generics[0].text(key))
                .or_default()
                .push(position);
        }
        for (key, node) in new {
            match open.get_mut(&self.generics[1].text(key)).and_then(Vec::pop) {
                Some(position) => pairs[position] = (key, [pairs[position].1[0], Some(node)]),
                None => pairs.push((key, [None, Some(node)])),
            }
        }
        pairs
    }

    fn sequences(&mut self, field: &str, lists: [Node<'n>; 2], volatile: bool) {
        let names_items = |key: &&str| {
            lists.iter().all(|list| {
                let mut seen = HashSet::new();
                list.items()
                    .all(|item| item.get(key).as_str().is_some_and(|name| seen.insert(name)))
            })
        };
        if let Some(key) = ITEM_KEYS.into_iter().find(names_items) {
            let named = lists.map(|list| {
                list.items()
                    .map(|item| (item.get(key).str(), item))
                    .collect()
            });
            for (name, pair) in self.paired(named) {
                self.compare(&format!("{field}[{name}]"), pair, volatile);
            }
            return;
        }
        // Items that both sides have drop out, wherever they stand.
        let spelled = [0, 1].map(|side| {
            lists[side]
                .items()
                .map(|item| (fingerprint(item), item))
                .collect()
        });
        let [before, after] = unshared(spelled);
        let generic = |side: usize, items: &[Node<'n>]| {
            items
                .iter()
                .map(|item| (self.generics[side].text(&fingerprint(*item)), *item))
                .collect()
        };
        let left = unshared([generic(0, &before), generic(1, &after)]);
        if left.iter().all(Vec::is_empty) && !before.is_empty() {
            return self.differ(field, lists.map(Some), true);
        }
        let mut left = left.map(Vec::into_iter);
        while let pair @ ([Some(_), _] | [_, Some(_)]) = left.each_mut().map(Iterator::next) {
            self.compare(&format!("{field}[]"), pair, volatile);
        }
    }

    fn scalars(&mut self, field: &str, nodes: [Node<'n>; 2], volatile: bool) {
        let texts = nodes.map(Node::str);
        if texts[0] == texts[1] {
            return;
        }
        if volatile || self.generics[0].text(texts[0]) == self.generics[1].text(texts[1]) {
            return self.differ(field, nodes.map(Some), true);
        }
        if let Some(inner) = (self.nested)(self.generics, field, nodes, volatile) {
            return self.found.extend(inner);
        }
        let known = self.found.len();
        if texts.iter().all(|text| text.trim_end().contains('\n')) {
            let lines = unshared([0, 1].map(|side| lines(texts[side], &self.generics[side])));
            for (side, ranges) in lines.into_iter().enumerate() {
                for range in ranges {
                    let mut values = [None, None];
                    values[side] = Some((self.part)(side, nodes[side], range));
                    self.found.push(Difference {
                        field: field.into(),
                        values,
                        volatile,
                    });
                }
            }
        }
        if self.found.len() == known {
            self.differ(field, nodes.map(Some), volatile);
        }
    }
}

fn is_volatile(key: &str, field: &str, pair: [Option<Node<'_>>; 2]) -> bool {
    let name = key.rsplit('/').next().unwrap_or(key).to_ascii_lowercase();
    let is_time = |node: &Node<'_>| node.as_str().and_then(mgsift_logs::parse_time).is_some();
    VOLATILE_KEYS.contains(&name.as_str())
        || VOLATILE_FIELDS.contains(&field)
        || name.ends_with("hash")
        || name.ends_with("revision")
        || (name != "deletiontimestamp" && pair.iter().flatten().all(is_time))
}

/// A value as one string, without its volatile keys.
fn fingerprint(node: Node<'_>) -> String {
    let lasting = node
        .entries()
        .filter(|(key, value)| !is_volatile(key, "", [Some(*value), None]));
    let entries = lasting.map(|(key, value)| format!("{key}:{}", fingerprint(value)));
    let parts: Vec<String> = entries.chain(node.items().map(fingerprint)).collect();
    node.as_str()
        .map_or_else(|| format!("({})", parts.join(",")), Into::into)
}

/// Each line that says something, in generic form, with its place. The bodies of certificates do not.
fn lines(text: &str, generic: &Generic) -> Vec<(String, Range<usize>)> {
    let (mut start, mut in_block) = (0, false);
    let mut lines = Vec::new();
    for line in text.split('\n') {
        in_block &= !line.contains("-----END");
        if !in_block && !line.trim().is_empty() {
            lines.push((generic.text(line.trim()), start..start + line.len()));
        }
        in_block |= line.trim_start().starts_with("-----BEGIN") && !line.contains("-----END");
        start += line.len() + 1;
    }
    lines
}

/// Of each side, the items that the other lacks or has less often.
fn unshared<T>(sides: [Vec<(String, T)>; 2]) -> [Vec<T>; 2] {
    let mut surplus: HashMap<String, [usize; 2]> = HashMap::new();
    for (side, items) in sides.iter().enumerate() {
        for (key, _) in items {
            surplus.entry(key.clone()).or_default()[1 - side] += 1;
        }
    }
    let mut side = 0;
    sides.map(|items| {
        let is_unshared = |(key, _): &(String, T)| {
            surplus.get_mut(key).is_none_or(|others| {
                let had = others[side];
                others[side] = had.saturating_sub(1);
                had == 0
            })
        };
        let left = items
            .into_iter()
            .filter(is_unshared)
            .map(|(_, item)| item)
            .collect();
        side += 1;
        left
    })
}
