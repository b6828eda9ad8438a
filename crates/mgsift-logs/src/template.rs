//! A message with its variable parts masked.

use std::ops::Range;

/// What a template shows where its lines differ.
const WILDCARD: &str = "<*>";
/// Of a longer message, the middle is left out: its start names the victim and its end the cause.
const EDGE_PIECES: usize = 40;
const VALUE_BYTES: usize = 120;

/// The pieces of a message. Two messages are alike when their [`key`] is the same.
#[derive(Clone, Debug)]
pub struct Template {
    pieces: Vec<Piece>,
}

#[derive(Clone, Debug)]
struct Piece {
    /// The spaces and punctuation before it.
    lead: String,
    /// `None` once two lines have differed here.
    text: Option<String>,
    is_variable: bool,
}

/// A word or a run of variable parts, as a range of its message.
pub struct Token {
    lead: usize,
    range: Range<usize>,
    is_variable: bool,
}

pub fn tokens(message: &str) -> Vec<Token> {
    let bytes = message.as_bytes();
    let mut tokens: Vec<Token> = Vec::new();
    let mut at = 0;
    while let Some(range) = next_word(bytes, at) {
        let is_variable = is_variable(message, &range);
        let keeps_quotes = message[at..range.start]
            .matches('"')
            .count()
            .is_multiple_of(2);
        match tokens.last_mut() {
            Some(last) if last.is_variable && is_variable && keeps_quotes => {
                last.range.end = range.end
            }
            _ => tokens.push(Token {
                lead: at,
                range: range.clone(),
                is_variable,
            }),
        }
        at = range.end;
    }
    if tokens.len() > 2 * EDGE_PIECES {
        let middle = EDGE_PIECES..tokens.len() - EDGE_PIECES;
        tokens[middle.start - 1].range.end = tokens[middle.end - 1].range.end;
        tokens[middle.start - 1].is_variable = true;
        tokens.drain(middle);
    }
    tokens.push(Token {
        lead: at,
        range: message.len()..message.len(),
        is_variable: false,
    });
    tokens
}

fn next_word(bytes: &[u8], mut from: usize) -> Option<Range<usize>> {
    let starts_word =
        |byte: u8| byte.is_ascii_alphanumeric() || byte >= 0x80 || b"_/*".contains(&byte);
    // An escaped line break or tab is no start of a word.
    while !starts_word(*bytes.get(from)?)
        || (from > 0 && bytes[from - 1] == b'\\' && b"nt".contains(&bytes[from]))
    {
        from += 1;
    }
    let (mut end, mut is_path) = (from, false);
    while let Some(&byte) = bytes.get(end)
        && (starts_word(byte) || b".:-@%+~".contains(&byte) || (is_path && b"?&=".contains(&byte)))
    {
        is_path |= byte == b'/';
        end += 1;
    }
    while b".:-".contains(&bytes[end - 1]) {
        end -= 1;
    }
    Some(from..end)
}

/// Numbers, addresses, paths, generated or compound names, and anything quoted by itself.
fn is_variable(message: &str, range: &Range<usize>) -> bool {
    const FIXED: [&str; 4] = ["i/o", "x509", "http2", "http/2"];
    let word = &message[range.clone()];
    let after = message[range.end..].trim_start_matches('\\');
    let is_json_key = after.starts_with("\":") && !after.starts_with("\": ");
    let is_quoted = message[..range.start].ends_with(['"', '\''])
        && after.starts_with(['"', '\''])
        && !is_json_key;
    let is_name = word
        .bytes()
        .any(|byte| byte.is_ascii_digit() || b"/.:-@".contains(&byte));
    (is_quoted || (is_name && !is_json_key && !after.starts_with('='))) && !FIXED.contains(&word)
}

/// The words of a message, with `*` for each variable part.
pub fn key(message: &str, tokens: &[Token]) -> String {
    let word = |token: &Token| match &message[token.range.clone()] {
        word if token.is_variable || word.len() > VALUE_BYTES => "*",
        word => word,
    };
    tokens.iter().map(word).collect::<Vec<_>>().join(" ")
}

impl Template {
    pub fn new(message: &str, tokens: &[Token]) -> Self {
        let piece = |token: &Token| {
            let lead = &message[token.lead..token.range.start];
            Piece {
                lead: lead[..lead.floor_char_boundary(VALUE_BYTES)].into(),
                text: (token.range.len() <= VALUE_BYTES)
                    .then(|| message[token.range.clone()].into()),
                is_variable: token.is_variable,
            }
        };
        Self {
            pieces: tokens.iter().map(piece).collect(),
        }
    }

    /// Takes in another message with the same key.
    pub fn widen(&mut self, message: &str, tokens: &[Token]) {
        for (piece, token) in self.pieces.iter_mut().zip(tokens) {
            piece
                .text
                .take_if(|text| piece.is_variable && *text != message[token.range.clone()]);
        }
    }

    /// Takes in a template with as many pieces.
    pub fn merge(&mut self, other: &Self) {
        for (piece, other) in self.pieces.iter_mut().zip(&other.pieces) {
            piece
                .text
                .take_if(|text| Some(&*text) != other.text.as_ref());
        }
    }

    pub fn size(&self) -> usize {
        let size = |piece: &Piece| {
            size_of::<Piece>() + piece.lead.len() + piece.text.as_ref().map_or(0, String::len)
        };
        self.pieces.iter().map(size).sum()
    }

    /// A variable part that was the same in every line is shown as it was.
    pub fn text(&self) -> String {
        let parts = self.pieces.iter().flat_map(|piece| {
            [
                piece.lead.as_str(),
                piece.text.as_deref().unwrap_or(WILDCARD),
            ]
        });
        parts.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn joined(first: &str, second: &str) -> Option<String> {
        let (a, b) = (tokens(first), tokens(second));
        let mut template = Template::new(first, &a);
        template.widen(second, &b);
        (key(first, &a) == key(second, &b)).then(|| template.text())
    }

    #[test]
    fn masks_only_what_differs() {
        for (first, second, template) in [
            (
                r#"Get "https://a.b/api?limit=5": dial tcp 10.0.0.1:443: refused"#,
                r#"Get "https://c/apis/x?a=b&c=d": dial tcp 10.0.0.1:443: refused"#,
                Some(r#"Get "<*>": dial tcp 10.0.0.1:443: refused"#),
            ),
            (
                r#"secret "alpha" not found"#,
                r#"secret "beta" not found"#,
                Some(r#"secret "<*>" not found"#),
            ),
            (
                "no route to [10.0.0.1, 10.0.0.2]",
                "no route to [10.0.0.9]",
                Some("no route to [<*>]"),
            ),
            (
                r#"slow","took":"1.2s"}"#,
                r#"slow","took":"3ms"}"#,
                Some(r#"slow","took":"<*>"}"#),
            ),
            (
                "dial 10.0.0.1: i/o timeout",
                "dial 10.0.0.1: connection refused",
                None,
            ),
            ("", "", Some("")),
            ("é… 1 \\", "é… 2 \\", Some("é… <*> \\")),
        ] {
            assert_eq!(joined(first, second).as_deref(), template, "{first}");
        }
    }
}
