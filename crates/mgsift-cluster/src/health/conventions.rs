//! The health of an object of any kind, by the conventions that most APIs follow.

use mgsift_document::{Node, Shape};
use mgsift_index::{Object, Reading, kinds};

use super::fields::{self, Purpose};
use super::replicas::{self, Replicas};
use super::sign::{Meaning, Sign};
use super::tone::{self, Tone};
use super::{conditions, declared, lifecycle};

/// How many lists and maps below `status` a part may stand.
const DEEPEST: usize = 4;
/// Bounds the work on a status that lists thousands of parts.
const MOST_SIGNS: usize = 32;

/// `None` if its status says nothing of health.
pub(super) fn signs(object: &Object) -> Option<Vec<Sign<'_>>> {
    if !object.has_status() {
        return None;
    }
    // A few APIs keep their conditions or their phase beside the metadata.
    let status = match object.at("status") {
        missing if missing.is_null() => object.root(),
        status => status,
    };
    let mut own = conditions::current(object.kind(), status.get("conditions"));
    own.retain(|it| !declared::ignores(object, it.name()));
    let is_well = own.iter().any(|it| conditions::affirms(*it))
        || status.entries().any(|(key, it)| fields::affirms(key, it))
        || fields::affirms("status", status);

    let mut signs = conditions::signs(&own, is_well);
    signs.extend(fields::sign(status, "status", status));
    signs.extend(status.entries().filter_map(|(key, value)| {
        own_field(object, key, fields::sign(status, key, value)?, is_well)
    }));
    let replicas = Replicas::stated(object);
    signs.extend(replicas.as_ref().and_then(|it| match it.ready {
        0 if !is_well => it.shortfall(Meaning::Unready),
        _ => it.shortfall(Meaning::Progress),
    }));
    let mut parts = Parts {
        object,
        is_well,
        any_well: false,
        signs: Vec::new(),
    };
    parts.read_below(status, "", 0);
    signs.append(&mut parts.signs);
    if signs.is_empty() && !is_well {
        signs.extend(fields::complaint(status));
    }
    signs.extend(lifecycle::stale_status(object));

    let any_good = own.iter().any(|it| it.reading() == Reading::Good);
    let speaks = is_well || any_good || parts.any_well || replicas.is_some();
    (speaks || !signs.is_empty()).then(|| weigh(object, signs))
}

fn own_field<'a>(object: &Object, key: &str, sign: Sign<'a>, is_well: bool) -> Option<Sign<'a>> {
    let meaning = match (Purpose::of(key), sign.meaning) {
        (Purpose::LastError, _) if is_well => return None,
        (Purpose::Error, _) if is_well || is_retrying(object) => Meaning::PartialFailure,
        (Purpose::LastError, _) => Meaning::PartialFailure,
        (Purpose::Aspect, _) if fields::is_verdict(key, &sign) => Meaning::PartialFailure,
        (Purpose::Aspect, Meaning::Progress) if !is_well => Meaning::Progress,
        (Purpose::Aspect, _) => return None,
        (_, meaning) => meaning,
    };
    let is_new = !is_well
        && object
            .at("metadata.generation")
            .as_u64()
            .is_none_or(|it| it == 1)
        && tone::is_first_step(sign.node.str());
    let since = sign.since.or(object.created_at().filter(|_| is_new));
    Some(Sign { meaning, ..sign }.since(since))
}

fn is_retrying(object: &Object) -> bool {
    let phases = ["status.phase", "status.state"].map(|path| object.at(path).str());
    phases
        .into_iter()
        .any(|phase| tone::of_name(phase) == Tone::Motion)
}

