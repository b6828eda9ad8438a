//! Checks that must hold on any input, for tests and fuzz targets. Each panics if one does not.

use std::ops::Range;
use std::sync::Arc;

use crate::part::Form;
use crate::{
    Compactor, Head, Limits, Node, ParseOptions, Part, Probe, Shape, Skim, Skimmed, Strategy, Text,
    Tree, skim,
};

/// A probe like the one that indexes Kubernetes objects.
pub const PROBE: Probe<'static> = Probe::new(
    "items",
    &[
        &["kind"],
        &["apiVersion"],
        &["metadata", "name"],
        &["metadata", "namespace"],
    ],
);

fn limits(strategy: Strategy) -> Limits {
    Limits {
        strategy,
        ..Limits::default()
    }
}

/// Checks the skim and the fast readers against full parsing.
///
/// Every part from the full parser must parse alone, to the fields in its head and to the same
/// value as within its document. Unless the full parser finds damage, the fast skim must agree,
/// and a part or an entry of it must read the same within its window.
pub fn check_skim(text: &Arc<Text>) {
    let [fast, plain] =
        [Strategy::Fast, Strategy::Plain].map(|strategy| skim(text, &PROBE, limits(strategy)));
    if plain.damage.is_empty() {
        assert_eq!(outline(&fast), outline(&plain), "the skims differ");
        heads(&fast).for_each(|(document, head)| check_isolated(text, document, head));
    }
    for (_, head) in heads(&fast) {
        parse_both_ways(text, &head.part, &[]);
        parse_both_ways(text, &head.part, &["managedFields"]);
    }
    for document in &plain.documents {
        let tree = parse_head(text, document, &document.head);
        let list = tree.root().get(PROBE.list_key);
        let list = if list.exists() { list } else { tree.root() };
        let within: Vec<Node<'_>> = list
            .items()
            .filter(|item| item.shape() == Shape::Mapping)
            .collect();
        let items = document.items.as_deref().unwrap_or_default();
        assert_eq!(items.len(), within.len(), "the skim miscounts the items");
        for (head, node) in items.iter().zip(within) {
            assert_same(parse_head(text, document, head).root(), node);
        }
    }
}

/// Checks that spans nest, and that fragments of each scalar map to the bytes that spell them.
pub fn check_spans(text: &Arc<Text>) {
    let found = skim(text, &PROBE, Limits::default());
    let parts = found.documents.iter().map(|document| &document.head.part);
    for part in parts.chain([&Part::whole(text)]) {
        if let Some(tree) = parse_both_ways(text, part, &[]) {
            // Aliases point elsewhere, and mending takes lines out of scalars.
            let is_intact = match &part.form {
                Form::MendedYaml(_) => false,
                Form::Built(arena, _) => arena.alias_nodes == 0 && !arena.has_gaps,
                _ => tree.arena().alias_nodes == 0,
            };
            check_node(tree.root(), part.range(), is_intact);
            check_compact(text, part);
        }
    }
}

fn check_compact(text: &Arc<Text>, part: &Part) {
    let (text, part) = (Arc::clone(text), part.clone());
    let parse = move || {
        let options = ParseOptions {
            skip_keys: &["managedFields"],
            ..ParseOptions::default()
        };
        Tree::parse(&text, &part, options).expect("a part that parses")
    };
    let (tree, mut compactor) = (parse(), Compactor::default());
    assert!(compactor.add(&tree, Box::new(parse)));
    let compact = compactor.finish().next().expect("the tree that was added");
    assert_same(compact.root(), tree.root());
    for (key, value) in tree.root().entries() {
        assert_eq!(compact.root().get(key).to_json(), value.to_json());
    }
}

fn heads(found: &Skim) -> impl Iterator<Item = (&Skimmed, &Head)> {
    found.documents.iter().flat_map(|document| {
        let heads = std::iter::once(&document.head).chain(document.items.iter().flatten());
        heads.map(move |head| (document, head))
    })
}

fn field<'a>(root: Node<'a>, path: &[&str]) -> Option<&'a str> {
    path.iter().fold(root, |node, key| node.get(key)).as_str()
}

fn check_isolated(text: &Arc<Text>, document: &Skimmed, head: &Head) {
    let isolated = |part: &Part| {
        let (window, part) = part.isolate(text)?;
        let text = Arc::new(window.text(text.as_str()[window.range()].into()));
        Some(Tree::parse(&text, &part, ParseOptions::default()))
    };
    let assert_in_place = |alone: Node<'_>, within: Node<'_>| {
        let place = |node: Node<'_>| {
            let (text, span) = (node.source(), node.span());
            [span.start, span.end].map(|at| (text.line(at), text.file_offset(at)))
        };
        assert_eq!(
            alone.to_json(),
            within.to_json(),
            "a window reads differently"
        );
        assert_eq!(place(alone), place(within), "a window moves a span");
    };
    let whole = parse_head(text, document, head);
    if let Some(alone) = isolated(&head.part) {
        assert_in_place(alone.expect("a part that parses").root(), whole.root());
    }
    let entry = head.part.entry(document.outline(head).get("metadata"));
    if let Some(alone) = entry.and_then(|entry| isolated(&entry)) {
        let alone = alone.expect("an entry that parses");
        assert_in_place(alone.root().get("metadata"), whole.root().get("metadata"));
    }
}

