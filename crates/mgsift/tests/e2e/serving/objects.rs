//! The protocol, as clients other than today's `oc` may speak it.

use serde_json::{Value, json};

use super::client::{Server, TABLE};
use super::{PASSWORD, PODS, names, serve, shop};

#[test]
fn discovery_tells_the_same_in_each_form() {
    let server = serve(&shop());
    let each = |list: &Value, key: &str| list[key].as_array().unwrap().clone();
    let mut plain = Vec::new();
    for group in each(&server.get("/apis").json(), "groups") {
        for version in each(&group, "versions") {
            let version = version["groupVersion"].as_str().unwrap();
            let resources = each(&server.get(&format!("/apis/{version}")).json(), "resources");
            plain.extend(
                resources
                    .iter()
                    .map(|it| format!("{version} {} {}", it["name"], it["shortNames"])),
            );
        }
    }
    for entry in [
        r#"example.com/v1beta1 "widgets" ["wg"]"#,
        r#"apps/v1 "deployments" ["deploy"]"#,
        r#"metrics.k8s.io/v1beta1 "pods" []"#,
    ] {
        assert!(plain.iter().any(|it| it == entry), "{entry} in {plain:#?}");
    }
    for version in ["v2", "v2beta1"] {
        let form =
            format!("application/json;g=apidiscovery.k8s.io;v={version};as=APIGroupDiscoveryList");
        let accept = format!(
            "Accept: application/json;g=apidiscovery.k8s.io;v=v9;as=APIGroupDiscoveryList,{form},application/json"
        );
        let response = server.connect().get("/apis", &[&accept]);
        assert_eq!(response.header("content-type"), form);
        let mut aggregated = Vec::new();
        for group in each(&response.json(), "items") {
            for version in each(&group, "versions") {
                let [group, name] = [&group["metadata"]["name"], &version["version"]]
                    .map(|it| it.as_str().unwrap());
                let entry =
                    |it: &Value| format!("{group}/{name} {} {}", it["resource"], it["shortNames"]);
                aggregated.extend(each(&version, "resources").iter().map(entry));
            }
        }
        assert_eq!(aggregated, plain);
    }
    assert_eq!(server.get("/api").json()["versions"], json!(["v1"]));
    let version = json!({"major": "1", "minor": "29", "gitVersion": "v1.29.5+abc"});
    assert_eq!(server.get("/version").json(), version);
    assert!(
        server
            .get("/readyz")
            .header("warning")
            .contains("nothing about the cluster")
    );
}

#[test]
fn lists_are_selected_and_paged() {
    let server = serve(&shop());
    for (path, expected) in [
        ("/api/v1/pods", &["db", "web-0", "web-1"][..]),
        (
            "/api/v1/pods?labelSelector=app+in+%28web%29",
            &["web-0", "web-1"],
        ),
        (
            "/api/v1/pods?fieldSelector=spec.nodeName%3Dworker-0,metadata.name!%3Dweb-0",
            &["db", "web-1"],
        ),
        (
            "/api/v1/events?fieldSelector=involvedObject.name%3Ddb,involvedObject.uid%3Ddb-uid",
            &["db.1"],
        ),
        (
            "/apis/events.k8s.io/v1/events?fieldSelector=regarding.name%3Dweb-0",
            &["web-0.1"],
        ),
        ("/apis/project.openshift.io/v1/projects", &["shop"]),
    ] {
        assert_eq!(names(&server.get(path).json()), expected, "{path}");
    }
    let first = server
        .get(&format!("{PODS}?limit=1&labelSelector=app%3Dweb"))
        .json();
    let token = first["metadata"]["continue"].as_str().unwrap();
    let last = server
        .get(&format!(
            "{PODS}?limit=1&labelSelector=app%3Dweb&continue={token}"
        ))
        .json();
    assert_eq!([names(&first), names(&last)], [["web-0"], ["web-1"]]);
    assert_eq!(last["metadata"], json!({"resourceVersion": "7"}));
    assert_eq!(last["kind"], "PodList");

    let newer = server
        .get("/apis/events.k8s.io/v1/namespaces/shop/events/db.1")
        .json();
    assert_eq!(
        [&newer["note"], &newer["regarding"]["name"]],
        ["db waits", "db"]
    );
    let widget = server
        .get("/apis/example.com/v1beta1/namespaces/depot/widgets/bolt")
        .json();
    assert_eq!(widget["metadata"]["managedFields"][0]["manager"], "ana");
    assert_eq!(server.get("/apis/example.com/v1/widgets").status, 404);
}

