//! The commands of `oc`, `kubectl` and `omc` that have another name here, or no counterpart.

use std::ffi::{OsStr, OsString};

use mgsift_diagnosis::wording::shell_word;

use crate::cli::Failure;

/// A pasted command line may still start with one of these.
const TOOLS: [&str; 4] = ["oc", "kubectl", "omc", "omg"];

/// These give the same answer, so they run.
#[rustfmt::skip]
const SYNONYMS: &[(&str, &str)] = &[
    ("auth can-i", "can-i"),
    ("certs inspect", "certs"),
    ("completion", "completions"),
    ("etcd alarm list", "etcd"), ("etcd alarm", "etcd"), ("etcd health", "etcd"),
    ("etcd members", "etcd"), ("etcd status", "etcd"),
    ("machine-config diff", "machineconfig diff"),
    ("projects", "get projects"),
];

const READ_ONLY: &str = "it changes a cluster, and an archive can only be read. `mgsift changes` lists who changed what";

/// Commands, and what to do instead. `{NAME}` stands for the first argument, if there is one. The
/// first match counts.
#[rustfmt::skip]
const FOREIGN: &[(&[&str], &str)] = &[
    (&["use"], "mgsift keeps no state between runs. Name the input with --from, or once with `export MGSIFT_FROM={INPUT}`"),
    (&["project"], "mgsift keeps no state between runs. Name the namespace with -n, or once with `export MGSIFT_NAMESPACE={NAME}`"),
    (&["login", "logout", "whoami", "auth whoami", "config", "get-token"],
        "an archive needs no login and has no contexts. Name it with --from or MGSIFT_FROM; `mgsift status` says which cluster it is of"),
    (&["version"], "`mgsift get clusterversion` gives the cluster's version, and `mgsift --version` that of this program"),
    (&["cluster-info", "adm release", "adm wait-for-stable-cluster"], "`mgsift status` sums up the cluster, with its version and its operators"),
    (&["api-versions"], "`mgsift api-resources` lists each type with its API version"),
    (&["adm upgrade", "upgrade"], "`mgsift status` shows the channel and the progress of an update, and `mgsift upgrade-check` whether one is safe"),
    (&["rollout history"], "`mgsift changes {TYPE/NAME}` lists the revisions, with the fields that differ"),
    (&["rollout status", "wait"], "`mgsift why {TYPE/NAME}` says whether it is ready, and if not, why"),
    (&["alert", "prometheus", "adm inspect-alerts"], "`mgsift alerts` lists the firing and pending alerts"),
    (&["machine-config"], "`mgsift machineconfig` lists, prints and compares the files of MachineConfigs"),
    (&["haproxy"], "`mgsift routes` follows each route to its pods, with what HAProxy was given"),
    (&["node-logs"], "`mgsift adm node-logs -u {UNIT}` prints a unit's journal"),
    (&["adm ocp-certificates"], "`mgsift certs` lists every certificate, with its expiry"),
    (&["auth", "policy", "adm policy"], "`mgsift can-i` tells from the collected RBAC whether a user may do something"),
    (&["extract"], "`mgsift get {TYPE/NAME} -o jsonpath={.data}` prints its data"),
    (&["uget"], "`mgsift get` reads any YAML or JSON file that --from names"),
    (&["stern"], "`mgsift logs -l LABELS --prefix` merges the logs of several pods, and `mgsift grep` searches them all"),
    (&["ovn", "network"], "`mgsift get network.config -o yaml` shows the cluster's networks, and `mgsift describe node` each node's subnets"),
    (&["ceph", "insights"], "`mgsift ls` lists the files that the gather saved, and `mgsift cat` prints one"),
    (&["exec", "rsh", "debug", "attach", "cp", "rsync", "port-forward"],
        "nothing runs in an archive. `mgsift logs` prints what a container said, and `mgsift ls` and `mgsift cat` the files that were collected"),
    (&["proxy"], "`mgsift serve` offers an archive as a read-only API"),
    (&["adm must-gather", "adm inspect"], "it collects from a live cluster, so run it with oc. `mgsift bundle` cuts a small archive out of a large one"),
    (&[
        "annotate", "apply", "autoscale", "cancel-build", "create", "delete", "edit", "expose", "idle",
        "import-image", "label", "new-app", "new-build", "new-project", "patch", "replace", "rollback",
        "rollout", "run", "scale", "secrets link", "secrets unlink", "set", "start-build", "tag", "certificate",
        "cordon", "drain", "taint", "uncordon", "adm certificate", "adm cordon", "adm drain", "adm groups",
        "adm prune", "adm taint", "adm uncordon",
    ], READ_ONLY),
    (&["image", "kustomize", "observe", "plugin", "process", "registry"], "it does not read a cluster's state, so run it with oc"),
];

