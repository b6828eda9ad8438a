//! A kernel that runs out of memory, locks up or crashes.

use std::sync::LazyLock;

use jiff::SignedDuration;
use mgsift_engine::wording::{listed, phrase};
use mgsift_engine::{
    Analyzer, Area, Cluster, Description, Detail, Draft, Layer, Needs, Persistence, Risk, Role,
    Severity, Sighting, Verdict, Watch, group_by,
};

use super::{Host, commonest, require_log, watch};

pub(in crate::nodes) struct KernelFault {
    description: Description<'static>,
    references: &'static [&'static str],
    /// Its capture `task` names a process.
    watch: LazyLock<Watch>,
    /// How many messages there must be, and how recent, while the node is up.
    count: u64,
    window: SignedDuration,
    /// Takes the node, the processes if any are named, and the newest message.
    title: fn(&str, Option<String>, &str) -> String,
    label: &'static str,
    /// Takes the node as a shell word.
    remedy: fn(&str) -> String,
}

const fn description(
    id: &'static str,
    title: &'static str,
    layer: Layer,
    explanation: &'static str,
    remedy: &'static str,
) -> Description<'static> {
    Description {
        id,
        title,
        area: Area::NODES,
        severity: Severity::Error,
        role: Role::Cause,
        layer: Some(layer),
        component: Some(match layer {
            Layer::Nodes => "Node / Kubelet",
            _ => "RHCOS",
        }),
        explanation,
        remedy,
        risk: Risk::ReadOnly,
        references: Vec::new(),
    }
}

pub(in crate::nodes) static OUT_OF_MEMORY: KernelFault = KernelFault {
    description: description(
        "kernel-oom-kill",
        "A node runs out of memory, and its kernel kills processes",
        Layer::Nodes,
        "The whole node had no memory left before the kubelet could evict anything, so the kernel killed processes, which may be the node's own services. A container that is killed at its own limit is another fault, and is left out here. A kill over an hour ago has passed, unless the node went down with it.",
        "Find what uses the node's memory. Limit it, add memory, or raise the system reservation.",
    ),
    references: &["torvalds/linux mm/oom_kill.c"],
    // A cgroup's kill has words before these.
    watch: LazyLock::new(|| {
        watch(
            r"(?:^|\] |kernel: )Out of memory(?: \(oom_kill_allocating_task\))?: Kill(?:ed)? process \d+ \((?<task>[^)]+)\)",
        )
    }),
    count: 1,
    window: SignedDuration::from_hours(1),
    title: |node, tasks, _| {
        let tasks = tasks.unwrap_or("processes".into());
        format!("The kernel killed {tasks} on {node}, which ran out of memory")
    },
    label: "the whole node had no memory left",
    remedy: |node| {
        format!(
            "The table of tasks before the cited line shows who held the memory. Compare requests with capacity in `oc describe node {node}`. Give the largest pods limits, or add memory."
        )
    },
};

pub(in crate::nodes) static LOCKUP: KernelFault = KernelFault {
    description: description(
        "kernel-lockup",
        "A node's kernel locks up",
        Layer::Infrastructure,
        "A processor made no progress for many seconds, or a task waited in the kernel for minutes. The usual causes are an overcommitted hypervisor, storage that does not answer, and a driver's bug. Probes time out, and the node may stop reporting. A single stall, as in a live migration, is harmless.",
        "Read the call trace after the message, and check the hypervisor and the storage.",
    ),
    references: &[
        "https://github.com/harvester/harvester/issues/564",
        "kubernetes/node-problem-detector config/kernel-monitor.json",
    ],
    watch: LazyLock::new(|| {
        watch(
            r"BUG: soft lockup - CPU#\d+ stuck for \d+s|Watchdog detected hard LOCKUP on cpu \d+|INFO: rcu_\w+ (?:self-)?detected stalls? on CPU|INFO: task (?<task>.{1,40}?):\d+ blocked for more than \d+ seconds",
        )
    }),
    count: 2,
    window: SignedDuration::from_hours(1),
    title: |node, tasks, _| match tasks {
        Some(tasks) => format!("The kernel of {node} has kept {tasks} blocked for minutes"),
        None => format!("Processors lock up on {node}"),
    },
    label: "the kernel made no progress",
    remedy: |node| {
        format!(
            "Read the call trace after the cited line, or with `oc adm node-logs {node}`. If it is in a file system or a block driver, check the storage. On a virtual machine, check the hypervisor for stolen time, snapshots and migrations."
        )
    },
};

