//! Pseudonyms for names and addresses.

use std::collections::BTreeSet;
use std::net::{IpAddr, Ipv4Addr};

use mgsift_redact::{Names, Redactor};

use crate::fakes::{noise, random};

const CLUSTER_ID: &str = "3f2c8a1e-7b4d-4c6f-9e0a-5d1b2c3e4f60";

fn strings(names: &[&str]) -> Vec<String> {
    names.iter().map(|it| it.to_string()).collect()
}

pub(crate) fn informed() -> Redactor {
    let mut redactor = Redactor::default();
    redactor.pseudonymise(Names {
        domains: strings(&["prod.acme.com"]),
        hosts: strings(&[
            "Master-0.prod.acme.com",
            "zeus",
            "worker",
            "ip-10-0-1-2.ec2.internal",
        ]),
        cluster_ids: strings(&[CLUSTER_ID, "prod-x7k2p"]),
        words: strings(&["Roadrunner", "bob", "Müller"]),
        keep: strings(&["10.96.0.1", "status.acme.com"]),
    });
    redactor
}

fn uninformed() -> Redactor {
    let mut redactor = Redactor::default();
    redactor.pseudonymise(Names::default());
    redactor
}

fn assert_table(new: fn() -> Redactor, table: &[(&str, &str)]) {
    let mut faults = Vec::new();
    for (text, expected) in table {
        let mut redactor = new();
        let result = redactor.redact(text).text;
        let again = [redactor.redact(&result).text, new().redact(&result).text];
        if result != *expected || again.iter().any(|it| it != expected) {
            faults.push(format!("{text} became {result}, then {again:?}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[rustfmt::skip]
fn replaces_known_names() {
    assert_table(informed, &[
        ("https://API-int.Prod.ACME.com:6443", "https://API-int.anon-name-001.anon-domain-001.example:6443"),
        ("*.apps.prod.acme.com", "*.apps.anon-name-001.anon-domain-001.example"),
        ("shop.apps.prod.acme.com", "anon-name-002.apps.anon-name-001.anon-domain-001.example"),
        ("noProxy: .acme.com,.svc", "noProxy: .anon-domain-001.example,.svc"),
        ("pods/etcd-master-0.prod.acme.com.yaml", "pods/etcd-anon-master-001.anon-name-001.anon-domain-001.example.yaml"),
        ("master-0, master-01, ZEUS_x", "anon-master-001, master-01, anon-host-001_x"),
        (r"a\nzeus %2Fzeus zeusx", r"a\nanon-host-001 %2Fanon-host-001 zeusx"),
        ("node-role.kubernetes.io/worker", "node-role.kubernetes.io/worker"),
        (CLUSTER_ID, "00000000-0000-4000-8000-000000000001"),
        ("prod-x7k2p-worker-a", "anon-cluster-001-worker-a"),
        ("myROADRUNNERs, Bob, bobcat, MÜLLER", "myanon-word-001s, anon-word-002, bobcat, anon-word-003"),
        ("10.96.0.1 in 10.96.0.0/12, status.acme.com", "10.96.0.1 in 10.96.0.0/12, status.acme.com"),
    ]);
}

#[test]
#[rustfmt::skip]
fn replaces_names_that_the_text_reveals() {
    assert_table(uninformed, &[
        ("api.ocp.acme.com, db.acme.com", "api.anon-name-001.anon-domain-001.example, anon-name-002.anon-domain-001.example"),
        ("oauth-openshift.apps.ocp.acme.co.uk", "oauth-openshift.apps.anon-name-001.anon-domain-001.example"),
        ("api-int.ocp.devcluster.openshift.com", "api-int.anon-name-002.anon-name-001.anon-domain-001.example"),
        ("lookup vc.acme.org on", "lookup anon-name-001.anon-domain-001.example on"),
        ("http://me:pw1@proxy.acme.de/", "http://me:REDACTED@anon-name-001.anon-domain-001.example/"),
        ("pull mirror.acme.net:5000/a", "pull anon-name-001.anon-domain-001.example:5000/a"),
        ("https://acme.s3.us-east-1.amazonaws.com/a", "https://anon-name-001.s3.us-east-1.amazonaws.com/a"),
        ("May 06 07:08:09.123 zeus kubelet[1]: etcd-zeus", "May 06 07:08:09.123 anon-host-001 kubelet[1]: etcd-anon-host-001"),
        ("<Jo.Doe@acme.com>, jo@redhat.com", "<anon-user-001@anon-domain-001.example>, anon-user-002@redhat.com"),
        ("clusterID: 3f2c8a1e-7b4d-4c6f-9e0a-5d1b2c3e4f60", "clusterID: 00000000-0000-4000-8000-000000000001"),
        ("NO_PROXY=.acme.com,.svc,localhost,.cluster.local", "NO_PROXY=.anon-domain-001.example,.svc,localhost,.cluster.local"),
        ("- name: no_proxy\n  value: .svc,acme.de", "- name: no_proxy\n  value: .svc,anon-domain-001.example"),
        ("mount nas.acme.com:/export nas01:/export", "mount anon-name-001.anon-domain-001.example:/export anon-host-001:/export"),
        (r"//fs.acme.com/a \\fs.zorb.com\b", r"//anon-name-001.anon-domain-001.example/a \\anon-name-001.anon-domain-002.example\b"),
        ("CN=Jo Doe,OU=users,DC=acme,DC=com", "CN=anon-name-001,OU=users,DC=anon-name-002,DC=com"),
        ("iqn.2010-01.com.acme:disk1", "iqn.2010-01.com.anon-name-001:anon-name-002"),
        ("iqn.1994-05.com.redhat:8a3f", "iqn.1994-05.com.redhat:anon-name-001"),
        ("valid for localhost, acme.com, zorb.net, not a", "valid for localhost, anon-domain-001.example, anon-domain-002.example, not a"),
        ("CN=*.acme.com,O=Acme Bank", "CN=*.anon-domain-001.example,O=anon-name-001"),
        ("gce://acme-prod/us-east1-b/a in acme-prod", "gce://anon-id-001/us-east1-b/a in anon-id-001"),
        ("machineID: 0f3a9c1e77d24b58a6c0e19b2d4f8a73", "machineID: anon-id-001"),
        ("/subscriptions/3f2c8a1e-7b4d-4c6f-9e0a-5d1b2c3e4f60/", "/subscriptions/00000000-0000-4000-8000-000000000001/"),
        ("arn:aws:iam::123456789012:role/a", "arn:aws:iam::anon-id-001:role/a"),
        ("mac:0A:58:0a:80:00:01, 0a-58-0a-80-00-01", "mac:02:6d:67:00:00:01, 02-6d-67-00-00-01"),
    ]);
}

#[test]
fn leaves_what_names_nobody() {
    let table = [
        "4.18.0.1 v1.2.3.4 version: 7.0.3.1 pkg-2.1.0.3-1.el9 1.3.6.1.4.1.11 999.1.1.1",
        "127.0.0.1 0.0.0.0:80 172.30.0.1:443 172.30.0.10 172.30.0.0/16 [::1]:80 [::]:80",
        "169.254.169.254 255.255.255.0",
        "2024-05-06T07:08:09Z 2024:07:08 system::leader client-ca::kube-system::face",
        "sha256:5f70bf18a086007016e948b04aed3b82103a36bea41755b6cddfaf10ace3c6ef",
        "AB:CD:EF:01:23:45:67:89:AB:CD:EF:01 24-05-06-07-08-09",
        "https://api.openshift-apiserver.svc:443 https://a.b.svc.cluster.local https://localhost:1",
        "https://etcd.openshift-etcd:2379 https://kubernetes.default/ http://prometheus:9090",
        "config.openshift.io v1.apps.openshift.io apps.open-cluster-management.io deployments.apps",
        "https://quay.io/v2 https://registry.access.redhat.com https://docs.openshift.com/a",
        "endpoint://client-3d9d0d50/127.0.0.1:0",
        "https://api.openshift.com/api https://ec2.us-east-1.amazonaws.com",
        "image@sha256:ab getty@tty1.service client-go@v0.31.1 api.go:53 server.py:10",
    ];
    assert_table(uninformed, &table.map(|it| (it, it)));
}

#[test]
fn a_certificate_keeps_its_form_and_loses_its_names() {
    use base64::Engine;
    let decode = |text: &str| {
        base64::engine::general_purpose::STANDARD
            .decode(text)
            .unwrap()
    };
    let der = |pem: &str| {
        decode(
            &pem.lines()
                .filter(|it| !it.starts_with('-'))
                .collect::<String>(),
        )
    };
    let has = |der: &[u8], part: &[u8]| der.windows(part.len()).any(|it| it == part);
    let pem = include_str!("owner.crt");
    let redacted = informed().redact(pem).text;
    let (before, after) = (der(pem), der(&redacted));
    for name in [
        &b"Springfield"[..],
        b"Wibble",
        b"zeus",
        b"wibbleco",
        &[10, 77, 3, 9],
    ] {
        assert!(has(&before, name) && !has(&after, name), "{name:?}");
    }
    assert!(has(&after, b"system:node:") && has(&after, b"kubernetes.default.svc"));
    assert_eq!(before.len(), after.len());
    let encoded = informed().redact(&crate::fakes::base64(pem)).text;
    assert_eq!(decode(&encoded), redacted.as_bytes());
}

fn address(redactor: &mut Redactor, text: &str) -> IpAddr {
    let pseudonym = redactor.redact(text).text.parse().expect("an address");
    assert_ne!(Ok(pseudonym), text.parse());
    pseudonym
}

#[test]
fn an_address_has_one_pseudonym_in_every_form() {
    let mut redactor = uninformed();
    let v4 = address(&mut redactor, "10.0.1.2").to_string();
    for form in [
        "A:6443->",
        "etcd-A.yaml",
        r"x\nA",
        "%2FA%3A",
        "::ffff:A",
        "A/24",
        "A.6443 > ",
        "to A.",
    ] {
        let result = redactor.redact(&form.replacen('A', "10.0.1.2", 1)).text;
        assert_eq!(result, form.replacen('A', &v4, 1));
    }
    let host = redactor.redact("etcd-ip-10-0-1-2.ec2.internal").text;
    assert_eq!(
        host,
        format!("etcd-ip-{}.ec2.internal", v4.replace('.', "-"))
    );
    let regional = redactor
        .redact("etcd-ip-10-0-1-2.us-west-1.compute.internal")
        .text;
    assert_eq!(regional, host.replace("ec2", "us-west-1.compute"));
    let v6 = address(&mut redactor, "fd00:1:0:0:0:0:0:A").to_string();
    for form in ["[A]:443", "addr:A: refused", "A%eth0"] {
        let result = redactor.redact(&form.replace('A', "fd00:1::a")).text;
        assert_eq!(result, form.replace('A', &v6));
    }
}

#[test]
fn addresses_stay_distinct_and_in_their_subnets() {
    let mut redactor = uninformed();
    let mut bits = |text: &str| {
        let result = redactor.redact(text).text;
        let address: Ipv4Addr = result.split('/').next().unwrap().parse().unwrap();
        address.to_bits()
    };
    let (inside, outside) = (bits("10.129.2.7"), bits("10.132.0.9"));
    let network = bits("10.128.0.0/14");
    assert_eq!(inside >> 18 << 18, network);
    assert_ne!(outside >> 18 << 18, network);

    let octets = noise(50, 4000);
    let (quads, _) = octets.as_chunks::<4>();
    let public = quads
        .iter()
        .map(|it| Ipv4Addr::new(11 + it[0] % 100, it[1], it[2], it[3]));
    let originals: BTreeSet<Ipv4Addr> = public
        .chain((0..=255).map(|it| [10, 0, 0, it].into()))
        .collect();
    let pseudonyms: BTreeSet<u32> = originals.iter().map(|it| bits(&it.to_string())).collect();
    assert_eq!(pseudonyms.len(), originals.len());
    assert!(pseudonyms.iter().all(|it| it >> 28 == 0xf));
}

#[test]
fn the_mapping_has_each_replacement_and_no_secret() {
    let mut redactor = informed();
    let secret = random(51, 20).to_lowercase();
    redactor.redact(&format!("https://me:{secret}@zeus.acme.com/ at 10.0.0.7"));
    let mapping = redactor.mapping();
    for original in [
        "10.0.0.7",
        "zeus",
        "prod.acme.com",
        CLUSTER_ID,
        "roadrunner",
    ] {
        let pair = (original.to_owned(), redactor.redact(original).text);
        assert!(mapping.contains(&pair), "{pair:?} in {mapping:?}");
    }
    assert!(!format!("{mapping:?} {redactor:?}").contains(&secret));
}
