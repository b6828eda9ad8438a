//! The status in words.

use std::collections::BTreeMap;

use mgsift_diagnosis::brief_duration;
use mgsift_diagnosis::sheet::{Block, Detail, Fact, Grade, Sheet};
use mgsift_diagnosis::wording::{counted, listed};

use super::{AddOns, Census, Network, Nodes, Platform, Pods, Pools, Proxy, Release, Rollout};
use super::{Status, Unusual, Update};
use crate::setting::{Collection, dotted, missing};

const NAMED: usize = 6;

impl Status {
    pub fn sheet(&self) -> Sheet {
        let (at, release) = (self.collection, self.release.as_ref());
        let version = release.and_then(|it| it.version.as_ref());
        let opening = dotted([
            Some(version.map_or("Version unknown".into(), |it| format!("OpenShift {it}"))),
            at.words(),
        ]);
        let update = release.and_then(|it| it.update.as_ref());
        let has_etcd = !self.etcd.members.is_empty();
        let facts = [
            release.map(|it| it.fact(at)),
            release.and_then(|it| history(&it.history, at)),
            update.map(|it| it.fact(self.operators.as_ref(), at)),
            self.platform.as_ref().map(Platform::fact),
            self.network.as_ref().map(Network::fact),
            self.proxy.as_ref().map(Proxy::fact),
            self.nodes.as_ref().map(|it| it.fact(at)),
            (self.operators.as_ref()).map(|it| it.fact("Operators", "available", Vec::new(), at)),
            self.pools.as_ref().map(|it| it.fact(at)),
            has_etcd.then(|| self.etcd.fact()),
            self.add_ons.as_ref().map(|it| it.fact(at)),
            self.pods.as_ref().map(|it| it.fact(at)),
            self.alerts.server.map(|_| self.alerts.fact()),
            (!self.shortfalls.is_empty())
                .then(|| Fact::new("Gather", Grade::Unknown, self.shortfalls.join("; "))),
        ];
        let facts = Block::Facts(facts.into_iter().flatten().collect());
        Sheet {
            id: "status",
            title: "Status",
            blocks: vec![Block::Heading(opening), facts],
            lacking: missing(&self.lacking),
        }
    }
}

fn details(all: &[Unusual], at: Collection) -> impl Iterator<Item = Detail> {
    all.iter().map(move |it| {
        let place = it.namespace.as_ref().map(|it| format!("{it}/"));
        let subject = format!("{}{}", place.unwrap_or_default(), it.name);
        it.detail(&subject, at)
    })
}

impl Unusual {
    fn detail(&self, subject: &str, at: Collection) -> Detail {
        let why = self.message.as_ref().or(self.reason.as_ref());
        let why = why.map(|it| format!(": {it}")).unwrap_or_default();
        let text = format!("{subject} {}{}{why}", self.state, at.lasting(self.since));
        Detail::new(self.grade, text)
    }
}

impl Release {
    fn fact(&self, at: Collection) -> Fact {
        let channel = self.channel.as_deref().map(|channel| match channel {
            "" => "no channel".into(),
            _ => format!("channel {channel}"),
        });
        let updates = self.available_updates.first().map(|newest| {
            let count = counted(self.available_updates.len(), "update");
            format!("{count} available, up to {newest}")
        });
        let id = self.cluster_id.as_ref().map(|id| format!("ID {id}"));
        let summary = Some(dotted([channel, updates, id])).filter(|it| !it.is_empty());
        Fact::new(
            "Cluster",
            Grade::Plain,
            summary.unwrap_or("channel not shown".into()),
        )
        .with(self.unusual.iter().map(|it| it.detail("The cluster", at)))
    }
}

fn history(history: &[Rollout], at: Collection) -> Option<Fact> {
    let (install, updates) = history.split_last()?;
    let outcome = |it: &Rollout| {
        let day = it.started_at.map(|it| it.strftime(" on %F").to_string());
        let took = it.started_at.zip(it.ended_at);
        let took = took.map(|(start, end)| brief_duration(end.duration_since(start)));
        let end = match (it.completed, took) {
            (true, Some(took)) => format!(", in {took}"),
            (true, None) => String::new(),
            (false, Some(took)) => format!(", given up after {took}"),
            (false, None) => ", not completed".into(),
        };
        day.unwrap_or_default() + &end
    };
    let version = |it: &Rollout| it.version.clone().unwrap_or("an unnamed release".into());
    if updates.is_empty() {
        let age = at.age(install.started_at).map(|age| format!("{age} old"));
        let summary = dotted([
            Some(format!("installed{}", outcome(install))),
            age,
            Some("never updated".into()),
        ]);
        // An install that is under way has its own line.
        return install
            .completed
            .then(|| Fact::new("History", Grade::Plain, summary));
    }
    // A long history is pruned, but keeps its first entry.
    let summary = format!(
        "installed as {}{} · {} on record",
        version(install),
        outcome(install),
        counted(updates.len(), "update")
    );
    let ended = updates
        .iter()
        .filter(|it| it.completed || it.ended_at.is_some());
    let ended =
        ended.map(|it| Detail::new(Grade::Plain, format!("to {}{}", version(it), outcome(it))));
    Some(Fact::new("History", Grade::Plain, summary).with(ended))
}

