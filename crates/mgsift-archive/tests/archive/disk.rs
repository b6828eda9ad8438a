//! Directories, links and pipes.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;
use std::thread;

use mgsift_archive::Input;
use tempfile::TempDir;

use crate::build::*;
use crate::harness::{Files, files, options, read, read_once, refusal};

fn unpack(files: &Files) -> TempDir {
    let directory = tempfile::Builder::new()
        .suffix(".tar.gz")
        .tempdir()
        .unwrap();
    for (name, bytes) in files {
        let path = directory.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    directory
}

fn make_fifo(path: &Path) {
    assert!(Command::new("mkfifo").arg(path).status().unwrap().success());
}

#[test]
fn a_directory_gives_the_same_files_as_its_archive() {
    let mut members = sample();
    members.extend(files([
        (
            "large.tgz",
            gzip(&tar(&files([("noise", noise(1_200_000, 1))]))),
        ),
        ("log.gz", gzip(&log(99))),
        ("unwanted", log(99)),
    ]));
    let directory = unpack(&members);
    let archive = unpack(&files([("archive", tar(&members))]));
    let expected = read(&Input::Path(archive.path().join("archive"))).files;
    assert_eq!(expected.len(), sample().len() + 2);
    read(&Input::Path(directory.path().into())).assert_clean(&expected, "directory");
}

#[test]
fn links_are_not_followed_and_pipes_are_not_opened() {
    let (directory, outside) = (unpack(&small_sample()), unpack(&small_sample()));
    let root = directory.path();
    symlink(outside.path(), root.join("out")).unwrap();
    symlink(outside.path().join("gather/a.yaml"), root.join("file")).unwrap();
    symlink("nowhere", root.join("dangling")).unwrap();
    symlink(".", root.join("loop")).unwrap();
    make_fifo(&root.join("fifo"));
    let seen = read(&Input::Path(root.into()));
    seen.assert_clean(&small_sample(), "links");
    assert_eq!(seen.walk.skipped_links, ["dangling", "file", "loop", "out"]);
    read(&Input::Path(root.join("out"))).assert_clean(&small_sample(), "a link as the argument");
}

#[test]
fn a_pipe_as_the_argument_is_read() {
    let directory = tempfile::tempdir().unwrap();
    let paths = [
        directory.path().join("pipe0"),
        directory.path().join("pipe1"),
    ];
    paths.iter().for_each(|path| make_fifo(path));
    for (input, path) in Input::from_arguments(&paths).iter().zip(&paths) {
        assert_eq!(input.size(), None);
        thread::scope(|scope| {
            scope.spawn(|| fs::write(path, piped_zip(&sample(), deflated())).unwrap());
            read_once(input, &options(2))
                .unwrap()
                .assert_clean(&sample(), "pipe");
        });
    }
}

#[test]
fn an_unreadable_path_is_refused() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("loop");
    symlink("loop", &path).unwrap();
    assert!(refusal(&Input::Path(path)).contains("loop: cannot be read: "));
}

#[test]
fn unreadable_members_are_losses() {
    let directory = unpack(&files([
        ("closed/a", log(9)),
        ("locked", log(9)),
        ("open", log(9)),
    ]));
    let set_mode = |mode: u32| {
        for name in ["closed", "locked"] {
            fs::set_permissions(
                directory.path().join(name),
                fs::Permissions::from_mode(mode),
            )
            .unwrap();
        }
    };
    set_mode(0o000);
    let is_root = fs::read(directory.path().join("locked")).is_ok();
    let seen = read(&Input::Path(directory.path().into()));
    set_mode(0o700);
    let lost: Vec<&str> = seen
        .walk
        .damage
        .iter()
        .map(|damage| damage.path.as_str())
        .collect();
    if is_root {
        assert_eq!(
            (seen.paths(), lost),
            (vec!["closed/a", "locked", "open"], vec![])
        );
    } else {
        assert_eq!(
            (seen.paths(), lost),
            (vec!["open"], vec!["closed", "locked"])
        );
    }
}
