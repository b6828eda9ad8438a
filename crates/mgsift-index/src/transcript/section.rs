//! Cuts a transcript at its prompts.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::columns::Header;
use super::command::{Command, Verb};
use super::description;
use super::screen::{after, is_blank, is_rule, join, pattern, range_in};

/// A command with its output, or the text before the first prompt.
pub(super) struct Section<'a> {
    pub(super) prompt: Option<&'a str>,
    /// [`Verb::Other`] for any other program, and where there is no prompt.
    pub(super) command: Command<'a>,
    pub(super) output: &'a str,
}

impl Section<'_> {
    /// No prompt need end such a log.
    fn is_headed_log(&self) -> bool {
        self.command.verb == Verb::Logs && self.prompt.is_some_and(|it| LOG_HEADING.is_match(it))
    }
}

/// What stands before any command in the common shells. Unicode's `\w` would take milliseconds to build.
static SHELL: LazyLock<Regex> = LazyLock::new(|| {
    let prompts = concat!(
        r"^ *(?:\([\w.-]+\) *)?(?:\$|[❯➜λ]|└─+[$#]|(?:ba|z)?sh-[0-9.]+ ?[$#]|PS [^>]+>",
        r"|\[[\w.-]+@[^\]]+\] ?[$#%]|[\w.-]+@[\w.-]+[: ][^$#%:]{0,80}[$#%])(?: |$)|^ *(?:```|\{(?:code|noformat))",
    );
    pattern(&prompts.replace(r"\w", r"[:word:]\xC0-\u{1FFF}\u{3040}-\u{D7FF}"))
});

/// A heading that someone put above a log, such as `--- logs of web ---`.
static LOG_HEADING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:[=#*-]{2,}>?|#) *(?:[^ ]+ +){0,4}(?i:logs?)\b.{0,160}$|^(?i:(?:pod |previous )?logs? (?:of|for|from)) .{1,160}:$|^==> .*(?i:log).* <==$",
    )
});

const LONGEST_PROMPT: usize = 160;
/// The last characters of prompts, and of the marks that scripts print around a command.
const SIGNS: [char; 19] = [
    '$', '#', '%', '>', '❯', '➜', '»', 'λ', '✗', '✔', '›', '▶', '→', '+', '=', '-', '*', '`', ']',
];

pub(super) fn split(text: &str) -> Vec<Section<'_>> {
    let lines = with_prompts_apart(text);
    let mut commands: Vec<_> = lines.iter().map(|line| client_command(line)).collect();
    // A script that traces itself in a pod's log prints commands too.
    let is_trace = |lead: &str| lead.starts_with('+');
    if commands.iter().flatten().any(|(lead, _)| !is_trace(lead)) {
        for command in &mut commands {
            command.take_if(|(lead, _)| is_trace(lead));
        }
    }
    let leads: HashSet<&str> = commands.iter().flatten().map(|it| it.0).collect();
    let banner = commands.iter().position(Option::is_some).and_then(|first| {
        let banner = *lines.get(first.checked_sub(1)?)?;
        let mut later = (first + 1..lines.len()).filter(|at| commands[*at].is_some());
        (later.next().is_some_and(|at| lines[at - 1] == banner) && !is_blank(banner))
            .then_some(banner)
    });
    let mut sections = vec![Section {
        prompt: None,
        command: Command::default(),
        output: &text[..0],
    }];
    for (line, command) in lines.into_iter().zip(commands) {
        let in_log = sections
            .last()
            .is_some_and(|it| it.command.verb == Verb::Logs);
        let command = command
            .map(|it| it.1)
            .or_else(|| match leads.is_empty() || !in_log {
                true => log_heading(line),
                false => None,
            });
        // A banner may stand under a command as well as above it.
        let is_underline = is_rule(line)
            && sections
                .last()
                .is_some_and(|it| it.prompt.is_some() && it.output.is_empty());
        let is_prompt = || SHELL.is_match(line) || has_lead(line, &leads) || Some(line) == banner;
        let rest = after(text, line);
        let (ending, next) = rest.split_at(usize::from(rest.starts_with('\n')));
        if let Some(section) = sections.last_mut().filter(|_| is_underline) {
            section.output = &next[..0];
        } else if command.is_some() || is_prompt() {
            sections.push(Section {
                prompt: Some(line),
                command: command.unwrap_or_default(),
                output: &next[..0],
            });
        } else if sections.last().is_some_and(Section::is_headed_log) && opens_output(line) {
            sections.push(Section {
                prompt: None,
                command: Command::default(),
                output: join(text, line, ending),
            });
        } else if let Some(section) = sections.last_mut() {
            section.output = join(text, section.output, ending);
        }
    }
    // A fence between a command and its output belongs to neither.
    sections.dedup_by(|fence, command| {
        let opens = fence
            .prompt
            .is_some_and(|it| it.trim_start().starts_with(['`', '{']));
        let is_output = opens
            && fence.command.verb == Verb::Other
            && is_blank(command.output)
            && command.prompt.is_some();
        if is_output {
            command.output = fence.output;
        }
        is_output
    });
    sections
}

