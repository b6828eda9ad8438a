//! Describes checks for people, whether they are rule files or Rust.

use std::fmt::Write;

use mgsift_engine::{Analyzer, Area, Description, Role};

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

/// The page `docs/rules.md`.
pub fn reference(analyzers: &[&dyn Analyzer]) -> String {
    let mut checks: Vec<Description<'_>> = analyzers
        .iter()
        .map(|analyzer| analyzer.describe())
        .collect();
    checks.sort_by_key(|check| (check.area, check.id));
    let areas: Vec<(Area, &[Description<'_>])> = checks
        .chunk_by(|a, b| a.area == b.area)
        .map(|checks| (checks[0].area, checks))
        .collect();
    let mut page = format!(
        "# Checks\n\n<!-- Generated from the checks themselves. Do not edit. -->\n\n\
         mgsift has {} built-in checks. `mgsift explain ID` prints one, and [Writing rules](writing-rules.md) shows how to add your own.\n\
         The severity is that of a fault which does harm: a young or harmless one is reported lower.\n\n\
         | Area | Checks |\n| --- | --- |\n",
        checks.len()
    );
    for (area, checks) in &areas {
        let links: Vec<String> = checks
            .iter()
            .map(|check| format!("[{0}](#{0})", check.id))
            .collect();
        let _ = writeln!(page, "| {} | {} |", area.heading(), links.join(", "));
    }
    for (area, checks) in areas {
        let _ = write!(page, "\n## {}\n", area.heading());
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
    if !check.references.is_empty() {
        page.push('\n');
    }
    for reference in &check.references {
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
