//! Reads templates and paths.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::str::FromStr;

use serde_json::Value;

use super::{Error, Operand, Path, Piece, Step, Template};

const DEEPEST: usize = 16;
const OPERATORS: [(&str, &[Ordering]); 6] = [
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];

type Parsed<T> = Result<T, &'static str>;

impl FromStr for Template {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Parser(text).template(0).map_err(|reason| Error {
            text: text.into(),
            reason,
        })
    }
}

impl FromStr for Path {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let braced = text.strip_prefix('{').and_then(|it| it.strip_suffix('}'));
        let bare = braced.unwrap_or(text).trim();
        let dot = if bare.starts_with(['.', '[', '$', '@']) {
            ""
        } else {
            "."
        };
        let dotted = format!("{dot}{bare}");
        let mut parser = Parser(&dotted);
        let path = parser.path(0).and_then(|path| match parser.0 {
            "" if !bare.is_empty() => Ok(path),
            _ => Err("expected a path such as .metadata.name"),
        });
        path.map_err(|reason| Error {
            text: text.into(),
            reason,
        })
    }
}

/// Holds what is still to be read.
struct Parser<'a>(&'a str);

impl<'a> Parser<'a> {
    /// Reads to the end of the text, or past the `{end}` of a range.
    fn template(&mut self, depth: usize) -> Parsed<Template> {
        if depth > DEEPEST {
            return Err("ranges are nested too deeply");
        }
        let mut pieces = Vec::new();
        loop {
            pieces.push(Piece::Text(self.take_while(|it| it != '{').into()));
            if !self.eat("{") {
                return Ok(Template(pieces));
            }
            if self.eat("end") {
                self.close("}")?;
                return (depth > 0)
                    .then_some(Template(pieces))
                    .ok_or("{end} has no {range}");
            }
            let ranges = self.eat("range");
            let piece = match self.quoted()? {
                Some(text) if !ranges => Piece::Text(unescape(text)),
                Some(_) => return Err("a range needs a path"),
                None => Piece::Values(self.path(0)?),
            };
            self.close("}")?;
            pieces.push(match piece {
                Piece::Values(path) if ranges => Piece::Range(path, self.template(depth + 1)?),
                piece => piece,
            });
        }
    }

    fn path(&mut self, depth: usize) -> Parsed<Path> {
        if depth > 1 {
            return Err("a filter cannot hold a filter");
        }
        let _root = self.eat("$") || self.eat("@");
        let mut steps = Vec::new();
        loop {
            if self.eat("[") {
                steps.push(self.subscript(depth)?);
                self.close("]")?;
                continue;
            }
            if self.eat("..") {
                steps.push(Step::Descendants);
            } else if !self.eat(".") {
                return Ok(Path(steps));
            }
            match self.until(|it| it.is_whitespace() || ".,[]{}()$@=!<>".contains(it)) {
                "" => {}
                "*" => steps.push(Step::Children),
                name => steps.push(Step::Field(name.replace('\\', ""))),
            }
        }
    }

    fn subscript(&mut self, depth: usize) -> Parsed<Step> {
        if self.eat("*") {
            return Ok(Step::Slice {
                start: None,
                end: None,
                stride: 1,
            });
        }
        if self.eat("?(") {
            let filter = self.filter(depth)?;
            self.close(")")?;
            return Ok(filter);
        }
        let mut branches = Vec::new();
        loop {
            match self.quoted()? {
                // `kubectl` splits at unescaped dots even here. People expect the whole key too.
                Some(key) => branches.extend([
                    Path(vec![Step::Field(key.replace('\\', ""))]),
                    Parser(key).fields(),
                ]),
                None => branches.push(Path(vec![self.slice()?])),
            }
            if !self.eat(",") {
                return Ok(Step::Union(branches));
            }
        }
    }

    fn fields(&mut self) -> Path {
        let mut steps = Vec::new();
        loop {
            steps.push(Step::Field(self.until(|it| it == '.').replace('\\', "")));
            if !self.eat(".") {
                return Path(steps);
            }
        }
    }

