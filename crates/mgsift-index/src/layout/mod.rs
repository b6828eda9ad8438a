//! What a file is, judged by its path. Each producer's layout has a module.
//!
//! Paths only give hints: wrappers may stand before any root, and an object's own content decides
//! what it is.

mod bootstrap;
mod ci;
pub(crate) mod dump;
mod hypershift;
mod insights;
mod must_gather;
pub(crate) mod packs;
mod sonobuoy;
pub(crate) mod sosreport;
mod support_bundle;

use std::fmt;

use crate::{AttachmentKind, ExcerptFormat, Kind, LogOrigin, Member};

/// A way of collecting cluster data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layout {
    MustGather,
    Inspect,
    Insights,
    GatherExtra,
    BootstrapBundle,
    ClusterInfoDump,
    SupportBundle,
    Sonobuoy,
    HypershiftDump,
    Sosreport,
    InstallerLog,
    /// Output of `oc get` in files of any name.
    Resources,
    /// Logs or pasted text.
    Text,
    /// Audit logs, and nothing else.
    AuditLogs,
}

/// What to do with a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Objects(Expected),
    Log(LogOrigin),
    Attachment(AttachmentKind),
    Audit,
    HostFact(sosreport::HostFact),
    /// Lines that start with the times at which the collection ran.
    Timestamps,
    /// That of an excerpt.
    Manifest,
    /// Only its content can tell.
    Unknown,
    Irrelevant,
}

/// What a path says about the objects in its file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Expected {
    pub(crate) kind: Option<&'static Kind>,
    pub(crate) namespace: Option<String>,
    pub(crate) extent: Extent,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Extent {
    /// It need not hold resources at all.
    #[default]
    Anything,
    /// It holds resources, but maybe not all of their kind.
    Selection,
    /// `oc adm inspect` wrote one object.
    One,
    /// `oc adm inspect` wrote every object of a kind, in the namespace if there is one.
    All,
    /// A file named after its kind, which holds all of it if the layout turns out to say so.
    Named,
    /// A script redirected `oc get` of a whole kind here, so a failure leaves it empty.
    AllOrEmpty,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    pub(crate) layout: Option<Layout>,
    pub(crate) role: Role,
}

/// Classifies a member by its path.
pub(crate) fn place(path: &str, excerpts: Option<&dyn ExcerptFormat>) -> Placement {
    let segments = segments(path);
    let role = match excerpts.and_then(|format| format.member(&segments)) {
        None => return collected(&segments),
        Some(Member::Manifest) => Role::Manifest,
        Some(Member::Log(origin)) => Role::Log(origin),
        Some(Member::Copied(path)) => collected(path).role,
        Some(Member::Irrelevant) => Role::Irrelevant,
    };
    // Its manifest, and not its paths, says what an excerpt was cut from.
    Placement { layout: None, role }
}

/// Without the marks of nested archives and of compression.
fn segments(path: &str) -> Vec<&str> {
    /// Enough for the log of a pod in a wrapped gather.
    const USUAL: usize = 16;
    let mut segments = Vec::with_capacity(USUAL);
    segments.extend(path.split('/').map(|segment| segment.trim_end_matches('!')));
    if let Some(name) = segments.last_mut() {
        *name = name.strip_suffix(".gz").unwrap_or(name);
    }
    segments
}

fn collected(segments: &[&str]) -> Placement {
    let layouts = [
        sosreport::place,
        foreign,
        support_bundle::place,
        sonobuoy::place,
        hypershift::place,
        must_gather::place,
        bootstrap::place,
        insights::place,
        ci::place,
        dump::place,
    ];
    layouts
        .iter()
        .find_map(|place| place(segments))
        .unwrap_or(Placement {
            layout: None,
            role: Role::Unknown,
        })
}

fn foreign(segments: &[&str]) -> Option<Placement> {
    const NEVER_DATA: [&str; 9] = [
        ".html", ".png", ".jpg", ".pdf", ".xml", ".svg", ".pcap", ".pprof", ".stderr",
    ];
    let (name, directories) = segments.split_last()?;
    if name.ends_with("openshift_install.log") {
        return Layout::InstallerLog.has(Role::Log(LogOrigin::Installer));
    }
    (NEVER_DATA.iter().any(|ending| name.ends_with(ending)) || directories.contains(&".git"))
        .then_some(Placement {
            layout: None,
            role: Role::Irrelevant,
        })
}

impl Expected {
    /// For `pods.json`, `deployments.json.gz` and the like, in a directory that may be a namespace.
    pub(crate) fn by_name(path: &str) -> Self {
        let name = path.rsplit('/').next().unwrap_or(path);
        let kind = match structured_stem(name.strip_suffix(".gz").unwrap_or(name)) {
            Some("csr") => Some(&crate::kinds::CERTIFICATE_SIGNING_REQUEST),
            stem => stem.and_then(|stem| Kind::from_resource(&stem.replace('-', ""), None)),
        };
        Self {
            kind,
            namespace: None,
            extent: if kind.is_some() {
                Extent::Named
            } else {
                Extent::Anything
            },
        }
    }
}

impl Layout {
    fn has(self, role: Role) -> Option<Placement> {
        Some(Placement {
            layout: Some(self),
            role,
        })
    }
}

impl Role {
    /// For a file whose path is too common to tell which layout it belongs to.
    fn anywhere(self) -> Option<Placement> {
        Some(Placement {
            layout: None,
            role: self,
        })
    }

    fn objects(kind: Option<&'static Kind>, namespace: Option<&str>, extent: Extent) -> Self {
        Self::Objects(Expected {
            kind,
            namespace: namespace.map(Into::into),
            extent,
        })
    }
}

/// The name of a YAML or JSON file without its extension.
pub(crate) fn structured_stem(name: &str) -> Option<&str> {
    [".yaml", ".json", ".yml"]
        .iter()
        .find_map(|extension| name.strip_suffix(extension))
}

/// The segments after each one that equals `directory`, outermost first.
pub fn below<'a>(
    segments: &'a [&'a str],
    directory: &'a str,
) -> impl DoubleEndedIterator<Item = &'a [&'a str]> {
    (0..segments.len().saturating_sub(1))
        .filter(move |&at| segments[at] == directory)
        .map(|at| &segments[at + 1..])
}

impl fmt::Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::MustGather => "must-gather",
            Self::Inspect => "oc adm inspect",
            Self::Insights => "Insights archive",
            Self::GatherExtra => "CI gather-extra",
            Self::BootstrapBundle => "bootstrap log bundle",
            Self::ClusterInfoDump => "cluster-info dump",
            Self::SupportBundle => "support bundle",
            Self::Sonobuoy => "Sonobuoy results",
            Self::HypershiftDump => "hypershift dump",
            Self::InstallerLog => "installer log",
            Self::Resources => "resource files",
            Self::Text => "log or pasted text",
            Self::AuditLogs => "audit logs",
            Self::Sosreport => "sosreport",
        })
    }
}
