//! The table of checks, and the commands that collect what they lacked.

use mgsift_diagnosis::Check;

use super::page::{Page, Paint};
use crate::table::{GAP, aligned};
use crate::view::columns::columns;
use crate::view::{count, detail, missing_data, prose};

const INDENT: &str = "  ";
/// The outcome column, and the spaces around it and before the first.
const FIXED_COLUMNS: usize = INDENT.len() + "not-applicable".len() + 2 * GAP;

pub(super) fn write(page: &mut Page, checks: &[Check]) {
    if checks.is_empty() {
        return;
    }
    page.heading("Checks");
    table(page, checks);

    let needs = missing_data(checks);
    if !needs.is_empty() {
        page.heading("To collect what is missing");
    }
    for (missing, checks) in needs {
        let what = format!("{} (for {})", missing.what, count(checks.len(), "check"));
        page.hanging(Paint::Plain, "  ", &what);
        if !missing.command.is_empty() {
            let command = crate::printable(&missing.command);
            page.line(&format!("    {}", page.paint(Paint::Info, &command)));
        }
    }
}

fn table(page: &mut Page, checks: &[Check]) {
    let rule = |check: &Check| prose::line(check.rule.as_str(), 60);
    let widest = checks.iter().map(|check| columns(&rule(check))).max();
    let room = (page.width()).saturating_sub(FIXED_COLUMNS + widest.unwrap_or_default());
    let mut rows = vec![Vec::from(["RULE", "OUTCOME", "DETAIL"].map(String::from))];
    for check in checks {
        let text = prose::pieces(detail(&check.outcome).unwrap_or(&check.title), 600);
        let mut lines = prose::wrap(&text, room.max(20)).into_iter();
        let first = lines.next().unwrap_or_default();
        rows.push(vec![rule(check), check.outcome.name().to_owned(), first]);
        rows.extend(lines.map(|line| vec![String::new(), String::new(), line]));
    }
    for line in aligned(&rows) {
        page.line(&format!("{INDENT}{line}"));
    }
}
