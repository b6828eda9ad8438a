//! A finding as an analyzer states it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use jiff::{SignedDuration, Timestamp};
use mgsift_diagnosis::{Period, Risk, Severity, State};
use mgsift_index::{LogOrigin, kinds};

use crate::wording::{counted, listed};
use crate::{Citation, Layer, Persistence, Place, Role, Sighting, Site, Standing, Topic, pods};

/// One fault. Whatever is left unset comes from the check's [`Description`](crate::Description).
///
/// Links follow from topics. Say [`breaks`](Self::breaks) for what this fault makes fail, and
/// [`suspects`](Self::suspects) for what would account for it by failing. The engine adds what
/// follows from ownership, placement and the words of each [`quoted`](Self::quoting) message.
#[derive(Clone, Debug)]
pub struct Draft {
    pub(crate) subject: String,
    pub(crate) title: String,
    pub(crate) state: State,
    pub(crate) severity: Option<Severity>,
    pub(crate) at_most: Severity,
    pub(crate) grace: SignedDuration,
    pub(crate) planned: bool,
    pub(crate) aside: bool,
    pub(crate) last_resort: bool,
    pub(crate) role: Option<Role>,
    pub(crate) detail: Detail,
    pub(crate) layer: Option<Layer>,
    pub(crate) component: Option<String>,
    pub(crate) remedy: Option<String>,
    pub(crate) risk: Option<Risk>,
    pub(crate) notes: Vec<String>,
    pub(crate) since: Option<Timestamp>,
    pub(crate) until: Option<Timestamp>,
    pub(crate) citations: Vec<Citation>,
    pub(crate) periods: Vec<Period>,
    /// The first decides the default owner and layer.
    pub(crate) concerns: Vec<Topic>,
    pub(crate) breaks: BTreeSet<Topic>,
    pub(crate) suspects: BTreeSet<Topic>,
    pub(crate) messages: BTreeSet<String>,
    /// The containers and loose files in whose logs it was seen.
    pub(crate) logs: BTreeSet<String>,
    pub(crate) blame: Blame,
}

/// Which change a fault followed.
#[derive(Clone, Debug)]
pub(crate) enum Blame {
    Search,
    Change(crate::ObjectId, Timestamp),
    Nobody,
}

/// How a finding stands to another of the same role on the same object. The lesser explains.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// It names the attribute behind what a message reports.
    Underlies,
    Usual,
    /// A check that knows the fault by name would say it better.
    Restates,
}

/// How many places a message is cited in.
const CITED_SIGHTINGS: usize = 3;
/// How many of its wordings are searched for the names of other things.
const QUOTED_SIGHTINGS: usize = 8;

impl Draft {
    /// An active fault. `subject` names what is affected and tells this finding from the check's
    /// others. `title` is one sentence without a full stop.
    pub fn new(subject: impl ToString, title: impl Into<String>) -> Self {
        Self {
            subject: subject.to_string(),
            title: title.into(),
            state: State::Active,
            severity: None,
            at_most: Severity::Error,
            grace: SignedDuration::ZERO,
            planned: false,
            aside: false,
            last_resort: false,
            role: None,
            detail: Detail::Usual,
            layer: None,
            component: None,
            remedy: None,
            risk: None,
            notes: Vec::new(),
            since: None,
            until: None,
            citations: Vec::new(),
            periods: Vec::new(),
            concerns: Vec::new(),
            breaks: BTreeSet::new(),
            suspects: BTreeSet::new(),
            messages: BTreeSet::new(),
            logs: BTreeSet::new(),
            blame: Blame::Search,
        }
    }

