//! Guesses what a file of unknown place holds, from its first bytes.

use mgsift_document::Text;

use crate::AttachmentKind;
use crate::layout::structured_stem;
use crate::transcript::Transcript;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    /// YAML or JSON from its first line.
    Structured,
    /// Text with a resource somewhere in it, such as a terminal session.
    Mixed,
    Log,
    InstallerLog,
    /// Text that speaks of a cluster.
    Prose,
    /// A report of this program, which quotes what it found.
    Report,
    /// Any other text.
    Other,
    Binary,
}

const HEAD_BYTES: usize = 8192;

pub(super) fn content(path: &str, head: &[u8]) -> Content {
    const OPENINGS: [&str; 6] = ["{", "[", "---", "apiVersion:", "kind:", "items:"];
    let text = Text::decode(head[..head.len().min(HEAD_BYTES)].to_vec());
    let head = text.as_str().trim_start_matches('\u{feff}').trim_start();
    let named_structured = structured_stem(path.strip_suffix(".gz").unwrap_or(path)).is_some();
    let holds_resource = head.starts_with("apiVersion:")
        || head.contains("\napiVersion:")
        || head.contains("\"apiVersion\"");
    let opens_structured =
        OPENINGS.iter().any(|opening| head.starts_with(opening)) && !opens_with_prompt(head);
    // A crash leaves a run of NULs in a log, where binary data has them all over.
    if head.split('\0').filter(|run| !run.is_empty()).count() > 3 || head.starts_with('\0') {
        Content::Binary
    } else if is_report(head) {
        Content::Report
    } else if head.starts_with("time=\"") && head.contains(" msg=") && speaks_as_installer(head) {
        Content::InstallerLog
    } else if opens_structured && holds_resource && !head.starts_with("{\"level\"") {
        Content::Structured
    } else if mgsift_logs::looks_like_log(head.as_bytes()) && !head.contains("\napiVersion:") {
        Content::Log
    } else if opens_structured || named_structured {
        Content::Structured
    } else if head.contains("\napiVersion:") || head.contains("\n{\n") && holds_resource {
        Content::Mixed
    } else if speaks_of_a_cluster(head) {
        Content::Prose
    } else {
        Content::Other
    }
}

/// Which answer of Prometheus or Alertmanager it is, if any.
pub(super) fn monitoring_response(bytes: &[u8]) -> Option<AttachmentKind> {
    const OPENING_BYTES: usize = 512;
    let head = Text::decode(bytes[..bytes.len().min(OPENING_BYTES)].to_vec());
    let head: String = head
        .as_str()
        .trim_start_matches('\u{feff}')
        .split_whitespace()
        .collect();
    let data = (head.strip_prefix(r#"{"status":"success","#)).or(head.strip_prefix('{'));
    let first_key = data.and_then(|rest| rest.strip_prefix(r#""data":{""#)?.split_once(r#"":["#));
    let is_list = head.starts_with(r#"[{"annotations":"#) || head.starts_with(r#"[{"labels":"#);
    match first_key {
        Some(("alerts" | "groups", _)) => Some(AttachmentKind::PrometheusRules),
        Some(("activeTargets", _)) => Some(AttachmentKind::PrometheusTargets),
        _ => (is_list && memchr::memmem::find(bytes, br#""alertname""#).is_some())
            .then_some(AttachmentKind::AlertList),
    }
}

/// Whether it starts with commands or their output. YAML and JSON files may quote anything.
pub(super) fn opens_transcript(path: &str, head: &[u8]) -> bool {
    let head = Text::decode(head[..head.len().min(HEAD_BYTES)].to_vec());
    structured_stem(path).is_none() && Transcript::recognises(path, head.as_str())
}

/// Whether its lines end in a carriage return alone.
pub(super) fn has_bare_returns(head: &[u8]) -> bool {
    let text = head.trim_ascii_end();
    memchr::memchr2(b'\n', 0, text).is_none() && text.contains(&b'\r')
}

/// By the frame of its quotations, or by its closing count.
fn is_report(head: &str) -> bool {
    head.contains("  ╭─[") || head.contains(" checks passed, ")
}

fn speaks_of_a_cluster(head: &str) -> bool {
    #[rustfmt::skip]
    const WORDS: [&str; 25] = [
        "openshift", "kube", "k8s", "clusteroperator", "cluster operator ", "etcd", "machine-config",
        "$ oc ", "# oc ", "oc get ", "oc describe ", "oc -n ", "error from server", " is forbidden: ",
        "lasttransitiontime", "restart count:", "dial tcp", "rpc error: ", "/api/v1/", "/apis/",
        "systemd[", "ignition[", "  normal  ", "last transition time", "unable to connect to the server",
    ];
    let is_table_header = |line: &str| {
        let mut columns = line.split_whitespace();
        matches!(columns.next(), Some("NAME" | "NAMESPACE" | "LAST"))
            && columns.any(|column| matches!(column, "AGE" | "SINCE" | "REASON"))
    };
    let lowered = head.to_ascii_lowercase();
    WORDS.iter().any(|word| lowered.contains(word)) || head.lines().any(is_table_header)
}

/// `[root@host ~]# oc get`, which is no JSON array.
fn opens_with_prompt(head: &str) -> bool {
    head.strip_prefix('[')
        .is_some_and(|rest| !rest.trim_start().starts_with(['{', ']']))
}

/// Other programs log in the same format.
fn speaks_as_installer(head: &str) -> bool {
    [
        "OpenShift Installer",
        "for the cluster",
        "for bootstrap",
        "Kubernetes API at",
    ]
    .iter()
    .any(|phrase| head.contains(phrase))
}
