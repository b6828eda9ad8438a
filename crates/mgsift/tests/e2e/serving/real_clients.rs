//! The real `oc` and `kubectl`.

use std::process::Command;

use super::client::Server;
use super::{PASSWORD, serve, shop};
use crate::support::{Run, command, corpus, mgsift, root, run};

/// Runs a command line of `oc` or `kubectl`.
pub(crate) fn client(server: &Server, line: &str) -> Run {
    let words = shlex::split(line).expect("balanced quotes");
    let mut client = Command::new(&words[0]);
    client.args(&words[1..]).current_dir(server.folder.path());
    client.envs([
        ("KUBECONFIG", &*server.kubeconfig()),
        ("HOME", server.folder.path()),
    ]);
    client.env("TZ", "UTC");
    // A short Go program starts a third faster without its collector and its spare threads.
    client.envs([("GOGC", "off"), ("GOMAXPROCS", "1")]);
    // The server would refuse to be its own proxy, so every answer shows that none was used.
    client.env("HTTPS_PROXY", format!("http://{}", server.address));
    run(
        client
            .env_remove("NO_PROXY")
            .env_remove("no_proxy")
            .env_remove("KUBECACHEDIR"),
        b"",
    )
}

/// Each case is a command line, its exit code, and words that it prints in a row, on either stream.
#[track_caller]
fn check(server: &Server, cases: &[(&str, i32, &str)]) {
    let mut wrong = Vec::new();
    for (line, code, expected) in cases {
        let ran = client(server, line);
        let printed = ran.stderr + &ran.stdout;
        let words = Vec::from_iter(printed.split_whitespace()).join(" ");
        if ran.code != *code || !words.contains(expected) || words.contains(PASSWORD) {
            wrong.push(format!(
                "$ {line}\n{printed}exit {}, expected {code} and: {expected}",
                ran.code
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
#[ignore = "needs oc"]
fn oc_and_kubectl_work_on_a_served_archive() {
    let server = serve(&shop());
    std::fs::write(server.folder.path().join("widget.yaml"), super::WIDGET).unwrap();
    #[rustfmt::skip]
    check(&server, &[
        ("oc get pods -n shop -l app=web --chunk-size=1", 0, "NAME READY STATUS RESTARTS AGE web-0 1/1 Running 0 60m web-1 1/1"),
        ("kubectl get po -A -o wide --show-labels --sort-by=.metadata.name", 0, "60m <none> worker-0 <none> <none> app=db shop web-0"),
        ("kubectl get wg -A", 0, "NAMESPACE NAME COLOUR depot bolt grey"),
        ("oc get all -n shop", 0, "pod/web-1"),
        ("oc get deploy -n shop", 0, "Warning: The deployments.apps in namespace shop were not collected."),
        ("kubectl get pod gone -n shop", 1, "(NotFound): pods \"gone\" not found"),
        ("kubectl get pods -n shop --watch --request-timeout=1s", 0, "web-1 1/1 Running"),
        ("kubectl wait pod/db -n shop --for=jsonpath={.status.phase}=Running", 0, "condition met"),
        ("oc extract secret/login -n shop --keys=password --to=-", 0, "REDACTED"),
        ("oc describe pod web-0 -n shop", 0, "web-0 waits"),
        ("kubectl describe node worker-0", 0, "Non-terminated Pods: (3 in total)"),
        ("kubectl describe secret login -n shop", 0, "password: 8 bytes"),
        ("oc logs -n shop web-0 --tail=2 --timestamps", 0, "2024-05-02T11:30:00.000000000Z connecting as REDACTED"),
        ("kubectl logs -n shop db --previous", 0, "crashed"),
        ("kubectl logs -n shop web-1", 1, "was not collected"),
        ("oc adm node-logs worker-0 -u kubelet --since=-1h", 0, "kubenswrapper[1]: Syncing"),
        ("oc get events -n shop", 0, "5m Warning BackOff pod/db db waits"),
        ("kubectl events -n shop --for pod/web-0", 0, "BackOff Pod/web-0 web-0 waits"),
        ("kubectl top pods -n shop", 0, "web-0 25m 64Mi"),
        ("oc api-resources", 0, "widgets wg example.com/v1beta1 true Widget"),
        ("kubectl version", 0, "Server Version: v1.29.5+abc"),
        ("oc whoami", 0, "mgsift"),
        ("kubectl auth can-i list pods", 0, "yes"),
        ("kubectl auth can-i delete pods", 1, "no - mgsift serves an archive"),
        ("oc project shop", 0, "Now using project \"shop\""),
        ("oc get pods -o name", 0, "pod/db"),
        ("oc projects -q", 0, "shop"),
        ("oc delete pod db", 1, "read-only: nothing was changed"),
        ("kubectl create configmap new", 1, "read-only: nothing was changed"),
        ("kubectl apply -f widget.yaml", 1, "read-only: nothing was changed"),
        ("kubectl exec web-0 -- true", 1, "exec needs a live cluster"),
        ("kubectl explain pods", 1, "An archive holds no OpenAPI schemas"),
        ("kubectl get pods --token=wrong", 1, "You must be logged in"),
    ]);
}

#[test]
#[ignore = "needs oc"]
fn an_inspection_of_a_served_archive_has_the_same_cause() {
    let cause = |input: &std::path::Path| {
        let report = mgsift([input.as_os_str(), "-ojson".as_ref()]).json();
        ["rule", "title"].map(|key| report["findings"][0][key].clone())
    };
    // The first shows in objects, and the second only in a log.
    #[rustfmt::skip]
    let cases = [
        ("selector-downgrade", "ccm-downgrade-selector", &[
            ("oc adm upgrade", 0, "4.10.18"),
            ("oc adm inspect clusterversion,clusteroperators --dest-dir again", 0, "Wrote inspect data"),
        ][..]),
        ("postgres-config", "crash-loop", &[
            ("oc adm inspect ns/ebony --rotated-pod-logs --dest-dir again", 0, "Wrote inspect data"),
        ]),
    ];
    for (name, rule, commands) in cases {
        let archive = root().join(format!("testdata/lab/{name}.tar.gz"));
        let server = Server::start([&archive]);
        check(&server, commands);
        let again = cause(&server.folder.path().join("again"));
        assert_eq!(again, cause(&archive));
        assert_eq!(again[0], rule);
    }
}

#[test]
#[ignore = "needs oc and the real archives"]
fn a_shell_lists_the_pods_of_a_real_cluster() {
    let script =
        "oc get pods -A --no-headers | wc -l; oc version | tail -2; oc get scc/anyuid -o name";
    let mut shell = command();
    shell.arg("shell").arg(corpus("rollout-gcp-4.18.tar.gz"));
    let ran = run(shell.args(["--", "sh", "-ec", script]), b"");
    assert_eq!((ran.code, ran.stderr.as_str()), (0, ""));
    assert!(
        ran.stdout.starts_with("314\nServer Version: 4.18."),
        "{ran:?}"
    );
    assert!(ran.stdout.contains("Kubernetes Version: v1.31."), "{ran:?}");
    assert!(
        ran.stdout.ends_with("security.openshift.io/anyuid\n"),
        "{ran:?}"
    );
}
