//! No result is large, and nothing is out of reach.

use serde_json::{Value, json};

use super::{Client, column, gather, log};

#[test]
fn a_huge_object_and_a_huge_line_come_in_parts() {
    let map = json!({
        "apiVersion": "v1", "kind": "ConfigMap", "metadata": {"namespace": "shop", "name": "big"},
        "data": {"first": "é \"quoted\"\n".repeat(5000), "last": "small"},
        "list": Vec::from_iter((0..900).map(|at| json!({"at": at, "text": "word ".repeat(if at == 500 { 9000 } else { 4 })}))),
    });
    let lines = [
        "before".into(),
        "long ".repeat(12_000) + "needle",
        "after".into(),
    ];
    let input = gather(&[
        ("namespaces/shop/core/configmaps/big.json", map.to_string()),
        log(lines.clone()),
    ]);
    let mut client = Client::start([input.path()]);

    let arguments = json!({"resource": "cm/big"});
    let first = client.call("get", arguments.clone());
    assert_eq!(first["data"]["items"][0]["object"]["data"]["last"], "small");
    assert_eq!(
        client.pages("get", &arguments)[0]["data"]["items"][0]["object"],
        map
    );

    let pages = client.pages("logs", &json!({"target": "db"}));
    assert_eq!(
        json!(column(&pages[0]["data"]["lines"], "text")),
        json!(lines)
    );
    let found = client.call("grep", json!({"pattern": "needle"}))["data"]["matches"][0].take();
    assert!(found["text"].as_str().unwrap().ends_with("long needle") && found["line"] == 2);
}

#[test]
fn a_log_is_paged_back_from_its_end_or_from_a_time() {
    let input = gather(&[log((1..=130).map(|number| format!("line {number}")))]);
    let mut client = Client::start([input.path()]);
    let mut spans = |arguments: Value| {
        let span = |page: &Value| {
            let numbers = column(&page["data"]["lines"], "line");
            format!("{}-{}", numbers[0], numbers[numbers.len() - 1])
        };
        Vec::from_iter(client.pages("logs", &arguments).iter().map(span)).join(" ")
    };
    assert_eq!(spans(json!({"target": "db", "limit": 65})), "66-130 1-65");
    let period = json!({"target": "db", "since": "11:00:10", "until": "11:00:59", "limit": 20});
    assert_eq!(spans(period), "41-60 21-40 11-20");

    let cursor = client.call("logs", json!({"target": "db"}))["next_cursor"].take();
    let far = format!("{}{}", cursor.as_str().unwrap(), "0".repeat(9));
    let nowhere = format!("{}.i.99.0", cursor.as_str().unwrap());
    for (arguments, complaint) in [
        (
            json!({"target": "db", "previous": true, "cursor": cursor}),
            "same other arguments",
        ),
        (
            json!({"target": "db", "cursor": "nonsense"}),
            "same other arguments",
        ),
        (
            json!({"target": "db", "cursor": far}),
            "narrow the question",
        ),
        (
            json!({"target": "db", "cursor": nowhere}),
            "leads to nothing",
        ),
        (json!({"target": "db", "limit": 0}), "above 0"),
    ] {
        let error = client.try_call("logs", arguments).unwrap_err();
        assert!(error.contains(complaint), "{error}");
    }
}
