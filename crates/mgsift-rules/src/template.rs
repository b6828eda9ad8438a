//! Text with `{{ expression }}` in it.
//!
//! The values come from the archive, so each is made inert for the place in which it stands: one
//! line of a sentence, or one word of a command between backticks.

use std::convert::Infallible;
use std::str::FromStr;

use mgsift_engine::wording::{phrase, shell_word};
use mgsift_pack::written_as_string;

use crate::expression::{Expression, Scope, outside_strings};

/// The most characters of one value in a sentence.
const LONGEST_VALUE: usize = 300;

#[derive(Debug)]
pub(crate) struct Template {
    parts: Vec<Part>,
}

#[derive(Debug)]
enum Part {
    Text(String),
    Blank(Blank),
}

/// `{{ a ?? b }}`, which takes the first value that is not empty.
#[derive(Debug)]
struct Blank {
    /// Each with its offset in the template.
    choices: Vec<(usize, Expression)>,
    setting: Setting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Setting {
    Sentence,
    Command,
    /// Between these quotes in a command, where a quoted word would end them.
    Quoted(char),
}

/// A template with its values filled in.
pub(crate) struct Filled {
    pub(crate) text: String,
    /// Whether no value was empty.
    pub(crate) is_complete: bool,
}

impl Template {
    /// Each expression, with its offset in the template.
    pub(crate) fn expressions(&self) -> impl Iterator<Item = &(usize, Expression)> {
        self.parts.iter().flat_map(|part| match part {
            Part::Text(_) => &[],
            Part::Blank(blank) => blank.choices.as_slice(),
        })
    }

    pub(crate) fn fill(&self, scope: &dyn Scope<'_>) -> Result<Filled, String> {
        let mut is_complete = true;
        let text = self.write(|blank| {
            let value = blank.value(scope)?;
            is_complete &= !value.is_empty();
            let word = shell_word(&value);
            Ok::<_, String>(match blank.setting {
                Setting::Sentence => phrase(&value, LONGEST_VALUE),
                _ if value.is_empty() => blank.placeholder(),
                Setting::Quoted(_) if word != value => blank.placeholder(),
                _ => word.into_owned(),
            })
        })?;
        Ok(Filled { text, is_complete })
    }

    /// The text for no cluster in particular, with defaults and placeholders for its values.
    pub(crate) fn general(&self) -> String {
        let Ok(text) = self.write(|blank| {
            let default = blank
                .choices
                .last()
                .and_then(|(_, last)| last.source().strip_prefix('\'')?.strip_suffix('\''));
            let default =
                default.filter(|default| blank.choices.len() > 1 && !default.contains('\''));
            Ok::<_, Infallible>(match (blank.setting, default) {
                (Setting::Sentence, Some(default)) => default.into(),
                _ => blank.placeholder(),
            })
        });
        text
    }

    fn write<E>(&self, mut value: impl FnMut(&Blank) -> Result<String, E>) -> Result<String, E> {
        let mut text = String::new();
        let mut after_nothing = false;
        for part in &self.parts {
            match part {
                Part::Blank(blank) => {
                    let value = value(blank)?;
                    after_nothing = value.is_empty();
                    text.push_str(&value);
                }
                Part::Text(words) => {
                    // An empty value takes its space with it.
                    if after_nothing && text.ends_with(' ') && words.starts_with([' ', '.', ',']) {
                        text.pop();
                    }
                    text.push_str(words);
                }
            }
        }
        Ok(text.trim().into())
    }
}

impl Blank {
    fn value(&self, scope: &dyn Scope<'_>) -> Result<String, String> {
        for (_, choice) in &self.choices {
            let value = choice
                .evaluate(scope)?
                .display()
                .map_err(|error| choice.blame(&error))?;
            if !value.is_empty() {
                return Ok(value);
            }
        }
        Ok(String::new())
    }

    /// The last name in the first expression, as in `<nodeName>`.
    fn placeholder(&self) -> String {
        let source = self.choices.first().map_or("", |(_, first)| first.source());
        let mut names =
            source.rsplit(|character: char| !character.is_ascii_alphanumeric() && character != '_');
        format!(
            "<{}>",
            names
                .find(|name| name.starts_with(char::is_alphabetic))
                .unwrap_or("value")
        )
    }

    /// Reads from just after `{{`, and tells where the text goes on after `}}`.
    fn parse(source: &str, start: usize, setting: Setting) -> Result<(Self, usize), String> {
        let mut choices = Vec::new();
        let mut from = start;
        for at in outside_strings(&source[start..]).map(|at| start + at) {
            let closes = source[at..].starts_with("}}");
            if at >= from && (closes || source[at..].starts_with("??")) {
                let choice = source[from..at].trim_start();
                choices.push((at - choice.len(), Expression::new(choice.trim_end())));
                from = at + 2;
                if closes {
                    return Ok((Self { choices, setting }, from));
                }
            }
        }
        Err(r"a `{{` is never closed; write `\{{` for the braces themselves".into())
    }
}

impl Setting {
    fn after(self, character: char) -> Self {
        match (self, character) {
            (Self::Sentence, '`') => Self::Command,
            (_, '`') => Self::Sentence,
            (Self::Command, '\'' | '"') => Self::Quoted(character),
            (Self::Quoted(quote), _) if quote == character => Self::Command,
            _ => self,
        }
    }
}

impl FromStr for Template {
    type Err = String;

    fn from_str(source: &str) -> Result<Self, String> {
        const MARKS: [u8; 5] = *b"\\{`'\"";
        let (mut parts, mut text) = (Vec::new(), String::new());
        let (mut at, mut setting) = (0, Setting::Sentence);
        while let Some(character) = source[at..].chars().next() {
            let plain = source[at..]
                .bytes()
                .take_while(|it| !MARKS.contains(it))
                .count();
            if plain > 0 {
                text.push_str(&source[at..at + plain]);
                at += plain;
            } else if source[at..].starts_with(r"\{{") {
                text.push_str("{{");
                at += 3;
            } else if source[at..].starts_with("{{") {
                let (blank, end) = Blank::parse(source, at + 2, setting)?;
                parts.extend([Part::Text(std::mem::take(&mut text)), Part::Blank(blank)]);
                at = end;
            } else {
                // A shell takes an escaped quote for text, except between single quotes.
                let escaped = character != '`'
                    && setting != Setting::Quoted('\'')
                    && text.chars().rev().take_while(|last| *last == '\\').count() % 2 == 1;
                if !escaped {
                    setting = setting.after(character);
                }
                text.push(character);
                at += character.len_utf8();
            }
        }
        if setting != Setting::Sentence {
            return Err("a backtick is never closed".into());
        }
        parts.push(Part::Text(text));
        Ok(Self { parts })
    }
}

written_as_string!(Template, "Template", {
    "type": "string",
    "description": "Text in which {{ expression }} stands for a value, and {{ a ?? b }} for the first that is not empty."
});
