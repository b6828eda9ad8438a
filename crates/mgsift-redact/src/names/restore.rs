//! Turns pseudonyms back into names, for whoever holds the redactor that issued them.

use std::collections::HashMap;
use std::ops::Range;

use crate::text::pattern;

/// Whatever looks like a pseudonym or like a part of one, such as `anon-host-` or `240.0.`.
pub fn pseudonym_parts(text: &str) -> impl Iterator<Item = Range<usize>> {
    let parts = pattern!(
        r"(?i)anon-[a-z]*(?:-\d*)?(?:\.example)?|\banon$|\.example\b",
        r"|^(?:master|worker|infra|bootstrap|host|name|user|word|domain|cluster|id)?-(?:0\d*|\d{3,})",
        r"|00000000-[\d-]*|\b2[45]\d(?:[.-]\d{0,3}){1,3}(?:/\d+)?|\b3fff:[0-9a-f:]*(?:/\d+)?",
        r"|\b02[:-]6d(?:[:-][0-9a-f]{0,2}){0,4}",
    );
    parts.find_iter(text.as_bytes()).map(|found| found.range())
}

/// `mapping` has each original and its pseudonym.
pub(crate) fn restore(text: &str, mapping: Vec<(String, String)>) -> String {
    let mut originals = HashMap::new();
    for (original, pseudonym) in mapping {
        // Host names spell addresses with dashes, and so does Windows.
        if pseudonym.starts_with(|it: char| it.is_ascii_digit()) {
            let dashed = |address: &str| address.replace(['.', ':'], "-");
            originals.insert(dashed(&pseudonym), dashed(&original));
        }
        originals.insert(pseudonym, original);
    }
    let (mut restored, mut taken) = (String::new(), 0);
    for part in pseudonym_parts(text) {
        let found = &text[part.clone()];
        // What follows a pseudonym may look like more of it, but only a word runs on into digits.
        let can_end = |length: &usize| {
            found.starts_with("anon-word")
                || !found[*length..].starts_with(|it: char| it.is_ascii_alphanumeric())
        };
        let mut lengths = (1..=found.len()).rev().filter(can_end);
        let known = lengths.find_map(|length| Some((length, originals.get(&found[..length])?)));
        if let Some((length, original)) = known {
            restored.extend([&text[taken..part.start], original]);
            taken = part.start + length;
        }
    }
    restored + &text[taken..]
}

#[cfg(test)]
mod tests {
    use crate::{Names, Redactor};

    #[test]
    fn each_kind_of_pseudonym_turns_back() {
        let mut redactor = Redactor::default();
        redactor.pseudonymise(Names {
            domains: vec!["prod.acme.com".into()],
            hosts: vec!["db7-master-1".into()],
            cluster_ids: vec!["6f1d2c3b-1111-4222-8333-944455566677".into()],
            words: vec!["globex".into()],
            ..Names::default()
        });
        for text in [
            "pod/etcd-db7-master-1.prod.acme.com",
            "https://console.apps.prod.acme.com:443/x",
            "6f1d2c3b-1111-4222-8333-944455566677",
            "myglobex1-prod",
            "10.3.4.5:80 in 10.3.0.0/16, as 10.3.4.5/16",
            "ip-10-3-4-6.ec2.internal",
            "[fd00:10::7]:53 at 0a:58:0a:80:00:01",
            "jane@acme.com",
        ] {
            let shown = redactor.redact(text).text;
            assert_ne!(shown, text);
            assert_eq!(redactor.restore(&shown), text);
        }
        let unknown = "anon-master-0019 anon-host-777 240.200.1.1";
        assert_eq!(redactor.restore(unknown), unknown);
    }
}
