//! Lets the manifests of excerpts speak for what was left out.

use std::ops::Range;
use std::sync::Arc;

use mgsift_archive::Input;
use mgsift_document::{ParseOptions, Part, Text, Tree};

use super::Harvest;
use crate::coverage::ListingText;
use crate::excerpt::Excerpt;
use crate::{
    Claim, Claims, Clock, Error, ExcerptFormat, Index, Kind, Listing, Object, Problem, Source,
    Unreadable,
};

pub(super) struct Manifest {
    format: &'static dyn ExcerptFormat,
    source: Source,
    text: Arc<Text>,
    /// Empty if it cannot be read.
    claims: Claims,
    refusal: Option<String>,
}

impl Manifest {
    pub(super) fn read(
        format: &'static dyn ExcerptFormat,
        source: Source,
        text: Arc<Text>,
        options: ParseOptions<'_>,
        harvest: &mut Harvest,
    ) {
        let claims = Tree::parse(&text, &Part::whole(&text), options)
            .map_err(|error| Unreadable::Damaged(error.to_string()))
            .and_then(|tree| format.claims(tree.root()));
        let (claims, refusal) = match claims {
            Ok(claims) => (claims, None),
            Err(Unreadable::Refused(reason)) => (Claims::default(), Some(reason)),
            Err(Unreadable::Damaged(error)) => {
                let problem = Problem::damage(&source, format!("cannot be read: {error}"));
                harvest.problems.push(problem);
                (Claims::default(), None)
            }
        };
        harvest.data_seen += 1;
        harvest.retained_bytes += text.as_str().len() as u64;
        harvest.manifests.push(Self {
            format,
            source,
            text,
            claims,
            refusal,
        });
    }

    /// Whether a file lies in or below the manifest's directory.
    fn covers(&self, source: &Source) -> bool {
        let directory = self.source.path.trim_end_matches(|it| it != '/');
        source.path.starts_with(directory)
    }

    fn proof(&self, kind: &Kind, namespace: &str, span: &Range<usize>) -> Listing {
        Listing {
            kind: kind.clone(),
            namespace: (!namespace.is_empty()).then(|| namespace.into()),
            source: self.source.clone(),
            text: ListingText::Whole(Arc::clone(&self.text)),
            closing: span.clone(),
        }
    }
}

/// Tells whether the input is an excerpt. One that merely lies among other data, as when it was
/// written into the directory that it was cut from, is left out.
pub(super) fn settle(input: &Input, harvest: &mut Harvest) -> Result<bool, Error> {
    if harvest.manifests.is_empty() {
        return Ok(false);
    }
    let mut manifests = std::mem::take(&mut harvest.manifests);
    manifests.sort_by(|a, b| a.source.cmp(&b.source));
    let is_outside = |source: &Source| !manifests.iter().any(|it| it.covers(source));
    let objects = harvest.objects.iter().map(Object::source);
    let logs = harvest
        .logs
        .iter()
        .filter(|log| log.scan.last_time.is_some());
    if objects.chain(logs.map(|log| &log.source)).any(is_outside) {
        harvest.objects.retain(|it| is_outside(it.source()));
        harvest.listings.retain(|it| is_outside(&it.source));
        harvest.logs.retain(|it| is_outside(&it.source));
        harvest.attachments.retain(|it| is_outside(&it.source));
        harvest.identities.retain(|it| is_outside(&it.source));
        for Manifest { format, source, .. } in &manifests {
            let name = format.name();
            let message = format!("{name} among other data is left out; analyse it by itself");
            harvest.problems.push(Problem::notice(source, message));
        }
        return Ok(false);
    }
    harvest.layouts.clear();
    for manifest in &manifests {
        if let Some(reason) = manifest.refusal.clone() {
            let input = input.name();
            return Err(Error::RefusedExcerpt { input, reason });
        }
        harvest.layouts.extend(&manifest.claims.layouts);
        let shortfalls = &mut harvest.shortfalls;
        shortfalls.extend(manifest.claims.shortfalls.clone());
        shortfalls.insert(manifest.format.shortfall().into());
    }
    // Only the manifest can say that a list is whole.
    harvest.listings.clear();
    harvest.manifests = manifests;
    Ok(true)
}

pub(super) fn clock(manifests: &[Manifest]) -> Option<Clock> {
    let clocks = manifests.iter().filter_map(|it| it.claims.clock);
    clocks.max_by_key(|clock| clock.now)
}

/// Adds the proofs that the manifests record, and marks the index as an excerpt.
pub(super) fn apply(manifests: &[Manifest], index: &mut Index) {
    if manifests.is_empty() {
        return;
    }
    let mut excerpt = Excerpt::default();
    for manifest in manifests {
        for (claim, span) in &manifest.claims.objects {
            match claim {
                Claim::Complete {
                    kind,
                    namespace,
                    count,
                } => {
                    let held = match namespace.as_str() {
                        "" => index.objects(kind),
                        namespace => index.objects_in(kind, namespace),
                    };
                    if index.retains(kind) && held.len() >= *count {
                        index.listings.push(manifest.proof(kind, namespace, span));
                    }
                }
                Claim::Absent {
                    kind,
                    namespace,
                    name,
                } => {
                    let key = (kind.clone(), namespace.clone(), name.clone());
                    let proof = manifest.proof(kind, namespace, span);
                    excerpt.absent.insert(key, proof);
                    excerpt.covered.insert(kind.clone());
                }
                Claim::Collected(kind) => {
                    excerpt.covered.insert(kind.clone());
                }
            }
        }
    }
    index
        .listings
        .sort_by(|a, b| (&a.kind, &a.namespace).cmp(&(&b.kind, &b.namespace)));
    index.excerpt = Some(excerpt);
}
