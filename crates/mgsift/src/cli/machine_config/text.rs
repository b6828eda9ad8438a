//! MachineConfigs and their differences as text.

use std::collections::BTreeSet;
use std::io::{self, Write};

use mgsift_diagnosis::wording::counted;
use mgsift_overview::machine_config::{Catalogue, Change, Comparison, Config, EntryKind};
use mgsift_report::{Colour, clip_middle, printable};

use crate::cli::encoding::plain;
use crate::cli::lookup::write_table;

/// An image with its digest stays whole, and an SSH key does not.
const LONGEST_SETTING: usize = 200;

pub(super) fn write_catalogue(out: &mut dyn Write, catalogue: &Catalogue) -> io::Result<()> {
    let rows = catalogue.machine_configs.iter().map(|it| {
        let nodes = [("on", &it.current_on), ("due on", &it.desired_on)]
            .into_iter()
            .filter(|(_, nodes)| !nodes.is_empty());
        let nodes = nodes.map(|(verb, nodes)| format!("{verb} {}", counted(nodes.len(), "node")));
        let uses = Vec::from_iter(it.pools.iter().cloned().chain(nodes)).join(", ");
        let created = it.created_at.map(|time| time.strftime("%F").to_string());
        let count = |count: Option<usize>| count.map_or("?".into(), |it| it.to_string());
        vec![
            it.name.clone(),
            count(it.files),
            count(it.units),
            created.unwrap_or_default(),
            uses,
        ]
    });
    let headers = ["NAME", "FILES", "UNITS", "CREATED", "USE"]
        .map(String::from)
        .into();
    write_table(out, &Vec::from_iter([headers].into_iter().chain(rows)))
}

pub(super) fn write_entries(out: &mut dyn Write, config: &Config) -> io::Result<()> {
    writeln!(out, "{}", printable(&config.name))?;
    config.settings.shown.iter().try_for_each(|line| {
        writeln!(out, "  {}", clip_middle(&printable(line), LONGEST_SETTING))
    })?;
    for origin in BTreeSet::from_iter(config.entries.iter().map(|it| &it.origin)) {
        match origin {
            Some(origin) => writeln!(out, "\nFrom {}", printable(origin))?,
            None => writeln!(out)?,
        }
        for entry in config.entries.iter().filter(|it| it.origin == *origin) {
            let said = |key| entry.attributes.get(key);
            let state = match (entry.kind, said("enabled").or(said("enable"))) {
                (EntryKind::Unit, _) if said("mask") == Some("true") => "masked",
                (EntryKind::Unit, Some("true")) => "enabled",
                (EntryKind::Unit, Some(_)) => "disabled",
                (EntryKind::Unit, None) => "unit",
                (EntryKind::DropIn, _) => "drop-in",
                (EntryKind::Link, _) => "link",
                (EntryKind::Directory, _) => "dir",
                (EntryKind::File, _) => said("mode").unwrap_or("file"),
            };
            let size = entry.bytes.map_or("-".into(), |it| it.to_string());
            let target = said("target")
                .map(|it| format!(" -> {}", printable(it)))
                .unwrap_or_default();
            writeln!(
                out,
                "  {:8} {size:>7}  {}{target}",
                printable(state),
                printable(&entry.path)
            )?;
        }
    }
    Ok(())
}

/// A unified diff. `patch` passes over the lines that start with `#`.
pub(super) fn write_diff(
    out: &mut dyn Write,
    comparison: &Comparison,
    colour: Colour,
) -> io::Result<()> {
    let mut line = |code: Option<u8>, text: &str| match code.filter(|_| colour == Colour::On) {
        Some(code) => writeln!(out, "\x1b[{code}m{}\x1b[0m", plain(text)),
        None => writeln!(out, "{}", plain(text)),
    };
    for Change {
        path,
        existed_before,
        exists_after,
        origin,
        attributes,
        hunks,
        note,
    } in &comparison.changes
    {
        let path = printable(path.as_deref().unwrap_or(" (settings)"));
        let from = origin.iter().map(|it| format!("from {it}"));
        for remark in from.chain(attributes.iter().cloned()).chain(note.clone()) {
            line(
                Some(33),
                &format!("# {}: {}", path.trim_start(), printable(&remark)),
            )?;
        }
        for (mark, name, exists) in [
            ("---", &comparison.before, existed_before),
            ("+++", &comparison.after, exists_after),
        ] {
            let side = if *exists {
                format!("{}{path}", printable(name))
            } else {
                "/dev/null".into()
            };
            line(Some(1), &format!("{mark} {side}"))?;
        }
        for text in hunks.split_terminator('\n') {
            let code = [('-', 31), ('+', 32), ('@', 36)]
                .into_iter()
                .find(|(mark, _)| text.starts_with(*mark));
            line(code.map(|it| it.1), text)?;
        }
    }
    Ok(())
}