pub(in crate::nodes) static CRASH: KernelFault = KernelFault {
    description: description(
        "kernel-crash",
        "A node's kernel crashes, or its hardware fails",
        Layer::Infrastructure,
        "The kernel panicked, hit one of its own bugs, or met a memory or processor error that the hardware could not correct. The node then reboots or hangs, or runs on in an unknown state. Corrected hardware errors and kernel warnings are harmless.",
        "Keep the call trace for the kernel's vendor, and check the hardware's event log.",
    ),
    references: &[
        "https://github.com/GoogleCloudPlatform/kubernetes-engine-samples/issues/138",
        "kubernetes/node-problem-detector config/kernel-monitor.json",
    ],
    watch: LazyLock::new(|| {
        watch(
            r"Kernel panic - not syncing: [^\n]+|BUG: (?:unable to handle (?:kernel|page fault)|kernel NULL pointer dereference)[^\n]*|kernel BUG at \S+|\[Hardware Error\]: event severity: fatal|mce: Uncorrected hardware memory error|EDAC MC\d+: \d+ UE [^\n(]*",
        )
    }),
    count: 1,
    window: SignedDuration::from_hours(24),
    title: |node, _, said| format!("The kernel of {node} has failed: {}", phrase(said, 120)),
    label: "the kernel cannot go on safely",
    remedy: |node| {
        format!(
            "Save the call trace after the cited line, and any dump in /var/crash on {node}, for the kernel's vendor. Check the machine's hardware event log, and which third-party modules the trace lists."
        )
    },
};

impl KernelFault {
    fn draft(
        &self,
        cluster: &Cluster<'_>,
        host: &Host<'_>,
        sightings: &[Sighting<'_>],
    ) -> Option<Draft> {
        let newest = sightings.iter().max_by_key(|it| it.last_time())?;
        let is_late = |it: &Sighting<'_>| {
            let times = newest.last_time().zip(it.last_time());
            times.is_none_or(|(newest, own)| newest.duration_since(own) <= self.window)
        };
        let late = Vec::from_iter(sightings.iter().copied().filter(is_late));
        let tasks = commonest(&late, "task");
        let tasks = (!tasks.is_empty()).then(|| phrase(&listed(tasks, 2), 100));
        // Each process has a tally of its own, so they repeat only taken together.
        let persistence = Persistence {
            count: if late.len() > 1 { 1 } else { self.count },
            window: self.window,
            ..Persistence::ONCE
        };
        let title = (self.title)(host.shown(), tasks, newest.matched());
        let draft = host.judge(cluster, title, sightings, persistence, self.label)?;
        Some(
            draft
                .detail(Detail::Underlies)
                .remedy((self.remedy)(&host.word())),
        )
    }
}

impl Analyzer for KernelFault {
    fn describe(&self) -> Description<'_> {
        Description {
            references: self.references.to_vec(),
            ..self.description.clone()
        }
    }

    fn needs(&self) -> Needs {
        Needs::default().watch(&self.watch)
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        require_log(cluster, &self.watch)?;
        let by_node = group_by(cluster.sightings(&self.watch), Sighting::node);
        let drafts = by_node.iter().filter_map(|(node, sightings)| {
            self.draft(cluster, &Host::new(cluster, *node), sightings)
        });
        Ok(drafts.collect())
    }
}