#[test]
fn tables_count_ages_to_the_collection_and_carry_what_is_asked() {
    let server = serve(&shop());
    let mut client = server.connect();
    let table = client.get(&format!("{PODS}/web-0"), &[TABLE]).json();
    assert_eq!(table["columnDefinitions"][4]["name"], "Age");
    let row = &table["rows"][0];
    assert_eq!(
        row["cells"].as_array().unwrap()[..5],
        ["web-0", "1/1", "Running", "0", "60m"]
    );
    assert_eq!(row["object"]["metadata"]["labels"]["app"], "web");
    for (included, kind) in [
        ("None", json!(null)),
        ("Metadata", json!("PartialObjectMetadata")),
        ("Object", json!("Pod")),
    ] {
        let table = client
            .get(&format!("{PODS}?includeObject={included}"), &[TABLE])
            .json();
        assert_eq!(table["rows"][2]["object"]["kind"], kind);
    }
    let widgets = client
        .get("/apis/example.com/v1beta1/widgets", &[TABLE])
        .json();
    let columns = widgets["columnDefinitions"].as_array().unwrap().iter();
    assert_eq!(
        Value::from_iter(columns.map(|it| it["priority"].clone())),
        json!([0, 1, 0])
    );
    assert_eq!(widgets["rows"][0]["cells"], json!(["bolt", "M6", "grey"]));

    let accept = "Accept: application/vnd.kubernetes.protobuf;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1";
    let list = client.get(PODS, &[accept]).json();
    assert_eq!(list["kind"], "PartialObjectMetadataList");
    assert_eq!(
        (names(&list).len(), &list["items"][0]["spec"]),
        (3, &Value::Null)
    );
    assert_eq!(
        client
            .get(PODS, &["Accept: application/vnd.kubernetes.protobuf"])
            .status,
        406
    );
}

#[test]
fn a_watch_lists_and_then_stays_quiet() {
    let server = &serve(&shop());
    let all = ["ADDED db", "ADDED web-0", "ADDED web-1"];
    let cases: [(&str, &[&str]); 5] = [
        ("", &all),
        (
            "resourceVersion=0&fieldSelector=metadata.name%3Ddb",
            &all[..1],
        ),
        ("resourceVersion=7&allowWatchBookmarks=true", &[]),
        ("sendInitialEvents=false", &[]),
        (
            "sendInitialEvents=true&resourceVersion=7&allowWatchBookmarks=true&labelSelector=app%3Ddb",
            &["ADDED db", "BOOKMARK true"],
        ),
    ];
    let watches = cases.map(|(query, expected)| {
        let mut client = server.connect();
        client
            .ask(
                "GET",
                &format!("{PODS}?watch=true&timeoutSeconds=1&{query}"),
                &[],
                b"",
            )
            .unwrap();
        (client, query, expected)
    });
    for (mut client, query, expected) in watches {
        let event = |line: &str| {
            let event: Value = serde_json::from_str(line).unwrap();
            let metadata = &event["object"]["metadata"];
            let mark = metadata["annotations"]["k8s.io/initial-events-end"].as_str();
            assert_eq!(event["object"]["kind"], "Pod");
            format!(
                "{} {}",
                event["type"].as_str().unwrap(),
                mark.or(metadata["name"].as_str()).unwrap()
            )
        };
        let body = client.response().unwrap().body;
        assert_eq!(Vec::from_iter(body.lines().map(event)), expected, "{query}");
    }
}