impl Update {
    fn fact(&self, operators: Option<&Census>, at: Collection) -> Fact {
        let (label, goal) = match self.direction {
            "install" => ("Install", "under way".into()),
            direction => ("Update", format!("{direction} to {}", self.target)),
        };
        let summary = dotted([
            Some(goal + &at.lasting(self.started_at)),
            self.percent.map(|it| format!("{it}% of manifests")),
            operators.map(|all| {
                let done = all.collected - self.operators_behind.len();
                format!("{done} of {} operators at the target", all.collected)
            }),
        ]);
        let waiting = (!self.waiting_on.is_empty())
            .then(|| format!("waiting on {}", listed(&self.waiting_on, NAMED)));
        let is_telling = waiting.is_none() && self.percent.is_none();
        let message = self.message.clone().filter(|_| is_telling);
        let behind = (waiting.is_none() && !self.operators_behind.is_empty()).then(|| {
            format!(
                "not at the target: {}",
                listed(&self.operators_behind, NAMED)
            )
        });
        let lines = [waiting, message, behind].into_iter().flatten();
        Fact::new(label, Grade::Changing, summary)
            .with(lines.map(|it| Detail::new(Grade::Plain, it)))
    }
}

impl Platform {
    fn fact(&self) -> Fact {
        let kind = self.kind.as_deref().map(|kind| match kind {
            "None" => "no provider".into(),
            _ => kind.to_owned(),
        });
        let summary = dotted([
            kind,
            self.region.clone(),
            self.topology.clone(),
            self.api_url.clone(),
        ]);
        let features = self.feature_set.iter().filter(|it| *it != "Default");
        Fact::new("Platform", Grade::Plain, summary)
            .with(features.map(|it| Detail::new(Grade::Warning, format!("feature set {it}"))))
    }
}

impl Network {
    fn fact(&self) -> Fact {
        let ranges =
            |name, all: &[String]| (!all.is_empty()).then(|| format!("{name} {}", all.join(", ")));
        let summary = dotted([
            self.kind.clone(),
            ranges("pods", &self.pod_networks),
            ranges("services", &self.service_networks),
            self.mtu.map(|mtu| format!("MTU {mtu}")),
        ]);
        let migration = self
            .migrating_to
            .iter()
            .map(|it| format!("migrating to {it}"));
        Fact::new("Network", Grade::Plain, summary)
            .with(migration.map(|text| Detail::new(Grade::Changing, text)))
    }
}

impl Proxy {
    fn fact(&self) -> Fact {
        let named = |name, value: &Option<String>| value.as_ref().map(|it| format!("{name} {it}"));
        let summary = dotted([
            (!self.is_set()).then(|| "none".into()),
            named("HTTP", &self.http),
            named("HTTPS", &self.https),
            named("trusts the authorities in", &self.trusted_ca),
        ]);
        let exempt = named("not for", &self.no_proxy).map(|it| it.replace(',', ", "));
        Fact::new("Proxy", Grade::Plain, summary)
            .with(exempt.map(|it| Detail::new(Grade::Plain, it)))
    }
}

impl Census {
    fn fact(&self, label: &'static str, state: &str, more: Vec<String>, at: Collection) -> Fact {
        let count = match self.complete {
            true => format!("{} of {} {state}", self.ready, self.collected),
            false => format!("{} {state} of the {} collected", self.ready, self.collected),
        };
        let summary = dotted([count].into_iter().chain(more).map(Some));
        Fact::new(label, Grade::Well, summary).with(details(&self.unusual, at))
    }
}

impl Nodes {
    fn fact(&self, at: Collection) -> Fact {
        let counts = |all: &BTreeMap<String, usize>| {
            listed(
                all.iter().map(|(name, count)| format!("{count} {name}")),
                NAMED,
            )
        };
        let kubelets = match self.kubelet_versions.keys().next() {
            None => String::new(),
            Some(only) if self.kubelet_versions.len() == 1 => format!("kubelet {only}"),
            Some(_) => format!("kubelets: {}", counts(&self.kubelet_versions)),
        };
        let mut roles = self.roles.clone();
        let others = self.census.collected - roles.values().sum::<usize>();
        roles.extend((others > 0 && !roles.is_empty()).then(|| ("without a role".into(), others)));
        (self.census).fact("Nodes", "ready", vec![counts(&roles), kubelets], at)
    }
}

impl Pools {
    fn fact(&self, at: Collection) -> Fact {
        let pools = self
            .pools
            .iter()
            .map(|pool| match pool.updated.zip(pool.nodes) {
                Some((updated, nodes)) => format!("{} {updated} of {nodes} updated", pool.name),
                None => format!("{} without counts", pool.name),
            });
        Fact::new("Pools", Grade::Well, dotted(pools.map(Some))).with(details(&self.unusual, at))
    }
}

impl AddOns {
    fn fact(&self, at: Collection) -> Fact {
        let mut names = Vec::from_iter(self.installed.iter().map(|it| &it.name));
        names.dedup();
        let summary = match names.len() {
            0 if self.complete => "none".into(),
            0 => "none among what was collected".into(),
            count => format!("{count}: {}", listed(names, NAMED)),
        };
        Fact::new("Add-ons", Grade::Well, summary).with(details(&self.unusual, at))
    }
}

impl Pods {
    fn fact(&self, at: Collection) -> Fact {
        let counts = [
            (self.ready, "ready"),
            (self.unready, "unready"),
            (self.terminating, "terminating"),
            (self.completed, "completed"),
            (self.failed, "failed"),
            (self.unknown, "without a status"),
        ];
        let counts = counts.iter().filter(|it| it.0 > 0);
        let counts = Vec::from_iter(counts.map(|(count, state)| format!("{count} {state}")));
        let namespaces = counted(self.namespaces, "namespace");
        let summary = format!(
            "{} from {namespaces}: {}",
            self.collected,
            counts.join(", ")
        );
        Fact::new("Pods", Grade::Well, summary).with(details(&self.unusual, at))
    }
}
