//! The fixed words of the format. They are apart from the engine's types, which may change.

use std::str::FromStr;

use mgsift_engine::{Kind, Release};
use mgsift_pack::written_as_string;
use schemars::JsonSchema;
use serde::Deserialize;

macro_rules! words {
    ($($name:ident { $($variant:ident),* })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
        #[serde(rename_all = "kebab-case")]
        pub(crate) enum $name {
            $($variant,)*
        }

        impl From<$name> for mgsift_engine::$name {
            fn from(word: $name) -> Self {
                match word {
                    $($name::$variant => Self::$variant,)*
                }
            }
        }
    )*};
}

words! {
    Severity { Error, Warning, Info }
    State { Active, Recovered }
    Risk { ReadOnly, Disruptive, Destructive }
    Role { Cause, Symptom, SafetyNet }
    Channel { Logs, Journals, Events, Statuses, Outputs, Pastes }
}

/// Only the rule's pack can tell whether it is known.
#[derive(Debug)]
pub(crate) struct AreaName(pub(crate) String);

impl FromStr for AreaName {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Ok(Self(name.into()))
    }
}

written_as_string!(AreaName, "Area", {"anyOf": [
    {"type": "string", "enum": Vec::from_iter(mgsift_pack::core().areas.iter().map(|area| &area.name))},
    {"type": "string", "description": "The name of the rule's pack, or of one of its areas."},
]});

#[derive(Clone, Debug)]
pub(crate) struct KindName(pub(crate) Kind);

impl FromStr for KindName {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let kind = Kind::parse(name)
            .filter(|_| name.starts_with(|first: char| first.is_ascii_uppercase()));
        kind.map(Self).ok_or_else(|| {
            format!("`{name}` is not a well-known kind: write it with its API group, as in Widget.example.com")
        })
    }
}

written_as_string!(KindName, "Kind", {
    "type": "string",
    "description": "A well-known kind, such as Pod, or any kind with its API group, such as Widget.example.com."
});

#[derive(Clone, Copy, Debug)]
pub(crate) struct Version(pub(crate) Release);

impl FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Release::parse(text)
            .map(Self)
            .ok_or_else(|| format!("`{text}` is not a version such as 4.14 or 4.14.3"))
    }
}

written_as_string!(Version, "Version", {"type": ["string", "number"], "description": "Such as 4.14 or 4.14.3."});

impl Risk {
    /// The prose of an unmarked remedy may ask for any change, so it is never read-only.
    pub(crate) fn or_default(mark: Option<Self>) -> mgsift_engine::Risk {
        mark.unwrap_or(Self::Disruptive).into()
    }
}
