//! What a search covers besides logs and objects: other text files, and those that Ignition writes.

use mgsift_cluster::ignition;

/// Whether a file that is neither a log nor a resource may be searched and shown.
pub(crate) fn is_searchable(path: &str) -> bool {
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

pub(crate) fn is_text(head: &[u8]) -> bool {
    let is_utf16 = head.starts_with(b"\xff\xfe") || head.starts_with(b"\xfe\xff");
    is_utf16 || !head.contains(&0)
}

/// The text of a `data:` URL.
pub(super) fn embedded(url: &str) -> Option<String> {
    String::from_utf8(ignition::decode(&url[url.find("data:")?..]).ok()?).ok()
}
