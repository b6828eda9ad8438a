//! Scans a file in every way, and checks what must hold of any scan. The fuzz target shares this.

use std::io::BufReader;

use mgsift_logs::{Density, Form, Line, Pattern, PatternSet, Scan, ScanOptions, Strategy, scan};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Reading {
    pub(crate) form: Form,
    pub(crate) line_bytes: usize,
    /// The size of each read.
    pub(crate) chunk: usize,
}

pub(crate) fn pattern(source: &str) -> Pattern {
    Pattern::new(source).expect("a valid pattern")
}

/// The scan of `file`, once the fast and the plain strategy agree on it and its lines are true.
pub(crate) fn checked_scan(file: &[u8], patterns: &PatternSet, reading: Reading) -> Scan {
    let enabled = vec![true; patterns.patterns().len()];
    let options = |strategy| ScanOptions {
        enabled: &enabled,
        ignored: &[],
        line_bytes: reading.line_bytes,
        form: reading.form,
        strategy,
        density: Density::Quick,
    };
    let plain = scan(&mut &file[..], patterns, options(Strategy::Plain));
    let whole = scan(&mut &file[..], patterns, options(Strategy::Fast));
    assert_eq!(whole, plain);
    let mut chunks = BufReader::with_capacity(reading.chunk, file);
    assert_eq!(scan(&mut chunks, patterns, options(Strategy::Fast)), plain);
    let ending: Vec<Line> = plain.ending.lines().collect();
    let dense = ScanOptions {
        density: Density::Dense,
        ..options(Strategy::Fast)
    };
    let mut condensed = scan(&mut &file[..], patterns, dense);
    condensed.release_tail();
    assert_eq!(Vec::from_iter(condensed.ending.lines()), ending);
    let mut moved = plain.clone();
    for scan in [&mut condensed, &mut moved] {
        scan.shift(100, 3);
        scan.anchor("2024-05-06T08:00:00Z".parse().expect("a time"));
    }
    assert_eq!(condensed.tail(), moved.tail());
    let ends = ending.first().into_iter().chain(ending.last());
    for line in plain.tail().iter().chain(ends) {
        check_line(file, line);
    }
    let lasting = plain.ending.lasting_errors().into_iter();
    let crash = plain.ending.crash().map(|block| block.headline);
    for headline in lasting.map(|error| error.newest).chain(crash) {
        check_range(file, &headline.line, headline.range);
    }
    for hit in plain.tallies.iter().flat_map(|tally| &tally.hits) {
        check_line(file, &hit.line);
        check_range(file, &hit.line, hit.found.range.clone());
    }
    plain
}

pub(crate) fn check_line(file: &[u8], line: &Line) {
    for range in [0..line.text.len(), line.payload(), line.message()] {
        check_range(file, line, range);
    }
    let before = decode(file, &file[..line.file_range(0..0).start as usize]);
    assert_eq!(line.number, before.matches('\n').count() as u64 + 1);
}

fn check_range(file: &[u8], line: &Line, range: std::ops::Range<usize>) {
    let (written, within) = line.as_written(range.clone());
    let range = line.file_range(range);
    let in_file = decode(file, &file[range.start as usize..range.end as usize]);
    assert_eq!(in_file, written[within]);
}

fn decode(file: &[u8], part: &[u8]) -> String {
    let unit = match file {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => {
            let chunks = part.utf8_chunks();
            return chunks
                .map(|chunk| chunk.valid().to_owned() + &"?".repeat(chunk.invalid().len()))
                .collect();
        }
    };
    let units = part.as_chunks().0.iter().copied().map(unit);
    char::decode_utf16(units)
        .map(|decoded| decoded.unwrap_or('?'))
        .collect()
}
