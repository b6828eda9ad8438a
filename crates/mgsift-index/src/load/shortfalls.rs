//! Signs that the collection itself failed or was partial.

use std::sync::LazyLock;

use crate::{Index, Layout, LogOrigin, Watch, kinds};

/// Every gather logs harmless errors about types that the cluster lacks, so only these count.
static FAILURE: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(
        "(?<failure>unable to retrieve served resources|gather did not start|gather never finished\
         |gather output not downloaded|error running must-gather collection\
         |exceeds the volume percentage|Falling back to `?oc adm inspect)",
    )
});

pub(super) fn watch() -> Watch {
    FAILURE.clone()
}

/// Where its watch stands among sorted ones.
pub(super) fn position_in(watches: &[Watch]) -> Option<usize> {
    watches.binary_search(&FAILURE).ok()
}

pub(super) fn failed_command(file_name: &str) -> String {
    format!("the command for {file_name} failed")
}

pub(super) fn find(index: &Index) -> Vec<String> {
    let collector_logs = index
        .logs()
        .iter()
        .filter(|log| log.origin == LogOrigin::Collector);
    let reported = collector_logs
        .flat_map(|log| &log.scan.tallies)
        .flat_map(|tally| &tally.subject);
    let mut found: Vec<String> = reported
        .map(|failure| format!("the collector reported \"{failure}\""))
        .collect();
    if index.layouts().any(|layout| layout == Layout::MustGather) {
        let operators = index.objects(&kinds::CLUSTER_OPERATOR);
        let in_fallback =
            |path: &str| path.contains("must-gather") && path.contains("/inspect.local.");
        if !operators.is_empty()
            && operators
                .iter()
                .all(|operator| in_fallback(&operator.source().path))
        {
            found.push("the gather failed, and only its `oc adm inspect` fallback ran".into());
        }
    }
    let inspected = index
        .layouts()
        .any(|layout| matches!(layout, Layout::MustGather | Layout::Inspect));
    if index
        .layouts()
        .all(|layout| matches!(layout, Layout::Text | Layout::InstallerLog))
        && index.layouts().next().is_some()
        && index.kinds().next().is_none()
    {
        found.push("no resources, so a check passes if its message is not in the text".into());
    }
    if index.layouts().eq([Layout::Sosreport]) {
        found.push("only a node's own logs, so the checks saw nothing of the cluster".into());
    }
    let has_pods = !index.objects(&kinds::POD).is_empty();
    if index.layouts().eq([Layout::Resources])
        && index.retains(&kinds::POD)
        && !index.watches().is_empty()
        && !has_pods
        && index.events().len() == 0
        && index.logs().is_empty()
    {
        found.push("no pods, events or logs, so the checks saw only these resources".into());
    }
    if index.retains(&kinds::POD)
        && !index.has_collected(&kinds::POD)
        && index.layouts().any(|layout| layout == Layout::MustGather)
    {
        found.push("no pods were collected".into());
    }
    if inspected
        && has_pods
        && !index.watches().is_empty()
        && index.logs().iter().all(|log| log.container().is_none())
    {
        found.push("no pod logs were collected".into());
    }
    found
}
