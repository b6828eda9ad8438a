//! `address-mismatch`

use std::collections::HashMap;

use mgsift_cluster::{CallFailure, ConfiguredAddress, ObjectId, Setting, named_near};
use mgsift_engine::wording::{listed, phrase};
use mgsift_engine::{
    Area, Citation, Cluster, Detail, Draft, Node, Object, Risk, Role, Severity, kinds, pods,
};

use super::is_near_miss;
use crate::callers::{self, Complaint, Complaints, Speaker};
use crate::check::Check;
use crate::commands::{means_of_editing, oc_in};
use crate::victims;

pub(crate) static CHECK: Check = Check {
    id: "address-mismatch",
    title: "A workload is set up to call an address that nothing has",
    area: Area::NETWORK,
    role: Role::Cause,
    explanation: "A variable, an argument or a ConfigMap gives a workload the name of a Service that does not exist, or a port that the Service does not have. It is an error when the workload fails to make that call. Workloads often name optional Services, so without such a failure a missing one is reported only if another Service that nobody calls has nearly its name.",
    remedy: "Correct the address, or restore the Service.",
    risk: Risk::Disruptive,
    references: &[],
    reads: &[&kinds::SERVICE],
    find,
};

fn find(cluster: &Cluster<'_>) -> Vec<Draft> {
    let complaints = Complaints::of(cluster);
    let mut drafts = Vec::new();
    for runner in callers::runners(cluster) {
        let pods: Vec<&Object> = cluster.pods_of(&runner.into()).collect();
        let said: Vec<&Complaint> = pods.iter().flat_map(|pod| complaints.by(pod)).collect();
        for configured in cluster.model().configured_addresses(runner) {
            let call = Call {
                runner,
                configured: &configured,
                said: &said,
            };
            drafts.extend(call.draft(cluster));
        }
    }
    drafts
}

/// The first Service of each name.
struct ServicesByName(HashMap<String, ObjectId>);

impl ServicesByName {
    fn of(cluster: &Cluster<'_>) -> Self {
        let mut table = HashMap::new();
        for service in cluster.objects(&kinds::SERVICE) {
            table
                .entry(service.name().into())
                .or_insert_with(|| service.into());
        }
        Self(table)
    }
}

struct Call<'c, 'a> {
    runner: &'a Object,
    configured: &'c ConfiguredAddress<'a>,
    said: &'c [&'c Complaint],
}

