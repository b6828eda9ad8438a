//! Runs a case, and compares what the check says with what it should.

use std::fmt::Write;
use std::sync::Arc;

use mgsift_archive::Input;
use mgsift_diagnosis::{Evidence, Finding, Outcome, ProblemKind, Report, Severity};
use mgsift_engine::{Analyzer, Cluster, diagnose, needs_of};
use mgsift_index::{Footprint, Index, Needs, Options};
use mgsift_pack::Pack;

use super::{COLLECTED_AT, Case, Expect};

/// Why a case did not pass.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("the case cannot be run: {0}")]
    Invalid(String),
    /// The check should have fired.
    #[error("a miss: {0}")]
    Miss(String),
    /// The check should not have fired.
    #[error("a false alarm: {0}")]
    FalseAlarm(String),
    #[error("{0}")]
    Wrong(String),
}

/// What a check's cases fail to show: that it can fire, and that it can stay quiet.
pub fn lacking(cases: &[Case]) -> Option<&'static str> {
    let near_miss = |case: &Case| matches!(case.expect, Expect::Quiet | Expect::Recovered);
    if !cases.iter().any(|case| case.expect.fires()) {
        Some("no case fires: add one that expects `error`, `warning` or `info`")
    } else if !cases.iter().any(near_miss) {
        Some("there is no near miss: add a case that expects `quiet` or `recovered`")
    } else {
        None
    }
}

impl Case {
    /// Runs one check alone on this case's cluster.
    pub fn run(&self, analyzer: &dyn Analyzer) -> Result<(), Failure> {
        let input = self.scene().input(COLLECTED_AT).map_err(Failure::Invalid)?;
        let index = load(&input, &[analyzer], None)?;
        let mut report = report(&input, &index, &[analyzer])?;
        let is_idle = |pack: &Arc<Pack>| index.footprint(&pack.name) == Footprint::Absent;
        // A near miss needs only the data that it is about, which may be too little for a pass.
        if let [check] = &mut report.checks[..]
            && self.expect == Expect::Quiet
            && matches!(
                check.outcome,
                Outcome::NotCollected(_) | Outcome::NotApplicable(_)
            )
            && !analyzer.pack().is_some_and(is_idle)
            && analyzer.analyze(&Cluster::new(&index)).is_ok()
        {
            check.outcome = Outcome::Passed;
        }
        self.check_verdict(&report)?;
        self.check_details(&report)
            .map_err(|wrong| Failure::Wrong(wrong + &listing(&report.findings)))
    }

    /// What one check alone finds in this case's cluster.
    pub fn findings(&self, analyzer: &dyn Analyzer) -> Result<Vec<Finding>, Failure> {
        let input = self.scene().input(COLLECTED_AT).map_err(Failure::Invalid)?;
        Ok(analyse(&input, &[analyzer])?.findings)
    }

    fn check_verdict(&self, report: &Report) -> Result<(), Failure> {
        let active = report.findings.iter().filter(|finding| finding.is_active());
        let outcome = report.checks.first().map(|check| &check.outcome);
        let (got, why) = match (outcome, active.map(|finding| finding.severity).max()) {
            (Some(Outcome::NotCollected(missing)), _) => (
                Expect::NotCollected,
                format!(" (it needs {})", missing.what),
            ),
            (Some(Outcome::NotApplicable(reason)), _) => {
                (Expect::NotApplicable, format!(" ({reason})"))
            }
            (_, Some(Severity::Error)) => (Expect::Error, String::new()),
            (_, Some(Severity::Warning)) => (Expect::Warning, String::new()),
            (_, Some(Severity::Info)) => (Expect::Info, String::new()),
            (_, None) if report.findings.is_empty() => (Expect::Quiet, String::new()),
            (_, None) => (Expect::Recovered, String::new()),
        };
        if got == self.expect || (got, self.expect) == (Expect::Recovered, Expect::Quiet) {
            return Ok(());
        }
        let message = format!(
            "expected {}, got {}{why}{}",
            self.expect.name(),
            got.name(),
            listing(&report.findings)
        );
        Err(match (self.expect.fires(), got.fires()) {
            (true, false) => Failure::Miss(message),
            (false, true) => Failure::FalseAlarm(message),
            _ => Failure::Wrong(message),
        })
    }

