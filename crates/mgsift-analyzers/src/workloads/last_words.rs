//! What a container says about why it fails, in its logs or its termination message.

use std::ops::Range;

use mgsift_engine::wording::phrase;
use mgsift_engine::{Citation, Cluster, Draft, Node, Object, pods};
use mgsift_index::{Container, Log, LogOrigin, Run};
use mgsift_logs::{Ending, ErrorBlock, Headline, LastingError, Line};

use super::restarts::Casualty;
use crate::joined;

pub(crate) struct LastWords {
    /// The sentence that says why.
    pub(crate) text: String,
    /// The error, with that sentence where no report leaves it out.
    pub(crate) citation: Citation,
    /// The part of a long error that comes before that.
    lead_up: Option<Citation>,
    /// All that the error says. An outer one may name an address that `text` does not.
    pub(crate) messages: Vec<String>,
    pub(crate) weight: Weight,
}

/// How surely some words are the reason for an exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Weight {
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
pub(crate) fn find(cluster: &Cluster<'_>, pod: &Object, container: &str) -> Option<LastWords> {
    let status = pods::container_status(pod, container)?;
    let casualty = Casualty { pod, status };
    if status.at("state.terminated.exitCode").as_i64() == Some(0) && pods::is_finished(pod) {
        return None;
    }
    if !status.at("state.running").exists() {
        return of_death(cluster, casualty);
    }
    let lately = casualty.death().exists() && casualty.died_lately(cluster);
    let died = lately.then(|| of_death(cluster, casualty)).flatten();
    died.or_else(|| of_life(cluster, casualty))
}

/// The words of the first container that has failed or is not ready, init containers first.
pub(crate) fn of_pod(cluster: &Cluster<'_>, pod: &Object) -> Option<LastWords> {
    let mut failing = pods::container_statuses(pod).filter(|status| {
        status.get("ready").as_bool() != Some(true)
            && status.at("state.terminated.exitCode").as_i64() != Some(0)
    });
    failing.find_map(|status| find(cluster, pod, status.get("name").str()))
}

/// The logs that may be of the run that died, the likeliest first.
pub(crate) fn dead_runs<'a>(cluster: &Cluster<'a>, casualty: Casualty<'_>) -> Vec<&'a Log> {
    // Until a container starts again, its current log is still that of the run that died.
    let runs: &[Run] = match casualty.status.get("state") {
        state if state.get("running").exists() => &[Run::Previous],
        state if state.get("terminated").exists() => &[Run::Current, Run::Previous],
        _ => &[Run::Previous, Run::Current, Run::Rotated],
    };
    let logs = runs.iter().map(|&run| log_of(cluster, casualty, run));
    logs.flatten().collect()
}

fn log_of<'a>(cluster: &Cluster<'a>, casualty: Casualty<'_>, run: Run) -> Option<&'a Log> {
    // Some layouts put all of a pod's containers in one file.
    let whole_pod = Container {
        name: String::new(),
        ..casualty.container()
    };
    let logs = [casualty.container(), whole_pod].map(|it| cluster.index().logs_of(&it));
    let own = logs.into_iter().find(|logs| !logs.is_empty())?;
    own.iter()
        .rfind(|log| matches!(log.origin, LogOrigin::Container(_, its) if its == run))
}

fn of_death(cluster: &Cluster<'_>, casualty: Casualty<'_>) -> Option<LastWords> {
    let logs = dead_runs(cluster, casualty);
    let logged = logs.iter().find_map(|log| of_crash(log));
    // A termination message is often the end of the log, cut short.
    let said = of_message(casualty.death().get("message"));
    let gravest = (said.into_iter().chain(logged)).max_by_key(|words| words.weight);
    gravest.or_else(|| of_own_message(casualty)).or_else(|| {
        // One that is killed for failing its probe has complained until then.
        let lasting = |log: &&Log| Some(of_lasting(log, log.lasting_errors().into_iter().next()?));
        logs.iter().find_map(lasting)
    })
}

fn of_life(cluster: &Cluster<'_>, casualty: Casualty<'_>) -> Option<LastWords> {
    let log = log_of(cluster, casualty, Run::Current)?;
    let since = pods::unready_since(casualty.pod).filter(|_| pods::is_unready(casualty.pod));
    let is_current = |line: &Line| line.time.is_none() || line.time >= since;
    let mut lasting = log.lasting_errors().into_iter();
    if let Some(error) = lasting.find(|error| is_current(&error.newest.line)) {
        return Some(of_lasting(log, error));
    }
    let last = since.and_then(|_| log.crash());
    let last = last.filter(|block| is_current(&block.headline.line))?;
    Some(LastWords::new(last, "its last error", in_log(log)))
}

/// The error with which a log ends.
pub(crate) fn of_crash(log: &Log) -> Option<LastWords> {
    let block = log.crash()?;
    let label = death_label(&block);
    Some(LastWords::new(block, label, in_log(log)))
}

fn of_message(message: Node<'_>) -> Option<LastWords> {
    let block = Ending::of_text(message.str()).crash()?;
    let label = death_label(&block);
    Some(LastWords::new(block, label, |line, range, label| {
        let bytes = line.file_range(range);
        Citation::fragment(message, bytes.start as usize..bytes.end as usize, label)
    }))
}

/// A message that the program wrote on purpose says why, whatever its words.
fn of_own_message(casualty: Casualty<'_>) -> Option<LastWords> {
    let (death, spec) = (casualty.death(), casualty.spec()?);
    let is_own = spec.get("terminationMessagePolicy").str() == "File"
        && death.get("reason").str() == "Error";
    let message = death.get("message");
    let text = message.str().trim().lines().next().filter(|_| is_own)?;
    Some(LastWords {
        text: text.into(),
        citation: Citation::words(message, text, "its termination message"),
        lead_up: None,
        messages: vec![message.str().into()],
        weight: Weight::Last,
    })
}

fn of_lasting(log: &Log, error: LastingError) -> LastWords {
    let Headline {
        line,
        range,
        reason,
    } = error.newest;
    LastWords {
        text: reason,
        citation: Citation::line(log, &line, range, "it keeps logging this"),
        lead_up: None,
        messages: error.messages,
        weight: Weight::Lasting,
    }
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

impl LastWords {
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
    pub(crate) fn gist(&self) -> String {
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

    /// Adds the whole error to a draft, as its next evidence and as messages to link it by.
    pub(crate) fn support(self, draft: Draft) -> Draft {
        let citations = [self.citation].into_iter().chain(self.lead_up);
        let cited = citations.fold(draft, Draft::cite).quoting(self.text);
        self.messages.into_iter().fold(cited, Draft::quoting)
    }
}
