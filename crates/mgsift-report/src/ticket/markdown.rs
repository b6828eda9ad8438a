//! Markdown, as CommonMark and the trackers that extend it read it.
//!
//! Trackers find mentions, issue numbers and links after they have removed backslashes, so
//! escaping does not stop them. Only code does: any word that is not plainly a word becomes code.

use super::Markup;

pub(crate) struct Markdown;

impl Markup for Markdown {
    fn words(&self, text: &str) -> String {
        let words: Vec<_> = text.split(' ').collect();
        let mut parts: Vec<String> = Vec::new();
        for run in words.chunk_by(|a, b| !is_plain(a) && !is_plain(b)) {
            let run = run.join(" ");
            let is_first = parts.iter().all(String::is_empty);
            if is_plain(&run) && !(is_first && starts_a_list(&run)) {
                parts.push(run);
            } else {
                let core = Some(run.trim_end_matches(['.', ',', ';', ':']))
                    .filter(|core| !core.is_empty() && !core.ends_with(' '))
                    .unwrap_or(&run);
                parts.push(format!("{}{}", self.code(core), &run[core.len()..]));
            }
        }
        parts.join(" ")
    }

    fn code(&self, text: &str) -> String {
        if text.is_empty() {
            return String::new();
        }
        let fence = "`".repeat(longest_backtick_run(text) + 1);
        let pad = if fence.len() > 1 { " " } else { "" };
        format!("{fence}{pad}{text}{pad}{fence}")
    }

    fn block(&self, lines: &[String]) -> String {
        let text = lines.join("\n");
        let fence = "`".repeat(longest_backtick_run(&text).max(2) + 1);
        format!("{fence}text\n{text}\n{fence}\n\n")
    }

    fn strong(&self, inline: &str) -> String {
        format!("**{inline}**")
    }

    fn heading(&self, level: usize, inline: &str) -> String {
        format!("{} {inline}\n\n", "#".repeat(level))
    }

    fn item(&self, depth: usize, inline: &str) -> String {
        // Blanks after the dash would move the column at which a nested list starts.
        format!("{}- {}\n", "  ".repeat(depth - 1), inline.trim_start())
    }
}

fn is_plain(word: &str) -> bool {
    if let Some((hours, minutes)) = word.split_once(':')
        && is_number(hours)
        && is_number(minutes)
    {
        return true;
    }
    let word = word.trim_end_matches(['.', ',', ';', ':', ')', '?']);
    let is_domain = (word.split('.').skip(1)).any(|part| part.starts_with(char::is_alphabetic));
    let is_issue_key = word.split_once('-').is_some_and(|(project, number)| {
        project.ends_with(|c: char| c.is_ascii_uppercase())
            && number.starts_with(|c: char| c.is_ascii_digit())
    });
    let is_inert = |c: char| c.is_alphanumeric() || "-.,;()'\"/%=?×→·…’".contains(c);
    word.chars().all(is_inert) && !is_domain && !is_issue_key && !word.contains("--")
}

fn starts_a_list(word: &str) -> bool {
    word == "-" || word.strip_suffix(['.', ')']).is_some_and(is_number)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn longest_backtick_run(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}
