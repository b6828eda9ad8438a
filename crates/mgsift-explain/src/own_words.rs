//! What a container says about why it fails, in its logs or its termination message.

use std::ops::Range;

use mgsift_cluster::CallFailure;
use mgsift_engine::wording::phrase;
use mgsift_engine::{Citation, Cluster, Draft, Node, Object, joined, pods};
use mgsift_index::{Container, Log, LogOrigin, Run};
use mgsift_logs::{Ending, ErrorBlock, Headline, LastingError, Line};

use crate::containers::PodContainer;

#[derive(Clone)]
pub struct OwnWords {
    /// The sentence that says why.
    pub text: String,
    /// The error, with that sentence where no report leaves it out.
    pub citation: Citation,
    /// The part of a long error that comes before that.
    lead_up: Option<Citation>,
    /// All that the error says. An outer one may name an address that `text` does not.
    pub messages: Vec<String>,
    pub weight: Weight,
}

/// How surely some words are the reason for an exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// It keeps logging them.
    Lasting,
    /// They end its log.
    Last,
    /// The program or its runtime calls them fatal.
    Fatal,
}

/// Enough for a sentence in a title, and for the start of a long error beside its end.
const TITLE_CHARACTERS: usize = 160;
const SHORTEST_START: usize = 40;

/// The error with which a container died, or else one that lasts in its log.
///
/// It does not ask whether the container is well, and healthy ones log lasting errors too.
pub fn find(cluster: &Cluster<'_>, container: PodContainer<'_>) -> Option<OwnWords> {
    let code = container.status.at("state.terminated.exitCode");
    if code.as_i64() == Some(0) && pods::is_finished(container.pod) {
        return None;
    }
    if !container.is_running() {
        return of_death(cluster, container);
    }
    let lately = container.death().exists() && container.died_lately(cluster);
    let died = lately.then(|| of_death(cluster, container)).flatten();
    died.or_else(|| of_life(cluster, container))
}

/// The words of the first container that has failed or is not ready, init containers first.
pub fn of_pod(cluster: &Cluster<'_>, pod: &Object) -> Option<OwnWords> {
    let mut failing = PodContainer::all_of(pod).filter(|it| it.is_failing());
    failing.find_map(|container| find(cluster, container))
}

/// The logs that may be of the run that died, the likeliest first.
pub fn dead_runs<'a>(cluster: &Cluster<'a>, container: PodContainer<'_>) -> Vec<&'a Log> {
    // Until a container starts again, its current log is still that of the run that died.
    let runs: &[Run] = match container.status.get("state") {
        state if state.get("running").exists() => &[Run::Previous],
        state if state.get("terminated").exists() => &[Run::Current, Run::Previous],
        _ => &[Run::Previous, Run::Current, Run::Rotated],
    };
    let logs = runs.iter().map(|&run| log_of(cluster, container, run));
    logs.flatten().collect()
}

pub(crate) fn log_of<'a>(
    cluster: &Cluster<'a>,
    container: PodContainer<'_>,
    run: Run,
) -> Option<&'a Log> {
    // Some layouts put all of a pod's containers in one file.
    let whole_pod = Container {
        name: String::new(),
        ..container.id()
    };
    let logs = [container.id(), whole_pod].map(|it| cluster.index().logs_of(&it));
    let own = logs.into_iter().find(|logs| !logs.is_empty())?;
    own.iter()
        .rfind(|log| matches!(log.origin, LogOrigin::Container(_, its) if its == run))
}

fn of_death(cluster: &Cluster<'_>, container: PodContainer<'_>) -> Option<OwnWords> {
    let logs = dead_runs(cluster, container);
    let logged = logs.iter().find_map(|log| of_crash(log));
    // A termination message is often the end of the log, cut short.
    let said = of_message(container.death().get("message"));
    let gravest = (said.into_iter().chain(logged)).max_by_key(|words| words.weight);
    gravest
        .or_else(|| of_own_message(cluster, container))
        .or_else(|| {
            // One that is killed for failing its probe has complained until then.
            let lasting =
                |log: &&Log| Some(of_lasting(log, log.lasting_errors().into_iter().next()?));
            logs.iter().find_map(lasting)
        })
}

fn of_life(cluster: &Cluster<'_>, container: PodContainer<'_>) -> Option<OwnWords> {
    let log = log_of(cluster, container, Run::Current)?;
    let since = pods::unready_since(container.pod).filter(|_| pods::is_unready(container.pod));
    let is_current = |line: &Line| line.time.is_none() || line.time >= since;
    let mut lasting = log.lasting_errors().into_iter();
    if let Some(error) = lasting.find(|error| is_current(&error.newest.line)) {
        return Some(of_lasting(log, error));
    }
    let last = since.and_then(|_| log.crash());
    let last = last.filter(|block| is_current(&block.headline.line))?;
    Some(OwnWords::new(last, "its last error", in_log(log)))
}

