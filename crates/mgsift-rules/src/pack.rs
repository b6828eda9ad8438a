//! One `pack.yaml`: the mistakes in it, and the fixtures of its healthy product.

use std::path::Path;
use std::sync::Arc;

use mgsift_engine::Analyzer;
use mgsift_logs::Pattern;
use mgsift_pack::{Content, Culprit, HealthField, KindName, Name, Pack};

use crate::Complaint;
use crate::case::HealthyFile;
use crate::complaint::Mistake;
use crate::format;
use crate::source::Source;
use crate::validate::{Checked, is_id, require};

/// A valid pack, with its files.
#[derive(Debug)]
pub struct PackFile {
    pub pack: Arc<Pack>,
    pub(crate) source: Source,
    pub(crate) fixtures: Vec<Source>,
}

/// The JSON Schema of a `pack.yaml`.
pub fn pack_schema() -> String {
    format!("{:#}\n", schemars::schema_for!(Pack).as_value())
}

impl PackFile {
    pub(crate) fn new(source: Source) -> Result<Self, Complaint> {
        let pack = source.parse_format("pack", |pack: &Pack| pack.format)?;
        validate(&pack).map_err(|mistake| source.locate(mistake))?;
        Ok(Self {
            pack: Arc::new(pack),
            source,
            fixtures: Vec::new(),
        })
    }

    pub fn path(&self) -> &Path {
        &self.source.path
    }

    /// Runs the checks on each healthy cluster. Returns how many there are, and a complaint for
    /// each that is not quiet.
    pub fn test(&self, checks: &[&dyn Analyzer]) -> Result<(usize, Vec<Complaint>), Complaint> {
        let (mut count, mut failures) = (0, Vec::new());
        for source in &self.fixtures {
            for (position, case) in source.parse::<HealthyFile>()?.tests.iter().enumerate() {
                count += 1;
                let failure = case.run(&self.pack, checks).err();
                failures.extend(failure.map(|failure| {
                    let path = format!("tests.{position}.name");
                    source.locate(Mistake::new(path, failure.to_string()))
                }));
            }
        }
        Ok((count, failures))
    }
}

fn validate(pack: &Pack) -> Checked {
    const NAME: &str = "a name is lower-case words and digits, joined by hyphens";
    require(is_id(&pack.name), "name", NAME)?;
    for (key, text) in [("title", &pack.title), ("covers", &pack.covers)] {
        require(!text.trim().is_empty(), key, "this must not be empty")?;
    }
    require(
        pack.operators.is_empty() || pack.operators == mgsift_pack::core().operators,
        "operators",
        "the cluster operators are built in: list a product under `products`",
    )?;
    each(&pack.products, "products", |product| {
        let has_trace = !product.namespaces.is_empty() || !product.groups.is_empty();
        require(
            has_trace,
            "name",
            "a product needs `namespaces` or `groups`",
        )
    })?;
    each(&pack.areas, "areas", |area| {
        require(is_id(&area.name), "name", NAME)?;
        each(&area.speakers, "speakers", |name| kind(name, ""))
    })?;
    each(&pack.telltales, "telltales", |telltale| {
        if let Culprit::Kind(name) = &telltale.of {
            kind(name, "of")?;
        }
        each(&telltale.phrases, "phrases", |phrase| {
            let is_plain = !phrase.trim().is_empty() && *phrase == phrase.to_ascii_lowercase();
            require(is_plain, "", "a phrase is some text in lower case")
        })
    })?;
    each(&pack.health, "health", health)?;
    each(&pack.edges, "edges", |edge| {
        kind(&edge.from, "from").and(kind(&edge.to, "to"))
    })?;
    each(&pack.dependencies, "dependencies", |dependency| {
        kind(&dependency.from, "from").and(kind(&dependency.on, "on"))
    })?;
    each(&pack.layout, "layout", |files| {
        let is_log = matches!(files.content, Content::Log | Content::PreviousLog);
        let message = "the path of a container's log needs a `{pod}`";
        require(!is_log || files.path.has(Name::Pod), "path", message)
    })?;
    each(&pack.noise, "noise", |noise| {
        require(
            !noise.containers.is_empty()
                || pack.products.iter().any(|it| !it.namespaces.is_empty()),
            "messages",
            "no product has `namespaces`, so this needs `containers`",
        )?;
        each(&noise.messages, "messages", |message| {
            let invalid = Pattern::new(message).err();
            invalid.map_or(Ok(()), |error| {
                Err(Mistake::new("", error.to_string()).within(error.range()))
            })
        })
    })
}

fn health(health: &HealthField) -> Checked {
    kind(&health.kind, "kind")?;
    let lists = [
        ("healthy", &health.healthy),
        ("progressing", &health.progressing),
        ("suspended", &health.suspended),
        ("degraded", &health.degraded),
        ("failed", &health.failed),
    ];
    let mut seen = Vec::new();
    for (key, values) in lists {
        require(
            health.field.is_some() || values.is_empty(),
            key,
            "these values need a `field`",
        )?;
        for value in values.iter() {
            let message = format!("`{}` is listed twice", value.as_str());
            require(!seen.contains(&value), key, message)?;
            seen.push(value);
        }
    }
    match health.field {
        Some(_) => require(
            !seen.is_empty(),
            "field",
            "list some of its values, as `healthy` or `failed`",
        ),
        None => require(
            !health.ignore_conditions.is_empty(),
            "kind",
            "this needs a `field` or `ignore_conditions`",
        ),
    }
}

fn kind(name: &KindName, path: &str) -> Checked {
    let parsed = name.0.parse::<format::KindName>();
    parsed
        .map(drop)
        .map_err(|message| Mistake::new(path, message))
}

/// Checks each item of the list at `key`. The paths of its mistakes start at the item.
fn each<T>(items: &[T], key: &str, check: impl Fn(&T) -> Checked) -> Checked {
    items.iter().enumerate().try_for_each(|(position, item)| {
        check(item).map_err(|mistake| {
            let path = format!("{key}.{position}.{}", mistake.path);
            Mistake {
                path: path.trim_end_matches('.').into(),
                ..mistake
            }
        })
    })
}
