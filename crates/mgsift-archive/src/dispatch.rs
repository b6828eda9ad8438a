//! Spreads members over threads.
//!
//! The calling thread reads the input and any large archive inside it. It sends small files to the
//! workers in batches, and large ones through a pipe of chunks. All that is queued draws on one
//! budget, so the reader can run past a slow file, and blocks when it is far enough ahead.
//!
//! This cannot deadlock: workers never queue work, and they can finish everything that holds budget
//! without the reader.

use std::mem;
use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::path::PathBuf;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use crossbeam_channel::{Receiver, Sender};

use crate::chunk::{CHUNK, Chunk, lock};
use crate::context::Context;
use crate::held_parts::{self, HeldParts};
use crate::member::Member;
use crate::stream::{Fault, Stream};
use crate::{Origin, directory, format};

const BUDGET: usize = 10 << 20;
/// A blocked reader waits for this level, so that it wakes rarely.
const RESUME_AT: usize = BUDGET / 4 * 3;
const BATCH_FILES: usize = 32;
/// A smaller archive is not worth taking from the reader's time.
const LARGE_ARCHIVE: u64 = 1 << 20;
/// As much as a main thread has, so that a visitor behaves the same on any thread.
const WORKER_STACK: usize = 8 << 20;

/// Runs `read` on this thread, and returns when all that it submitted has been visited.
pub(crate) fn run<T>(
    context: &Context<'_>,
    threads: NonZeroUsize,
    read: impl FnOnce(&mut Dispatcher<'_>) -> T,
) -> T {
    let budget = Budget::default();
    thread::scope(|scope| {
        let (sender, batches) = crossbeam_channel::unbounded();
        let wanted = if threads.get() == 1 { 0 } else { threads.get() };
        let workers = (0..wanted).map_while(|_| {
            let batches = batches.clone();
            let builder = thread::Builder::new().stack_size(WORKER_STACK);
            builder
                .spawn_scoped(scope, move || work(context, &batches))
                .ok()
        });
        let workers = Vec::from_iter(workers);
        let queue = (!workers.is_empty()).then(|| Queue {
            sender,
            budget: &budget,
            batch: Batch::default(),
        });
        drop(batches);
        let mut dispatcher = Dispatcher {
            context,
            queue,
            held: HeldParts::default(),
        };
        let result = read(&mut dispatcher);
        if let Some(mut queue) = dispatcher.queue.take() {
            queue.flush();
        }
        // The scope does not wait for them to exit, and only then can other threads use their heaps.
        for worker in workers {
            worker.join().unwrap_or_else(|panic| resume_unwind(panic));
        }
        result
    })
}

fn work<'a>(context: &'a Context<'a>, batches: &Receiver<(Vec<Job<'a>>, Ticket<'a>)>) {
    let mut inline = Dispatcher {
        context,
        queue: None,
        held: HeldParts::default(),
    };
    for (jobs, _ticket) in batches {
        for Job { member, content } in jobs {
            match content {
                _ if context.ledger.running().is_err() => {}
                Content::Whole(chunk, end) => member.open(&mut Stream::of(chunk, end), &mut inline),
                Content::OnDisk(path) => directory::open(&member, &path, &mut inline),
                Content::Piped(pipe) => {
                    let mut stream = Stream::new(|| {
                        context.ledger.running()?;
                        pipe.recv().ok().map(|(chunk, _ticket)| chunk).transpose()
                    });
                    member.open(&mut stream, &mut inline);
                }
            }
        }
    }
}

pub(crate) struct Dispatcher<'a> {
    pub(crate) context: &'a Context<'a>,
    /// Without one, members are opened on the spot.
    queue: Option<Queue<'a>>,
    /// Those of the archive that is being read.
    pub(crate) held: HeldParts,
}

impl Dispatcher<'_> {
    /// As [`Self::submit`], for a member of an archive, whose siblings are not yet known.
    pub(crate) fn submit_or_hold(
        &mut self,
        member: Member,
        content: Stream<'_>,
    ) -> Result<(), Fault> {
        match held_parts::is_named_like_part(&member.path) {
            true => HeldParts::hold(self, member, content),
            false => self.submit(member, content),
        }
    }

    /// Has `member` opened, reads `content` to its end, and records a fault in it as the member's damage.
    pub(crate) fn submit(&mut self, member: Member, mut content: Stream<'_>) -> Result<(), Fault> {
        let path = member.path.clone();
        let small = member.buffer_if_small(&mut content);
        match &mut self.queue {
            Some(queue) if small => queue.push_whole(member, &mut content),
            Some(queue) if !is_large_archive(&member, &mut content) => {
                queue.pipe(member, &mut content);
            }
            _ => member.open(&mut content, self),
        }
        content
            .drain()
            .inspect_err(|fault| self.context.ledger.damaged(&path, fault))
    }

    /// Has the file at `path` opened as `member`. Workers do their own reading.
    pub(crate) fn submit_file(&mut self, member: Member, path: PathBuf) {
        let is_large = member.size.is_some_and(|size| size > LARGE_ARCHIVE);
        match &mut self.queue {
            Some(queue) if !(is_large && directory::looks_like_archive(&path)) => {
                let footprint = path.capacity();
                queue.push(member, Content::OnDisk(path), footprint);
            }
            _ => directory::open(&member, &path, self),
        }
    }
}

