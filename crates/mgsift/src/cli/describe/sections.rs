//! The sections of a description that are worked out, not quoted.

use jiff::Timestamp;
use mgsift_diagnosis::wording::counted;
use mgsift_overview::certificates::{Held, Judged, State};
use mgsift_query::description::{Allocated, AllocatedResource};
use mgsift_query::table::age;

use super::page::Rows;

/// A bundle of public roots has well over a hundred.
const CERTIFICATES_SHOWN: usize = 12;

pub(super) fn allocated(allocated: &Allocated) -> Rows {
    let amount = |amount: &str, percent: Option<u64>| match percent {
        Some(percent) => format!("{amount} ({percent}%)"),
        None => amount.into(),
    };
    let row = |resource: &AllocatedResource| {
        vec![
            resource.name.clone(),
            amount(&resource.requests, resource.requests_percent),
            amount(&resource.limits, resource.limits_percent),
            resource.allocatable.clone().unwrap_or_default(),
        ]
    };
    let headers = ["RESOURCE", "REQUESTS", "LIMITS", "ALLOCATABLE"].map(String::from);
    let headers = (!allocated.resources.is_empty()).then(|| headers.into());
    (headers.into_iter())
        .chain(allocated.resources.iter().map(row))
        .collect()
}

/// One line for each field, and below it those of its certificates.
pub(super) fn certificates(held: &Held, now: Option<Timestamp>) -> Vec<String> {
    let mut shown = Vec::from_iter(&held.certificates);
    if shown.len() > CERTIFICATES_SHOWN {
        shown.sort_by_key(|it| it.details.certificate.not_after);
    }
    let hidden = shown.split_off(shown.len().min(CERTIFICATES_SHOWN)).len();
    let mut lines = vec![format!("{}:", held.field)];
    lines.extend(shown.into_iter().flat_map(|it| certificate(it, now)));
    if hidden > 0 {
        lines.push(format!(
            "- {hidden} more that expire later, which -o json lists"
        ));
    }
    if held.unreadable > 0 {
        let count = counted(held.unreadable, "certificate");
        lines.push(format!("- {count} that cannot be parsed"));
    }
    lines
}

fn certificate(Judged { details, state }: &Judged, now: Option<Timestamp>) -> Vec<String> {
    let (start, end) = (
        details.certificate.not_before,
        details.certificate.not_after,
    );
    let verdict = match state {
        State::Valid => format!(" ({} left)", age(now, Some(end))),
        State::Expiring => format!(" (EXPIRING: {} left)", age(now, Some(end))),
        State::Expired => format!(" (EXPIRED {} before collection)", age(Some(end), now)),
        State::NotYetValid => " (NOT YET VALID)".into(),
        State::Unknown => String::new(),
    };
    let role = if details.is_ca { " (a CA)" } else { "" };
    let mut lines = vec![
        format!("- Subject:  {}{role}", details.subject),
        format!("  Issuer:   {}", details.issuer),
        format!("  Valid:    {start:.0} to {end:.0}{verdict}"),
    ];
    if !details.alternative_names.is_empty() {
        lines.push(format!(
            "  Names:    {}",
            details.alternative_names.join(", ")
        ));
    }
    lines
}
