//! What a cause explains, as a tree of objects.

use super::page::{Page, Paint};
use super::tree::{self, Entry};
use crate::view::columns::columns;
use crate::view::{Chain, Clock, Step, Tree, prose};

/// How many entries the usual report gives one cause, and how many `--all` does.
pub(super) const FEW_ENTRIES: usize = 14;
pub(super) const MANY_ENTRIES: usize = 200;
const LONGEST_STATEMENT: usize = 320;
const RULES_NAMED: usize = 3;

pub(super) fn write(page: &mut Page, clock: Clock, tree: &Tree, label: &str, most: usize) {
    let chain = Chain::below_cause(tree);
    let folded = chain.fold(most);
    let mut entries = Vec::new();
    for (mut levels, branch) in folded.root.descendants() {
        // A lone first entry starts at the label, which stands in for the cause.
        if folded.root.branches.len() == 1 {
            levels.remove(0);
        }
        let step = chain.first(branch);
        let is_own = step.object.is_some() && step.object == chain.steps[0].object;
        // The cause has just said why its own object fails.
        let quote = step.statement.strip_prefix(prose::claim(step.statement));
        let is_said = step.statement != step.predicate()
            || quote.is_some_and(|quote| {
                tree.root
                    .title
                    .contains(quote.trim_start_matches([':', ' ']))
            });
        let statement = match tree.root.trail_end {
            None if is_own && is_said => prose::claim(step.statement),
            _ => step.statement,
        };
        let untold = (step.findings.iter().skip(1))
            .filter(|finding| !step.statement.contains(&finding.subject))
            .take(RULES_NAMED - 1)
            .map(|finding| {
                format!(
                    "and {}",
                    prose::title(prose::claim(&finding.title), LONGEST_STATEMENT)
                )
            });
        let more = untold.chain(chain.others(branch));
        entries.push(Entry {
            levels,
            mark: None,
            text: prose::title(statement, LONGEST_STATEMENT),
            remark: remark(step, clock),
            more: more.map(|text| (Paint::Plain, text)).collect(),
        });
    }
    let mut lines = tree::lines(page, &entries, columns(label));
    if !folded.left_out.is_empty() {
        let flag = if most == FEW_ENTRIES {
            "--all"
        } else {
            "-o json"
        };
        let text = format!("… and {} more ({flag} shows them)", folded.left_out.len());
        lines.push(page.paint(Paint::Faint, &text));
    }
    page.beside(Paint::Info, label, &lines);
}

/// The rules and the age, as in `(pod-pending, 45m)`.
fn remark(step: &Step, clock: Clock) -> String {
    let rules = step.rules();
    let mut parts: Vec<String> = (rules.iter().take(RULES_NAMED))
        .map(|rule| prose::line(rule, 80))
        .collect();
    if rules.len() > parts.len() {
        parts.push("…".into());
    }
    let active = step.findings.iter().filter(|it| it.is_active());
    parts.extend(clock.age(active.filter_map(|it| it.since).min()));
    match parts[..] {
        [] => String::new(),
        _ => format!("({})", parts.join(", ")),
    }
}
