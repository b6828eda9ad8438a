//! The files that tell of resources and are no objects: nodes' own lists of pods, and saved output of
//! `oc adm top`.

use std::collections::BTreeMap;
use std::io::{BufRead, Read};
use std::sync::{Mutex, PoisonError};

use mgsift_document::{Node, Text, Tree};
use mgsift_index::{LogOrigin, LogReader, Source};
use serde_json::{Value, json};

const POD_LIST: &str = "pods_info.json";
const LARGEST_FILE: u64 = 16 << 20;

/// Give it to the loader.
#[derive(Default)]
pub struct Files(Mutex<BTreeMap<String, String>>);

/// By node. Each entry is the `spec` of an item, so that it reads as a pod does.
pub(super) struct PodLists(BTreeMap<String, Tree>);

impl Files {
    /// The lists, and the texts that may hold tables.
    pub(super) fn into_parts(self) -> (PodLists, Vec<String>) {
        let (mut lists, mut tables) = (BTreeMap::new(), Vec::new());
        for (path, text) in self.0.into_inner().unwrap_or_else(PoisonError::into_inner) {
            match path
                .strip_suffix(POD_LIST)
                .and_then(|it| it.rsplit('/').nth(1))
            {
                Some(node) => lists.extend(pod_list(&text).map(|list| (node.to_owned(), list))),
                None => tables.push(text),
            }
        }
        (PodLists(lists), tables)
    }
}

/// `None` for a list that is damaged or empty, whose node then counts as incomplete.
fn pod_list(text: &str) -> Option<Tree> {
    let entries: Vec<Value> = serde_json::from_str(text)
        .ok()
        .filter(|it: &Vec<_>| !it.is_empty())?;
    let pods = Value::from_iter(entries.into_iter().map(|entry| json!({ "spec": entry })));
    Tree::parse_str(&pods.to_string()).ok()
}

impl PodLists {
    pub(super) fn has(&self, node: &str) -> bool {
        self.0.contains_key(node)
    }

    pub(super) fn pods(&self) -> impl Iterator<Item = (&str, Node<'_>)> {
        self.0
            .iter()
            .flat_map(|(node, list)| list.root().items().map(move |pod| (node.as_str(), pod)))
    }
}

impl LogReader for Files {
    /// A file in an unknown place is taken for a log.
    fn wants(&self, source: &Source, origin: &LogOrigin) -> bool {
        matches!(origin, LogOrigin::Loose) && self.wants_other(source)
    }

    fn read(&self, source: &Source, _: &LogOrigin, file: &mut dyn BufRead) {
        self.read_other(source, file);
    }

    fn wants_other(&self, source: &Source) -> bool {
        let name = source.path.rsplit('/').next().unwrap_or_default();
        name == POD_LIST
            || name
                .split(|it: char| !it.is_ascii_alphabetic())
                .any(|word| word == "top")
    }

    fn read_other(&self, source: &Source, file: &mut dyn BufRead) {
        let mut bytes = Vec::new();
        // The loader reports damage, and what came before it is still of use.
        let _ = file.take(LARGEST_FILE).read_to_end(&mut bytes);
        let text = Text::decode(bytes).as_str().to_owned();
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(source.path.to_string(), text);
    }
}
