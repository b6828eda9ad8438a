//! How the configuration that a node was first given differs from the cluster's own.

use std::collections::{BTreeMap, BTreeSet};

use jiff::SignedDuration;
use mgsift_cluster::pools;
use mgsift_engine::wording::{listed, phrase};
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Detail, Draft, Layer, Missing, Needs, Node,
    Object, Risk, Role, Severity, Unchecked, Verdict, kinds,
};
use mgsift_index::{Attachment, AttachmentKind};

/// Controllers render a pool several times in the first minutes of an install.
const RENDERING: SignedDuration = SignedDuration::from_mins(10);
/// Each list, with the field that names its entries.
const LISTS: [(&str, &str); 3] = [
    ("spec.config.storage.files", "path"),
    ("spec.config.systemd.units", "name"),
    ("spec.config.passwd.users", "name"),
];
const SETTINGS: [&str; 5] = [
    "osImageURL",
    "kernelArguments",
    "kernelType",
    "extensions",
    "fips",
];
const CITED_DIFFERENCES: usize = 4;

pub(super) struct BootstrapConfigDiffers;

impl Analyzer for BootstrapConfigDiffers {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "bootstrap-config-differs",
            title: "The bootstrap host and the cluster rendered different machine configs",
            area: Area::MACHINE_CONFIG,
            severity: Severity::Error,
            role: Role::Cause,
            layer: Some(Layer::Services),
            component: Some("Machine Config Operator"),
            explanation: "A node was installed with a rendered MachineConfig that the cluster then did not produce, so its pool is degraded from the start. The finding compares the node's own copy with the pool's, and names the files, units and settings that differ. The usual cause is a proxy, a registry or a kubelet setting that changed during the install, or a manifest that only one side reads.",
            remedy: "Find which setting or manifest produces the parts that differ, and make it what it was when the install began. The pool then renders the node's configuration.",
            risk: Risk::Disruptive,
            references: vec![
                "openshift/must-gather collection-scripts/gather_machineconfig_ondisk",
                "openshift/machine-config-operator pkg/server/server.go",
                "openshift/machine-config-operator pkg/daemon/daemon.go",
            ],
        }
    }

    fn needs(&self) -> Needs {
        Needs::default()
            .kinds([&kinds::MACHINE_CONFIG])
            .attachment(AttachmentKind::ServedMachineConfig)
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster.require(&kinds::NODE)?;
        let files = cluster
            .index()
            .attachments_of(AttachmentKind::ServedMachineConfig);
        // A gather copies the file from degraded nodes only.
        let is_degraded = |node| pools::annotation(node, "state").str() == "Degraded";
        if files.clone().next().is_none() {
            return match cluster.objects(&kinds::NODE).any(is_degraded) {
                false => Ok(Vec::new()),
                true => Err(Unchecked::NotCollected(Missing {
                    what: "the degraded nodes' own machine configs".into(),
                    command: "oc adm must-gather".into(),
                })),
            };
        }
        cluster.require(&kinds::MACHINE_CONFIG)?;
        Ok(files.filter_map(|file| draft(cluster, file)).collect())
    }
}

