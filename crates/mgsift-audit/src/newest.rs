//! Keeps the newest lines that fit. Which they are does not depend on the order of their arrival.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::{Entry, Line};

pub(crate) struct Newest {
    room: usize,
    cost: fn(&Line) -> usize,
    used: usize,
    lines: BinaryHeap<Reverse<Line>>,
    /// The newest line that did not fit. Nothing older is kept, so the rest has no gaps.
    horizon: Option<Line>,
}

impl Newest {
    pub(crate) fn new(room: usize, cost: fn(&Line) -> usize) -> Self {
        Self {
            room,
            cost,
            used: 0,
            lines: BinaryHeap::new(),
            horizon: None,
        }
    }

    pub(crate) fn offer(&mut self, entry: &Entry<'_>) {
        let horizon = self.horizon.as_ref();
        if horizon.is_some_and(|it| entry.request.received_at < it.time) {
            return;
        }
        let line = entry.keep();
        if horizon.is_some_and(|it| line <= *it) {
            return;
        }
        self.used += (self.cost)(&line);
        self.lines.push(Reverse(line));
        while self.used > self.room
            && let Some(Reverse(oldest)) = self.lines.pop()
        {
            self.used -= (self.cost)(&oldest);
            self.horizon = Some(oldest);
        }
    }

    /// The lines in no order, and the newest that was left out.
    pub(crate) fn finish(self) -> (impl Iterator<Item = Line>, Option<Line>) {
        (self.lines.into_iter().map(|it| it.0), self.horizon)
    }
}
