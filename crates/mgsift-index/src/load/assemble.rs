//! Turns unordered harvests into an index whose order depends only on content and paths.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use mgsift_archive::Input;
use rayon::prelude::*;

use super::{Harvest, Plan, audit, excerpts, kernel_log, losses, shortfalls, sosreports};
use crate::clock::Witnesses;
use crate::object::READ_IN_FULL;
use crate::store::Stored;
use crate::{Clock, Error, Index, Kind, Layout, LogOrigin, Object, Reach, Source, kinds};

/// Decides what can be decided only when a whole input has been seen, and refuses an input that
/// holds nothing of a cluster.
pub(super) fn settle(input: &Input, mut harvest: Harvest, plan: &Plan) -> Result<Harvest, Error> {
    if excerpts::settle(input, &mut harvest)? || audit::settle(&mut harvest) {
        return Ok(harvest);
    }
    let gathered = harvest.is_gathered();
    if harvest.data_seen == 0 && harvest.texts_seen == 0 {
        return Err(match harvest.problems.iter().min() {
            Some(problem) => no_data(
                input,
                &format!("{}: {}", problem.source.path, problem.message),
            ),
            None if harvest.layouts.contains(&Layout::Sosreport) => no_data(
                input,
                "it is a sosreport without a journal, `dmesg` or any container's log",
            ),
            None if gathered || !harvest.stamps.is_empty() => no_data(
                input,
                "the gather stopped before it collected any resource or log",
            ),
            None => no_data(input, "it has no Kubernetes resources and no logs"),
        });
    }
    if gathered {
        // Within a gather, an unknown log has a context, and is no excerpt that someone chose.
        for log in harvest
            .logs
            .iter_mut()
            .filter(|log| log.origin == LogOrigin::Loose)
        {
            log.attribute_to(LogOrigin::Stray);
        }
        harvest.layouts.remove(&Layout::Resources);
        if plan.needs.retains_every_kind() && !plan.watches.is_empty() {
            losses::of_hollow_gather(input, &mut harvest);
        }
    } else if harvest.texts_seen > 0 {
        harvest.layouts.insert(Layout::Text);
    }
    trust_named_files(&mut harvest);
    drop_nested_snapshots(&mut harvest);
    if harvest.layouts.contains(&Layout::MustGather) {
        harvest.layouts.remove(&Layout::Inspect);
    }
    Ok(harvest)
}

/// CI and `cluster-info dump` fetch whole kinds, where a person's `pods.json` may be any selection.
fn trust_named_files(harvest: &mut Harvest) {
    let listings = std::mem::take(&mut harvest.named_listings);
    if harvest.layouts.contains(&Layout::GatherExtra) {
        harvest.listings.extend(listings);
        harvest.shortfalls.extend(
            harvest
                .named_blanks
                .iter()
                .map(|name| shortfalls::failed_command(name)),
        );
    } else if harvest.layouts.contains(&Layout::ClusterInfoDump) {
        harvest
            .listings
            .extend(listings.into_iter().filter_map(|mut listing| {
                if listing.kind.reach() == Some(Reach::Namespace) {
                    listing.namespace = Some(listing.source.path.rsplit('/').nth(1)?.into());
                }
                Some(listing)
            }));
    }
}

/// An Insights archive inside a gather is an older snapshot, whose pods and faults may be long gone.
fn drop_nested_snapshots(harvest: &mut Harvest) {
    let is_current = |source: &Source| {
        let mut archives = source.path.rsplit("!/").skip(1);
        let is_insights = |archive: &str| {
            let name = archive.rsplit('/').next();
            name.is_some_and(|name| name.starts_with("insights"))
        };
        !(source.path.contains('!') && archives.any(is_insights))
    };
    if harvest.layouts.contains(&Layout::Inspect)
        && harvest
            .objects
            .iter()
            .any(|object| is_current(object.source()))
    {
        // Nearly always all are, and this tells so on every core.
        if !(harvest.objects.par_iter()).all(|object| is_current(object.source())) {
            harvest.objects.retain(|object| is_current(object.source()));
        }
        harvest.logs.retain(|log| is_current(&log.source));
        harvest
            .attachments
            .retain(|attachment| is_current(&attachment.source));
        harvest
            .identities
            .retain(|identity| is_current(&identity.source));
    }
}

fn no_data(input: &Input, reason: &str) -> Error {
    Error::NoClusterData {
        input: input.name(),
        reason: reason.into(),
    }
}

