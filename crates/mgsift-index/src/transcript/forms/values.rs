//! Reads the values that many kinds print alike.

use jiff::SignedDuration;
use jiff::fmt::rfc2822::DateTimeParser;

use super::{Rule, apply};
use crate::Kind;
use crate::transcript::columns::inner_rows;
use crate::transcript::entry::{Entry, is_set, split_key};
use crate::transcript::field::{Age, Field, Value};
use crate::transcript::screen::join;

pub(super) fn text<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    set_text(entry.value)
}

pub(super) fn set_text(value: &str) -> Option<Field<'_>> {
    is_set(value).then(|| Field::text(value))
}

/// A value without the remark that may follow it.
pub(super) fn first_word<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    set_text(entry.value.split_whitespace().next()?)
}

pub(super) fn number<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    Field::number(entry.value.trim_end_matches('s'))
}

pub(super) fn number_or_text<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    is_set(entry.value).then(|| Field::number_or_text(entry.value))
}

pub(super) fn boolean<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    match entry.value {
        "true" | "True" | "Yes" => Some(Field::plain(entry.value, true)),
        "false" | "False" | "No" => Some(Field::plain(entry.value, false)),
        _ => None,
    }
}

/// A boolean that the API leaves out when it is false.
pub(super) fn if_true<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    boolean(entry).filter(|field| field.str("") == "true")
}

pub(super) fn time<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let written = DateTimeParser::new()
        .relaxed_weekday(true)
        .parse_timestamp(entry.value);
    let time = written
        .ok()
        .or_else(|| mgsift_logs::parse_time(entry.value))?;
    (time.as_second() > 0).then(|| Field::word(entry.value, time.to_string()))
}

pub(super) fn age<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    ago(entry.value)
}

/// `2d5h`, `90s` or `3 hours ago`.
pub(in crate::transcript) fn ago(text: &str) -> Option<Field<'_>> {
    const DAY: i64 = 86_400;
    let mut rest = text.trim_end_matches(" ago");
    let (mut seconds, mut unit) = (0_i64, None);
    while !rest.is_empty() {
        let (count, tail) = rest.split_at(rest.find(|it: char| !it.is_ascii_digit())?);
        let (word, tail) = tail.split_at(
            tail.find(|it: char| it.is_ascii_digit())
                .unwrap_or(tail.len()),
        );
        let length = match word.trim_start() {
            "s" | "second" | "seconds" => 1,
            "m" | "minute" | "minutes" => 60,
            "h" | "hour" | "hours" => 3600,
            "d" | "day" | "days" => DAY,
            "week" | "weeks" => 7 * DAY,
            "month" | "months" => 30 * DAY,
            "y" | "year" | "years" => 365 * DAY,
            _ => return None,
        };
        seconds = seconds.checked_add(i64::from(count.parse::<u16>().ok()?) * length)?;
        (unit, rest) = (Some(length), tail);
    }
    let age = Age {
        length: SignedDuration::from_secs(seconds),
        unit: SignedDuration::from_secs(unit?),
    };
    Some(Field::new(text, Value::Age(age)))
}

/// The time of something that has happened, for all that the text says just now.
pub(super) fn by_now(at: &str) -> Field<'_> {
    let (length, unit) = (SignedDuration::ZERO, SignedDuration::ZERO);
    Field::new(at, Value::Age(Age { length, unit }))
}

/// When the deletion was due, for `Terminating (lasts 5m)`.
pub(super) fn deletion<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let rest = entry.value.strip_prefix("Terminating")?;
    let lasted = ago(rest.trim_start_matches(" (lasts ").trim_end_matches(')'));
    let at = entry.value;
    Some(lasted.map_or_else(|| by_now(at), |it| Field::new(at, it.value)))
}

/// `a=b,c=d`, or one pair on each line.
pub(super) fn labels<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let pairs = entry.values().flat_map(|line| line.split(','));
    let pairs = pairs.filter_map(|pair| pair.split_once('='));
    Field::pairs(
        entry.extent(),
        pairs.map(|(key, value)| (key, Field::text(value))),
    )
}

