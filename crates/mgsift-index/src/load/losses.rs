//! Withdraws what damage to an input leaves unproven, and names losses that no parser sees.

use std::sync::LazyLock;

use memchr::memmem::{self, Finder};
use mgsift_archive::{Input, Walk};
use mgsift_document::Node;
use mgsift_logs::Scan;

use super::{Harvest, Options};
use crate::integrity::Altered;
use crate::layout::{self, Role};
use crate::{Layout, LogOrigin, Problem, Source};

/// No program prints this many, and a disk that loses a block leaves more.
const ZEROED_BYTES: usize = 256;

/// Records the damage and the links that a walk came across.
pub(super) fn of_walk(input: &Input, walk: Walk, options: &Options, harvest: &mut Harvest) {
    let source = |path: &str| source_in(input, path);
    let role = |path: &str| layout::place(path, options.excerpts).role;
    let mut files = std::collections::BTreeMap::new();
    for damage in &walk.damage {
        harvest.lost_members = true;
        let problem = Problem::damage(&source(&damage.path), &damage.message);
        harvest.problems.push(problem);
        let is_altered = files.entry(damage.path.as_str()).or_insert(false);
        // Every age in the input hangs on its time.
        if damage.path == input.own_name() || role(&damage.path) == Role::Timestamps {
            let whole = || Altered::Input(input.name().into());
            harvest.altered.extend(damage.alters_content().then(whole));
        } else if damage.alters_content() {
            harvest.altered.push(Altered::Member(source(&damage.path)));
            *is_altered = true;
        }
    }
    // A list can parse to its end and still hold damaged bytes.
    for listings in [&mut harvest.listings, &mut harvest.named_listings] {
        listings.retain(|listing| !files.contains_key(&*listing.source.path));
    }
    if !files.is_empty() {
        harvest.objects.retain_mut(|object| {
            let is_altered = files.get(&*object.source().path).copied();
            object.is_incomplete |= is_altered.is_some() && object.stored.ends_file();
            is_altered != Some(true)
        });
    }
    for path in &walk.skipped_links {
        let problem = match role(path) {
            Role::Objects(_) | Role::Log(_) => {
                Problem::notice(&source(path), "a link, which is not followed")
            }
            _ if is_data_directory(path) => Problem::damage(
                &source(path),
                "a link in the place of a directory, which is not followed; copy it with `cp -rL`",
            ),
            // Any other link is litter.
            _ => continue,
        };
        harvest.lost_members = true;
        harvest.problems.push(problem);
    }
}

fn source_in(input: &Input, path: &str) -> Source {
    Source {
        input: input.name().into(),
        path: path.into(),
    }
}

fn is_data_directory(path: &str) -> bool {
    const DIRECTORIES: [&str; 5] = [
        "namespaces",
        "cluster-scoped-resources",
        "host_service_logs",
        "etcd_info",
        "static-pods",
    ];
    let mut segments = path.split('/');
    segments.any(|segment| DIRECTORIES.contains(&segment))
}

/// Notices a gather that has its files, and nothing in them.
pub(super) fn of_hollow_gather(input: &Input, harvest: &mut Harvest) {
    const MESSAGE: &str = "every list and log is empty";
    let mut origins = harvest.logs.iter().map(|log| &log.origin);
    if !harvest.objects.is_empty()
        || !harvest.attachments.is_empty()
        || origins.any(|origin| *origin != LogOrigin::Collector)
    {
        return;
    }
    // A namespace may be empty, but not a cluster, nor a namespace with a pod's log in it.
    if harvest.has_blank_log || harvest.layouts.contains(&Layout::MustGather) {
        let source = source_in(input, &input.own_name());
        harvest.problems.push(Problem::damage(&source, MESSAGE));
        harvest.listings.clear();
    } else {
        harvest.shortfalls.insert(MESSAGE.into());
    }
}

/// Whether the first bytes of a log have a stretch that was zeroed.
pub(super) fn is_zeroed(head: &[u8]) -> bool {
    let from_first = memchr::memchr(0, head).map(|first| &head[first..]);
    from_first.is_some_and(|rest| memmem::find(rest, &[0; ZEROED_BYTES]).is_some())
}

/// What NUL bytes have cost a log. A node that crashes leaves some, and then logs on.
pub(super) fn of_zeroes(source: &Source, scan: &Scan, in_head: bool) -> Option<Problem> {
    let last = scan.tail().last().map_or("", |line| line.text.as_ref());
    let trailing = last.len() - last.trim_end_matches('\0').len();
    if trailing >= ZEROED_BYTES || (in_head && scan.last_time.is_none() && scan.lines <= 1) {
        let message = "the log ends in NUL bytes, in place of its lines";
        return Some(Problem::damage(source, message));
    }
    in_head.then(|| Problem::notice(source, "the log has a stretch of NUL bytes"))
}

/// Keys of a list's root that show its items to lie, in part or all, where they are not read.
pub(super) fn of_list_keys(root: Node<'_>, is_expected: bool) -> Option<String> {
    const OWN: [&str; 4] = ["apiVersion", "items", "kind", "metadata"];
    let keys = || root.entries().map(|(key, _)| key);
    let is_list = root.get("kind").str().ends_with("List");
    let is_versioned = keys().any(|key| matches!(key, "resourceVersion" | "ResourceVersion"));
    if keys().any(|key| key == "Items") && (is_list || is_expected || is_versioned) {
        return Some(
            "the list spells `Items`, and the kind or name of an item is not known".into(),
        );
    }
    let stray = keys().find(|key| !OWN.contains(key) && *key != crate::shown::KEY)?;
    (is_list && keys().any(|key| key == "items"))
        .then(|| format!("`{stray}` stands outside the list's items, so its indentation was lost"))
}

/// Whether a byte lies in a key or in a value of one word, which checks compare. A stray byte in a
/// sentence is only another encoding's letter.
pub(super) fn is_in_name(text: &str, position: usize) -> bool {
    let Some((before, after)) = text.split_at_checked(position) else {
        return false;
    };
    let before = before
        .rsplit(['\n', ',', '{', '['])
        .next()
        .unwrap_or_default();
    let after = after
        .split(['\n', ',', '}', ']'])
        .next()
        .unwrap_or_default();
    let before = before.rsplit(':').next().unwrap_or_default();
    let after = after.split(':').next().unwrap_or_default();
    !before.trim_start_matches([' ', '-']).contains(' ') && !after.trim_end().contains(' ')
}

/// Whether an object holds a second one, which has lost its dash or its `---`.
pub(super) fn is_two_items(item: Node<'_>) -> bool {
    static KEY: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("metadata:"));
    // Of two equal keys only the last is read, so the first is looked for in the text.
    let metadata = item.get("metadata");
    let before = item
        .source()
        .as_str()
        .get(item.span().start..metadata.key_span().start);
    before.filter(|_| metadata.exists()).is_some_and(|before| {
        let indent = &before[before.trim_end_matches(' ').len()..];
        let is_sibling = |at: usize| {
            let before_indent = before[..at].strip_suffix(indent);
            at == 0 || before_indent.is_some_and(|it| it.ends_with('\n'))
        };
        KEY.find_iter(before.as_bytes()).any(is_sibling)
    })
}
