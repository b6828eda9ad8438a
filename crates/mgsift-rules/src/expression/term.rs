//! Turns CEL's syntax tree into terms, with names, kinds and regular expressions resolved.

use cel::common::ast::{CallExpr, ComprehensionExpr, EntryExpr, Expr, IdedExpr, operators};
use mgsift_engine::Kind;
use regex::Regex;

use super::functions::Function;
use super::{Compiled, Invalid, Parser, places_of, standard};
use crate::duration::Duration;
use crate::format::KindName;

#[derive(Debug)]
pub(super) enum Term {
    Constant(cel::Value),
    Variable(String),
    /// A variable of an enclosing loop, by its depth from the outermost.
    Local(usize),
    Field(Box<Term>, String),
    Has(Box<Term>, String),
    List(Vec<Term>),
    Map(Vec<(Term, Term)>),
    And(Box<[Term; 2]>),
    Or(Box<[Term; 2]>),
    Choice(Box<[Term; 3]>),
    /// Goes on with a loop unless the term is false.
    NotFalse(Box<Term>),
    Loop(Box<Loop>),
    /// Adds an item in place to the list that the innermost loop is building.
    Append(Box<Term>),
    /// `== null`, which tells what is absent from a real zero.
    IsNull(Box<Term>),
    /// A method's target is its first argument.
    Call(Function, Vec<Term>),
}

/// What `exists`, `all`, `map` and `filter` expand to. The result so far is the first local.
#[derive(Debug)]
pub(super) struct Loop {
    pub(super) range: Term,
    pub(super) start: Term,
    pub(super) proceed: Term,
    pub(super) step: Term,
    pub(super) result: Term,
}

/// CEL reserves these words, which rules need as names. The parser sees stand-ins of equal length.
const RESERVED: [(&str, &str); 2] = [("namespace", "namespac_"), ("package", "packag_")];
/// Keeps the tree shallow enough to walk by recursion.
const LONGEST_SOURCE: usize = 2000;
const DEEPEST: usize = 100;
/// The parser's name for a loop's result so far, which no expression can spell.
const SO_FAR: &str = "@result";

pub(super) fn compile(source: &str, parser: Parser) -> Result<Compiled, Invalid> {
    if source.len() > LONGEST_SOURCE {
        let message =
            format!("the expression is longer than {LONGEST_SOURCE} bytes: split it with `let`");
        return Err(Invalid {
            message,
            within: None,
        });
    }
    let mut masked = source.to_owned();
    for (word, stand_in) in RESERVED {
        places_of(source, word).for_each(|place| masked.replace_range(place, stand_in));
    }
    let parsed = standard::parse(&masked, parser).map_err(|error| Invalid {
        message: format!("cannot parse the expression: {error}"),
        within: None,
    })?;
    let tree = parsed.map_err(|errors| {
        let first = errors.errors.first();
        Invalid {
            message: format!(
                "invalid CEL: {}",
                first.map_or("", |error| gist(&error.msg))
            ),
            within: first.and_then(|error| character_at(source, error.pos)),
        }
    })?;
    let mut lowering = Lowering {
        source,
        depth: 0,
        locals: Vec::new(),
        variables: Vec::new(),
        fields: Vec::new(),
    };
    let term = lowering.term(&tree)?;
    Ok(Compiled {
        term,
        variables: lowering.variables,
        fields: lowering.fields,
    })
}

/// The parser's message without its list of tokens, or the dump of its own state.
fn gist(message: &str) -> &str {
    if message.contains("Recursion limit") {
        return "it is nested too deeply";
    }
    message.split(" expecting ").next().unwrap_or(message)
}

fn character_at(source: &str, (line, column): (isize, isize)) -> Option<std::ops::Range<usize>> {
    let lines = source
        .split_inclusive('\n')
        .take(usize::try_from(line - 1).ok()?);
    let start: usize = lines.map(str::len).sum();
    let (at, character) = source[start..]
        .char_indices()
        .nth(usize::try_from(column - 1).ok()?)?;
    Some(start + at..start + at + character.len_utf8())
}

fn is_null(tree: &IdedExpr) -> bool {
    matches!(tree.expr, Expr::Literal(_)) && standard::literal(tree) == cel::Value::Null
}

fn unmasked(name: &str) -> String {
    let reserved = RESERVED.iter().find(|(_, stand_in)| *stand_in == name);
    reserved.map_or(name, |(word, _)| word).into()
}

struct Lowering<'s> {
    source: &'s str,
    depth: usize,
    locals: Vec<String>,
    variables: Vec<String>,
    fields: Vec<String>,
}

