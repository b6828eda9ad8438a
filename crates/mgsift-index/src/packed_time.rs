//! A time that is held by every object.

use std::num::NonZeroU32;

use jiff::Timestamp;

/// Makes every fraction positive, even one before 1970.
const BIAS_NANOSECONDS: i32 = 1_000_000_000;

/// Takes half the room of an optional [`Timestamp`], and no more when it is optional itself.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(crate) struct PackedTime {
    second: i64,
    biased_nanosecond: NonZeroU32,
}

impl PackedTime {
    pub(crate) fn new(time: Timestamp) -> Self {
        let biased = (time.subsec_nanosecond() + BIAS_NANOSECONDS).cast_unsigned();
        Self {
            second: time.as_second(),
            biased_nanosecond: NonZeroU32::new(biased).expect("a fraction of a second"),
        }
    }

    pub(crate) fn get(self) -> Timestamp {
        let nanosecond = self.biased_nanosecond.get().cast_signed() - BIAS_NANOSECONDS;
        Timestamp::new(self.second, nanosecond).expect("the parts of a time")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_time_comes_back() {
        let near_1970 = [-1_000_000_001, -999_999_999, -1, 0, 999_999_999];
        let near_1970 = near_1970.map(|it| Timestamp::from_nanosecond(it).unwrap());
        for time in near_1970
            .into_iter()
            .chain([Timestamp::MIN, Timestamp::MAX])
        {
            assert_eq!(PackedTime::new(time).get(), time);
        }
    }
}
