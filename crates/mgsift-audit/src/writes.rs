//! Which requests changed something, and which of those matter.

use jiff::Timestamp;

use crate::{Line, Map, Origin, Request, fingerprint};

/// What a write did to its object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    Created,
    Updated,
    Scaled,
    Deleted,
    Evicted,
}

/// How much a write matters. Each class has its own room, so that none crowds out another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Person,
    Pipeline,
    /// A controller's creation or deletion of anything but a pod or the like.
    Lifecycle,
    /// Any other write of a controller, and a write that its author keeps repeating.
    Routine,
    /// Statuses, leases, events and login tokens.
    Upkeep,
}

/// A request that changed an object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Write {
    pub line: Line,
    pub class: Class,
}

impl Effect {
    /// `None` for a request that stored nothing.
    pub fn of(request: &Request<'_>) -> Option<Self> {
        if !request.is_write() || !(200..300).contains(&request.code) {
            return None;
        }
        let is_question = request.resource.ends_with("reviews") && request.name.is_empty();
        let is_trial = request.parameter("dryRun").is_some()
            || (request.verb == "delete" && request.request_body.contains("\"dryRun\""));
        match (request.verb, request.subresource) {
            _ if is_question || is_trial => None,
            (_, "token" | "exec" | "attach" | "portforward" | "proxy") => None,
            (_, "eviction") => Some(Self::Evicted),
            (_, "scale") => Some(Self::Scaled),
            ("delete" | "deletecollection", _) => Some(Self::Deleted),
            ("create", "") => Some(Self::Created),
            // Applying or replacing what does not exist creates it.
            (_, "") if request.code == 201 => Some(Self::Created),
            _ => Some(Self::Updated),
        }
    }
}

impl Class {
    pub(crate) const ALL: [Self; 5] = [
        Self::Person,
        Self::Pipeline,
        Self::Lifecycle,
        Self::Routine,
        Self::Upkeep,
    ];

    pub(crate) fn room(self) -> usize {
        match self {
            Self::Person | Self::Pipeline => 20 << 20,
            Self::Lifecycle | Self::Routine | Self::Upkeep => 10 << 20,
        }
    }

    pub(crate) fn is_upkeep(request: &Request<'_>) -> bool {
        #[rustfmt::skip]
        const FLEETING: [&str; 5] = [
            "leases", "events", "oauthaccesstokens", "oauthauthorizetokens",
            "useroauthaccesstokens",
        ];
        FLEETING.contains(&request.resource) || matches!(request.subresource, "status" | "binding")
    }

    /// Whether every creation of this resource is of a class up to [`Self::Lifecycle`].
    pub(crate) fn follows_lifecycle(request: &Request<'_>) -> bool {
        let churns = ["pods", "endpoints", "endpointslices", "ipaddresses"];
        !Self::is_upkeep(request) && !churns.contains(&request.resource)
    }

    pub(crate) fn of(request: &Request<'_>, effect: Effect, is_repeat: bool) -> Self {
        let is_lifecycle = matches!(effect, Effect::Created | Effect::Deleted);
        match Origin::of_request(request) {
            Origin::Person => Self::Person,
            Origin::Pipeline if is_lifecycle || !is_repeat => Self::Pipeline,
            _ if is_lifecycle && Self::follows_lifecycle(request) => Self::Lifecycle,
            _ => Self::Routine,
        }
    }
}

/// Who wrote each object last, within one file.
#[derive(Default)]
pub(crate) struct Writers(Map<u64, Turns>);

/// How the writes of one object followed each other.
#[derive(Clone, Copy, Default)]
pub(crate) struct Turns {
    writer: u64,
    rival: u64,
    time: Timestamp,
    /// How many writes in a row the last writer made, or took turns in with one rival.
    streak: u32,
    /// How often in a row the two have answered each other within a short time.
    pub(crate) exchanges: u32,
}

impl Turns {
    /// Whether a loop, rather than a decision, is behind the write.
    pub(crate) fn is_repeat(self) -> bool {
        const MOST_DELIBERATE: u32 = 10;
        self.streak > MOST_DELIBERATE
    }
}

impl Writers {
    pub(crate) fn note(&mut self, request: &Request<'_>) -> Turns {
        const MOST_OBJECTS: usize = 100_000;
        const ANSWER_SECONDS: i64 = 30;
        const LOOP_SECONDS: i64 = 600;
        if self.0.len() >= MOST_OBJECTS {
            self.0.retain(|_, turns| turns.streak > 2);
            if self.0.len() > MOST_OBJECTS / 2 {
                self.0.clear();
            }
        }
        let object = fingerprint((request.resource, request.namespace, request.name));
        let turns = self.0.entry(object).or_default();
        let writer = fingerprint(request.user);
        let pause = request.received_at.as_second() - turns.time.as_second();
        let is_known = [turns.writer, turns.rival].contains(&writer);
        turns.streak = match is_known && pause <= LOOP_SECONDS {
            true => turns.streak.saturating_add(1),
            false => 1,
        };
        if !is_known || pause > ANSWER_SECONDS {
            turns.exchanges = 0;
        }
        let is_answer = writer != turns.writer;
        if is_answer {
            turns.exchanges = turns.exchanges.saturating_add(1);
            (turns.rival, turns.writer) = (turns.writer, writer);
        }
        turns.time = request.received_at;
        Turns {
            exchanges: if is_answer { turns.exchanges } else { 0 },
            ..*turns
        }
    }
}
