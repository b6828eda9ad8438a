//! What the errors wrapped around a failed connection tell: who suffers, and through whom.

use std::ops::Range;
use std::sync::LazyLock;

use mgsift_engine::Sighting;
use regex::Regex;

/// The installer's and the cluster version's wordings, and a row of `oc get clusteroperators`.
static VICTIM: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)[Cc]luster operator ([a-z-]+) |^([a-z-]+) +(?:4\.[!-~]+ +)?(?:True|False|Unknown) +(?:True|False|Unknown) ").expect("a valid regex")
});
/// An aggregated API server passes on its own failure to check a request with kube-apiserver.
static MIDDLEMAN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?-u)Internal Server Error: [\\"]*/apis/([a-z0-9.-]+)/"#).expect("a valid regex")
});

/// A name, and its range in the message.
pub(super) type Mention<'a> = (&'a str, Range<usize>);

pub(super) fn victim<'a>(sighting: &Sighting<'a>) -> Option<Mention<'a>> {
    nearest(&VICTIM, sighting)
}

/// The API group whose server made the failed call.
pub(super) fn middleman<'a>(sighting: &Sighting<'a>) -> Option<Mention<'a>> {
    nearest(&MIDDLEMAN, sighting)
}

fn nearest<'a>(regex: &Regex, sighting: &Sighting<'a>) -> Option<Mention<'a>> {
    let before = sighting.before();
    let name = regex
        .captures_iter(before)
        .last()?
        .iter()
        .skip(1)
        .flatten()
        .next()?;
    Some((name.as_str(), name.range()))
}
