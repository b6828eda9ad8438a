//! An object or a message under examination, and the variables that describe it.

use std::cell::OnceCell;

use mgsift_engine::{
    Cluster, Direction, Node, Object, ObjectId, Place, Sighting, Site, Topic, kinds, pods,
};
use mgsift_index::LogOrigin;

use super::Selection;
use crate::expression::{Budget, Scope, Value};

/// The variables of every selector.
pub(crate) const VARIABLES: &[&str] = &[
    "object",
    "kind",
    "name",
    "namespace",
    "node",
    "container",
    "reason",
    "message",
    "workload",
    "resource",
    "origin",
    "now",
    "cluster.version",
    "cluster.target",
    "cluster.platform",
    "cluster.updating",
    "cluster.installing",
    "cluster.singleNode",
];
pub(crate) const OF_MESSAGES: &[&str] = &["match", "count", "channel"];
pub(crate) const ITEM: &str = "item";

pub(crate) struct Candidate<'a> {
    pub(super) selection: Selection<'a>,
    pub(super) what: What<'a>,
    /// The values of the selector's `let`, each worked out at its first use.
    bound: Vec<OnceCell<Result<Value<'a>, String>>>,
}

pub(super) enum What<'a> {
    Object { object: &'a Object, item: Value<'a> },
    Message(Sighting<'a>),
}

/// What a `let` sees: the variables before it.
struct Before<'c, 'a>(&'c Candidate<'a>, usize);

impl<'a> Candidate<'a> {
    pub(super) fn new(selection: Selection<'a>, what: What<'a>) -> Self {
        let bound = vec![OnceCell::new(); selection.selector.bindings.0.len()];
        Self {
            selection,
            what,
            bound,
        }
    }

    pub(super) fn is_selected(&self) -> Result<bool, String> {
        self.selection
            .selector
            .when
            .as_ref()
            .map_or(Ok(true), |when| when.holds(self))
    }

    pub(crate) fn speaker(&self) -> Option<Topic> {
        match &self.what {
            What::Object { object, .. } => Some((*object).into()),
            What::Message(sighting) => sighting.speaker(),
        }
    }

    pub(crate) fn workload(&self) -> Option<Topic> {
        Some(self.selection.cluster.workload_of(&self.speaker()?))
    }

    pub(super) fn origin(&self) -> String {
        match &self.what {
            What::Object { object, .. } => self
                .selection
                .cluster
                .workload_of(&(*object).into())
                .to_string(),
            What::Message(sighting) => sighting.origin(),
        }
    }

    /// A `let` hides a capture, and a capture that took part hides a built-in variable.
    fn variable_before(&self, name: &str, limit: usize) -> Result<Value<'a>, String> {
        let bindings = &self.selection.selector.bindings.0[..limit];
        if let Some(position) = bindings.iter().rposition(|(bound, _)| bound == name) {
            let evaluate = || bindings[position].1.evaluate(&Before(self, position));
            return self.bound[position].get_or_init(evaluate).clone();
        }
        let own = match &self.what {
            What::Object { object, item } => of_object(name, object, item),
            What::Message(sighting) => of_message(name, sighting),
        };
        Ok(own.unwrap_or_else(|| self.shared(name)))
    }

    fn shared(&self, name: &str) -> Value<'a> {
        let cluster = self.selection.cluster;
        let direction = cluster.update().map(|update| update.direction);
        match name {
            "workload" => Value::of(self.workload().map(|workload| workload.to_string())),
            "resource" => Value::of(self.workload().and_then(resource)),
            "origin" => Value::of(self.origin()),
            "now" => Value::time(cluster.now()),
            "cluster.version" => Value::of(cluster.summary().version.clone()),
            "cluster.target" => Value::of(cluster.update().map(|update| update.target.clone())),
            "cluster.platform" => Value::of(cluster.summary().platform.clone()),
            "cluster.updating" => Value::of(matches!(
                direction,
                Some(Direction::Upgrade | Direction::Downgrade)
            )),
            "cluster.installing" => Value::of(direction == Some(Direction::Install)),
            "cluster.singleNode" => Value::of(cluster.is_single_node()),
            // It belongs to another pattern or selector of the rule.
            _ => Value::ABSENT,
        }
    }
}

