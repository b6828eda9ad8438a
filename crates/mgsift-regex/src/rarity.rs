//! Guesses how rare some folded text is in logs. A wrong guess costs only time.

use std::sync::LazyLock;

use crate::fold;

/// What the logs of any cluster are full of.
const COMMON: &str = r#"0000-00-00T00:00:00.000000000Z I0000 00:00:00.000000       0 controller.go:000]
reflector.go:00] time="0000" level=info msg="" {"level":"info","ts":"","caller":"","msg":"" err=""
namespace="openshift-kube-apiserver" pod="openshift-cluster-operator" name: kind: type: reason:
failed to get the error: unable to list watch sync update create for with from is not found in
connection status message condition resource version container containerID namespaces/ pods/
config.openshift.io/v0 k0s.io/client-go github.com/ kubernetes apiserver authentication
https://00.000.0.00:0000/apis/ request response server service serviceaccount system: secret
configmap deployment machine network monitoring node manager cache caches starting started
successfully finished waiting syncing updated changed event object ObjectReference certificate
healthz check ready true false available progressing degraded reconcile reconciling etcd
image registry sha000: volume kubelet master worker installer revision default has been "#;

const SLOTS: usize = 1 << 15;
/// Text is judged by its runs of this many bytes.
const RUN: usize = 4;

static COMMON_RUNS: LazyLock<Vec<bool>> = LazyLock::new(|| {
    let folded: Vec<u8> = COMMON.bytes().map(fold).collect();
    let mut table = vec![false; SLOTS];
    for run in folded.array_windows() {
        table[slot(run)] = true;
    }
    table
});

/// Grows with length, and faster for unusual text.
pub fn of(text: &[u8]) -> i32 {
    runs(text).sum()
}

/// The rarity of each window of `width` bytes.
pub fn of_windows(text: &[u8], width: usize) -> Vec<i32> {
    let runs: Vec<i32> = runs(text).collect();
    runs.windows(width - RUN + 1)
        .map(|window| window.iter().sum())
        .collect()
}

fn runs(text: &[u8]) -> impl Iterator<Item = i32> {
    let common = &*COMMON_RUNS;
    text.array_windows()
        .map(|run| if common[slot(run)] { 1 } else { 4 })
}

fn slot(run: &[u8; RUN]) -> usize {
    (u32::from_le_bytes(*run).wrapping_mul(0x9e37_79b1) >> (32 - SLOTS.ilog2())) as usize
}
