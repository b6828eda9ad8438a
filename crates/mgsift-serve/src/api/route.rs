//! What a path asks for.

pub(super) enum Route<'a> {
    About(About<'a>),
    Resource(Target<'a>),
}

/// What a client asks about the server itself.
#[derive(Clone, Copy)]
pub(super) enum About<'a> {
    Paths,
    Version,
    Health,
    OpenApi(&'a [&'a str]),
    CoreGroup,
    Groups,
    Group(&'a str),
    /// A group and a version.
    Resources(&'a str, &'a str),
    Unknown,
}

#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub(super) group: &'a str,
    pub(super) version: &'a str,
    pub(super) namespace: Option<&'a str>,
    pub(super) plural: &'a str,
    pub(super) name: Option<&'a str>,
    /// With the path below it.
    pub(super) subresource: &'a [&'a str],
    /// Whether the path asks for a watch, as old clients do.
    pub(super) is_watch: bool,
}

impl<'a> Route<'a> {
    pub(super) fn of(path: &'a [&'a str]) -> Self {
        Self::About(match *path {
            [] => About::Paths,
            ["version"] => About::Version,
            ["healthz" | "livez" | "readyz"] => About::Health,
            ["openapi", ref rest @ ..] => About::OpenApi(rest),
            ["api"] => About::CoreGroup,
            ["apis"] => About::Groups,
            ["apis", group] => About::Group(group),
            ["api", version, ref rest @ ..] => return Self::within("", version, rest),
            ["apis", group, version, ref rest @ ..] => return Self::within(group, version, rest),
            _ => About::Unknown,
        })
    }

    fn within(group: &'a str, version: &'a str, path: &'a [&'a str]) -> Self {
        let watched = path.strip_prefix(&["watch"]);
        let (namespace, path) = match watched.unwrap_or(path) {
            path @ ["namespaces", _, "status" | "finalize"] => (None, path),
            ["namespaces", namespace, rest @ ..] if !rest.is_empty() => (Some(*namespace), rest),
            path => (None, path),
        };
        let Some(plural) = path.first() else {
            return Self::About(About::Resources(group, version));
        };
        Self::Resource(Target {
            group,
            version,
            namespace,
            plural,
            name: path.get(1).copied(),
            subresource: path.get(2..).unwrap_or_default(),
            is_watch: watched.is_some(),
        })
    }
}

impl Target<'_> {
    pub(super) fn is_node_log(&self) -> bool {
        self.plural == "nodes" && self.subresource.starts_with(&["proxy", "logs"])
    }
}
