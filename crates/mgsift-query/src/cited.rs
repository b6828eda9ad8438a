//! Finds the findings that cite an object or a file.

use std::collections::HashMap;

use mgsift_diagnosis::{Evidence, Finding};
use mgsift_index::Object;

/// The evidence in each file, in the order of its bytes.
pub(crate) struct Cited<'a>(HashMap<&'a str, Vec<(&'a Evidence, &'a Finding)>>);

impl<'a> Cited<'a> {
    pub(crate) fn by(findings: impl IntoIterator<Item = &'a Finding>) -> Self {
        let mut files: HashMap<&str, Vec<(&Evidence, &Finding)>> = HashMap::new();
        for finding in findings {
            for evidence in &finding.evidence {
                let places = files.entry(&evidence.file).or_default();
                places.push((evidence, finding));
            }
        }
        for places in files.values_mut() {
            places.sort_by_key(|(evidence, _)| evidence.bytes.start);
        }
        Self(files)
    }

    pub(crate) fn in_file(&self, path: &str) -> impl Iterator<Item = &'a Finding> {
        self.places(path).iter().map(|(_, finding)| *finding)
    }

    pub(crate) fn in_object(&self, object: &Object) -> impl Iterator<Item = &'a Finding> {
        let (source, bytes) = (object.source(), object.file_range());
        let places = self.places(&source.path);
        let first_from = |at: u64| places.partition_point(|(it, _)| it.bytes.start < at);
        places[first_from(bytes.start)..first_from(bytes.end)]
            .iter()
            .filter(move |(evidence, _)| evidence.input == *source.input)
            .map(|(_, finding)| *finding)
    }

    fn places(&self, path: &str) -> &[(&'a Evidence, &'a Finding)] {
        self.0.get(path).map_or(&[], Vec::as_slice)
    }
}
