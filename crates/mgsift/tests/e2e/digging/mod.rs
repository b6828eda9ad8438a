//! `logs`, `grep`, `timeline`, `errors`, `diff` and `sweep`.

mod diff;
mod errors;
mod grep;
mod logs;
mod safety;
mod sweep;
mod timeline;

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Run, mgsift};

fn lab(name: &str) -> String {
    format!("testdata/lab/{name}.tar.gz")
}

/// A gather that was collected at noon on 2024-05-02.
pub(crate) struct Gather(TempDir);

impl Gather {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().expect("a directory"))
            .file("timestamp", "2024-05-02 12:00:00.0 +0000 UTC m=+0.1\n")
    }

    pub(crate) fn file(self, path: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap_or(Path::new(""))).expect("directories");
        fs::write(path, content).expect("a file");
        self
    }

    /// A file of the container `main` in the namespace `shop`.
    pub(crate) fn log(self, pod: &str, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.file(
            &format!("namespaces/shop/pods/{pod}/main/main/logs/{name}"),
            content,
        )
    }

    /// The whole list of a core kind in `shop`. Each item is its metadata and its other fields, in flow style.
    pub(crate) fn list(self, kind: &str, items: &[(&str, &str)]) -> Self {
        let item = |(metadata, rest): &(&str, &str)| {
            format!(
                "- {{apiVersion: v1, kind: {kind}, metadata: {{namespace: shop, {metadata}}}, {rest}}}\n"
            )
        };
        let items = if items.is_empty() {
            " []\n".into()
        } else {
            format!("\n{}", String::from_iter(items.iter().map(item)))
        };
        let text = format!("apiVersion: v1\nitems:{items}kind: {kind}List\nmetadata: {{}}\n");
        self.file(
            &format!("namespaces/shop/core/{}s.yaml", kind.to_lowercase()),
            text,
        )
    }

    pub(crate) fn path(&self) -> &str {
        self.0.path().to_str().expect("a path in UTF-8")
    }

    /// Runs a command whose words are separated by spaces.
    pub(crate) fn run(&self, command: &str) -> Run {
        mgsift(command.split(' ').chain(["--from", self.path()]))
    }
}

/// Lines as the kubelet serves them, from pairs of a time of day and a text.
pub(crate) fn stamped(lines: &[(&str, &str)]) -> String {
    lines
        .iter()
        .map(|(time, text)| format!("2024-05-02T{time}.000000000Z {text}\n"))
        .collect()
}

/// One field of each item of an array.
fn column<'a>(items: &'a Value, field: &str) -> Vec<&'a str> {
    let items = items.as_array().expect("an array").iter();
    items
        .map(|item| item[field].as_str().unwrap_or_default())
        .collect()
}
