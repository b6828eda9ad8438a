//! Operators in general.

mod fatal;
mod leader_for_life_stuck;
mod leader_lease_lost;
mod leader_lock;
mod leader_lock_denied;
mod leases;
mod next_step;
mod panic;
mod pasted_conditions;
mod reported;
mod unhealthy;
mod unrecognised;

use mgsift_engine::Analyzer;

pub(crate) const ANALYZERS: &[&dyn Analyzer] = &[
    &fatal::FatalMessage,
    &leader_for_life_stuck::LeaderForLifeStuck,
    &leader_lease_lost::LeaderLeaseLost,
    &leader_lock::LeaderElectionLock,
    &leader_lock_denied::LeaderLockDenied,
    &panic::ProcessPanic,
    &unhealthy::UnhealthyOperator(reported::Trouble::Degraded),
    &unhealthy::UnhealthyOperator(reported::Trouble::Unavailable),
    &unrecognised::UnrecognisedError,
];
