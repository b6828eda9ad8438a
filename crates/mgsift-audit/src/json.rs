//! Walks one JSON value in place, and builds nothing. Every value stays a slice of its line, so it
//! can be cited.

use std::borrow::Cow;

/// The content of a JSON string, with its escapes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Quoted<'a>(pub(crate) &'a str);

impl<'a> Quoted<'a> {
    /// As the line spells it.
    pub fn raw(self) -> &'a str {
        self.0
    }

    pub fn text(self) -> Cow<'a, str> {
        let decoded = (self.0.contains('\\'))
            .then(|| serde_json::from_str::<String>(&format!("\"{}\"", self.0)).ok());
        decoded.flatten().map_or(self.0.into(), Cow::Owned)
    }

    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }
}

/// Each method gives `None` where the text is not JSON.
pub(crate) struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    pub(crate) fn is_at_end(&mut self) -> bool {
        self.peek().is_none()
    }

    pub(crate) fn position(&self) -> usize {
        self.at
    }

    /// What has been taken from `start` on.
    pub(crate) fn since(&self, start: usize) -> &'a str {
        self.text.get(start..self.at).unwrap_or_default()
    }

    /// Calls `field` with each key. It must take the key's value. Null counts as an empty object.
    #[inline]
    pub(crate) fn object(
        &mut self,
        mut field: impl FnMut(&'a str, &mut Self) -> Option<()>,
    ) -> Option<()> {
        if !self.eat(b'{') {
            return (self.literal()? == "null").then_some(());
        }
        if self.eat(b'}') {
            return Some(());
        }
        loop {
            let key = self.string()?;
            self.eat(b':').then_some(())?;
            field(key.0, self)?;
            if !self.eat(b',') {
                return self.eat(b'}').then_some(());
            }
        }
    }

    /// Log forwarders write null for a string that is missing.
    #[inline]
    pub(crate) fn string(&mut self) -> Option<Quoted<'a>> {
        if !self.eat(b'"') {
            return (self.literal()? == "null").then(Quoted::default);
        }
        let (bytes, start) = (self.text.as_bytes(), self.at);
        let mut at = start;
        loop {
            at += quote_or_escape(bytes.get(at..)?)?;
            if bytes[at] == b'"' {
                self.at = at + 1;
                return self.text.get(start..at).map(Quoted);
            }
            at += 2;
        }
    }

    /// Takes any value, and gives it as it is written.
    pub(crate) fn value(&mut self) -> Option<&'a str> {
        self.peek()?;
        let start = self.at;
        let mut depth = 0_usize;
        loop {
            match self.peek()? {
                b'"' => _ = self.string()?,
                b'{' | b'[' => (depth, self.at) = (depth + 1, self.at + 1),
                b'}' | b']' => (depth, self.at) = (depth.checked_sub(1)?, self.at + 1),
                b',' | b':' if depth > 0 => self.at += 1,
                _ => _ = self.literal()?,
            }
            if depth == 0 {
                return self.text.get(start..self.at);
            }
        }
    }

    pub(crate) fn skip(&mut self) -> Option<()> {
        self.value().map(drop)
    }

    /// A number, `true`, `false` or `null`.
    pub(crate) fn literal(&mut self) -> Option<&'a str> {
        self.peek()?;
        let rest = self.text.get(self.at..)?;
        let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
        let word = &rest[..rest.bytes().take_while(is_part).count()];
        self.at += word.len();
        let is_number = word.starts_with(|first: char| first.is_ascii_digit() || first == '-');
        (is_number || matches!(word, "true" | "false" | "null")).then_some(word)
    }

    #[inline]
    fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.as_bytes().get(self.at)? {
                b' ' | b'\t' | b'\r' | b'\n' => self.at += 1,
                byte => return Some(byte),
            }
        }
    }

    #[inline]
    fn eat(&mut self, byte: u8) -> bool {
        let found = self.text.as_bytes().get(self.at) == Some(&byte) || self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }
}

/// Most strings are shorter than a call of `memchr` is worth, so this reads eight bytes at a time.
#[inline]
fn quote_or_escape(bytes: &[u8]) -> Option<usize> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let marks = |word: u64, byte: u8| {
        let differences = word ^ (ONES * u64::from(byte));
        differences.wrapping_sub(ONES) & !differences & (ONES << 7)
    };
    let (words, rest) = bytes.as_chunks::<8>();
    for (position, word) in words.iter().enumerate() {
        let word = u64::from_le_bytes(*word);
        let found = marks(word, b'"') | marks(word, b'\\');
        if found != 0 {
            return Some(position * 8 + found.trailing_zeros() as usize / 8);
        }
    }
    let found = rest.iter().position(|byte| matches!(byte, b'"' | b'\\'))?;
    Some(words.len() * 8 + found)
}
