//! The values and spans of trees.

use mgsift_document::{ParseOptions, Part, Shape, Tree};
use serde_json::json;

use crate::{check, text};

#[test]
fn values() {
    let cases = [
        ("", json!(null)),
        ("# nothing\n", json!(null)),
        ("a: 1\nb: 2\na: 3\n", json!({"b": 2, "a": 3})),
        (r#"{"a": 1, "\u0061": 3}"#, json!({"a": 3})),
        (
            "a: =\nb: 2024-10-24T14:42:19Z\nc: yes\nd: 007\n",
            json!({"a": "=", "b": "2024-10-24T14:42:19Z", "c": "yes", "d": "007"}),
        ),
        (
            "- 0x1F\n- -3\n- 1e3\n- '1'\n- !!str 2\n- ~\n- True\n-\n",
            json!([31, -3, 1000.0, "1", "2", null, true, null]),
        ),
        (
            "? long\n  key\n: - a\nb:\n",
            json!({"long key": ["a"], "b": null}),
        ),
        (
            "a: |\r\n  x\r\n\r\n  y\r\nb: p\r\n  q\r\n",
            json!({"a": "x\n\ny\n", "b": "p q"}),
        ),
        (
            "a: >-\n  x\n  y\n\n   z\nb: |2+\n   x\n\n",
            json!({"a": "x y\n\n z", "b": " x\n\n"}),
        ),
        (
            "a: &x {p: 1, q: 2}\nb:\n  q: 3\n  <<: *x\nc: [*x]\n",
            json!({"a": {"p": 1, "q": 2}, "b": {"p": 1, "q": 3}, "c": [{"p": 1, "q": 2}]}),
        ),
        ("a: 1\n---\n[broken\n", json!({"a": 1})),
        ("{a: [1, b]}", json!({"a": [1, "b"]})),
        ("{\"a\": 1, b: 2} # flow\n", json!({"a": 1, "b": 2})),
        (
            "{\n\t\"id\":18446744073709551615}{}",
            json!({"id": u64::MAX}),
        ),
        (
            r#"["\ud83d\ude00", "\ud83dx", "\/"]"#,
            json!(["😀", "\u{fffd}x", "/"]),
        ),
    ];
    for (source, expected) in cases {
        assert_eq!(
            Tree::parse_str(source).map(|tree| tree.root().to_json()),
            Ok(expected),
            "{source}"
        );
        check(&text(source));
    }
}

#[test]
fn errors_name_the_cause_and_the_line() {
    let cases = [
        ("a: 1\nb: \"cut", "line 2: the text is cut short"),
        ("a: 1\nb\nc: 2\n", "line 2: invalid YAML: a key without ':'"),
        ("a: 1\n\0b: 2\n", "line 2: invalid YAML: a zero byte"),
        (
            "a: &x [*x]\n",
            "line 1: invalid YAML: an alias within the value that it names",
        ),
        (
            "[a]: b\n",
            "line 1: invalid YAML: a key that is not a scalar",
        ),
        (
            "{\"a\":\n[1 2}",
            "line 2: invalid JSON: expected ',' or ']'",
        ),
        ("{\"a\": 12", "line 1: the text is cut short"),
    ];
    for (source, expected) in cases {
        assert_eq!(Tree::parse_str(source).unwrap_err().to_string(), expected);
    }
}

#[test]
fn spans() {
    let yaml = "é: 'x'  # note\nlist:\n- a: 1\n  b: |\n    text\n\n- [c, d, ]\nnone:\nlast: {}\n";
    let json = "{\"é\": [1, {\"a\": \"b\"} ] }";
    let list = "- a: 1\n  b: |\n    text\n\n- [c, d, ]";
    let cases = [
        (yaml, "é", "'x'", "é: 'x'"),
        (yaml, "list", list, &format!("list:\n{list}")),
        (yaml, "list.0.b", "|\n    text", "b: |\n    text"),
        (yaml, "list.1", "[c, d, ]", "[c, d, ]"),
        (yaml, "none", "none", "none:"),
        (yaml, "last", "{}", "last: {}"),
        (yaml, "list.7.a", "list", "list"),
        (yaml, "list.0.c", "a: 1", "a: 1"),
        (yaml, "absent.too", "é: 'x'  # note", "é: 'x'  # note"),
        ("a: &x !t 'b' # é\nc: d\n", "a", "'b'", "a: &x !t 'b'"),
        (json, "é.1", "{\"a\": \"b\"}", "{\"a\": \"b\"}"),
        (json, "é.1.a", "\"b\"", "\"a\": \"b\""),
    ];
    for (source, path, value, entry) in cases {
        let tree = Tree::parse_str(source).unwrap();
        let node = tree.root().at(path);
        assert_eq!(
            (&source[node.span()], &source[node.entry_span()]),
            (value, entry),
            "{path}"
        );
    }
}

#[test]
fn fragments() {
    let cases = [
        ("a: one two\n  three four\n", "two three", "two\n  three"),
        ("a: 'it''s\r\n  so'\r\n", "'s so", "''s\r\n  so"),
        (
            "a: \"x\\ty\n  \\ \\U0001F600z\"\n",
            "\ty  😀",
            "\\ty\n  \\ \\U0001F600",
        ),
        ("a: \"x\\\n  y\"\n", "xy", "x\\\n  y"),
        ("a: |\n  one\n  two\n", "e\nt", "e\n  t"),
        ("a: > # note\n  one\n  two\n", "e t", "e\n  t"),
        (
            r#"{"a": "\"x\" \ud83d\ude00!"}"#,
            "\" 😀",
            r#"\" \ud83d\ude00"#,
        ),
    ];
    for (source, fragment, expected) in cases {
        let tree = Tree::parse_str(source).unwrap();
        let node = tree.root().get("a");
        let start = node.str().find(fragment).unwrap();
        assert_eq!(
            &source[node.locate(start..start + fragment.len())],
            expected
        );
        assert_eq!(node.locate(0..999), node.span());
    }
}

#[test]
fn look_ups_chain_through_missing_nodes() {
    let tree = Tree::parse_str("a: [x]\nb: null\nc: '42'\nd: \"True\"\ne: -1.5\n").unwrap();
    let root = tree.root();
    let missing = root.at("a.1.deeper");
    assert_eq!(
        (
            missing.shape(),
            missing.exists(),
            missing.is_null(),
            missing.str()
        ),
        (Shape::Missing, false, true, "")
    );
    assert_eq!(
        (
            missing.len(),
            root.get("z").len(),
            root.get("z").get("a").exists()
        ),
        (0, 0, false)
    );
    assert_eq!(
        (root.get("b").exists(), root.get("b").as_str()),
        (true, None)
    );
    assert_eq!(
        (
            root.get("c").shape(),
            root.get("c").as_u64(),
            root.get("c").as_f64()
        ),
        (Shape::String, Some(42), Some(42.0))
    );
    assert_eq!(
        (
            root.get("d").as_bool(),
            root.get("e").as_i64(),
            root.get("e").str()
        ),
        (Some(true), None, "-1.5")
    );
}

#[test]
fn skipped_keys_go_at_the_second_level_only() {
    let expected = json!({"big": 1, "meta": {"name": {"big": 2}}});
    let options = ParseOptions {
        skip_keys: &["big"],
        ..ParseOptions::default()
    };
    for source in [
        "big: 1\nmeta:\n  big:\n  - a: b\n  - c\n  name:\n    big: 2\n",
        "big: 1 # irregular\nmeta: {big: [a], name: {big: 2}}\n",
        r#"{"big": 1, "meta": {"big": [{}], "name": {"big": 2}}}"#,
    ] {
        let text = text(source);
        assert_eq!(
            Tree::parse(&text, &Part::whole(&text), options)
                .unwrap()
                .root()
                .to_json(),
            expected
        );
    }
}

#[test]
fn an_empty_tree_spans_the_first_line() {
    let text = text("\nkind: Pod \r\nmore: [\n");
    let tree = Tree::empty(&text, &Part::whole(&text));
    assert!(tree.root().is_null());
    assert_eq!(&text.as_str()[tree.root().at("a.b").span()], "kind: Pod");
}

#[test]
fn several_fields_are_what_each_is_alone() {
    let tree = Tree::parse_str("a: 1\n'b': {c: 2}\na: 3\nd:\n").unwrap();
    let keys = ["d", "missing", "a", "b", "c"];
    for node in [
        tree.root(),
        tree.root().get("b"),
        tree.root().get("missing"),
    ] {
        let mut together = keys.into_iter().zip(node.fields(keys));
        assert!(together.all(|(key, it)| it.is(node.get(key))));
    }
}
