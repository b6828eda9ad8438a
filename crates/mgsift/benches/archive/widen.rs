//! Copies the namespaces of a real gather under new names.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use flate2::{Compression, read::GzDecoder, write::GzEncoder};

/// Writes the gzipped tarball `gather` to `path`, with each namespace `times` over, logs included.
pub(crate) fn archive(gather: &Path, times: u32, path: &Path) -> io::Result<()> {
    let gzip = GzEncoder::new(BufWriter::new(File::create(path)?), Compression::default());
    let mut widened = tar::Builder::new(gzip);
    for copy in 0..times {
        let mut original = tar::Archive::new(GzDecoder::new(File::open(gather)?));
        for entry in original.entries()? {
            let mut entry = entry?;
            let mut name = entry.path()?.to_string_lossy().into_owned();
            let namespace = namespace_of(&name).map(str::to_owned);
            if !entry.header().entry_type().is_file() || (copy > 0 && namespace.is_none()) {
                continue;
            }
            let mut header = entry.header().clone();
            let Some(old) = namespace.filter(|_| copy > 0) else {
                widened.append_data(&mut header, name, entry)?;
                continue;
            };
            let renamed = |text: &str, before: &str, after: &str| {
                let new = format!("{before}{old}-{copy}{after}");
                text.replace(&format!("{before}{old}{after}"), &new)
            };
            name = renamed(&name, "namespaces/", "/");
            if name.ends_with(".yaml") {
                let mut text = String::new();
                entry.read_to_string(&mut text)?;
                let text = renamed(&text, "namespace: ", "\n");
                header.set_size(text.len() as u64);
                widened.append_data(&mut header, name, text.as_bytes())?;
            } else {
                widened.append_data(&mut header, name, entry)?;
            }
        }
    }
    widened.into_inner()?.finish()?.flush()
}

fn namespace_of(path: &str) -> Option<&str> {
    Some(path.split_once("namespaces/")?.1.split_once('/')?.0)
}
