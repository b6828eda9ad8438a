//! Secrets that a command, a statement or a URL's path puts in a known position.

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use aho_corasick::{AhoCorasick, Input, MatchKind};
use regex::bytes::Regex;

use super::{Certainty, Hit, judge, value};
use crate::SecretKind::{self, Other, Password, Token};
use crate::text::{ahead, starts_word};

/// How far after its first word a phrase may end.
const WINDOW: usize = 512;

/// What the patterns share. Arguments stand in a shell line, which YAML may fold, or in a list.
const MACROS: [(&str, &str); 4] = [
    // A string's content. Where it is cut short, it ends with the JSON string around it.
    ("<sql>", r#"((?:[^'"\\\n]|"\w)+)"#),
    (
        "<flags>",
        r#"(?:<gap>-[^\s"'|;&]+(?:<gap>[^\s"'|;&]+)*?)?<gap>"#,
    ),
    ("<words>", r#"(?:<gap>[^\s"'|;&]+)*?<gap>"#),
    (
        "<gap>",
        r#"(?:\\*["']?(?:,\s*| +|(?: \\)?\r?\n +(?:- +)?)\\*["']?)"#,
    ),
];

struct Phrase {
    /// Each way in which it can start.
    openings: &'static [&'static str],
    /// What follows the opening. The secret is the group, or else the value after the match.
    rest: &'static str,
    kind: SecretKind,
    /// Which values count.
    accepts: fn(&[u8]) -> bool,
}

const fn phrase(
    openings: &'static [&'static str],
    rest: &'static str,
    kind: SecretKind,
    accepts: fn(&[u8]) -> bool,
) -> Phrase {
    Phrase {
        openings,
        rest,
        kind,
        accepts,
    }
}

