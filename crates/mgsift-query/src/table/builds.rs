//! What OpenShift's own API server offers to developers: builds, images, templates and deployments.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use jiff::Timestamp;
use mgsift_document::Node;
use mgsift_index::time_of;

use super::Cell::{Count, Length, Text, With};
use super::cells::{UNKNOWN, commas, go_duration, or};
use super::{Column, NAME, Row, Tables, column, wide};

const BUILD: &str = "build.openshift.io";
const IMAGE: &str = "image.openshift.io";
const STRATEGY: Column = column("TYPE", With(strategy));
/// About this many characters of a stream's tags are shown.
const TAGS_WIDTH: isize = 40;
const DESCRIPTION_BYTES: usize = 80;

#[rustfmt::skip]
pub(super) const TABLES: Tables = &[
    ("apps.openshift.io", "DeploymentConfig", &[
        NAME,
        column("REVISION", Count("status.latestVersion")),
        column("DESIRED", With(desired)),
        column("CURRENT", Count("status.updatedReplicas")),
        column("TRIGGERED BY", With(triggers)),
    ]),
    (BUILD, "Build", &[
        NAME, STRATEGY,
        column("FROM", With(source)),
        column("STATUS", With(build_status)),
        column("STARTED", With(|row| ago(time_of(row.at("status.startTimestamp")), row.now))),
        column("DURATION", With(build_duration)),
    ]),
    (BUILD, "BuildConfig", &[
        NAME, STRATEGY,
        column("FROM", With(|row| or(row.text("spec.strategy.customStrategy.from.name"), &source(row)))),
        column("LATEST", Count("status.lastVersion")),
    ]),
    (IMAGE, "Image", &[NAME, column("IMAGE REFERENCE", Text("dockerImageReference"))]),
    (IMAGE, "ImageStream", &[
        NAME,
        column("IMAGE REPOSITORY", With(repository)),
        column("TAGS", With(tags)),
        column("UPDATED", With(|row| ago(row.at("status.tags").items().filter_map(tagged_at).max(), row.now))),
    ]),
    (IMAGE, "ImageStreamTag", &[
        NAME,
        column("IMAGE REFERENCE", Text("image.dockerImageReference")),
        column("UPDATED", With(|row| ago(row.object.created_at(), row.now))),
        wide("IMAGE NAME", Text("image.metadata.name")),
    ]),
    ("template.openshift.io", "Template", &[
        NAME,
        column("DESCRIPTION", With(description)),
        column("PARAMETERS", With(parameters)),
        column("OBJECTS", Length("objects")),
    ]),
    ("template.openshift.io", "TemplateInstance", &[NAME, column("TEMPLATE", Text("spec.template.metadata.name"))]),
];

/// These tables spell ages out, as in `About an hour ago`.
fn ago(then: Option<Timestamp>, now: Option<Timestamp>) -> String {
    let (then, now) = match (then, now) {
        (None, _) => return String::new(),
        (_, None) => return UNKNOWN.into(),
        (Some(then), Some(now)) => (then, now),
    };
    let seconds = now.duration_since(then).as_secs();
    let days = (seconds + 1800) / 3600 / 24;
    let length = match seconds {
        ..1 => "Less than a second".into(),
        1 => "1 second".into(),
        2..60 => format!("{seconds} seconds"),
        60..120 => "About a minute".into(),
        120..3600 => format!("{} minutes", seconds / 60),
        3600..5400 => "About an hour".into(),
        _ if days < 2 => format!("{} hours", (seconds + 1800) / 3600),
        _ if days < 14 => format!("{days} days"),
        _ if days < 60 => format!("{} weeks", days / 7),
        _ if days < 730 => format!("{} months", days / 30),
        _ => format!("{} years", seconds / 3600 / 24 / 365),
    };
    length + " ago"
}

fn desired(config: Row<'_>) -> String {
    match (
        config.count("spec.replicas"),
        config.at("spec.test").as_bool(),
    ) {
        (replicas, Some(true)) => format!("{replicas} (during test)"),
        (replicas, _) => replicas.to_string(),
    }
}

/// An image counts only if a new one starts a roll-out by itself.
fn triggers(config: Row<'_>) -> String {
    let containers: BTreeSet<&str> = (config.at("spec.template.spec.containers").items())
        .map(|container| container.get("name").str())
        .collect();
    let image = |change: Node<'_>| {
        let named: BTreeSet<&str> = change
            .get("containerNames")
            .items()
            .map(Node::str)
            .collect();
        let strangers = match containers.len() == 1 || named.is_subset(&containers) {
            true => String::new(),
            false => commas(named) + ":",
        };
        let kind = match change.at("from.kind").str() {
            "ImageStreamTag" | "" => "image",
            other => other,
        };
        format!("{kind}({strangers}{})", change.at("from.name").str())
    };
    let name = |trigger: Node<'_>| match trigger.get("type").str() {
        "ConfigChange" => Some("config".into()),
        "ImageChange" => Some(trigger.get("imageChangeParams"))
            .filter(|change| change.get("automatic").as_bool() == Some(true))
            .map(image),
        other => Some(other.to_owned()),
    };
    commas(BTreeSet::from_iter(
        config.at("spec.triggers").items().filter_map(name),
    ))
}

