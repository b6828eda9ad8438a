//! Finds the fields that hold certificates, in objects of any kind.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use mgsift_cluster::certificates::{Details, decoded};
use mgsift_cluster::{Copies, ignition};
use mgsift_document::Node;
use mgsift_index::{Index, Object, kinds};
use rayon::prelude::*;

/// What these keys hold describes an object or repeats it.
const PASSED_OVER: [&str; 2] = ["metadata", "openAPIV3Schema"];

/// The certificates of one field or file, in their order.
pub(super) struct Contents {
    pub(super) field: String,
    pub(super) certificates: Arc<[Option<Details>]>,
}

pub(super) fn objects(index: &Index) -> Vec<(&Object, Arc<[Contents]>)> {
    let (copies, search) = (Copies::default(), Search::default());
    let read = |object: &Object| -> Arc<[Contents]> {
        copies.read(object, |text| search.within(object, text).into())
    };
    let all = Vec::from_iter(index.all_objects().filter(|it| *it.kind() != kinds::EVENT));
    let found = all.into_par_iter().map(|object| (object, read(object)));
    found.filter(|(_, fields)| !fields.is_empty()).collect()
}

pub(super) fn object(object: &Object) -> Vec<Contents> {
    Search::default().within(object, &object.raw())
}

/// Remembers what each value decodes to, since most are copies.
#[derive(Default)]
struct Search(Mutex<HashMap<String, Arc<[Option<Details>]>>>);

impl Search {
    fn within(&self, object: &Object, text: &str) -> Vec<Contents> {
        // These encode a file more than once, or compress it.
        let is_opaque = [&kinds::SECRET, &kinds::MACHINE_CONFIG].contains(&object.kind());
        let mut found = Vec::new();
        if is_opaque || Details::may_be_in(text) {
            object.glance(|root| self.below(root, root, is_opaque, &mut found));
        }
        found
    }

    fn below(&self, root: Node<'_>, node: Node<'_>, is_opaque: bool, found: &mut Vec<Contents>) {
        let mut add = |text: &str, field: &dyn Fn() -> String| {
            let certificates = self.decoded(text);
            if !certificates.is_empty() {
                found.push(Contents {
                    field: field(),
                    certificates,
                });
            }
        };
        if let Some(text) = node.as_str() {
            if Details::may_be_in(text) || (is_opaque && text.len() > 200) {
                add(text, &|| node.path_from(root).unwrap_or_default());
            }
        } else if let Some(Ok(bytes)) = node.at("contents.source").as_str().map(ignition::decode) {
            let text = String::from_utf8_lossy(&bytes);
            if Details::may_be_in(&text) {
                add(&text, &|| node.get("path").str().into());
            }
        } else {
            let fields = node.entries().filter(|(key, _)| !PASSED_OVER.contains(key));
            for child in fields.map(|(_, child)| child).chain(node.items()) {
                self.below(root, child, is_opaque, found);
            }
        }
    }

    fn decoded(&self, text: &str) -> Arc<[Option<Details>]> {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(certificates) = known().get(text) {
            return Arc::clone(certificates);
        }
        let certificates: Arc<[_]> = decoded(text).into();
        if !certificates.is_empty() {
            known().insert(text.into(), Arc::clone(&certificates));
        }
        certificates
    }
}
