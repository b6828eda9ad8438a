//! Nodes that run out of disk, memory or process IDs.

use std::sync::LazyLock;

use mgsift_engine::{Area, Channel, Description, Layer, Risk, Role, Severity, Watch};

use super::reported::{NodeFault, Sign};

const CHANNELS: &[Channel] = &[Channel::Events, Channel::Journals];

pub(super) static DISK: NodeFault = NodeFault {
    description: Description {
        id: "disk-pressure",
        title: "A node is short of disk space",
        area: Area::NODES,
        severity: Severity::Error,
        role: Role::Cause,
        layer: Some(Layer::Nodes),
        component: Some("Node / Kubelet"),
        explanation: "The disk that holds /var is nearly full, so the kubelet taints the node, evicts pods and fails to pull images. It is a warning while only image garbage collection fails. Old evicted pods are harmless once DiskPressure is false.",
        remedy: "Free or grow the node's disk.",
        risk: Risk::Disruptive,
        references: Vec::new(),
    },
    watch: LazyLock::new(|| {
        Watch::new(r"kubelet has disk pressure|was low on resource: (?:ephemeral-storage|inodes|nodefs|imagefs)|node ha[ds] conditions?: \[[\w ]*DiskPressure[\w ]*\]|taint \{node\.kubernetes\.io/disk-pressure|failed to garbage collect required amount of images|Failed to free sufficient space by deleting unused images").on(CHANNELS)
    }),
    sign: Sign::Pressure("DiskPressure"),
    references: &[
        "k8s.io/kubernetes/pkg/kubelet/nodestatus/setters.go",
        "k8s.io/kubernetes/pkg/kubelet/eviction/helpers.go",
        "k8s.io/kubernetes/pkg/kubelet/images/image_gc_manager.go",
        "openshift/runbooks alerts/cluster-monitoring-operator/NodeFilesystemSpaceFillingUp.md",
    ],
    predicate: "Disk space is running out",
    label: "the kubelet is short of disk",
    remedy: |node| {
        format!(
            "Find what fills the disk: `ssh core@{node} sudo du -xh -d 3 -t 1G /var`. The kubelet already drops unused images, so grow the disk, or limit the pods whose logs and emptyDir volumes fill it. Remove nothing by hand under /var/lib/etcd, /var/lib/kubelet or /var/lib/containers."
        )
    },
    suspects: |_, _| Vec::new(),
};

pub(super) static MEMORY: NodeFault = NodeFault {
    description: Description {
        id: "memory-pressure",
        title: "A node is short of memory",
        area: Area::NODES,
        severity: Severity::Error,
        role: Role::Cause,
        layer: Some(Layer::Nodes),
        component: Some("Node / Kubelet"),
        explanation: "The kubelet evicts pods and the kernel kills processes. The node may turn NotReady, and on a master etcd and the API become unstable. A single old event is harmless.",
        remedy: "Add memory, limit the pods that use it, or raise the system reservation.",
        risk: Risk::Disruptive,
        references: Vec::new(),
    },
    watch: LazyLock::new(|| {
        Watch::new(r"kubelet has insufficient memory available|System OOM encountered(?:, victim process: [^,\s]+)?|was low on resource: memory|node ha[ds] conditions?: \[[\w ]*MemoryPressure[\w ]*\]|taint \{node\.kubernetes\.io/memory-pressure").on(CHANNELS)
    }),
    sign: Sign::Pressure("MemoryPressure"),
    references: &[
        "k8s.io/kubernetes/pkg/kubelet/nodestatus/setters.go",
        "k8s.io/kubernetes/pkg/kubelet/eviction/helpers.go",
        "k8s.io/kubernetes/pkg/kubelet/oom/oom_watcher_linux.go",
        "openshift/runbooks alerts/machine-config-operator/SystemMemoryExceedsReservation.md",
    ],
    predicate: "Memory is running out",
    label: "the node is short of memory",
    remedy: |node| {
        format!(
            "Find what uses it: `oc describe node {node}` and `oc adm top pods -A --sort-by=memory`. Limit those pods, add memory, or set autoSizingReserved in a KubeletConfig, which reboots the pool's nodes."
        )
    },
    suspects: |_, _| Vec::new(),
};

pub(super) static PIDS: NodeFault = NodeFault {
    description: Description {
        id: "pid-pressure",
        title: "A node is short of process IDs",
        area: Area::NODES,
        severity: Severity::Error,
        role: Role::Cause,
        layer: Some(Layer::Nodes),
        component: Some("Node / Kubelet"),
        explanation: "Something leaks processes or threads, so the kubelet taints the node and evicts pods, and no program there can fork. It is harmless once PIDPressure is false.",
        remedy: "Stop what leaks processes, and set podPidsLimit.",
        risk: Risk::Disruptive,
        references: Vec::new(),
    },
    watch: LazyLock::new(|| {
        Watch::new(r"kubelet has insufficient PID available|was low on resource: pids|node ha[ds] conditions?: \[[\w ]*PIDPressure[\w ]*\]|taint \{node\.kubernetes\.io/pid-pressure").on(CHANNELS)
    }),
    sign: Sign::Pressure("PIDPressure"),
    references: &[
        "k8s.io/kubernetes/pkg/kubelet/nodestatus/setters.go",
        "k8s.io/kubernetes/pkg/kubelet/eviction/helpers.go",
    ],
    predicate: "Process IDs are running out",
    label: "the node is short of process IDs",
    remedy: |node| {
        format!(
            "Find the leak: `ssh core@{node} ps -eo nlwp,pid,comm --sort=-nlwp`. Restart that pod, and cap it with podPidsLimit in a KubeletConfig, which reboots the pool's nodes."
        )
    },
    suspects: |_, _| Vec::new(),
};
