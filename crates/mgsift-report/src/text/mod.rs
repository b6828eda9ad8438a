//! The report for a terminal: the cluster, the causes, what went wrong with the input, a count.

mod chain;
mod checks;
mod finding;
mod page;
mod sheet;
mod snippet;
mod trace;
mod tree;

use std::collections::{BTreeMap, HashMap, HashSet};

use mgsift_diagnosis::{Finding, ProblemKind, Report, Severity};

use self::finding::Depth;
use self::page::{Page, Paint};
pub use self::sheet::{Length, sheet};
pub use self::trace::traces;
use crate::view::columns::columns;
use crate::view::{self, Tree, View, prose};
use crate::{Detail, Options};

/// The lines of one screen.
const SCREEN: usize = 40;
/// How many findings of one rule are told in full, and how many get even a line.
const FULL_PER_RULE: usize = 3;
const LISTED_PER_RULE: usize = 8;
const FULL_WARNINGS: usize = 5;
const PROBLEMS_LISTED: usize = 5;

/// How much room warnings get. They give way until the report fits one screen.
#[derive(Clone, Copy)]
struct Warnings {
    depth: Depth,
    /// Later ones get a line each.
    most: usize,
}

pub(crate) fn render(report: &Report, options: &Options) -> String {
    let view = View::new(report);
    let with = |depth, most| whole(&view, options, Warnings { depth, most });
    let fits = |text: &String| text.lines().count() <= SCREEN;
    let roomy = with(Depth::Brief, FULL_WARNINGS);
    if options.detail == Detail::All || fits(&roomy) {
        return roomy;
    }
    let mut tighter = (1..=FULL_WARNINGS)
        .rev()
        .map(|most| with(Depth::Tight, most));
    tighter
        .find(fits)
        .unwrap_or_else(|| with(Depth::Tight, FULL_WARNINGS))
}

/// One finding in plain text, for a format that quotes it.
pub(crate) fn describe(view: &View, finding: &Finding) -> String {
    let mut page = Page::new(&Options::default());
    let alone = Tree::of(finding);
    let tree = (view.active.iter()).find(|tree| tree.root.id == finding.id);
    finding::cause(&mut page, view, tree.unwrap_or(&alone), Depth::Full);
    page.finish()
}

fn whole(view: &View, options: &Options, warnings: Warnings) -> String {
    let mut page = Page::new(options);
    summary(&mut page, view);
    match options.detail {
        Detail::Active => causes(&mut page, view, warnings),
        Detail::All => {
            everything(&mut page, view, &view.active);
            if !view.recovered.is_empty() {
                page.heading("Recovered before collection");
                everything(&mut page, view, &view.recovered);
            }
            checks::write(&mut page, &view.report.checks);
        }
    }
    problems(&mut page, view, options.detail);
    closing(&mut page, view, options.detail);
    page.finish()
}

fn summary(page: &mut Page, view: &View) {
    let cluster = &view.report.cluster;
    let facts = view::facts(cluster).into_iter();
    for line in dotted(facts.chain(view::gather(cluster)), page.width()) {
        page.line(&page.paint(Paint::Strong, &line));
    }
    for (label, facts) in view::overview(view.report) {
        let label = format!("{:11}", format!("{}:", label.to_lowercase()));
        let room = page.width() - columns(&label);
        let lines = dotted(facts, room);
        let lines = lines.iter().flat_map(|it| page.wrap(it, columns(&label)));
        page.beside(Paint::Faint, &label, &Vec::from_iter(lines));
    }
    if !cluster.gather.shortfalls.is_empty() {
        let shortfalls = cluster.gather.shortfalls.join("; ");
        page.hanging(Paint::Warning, "Incomplete gather: ", &shortfalls);
    }
}

/// Fills lines with facts, and divides none.
fn dotted(facts: impl IntoIterator<Item = String>, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for fact in facts {
        match lines.last_mut() {
            Some(line) if columns(line) + 3 + columns(&fact) <= width => {
                line.push_str(&format!(" · {fact}"));
            }
            _ => lines.push(fact),
        }
    }
    lines
}

