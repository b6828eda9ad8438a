//! The library, used as another crate would use it.

#[path = "../../examples/custom_analyzer.rs"]
#[expect(dead_code, reason = "the example's main")]
mod example;

use std::fs;
use std::path::PathBuf;

use mgsift::{
    Analysis, Analyzer, Cluster, Description, ErrorKind, Fault, Format, Health, Outcome, Report,
    Severity, Verdict,
};

use crate::support::{mgsift, root};

const REFUSED: &str = r"dial tcp (?<address>\S+): connect: connection refused";

/// A check named `acme` that is made of a description and a function.
struct Check(Description, fn(&Cluster<'_>) -> Verdict);

impl Analyzer for Check {
    fn describe(&self) -> Description {
        self.0.clone()
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        self.1(cluster)
    }
}

fn described(id: &str) -> Description {
    Description::new(id, "Something is amiss", Severity::Error, "Mend it.")
}

fn lab(name: &str) -> PathBuf {
    root().join(format!("testdata/lab/{name}.tar.gz"))
}

fn run_on_text(analysis: Analysis, text: &str) -> Report {
    let file = tempfile::NamedTempFile::new().expect("a file");
    fs::write(&file, text).expect("a writable file");
    analysis.run([&file]).expect("a report")
}

fn alone(check: Check) -> Analysis {
    Analysis::new().analyzer(check).only(["acme"])
}

#[test]
fn every_format_is_what_the_command_line_writes() {
    let input = lab("rbac-roles-deleted");
    let report = Analysis::new()
        .redact_word("scheduler")
        .run([&input])
        .unwrap();
    for (format, name) in [
        (Format::Text, "text"),
        (Format::Json, "json"),
        (Format::Markdown, "markdown"),
        (Format::Jira, "jira"),
        (Format::Junit, "junit"),
        (Format::Html, "html"),
    ] {
        let command = mgsift([
            input.to_str().unwrap(),
            "-o",
            name,
            "--redact-word=scheduler",
        ]);
        assert!(command.stdout.contains("anon-word-001"), "{name}");
        assert_eq!(report.render(format).unwrap(), command.stdout, "{name}");
    }
}

#[test]
fn findings_say_what_the_json_says() {
    let report = Analysis::new().run([lab("selector-downgrade")]).unwrap();
    let json: serde_json::Value =
        serde_json::from_str(&report.render(Format::Json).unwrap()).unwrap();
    let [cause, symptom] = [0, 1].map(|rank| report.findings().nth(rank).unwrap());
    assert_eq!(
        (cause.rule(), cause.severity(), cause.is_active()),
        ("ccm-downgrade-selector", Severity::Error, true)
    );
    assert!(cause.explained_by().is_none());
    assert_eq!(symptom.explained_by().unwrap().title(), cause.title());
    let evidence = cause.evidence().next().unwrap();
    let seen = serde_json::json!({
        "input": evidence.input(), "file": evidence.file(),
        "line": evidence.lines().start(), "end_line": evidence.lines().end(),
        "start": evidence.bytes().start, "end": evidence.bytes().end,
        "text": evidence.text(), "redacted": evidence.is_redacted(), "label": evidence.label(),
    });
    let first = &json["findings"][0];
    assert_eq!(seen, first["evidence"][0]);
    for (field, value) in [
        ("subject", cause.subject()),
        ("component", cause.component()),
        ("remedy", cause.remedy()),
    ] {
        assert_eq!(first[field], value);
    }
    assert_eq!(cause.risk(), mgsift::Risk::Destructive);
    assert_eq!(first["remedy_risk"], "destructive");
}

#[test]
fn the_example_cites_the_unpinned_image() {
    let analysis = Analysis::new()
        .analyzer(example::UnpinnedImage)
        .only(["acme-unpinned-image"]);
    let deployment = |image: &str| {
        format!(
            "apiVersion: apps/v1\nkind: Deployment\nmetadata: {{name: web, namespace: shop}}\nspec:\n  template:\n    spec:\n      containers:\n      - image: {image}\n"
        )
    };
    let report = run_on_text(analysis.clone(), &deployment("web:latest"));
    let finding = report.findings().next().unwrap();
    assert_eq!(
        (finding.subject(), finding.component()),
        ("Deployment shop/web", "Acme platform team")
    );
    let evidence = finding.evidence().next().unwrap();
    assert_eq!(
        (evidence.text(), evidence.lines()),
        ("image: web:latest", 8..=8)
    );
    assert_eq!(report.health(Severity::Warning), Health::Faulty);
    assert_eq!(report.health(Severity::Error), Health::Sound);

    let pinned = run_on_text(analysis.clone(), &deployment("web@sha256:00"));
    assert_eq!(
        pinned.checks().collect::<Vec<_>>(),
        [("acme-unpinned-image", Outcome::Passed)]
    );
    let log = analysis
        .run([root().join("testdata/incidents/endpoints-lock.log")])
        .unwrap();
    assert_eq!(log.checks().next().unwrap().1, Outcome::NotCollected);
}

#[test]
fn a_message_is_judged_active_or_recovered() {
    let analysis = alone(Check(described("acme").pattern(REFUSED), |cluster| {
        let faults = cluster.messages(REFUSED).map(|message| {
            Fault::new(message.capture("address").unwrap(), "It refuses").seen(message, "refused")
        });
        Ok(faults.collect())
    }));
    let states = |input: PathBuf| -> Vec<bool> {
        let report = analysis.run([input]).unwrap();
        report
            .findings()
            .map(|finding| finding.is_active())
            .collect()
    };
    assert_eq!(
        states(root().join("testdata/incidents/install-api-refused.log")),
        [true]
    );
    assert_eq!(states(lab("apiserver-outage")), [false]);
}

#[test]
fn a_fault_explains_the_symptoms_of_what_it_breaks() {
    let check = Check(described("acme").kind("ClusterOperator"), |cluster| {
        let faults = cluster.objects("ClusterOperator").map(|operator| {
            Fault::new(operator, "It is cursed")
                .cite(operator.at("metadata.name"), "this one")
                .breaks(operator)
        });
        Ok(faults.collect())
    });
    let analysis = Analysis::new()
        .analyzer(check)
        .skip(["ccm-downgrade-selector"]);
    let report = analysis.run([lab("selector-downgrade")]).unwrap();
    let causes: Vec<_> = report
        .findings()
        .filter_map(|finding| finding.explained_by())
        .collect();
    assert!(
        causes.iter().any(|cause| cause.rule() == "acme"),
        "{causes:?}"
    );
}

#[test]
fn secrets_that_an_analyzer_cites_or_quotes_are_masked() {
    let check = Check(
        described("acme").kind("Secret").kind("ConfigMap"),
        |cluster| {
            let objects = cluster
                .objects("Secret")
                .chain(cluster.objects("ConfigMap"));
            let faults = objects.flat_map(|object| {
                object.at("data").entries().map(move |(key, field)| {
                    let quote = field.as_str().filter(|_| key == "url").unwrap_or(key);
                    Fault::new(object, format!("It holds {quote}")).cite(field, "here")
                })
            });
            Ok(faults.collect())
        },
    );
    let report = run_on_text(
        alone(check),
        "apiVersion: v1\nkind: Secret\nmetadata: {name: a, namespace: shop}\ndata:\n  db: c3dvcmRmaXNo\n---\n\
         apiVersion: v1\nkind: ConfigMap\nmetadata: {name: b, namespace: shop}\ndata:\n  url: https://jo:swordfish99@db.example\n",
    );
    assert_eq!(report.findings().count(), 2);
    let everything = format!("{report:?}");
    assert!(
        !everything.contains("c3dvcmRmaXNo") && !everything.contains("swordfish"),
        "{everything}"
    );
}

#[test]
fn a_broken_analyzer_leaves_health_unproven() {
    let broken = [
        (
            Check(described("acme"), |_| Err("no licence".into())),
            "no licence",
        ),
        (
            Check(described("acme"), |_| {
                Ok(vec![Fault::new("it", "It is bad")])
            }),
            "cites nothing",
        ),
        (
            Check(described("acme"), |cluster| {
                Ok(cluster
                    .objects("Pod")
                    .map(|pod| Fault::new(pod, ""))
                    .collect())
            }),
            "does not declare the kind Pod",
        ),
    ];
    for (check, reason) in broken {
        let report = alone(check).run([lab("healthy")]).unwrap();
        assert_eq!(report.health(Severity::Error), Health::Unproven, "{reason}");
        assert!(
            report
                .problems()
                .any(|problem| problem.message().contains(reason)),
            "{reason}"
        );
    }
}

#[test]
fn an_analyzer_replaces_the_built_in_check_with_its_id() {
    let built_in = Analysis::new().only(["rbac-bootstrap"]);
    let replaced = built_in
        .clone()
        .analyzer(Check(described("rbac-bootstrap"), |_| Ok(Vec::new())));
    let [built_in, replaced] =
        [built_in, replaced].map(|it| it.run([lab("rbac-roles-deleted")]).unwrap());
    assert_eq!(built_in.health(Severity::Error), Health::Faulty);
    assert_eq!(replaced.health(Severity::Error), Health::Sound);
    assert!(replaced.checks().eq([("rbac-bootstrap", Outcome::Passed)]));
    let notice = replaced.problems().next().unwrap().message();
    assert!(
        notice.contains("replaces the built-in check rbac-bootstrap"),
        "{notice}"
    );
}

#[test]
fn mistakes_are_errors_that_name_their_cause() {
    let with = |description| Analysis::new().analyzer(Check(description, |_| Ok(Vec::new())));
    for (analysis, cause) in [
        (with(described("Acme check")), "lower-case"),
        (
            with(described("acme")).analyzer(Check(described("acme"), |_| Ok(Vec::new()))),
            "already has the ID",
        ),
        (with(described("acme").kind("Widget")), "Kind.group"),
        (with(described("acme").pattern("(")), "in the pattern ("),
        (Analysis::new().skip(["acme"]), "no check has the ID acme"),
        (
            Analysis::new()
                .rules(root().join("packs/core/etcd"))
                .rules(root().join("packs/core/etcd")),
            "already has the ID",
        ),
    ] {
        let error = analysis.run([lab("healthy")]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Checks, "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
    for inputs in [vec![], vec![lab("missing")]] {
        assert_eq!(
            Analysis::new().run(inputs).unwrap_err().kind(),
            ErrorKind::Input
        );
    }
}
