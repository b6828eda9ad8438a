//! Who loaded the API server most in each minute in which it turned requests away.

use std::cmp::Reverse;

use crate::{Entry, Line, Map, Tally, fingerprint};

/// What some requests asked of the server. Watches are left out, since they hold no seat.
#[derive(Clone, Copy, Default)]
struct Load {
    requests: u64,
    throttled: u64,
    /// The sum of the latencies of those that were served.
    busy_micros: u64,
}

const MOST_USERS: usize = 4096;
/// A few are turned away whenever a server starts.
const LEAST_THROTTLED: u64 = 5;
/// Fewer in a minute are no flood, however quiet the others are.
const LEAST_REQUESTS: u64 = 30;

/// It costs nothing until a request is throttled.
#[derive(Default)]
pub(crate) struct Pressure {
    /// Since the epoch.
    minute: Option<i64>,
    total: Load,
    /// Each with its first request of the minute.
    users: Map<u64, (Line, Load)>,
}

impl Pressure {
    /// Gives the flood of the minute that this request follows, if there was one.
    pub(crate) fn note(&mut self, entry: &Entry<'_>) -> Option<Tally> {
        let request = &entry.request;
        let is_throttled = request.is_throttled();
        if self.minute.is_none() && !is_throttled {
            return None;
        }
        let (minute, mut flood) = (request.logged_at.as_second().div_euclid(60), None);
        if self.minute.is_none_or(|current| minute > current) {
            let goes_on = is_throttled || self.total.throttled >= LEAST_THROTTLED;
            flood = self.close_minute();
            self.minute = goes_on.then_some(minute);
        }
        if let Some(latency) = request.latency().filter(|_| self.minute.is_some()) {
            self.make_room();
            let user = self.users.entry(fingerprint(request.user));
            let (_, own) = user.or_insert_with(|| (entry.keep(), Load::default()));
            let busy = if is_throttled {
                0
            } else {
                latency.as_micros() as u64
            };
            for load in [own, &mut self.total] {
                load.requests += 1;
                load.throttled += u64::from(is_throttled);
                load.busy_micros = load.busy_micros.saturating_add(busy);
            }
        }
        flood
    }

    /// The user who took most of the server's time, or else made most of the requests, or else most
    /// of those that were turned away.
    pub(crate) fn close_minute(&mut self) -> Option<Tally> {
        let (total, users) = (
            std::mem::take(&mut self.total),
            std::mem::take(&mut self.users),
        );
        let measures: [fn(&Load) -> u64; 3] =
            [|it| it.busy_micros, |it| it.requests, |it| it.throttled];
        let (line, load) = measures.into_iter().find_map(|measure| {
            let mut busy = users
                .values()
                .filter(|(_, load)| load.requests >= LEAST_REQUESTS);
            busy.find(|(_, load)| measure(load) > measure(&total) / 3 * 2 + 1)
        })?;
        (total.throttled >= LEAST_THROTTLED).then(|| Tally {
            count: load.requests,
            first: line.clone(),
            last: line.clone(),
        })
    }

    fn make_room(&mut self) {
        if self.users.len() >= MOST_USERS {
            let rank = |key: &u64, load: &Load| (Reverse(load.requests), *key);
            let mut ranks: Vec<_> = self
                .users
                .iter()
                .map(|(key, it)| rank(key, &it.1))
                .collect();
            let (_, &mut cut, _) = ranks.select_nth_unstable(MOST_USERS / 8);
            self.users.retain(|key, (_, load)| rank(key, load) < cut);
        }
    }
}
