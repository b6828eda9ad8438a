//! Archive text inside a sentence, which stays whole until it has been masked.
//!
//! Some secrets are recognised by their layout, or only when whole. So a check does not shorten what
//! it quotes: [`phrase`] marks it, and the redaction step calls [`shorten_quotes`].

use std::borrow::Cow;

// Unicode keeps these code points for a program's own use. A quote is START, limit, TEXT, text, END.
const START: char = '\u{fdd0}';
const TEXT: char = '\u{fdd1}';
const END: char = '\u{fdd2}';

/// Archive text inside a sentence: on one line, without backticks, and at most `limit` characters
/// once the sentence has been through [`shorten_quotes`]. Join it to other text, but do not cut it.
pub fn phrase(text: &str, limit: usize) -> String {
    let text = whole_quotes(text).replace([START, TEXT, END], "\u{fffd}");
    if one_line(&text, limit) == text.trim() {
        return text.trim().into();
    }
    format!("{START}{limit}{TEXT}{text}{END}")
}

/// A sentence as it is shown: each of its quotes is passed whole to `mask`, and then shortened.
pub fn shorten_quotes(sentence: &str, mask: impl Fn(&str) -> String) -> Cow<'_, str> {
    replace_quotes(sentence, |text, limit| one_line(&mask(text), limit))
}

/// A sentence with all the text of its quotes, and no marks.
pub fn whole_quotes(sentence: &str) -> Cow<'_, str> {
    replace_quotes(sentence, |text, _| text.into())
}

fn replace_quotes(sentence: &str, replace: impl Fn(&str, usize) -> String) -> Cow<'_, str> {
    let Some((before, quotes)) = sentence.split_once(START) else {
        return sentence.into();
    };
    let replaced = quotes.split(START).map(|part| {
        let (limit, rest) = part.split_once(TEXT).unwrap_or(("", part));
        let (text, after) = rest.split_once(END).unwrap_or((rest, ""));
        replace(text, limit.parse().unwrap_or(usize::MAX)) + after
    });
    std::iter::once(before.to_owned()).chain(replaced).collect()
}

fn one_line(text: &str, limit: usize) -> String {
    let mut line = text
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .replace('`', "'");
    if let Some((end, _)) = line.char_indices().nth(limit) {
        // Cutting between words leaves no part of a name or an address that redaction would miss.
        line.truncate(line[..end].rfind(' ').unwrap_or(0));
        line.push('…');
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quote_is_masked_whole_and_then_shortened() {
        let mask = |text: &str| text.replace("open\n  sesame now", "*");
        for (quote, shown) in [
            (phrase(" short\n", 9), "short"),
            (phrase("\n ", 9), ""),
            (phrase("`a`", 9), "'a'"),
            (phrase("one\n  two three", 9), "one two…"),
            (phrase("say open\n  sesame now or never", 9), "say * or…"),
            (phrase(&phrase("say open\n  sesame now", 9), 20), "say *"),
            (phrase("a\u{fdd2} open\n  sesame now", 9), "a\u{fffd} *"),
        ] {
            let sentence = format!("It says {quote}, {quote}.");
            assert_eq!(
                shorten_quotes(&sentence, mask),
                format!("It says {shown}, {shown}.")
            );
        }
    }

    #[test]
    fn a_name_needs_no_marks() {
        assert_eq!(phrase("worker-1", 253), "worker-1");
    }
}
