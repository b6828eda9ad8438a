//! The files of plug-in gathers, as their packs declare them.

use std::sync::Arc;

use mgsift_pack::{Content, Name, Names, Pack};

use super::{Extent, Layout, Placement, Role, foreign, segments, sosreport};
use crate::{LogOrigin, Output, Run};

/// Asks the packs only about a file for which no other layout has a sure use. So a pack can hide
/// nothing, and most files cost it nothing.
pub(crate) fn refine(placement: Placement, path: &str, packs: &[Arc<Pack>]) -> Placement {
    if !is_open(&placement) {
        return placement;
    }
    let segments = segments(path);
    let mut layouts = packs.iter().flat_map(|pack| &pack.layout);
    let found = layouts.find_map(|files| Some((files.content, files.names(&segments)?)));
    // A whole directory of resources may have pictures and reports in it too.
    let is_data = |content| content != Content::Objects || foreign(&segments).is_none();
    let found = found.filter(|_| sosreport::place(&segments).is_none());
    let Some((content, names)) = found.filter(|(content, _)| is_data(*content)) else {
        return placement;
    };
    let role = role(content, &names, segments.last().unwrap_or(&""));
    let gather = matches!(role, Role::Log(_)).then_some(Layout::MustGather);
    Placement {
        layout: placement.layout.or(gather),
        role,
    }
}

pub(crate) fn is_open(placement: &Placement) -> bool {
    match &placement.role {
        Role::Unknown | Role::Irrelevant => true,
        Role::Objects(expected) => expected.extent == Extent::Anything,
        _ => false,
    }
}

/// Whether a pack's layout names the file at this path.
pub(crate) fn names(pack: &Pack, path: &str) -> bool {
    let segments = segments(path);
    pack.layout.iter().any(|it| it.names(&segments).is_some())
}

fn role(content: Content, names: &Names<'_>, file: &str) -> Role {
    let name = |name| names.get(name).unwrap_or_default();
    let log = |run| {
        let [namespace, pod, container] = [Name::Namespace, Name::Pod, Name::Container].map(name);
        Role::Log(LogOrigin::container(namespace, pod, container, run))
    };
    match content {
        Content::Output => Role::Log(LogOrigin::Output(Output {
            command: names.get(Name::Command).unwrap_or(file).into(),
            namespace: name(Name::Namespace).into(),
            node: names.get(Name::Node).map(Into::into),
        })),
        Content::Log => log(Run::Current),
        Content::PreviousLog => log(Run::Previous),
        Content::Journal => Role::Log(LogOrigin::host(name(Name::Unit), names.get(Name::Node))),
        Content::Objects => Role::objects(None, names.get(Name::Namespace), Extent::Anything),
        Content::Skip => Role::Irrelevant,
    }
}
