//! Which names of fields, flags and environment variables hold secrets.

use crate::SecretKind::{
    self, BootstrapToken, ClientSecret, CloudKey, HttpSecret, Other, Password, PasswordHash,
    PrivateKey, PullSecret, Token,
};
use crate::text::{listed, skip_back};

/// Whether an environment variable, flag or key of this name holds a secret.
///
/// Names that end in `secret` pass too, though some of those only name a Secret object.
/// [`Redactor::learn_named`](crate::Redactor::learn_named) also weighs the value.
pub fn is_secret_name(name: &str) -> bool {
    classify(name.as_bytes())
        .is_some_and(|it| !matches!(it.holds, Holds::Anything | Holds::Generated))
}

#[derive(Clone, Copy)]
pub(super) struct KeyName {
    pub(super) kind: SecretKind,
    pub(super) holds: Holds,
}

/// What values a name has in practice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holds {
    Secret,
    /// A scheme such as `Bearer`, then the secret.
    Authorization,
    /// A secret, unless it is a plain word.
    Token,
    /// A secret, or the name of an object or file that holds one.
    SecretOrReference,
    /// A secret only if it looks like one: the name hints at it, and may as well be a setting's.
    Generated,
    /// Mostly harmless values, such as the `key` of a label selector.
    Anything,
}

/// Endings, without case or punctuation. The first that fits counts.
#[rustfmt::skip]
const ENDINGS: &[(&[&str], SecretKind, Holds)] = &[
    (&["passwordhash", "htpasswd"], PasswordHash, Holds::SecretOrReference),
    (&["password", "passwd", "passphrase", "pwd", "passcode", "bindpw", "rootpw", "storepass", "keypass", "requirepass"], Password, Holds::Secret),
    (&["httpsecret"], HttpSecret, Holds::Secret),
    (&["azureclientsecret", "aadclientsecret", "credentialsecret", "accesskeysecret"], CloudKey, Holds::Secret),
    (&["clientsecret"], ClientSecret, Holds::Secret),
    (&["pullsecret", "dockerconfigjson", "dockercfg"], PullSecret, Holds::SecretOrReference),
    (&["accesskey", "secretkey", "accountkey", "storagekey", "privatekeyid", "apikey"], CloudKey, Holds::Secret),
    (&["privatekey", "clientkeydata", "privatekeydata"], PrivateKey, Holds::Secret),
    (&["encryptionkey", "routingkey", "licensekey", "presharedkey", "secretkeybase", "activationkey"], Other, Holds::Token),
    (&["identitytoken", "registrytoken"], PullSecret, Holds::Token),
    (&["bootstraptoken"], BootstrapToken, Holds::Token),
    (&["authorization"], Token, Holds::Authorization),
    (&["token"], Token, Holds::Token),
    (&["cookie"], Token, Holds::SecretOrReference),
    (&["secret", "credential", "credentials", "creds"], Other, Holds::SecretOrReference),
    (&["servicekey", "integrationkey", "masterkey", "signingkey", "sharedkey", "authkey", "appkey", "psk", "masterauth"], Other, Holds::SecretOrReference),
    (&["auth"], Other, Holds::Generated),
    (&["key"], Other, Holds::Anything),
];

/// Names that end like a secret's and are none.
const HARMLESS_ENDINGS: &[&str] = &[
    "continuetoken",
    "nexttoken",
    "pagetoken",
    "clienttoken",
    "clustertoken",
    "oldpwd",
    "publickey",
    "publicapikey",
    "pubkey",
    "hostkey",
    "sshkey",
];

/// Last words that make a name a fact about a secret, rather than the secret.
const ATTRIBUTES: &str =
    "algorithm checksum dir file format hash id method mode name names namespace
    path policy provider ref sha source type uid uri url version";

pub(super) fn classify(name: &[u8]) -> Option<KeyName> {
    let name = &name[..skip_back(name, name.len(), |it| it.is_ascii_digit())];
    let mut buffer = [0; 24];
    let mut start = buffer.len();
    let letters = name.iter().rev().filter(|it| it.is_ascii_alphanumeric());
    for letter in letters.take(start) {
        start -= 1;
        buffer[start] = letter.to_ascii_lowercase();
    }
    let tail = &buffer[start..];
    // Nearly every ending differs in its last letter, which is tested without a call of `memcmp`.
    let is_ending = |ending: &[u8]| ending.last() == tail.last() && tail.ends_with(ending);
    let fits = |endings: &[&str]| endings.iter().any(|it| is_ending(it.as_bytes()));
    let last_word = name.rsplit(|it| b"_-.".contains(it)).next()?;
    let (kind, holds) = match tail {
        _ if name == b"PWD" || fits(HARMLESS_ENDINGS) => return None,
        b"auth" => (PullSecret, Holds::SecretOrReference),
        b"tokensecret" => (BootstrapToken, Holds::SecretOrReference),
        b"proxypass" => return None,
        _ if last_word.eq_ignore_ascii_case(b"pass") || name.ends_with(b"Pass") => {
            // On its own it is also a verdict.
            let alone = tail == b"pass";
            (
                Password,
                if alone {
                    Holds::SecretOrReference
                } else {
                    Holds::Secret
                },
            )
        }
        _ if last_word.eq_ignore_ascii_case(b"pw") => (Password, Holds::SecretOrReference),
        _ => ENDINGS
            .iter()
            .find(|it| fits(it.0))
            .map(|it| (it.1, it.2))
            .or_else(|| qualified(name, last_word))?,
    };
    Some(KeyName { kind, holds })
}

/// A name such as `PASSWORD_DB` or `token-secret.value`, whose telling word is not its last.
fn qualified(name: &[u8], last_word: &[u8]) -> Option<(SecretKind, Holds)> {
    let has = |words: &[&[u8]]| {
        name.split(|it| b"_-.".contains(it))
            .any(|it| words.iter().any(|word| it.eq_ignore_ascii_case(word)))
    };
    let kind = match () {
        () if has(&[b"password", b"passwd", b"passphrase"]) => Password,
        () if has(&[b"token", b"secret", b"apikey"]) => Other,
        () => return None,
    };
    (!listed(ATTRIBUTES, last_word)).then_some((kind, Holds::Generated))
}