#[test]
fn what_was_not_collected_says_so() {
    let server = serve(&shop());
    for (path, status, warning) in [
        ("/api/v1/namespaces/shop/services", 200, ""),
        (
            "/api/v1/namespaces/shop/pods?labelSelector=app%3Dnone",
            200,
            "",
        ),
        ("/api/v1/namespaces/shop/pods/gone", 404, ""),
        (
            "/api/v1/namespaces/depot/pods",
            200,
            "The pods in namespace depot were not collected.",
        ),
        (
            "/apis/apps/v1/deployments",
            200,
            "The deployments.apps were not collected.",
        ),
        (
            "/api/v1/pods?labelSelector=app%3Dnone",
            200,
            "may hold only some of the pods",
        ),
        (
            "/api/v1/namespaces/depot/pods/web-0",
            404,
            r#"pods \"web-0\" in namespace depot was not collected"#,
        ),
        (
            "/apis/project.openshift.io/v1/projects/depot",
            200,
            "Namespace depot was not collected",
        ),
    ] {
        let response = server.get(path);
        let said = response.header("warning");
        assert_eq!(
            (response.status, said.is_empty()),
            (status, warning.is_empty()),
            "{path}: {said}"
        );
        assert!(said.contains(warning), "{path}: {said}");
    }
}

#[test]
fn secrets_are_masked_unless_they_are_asked_for() {
    let gather = shop();
    let (masked, shown) = (
        serve(&gather),
        Server::start([gather.path(), "--show-secrets"]),
    );
    let secret = "/api/v1/namespaces/shop/secrets/login";
    // These decode to REDACTED and to what the collector wrote.
    let data = json!({"password": "UkVEQUNURUQ=", "key": "MTIgYnl0ZXMgbG9uZw=="});
    assert_eq!(masked.get(secret).json()["data"], data);
    assert_eq!(shown.get(secret).json()["data"]["password"], "aHVudGVyMg==");
    for path in [
        "",
        "/db",
        "?includeObject=Object",
        "?watch=1&timeoutSeconds=1",
        "/web-0/log",
    ] {
        let headers: &[&str] = if path.contains("include") {
            &[TABLE]
        } else {
            &[]
        };
        let has_it = |server: &Server| {
            server
                .connect()
                .get(&format!("{PODS}{path}"), headers)
                .body
                .contains(PASSWORD)
        };
        assert_eq!([has_it(&masked), has_it(&shown)], [false, true], "{path}");
    }
}

#[test]
fn reviews_allow_reading_and_answer_for_others_from_the_collected_rbac() {
    let server = Server::start([crate::support::root().join("testdata/lab/healthy.tar.gz")]);
    let allowed = |headers: &[&str], body: &[u8]| {
        let mut client = server.connect();
        client
            .ask(
                "POST",
                "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews",
                headers,
                body,
            )
            .unwrap();
        client.response().unwrap().json()["status"]["allowed"].as_bool()
    };
    let scheduler = ["Impersonate-User: system:kube-scheduler"];
    for (headers, verb, resource, subresource, expected) in [
        (&[][..], "list", "secrets", "", true),
        (&[], "get", "pods", "log", true),
        (&[], "delete", "pods", "", false),
        (&[], "get", "pods", "exec", false),
        (&scheduler, "delete", "pods", "", true),
        (&scheduler, "list", "secrets", "", false),
    ] {
        let attributes = json!({"verb": verb, "resource": resource, "subresource": subresource});
        let review = json!({"spec": {"resourceAttributes": attributes}}).to_string();
        assert_eq!(
            allowed(headers, review.as_bytes()),
            Some(expected),
            "{review}"
        );
        let field =
            |number: u8, bytes: &[u8]| [&[number << 3 | 2, bytes.len() as u8], bytes].concat();
        let attributes =
            [(2, verb), (5, resource), (6, subresource)].map(|(at, it)| field(at, it.as_bytes()));
        let review = [
            &b"k8s\0"[..],
            &field(2, &field(2, &field(1, &attributes.concat()))),
        ]
        .concat();
        assert_eq!(allowed(headers, &review), Some(expected), "{review:?}");
    }
    assert_eq!(
        server.get("/apis/user.openshift.io/v1/users/~").json()["metadata"]["name"],
        "mgsift"
    );
}
