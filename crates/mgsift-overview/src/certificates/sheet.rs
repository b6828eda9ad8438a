//! The certificates in words.

use jiff::Timestamp;
use mgsift_diagnosis::sheet::{Block, Detail, Fact, Grade, Sheet};
use mgsift_diagnosis::wording::{brief_duration, counted, listed};

use super::{Entry, Holder, Inventory, State};
use crate::setting::missing;

/// How much to say of each certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Three lines, and none for a public root.
    Brief,
    Whole,
}

impl Inventory {
    pub fn sheet(&self, depth: Depth) -> Sheet {
        let is_shown = |it: &&Entry| depth == Depth::Whole || !it.is_public_root;
        let shown = Vec::from_iter(self.certificates.iter().filter(is_shown));
        let mut heading = vec![counted(shown.len(), "certificate")];
        for (state, words) in [
            (State::Expired, "expired"),
            (State::Expiring, "near the end"),
            (State::NotYetValid, "not yet valid"),
        ] {
            let those = || shown.iter().filter(|it| it.state == state);
            if let count @ 1.. = those().count() {
                heading.push(format!(
                    "{count} {words} ({} relied on)",
                    those().filter(|it| it.is_relied_on).count()
                ));
            }
        }
        if let Some(now) = self.collected_at {
            if heading.len() == 1 && !shown.is_empty() {
                heading.push("none expired or near its end".into());
            }
            heading.push(format!("as of {} UTC", minute(now)));
        }
        let mut blocks = vec![
            Block::Heading(heading.join(" · ")),
            Block::Facts(
                shown
                    .iter()
                    .map(|it| it.fact(self.collected_at, depth))
                    .collect(),
            ),
        ];
        if let roots @ 1.. = self.certificates.len() - shown.len() {
            blocks.push(Block::Note(format!(
                "--all adds {} that only the system's trust bundle has.",
                counted(roots, "public root")
            )));
        }
        Sheet {
            id: "certificates",
            title: "Certificates",
            blocks,
            lacking: missing(&self.lacked),
        }
    }
}

fn minute(time: Timestamp) -> String {
    time.strftime("%F %R").to_string()
}

impl Entry {
    fn fact(&self, now: Option<Timestamp>, depth: Depth) -> Fact {
        let (details, certificate) = (&self.details, &self.details.certificate);
        let end = certificate.not_after;
        let left = match now {
            None => String::new(),
            Some(now) if end < now => {
                format!(", expired {} ago", brief_duration(now.duration_since(end)))
            }
            Some(now) if self.state == State::NotYetValid => format!(
                ", valid only in {}",
                brief_duration(certificate.not_before.duration_since(now))
            ),
            Some(now) => format!(", in {}", brief_duration(end.duration_since(now))),
        };
        let grade = match self.state {
            State::Expired | State::NotYetValid if self.is_relied_on => Grade::Fault,
            State::Expiring if self.is_relied_on => Grade::Warning,
            _ => Grade::Plain,
        };
        let issuer = match details.issuer == details.subject {
            true => "self-signed".into(),
            false => format!("issued by {}", details.issuer_name),
        };
        let most = if depth == Depth::Whole {
            usize::MAX - 1
        } else {
            1
        };
        let mut uses = Vec::new();
        if !self.used_by.is_empty() {
            let is_own = self.kept_in.iter().any(|it| it.is_own && it.is_used);
            let verb = if is_own { "used" } else { "trusted" };
            let spare = if self.is_relied_on || self.state == State::Valid {
                ""
            } else {
                ", beside a later one"
            };
            uses.push(format!("{verb} by {}{spare}", listed(&self.used_by, most)));
        }
        if self.issued > 0 {
            uses.push(format!("signed {}", counted(self.issued, "other")));
        }
        let uses = if uses.is_empty() {
            "no known user".into()
        } else {
            uses.join("; ")
        };
        let mut lines = Vec::new();
        if depth == Depth::Whole {
            lines.extend([
                format!("subject: {}", details.subject),
                format!("issuer: {}", details.issuer),
            ]);
            let role = if details.is_ca { ", a CA" } else { "" };
            lines.push(format!(
                "valid from {}, serial {}{role}",
                minute(certificate.not_before),
                details.serial
            ));
            if !details.alternative_names.is_empty() {
                lines.push(format!("for {}", details.alternative_names.join(", ")));
            }
            lines.push(uses.clone());
            lines.extend(
                self.kept_in
                    .iter()
                    .map(|it| format!("in {it} {}", it.field)),
            );
        } else if let Some(first) = self.kept_in.first() {
            let others = match self.kept_in.len() - 1 {
                0 => String::new(),
                more => format!(" and {more} more"),
            };
            lines.push(format!("in {first}{others}"));
        }
        if depth == Depth::Brief {
            lines.push(format!("{issuer}; {uses}"));
        }
        let summary = format!("{}{left}: {}", minute(end), certificate.name);
        Fact::new("", grade, summary)
            .with(lines.into_iter().map(|it| Detail::new(Grade::Plain, it)))
    }
}

/// `Kind name`, or `Kind namespace/name`.
impl std::fmt::Display for Holder {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.namespace.as_str() {
            "" => write!(formatter, "{} {}", self.kind, self.name),
            namespace => write!(formatter, "{} {namespace}/{}", self.kind, self.name),
        }
    }
}
