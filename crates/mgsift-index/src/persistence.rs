//! When a message that repeats counts as still going on.

use jiff::SignedDuration;
use mgsift_logs::Burst;

use crate::{Clock, Watch};

/// How insistent a log line or an event must be to count. Statuses always count.
#[derive(Clone, Copy, Debug)]
pub struct Persistence<'a> {
    /// The fewest repeats in the newest run of them.
    pub count: u64,
    /// The shortest time over which they repeat.
    pub span: SignedDuration,
    /// How long before the gather began they may have stopped.
    pub window: SignedDuration,
    /// A line that shows recovery when the same container logs it later.
    pub recovered_by: Option<&'a Watch>,
}

impl Persistence<'_> {
    /// Controllers back off for up to 17 minutes, and the event recorder holds repeats back for more.
    pub const EVENT_PAUSE: SignedDuration = SignedDuration::from_mins(30);
    pub const USUAL: Self = Self {
        count: 3,
        span: SignedDuration::from_mins(1),
        window: SignedDuration::from_mins(5),
        recovered_by: None,
    };
    /// For a message that is a fault even once.
    pub const ONCE: Self = Self {
        count: 1,
        span: SignedDuration::ZERO,
        ..Self::USUAL
    };

    /// Whether a run of repeats is large enough, and had not stopped when the gather began.
    pub fn is_current(&self, burst: &Burst, clock: Clock) -> bool {
        burst.count >= self.count && clock.is_recent(burst.end, self.window)
    }

    /// Whether it is large enough and went on for long enough, whenever that was.
    pub fn is_sustained(&self, burst: &Burst) -> bool {
        burst.count >= self.count && burst.length() >= self.span
    }
}
