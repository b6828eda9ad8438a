//! What one Prometheus scrapes, from its `/api/v1/targets`.

use jiff::Timestamp;
use memchr::memmem;
use mgsift_document::Node;

use super::Attachment;
use crate::time_of;

#[derive(Clone, Copy)]
pub struct Target<'a>(Node<'a>);

/// How the last scrape went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TargetHealth {
    Up,
    Down,
    /// It has not been scraped yet.
    Unknown,
}

/// Whether a response is whole and has no target that is down. It runs to megabytes, which this
/// spares a healthy cluster from parsing.
pub(super) fn are_all_well(response: &str) -> bool {
    let mut closing = response
        .bytes()
        .rev()
        .filter(|it| !it.is_ascii_whitespace());
    // A cut after a target's labels also ends in braces, but lacks the last list.
    closing.next() == Some(b'}')
        && memmem::rfind(response.as_bytes(), b"\"droppedTargets\"").is_some()
        && memmem::find(response.as_bytes(), b"\"down\"").is_none()
}

impl Attachment {
    pub fn targets(&self) -> impl Iterator<Item = Target<'_>> {
        self.root().at("data.activeTargets").items().map(Target)
    }

    /// False only if no target is down. It does not parse the file.
    pub fn may_have_down_targets(&self) -> bool {
        !are_all_well(self.text.as_str())
    }
}

impl<'a> Target<'a> {
    pub fn health(self) -> TargetHealth {
        match self.0.get("health").str() {
            "up" => TargetHealth::Up,
            "down" => TargetHealth::Down,
            _ => TargetHealth::Unknown,
        }
    }

    /// Such as `job`, `namespace`, `service` or `pod`. Empty when it lacks the label.
    pub fn label(self, key: &str) -> &'a str {
        self.0.get("labels").get(key).str()
    }

    /// Such as `serviceMonitor/<namespace>/<name>/0`.
    pub fn pool(self) -> &'a str {
        self.0.get("scrapePool").str()
    }

    pub fn url(self) -> &'a str {
        self.0.get("scrapeUrl").str()
    }

    pub fn error(self) -> Node<'a> {
        self.0.get("lastError")
    }

    pub fn scraped_at(self) -> Option<Timestamp> {
        time_of(self.0.get("lastScrape")).filter(|_| self.health() != TargetHealth::Unknown)
    }

    /// The node that it is, or that it runs on.
    pub fn node(self) -> Option<&'a str> {
        let discovered = |key| self.0.get("discoveredLabels").get(key).as_str();
        (self.0.at("labels.node").as_str())
            .or_else(|| discovered("__meta_kubernetes_pod_node_name"))
            .or_else(|| discovered("__meta_kubernetes_endpoint_node_name"))
    }
}
