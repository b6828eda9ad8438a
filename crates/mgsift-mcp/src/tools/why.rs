//! The walk of `mgsift why`.

use mgsift_diagnosis::{ObjectHealth, Trace};
use mgsift_query::selection::{Naming, Query, Target};
use mgsift_report::json::{self, Finding};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Tool, diagnose, get};
use crate::archive::Archive;
use crate::page::{Answer, Window};
use crate::refusal::Refusal;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Why {
    /// TYPE/NAME as `oc` takes it, such as co/console, deployment/web, route/shop or node/worker-0.
    object: String,
    /// Its namespace. By default, whichever has an object of that name.
    namespace: Option<String>,
    /// Also list the dependencies that show no fault.
    #[serde(default)]
    all: bool,
}

#[derive(JsonSchema)]
#[expect(dead_code, reason = "it describes the JSON of the command")]
pub(super) struct Walks {
    schema_version: u32,
    /// For each object: the `answer`, the ids of its root `causes`, the `steps` through what it needs
    /// (`need.by` is the position of the step that needs one), and the last `changes` on the way.
    items: Vec<Map<String, Value>>,
    /// Those that the walks name.
    findings: Vec<Finding>,
}

impl Tool for Why {
    const NAME: &str = "why";
    const TITLE: &str = "Why does this object fail?";
    const DESCRIPTION: &str = "Why is this one object not working? Walks from it through what it depends \
        on (pods, nodes, volumes, Secrets, Services, webhooks, other operators) down to the cause, and \
        cites the field behind each step. Use it when the user names an operator, workload, route or \
        node; use `diagnose` for the cluster as a whole.";
    const USUAL_ITEMS: Option<usize> = None;

    type Data = Walks;

    fn answer(self, archive: &Archive, _: Window) -> Result<Answer, Refusal> {
        if !self.object.contains('/') {
            return Err(Refusal::new(
                "`object` must be TYPE/NAME, such as co/console",
            ));
        }
        let query = Query {
            targets: Target::parse_all(&[archive.veil.original(&self.object)])?,
            scope: get::scope(archive, self.namespace.as_ref()),
            labels: Default::default(),
            fields: Default::default(),
            naming: Naming::Exact,
        };
        let selection = query.select(archive.index())?;
        let (index, checks) = (archive.index(), archive.case.checks());
        let mut report = mgsift_engine::diagnose_and_trace(index, checks, &selection.named());
        if selection.groups.is_empty() {
            // A name that the inputs do not know is only a guess, which masking would confirm.
            report.traces.retain(is_known);
        }
        let sound: usize = (report
            .traces
            .iter_mut()
            .filter(|_| !self.all)
            .map(drop_sound))
        .sum();
        let mut data = json::traces(&archive.redact(report));
        let mut findings: Vec<Finding> = serde_json::from_value(data["findings"].take())?;
        let abridged = diagnose::abridge(&mut findings);
        data["findings"] = serde_json::to_value(findings)?;
        let sound = (sound > 0)
            .then(|| format!("`all` adds the dependencies that show no fault: {sound}."));
        let missing = selection.missing.into_iter().map(|it| it.reason);
        Ok(Answer::new(&data)?.noting(missing.chain(selection.notes).chain(sound).chain(abridged)))
    }
}

fn is_known(trace: &Trace) -> bool {
    let has_findings = trace.steps.iter().any(|step| !step.findings.is_empty());
    has_findings || !trace.causes.is_empty() || !trace.changes.is_empty()
}

/// Drops the steps that neither show a fault nor lead to one, and returns how many.
fn drop_sound(trace: &mut Trace) -> usize {
    let mut is_kept = vec![false; trace.steps.len()];
    for (position, step) in trace.steps.iter().enumerate().rev() {
        let is_sound = matches!(step.health, ObjectHealth::Healthy | ObjectHealth::Unknown)
            && step.findings.is_empty()
            && !step.is_at_fault;
        is_kept[position] |= !is_sound || position == 0;
        if let Some(need) = step.need.as_ref().filter(|_| is_kept[position]) {
            is_kept[need.by] = true;
        }
    }
    for need in trace.steps.iter_mut().filter_map(|step| step.need.as_mut()) {
        need.by = is_kept[..need.by].iter().filter(|it| **it).count();
    }
    let mut kept = is_kept.iter();
    trace.steps.retain(|_| kept.next() == Some(&true));
    is_kept.len() - trace.steps.len()
}
