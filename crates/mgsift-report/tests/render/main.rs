//! Renders made-up reports in every format, and reads the results back.
#![cfg(test)]

mod browser;
mod every_format;
mod fixtures;
mod html;
mod json;
mod junit;
mod sheets;
mod text;
mod ticket;

use mgsift_diagnosis::Report;
use mgsift_redact::Redactor;
use mgsift_report::{Detail, Format, Options, Redacted};

/// What each format could mistake for its own markup. Any address in it is relative or invalid.
const HOSTILE: &[&str] = &[
    "<script>window.hacked=1</script><img src=probe.png onerror=window.hacked=1>",
    "\"><svg onload=window.hacked=1></title></style><link rel=stylesheet href=probe.css>",
    "' autofocus onfocus='window.hacked=1' &lt;b&gt; <!--",
    "```\n# heading\n``` ~~~ `` ` **bold** _it_ ~~gone~~ $x$",
    "` <b>x</b> `@admin` \\",
    "a | b\n--- | ---\n||c||d||",
    "{noformat}{code:java}*b*{CODE}{NoFormat}{color:red}}} {{m}} -s- +u+ ??c?? (x) :D",
    "]]> <![CDATA[ </failure>",
    "@admin [~admin] #12 GH-12 :tada: https://example.invalid www.example.invalid",
    "[a](probe.html) ![b](probe.png) [c|probe.html] !probe.png! mailto:a@example.invalid",
    "\x1b[2J\x1b]0;title\x07\r\0\u{9b}1m\x7f\u{202e}\u{2028}\u{ffff}",
    "h1. big\n\nbq. quote\n----",
    "1. one",
    "- item",
    "` ` - item",
    "---",
    "> quote",
    "{{ 7 * 7 }} {% raw %}",
];

fn redacted(report: &Report) -> Redacted {
    Redacted::new(report.clone(), &mut Redactor::default())
}

fn render_with(report: &Report, format: Format, options: &Options) -> String {
    let mut out = Vec::new();
    mgsift_report::render(&redacted(report), format, options, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

fn render(report: &Report, format: Format) -> String {
    render_with(report, format, &Options::default())
}

fn render_all(report: &Report, format: Format) -> String {
    let options = Options {
        detail: Detail::All,
        ..Options::default()
    };
    render_with(report, format, &options)
}
