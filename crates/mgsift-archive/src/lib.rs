//! Turns a directory, tarball, zip or stream into files, within limits.
//!
//! [`walk`] reads an [`Input`] once, front to back, and hands each file to a [`Visitor`].
//!
//! - Containers are recognised by content: tar and zip, under any layers of gzip, xz, zstd or
//!   bzip2, nested up to [`Limits::nesting`] deep.
//! - Damage is ordinary input. Everything readable is delivered, and [`Walk::damage`] names the rest.
//!   An [`Error`] means that nothing could be read, or that a limit was passed.
//! - Nothing is written to disk, no link is followed, and no large file is held whole, but for the
//!   parts of a split archive inside another archive.
//! - The files and the [`Walk`] do not depend on the number of threads. The order of visits does.

mod chunk;
mod codec;
mod context;
mod directory;
mod dispatch;
mod error;
mod format;
mod gzip;
mod held_parts;
mod inflater;
mod input;
mod ledger;
mod member;
mod names;
mod options;
mod outer;
mod parts;
mod stream;
mod tar;
mod visitor;
mod zip;

pub use error::{Error, Limit, Refusal};
pub use input::Input;
pub use options::{Limits, Options, Progress};
pub use visitor::{Damage, File, Origin, Visitor, Walk};

/// Hands every file of `input` to `visitor`, and returns what could not be read.
///
/// # Errors
///
/// The input is missing, empty or in a form that cannot be opened, or it passes a limit. The
/// visitor may have seen some files by then.
pub fn walk(input: &Input, options: &Options, visitor: &impl Visitor) -> Result<Walk, Error> {
    let context = context::Context::new(input, options, visitor);
    let read = dispatch::run(&context, options.threads, |dispatcher| {
        outer::read(input, dispatcher)
    });
    // A passed limit cuts the streams short, so it explains any other failure.
    let walk = context.ledger.close()?;
    read.map(|()| walk)
}