pub(super) fn index(mut harvest: Harvest, plan: Plan) -> Index {
    let is_gathered = harvest.is_gathered();
    let objects = merge_copies(harvest.objects);
    compact(&objects);
    let nodes = objects.get(&kinds::NODE).map_or(&[][..], Vec::as_slice);
    sosreports::name_nodes(&mut harvest.logs, nodes);
    harvest.logs.sort_by(|a, b| {
        (&a.origin, &a.source, a.scan.lines).cmp(&(&b.origin, &b.source, b.scan.lines))
    });
    let is_altered = |source: &Source| {
        let mut altered = harvest.altered.iter();
        altered.any(|it| it.covers(&source.input, &source.path))
    };
    harvest.listings.retain(|it| !is_altered(&it.source));
    harvest.not_found.retain(|it| !is_altered(&it.1.source));
    harvest.attachments.sort_by(|a, b| a.source.cmp(&b.source));
    harvest.listings.sort_by(|a, b| {
        (&a.kind, &a.namespace, &a.source).cmp(&(&b.kind, &b.namespace, &b.source))
    });
    harvest
        .listings
        .dedup_by(|a, b| a.kind == b.kind && a.namespace == b.namespace);
    let witnesses = Witnesses {
        objects: objects.values().flatten().collect(),
        log_ends: &harvest.log_ends,
        attachments: &harvest.attachments,
        is_gathered,
    };
    let (recorded, skew) = Clock::recorded(&harvest.stamps, &witnesses).unzip();
    harvest.problems.extend(skew.flatten());
    let host_time = harvest.sosreports.newest_time();
    let clock = recorded
        .or_else(|| excerpts::clock(&harvest.manifests))
        .or(harvest.clock)
        .or_else(|| {
            host_time
                .filter(|_| objects.is_empty())
                .map(Clock::recorded_at)
        })
        .or_else(|| Clock::inferred(&witnesses))
        .or_else(|| Some(Clock::audited(harvest.audit.period()?.1)));
    if let Some(now) = clock.and_then(Clock::collected_at) {
        for log in &mut harvest.logs {
            log.scan.anchor(now);
            kernel_log::date(log, &plan.watches, now);
        }
    }
    let mut index = Index {
        needs: plan.needs,
        footprints: Vec::new(),
        watches: plan.watches,
        patterns: plan.patterns,
        objects,
        events_by_subject: Default::default(),
        rbac_subjects: Default::default(),
        listings: harvest.listings,
        not_found: harvest.not_found,
        logs: harvest.logs,
        attachments: harvest.attachments,
        audit: harvest.audit,
        clock,
        layouts: harvest.layouts,
        shortfalls: Vec::new(),
        problems: harvest.problems,
        damaged_kinds: harvest.damaged_kinds,
        lost_members: harvest.lost_members,
        altered: harvest.altered,
        excerpt: None,
    };
    excerpts::apply(&harvest.manifests, &mut index);
    crate::packs::apply(&mut index, is_gathered);
    if !index.is_excerpt() {
        harvest.shortfalls.extend(shortfalls::find(&index));
    }
    index.shortfalls = harvest.shortfalls.into_iter().collect();
    index
}

/// Keeps the newest copy of each object. Among equals it keeps the one in the smallest file, which
/// is the easiest to open, and lets big lists be freed.
fn merge_copies(mut objects: Vec<Object>) -> BTreeMap<Kind, Vec<Object>> {
    let mut by_kind: BTreeMap<Kind, Vec<Object>> = BTreeMap::new();
    let runs = objects.chunk_by(|a, b| a.kind() == b.kind());
    let runs: Vec<(Kind, usize)> = runs.map(|run| (run[0].kind().clone(), run.len())).collect();
    // Taking them from the end frees the one list as the others grow.
    for (kind, length) in runs.into_iter().rev() {
        let run = objects.drain(objects.len() - length..);
        by_kind.entry(kind).or_default().extend(run);
        if objects.len() < objects.capacity() / 4 * 3 {
            objects.shrink_to_fit();
        }
    }
    by_kind.par_iter_mut().for_each(|(_, objects)| {
        objects.par_sort_unstable_by(|a, b| {
            a.cmp_names(b)
                .then_with(|| preference(a).cmp(&preference(b)))
                .then_with(|| a.raw().cmp(&b.raw()))
        });
        objects.dedup_by(|a, b| a.name() == b.name() && a.namespace() == b.namespace());
        objects.shrink_to_fit();
    });
    by_kind
}

/// Neighbours share a namespace, and so most of their words.
fn compact(objects: &BTreeMap<Kind, Vec<Object>>) {
    const NEIGHBOURS: RangeInclusive<usize> = 32..=512;
    let lists = READ_IN_FULL.iter().filter_map(|kind| objects.get(kind));
    let groups = lists
        .flat_map(|all| all.chunks((all.len() / 16).clamp(*NEIGHBOURS.start(), *NEIGHBOURS.end())));
    (Vec::from_iter(groups).par_iter().with_max_len(1))
        .for_each(|group| Stored::compact(group.iter().map(|object| &object.stored)));
}

fn preference(object: &Object) -> impl Ord {
    let file = object.stored.file();
    (
        Reverse(object.resource_version),
        object.is_incomplete,
        file.may_be_cut,
        file.length,
        &file.source,
        object.file_range().start,
    )
}
