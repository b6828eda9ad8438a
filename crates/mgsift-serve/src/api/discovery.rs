//! What the server says about itself: its version, and its types in both forms of discovery.

use mgsift_index::{Index, kinds};
use serde_json::{Value, json};

use super::Api;
use super::catalog::Served;
use super::route::About;
use super::view::View;
use crate::exchange::{JSON, Refusal, Reply, Request, TEXT};

const DISCOVERY: &str = "apidiscovery.k8s.io";
const AGGREGATED: &str = "APIGroupDiscoveryList";
const NO_SCHEMAS: &str =
    "An archive holds no OpenAPI schemas, so nothing is explained or validated.";

impl Api {
    pub(super) fn about(&self, about: About<'_>, request: &Request) -> Result<Reply<'_>, Refusal> {
        let mut groups = self.catalog.groups();
        let is_core = |group: &&[Served]| group[0].listed.group.is_empty();
        let answer = match about {
            About::Paths => json!({"paths": ["/api", "/apis", "/healthz", "/version"]}),
            About::Version => return Ok(version(self.index())),
            About::Health => {
                let whose = "That is the health of mgsift, and says nothing about the cluster.";
                return Ok(Reply::whole(TEXT, "ok").warning([whose]));
            }
            // Without an empty document, `oc apply` would fail on this rather than on the write.
            About::OpenApi(["v2"]) if request.negotiate(|_| Some(())).is_err() => {
                return Ok(Reply::whole("application/octet-stream", "").warning([NO_SCHEMAS]));
            }
            About::OpenApi(["v2" | "v3"]) => {
                return Ok(Reply::json(&json!({"paths": {}})).warning([NO_SCHEMAS]));
            }
            About::CoreGroup => {
                let plain = |_: &[&[Served]]| json!({"kind": "APIVersions", "versions": ["v1"]});
                return negotiated(request, &Vec::from_iter(groups.filter(is_core)), plain);
            }
            About::Groups => {
                let plain = |groups: &[&[Served]]| {
                    let groups = Value::from_iter(groups.iter().copied().map(plain_group));
                    json!({"kind": "APIGroupList", "apiVersion": "v1", "groups": groups})
                };
                let named = Vec::from_iter(groups.filter(|it| !is_core(it)));
                return negotiated(request, &named, plain);
            }
            About::Group(name) => {
                let group = groups.find(|it| it[0].listed.group == name);
                plain_group(group.ok_or_else(Refusal::no_such_path)?)
            }
            About::Resources(name, version) => {
                let is_meant =
                    |it: &&[Served]| it[0].listed.group == name && it[0].listed.version == version;
                let types = groups.flat_map(versions).find(is_meant);
                plain_resources(types.ok_or_else(Refusal::no_such_path)?)
            }
            About::OpenApi(_) | About::Unknown => return Err(Refusal::no_such_path()),
        };
        Ok(Reply::json(&answer))
    }
}

fn versions(group: &[Served]) -> impl Iterator<Item = &[Served]> {
    group.chunk_by(|a, b| a.listed.version == b.listed.version)
}

/// A client tells by the content type which form it has been given.
fn negotiated(
    request: &Request,
    groups: &[&[Served]],
    plain: impl FnOnce(&[&[Served]]) -> Value,
) -> Result<Reply<'static>, Refusal> {
    let aggregated = request.negotiate(|accepted| match accepted.conversion() {
        [DISCOVERY, version @ ("v2" | "v2beta1"), AGGREGATED] => Some(Some(version.to_owned())),
        [_, _, ""] => Some(None),
        _ => None,
    })?;
    let Some(version) = aggregated else {
        return Ok(Reply::json(&plain(groups)));
    };
    let list = json!({
        "kind": AGGREGATED,
        "apiVersion": format!("{DISCOVERY}/{version}"),
        "metadata": {},
        "items": Value::from_iter(groups.iter().copied().map(aggregated_group)),
    });
    let content_type = format!("{JSON};g={DISCOVERY};v={version};as={AGGREGATED}");
    Ok(Reply::whole(&content_type, list.to_string()))
}

