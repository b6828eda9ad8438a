use serde_json::json;

use super::{GATHER, ask, flowed, item, with};

#[test]
fn a_route_is_followed_to_its_pods_and_compared_with_haproxy() {
    let routes = &ask(GATHER, "routes -o json").json()["routes"];
    let web = item(routes, "name", "web");
    assert_eq!(web["services"][0]["endpoints"][1]["ip"], "10.128.0.6");
    assert_eq!(web["haproxy"][0]["line"], 4);
    assert_eq!(web["faults"], json!([]));
    assert_eq!(
        web["remarks"],
        json!(["HAProxy in router-default-a had no server for the ready web-b"])
    );
    assert_eq!(item(routes, "name", "posts")["is_collected"], false);
    assert_eq!(
        ask(GATHER, "routes https://web.apps.example.com/cart -o json").json()["routes"],
        json!([web])
    );
    assert_eq!(ask(GATHER, "routes nothing").code, 1);
}

#[test]
fn each_break_in_the_path_is_named() {
    for (edits, words) in [
        (
            "Route web: {/spec/port/targetPort: 80}",
            "× Service web has no port that is named or leads to 80",
        ),
        (
            "Route web: {/spec/to/name: gone}",
            "× Service gone does not exist",
        ),
        (
            "Route web: {/spec/alternateBackends: [{name: gone, weight: 1}]}",
            "⚠ Service gone does not exist",
        ),
        (
            "Route web: {/spec/to/weight: 0}",
            "× Every Service has a weight of 0",
        ),
        (
            "Route web: {/status/ingress: []}",
            "× No router has admitted it",
        ),
        (
            "Route web: {/status/ingress/0/conditions/0: {type: Admitted, status: 'False', reason: HostAlreadyClaimed}}",
            "× Router default refuses it: HostAlreadyClaimed",
        ),
        (
            "Service web: {/spec/selector/app: other}",
            "× Service web has no ready pod",
        ),
        (
            "web-a: {/status/conditions/0/status: 'False'}",
            "a server that is no ready endpoint: web-a",
        ),
        (
            r#"haproxy.config: {'': "backend be_http:a:b\n"}"#,
            "had no backend for it",
        ),
    ] {
        let text = flowed(&ask(with(edits).path(), "routes web").stdout);
        assert!(text.contains(words), "{edits}: {text}");
    }
}
