//! Archive text inside a sentence, which stays whole until it has been masked.
//!
//! Some secrets are recognised by their layout, or only when whole. So a check does not shorten what
//! it quotes: [`phrase`] marks it, and the redaction step calls [`shorten_quotes`].

use std::borrow::Cow;

// Unicode keeps these code points for a program's own use. A quote is START, limit, TEXT, text, END.
pub(crate) const START: char = '\u{fdd0}';
const TEXT: char = '\u{fdd1}';
const END: char = '\u{fdd2}';

/// Archive text inside a sentence: on one line, without backticks, and at most `limit` characters
/// once [`shorten_quotes`] has cut its middle out. Join it to other text, but do not cut it.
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
    let line = Vec::from_iter(text.split_whitespace())
        .join(" ")
        .replace('`', "'");
    if line.chars().nth(limit).is_none() {
        return line;
    }
    // Cutting between words leaves no part of a name or an address that redaction would miss.
    // The end gets more room, because a wrapped error names its cause last.
    let words: Vec<&str> = line.split(' ').collect();
    let starts_clause = |count: &usize| words[words.len() - count - 1].ends_with(':');
    let least = fitting(words.iter().rev(), limit / 3);
    let clause = (least + 1..=fitting(words.iter().rev(), limit * 3 / 4)).rfind(starts_clause);
    let end = clause.unwrap_or_else(|| fitting(words.iter().rev(), limit * 3 / 5));
    let (before, end) = words.split_at(words.len() - end);
    let end = end.join(" ");
    let start = fitting(
        before,
        limit.saturating_sub(end.chars().count() + " … ".chars().count()),
    );
    format!("{} … {end}", before[..start].join(" "))
        .trim()
        .into()
}

/// How many of these words fit in `room` characters.
fn fitting<'a>(words: impl IntoIterator<Item = &'a &'a str>, room: usize) -> usize {
    let mut used = 0;
    let fits = |word: &&&str| {
        used += word.chars().count() + 1;
        used <= room.saturating_add(1)
    };
    words.into_iter().take_while(fits).count()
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
            (phrase("one\n  two three", 9), "… three"),
            (
                phrase("cannot sync: a b c d e f g: disk full", 22),
                "cannot … disk full",
            ),
            (
                phrase("it is not up yet: the disk is now full", 28),
                "it is … the disk is now full",
            ),
            (
                phrase("no such file /a/very/long/path", 15),
                "no such file …",
            ),
            (
                phrase("say open\n  sesame now or never", 14),
                "say * or never",
            ),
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