    fn check_details(&self, report: &Report) -> Result<(), String> {
        let counts = |finding: &&Finding| finding.is_active() || self.expect == Expect::Recovered;
        let findings = || report.findings.iter().filter(counts);
        if let Some(wanted) = self.findings.filter(|wanted| *wanted != findings().count()) {
            return Err(format!(
                "expected {wanted} finding(s), got {}",
                findings().count()
            ));
        }
        if let Some(subject) = &self.subject
            && !findings().any(|finding| finding.subject == *subject)
        {
            return Err(format!("no finding has the subject `{subject}`"));
        }
        let evidence = || {
            findings()
                .flat_map(|finding| &finding.evidence)
                .map(Evidence::text)
        };
        if let Some(words) = self
            .cites
            .iter()
            .find(|words| !evidence().any(|text| text.contains(*words)))
        {
            return Err(format!("no evidence cites `{words}`"));
        }
        let prose = || {
            findings().flat_map(|finding| {
                finding
                    .notes
                    .iter()
                    .chain([&finding.title, &finding.remedy])
            })
        };
        let said = |words: &&String| prose().any(|text| text.contains(*words));
        if let Some(words) = self.never_says.iter().find(said) {
            return Err(format!("a title, note or remedy says `{words}`"));
        }
        match self.says.iter().find(|words| !said(words)) {
            Some(words) => Err(format!("no title, note or remedy says `{words}`")),
            None => Ok(()),
        }
    }
}

impl Expect {
    fn fires(self) -> bool {
        matches!(self, Self::Error | Self::Warning | Self::Info)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Info => "info",
            Self::Recovered => "recovered",
            Self::Quiet => "quiet",
            Self::NotCollected => "not-collected",
            Self::NotApplicable => "not-applicable",
        }
    }
}

/// With the built-in packs, unless those of the analyzers or `pack` replace them.
pub(super) fn load(
    input: &Input,
    analyzers: &[&dyn Analyzer],
    pack: Option<&Arc<Pack>>,
) -> Result<Index, Failure> {
    let built_in = Needs::default().packs(crate::built_in_packs());
    let needs = built_in
        .and(needs_of(analyzers.iter().copied()))
        .packs(pack);
    mgsift_index::load(std::slice::from_ref(input), needs, &Options::default())
        .map_err(|error| Failure::Invalid(error.to_string()))
}

pub(super) fn analyse(input: &Input, analyzers: &[&dyn Analyzer]) -> Result<Report, Failure> {
    report(input, &load(input, analyzers, None)?, analyzers)
}

/// A report in which every check completed, and every span holds the bytes that it claims.
pub(super) fn report(
    input: &Input,
    index: &Index,
    analyzers: &[&dyn Analyzer],
) -> Result<Report, Failure> {
    let mut report = diagnose(index, analyzers);
    for finding in &mut report.findings {
        let sentences = [
            &mut finding.title,
            &mut finding.subject,
            &mut finding.remedy,
        ];
        for sentence in sentences.into_iter().chain(&mut finding.notes) {
            *sentence = mgsift_diagnosis::shorten_quotes(sentence, str::to_owned).into_owned();
        }
    }
    if let Some(damage) = report
        .problems
        .iter()
        .find(|problem| problem.kind == ProblemKind::Damage)
    {
        return Err(Failure::Invalid(format!(
            "{}: {}",
            damage.file, damage.message
        )));
    }
    for check in &report.checks {
        if let Outcome::Failed(reason) = &check.outcome {
            return Err(Failure::Wrong(format!(
                "check {} failed: {reason}",
                check.rule
            )));
        }
    }
    let mut evidence = report.findings.iter().flat_map(|finding| &finding.evidence);
    match evidence.find(|evidence| !is_exact(evidence, input)) {
        Some(Evidence {
            file, line, label, ..
        }) => Err(Failure::Wrong(format!(
            "the evidence `{label}` is not the bytes at {file}:{line}"
        ))),
        None => Ok(report),
    }
}

fn is_exact(evidence: &Evidence, input: &Input) -> bool {
    let bytes = match input {
        // Offsets count decompressed bytes.
        _ if evidence.file.contains("!/") || evidence.file.ends_with(".gz") => return true,
        Input::Files { files, .. } => files
            .iter()
            .find(|(path, _)| *path == evidence.file)
            .map(|(_, bytes)| bytes),
        Input::Bytes { bytes, .. } => Some(bytes),
        _ => None,
    };
    let range = evidence.bytes.start as usize..evidence.bytes.end as usize;
    bytes.and_then(|bytes| bytes.get(range)) == Some(evidence.text().as_bytes())
}

/// The findings in full, each line preceded by a newline.
pub(super) fn listing<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> String {
    let mut text = String::new();
    for finding in findings {
        let Finding {
            id,
            rule,
            state,
            severity,
            subject,
            title,
            ..
        } = finding;
        let _ = write!(
            text,
            "\n  {id} {rule}, {state} {severity}, on `{subject}`: {title}"
        );
        if let Some(cause) = &finding.explained_by {
            let _ = write!(
                text,
                "\n    explained by {}: {}",
                cause.finding, cause.reason
            );
        }
        for evidence in &finding.evidence {
            let _ = write!(
                text,
                "\n    cites {:?}: {}",
                evidence.text(),
                evidence.label
            );
        }
        for note in &finding.notes {
            let _ = write!(text, "\n    note: {note}");
        }
        let _ = write!(text, "\n    remedy: {}", finding.remedy);
    }
    text
}
