//! Lengths of time as people write them.

use std::str::FromStr;

use jiff::SignedDuration;
use mgsift_pack::written_as_string;

/// `90s`, `20m`, `1h30m` or `7d`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Duration(pub(crate) SignedDuration);

impl FromStr for Duration {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        mgsift_logs::parse_duration(text).map(Self).ok_or_else(|| {
            format!("`{text}` is not a length of time such as 90s, 20m, 1h30m or 7d")
        })
    }
}

written_as_string!(Duration, "Duration", {
    "type": "string",
    "description": "A length of time, such as 90s, 20m, 1h30m or 7d."
});
