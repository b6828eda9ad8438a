//! CEL's arithmetic, conversions, and string and list functions, which the `cel` crate runs.

use std::sync::{Arc, LazyLock};

use cel::common::ast::{CallExpr, Expr, IdedExpr, operators};
use cel::parser::{ParseErrors, PrattParser};
use cel::{Context, Env, Value as Plain};
use jiff::SignedDuration;

use super::budget::SLOT_BYTES;
use super::value::or_zero;
use super::{Budget, Value};

static LIBRARY: LazyLock<Arc<Env>> = LazyLock::new(|| {
    let mut library = Env::stdlib();
    for extension in [cel::extensions::strings, cel::extensions::lists] {
        library
            .add_extension(extension)
            .expect("extensions that do not clash");
    }
    Arc::new(library)
});

/// Which of the `cel` crate's parsers reads an expression.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Parser {
    /// The one that is generated from CEL's grammar, and so defines what a rule may say.
    Reference,
    /// Many times as fast, but not yet a stable part of the crate. It reads only the built-in
    /// rules, on which a test holds it to the other.
    Quick,
}

pub(super) fn parse(
    source: &str,
    parser: Parser,
) -> std::io::Result<Result<IdedExpr, ParseErrors>> {
    const QUICK_DEPTH: u16 = 32;
    if parser == Parser::Quick
        && let Ok(tree) = PrattParser::new()
            .max_recursion_depth(QUICK_DEPTH)
            .parse(source)
    {
        return Ok(Ok(tree));
    }
    // This one recurses with frames so large that its own depth limit outruns a worker's stack.
    // Each level of nesting takes a mark at least, and a memory cap counts the stack whole.
    let marks = source.bytes().filter(u8::is_ascii_punctuation).count();
    let stack_bytes = (4 + marks).min(64) << 20;
    std::thread::scope(|scope| {
        let parse = || {
            cel::parser::Parser::new()
                .enable_optional_syntax(false)
                .parse(source)
        };
        let parsing = std::thread::Builder::new()
            .stack_size(stack_bytes)
            .spawn_scoped(scope, parse)?;
        parsing
            .join()
            .map_err(|_| std::io::Error::other("the parser crashed"))
    })
}

pub(super) fn literal(tree: &IdedExpr) -> Plain {
    Context::empty().resolve(tree).unwrap_or(Plain::Null)
}

pub(super) fn duration(length: SignedDuration) -> Plain {
    let milliseconds = i64::try_from(length.as_millis()).ok();
    milliseconds
        .and_then(chrono::Duration::try_milliseconds)
        .map_or(Plain::Null, Plain::Duration)
}

/// A call whose arguments are variables named by their positions.
#[derive(Debug)]
pub(super) struct Standard {
    name: String,
    call: IdedExpr,
    takes: Takes,
}

/// What a function works on, and so what stands in for an absent argument.
#[derive(Clone, Copy, Debug)]
enum Takes {
    Operands,
    Number,
    Text,
    List,
    Time,
}

impl Standard {
    pub(super) fn named(name: &str, count: usize, is_method: bool) -> Option<Self> {
        let takes = match name {
            operators::ADD
            | operators::SUBSTRACT
            | operators::MULTIPLY
            | operators::DIVIDE
            | operators::MODULO => Takes::Operands,
            operators::NEGATE | "int" | "uint" | "double" => Takes::Number,
            "string" | "split" | "replace" | "substring" | "trim" | "lowerAscii" | "upperAscii"
            | "indexOf" | "lastIndexOf" => Takes::Text,
            "join" | "distinct" | "flatten" | "sort" | "slice" => Takes::List,
            "timestamp" | "duration" => Takes::Time,
            _ => return None,
        };
        let tree = |expr| IdedExpr { id: 0, expr };
        let mut arguments = (0..count).map(|position| tree(Expr::Ident(variable(position))));
        let call = CallExpr {
            func_name: name.into(),
            target: if is_method {
                arguments.next().map(Box::new)
            } else {
                None
            },
            args: arguments.collect(),
        };
        Some(Self {
            name: name.replace('_', ""),
            call: tree(Expr::Call(call)),
            takes,
        })
    }

    /// Pays in advance, since some results are far larger than their arguments.
    pub(super) fn pay(&self, arguments: &[Value<'_>], budget: &Budget) -> Result<(), String> {
        const STEPS_A_CALL: usize = 10;
        /// Comparing a pair mostly ends at its first bytes.
        const PAIRS_A_READ: usize = 16;
        budget.spend(STEPS_A_CALL)?;
        let sizes = arguments.iter().map(|argument| budget.convert(argument));
        let bytes = sizes.sum::<Result<usize, String>>()?;
        let text = |at: usize| arguments.get(at).and_then(Value::text).unwrap_or_default();
        let places = || text(0).matches(text(1)).count();
        let items = || {
            arguments
                .first()
                .and_then(|list| list.items().ok())
                .map_or(0, |items| items.len())
        };
        match self.name.as_str() {
            "replace" => {
                let places = places();
                budget.spend(places / PAIRS_A_READ)?;
                budget.hold(places.saturating_mul(text(2).len()))
            }
            "split" => budget.hold(places().saturating_mul(SLOT_BYTES)),
            "join" => budget.hold(items().saturating_mul(text(1).len())),
            "distinct" => budget.read(items().saturating_mul(bytes) / PAIRS_A_READ),
            "indexOf" | "lastIndexOf" => {
                budget.read(text(0).len().saturating_mul(text(1).len()) / PAIRS_A_READ)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn call<'a>(&self, arguments: &[Value<'a>]) -> Result<Value<'a>, String> {
        let mut plain: Vec<Plain> = arguments.iter().map(Value::plain).collect();
        let first = arguments.first().unwrap_or(&Value::ABSENT);
        match (self.takes, plain.as_mut_slice()) {
            (Takes::Operands, [left, right]) => {
                (*left, *right) = (or_zero(left, right), or_zero(right, left))
            }
            (Takes::Number, [number]) if first.is_blank() => *number = Plain::Int(0),
            (Takes::Text, [text, ..]) => *text = first.text().map_or(text.clone(), Into::into),
            (Takes::List, [list @ Plain::Null, ..]) => *list = Vec::<Plain>::new().into(),
            _ => {}
        }
        if plain.contains(&Plain::Null) {
            return Ok(Value::ABSENT);
        }
        let mut context = Context::with_env(Arc::clone(&LIBRARY));
        for (position, argument) in plain.into_iter().enumerate() {
            context.add_variable_from_value(variable(position), argument);
        }
        context.resolve(&self.call).map(Value::of).map_err(|error| {
            let sorts: Vec<&str> = arguments.iter().map(Value::sort).collect();
            match error {
                cel::ExecutionError::DivisionByZero(_)
                | cel::ExecutionError::RemainderByZero(_) => "division by zero".into(),
                _ => format!("`{}` failed on {}", self.name, sorts.join(" and ")),
            }
        })
    }
}

fn variable(position: usize) -> String {
    format!("argument{position}")
}