#[rustfmt::skip]
const PHRASES: &[Phrase] = &[
    phrase(&["login"], r"<words>-p(?:=|<gap>)?", Password, is_argument),
    phrase(&["curl", "etcdctl"], r#"<words>(?:-[uU]<gap>?|--(?:proxy-)?user(?:=|<gap>))[^\s:"']+:"#, Password, is_argument),
    phrase(&["mysql", "mariadb"], r"[a-z-]*<flags>-p", Password, is_argument),
    phrase(&["sshpass"], r"<gap>-p<gap>?", Password, is_argument),
    phrase(&["mongo", "racadm", "mosquitto_"], r"[a-z]*<flags>-p<gap>", Password, is_argument),
    phrase(&["ipmitool", "sqlcmd"], r"<flags>-P<gap>?", Password, is_argument),
    phrase(&["smbclient", "rpcclient"], r#"<words>-U<gap>?[^\s%"']+%"#, Password, is_argument),
    phrase(&["snmp"], r"(?:walk|get|set|bulkwalk)<flags>-[cAX]<gap>", Password, is_argument),
    phrase(&["vault login"], r"<gap>", Token, judge::is_key_like),
    phrase(&["--from-literal"], r"(?:=|<gap>)[\w.-]+=", Other, judge::is_key_like),
    phrase(&["redis-cli"], r"<flags>-a<gap>", Password, is_argument),
    phrase(&["ldap"], r"(?:search|add|modify|delete|whoami|passwd)<flags>-w<gap>", Password, is_argument),
    phrase(&["htpasswd"], r#"(?:<gap>-\w+)*<gap>-\w*b\w*(?:<gap>-\w+)*<gap>[^\s"']+<gap>[^\s"']+<gap>"#, Password, is_argument),
    phrase(&["-passin", "-passout", "-password"], r"<gap>pass:", Password, is_argument),
    phrase(&["echo", "printf"], r#"(?: +-n| +['"]%s['"])?\s+\\*["']{0,2}([^\s"'\\|]+)\\*["']{0,2}\s*\|[^|;&]*?(?:--password-stdin|passwd\s+--stdin|chpasswd)"#, Password, is_argument),
    phrase(&["IDENTIFIED"], r"(?:\s+WITH\s+\w+)?\s+(?:BY|AS)(?:\s+PASSWORD)?\s+", Password, is_literal),
    phrase(&["identified"], r"(?:\s+with\s+\w+)?\s+by\s+'{1,2}<sql>", Password, is_literal),
    phrase(&["PASSWORD"], r#"(?:\s+E?|\(|\s+FOR\s+\S+\s*=\s*)'{1,2}<sql>"#, Password, is_literal),
    phrase(&["create ", "alter "], r#"(?:user|role)\s[^;\n]*?\bpassword\s+'{1,2}<sql>"#, Password, is_literal),
    phrase(&["machine "], r"\S+\s+login\s+\S+\s+password\s+", Password, is_argument),
    phrase(&["jdbc:oracle:"], r#"\w+:[\w$#]+/([^\s@"]+)@"#, Password, is_argument),
    phrase(&["sqlplus"], r#"(?:<gap>-\w+)*<gap>[\w$#]+/([^\s@"'\\]+)"#, Password, is_argument),
    // A line of chrony's key file.
    phrase(&["HEX:", "ASCII:"], r"([[:alnum:]]{16,})", Other, judge::is_opaque),
    // Go's URL parser quotes the part of a password that stands before a `/`, `?` or `#`.
    phrase(&["invalid port"], r#"\s+\\*":([^\s"\\]+)\\*"\s+after\s+host"#, Password, judge::is_no_port),
    // A JSON decoder quotes the bytes around a mistake, without the name that stood before them.
    phrase(&["byte of ...|", "context ...|"], r"[^|]*?([[:alnum:]+/=]{10,})", Other, judge::is_generated),
    phrase(&["azurewebsites.net/"], r#"[^\s"]*?[?&]code=([\w%=/+-]{16,})"#, Token, is_literal),
    phrase(&["nosnch.in/", "hc-ping.com/"], r"([\w-]{10,})", Token, is_literal),
    phrase(&["webhook_url", "WEBHOOK_URL", "webhookURL", "webhookUrl"], r#"\\*"?[:=] *\\*["']?https?://[^\s"']*/([\w-]{16,})"#, Token, judge::is_key_like),
    phrase(&["slack.com/"], r"(?:services|workflows|triggers)/([TE]\w+/\w+/[\w/]+)", Token, is_literal),
    phrase(&["IncomingWebhook/"], r"([\w/-]{16,})", Token, is_literal),
    phrase(&["telegram.org/"], r"(?:file/)?bot\d+(?::|%3A)([\w-]+)", Token, is_literal),
    phrase(&["buildconfigs/"], r"[\w.-]+/webhooks/([\w-]+)/", Token, is_literal),
    phrase(&["pagerduty.com/"], r"integration/(\w+)", Token, is_literal),
    // An admission webhook's path is words, and an incoming webhook's is a key.
    phrase(&["hooks/", "hook/", "webhooks/", "webhook/"], r"(?:(?:\d+|catch|incoming)/)*([\w-]{16,})", Token, judge::is_key_like),
];

static OPENINGS: LazyLock<(AhoCorasick, Vec<usize>)> = LazyLock::new(|| {
    let (numbers, openings): (Vec<usize>, Vec<&str>) = (PHRASES.iter().enumerate())
        .flat_map(|(number, phrase)| phrase.openings.iter().map(move |it| (number, *it)))
        .unzip();
    let search = AhoCorasick::builder()
        .match_kind(MatchKind::LeftmostFirst)
        .build(openings);
    (search.expect("the openings are few"), numbers)
});

/// Each is compiled when its opening is first met.
static RESTS: [OnceLock<Regex>; PHRASES.len()] = [const { OnceLock::new() }; PHRASES.len()];

pub(super) fn scan(text: &[u8], region: Range<usize>, hits: &mut Vec<Hit>) {
    let (search, numbers) = &*OPENINGS;
    let openings = search.find_iter(Input::new(text).span(region));
    for opening in openings.filter(|it| starts_word(text, it.start())) {
        let number = numbers[opening.pattern().as_usize()];
        let phrase = &PHRASES[number];
        let rest = RESTS[number].get_or_init(|| compile(phrase.rest));
        let Some(range) = secret(rest, text, opening.end()) else {
            continue;
        };
        let value = &text[range.clone()];
        if !judge::is_stand_in(value) && (phrase.accepts)(value) {
            let certainty = match judge::is_documented_example(value) {
                true => Certainty::Suspect,
                false => judge::certainty_of_password(value),
            };
            hits.push(Hit::new(phrase.kind, certainty, range));
        }
    }
}

fn compile(rest: &str) -> Regex {
    let expand = |pattern: String, (name, text): &(&str, &str)| pattern.replace(name, text);
    let pattern = MACROS.iter().fold(format!("(?-u)^{rest}"), expand);
    Regex::new(&pattern).expect("the pattern is valid")
}

fn secret(rest: &Regex, text: &[u8], at: usize) -> Option<Range<usize>> {
    let groups = rest.captures(ahead(text, at, WINDOW))?;
    if let Some(group) = groups.get(1) {
        return Some(at + group.start()..at + group.end());
    }
    let start = at + groups[0].len();
    // A gap takes in the quote that opens the value.
    let quote = start
        - groups[0]
            .iter()
            .rev()
            .take_while(|it| b"\\\"'".contains(it))
            .count();
    value::quoted(text, quote).or_else(|| Some(value::word(text, start)))
}

fn is_literal(value: &[u8]) -> bool {
    !value[0].is_ascii_whitespace() && !judge::is_ordinary_word(value)
}

fn is_argument(value: &[u8]) -> bool {
    is_literal(value) && !b"-<>|&".contains(&value[0])
}
