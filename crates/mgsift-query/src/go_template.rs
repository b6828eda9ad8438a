//! Go's `text/template`, with the two functions that `oc` adds to it.
//!
//! A template may have been pasted from anywhere, so its loops, its output and its time are bounded.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use gtmpl_ng::{Context, FuncError, Limits, Template, Value, funcs};
use mgsift_redact::MASK;
use serde_json::Value as Json;

use crate::Mask;

const DEADLINE: Duration = Duration::from_secs(20);
/// An error may quote a whole list.
const ERROR_BYTES: usize = 400;
/// The parser recurses on each without a limit of its own, and would overflow the stack.
const NESTING: [&str; 2] = ["(", "else"];
const MOST_NESTING: usize = 250;
/// Enough for that nesting in any build.
const STACK_BYTES: usize = 32 << 20;
/// Each may pad to a megabyte, and the result is measured only when it is whole.
const MOST_VERBS: usize = 100;
const DECODE: &str = "base64decode";

/// Its text is known to parse.
#[derive(Clone, Debug)]
pub struct GoTemplate(String);

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read the template: {0}")]
    Malformed(String),
    #[error("the template failed: {0}")]
    Failed(String),
}

impl FromStr for GoTemplate {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_excessive = |word: &&&str| text.matches(**word).count() > MOST_NESTING;
        if let Some(word) = NESTING.iter().find(is_excessive) {
            let why = format!("it has more than {MOST_NESTING} of {word:?}, and may nest too deep");
            return Err(Error::Malformed(why));
        }
        let template = Self(text.into());
        on_own_stack(|| template.compile(Limits::default()).map(drop))?;
        Ok(template)
    }
}

impl GoTemplate {
    /// `document` is masked already. `mask` is for what the template decodes out of it.
    pub fn render(&self, document: &Json, mask: &mut Mask) -> Result<String, Error> {
        // A large list earns more room than the defaults, which suit a template with little data.
        let (usual, size) = (Limits::default(), document.to_string().len());
        let grown =
            |limit: Option<usize>| limit.map(|it| it.saturating_add(size.saturating_mul(2)));
        let limits = usual
            .with_total_iterations(grown(usual.total_iterations))
            .with_output_bytes(grown(usual.output_bytes))
            .with_function_output(grown(usual.function_output))
            .with_deadline(DEADLINE);
        let context = Context::from(convert(document));
        let render = || Ok((self.compile(limits)?.render(&context)).map_err(|it| it.to_string()));
        match on_own_stack(render)? {
            Ok(text) if self.0.contains(DECODE) => Ok(mask.text(&text)),
            Ok(text) => Ok(text),
            Err(error) => Err(Error::Failed(brief(mask.text(&error)))),
        }
    }

    fn compile(&self, limits: Limits) -> Result<Template, Error> {
        let mut template = Template::with_limits(limits);
        template.name = "output".into();
        template.add_func("exists", exists);
        template.add_func(DECODE, base64decode);
        template.add_func("print", |values| funcs::print(&with_nil(values)));
        template.add_func("printf", printf);
        template.add_func("println", |values| funcs::println(&with_nil(values)));
        (template.parse(self.0.as_str())).map_err(|error| Error::Malformed(brief(error)))?;
        Ok(template)
    }
}

fn on_own_stack<T: Send>(work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
        let thread = (builder.spawn_scoped(scope, work)).map_err(|it| Error::Failed(brief(it)))?;
        (thread.join()).map_err(|_| Error::Failed("the template engine crashed".into()))?
    })
}

fn brief(message: impl fmt::Display) -> String {
    let mut message = message.to_string();
    // Further lines name each action that encloses the fault.
    message.truncate(message.find("\n  caused by").unwrap_or(message.len()));
    if message.len() > ERROR_BYTES {
        message.replace_range(message.floor_char_boundary(ERROR_BYTES).., "…");
    }
    message
}

fn convert(json: &Json) -> Value {
    match json {
        // Go prints both as `<no value>`.
        Json::Null => Value::NoValue,
        Json::Bool(truth) => (*truth).into(),
        Json::Number(number) => (number.as_i64().map(Value::from))
            .or_else(|| number.as_f64().map(Value::from))
            .unwrap_or(Value::Nil),
        Json::String(text) => Value::String(text.clone()),
        Json::Array(items) => Value::Array(items.iter().map(convert).collect()),
        Json::Object(fields) => {
            let field = |(key, value): (&String, &Json)| (key.clone(), convert(value));
            Value::Map(fields.iter().map(field).collect())
        }
    }
}

