//! Faults of CRI-O that leave its node ready.

use std::sync::LazyLock;

use mgsift_engine::{Area, Channel, Description, Layer, Risk, Role, Severity, Topic, Watch};

use super::reported::{NodeFault, Sign};

const CHANNELS: &[Channel] = &[Channel::Statuses, Channel::Events, Channel::Journals];

pub(super) static OVERLOADED: NodeFault = NodeFault {
    description: Description {
        id: "runtime-overloaded",
        title: "CRI-O cannot create containers in time",
        area: Area::NODES,
        severity: Severity::Error,
        role: Role::Cause,
        layer: Some(Layer::Nodes),
        component: Some("Node / CRI-O"),
        explanation: "The kubelet gives up on a request and repeats it while CRI-O still works on the first, so pods hang in ContainerCreating. A slow disk, relabelling of a large volume or a slow network plug-in is the usual reason. A brief spell after a reboot is harmless.",
        remedy: "Reduce the node's I/O load, and check its network plug-in.",
        risk: Risk::Disruptive,
        references: Vec::new(),
    },
    watch: LazyLock::new(|| {
        Watch::new(r"name is reserved|may be retrying requests that are timing out in CRI-O due to system load(?:\. Currently at stage [a-z ]+)?").on(CHANNELS)
    }),
    sign: Sign::None,
    references: &[
        "cri-o/cri-o server/utils.go",
        "cri-o/cri-o internal/registrar/registrar.go",
    ],
    predicate: "CRI-O cannot create containers in time",
    label: "the first attempt is still running",
    remedy: |node| {
        format!(
            "Find the stage at which it waits: `oc adm node-logs {node} -u crio`. For storage or volumes, reduce the node's I/O load; for the sandbox network, read the log of the node's ovnkube-node or sdn pod."
        )
    },
    suspects: |_, node| vec![Topic::NodeNetwork(node.into())],
};

pub(super) static STORAGE_CORRUPT: NodeFault = NodeFault {
    description: Description {
        id: "container-storage-corrupt",
        title: "A node's container storage is damaged",
        area: Area::NODES,
        severity: Severity::Error,
        role: Role::Cause,
        layer: Some(Layer::Nodes),
        component: Some("Node / CRI-O"),
        explanation: "Image layers under /var/lib/containers are missing or half written, usually after a power loss or a full disk. Containers that need them cannot be created on that node, and it does not mend itself.",
        remedy: "Wipe the node's container storage only if it can be drained and can pull all its images again.",
        risk: Risk::Destructive,
        references: Vec::new(),
    },
    watch: LazyLock::new(|| {
        Watch::new(r"layer not known|readlink /var/lib/containers/storage/overlay\S*: (?:invalid argument|no such file or directory)|recreating the missing symlinks: |can't stat lower layer \S+: ").on(CHANNELS)
    }),
    sign: Sign::None,
    references: &[
        "containers/storage drivers/overlay/overlay.go",
        "containers/storage types/errors.go",
        "openshift/openshift-docs modules/cleaning-crio-storage.adoc",
    ],
    predicate: "Container storage is damaged",
    label: "an image layer is lost",
    remedy: |node| {
        format!(
            "Wipe the storage only if the node can pull all its images again, its pods' emptyDir data can be lost, and, on a master, the other etcd members are healthy. Take one node at a time. Run `oc adm drain {node} --ignore-daemonsets --delete-emptydir-data`. On the node, run `systemctl stop kubelet`, remove its pods with crictl, those on the host network last, and run `systemctl stop crio`, `crio wipe -f` and `systemctl start crio kubelet`. Then uncordon it."
        )
    },
    suspects: |_, _| Vec::new(),
};
