//! Walks an input and keeps all that the visitor saw.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Mutex;

use mgsift_archive::{File, Input, Limits, Options, Visitor, Walk, walk};

pub(crate) type Files = Vec<(String, Vec<u8>)>;

#[derive(Default, PartialEq)]
pub(crate) struct Seen {
    /// Sorted.
    pub(crate) files: Files,
    /// The files whose reader ended in an error, sorted.
    pub(crate) failed: Vec<String>,
    pub(crate) walk: Walk,
}

impl Seen {
    pub(crate) fn paths(&self) -> Vec<&str> {
        self.files.iter().map(|(path, _)| path.as_str()).collect()
    }

    pub(crate) fn content(&self, path: &str) -> &[u8] {
        &self.files.iter().find(|file| file.0 == path).unwrap().1
    }

    pub(crate) fn damage(&self) -> Vec<String> {
        let damage = self.walk.damage.iter();
        damage
            .map(|damage| format!("{}: {}", damage.path, damage.message))
            .collect()
    }

    #[track_caller]
    pub(crate) fn assert_clean(&self, expected: &Files, case: &str) {
        assert_eq!(self.damage(), [""; 0], "{case}");
        assert_eq!(self.failed, [""; 0], "{case}");
        let paths: Vec<&str> = expected.iter().map(|(path, _)| path.as_str()).collect();
        assert_eq!(self.paths(), paths, "{case}");
        assert!(self.files == *expected, "{case}: content differs");
    }
}

/// Wants every file but those with `unwanted` in their path.
#[derive(Default)]
struct Collector(Mutex<Seen>);

impl Visitor for Collector {
    fn wants(&self, path: &str) -> bool {
        !path.contains("unwanted")
    }

    fn visit(&self, file: File<'_>) -> ControlFlow<()> {
        let first = file.reader.fill_buf().map_or(0, <[u8]>::len);
        let mut bytes = Vec::new();
        let read = file.reader.read_to_end(&mut bytes);
        // A failed assertion here surfaces as damage.
        match bytes.len() {
            small @ ..=0x4_0000 => {
                assert_eq!(first, small, "the first buffer is not the whole file")
            }
            _ => assert!(first >= 8192, "the first buffer is short"),
        }
        let mut seen = self.0.lock().unwrap();
        seen.failed.extend(read.err().map(|_| file.path.clone()));
        seen.files.push((file.path, bytes));
        ControlFlow::Continue(())
    }
}

pub(crate) fn options(threads: usize) -> Options {
    Options {
        threads: NonZeroUsize::new(threads).unwrap(),
        ..Options::default()
    }
}

pub(crate) fn bytes(name: &str, bytes: Vec<u8>) -> Input {
    let name = name.to_owned();
    Input::Bytes { name, bytes }
}

pub(crate) fn files<const N: usize>(files: [(&str, Vec<u8>); N]) -> Files {
    files.map(|(path, bytes)| (path.to_owned(), bytes)).into()
}

pub(crate) fn folder(files: Files) -> Input {
    let name = "folder".to_owned();
    Input::Files { name, files }
}

#[track_caller]
pub(crate) fn read(input: &Input) -> Seen {
    try_read(input, Limits::default()).unwrap()
}

/// The message of an input that is refused.
#[track_caller]
pub(crate) fn refusal(input: &Input) -> String {
    try_read(input, Limits::default())
        .map(|seen| seen.damage())
        .unwrap_err()
}

#[track_caller]
pub(crate) fn try_read(input: &Input, limits: Limits) -> Result<Seen, String> {
    let [alone, shared] = [1, 3].map(|threads| {
        read_once(
            input,
            &Options {
                limits,
                ..options(threads)
            },
        )
    });
    assert!(
        alone == shared,
        "the thread count changed the result: {:?}",
        [&alone, &shared].map(|result| result.as_ref().map(|seen| (seen.paths(), seen.damage())))
    );
    alone
}

pub(crate) fn read_once(input: &Input, options: &Options) -> Result<Seen, String> {
    let collector = Collector::default();
    let walk = walk(input, options, &collector).map_err(|error| error.to_string())?;
    assert!(
        walk.damage
            .iter()
            .all(|damage| !damage.message.contains("internal error")),
        "{walk:?}"
    );
    if let Some(size) = input.size().filter(|_| walk.damage.is_empty()) {
        assert_eq!(options.progress.bytes(), size);
    }
    let mut seen = collector.0.into_inner().unwrap();
    seen.files.sort();
    seen.failed.sort();
    for path in &seen.failed {
        assert!(
            walk.damage.iter().any(|damage| damage.path == *path),
            "{path} failed without damage"
        );
    }
    Ok(Seen { walk, ..seen })
}
