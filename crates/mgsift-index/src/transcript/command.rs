//! What a command line asks of the cluster.

use crate::Run;

/// The names under which people run `oc`, `kubectl` and the programs that imitate them.
const CLIENTS: [&str; 8] = [
    "oc",
    "kubectl",
    "k",
    "kc",
    "kubecolor",
    "omc",
    "omg",
    "mgsift",
];
/// The verbs whose output is not read. They still end the output before them.
#[rustfmt::skip]
const OTHER_VERBS: [&str; 42] = [
    "adm", "annotate", "api-resources", "apply", "attach", "auth", "cluster-info", "cordon", "cp",
    "create", "debug", "delete", "diff", "drain", "edit", "exec", "explain", "expose", "extract",
    "label", "login", "new-app", "patch", "policy", "port-forward", "process", "projects", "replace",
    "rollout", "rsh", "run", "scale", "secrets", "set", "start-build", "status", "taint", "top",
    "uncordon", "version", "wait", "whoami",
];
/// The flags whose value may be the next word.
#[rustfmt::skip]
const FLAGS_WITH_VALUES: [&str; 29] = [
    "-n", "--namespace", "-l", "--selector", "-o", "--output", "-c", "--container", "-L",
    "--label-columns", "--field-selector", "--sort-by", "--for", "--types", "--tail", "--since",
    "--since-time", "--limit-bytes", "--context", "--kubeconfig", "--cluster", "--user", "--as",
    "--server", "--token", "--request-timeout", "--chunk-size", "--template", "--loglevel",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Verb {
    Get,
    Describe,
    Logs,
    /// It changes the current namespace, or prints it.
    Project,
    #[default]
    Other,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Output {
    #[default]
    Usual,
    /// YAML or JSON.
    Document,
    Name,
    /// Columns or text of the user's own making.
    Custom,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Command<'a> {
    pub(super) verb: Verb,
    /// What follows the verb, without the flags.
    pub(super) words: Vec<&'a str>,
    pub(super) namespace: Option<&'a str>,
    pub(super) all_namespaces: bool,
    pub(super) selector: Option<&'a str>,
    pub(super) container: Option<&'a str>,
    pub(super) previous: bool,
    pub(super) output: Output,
    pub(super) without_headers: bool,
    /// Whether a flag picks only some objects.
    pub(super) selects: bool,
    /// Whether another program chose which lines to show.
    pub(super) piped: bool,
}

impl<'a> Command<'a> {
    pub(super) fn is_client(word: &str) -> bool {
        let program = word.rsplit(['/', '\\']).next().unwrap_or(word);
        CLIENTS.contains(&program.trim_end_matches(".exe"))
    }

    /// Whether it is like the names that people give the client, which counts only after a prompt.
    pub(super) fn may_be_alias(word: &str) -> bool {
        word.len() <= 16 && (word.starts_with('k') || word.starts_with("oc")) && word != "kubelet"
    }

    /// Reads what follows the client's name. `None` if that has no verb, as in prose.
    pub(super) fn parse(client: &str, arguments: &'a str) -> Option<Self> {
        let arguments = arguments.trim_end().trim_end_matches("`:");
        let comment = arguments.find(" #").unwrap_or(arguments.len());
        let (own, pipes) =
            arguments[..comment].split_at(arguments[..comment].find('|').unwrap_or(comment));
        let keeps_all = |stage: &str| {
            matches!(
                stage.split_whitespace().next(),
                Some("cat" | "tee" | "sort" | "less" | "more")
            )
        };
        let mut command = Self {
            piped: !pipes.split('|').skip(1).all(keeps_all),
            ..Self::default()
        };
        let unquoted = own
            .split_whitespace()
            .map(|word| word.trim_matches(['"', '\'', '`']));
        let is_decoration = |word: &&str| !word.contains(|it: char| it.is_alphanumeric());
        let mut words = unquoted.filter(|word| !word.starts_with("2>") && !is_decoration(word));
        while let Some(word) = words.next() {
            match split_flag(word) {
                Some((flag, None)) if FLAGS_WITH_VALUES.contains(&flag) => {
                    command.set(flag, words.next());
                }
                Some((flag, value)) => command.set(flag, value),
                None => command.words.push(word),
            }
        }
        // Other output says what it is, but a log needs its command.
        if matches!(client, "kl" | "klf") {
            command.words.insert(0, "logs");
        }
        let verb = (!command.words.is_empty()).then(|| command.words.remove(0))?;
        command.verb = match verb {
            "get" => Verb::Get,
            "events" => {
                command.words = vec![verb];
                Verb::Get
            }
            "describe" => Verb::Describe,
            "logs" | "log" => Verb::Logs,
            "project" | "new-project" | "use" => Verb::Project,
            "config" if command.namespace.is_some() => {
                command.words = command.namespace.into_iter().collect();
                Verb::Project
            }
            _ if verb == "config" || OTHER_VERBS.contains(&verb) => Verb::Other,
            _ => return None,
        };
        // The output of several commands cannot be told apart, and a redirected one is not here.
        let is_redirected = own.contains(" > ") || own.contains(" >> ");
        if arguments.contains("; ") || arguments.contains("&&") || is_redirected {
            command = Self::default();
        }
        Some(command)
    }

    fn set(&mut self, flag: &str, value: Option<&'a str>) {
        let value = value.map(|value| value.trim_matches(['"', '\'']));
        let is_on = value != Some("false");
        match flag {
            "-n" | "--namespace" => self.namespace = value,
            "-A" | "--all-namespaces" => self.all_namespaces = is_on,
            "-c" | "--container" => self.container = value,
            "-p" | "--previous" => self.previous = is_on,
            "-l" | "--selector" => (self.selector, self.selects) = (value, true),
            "--field-selector" | "--for" | "--types" | "-f" | "--filename" | "-k"
            | "--watch-only" => {
                self.selects = true;
            }
            "--no-headers" => self.without_headers = is_on,
            "--raw" | "--template" => self.output = Output::Custom,
            "-o" | "--output" => {
                self.output = match value {
                    Some("wide") => Output::Usual,
                    Some("yaml" | "json") => Output::Document,
                    Some("name") => Output::Name,
                    _ => Output::Custom,
                }
            }
            _ => {}
        }
    }

    /// The types that a `get` or a `describe` names, as they were typed.
    pub(super) fn resources(&self) -> Vec<&'a str> {
        let mut resources: Vec<&str> = match self.words.first() {
            _ if !matches!(self.verb, Verb::Get | Verb::Describe) => Vec::new(),
            Some(first) if !first.contains('/') => first.split(',').collect(),
            _ => (self
                .words
                .iter()
                .filter_map(|word| Some(word.split_once('/')?.0)))
            .collect(),
        };
        resources.dedup();
        resources
    }

    /// The one object that it names.
    pub(super) fn name(&self) -> Option<&'a str> {
        match self.words[..] {
            [typed] => Some(typed.split_once('/')?.1),
            [_, name] => Some(name).filter(|name| !name.contains(['/', '$'])),
            _ => None,
        }
    }

    /// Whether it prints every object of its types.
    pub(super) fn lists_all(&self) -> bool {
        self.verb == Verb::Get
            && matches!(self.words[..], [types] if !types.contains('/'))
            && !(self.selects || self.piped || self.output == Output::Custom)
    }

    pub(super) fn run(&self) -> Run {
        match self.previous {
            true => Run::Previous,
            false => Run::Current,
        }
    }
}

/// `--name=value`, `-n=value` and `-nvalue` have their value attached.
fn split_flag(word: &str) -> Option<(&str, Option<&str>)> {
    if word.starts_with("--") {
        return Some(
            word.split_once('=')
                .map_or((word, None), |(flag, value)| (flag, Some(value))),
        );
    }
    let (flag, value) = word.split_at_checked(2).filter(|_| word.starts_with('-'))?;
    let value = value.strip_prefix('=').unwrap_or(value);
    Some((flag, Some(value).filter(|value| !value.is_empty())))
}
