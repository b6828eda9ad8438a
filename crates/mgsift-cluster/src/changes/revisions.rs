//! The changes that controllers keep on record: revisions, rendered configurations and updates.

use mgsift_diagnosis::Action;
use mgsift_index::{Kind, Object, kinds, time_of};

use super::Change;
use super::fields::{Content, Version};
use crate::{Model, ObjectId, history};

static CONTROLLER_REVISION: Kind = Kind::new("apps", "ControllerRevision");
/// The kind of each operator of static pods, and the namespace that holds their revisions.
const STATIC_PODS: [(&str, &str); 4] = [
    ("Etcd", "openshift-etcd"),
    ("KubeAPIServer", "openshift-kube-apiserver"),
    ("KubeControllerManager", "openshift-kube-controller-manager"),
    ("KubeScheduler", "openshift-kube-scheduler"),
];

impl<'a> Model<'a> {
    pub(super) fn revision_changes(&self, object: &'a Object) -> Vec<Change<'a>> {
        let (kind, id) = (object.kind(), ObjectId::from(object));
        let owned = |kind: &Kind| {
            let all = self.index.objects_in(kind, object.namespace()).iter();
            let is_own = |it: &&Object| {
                it.owners()
                    .any(|owner| owner.uid == object.uid() && owner.name == object.name())
            };
            Vec::from_iter(all.filter(is_own))
        };
        if *kind == kinds::DEPLOYMENT {
            successions(&id, &self.revisions(object), "", |set| {
                let number = set
                    .annotation("deployment.kubernetes.io/revision")
                    .as_str()?;
                Some(format!("revision {number}"))
            })
        } else if *kind == kinds::DAEMON_SET || *kind == kinds::STATEFUL_SET {
            let mut revisions = owned(&CONTROLLER_REVISION);
            revisions.sort_by_key(|it| it.at("revision").as_u64());
            successions(&id, &revisions, "/data", |it| {
                Some(format!("revision {}", it.at("revision").as_u64()?))
            })
        } else if *kind == kinds::MACHINE_CONFIG_POOL {
            let mut rendered = owned(&kinds::MACHINE_CONFIG);
            rendered.sort_by_key(|it| it.created_at());
            successions(&id, &rendered, "", |it| Some(it.name().into()))
        } else if *kind == kinds::CLUSTER_VERSION {
            cluster_updates(object)
        } else if *kind == kinds::CLUSTER_SERVICE_VERSION {
            Vec::from_iter(add_on_update(object))
        } else if *kind == kinds::CLUSTER_OPERATOR {
            self.operator_updates(&id)
        } else {
            let is_it = |(name, _): &&(&str, &str)| {
                (kind.group(), kind.name()) == ("operator.openshift.io", name)
            };
            let home = STATIC_PODS.iter().find(is_it);
            home.map_or(Vec::new(), |(_, home)| self.static_pod_revisions(&id, home))
        }
    }

    /// A revision is a ConfigMap `revision-status-N`, and a copy `NAME-N` of each that it uses.
    fn static_pod_revisions(&self, id: &ObjectId, namespace: &str) -> Vec<Change<'a>> {
        let maps = self.index.objects_in(&kinds::CONFIG_MAP, namespace);
        let revision = |status: &'a Object| {
            let number: u64 = status
                .name()
                .strip_prefix("revision-status-")?
                .parse()
                .ok()?;
            let (ending, earlier) = (format!("-{number}"), number.checked_sub(1)?);
            let pair = |map: &'a Object| {
                let stem = map.name().strip_suffix(&ending)?;
                let name = format!("{stem}-{earlier}");
                let before = maps.iter().find(|it| it.name() == name)?;
                (stem != "revision-status").then_some((stem, before, map))
            };
            let mut change = revealed_by(status, id, Action::RolledOut)?;
            change.remark = Some(match status.at("data.reason").as_str() {
                Some(reason) => format!("revision {number}, as {}", first_clause(reason)),
                None => format!("revision {number}"),
            });
            change.content = Content::Copies(maps.iter().filter_map(pair).collect());
            Some(change)
        };
        maps.iter().filter_map(revision).collect()
    }

    /// Events last only some hours, but an operator's status keeps no history of its versions.
    fn operator_updates(&self, id: &ObjectId) -> Vec<Change<'a>> {
        let opening = format!("clusteroperator/{} version \"operator\" changed ", id.name);
        let events = self.index.events();
        let updates = events.filter(|event| event.reason() == "OperatorVersionChanged");
        let update = updates.filter_map(|event| {
            let versions = event.text().strip_prefix(&opening)?;
            let time = event
                .last_time()
                .filter(|_| !versions.starts_with("from \"\""))?;
            let mut change = Change::new(time, id.clone(), Action::Updated, event.message());
            change.remark = Some(versions.replace('"', ""));
            Some(change)
        });
        update.collect()
    }
}

/// A change for each revision but the first. `pointer` leads to what holds its `spec`.
fn successions<'a>(
    id: &ObjectId,
    revisions: &[&'a Object],
    pointer: &'static str,
    remark: impl Fn(&Object) -> Option<String>,
) -> Vec<Change<'a>> {
    let succession = |pair: &[&'a Object]| {
        let (before, after) = (pair[0], pair[1]);
        // A roll-back reuses an old revision, whose creation is not when it came back.
        (before.created_at() <= after.created_at()).then_some(())?;
        let mut change = revealed_by(after, id, Action::RolledOut)?;
        change.remark = remark(after);
        if !before.is_partial() && !after.is_partial() {
            let [before, after] = [before, after].map(|it| Version::Revision(it, pointer));
            change.content = Content::Between(before, after);
        }
        Some(change)
    };
    revisions.windows(2).filter_map(succession).collect()
}

/// The change that the creation of `witness` reveals.
fn revealed_by<'a>(witness: &Object, id: &ObjectId, action: Action) -> Option<Change<'a>> {
    let field = witness.at("metadata.creationTimestamp");
    Some(Change::new(
        witness.created_at()?,
        id.clone(),
        action,
        field,
    ))
}

fn cluster_updates<'a>(cluster_version: &Object) -> Vec<Change<'a>> {
    let update = |pair: &[history::Rollout<'_>]| {
        let (new, old) = (pair[0], pair[1]);
        let time = time_of(new.started)?;
        let mut change = Change::new(time, cluster_version.into(), Action::Updated, new.started);
        change.remark = Some(format!(
            "from {} to {}",
            old.version.str(),
            new.version.str()
        ));
        Some(change)
    };
    let rollouts = history::of(cluster_version);
    rollouts.windows(2).filter_map(update).collect()
}

fn add_on_update<'a>(csv: &Object) -> Option<Change<'a>> {
    (csv.at("status.reason").str() != "Copied").then_some(())?;
    let replaced = csv.at("spec.replaces").as_str()?;
    let mut change = revealed_by(csv, &csv.into(), Action::Updated)?;
    // A first install names a predecessor too.
    change.remark = Some(format!("installed as the successor of {replaced}"));
    Some(change)
}

fn first_clause(text: &str) -> &str {
    text.split([',', '\n']).next().unwrap_or_default()
}
