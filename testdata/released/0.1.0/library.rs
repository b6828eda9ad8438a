//! A program that uses every public item of the library, beginning with the example of 0.1.0.
//! `main` takes the path of this folder, and panics if an item does not do what it did.

use std::collections::HashSet;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{Range, RangeInclusive};
use std::path::Path;
use std::process::ExitCode;

use mgsift::{
    Analysis, Analyzer, Cluster, Description, Error, ErrorKind, Evidence, Fault, Field, Finding,
    Format, Health, Message, Object, Outcome, Problem, Report, Severity, Verdict,
};

struct UnpinnedImage;

impl Analyzer for UnpinnedImage {
    fn describe(&self) -> Description {
        Description::new(
            "acme-unpinned-image",
            "A Deployment names an image without its digest",
            Severity::Warning,
            "Name the image by its digest.",
        )
        .component("Acme platform team")
        .kind("Deployment")
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let mut faults = Vec::new();
        for deployment in cluster.objects("Deployment") {
            for container in deployment.at("spec.template.spec.containers").items() {
                let image = container.at("image");
                if image.as_str().is_some_and(|name| !name.contains('@')) {
                    let title = format!("{deployment} does not pin its image");
                    faults.push(Fault::new(deployment, title).cite(image, "this has no digest"));
                }
            }
        }
        Ok(faults)
    }
}

const LOCKED: &str = r"ledger (?<ledger>\w+) is locked";

struct Locked;

impl Analyzer for Locked {
    fn describe(&self) -> Description {
        Description::new("acme-locked", "A ledger is locked", Severity::Info, "Wait.")
            .kind("Widget.example.com")
            .pattern(LOCKED)
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        assert_eq!(cluster.version(), Some("4.16.2"));
        let widget: Object<'_> = cluster.objects("Widget.example.com").next().ok_or("no widget")?;
        assert_eq!((widget.namespace(), widget.name()), ("shop", "left"));
        assert_eq!(widget.to_string(), "Widget shop/left");
        let spec: Field<'_> = widget.at("spec");
        let keys: Vec<&str> = spec.entries().map(|(key, _)| key).collect();
        assert_eq!(keys, ["example.com/teeth", "oiled"]);
        assert_eq!(spec.get("example.com/teeth").as_i64(), Some(9));
        assert_eq!(spec.at("oiled").as_bool(), Some(false));
        assert!(spec.exists() && !spec.get("missing").exists());
        let message: Message<'_> = cluster.messages(LOCKED).next().ok_or("no message")?;
        assert_eq!(message.capture("ledger").as_deref(), Some("orders"));
        assert_eq!(message.count(), 4);
        assert!(message.text().contains("is locked") && message.origin().contains("web"));
        let fault = Fault::new("ledger orders", "The ledger of zeus is locked")
            .seen(message, "it says so")
            .breaks(widget)
            .severity(Severity::Warning)
            .remedy("Unlock it.");
        Ok(vec![fault])
    }
}

struct Broken;

impl Analyzer for Broken {
    fn describe(&self) -> Description {
        Description::new("acme-broken", "It cannot tell", Severity::Error, "Mend it.")
    }

    fn analyze(&self, _: &Cluster<'_>) -> Verdict {
        Err("no licence".into())
    }
}

pub(crate) fn main(folder: &Path) -> Result<(), Error> {
    own_checks(folder)?;
    failures(folder)?;
    built_in_checks(folder)?;
    traits();
    Ok(())
}

