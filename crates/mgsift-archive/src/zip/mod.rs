//! Reads a zip from front to back, by its local headers.
//!
//! Zip libraries start from the directory at the end, which a pipe, a nested zip or a cut download
//! does not offer. Here the directory only serves to name members that were not met.

mod entry;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use crate::context::Container;
use crate::dispatch::Dispatcher;
use crate::stream::{Fault, Stream};
use crate::{Refusal, names};
use entry::Entry;

const LOCAL_HEADER: &[u8] = b"PK\x03\x04";
const DIRECTORY_ENTRY: &[u8] = b"PK\x01\x02";
const DESCRIPTOR: &[u8] = b"PK\x07\x08";
const SIGNATURE: &[u8] = b"PK\x05\x05";
const END: &[u8] = b"PK\x05\x06";
const END_64: &[u8] = b"PK\x06\x06";
const END_64_LOCATOR: &[u8] = b"PK\x06\x07";

pub(crate) fn read(
    container: &Container,
    stream: &mut Stream<'_>,
    dispatcher: &mut Dispatcher<'_>,
) -> Result<(), Refusal> {
    let ledger = &dispatcher.context.ledger;
    let mut reader = Reader {
        container,
        hasher: RandomState::new(),
        met: HashSet::new(),
        last: None,
        stage: Stage::Members,
        has_readable: false,
        encrypted: 0,
        first_encrypted: None,
    };
    let read = reader.read_records(stream, dispatcher);
    if let Some(first) = &reader.first_encrypted {
        if !reader.has_readable {
            return Err(Refusal::EncryptedZip);
        }
        let message = format!(
            "encrypted files were skipped: {} in all, the first {first}",
            reader.encrypted
        );
        ledger.damaged(&container.name, message);
    }
    match (read, reader.stage) {
        (Ok(()), _) => {}
        (Err(fault), Stage::Members) => container.break_off(ledger, &fault, reader.last.as_deref()),
        (Err(fault), Stage::Directory) => {
            ledger.damaged(&container.name, format!("{fault}, in the zip's directory"));
        }
        (Err(fault), Stage::Ended) => ledger.damaged(&container.name, fault),
    }
    Ok(())
}

/// A split zip starts with the signature of a descriptor.
pub(crate) fn is_first_volume(head: &[u8]) -> bool {
    head.starts_with(DESCRIPTOR)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Members,
    Directory,
    Ended,
}

struct Reader<'a> {
    container: &'a Container,
    hasher: RandomState,
    /// Hashes of the members' names, which take less room than the names.
    met: HashSet<u64>,
    last: Option<String>,
    stage: Stage,
    has_readable: bool,
    encrypted: u64,
    first_encrypted: Option<String>,
}

impl Reader<'_> {
    fn read_records(
        &mut self,
        stream: &mut Stream<'_>,
        dispatcher: &mut Dispatcher<'_>,
    ) -> Result<(), Fault> {
        let ledger = &dispatcher.context.ledger;
        if is_first_volume(stream.peek(4)) {
            stream.advance(4);
        }
        loop {
            ledger.running()?;
            let start = stream.position();
            let length = match stream.peek(4).get(..4) {
                Some(LOCAL_HEADER) => {
                    self.stage = Stage::Members;
                    self.read_member(stream, dispatcher)?;
                    continue;
                }
                Some(DIRECTORY_ENTRY) => {
                    self.stage = Stage::Directory;
                    let fixed = stream.exactly(46)?;
                    let name = stream.exactly(number::<2>(&fixed, 28) as usize)?;
                    if let Some(name) = file_name(&name).filter(|name| self.is_missing(name)) {
                        let message = "the zip's directory lists it, but its data was not found";
                        ledger.damaged(&self.container.path_of(&name), message);
                    }
                    number::<2>(&fixed, 30) + number::<2>(&fixed, 32)
                }
                Some(SIGNATURE) => number::<2>(&stream.exactly(6)?, 4),
                Some(END_64) => number::<8>(&stream.exactly(12)?, 4),
                Some(END_64_LOCATOR) => 20,
                Some(END) => {
                    let comment = number::<2>(&stream.exactly(22)?, 20);
                    self.stage = Stage::Ended;
                    comment
                }
                _ => {
                    let found = stream.seek(4, find_record);
                    let skipped = stream.position() - start;
                    if self.stage != Stage::Ended && skipped >= 4 || found {
                        let message =
                            format!("corrupt zip header at byte {start}; {skipped} bytes are lost");
                        ledger.damaged(&self.container.name, message);
                    }
                    match self.stage {
                        _ if found => continue,
                        Stage::Ended => return stream.status(),
                        Stage::Members | Stage::Directory => {
                            return stream.status().and(Err(Fault::Cut));
                        }
                    }
                }
            };
            stream.skip_to(stream.position().saturating_add(length))?;
        }
    }

    fn is_missing(&self, name: &str) -> bool {
        name.len() <= names::LONGEST
            && !names::is_litter(name)
            && !self.met.contains(&self.hasher.hash_one(name))
    }

    fn read_member(
        &mut self,
        stream: &mut Stream<'_>,
        dispatcher: &mut Dispatcher<'_>,
    ) -> Result<(), Fault> {
        let context = dispatcher.context;
        let entry = Entry::read(stream)?;
        let mut member = None;
        if let Some(name) = file_name(&entry.name) {
            member = context.admit(self.container, &name, entry.size())?;
            self.met.insert(self.hasher.hash_one(&name));
            let name = name[..name.floor_char_boundary(names::LONGEST)].to_owned();
            if !entry.is_encrypted() {
                // Encrypting tools leave empty files as they are.
                self.has_readable |= entry.size() != Some(0);
            } else if member.take().is_some() {
                self.encrypted += 1;
                self.first_encrypted.get_or_insert_with(|| name.clone());
            }
            self.last = Some(name);
        }
        let Some(member) = member else {
            return entry.skip(context, stream);
        };
        let codec = match entry.codec() {
            Ok(codec) => codec,
            Err(fault) => {
                context.ledger.damaged(&member.path, fault);
                return entry.skip(context, stream);
            }
        };
        context.ledger.check_size(entry.size().unwrap_or(0))?;
        let read = dispatcher.submit_or_hold(member, entry.content(codec, context, stream));
        entry.leave(stream, read)
    }
}

/// `None` for a directory.
fn file_name(raw: &[u8]) -> Option<String> {
    let turned: Vec<u8> = raw
        .iter()
        .map(|&b| if b == b'\\' { b'/' } else { b })
        .collect();
    (!turned.ends_with(b"/")).then(|| names::normalise(&turned))
}

fn find_record(window: &[u8]) -> Option<usize> {
    memchr::memmem::find_iter(window, b"PK").find(|&at| {
        matches!(
            window.get(at..at + 4),
            Some(LOCAL_HEADER | DIRECTORY_ENTRY | END)
        )
    })
}

/// A little-endian field of `WIDTH` bytes, which the caller knows to be there.
fn number<const WIDTH: usize>(bytes: &[u8], at: usize) -> u64 {
    let mut field = [0; 8];
    field[..WIDTH].copy_from_slice(&bytes[at..at + WIDTH]);
    u64::from_le_bytes(field)
}
