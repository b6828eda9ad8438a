//! A sweep as tables for a terminal.

use std::collections::BTreeMap;
use std::io::{self, Write};

use mgsift_diagnosis::wording::counted;
use mgsift_report::clip_middle;
use mgsift_report::json::Severity;
use mgsift_report::sweep::{Row, Signature, SignatureKind, Spread, Status, Sweep};

use super::digging::sparkline;
use super::lookup::write_table;

const TITLE_COLUMNS: usize = 100;

pub(super) fn write(out: &mut dyn Write, sweep: &Sweep) -> io::Result<()> {
    let (damaged, unreadable) = (
        sweep.count(Status::Damaged),
        sweep.count(Status::Unreadable),
    );
    write!(
        out,
        "{}: {} analysed",
        counted(sweep.inputs.len(), "input"),
        sweep.clusters.total
    )?;
    if damaged > 0 {
        write!(out, " ({damaged} damaged)")?;
    }
    if unreadable > 0 {
        write!(out, ", {unreadable} unreadable")?;
    }
    writeln!(out, ".")?;
    if !sweep.signatures.is_empty() {
        write_totals(out, sweep)?;
        write_matrix(out, sweep, "BY VERSION", &sweep.versions(), |spread| {
            &spread.by_version
        })?;
        write_matrix(out, sweep, "BY PLATFORM", &sweep.platforms(), |spread| {
            &spread.by_platform
        })?;
        write_causes(out, sweep)?;
    } else if sweep.clusters.total > 0 {
        writeln!(out, "No check found anything.")?;
    }
    if damaged + unreadable > 0 {
        let mut rows = vec![vec!["INPUT", "STATUS", "PROBLEM"]];
        rows.extend(
            sweep
                .inputs
                .iter()
                .filter(|row| row.status != Status::Analysed)
                .map(|row| {
                    let status = if row.status == Status::Damaged {
                        "damaged"
                    } else {
                        "unreadable"
                    };
                    vec![
                        row.input.as_str(),
                        status,
                        row.problem.as_deref().unwrap_or_default(),
                    ]
                }),
        );
        writeln!(out)?;
        write_table(out, &rows)?;
    }
    Ok(())
}

fn write_totals(out: &mut dyn Write, sweep: &Sweep) -> io::Result<()> {
    let mut header =
        Vec::from(["CHECK", "HITS", "FIRST", "RECOVERED", "UNCHECKED"].map(String::from));
    let range = match sweep.periods.as_slice() {
        [first, .., last] => Some(format!("{first} TO {last}")),
        _ => None,
    };
    header.extend(range.clone());
    let row = |one: &Signature| {
        let of_rule = |count: usize| {
            if one.kind == SignatureKind::Rule {
                count.to_string()
            } else {
                "-".into()
            }
        };
        let hits = |period| {
            one.hits
                .by_period
                .get(period)
                .map_or(0, |count| *count as u64)
        };
        let mut row = vec![
            one.label(),
            format!("{} of {}", one.hits.total, sweep.clusters.total),
            of_rule(one.first),
            of_rule(one.recovered),
            one.unchecked.to_string(),
        ];
        row.extend(
            range
                .as_ref()
                .map(|_| sparkline(&Vec::from_iter(sweep.periods.iter().map(hits)))),
        );
        row
    };
    writeln!(out)?;
    write_table(
        out,
        &Vec::from_iter([header].into_iter().chain(sweep.signatures.iter().map(row))),
    )
}

/// The first error or warning of each input that has one, those of one check together.
fn write_causes(out: &mut dyn Write, sweep: &Sweep) -> io::Result<()> {
    let cause = |row: &Row| {
        let hit = row.hits.iter().find(|hit| hit.severity > Severity::Info)?;
        let title = clip_middle(&hit.title, TITLE_COLUMNS);
        Some(vec![row.input.clone(), hit.rule.clone(), title])
    };
    let mut rows: Vec<Vec<String>> = sweep.inputs.iter().filter_map(cause).collect();
    if rows.is_empty() {
        return Ok(());
    }
    rows.sort_by(|a, b| a[1].cmp(&b[1]));
    rows.insert(0, ["INPUT", "FIRST", "FINDING"].map(String::from).into());
    writeln!(out)?;
    write_table(out, &rows)
}

fn write_matrix(
    out: &mut dyn Write,
    sweep: &Sweep,
    title: &str,
    keys: &[String],
    counts: fn(&Spread) -> &BTreeMap<String, usize>,
) -> io::Result<()> {
    let count = |spread, key| counts(spread).get(key).copied().unwrap_or(0);
    let mut rows = vec![[&[title.to_owned()], keys].concat()];
    for one in sweep.signatures.iter().filter(|one| one.hits.total > 0) {
        let cells = keys.iter().map(|key| {
            format!(
                "{} of {}",
                count(&one.hits, key),
                count(&sweep.clusters, key)
            )
        });
        rows.push([one.label()].into_iter().chain(cells).collect());
    }
    // With one column, it would repeat the totals.
    if keys.len() > 1 && rows.len() > 1 {
        writeln!(out)?;
        write_table(out, &rows)?;
    }
    Ok(())
}
