//! What the skim finds, in sound and in damaged files.

use mgsift_document::differential::PROBE;
use mgsift_document::{Head, Limits, ParseOptions, Strategy, Tree, skim};
use serde_json::json;

use crate::{check, text};

/// Writes each document as its kind, its items' kinds in brackets, and `!` unless it is whole.
/// Each damaged line follows, as `@line`. An absent kind is `_`.
fn outline(source: &str, strategy: Strategy) -> String {
    let text = text(source);
    let found = skim(
        &text,
        &PROBE,
        Limits {
            strategy,
            ..Limits::default()
        },
    );
    let documents = found.documents.iter().map(|document| {
        let kind = |head: &Head| document.outline(head).get("kind").as_str().unwrap_or("_");
        let items = document
            .items
            .as_ref()
            .map(|items| items.iter().map(kind).collect::<Vec<_>>().join(","));
        let items = items.map_or(String::new(), |items| format!("[{items}]"));
        format!(
            "{}{items}{}",
            kind(&document.head),
            if document.whole { "" } else { "!" }
        )
    });
    let damage = found.damage.iter().map(|error| format!("@{}", error.line));
    documents.chain(damage).collect::<Vec<_>>().join(" ")
}

fn run(cases: &[(&str, &str)]) {
    let mut failures = Vec::new();
    for (source, expected) in cases {
        for source in [source.to_string(), source.replace('\n', "\r\n")] {
            let found =
                [Strategy::Fast, Strategy::Plain].map(|strategy| outline(&source, strategy));
            if found != [*expected; 2] {
                failures.push(format!("{source:?} gives {found:?}, not {expected:?}"));
            }
            check(&text(source));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn sound_yaml() {
    run(&[
        ("", ""),
        ("\"a value\"\n", ""),
        (
            "---\nitems:\n- kind: A\n  spec:\n  - kind: X\n- 3\n- kind: 'B'\nkind: L\n",
            "L[A,B]",
        ),
        (
            "kind: L\nitems:\n  # first\n  - kind: A\n\n  -\n    kind: B # second\n",
            "L[A,B]",
        ),
        (
            "items: null\nkind: L\n---\nitems: []\n---\nitems: 3\n",
            "L[] _[] _",
        ),
        ("- kind: A\n- {kind: B}\n", "_[A,B]"),
        ("{kind: L, items: [{kind: A}, kind: B]}\n", "L[A,B]"),
        (
            "items:\n- kind: A\n  x:\n    y: &k B\n- x:\n    y: *k\n  kind: C\n- kind: *k\n",
            "_[A,C,B]",
        ),
        (
            "%YAML 1.2\n---\nkind: A\n...\n---\n---\nkind: B\n--- # c\nkind: C",
            "A B C",
        ),
        ("\u{feff}kind: A\nkind: B\n", "B"),
        ("  items:\n  - kind: A\n  kind: L\n", "L[A]"),
        ("data: |\n  ---\n  kind: X\n  error: no\nkind: A\n", "A"),
        ("? x\n: y\n? kind\n: A\n", "A"),
    ]);
}

#[test]
fn sound_json() {
    run(&[
        (
            r#"{"items":[{"kind":"A"},1,{"x":{"kind":"X"},"k\u0069nd":"B"}],"kind":"L"}"#,
            "L[A,B]",
        ),
        ("{\n\t\"items\": null\n}\n", "_[]"),
        ("[\n{\"kind\":\"A\"},\n{\"kind\":\"B\"}\n]", "_[A,B]"),
        (
            "{\"kind\":\"A\"}{\"kind\":\"B\"}\n{\"kind\":\"C\"}\n",
            "A B C",
        ),
        ("{\"kind\":\"A\"}\n---\n{\"kind\":\"B\"}\n", "A B"),
    ]);
}

#[test]
fn prompts_and_warnings_are_not_damage() {
    run(&[
        (
            "Warning: v1 ComponentStatus is deprecated\nitems:\n- kind: A\nkind: L\n",
            "L[A]",
        ),
        (
            "[me@host ~]$ oc get a -o yaml\nkind: A\n[me@host ~]$ oc get b\nkind: B\n[me@host ~]$ ",
            "A B",
        ),
        (
            "W1024 14:42:19.754299 1 a.go:5] slow: yes\n---\nkind: A\n",
            "A",
        ),
        (
            "items:\n- x: 1\nWarning: late\n  kind: A\nkind: L\n",
            "L[A]",
        ),
        ("$ oc get a -o json\n{\"kind\": \"A\"}\n$ \n", "A"),
        ("```yaml\nkind: A\n```\n", "A"),
    ]);
}

#[test]
fn damaged_yaml() {
    run(&[
        (
            "items:\n- kind: A\n- kind: B\n  x:\n    y: \"cut\n      he",
            "_[A]! @5",
        ),
        (
            "items:\n- kind: A\n- kind: B\n  x:\n    y: 1\n    ke",
            "_[A]! @6",
        ),
        ("items:\n- kind: A\n- kind: B\n  x:\n    ke", "_[A]! @5"),
        (
            "items:\n- kind: A\n- kind: B\n  x:\n  - y: 1\n  - ke",
            "_[A]! @6",
        ),
        ("items:\n- kind: A\n- ki", "_[A]! @3"),
        ("items:\n- kind: A\nki", "_[A]! @3"),
        ("kind: A\nstatus:\n  a: 1\n  b: 'cut", "A! @4"),
        ("kind: A\nstatus:\n  ph", "A! @3"),
        ("kind: A\nerror: the server is gone\n", "A! @2"),
        (
            "items:\n- kind: A\nkind: L\nError from server (Forbidden): no: way\n",
            "L[A]! @4",
        ),
        ("kind: A\nsomething went wrong\n", "A! @2"),
        (
            "items:\n- kind: A\n- kind: B: C\n- kind: D\nkind: L\n",
            "L[A,D]! @3",
        ),
        (
            "items:\n- kind: A\n- kind: B\n@junk\n  x: 1\n- kind: C\nkind: L\n",
            "L[A,C]! @4",
        ),
        (
            "items:\n- kind: A\n- kind: B\njunk: x\n- kind: C\nkind: L\n",
            "L[A,C]! @4",
        ),
        ("kind: A\n---\n{{{\n---\nkind: C\n", "A C @3"),
        ("    x: 1\n  y: 2\nkind: A\n", "A! @1"),
        ("<html>\n<body>\n", "@1"),
    ]);
}

#[test]
fn damaged_json() {
    run(&[
        (
            r#"{"kind":"L","items":[{"kind":"A"},{"kind":"B","x":"cu"#,
            "L[A]! @1",
        ),
        (r#"[{"kind":"A"},{"kind":"B"}"#, "_[A,B]! @1"),
        (r#"{"kind":"A","x":{"y":"cu"#, "A! @1"),
        (
            r#"[{"kind":"A"},{"kind":"B" "x":{}},{"kind":"C"}]"#,
            "_[A,C]! @1",
        ),
        (
            "[\n {\n  \"kind\": \"A\n },\n {\n  \"kind\": \"B\"\n }\n]\n",
            "_[B]! @3",
        ),
        (
            "{\"kind\":\"A\"}\n{\"kind\":\"B\",\"x\":\n{\"kind\":\"C\"}\n",
            "A B! C @2",
        ),
        ("{\"kind\":\"A\"}\nerror: gone\n", "A! @2"),
        ("something went wrong\n{\n  \"kind\": \"A\"\n}\n", "A @1"),
    ]);
}

#[test]
fn a_damaged_object_keeps_its_other_lines() {
    let cases = [
        (
            "a:\n  b: 1\n  c: x: y\n    z\n  d: 2\ne:\n  f: 3\n  g: \"cut",
            json!({"a": {"b": 1, "d": 2}, "e": {"f": 3}}),
        ),
        (
            r#"{"a": {"b": [1, 2], "c": "cut"#,
            json!({"a": {"b": [1, 2]}}),
        ),
    ];
    for (source, expected) in cases {
        let text = text(source);
        let found = skim(&text, &PROBE, Limits::default());
        let tree = Tree::parse(
            &text,
            &found.documents[0].head.part,
            ParseOptions::default(),
        );
        assert_eq!(tree.unwrap().root().to_json(), expected);
    }
}

#[test]
fn damage_that_the_skim_passes_over_fails_the_parse() {
    let text = text("items:\n- spec:\n    a: b: c\n  kind: A\nkind: L\n");
    let found = skim(&text, &PROBE, Limits::default());
    let item = &found.documents[0].items.as_ref().unwrap()[0];
    assert_eq!(
        Tree::parse(&text, &item.part, ParseOptions::default())
            .unwrap_err()
            .line,
        3
    );
}

#[test]
fn endless_damage_is_counted() {
    let text = text("- a: b: c\n".repeat(100));
    let damage = skim(&text, &PROBE, Limits::default()).damage;
    assert_eq!(damage.len(), 21);
    assert_eq!(
        damage[20].to_string(),
        "line 21: 80 more damaged places, from here on"
    );
}
