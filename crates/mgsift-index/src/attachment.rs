//! Structured files of a gather that hold no resources.

use mgsift_document::{Node, Tree};

use crate::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AttachmentKind {
    /// `etcd_info/member_list.json`
    EtcdMembers,
    /// `etcd_info/endpoint_status.json`
    EtcdStatus,
    /// `etcd_info/endpoint_health.json`
    EtcdHealth,
    /// `etcd_info/alarm_list.json`
    EtcdAlarms,
    /// `etcd_info/object_count.json`
    EtcdObjectCount,
    /// Prometheus' rules response: `monitoring/alerts.json` or `monitoring/prometheus/rules.json`.
    /// Also its alerts response, and either under any name.
    PrometheusRules,
    /// Alertmanager's list of alerts: Insights' `config/alerts.json`.
    AlertList,
}

pub struct Attachment {
    pub kind: AttachmentKind,
    pub source: Source,
    pub(crate) tree: Tree,
}

impl Attachment {
    pub fn root(&self) -> Node<'_> {
        self.tree.root()
    }

    /// The alerts in a response from Prometheus, pending ones included.
    pub fn prometheus_alerts(&self) -> impl Iterator<Item = Node<'_>> {
        let data = self.root().get("data");
        let groups = data.get("groups").items();
        let rules = groups.flat_map(|group| group.get("rules").items());
        rules.chain([data]).flat_map(|it| it.get("alerts").items())
    }
}
