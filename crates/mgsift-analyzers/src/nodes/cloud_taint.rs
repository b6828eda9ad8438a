//! `cloud-taint-uninitialized`

use jiff::SignedDuration;
use mgsift_cluster::nodes::taint;
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Draft, Facility, Layer, Needs, Object,
    Persistence, Risk, Role, Severity, Topic, Verdict, kinds,
};

use crate::names::named;
use crate::workloads::placement::{self, CLOUD_TAINT, Obstacle};

const JOINING: SignedDuration = SignedDuration::from_mins(10);

pub(super) struct CloudTaintUninitialized;

impl Analyzer for CloudTaintUninitialized {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "cloud-taint-uninitialized",
            title: "The cloud controller manager has not initialised a node",
            area: Area::NODES,
            severity: Severity::Error,
            role: Role::Symptom,
            layer: Some(Layer::Nodes),
            component: Some("Cloud Compute / Cloud Controller Manager"),
            explanation: "A new node keeps the taint node.cloudprovider.kubernetes.io/uninitialized until the cloud controller manager finds its instance. Until then nothing is scheduled there, and an install hangs. The first ten minutes of a node are normal.",
            remedy: "Find why the cloud controller manager cannot match the node to an instance, which is usually its credentials or the host name: `oc -n openshift-cloud-controller-manager logs -l infrastructure.openshift.io/cloud-controller-manager --tail=50`. Leave the taint, without which the node would never get its addresses and zone.",
            risk: Risk::ReadOnly,
            references: vec![
                "k8s.io/cloud-provider/controllers/node/node_controller.go",
                "openshift/cluster-cloud-controller-manager-operator pkg/cloud/common/resources.go",
            ],
        }
    }

    fn needs(&self) -> Needs {
        placement::needs()
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let refusals = placement::refusals(cluster);
        let blaming = refusals
            .iter()
            .filter(|refusal| refusal.blamed().obstacle == Obstacle::Uninitialized);
        let draft = match cluster.require(&kinds::NODE) {
            Ok(()) => on_nodes(cluster).map(|draft| {
                let first = blaming.clone().next();
                draft
                    .cite_all(first.and_then(|it| it.cite(Obstacle::Uninitialized)))
                    .breaks_all(blaming.filter_map(|it| it.sighting.speaker()))
            }),
            Err(missing) => {
                placement::require(cluster).map_err(|_| missing)?;
                let draft = Draft::new("A node", self.describe().title).grace(JOINING);
                placement::rest_on(draft, blaming, &Persistence::USUAL)
            }
        };
        // The node itself is not broken: the controller that should free it runs there.
        let linked = draft.map(|draft| {
            draft
                .breaks(Facility::Capacity)
                .breaks(Facility::AllNodes)
                .suspects(Topic::operator("cloud-controller-manager"))
        });
        Ok(linked.into_iter().collect())
    }
}

fn on_nodes(cluster: &Cluster<'_>) -> Option<Draft> {
    let is_new = |node: &Object| cluster.is_younger(node.created_at(), JOINING);
    let tainted: Vec<_> = cluster
        .objects(&kinds::NODE)
        .filter(|node| !is_new(node))
        .filter_map(|node| Some((node, taint(node, CLOUD_TAINT)?)))
        .collect();
    let names = named(tainted.iter().map(|(node, _)| *node));
    let draft = Draft::new(
        &names,
        format!("The cloud controller manager has not initialised {names}"),
    )
    .concerns(tainted.first()?.0)
    .since(
        tainted
            .iter()
            .filter_map(|(node, _)| node.created_at())
            .min(),
    );
    let citations = tainted
        .iter()
        .take(3)
        .map(|(_, taint)| Citation::field(taint.get("key"), "this keeps pods off the node"));
    Some(draft.cite_all(citations))
}
