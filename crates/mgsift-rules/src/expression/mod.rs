//! CEL expressions over the objects of an archive.
//!
//! The `cel` crate parses them and supplies the standard functions. Field access is done here, on
//! the index's own trees, for three reasons: nothing is converted that an expression does not
//! name, a result still knows its bytes and so can be evidence, and an absent field acts as the
//! zero value that Kubernetes omitted.

mod budget;
mod evaluate;
mod functions;
mod standard;
mod term;
mod value;

use std::ops::Range;
use std::str::FromStr;
use std::sync::OnceLock;

use mgsift_engine::Cluster;
use mgsift_pack::written_as_string;

pub(crate) use budget::Budget;
pub(crate) use standard::Parser;
pub(crate) use value::Value;

/// What an expression can see.
pub(crate) trait Scope<'a> {
    fn cluster(&self) -> &'a Cluster<'a>;
    fn budget(&self) -> &'a Budget;
    fn variable(&self, name: &str) -> Result<Value<'a>, String>;
}

/// An expression, which is compiled at its first use.
#[derive(Debug)]
pub(crate) struct Expression {
    source: String,
    compiled: OnceLock<Box<Result<Compiled, Invalid>>>,
}

#[derive(Debug)]
pub(crate) struct Compiled {
    term: term::Term,
    /// The variables that it takes from its scope.
    pub(crate) variables: Vec<String>,
    /// The names of the fields that it reads.
    pub(crate) fields: Vec<String>,
}

/// Why an expression does not compile.
#[derive(Debug)]
pub(crate) struct Invalid {
    pub(crate) message: String,
    pub(crate) within: Option<Range<usize>>,
}

impl Expression {
    pub(crate) fn new(source: &str) -> Self {
        Self {
            source: source.into(),
            compiled: OnceLock::new(),
        }
    }

    pub(crate) fn source(&self) -> &str {
        &self.source
    }

    /// The first caller chooses the parser. For a user's rule, that is its validation.
    pub(crate) fn compiled(&self, parser: Parser) -> Result<&Compiled, &Invalid> {
        let compile = || Box::new(term::compile(&self.source, parser));
        Result::as_ref(self.compiled.get_or_init(compile))
    }

    pub(crate) fn evaluate<'a>(&self, scope: &dyn Scope<'a>) -> Result<Value<'a>, String> {
        let compiled = self
            .compiled(Parser::Quick)
            .map_err(|invalid| self.blame(&invalid.message))?;
        evaluate::evaluate(&compiled.term, scope).map_err(|error| self.blame(&error))
    }

    pub(crate) fn holds(&self, scope: &dyn Scope<'_>) -> Result<bool, String> {
        self.evaluate(scope)?
            .truth()
            .map_err(|error| self.blame(&error))
    }

    pub(crate) fn blame(&self, error: &str) -> String {
        let source = mgsift_engine::wording::phrase(&self.source, 120);
        let source = mgsift_diagnosis::shorten_quotes(&source, str::to_owned);
        format!("{error}, in `{source}`")
    }
}

impl FromStr for Expression {
    type Err = String;

    fn from_str(source: &str) -> Result<Self, String> {
        Ok(Self::new(source))
    }
}

written_as_string!(Expression, "Expression", {"type": ["string", "boolean", "number"], "description": "A CEL expression."});

/// The offsets of the characters of an expression that are outside its string literals.
pub(crate) fn outside_strings(source: &str) -> impl Iterator<Item = usize> {
    let (mut quote, mut escaped) = (None, false);
    source.char_indices().filter_map(move |(at, character)| {
        match quote {
            None if matches!(character, '\'' | '"') => quote = Some(character),
            None => return Some(at),
            Some(_) if escaped => escaped = false,
            Some(_) if character == '\\' => escaped = true,
            Some(opening) if character == opening => quote = None,
            Some(_) => {}
        }
        None
    })
}

/// Each place where `word` stands on its own outside the string literals.
pub(crate) fn places_of(source: &str, word: &str) -> impl Iterator<Item = Range<usize>> {
    let in_word = |character: char| character.is_alphanumeric() || character == '_';
    outside_strings(source)
        .filter(move |&at| {
            let after = source[at..].strip_prefix(word);
            !source[..at].ends_with(in_word)
                && after.is_some_and(|after| !after.starts_with(in_word))
        })
        .map(|at| at..at + word.len())
}
