//! The raw files of the inputs, through nested archives.

mod contents;
mod listing;
mod pattern;
mod pieces;

use mgsift_archive::{Input, Options, Visitor, walk};

pub use self::contents::{Form, RawFile, RawFiles};
pub use self::listing::{Directory, Entry, EntryKind, Listing};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Archive(#[from] mgsift_archive::Error),
    #[error("cannot use a temporary file: {0}")]
    Spool(#[from] std::io::Error),
    #[error("{0}")]
    NotFound(String),
}

/// What a walk could not deliver. Paths start as those of the files do.
#[derive(Debug, Default)]
pub struct Losses {
    /// Each path, and what is wrong there.
    pub damage: Vec<(String, String)>,
    links: Vec<String>,
}

/// Walks each input with the visitor that `visitor` makes for the start of its paths. With several
/// inputs, each is a directory.
fn walk_all<V: Visitor>(
    inputs: &[Input],
    options: &Options,
    visitor: impl Fn(String) -> V,
) -> Result<Losses, Error> {
    let mut losses = Losses::default();
    for (position, input) in inputs.iter().enumerate() {
        let name = input.own_name();
        let start = match inputs.iter().filter(|it| it.own_name() == name).count() {
            _ if inputs.len() == 1 => String::new(),
            1 => format!("{name}/"),
            _ => format!("{name}.{}/", position + 1),
        };
        let walk = walk(input, options, &visitor(start.clone()))?;
        losses.damage.extend(
            walk.damage
                .into_iter()
                .map(|it| (format!("{start}{}", it.path), it.message)),
        );
        losses
            .links
            .extend(walk.skipped_links.iter().map(|it| format!("{start}{it}")));
    }
    Ok(losses)
}
