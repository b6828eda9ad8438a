//! Reads the strings of a review that is sent as protobuf, as clients have done since 1.32.
//!
//! They accept an answer in JSON, so nothing needs a schema.

const MAGIC: &[u8] = b"k8s\0";
/// The field of the envelope that holds the object.
const RAW: u64 = 2;
const VARINT: u64 = 0;
const DELIMITED: u64 = 2;

#[derive(Clone, Copy)]
pub(super) struct Message<'a>(&'a [u8]);

impl<'a> Message<'a> {
    /// The object in Kubernetes' envelope.
    pub(super) fn enveloped(body: &'a [u8]) -> Option<Self> {
        Self(body.strip_prefix(MAGIC)?).field(RAW)
    }

    pub(super) fn field(self, number: u64) -> Option<Self> {
        self.repeated(number).last()
    }

    /// The strings or messages with this number, as far as the bytes are sound.
    pub(super) fn repeated(self, number: u64) -> impl Iterator<Item = Self> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            loop {
                let (key, value) = (varint(&mut rest)?, varint(&mut rest)?);
                match key & 7 {
                    VARINT => {}
                    DELIMITED => {
                        let bytes = rest.split_off(..usize::try_from(value).ok()?)?;
                        if key >> 3 == number {
                            return Some(Self(bytes));
                        }
                    }
                    _ => return None,
                }
            }
        })
    }

    pub(super) fn text(self) -> String {
        String::from_utf8_lossy(self.0).into()
    }
}

fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let mut value = 0;
    for shift in (0..64).step_by(7) {
        let byte = bytes.split_off_first()?;
        value |= u64::from(byte & 0x7f) << shift;
        if byte & 0x80 == 0 {
            return Some(value);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_long_and_repeated_fields_and_stops_at_damage() {
        let long = "x".repeat(300);
        let bytes = [
            b"\x08\x96\x01\x12\x01a\x1a\x00\x12\xac\x02",
            long.as_bytes(),
        ]
        .concat();
        let texts = |bytes| Vec::from_iter(Message(bytes).repeated(2).map(Message::text));
        assert_eq!(texts(&bytes), ["a", &long]);
        for end in 0..bytes.len() {
            assert_eq!(texts(&bytes[..end]).len(), usize::from(end >= 6));
        }
        assert!(texts(&[0xff; 40]).is_empty());
    }
}
