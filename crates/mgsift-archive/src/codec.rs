//! Decompression, with one behaviour for every codec.
//!
//! The libraries' `Read` adapters drop the output of a call that fails, and disagree about what may
//! follow a frame. Driving their state machines keeps every readable byte, joins concatenated
//! frames, and passes over zero padding.

use std::fmt::Display;

use zstd::stream::raw::{DParameter, InBuffer, Operation, OutBuffer};

use crate::context::Context;
use crate::gzip::{self, Trailer};
use crate::inflater;
use crate::stream::{Fault, Stream};

/// The header chooses the window, so it needs a bound. 128 MiB covers `xz -9` and `zstd --ultra -22`.
const WINDOW_LOG: u32 = 27;
const LONGEST_MAGIC: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Codec {
    Gzip,
    Xz,
    Zstd,
    Bzip2,
    /// Only inside a zip.
    Deflate,
    /// Only inside a zip. Windows uses it for large files.
    Deflate64,
}

impl Codec {
    pub(crate) fn detect(head: &[u8]) -> Option<Self> {
        match head {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Some(Self::Xz),
            // The second is a skippable frame, which `pzstd` writes first.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            [b'B', b'Z', b'h', b'1'..=b'9', block @ ..]
                if block.starts_with(b"1AY&SY") || block.starts_with(b"\x17rE8P\x90") =>
            {
                Some(Self::Bzip2)
            }
            _ => None,
        }
    }

    /// Decompresses `input`, counting the output as expanded bytes.
    pub(crate) fn decode<'s>(self, context: &'s Context<'_>, input: Stream<'s>) -> Stream<'s> {
        let mut decoder = Decoder::new(self, input);
        let mut credit = 0;
        context.metered(Stream::new(move || match &decoder.state {
            State::Running(_) => {
                let chunk = context.pool.fill(|output| decoder.fill(output));
                let (read, written) = (std::mem::take(&mut decoder.read), chunk.len() as u64);
                context.ledger.count_expansion(&mut credit, read, written)?;
                context.ledger.count_if_blank(&chunk)?;
                Ok(Some(chunk))
            }
            State::Finished => Ok(None),
            State::Failed(fault) => Err(fault.clone()),
        }))
    }

    /// Decompresses the first bytes of `input` without consuming it, and returns how many there are.
    pub(crate) fn preview(self, input: &mut Stream<'_>, output: &mut [u8]) -> usize {
        // bzip2 yields nothing until it has a whole block.
        let needed = if self == Self::Bzip2 {
            1 << 20
        } else {
            128 << 10
        };
        let head = input.peek(needed).to_vec();
        Decoder::new(self, Stream::of(head.into(), Ok(()))).fill(output)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Gzip => "gzip",
            Self::Xz => "xz",
            Self::Zstd => "zstd",
            Self::Bzip2 => "bzip2",
            Self::Deflate => "deflate",
            Self::Deflate64 => "deflate64",
        }
    }

    pub(crate) fn corrupt(self, detail: impl Display) -> Fault {
        let name = self.name();
        Fault::altered(format_args!("corrupt {name} data ({detail})"))
    }

    /// Which message a decoder picks depends on where its buffers end, so none is passed on.
    pub(crate) fn undecodable(self) -> Fault {
        self.corrupt("it cannot be decoded")
    }

    fn window_too_large(self) -> Fault {
        let (name, mebibytes) = (self.name(), 1 << (WINDOW_LOG - 20));
        Fault::Damaged(format!(
            "its {name} window needs more than {mebibytes} MiB of memory; decompress it with `{name} -d` first"
        ))
    }
}

struct Decoder<'s> {
    codec: Codec,
    state: State,
    input: Stream<'s>,
    /// The input that was consumed since it was last counted.
    read: u64,
}

enum State {
    Running(Engine),
    Finished,
    Failed(Fault),
}

impl<'s> Decoder<'s> {
    fn new(codec: Codec, mut input: Stream<'s>) -> Self {
        Self {
            codec,
            state: Engine::new(codec, &mut input).map_or_else(State::Failed, State::Running),
            input,
            read: 0,
        }
    }

    fn fill(&mut self, output: &mut [u8]) -> usize {
        let mut filled = 0;
        while filled < output.len()
            && let State::Running(engine) = &mut self.state
        {
            let input = self.input.peek(1);
            let exhausted = input.is_empty();
            let step = engine.step(self.codec, input, &mut output[filled..]);
            self.input.advance(step.read);
            self.read += step.read as u64;
            filled += step.written;
            self.state = match step.frame {
                Ok(Frame::Open) if step.read + step.written > 0 => continue,
                Ok(Frame::Open) if exhausted => {
                    State::Failed(self.input.status().err().unwrap_or(Fault::Cut))
                }
                Ok(Frame::Open) => State::Failed(self.codec.undecodable()),
                Ok(Frame::Closed) => self.next_frame().unwrap_or_else(State::Failed),
                Err(fault) => State::Failed(fault),
            };
        }
        filled
    }

    fn next_frame(&mut self) -> Result<State, Fault> {
        let ended = std::mem::replace(&mut self.state, State::Finished);
        if let State::Running(Engine::Inflate(engine, trailer)) = ended {
            inflater::give_back(engine);
            trailer.map_or(Ok(()), |it| it.verify(&mut self.input))?;
        }
        self.input.skip_zeros();
        match self.input.peek(LONGEST_MAGIC) {
            [] => self.input.status().map(|()| State::Finished),
            head if Codec::detect(head) == Some(self.codec) => {
                Engine::new(self.codec, &mut self.input).map(State::Running)
            }
            _ => Err(Fault::Damaged(format!(
                "unreadable bytes follow the {} data",
                self.codec.name()
            ))),
        }
    }
}

