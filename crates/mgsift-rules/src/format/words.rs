//! The fixed words of the format. They are apart from the engine's types, which may change.

use std::str::FromStr;

use mgsift_engine::{Area, Kind, Release};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::scalar::written_as_string;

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
    Channel { Logs, Journals, Events, Statuses, Pastes }
    Layer {
        Infrastructure, Nodes, Etcd, ApiServer, Controllers, Network, Services, AggregatedApis,
        Ingress, Authentication, Applications, ClusterVersion
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct AreaName(pub(crate) Area);

fn area_names() -> Vec<&'static str> {
    Area::ALL.iter().map(|area| area.name()).collect()
}

impl FromStr for AreaName {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let area = Area::ALL.iter().find(|area| area.name() == name);
        area.map(|area| Self(*area)).ok_or_else(|| {
            format!(
                "unknown area `{name}`, expected one of {}",
                area_names().join(", ")
            )
        })
    }
}

written_as_string!(AreaName, "Area", {"type": "string", "enum": area_names()});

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