impl<'a> Call<'_, 'a> {
    fn draft(&self, cluster: &Cluster<'a>) -> Option<Draft> {
        let (model, ConfiguredAddress { address, setting }) = (cluster.model(), self.configured);
        let callee = model
            .resolve(address, self.runner.namespace())
            .filter(|id| id.is(&kinds::SERVICE))?;
        let (draft, complaint) = match model.find(&callee) {
            Some(service) => self.wrong_port(cluster, service)?,
            None if model.is_absent(&callee) => self.wrong_host(cluster, &callee)?,
            // Without a whole list, the name must fail to resolve, and be near one that is there.
            None => self
                .meant(cluster, &callee)
                .and_then(|_| self.wrong_host(cluster, &callee))
                .filter(|(_, complaint)| complaint.is_some())?,
        };
        let fixed = victims::workload_of(cluster, setting.holder);
        let draft = draft.concerns(self.runner).remedy(format!(
            "Correct the address with {}, or else the Service. `{} get services` shows what there is.",
            means_of_editing(&fixed),
            oc_in(&callee.namespace)
        ));
        let Some(complaint) = complaint else {
            // Files also hold examples and addresses that are not in use.
            let is_whole = !setting.field.str().trim().contains('\n');
            return is_whole.then(|| draft.breaks(self.runner).at_most(Severity::Warning));
        };
        let draft = draft
            .cite(complaint.words.citation.clone())
            .heard_from(&complaint.container);
        let draft = draft
            .breaks(complaint.pod_id())
            .since(complaint.since)
            .detail(Detail::Underlies);
        Some(match complaint.speaker {
            Speaker::Failing => draft.grace(victims::SETTLING),
            _ => draft,
        })
    }

    fn wrong_port(
        &self,
        cluster: &Cluster<'a>,
        service: &Object,
    ) -> Option<(Draft, Option<&Complaint>)> {
        let ports = service.at("spec.ports");
        let (number, citation) = self.port(cluster)?;
        let is_proxied = service.at("spec.clusterIP").str() != "None"
            && service.at("spec.type").str() != "ExternalName";
        let has = |port: Node<'_>| port.get("port").as_u64() == Some(number.into());
        // A server's own files name its Service beside the ports of its pods.
        if !is_proxied
            || ports.is_empty()
            || ports.items().any(has)
            || cluster.model().serves(self.runner, service)
        {
            return None;
        }
        let numbers = phrase(&listed(ports.items().map(|it| it.get("port").str()), 3), 60);
        let title = format!(
            "{} calls port {number} of {service}, which has only {numbers}",
            self.origin()
        );
        let draft = Draft::new(self.origin().replace(',', ""), title)
            .cite(citation)
            .cite(Citation::field(ports, "the Service's ports"));
        let tells = |it: &&&Complaint| {
            let tried = |(id, port): &(ObjectId, Option<u16>)| {
                *id == service.into() && port.is_none_or(|it| it == number)
            };
            it.words.call_failure().is_some()
                && (it.callees.iter().any(tried) || it.callees.is_empty())
        };
        Some((draft, self.said.iter().find(tells).copied()))
    }

    /// The port beside the host, or in the variable that pairs with the host's.
    fn port(&self, cluster: &Cluster<'a>) -> Option<(u16, Citation)> {
        let ConfiguredAddress { address, setting } = self.configured;
        if let Some(port) = address.port {
            return Some((port, self.cite("the Service has no such port")));
        }
        let name = format!("{}PORT", setting.name?.strip_suffix("HOST")?);
        let mut settings = cluster.model().settings(self.runner).into_iter();
        let field = settings.find(|it| it.name == Some(&name))?.field;
        Some((
            field.str().parse().ok()?,
            Citation::field(field, "the Service has no such port"),
        ))
    }

    fn wrong_host(
        &self,
        cluster: &Cluster<'a>,
        callee: &ObjectId,
    ) -> Option<(Draft, Option<&Complaint>)> {
        let host = self.configured.address.host;
        let unresolved =
            |it: &&&Complaint| it.words.call_failure() == Some(CallFailure::Unresolved);
        let names_it = |it: &&&Complaint| it.words.all_texts().any(|text| text.contains(host));
        let complaint = self.said.iter().filter(unresolved).find(names_it).copied();
        let meant = self.meant(cluster, callee);
        let is_unused = |service: &Object| {
            callers::Callers::of(cluster)
                .all(service)
                .iter()
                .all(|it| it.id != self.runner.into())
        };
        let fits_port = |service: &Object| {
            let port = self.configured.address.port.map(u64::from);
            port.is_some()
                && service
                    .at("spec.ports")
                    .items()
                    .any(|it| it.get("port").as_u64() == port)
        };
        let complaint = complaint.or_else(|| {
            meant.and(
                self.said
                    .iter()
                    .find(|it| unresolved(it) && it.callees.is_empty())
                    .copied(),
            )
        });
        let runs_itself = cluster
            .model()
            .runners_near(&callee.namespace, &callee.name)
            .into_iter()
            .find(|it| {
                it.name() == callee.name
                    && !pods::is_scaled_to_zero(it)
                    && cluster.model().fronts(&(*it).into()).is_empty()
            });
        if complaint.is_none()
            && runs_itself.is_none()
            && !meant.is_some_and(|it| is_unused(it) && fits_port(it))
        {
            return None;
        }
        let title = format!("{} calls {callee}, which does not exist", self.origin());
        let draft = Draft::new(callee, title)
            .cite(self.cite("no Service has this name"))
            .breaks(callee.clone());
        let draft = match (runs_itself, meant) {
            (Some(server), _) => draft.note(format!("{server} runs, but no Service leads to it.")),
            (_, Some(meant)) => draft
                .cite(Citation::field(
                    meant.at("metadata.name"),
                    "this may be meant",
                ))
                .note(format!("{meant} exists.")),
            _ => draft,
        };
        Some((draft, complaint))
    }

    /// A Service of nearly that name, or of that name in another namespace.
    fn meant(&self, cluster: &Cluster<'a>, callee: &ObjectId) -> Option<&'a Object> {
        let beside = cluster
            .index()
            .objects_in(&kinds::SERVICE, &callee.namespace);
        let beside = named_near(beside, |it| it.name() < callee.name.as_str()).iter();
        let near = beside.filter(|it| is_near_miss(it.name(), &callee.name));
        near.min_by_key(|it| strsim::levenshtein(it.name(), &callee.name))
            .or_else(|| {
                cluster
                    .model()
                    .find(cluster.shared(ServicesByName::of).0.get(&callee.name)?)
            })
    }

    fn origin(&self) -> String {
        let Setting { holder, name, .. } = self.configured.setting;
        match name.map(|name| phrase(name, 80)) {
            Some(key) if *holder.kind() == kinds::CONFIG_MAP => {
                format!("{}, by {key} of {holder},", self.runner)
            }
            Some(variable) => format!("{variable} of {}", self.runner),
            None => self.runner.to_string(),
        }
    }

    fn cite(&self, label: &str) -> Citation {
        let ConfiguredAddress { address, setting } = self.configured;
        Citation::fragment(setting.field, address.range.clone(), label)
    }
}