    /// Rests the draft on messages: they decide its state and times, and add evidence and topics.
    /// It is at most a warning unless harm shows. `None` if they are all incidental.
    pub fn seen(
        self,
        sightings: &[Sighting<'_>],
        persistence: &Persistence<'_>,
        label: &str,
    ) -> Option<Self> {
        self.seen_with(sightings, persistence, |sighting| sighting.cite(label))
    }

    /// Like [`Self::seen`], for citing something other than the whole match.
    pub fn seen_with<'a>(
        mut self,
        sightings: &[Sighting<'a>],
        persistence: &Persistence<'_>,
        cite: impl Fn(&Sighting<'a>) -> Citation,
    ) -> Option<Self> {
        let mut judged: Vec<(Standing, &Sighting<'a>)> = sightings
            .iter()
            .map(|sighting| (sighting.standing(persistence), sighting))
            .collect();
        judged.sort_by_cached_key(|(standing, sighting)| {
            (
                Reverse(*standing),
                clarity(sighting),
                Reverse(sighting.last_time()),
            )
        });
        let worst = judged
            .first()
            .map(|(standing, _)| *standing)
            .filter(|worst| *worst > Standing::Incidental)?;
        judged.retain(|(standing, _)| {
            standing.is_active() == worst.is_active() && *standing > Standing::Incidental
        });

        let mut cited = BTreeSet::new();
        for (position, (standing, sighting)) in judged.iter().enumerate() {
            if cited.len() < CITED_SIGHTINGS && cited.insert((clarity(sighting), sighting.origin()))
            {
                self.citations.push(cite(sighting));
            }
            if position < QUOTED_SIGHTINGS {
                self.messages.insert(sighting.sentence().into());
            }
            self.witness(sighting, *standing);
        }
        let mut logged = judged
            .iter()
            .filter(|(_, it)| worst.is_active() && it.log().is_some());
        self.citations
            .extend(logged.next().and_then(|(_, it)| it.rest_of_error()));
        let sightings = || judged.iter().map(|(_, sighting)| *sighting);
        self.since = sightings().filter_map(onset).chain(self.since).min();
        self.notes.extend(spread(sightings()));
        match worst {
            Standing::Harmful => {}
            Standing::Ongoing => self.at_most = self.at_most.min(Severity::Warning),
            _ => self = self.recovered(sightings().filter_map(Sighting::last_time).max()),
        }
        Some(self)
    }

    fn witness(&mut self, sighting: &Sighting<'_>, standing: Standing) {
        if let Some(log) = sighting
            .log()
            .filter(|log| !matches!(log.origin, LogOrigin::Host { .. } | LogOrigin::Output(_)))
        {
            self.logs.insert(
                log.container()
                    .map_or_else(|| log.source.path.to_string(), ToString::to_string),
            );
        }
        let Some(speaker) = sighting.speaker() else {
            return;
        };
        // What a node's status says need not take the node down; checks that mean that say so.
        let says_it_of_itself = matches!(
            sighting.place(),
            Place::Object {
                site: Site::Condition(_),
                ..
            }
        );
        if (standing == Standing::Harmful || says_it_of_itself)
            && speaker.as_object(&kinds::NODE).is_none()
        {
            self.breaks.insert(speaker.clone());
        }
        self.concerns.push(speaker);
    }

    pub fn cite(mut self, citation: Citation) -> Self {
        self.citations.push(citation);
        self
    }

    pub fn cite_all(mut self, citations: impl IntoIterator<Item = Citation>) -> Self {
        self.citations.extend(citations);
        self
    }

    /// Sets the severity, whatever the check's default and whatever harm shows.
    pub fn severity(mut self, severity: Severity) -> Self {
        self.severity = Some(severity);
        self.at_most = Severity::Error;
        self
    }

    /// Makes it `info` while it is younger than `grace`, unless it explains something worse.
    pub fn grace(mut self, grace: SignedDuration) -> Self {
        self.grace = grace;
        self
    }

    /// Marks expected work, such as a reboot for an update. What it explains is `info` too.
    pub fn planned(mut self) -> Self {
        self.planned = true;
        self.severity(Severity::Info)
    }

    /// Marks a remark on the input rather than the cluster. It is `info`, and the last of those.
    pub fn aside(mut self) -> Self {
        self.aside = true;
        self.severity(Severity::Info)
    }

    /// Makes it an aside if another check finds an active fault, and a repeat of any finding that
    /// cites the same line.
    pub fn last_resort(mut self) -> Self {
        self.last_resort = true;
        self
    }

    pub fn recovered(mut self, until: Option<Timestamp>) -> Self {
        self.state = State::Recovered;
        self.until = until;
        self
    }

    /// For a fault that other evidence shows to hold, whatever its messages suggest.
    pub fn active(mut self) -> Self {
        self.state = State::Active;
        self.until = None;
        self
    }

    pub fn since(mut self, since: Option<Timestamp>) -> Self {
        self.since = since.or(self.since);
        self
    }

    /// Drafts of one check with the same subject become one finding.
    pub fn subject(mut self, subject: impl Into<String>) -> Self {
        self.subject = subject.into();
        self
    }

    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.title = title.into();
        self
    }

    pub fn role(mut self, role: Role) -> Self {
        self.role = Some(role);
        self
    }

    pub fn detail(mut self, detail: Detail) -> Self {
        self.detail = detail;
        self
    }

    /// Lowers it to `severity`, unless it turns out to explain something worse.
    pub fn at_most(mut self, severity: Severity) -> Self {
        self.at_most = self.at_most.min(severity);
        self
    }

    pub fn layer(mut self, layer: Layer) -> Self {
        self.layer = Some(layer);
        self
    }

    pub fn component(mut self, component: impl Into<String>) -> Self {
        self.component = Some(component.into());
        self
    }

    /// Commands stand in backticks, with archive text passed through
    /// [`shell_word`](crate::wording::shell_word).
    pub fn remedy(mut self, remedy: impl Into<String>) -> Self {
        self.remedy = Some(remedy.into());
        self
    }

    /// Marks the remedy, in place of the check's mark. A graver command in it still prevails.
    pub fn risk(mut self, risk: Risk) -> Self {
        self.risk = Some(risk);
        self
    }

    /// A further fact, as a whole sentence.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// A stretch of time for the report's timeline, such as an outage.
    pub fn period(mut self, period: Period) -> Self {
        self.periods.push(period);
        self
    }

    /// What it is about, without making that fail. This decides the default owner and layer.
    pub fn concerns(mut self, topic: impl Into<Topic>) -> Self {
        self.concerns.push(topic.into());
        self
    }

    /// What fails because of this fault. A broken node explains all that runs on it.
    pub fn breaks(mut self, topic: impl Into<Topic>) -> Self {
        let topic = topic.into();
        self.concerns.push(topic.clone());
        self.breaks.insert(topic);
        self
    }

    pub fn breaks_all(self, topics: impl IntoIterator<Item: Into<Topic>>) -> Self {
        topics.into_iter().fold(self, Self::breaks)
    }

    /// What this fault would be a symptom of, if that turns out to be broken.
    pub fn suspects(mut self, topic: impl Into<Topic>) -> Self {
        self.suspects.insert(topic.into());
        self
    }

    pub fn suspects_all(self, topics: impl IntoIterator<Item: Into<Topic>>) -> Self {
        topics.into_iter().fold(self, Self::suspects)
    }

    /// An error message, whose nodes, workloads, addresses and API groups are suspects.
    pub fn quoting(mut self, message: impl Into<String>) -> Self {
        self.messages.insert(message.into());
        self
    }

    /// Marks it as read from a container's log, so that it can be linked to others from there.
    pub fn heard_from(mut self, container: &mgsift_index::Container) -> Self {
        self.logs.insert(container.to_string());
        self.concerns(Topic::object(
            &kinds::POD,
            &container.namespace,
            &container.pod,
        ))
    }

    /// Names the change that the fault followed, which the engine would not find by itself.
    pub fn follows(mut self, object: crate::ObjectId, time: Timestamp) -> Self {
        self.blame = Blame::Change(object, time);
        self
    }

    /// For a fault that is its subject's own doing, so that no change is looked for.
    pub fn follows_no_change(mut self) -> Self {
        self.blame = Blame::Nobody;
        self
    }

    pub fn is_active(&self) -> bool {
        self.state == State::Active
    }
}

/// Statuses are the best evidence, since they are known to be current.
fn clarity(sighting: &Sighting<'_>) -> u8 {
    match sighting.place() {
        Place::Object { object, .. } if *object.kind() == kinds::CLUSTER_VERSION => 3,
        Place::Object {
            site: Site::Event(_),
            ..
        } => 2,
        Place::Log { .. } => 1,
        Place::Object { .. } => 0,
    }
}

/// When the trouble began. A restarting pod's logs reach back only one run.
fn onset(sighting: &Sighting<'_>) -> Option<Timestamp> {
    let said = match sighting.place() {
        Place::Log { .. } => sighting
            .times()
            .bursts(SignedDuration::from_mins(20))
            .last()
            .map(|burst| burst.start),
        Place::Object { .. } => sighting.first_time(),
    };
    let unready = sighting
        .pod()
        .filter(|pod| pods::is_unready(pod))
        .and_then(pods::unready_since);
    said.into_iter().chain(unready).min()
}

fn spread<'a>(sightings: impl Iterator<Item = &'a Sighting<'a>> + Clone) -> Option<String> {
    let count: u64 = sightings
        .clone()
        .map(Sighting::count)
        .fold(0, u64::saturating_add);
    let origins: BTreeSet<String> = sightings.map(Sighting::origin).collect();
    (count > 1).then(|| format!("Seen {} in {}.", counted(count, "time"), listed(origins, 3)))
}
