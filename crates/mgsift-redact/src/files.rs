//! Whole files. One that holds nothing but a secret shows that only by its path.

use crate::{MASK, Redactor, is_secret_name};

/// Code, logs and documents, in which a secret stands beside its name.
const SELF_EXPLAINING: [&str; 14] = [
    "crt", "html", "json", "log", "mount", "path", "pub", "py", "service", "sh", "stderr", "timer",
    "yaml", "yml",
];
const SECRET_ENDINGS: [&str; 11] = [
    "jks", "key", "keyfile", "keyring", "keys", "keystore", "keytab", "p12", "pfx", "psk", "pwd",
];
const SECRET_WORDS: [&str; 8] = [
    "credential",
    "htpasswd",
    "passphrase",
    "password",
    "pgpass",
    "secret",
    "shadow",
    "token",
];
/// A Secret's keys are files one or two levels below these.
const SECRET_DIRECTORIES: [&str; 6] = [
    "auth",
    "cryptsetup-keys.d",
    "luks",
    "luks-keys",
    "private",
    "secrets",
];

/// Whether a file's path says that any of its lines may be a credential.
pub fn is_secret_file(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    let mut segments = path.trim_end_matches(".gz").rsplit('/');
    let name = segments.next().unwrap_or_default();
    let ending = name.rsplit('.').next().unwrap_or_default();
    let is_public =
        (SELF_EXPLAINING.contains(&ending) && ending != name) || path.ends_with("etc/passwd");
    !is_public
        && (SECRET_ENDINGS.contains(&ending)
            || SECRET_WORDS.iter().any(|word| name.contains(word))
            || is_secret_name(name)
            || segments.take(2).any(|it| SECRET_DIRECTORIES.contains(&it)))
}

impl Redactor {
    /// Masks the secrets of a file, or of whole lines of it. It keeps its line count.
    pub fn mask_file(&self, path: &str, text: &str) -> String {
        let mut redactor = self.without_names();
        redactor.learn_from(text);
        let masked = redactor.mask_secrets(text);
        // A document names its secrets, whatever its file is called.
        let is_document = ["{\"", "{\n", "apiVersion:"]
            .iter()
            .any(|it| text.trim_start().starts_with(it));
        if !is_secret_file(path) || (is_document && masked != text) {
            return masked;
        }
        let mut in_certificate = false;
        let mask_line = |line: &str| {
            let words = line.trim();
            let is_armour = words.starts_with("-----") && words.ends_with("-----");
            if is_armour {
                in_certificate = words == "-----BEGIN CERTIFICATE-----";
            }
            match words.is_empty() || is_armour || in_certificate || words.starts_with("# ") {
                true => line.to_owned(),
                false => line.replacen(words, MASK, 1),
            }
        };
        masked.split_inclusive('\n').map(mask_line).collect()
    }

    /// Whether a binary file, or a piece of it, must be withheld. Masking would corrupt it.
    pub fn is_secret_binary(&self, path: &str, bytes: &[u8]) -> bool {
        let text = String::from_utf8_lossy(bytes);
        is_secret_file(path) || self.mask_secrets(&text) != text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_tells_of_a_bare_secret() {
        for (path, is_secret) in [
            ("auth/kubeadmin-password", true),
            ("/etc/chrony.keys", true),
            ("/etc/ipsec.d/peer.secrets", true),
            (
                "static-pod-certs/secrets/encryption-config/encryption-config",
                true,
            ),
            ("/etc/luks/root", true),
            ("/etc/shadow", true),
            ("/etc/passwd", false),
            ("/home/core/.ssh/authorized_keys", false),
            ("/usr/local/bin/fetch-token.sh", false),
            ("namespaces/shop/core/secrets.yaml", false),
            ("secrets/serving-cert/tls.crt", false),
            ("/etc/chrony.conf", false),
            ("/etc/NetworkManager/conf.d/20-keyfiles.conf", false),
        ] {
            assert_eq!(is_secret_file(path), is_secret, "{path}");
        }
    }
}
