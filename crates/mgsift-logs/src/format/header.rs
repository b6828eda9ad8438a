//! What a logging library puts before a message.

use jiff::Timestamp;
use memchr::{memchr, memchr_iter, memmem};

use super::Level;
use super::cursor::Cursor;

/// Structured lines name their time and level early. Looking no further keeps parsing cheap.
const HEADER_BYTES: usize = 512;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Header {
    pub(crate) syntax: Option<Syntax>,
    pub(crate) time: Option<Timestamp>,
    pub(crate) level: Option<Level>,
    pub(crate) end: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    /// `I1024 14:42:19.754299       1 file.go:53] `
    Klog,
    /// `Jan 02 15:04:05.000 - 2s    E `
    Monitor,
    /// `time="…" level=info msg=`, from logrus and go-kit.
    Pairs,
    /// `{"level":"info","ts":…,"msg":`
    Json,
    /// A date and perhaps a level: Go's `log`, capnslog, zap's console, Open vSwitch.
    Dated,
    /// A level alone: `panic: `, `[ERROR] `.
    Word,
}

impl Header {
    pub(crate) fn parse(line: &[u8], payload: usize) -> Self {
        let mut cursor = Cursor::new(line, payload);
        cursor.skip_colours();
        match cursor.peek() {
            Some(b'A'..=b'W') => klog(cursor)
                .or_else(|| monitor(cursor))
                .or_else(|| word(cursor)),
            Some(b't' | b'l') => pairs(cursor),
            Some(b'{') => json(cursor),
            Some(b'1' | b'2') => dated(cursor),
            Some(b'[' | b'p' | b'f' | b'e' | b'w') => word(cursor),
            _ => None,
        }
        .unwrap_or(Self {
            end: payload,
            ..Self::default()
        })
    }

    fn new(syntax: Syntax, time: Option<Timestamp>, level: Option<Level>, end: usize) -> Self {
        Self {
            syntax: Some(syntax),
            time,
            level,
            end,
        }
    }
}

fn klog(mut cursor: Cursor<'_>) -> Option<Header> {
    let level = level_letter(cursor.one_of(b"IWEF")?);
    let time = cursor.klog_time()?;
    cursor.attempt(|source| {
        source.blanks()?;
        source.run(|byte| byte.is_ascii_digit())?;
        source.blanks()?;
        source.run(|byte| byte != b']' && byte != b' ')?;
        source.eat("]")
    });
    cursor.skip_colours();
    cursor.eat(" ");
    Some(Header::new(
        Syntax::Klog,
        Some(time),
        Some(level),
        cursor.at,
    ))
}

fn monitor(mut cursor: Cursor<'_>) -> Option<Header> {
    let time = cursor.syslog_time()?;
    cursor.blanks()?;
    cursor.attempt(|duration| {
        duration.eat("-")?;
        duration.blanks()?;
        duration.run(|byte| byte.is_ascii_alphanumeric() || byte == b'.')?;
        duration.blanks()
    });
    let level = level_letter(cursor.one_of(b"IWE")?);
    cursor.field_end()?;
    Some(Header::new(
        Syntax::Monitor,
        Some(time),
        Some(level),
        cursor.at,
    ))
}

