//! Members that cannot reach each other on the peer port.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use jiff::SignedDuration;
use mgsift_engine::{
    Analyzer, Area, Cluster, Description, Draft, Layer, Needs, Persistence, Risk, Role, Severity,
    Sighting, Verdict, Watch,
};

use super::members::{self, Member};
use super::{COMPONENT, in_member_logs, service};

static UNREACHABLE: LazyLock<Watch> = LazyLock::new(|| {
    in_member_logs(concat!(
        r"(?:prober detected unhealthy status|failed to reach the peer ?URL",
        r"|dropped internal Raft message|health check for peer)",
        r#"(?:(?:.*?remote-(?:peer|member)-id": ?"|.*? of member | to | )(?P<peer>[0-9a-f]{12,16})\b)?"#,
        r#"(?:.*(?P<error>connection refused|i/o timeout|no route to host|tls: [a-z ]+|x509: [a-z ]+))?"#,
    ))
    .keyed_by(&["peer"])
});

/// A member is away for about a minute on a new revision. Its peers probe it every 5 s.
const OUTLASTS_RESTART: Persistence<'_> = Persistence {
    count: 10,
    span: SignedDuration::from_mins(5),
    ..Persistence::USUAL
};

pub(super) struct PeerUnreachable;

impl Analyzer for PeerUnreachable {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "etcd-peer-unreachable",
            title: "etcd members cannot reach a peer",
            area: Area::ETCD,
            severity: Severity::Error,
            role: Role::Cause,
            layer: Some(Layer::Etcd),
            component: Some(COMPONENT),
            explanation: "A member that its peers cannot reach on port 2380 falls behind, or \
                calls elections. Timeouts between running masters point to a \
                firewall, a route or the MTU; a refused connection means that the \
                peer is not running. Every restart of a member causes a minute or so \
                of these lines.",
            remedy: "Allow TCP 2379 and 2380 between all masters in both directions, and \
                check the link for loss and for its MTU.",
            risk: Risk::Disruptive,
            references: vec![
                "etcd-io/etcd server/etcdserver/api/rafthttp/probing_status.go",
                "etcd-io/etcd server/etcdserver/cluster_util.go",
            ],
        }
    }

    fn needs(&self) -> Needs {
        Needs::watching(&[&UNREACHABLE])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster.require_watched(&UNREACHABLE)?;
        let mut sightings = cluster.sightings(&UNREACHABLE);
        // Past spells are left out: every reboot of a master makes one.
        sightings.retain(goes_on);
        let culprit = odd_one_out(cluster, &sightings);
        let subject = members::naming(&culprit);
        let title = match culprit {
            Some(_) => format!("{subject} is cut off from its peers"),
            None => "An etcd member cannot reach its peer".into(),
        };
        let draft = Draft::new(subject, title).concerns(service());
        let Some(draft) = draft.seen(&sightings, &OUTLASTS_RESTART, "the peer does not answer")
        else {
            return Ok(Vec::new());
        };
        let refused = sightings
            .iter()
            .all(|sighting| sighting.capture("error") == "connection refused");
        let down = refused
            || culprit
                .as_ref()
                .is_some_and(|member| member.has_unready_node(cluster));
        Ok(vec![match (culprit, down) {
            (Some(member), true) => echo_of(cluster, &member, draft),
            (Some(member), false) => on_the_path(&sightings, draft).suspects(member.node()),
            (None, true) => draft.breaks(service()).risk(Risk::ReadOnly).remedy(
                "A refusal means that the peer is not running. Find it with `oc -n openshift-etcd \
                 get pods -l app=etcd -o wide`, and read its log.",
            ),
            (None, false) => on_the_path(&sightings, draft),
        }])
    }
}

/// A handshake that fails proves that the port is open.
fn on_the_path(sightings: &[Sighting<'_>], draft: Draft) -> Draft {
    let is_handshake = |sighting: &Sighting<'_>| {
        let error = sighting.capture("error");
        error.starts_with("tls: ") || error.starts_with("x509: ")
    };
    let draft = draft.breaks(service());
    match sightings.iter().any(is_handshake) {
        true => draft.risk(Risk::ReadOnly).remedy(
            "The port is open, and a peer certificate is rejected. Compare the masters' clocks, and \
             their addresses and the date with the etcd-peer certificates in `oc -n openshift-etcd \
             get secrets`. `oc describe clusteroperator etcd` says why the operator renews none.",
        ),
        false => draft,
    }
}

/// Separate restarts, minutes apart, must not add up to one outage.
fn goes_on(sighting: &Sighting<'_>) -> bool {
    let unbroken = sighting.times().bursts(SignedDuration::from_mins(2)).pop();
    let lasted = unbroken.is_some_and(|run| run.length() >= OUTLASTS_RESTART.span);
    sighting.standing(&OUTLASTS_RESTART).is_active() && (lasted || sighting.speaker().is_none())
}

/// The member at an end of the most broken links. One that is cut off blames all the others.
fn odd_one_out(cluster: &Cluster<'_>, sightings: &[Sighting<'_>]) -> Option<Member> {
    let mut links: BTreeMap<Member, (usize, usize)> = BTreeMap::new();
    for sighting in sightings {
        if let Some(member) = Member::speaking(sighting) {
            links.entry(member).or_default().0 += 1;
        }
        if let Some(peer) = peer_in(cluster, sighting) {
            links.entry(peer).or_default().1 += 1;
        }
    }
    let most = links
        .into_iter()
        .max_by_key(|(_, (blames, blamed))| (blames + blamed, *blamed));
    most.map(|(member, _)| member)
}

fn peer_in(cluster: &Cluster<'_>, sighting: &Sighting<'_>) -> Option<Member> {
    let id = sighting.capture("peer");
    let listed = u64::from_str_radix(id, 16)
        .ok()
        .and_then(|id| Member::with_id(cluster, id));
    listed
        .or_else(|| Some(Member::at(cluster, members::peer_host_in(sighting.text())?)))
        .or_else(|| (!id.is_empty()).then(|| Member::named(id)))
}

/// The network is not at fault when the peer is not running.
fn echo_of(cluster: &Cluster<'_>, member: &Member, draft: Draft) -> Draft {
    let draft = draft
        .title(format!(
            "{} does not answer its peers",
            members::naming([member])
        ))
        .role(Role::Symptom)
        .risk(Risk::ReadOnly)
        .remedy(format!(
            "Find out why it is not running: check its node, and read `{}`.",
            member.log_command()
        ));
    member
        .suspected_by(draft)
        .suspects_all(member.endpoints(cluster))
}
