//! Feeds any text to the selector parser. What it reads must be safe to print, and must read the
//! same with its quotes escaped.
//!
//! From `crates/mgsift-analyzers`: `cargo fuzz run -s none selectors -- -dict=fuzz/selectors.dict`
#![no_main]

#[path = "../../src/update/selector/printed.rs"]
mod printed;

use libfuzzer_sys::fuzz_target;

fuzz_target!(|text: &str| {
    let read = |text: &str| printed::parse(text).map(|selector| selector.to_string());
    let Some(selector) = read(text) else {
        return;
    };
    assert!(!selector.contains(['`', '\n', '\x1b']));
    assert_eq!(read(&text.replace('"', "\\\"")), Some(selector));
});
