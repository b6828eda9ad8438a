//! `evictions-refused`

use jiff::SignedDuration;
use mgsift_audit::{Sign, Tally};
use mgsift_engine::wording::{phrase, shell_word};
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Detail, Draft, Facility, Layer, ObjectId, Risk,
    Role, Severity, Topic, Verdict, kinds,
};

use super::{LONGEST_NAME, dated, how_often, lasts, length, tallies, user};

const LEAST_REFUSALS: u64 = 10;
const LEAST_MINUTES: i64 = 3;
/// A budget may rightly hold a pod for this long, while its replacement starts.
const PATIENCE: SignedDuration = SignedDuration::from_mins(15);
/// A drain retries every few seconds. What only tries now and then is waiting for nothing.
const LONGEST_RETRY: SignedDuration = SignedDuration::from_mins(2);

pub(super) struct EvictionsRefused;

impl Analyzer for EvictionsRefused {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "evictions-refused",
            title: "A disruption budget keeps refusing evictions",
            area: Area::MACHINE_CONFIG,
            severity: Severity::Warning,
            role: Role::Cause,
            layer: Some(Layer::Services),
            component: None,
            explanation: "Someone keeps trying to evict a pod, and a PodDisruptionBudget keeps refusing. The audit logs name both, even where the budget and the drain's own log were not collected. It is only noted for the first quarter of an hour, and while the attempts are rare, as a descheduler's are. It takes audit logs.",
            remedy: "See why the budget allows no disruption: `oc get poddisruptionbudgets -A`. Fix its unhealthy pod, add a replica, or relax it.",
            risk: Risk::Disruptive,
            references: vec!["k8s.io/kubectl/pkg/drain/drain.go"],
        }
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let refusals = tallies(cluster, Sign::EvictionRefused)?.iter();
        let lasting = refusals.filter(|it| lasts(it, LEAST_REFUSALS, LEAST_MINUTES));
        Ok(lasting.filter_map(|tally| draft(cluster, tally)).collect())
    }
}

fn draft(cluster: &Cluster<'_>, tally: &Tally) -> Option<Draft> {
    let request = tally.last.request();
    let name = request.refusing_budget()?;
    let budget = ObjectId::new(&kinds::POD_DISRUPTION_BUDGET, request.namespace, name);
    let pod = phrase(&request.name.text(), LONGEST_NAME);
    let title = format!(
        "{budget} keeps refusing {} the eviction of pod {pod}",
        user(&request)
    );
    let is_one_wait = tally.first.request().name == request.name
        && length(tally) >= PATIENCE
        && length(tally).div_f64(tally.count as f64) <= LONGEST_RETRY;
    let draft = Draft::new(&budget, title)
        .cite(Citation::request(&tally.last, format!("refused {}", how_often(tally))))
        .cite(Citation::request_field(&tally.last, name, "the budget that refuses"))
        .remedy(format!(
            "See why it allows no disruption: `oc describe poddisruptionbudget {} -n {}`. Fix its unhealthy pod, add a replica, or relax it.",
            shell_word(name),
            shell_word(request.namespace)
        ))
        .severity(if is_one_wait { Severity::Warning } else { Severity::Info })
        .detail(Detail::Restates)
        .concerns(budget)
        .suspects(Facility::Drains)
        .suspects(Topic::object(&kinds::POD, request.namespace, &request.name.text()));
    Some(dated(cluster, draft, tally))
}
