//! Member names: one spelling for every container, and the litter that is skipped quietly.

use std::path::Path;

/// Longer names fit no file system.
pub(crate) const LONGEST: usize = 4096;

/// Spells bytes that are not UTF-8 as `%E9`, so that different names stay different.
pub(crate) fn text(raw: &[u8]) -> String {
    let mut text = String::with_capacity(raw.len());
    for piece in raw.utf8_chunks() {
        text.push_str(piece.valid());
        text.extend(piece.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    text
}

pub(crate) fn file_name(path: &Path) -> String {
    text(
        path.file_name()
            .unwrap_or(path.as_os_str())
            .as_encoded_bytes(),
    )
}

/// Drops the leading `/` and every empty or `.` component.
pub(crate) fn normalise(raw: &[u8]) -> String {
    let mut name = Vec::with_capacity(raw.len() + 1);
    let components = raw.split(|&byte| byte == b'/');
    for component in components.filter(|it| !matches!(it, [] | [b'.'])) {
        name.extend_from_slice(component);
        name.push(b'/');
    }
    match name.pop() {
        Some(_) => String::from_utf8(name).unwrap_or_else(|invalid| text(invalid.as_bytes())),
        None => "(unnamed)".to_owned(),
    }
}

/// What macOS, Windows and editors leave beside real files.
pub(crate) fn is_litter(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    let vim_swap = name.starts_with('.')
        && [".swp", ".swo", ".swn", ".swx", ".kate-swp"]
            .iter()
            .any(|suffix| name.ends_with(suffix));
    let emacs_copy = name.starts_with(".#") || (name.starts_with('#') && name.ends_with('#'));
    vim_swap
        || emacs_copy
        || name.ends_with('~')
        || name.starts_with("._")
        || name.ends_with(":Zone.Identifier")
        || matches!(name, ".DS_Store" | "Thumbs.db" | "desktop.ini")
        || path.split('/').any(|component| component == "__MACOSX")
}

/// A name never decides how a file is read. It only makes unrecognised content worth a complaint.
pub(crate) fn promises_container(path: &str) -> bool {
    const EXTENSIONS: [&str; 10] = [
        "tar", "zip", "gz", "tgz", "xz", "txz", "zst", "tzst", "bz2", "tbz2",
    ];
    path.rsplit_once('.').is_some_and(|(_, extension)| {
        EXTENSIONS
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
    })
}
