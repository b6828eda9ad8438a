//! What a search covers besides logs and objects: other text files, and those that Ignition writes.

use std::io::Read;

use data_url::DataUrl;
use flate2::read::GzDecoder;

/// A compressed file is searched this far.
const LARGEST_FILE: u64 = 16 << 20;

/// Whether a file that is neither a log nor a resource may be searched and shown.
pub(super) fn is_searchable(path: &str) -> bool {
    // A file that holds nothing but a secret gives masking nothing to go by.
    const CLOSED: [&str; 8] = [
        "secrets",
        "auth",
        "tls",
        "rendered-assets",
        "machine_config_ondisk",
        "insights-data",
        "sos_commands",
        ".git",
    ];
    const ARCHIVES: [&str; 5] = [".tar", ".tgz", ".tar.gz", ".tar.xz", ".zip"];
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    let names_secret = ["password", "secret", "token", "credential"].map(|it| name.contains(it));
    !path.split('/').any(|segment| CLOSED.contains(&segment))
        && !names_secret.contains(&true)
        && !ARCHIVES.iter().any(|ending| name.ends_with(ending))
}

pub(super) fn is_text(head: &[u8]) -> bool {
    let is_utf16 = head.starts_with(b"\xff\xfe") || head.starts_with(b"\xfe\xff");
    is_utf16 || !head.contains(&0)
}

/// The text of a `data:` URL.
pub(super) fn embedded(url: &str) -> Option<String> {
    let url = DataUrl::process(&url[url.find("data:")?..]).ok()?;
    let (bytes, _) = url.decode_to_vec().ok()?;
    let mut inflated = Vec::new();
    let mut gzip = GzDecoder::new(bytes.as_slice()).take(LARGEST_FILE);
    let is_compressed = gzip.read_to_end(&mut inflated).is_ok();
    String::from_utf8(if is_compressed { inflated } else { bytes }).ok()
}