/// The lines. Where output ends in no newline, the prompt that follows it counts as a line too.
fn with_prompts_apart(text: &str) -> Vec<&str> {
    let leads = text
        .lines()
        .filter_map(|line| Some(client_command(line)?.0));
    let usual = leads
        .filter(|lead| lead.ends_with(['$', '#', '%', '>']))
        .min_by_key(|lead| lead.len());
    let mut lines = Vec::new();
    for line in text.lines() {
        let is_glued = |at: &usize| {
            line[..*at].ends_with(|it: char| !it.is_whitespace() && !"`'\"".contains(it))
                && !SHELL.is_match(line)
                && client_command(&line[*at..]).map(|it| it.0) == usual
        };
        match usual.and_then(|lead| line.rfind(lead)).filter(is_glued) {
            Some(at) => lines.extend([&line[..at], &line[at..]]),
            None => lines.push(line),
        }
    }
    lines
}

/// The command on a line that runs a client, and the prompt that leads it.
fn client_command(line: &str) -> Option<(&str, Command<'_>)> {
    let head = &line[..line.floor_char_boundary(LONGEST_PROMPT)];
    let words = head.split([' ', '\t', '`', '$', '#', '>']);
    words
        .filter(|word| Command::is_client(word) || Command::may_be_alias(word))
        .find_map(|client| {
            let mut lead = line[..range_in(line, client)?.start].trim();
            while let Some(rest) = without_wrapper(lead) {
                lead = rest.trim_end();
            }
            if !Command::is_client(client) && !SHELL.is_match(line) {
                return None;
            }
            let is_label = ["command:", "running:", "executing:", "cmd:"]
                .iter()
                .any(|it| lead.to_ascii_lowercase().ends_with(it));
            // A message may quote a command, but it has more to say before it than a prompt.
            let is_quoted = lead.contains(": ")
                || lead.contains('"')
                || (lead.ends_with(['`', '-', '=', ']']) && lead.contains(char::is_lowercase));
            let is_prompt = lead.is_empty()
                || is_label
                || lead.starts_with('➜')
                || (lead.ends_with('`') && line.trim_end().ends_with("`:"))
                || (lead.ends_with(SIGNS) && !is_quoted);
            // What is indented with no prompt is a script in a description or in YAML.
            let is_script = line.starts_with("    ") && !lead.ends_with(['$', '#'])
                || line.starts_with(' ') && matches!(lead, "" | "-");
            (is_prompt && !is_script)
                .then(|| Some((lead, Command::parse(client, after(line, client))?)))?
        })
}

/// The lead without its last word, if that runs the client or sets a variable for it.
fn without_wrapper(lead: &str) -> Option<&str> {
    const WRAPPERS: [&str; 6] = ["sudo", "time", "watch", "microk8s", "minikube", "k3s"];
    let (rest, word) = lead.rsplit_once(' ').unwrap_or(("", lead));
    let is_variable = |name: &str| {
        !name.is_empty() && name.bytes().all(|it| it.is_ascii_uppercase() || it == b'_')
    };
    let sets = word
        .split_once('=')
        .is_some_and(|(name, _)| is_variable(name));
    sets.then_some(rest)
        .or_else(|| WRAPPERS.iter().find_map(|it| lead.strip_suffix(it)))
}

/// A prompt line from its last sign on. Output that ends in no newline, such as a decoded secret,
/// stands before the next prompt on its line.
pub(super) fn without_leftovers(prompt: &str) -> &str {
    let lead = client_command(prompt).map_or("", |(lead, _)| lead);
    let sign = lead.char_indices().next_back().zip(range_in(prompt, lead));
    sign.map_or(prompt, |((at, _), lead)| &prompt[lead.start + at..])
}

/// Whether the line starts as this file's commands do.
fn has_lead(line: &str, leads: &HashSet<&str>) -> bool {
    let head = &line[..line.floor_char_boundary(LONGEST_PROMPT)];
    let mut ends = head
        .match_indices(' ')
        .map(|(at, _)| at)
        .chain([head.len()]);
    // Descriptions underline with dashes and equal signs, and YAML divides documents so.
    !is_rule(line)
        && ends.any(|end| {
            end > 0 && leads.contains(&head[..end]) && !matches!(&head[..end], "-" | "*")
        })
}

/// Whether a table, a description or the client's answer starts at the line.
fn opens_output(line: &str) -> bool {
    (line.starts_with("Name:  ") && description::opens(line))
        || line.starts_with("No resources found")
        || Header::of_listing(line).is_some_and(|it| it.has("AGE") || it.has("LAST SEEN"))
}

fn log_heading(line: &str) -> Option<Command<'_>> {
    // This spares most texts the building of the regex.
    let has_frame = line.starts_with(['=', '#', '*', '-']) || line.ends_with(':');
    (has_frame && LOG_HEADING.is_match(line)).then(|| Command {
        verb: Verb::Logs,
        ..Command::default()
    })
}