fn aggregated_group(group: &[Served]) -> Value {
    let resource = |served: &Served| {
        let listed = &served.listed;
        let kind = json!({"group": "", "version": "", "kind": listed.kind});
        let subresource =
            |name| json!({"subresource": name, "responseKind": kind, "verbs": ["get"]});
        json!({
            "resource": listed.name,
            "singularResource": listed.kind.to_lowercase(),
            "responseKind": kind,
            "scope": if listed.namespaced { "Namespaced" } else { "Cluster" },
            "verbs": served.verbs(),
            "shortNames": listed.short_names,
            "categories": listed.categories,
            "subresources": Value::from_iter(served.subresource().map(subresource)),
        })
    };
    let version = |types: &[Served]| {
        let resources = Value::from_iter(types.iter().map(resource));
        json!({"version": types[0].listed.version, "resources": resources, "freshness": "Current"})
    };
    let versions = Value::from_iter(versions(group).map(version));
    json!({"metadata": {"name": group[0].listed.group}, "versions": versions})
}

fn plain_group(group: &[Served]) -> Value {
    let version = |types: &[Served]| {
        let listed = &types[0].listed;
        json!({"groupVersion": listed.api_version(), "version": listed.version})
    };
    json!({
        "kind": "APIGroup",
        "apiVersion": "v1",
        "name": group[0].listed.group,
        "versions": Value::from_iter(versions(group).map(version)),
        "preferredVersion": version(group),
    })
}

fn plain_resources(types: &[Served]) -> Value {
    let entries = |served: &Served| {
        let listed = &served.listed;
        let subresource = served.subresource().map(|name| {
            json!({
                "name": format!("{}/{name}", listed.name),
                "singularName": "",
                "namespaced": listed.namespaced,
                "kind": listed.kind,
                "verbs": ["get"],
            })
        });
        let resource = json!({
            "name": listed.name,
            "singularName": listed.kind.to_lowercase(),
            "namespaced": listed.namespaced,
            "kind": listed.kind,
            "verbs": served.verbs(),
            "shortNames": listed.short_names,
            "categories": listed.categories,
        });
        std::iter::once(resource).chain(subresource)
    };
    json!({
        "kind": "APIResourceList",
        "apiVersion": "v1",
        "groupVersion": types[0].listed.api_version(),
        "resources": Value::from_iter(types.iter().flat_map(entries)),
    })
}

impl Served {
    fn verbs(&self) -> &'static [&'static str] {
        match self.view {
            View::Review => &["create"],
            _ => &["get", "list", "watch"],
        }
    }

    fn subresource(&self) -> Option<&'static str> {
        (self.stored == kinds::POD).then_some("log")
    }
}

/// The cluster's version of Kubernetes, as its API server's operator or else a kubelet reports it.
fn version(index: &Index) -> Reply<'static> {
    let operator = index
        .get(&kinds::CLUSTER_OPERATOR, "", "kube-apiserver")
        .cloned();
    let mut operands = operator
        .iter()
        .flat_map(|it| it.at("status.versions").items());
    let operand = operands.find(|it| it.get("name").str() == "kube-apiserver");
    let of_a_kubelet = || {
        let mut nodes = index.objects(&kinds::NODE).iter().cloned();
        nodes.find_map(|it| Some(it.at("status.nodeInfo.kubeletVersion").as_str()?.to_owned()))
    };
    let known = operand.and_then(|it| Some(it.get("version").as_str()?.to_owned()));
    let known = known.or_else(of_a_kubelet);
    let version = known.as_deref().unwrap_or("0.0.0").trim_start_matches('v');
    let mut numbers = version.split('.');
    let answer = json!({
        "major": numbers.next(),
        "minor": numbers.next(),
        "gitVersion": format!("v{version}"),
    });
    let unknown = "The input does not tell the cluster's version of Kubernetes.";
    Reply::json(&answer).warning(known.is_none().then_some(unknown))
}