/// The reader opens such a member itself, so that all the workers share its files.
fn is_large_archive(member: &Member, content: &mut Stream<'_>) -> bool {
    member.origin == Origin::Member
        && member.size.is_none_or(|size| size > LARGE_ARCHIVE)
        && format::looks_like_archive(content)
}

struct Job<'a> {
    member: Member,
    content: Content<'a>,
}

enum Content<'a> {
    Whole(Chunk, Result<(), Fault>),
    Piped(Receiver<(Result<Chunk, Fault>, Ticket<'a>)>),
    OnDisk(PathBuf),
}

struct Queue<'a> {
    sender: Sender<(Vec<Job<'a>>, Ticket<'a>)>,
    budget: &'a Budget,
    batch: Batch<'a>,
}

#[derive(Default)]
struct Batch<'a> {
    jobs: Vec<Job<'a>>,
    /// The size of the files, as a measure of work.
    bytes: u64,
    /// The memory that the jobs keep alive.
    footprint: usize,
}

impl<'a> Queue<'a> {
    fn push_whole(&mut self, member: Member, content: &mut Stream<'_>) {
        let chunk = content.next(u64::MAX).ok().flatten().unwrap_or_default();
        let footprint = match self.batch.jobs.last().map(|job| &job.content) {
            Some(Content::Whole(last, _)) if last.shares_buffer_with(&chunk) => 0,
            _ => chunk.footprint(),
        };
        self.push(member, Content::Whole(chunk, content.status()), footprint);
    }

    fn pipe(&mut self, member: Member, content: &mut Stream<'_>) {
        let (sender, receiver) = crossbeam_channel::unbounded();
        // A batch of its own, or the pipe would fill while its worker is busy with other files.
        self.flush();
        self.push(member, Content::Piped(receiver), 0);
        self.flush();
        content.peek(format::HEAD);
        while let Some(chunk) = content.next(u64::MAX).transpose() {
            let failed = chunk.is_err();
            let ticket = self
                .budget
                .reserve(chunk.as_ref().map_or(0, Chunk::footprint));
            if sender.send((chunk, ticket)).is_err() || failed {
                break;
            }
        }
    }

    fn push(&mut self, member: Member, content: Content<'a>, footprint: usize) {
        let batch = &mut self.batch;
        batch.bytes = batch
            .bytes
            .saturating_add(member.size.unwrap_or(footprint as u64));
        batch.footprint += footprint + member.path.len() + size_of::<Job<'_>>();
        batch.jobs.push(Job { member, content });
        if batch.jobs.len() >= BATCH_FILES
            || batch.bytes >= CHUNK as u64
            || batch.footprint > 3 * CHUNK
        {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let batch = mem::take(&mut self.batch);
        if !batch.jobs.is_empty() {
            let ticket = self.budget.reserve(batch.footprint);
            // Sending fails only when every worker has panicked, and joining them reports that.
            self.sender.send((batch.jobs, ticket)).ok();
        }
    }
}

/// The bytes that are queued for the workers.
#[derive(Default)]
struct Budget {
    spent: Mutex<usize>,
    released: Condvar,
}

/// Returns its bytes to the budget when dropped.
struct Ticket<'a> {
    budget: &'a Budget,
    bytes: usize,
}

impl Budget {
    fn reserve(&self, bytes: usize) -> Ticket<'_> {
        let mut spent = lock(&self.spent);
        if *spent + bytes > BUDGET {
            let resumed = self.released.wait_while(spent, |spent| *spent > RESUME_AT);
            spent = resumed.unwrap_or_else(PoisonError::into_inner);
        }
        *spent += bytes;
        Ticket {
            budget: self,
            bytes,
        }
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        let mut spent = lock(&self.budget.spent);
        let before = *spent;
        *spent -= self.bytes;
        if before > RESUME_AT && *spent <= RESUME_AT {
            self.budget.released.notify_one();
        }
    }
}
