//! Everything that the template shows, as printable text of bounded length.

use mgsift_diagnosis::{Check, Missing, Outcome, ProblemKind, Severity};
use serde::Serialize;

use super::Limits;
use super::findings::{self, Family};
use super::sheets::Section;
use super::timeline::Chart;
use crate::view::prose::{self, Piece, line};
use crate::view::{self, View, count};

const RULES_NAMED: usize = 30;

#[derive(Serialize)]
pub(super) struct Page {
    tool_version: &'static str,
    facts: Vec<String>,
    overview: Vec<(&'static str, Vec<String>)>,
    cluster_id: Option<String>,
    shortfalls: String,
    verdict: Verdict,
    tiles: Vec<Tile>,
    families: Vec<Family>,
    findings_left_out: usize,
    chart: Option<Chart>,
    sheets: Vec<Section>,
    problems: Listing<Problem>,
    failed: Listing<CheckRow>,
    missing: Listing<Need>,
    checks: Listing<CheckRow>,
}

#[derive(Serialize)]
struct Verdict {
    /// A CSS class.
    tone: &'static str,
    kicker: &'static str,
    caveat: Option<String>,
}

#[derive(Serialize)]
struct Tile {
    number: usize,
    label: &'static str,
    tone: &'static str,
}

#[derive(Serialize)]
struct Listing<T> {
    shown: Vec<T>,
    left_out: usize,
}

#[derive(Serialize)]
struct Problem {
    is_damage: bool,
    place: String,
    message: String,
}

#[derive(Serialize)]
struct Need {
    what: String,
    command: String,
    checks: String,
    rules: String,
}

#[derive(Serialize)]
struct CheckRow {
    rule: String,
    title: String,
    area: String,
    outcome: &'static str,
    detail: String,
}

/// A sentence, as pairs of text and whether it is code.
#[derive(Serialize)]
pub(super) struct Prose(Vec<(String, bool)>);

impl Prose {
    pub(super) fn new(text: &str, room: usize) -> Self {
        let pair = |piece| match piece {
            Piece::Words(words) => (words, false),
            Piece::Code(code) => (code, true),
        };
        Self(prose::pieces(text, room).into_iter().map(pair).collect())
    }

    pub(super) fn title(text: &str, room: usize) -> Self {
        Self::new(&prose::title(text, room), room)
    }
}

impl<T> Listing<T> {
    fn new<S>(all: &[S], most: usize, show: impl Fn(&S) -> T) -> Self {
        Self {
            shown: all.iter().take(most).map(show).collect(),
            left_out: all.len().saturating_sub(most),
        }
    }
}

impl Page {
    pub(super) fn new(view: &View, limits: Limits) -> Self {
        let (report, cluster) = (view.report, &view.report.cluster);
        let families = findings::families(view, limits.findings);
        let shown: usize = families.iter().map(Family::len).sum();
        let mut problems: Vec<_> = report.problems.iter().collect();
        problems.sort_by_key(|problem| problem.kind);
        let few = limits.rows / 10;
        Self {
            tool_version: env!("CARGO_PKG_VERSION"),
            facts: (view::facts(cluster).into_iter())
                .chain(view::gather(cluster))
                .chain(view::selection(&report.selection))
                .collect(),
            overview: view::overview(report),
            cluster_id: cluster.id.as_deref().map(|id| line(id, 80)),
            shortfalls: line(&cluster.gather.shortfalls.join("; "), 2000),
            verdict: verdict(view),
            tiles: tiles(view),
            chart: Chart::new(view, &families, limits.rows),
            families,
            sheets: (report.sheets.iter())
                .map(|sheet| Section::new(sheet, few / 2))
                .collect(),
            findings_left_out: report.findings.len() - shown,
            problems: Listing::new(&problems, few, |problem| Problem {
                is_damage: problem.kind == ProblemKind::Damage,
                place: view.places.of_problem(problem),
                message: line(&problem.message, 600),
            }),
            failed: Listing::new(&view.tally.failed, few, |check| check_row(check)),
            missing: Listing::new(&view::missing_data(&report.checks), few, need),
            checks: Listing::new(&report.checks, limits.rows, check_row),
        }
    }
}

fn verdict(view: &View) -> Verdict {
    let caveat = view.tally.caveat();
    let first = (view.active.iter()).find(|tree| tree.weight() == Severity::Error);
    let is_unexplained = first.is_some_and(|tree| tree.root.trail_end.is_some());
    let (tone, kicker) = match (view.tally.causes, view.tally.warnings, &caveat) {
        (1.., ..) if is_unexplained => ("error", "A fault whose cause was not found"),
        (1.., ..) => ("error", "Most probable cause"),
        (0, _, Some(_)) => ("warning", "No active error in what could be checked"),
        (0, 1.., None) => ("warning", "No active error, but there are warnings"),
        (0, 0, None) => ("good", "No active error or warning"),
    };
    Verdict {
        tone,
        kicker,
        caveat,
    }
}

fn tiles(view: &View) -> Vec<Tile> {
    let tally = &view.tally;
    let worst = if tally.causes > 0 { "error" } else { "warning" };
    let causes = match tally.unexplained {
        0 => (tally.causes, "cause", "causes", "error"),
        _ => (tally.causes, "fault", "faults", "error"),
    };
    [
        causes,
        (tally.symptoms, "symptom", "symptoms", worst),
        (tally.warnings, "warning", "warnings", "warning"),
        (tally.recovered, "recovered", "recovered", "plain"),
        (tally.passed, "check passed", "checks passed", "good"),
        (
            tally.not_collected + tally.failed.len(),
            "not checked",
            "not checked",
            "plain",
        ),
    ]
    .into_iter()
    .map(|(number, one, many, tone)| Tile {
        number,
        label: if number == 1 { one } else { many },
        tone: if number == 0 { "plain" } else { tone },
    })
    .collect()
}

fn need((missing, checks): &(&Missing, Vec<&Check>)) -> Need {
    let mut rules: Vec<_> = (checks.iter().take(RULES_NAMED))
        .map(|check| line(check.rule.as_str(), 80))
        .collect();
    if checks.len() > rules.len() {
        rules.push("…".to_owned());
    }
    Need {
        what: line(&missing.what, 300),
        command: line(&missing.command, 4000),
        checks: count(checks.len(), "check"),
        rules: rules.join(", "),
    }
}

fn check_row(check: &Check) -> CheckRow {
    let detail = view::detail(&check.outcome).unwrap_or_default();
    CheckRow {
        rule: line(check.rule.as_str(), 80),
        title: line(&check.title, 200),
        area: line(&check.area, 40),
        outcome: check.outcome.name(),
        detail: match check.outcome {
            Outcome::NotCollected(_) => format!("Needs {}", line(detail, 300)),
            _ => line(detail, 600),
        },
    }
}
