//! Names of an owner that are no host names: IDs in a cloud, and directory and iSCSI names.

use super::claims::Claims;
use super::dictionary::{Dictionary, is_pseudonym};
use super::dns;
use super::reveal::{first_groups, lower};
use crate::text::{listed, pattern};

/// The makers whose names stand in the iSCSI names of all their customers.
const ISCSI_VENDORS: &str = "dell debian emc hpe ibm linux-iscsi microsoft netapp open-iscsi oracle purestorage redhat vmware";

/// Learns the IDs that are replaced wherever they recur.
pub(super) fn learn(text: &[u8], dictionary: &mut Dictionary) {
    let labelled = pattern!(
        r#"\b(?i:(?:machine|boot|system|project|subscription|tenant|account)[ _-]?(?:uu)?id"#,
        r#"|(?:network)?resource_?group(?:name)?)\\*"? ?[:=] *\\*"?([A-Za-z0-9][\w-]{5,62})"#,
    );
    let placed = pattern!(
        r"\bgce://([a-z][a-z0-9-]{5,29})/",
        r"|\bprojects/([a-z][a-z0-9-]{5,29})/(?:zones|regions|global|locations|serviceAccounts)\b",
        r"|@([a-z][a-z0-9-]{5,29})\.iam\.gserviceaccount\.com",
        r"|/subscriptions/([0-9a-f-]{36})\b",
        r"|/resource[Gg]roups/([\w-]{6,90})",
        r"|\barn:aws[\w-]*:[\w-]+:[\w-]*:(\d{12}):",
        r"|\b(i-0[0-9a-f]{16})\b",
        r"|\b(?:vsphere|openstack):///?([0-9a-fA-F-]{36})\b",
    );
    for id in first_groups(labelled, text).chain(first_groups(placed, text)) {
        let id = lower(&text[id]);
        // A plain word would also be replaced where it names nothing.
        let is_distinctive = id.contains(|it: char| it.is_ascii_digit() || it == '-');
        if is_distinctive && !id.starts_with("openshift-") {
            dictionary.add_identifier(&id);
        }
    }
    for name in pattern!(r"(?i)\bdc=[\w-]+(?:, ?dc=[\w-]+)+").find_iter(text) {
        let name = lower(name.as_bytes());
        let labels: Vec<&str> = name
            .split(',')
            .map(|it| &it.trim()["dc=".len()..])
            .collect();
        let domain = labels.join(".");
        if domain.len() <= dns::MAX_NAME && dns::has_letter_ending(&domain) {
            dictionary.add_site(&domain);
        }
    }
}

/// Replaces the names that are known only by their place.
pub(super) fn claim(text: &[u8], dictionary: &mut Dictionary, claims: &mut Claims) {
    let mut replace = |range: std::ops::Range<usize>| {
        let name = lower(&text[range.clone()]);
        if !is_pseudonym(&name) && name != "redacted" {
            claims.claim(range, || dictionary.label(&name));
        }
    };
    let directory_name =
        pattern!(r"(?i)\b(?:(?:cn|ou|uid|o)=[\w. -]+, ?)*dc=[\w-]+(?:, ?dc=[\w-]+)*");
    for name in directory_name.find_iter(text) {
        for value in first_groups(pattern!(r"=([^,]+)"), name.as_bytes()) {
            let is_common = listed(
                "com net org local users groups people accounts",
                &name.as_bytes()[value.clone()],
            );
            if !is_common {
                replace(name.start() + value.start..name.start() + value.end);
            }
        }
    }
    let iscsi_name = pattern!(
        r"\biqn\.\d{4}-\d\d\.[a-z]+\.(([\w-]+)(?:\.[\w-]+)*)(?::([\w-]+(?:[.:][\w-]+)*))?"
    );
    for groups in iscsi_name.captures_iter(text) {
        let is_vendor = listed(ISCSI_VENDORS, &groups[2]) && groups[1] == groups[2];
        let owner = groups.get(1).filter(|_| !is_vendor);
        owner
            .into_iter()
            .chain(groups.get(3))
            .for_each(|it| replace(it.range()));
    }
    let subject = pattern!(
        r"(?:\bCN ?= ?[^,/\n]+[,/] ?(?:OU ?= ?[^,/\n]+[,/] ?)*O ?= ?([A-Za-z][\w.&-]*(?: [A-Z][\w.&-]*)*)(?:[^:\w]|$))",
        r"|\bO ?= ?([A-Za-z][\w .&-]*)[,/] ?(?:OU|CN) ?=",
    );
    for organisation in first_groups(subject, text) {
        if !is_platform(&text[organisation.clone()]) {
            replace(organisation);
        }
    }
}

/// Whether a certificate's organisation is one that every cluster has.
pub(super) fn is_platform(organisation: &[u8]) -> bool {
    pattern!(r"^(?i:system:|openshift|kube|etcd|red hat)").is_match(organisation)
}