fn causes(page: &mut Page, view: &View, warnings: Warnings) {
    let mut seen = HashMap::new();
    let mut unlisted = BTreeMap::new();
    let mut full_warnings = 0;
    let mut listed = Vec::new();
    for tree in &view.active {
        let alike: &mut usize = seen.entry((&tree.root.rule, tree.weight())).or_default();
        *alike += 1;
        match tree.weight() {
            Severity::Error if *alike <= FULL_PER_RULE => {
                finding::cause(page, view, tree, Depth::Full);
            }
            Severity::Warning if *alike <= FULL_PER_RULE && full_warnings < warnings.most => {
                full_warnings += 1;
                finding::cause(page, view, tree, warnings.depth);
            }
            Severity::Info if is_all_there_is(view, tree) => {
                finding::cause(page, view, tree, warnings.depth);
            }
            _ if *alike <= LISTED_PER_RULE => listed.push(tree),
            _ => *unlisted.entry(&tree.root.rule).or_insert(0) += 1,
        }
    }
    page.gap();
    for tree in listed {
        finding::one_line(page, view, tree);
    }
    for (rule, more) in unlisted {
        let rule = prose::line(rule.as_str(), 80);
        let text = format!("  … and {more} more of {rule} (--all shows them)");
        page.line(&page.paint(Paint::Faint, &text));
    }
}

/// Where the input describes no cluster and holds no fault, its first note is the whole answer.
fn is_all_there_is(view: &View, tree: &Tree) -> bool {
    let cluster = &view.report.cluster;
    let first = view.active.first();
    cluster.version.is_none()
        && cluster.nodes.is_none()
        && first.is_some_and(|first| first.root.id == tree.root.id)
}

fn everything(page: &mut Page, view: &View, trees: &[Tree]) {
    for tree in trees {
        finding::cause(page, view, tree, Depth::Everything);
        for symptom in &tree.symptoms {
            page.indented(4, |page| finding::symptom(page, view, symptom));
        }
    }
}

fn problems(page: &mut Page, view: &View, detail: Detail) {
    let mut problems: Vec<_> = view.report.problems.iter().collect();
    if problems.is_empty() {
        return;
    }
    problems.sort_by_key(|problem| problem.kind);
    let all = problems.len();
    if detail == Detail::Active {
        // One badly damaged file must not crowd out the others.
        let mut files = HashSet::new();
        problems.retain(|problem| files.insert((&problem.input, &problem.file)));
        problems.truncate(PROBLEMS_LISTED);
    }
    page.heading("Problems with the input");
    for problem in &problems {
        let (paint, label) = match problem.kind {
            ProblemKind::Damage => (Paint::Error, "  lost: "),
            ProblemKind::Notice => (Paint::Faint, "  note: "),
        };
        let place = view.places.of_problem(problem);
        let text = match place.is_empty() {
            true => problem.message.clone(),
            false => format!("{place}: {}", problem.message),
        };
        page.hanging(paint, label, &text);
    }
    if all > problems.len() {
        let text = format!("  … and {} more (--all shows them)", all - problems.len());
        page.line(&page.paint(Paint::Faint, &text));
    }
}

fn closing(page: &mut Page, view: &View, detail: Detail) {
    let tally = &view.tally;
    let hint = match detail {
        Detail::Active if tally.recovered > 0 => " (--all shows them)",
        _ => "",
    };
    page.gap();
    let (findings, checks) = (format!("{}{hint}.", tally.findings()), tally.checks() + ".");
    if columns(&findings) + columns(&checks) < page.width() {
        page.paragraph(Paint::Plain, &format!("{findings} {checks}"));
    } else {
        page.paragraph(Paint::Plain, &findings);
        page.paragraph(Paint::Plain, &checks);
    }
    if let Some(mut caveat) = tally.caveat() {
        if detail == Detail::Active && tally.not_collected > tally.passed {
            caveat.push_str(" --all says what to collect.");
        }
        page.paragraph(Paint::Warning, &caveat);
    }
}