/// `key: value` on each line. A long value stands on the lines under its key.
pub(super) fn annotations<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let lines = || entry.extent().lines().map(str::trim);
    let is_key = |key: &str| !key.is_empty() && !key.contains([' ', '"', '{', '=']);
    let pair = |line: &'a str| {
        let pair = split_key(line).filter(|pair| is_key(pair.0));
        pair.or_else(|| line.split_once('=').filter(|pair| is_key(pair.0)))
    };
    let column = |line: &str| {
        let before = join(entry.whole, entry.whole, line);
        before.len() - line.len() - before.rfind('\n').map_or(0, |at| at + 1)
    };
    let keys_column = lines()
        .skip(1)
        .filter(|it| pair(it).is_some())
        .map(column)
        .min();
    let mut pairs: Vec<(&str, &str)> = Vec::new();
    for (number, line) in lines().enumerate() {
        match (pair(line), pairs.last_mut()) {
            (Some(pair), _) if number == 0 || Some(column(line)) == keys_column => pairs.push(pair),
            (_, Some((_, value))) => *value = join(entry.whole, value, line).trim_start(),
            _ => {}
        }
    }
    let value = |value: &'a str| {
        let lines: Vec<&str> = value.lines().map(str::trim).collect();
        Field::word(value, lines.join("\n"))
    };
    Field::pairs(
        entry.extent(),
        pairs.into_iter().map(|(key, it)| (key, value(it))),
    )
}

/// `a=b,c in (d,e),!f` as a label selector. `<none>` is the empty one, which selects everything.
pub(super) fn selector<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let mut depth = 0;
    let terms = entry.value.split(|character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        character == ',' && depth == 0
    });
    let (mut labels, mut expressions) = (Vec::new(), Vec::new());
    for term in terms
        .map(str::trim)
        .filter(|it| !it.is_empty() && !it.starts_with('<'))
    {
        match term.split_once('=') {
            Some((key, value)) if !key.ends_with('!') => labels.push((key, Field::text(value))),
            _ => expressions.push(requirement(term)),
        }
    }
    let selector = Field::map(entry.value)
        .with("matchLabels", Field::pairs(entry.value, labels))
        .with("matchExpressions", Field::list(entry.value, expressions));
    (entry.value != "<unset>").then_some(selector)
}

/// `key in (a,b)`, `key notin [a, b]`, `key!=a`, `key exists`, `key` or `!key`.
pub(super) fn requirement(term: &str) -> Field<'_> {
    let mut words = term
        .split([' ', ',', '(', ')', '[', ']', '!', '='])
        .filter(|it| !it.is_empty());
    let key = words.next().unwrap_or(term);
    let operator = match term.contains("!=") {
        true => "NotIn",
        false => match words.next() {
            Some("in") => "In",
            Some("notin") => "NotIn",
            Some("gt") => "Gt",
            Some("lt") => "Lt",
            Some("doesnotexist") => "DoesNotExist",
            _ if term.starts_with('!') => "DoesNotExist",
            _ => "Exists",
        },
    };
    Field::map(term)
        .with("key", Field::text(key))
        .with("operator", Field::word(term, operator))
        .with("values", Field::list(term, words.map(Field::text)))
}

/// `[a b]`
pub(super) fn bracketed<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let words = entry.value.trim_matches(['[', ']']).split_whitespace();
    Field::list(entry.value, words.filter_map(set_text))
}

/// `a,b`, or one on each line.
pub(super) fn words<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let words = entry.values().flat_map(|line| line.split(','));
    Field::list(entry.extent(), words.map(str::trim).filter_map(set_text))
}

/// `cpu:  100m` on each line below.
pub(super) fn quantities<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let pairs = entry
        .children
        .iter()
        .map(|it| (it.key, Field::text(it.value)));
    Field::pairs(entry.extent(), pairs)
}

