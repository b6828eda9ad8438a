//! One self-contained web page, which loads nothing and stays under a fixed size.
//!
//! The template escapes every value. Its content security policy is the second line of defence.

mod findings;
mod graph;
mod page;
mod plot;
mod sheets;
mod timeline;

use std::io;

use mgsift_diagnosis::Report;
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior, Value};

use self::page::Page;
use crate::view::View;

const LIMIT: usize = 950_000;
const STYLE: &str = include_str!("report.css");
const SCRIPT: &str = include_str!("filter.js");
/// The policy lets only this script run. After a change to it, the browser test fails until this
/// is the output of `openssl dgst -sha256 -binary filter.js | base64`.
const SCRIPT_HASH: &str = "sha256-vjBJCYYvGRQJ4eP8/Uh4aB5afIfEGW4dgvvJtPX3MhA=";

/// How many entries of each kind a page holds.
#[derive(Clone, Copy)]
struct Limits {
    findings: usize,
    /// Checks, problems, periods of the timeline, and entries of the overview.
    rows: usize,
}

pub(crate) fn render(report: &Report) -> io::Result<String> {
    let view = View::new(report);
    let environment = environment().map_err(io::Error::other)?;
    let template = (environment.get_template("report.html")).map_err(io::Error::other)?;
    let mut limits = Limits {
        findings: report.findings.len().min(400),
        rows: 1000,
    };
    loop {
        let page = Value::from(Serde(Page::new(&view, limits)));
        let html = template.render(page).map_err(io::Error::other)?;
        if html.len() <= LIMIT || limits.rows == 0 {
            return Ok(html);
        }
        limits.findings = (limits.findings * 2 / 3).max(1);
        limits.rows = limits.rows * 2 / 3;
    }
}

pub(crate) fn environment() -> Result<Environment<'static>, minijinja::Error> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_syntax(
        SyntaxConfig::builder()
            .trim_blocks(true)
            .lstrip_blocks(true)
            .keep_trailing_newline(true)
            .build()?,
    );
    for (name, text) in [
        ("style", STYLE),
        ("script", SCRIPT),
        ("script_hash", SCRIPT_HASH),
    ] {
        environment.add_global(name, Value::from_safe_string(text.to_owned()));
    }
    environment.add_template("report.html", include_str!("report.html"))?;
    environment.add_template("parts.html", include_str!("parts.html"))?;
    environment.add_template("sheets.html", include_str!("sheets.html"))?;
    Ok(environment)
}
