//! Tells secret values from the words, names and stand-ins that fill the same fields.

use super::key_names::{Holds, KeyName, classify};
use super::{Certainty, base64};
use crate::text::{ahead, contains, listed, pattern};
use crate::{MASK, SecretKind};

/// Words that follow `password:` in messages, and settings that follow it in configuration.
const ORDINARY_WORDS: &str =
    "a access an and argument are bad basic bearer be can cannot connection
    context could default denied dial disabled does empty enabled eof err error exit expected
    expired failed failure false file flag for forbidden found from get has hidden in incorrect
    invalid is masked missing must nil no none not null of off ok on open option optional or
    permission please post provided read redacted rejected required secrets set should string
    that the this timeout to too true unable unauthorized undefined unexpected unknown unset
    was with wrong yes";

/// How sure it is that this value of a secret-like name is a secret.
pub(super) fn judge(name: KeyName, value: &[u8]) -> Option<Certainty> {
    if is_stand_in(value) || is_ordinary_word(value) || is_location(value) {
        return None;
    }
    let certainty = match name.holds {
        // `secretKey: password` points into a Secret.
        Holds::Secret if name.kind == SecretKind::CloudKey && is_key_name(value) => return None,
        Holds::Secret => certainty_of_password(value),
        Holds::Generated if is_generated(value.trim_ascii()) => Certainty::Suspect,
        Holds::Generated if name.kind == SecretKind::Password && is_made_up(value) => {
            Certainty::Suspect
        }
        Holds::Generated => return None,
        // A block scalar, or a value that keeps the line break of the file that it came from.
        Holds::Token | Holds::SecretOrReference
            if value.contains(&b'\n')
                && !contains(value, ": ")
                && lines_of(value).any(is_secret_line) =>
        {
            Certainty::Certain
        }
        _ if value.iter().any(u8::is_ascii_whitespace) => return None,
        Holds::Token | Holds::Authorization if value.len() < 6 => return None,
        Holds::Token | Holds::Authorization if !is_opaque(value) => Certainty::Suspect,
        Holds::Token | Holds::Authorization => Certainty::Certain,
        Holds::SecretOrReference if value.len() < 8 || !is_opaque(value) => return None,
        // An OpenFlow cookie.
        Holds::SecretOrReference if value.starts_with(b"0x") && value.len() <= 18 => return None,
        Holds::SecretOrReference if value.len() < 16 => Certainty::Suspect,
        Holds::SecretOrReference => Certainty::Certain,
        Holds::Anything if value.len() >= 24 && is_random(value) => Certainty::Suspect,
        Holds::Anything if is_random(value) && is_generated(value) => Certainty::Suspect,
        Holds::Anything => return None,
    };
    Some(if is_documented_example(value) {
        Certainty::Suspect
    } else {
        certainty
    })
}

/// A short or plain password is more often a default or an example than a credential.
pub(super) fn certainty_of_password(value: &[u8]) -> Certainty {
    if value.len() < 6 || is_plain_word(value) {
        Certainty::Suspect
    } else {
        Certainty::Certain
    }
}

/// The narrower kind that the value's own form shows.
pub(super) fn refine(kind: SecretKind, value: &[u8]) -> SecretKind {
    if value.len() == 23 && pattern!(r"^[a-z0-9]{6}\.[a-z0-9]{16}$").is_match(value) {
        SecretKind::BootstrapToken
    } else {
        kind
    }
}

/// Whether a value only stands for a secret: a mask, a variable, a template or a length.
pub(super) fn is_stand_in(value: &[u8]) -> bool {
    let is_length = |it: &[u8]| it.ends_with(b" bytes long") && it.len() < 24;
    let mut words = lines_of(value).flat_map(|line| line.split(u8::is_ascii_whitespace));
    value.iter().all(|it| b"*xX.-#?0".contains(it))
        || is_length(value)
        || (value.len() <= 32 && base64::decode_exact(value).is_some_and(|it| is_length(&it)))
        || words.all(|it| it.is_empty() || it == MASK.as_bytes())
        || pattern!(
            r"^(?:\$[{(]|\$[A-Z_][A-Z_0-9]*$|\$[a-z_]+$|\$\d$|\{\{|\{[\w.]*\}?$|\{\.|`|%[+#]?[a-z]$|%[!(]",
            r"|<[\w -]*>?$|\(\*?\w+[.)]|[\[(]?(?i:redacted|masked|hidden|omitted)\b[\])]?$|[&*](?:\w+\.\w+\{|true$|false$))",
        )
        .is_match(value)
}

/// The tokens that upstream documentation and CRD descriptions print.
pub(super) fn is_documented_example(value: &[u8]) -> bool {
    contains(value, "EXAMPLE") || value.starts_with(b"sha256~kV46hPnEYhCW")
}

fn is_key_name(value: &[u8]) -> bool {
    !is_opaque(value) && (value.contains(&b'.') || classify(value).is_some())
}

/// A path, a file name or a URL.
fn is_location(value: &[u8]) -> bool {
    let regex = pattern!(
        r"^(?:[.~]{0,2}/[\w.@:${}/-]*|[a-z]+://\S*|[\w./-]+\.(?:key|pem|crt|json|txt|ya?ml|conf))$"
    );
    value.iter().any(|it| b"/.".contains(it)) && regex.is_match(value) && !is_random(value)
}

pub(super) fn is_ordinary_word(word: &[u8]) -> bool {
    word.len() <= 12 && listed(ORDINARY_WORDS, word)
}

