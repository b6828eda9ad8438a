//! The contents of the files that Ignition writes.

use std::io::Read;

use data_url::DataUrl;
use flate2::read::GzDecoder;

/// A compressed file may expand this far.
const LARGEST_FILE: u64 = 16 << 20;
const GZIP: &[u8] = b"\x1f\x8b";

/// The bytes of a `data:` URL, decompressed.
///
/// # Errors
///
/// Why it cannot be read, as the end of a sentence about the file.
pub fn decode(url: &str) -> Result<Vec<u8>, &'static str> {
    // Ignition knows no fragments, so a `#` belongs to the file.
    let url = url.replace('#', "%23");
    let url = DataUrl::process(&url).map_err(|_| "is no data URL")?;
    let (bytes, _) = url.decode_to_vec().map_err(|_| "is not valid base64")?;
    if !bytes.starts_with(GZIP) {
        return Ok(bytes);
    }
    let mut inflated = Vec::new();
    let mut gzip = GzDecoder::new(bytes.as_slice()).take(LARGEST_FILE + 1);
    match gzip.read_to_end(&mut inflated) {
        Ok(length) if length as u64 > LARGEST_FILE => Err("expands to more than 16 MiB"),
        Ok(_) => Ok(inflated),
        Err(_) => Err("is damaged gzip"),
    }
}
