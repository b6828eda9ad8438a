//! Dates the lines of `dmesg`, which counts seconds since the boot.

use std::sync::LazyLock;

use jiff::{SignedDuration, Timestamp};
use mgsift_logs::{Line, Times};

use crate::{Channel, Log, LogOrigin, Watch};

/// The kernel says once what time it is, unless its buffer has since wrapped.
pub(super) static CLOCK_SET: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(r"setting system clock to [\d:T -]+ UTC \((?<epoch>\d+)\)")
        .keyed_by(&[])
        .on(&[Channel::Journals])
        .in_containers(&[LogOrigin::KERNEL])
});

/// The last line is no later than the collection. A gather starts a pod on the node to run `dmesg`,
/// which the kernel logs, so there it is hardly any earlier either.
pub(super) fn date(log: &mut Log, watches: &[Watch], collected_at: Timestamp) {
    if !log.origin.is_kernel() || log.scan.last_time.is_some() {
        return;
    }
    let Some(last) = log.scan.tail().iter().rev().find_map(uptime) else {
        return;
    };
    let tallies = log.scan.tallies.iter();
    let mut settings = tallies.filter(|tally| watches[tally.pattern] == *CLOCK_SET);
    let stated = settings.find_map(|tally| {
        let hit = tally.hits.last()?;
        let epoch = hit.found.value("epoch", &hit.line.text)?.parse().ok()?;
        let time = Timestamp::from_second(epoch).ok()?;
        time.checked_sub(uptime(&hit.line)?).ok()
    });
    let latest = collected_at.checked_sub(last).ok();
    let Some(boot) = stated.into_iter().chain(latest).min() else {
        return;
    };
    let stamp = |line: &mut Line| {
        line.time = uptime(line).and_then(|uptime| boot.checked_add(uptime).ok());
        line.time
    };
    for tally in &mut log.scan.tallies {
        tally.times = Times::default();
        let times = tally.hits.iter_mut().filter_map(|hit| stamp(&mut hit.line));
        times.for_each(|time| tally.times.add(time));
    }
    log.scan.last_time = log.scan.tail_mut().iter_mut().filter_map(stamp).max();
}

/// Reads `[ 6240.645832] `.
fn uptime(line: &Line) -> Option<SignedDuration> {
    let (seconds, _) = line.text.strip_prefix('[')?.split_once(']')?;
    SignedDuration::try_from_secs_f64(seconds.trim().parse().ok()?).ok()
}
