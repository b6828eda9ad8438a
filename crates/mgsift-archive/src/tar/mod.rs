//! Reads a tar stream, and carries on past damage.
//!
//! The `tar` crate decodes the header fields. Its archive reader is not used: it stops at the first
//! bad header, takes a cut between members for the end, and loads extended headers of any size.

mod extensions;
mod sparse;

use std::mem;

use tar::{EntryType, Header};

use crate::context::Container;
use crate::dispatch::Dispatcher;
use crate::names;
use crate::stream::{Fault, Stream};
use extensions::Extensions;

const BLOCK: usize = 512;
const MAGIC_AT: usize = 257;
const LARGEST_EXTENSION: u64 = 1 << 20;
/// Some writers pad the last record with whatever their buffer held.
const RECORD: u64 = 20 * BLOCK as u64;

pub(crate) fn read(
    container: &Container,
    stream: &mut Stream<'_>,
    dispatcher: &mut Dispatcher<'_>,
) {
    let ledger = &dispatcher.context.ledger;
    let mut reader = Reader {
        container,
        extensions: Extensions::default(),
        last: None,
    };
    match reader.read_entries(stream, dispatcher) {
        Ok(()) => {
            if let Err(fault) = stream.status() {
                ledger.damaged(&container.name, fault);
            }
        }
        Err(fault) => container.break_off(ledger, &fault, reader.last.as_deref()),
    }
}

/// Whether `bytes` start with a header whose checksum is right.
pub(crate) fn is_header(bytes: &[u8]) -> bool {
    let Some(block) = bytes.get(..BLOCK) else {
        return false;
    };
    // Every writer puts a NUL somewhere, and this spares text the sum.
    if memchr::memchr(0, block).is_none() {
        return false;
    }
    let sum = |bytes: &[u8]| bytes.iter().map(|&byte| u32::from(byte)).sum::<u32>();
    let unsigned = sum(block) - sum(&block[148..156]) + 8 * u32::from(b' ');
    // Some old writers summed signed bytes.
    let signed =
        || unsigned.wrapping_sub(256 * block.iter().filter(|b| !b.is_ascii()).count() as u32);
    let stated = Header::from_byte_slice(block).cksum();
    stated.is_ok_and(|stated| stated == unsigned || stated == signed())
}

pub(crate) fn has_magic(bytes: &[u8]) -> bool {
    let magic = bytes.get(MAGIC_AT..).unwrap_or_default();
    magic.starts_with(b"ustar\0") || magic.starts_with(b"ustar  \0")
}

/// Recognises a tar whose first header is destroyed.
pub(crate) fn has_later_header(head: &[u8]) -> bool {
    head.chunks(BLOCK)
        .any(|block| has_magic(block) && is_header(block))
}

/// Searches at every offset, since damage may have added or dropped bytes.
fn find_header(window: &[u8]) -> Option<usize> {
    memchr::memmem::find_iter(window, b"ustar")
        .filter_map(|magic| magic.checked_sub(MAGIC_AT))
        .find(|&start| is_header(&window[start..]))
}

struct Reader<'a> {
    container: &'a Container,
    /// What extended headers have said about the next entry.
    extensions: Extensions,
    last: Option<String>,
}

impl Reader<'_> {
    fn read_entries(
        &mut self,
        stream: &mut Stream<'_>,
        dispatcher: &mut Dispatcher<'_>,
    ) -> Result<(), Fault> {
        let ledger = &dispatcher.context.ledger;
        loop {
            let start = stream.position();
            if is_header(stream.peek(BLOCK)) {
                let block = stream.exactly(BLOCK)?;
                self.read_entry(Header::from_byte_slice(&block), stream, dispatcher)?;
                continue;
            }
            self.extensions = Extensions::default();
            let zeros = stream.skip_zeros();
            let found = stream.seek(BLOCK, find_header);
            let skipped = stream.position() - start;
            let is_end_marker = match found {
                // Archives that were joined with `cat`.
                true => zeros == skipped && zeros >= 2 * BLOCK as u64,
                false if zeros == skipped => zeros >= BLOCK as u64,
                false => zeros >= 2 * BLOCK as u64 && skipped - zeros < RECORD,
            };
            if !is_end_marker {
                if !found && skipped < BLOCK as u64 {
                    return stream.status().and(Err(Fault::Cut));
                }
                let after = self.last.as_ref().map(|last| format!(", after {last}"));
                let after = after.unwrap_or_default();
                let message =
                    format!("corrupt tar header at byte {start}{after}; {skipped} bytes are lost");
                ledger.damaged(&self.container.name, message);
            }
            if !found {
                return Ok(());
            }
        }
    }

    fn read_entry(
        &mut self,
        header: &Header,
        stream: &mut Stream<'_>,
        dispatcher: &mut Dispatcher<'_>,
    ) -> Result<(), Fault> {
        let context = dispatcher.context;
        let kind = header.entry_type();
        // With an unreadable size, the data is taken for a corrupt header and reported as that.
        let size = header.entry_size().unwrap_or(0);
        if matches!(kind.as_byte(), b'L' | b'K' | b'x' | b'X' | b'g') {
            context.ledger.check_size(size)?;
            let end = padded_end(stream, size);
            let understood = match kind.as_byte() {
                b'K' | b'g' => true,
                _ if size > LARGEST_EXTENSION => false,
                b'L' => {
                    self.extensions
                        .add_long_name(&stream.exactly(size as usize)?);
                    true
                }
                _ => self
                    .extensions
                    .add_pax(&stream.exactly(size as usize)?)
                    .is_some(),
            };
            if !understood {
                let message = format!(
                    "the extended tar header before byte {end} is corrupt or over 1 MiB, so the next file may be misnamed"
                );
                context.ledger.damaged(&self.container.name, message);
            }
            return stream.skip_to(end);
        }

        let extensions = mem::take(&mut self.extensions);
        let raw_name = extensions
            .name()
            .map_or_else(|| header.path_bytes(), Into::into);
        let name = match kind {
            EntryType::Link | EntryType::Symlink => {
                return context.skip_link(self.container, &names::normalise(&raw_name));
            }
            EntryType::Directory | EntryType::Char | EntryType::Block | EntryType::Fifo => {
                return context.ledger.running();
            }
            _ => names::normalise(&raw_name),
        };

        let size = extensions.size.unwrap_or(size);
        context.ledger.check_size(size)?;
        let layout = sparse::Layout::of(header, &extensions, stream)?;
        let end = padded_end(stream, size);
        // GNU's directory listings and volume labels, and the directories of the oldest format.
        if matches!(kind.as_byte(), b'D' | b'V') || raw_name.ends_with(b"/") {
            return stream.skip_to(end);
        }
        let full_size = layout.as_ref().map_or(size, |layout| layout.size);
        context.ledger.count_bytes(full_size.saturating_sub(size))?;
        let member = context.admit(self.container, &name, Some(full_size))?;
        self.last = Some(name[..name.floor_char_boundary(names::LONGEST)].to_owned());
        if let Some(member) = member {
            let mut content = stream.section(size);
            if let Some(layout) = layout {
                content = layout.expand(context, content);
            }
            // The member's damage is recorded. If the archive is cut too, the skip below says so.
            dispatcher.submit_or_hold(member, content).ok();
        }
        stream.skip_to(end)
    }
}

fn padded_end(stream: &Stream<'_>, size: u64) -> u64 {
    let padded = size.checked_next_multiple_of(BLOCK as u64);
    stream.position().saturating_add(padded.unwrap_or(u64::MAX))
}