impl<'a> Scope<'a> for Candidate<'a> {
    fn cluster(&self) -> &'a Cluster<'a> {
        self.selection.cluster
    }

    fn budget(&self) -> &'a Budget {
        self.selection.budget
    }

    fn variable(&self, name: &str) -> Result<Value<'a>, String> {
        self.variable_before(name, self.bound.len())
    }
}

impl<'a> Scope<'a> for Before<'_, 'a> {
    fn cluster(&self) -> &'a Cluster<'a> {
        self.0.cluster()
    }

    fn budget(&self) -> &'a Budget {
        self.0.budget()
    }

    fn variable(&self, name: &str) -> Result<Value<'a>, String> {
        self.0.variable_before(name, self.1)
    }
}

fn of_object<'a>(name: &str, object: &'a Object, item: &Value<'a>) -> Option<Value<'a>> {
    let item_field = match item {
        Value::Field(node) => Some(*node),
        _ => None,
    };
    let container =
        || item_field.filter(|item| *object.kind() == kinds::POD && item.get("name").exists());
    // What the item says, or else the object.
    let said = |key: &str| -> Value<'a> {
        let status = object.at("status");
        let in_container = |item: Node<'a>| [item.at("state.waiting"), item.at("state.terminated")];
        let places = container()
            .into_iter()
            .flat_map(in_container)
            .chain([item_field.unwrap_or(status)]);
        places
            .map(|place| place.get(key))
            .find(|field| field.exists())
            .map_or(Value::ABSENT, Value::Field)
    };
    Some(match name {
        "object" => Value::Field(object.root()),
        ITEM => item.clone(),
        "kind" => Value::of(object.kind().name()),
        "name" => Value::of(object.name()),
        "namespace" => Value::of(object.namespace()),
        "node" if *object.kind() == kinds::NODE => Value::of(object.name()),
        "node" if *object.kind() == kinds::MACHINE => {
            Value::Field(object.at("status.nodeRef.name"))
        }
        "node" => Value::of(pods::node_name(object)),
        "container" => Value::of(container().map(|item| item.get("name").str())),
        "reason" | "message" => said(name),
        _ => return None,
    })
}

fn of_message<'a>(name: &str, sighting: &Sighting<'a>) -> Option<Value<'a>> {
    if let Some(captured) = sighting.capture_value(name) {
        return Some(Value::of(captured));
    }
    let identity = || match sighting.speaker()? {
        Topic::Object(ObjectId { kind, name, .. }) => Some((kind, name)),
        _ => None,
    };
    Some(match name {
        "object" => sighting
            .object()
            .map_or(Value::ABSENT, |object| Value::Field(object.root())),
        "kind" => Value::of(identity().map(|(kind, _)| kind.to_string())),
        "name" => Value::of(identity().map(|(_, name)| name)),
        "namespace" => Value::of(sighting.namespace()),
        "node" => Value::of(sighting.node()),
        "container" => Value::of(sighting.container()),
        "reason" => Value::of(sighting.reason()),
        "message" => Value::of(sighting.text()),
        "match" => Value::of(sighting.text().get(sighting.range())),
        "count" => Value::of(i64::try_from(sighting.count()).unwrap_or(i64::MAX)),
        "channel" => Value::of(channel(sighting)),
        _ => return None,
    })
}

fn channel(sighting: &Sighting<'_>) -> &'static str {
    match sighting.place() {
        Place::Object {
            site: Site::Event(_),
            ..
        } => "events",
        Place::Object { .. } => "statuses",
        Place::Log { log, .. } => match log.origin {
            LogOrigin::Host { .. } => "journals",
            LogOrigin::Output(_) => "outputs",
            LogOrigin::Installer => "installer",
            LogOrigin::Loose => "paste",
            _ => "logs",
        },
    }
}

/// As `oc` takes it, such as `deployment/web`.
fn resource(topic: Topic) -> Option<String> {
    let Topic::Object(ObjectId { kind, name, .. }) = topic else {
        return None;
    };
    let singular = kind.name().to_ascii_lowercase();
    Some(match kind.group() {
        "" | "apps" | "batch" => format!("{singular}/{name}"),
        group => format!("{singular}.{group}/{name}"),
    })
}