fn draft(cluster: &Cluster<'_>, file: &Attachment) -> Option<Draft> {
    let (served, node) = (
        file.root(),
        cluster.get(&kinds::NODE, "", file.instance()?)?,
    );
    let name = served.at("metadata.name").as_str()?;
    let current = pools::annotation(node, "currentConfig");
    let pool = cluster.get(
        &kinds::MACHINE_CONFIG_POOL,
        "",
        pools::pool_of_config(name)?,
    )?;
    // A pool that has once been updated differs from it for a good reason.
    if current.str() != name
        || !pool.at("status.configuration.name").str().is_empty()
        || cluster.get(&kinds::MACHINE_CONFIG, "", name).is_some()
    {
        return None;
    }
    let rendered = cluster.get(
        &kinds::MACHINE_CONFIG,
        "",
        pool.at("spec.configuration.name").str(),
    )?;
    let differences = differences(served, rendered.root());
    differences.first()?;
    let names = listed(differences.iter().map(|it| it.name), 3);
    let title = format!(
        "The nodes of {pool} were installed with a machine config that differs from the cluster's in {}",
        phrase(&names, 300)
    );
    let sources = sources(cluster, pool, &differences);
    let draft = Draft::new(pool, title)
        .cite_all(
            differences
                .iter()
                .take(CITED_DIFFERENCES)
                .map(|it| it.citation.clone()),
        )
        .cite(Citation::lone_field(
            served.at("metadata.name"),
            format!("what {node} was given"),
        ))
        .cite(Citation::field(
            rendered.at("metadata.name"),
            "what the cluster rendered",
        ))
        .breaks(pool)
        .detail(Detail::Underlies)
        .since(rendered.created_at())
        .grace(RENDERING);
    Some(match sources.is_empty() {
        true => draft,
        false => draft.note(format!(
            "In the cluster they come from {}.",
            listed(sources, 4)
        )),
    })
}

struct Difference<'a> {
    name: &'a str,
    /// It never shows a value, since the files include the pull secret.
    citation: Citation,
}

fn differences<'a>(served: Node<'a>, rendered: Node<'a>) -> Vec<Difference<'a>> {
    let mut found = Vec::new();
    for (list, key) in LISTS {
        let [own, theirs] = [served, rendered].map(|config| {
            BTreeMap::from_iter(config.at(list).items().map(|it| (it.get(key).str(), it)))
        });
        for name in BTreeSet::from_iter(own.keys().chain(theirs.keys()).copied()) {
            let (entry, label) = match (own.get(name), theirs.get(name)) {
                (Some(own), Some(theirs)) if is_alike(*own, *theirs) => continue,
                (Some(own), Some(_)) => (own, "the cluster's has other contents"),
                (Some(own), None) => (own, "only the node was given this"),
                (None, Some(theirs)) => (theirs, "only the cluster's has this"),
                (None, None) => continue,
            };
            let citation = Citation::lone_field(entry.get(key), label);
            found.push(Difference { name, citation });
        }
    }
    for name in SETTINGS {
        let [own, theirs] = [served, rendered].map(|config| config.get("spec").get(name));
        if !is_alike(own, theirs) {
            let place = if own.exists() { own } else { theirs };
            let citation = Citation::secret_key(place, "the two differ in this");
            found.push(Difference { name, citation });
        }
    }
    found
}

/// The two are written by different encoders, of which one keeps zero values.
fn is_alike(one: Node<'_>, other: Node<'_>) -> bool {
    let mut keys = one.entries().chain(other.entries()).map(|(key, _)| key);
    let is_zero = |it: Node<'_>| it.is_null() || it.as_bool() == Some(false) || it.str().is_empty();
    (one.str() == other.str() || (is_zero(one) && is_zero(other)))
        && one.items().count() == other.items().count()
        && one.items().zip(other.items()).all(|(a, b)| is_alike(a, b))
        && keys.all(|key| is_alike(one.get(key), other.get(key)))
}

/// The pool's MachineConfigs that hold any of the entries.
fn sources<'a>(
    cluster: &Cluster<'a>,
    pool: &Object,
    differences: &[Difference<'_>],
) -> Vec<&'a str> {
    let names = pool.at("spec.configuration.source").items();
    let configs =
        names.filter_map(|it| cluster.get(&kinds::MACHINE_CONFIG, "", it.get("name").str()));
    let differs = |name: &str| differences.iter().any(|it| it.name == name);
    let holding = configs.filter(|config| {
        (LISTS.iter())
            .any(|(list, key)| config.at(list).items().any(|it| differs(it.get(key).str())))
    });
    holding.map(Object::name).collect()
}
