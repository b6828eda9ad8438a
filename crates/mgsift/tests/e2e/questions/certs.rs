use serde_json::{Value, json};

use super::{GATHER, ask, item, with, write};

fn names(input: impl AsRef<std::ffi::OsStr>, flags: &str) -> Vec<Value> {
    let answer = ask(input, &format!("certs -o json {flags}")).json();
    answer["certificates"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|it| it["name"].clone())
        .collect()
}

#[test]
fn each_is_listed_once_with_the_soonest_first() {
    let all = [
        "old-ca",
        "kubelet-client",
        "web.shop.svc",
        "kubelet-client",
        "*.apps.example.com",
        "etcd-peer",
        "deployer",
        "shop-ca",
    ];
    assert_eq!(names(GATHER, ""), all);
    assert_eq!(names(GATHER, "--within 60d --in-use"), ["web.shop.svc"]);
    assert_eq!(
        names(GATHER, "-n openshift-ingress"),
        ["*.apps.example.com", "shop-ca"]
    );
    assert_eq!(names(GATHER, "172.30.0.9"), ["web.shop.svc"]);
}

#[test]
fn it_tells_who_relies_on_each() {
    let all = &ask(GATHER, "certs -o json").json()["certificates"];
    let web = item(all, "name", "web.shop.svc");
    assert_eq!(web["issuer"], "CN=shop-ca");
    assert_eq!(web["not_after"], "2025-04-15T00:00:00Z");
    assert_eq!(web["used_by"], json!(["Pod shop/web-a", "Pod shop/web-b"]));
    // One has a later one beside it, and the other is an old revision.
    for spare in ["old-ca", "kubelet-client"].map(|it| item(all, "name", it)) {
        assert_eq!(
            (&spare["state"], &spare["is_relied_on"]),
            (&json!("expired"), &json!(false))
        );
    }
    let authority = item(all, "name", "shop-ca");
    assert_eq!(authority["issued"], 6);
    assert_eq!(
        item(&authority["kept_in"], "name", "rendered-worker-2")["field"],
        "/etc/pki/shop.pem"
    );
    assert!(!ask(GATHER, "certs").stdout.contains('×'));
    let later = with("timestamp: {'': '2025-05-01 12:00:00.1 +0000 UTC m=+0.1'}");
    assert!(
        ask(later.path(), "certs")
            .stdout
            .contains("× 2025-04-15 00:00, expired 16d ago: web.shop.svc")
    );
}

#[test]
fn files_count_and_a_broken_certificate_is_named() {
    let gather = with(
        r#"trust: {/data/bad.crt: "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n"}"#,
    );
    write(
        &gather,
        "tls/root-ca.crt",
        ask(GATHER, "machineconfig cat worker shop.pem").stdout,
    );
    let answer = ask(gather.path(), "certs -o json").json();
    assert_eq!(
        item(
            &item(&answer["certificates"], "name", "shop-ca")["kept_in"],
            "kind",
            "File"
        )["name"],
        "tls/root-ca.crt"
    );
    item(
        &answer["lacked"],
        "what",
        "1 certificate that cannot be parsed, in ConfigMap shop/trust",
    );
}

#[test]
fn an_installer_shows_what_a_static_pod_reads() {
    let gather = with("{}");
    let installer = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"namespace": "openshift-kube-apiserver", "name": "installer-8-master-0"},
        "spec": {"containers": [{"args": ["--pod=kube-apiserver-pod", "--cert-secrets=kubelet-client"]}]}});
    write(&gather, "installer.json", installer.to_string());
    let answer = ask(gather.path(), "certs kubelet-client --in-use -o json").json();
    assert_eq!(
        answer["certificates"][0]["used_by"],
        json!(["Pod openshift-kube-apiserver/kube-apiserver"])
    );
}