fn printf(arguments: &[Value]) -> Result<Value, FuncError> {
    match arguments.first() {
        Some(Value::String(format)) if format.matches('%').count() > MOST_VERBS => Err(
            FuncError::Generic(format!("printf takes at most {MOST_VERBS} verbs")),
        ),
        _ => funcs::printf(&with_nil(arguments)),
    }
}

/// Go hands a function `nil` for what is missing.
fn with_nil(arguments: &[Value]) -> Vec<Value> {
    let argument = |value: &Value| match value {
        Value::NoValue => Value::Nil,
        other => other.clone(),
    };
    arguments.iter().map(argument).collect()
}

/// `exists VALUE KEY...` tells whether the keys and positions lead to something.
fn exists(arguments: &[Value]) -> Result<Value, FuncError> {
    let (start, keys) =
        (arguments.split_first()).ok_or_else(|| FuncError::AtLeastXArgs("exists".into(), 1))?;
    let found = keys
        .iter()
        .try_fold(start, |value, key| match (value, key) {
            (Value::Map(fields), Value::String(key)) => fields.get(key),
            (Value::Array(items), Value::Number(position)) => {
                items.get(usize::try_from(position.as_u64()?).ok()?)
            }
            _ => None,
        });
    Ok((!matches!(found, None | Some(Value::Nil | Value::NoValue))).into())
}

fn base64decode(arguments: &[Value]) -> Result<Value, FuncError> {
    let refuse = |why: &str| FuncError::Generic(format!("{DECODE} {why}"));
    match arguments {
        [Value::String(text)] if text == MASK => Ok(MASK.into()),
        [Value::String(text)] => STANDARD
            .decode(text.replace(['\r', '\n'], ""))
            .map(|bytes| Value::String(String::from_utf8_lossy(&bytes).into()))
            .map_err(|_| refuse("was given a text that is not base64")),
        _ => Err(refuse("takes one text")),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::json;

    use super::*;

    fn render(text: &str) -> Result<String, Error> {
        let document = json!({"a": [1, {"b": "é"}], "long": "x".repeat(1000), "none": null});
        (text.parse::<GoTemplate>()?).render(&document, &mut Mask::new(None))
    }

    #[test]
    fn a_template_that_would_run_away_is_refused() {
        let nested = "{{if 1}}".repeat(5000);
        let bracketed = |depth| format!("{{{{{}1{}}}}}", "(".repeat(depth), ")".repeat(depth));
        let chained = |length| format!("{{{{if 0}}}}{}{{{{end}}}}", "{{else if 0}}".repeat(length));
        let padded = format!("{{{{printf {:?} 1}}}}", "%999999[1]d".repeat(5000));
        assert_eq!(render(&bracketed(MOST_NESTING)).unwrap(), "1");
        for (template, said) in [
            (
                r#"{{define "r"}}{{template "r" .}}{{end}}{{template "r" .}}"#,
                "depth",
            ),
            ("{{range 1000000000}}{{end}}", "iterations"),
            ("{{range 9999}}{{range 9999}}{{end}}{{end}}", "iterations"),
            (
                "{{$s := .long}}{{range 99}}{{$s = print $s $s}}{{end}}",
                "larger",
            ),
            (
                r#"{{range 9999}}{{range 99}}{{$.long}}{{end}}{{end}}"#,
                "bytes",
            ),
            (&nested, "deep"),
            (&bracketed(5000), "deep"),
            (&chained(5000), "deep"),
            (&chained(MOST_NESTING), "depth"),
            (&padded, "verbs"),
        ] {
            let error = render(template).expect_err(template).to_string();
            assert!(error.contains(said), "{error}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn never_panics(text in r#"(\{\{-? ?((range|if|else|end|with|index|slice|printf|exists|base64decode|len|eq|lt|nil|\.a|\.none|\.|\$x|:=|\||\(|\)|"%[-0-9.*#]{0,3}[a-z]"|"é"|'é'|`|"|-?[0-9]{1,2}|1e99|é|/\*|,) ?){0,5}(\}\})?é?){1,3}"#) {
            let crashed = render(&text).is_err_and(|error| error.to_string().contains("crashed"));
            prop_assert!(!crashed);
        }
    }
}
