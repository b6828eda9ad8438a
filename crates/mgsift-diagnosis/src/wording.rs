//! Small pieces of the sentences and commands in findings.

use std::borrow::Cow;

pub use crate::quote::phrase;
pub use crate::time::{brief_duration, human_duration};

/// Archive text as one word of a shell command, which no shell or `oc` can take for more.
pub fn shell_word(text: &str) -> Cow<'_, str> {
    let plain =
        |character: char| character.is_ascii_alphanumeric() || "._-:/@=,+".contains(character);
    if !text.is_empty() && !text.starts_with('-') && text.chars().all(plain) {
        return text.into();
    }
    // A backtick would end the command in a remedy. No real name starts with a dash, as flags do.
    let inert = text.trim_start_matches('-').replace(
        |character: char| character == '`' || character.is_control(),
        "?",
    );
    format!("'{}'", inert.replace('\'', r"'\''")).into()
}

/// `1 pod`, `3 pods`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    match count.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

/// `a, b and c`, or `a, b and 5 more` past `limit` items.
pub fn listed<T: AsRef<str>>(items: impl IntoIterator<Item = T>, limit: usize) -> String {
    let mut items: Vec<String> = items
        .into_iter()
        .map(|item| item.as_ref().to_owned())
        .collect();
    if items.len() > limit + 1 {
        let more = items.drain(limit..).count();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
        None => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn archive_text_stays_one_word() {
        for (text, word) in [
            ("system:node", "system:node"),
            ("a; rm -rf $HOME", "'a; rm -rf $HOME'"),
            ("it's", r"'it'\''s'"),
            ("`id`\n", "'?id??'"),
            ("--all", "'all'"),
            ("", "''"),
        ] {
            assert_eq!(shell_word(text), word);
        }
    }

    #[test]
    fn long_lists_are_cut() {
        assert_eq!(listed(["a", "b", "c"], 2), "a, b and c");
        assert_eq!(listed(["a", "b", "c", "d"], 2), "a, b and 2 more");
    }
}
