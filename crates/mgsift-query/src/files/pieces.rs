//! Cuts a file into the pieces that are masked, and masks what only an Ignition path gives away.

use std::io::{self, BufRead, Read};

use mgsift_document::{Node, Tree};
use mgsift_redact::{MASK, is_secret_file};

/// A file is masked in pieces of about this size.
const PIECE_BYTES: usize = 4 << 20;
/// A piece that finds no good place to end is cut at this size.
const LARGEST_PIECE: usize = 64 << 20;

/// Masking judges by what stands around a value, so a piece ends only before a line that is not
/// indented, and outside PEM.
pub(super) fn next_piece(reader: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let (mut piece, mut in_pem) = (Vec::new(), false);
    loop {
        let next = reader.fill_buf()?.first().copied();
        let may_end = !in_pem && !matches!(next, Some(b' ' | b'\t'));
        if next.is_none() || piece.len() >= if may_end { PIECE_BYTES } else { LARGEST_PIECE } {
            return Ok((!piece.is_empty()).then_some(piece));
        }
        let start = piece.len();
        Read::take(&mut *reader, LARGEST_PIECE as u64).read_until(b'\n', &mut piece)?;
        let last = |mark: &[u8]| memchr::memmem::rfind(&piece[start..], mark);
        if memchr::memmem::find(&piece[start..], b"-----").is_some() {
            in_pem = last(b"-----BEGIN") > last(b"-----END");
        }
    }
}

/// Masks the files that an Ignition configuration writes to a secret path.
pub(super) fn without_secret_files(text: &str) -> String {
    let of_document = |document: &str| {
        if !document.contains("data:")
            || !document.contains("source")
            || !document.contains("ignition")
        {
            return document.to_owned();
        }
        let mut sources = Vec::new();
        if let Ok(tree) = Tree::parse_str(document) {
            secret_sources(tree.root(), &mut sources);
        } else {
            // Without the paths, any of them may be one.
            let rest = |start: usize| {
                document[start..].find(|it: char| it.is_whitespace() || "\"'".contains(it))
            };
            let starts = ["source: data:", "\"source\":\"data:", "\"source\": \"data:"]
                .into_iter()
                .flat_map(|it| document.match_indices(it));
            let starts = starts.map(|(at, opening)| at + opening.len() - "data:".len());
            sources.extend(starts.map(|start| {
                document[start..rest(start).map_or(document.len(), |it| start + it)].to_owned()
            }));
        }
        sources.sort_by_key(|it| std::cmp::Reverse(it.len()));
        sources.retain(|it| {
            it.split_once(',')
                .is_some_and(|(_, payload)| !payload.is_empty())
        });
        sources.iter().fold(document.to_owned(), |text, source| {
            text.replace(source, &format!("data:,{MASK}"))
        })
    };
    text.split_inclusive("\n---\n").map(of_document).collect()
}

/// Each source as it is written.
fn secret_sources(node: Node<'_>, sources: &mut Vec<String>) {
    if node.get("path").as_str().is_some_and(is_secret_file) {
        let fields = node
            .all_at("append.*.source")
            .into_iter()
            .chain([node.at("contents.source")]);
        let written = fields
            .filter(|it| it.exists())
            .filter_map(|it| it.source().as_str().get(it.span()));
        sources.extend(written.map(|it| it.trim_matches(['"', '\'']).to_owned()));
    }
    for child in node.entries().map(|(_, child)| child).chain(node.items()) {
        secret_sources(child, sources);
    }
}
