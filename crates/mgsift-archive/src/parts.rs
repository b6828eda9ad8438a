//! The pieces that `split` makes of an archive: finding them among the arguments, and joining them.
//!
//! Names propose a series and content confirms it, because `gather1.tgz` and `gather2.tgz` are two archives.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crate::format::{self, Archive, Format};
use crate::{names, zip};

/// The volumes of a split zip are `x.z01`, `x.z02` and so on, and `x.zip` comes last.
const LAST_VOLUME: u64 = u64::MAX;
pub(crate) const TAR_END: [u8; 1024] = [0; 1024];

/// Where the candidates for parts lie.
pub(crate) trait Shelf {
    fn head(&self, path: &Path) -> Option<Vec<u8>>;
    fn ends_like_tar(&self, path: &Path) -> bool;
}

pub(crate) struct Disk;

/// Gathers the arguments into inputs, each in the place of its first part.
pub(crate) fn group(arguments: &[PathBuf], shelf: &impl Shelf) -> Vec<Vec<PathBuf>> {
    let mut groups: Vec<Vec<PathBuf>> = arguments.iter().map(|path| vec![path.clone()]).collect();
    for (first, path) in arguments.iter().enumerate() {
        if groups[first].is_empty() {
            continue;
        }
        let candidates = Series::starting_at(path);
        let head = (!candidates.is_empty()).then(|| shelf.head(path)).flatten();
        let Some(head) =
            head.filter(|head| Format::detect(head) != Format::Plain || zip::is_first_volume(head))
        else {
            continue;
        };
        let later = candidates.into_iter().find_map(|series| {
            let mut later: Vec<(u64, usize)> = (0..arguments.len())
                .filter(|&index| groups[index].len() == 1)
                .filter_map(|index| Some((series.ordinal(&arguments[index])?, index)))
                .filter(|&(ordinal, _)| ordinal > 0)
                .collect();
            later.sort_unstable();
            later.dedup_by_key(|(ordinal, _)| *ordinal);
            later.truncate(confirmed(
                shelf,
                (path, &head),
                later.iter().map(|&(_, i)| arguments[i].as_path()),
            ));
            (!later.is_empty()).then_some(later)
        });
        for (_, index) in later.unwrap_or_default() {
            groups[index].clear();
            groups[first].push(arguments[index].clone());
        }
    }
    groups.retain(|group| !group.is_empty());
    groups
}

/// Why the archive breaks off between two runs of its parts.
pub(crate) fn gap(before: &[PathBuf], after: &[PathBuf]) -> String {
    let name = |part: Option<&PathBuf>| part.map(|it| names::file_name(it)).unwrap_or_default();
    let (before, after) = (name(before.last()), name(after.first()));
    format!("a part is missing between {before} and {after}")
}

/// Splits `parts` wherever their numbering skips one. Parts that are not numbered have no gaps.
pub(crate) fn unbroken_runs(parts: &[PathBuf]) -> Vec<&[PathBuf]> {
    let candidates = parts.first().map(|first| Series::starting_at(first));
    let numbers_all = |series: &Series| parts.iter().all(|part| series.ordinal(part).is_some());
    match candidates.into_iter().flatten().find(numbers_all) {
        Some(series) => parts
            .chunk_by(|a, b| match (series.ordinal(a), series.ordinal(b)) {
                (Some(a), Some(b)) => b == LAST_VOLUME || a.checked_add(1) == Some(b),
                _ => false,
            })
            .collect(),
        None => vec![parts],
    }
}

/// How many of `later` continue the container that `first` starts.
fn confirmed<'a>(
    shelf: &impl Shelf,
    (first, head): (&'a Path, &[u8]),
    later: impl Iterator<Item = &'a Path>,
) -> usize {
    // The first volume of a split zip says so itself, and the others may start on a header.
    if zip::is_first_volume(head) {
        return later
            .take_while(|part| {
                shelf
                    .head(part)
                    .is_some_and(|head| !zip::is_first_volume(&head))
            })
            .count();
    }
    let container = Format::detect(head);
    let mut previous = first;
    let continues = |part: &&'a Path| {
        let before = std::mem::replace(&mut previous, part);
        let Some(head) = shelf.head(part) else {
            return false;
        };
        let starts_afresh = Format::detect(&head) != Format::Plain;
        match container {
            Format::Plain => false,
            // A tar is often split on a block boundary, where a header or a member may begin.
            Format::Archive(Archive::Tar) => !(starts_afresh && shelf.ends_like_tar(before)),
            // A last part of a few bytes can look like text by chance.
            Format::Compressed(_) => {
                !starts_afresh && (head.len() < 256 || !format::is_text(&head))
            }
            Format::Archive(Archive::Zip) | Format::Refused(_) => !starts_afresh,
        }
    };
    later.take_while(continues).count()
}