fn pairs(start: Cursor<'_>) -> Option<Header> {
    let mut cursor = near(start);
    let mut header = Header::new(Syntax::Pairs, None, None, start.at);
    while let Some(key) = cursor.run(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && cursor.eat("=").is_some()
    {
        let quoted = cursor.attempt(|quote| {
            quote.run(|byte| byte == b'\\');
            quote.eat("\"")
        });
        match &cursor.bytes[key] {
            b"msg" => {
                header.end = cursor.at;
                break;
            }
            b"time" | b"ts" | b"t" => header.time = cursor.attempt(Cursor::stamp),
            b"level" | b"lvl" => header.level = cursor.attempt(level_name),
            _ => {}
        }
        if quoted.is_some() {
            cursor.run(|byte| byte != b'"');
        }
        cursor.run(|byte| byte != b' ');
        cursor.blanks();
    }
    (header.time.is_some() || header.level.is_some()).then_some(header)
}

fn json(start: Cursor<'_>) -> Option<Header> {
    if start
        .rest()
        .starts_with(br#"{"kind":"Event","apiVersion":"audit."#)
    {
        return audit_event(start);
    }
    let head = near(start);
    let (mut level, mut zap_time, mut other_time, mut message) = (None, None, None, None);
    for colon in memchr_iter(b':', head.rest()).map(|index| start.at + index) {
        let Some(before) = head.bytes[..colon].strip_suffix(b"\"") else {
            continue;
        };
        let key = before.rsplit(|&byte| byte == b'"').next()?;
        let mut value = Cursor::new(head.bytes, colon + 1);
        value.blanks();
        value.eat("\"");
        match key {
            b"level" | b"severity" => level = level.or_else(|| level_name(&mut value)),
            b"ts" => zap_time = zap_time.or_else(|| any_time(&mut value)),
            b"time" | b"timestamp" | b"@timestamp" => {
                other_time = other_time.or_else(|| any_time(&mut value));
            }
            b"msg" | b"message" => message = message.or(Some(value.at)),
            _ => {}
        }
        if level.is_some() && zap_time.is_some() && message.is_some() {
            break;
        }
    }
    // Objects that are not log lines have times and messages too.
    (level.is_some() || zap_time.is_some()).then(|| {
        let end = message.unwrap_or(start.at);
        Header::new(Syntax::Json, zap_time.or(other_time), level, end)
    })
}

fn audit_event(start: Cursor<'_>) -> Option<Header> {
    const KEY: &[u8] = br#""stageTimestamp":""#;
    const EVENT_BYTES: usize = 8 * HEADER_BYTES;
    let event = &start.rest()[..start.rest().len().min(EVENT_BYTES)];
    let time = Cursor::new(event, memmem::find(event, KEY)? + KEY.len()).stamp()?;
    Some(Header::new(Syntax::Json, Some(time), None, start.at))
}

fn dated(mut cursor: Cursor<'_>) -> Option<Header> {
    let date = cursor.attempt(Cursor::stamp);
    let time = date.or_else(|| cursor.epoch())?;
    cursor.skip_colours();
    let level = cursor
        .attempt(capnslog_level)
        .or_else(|| cursor.attempt(vswitch_level))
        .or_else(|| cursor.attempt(console_level));
    if level.is_none() {
        // A bare number is no time, and a date that runs on into other text is no header.
        date?;
        cursor.eat(":");
        cursor.blanks().or_else(|| cursor.field_end())?;
    }
    Some(Header::new(Syntax::Dated, Some(time), level, cursor.at))
}

/// ` W | `
fn capnslog_level(cursor: &mut Cursor<'_>) -> Option<Level> {
    cursor.eat(" ")?;
    let level = level_letter(cursor.one_of(b"CEWNIDT")?);
    cursor.eat(" | ").map(|()| level)
}

/// `|00042|module|WARN|`
fn vswitch_level(cursor: &mut Cursor<'_>) -> Option<Level> {
    for _ in 0..2 {
        cursor.eat("|")?;
        cursor.at += memchr(b'|', near(*cursor).rest())?;
    }
    cursor.eat("|")?;
    let level = level_name(cursor)?;
    cursor.eat("|").map(|()| level)
}

/// A level between tabs, or one that stands out as a level by itself.
fn console_level(cursor: &mut Cursor<'_>) -> Option<Level> {
    let between_tabs = cursor.attempt(|field| {
        field.eat("\t")?;
        let level = level_name(field)?;
        field.eat("\t").map(|()| level)
    });
    between_tabs.or_else(|| {
        cursor.blanks()?;
        marked_level(cursor)
    })
}

fn word(mut cursor: Cursor<'_>) -> Option<Header> {
    let start = cursor.at;
    // "panic" belongs to the message that it starts.
    if cursor
        .eat("panic: ")
        .or_else(|| cursor.eat("fatal error: "))
        .is_some()
    {
        return Some(Header::new(Syntax::Word, None, Some(Level::Fatal), start));
    }
    let level = marked_level(&mut cursor)?;
    Some(Header::new(Syntax::Word, None, Some(level), cursor.at))
}

/// `[error] `, `Error: `, `ERROR ` or `ERRO[0003] `, but not the first word of a sentence.
fn marked_level(cursor: &mut Cursor<'_>) -> Option<Level> {
    cursor.skip_colours();
    let bracketed = cursor.eat("[").is_some();
    let start = cursor.at;
    let level = level_name(cursor)?;
    let capitals = cursor.bytes[start..cursor.at]
        .iter()
        .all(u8::is_ascii_uppercase);
    cursor.skip_colours();
    if bracketed {
        cursor.eat("]")?;
    } else if cursor.eat(":").is_none() {
        capitals.then_some(())?;
        cursor.attempt(|elapsed| {
            elapsed.eat("[")?;
            elapsed.run(|byte| byte != b']' && byte != b' ')?;
            elapsed.eat("]")
        });
    }
    cursor.blanks().map(|()| level)
}

fn level_name(cursor: &mut Cursor<'_>) -> Option<Level> {
    level_named(&cursor.bytes[cursor.run(|byte| byte.is_ascii_alphabetic())?])
}

pub(crate) fn level_named(name: &[u8]) -> Option<Level> {
    let mut buffer = [0; 8];
    let lower = buffer.get_mut(..name.len())?;
    lower.copy_from_slice(name);
    lower.make_ascii_lowercase();
    Some(match &*lower {
        b"info" | b"debug" | b"debu" | b"dbg" | b"trace" | b"notice" => Level::Info,
        b"warn" | b"warning" => Level::Warning,
        b"error" | b"erro" | b"err" | b"dpanic" => Level::Error,
        b"fatal" | b"fata" | b"panic" | b"critical" | b"crit" | b"emer" => Level::Fatal,
        _ => return None,
    })
}

fn level_letter(letter: u8) -> Level {
    match letter {
        b'W' => Level::Warning,
        b'E' => Level::Error,
        b'F' | b'C' => Level::Fatal,
        _ => Level::Info,
    }
}

fn any_time(cursor: &mut Cursor<'_>) -> Option<Timestamp> {
    cursor.attempt(Cursor::stamp).or_else(|| cursor.epoch())
}

fn near(cursor: Cursor<'_>) -> Cursor<'_> {
    let end = cursor.bytes.len().min(cursor.at + HEADER_BYTES);
    Cursor::new(&cursor.bytes[..end], cursor.at)
}
