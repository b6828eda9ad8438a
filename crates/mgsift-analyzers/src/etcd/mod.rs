//! etcd's members, quota and speed.

mod data_corrupt;
mod database_nearly_full;
mod episode;
mod leader_churn;
mod member_removed;
mod member_unhealthy;
pub(crate) mod members;
mod peer_unreachable;
mod quorum_lost;
mod quota_exceeded;
pub(crate) mod recovery;
mod slow_disk;
mod slow_requests;
mod store;

use mgsift_cluster::etcd::{NAMESPACE, in_member_logs};
use mgsift_engine::{Analyzer, Topic};

pub(crate) const ANALYZERS: &[&dyn Analyzer] = &[
    &data_corrupt::DataCorrupt,
    &database_nearly_full::DatabaseNearlyFull,
    &leader_churn::LeaderChurn,
    &member_removed::MemberRemoved,
    &member_unhealthy::MemberUnhealthy,
    &peer_unreachable::PeerUnreachable,
    &quorum_lost::QuorumLost,
    &quota_exceeded::QuotaExceeded,
    &slow_disk::SlowDisk,
    &slow_requests::SlowRequests,
];

const COMPONENT: &str = "Etcd";

fn service() -> Topic {
    Topic::operator("etcd")
}
