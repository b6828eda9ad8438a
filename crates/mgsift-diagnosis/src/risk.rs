//! What following a remedy can cost.

use std::fmt;

/// The gravest step that a remedy spells out. `Destructive` is the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Risk {
    /// Its steps only look.
    ReadOnly,
    /// It changes something, and may restart pods or nodes, but loses nothing.
    Disruptive,
    /// It deletes data or an object, or overrides a safeguard against losing them.
    Destructive,
}

impl Risk {
    /// The risk of the gravest command that a remedy has in backticks. Its mark is never lower.
    pub fn of_commands(remedy: &str) -> Self {
        let of_span = |span: &str| {
            let words: Vec<&str> = span.split_whitespace().collect();
            let commands = words.split(|word| ["|", "||", "&&", ";"].contains(word));
            commands.map(of_command).max()
        };
        let spans = remedy.split('`').skip(1).step_by(2);
        spans.filter_map(of_span).max().unwrap_or(Self::ReadOnly)
    }
}

impl fmt::Display for Risk {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::ReadOnly => "read-only",
            Self::Disruptive => "disruptive",
            Self::Destructive => "destructive",
        })
    }
}

#[rustfmt::skip]
const READERS: &[&str] = &[
    "cat", "df", "dig", "du", "getent", "grep", "head", "jq", "journalctl", "ls", "mgsift",
    "openssl", "ps", "ss", "tail",
];

/// A command that is not known counts as disruptive.
fn of_command(mut words: &[&str]) -> Risk {
    // These run the command that follows them.
    loop {
        words = match words {
            ["sudo" | "env", rest @ ..] | ["chroot" | "ssh", _, rest @ ..] => rest,
            [variable, rest @ ..] if variable.contains('=') => rest,
            ["oc" | "kubectl", ..] => match words.iter().position(|word| *word == "--") {
                Some(end) if !words[..end].contains(&"must-gather") => &words[end + 1..],
                _ => break,
            },
            _ => break,
        };
    }
    let has = |word: &str| words.contains(&word);
    match words {
        ["oc" | "kubectl", ..] => of_oc(words),
        ["etcdctl", ..] if ["remove", "restore", "del"].into_iter().any(has) => Risk::Destructive,
        ["etcdctl", ..] if ["endpoint", "list", "get"].into_iter().any(has) => Risk::ReadOnly,
        ["ceph" | "rbd" | "rados" | "velero", ..] => of_storage_tool(words),
        ["rm" | "mv" | "dd" | "wipefs" | "truncate", _, ..]
        | ["crio", "wipe", ..]
        | ["openshift-install", "destroy", ..] => Risk::Destructive,
        ["find", ..] if has("-delete") || has("-exec") => Risk::Destructive,
        ["curl", ..] if has("-X") || has("-d") => Risk::Disruptive,
        ["find" | "curl", ..]
        | ["crictl", "ps" | "pods" | "logs" | "inspect", ..]
        | ["systemctl" | "rpm-ostree", "status" | "--failed", ..]
        | ["chronyc", "tracking" | "sources"]
        | ["ip", _]
        | ["openshift-install", "gather" | "coreos", ..] => Risk::ReadOnly,
        [program, ..] if READERS.contains(program) => Risk::ReadOnly,
        ["reboot" | "poweroff"] | [_, _, ..] => Risk::Disruptive,
        // A lone word is the name of a field or a file.
        [] | [_] => Risk::ReadOnly,
    }
}

