//! A bug description in Markdown or Jira's markup, within the size of a tracker's field.
//!
//! Parts are admitted in order of importance, and the last paragraph counts those that were not.

mod finding;
mod jira;
mod markdown;
mod markup;

use mgsift_diagnosis::{Report, Severity};

use self::finding::field;
pub(crate) use self::{jira::Jira, markdown::Markdown, markup::Markup};
use crate::Detail;
use crate::view::{self, Tree, View, count, missing_data};

const LIMIT: usize = 32_000;
/// Kept for the headings of the lists, and for the last paragraph.
const RESERVE: usize = 1000;
/// Kept from later sections, so that further findings can at least be named.
const FOR_LISTS: usize = 6000;
const SECTIONS_PER_RULE: usize = 3;
const PROBLEMS_LISTED: usize = 8;
const MISSING_LISTED: usize = 5;

pub(crate) fn render(report: &Report, detail: Detail, markup: &dyn Markup) -> String {
    let view = View::new(report);
    let mut ticket = Ticket {
        view: &view,
        markup,
        room: LIMIT - RESERVE,
        left_out: LeftOut::default(),
    };
    let opening = ticket.opening();
    let problems = ticket.problems();
    let (sections, unsectioned) = ticket.sections();
    let others = ticket.list(unsectioned);
    let missing = ticket.missing(detail);
    let recovered = match detail {
        Detail::All => ticket.list(&view.recovered),
        Detail::Active => {
            ticket.left_out.recovered = view.tally.recovered;
            String::new()
        }
    };

    let mut text = opening + &sections;
    for (heading, list) in [
        ("Other findings", others),
        ("Recovered before collection", recovered),
        ("Problems with the input", problems),
        ("Not checked", missing),
    ] {
        if !list.is_empty() {
            text += &format!("{}{list}\n", markup.heading(2, heading));
        }
    }
    text += &format!("Written by mgsift {}.", env!("CARGO_PKG_VERSION"));
    if let Some(left_out) = ticket.left_out.phrase() {
        let command = markup.code("mgsift -o json");
        text += &format!(" Left out: {left_out}. {command} has everything.");
    }
    text + "\n"
}

struct Ticket<'a> {
    view: &'a View<'a>,
    markup: &'a dyn Markup,
    room: usize,
    left_out: LeftOut,
}

impl<'a> Ticket<'a> {
    /// Takes the room for `text`, if that leaves `spare`.
    fn admit(&mut self, text: &str, spare: usize) -> bool {
        // Trackers count bytes or characters, and a web form sends each line end as two.
        let size = text.len() + text.matches('\n').count();
        let fits = size + spare <= self.room;
        if fits {
            self.room -= size;
        }
        fits
    }

    /// The title and the facts. Each is clipped, so together they always fit.
    fn opening(&mut self) -> String {
        let (markup, tally) = (self.markup, &self.view.tally);
        let cluster = &self.view.report.cluster;
        let first = self
            .view
            .active
            .iter()
            .find(|tree| tree.weight() > Severity::Info);
        let title = match first {
            Some(tree) => markup.title(&tree.root.title, 250),
            None if tally.caveat().is_some() => "No fault found, but health is unproven".into(),
            None => "No active fault found".into(),
        };
        let component = first.map_or("", |tree| &tree.root.component);
        let result = format!("{}. {}.", tally.findings(), tally.checks());
        let mut text = markup.heading(1, &title);
        let overview = view::overview(self.view.report);
        let cluster_lines = [("Cluster", view::facts(cluster))]
            .into_iter()
            .chain(overview);
        let cluster_lines = cluster_lines.map(|(label, facts)| (label, facts.join(" · ")));
        for (label, value) in cluster_lines.chain([
            ("Suggested component", component.to_owned()),
            ("Input", view::gather(cluster).unwrap_or_default()),
            ("Incomplete gather", cluster.gather.shortfalls.join("; ")),
            ("Result", result),
            ("Caution", tally.caveat().unwrap_or_default()),
        ]) {
            text += &field(markup, label, &markup.prose(&value, 400));
        }
        text.push('\n');
        self.admit(&text, 0);
        text
    }