pub(super) fn is_tool(word: &OsStr) -> bool {
    TOOLS.iter().any(|tool| word == *tool)
}

/// Whether a command of another tool starts with this word.
pub(super) fn is_known(word: &OsStr) -> bool {
    let foreign = FOREIGN.iter().flat_map(|(commands, _)| *commands);
    let mut commands = SYNONYMS.iter().map(|(theirs, _)| theirs).chain(foreign);
    is_tool(word) || commands.any(|command| command.split(' ').next() == word.to_str())
}

/// `words` with our name for their command.
pub(super) fn translate(words: &[OsString]) -> Result<Vec<OsString>, Failure> {
    for (theirs, ours) in SYNONYMS {
        if let Some(arguments) = after(theirs, words) {
            let verbs = ours.split(' ').map(OsString::from);
            return Ok(verbs.chain(arguments.iter().cloned()).collect());
        }
    }
    for (commands, advice) in FOREIGN {
        for command in *commands {
            if let Some(arguments) = after(command, words) {
                return Err(Failure::new(format_args!(
                    "there is no `mgsift {command}`: {}",
                    filled(advice, arguments)
                )));
            }
        }
    }
    Ok(words.to_vec())
}

/// The arguments, if `words` start with `command`.
fn after<'a>(command: &str, words: &'a [OsString]) -> Option<&'a [OsString]> {
    command.split(' ').try_fold(words, |words, verb| {
        let (first, rest) = words.split_first()?;
        (first == verb).then_some(rest)
    })
}

fn filled(advice: &str, arguments: &[OsString]) -> String {
    let first = arguments.first().and_then(|word| word.to_str());
    let names = ["INPUT", "NAME", "TYPE/NAME", "UNIT"];
    let Some(name) = (names.into_iter()).find(|name| advice.contains(&format!("{{{name}}}")))
    else {
        return advice.into();
    };
    let fits = |word: &&str| !word.starts_with('-') && (word.contains('/') || !name.contains('/'));
    let value = first.filter(fits).map_or(name.into(), shell_word);
    advice.replace(&format!("{{{name}}}"), &value)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn the_tables_hide_no_command_of_ours_and_advise_only_those() {
        let program = crate::cli::Arguments::command();
        let is_ours = |command: &str| {
            let mut verbs = command.split(' ');
            (verbs.try_fold(&program, |it, verb| it.find_subcommand(verb))).is_some()
        };
        let foreign = FOREIGN.iter().flat_map(|(commands, _)| *commands);
        for theirs in SYNONYMS.iter().map(|(theirs, _)| theirs).chain(foreign) {
            assert!(!is_ours(theirs), "{theirs}");
        }
        let advised = (FOREIGN.iter()).flat_map(|(_, advice)| advice.split("`mgsift ").skip(1));
        for ours in SYNONYMS.iter().map(|(_, ours)| *ours).chain(advised) {
            let verb = ours.split([' ', '`']).next().unwrap();
            let is_left_out = verb == "serve" && !cfg!(feature = "servers");
            assert!(
                is_ours(verb) || verb == "--version" || is_left_out,
                "{ours}"
            );
        }
    }
}
