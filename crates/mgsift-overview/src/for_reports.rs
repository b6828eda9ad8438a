//! The overview as a part of a report.

use mgsift_cluster::etcd::{listed_members, probes};
use mgsift_diagnosis::sheet::Sheet;
use mgsift_diagnosis::wording::listed;
use mgsift_diagnosis::{Overview, Report, Share};
use mgsift_index::{Index, Kind, Needs, Object, kinds};

use crate::setting::Collection;
use crate::status::release::channel;
use crate::status::{Network, Platform, Proxy, Update};
use crate::{alerts, etcd, status, upgrade};

const NAMED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// The opening lines. They read no pod and no log, so they cost next to nothing.
    Brief,
    /// Also the sheets of `status`, `etcd`, `alerts` and `upgrade-check`.
    Whole,
}

impl Extent {
    /// What it needs beyond what any diagnosis keeps.
    pub fn needs(self) -> Needs {
        match self {
            Self::Brief => Needs::default(),
            Self::Whole => status::needs().and(upgrade::needs()),
        }
    }
}

/// Adds the overview to a diagnosis of `index`, which must not be redacted yet.
pub fn add(report: &mut Report, index: &Index, extent: Extent) {
    report.overview = brief(index, report);
    if extent == Extent::Whole {
        report.sheets = sheets(index, report);
    }
}

fn brief(index: &Index, report: &Report) -> Option<Overview> {
    let version = index.get(&kinds::CLUSTER_VERSION, "", "version");
    let nodes = share(index, &kinds::NODE, "Ready");
    let operators = share(index, &kinds::CLUSTER_OPERATOR, "Available");
    // A few objects that someone picked out are no cluster.
    let is_listed = [nodes, operators].iter().flatten().any(|it| it.is_complete);
    if version.is_none() && !is_listed {
        return None;
    }
    let that_are = |condition| {
        let all = index.objects(&kinds::CLUSTER_OPERATOR).iter();
        all.filter(move |it| it.true_condition(condition).is_some())
    };
    let progressing = Vec::from_iter(that_are("Progressing").map(Object::name));
    let progressing = match progressing[..] {
        [] => None,
        [name] => Some(format!("operator {name} is progressing")),
        _ => Some(format!(
            "operators {} are progressing",
            listed(progressing, NAMED)
        )),
    };
    let update = version.zip(report.cluster.update.clone());
    let update =
        update.map(|(version, it)| Update::read(index, version, it, Collection::of(index)));
    let pools = index.objects(&kinds::MACHINE_CONFIG_POOL).iter();
    Some(Overview {
        channel: version.and_then(channel),
        network_type: Network::read(index).and_then(|it| it.kind),
        topology: Platform::read(index).and_then(|it| it.topology),
        has_proxy: Proxy::read(index).map(|it| it.is_set()),
        nodes,
        operators,
        degraded_operators: that_are("Degraded").count(),
        etcd_members: etcd_members(index),
        firing_alerts: alerts::count_firing(index),
        in_motion: (update.map(updating).into_iter())
            .chain(progressing)
            .chain(pools.filter_map(rolling).take(NAMED))
            .collect(),
    })
}

fn share(index: &Index, kind: &Kind, condition: &str) -> Option<Share> {
    let all = index.objects(kind);
    let is_told = !all.is_empty() && all.iter().any(|it| it.condition(condition).is_some());
    let is_complete = is_told && index.completeness(kind, "").is_some();
    // A bundle holds what its findings cite, which is no sample of the cluster.
    (is_complete || (is_told && !index.is_excerpt())).then(|| Share {
        well: all
            .iter()
            .filter_map(|it| it.true_condition(condition))
            .count(),
        collected: all.len(),
        is_complete,
    })
}

fn etcd_members(index: &Index) -> Option<Share> {
    let (asked, members) = (probes(index).count(), listed_members(index).count());
    (asked > 0).then(|| Share {
        well: probes(index).filter(|probe| probe.has_passed()).count(),
        collected: asked.max(members),
        is_complete: members > 0,
    })
}

fn updating(update: Update) -> String {
    let names = Some(&update.waiting_on).filter(|it| !it.is_empty());
    let state = match (update.percent, names.map(|it| listed(it, NAMED))) {
        (Some(percent), Some(names)) => format!("at {percent}%, waiting on {names}"),
        (Some(percent), None) => format!("at {percent}%"),
        (None, Some(names)) => format!("waiting on {names}"),
        (None, None) => "not complete".into(),
    };
    format!("the {} is {state}", update.direction)
}

fn rolling(pool: &Object) -> Option<String> {
    pool.true_condition("Updating")?;
    let count = |path| pool.at(path).as_u64();
    let counts = count("status.updatedMachineCount").zip(count("status.machineCount"));
    let counts = counts.map(|(done, all)| format!(" ({done}/{all} nodes done)"));
    Some(format!(
        "pool {} is updating{}",
        pool.name(),
        counts.unwrap_or_default()
    ))
}

fn sheets(index: &Index, report: &Report) -> Vec<Sheet> {
    let etcd = etcd::etcd(index, report);
    let etcd = (!etcd.facts.members.is_empty()).then(|| etcd.sheet());
    let alerts = alerts::alerts(index);
    let alerts = alerts.server.map(|_| alerts.sheet());
    let status = report.overview.is_some().then(|| {
        let mut sheet = status::status(index).sheet();
        // The report has the same heading.
        sheet.blocks.remove(0);
        sheet
    });
    let version = index.get(&kinds::CLUSTER_VERSION, "", "version");
    let upgrade = version.map(|_| upgrade::readiness(index, None).sheet());
    [status, etcd, alerts, upgrade]
        .into_iter()
        .flatten()
        .collect()
}
