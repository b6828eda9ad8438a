//! `kubectl cluster-info dump`.

use std::ops::Range;

use memchr::{memchr, memchr_iter, memmem};

use super::{Layout, Placement, Role};
use crate::{LogOrigin, Run};

pub(super) fn place(segments: &[&str]) -> Option<Placement> {
    match *segments {
        [.., namespace, pod, "logs.txt"] => Layout::ClusterInfoDump.has(Role::Log(
            LogOrigin::container(namespace, pod, "", Run::Current),
        )),
        [
            ..,
            "replication-controllers.json" | "replication-controllers.yaml",
        ] => Layout::ClusterInfoDump.has(Role::Unknown),
        _ => None,
    }
}

/// One container's log within a dump that went to a single stream.
pub(crate) struct Section {
    pub(crate) origin: LogOrigin,
    pub(crate) lines_before: u64,
    pub(crate) log: Range<usize>,
    /// With the marker lines.
    pub(crate) whole: Range<usize>,
}

pub(crate) fn sections(bytes: &[u8]) -> Vec<Section> {
    const START: &str = "==== START logs for container ";
    const END: &str = "==== END logs for container ";
    let line_end =
        |from: usize| memchr(b'\n', &bytes[from..]).map_or(bytes.len(), |at| from + at + 1);
    let mut sections = Vec::new();
    let (mut searched, mut counted, mut lines_before) = (0, 0, 0);
    while let Some(start) =
        memmem::find(&bytes[searched..], START.as_bytes()).map(|at| searched + at)
    {
        let first = line_end(start);
        let marker = String::from_utf8_lossy(&bytes[start + START.len()..first]);
        searched = first;
        // Inside a string, as in a ConfigMap that holds a dump, it marks nothing.
        let starts_line = start == 0 || bytes[start - 1] == b'\n';
        let Some(origin) = container_in(&marker).filter(|_| starts_line) else {
            continue;
        };
        let end =
            memmem::find(&bytes[first..], END.as_bytes()).map_or(bytes.len(), |at| first + at);
        searched = line_end(end);
        lines_before += memchr_iter(b'\n', &bytes[counted..first]).count() as u64;
        counted = first;
        sections.push(Section {
            origin,
            lines_before,
            log: first..end,
            whole: start..searched,
        });
    }
    sections
}

/// The sections of a decoded text, by the offsets of its file.
pub(crate) fn sections_in(text: &mgsift_document::Text) -> Vec<Section> {
    let offset = |position| text.file_offset(position) as usize;
    let in_file = |range: Range<usize>| offset(range.start)..offset(range.end);
    let moved = |section: Section| Section {
        log: in_file(section.log),
        whole: in_file(section.whole),
        ..section
    };
    let found = sections(text.as_str().as_bytes());
    found.into_iter().map(moved).collect()
}

/// Reads `<container> of pod <namespace>/<pod> ====`.
fn container_in(marker: &str) -> Option<LogOrigin> {
    let (container, rest) = marker.split_once(" of pod ")?;
    let (namespace, pod) = rest.split_whitespace().next()?.split_once('/')?;
    Some(LogOrigin::container(
        namespace,
        pod,
        container,
        Run::Current,
    ))
}