fn strategy(build: Row<'_>) -> String {
    let strategies = [
        ("dockerStrategy", "Docker"),
        ("customStrategy", "Custom"),
        ("sourceStrategy", "Source"),
        ("jenkinsPipelineStrategy", "JenkinsPipeline"),
    ];
    let given = strategies
        .into_iter()
        .find(|(field, _)| !build.at("spec.strategy").get(field).is_null());
    given
        .map_or(build.text("spec.strategy.type"), |(_, name)| name)
        .into()
}

fn source(build: Row<'_>) -> String {
    let has = |field| !build.at("spec.source").get(field).is_null();
    let origin = match (has("binary"), has("dockerfile"), has("git")) {
        (true, _, _) => "Binary",
        (_, true, true) => "Dockerfile,Git",
        (_, true, false) => return "Dockerfile".into(),
        (_, false, true) => "Git",
        (_, false, false) => return String::new(),
    };
    let revision = or(
        build.text("spec.revision.git.commit"),
        build.text("spec.source.git.ref"),
    );
    let is_hash = revision.len() > 20 && revision.bytes().all(|it| it.is_ascii_hexdigit());
    match revision.as_str() {
        "" => origin.into(),
        hash if is_hash => format!("{origin}@{}", &hash[..7]),
        name => format!("{origin}@{name}"),
    }
}

fn build_status(build: Row<'_>) -> String {
    match (build.text("status.phase"), build.text("status.reason")) {
        (phase, "") => phase.into(),
        (phase, reason) => format!("{phase} ({reason})"),
    }
}

fn build_duration(build: Row<'_>) -> String {
    match build.count("status.duration") / 1_000_000_000 {
        ..=0 => String::new(),
        seconds => go_duration(seconds),
    }
}

fn repository(stream: Row<'_>) -> String {
    let fields = [
        "status.publicDockerImageRepository",
        "spec.dockerImageRepository",
        "status.dockerImageRepository",
    ];
    let mut names = fields.into_iter().map(|field| stream.text(field));
    names.find(|it| !it.is_empty()).unwrap_or_default().into()
}

fn tagged_at(tag: Node<'_>) -> Option<Timestamp> {
    time_of(tag.at("items.0.created"))
}

/// The newest first. A tag may overhang the width a little, if it fills a wide gap.
fn tags(stream: Row<'_>) -> String {
    let mut tags: Vec<_> = (stream.at("status.tags").items())
        .map(|tag| (Reverse(tagged_at(tag)), tag.get("tag").str()))
        .collect();
    tags.sort();
    let (mut room, slack) = (TAGS_WIDTH, TAGS_WIDTH / 4);
    let fitting = tags.iter().take_while(|(_, tag)| {
        let gap = room - 1;
        room = gap.saturating_sub_unsigned(tag.len());
        room >= 0 || (gap < TAGS_WIDTH - 1 && gap > slack && room >= -slack)
    });
    let shown = fitting.count().max(1);
    let names = commas(tags.iter().take(shown).map(|(_, tag)| *tag));
    match tags.len().saturating_sub(shown) {
        0 => names,
        more => format!("{names} + {more} more..."),
    }
}

fn description(template: Row<'_>) -> String {
    let whole = template.object.annotation("description").str();
    let line = (whole.split_once('\n')).map_or(whole.into(), |(first, _)| format!("{first}..."));
    if line.len() <= DESCRIPTION_BYTES {
        return line;
    }
    let end = line.floor_char_boundary(DESCRIPTION_BYTES - 3);
    format!("{}...", line[..end].trim())
}

fn parameters(template: Row<'_>) -> String {
    let all = template.at("parameters");
    let unset = all.items().filter(|it| it.get("value").str().is_empty());
    let (blank, generated): (Vec<_>, Vec<_>) =
        unset.partition(|it| it.get("generate").str().is_empty());
    match (all.len(), blank.len(), generated.len()) {
        (count, 0, 0) => format!("{count} (all set)"),
        (count, 0, generated) => format!("{count} ({generated} generated)"),
        (count, blank, _) => format!("{count} ({blank} blank)"),
    }
}
