//! Fills in a rule's `finding` for one candidate.

use mgsift_engine::{Citation, Detail, Draft, Topic};

use super::Candidate;
use super::candidate::What;
use crate::expression::{Scope, Value};
use crate::format::{List, Risk, State, Statement};
use crate::topic::TopicTemplate;

/// The statements that apply to a candidate. Each key comes from the first that has it.
pub(super) struct Statements<'c, 'a> {
    candidate: &'c Candidate<'a>,
    applying: Vec<&'a Statement>,
}

impl<'c, 'a> Statements<'c, 'a> {
    pub(super) fn of(candidate: &'c Candidate<'a>) -> Result<Self, String> {
        let general = [
            &candidate.selection.selector.finding,
            &candidate.selection.definition.finding,
        ];
        let mut applying = Vec::new();
        for variant in general.iter().flat_map(|statement| &statement.variants) {
            if variant
                .when
                .as_ref()
                .map_or(Ok(true), |when| when.holds(candidate))?
            {
                applying.push(variant);
            }
        }
        applying.extend(general);
        Ok(Self {
            candidate,
            applying,
        })
    }

    fn first<T>(&self, key: impl Fn(&'a Statement) -> &'a Option<T>) -> Option<&'a T> {
        self.applying
            .iter()
            .find_map(|statement| key(statement).as_ref())
    }

    fn list<T>(&self, key: impl Fn(&'a Statement) -> &'a Option<List<T>>) -> &'a [T] {
        self.first(key).map_or(&[], |list| list)
    }

    /// A subject that lacks one of its values would name nothing, so the origin stands in.
    pub(super) fn subject(&self) -> Result<String, String> {
        let subject = self
            .first(|statement| &statement.subject)
            .map(|subject| subject.fill(self.candidate));
        let complete = subject.transpose()?.filter(|subject| subject.is_complete);
        Ok(complete.map_or_else(|| self.candidate.origin(), |subject| subject.text))
    }

    /// The draft's words.
    pub(super) fn open(&self) -> Result<Draft, String> {
        let definition = self.candidate.selection.definition;
        let subject = self.subject()?;
        let title = match self.first(|statement| &statement.title) {
            Some(title) => title.fill(self.candidate)?.text,
            None if matches!(&self.candidate.what, What::Message(sighting) if sighting.speaker().is_none() && sighting.node().is_none()) => {
                definition.title.trim().into()
            }
            None => format!("{}: {subject}", definition.title.trim()),
        };
        let (remedy, risk) = (self.applying.iter())
            .find_map(|statement| Some((statement.remedy.as_ref()?, statement.risk)))
            .unwrap_or((&definition.remedy, definition.risk));
        let mut draft = Draft::new(subject, title)
            .remedy(remedy.fill(self.candidate)?.text)
            .risk(Risk::or_default(risk));
        for note in self.list(|statement| &statement.notes) {
            let note = note.fill(self.candidate)?;
            if note.is_complete {
                draft = draft.note(note.text);
            }
        }
        Ok(draft)
    }

    /// Adds what ties the draft to others.
    pub(super) fn link(&self, mut draft: Draft) -> Result<Draft, String> {
        draft = self
            .topics(self.list(|statement| &statement.concerns))?
            .fold(draft, Draft::concerns);
        draft = self
            .topics(self.list(|statement| &statement.suspects))?
            .fold(draft, Draft::suspects);
        // The first topic decides the owner, and that is where the fault is, not what it breaks.
        draft = self
            .candidate
            .speaker()
            .into_iter()
            .fold(draft, Draft::concerns);
        draft = self
            .topics(self.list(|statement| &statement.breaks))?
            .fold(draft, Draft::breaks);
        let quoted = match (
            self.first(|statement| &statement.quotes),
            &self.candidate.what,
        ) {
            (Some(quotes), _) => quotes
                .iter()
                .map(|quote| quote.evaluate(self.candidate))
                .collect::<Result<_, _>>()?,
            (None, What::Object { .. }) => vec![self.candidate.variable("message")?],
            // The engine quotes the message itself.
            (None, What::Message(_)) => Vec::new(),
        };
        for message in quoted.iter().filter(|message| !message.is_blank()) {
            draft = draft.quoting(message.display()?);
        }
        Ok(draft)
    }

    fn topics(
        &self,
        written: &[TopicTemplate],
    ) -> Result<impl Iterator<Item = Topic> + use<>, String> {
        let topics: Result<Vec<_>, _> = written
            .iter()
            .map(|topic| topic.resolve(self.candidate))
            .collect();
        Ok(topics?.into_iter().flatten())
    }

    /// Applies what overrides the engine's own judgement, so this comes last.
    pub(super) fn close(&self, mut draft: Draft) -> Result<Draft, String> {
        if let Some(since) = self.first(|statement| &statement.since) {
            draft = draft.since(
                since
                    .evaluate(self.candidate)?
                    .timestamp()
                    .map_err(|error| since.blame(&error))?,
            );
        }
        if let Some(grace) = self.first(|statement| &statement.grace) {
            draft = draft.grace(grace.0);
        }
        if let Some(severity) = self.first(|statement| &statement.severity) {
            draft = draft.severity((*severity).into());
        }
        if let Some(role) = self.first(|statement| &statement.role) {
            draft = draft.role((*role).into());
        }
        if let Some(layer) = self.first(|statement| &statement.layer) {
            draft = draft.layer(*layer);
        }
        if let Some(component) = self.first(|statement| &statement.component) {
            draft = draft.component(component);
        }
        if self.first(|statement| &statement.planned) == Some(&true) {
            draft = draft.planned();
        }
        if self.first(|statement| &statement.refines) == Some(&true) {
            draft = draft.detail(Detail::Underlies);
        }
        Ok(match self.first(|statement| &statement.state) {
            Some(State::Active) => draft.active(),
            Some(State::Recovered) if draft.is_active() => draft.recovered(None),
            _ => draft,
        })
    }
}

/// The evidence that names a field, where that field is present.
pub(super) fn cite_fields(candidate: &Candidate<'_>) -> Result<Vec<Citation>, String> {
    let selection = candidate.selection;
    let mut citations = Vec::new();
    for (evidence, fragment) in selection
        .selector
        .evidence
        .iter()
        .zip(&selection.patterns.fragments)
    {
        let Some(field) = &evidence.field else {
            continue;
        };
        let node = match field.evaluate(candidate)? {
            absent if absent.is_absent() => continue,
            Value::Field(node) => node,
            _ => {
                return Err(
                    field.blame("evidence must be a field of an object, not a computed value")
                );
            }
        };
        let label = evidence.label.fill(candidate)?.text;
        citations.push(
            match fragment
                .as_ref()
                .and_then(|pattern| pattern.find(node.str()))
            {
                Some(found) => Citation::fragment(node, found.range, label),
                None => Citation::field(node, label),
            },
        );
    }
    Ok(citations)
}
