//! Finds the most telling part of a message that joins several errors.
//!
//! An operator's status has one line for each of its controllers. Most lines only echo that
//! something is missing or unready, and one says why.

use std::ops::Range;

use crate::wording::phrase;

/// Words of errors that say what is wrong, and are therefore worth acting on.
const CONCRETE: &[&str] = &[
    "invalid",
    "forbidden",
    "denied",
    "unauthorized",
    "x509",
    "must ",
    "panic",
    "no space left",
    "exceeded quota",
    "no such host",
    "cannot be",
    "mismatch",
    "malformed",
    "unmarshal",
    "parse",
    "unknown field",
    "not allowed",
    "immutable",
    "insufficient",
    "corrupt",
    "expired",
    "not ready since",
];
/// Words of errors that say where to look next.
const POINTING: &[&str] = &[
    "refused",
    "not found",
    "no route",
    "crashloop",
    "failed",
    "unable",
    "error",
    "eof",
    "timeout",
];
/// Words of lines that only restate a consequence.
const ECHOES: &[&str] = &[
    "missing operand",
    "missing required resources",
    "at revision",
    "nodes are active",
    "instances are unavailable",
    "waiting for",
    "is not ready",
    "not yet",
    "no endpoints",
    "has no subsets",
    "pods available",
    "can't evaluate",
];
/// Enough for a sentence in a title.
const GIST_CHARACTERS: usize = 140;

/// The range of each line, without the name of the controller that leads it.
pub fn parts(message: &str) -> impl Iterator<Item = Range<usize>> {
    let mut next = 0;
    message.split_inclusive('\n').filter_map(move |line| {
        let start = next;
        next += line.len();
        let text = without_controller(line.trim());
        let end = start + line.trim_end().len();
        (!text.is_empty()).then(|| end - text.len()..end)
    })
}

fn without_controller(line: &str) -> &str {
    let is_controller = |name: &str| {
        !name.contains(' ')
            && ["Degraded", "Available", "Progressing", "Failing"]
                .iter()
                .any(|ending| name.ends_with(ending))
    };
    line.split_once(": ")
        .filter(|(name, _)| is_controller(name))
        .map_or(line, |(_, rest)| rest)
}

/// How much a part says about why.
pub fn specificity(part: &str) -> i8 {
    let part = part.to_ascii_lowercase();
    let has = |words: &[&str]| i8::from(words.iter().any(|word| part.contains(word)));
    4 * has(CONCRETE) + 2 * has(POINTING) - has(ECHOES)
}

/// Whether a message gives a reason, and does not only restate that something is unwell.
pub fn says_why(message: &str) -> bool {
    let is_back_off = message.to_ascii_lowercase().contains("back-off");
    !is_back_off && parts(message).any(|part| specificity(&message[part]) > 0)
}

/// Whether a server has turned down a password, a token or a key.
pub fn tells_of_refused_login(message: &str) -> bool {
    #[rustfmt::skip]
    const WORDS: [&str; 12] = [
        "authentication fail", "access denied for user", "wrongpass", "noauth", "invalid password",
        "invalid credentials", "bad credentials", "login failed", "access_refused", "unauthorized",
        "invalidaccesskeyid", "signaturedoesnotmatch",
    ];
    let message = message.to_ascii_lowercase();
    WORDS.iter().any(|word| message.contains(word))
}

/// Among equals the last wins, since it is the innermost.
pub fn most_specific(message: &str) -> Option<Range<usize>> {
    parts(message).max_by_key(|part| specificity(&message[part.clone()]))
}

/// The end of a wrapped error, where its cause is, short enough for a title. When no tail stands
/// by itself, it is the start.
pub fn gist(error: &str) -> String {
    let error = error.trim().trim_end_matches('.');
    // A command's exit status says less than the output before it.
    let output = error
        .rsplit_once(": ")
        .filter(|(_, end)| end.starts_with("exit status "));
    let error = output.map_or(error, |(output, _)| output.trim_end());
    let tails =
        std::iter::once(error).chain(error.match_indices(": ").map(|(at, _)| &error[at + 2..]));
    let mut fitting = tails.filter(|tail| {
        tail.chars().count() <= GIST_CHARACTERS && tail.contains(' ') && !closes_a_bracket(tail)
    });
    let tail = match (fitting.next(), first_of_list(error)) {
        (Some(tail), _) => tail,
        (None, Some(first)) => return gist(first),
        (None, None) => error,
    };
    // A cloud's error goes on with advice, a status code and a request ID.
    match error[..error.len() - tail.len()].split_once(". ") {
        Some((sentence, _)) if specificity(tail) <= 0 && sentence.contains(": ") => gist(sentence),
        _ => phrase(tail, GIST_CHARACTERS),
    }
}

/// The first error of a closing list, as in the API server's `is invalid: [spec.a: …, spec.b: …]`.
fn first_of_list(error: &str) -> Option<&str> {
    let (_, list) = error.strip_suffix(']')?.split_once(": [")?;
    let names_field = |text: &str| {
        text.split(' ')
            .next()
            .is_some_and(|it| it.ends_with(':') && it.contains('.'))
    };
    let mut commas = list.match_indices(", ").map(|(at, _)| at);
    let end = commas.find(|at| names_field(&list[at + 2..]))?;
    names_field(list).then(|| &list[..end])
}

/// Whether the text began inside brackets.
fn closes_a_bracket(text: &str) -> bool {
    let depth = text
        .chars()
        .try_fold(0_usize, |depth, character| match character {
            '(' | '[' | '{' => Some(depth + 1),
            ')' | ']' | '}' => depth.checked_sub(1),
            _ => Some(depth),
        });
    depth.is_none()
}

/// Whether it says what is wrong, which waiting will not mend.
pub fn is_concrete(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    CONCRETE.iter().any(|word| text.contains(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reason_beats_its_echoes_wherever_it_stands() {
        let lines = [
            "GuardControllerDegraded: Missing operand on node m-0",
            "ConfigObservationDegraded: audit profile \"Loud\" is invalid",
            "InstallerControllerDegraded: missing required resources: [configmaps: config-3]",
        ];
        for turn in 0..lines.len() {
            let mut lines = lines;
            lines.rotate_left(turn);
            let message = lines.join("\n");
            assert_eq!(
                &message[most_specific(&message).unwrap()],
                "audit profile \"Loud\" is invalid"
            );
        }
    }

    #[test]
    fn a_long_error_is_told_by_its_tail() {
        let error = format!(
            "{}: dial tcp 10.0.0.1:443: connect: connection refused",
            "syncing things ".repeat(12)
        );
        assert_eq!(
            gist(&error),
            "dial tcp 10.0.0.1:443: connect: connection refused"
        );
    }

    #[test]
    fn a_long_list_of_invalid_fields_is_told_by_its_first() {
        let item = |n| {
            format!(
                "spec.template.spec.containers[{n}].lifecycle.preStop: Required value: must specify a handler type"
            )
        };
        let error = format!(
            "could not apply it: DaemonSet \"a\" is invalid: [{}, {}]",
            item(1),
            item(2)
        );
        assert_eq!(gist(&error), item(1));
    }

    #[test]
    fn a_tail_never_starts_inside_brackets() {
        let error = format!(
            "pods are pending ({}: 1/2 are available)",
            "no room ".repeat(20)
        );
        assert!(gist(&error).contains("pods are pending (no room"));
    }
}
