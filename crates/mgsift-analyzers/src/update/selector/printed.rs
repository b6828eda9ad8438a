//! A label selector, as the API server prints it in an error.
//!
//! It is Go syntax in older releases and JSON in newer ones, with quotes escaped to any depth.

use mgsift_cluster::{LabelTest, Requirement, Selector};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Token<'a> {
    Word(&'a str),
    Quoted(&'a str),
    Mark(char),
}

/// `None` if the text is cut short, or selects nothing.
pub(super) fn parse(text: &str) -> Option<Selector<'static>> {
    let tokens = tokens(text)?;
    let mut labels = Vec::new();
    // The key, operator and values of each entry of `matchExpressions`.
    let mut expressions: Vec<(&str, &str, Vec<String>)> = Vec::new();
    let mut rest = tokens.as_slice();
    while let [first, after @ ..] = rest {
        rest = after;
        let (Some(field), [Token::Mark(':'), value @ ..]) = (first.text(), after) else {
            continue;
        };
        match field.to_ascii_lowercase().as_str() {
            "matchlabels" => {
                let entries;
                (entries, rest) = collection(value)?;
                for entry in entries.split(|token| *token == Token::Mark(',')) {
                    let (key, value) = match entry {
                        [] => continue,
                        [key, Token::Mark(':')] => (key.text()?, ""),
                        [key, Token::Mark(':'), value] => (key.text()?, value.text()?),
                        _ => return None,
                    };
                    labels.push(Requirement::new(key, LabelTest::Equals(value.into())));
                }
            }
            "key" => expressions.push((value.first()?.text()?, "", Vec::new())),
            "operator" => expressions.last_mut()?.1 = value.first()?.text()?,
            "values" => {
                let items;
                (items, rest) = collection(value)?;
                let values = items.iter().filter_map(|item| item.text());
                expressions.last_mut()?.2 = values.map(Into::into).collect();
            }
            _ => {}
        }
    }
    let expressions = expressions
        .into_iter()
        .map(|(key, operator, values)| Requirement::new(key, LabelTest::of(operator, values)));
    let selector: Selector<'_> = labels.into_iter().chain(expressions).collect();
    (!selector.is_empty()).then(|| selector.sorted())
}

impl<'a> Token<'a> {
    fn text(self) -> Option<&'a str> {
        match self {
            Self::Word(text) | Self::Quoted(text) => Some(text),
            Self::Mark(_) => None,
        }
    }
}

/// `None` unless the braces balance, and all quoted text could be part of a label.
fn tokens(text: &str) -> Option<Vec<Token<'_>>> {
    let in_label =
        |character: char| character.is_ascii_alphanumeric() || "._/-".contains(character);
    let mut tokens = Vec::new();
    let mut depth = 0_usize;
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        rest = if first == '"' {
            let (quoted, after) = after.split_once('"')?;
            let quoted = quoted.trim_end_matches('\\');
            tokens.push(
                quoted
                    .chars()
                    .all(in_label)
                    .then_some(Token::Quoted(quoted))?,
            );
            after
        } else if in_label(first) {
            let (word, after) =
                rest.split_at(rest.find(|next| !in_label(next)).unwrap_or(rest.len()));
            tokens.push(Token::Word(word));
            after
        } else {
            match first {
                '{' => depth += 1,
                '}' => depth = depth.checked_sub(1)?,
                _ => {}
            }
            if "{}[]:,".contains(first) {
                tokens.push(Token::Mark(first));
            }
            after
        };
    }
    (depth == 0).then_some(tokens)
}

/// The inside of the map or list that the tokens start with, and what follows it.
fn collection<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<(&'t [Token<'a>], &'t [Token<'a>])> {
    use Token::{Mark, Word};
    let untyped = match tokens {
        [
            Word("map"),
            Mark('['),
            Word(_),
            Mark(']'),
            Word(_),
            rest @ ..,
        ]
        | [Mark('['), Mark(']'), Word(_), rest @ ..] => rest,
        _ => tokens,
    };
    let (close, inside) = match untyped {
        [Word("nil" | "null"), rest @ ..] => return Some((&[], rest)),
        [Mark('{'), inside @ ..] => (Mark('}'), inside),
        [Mark('['), inside @ ..] => (Mark(']'), inside),
        _ => return None,
    };
    Some(inside.split_at(inside.iter().position(|token| *token == close)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_spelling() {
        for (text, expected) in [
            (
                r#"{"matchLabels":{"b":"2","a/b.c":""}}"#,
                Some("a/b.c=,b=2"),
            ),
            (
                r#"{\\\"matchLabels\\\":{\\\"key\\\":\\\"values\\\"}}"#,
                Some("key=values"),
            ),
            (
                r#"v1.LabelSelector{MatchLabels:map[string]string{"a":"1", "b":"2"}, MatchExpressions:[]v1.LabelSelectorRequirement(nil)}"#,
                Some("a=1,b=2"),
            ),
            (
                "&LabelSelector{MatchLabels:map[string]string{a: 1,b: ,},MatchExpressions:[]LabelSelectorRequirement{},}",
                Some("a=1,b="),
            ),
            (
                r#"v1.LabelSelector{MatchLabels:map[string]string(nil), MatchExpressions:[]v1.LabelSelectorRequirement{v1.LabelSelectorRequirement{Key:"a", Operator:"NotIn", Values:[]string{"2", "1"}}, v1.LabelSelectorRequirement{Key:"b", Operator:"Exists", Values:[]string(nil)}}}"#,
                Some("a notin (1,2),b"),
            ),
            (
                r#"{"matchExpressions":[{"key":"a","operator":"In","values":["1"]},{"key":"b","operator":"DoesNotExist"}]}"#,
                Some("a in (1),!b"),
            ),
            (r#"{"matchLabels":{"a":"1""#, None),
            (r#"{"matchLabels":{"a":"`id`"}}"#, None),
            (r#""null""#, None),
            ("}é{", None),
        ] {
            let parsed = parse(text).map(|selector| selector.to_string());
            assert_eq!(parsed.as_deref(), expected, "{text}");
        }
    }
}
