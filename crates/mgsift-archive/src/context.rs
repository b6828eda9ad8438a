//! What every thread of a walk shares, and the only place that calls the visitor.

use std::io::{self, Read};
use std::panic::{self, AssertUnwindSafe};

use crate::chunk::Pool;
use crate::ledger::Ledger;
use crate::member::Member;
use crate::stream::{Fault, Stream};
use crate::{File, Input, Options, Origin, Progress, Visitor, names};

pub(crate) struct Context<'a> {
    pub(crate) ledger: Ledger<'a>,
    pub(crate) pool: Pool,
    pub(crate) progress: &'a Progress,
    visitor: &'a dyn Visitor,
}

/// A directory or archive whose members are being read.
pub(crate) struct Container {
    /// Where damage to the container as a whole is reported.
    pub(crate) name: String,
    /// What the paths of its members start with.
    pub(crate) prefix: String,
    pub(crate) depth: u32,
}

impl Container {
    pub(crate) fn outermost(name: String, depth: u32) -> Self {
        let prefix = String::new();
        Self {
            name,
            prefix,
            depth,
        }
    }

    pub(crate) fn path_of(&self, name: &str) -> String {
        [&self.prefix, name].concat()
    }

    /// Reports that nothing could be read after `last`, the newest member that was begun.
    pub(crate) fn break_off(&self, ledger: &Ledger<'_>, fault: &Fault, last: Option<&str>) {
        let message = match last {
            Some(last) => format!("{fault}; any files after {last} are lost"),
            None => format!("{fault}; no file could be read"),
        };
        ledger.damaged(&self.name, message);
    }
}

impl<'a> Context<'a> {
    pub(crate) fn new(input: &'a Input, options: &'a Options, visitor: &'a dyn Visitor) -> Self {
        Self {
            ledger: Ledger::new(input, options.limits),
            pool: Pool::default(),
            progress: &options.progress,
            visitor,
        }
    }

    /// Counts a file of `container`, and returns it if it is to be read.
    pub(crate) fn admit(
        &self,
        container: &Container,
        name: &str,
        size: Option<u64>,
    ) -> Result<Option<Member>, Fault> {
        let member = self.count(container, name)?.map(|path| Member {
            path,
            origin: Origin::Member,
            size,
            depth: container.depth,
        });
        Ok(member.filter(|Member { path, .. }| {
            self.contain(path, || self.visitor.wants(path)) == Some(true)
        }))
    }

    pub(crate) fn skip_link(&self, container: &Container, name: &str) -> Result<(), Fault> {
        if let Some(path) = self.count(container, name)? {
            self.ledger.skip_link(path);
        }
        Ok(())
    }

    fn count(&self, container: &Container, name: &str) -> Result<Option<String>, Fault> {
        self.ledger.count_file()?;
        if name.len() > names::LONGEST {
            let path = container.path_of(&name[..name.floor_char_boundary(200)]);
            let message = format!("skipped: its name is longer than {} bytes", names::LONGEST);
            self.ledger.damaged(&path, message);
            return Ok(None);
        }
        Ok((!names::is_litter(name)).then(|| container.path_of(name)))
    }

    pub(crate) fn visit(&self, member: &Member, size_hint: Option<u64>, content: &mut Stream<'_>) {
        if self.ledger.running().is_err() {
            return;
        }
        let file = File {
            path: member.path.clone(),
            origin: member.origin,
            size_hint,
            reader: content,
        };
        let flow = self.contain(&member.path, || self.visitor.visit(file));
        if flow.is_some_and(|flow| flow.is_break()) {
            self.ledger.stop();
        }
    }

    fn contain<T>(&self, path: &str, call: impl FnOnce() -> T) -> Option<T> {
        panic::catch_unwind(AssertUnwindSafe(call))
            .inspect_err(|payload| {
                let cause = (payload.downcast_ref::<&str>().copied())
                    .or_else(|| payload.downcast_ref::<String>().map(String::as_str))
                    .unwrap_or("no message");
                let message = format!("an internal error ended the reading of this file: {cause}");
                self.ledger.damaged(path, message);
            })
            .ok()
    }

    /// Streams input bytes in whole chunks, advancing the progress.
    pub(crate) fn read<'s>(&'s self, mut reader: impl Read + 's) -> Stream<'s> {
        let mut end: Option<Result<(), Fault>> = None;
        Stream::new(move || {
            self.ledger.running()?;
            if let Some(end) = end.take() {
                return end.map(|()| None);
            }
            let chunk = self.pool.fill(|buffer| {
                let mut filled = 0;
                while filled < buffer.len() && end.is_none() {
                    match reader.read(&mut buffer[filled..]) {
                        Ok(0) => end = Some(Ok(())),
                        Ok(length) => filled += length,
                        Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                        Err(error) => end = Some(Err(Fault::Damaged(error.to_string()))),
                    }
                }
                filled
            });
            self.progress.advance(chunk.len() as u64);
            self.ledger.count_if_blank(&chunk)?;
            Ok(Some(chunk))
        })
    }

    /// Counts the bytes of `stream` as expanded.
    pub(crate) fn metered<'s>(&'s self, mut stream: Stream<'s>) -> Stream<'s> {
        Stream::new(move || {
            let chunk = stream.next(u64::MAX)?;
            self.ledger
                .count_bytes(chunk.as_ref().map_or(0, |chunk| chunk.len() as u64))?;
            Ok(chunk)
        })
    }
}
