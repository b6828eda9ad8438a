//! Who is refused, what is refused, and what the server outlasts.

use std::io::{Read, Write};
use std::net::TcpStream;

use super::client::TABLE;
use super::{PODS, names, serve, shop};
use crate::digging::stamped;

#[test]
fn only_the_holder_of_this_runs_kubeconfig_reads_anything() {
    let gather = shop();
    let (server, other) = (serve(&gather), serve(&gather));
    assert!(server.address.starts_with("127.0.0.1:"));
    let (host, token) = (format!("Host: {}\r\n", server.address), &server.token);
    let bearer = |token: &str| format!("Authorization: Bearer {token}\r\n");
    for (headers, status) in [
        (host.clone(), 401),
        (host.clone() + &bearer(""), 401),
        (host.clone() + &bearer(&other.token), 401),
        (host.clone() + &bearer(&token[..token.len() - 1]), 401),
        (format!("{host}Cookie: token={token}\r\n"), 401),
        (
            format!("{host}Origin: https://example.com\r\nSec-Fetch-Mode: cors\r\n"),
            401,
        ),
        (
            format!("{host}Origin: https://example.com\r\n{}", bearer(token)),
            403,
        ),
        (format!("Host: example.com\r\n{}", bearer(token)), 403),
        (host.clone() + &bearer(token), 200),
    ] {
        for path in [PODS, "/version", "/healthz", "/apis"] {
            let mut client = server.connect();
            client
                .send(format!("GET {path} HTTP/1.1\r\n{headers}\r\n").as_bytes())
                .unwrap();
            let response = client.response().unwrap();
            assert_eq!(response.status, status, "{path} with {headers}");
            assert!(status == 200 || response.json()["kind"] == "Status");
            assert_eq!(response.header("access-control-allow-origin"), "");
        }
    }
    let mut plain = TcpStream::connect(&server.address).unwrap();
    plain
        .write_all(format!("GET {PODS} HTTP/1.1\r\n{host}{}\r\n", bearer(token)).as_bytes())
        .unwrap();
    let mut answer = Vec::new();
    // The connection may be reset rather than closed.
    plain.read_to_end(&mut answer).ok();
    assert!(!answer.starts_with(b"HTTP"));
}

#[test]
fn writes_and_connections_are_refused() {
    let server = serve(&shop());
    for (method, path, reason) in [
        ("POST", "", "read-only"),
        ("PUT", "/db", "read-only"),
        ("PATCH", "/db/status", "read-only"),
        ("DELETE", "/db", "read-only"),
        ("POST", "/db/eviction", "read-only"),
        ("GET", "/db/exec?command=sh", "exec needs a live cluster"),
        ("POST", "/db/attach", "attach needs a live cluster"),
        (
            "POST",
            "/db/portforward",
            "portforward needs a live cluster",
        ),
        ("GET", "/db/proxy/metrics", "proxy needs a live cluster"),
    ] {
        let mut client = server.connect();
        client
            .ask(method, &format!("{PODS}{path}"), &[], b"{}")
            .unwrap();
        let status = client.response().unwrap().json();
        assert_eq!(
            [&status["kind"], &status["reason"]],
            ["Status", "MethodNotAllowed"]
        );
        assert!(
            status["message"].as_str().unwrap().contains(reason),
            "{status}"
        );
    }
}

#[test]
fn malformed_and_oversized_requests_leave_it_serving() {
    let server = serve(&shop());
    let long = "x".repeat(2 << 20);
    let reviews = "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews";
    for (method, path, header, body, status) in [
        ("G T", "/", "A: b", "", 400),
        ("GET", "/api", "no colon", "", 400),
        ("GET", "/api", &format!("A: {}", &long[..100_000]), "", 431),
        ("GET", "/api/v1/pods?limit=many", "A: b", "", 400),
        ("GET", "/api/v1/pods?continue=-1", "A: b", "", 400),
        (
            "GET",
            "/api/v1/pods?continue=18446744073709551615",
            "A: b",
            "",
            200,
        ),
        ("GET", "/api/v1/pods?labelSelector=%28%FF", "A: b", "", 400),
        (
            "GET",
            "/api/v1/namespaces/%00%0D%0A/pods/%FF",
            "A: b",
            "",
            404,
        ),
        ("GET", "/api/v1/namespaces/shop/nodes", "A: b", "", 404),
        ("POST", reviews, "A: b", "[[[", 400),
        ("POST", reviews, "A: b", "[]", 400),
        ("POST", reviews, "A: b", "k8s\0\x12\x7f", 400),
        ("POST", reviews, "A: b", &long[..(1 << 20) + 1], 413),
    ] {
        let mut client = server.connect();
        // The server may answer and hang up before it has been sent everything.
        client.ask(method, path, &[header], body.as_bytes()).ok();
        assert_eq!(client.head().unwrap().status, status, "{method} {path}");
    }
    server.connect().send(long.as_bytes()).ok();
    TcpStream::connect(&server.address)
        .unwrap()
        .write_all(long.as_bytes())
        .ok();
    let (_silent, mut unfinished) = (
        TcpStream::connect(&server.address).unwrap(),
        server.connect(),
    );
    unfinished.send(b"GET /api HTTP/1.1\r\nHo").unwrap();
    assert_eq!(names(&server.get(PODS).json()).len(), 3);
}

#[test]
fn twenty_clients_are_served_beside_those_that_stall_or_hang_up_mid_log() {
    // More than the sockets' buffers hold.
    let log = stamped(&[("11:00:00", &"word ".repeat(400))]).repeat(6000);
    let gather = shop().log("web-1", "current.log", log);
    // With one thread for objects, a reader that held it would stop everyone.
    let server = &super::Server::start([gather.path(), "--threads=1"]);
    let started = |path: &str| {
        let mut client = server.connect();
        client
            .ask("GET", &format!("{PODS}{path}"), &[], b"")
            .unwrap();
        assert_eq!(client.head().unwrap().status, 200);
        assert!(client.piece().unwrap().is_some());
        client
    };
    let mut stalled = started("/web-1/log");
    let _quiet = [started("?watch=true"), started("/web-0/log?follow=true")];
    drop(started("/web-1/log"));
    let all_connected = &std::sync::Barrier::new(20);
    std::thread::scope(|scope| {
        for _ in 0..20 {
            scope.spawn(move || {
                let mut client = server.connect();
                all_connected.wait();
                assert_eq!(
                    names(&client.get(PODS, &[]).json()),
                    ["db", "web-0", "web-1"]
                );
                assert_eq!(
                    client.get(PODS, &[TABLE]).json()["rows"][0]["cells"][0],
                    "db"
                );
                assert_eq!(client.get(&format!("{PODS}/db/log"), &[]).body, "done\n");
            });
        }
    });
    assert!(stalled.piece().unwrap().is_some());
}
