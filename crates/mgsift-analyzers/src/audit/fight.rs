//! `controllers-fight`

use std::collections::BTreeMap;

use mgsift_audit::{Sign, Tally};
use mgsift_engine::wording::shell_word;
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Draft, ObjectId, Risk, Role, Severity, Verdict,
};

use super::{dated, how_often, lasts, tallies, user};

/// Beyond the exchanges that it takes to be counted at all.
const LEAST_WRITES: u64 = 10;
const LEAST_MINUTES: i64 = 3;

pub(super) struct ControllersFight;

impl Analyzer for ControllersFight {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "controllers-fight",
            title: "Two controllers keep overwriting one object",
            area: Area::OPERATORS,
            severity: Severity::Warning,
            role: Role::Cause,
            layer: None,
            component: None,
            explanation: "Two users write one object in turns for minutes, each within half a minute of the other. Usually each undoes the other, as when a GitOps tool manages a field that an operator or an autoscaler owns. What depends on the object restarts again and again, and etcd grows. Statuses and leases are not counted. It takes audit logs.",
            remedy: "Decide which of the two owns the fields, and make the other ignore them.",
            risk: Risk::Disruptive,
            references: Vec::new(),
        }
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let mut by_object: BTreeMap<ObjectId, Vec<&Tally>> = BTreeMap::new();
        for tally in tallies(cluster, Sign::Exchange)? {
            if lasts(tally, LEAST_WRITES, LEAST_MINUTES) {
                let object = cluster.model().target(&tally.last.request());
                by_object.entry(object).or_default().push(tally);
            }
        }
        let fights = by_object.into_iter().filter_map(|(object, sides)| {
            let [one, other] = *sides.first_chunk()?;
            let mut names = [one, other].map(|side| user(&side.last.request()));
            names.sort();
            let title = format!(
                "{} keep overwriting each other's changes to {object}",
                names.join(" and ")
            );
            let scope = match object.namespace.as_str() {
                "" => String::new(),
                namespace => format!(" -n {}", shell_word(namespace)),
            };
            let target = format!("{}/{}", one.last.request().resource, object.name);
            let draft =
                Draft::new(&object, title)
                    .cite_all([one, other].map(|it| {
                        Citation::request(&it.last, format!("written {}", how_often(it)))
                    }))
                    .remedy(format!(
                        "See their writes: `mgsift changes {}{scope} --all`. {}",
                        shell_word(&target),
                        self.describe().remedy
                    ))
                    .concerns(object)
                    .follows_no_change();
            Some(dated(cluster, draft, one))
        });
        Ok(fights.collect())
    }
}