    fn slice(&mut self) -> Parsed<Step> {
        const WRONG: &str = "brackets hold an index, a slice, quoted keys, * or ?(filter)";
        let number = |text: &str| match text.trim() {
            "" => Ok(None),
            text => text.parse::<i64>().map(Some).map_err(|_| WRONG),
        };
        let text = self.take_while(|it| !",]".contains(it));
        let (start, end, stride) = match text.split(':').map(number).collect::<Parsed<Vec<_>>>()?[..]
        {
            [Some(index)] => return Ok(Step::Index(index)),
            // As `kubectl` reads `[]`.
            [None] => return Ok(Step::Index(0)),
            [start, end] => (start, end, 1),
            [start, end, stride] => (start, end, stride.unwrap_or(1)),
            _ => return Err(WRONG),
        };
        let stride = usize::try_from(stride).ok().filter(|stride| *stride > 0);
        Ok(Step::Slice {
            start,
            end,
            stride: stride.ok_or("the step of a slice must be positive")?,
        })
    }

    fn filter(&mut self, depth: usize) -> Parsed<Step> {
        let left = self.operand(depth)?;
        match (OPERATORS.iter().find(|(sign, _)| self.eat(sign)), left) {
            (Some((_, accepted)), left) => Ok(Step::Compare(left, accepted, self.operand(depth)?)),
            (None, Operand::Path(path))
                if !self.0.starts_with(['=', '!']) && !path.0.is_empty() =>
            {
                Ok(Step::Exists(path))
            }
            _ => Err("a filter compares with ==, !=, <, <=, > or >="),
        }
    }

    fn operand(&mut self, depth: usize) -> Parsed<Operand> {
        if let Some(text) = self.quoted()? {
            return Ok(Operand::Literal(unescape(text).into()));
        }
        if self.0.starts_with(['@', '$', '.']) {
            let path = self.path(depth + 1)?;
            let is_odd =
                |step: &Step| matches!(step, Step::Field(name) if name.contains(['~', '&', '|']));
            if path.0.iter().any(is_odd) {
                return Err("a filter holds one comparison, with ==, !=, <, <=, > or >=");
            }
            return Ok(Operand::Path(path));
        }
        let word = self.take_while(|it| it.is_ascii_alphanumeric() || "+-.".contains(it));
        let literal = word.parse::<Value>();
        literal
            .map(Operand::Literal)
            .map_err(|_| "text in a filter needs quotes")
    }

    /// The text between quotes, still escaped.
    fn quoted(&mut self) -> Parsed<Option<&'a str>> {
        for (quote, mark) in [("\"", '"'), ("'", '\'')] {
            if self.eat(quote) {
                let text = self.until(|it| it == mark);
                return self
                    .eat(quote)
                    .then_some(Some(text))
                    .ok_or("a quote is not closed");
            }
        }
        Ok(None)
    }

    fn close(&mut self, bracket: &str) -> Parsed<()> {
        self.eat(bracket).then_some(()).ok_or(match bracket {
            "}" => "expected a path that starts with a dot, and then }",
            "]" => "a [ is not closed",
            _ => "a filter holds one comparison, and ends with )",
        })
    }

    /// Passes over blanks, and over `token` if that comes next.
    fn eat(&mut self, token: &str) -> bool {
        self.0 = self.0.trim_start();
        let rest = self.0.strip_prefix(token);
        self.0 = rest.unwrap_or(self.0);
        rest.is_some()
    }

    /// Stops at the first such character that no backslash escapes.
    fn until(&mut self, ends: impl Fn(char) -> bool) -> &'a str {
        let mut escaped = false;
        self.take_while(|character| {
            let goes_on = escaped || !ends(character);
            escaped = !escaped && character == '\\';
            goes_on
        })
    }

    fn take_while(&mut self, mut goes_on: impl FnMut(char) -> bool) -> &'a str {
        let end = self.0.find(|it| !goes_on(it)).unwrap_or(self.0.len());
        let (taken, rest) = self.0.split_at(end);
        self.0 = rest;
        taken
    }
}

fn unescape(text: &str) -> String {
    let mut characters = text.chars();
    let next = || match characters.next()? {
        '\\' => characters.next().map(|escaped| match escaped {
            'n' => '\n',
            't' => '\t',
            'r' => '\r',
            other => other,
        }),
        plain => Some(plain),
    };
    std::iter::from_fn(next).collect()
}
