//! The cloud controller manager, whose selector 4.11 changed on every provider.

use std::sync::LazyLock;

use mgsift_cluster::Selector;
use mgsift_cluster::history::{self, Rollout};
use mgsift_engine::{
    Analyzer, Area, Channel, Citation, Cluster, Description, Draft, Layer, Needs, Object, Release,
    Risk, Role, Severity, Topic, Verdict, Watch, kinds,
};

use super::draft::{self, Story};
use super::refusal::{self, CLOUD_CONTROLLER_NAMESPACE as NAMESPACE, Refusal};

const OPERATOR: &str = "cloud-controller-manager";
/// The release that added these labels to the selectors.
const RELABELLED: Release = Release::new(4, 11, 0);
const NEW_LABELS: &str = "infrastructure.openshift.io/cloud-";

/// A row of `oc get clusterversion`.
static PASTED_VERSIONS: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(r"(?<from>4\.\d+\.\S+)\s+(?:True|False)\s+True\s+\S+\s+(?:Working towards|Unable to apply) (?<to>4\.\d+\.[^\s:]+)")
        .on(&[Channel::Statuses])
});

pub(in crate::update) struct CcmDowngradeSelector;

impl Analyzer for CcmDowngradeSelector {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "ccm-downgrade-selector",
            title: "A downgrade cannot change the cloud controller manager's selector",
            area: Area::UPDATE,
            severity: Severity::Error,
            role: Role::Cause,
            layer: Some(Layer::Nodes),
            component: Some("Cloud Compute / Cloud Controller Manager"),
            explanation: "OpenShift 4.11 changed the selectors of the cloud controller managers, \
                and recreates them to do so. The operator of early 4.10 releases only updates \
                them, which the API refuses. So it goes Degraded, and a downgrade stops there. A \
                downgrade that has yet to reach the operator is a warning. It is harmless once the \
                workload has been recreated.",
            remedy: "Delete the workload in openshift-cloud-controller-manager only if its operator runs, and so creates it again.",
            risk: Risk::Destructive,
            references: vec!["https://bugzilla.redhat.com/show_bug.cgi?id=2099496"],
        }
    }

    fn needs(&self) -> Needs {
        refusal::needs().watch(&PASTED_VERSIONS)
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster.require_watched(&refusal::REFUSED)?;
        let downgrade = Downgrade::recorded(cluster).or_else(|| Downgrade::pasted(cluster));
        let refusals = refusal::find(cluster)
            .into_iter()
            .filter(Refusal::is_of_cloud_controller);
        let mut drafts: Vec<Draft> = refusals
            .filter_map(|refusal| refused(cluster, &refusal, downgrade.as_ref()))
            .collect();
        if let Some(downgrade) = downgrade.filter(|_| !drafts.iter().any(Draft::is_active)) {
            let ahead = downgrade.will_meet(cluster);
            drafts.extend(ahead.map(|workload| foreseen(workload, &downgrade)));
        }
        Ok(drafts)
    }
}

fn refused(
    cluster: &Cluster<'_>,
    refusal: &Refusal<'_>,
    downgrade: Option<&Downgrade>,
) -> Option<Draft> {
    let workload = format!("{} {}", refusal.kind, refusal.name);
    let story = match downgrade {
        Some(downgrade) => Story {
            title: format!("The downgrade cannot change the selector of {workload}"),
            asker: minor(downgrade.to),
            author: minor(downgrade.from),
            history: downgrade.evidence.clone(),
        },
        None => Story {
            title: format!("The operator cannot change the selector of {workload}"),
            asker: "the operator".into(),
            ..Story::plain(refusal)
        },
    };
    let mut draft = draft::of(cluster, refusal, &story)?;
    let asks_for_old = refusal.asked().is_some_and(|asked| !has_new_labels(&asked));
    if downgrade.is_none() && asks_for_old && refusal.namespace == NAMESPACE {
        draft = draft.note("It asks for a selector of 4.10, as it does in a downgrade from 4.11.");
    }
    Some(if draft.is_active() {
        draft.breaks(Topic::operator(OPERATOR))
    } else {
        draft
    })
}

fn foreseen(workload: &Object, downgrade: &Downgrade) -> Draft {
    let topic = Topic::from(workload);
    let title = format!(
        "The downgrade to 4.10 will meet a 4.11 selector on {} {}",
        workload.kind(),
        workload.name()
    );
    let draft = Draft::new(&topic, title)
        .severity(Severity::Warning)
        .cite(draft::cite_live(workload, "4.11 left this, and 4.10 asks for another"))
        .note("The operator of 4.10 releases built before 22 June 2022 cannot replace it, and stops the downgrade.")
        .remedy(format!("Act only if the cloud-controller-manager operator goes Degraded. {}", draft::remedy(&topic)));
    draft.cite_all(downgrade.evidence.iter().cloned())
}

/// A move to an earlier release that has not completed.
struct Downgrade {
    from: Release,
    to: Release,
    evidence: Vec<Citation>,
}

impl Downgrade {
    /// The later release counts even if it was abandoned half way: it may have left its selector.
    fn recorded(cluster: &Cluster<'_>) -> Option<Self> {
        let history = history::of(cluster.cluster_version()?);
        let (newest, older) = history
            .split_first()
            .filter(|(newest, _)| !newest.is_complete)?;
        let to = Release::parse(newest.version.str())?;
        let release = |entry: &Rollout<'_>| Release::parse(entry.version.str());
        let earlier = older
            .iter()
            .find(|it| release(it) > Some(to) || it.is_complete)?;
        Some(Self {
            from: release(earlier).filter(|from| *from > to)?,
            to,
            evidence: vec![
                Citation::field(newest.version, "the cluster is moving to this"),
                Citation::field(earlier.version, "from this later release"),
            ],
        })
    }

    fn pasted(cluster: &Cluster<'_>) -> Option<Self> {
        cluster.sightings(&PASTED_VERSIONS).iter().find_map(|row| {
            let (from, to) = (
                Release::parse(row.capture("from"))?,
                Release::parse(row.capture("to"))?,
            );
            (to < from).then(|| Self {
                from,
                to,
                evidence: vec![row.cite("the cluster is moving to an earlier release")],
            })
        })
    }

    /// The workloads with a 4.11 selector that the 4.10 operator has yet to reach.
    fn will_meet<'a>(&self, cluster: &Cluster<'a>) -> impl Iterator<Item = &'a Object> + use<'a> {
        let passed = cluster
            .get(&kinds::CLUSTER_OPERATOR, "", OPERATOR)
            .is_some_and(|operator| {
                let mut versions = operator.at("status.versions").items();
                versions.any(|entry| Release::parse(entry.get("version").str()) == Some(self.to))
                    && operator.true_condition("Degraded").is_none()
            });
        let exposed = self.to < RELABELLED && self.from >= RELABELLED && !passed;
        let index = cluster.index();
        [&kinds::DEPLOYMENT, &kinds::DAEMON_SET]
            .into_iter()
            .flat_map(move |kind| index.objects_in(kind, NAMESPACE))
            .filter(move |workload| {
                let selector = Selector::of(workload.at("spec.selector"));
                // 4.10 has no Power VS manager, so it leaves that one alone.
                exposed
                    && !workload.name().starts_with("powervs-")
                    && selector.is_some_and(|it| has_new_labels(&it))
            })
    }
}

fn has_new_labels(selector: &Selector<'_>) -> bool {
    let mut requirements = selector.requirements().iter();
    requirements.any(|it| it.key.starts_with(NEW_LABELS))
}

fn minor(release: Release) -> String {
    format!("{}.{}", release.major, release.minor)
}
