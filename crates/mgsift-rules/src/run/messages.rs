//! Selects messages by pattern, and leaves it to the engine to judge whether they still hold.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use mgsift_engine::{Citation, Draft, Persistence, Sighting};

use super::candidate::What;
use super::statement::{Statements, cite_fields};
use super::{Candidate, Harvest, Selection};
use crate::format::Evidence;

pub(super) fn select(selection: Selection<'_>, harvest: &mut Harvest) {
    let Selection {
        patterns, cluster, ..
    } = selection;
    let mut by_subject: BTreeMap<String, Vec<Sighting<'_>>> = BTreeMap::new();
    let sightings = patterns.watches.iter().flat_map(|watch| {
        let sightings = cluster.sightings(watch).into_iter();
        sightings.filter(|sighting| !watch.pattern.excepts(sighting.sentence()))
    });
    for sighting in sightings {
        selection.budget.allow_for_message();
        let candidate = Candidate::new(selection, What::Message(sighting));
        if harvest.keep(candidate.is_selected(), &candidate) == Some(true) {
            let subject = Statements::of(&candidate).and_then(|statements| statements.subject());
            if let Some(subject) = harvest.keep(subject, &candidate) {
                by_subject.entry(subject).or_default().push(sighting);
            }
        }
    }
    let persistence = persistence(selection);
    for mut sightings in by_subject.into_values() {
        // The first speaks for them all: the gravest, then a status or an event, then the newest.
        sightings.sort_by_cached_key(|sighting| {
            (
                Reverse(sighting.standing(&persistence)),
                sighting.log().is_some(),
                Reverse(sighting.last_time()),
            )
        });
        let lead = Candidate::new(selection, What::Message(sightings[0]));
        let draft = harvest.keep(draft(&lead, &sightings, &persistence), &lead);
        harvest.drafts.extend(draft.flatten());
    }
}

fn persistence(selection: Selection<'_>) -> Persistence<'_> {
    let selector = selection.selector;
    let usual = if selector.count == Some(1) {
        Persistence::ONCE
    } else {
        Persistence::USUAL
    };
    Persistence {
        count: selector.count.unwrap_or(usual.count),
        span: selector.span.map_or(usual.span, |span| span.0),
        window: selector.window.map_or(usual.window, |window| window.0),
        recovered_by: selection.patterns.recovery.as_ref(),
    }
}

fn draft<'a>(
    lead: &Candidate<'a>,
    sightings: &[Sighting<'a>],
    persistence: &Persistence<'_>,
) -> Result<Option<Draft>, String> {
    let candidate =
        |sighting: &Sighting<'a>| Candidate::new(lead.selection, What::Message(*sighting));
    let cite = |evidence: &Evidence, sighting: &Sighting<'a>| -> Result<Citation, String> {
        let label = evidence.label.fill(&candidate(sighting))?.text;
        Ok(sighting.cite_capture(evidence.capture.as_deref().unwrap_or_default(), label))
    };
    let mut of_message = lead
        .selection
        .selector
        .evidence
        .iter()
        .filter(|evidence| evidence.field.is_none());
    let primary = of_message.next().ok_or("no evidence cites the message")?;

    let statements = Statements::of(lead)?;
    let mut draft = statements.link(statements.open()?)?;
    for other in sightings[1..]
        .iter()
        .filter(|other| other.standing(persistence).is_active())
    {
        draft = Statements::of(&candidate(other))?.link(draft)?;
    }
    let error = RefCell::new(None);
    let seen = draft.seen_with(sightings, persistence, |sighting| {
        cite(primary, sighting).unwrap_or_else(|failure| {
            error.replace(Some(failure));
            sighting.cite("")
        })
    });
    if let Some(error) = error.into_inner() {
        return Err(error);
    }
    let Some(mut draft) = seen else {
        return Ok(None);
    };
    let took_part = |evidence: &&Evidence| {
        evidence
            .capture
            .as_ref()
            .is_none_or(|name| sightings[0].capture_range(name).is_some())
    };
    for evidence in of_message.filter(took_part) {
        draft = draft.cite(cite(evidence, &sightings[0])?);
    }
    statements
        .close(cite_fields(lead)?.into_iter().fold(draft, Draft::cite))
        .map(Some)
}
