//! The buckets of one [`Times`](super::Times), which are most of what is kept of a noisy log.

use jiff::Timestamp;

use super::Burst;

/// In order, and apart.
#[derive(Clone, Debug)]
pub(super) enum Buckets {
    Open(Vec<Burst>),
    /// Half the size. Their seconds count from this one.
    Packed(i64, Box<[Packed]>),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Packed {
    start: Offset,
    end: Offset,
    count: u32,
}

#[derive(Clone, Copy, Debug)]
struct Offset {
    seconds: u32,
    nanosecond: i32,
}

impl Buckets {
    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = Burst> {
        let (open, origin, packed): (&[Burst], i64, &[Packed]) = match self {
            Self::Open(open) => (open, 0, &[]),
            Self::Packed(origin, packed) => (&[], *origin, packed),
        };
        let unpack = move |it: &Packed| Burst {
            start: it.start.after(origin),
            end: it.end.after(origin),
            count: it.count.into(),
        };
        open.iter().copied().chain(packed.iter().map(unpack))
    }

    pub(super) fn open(&mut self) -> &mut Vec<Burst> {
        match self {
            Self::Open(open) => open,
            Self::Packed(..) => {
                *self = Self::Open(self.iter().collect());
                self.open()
            }
        }
    }

    /// Buckets that lie over a century apart, or count billions, stay open.
    pub(super) fn pack(&mut self) {
        let open = self.open();
        let origin = open.first().map_or(0, |first| first.start.as_second());
        let mut packed = Vec::with_capacity(open.len());
        packed.extend(open.iter().map_while(|it| {
            Some(Packed {
                start: Offset::new(origin, it.start)?,
                end: Offset::new(origin, it.end)?,
                count: it.count.try_into().ok()?,
            })
        }));
        if packed.len() == open.len() {
            *self = Self::Packed(origin, packed.into());
        }
    }
}

impl Offset {
    fn new(origin: i64, time: Timestamp) -> Option<Self> {
        Some(Self {
            seconds: (time.as_second() - origin).try_into().ok()?,
            nanosecond: time.subsec_nanosecond(),
        })
    }

    fn after(self, origin: i64) -> Timestamp {
        let second = origin + i64::from(self.seconds);
        Timestamp::new(second, self.nanosecond).expect("the parts of a time")
    }
}

impl Default for Buckets {
    fn default() -> Self {
        Self::Open(Vec::new())
    }
}

impl PartialEq for Buckets {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Buckets {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_changes_no_bucket() {
        let burst = |start: &str, end: &str, count| Burst {
            start: start.parse().unwrap(),
            end: end.parse().unwrap(),
            count,
        };
        let early = burst("1969-12-31T23:59:58.25Z", "1970-01-01T00:00:00.5Z", 2);
        let late = |year: u16, count| {
            let time = format!("{year}-03-05T14:00:00.999999999Z");
            burst(&time, &time, count)
        };
        for (last, fits) in [
            (late(2024, 1), true),
            (late(2424, 1), false),
            (late(2024, 1 << 32), false),
        ] {
            let mut buckets = Buckets::Open(vec![early, last]);
            buckets.pack();
            assert_eq!(matches!(buckets, Buckets::Packed(..)), fits);
            assert_eq!(*buckets.open(), [early, last]);
        }
    }
}
