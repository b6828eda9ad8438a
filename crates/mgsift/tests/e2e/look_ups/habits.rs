//! The command lines of `testdata/oc/habits.txt`, and inputs that are named like commands.

use std::collections::BTreeMap;
use std::fs;

use super::{SHOP, look_up, look_up_in, squeezed};
use crate::support::{command, in_parallel, mgsift, root, run};

#[derive(Default)]
struct Habit<'a> {
    line: &'a str,
    environment: BTreeMap<&'a str, &'a str>,
    code: i32,
    pieces: Vec<&'a str>,
    unwanted: Vec<&'a str>,
}

fn habits(text: &str) -> Vec<Habit<'_>> {
    let (mut habits, mut environment) = (Vec::<Habit<'_>>::new(), BTreeMap::new());
    for line in (text.lines()).filter(|it| !it.is_empty() && !it.starts_with('#')) {
        let (first, rest) = line.split_once(' ').unwrap_or_default();
        match (first, habits.last_mut()) {
            ("export", _) => environment.extend(rest.split_once('=')),
            ("$", _) => habits.push(Habit {
                line: rest,
                environment: environment.clone(),
                ..Habit::default()
            }),
            ("exit", Some(habit)) => habit.code = rest.parse().expect(line),
            ("not", Some(habit)) => habit.unwanted.push(rest),
            (_, habit) => habit.expect(line).pieces.push(line),
        }
    }
    habits
}

impl Habit<'_> {
    fn fault(&self) -> Option<String> {
        let words = shlex::split(self.line).expect(self.line);
        let run = run(command().args(words).envs(&self.environment), b"");
        let printed = squeezed(&format!("{}\n{}", run.stdout, run.stderr)).join("\n");
        let after = |rest: &str, piece: &&str| Some(rest.split_once(piece)?.1.to_owned());
        let mut pieces = self.pieces.iter();
        let is_sound = run.code == self.code
            && !self.pieces.is_empty()
            && (pieces.try_fold(printed.clone(), |rest, piece| after(&rest, piece))).is_some()
            && !self.unwanted.iter().any(|piece| printed.contains(piece));
        (!is_sound).then(|| format!("$ {}\nexit {}\n{printed}\n", self.line, run.code))
    }
}

#[test]
fn what_users_of_oc_and_omc_type_works_or_gets_its_equivalent() {
    let text = fs::read_to_string(root().join("testdata/oc/habits.txt")).unwrap();
    let habits = habits(&text);
    let faults = String::from_iter(in_parallel(&habits, Habit::fault).into_iter().flatten());
    assert!(habits.len() >= 70 && faults.is_empty(), "{faults}");
}

#[test]
fn an_input_that_is_named_like_a_later_or_a_foreign_command_is_analysed() {
    let help = mgsift(["--help"]).stdout;
    let listed = help.split("Commands:\n").nth(1).unwrap().lines();
    let commands = listed
        .take_while(|line| !line.is_empty())
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let usages = fs::read_to_string(root().join("testdata/released/0.1.0/usages.txt")).unwrap();
    let is_released = |name: &str| name == "help" || usages.contains(&format!("\n{name} "));
    let later = commands.filter(|name| !name.is_empty() && !is_released(name));
    let names = Vec::from_iter(later.chain(["etcd", "use", "oc", "projects"]));
    assert!(names.contains(&"api-resources"), "{names:?}");

    let folder = tempfile::tempdir().unwrap();
    for name in names.iter().chain(&["get"]) {
        fs::copy(
            root().join("testdata/oc/openshift.yaml"),
            folder.path().join(name),
        )
        .unwrap();
    }
    let lines = names.iter().map(|name| format!("{name} -o json"));
    let others = ["-o json get", "-o json etcd use"].map(String::from);
    Vec::from_iter(lines.chain(others)).iter().for_each(|line| {
        let mut command = command();
        command
            .current_dir(&folder)
            .env("MGSIFT_FROM", root().join(SHOP));
        let report = run(
            command.args(line.split(' ')).args(["--only", "crash-loop"]),
            b"",
        )
        .json();
        assert_eq!(report["checks"][0]["rule"], "crash-loop", "{line}");
    });
    let words = ["--from", "get", "get", "co", "dns", "-oname"];
    let looked_up = run(command().current_dir(&folder).args(words), b"");
    assert_eq!(
        looked_up.stdout,
        "clusteroperator.config.openshift.io/dns\n"
    );
}

#[test]
fn a_template_cannot_decode_a_secret_or_steer_the_terminal() {
    // The base64 is of `password=Zq8hunter2x`.
    let map = r#"{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a", "namespace": "default"},
        "data": {"colour": "\u001b[31m"}, "binaryData": {"settings": "cGFzc3dvcmQ9WnE4aHVudGVyMng="}}"#;
    for template in [
        "{{base64decode .binaryData.settings}}{{.data.colour}}",
        "{{range base64decode .binaryData.settings}}{{end}}",
    ] {
        let run = look_up_in(map, &format!("get cm a --template '{template}'"));
        let printed = run.stdout + &run.stderr;
        assert!(
            printed.contains("REDACTED")
                && !printed.contains("hunter")
                && !printed.contains('\x1b'),
            "{printed}"
        );
    }
}

#[test]
fn a_template_file_may_come_from_windows() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let text = "\u{feff}{{.kind}}\r\n{{.metadata.name}}\r\n".encode_utf16();
    fs::write(&file, Vec::from_iter(text.flat_map(u16::to_le_bytes))).unwrap();
    let line = format!("get ns shop -o go-template-file={}", file.path().display());
    assert_eq!(look_up(SHOP, &line).stdout, "Namespace\nshop\n");
}
