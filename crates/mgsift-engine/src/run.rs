//! Runs every analyzer, and makes a report of what they find.

use std::panic::{AssertUnwindSafe, catch_unwind};

use mgsift_diagnosis::{Check, Outcome, Problem, ProblemKind, Report, RuleId};
use mgsift_index::{Footprint, Index, Needs, kinds};
use mgsift_pack::Pack;
use rayon::prelude::*;

use crate::citation::Resolver;
use crate::coverage::Standard;
use crate::findings::{self, Candidate};
use crate::{Analyzer, Cluster, ObjectId, Unchecked, changes, damage, link, lone, timeline};

/// What the index must hold for these analyzers, and for the engine itself. That is every object
/// whichever they are, so that no check changes what another one sees.
pub fn needs_of<'a>(analyzers: impl IntoIterator<Item = &'a dyn Analyzer>) -> Needs {
    let own = Needs::default()
        .every_kind()
        .packs([mgsift_pack::core()])
        .audit(mgsift_audit::Interest::Diagnosis)
        .watch(&lone::PROGRESS)
        .watch(&lone::STAGE)
        .kinds([
            &kinds::CLUSTER_VERSION,
            &kinds::CLUSTER_OPERATOR,
            &kinds::INFRASTRUCTURE,
            &kinds::NODE,
            &kinds::POD,
            &kinds::EVENT,
            &kinds::DEPLOYMENT,
            &kinds::REPLICA_SET,
            &kinds::DAEMON_SET,
            &kinds::STATEFUL_SET,
            &kinds::JOB,
            &kinds::PERSISTENT_VOLUME_CLAIM,
            &kinds::MACHINE_CONFIG_POOL,
        ]);
    let add = |all: Needs, it: &dyn Analyzer| all.and(it.needs()).packs(it.pack());
    analyzers.into_iter().fold(own, add)
}

/// Diagnoses an index that was loaded with the [`needs_of`] these analyzers.
pub fn diagnose(index: &Index, analyzers: &[&dyn Analyzer]) -> Report {
    diagnose_and_trace(index, analyzers, &[])
}

/// As [`diagnose`], and also walks from each object that is `asked` about.
pub fn diagnose_and_trace(
    index: &Index,
    analyzers: &[&dyn Analyzer],
    asked: &[ObjectId],
) -> Report {
    let mut cluster = Cluster::new(index);
    cluster.standard = Standard::Proof;
    let resolver = Resolver::new(index);
    let mut results: Vec<(Check, Vec<Candidate>)> = analyzers
        .par_iter()
        .with_max_len(1)
        .map(|analyzer| run(*analyzer, &cluster, &resolver))
        .collect();
    // Data that cannot clear a check may still show its fault.
    cluster.standard = Standard::Search;
    (results.par_iter_mut().zip(analyzers))
        .filter(|((check, _), _)| matches!(check.outcome, Outcome::NotCollected(_)))
        .for_each(|(result, analyzer)| {
            let searched = run(*analyzer, &cluster, &resolver);
            if !matches!(searched.0.outcome, Outcome::Passed) {
                *result = searched;
            }
        });
    // Nobody is asked for more data on a product that nothing in the inputs speaks of.
    for ((check, _), analyzer) in results.iter_mut().zip(analyzers) {
        if let (Outcome::NotCollected(_), Some(pack)) = (&check.outcome, analyzer.pack())
            && index.footprint(&pack.name) == Footprint::Unknown
        {
            check.outcome = Outcome::NotApplicable(unseen(pack));
        }
    }
    damage::discount(index, &mut results);
    results.sort_by(|(a, _), (b, _)| a.rule.cmp(&b.rule));
    let (checks, candidates): (Vec<Check>, Vec<Vec<Candidate>>) = results.into_iter().unzip();
    let candidates: Vec<Candidate> = candidates.into_iter().flatten().collect();
    let mut timeline = timeline::lanes(&cluster, &candidates);
    let crashes = checks.iter().filter_map(crash);
    let ((findings, traces), (operator_lanes, changes)) = rayon::join(
        || link::rank(&cluster, &resolver, candidates, asked),
        || {
            (
                timeline::operator_lanes(&cluster),
                changes::headlines(&cluster, &resolver),
            )
        },
    );
    timeline.extend(operator_lanes);
    let triggers = findings.iter().flat_map(|it| &it.changed);
    let charted = changes.iter().chain(triggers.map(|it| &it.change));
    timeline.splice(..0, changes::lane(&cluster, charted));
    Report {
        cluster: cluster.summary().clone(),
        findings,
        traces,
        overview: None,
        sheets: Vec::new(),
        problems: index
            .problems()
            .into_iter()
            .map(problem)
            .chain(crashes)
            .collect(),
        checks,
        timeline,
        changes,
        ..Report::default()
    }
}