/// Whether several words are a message rather than a passphrase.
pub(super) fn is_prose(value: &[u8]) -> bool {
    let mut words = value.split(|it| it.is_ascii_whitespace() || b":,.".contains(it));
    value.contains(&b' ') && (contains(value, ": ") || words.any(is_ordinary_word))
}

/// Lower-case letters, perhaps after a capital.
pub(super) fn is_plain_word(value: &[u8]) -> bool {
    value.first().is_some_and(u8::is_ascii_alphabetic)
        && value[1..].iter().all(u8::is_ascii_lowercase)
}

/// Whether a value is neither words nor the name of an object, a variable or a type.
pub(super) fn is_opaque(value: &[u8]) -> bool {
    let is_identifier = value
        .iter()
        .all(|it| it.is_ascii_alphabetic() || b"_-./:".contains(it));
    if is_identifier {
        return is_random(value)
            || (value.contains(&b':') && !value.contains(&b'/') && is_mixed(value));
    }
    let in_name = |it: &u8| it.is_ascii_lowercase() || it.is_ascii_digit() || b"-./".contains(it);
    let parts = || value.split(|it| b"-./".contains(it));
    let is_word = |part: &[u8]| {
        let letters = part.iter().take_while(|it| it.is_ascii_lowercase()).count();
        letters >= 3 && part.len() - letters <= 1 && !part.iter().all(u8::is_ascii_hexdigit)
    };
    let is_bootstrap_token = refine(SecretKind::Token, value) == SecretKind::BootstrapToken;
    !value.iter().all(in_name) || !parts().any(is_word) || is_bootstrap_token
}

/// Whether a short word has capitals where no word has them.
pub(super) fn is_mixed(value: &[u8]) -> bool {
    let capitals = value.iter().filter(|it| it.is_ascii_uppercase()).count();
    capitals >= 2 && capitals * 4 >= value.len() && value.iter().any(u8::is_ascii_lowercase)
}

/// Whether a value reads like random base64: both cases, and few runs of lower case.
pub(super) fn is_random(value: &[u8]) -> bool {
    let count = |class: fn(&u8) -> bool| value.iter().filter(|it| class(it)).count();
    let (upper, lower) = (count(u8::is_ascii_uppercase), count(u8::is_ascii_lowercase));
    let in_alphabet = |it: &u8| it.is_ascii_alphanumeric() || b"+/=_-".contains(it);
    value.len() >= 16
        && upper * 5 >= value.len()
        && lower * 8 >= value.len()
        && (upper * 3 >= value.len() || count(u8::is_ascii_digit) > 0)
        && value.iter().all(in_alphabet)
}

/// Whether a value reads like a generator's output: letters of both cases that spell no words.
pub(super) fn is_generated(value: &[u8]) -> bool {
    let has = |class: fn(&u8) -> bool| value.iter().any(class);
    let in_alphabet = |it: &u8| it.is_ascii_alphanumeric() || b"+/=_-!#$%^&*@~".contains(it);
    let is_scrambled = value.len() >= 10
        && has(u8::is_ascii_digit)
        && has(u8::is_ascii_uppercase)
        && has(u8::is_ascii_lowercase)
        && value.iter().all(in_alphabet);
    (is_scrambled || is_random(value)) && !is_wordy(value)
}

/// Whether half of a value is runs of lower case that could be spoken.
pub(super) fn is_wordy(value: &[u8]) -> bool {
    let is_word = |run: &&[u8]| {
        let vowels = run.iter().filter(|it| b"aeiouy".contains(it)).count();
        run.len() >= 3 && vowels * 4 >= run.len()
    };
    let words = value.split(|it| !it.is_ascii_lowercase()).filter(is_word);
    words.map(<[u8]>::len).sum::<usize>() * 2 >= value.len()
}

/// Whether what follows `host:` is neither a port, nor a mistyped one, nor a blank for one.
pub(super) fn is_no_port(value: &[u8]) -> bool {
    !pattern!(r"^(?:-?\d{1,6}(?:[^[:alnum:]].*|[[:alpha:]]{0,3})|[$%:*].*|(?i:.*port.*|https?))$")
        .is_match(value)
}

/// Whether an ellipsis, or a remark that the text was cut, stands at `at`.
pub(super) fn is_cut_at(text: &[u8], at: usize) -> bool {
    pattern!(r"^(?:\.\.\.|\xE2\x80\xA6| ?[\[(<](?i:truncated|\.\.\.))")
        .is_match(ahead(text, at, 12))
}

/// The trimmed lines of a value, whether their breaks are real or escaped.
pub(super) fn lines_of(value: &[u8]) -> impl Iterator<Item = &[u8]> {
    pattern!(r"\n|\\+[rn]").split(value).map(<[u8]>::trim_ascii)
}

/// As [`is_generated`], or a long key in one case, such as hex.
pub(super) fn is_key_like(value: &[u8]) -> bool {
    let is_plain_key = value.len() >= 24
        && value.iter().all(u8::is_ascii_alphanumeric)
        && value.iter().filter(|it| it.is_ascii_digit()).count() >= 3;
    is_plain_key || is_generated(value)
}

/// Whether one line of a value of several could be the secret itself.
pub(super) fn is_secret_line(line: &[u8]) -> bool {
    line.len() >= 12
        && !line.iter().any(u8::is_ascii_whitespace)
        && is_opaque(line)
        && !is_location(line)
}

/// Letters with digits, as people make passwords, and nothing that joins the parts of a setting.
fn is_made_up(value: &[u8]) -> bool {
    value.len() >= 8
        && value[0].is_ascii_alphabetic()
        && value.iter().any(u8::is_ascii_digit)
        && value
            .iter()
            .all(|it| it.is_ascii_alphanumeric() || b"!#$%^&*@".contains(it))
}