fn own_checks(folder: &Path) -> Result<(), Error> {
    let analysis = Analysis::new()
        .analyzer(UnpinnedImage)
        .analyzer(Locked)
        .analyzer(Broken)
        .rules(folder.join("rules"))
        .only(["acme-unpinned-image", "acme-locked", "acme-broken", "acme-widget-jammed"])
        .skip(vec![String::from("acme-broken")])
        .redact()
        .redact_word("zeus");
    let report: Report = analysis.run([folder.join("shop")])?;
    let checks: Vec<(&str, Outcome)> = report.checks().collect();
    let ids = ["acme-locked", "acme-unpinned-image", "acme-widget-jammed"];
    assert_eq!(checks, ids.map(|id| (id, Outcome::Found)));
    assert_eq!(report.health(Severity::Warning), Health::Faulty);
    assert_eq!(report.health(Severity::Error), Health::Sound);

    let of = |rule: &str| report.findings().find(|finding| finding.rule() == rule).expect(rule);
    let locked = of("acme-locked");
    assert_eq!((locked.severity(), locked.remedy()), (Severity::Warning, "Unlock it."));
    assert!(locked.title().starts_with("The ledger of") && !locked.title().contains("zeus"));

    let unpinned: Finding<'_> = of("acme-unpinned-image");
    assert!(unpinned.is_active());
    assert_eq!(unpinned.subject(), "Deployment shop/web");
    assert_eq!(unpinned.component(), "Acme platform team");
    let evidence: Evidence<'_> = unpinned.evidence().next().expect("evidence");
    let (lines, bytes): (RangeInclusive<u64>, Range<u64>) = (evidence.lines(), evidence.bytes());
    assert_eq!((evidence.text(), evidence.label()), ("image: web:latest", "this has no digest"));
    assert_eq!((lines, bytes.end - bytes.start), (8..=8, 17));
    assert!(evidence.input().ends_with("shop") && evidence.file().ends_with("web.yaml"));
    assert!(!evidence.is_redacted());

    use Format::{Html, Jira, Json, Junit, Markdown, Text};
    for format in [Text, Json, Markdown, Jira, Junit, Html] {
        assert!(report.render(format)?.contains("does not pin its image"), "{format:?}");
    }
    Ok(())
}

fn failures(folder: &Path) -> Result<(), Error> {
    let broken = Analysis::default().analyzer(Broken).only(["acme-broken"]);
    let report = broken.run([folder.join("shop")])?;
    assert_eq!(report.health(Severity::Error), Health::Unproven);
    assert_eq!(report.checks().next(), Some(("acme-broken", Outcome::Failed)));
    let problem: Problem<'_> = report.problems().next().expect("a problem");
    assert!(problem.file().is_empty() && problem.message().contains("no licence"));

    let kind = |result: Result<Report, Error>| result.err().map(|error| error.kind());
    assert_eq!(kind(broken.run([folder.join("missing")])), Some(ErrorKind::Input));
    assert_eq!(kind(broken.skip(["unknown"]).run([folder])), Some(ErrorKind::Checks));
    Ok(())
}

fn built_in_checks(folder: &Path) -> Result<(), Error> {
    let report = Analysis::new().run([folder.join("bundles/selector-downgrade.tar.gz")])?;
    let cause: Option<Finding<'_>> = report.findings().find_map(|finding| finding.explained_by());
    assert!(cause.is_some());
    Ok(())
}

/// Compiles only while each type keeps its traits and its variants.
fn traits() {
    fn value<T: Copy + Debug + Eq + Hash + Send + Sync>(variants: &[T]) {
        assert_eq!(variants.iter().collect::<HashSet<_>>().len(), variants.len());
    }
    fn view<T: Copy + Debug + Send + Sync>() {}
    fn owned<T: Clone + Debug + Send + Sync + 'static>() {}
    fn shown<T: Display>() {}
    fn debugged<T: Debug + Sync>() {}
    fn error<T: std::error::Error + Send + Sync + 'static>() {}

    value(&[ErrorKind::Input, ErrorKind::Checks, ErrorKind::Render]);
    value(&[Health::Sound, Health::Faulty, Health::Unproven]);
    value(&[Format::Text, Format::Json]);
    value(&[Outcome::Passed, Outcome::Found, Outcome::NotApplicable, Outcome::NotCollected, Outcome::Failed]);
    value(&[Severity::Info, Severity::Warning, Severity::Error]);
    assert!(Severity::Info < Severity::Warning);
    assert_eq!(Severity::Warning.max(Severity::Error).to_string(), "error");
    view::<(Finding<'_>, Evidence<'_>, Problem<'_>, Object<'_>, Field<'_>, Message<'_>)>();
    owned::<(Analysis, Report, Description, Fault)>();
    shown::<Object<'_>>();
    debugged::<Cluster<'_>>();
    error::<Error>();
    let _: Option<Box<dyn Analyzer>> = None;
    let _: fn() -> ExitCode = mgsift::run_command_line;
}