pub(super) fn access_modes<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let mode = |short: &'a str| {
        let long = match short {
            "RWO" => "ReadWriteOnce",
            "ROX" => "ReadOnlyMany",
            "RWX" => "ReadWriteMany",
            "RWOP" => "ReadWriteOncePod",
            long => long,
        };
        is_set(short).then(|| Field::word(short, long))
    };
    Field::list(
        entry.value,
        entry.value.split([',', ' ', '[', ']']).filter_map(mode),
    )
}

/// `Kind/name`
pub(super) fn reference<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let (kind, name) = entry.value.split_once('/')?;
    let kind = Kind::parse(kind).unwrap_or_else(|| Kind::in_group("", kind));
    let reference = reference_to(entry.value, &kind);
    Some(reference.with("name", Field::text(name)))
}

pub(super) fn controller<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let owner = reference(entry)?.with("controller", Field::plain(entry.label, true));
    Field::list(entry.value, [owner])
}

/// The `apiVersion` and `kind` of a reference. Text gives no version, and the index reads none.
pub(in crate::transcript) fn reference_to<'a>(at: &'a str, kind: &Kind) -> Field<'a> {
    let api_version = match kind.group() {
        "" => "v1".to_owned(),
        group => format!("{group}/v1"),
    };
    Field::map(at)
        .with("apiVersion", Field::word(at, api_version))
        .with("kind", Field::word(at, kind.name()))
}

/// The numbers in `2 desired | 1 total` or `1 Running / 0 Failed`, each at the path for its word.
pub(super) fn counts<'a>(entry: &Entry<'a>, paths: &[(&str, &str)]) -> Option<Field<'a>> {
    let mut map = Field::map(entry.value);
    for part in entry.value.split(['|', '/']).map(str::trim) {
        let mut words = part.split(' ');
        let (count, word) = (words.next()?.parse::<u32>().ok()?, words.next()?);
        for (_, path) in paths.iter().filter(|it| it.0 == word) {
            map.add(path, Field::plain(part, count));
        }
    }
    Some(map)
}

/// The two numbers of `1/3`, each at its path.
pub(super) fn ratio<'a>(entry: &Entry<'a>, part: &str, whole: &str) -> Option<Field<'a>> {
    let (first, second) = entry.value.split_whitespace().next()?.split_once('/')?;
    let number = |text: &str| Some(Field::plain(entry.value, text.parse::<u32>().ok()?));
    Some(
        Field::map(entry.value)
            .with(part, number(first))
            .with(whole, number(second)),
    )
}

/// The table under `Conditions:`.
pub(super) fn conditions<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    static COLUMNS: &[Rule] = &[
        ("Type", "type", text),
        ("Status", "status", text),
        ("LastHeartbeatTime", "lastHeartbeatTime", time),
        ("LastProbeTime", "lastProbeTime", time),
        ("LastTransitionTime", "lastTransitionTime", time),
        ("Reason", "reason", text),
        ("Message", "message", text),
    ];
    let rows = inner_rows(entry.body());
    let rows = rows.iter().filter(|row| is_status(row.of("Status")));
    Field::list(entry.extent(), rows.map(|row| apply(COLUMNS, row)))
}

pub(super) fn is_status(word: &str) -> bool {
    matches!(word, "True" | "False" | "Unknown")
}

/// A condition that the words `at` imply.
pub(super) fn condition<'a>(at: &'a str, name: &str, status: &str) -> Field<'a> {
    Field::map(at)
        .with("type", Field::word(at, name))
        .with("status", Field::word(at, status))
}

/// The condition whose status a column of the same name gives.
pub(super) fn column_condition<'a>(row: &Entry<'a>, name: &str) -> Option<Field<'a>> {
    let status = row.of(&name.to_ascii_uppercase());
    let condition = Field::map(row.line).with("status", Field::text(status));
    is_status(status).then(|| condition.with("type", Field::word(row.line, name)))
}
