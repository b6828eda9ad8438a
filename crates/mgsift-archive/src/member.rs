//! Opens one member: decompresses it, then visits it or descends into it.

use crate::Origin;
use crate::chunk::CHUNK;
use crate::context::Container;
use crate::dispatch::Dispatcher;
use crate::format::{self, Content};
use crate::stream::{Fault, Stream};

pub(crate) struct Member {
    pub(crate) path: String,
    pub(crate) origin: Origin,
    /// As its container declares it.
    pub(crate) size: Option<u64>,
    /// The nesting of its container.
    pub(crate) depth: u32,
}

impl Member {
    /// Whether all of `content` fits a chunk. If so, it is now buffered in one piece.
    pub(crate) fn buffer_if_small(&self, content: &mut Stream<'_>) -> bool {
        self.size.is_none_or(|size| size <= CHUNK as u64) && content.peek(CHUNK + 1).len() <= CHUNK
    }

    /// Records any fault that it meets. The caller reads `content` to its end if a checksum is there.
    pub(crate) fn open(&self, content: &mut Stream<'_>, dispatcher: &mut Dispatcher<'_>) {
        if let Err(fault) = self.try_open(content, dispatcher) {
            dispatcher.context.ledger.damaged(&self.path, fault);
        }
    }

    fn try_open(
        &self,
        content: &mut Stream<'_>,
        dispatcher: &mut Dispatcher<'_>,
    ) -> Result<(), Fault> {
        let context = dispatcher.context;
        if self.origin == Origin::Lone {
            // A lone file was peeled when it was recognised.
            context.visit(self, self.size, content);
            return Ok(());
        }
        let mut peeled = format::peel(context, &self.path, content.rest(), self.depth)?;
        let opened = match peeled.content {
            Content::File if peeled.compressed => {
                context.visit(self, None, &mut peeled.stream);
                return peeled.stream.drain();
            }
            Content::File => {
                context.visit(self, self.size, &mut peeled.stream);
                return peeled.stream.status();
            }
            Content::Archive(archive) => {
                let container = Container {
                    name: self.path.clone(),
                    prefix: format!("{}!/", self.path),
                    depth: peeled.depth + 1,
                };
                context.ledger.check_depth(container.depth)?;
                archive.read(&container, &mut peeled.stream, dispatcher)
            }
            Content::Refused(refusal) => Err(refusal),
        };
        if let Err(refusal) = opened {
            context.ledger.damaged(&self.path, refusal);
        }
        Ok(())
    }
}