/// Reads the signs in the light of each other.
fn weigh<'a>(object: &'a Object, mut signs: Vec<Sign<'a>>) -> Vec<Sign<'a>> {
    let has = |signs: &[Sign<'_>], meaning| signs.iter().any(|sign| sign.meaning == meaning);
    // The spec of a definition is large, and has neither switches nor replicas.
    let definitions = [
        &kinds::CUSTOM_RESOURCE_DEFINITION,
        &kinds::CLUSTER_SERVICE_VERSION,
    ];
    let configurable = Some(object).filter(|it| !definitions.contains(&it.kind()));
    // Nobody keeps up the status of a paused object.
    if let Some(pause) = configurable.and_then(lifecycle::pause) {
        return vec![pause];
    }
    if !has(&signs, Meaning::Failure) {
        if !has(&signs, Meaning::PartialFailure) {
            signs.extend(configurable.and_then(replicas::scaled_to_zero));
        }
        if has(&signs, Meaning::Pause) {
            signs.retain(|sign| sign.meaning == Meaning::Pause);
        }
    }
    if has_succeeded(object) {
        signs.retain(|sign| sign.meaning == Meaning::Failure);
    }
    // A count or a flag that falls short does not say that anyone is working on it.
    let is_busy = object.deleted_at().is_some()
        || signs
            .iter()
            .any(|sign| sign.meaning == Meaning::Progress && sign.node.shape() == Shape::String);
    let is_stale = has(&signs, Meaning::StaleStatus);
    for sign in &mut signs {
        sign.meaning = match sign.meaning {
            Meaning::Unready if is_busy || is_stale => Meaning::Progress,
            // It may be about a spec that has since been mended.
            Meaning::Failure if is_stale => Meaning::PartialFailure,
            meaning => meaning,
        };
    }
    signs
}

/// A run that has ended well is no longer ready, and may have retried some steps.
fn has_succeeded(object: &Object) -> bool {
    let ended_well = |name: &str| matches!(name, "Succeeded" | "Completed" | "Complete");
    let by_condition = object
        .conditions()
        .any(|it| ended_well(it.name()) && it.is_true());
    ended_well(object.at("status.phase").str()) || (by_condition && lifecycle::is_one_off(object))
}

/// The search for failures in the parts that a status lists, such as listeners or components.
struct Parts<'a> {
    object: &'a Object,
    is_well: bool,
    any_well: bool,
    signs: Vec<Sign<'a>>,
}

impl<'a> Parts<'a> {
    fn read_below(&mut self, parent: Node<'a>, name: &'a str, depth: usize) {
        if depth == DEEPEST {
            return;
        }
        for item in parent.items() {
            self.read(item, name, depth + 1);
        }
        for (key, value) in parent.entries().filter(|(_, value)| !value.is_empty()) {
            match Purpose::of(key) {
                Purpose::Conditions if depth == 0 && key == "conditions" => {}
                Purpose::Conditions => self.read_conditions(value),
                Purpose::Error | Purpose::LastError | Purpose::Record => {}
                _ => self.read(value, key, depth + 1),
            }
        }
    }

    fn read(&mut self, part: Node<'a>, name: &'a str, depth: usize) {
        // Another object speaks for itself.
        let is_reference = part.get("kind").exists() && part.get("name").exists();
        if is_reference || self.signs.len() >= MOST_SIGNS {
            return;
        }
        let name = part.get("name").as_str().unwrap_or(name);
        let is_well = part.entries().any(|(key, it)| fields::affirms(key, it));
        self.any_well |= is_well;
        for (key, value) in part.entries() {
            let Some(mut sign) = fields::sign(part, key, value) else {
                continue;
            };
            let counts = match Purpose::of(key) {
                Purpose::LastError => !is_well && !self.is_well,
                _ => fields::is_verdict(key, &sign) || fields::is_verdict(name, &sign),
            };
            if counts {
                sign.meaning = Meaning::PartialFailure;
                sign.statement = match value.as_str() {
                    Some(text) if sign.message.is_none_or(|it| it.str() != text) => {
                        format!("has {name} {key} {text}")
                    }
                    _ => format!("reports an error in {name}"),
                };
                self.signs.push(sign);
            }
        }
        self.read_below(part, name, depth);
    }

    fn read_conditions(&mut self, holder: Node<'a>) {
        let mut found = conditions::current(self.object.kind(), holder);
        found.retain(|it| !declared::ignores(self.object, it.name()));
        // The entry of a part that has left the spec may stay, at the generation that last had it.
        let generation = self.object.at("metadata.generation").as_u64();
        found.retain(|it| {
            let observed = it.node().get("observedGeneration").as_u64();
            observed.is_none_or(|observed| observed == 0 || Some(observed) >= generation)
        });
        self.any_well |= found.iter().any(|it| it.reading() == Reading::Good);
        let is_well = self.is_well || found.iter().any(|it| conditions::affirms(*it));
        for mut sign in conditions::signs(&found, is_well) {
            sign.meaning = sign.meaning.max(Meaning::PartialFailure);
            if sign.meaning == Meaning::PartialFailure
                || (!is_well && sign.meaning != Meaning::Pause)
            {
                self.signs.push(sign);
            }
        }
    }
}
