//! Topics as rules write them: `workload`, `operator dns`, `Service {{ namespace }}/{{ service }}`.

use std::str::FromStr;

use mgsift_engine::{Facility, Kind, Topic};
use mgsift_pack::written_as_string;

use crate::format::KindName;
use crate::run::Candidate;
use crate::template::Template;

#[derive(Debug)]
pub(crate) enum TopicTemplate {
    Object,
    Workload,
    Fixed(Topic),
    /// The name starts at this offset of what was written.
    Named(Sort, Template, usize),
}

#[derive(Debug)]
pub(crate) enum Sort {
    Object(Kind),
    Other(fn(&str) -> Topic),
}

const USAGE: &str = "object, workload, node [NAME], node-network [NAME], operator NAME, pool NAME, address HOST[:PORT], \
    api-group GROUP, Kind [NAMESPACE/]NAME, cluster-version, all-nodes, capacity, node-admission, image-pulls, discovery or api-capacity";

impl TopicTemplate {
    /// `None` when a value that it needs is not known.
    pub(crate) fn resolve(&self, candidate: &Candidate<'_>) -> Result<Option<Topic>, String> {
        let (sort, name) = match self {
            Self::Object => return Ok(candidate.speaker()),
            Self::Workload => return Ok(candidate.workload()),
            Self::Fixed(topic) => return Ok(Some(topic.clone())),
            Self::Named(sort, name, _) => (sort, name.fill(candidate)?),
        };
        Ok(name.is_complete.then(|| match sort {
            Sort::Other(topic) => topic(&name.text),
            Sort::Object(kind) => {
                let (namespace, name) = name.text.split_once('/').unwrap_or(("", &name.text));
                Topic::object(kind, namespace, name)
            }
        }))
    }
}

impl FromStr for TopicTemplate {
    type Err = String;

    fn from_str(source: &str) -> Result<Self, String> {
        let (word, name) = source.split_once(' ').unwrap_or((source, ""));
        let fixed = |facility: Facility| Ok(Self::Fixed(facility.into()));
        let sort = match (word, name.is_empty()) {
            ("object", true) => return Ok(Self::Object),
            ("workload", true) => return Ok(Self::Workload),
            ("cluster-version", true) => return Ok(Self::Fixed(Topic::cluster_version())),
            ("all-nodes", true) => return fixed(Facility::AllNodes),
            ("capacity", true) => return fixed(Facility::Capacity),
            ("node-admission", true) => return fixed(Facility::NodeAdmission),
            ("image-pulls", true) => return fixed(Facility::ImagePulls),
            ("discovery", true) => return fixed(Facility::Discovery),
            ("api-capacity", true) => return fixed(Facility::ApiCapacity),
            ("node", _) => Sort::Other(Topic::node),
            ("node-network", _) => Sort::Other(|node| Topic::NodeNetwork(node.into())),
            ("operator", false) => Sort::Other(Topic::operator),
            ("pool", false) => Sort::Other(Topic::pool),
            ("address", false) => Sort::Other(|address| Topic::Address(address.into())),
            ("api-group", false) => Sort::Other(|group| Topic::ApiGroup(group.into())),
            (_, false) if word.starts_with(char::is_uppercase) => {
                Sort::Object(word.parse::<KindName>()?.0)
            }
            _ => return Err(format!("unknown topic `{source}`, expected {USAGE}")),
        };
        let name = if name.is_empty() { "{{ node }}" } else { name };
        Ok(Self::Named(sort, name.parse()?, word.len() + 1))
    }
}

written_as_string!(TopicTemplate, "Topic", {"type": "string", "description": format!("One of {USAGE}.")});
