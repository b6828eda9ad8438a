//! The finding for objects that are unhealthy in the same way.

use jiff::SignedDuration;
use mgsift_cluster::Meaning;
use mgsift_engine::wording::{brief_duration, listed, phrase, shell_word};
use mgsift_engine::{Citation, Cluster, Detail, Draft, Severity, joined};

use super::fault::{Fault, Grade};
use super::overseers::Overseers;

/// Controllers retry, and most failures of a new or changed object pass within this.
const GRACE: SignedDuration = SignedDuration::from_mins(5);
const CITED_SIGNS: usize = 3;
const NAMED_OBJECTS: usize = 3;
const STATEMENT_CHARACTERS: usize = 160;

pub(super) fn of(
    cluster: &Cluster<'_>,
    overseers: &Overseers<'_>,
    alike: &[Fault<'_>],
) -> Option<Draft> {
    let first = alike
        .iter()
        .min_by_key(|it| (it.since.is_none(), it.since))?;
    let others = || {
        alike
            .iter()
            .filter(|it| !std::ptr::eq(it.object, first.object))
    };
    let mut draft = Draft::new(first.object, title(cluster, first, alike.len() - 1))
        .since(first.since)
        .remedy(remedy(first))
        .detail(Detail::Restates);
    let citations = citations(first).chain(
        others()
            .take(NAMED_OBJECTS)
            .filter_map(|it| citations(it).next()),
    );
    draft = draft.cite_all(citations);
    draft = std::iter::once(first)
        .chain(others())
        .map(|it| it.object)
        .fold(draft, Draft::breaks);
    if !first.message().is_empty() {
        draft = draft.quoting(first.message());
    }
    if alike.len() > 1 {
        let names = listed(others().map(|it| it.object.to_string()), NAMED_OBJECTS);
        draft = draft.note(format!("The same holds for {names}."));
    }
    if let Some(operator) = overseers.of(first.object) {
        draft = draft.suspects(operator);
    }
    Some(match first.grade {
        Grade::Failed => draft.grace(GRACE),
        Grade::Impaired | Grade::Stuck => draft.severity(Severity::Warning).grace(GRACE),
        Grade::OldRun => draft.severity(Severity::Info),
        Grade::SupersededRun => draft.severity(Severity::Warning).recovered(None),
    })
}

fn title(cluster: &Cluster<'_>, fault: &Fault<'_>, more: usize) -> String {
    let mut title = fault.object.to_string();
    if more > 0 {
        title += &format!(", like {more} more,");
    }
    let statement = phrase(&fault.sign.statement, STATEMENT_CHARACTERS);
    title += &format!(" {statement}");
    if let Some(age) = cluster
        .age(fault.since)
        .filter(|_| fault.grade == Grade::Stuck)
    {
        title += &format!(", for {} now", brief_duration(age));
    }
    let (reason, message) = (fault.why().reason, fault.message());
    let gist = joined::most_specific(message).map(|part| joined::gist(&message[part]));
    let is_news = !statement.contains(reason) && !message.contains(reason) && reason != "Error";
    match (is_news.then(|| phrase(reason, STATEMENT_CHARACTERS)), gist) {
        (Some(reason), Some(gist)) => format!("{title} ({reason}): {gist}"),
        (Some(why), None) | (None, Some(why)) => format!("{title}: {why}"),
        (None, None) => title,
    }
}

fn citations<'a>(fault: &'a Fault<'_>) -> impl Iterator<Item = Citation> + 'a {
    let rest = fault.health.signs.iter().filter(|sign| {
        !std::ptr::eq(*sign, fault.sign) && sign.meaning.state() == fault.health.state
    });
    let signs = std::iter::once(fault.sign).chain(rest).take(CITED_SIGNS);
    signs.enumerate().flat_map(|(position, sign)| {
        let label = format!("it {}", phrase(&sign.statement, STATEMENT_CHARACTERS));
        // Conditions tend to repeat each other's messages.
        let said = sign
            .message
            .filter(|it| position == 0 || it.str() != fault.message());
        let said = said.and_then(|it| Some((it, joined::most_specific(it.str())?)));
        match said {
            Some((message, part)) if position == 0 && !message.is(sign.node) => vec![
                Citation::fragment(message, part, "its own words"),
                Citation::field(sign.node, label),
            ],
            Some((message, part)) => vec![Citation::fragment(message, part, label)],
            None => vec![Citation::field(sign.node, label)],
        }
    })
}

fn remedy(fault: &Fault<'_>) -> String {
    let object = fault.object;
    // The singular needs no guess at how the kind forms its plural.
    let singular = object.kind().name().to_ascii_lowercase();
    let resource = match object.kind().group() {
        "" => singular,
        group => format!("{singular}.{group}"),
    };
    let mut describe = format!("oc describe {}", shell_word(&resource));
    if object.at("metadata.name").exists() || object.at("name").exists() || object.is_partial() {
        describe += &format!(" {}", shell_word(object.name()));
    }
    if !object.namespace().is_empty() {
        describe += &format!(" -n {}", shell_word(object.namespace()));
    }
    let advice = match fault.sign.meaning {
        Meaning::Deletion => {
            "Check that the finalizer's controller runs, and read the lines that name the object in its log. Removing the finalizer would skip its clean-up, which can leave data or cloud resources behind."
        }
        Meaning::StaleStatus => {
            "Check that its controller runs, and read the lines that name the object in its log."
        }
        _ => "Then read the lines that name the object in its controller's log.",
    };
    format!("See its status and events with `{describe}`. {advice}")
}