impl Shelf for Disk {
    fn head(&self, path: &Path) -> Option<Vec<u8>> {
        // Opening a pipe could block, and reading it would use it up.
        let file = path.is_file().then(|| File::open(path))?.ok()?;
        let mut head = Vec::new();
        file.take(format::HEAD as u64).read_to_end(&mut head).ok()?;
        Some(head)
    }

    fn ends_like_tar(&self, path: &Path) -> bool {
        let mut tail = TAR_END;
        let read = File::open(path).and_then(|mut file| {
            file.seek(SeekFrom::End(-(TAR_END.len() as i64)))?;
            file.read_exact(&mut tail)
        });
        read.is_ok() && tail == TAR_END
    }
}

/// Paths that differ only in a counter.
struct Series {
    prefix: Vec<u8>,
    /// The counter of the first part: `aa`, `00`, `001`, `1` and the like.
    first: Vec<u8>,
    suffix: Vec<u8>,
}

impl Series {
    /// Each way to read `path` as a first part. A counter ends the name or stands before an extension.
    fn starting_at(path: &Path) -> Vec<Series> {
        let bytes = path.as_os_str().as_encoded_bytes();
        let name_start = bytes.len() - path.file_name().map_or(0, |name| name.len());
        let ends = (name_start..=bytes.len()).rev();
        ends.filter(|&end| matches!(bytes.get(end), None | Some(b'.')))
            .filter_map(|end| {
                let before = bytes[name_start..end].iter().rev();
                let letters = before.clone().take_while(|&&byte| byte == b'a').count();
                let digits = before.take_while(|byte| byte.is_ascii_digit()).count();
                let first = &bytes[end - letters.max(digits)..end];
                let starts =
                    letters > 0 || value(first, b'0', 10).is_some_and(|number| number <= 1);
                starts.then(|| Series {
                    prefix: bytes[..end - first.len()].to_vec(),
                    first: first.to_vec(),
                    suffix: bytes[end..].to_vec(),
                })
            })
            .collect()
    }

    /// The place of `path` in the series, from 0.
    fn ordinal(&self, path: &Path) -> Option<u64> {
        let bytes = path.as_os_str().as_encoded_bytes();
        if self.prefix.ends_with(b".z") && bytes.strip_prefix(&*self.prefix) == Some(b"ip") {
            return Some(LAST_VOLUME);
        }
        let mut counter = bytes
            .strip_prefix(&*self.prefix)?
            .strip_suffix(&*self.suffix)?;
        let lettered = self.first.starts_with(b"a");
        let (zero, radix) = if lettered { (b'a', 26) } else { (b'0', 10) };
        // GNU split widens a counter that runs out: `yz` is followed by `zaaa`, and `89` by `9000`.
        let (mut width, mut passed) = (self.first.len(), 0_u64);
        while width >= 2 && counter.len() >= width + 2 && counter[0] == zero + radix - 1 {
            let per_digit = u64::from(radix).checked_pow(u32::try_from(width - 1).ok()?)?;
            passed = passed.checked_add(per_digit.checked_mul(u64::from(radix - 1))?)?;
            counter = &counter[1..];
            width += 1;
        }
        if counter.len() < width || (lettered && counter.len() > width) {
            return None;
        }
        let number = passed.checked_add(value(counter, zero, radix)?)?;
        number.checked_sub(value(&self.first, zero, radix)?)
    }
}

fn value(counter: &[u8], zero: u8, radix: u8) -> Option<u64> {
    counter.first()?;
    counter.iter().try_fold(0_u64, |number, byte| {
        let digit = byte.checked_sub(zero).filter(|&digit| digit < radix)?;
        number.checked_mul(radix.into())?.checked_add(digit.into())
    })
}

/// Reads files one after another, with one open at a time.
pub(crate) struct Joined<'a> {
    current: Option<File>,
    waiting: std::slice::Iter<'a, PathBuf>,
}

impl<'a> Joined<'a> {
    pub(crate) fn new(parts: &'a [PathBuf]) -> Self {
        Self {
            current: None,
            waiting: parts.iter(),
        }
    }
}

impl Read for Joined<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self
                .current
                .as_mut()
                .map_or(Ok(0), |file| file.read(buffer))?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            match self.waiting.next() {
                Some(part) => self.current = Some(File::open(part)?),
                None => return Ok(0),
            }
        }
    }
}
