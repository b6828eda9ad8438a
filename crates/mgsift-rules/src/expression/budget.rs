//! The limit on what one rule may cost, which grows with the input.
//!
//! Cost is counted and not timed, so that a rule has the same outcome on any machine.

use std::cell::Cell;

use cel::Value as Plain;
use mgsift_document::Node;
use mgsift_engine::Cluster;

use super::Value;

const BASE_STEPS: usize = 10_000_000;
/// For each object in the input, and each message that the rule's patterns match.
const STEPS_EACH: usize = 1_000;
const BASE_BYTES: usize = 32 << 20;
/// Reading or writing this much counts as a step.
const BYTES_A_STEP: usize = 64;
/// What a value takes in a list, apart from its text.
pub(super) const SLOT_BYTES: usize = 32;

pub(crate) struct Budget {
    steps_left: Cell<usize>,
    largest_value: usize,
    /// It stays set, so that no operator can absorb the error.
    passed: Cell<Option<Limit>>,
}

#[derive(Clone, Copy)]
enum Limit {
    Steps,
    Bytes,
}

/// How much the objects of the input amount to.
struct Extent {
    objects: usize,
    bytes: usize,
}

impl Budget {
    pub(crate) fn of(cluster: &Cluster<'_>) -> Self {
        let extent = cluster.shared(|cluster| {
            let objects = cluster.index().all_objects();
            Extent {
                objects: objects.clone().count(),
                bytes: objects.map(|object| object.part().range().len()).sum(),
            }
        });
        Self {
            // The last term pays for reading every object eight times.
            steps_left: Cell::new(
                BASE_STEPS + extent.objects * STEPS_EACH + extent.bytes / BYTES_A_STEP * 8,
            ),
            largest_value: BASE_BYTES + extent.bytes,
            passed: Cell::new(None),
        }
    }

    pub(crate) fn allow_for_message(&self) {
        self.steps_left.update(|left| left + STEPS_EACH);
    }

    pub(crate) fn spend(&self, steps: usize) -> Result<(), String> {
        let left = self.steps_left.get().checked_sub(steps);
        self.steps_left.set(left.unwrap_or(0));
        self.enforce(left.is_some(), Limit::Steps)
    }

    /// Pays for going through this many bytes.
    pub(super) fn read(&self, bytes: usize) -> Result<(), String> {
        self.spend(bytes / BYTES_A_STEP)
    }

    /// Refuses a value of this size, if it is too large to hold.
    pub(super) fn hold(&self, bytes: usize) -> Result<(), String> {
        self.enforce(bytes <= self.largest_value, Limit::Bytes)
    }

    /// Pays for a new value, in which a field is only a reference. Returns its size.
    pub(super) fn make(&self, value: &Value<'_>) -> Result<usize, String> {
        self.weigh(value, |_| 0)
    }

    /// Pays for converting a value with all that its fields hold. Returns its size.
    pub(super) fn convert(&self, value: &Value<'_>) -> Result<usize, String> {
        self.weigh(value, |field| field.weight())
    }

    fn weigh(&self, value: &Value<'_>, field: fn(Node<'_>) -> usize) -> Result<usize, String> {
        let mut scales = Scales {
            bytes: 0,
            most: self.largest_value,
            field,
        };
        scales.value(value);
        self.hold(scales.bytes)?;
        self.read(scales.bytes)?;
        Ok(scales.bytes)
    }

    fn enforce(&self, within: bool, limit: Limit) -> Result<(), String> {
        if !within {
            self.passed.update(|passed| passed.or(Some(limit)));
        }
        match self.passed.get() {
            None => Ok(()),
            Some(Limit::Steps) => Err("the rule passed its cost limit: too many steps".into()),
            Some(Limit::Bytes) => Err(format!(
                "the rule passed its cost limit: a value of over {} MiB",
                self.largest_value >> 20
            )),
        }
    }
}

/// Stops past the most that is allowed, since lists that share their items can be vast.
struct Scales {
    bytes: usize,
    most: usize,
    field: fn(Node<'_>) -> usize,
}

impl Scales {
    fn value(&mut self, value: &Value<'_>) -> Option<()> {
        match value {
            Value::Field(node) => self.add((self.field)(*node)),
            Value::List(items) => {
                self.add(0)?;
                items.iter().try_for_each(|item| self.value(item))
            }
            Value::Plain(plain) => self.plain(plain),
        }
    }

    fn plain(&mut self, plain: &Plain) -> Option<()> {
        self.add(0)?;
        match plain {
            Plain::String(text) => self.add(text.len()),
            Plain::Bytes(bytes) => self.add(bytes.len()),
            Plain::List(items) => items.iter().try_for_each(|item| self.plain(item)),
            Plain::Map(map) => map.map.iter().try_for_each(|(key, value)| {
                self.plain(&key.into())?;
                self.plain(value)
            }),
            _ => Some(()),
        }
    }

    fn add(&mut self, bytes: usize) -> Option<()> {
        self.bytes += bytes.max(SLOT_BYTES);
        (self.bytes <= self.most).then_some(())
    }
}
