//! Learns the names that a text gives away by where they stand.

use std::ops::Range;

use super::dictionary::Dictionary;
use super::dns::{self, MAX_NAME};
use crate::text::{after_escape, ahead, behind, byte, listed, pattern};

pub(super) fn learn(text: &[u8], dictionary: &mut Dictionary) {
    // Audit events name who made a request, as whom, and who tried to log in.
    let user = pattern!(
        r#"(?:"(?:user|impersonatedUser)":\s*\{[^{}]*?"|"authentication\.openshift\.io/)username":\s*"([^"]{1,256})""#
    );
    for name in first_groups(user, text) {
        dictionary.add_user(&String::from_utf8_lossy(&text[name]).replace("\\\\", "\\"));
    }
    let cluster_id = pattern!(
        r#"(?i:cluster[ _-]?id)\\*"?[:=] *\\*"?([0-9a-f]{8}-[0-9a-f-]{27})"#,
        r#"|(?:infrastructureName|infraID)\\*"?[:=] *\\*"?([a-z0-9-]+-[a-z0-9]{5})\b"#,
    );
    for id in first_groups(cluster_id, text) {
        dictionary.add_cluster_id(&lower(&text[id]));
    }
    let host = pattern!(
        r"(?m)(?:^|[\s:])[A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d(?:\.\d+)? ([A-Za-z][\w.-]*) [\w.@()-]+(?:\[\d+\])?: ",
        r#"|\b(?:nodeName|kubernetes\.io/hostname)\\*"?: *\\*"?([a-z][a-z0-9.-]*[a-z0-9])(?:$|["\\,\r])"#,
        r#"|(?:^|[\s"'=])(?:([A-Za-z][A-Za-z-]*\d[A-Za-z\d-]*):/[a-z]|(?://|\\\\)([A-Za-z][A-Za-z-]*\d[A-Za-z\d-]*)[/\\])"#,
        r"|(?:(?:https?|ssh|tcp|ldaps?|nfs|smb)://|\blookup )([A-Za-z][A-Za-z-]*\d[A-Za-z\d-]*)(?:[:/]| on )",
    );
    for name in first_groups(host, text).filter(|it| it.len() <= MAX_NAME) {
        let name = lower(&text[name]);
        if !listed("null nil string", &name) {
            dictionary.add_host(&name);
        }
    }
    // Every item of these lists is a host or a domain.
    let list = pattern!(
        r#"(?:(?i:no_?proxy)\\*"?(?:[:=]|,?\s*\\*"?[Vv]alue\\*"?:)|\bvalid for|\bDNS ?[Nn]ames\\*"?[:=])"#,
        r#"\s*\[?\\*["']?((?:[\w.*:/-]+(?:\\*"?,\s*\\*"?)?)+)"#,
    );
    for items in first_groups(list, text) {
        let items = lower(&text[items]);
        let names = items.split(|it: char| !it.is_ascii_alphanumeric() && !"-.".contains(it));
        for name in names.map(|it| it.trim_matches('.')) {
            if name.len() <= MAX_NAME && dns::has_known_ending(name) {
                dictionary.add_site(name);
            }
        }
    }
    for found in pattern!(r"[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+").find_iter(text) {
        let range = after_escape(text, found.start()).min(found.end())..found.end();
        if range.len() <= MAX_NAME && byte(text, range.start) != b'.' {
            learn_dotted(text, range, dictionary);
        }
    }
    for (_, domain) in email_addresses(text) {
        dictionary.add_site(&lower(&text[domain]));
    }
}

fn learn_dotted(text: &[u8], range: Range<usize>, dictionary: &mut Dictionary) {
    let name = lower(&text[range.clone()]);
    if !dns::has_letter_ending(&name) {
        return;
    }
    let (before, after) = (behind(text, range.start, 200), ahead(text, range.end, 200));
    let is_host = pattern!(
        r#"(?:://(?:[^\s/"]*@)?|(?i:%3A%2F%2F)|\blookup\s+|\bvalid for\s+|\bdial tcp\s+)$"#
    );
    let may_be_host = pattern!(
        r#"(?:, not\s+|(?:\b(?i:host|hostname|server|image|mirror|domain|baseDomain|addr|address|realm|portal|fqdn)|_(?:HOST|SERVER|DOMAIN)|\bCN|\bDNS)\\*"? ?[:=] *\\*"?(?:\*\.)?"#,
        // An SMB share.
        r#"|(?:^|[\s"'=,(])(?://|\\{2,}))$"#
    );
    let port_export_or_image = pattern!(r"^(?::\d{2,5}\b|:/|/[\w./-]+@sha256:)");
    // Go's names of types and fields have capitals.
    let is_lower = name.as_bytes() == &text[range];
    let has_ending = dns::has_known_ending(&name);
    let is_deep = name.matches('.').count() >= 2;
    if let Some(domain) =
        cluster_domain(&name).filter(|_| has_ending || name.starts_with("api-int."))
    {
        dictionary.add_cluster_domain(domain);
    } else if (is_deep && is_lower && dns::has_private_ending(&name) && !name.starts_with("spec."))
        || (has_ending && (port_export_or_image.is_match(after) || may_be_host.is_match(before)))
        || ((has_ending || is_deep) && is_host.is_match(before))
    {
        dictionary.add_site(&name);
    }
}

/// The `<x>` of `api.<x>`, `api-int.<x>` or `apps.<x>`.
fn cluster_domain(name: &str) -> Option<&str> {
    let after_apps = || Some(name.split_once(".apps.")?.1);
    let prefixes = ["api.", "api-int.", "apps."];
    let domain = prefixes
        .iter()
        .find_map(|it| name.strip_prefix(it))
        .or_else(after_apps)?;
    // `apps.<project>.io` is an API group.
    let is_group = domain.ends_with(".io") && dns::registered(domain) == domain;
    (domain.contains('.') && !is_group && !dns::is_public(name)).then_some(domain)
}

/// The user and the domain of each e-mail address.
pub(super) fn email_addresses(text: &[u8]) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    const UNIT_TYPES: &str =
        "automount device mount path scope service slice socket swap target timer
        conf d json log png yaml";
    let regex = pattern!(r"([\w.+-]+)(?:@|%40)((?:[A-Za-z0-9-]+\.)+([A-Za-z]{2,}))\b");
    regex.captures_iter(text).filter_map(|groups| {
        let (user, domain) = (groups.get(1)?.range(), groups.get(2)?.range());
        let user = after_escape(text, user.start)..user.end;
        let is_cipher = listed("openssh.com libssh.org", &groups[2]);
        let is_module = pattern!(r"^v\d+\.\d").is_match(&groups[2]);
        let is_other = is_cipher || is_module || listed(UNIT_TYPES, &groups[3]);
        (!is_other && !user.is_empty() && domain.len() <= MAX_NAME).then_some((user, domain))
    })
}

/// The one group that took part in each match.
pub(super) fn first_groups(
    regex: &regex::bytes::Regex,
    text: &[u8],
) -> impl Iterator<Item = Range<usize>> {
    let matches = regex.captures_iter(text);
    matches.filter_map(|groups| Some(groups.iter().skip(1).flatten().next()?.range()))
}

pub(super) fn lower(name: &[u8]) -> String {
    String::from_utf8_lossy(name).to_ascii_lowercase()
}