fn outline(found: &Skim) -> Vec<String> {
    let documents = found.documents.iter().map(|document| {
        format!(
            "whole: {}, items: {:?}",
            document.whole,
            document.items.as_ref().map(Vec::len)
        )
    });
    let heads = heads(found).map(|(document, head)| {
        let fields = PROBE
            .fields
            .iter()
            .map(|path| field(document.outline(head), path));
        format!("{:?} {:?}", head.part.range(), fields.collect::<Vec<_>>())
    });
    documents
        .chain(heads)
        .chain(found.damage.iter().map(ToString::to_string))
        .collect()
}

fn parse_head(text: &Arc<Text>, document: &Skimmed, head: &Head) -> Tree {
    let Some(tree) = parse_both_ways(text, &head.part, &[]) else {
        panic!("the part at {:?} does not parse", head.part.range());
    };
    for path in PROBE.fields {
        let skimmed = field(document.outline(head), path);
        assert_eq!(skimmed, field(tree.root(), path), "{path:?} differs");
    }
    tree
}

fn parse_both_ways(text: &Arc<Text>, part: &Part, skip_keys: &[&str]) -> Option<Tree> {
    let parse = |strategy| {
        Tree::parse(
            text,
            part,
            ParseOptions {
                limits: limits(strategy),
                skip_keys,
            },
        )
    };
    match (parse(Strategy::Fast), parse(Strategy::Plain)) {
        (Ok(fast), Ok(plain)) => {
            assert_same(fast.root(), plain.root());
            Some(fast)
        }
        (Err(_), Err(_)) => None,
        // The damage may lie in what was passed over.
        (Ok(_), Err(_)) if !skip_keys.is_empty() => None,
        (fast, plain) => panic!("fast gives {fast:?}, plain gives {plain:?}"),
    }
}

fn assert_same(left: Node<'_>, right: Node<'_>) {
    let facts = |node: Node<'_>| (node.shape(), node.span(), node.len());
    assert_eq!((facts(left), left.as_str()), (facts(right), right.as_str()));
    let text = 0..left.str().trim_ascii_end().len();
    if !text.is_empty() {
        assert_eq!(left.locate(text.clone()), right.locate(text), "in {left:?}");
    }
    for (left, right) in left.items().zip(right.items()) {
        assert_same(left, right);
    }
    for ((left_key, left), (right_key, right)) in left.entries().zip(right.entries()) {
        assert_eq!(
            (left_key, left.entry_span()),
            (right_key, right.entry_span())
        );
        assert_same(left, right);
    }
}

fn check_node(node: Node<'_>, parent: Range<usize>, is_intact: bool) {
    let source = node.source().as_str();
    let (entry, span) = (node.entry_span(), node.span());
    for range in [
        entry.clone(),
        span.clone(),
        node.key_span(),
        node.get("?").span(),
    ] {
        assert!(source.get(range).is_some(), "{node:?} is not in the text");
    }
    if is_intact {
        assert!(
            parent.start <= entry.start && entry.end <= parent.end,
            "{node:?} leaves {parent:?}"
        );
        assert!(
            !source[span.clone()].ends_with([' ', '\t', '\r', '\n']),
            "{node:?} ends in a blank"
        );
    }
    let text = node.str();
    // Each look-up decodes the scalar again, so sample the long ones.
    let visible = text
        .char_indices()
        .filter(|(_, character)| !character.is_whitespace());
    let mut previous_end = span.start;
    for (offset, character) in visible.step_by(1 + text.len() / 16) {
        let found = node.locate(offset..offset + character.len_utf8());
        let raw = &source[found.clone()];
        if is_intact {
            assert!(
                previous_end <= found.start && found.end <= span.end,
                "{character:?} of {node:?} is at {found:?}"
            );
            assert!(
                spells(raw, character),
                "{character:?} of {node:?} is not {raw:?}"
            );
        }
        previous_end = found.end;
    }
    for child in node.items().chain(node.entries().map(|(_, value)| value)) {
        check_node(child, span.clone(), is_intact);
    }
}

fn spells(raw: &str, character: char) -> bool {
    let quoted = format!("\"{raw}\"");
    let by_yaml = || {
        let mut events = saphyr_parser::Parser::new_from_str(&quoted).map_while(Result::ok);
        events.any(|(event, _)| matches!(event, saphyr_parser::Event::Scalar(text, ..) if text.chars().eq([character])))
    };
    raw.chars().eq([character])
        || (raw == "''" && character == '\'')
        || (raw.len() == 6 && raw.starts_with("\\u") && character == char::REPLACEMENT_CHARACTER)
        || serde_json::from_str::<char>(&quoted).is_ok_and(|decoded| decoded == character)
        || by_yaml()
}