/// These put their verb after a noun or two, as in `ceph osd pool ls`.
fn of_storage_tool(words: &[&str]) -> Risk {
    #[rustfmt::skip]
    const LOOKING: &[&str] = &[
        "describe", "df", "dump", "get", "health", "info", "list-inconsistent-obj", "logs", "ls",
        "ok-to-stop", "perf", "query", "safe-to-destroy", "status", "time-sync-status", "tree",
    ];
    #[rustfmt::skip]
    const LOSING: &[&str] = &[
        "delete", "destroy", "lost", "mark_unfound_lost", "purge", "remove", "reset", "rm",
    ];
    #[rustfmt::skip]
    const CHANGING: &[&str] = &["add", "create", "disable", "enable", "mute", "set", "unmute", "unset"];
    let has = |verbs: &[&str]| words.iter().any(|word| verbs.contains(word));
    match words {
        [_] => Risk::ReadOnly,
        _ if has(LOSING) => Risk::Destructive,
        _ if has(LOOKING) && !has(CHANGING) => Risk::ReadOnly,
        _ => Risk::Disruptive,
    }
}

fn of_oc(words: &[&str]) -> Risk {
    let is_operand =
        |pair: &&[&str]| !pair[1].starts_with('-') && !["-n", "--namespace"].contains(&pair[0]);
    let operands: Vec<&str> = words
        .windows(2)
        .filter(is_operand)
        .map(|pair| pair[1])
        .collect();
    let mentions = |text: &str| words.iter().any(|word| word.contains(text));
    match operands[..] {
        [
            "get" | "describe" | "logs" | "api-resources" | "whoami" | "version",
            ..,
        ]
        | ["auth", "can-i", ..]
        | ["image", "info", ..]
        | ["adm", "top" | "node-logs" | "inspect" | "must-gather", ..]
        | ["adm", "policy", "scc-subject-review" | "who-can", ..] => Risk::ReadOnly,
        ["adm", "upgrade"] if !mentions("--to") && !mentions("--clear") => Risk::ReadOnly,
        ["delete" | "replace", ..] | ["adm", "drain", ..]
            if mentions("--force") || mentions("--delete-") =>
        {
            Risk::Destructive
        }
        // Its controller starts another.
        ["delete", kind, ..] if matches!(kind.split('/').next(), Some("pod" | "pods")) => {
            Risk::Disruptive
        }
        ["delete", ..] | ["adm", "prune", ..] => Risk::Destructive,
        ["patch", ..] if mentions("finalizers") => Risk::Destructive,
        _ => Risk::Disruptive,
    }
}

#[cfg(test)]
mod tests {
    use super::Risk::{self, Destructive, Disruptive, ReadOnly};

    #[test]
    fn a_remedy_is_as_grave_as_its_gravest_command() {
        for (remedy, risk) in [
            ("Read `spec.replicas`.", ReadOnly),
            ("`oc -n delete get pods | grep delete`", ReadOnly),
            ("`oc debug node/a -- chroot /host df -h`", ReadOnly),
            (
                "`oc adm must-gather -- /usr/bin/gather_audit_logs`",
                ReadOnly,
            ),
            ("`oc adm upgrade`", ReadOnly),
            ("`oc adm upgrade --clear`", Disruptive),
            ("`oc get crd a -o json | oc replace -f -`", Disruptive),
            ("`ssh core@a sudo systemctl restart crio`", Disruptive),
            ("`oc exec a -- env A=b etcdctl defrag`", Disruptive),
            ("`frobnicate --hard`", Disruptive),
            ("`oc exec a -- ceph osd pool ls detail`", ReadOnly),
            ("`ceph health mute OSD_DOWN`", Disruptive),
            ("`ceph osd purge 3`", Destructive),
            ("`velero backup delete logs`", Destructive),
            ("`oc -n a delete pod b`", Disruptive),
            ("`oc -n a delete pod b --force`", Destructive),
            ("`oc get pvc`, then `oc delete pvc a`", Destructive),
            ("`oc exec a -- etcdctl member remove 1f`", Destructive),
            (
                "`oc debug node/a -- chroot /host rm -r /var/lib/etcd`",
                Destructive,
            ),
            (
                r#"`oc patch pod a -p '{"metadata":{"finalizers":null}}'`"#,
                Destructive,
            ),
        ] {
            assert_eq!(Risk::of_commands(remedy), risk, "{remedy}");
        }
    }
}