impl Lowering<'_> {
    fn term(&mut self, tree: &IdedExpr) -> Result<Term, Invalid> {
        if self.depth == DEEPEST {
            return Err(self.invalid("", "the expression is nested too deeply".into()));
        }
        self.depth += 1;
        let term = match &tree.expr {
            Expr::Literal(_) => Term::Constant(standard::literal(tree)),
            Expr::Ident(name) => self.name(name),
            Expr::Select(select) => {
                let field = unmasked(&select.field);
                match &select.operand.expr {
                    _ if select.test => Term::Has(self.owner(&select.operand, &field)?, field),
                    // As whole names, the cluster's facts are checked for spelling.
                    Expr::Ident(name) if name == "cluster" => {
                        self.name(&format!("cluster.{field}"))
                    }
                    _ => Term::Field(self.owner(&select.operand, &field)?, field),
                }
            }
            Expr::List(list) => Term::List(self.terms(&list.elements)?),
            Expr::Map(map) => {
                let mut entries = Vec::new();
                for entry in &map.entries {
                    if let EntryExpr::MapEntry(entry) = &entry.expr {
                        entries.push((self.term(&entry.key)?, self.term(&entry.value)?));
                    }
                }
                Term::Map(entries)
            }
            Expr::Comprehension(comprehension) => self.comprehension(comprehension)?,
            Expr::Call(call) => self.call(call)?,
            Expr::Struct(_) | Expr::Unspecified => {
                return Err(self.invalid("", "rules cannot build messages".into()));
            }
        };
        self.depth -= 1;
        Ok(term)
    }

    fn owner(&mut self, tree: &IdedExpr, field: &str) -> Result<Box<Term>, Invalid> {
        self.fields.push(field.into());
        self.term(tree).map(Box::new)
    }

    fn terms<'t>(
        &mut self,
        trees: impl IntoIterator<Item = &'t IdedExpr>,
    ) -> Result<Vec<Term>, Invalid> {
        trees.into_iter().map(|tree| self.term(tree)).collect()
    }

    fn name(&mut self, name: &str) -> Term {
        if let Some(depth) = self.locals.iter().rposition(|local| local == name) {
            return Term::Local(depth);
        }
        self.variables.push(unmasked(name));
        Term::Variable(unmasked(name))
    }

    fn comprehension(&mut self, tree: &ComprehensionExpr) -> Result<Term, Invalid> {
        let (range, start) = (self.term(&tree.iter_range)?, self.term(&tree.accu_init)?);
        self.locals
            .extend([tree.accu_var.clone(), tree.iter_var.clone()]);
        let (proceed, step) = (self.term(&tree.loop_cond)?, self.term(&tree.loop_step)?);
        self.locals.pop();
        let result = self.term(&tree.result)?;
        self.locals.pop();
        Ok(Term::Loop(Box::new(Loop {
            range,
            start,
            proceed,
            step,
            result,
        })))
    }

    fn call(&mut self, call: &CallExpr) -> Result<Term, Invalid> {
        let name = call.func_name.as_str();
        match (name, call.args.as_slice()) {
            (operators::LOGICAL_AND, [a, b]) => {
                return Ok(Term::And(Box::new([self.term(a)?, self.term(b)?])));
            }
            (operators::LOGICAL_OR, [a, b]) => {
                return Ok(Term::Or(Box::new([self.term(a)?, self.term(b)?])));
            }
            (operators::CONDITIONAL, [a, b, c]) => {
                return Ok(Term::Choice(Box::new([
                    self.term(a)?,
                    self.term(b)?,
                    self.term(c)?,
                ])));
            }
            (operators::NOT_STRICTLY_FALSE, [a]) => {
                return Ok(Term::NotFalse(Box::new(self.term(a)?)));
            }
            (operators::ADD, [list, added]) => {
                if let (Expr::Ident(list), Expr::List(added)) = (&list.expr, &added.expr)
                    && let (SO_FAR, [item]) = (list.as_str(), added.elements.as_slice())
                {
                    return Ok(Term::Append(Box::new(self.term(item)?)));
                }
            }
            (operators::EQUALS | operators::NOT_EQUALS, [a, b]) if is_null(a) || is_null(b) => {
                let test = Term::IsNull(Box::new(self.term(if is_null(a) { b } else { a })?));
                return Ok(match name {
                    operators::EQUALS => test,
                    _ => Term::Call(Function::Not, vec![test]),
                });
            }
            _ => {}
        }
        let mut arguments = self.terms(call.target.as_deref().into_iter().chain(&call.args))?;
        let literal = |position: usize| match arguments.get(position) {
            Some(Term::Constant(cel::Value::String(text))) => Some(text.to_string()),
            _ => None,
        };
        let function = match (name, arguments.len(), literal(0), literal(1)) {
            ("duration", 1, Some(length), _) => {
                let length: Duration = length
                    .parse()
                    .map_err(|message| self.invalid(name, message))?;
                return Ok(Term::Constant(standard::duration(length.0)));
            }
            ("matches", 2, _, Some(regex)) => Function::Matches(self.regex(name, &regex)?),
            ("extract", 2, _, Some(regex)) => Function::Extract(self.regex(name, &regex)?),
            ("get", 2 | 3, Some(kind), _) => Function::Get(self.kind(name, &kind)?),
            ("isAbsent", 2 | 3, Some(kind), _) => Function::IsAbsent(self.kind(name, &kind)?),
            ("objects", 1 | 2, Some(kind), _) => Function::Objects(self.kind(name, &kind)?),
            ("behind", 3, Some(kind), _) => Function::Behind(self.kind(name, &kind)?),
            ("condition", 1, ..) => {
                arguments.insert(0, self.name("object"));
                Function::Condition
            }
            (_, count, ..) => Function::named(name, count, call.target.is_some())
                .map_err(|message| self.invalid(name, message))?,
        };
        Ok(Term::Call(function, arguments))
    }

    fn regex(&self, function: &str, regex: &str) -> Result<Regex, Invalid> {
        Regex::new(regex).map_err(|error| {
            let error = error.to_string();
            let cause = error.rsplit("error: ").next().unwrap_or_default();
            self.invalid(function, format!("invalid regular expression: {cause}"))
        })
    }

    fn kind(&self, function: &str, name: &str) -> Result<Kind, Invalid> {
        let KindName(kind) = name
            .parse()
            .map_err(|message| self.invalid(function, message))?;
        Ok(kind)
    }

    fn invalid(&self, word: &str, message: String) -> Invalid {
        let within = places_of(self.source, word).find(|place| !place.is_empty());
        Invalid { message, within }
    }
}
