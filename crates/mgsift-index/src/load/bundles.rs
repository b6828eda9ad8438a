//! Reads the manifests of evidence bundles, and lets them speak for what was left out.

use std::sync::Arc;

use mgsift_archive::Input;
use mgsift_document::{Node, ParseOptions, Part, Text, Tree};

use super::Harvest;
use crate::excerpt::Excerpt;
use crate::manifest::{FILE_NAME, FORMAT_VERSION, Manifest};
use crate::{Clock, Error, Index, Kind, Layout, Listing, Object, Problem, Source};

const NOTICE: &str = "this is an excerpt made by `mgsift bundle`, so what it lacks proves nothing";

pub(super) struct Bundle {
    source: Source,
    /// Empty but for its version if that is too new, and wholly empty if it is damaged.
    manifest: Manifest,
    tree: Tree,
}

impl Bundle {
    pub(super) fn read(
        source: Source,
        text: &Arc<Text>,
        options: ParseOptions<'_>,
        harvest: &mut Harvest,
    ) {
        let whole = Part::whole(text);
        let parsed = Tree::parse(text, &whole, options).map_err(|error| error.to_string());
        let manifest = parsed.as_ref().map_err(Clone::clone);
        let manifest = manifest
            .and_then(|tree| understand(tree.root()))
            .unwrap_or_else(|error| {
                let problem = Problem::damage(&source, format!("cannot be read: {error}"));
                harvest.problems.push(problem);
                Manifest::default()
            });
        harvest.data_seen += 1;
        harvest.retained_bytes += text.as_str().len() as u64;
        harvest.bundles.push(Self {
            source,
            manifest,
            tree: parsed.unwrap_or_else(|_| Tree::empty(text, &whole)),
        });
    }

    fn root(&self) -> &str {
        self.source.path.strip_suffix(FILE_NAME).unwrap_or_default()
    }

    /// A proof that cites one entry of one of the manifest's lists.
    fn proof(&self, kind: Kind, namespace: &str, entry: Node<'_>) -> Listing {
        Listing {
            kind,
            namespace: (!namespace.is_empty()).then(|| namespace.into()),
            source: self.source.clone(),
            text: Arc::clone(self.tree.text()),
            closing: entry.span(),
        }
    }
}

fn understand(root: Node<'_>) -> Result<Manifest, String> {
    match root.get("format_version").as_u64() {
        None | Some(0) => Err("it has no format_version".into()),
        Some(FORMAT_VERSION) => serde_json::from_value(root.to_json()).map_err(|e| e.to_string()),
        Some(format_version) => Ok(Manifest {
            format_version,
            ..Manifest::default()
        }),
    }
}

/// Tells whether the input is a bundle. One that merely lies among other data, as when it was
/// written into the directory that it was cut from, is left out.
pub(super) fn settle(input: &Input, harvest: &mut Harvest) -> Result<bool, Error> {
    if harvest.bundles.is_empty() {
        return Ok(false);
    }
    let mut bundles = std::mem::take(&mut harvest.bundles);
    bundles.sort_by(|a, b| a.source.cmp(&b.source));
    let is_outside = |source: &Source| {
        !bundles
            .iter()
            .any(|bundle| source.path.starts_with(bundle.root()))
    };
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
        let message = "an evidence bundle among other data is left out; analyse it by itself";
        let notice = |bundle: &Bundle| Problem::notice(&bundle.source, message);
        harvest.problems.extend(bundles.iter().map(notice));
        return Ok(false);
    }
    harvest.layouts.clear();
    for Bundle { manifest, .. } in &bundles {
        if manifest.format_version > FORMAT_VERSION {
            return Err(Error::NewerBundle {
                input: input.name(),
                version: manifest.format_version,
            });
        }
        let layouts = manifest.layouts.iter().filter_map(|id| Layout::from_id(id));
        harvest.layouts.extend(layouts);
        harvest.shortfalls.extend(manifest.shortfalls.clone());
    }
    harvest.shortfalls.insert(NOTICE.into());
    // Only the manifest can say that a list is whole.
    harvest.listings.clear();
    harvest.bundles = bundles;
    Ok(true)
}

pub(super) fn clock(bundles: &[Bundle]) -> Option<Clock> {
    let clocks = bundles.iter().filter_map(|bundle| bundle.manifest.clock);
    clocks.map(Clock::from).max_by_key(|clock| clock.now)
}

/// Adds the proofs that the manifests record, and marks the index as an excerpt.
pub(super) fn apply(bundles: &[Bundle], index: &mut Index) {
    if bundles.is_empty() {
        return;
    }
    let mut excerpt = Excerpt::default();
    for bundle in bundles {
        let (manifest, root) = (&bundle.manifest, bundle.tree.root());
        for (claim, entry) in manifest.complete.iter().zip(root.get("complete").items()) {
            let kind = Kind::from(&claim.kind);
            let held = match claim.namespace.as_str() {
                "" => index.objects(&kind),
                namespace => index.objects_in(&kind, namespace),
            };
            if index.retains(&kind) && held.len() >= claim.count {
                index
                    .listings
                    .push(bundle.proof(kind, &claim.namespace, entry));
            }
        }
        for (claim, entry) in manifest.absent.iter().zip(root.get("absent").items()) {
            let kind = Kind::from(&claim.kind);
            excerpt.covered.insert(kind.clone());
            excerpt.absent.insert(
                (kind.clone(), claim.namespace.clone(), claim.name.clone()),
                bundle.proof(kind, &claim.namespace, entry),
            );
        }
        excerpt
            .covered
            .extend(manifest.empty.iter().map(Kind::from));
    }
    index
        .listings
        .sort_by(|a, b| (&a.kind, &a.namespace).cmp(&(&b.kind, &b.namespace)));
    index.excerpt = Some(excerpt);
}
