//! A partial object says nothing that its YAML does not, and lacks nothing that it claims to show.

use std::collections::BTreeSet;

use mgsift_archive::Input;
use mgsift_document::Node;
use mgsift_index::{Index, Object, kinds, time_of};

use super::{load, load_text};
use crate::support::{mgsift, root};

/// Fields that text gives in another spelling, or only as a likely value.
const INEXACT: [&str; 18] = [
    "apiVersion",
    "metadata.annotations",
    "metadata.creationTimestamp",
    "metadata.ownerReferences.apiVersion",
    "status.readyReplicas",
    "status.numberReady",
    "spec.scaleTargetRef.apiVersion",
    "endpoints.targetRef.apiVersion",
    "status.conditions.reason",
    ".args",
    ".command",
    ".env.value",
    ".imageID",
    "tatuses.image",
    ".state.waiting.message",
    ".terminated.message",
    ".restartCount",
    "data.",
];

/// Each scalar with its path, without positions in lists. Times and empty values are left out.
fn leaves(node: Node<'_>, path: &str, found: &mut BTreeSet<(String, String)>) {
    for item in node.items() {
        leaves(item, path, found);
    }
    for (key, value) in node.entries() {
        leaves(
            value,
            format!("{path}.{key}").trim_start_matches('.'),
            found,
        );
    }
    let is_inexact = INEXACT
        .iter()
        .any(|it| path.starts_with(it) || (!it.ends_with('.') && path.ends_with(it)));
    if !matches!(node.str(), "" | "0" | "false") && time_of(node).is_none() && !is_inexact {
        found.insert((path.into(), node.str().trim().into()));
    }
}

/// How the partial objects differ from the whole ones, and how many were compared.
pub(super) fn differences(partial: &Index, whole: &Index) -> (Vec<String>, usize) {
    let (mut differences, mut count) = (Vec::new(), 0);
    for object in partial
        .all_objects()
        .filter(|it| *it.kind() != kinds::EVENT)
    {
        let Some(original) = whole.get(object.kind(), object.namespace(), object.name()) else {
            differences.push(format!("{object} is made up"));
            continue;
        };
        let [read, truth] = [object, original].map(|object: &Object| {
            let mut found = BTreeSet::new();
            leaves(object.root(), "", &mut found);
            found
        });
        // A cell ends at the first line break of its value.
        let uncut = read.difference(&truth).filter(|it| !it.1.ends_with("..."));
        let wrong = uncut.map(|it| ("says", it));
        let is_lacking = |path: &str| !read.iter().any(|it| it.0 == path && it.1.ends_with("..."));
        let missed = truth
            .difference(&read)
            .filter(|it| object.shows(&it.0) && is_lacking(&it.0))
            .map(|it| ("lacks", it));
        differences.extend(
            wrong
                .chain(missed)
                .map(|(how, (path, value))| format!("{object} {how} {path}: {value}")),
        );
        count += 1;
    }
    (differences, count)
}

fn recorded(name: &str) -> Vec<u8> {
    std::fs::read(root().join("testdata/transcripts").join(name)).expect("a recording")
}

fn assert_faithful(partial: &Index, objects: usize) {
    let whole = load(Input::Path(
        root().join("testdata/transcripts/objects.yaml"),
    ));
    let (differences, count) = differences(partial, &whole);
    assert!(differences.is_empty(), "{differences:#?}");
    assert_eq!((count, partial.events().len()), (objects, 1));
}

fn without_prompts(session: &str) -> String {
    session
        .split_inclusive('\n')
        .filter(|line| !line.starts_with("$ "))
        .collect()
}

#[test]
fn descriptions_agree_with_their_objects() {
    assert_faithful(&load_text(recorded("describe.txt")), 33);
}

#[test]
fn rows_agree_with_their_objects() {
    assert_faithful(&load_text(recorded("get.txt")), 30);
}

#[test]
fn a_description_tells_its_kind_without_a_prompt() {
    let session = String::from_utf8(recorded("describe.txt")).expect("UTF-8");
    assert_faithful(&load_text(without_prompts(&session)), 33);
}

#[test]
fn a_session_reads_the_same_however_it_was_saved() {
    let session =
        String::from_utf8([recorded("get.txt"), recorded("describe.txt")].concat()).expect("UTF-8");
    let coloured = session
        .replace("$ oc", "\x1b]0;me\x07\x1b[1;32mme@host\x1b[0m:~$ oc")
        .replace("False", "\x1b[31mFalse\x1b[m");
    let utf16 = "\u{feff}"
        .encode_utf16()
        .chain(session.encode_utf16())
        .flat_map(u16::to_le_bytes);
    let forms = [
        coloured.into_bytes(),
        session.replace('\n', "\r\n").into_bytes(),
        utf16.collect(),
    ];
    let objects = |index: &Index| {
        index
            .all_objects()
            .map(|it| it.root().to_json())
            .collect::<Vec<_>>()
    };
    let expected = objects(&load_text(session.as_str()));
    for form in forms {
        let index = load_text(form);
        assert_eq!(objects(&index), expected);
        let pod = &index.objects(&kinds::POD)[0];
        let name = pod.at("spec.containers.0.env.2.valueFrom.secretKeyRef.name");
        assert_eq!(&name.source().as_str()[name.span()], "db");
    }
}

#[test]
fn no_cut_or_garbled_session_panics() {
    let session = [recorded("get.txt"), recorded("describe.txt")].concat();
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..150 {
        let start = random.usize(..session.len() - 4000);
        let mut piece = [
            b"$ oc get pods\nNo resources found\n",
            &session[start..start + 4000],
        ]
        .concat();
        for _ in 0..random.usize(..40) {
            let at = random.usize(33..piece.len() - 8);
            let litter = ["", "\n", " ", ":", "é", "\t", "/", "(", "\x1b[m"][random.usize(..9)];
            piece.splice(at..at + random.usize(..8), litter.bytes());
        }
        for object in load_text(piece).all_objects() {
            assert_eq!(object.at("metadata.name").str(), object.name());
        }
    }
}

#[test]
fn a_bundle_keeps_what_was_not_shown_unknown() {
    let folder = tempfile::tempdir().expect("a folder");
    let (row, bundle) = (
        folder.path().join("row.txt"),
        folder.path().join("b.tar.gz"),
    );
    std::fs::write(&row, "web-0   0/1   OOMKilled   7 (2m ago)   40m\n").expect("a file");
    mgsift([
        "bundle".as_ref(),
        row.as_os_str(),
        "--to".as_ref(),
        bundle.as_os_str(),
    ]);
    let report = mgsift([bundle.as_os_str(), "-o".as_ref(), "json".as_ref()]).json();
    assert_eq!(
        report["findings"][0]["title"],
        "A container of Pod web-0 is killed for running out of memory"
    );
}
