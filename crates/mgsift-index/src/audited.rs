//! What the audit logs cover, and so what they can prove.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};
use mgsift_audit::{Audit, Class, Coverage, Line, server_of};

use crate::{Index, Kind, kinds};

/// Logs are downloaded one after another, and before or after the objects.
const COLLECTION_GAP: SignedDuration = SignedDuration::from_mins(5);
/// An API server logs its own lease every few seconds, so a longer silence is a missing file.
const LONGEST_SILENCE: SignedDuration = SignedDuration::from_mins(2);

impl Index {
    /// It is empty unless the [needs](crate::Needs::audit) asked for it.
    pub fn audit(&self) -> &Audit {
        &self.audit
    }

    /// Whether a log of the Kubernetes API server is among them, and not only the OAuth server's.
    pub fn has_api_audit_logs(&self) -> bool {
        !self.audit_files_by_host().is_empty()
    }

    /// The time in which every API server's log has the writes of people and pipelines.
    pub fn audited_period(&self) -> Option<(Timestamp, Timestamp)> {
        self.period_of(&self.audit)
    }

    /// The same for another reading of these audit logs.
    pub fn period_of(&self, audit: &Audit) -> Option<(Timestamp, Timestamp)> {
        let (first, last) = audit.period()?;
        let hosts = self.audit_files_by_host().into_values();
        let starts = hosts.filter_map(|files| Some(files.first()?.period?.0));
        let start = starts.chain(audit.horizon(Class::Pipeline)).max();
        Some((start.unwrap_or(first), last))
    }

    /// The deletion of an object, if the logs of all API servers show that nobody created it again.
    pub(crate) fn audited_removal(
        &self,
        kind: &Kind,
        namespace: &str,
        name: &str,
    ) -> Option<&Line> {
        self.audit.period()?;
        let (audit, plural) = (&self.audit, kind.plural());
        let line = audit.last_removal(kind.group(), &plural, namespace, name)?;
        let clock = self.clock.filter(|clock| line.time <= clock.began)?;
        let hosts = self.audit_files_by_host();
        let is_whole = |files: &Vec<&Coverage>| {
            let mut reached = line.time;
            for (file, (first, last)) in files.iter().filter_map(|it| Some((it, it.period?))) {
                let is_damaged = file.loss.is_some() && last >= line.time;
                if is_damaged || first.duration_since(reached) > LONGEST_SILENCE {
                    return false;
                }
                reached = reached.max(last);
            }
            clock.began.duration_since(reached) <= COLLECTION_GAP
        };
        let mut masters = self.objects(&kinds::NODE).iter().filter(|node| {
            let has_role = |role| {
                node.label(&format!("node-role.kubernetes.io/{role}"))
                    .exists()
            };
            has_role("master") || has_role("control-plane")
        });
        // A lone file may be that of one server among several.
        let is_gathered = !hosts.is_empty() && !hosts.contains_key("");
        (is_gathered
            && self.retains(kind)
            && !self.lost_members
            && !self.is_excerpt()
            && hosts.values().all(is_whole)
            && masters.all(|node| hosts.contains_key(node.name())))
        .then_some(line)
    }

    /// The files of the Kubernetes API servers, oldest first, by the node in their names.
    fn audit_files_by_host(&self) -> BTreeMap<&str, Vec<&Coverage>> {
        let mut hosts: BTreeMap<&str, Vec<&Coverage>> = BTreeMap::new();
        for file in self.audit.files().iter().filter(|it| it.period.is_some()) {
            let name = file.source.path.rsplit('/').next().unwrap_or_default();
            let host = match server_of(&file.source) {
                Some("kube-apiserver") => name.rsplit_once("-audit").unwrap_or_default().0,
                Some(_) => continue,
                None => "",
            };
            hosts.entry(host).or_default().push(file);
        }
        for files in hosts.values_mut() {
            files.sort_by_key(|file| file.period);
        }
        hosts
    }
}
