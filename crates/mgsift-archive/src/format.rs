//! Recognises content by its first bytes, and peels off compression.

use crate::codec::Codec;
use crate::context::{Container, Context};
use crate::dispatch::Dispatcher;
use crate::stream::{Fault, Stream};
use crate::{Refusal, names, tar, zip};

/// How much of a file recognition looks at, and the least that a visitor is shown.
pub(crate) const HEAD: usize = 8 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Archive(Archive),
    Compressed(Codec),
    Refused(Refusal),
    Plain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Archive {
    Tar,
    Zip,
}

impl Format {
    pub(crate) fn of(stream: &mut Stream<'_>) -> Self {
        match Self::detect(head(stream)) {
            Self::Plain if tar::has_later_header(head(stream)) => Self::Archive(Archive::Tar),
            format => format,
        }
    }

    /// Goes by what starts at the very first byte.
    pub(crate) fn detect(head: &[u8]) -> Self {
        match head {
            // A tar starts with a file name, which could spell any magic number.
            _ if tar::is_header(head) => Self::Archive(Archive::Tar),
            _ if let Some(codec) = Codec::detect(head) => Self::Compressed(codec),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] | [b'P', b'K', 7, 8, ..] => {
                Self::Archive(Archive::Zip)
            }
            [b'7', b'z', 0xbc, 0xaf, 0x27, 0x1c, ..] => Self::Refused(Refusal::SevenZip),
            [b'R', b'a', b'r', b'!', 0x1a, 7, ..] => Self::Refused(Refusal::Rar),
            [4, 0x22, 0x4d, 0x18, ..] => Self::Refused(Refusal::Lz4),
            _ if tar::has_magic(head) => Self::Archive(Archive::Tar),
            _ => Self::Plain,
        }
    }
}

impl Archive {
    pub(crate) fn read(
        self,
        container: &Container,
        stream: &mut Stream<'_>,
        dispatcher: &mut Dispatcher<'_>,
    ) -> Result<(), Refusal> {
        let outer = std::mem::take(&mut dispatcher.held);
        let read = match self {
            Self::Tar => {
                tar::read(container, stream, dispatcher);
                Ok(())
            }
            Self::Zip => zip::read(container, stream, dispatcher),
        };
        std::mem::replace(&mut dispatcher.held, outer).submit(dispatcher);
        read
    }
}

/// The same bytes, however the stream happens to be chunked.
pub(crate) fn head<'s>(stream: &'s mut Stream<'_>) -> &'s [u8] {
    let head = stream.peek(HEAD);
    &head[..head.len().min(HEAD)]
}

/// A stream with no compression left on it.
pub(crate) struct Peeled<'s> {
    pub(crate) stream: Stream<'s>,
    pub(crate) content: Content,
    pub(crate) compressed: bool,
    pub(crate) depth: u32,
}

pub(crate) enum Content {
    Archive(Archive),
    Refused(Refusal),
    File,
}

pub(crate) fn peel<'s>(
    context: &'s Context<'_>,
    path: &str,
    mut stream: Stream<'s>,
    mut depth: u32,
) -> Result<Peeled<'s>, Fault> {
    let mut compressed = false;
    let content = loop {
        match Format::of(&mut stream) {
            Format::Compressed(codec) => {
                depth += u32::from(compressed);
                context.ledger.check_depth(depth)?;
                stream = codec.decode(context, stream);
                compressed = true;
            }
            Format::Archive(archive) => break Content::Archive(archive),
            Format::Refused(refusal) => break Content::Refused(refusal),
            Format::Plain if compressed || !names::promises_container(path) => break Content::File,
            Format::Plain => match head(&mut stream) {
                head if is_web_page(head) => break Content::Refused(Refusal::WebPage),
                head if !is_text(head) => break Content::Refused(Refusal::Unrecognised),
                _ => break Content::File,
            },
        }
    };
    Ok(Peeled {
        stream,
        content,
        compressed,
        depth,
    })
}

/// A cheap guess that consumes nothing. It only chooses the thread that opens the stream.
pub(crate) fn looks_like_archive(stream: &mut Stream<'_>) -> bool {
    let mut format = Format::detect(head(stream));
    if let Format::Compressed(codec) = format {
        let mut preview = [0; 512];
        let length = codec.preview(stream, &mut preview);
        format = Format::detect(&preview[..length]);
    }
    matches!(format, Format::Archive(_) | Format::Compressed(_))
}

/// An HTML page, or the XML error of an object store.
pub(crate) fn is_web_page(head: &[u8]) -> bool {
    const TAGS: [&[u8]; 5] = [
        b"<!doctype html",
        b"<html",
        b"<head>",
        b"<body",
        b"<error><code>",
    ];
    let head = head
        .strip_prefix(b"\xef\xbb\xbf")
        .unwrap_or(head)
        .trim_ascii_start();
    head.starts_with(b"<") && {
        // A pasted log may quote a page further down, so only the start counts.
        let start = head[..head.len().min(1024)].to_ascii_lowercase();
        let after_preamble = start.starts_with(b"<?xml") || start.starts_with(b"<!--");
        TAGS.iter()
            .any(|tag| match memchr::memmem::find(&start, tag) {
                Some(position) => position == 0 || after_preamble,
                None => false,
            })
    }
}

pub(crate) fn is_text(head: &[u8]) -> bool {
    let is_utf16 = head.starts_with(b"\xff\xfe") || head.starts_with(b"\xfe\xff");
    let is_control = |&&byte: &&u8| match byte {
        0 => !is_utf16,
        _ => matches!(byte, 1..=6 | 0x0e..=0x1a | 0x1c..=0x1f),
    };
    head.iter().filter(is_control).count() * 50 <= head.len()
}
