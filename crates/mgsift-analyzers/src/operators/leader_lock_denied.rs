//! A controller that may not read or write the lock that it must hold to work.

use mgsift_engine::{
    Analyzer, Area, Cluster, Description, Draft, Needs, Persistence, Risk, Role, Severity, Verdict,
};
use mgsift_index::rbac::Target;

use super::leases::ACQUIRED;
use crate::auth::denial::{self, DENIED, Denial, Matter};

pub(super) struct LeaderLockDenied;

impl Analyzer for LeaderLockDenied {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "leader-lock-denied",
            title: "A controller is denied its leader lock",
            area: Area::OPERATORS,
            severity: Severity::Error,
            role: Role::Cause,
            layer: None,
            component: None,
            explanation: "A controller does nothing until it holds its Lease, ConfigMap or Endpoints lock. When RBAC denies it the lock, its pod stays Running and Ready while everything that it manages goes stale. This often follows a new build that locks on Leases under a role that was written for ConfigMaps. It is harmless once the controller logs that it acquired the lease.",
            remedy: "Grant the controller get, create and update on its lock, unless it is part of the platform, whose operators restore its roles.",
            risk: Risk::Disruptive,
            references: vec![
                "https://github.com/kubernetes/client-go/blob/master/tools/leaderelection/leaderelection.go",
            ],
        }
    }

    fn needs(&self) -> Needs {
        denial::needs().watch(&ACQUIRED)
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster.require_watched(&DENIED)?;
        let persistence = Persistence {
            recovered_by: Some(&ACQUIRED),
            ..Persistence::USUAL
        };
        let denials = denial::denials(cluster);
        let users = denial::by_user(denials.iter().filter(|it| it.matter == Matter::LeaderLock));
        let judge = |group: &Vec<&Denial<'_>>| {
            let found = denial::judge(cluster, draft, group, &persistence)?;
            if !found.is_active() {
                return Some(found);
            }
            // The pod looks well, and does no work.
            let idle = group.iter().filter_map(|denial| denial.sighting.workload());
            Some(found.severity(Severity::Error).breaks_all(idle))
        };
        Ok(users.iter().filter_map(judge).collect())
    }
}

fn draft(denials: &[&Denial<'_>]) -> Draft {
    let first = denials[0];
    let account = denial::account(&first.user);
    let name = denials
        .iter()
        .find_map(|denial| match &denial.request.target {
            Target::Resource(lock) if !lock.name.is_empty() => Some(format!(" {}", lock.name)),
            _ => None,
        });
    let title = format!(
        "{account} cannot take its leader lock{}: it is not allowed to {}",
        name.unwrap_or_default(),
        first.permission()
    );
    let remedy = denial::platform_remedy(&first.user).unwrap_or_else(|| {
        format!(
            "Grant it the lock with {}.",
            denial::grant_commands(first, "get,create,update")
        )
    });
    Draft::new(&account, title).remedy(remedy)
}