    /// The sections of the causes that fit, and the causes that got none.
    fn sections(&mut self) -> (String, Vec<&'a Tree<'a>>) {
        let (mut text, mut told, mut rest) = (String::new(), Vec::new(), Vec::new());
        let mut is_full = false;
        for tree in &self.view.active {
            let alike = told.iter().filter(|&&rule| rule == &tree.root.rule).count();
            if !is_full && tree.weight() > Severity::Info && alike < SECTIONS_PER_RULE {
                let (section, left_out) = finding::section(self.view, tree, self.markup);
                if self.admit(&section, if told.is_empty() { 0 } else { FOR_LISTS }) {
                    text += &section;
                    self.left_out.add(&left_out);
                    told.push(&tree.root.rule);
                    continue;
                }
                is_full = true;
            }
            rest.push(tree);
        }
        (text, rest)
    }

    fn list(&mut self, trees: impl IntoIterator<Item = &'a Tree<'a>>) -> String {
        let mut text = String::new();
        let mut is_full = false;
        for tree in trees {
            if !is_full {
                let (item, left_out) = finding::item(self.view, tree, self.markup);
                if self.admit(&item, 0) {
                    text += &item;
                    self.left_out.add(&left_out);
                    continue;
                }
                is_full = true;
            }
            self.left_out.findings += 1 + tree.symptoms.len();
        }
        text
    }

    fn problems(&mut self) -> String {
        let mut problems: Vec<_> = self.view.report.problems.iter().collect();
        problems.sort_by_key(|problem| problem.kind);
        self.left_out.problems = problems.len();
        let mut text = String::new();
        for problem in problems.into_iter().take(PROBLEMS_LISTED) {
            let place = self.markup.code(&self.view.places.of_problem(problem));
            let message = self.markup.prose(&problem.message, 300);
            let item = self.markup.item(1, &format!("{place}: {message}"));
            // The causes matter more, so they keep most of the room.
            if self.admit(&item, LIMIT * 3 / 4) {
                text += &item;
                self.left_out.problems -= 1;
            }
        }
        text
    }

    fn missing(&mut self, detail: Detail) -> String {
        let needs = missing_data(&self.view.report.checks);
        self.left_out.missing = needs.len();
        let most = match detail {
            Detail::Active => MISSING_LISTED,
            Detail::All => needs.len(),
        };
        let mut text = String::new();
        for (missing, checks) in needs.into_iter().take(most) {
            let what = self.markup.prose(&missing.what, 200);
            let checks = count(checks.len(), "check");
            let command = self.markup.code(&crate::printable(&missing.command));
            let item = (self.markup).item(1, &format!("{checks} lacked {what}: {command}"));
            if self.admit(&item, 0) {
                text += &item;
                self.left_out.missing -= 1;
            }
        }
        text
    }
}

#[derive(Default)]
struct LeftOut {
    findings: usize,
    /// Errors and warnings that are named without their evidence and remedy.
    details: usize,
    symptoms: usize,
    /// Objects in a chain that have no finding.
    dependants: usize,
    evidence: usize,
    notes: usize,
    recovered: usize,
    problems: usize,
    missing: usize,
}

impl LeftOut {
    /// Adds what the telling of one cause left out.
    fn add(&mut self, cause: &Self) {
        self.details += cause.details;
        self.symptoms += cause.symptoms;
        self.dependants += cause.dependants;
        self.evidence += cause.evidence;
        self.notes += cause.notes;
    }

    fn phrase(&self) -> Option<String> {
        let parts: Vec<_> = [
            (self.findings, "", "finding", ""),
            (self.details, "the evidence and remedy of ", "finding", ""),
            (self.symptoms, "", "symptom", ""),
            (self.dependants, "", "other dependant", ""),
            (self.evidence, "", "piece", " of evidence"),
            (self.notes, "", "note", ""),
            (self.recovered, "", "recovered finding", ""),
            (self.problems, "", "problem", " with the input"),
            (self.missing, "", "kind", " of missing data"),
        ]
        .into_iter()
        .filter(|(number, ..)| *number > 0)
        .map(|(number, before, noun, after)| format!("{before}{}{after}", count(number, noun)))
        .collect();
        (!parts.is_empty()).then(|| parts.join(", "))
    }
}
