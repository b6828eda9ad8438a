//! `mgsift describe`

mod page;
mod sections;

use mgsift_diagnosis::{Finding, Report};
use mgsift_index::{Clock, Index, Object, Presence};
use mgsift_overview::certificates::{self, Held};
use mgsift_query::Mask;
use mgsift_query::description::{self, Describer, Description, Owner};
use mgsift_query::manifest::manifest;
use mgsift_query::selection::Naming;
use mgsift_redact::Redactor;
use serde_json::{Value, json};

use super::checks::Checks;
use super::lookup::{Lookup, report_damage};
use super::output::Destination;
use super::selecting::{Selecting, TextOrJson, conclude, qualify_ages};
use super::{Exit, Failure, encoding};

const EXAMPLES: &str = "\
A NAME that no object has selects the objects whose names start with it.

Exit codes: 0 done, 1 a named object is missing, 2 bad usage or unusable input

Examples:
  mgsift describe co/etcd --from must-gather.tar.gz
  mgsift describe pod etcd-master -n openshift-etcd --from must-gather.tar.gz";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(flatten)]
    selecting: Selecting,
    /// The description's format
    #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t)]
    output: TextOrJson,
    #[command(flatten)]
    lookup: Lookup,
    #[command(flatten)]
    checks: Checks,
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let query = arguments.selecting.query(Naming::OrPrefix)?;
    let analyzers = arguments.checks.select()?;
    let needs = analyzers.needs();
    let index = arguments
        .lookup
        .load(needs.and(query.needs()).and(description::needs()))?;
    let selection = query
        .select(&index)
        .inspect_err(|_| report_damage(&index))?;
    let mut masking = arguments.lookup.masking(&index);
    let report = crate::pipeline::diagnose(&index, &analyzers, arguments.checks.selection());
    let report = match &mut masking {
        Some(redactor) => Report::clone(&crate::pipeline::redact(&index, report, redactor)),
        None => mgsift_report::unredacted(report),
    };
    let context = Context {
        index: &index,
        report: &report,
        masking: masking.as_ref(),
    };
    let describer = Describer::new(&index, &report);
    let descriptions = selection.objects().map(|it| describer.describe(it));
    Destination::default().write(|out| match arguments.output {
        TextOrJson::Json => {
            let items: Vec<Value> = descriptions.map(|it| context.to_json(&it)).collect();
            out.write_all(encoding::json(&json!({"schema_version": 1, "items": items})).as_bytes())
        }
        TextOrJson::Text => descriptions
            .enumerate()
            .try_for_each(|(position, description)| {
                match position {
                    0 => qualify_ages(&index),
                    _ => writeln!(out)?,
                }
                page::write(out, &context, &description)
            }),
    })?;
    report_damage(&index);
    Ok(conclude(&selection))
}

struct Context<'a> {
    index: &'a Index,
    report: &'a Report,
    masking: Option<&'a Redactor>,
}

impl Context<'_> {
    fn certificates(&self, object: &Object) -> Vec<Held> {
        let now = self.index.clock().and_then(Clock::collected_at);
        let mut held = certificates::held_by(object, now);
        let mut mask = Mask::new(self.masking.filter(|_| !held.is_empty()).cloned());
        for held in &mut held {
            let all = held.certificates.iter_mut().map(|it| &mut it.details);
            let texts = all.flat_map(|it| {
                let names = [
                    &mut it.subject,
                    &mut it.certificate.name,
                    &mut it.issuer,
                    &mut it.issuer_name,
                ];
                names.into_iter().chain(&mut it.alternative_names)
            });
            (texts.chain([&mut held.field])).for_each(|text| *text = mask.text(text));
        }
        held
    }

    fn to_json(&self, description: &Description<'_>) -> Value {
        let source = description.object.source();
        let owner = |owner: &Owner<'_>| {
            let presence = match owner.presence {
                Presence::Present(_) => "present",
                Presence::Absent(_) => "absent",
                Presence::NotCollected => "not-collected",
            };
            json!({"kind": owner.id.kind.name(), "group": owner.id.kind.group(), "name": owner.id.name, "depth": owner.depth, "presence": presence})
        };
        let finding = |finding: &&Finding| {
            json!({
                "id": finding.id.to_string(),
                "rule": finding.rule.as_str(),
                "severity": finding.severity.to_string(),
                "state": finding.state.to_string(),
                "title": finding.title,
                "subject": finding.subject,
                "remedy": finding.remedy,
                "remedy_risk": finding.risk.to_string(),
                "explained_by": finding.explained_by.as_ref().map(|cause| cause.finding.to_string()),
            })
        };
        let pods = description
            .pods
            .iter()
            .map(|pod| json!({"namespace": pod.namespace(), "name": pod.name()}));
        let events = description
            .events
            .events
            .iter()
            .map(|event| manifest(event, self.masking));
        json!({
            "object": manifest(description.object, self.masking),
            "source": {"input": *source.input, "file": *source.path, "line": description.line},
            "owners": Value::from_iter(description.owners.iter().map(owner)),
            "pods": Value::from_iter(pods),
            "allocated": description.allocated,
            "certificates": self.certificates(description.object),
            "findings": Value::from_iter(description.findings.iter().map(finding)),
            "events": Value::from_iter(events),
            "events_note": description.events.absence,
        })
    }
}