enum Engine {
    /// Only gzip has a trailer.
    Inflate(flate2::Decompress, Option<Trailer>),
    Inflate64(Box<deflate64::InflaterManaged>),
    Xz(liblzma::stream::Stream),
    Zstd(Zstd),
    Bzip2(bzip2::Decompress),
}

struct Step {
    read: usize,
    written: usize,
    frame: Result<Frame, Fault>,
}

enum Frame {
    Open,
    Closed,
}

impl Frame {
    fn closed_if(ended: bool) -> Self {
        if ended { Self::Closed } else { Self::Open }
    }
}

impl Step {
    fn between(before: (u64, u64), after: (u64, u64), ended: Result<bool, Fault>) -> Self {
        Self {
            read: (after.0 - before.0) as usize,
            written: (after.1 - before.1) as usize,
            frame: ended.map(Frame::closed_if),
        }
    }
}

impl Engine {
    fn new(codec: Codec, input: &mut Stream<'_>) -> Result<Self, Fault> {
        let failed = |error: &dyn Display| {
            Fault::Damaged(format!(
                "cannot start the {} decoder: {error}",
                codec.name()
            ))
        };
        Ok(match codec {
            Codec::Gzip => {
                gzip::skip_header(input)?;
                Self::Inflate(inflater::take(), Some(Trailer::default()))
            }
            Codec::Deflate => Self::Inflate(inflater::take(), None),
            Codec::Deflate64 => Self::Inflate64(Box::new(deflate64::InflaterManaged::new())),
            Codec::Bzip2 => Self::Bzip2(bzip2::Decompress::new(false)),
            Codec::Zstd => Self::Zstd(Zstd::new().map_err(|error| failed(&error))?),
            Codec::Xz => {
                let window_and_tables = (1 << WINDOW_LOG) + (1 << 20);
                let decoder = liblzma::stream::Stream::new_stream_decoder(window_and_tables, 0);
                Self::Xz(decoder.map_err(|error| failed(&error))?)
            }
        })
    }

    fn step(&mut self, codec: Codec, input: &[u8], output: &mut [u8]) -> Step {
        match self {
            Self::Inflate(engine, trailer) => {
                let before = (engine.total_in(), engine.total_out());
                let ended = engine
                    .decompress(input, output, flate2::FlushDecompress::None)
                    .map(|status| status == flate2::Status::StreamEnd)
                    .map_err(|_| codec.undecodable());
                let step = Step::between(before, (engine.total_in(), engine.total_out()), ended);
                if let Some(trailer) = trailer {
                    trailer.add(&output[..step.written]);
                }
                step
            }
            Self::Inflate64(engine) => {
                let result = engine.inflate(input, output);
                Step {
                    read: result.bytes_consumed,
                    written: result.bytes_written,
                    frame: if result.data_error {
                        Err(codec.undecodable())
                    } else {
                        Ok(Frame::closed_if(engine.finished()))
                    },
                }
            }
            Self::Xz(engine) => {
                use liblzma::stream::{Action, Error, Status};
                let before = (engine.total_in(), engine.total_out());
                let ended = engine
                    .process(input, output, Action::Run)
                    .map(|status| status == Status::StreamEnd)
                    .map_err(|error| match error {
                        Error::MemLimit | Error::Mem => codec.window_too_large(),
                        error => codec.corrupt(error),
                    });
                Step::between(before, (engine.total_in(), engine.total_out()), ended)
            }
            Self::Bzip2(engine) => {
                let before = (engine.total_in(), engine.total_out());
                let ended = engine
                    .decompress(input, output)
                    .map(|status| status == bzip2::Status::StreamEnd)
                    .map_err(|error| codec.corrupt(error));
                Step::between(before, (engine.total_in(), engine.total_out()), ended)
            }
            Self::Zstd(engine) => engine.step(input, output),
        }
    }
}

/// zstd does not report the output of a call that fails, so each call gets one block at most.
struct Zstd {
    decoder: zstd::stream::raw::Decoder<'static>,
    wanted: usize,
    holds_output: bool,
}

impl Zstd {
    fn new() -> std::io::Result<Self> {
        let mut decoder = zstd::stream::raw::Decoder::new()?;
        decoder.set_parameter(DParameter::WindowLogMax(WINDOW_LOG))?;
        Ok(Self {
            decoder,
            wanted: 1,
            holds_output: false,
        })
    }

    fn step(&mut self, input: &[u8], output: &mut [u8]) -> Step {
        if self.holds_output {
            let step = self.run(&[], output);
            if step.written > 0 || !matches!(step.frame, Ok(Frame::Open)) {
                return step;
            }
        }
        self.run(&input[..input.len().min(self.wanted)], output)
    }

    fn run(&mut self, input: &[u8], output: &mut [u8]) -> Step {
        let room = output.len();
        let (mut input, mut output) = (InBuffer::around(input), OutBuffer::around(output));
        let frame = match self.decoder.run(&mut input, &mut output) {
            Ok(wanted) => {
                self.wanted = wanted;
                Ok(Frame::closed_if(wanted == 0))
            }
            Err(error) if error.to_string().contains("memory") => {
                Err(Codec::Zstd.window_too_large())
            }
            Err(error) => Err(Codec::Zstd.corrupt(error)),
        };
        self.holds_output = output.pos() == room;
        Step {
            read: input.pos(),
            written: output.pos(),
            frame,
        }
    }
}
