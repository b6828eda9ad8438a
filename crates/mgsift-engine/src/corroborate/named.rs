//! The references and settings that an error names.

use mgsift_cluster::{Setting, addresses, pods};
use mgsift_diagnosis::Relation;
use mgsift_index::{Object, kinds};

use super::names;
use crate::{Citation, Cluster};

/// Shorter words, such as `host`, stand in errors and in settings by chance.
const SHORTEST_NAME: usize = 6;

/// The field by which the victim needs an object that its message complains of.
pub(super) fn named_references<'a>(
    cluster: &Cluster<'a>,
    victim: &'a Object,
    said: &[&str],
) -> Vec<Citation> {
    if pods::template(victim).is_none() || said.is_empty() {
        return Vec::new();
    }
    let model = cluster.model();
    let is_named = |kind: &str, name: &str| {
        let kind = kind.trim_start_matches("Resource").to_ascii_lowercase();
        said.iter()
            .any(|it| names(it, name) && it.to_ascii_lowercase().contains(&kind))
    };
    let mut edges = model.references(victim).into_iter();
    let edge = edges
        .find(|it| it.relation == Relation::RefersTo && is_named(it.to.kind.name(), &it.to.name));
    let referring = edge.and_then(|it| {
        Some(Citation::field(
            it.field?,
            format!("where it asks for {}", it.to),
        ))
    });
    let quotas = cluster
        .index()
        .objects_in(&kinds::RESOURCE_QUOTA, victim.namespace())
        .iter();
    let limits = quotas
        .filter(|quota| is_named("Quota", quota.name()))
        .filter_map(|quota| {
            let mut hard = quota.at("status.hard").entries();
            let (_, limit) = hard
                .find(|(resource, _)| said.iter().any(|it| it.contains(&format!("{resource}="))))?;
            Some(Citation::field(limit, format!("the limit of {quota}")))
        });
    referring.into_iter().chain(limits).collect()
}

/// The variable, argument or line of a file that a program's error is about.
pub(super) fn named_setting<'a>(
    cluster: &Cluster<'a>,
    pod: &'a Object,
    said: &[&str],
) -> Option<Citation> {
    let is_name =
        |word: &&str| word.len() >= SHORTEST_NAME && word.starts_with(char::is_alphabetic);
    let quoted = said
        .iter()
        .flat_map(|it| it.split(['"', '\'']).skip(1).step_by(2));
    let quoted: Vec<&str> = quoted
        .filter(|it| is_name(it) && !it.contains([' ', '/']))
        .collect();
    let called = said.iter().flat_map(|text| {
        addresses(text)
            .filter(|it| it.is_explicit)
            .map(|it| &text[it.range])
    });
    let called: Vec<&str> = called.collect();
    let settings = cluster.model().settings(pod);
    let cite = |setting: &Setting<'_>, line: &str| {
        let label = format!("the error names this, in {}", setting.holder);
        Citation::words(setting.field, line.trim(), label)
    };
    let by_line = |setting: &Setting<'a>| {
        let file = setting.name.filter(|it| it.contains('.'))?;
        let number = said.iter().find_map(|it| line_number(it, file))?;
        Some(cite(
            setting,
            setting.field.str().lines().nth(number.checked_sub(1)?)?,
        ))
    };
    let by_word = |setting: &Setting<'a>| {
        let mut lines = setting
            .field
            .str()
            .lines()
            .filter(|it| !it.trim_start().starts_with('#'));
        let line = lines.find(|line| quoted.iter().chain(&called).any(|word| names(line, word)))?;
        // A script holds the very words that it prints.
        let is_script = setting.name.is_none() && line.contains(' ');
        (!is_script).then(|| cite(setting, line))
    };
    let by_name = |setting: &Setting<'a>| {
        let variable = setting.name.filter(|it| it.contains('_') && is_name(it))?;
        said.iter()
            .any(|it| names(it, variable))
            .then(|| cite(setting, setting.field.str()))
    };
    let all = || settings.iter();
    (all().find_map(by_line))
        .or_else(|| all().find_map(by_word))
        .or_else(|| all().find_map(by_name))
}

/// The number in `nginx.conf:12`, or in `line 12` beside the name of that file.
fn line_number(text: &str, file: &str) -> Option<usize> {
    let (_, after) = text.split_once(file)?;
    let rest = after
        .strip_prefix(':')
        .or_else(|| Some(text.split_once("line ")?.1))?;
    rest.split(|it: char| !it.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}
