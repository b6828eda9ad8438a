//! Runs the command, and finds or writes its inputs.

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};
use tempfile::TempDir;

/// The repository's root, in which every command runs.
pub(crate) fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The lab's archives, and the texts of the founding incidents.
pub(crate) fn samples() -> impl Iterator<Item = PathBuf> {
    let list = |folder| std::fs::read_dir(root().join("testdata").join(folder)).expect("samples");
    let entries = ["lab", "incidents"].into_iter().flat_map(list);
    entries
        .map(|entry| entry.expect("a readable entry").path())
        .filter(|path| path.extension().is_some_and(|extension| extension != "py"))
}

/// A real archive, for tests that are marked ignored.
pub(crate) fn corpus(name: &str) -> PathBuf {
    let folder =
        std::env::var_os("MGSIFT_CORPUS").expect("MGSIFT_CORPUS names the folder of real archives");
    root().join(folder).join(name)
}

/// Maps on every core, for a long test that would otherwise end alone. Rayon's threads will not do:
/// the work may wait for a server that needs them.
pub(crate) fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let worker = || {
        let positions = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let done = positions.map_while(|position| Some((position, work(items.get(position)?))));
        done.collect::<Vec<_>>()
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut results: Vec<(usize, R)> = std::thread::scope(|scope| {
        let workers = Vec::from_iter((0..cores).map(|_| scope.spawn(worker)));
        let joined = workers.into_iter().map(|it| it.join());
        joined.flat_map(|it| it.expect("no panic")).collect()
    });
    results.sort_by_key(|(position, _)| *position);
    results.into_iter().map(|(_, result)| result).collect()
}

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in {self:?}"))
    }
}

pub(crate) fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mgsift"));
    command
        .current_dir(root())
        .env_remove("MGSIFT_FROM")
        .env_remove("MGSIFT_NAMESPACE")
        .env_remove("RUST_BACKTRACE");
    command
}

pub(crate) fn mgsift(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Run {
    run(command().args(arguments), b"")
}

/// Runs a command with `input` on its standard input.
pub(crate) fn run(command: &mut Command, input: &[u8]) -> Run {
    let piped = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = piped.spawn().expect("the command starts");
    let mut stdin = child.stdin.take().expect("a pipe");
    let output = std::thread::scope(|scope| {
        // The command may refuse its input without reading it all.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().expect("the command ends")
    });
    let text = |bytes| String::from_utf8(bytes).expect("output in UTF-8");
    Run {
        code: output.status.code().expect("an exit code, not a signal"),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// Its name lacks `Zq`. Outputs name their inputs, and tests look in them for secrets that start so.
pub(crate) fn empty_folder() -> TempDir {
    loop {
        let directory = TempDir::new().expect("a directory");
        let name = directory.path().file_name().expect("a name");
        if !name.to_string_lossy().contains("Zq") {
            return directory;
        }
    }
}

/// Writes files into a new directory.
pub(crate) fn folder(
    files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
) -> TempDir {
    let directory = empty_folder();
    for (path, content) in files {
        let path = directory.path().join(path);
        std::fs::create_dir_all(path.parent().expect("a parent")).expect("its directories");
        std::fs::write(path, content).expect("a written file");
    }
    directory
}

/// A directory with one rule, `mine`.
pub(crate) fn rule(select: Value, finding: Value) -> TempDir {
    let rule = json!({
        "format": 1, "id": "mine", "title": "Mine", "severity": "warning", "explanation": "Mine.",
        "remedy": "Mend it.", "reads": ["ConfigMap"], "select": select, "finding": finding,
        "tests": [
            {"name": "fires", "paste": "x", "expect": "warning"},
            {"name": "quiet", "paste": "y", "expect": "quiet"},
        ],
    });
    folder([(
        "mine.yaml",
        serde_yaml::to_string(&rule).expect("a rule as YAML"),
    )])
}
