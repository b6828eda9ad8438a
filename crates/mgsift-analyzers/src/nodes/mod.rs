//! Nodes, kubelets and CRI-O.

mod cloud_taint;
mod cordon;
mod kernel;
mod kubelet;
mod pressure;
mod readiness;
mod reboots;
mod reported;
mod runtime;
mod together;

use mgsift_engine::Analyzer;

pub(crate) const ANALYZERS: &[&dyn Analyzer] = &[
    &cloud_taint::CloudTaintUninitialized,
    &cordon::NodeLeftCordoned,
    &kubelet::CNI_NOT_READY,
    &kubelet::PLEG_UNHEALTHY,
    &kubelet::RUNTIME_DOWN,
    &pressure::DISK,
    &pressure::MEMORY,
    &pressure::PIDS,
    &readiness::NodeNotReady,
    &readiness::NodeUnreachable,
    &runtime::OVERLOADED,
    &runtime::STORAGE_CORRUPT,
    &kernel::CRASH,
    &kernel::DiskErrors,
    &kernel::LOCKUP,
    &kernel::OUT_OF_MEMORY,
    &reboots::UnplannedReboot,
];
