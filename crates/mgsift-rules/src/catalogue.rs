//! Describes checks for people, whether they are rule files or Rust.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Arc;

use mgsift_engine::{Analyzer, Description, Role};
use mgsift_pack::Pack;

/// One check, as paragraphs of plain text that are not yet wrapped.
pub fn explanation(check: &Description<'_>) -> String {
    let mut text = format!("{}: {}\n{}\n\n", check.id, check.title, facts(check));
    let _ = write!(
        text,
        "{}\n\nRemedy: [{}] {}\n",
        check.explanation, check.risk, check.remedy
    );
    if !check.references.is_empty() {
        let _ = write!(text, "\nReferences:\n  {}\n", check.references.join("\n  "));
    }
    text
}

/// The checks of each area, under its heading. The core pack's areas come first, as it lists them.
pub fn in_order<'a>(analyzers: &[&'a dyn Analyzer]) -> Vec<(&'a str, Vec<Description<'a>>)> {
    let core = &mgsift_pack::core().areas;
    let mut areas: BTreeMap<_, (&str, Vec<Description<'_>>)> = BTreeMap::new();
    for analyzer in analyzers {
        let (check, pack) = (analyzer.describe(), analyzer.pack());
        let name = check.area.0;
        let mut declared = core.iter().chain(pack.into_iter().flat_map(|it| &it.areas));
        let heading = declared
            .find(|area| area.name == name)
            .map(|area| &area.heading);
        let heading = heading
            .or(pack.map(|pack| &pack.title))
            .map_or(name, String::as_str);
        let rank = core
            .iter()
            .position(|area| area.name == name)
            .unwrap_or(core.len());
        let area = areas.entry((rank, name)).or_insert((heading, Vec::new()));
        area.1.push(check);
    }
    let mut areas = Vec::from_iter(areas.into_values());
    for (_, checks) in &mut areas {
        checks.sort_by_key(|check| check.id);
    }
    areas
}

/// The page `docs/rules.md`.
pub fn reference(analyzers: &[&dyn Analyzer]) -> String {
    let areas = in_order(analyzers);
    let mut page = format!(
        "# Checks\n\n<!-- Generated from the checks themselves. Do not edit. -->\n\n\
         mgsift has {} built-in checks. `mgsift explain ID` prints one, and [Writing rules](writing-rules.md) shows how to add your own.\n\
         The severity is that of a fault which does harm: a young or harmless one is reported lower.\n\n\
         | Area | Checks |\n| --- | --- |\n",
        analyzers.len()
    );
    for (heading, checks) in &areas {
        let links: Vec<String> = checks
            .iter()
            .map(|check| format!("[{0}](#{0})", check.id))
            .collect();
        let _ = writeln!(page, "| {heading} | {} |", links.join(", "));
    }
    for (heading, checks) in areas {
        let _ = write!(page, "\n## {heading}\n");
        checks.iter().for_each(|check| entry(&mut page, check));
    }
    page
}

fn entry(page: &mut String, check: &Description<'_>) {
    let _ = write!(
        page,
        "\n### {}\n\n**{}.** {}\n\n{}\n\nRemedy ({}): {}\n",
        check.id,
        markdown(check.title),
        markdown(&facts(check)),
        markdown(check.explanation),
        check.risk,
        markdown(check.remedy)
    );
    references(page, &check.references);
}

/// The page `docs/packs.md`.
pub fn pack_reference(packs: &[Arc<Pack>], analyzers: &[&dyn Analyzer]) -> String {
    let mut page = "# Packs\n\n<!-- Generated from the packs themselves. Do not edit. -->\n\n\
        A pack holds what mgsift knows of a product. Its rules run when the input has one of its namespaces or API groups,\n\
        and on any pasted text. `mgsift explain ID` prints a check, and [Writing packs](writing-packs.md) shows how to add your own.\n"
        .to_owned();
    let (core, others): (Vec<_>, Vec<_>) = packs.iter().partition(|pack| pack.is_core());
    for pack in core.into_iter().chain(others) {
        pack_entry(&mut page, pack, analyzers);
    }
    page
}

fn pack_entry(page: &mut String, pack: &Pack, analyzers: &[&dyn Analyzer]) {
    let (title, covers) = (markdown(&pack.title), markdown(pack.covers.trim()));
    let _ = write!(page, "\n## {}\n\n**{title}.** {covers}\n", pack.name);
    if pack.is_core() {
        page.push_str("\nThe [list of checks](rules.md) has them by area.\n");
        return;
    }
    page.push_str("\n| Product | Namespaces | API groups |\n| --- | --- | --- |\n");
    for product in &pack.products {
        let [namespaces, groups] = [&product.namespaces, &product.groups].map(|globs| {
            Vec::from_iter(globs.iter().map(|it| format!("`{}`", it.as_str()))).join(", ")
        });
        let _ = writeln!(
            page,
            "| {} | {namespaces} | {groups} |",
            markdown(&product.name)
        );
    }
    if !pack.layout.is_empty() {
        page.push_str("\nIt also reads the files that the product's own must-gather image adds.\n");
    }
    page.push_str("\n| Check | Fault |\n| --- | --- |\n");
    let is_own = |check: &&&dyn Analyzer| check.pack().is_some_and(|it| it.name == pack.name);
    for check in analyzers.iter().filter(is_own).map(|it| it.describe()) {
        let _ = writeln!(page, "| `{}` | {} |", check.id, markdown(check.title));
    }
    references(
        page,
        &Vec::from_iter(pack.references.iter().map(String::as_str)),
    );
}

fn references(page: &mut String, references: &[&str]) {
    if !references.is_empty() {
        page.push('\n');
    }
    for reference in references {
        let is_link = reference.starts_with("http") && !reference.contains(' ');
        let _ = writeln!(
            page,
            "- {}",
            if is_link {
                format!("<{reference}>")
            } else {
                markdown(reference)
            }
        );
    }
}

fn facts(check: &Description<'_>) -> String {
    let role = match check.role {
        Role::Cause => "names a cause",
        Role::Symptom => "names a symptom",
        Role::SafetyNet => "a safety net",
    };
    let owner = check
        .component
        .map(|component| format!(" Owner: {component}."));
    format!(
        "Severity {}; {role}; area {}.{}",
        check.severity,
        check.area,
        owner.unwrap_or_default()
    )
}

/// Outside backticks, a placeholder would be taken for a tag, and a star for emphasis.
fn markdown(text: &str) -> String {
    let escape = |(position, part): (usize, &str)| match position % 2 {
        0 => part.replace('<', "\\<").replace('*', "\\*"),
        _ => part.to_owned(),
    };
    text.split('`')
        .enumerate()
        .map(escape)
        .collect::<Vec<_>>()
        .join("`")
}