fn run(
    analyzer: &dyn Analyzer,
    cluster: &Cluster<'_>,
    resolver: &Resolver<'_>,
) -> (Check, Vec<Candidate>) {
    let description = analyzer.describe();
    let attempt = || {
        let pack = analyzer.pack();
        if let Some(pack) =
            pack.filter(|it| cluster.index().footprint(&it.name) == Footprint::Absent)
        {
            return (Outcome::NotApplicable(unseen(pack)), Vec::new());
        }
        let verdict = analyzer.analyze(cluster).and_then(|drafts| {
            if drafts.is_empty() && analyzer.needs().watches().next().is_some() {
                cluster.require_speaker(description.area)?;
            }
            Ok(drafts)
        });
        let (outcome, drafts) = match verdict {
            Ok(drafts) if drafts.is_empty() => (Outcome::Passed, drafts),
            Ok(drafts) => (Outcome::Found, drafts),
            Err(Unchecked::NotApplicable(reason)) => (Outcome::NotApplicable(reason), Vec::new()),
            Err(Unchecked::NotCollected(missing)) => (Outcome::NotCollected(missing), Vec::new()),
            Err(Unchecked::Failed { reason, found }) => (Outcome::Failed(reason), found),
        };
        let owner = pack.and_then(|pack| pack.sole_component());
        let candidates = findings::candidates(&description, owner, drafts, cluster, resolver);
        match candidates
            .iter()
            .find(|candidate| candidate.finding.evidence.is_empty())
        {
            Some(unproven) => (
                Outcome::Failed(format!(
                    "its finding on {} cites nothing in the input",
                    unproven.finding.subject
                )),
                Vec::new(),
            ),
            None => (outcome, candidates),
        }
    };
    let (outcome, candidates) = catch_unwind(AssertUnwindSafe(attempt)).unwrap_or_else(|panic| {
        let message = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or_else(|| panic.downcast_ref::<&str>().copied());
        (
            Outcome::Failed(format!(
                "it crashed: {}",
                message.unwrap_or("no reason given")
            )),
            Vec::new(),
        )
    });
    let check = Check {
        rule: RuleId::new(description.id),
        title: description.title.into(),
        area: description.area.to_string(),
        outcome,
    };
    (check, candidates)
}

fn unseen(pack: &Pack) -> String {
    format!("the input shows no sign of {}", pack.title)
}

fn problem(problem: mgsift_index::Problem) -> Problem {
    let kind = match problem.kind {
        mgsift_index::ProblemKind::Damage => ProblemKind::Damage,
        mgsift_index::ProblemKind::Notice => ProblemKind::Notice,
    };
    Problem {
        input: problem.source.input.to_string(),
        file: problem.source.path.to_string(),
        message: problem.message,
        kind,
    }
}

fn crash(check: &Check) -> Option<Problem> {
    let Outcome::Failed(reason) = &check.outcome else {
        return None;
    };
    let message = format!("check {} did not complete: {reason}", check.rule);
    Some(Problem {
        input: String::new(),
        file: String::new(),
        message,
        kind: ProblemKind::Notice,
    })
}
