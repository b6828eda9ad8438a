//! Bad conditions in a piece of `oc describe` or `oc get -o yaml` that is no whole object.
//!
//! Both print a condition's keys in alphabetical order, so its message comes some lines before its
//! status, and its type on the line after that.

use std::sync::LazyLock;

use mgsift_engine::{Channel, Citation, Cluster, Draft, Needs, Place, Watch};
use mgsift_index::{Log, Reading};
use mgsift_logs::Hit;

use crate::joined;

static MESSAGE: LazyLock<Watch> = LazyLock::new(|| field(r"message: +(?<value>\S.*)"));
static STATUS: LazyLock<Watch> =
    LazyLock::new(|| field(r#"status: +["']?(?<value>True|False)["']?\s*$"#));
static TYPE: LazyLock<Watch> = LazyLock::new(|| field(r"type: +(?<value>\w+)\s*$"));

fn field(regex: &str) -> Watch {
    Watch::new(&format!(r"^[\s-]*{regex}")).on(&[Channel::Pastes])
}

pub(super) fn needs() -> Needs {
    Needs::default().watch(&MESSAGE).watch(&STATUS).watch(&TYPE)
}

/// One line that holds a key of a condition.
struct Field<'a> {
    log: &'a Log,
    hit: &'a Hit,
    value: String,
}

pub(super) fn drafts(cluster: &Cluster<'_>) -> Vec<Draft> {
    let [messages, statuses, types] = [&MESSAGE, &STATUS, &TYPE].map(|it| fields(cluster, it));
    let draft = |name: &Field<'_>| {
        let status = name.nearest_above(&statuses)?;
        if status.line() + 1 != name.line()
            || Reading::of(&name.value, &status.value) != Reading::Bad
        {
            return None;
        }
        let start = name.nearest_above(&types).map_or(0, Field::line);
        let message = name
            .nearest_above(&messages)
            .filter(|it| it.line() > start)?;
        let state = format!("{}={}", name.value, status.value);
        let title = format!("A condition is {state}: {}", joined::gist(&message.value));
        let range = message.hit.found.capture("value")?;
        let citation = Citation::line(message.log, &message.hit.line, range, &state);
        Some(Draft::new(state, title).cite(citation))
    };
    types.iter().filter_map(draft).collect()
}

fn fields<'a>(cluster: &'a Cluster<'_>, watch: &Watch) -> Vec<Field<'a>> {
    let mut fields = Vec::new();
    for sighting in cluster.sightings(watch) {
        if let Place::Log { log, tally, .. } = sighting.place() {
            fields.extend(tally.hits.iter().filter_map(|hit| {
                let value = hit.found.value("value", &hit.line.text)?;
                Some(Field { log, hit, value })
            }));
        }
    }
    fields
}

impl<'a> Field<'a> {
    fn line(&self) -> u64 {
        self.hit.line.number
    }

    fn nearest_above<'f>(&self, others: &'f [Self]) -> Option<&'f Self> {
        let above = others
            .iter()
            .filter(|other| std::ptr::eq(other.log, self.log) && other.line() < self.line());
        above.max_by_key(|other| other.line())
    }
}
