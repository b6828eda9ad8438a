//! Parts of a split archive that lie inside another. They stream past in any order, and nothing is
//! written to disk, so they wait in memory until their container ends.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::dispatch::Dispatcher;
use crate::format;
use crate::member::Member;
use crate::parts::{self, Shelf, TAR_END};
use crate::stream::{Fault, Stream};

const EXTENSIONS: [&str; 9] = ["tar", "tgz", "txz", "tbz2", "gz", "xz", "zst", "bz2", "zip"];
const TOO_LARGE: &str = "it is named like a part of a split archive, and too large to be joined in memory; unpack the archive around it, and give the folder";

#[derive(Default)]
pub(crate) struct HeldParts(BTreeMap<PathBuf, (Member, Vec<u8>)>);

/// Whether a name is like `xaa`, `a.tgz.ab`, `a.tar.gz.002` or `a.part1.tgz`. Holding any other
/// file costs only memory.
pub(crate) fn is_named_like_part(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or_default();
    let is_counter = |text: &str| {
        let text = text
            .strip_prefix("part")
            .unwrap_or(text)
            .trim_start_matches(['-', '_']);
        let all = |class: fn(&u8) -> bool| text.as_bytes().iter().all(class);
        (!text.is_empty() && all(u8::is_ascii_digit))
            || (text.len() == 2 && all(u8::is_ascii_lowercase))
    };
    let is_marked = |piece: &str| piece.starts_with("part") && is_counter(piece);
    let is_after = |piece: &str| {
        EXTENSIONS
            .iter()
            .any(|it| piece.strip_prefix(it).is_some_and(is_counter))
    };
    let mut pieces = name.rsplit('.');
    match (pieces.next().unwrap_or_default(), pieces.next()) {
        (only, None) => only.strip_prefix('x').is_some_and(is_counter),
        (last, Some(_)) if EXTENSIONS.contains(&last) => name.split('.').any(is_marked),
        (last, Some(before)) => {
            is_marked(last) || is_after(last) || (EXTENSIONS.contains(&before) && is_counter(last))
        }
    }
}

impl HeldParts {
    /// Reads a member to its end, as [`Dispatcher::submit`] does.
    pub(crate) fn hold(
        dispatcher: &mut Dispatcher<'_>,
        member: Member,
        mut content: Stream<'_>,
    ) -> Result<(), Fault> {
        let ledger = &dispatcher.context.ledger;
        let mut bytes = Vec::new();
        while let Ok(Some(chunk)) = content.next(u64::MAX) {
            if !ledger.may_hold(chunk.len()) {
                ledger.damaged(&member.path, TOO_LARGE);
                return content.drain();
            }
            bytes.extend_from_slice(&chunk);
        }
        let end = content
            .status()
            .inspect_err(|fault| ledger.damaged(&member.path, fault));
        let path = PathBuf::from(&member.path);
        // An archive may hold one name twice.
        if let Some((member, bytes)) = dispatcher.held.0.insert(path, (member, bytes)) {
            dispatcher
                .submit(member, Stream::of(bytes.into(), Ok(())))
                .ok();
        }
        end
    }

    /// Submits each series as one member, under the name of its first part.
    pub(crate) fn submit(mut self, dispatcher: &mut Dispatcher<'_>) {
        let paths: Vec<PathBuf> = self.0.keys().cloned().collect();
        for series in parts::group(&paths, &self) {
            let runs = parts::unbroken_runs(&series);
            let (members, contents): (Vec<Member>, Vec<Vec<u8>>) = runs[0]
                .iter()
                .filter_map(|path| self.0.remove(path))
                .unzip();
            let Some(mut member) = members.into_iter().next() else {
                continue;
            };
            if let Some(after) = runs.get(1) {
                dispatcher
                    .context
                    .ledger
                    .damaged(&member.path, parts::gap(runs[0], after));
            }
            member.size = Some(contents.iter().map(|it| it.len() as u64).sum());
            let mut contents = contents.into_iter();
            // `submit` records any fault.
            dispatcher
                .submit(member, Stream::new(|| Ok(contents.next().map(Into::into))))
                .ok();
        }
    }
}

impl Shelf for HeldParts {
    fn head(&self, path: &Path) -> Option<Vec<u8>> {
        let (_, bytes) = self.0.get(path)?;
        Some(bytes[..bytes.len().min(format::HEAD)].to_vec())
    }

    fn ends_like_tar(&self, path: &Path) -> bool {
        self.0
            .get(path)
            .is_some_and(|(_, bytes)| bytes.ends_with(&TAR_END))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_files_are_not_held() {
        for name in
            "d/xab x00 a.tgz.aa a.tar.gz.001 a.tar.gzab a.part-00 a.tgz.partab a.part2.tar.gz"
                .split(' ')
        {
            assert!(is_named_like_part(name), "{name}");
        }
        for name in
            "a.tar.gz a.tar.xz a.tar.bz2 0.log.20240101-1.gz kubelet.log.1 a.yaml a.md timestamp"
                .split(' ')
        {
            assert!(!is_named_like_part(name), "{name}");
        }
    }
}
