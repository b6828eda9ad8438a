//! Walks a term.

use std::collections::HashMap;
use std::mem;
use std::rc::Rc;

use cel::objects::Key;

use super::term::{Loop, Term};
use super::{Budget, Scope, Value};

pub(super) fn evaluate<'a>(term: &Term, scope: &dyn Scope<'a>) -> Result<Value<'a>, String> {
    Evaluation {
        scope,
        budget: scope.budget(),
        locals: Vec::new(),
        appended_bytes: 0,
    }
    .value(term)
}

struct Evaluation<'s, 'a> {
    scope: &'s dyn Scope<'a>,
    budget: &'a Budget,
    locals: Vec<Value<'a>>,
    /// The size of the lists that the running loops are building.
    appended_bytes: usize,
}

impl<'a> Evaluation<'_, 'a> {
    fn value(&mut self, term: &Term) -> Result<Value<'a>, String> {
        self.budget.spend(1)?;
        Ok(match term {
            Term::Constant(constant) => Value::of(constant),
            Term::Variable(name) => {
                let value = self.scope.variable(name)?;
                if let Value::Plain(cel::Value::String(text)) = &value {
                    self.budget.read(text.len())?;
                }
                value
            }
            Term::Local(depth) => self.locals[*depth].clone(),
            Term::Field(owner, key) => self.field(owner, key)?,
            Term::Has(owner, key) => Value::of(!self.field(owner, key)?.is_absent()),
            Term::IsNull(term) => Value::of(self.value(term)?.is_absent()),
            Term::List(items) => {
                let items = self.values(items)?;
                self.made(Value::list(items))?
            }
            Term::Append(item) => self.append(item)?,
            Term::Map(entries) => self.map(entries)?,
            Term::And(sides) => self.decided_by(false, sides)?,
            Term::Or(sides) => self.decided_by(true, sides)?,
            Term::Choice(parts) => {
                let [condition, then, otherwise] = &**parts;
                let chosen = if self.truth(condition)? {
                    then
                } else {
                    otherwise
                };
                self.value(chosen)?
            }
            Term::NotFalse(term) => Value::of(self.truth(term) != Ok(false)),
            Term::Loop(repeated) => {
                let (outer, appended_bytes) = (self.locals.len(), self.appended_bytes);
                let result = self.repeat(repeated);
                self.locals.truncate(outer);
                self.appended_bytes = appended_bytes;
                result?
            }
            Term::Call(function, arguments) => {
                let arguments = self.values(arguments)?;
                function.pay(&arguments, self.budget)?;
                self.made(function.call(&arguments, self.scope.cluster())?)?
            }
        })
    }

    fn made(&self, value: Value<'a>) -> Result<Value<'a>, String> {
        self.budget.make(&value).map(|_| value)
    }

    fn field(&mut self, owner: &Term, key: &str) -> Result<Value<'a>, String> {
        match self.value(owner)?.field(key)? {
            field @ Value::Field(_) => Ok(field),
            copy => self.made(copy),
        }
    }

    fn append(&mut self, item: &Term) -> Result<Value<'a>, String> {
        let item = self.value(item)?;
        self.appended_bytes += self.budget.make(&item)?;
        self.budget.hold(self.appended_bytes)?;
        let so_far = self.locals.len() - 2;
        let mut items = mem::replace(&mut self.locals[so_far], Value::ABSENT).items()?;
        Rc::make_mut(&mut items).push(item);
        Ok(Value::List(items))
    }

    fn values(&mut self, terms: &[Term]) -> Result<Vec<Value<'a>>, String> {
        terms.iter().map(|term| self.value(term)).collect()
    }

    fn truth(&mut self, term: &Term) -> Result<bool, String> {
        self.value(term)?.truth()
    }

    /// As CEL requires, a side that decides the result hides an error on the other.
    fn decided_by(
        &mut self,
        decisive: bool,
        [left, right]: &[Term; 2],
    ) -> Result<Value<'a>, String> {
        let left = self.truth(left);
        if left == Ok(decisive) || self.truth(right)? == decisive {
            return Ok(Value::of(decisive));
        }
        left.map(Value::of)
    }

    fn map(&mut self, entries: &[(Term, Term)]) -> Result<Value<'a>, String> {
        let mut map: HashMap<Key, cel::Value> = HashMap::new();
        let mut bytes = 0;
        for (key, value) in entries {
            let (key, value) = (self.value(key)?, self.value(value)?);
            bytes += self.budget.convert(&key)? + self.budget.convert(&value)?;
            self.budget.hold(bytes)?;
            map.insert(key.key()?, value.plain());
        }
        Ok(Value::of(map))
    }

    fn repeat(&mut self, repeated: &Loop) -> Result<Value<'a>, String> {
        let range = self.value(&repeated.range)?;
        self.budget.read(range.breadth())?;
        let (items, start) = (range.items()?, self.value(&repeated.start)?);
        // As with `||` and `&&`, an item that decides `exists` or `all` hides an error on another.
        let decisive = match repeated.step {
            Term::Or(_) => Some(true),
            Term::And(_) => Some(false),
            _ => None,
        };
        let mut first_error = None;
        let result = self.locals.len();
        self.locals.extend([start, Value::ABSENT]);
        for item in items.iter() {
            self.locals[result + 1] = item.clone();
            if !self.truth(&repeated.proceed)? {
                break;
            }
            match self.value(&repeated.step) {
                Ok(so_far) => self.locals[result] = so_far,
                Err(error) if decisive.is_some() => first_error = first_error.or(Some(error)),
                Err(error) => return Err(error),
            }
        }
        if let Some(error) = first_error
            && self.locals[result].truth().ok() != decisive
        {
            return Err(error);
        }
        self.locals.pop();
        self.value(&repeated.result)
    }
}