/// The error with which a log ends.
pub fn of_crash(log: &Log) -> Option<OwnWords> {
    let block = log.crash()?;
    let label = death_label(&block);
    Some(OwnWords::new(block, label, in_log(log)))
}

fn of_message(message: Node<'_>) -> Option<OwnWords> {
    let block = Ending::of_text(message.str()).crash()?;
    let label = death_label(&block);
    Some(OwnWords::new(block, label, |line, range, label| {
        let bytes = line.file_range(range);
        Citation::fragment(message, bytes.start as usize..bytes.end as usize, label)
    }))
}

/// A message that the program wrote on purpose says why, whatever its words.
fn of_own_message(cluster: &Cluster<'_>, container: PodContainer<'_>) -> Option<OwnWords> {
    let (death, spec) = (container.death(), container.spec(cluster)?);
    let is_own = spec.get("terminationMessagePolicy").str() == "File"
        && death.get("reason").str() == "Error";
    let message = death.get("message");
    let text = message.str().trim().lines().next().filter(|_| is_own)?;
    Some(OwnWords {
        text: text.into(),
        citation: Citation::words(message, text, "its termination message"),
        lead_up: None,
        messages: vec![message.str().into()],
        weight: Weight::Last,
    })
}

pub(crate) fn of_lasting(log: &Log, error: LastingError) -> OwnWords {
    let Headline {
        line,
        range,
        reason,
    } = error.newest;
    OwnWords {
        text: reason,
        citation: Citation::line(log, &line, range, "it keeps logging this"),
        lead_up: None,
        messages: error.messages,
        weight: Weight::Lasting,
    }
}

/// Whether an error is most of what its log has said since it began.
pub(crate) fn fills_its_log(log: &Log, error: &LastingError) -> bool {
    let first = error.lines.first().map_or(0, |line| line.number);
    error.lines.len() as u64 * 2 >= log.scan.lines.saturating_sub(first)
}

fn death_label(block: &ErrorBlock) -> &'static str {
    match block.is_fatal {
        true => "it dies with this",
        false => "its last error",
    }
}

fn in_log(log: &Log) -> impl Fn(&Line, Range<usize>, &str) -> Citation {
    |line, range, label| Citation::line(log, line, range, label)
}

impl OwnWords {
    fn new(
        block: ErrorBlock,
        label: &str,
        cite: impl Fn(&Line, Range<usize>, &str) -> Citation,
    ) -> Self {
        let Headline {
            line,
            range,
            reason,
        } = block.headline;
        let whole = |quote: &Line, label| cite(quote, quote.payload(), label);
        Self {
            text: reason,
            citation: match block.quote == line {
                true => cite(&line, range, label),
                false => whole(&block.quote, label),
            },
            lead_up: (block.lead_up.as_ref()).map(|it| whole(it, "the error begins here")),
            messages: block.messages,
            weight: match block.is_fatal {
                true => Weight::Fatal,
                false => Weight::Last,
            },
        }
    }

    /// The text, short enough for a title. Of a long one, what failed and why.
    pub fn gist(&self) -> String {
        let end = joined::gist(&self.text);
        let room = TITLE_CHARACTERS.saturating_sub(end.chars().count());
        // Secrets are masked in the whole text, where they can still be recognised.
        let whole = phrase(&self.text, usize::MAX);
        let start = whole.split(": ").next().unwrap_or_default();
        if room < SHORTEST_START || whole.starts_with(end.trim_end_matches('…')) {
            return end;
        }
        format!("{} … {end}", phrase(start, room).trim_end_matches('…'))
    }

    /// How the call that it tells of failed.
    pub(crate) fn call_failure(&self) -> Option<CallFailure> {
        self.all_texts().find_map(CallFailure::told_by)
    }

    pub(crate) fn all_texts(&self) -> impl Iterator<Item = &str> {
        let all = std::iter::once(&self.text).chain(&self.messages);
        all.map(String::as_str)
    }

    /// Adds the whole error to a draft, as its next evidence and as messages to link it by.
    pub fn support(self, draft: Draft) -> Draft {
        let citations = [self.citation].into_iter().chain(self.lead_up);
        let cited = draft.cite_all(citations).quoting(self.text);
        self.messages.into_iter().fold(cited, Draft::quoting)
    }
}
