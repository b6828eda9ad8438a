//! The pulls that fail at collection time, each with its best known reason.

use std::sync::LazyLock;

use mgsift_engine::{
    Channel, Cluster, Persistence, Place, Sighting, Site, Topic, Watch, group_by, kinds, pods,
};
use mgsift_index::LogOrigin;

use super::error::{self, Fault, Reason};

/// The match runs to the end of the line, so that a wrapped error is one sighting.
pub(super) static FAILED: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(concat!(
        r#"(?:Failed (?:to pull(?: and unpack)?|pulling) image "(?<failed>[^"]+)"|Back-off pulling image "(?<waiting>[^"]+)""#,
        r#"|couldn't parse image (?:reference|name) "(?<malformed>[^"]+)"|initializing source docker://(?<source>\S+):"#,
        r"|reading manifest (?<tag>\S+) in (?<repository>\S+):|pinging (?:container|docker) registry (?<registry>\S+):",
        r"|short name mode is enforcing|Mirrors also failed|unable to retrieve auth token|Source image rejected)[^\n]*",
    ))
    .on(&[Channel::Statuses, Channel::Events, Channel::Journals])
});

/// One pod, or other speaker, that cannot get one image.
pub(super) struct Failure<'a> {
    /// Empty when no message names it.
    pub(super) image: String,
    pub(super) registry: String,
    /// The sighting that holds the reason. It may be old: the kubelet soon says only "Back-off".
    pub(super) telling: Sighting<'a>,
    pub(super) reason: Reason<'a>,
    /// The sightings that show it to go on.
    pub(super) current: Vec<Sighting<'a>>,
}

pub(super) fn failures<'a>(cluster: &'a Cluster<'_>) -> Vec<Failure<'a>> {
    let pods_tell = cluster.has_any(&kinds::POD);
    let sightings = cluster.sightings(&FAILED).into_iter().filter(|sighting| {
        let repeats_pods = pods_tell && is_from_kubelet(sighting);
        let imports_samples = sighting.speaker() == Some(Topic::operator("openshift-samples"));
        !repeats_pods && !imports_samples && sighting.pod().is_none_or(waits_for_image)
    });
    let groups = group_by(sightings, |sighting| (sighting.speaker(), image(sighting)));
    let mut failures: Vec<Failure<'a>> = groups
        .into_iter()
        .filter_map(|((_, image), sightings)| failure(image, sightings))
        .collect();

    // A bare back-off has the reason that another message gives for its image.
    let known: Vec<_> = failures
        .iter()
        .filter(|failure| failure.is_explained())
        .map(|failure| {
            (
                failure.image.clone(),
                failure.telling,
                failure.reason.clone(),
            )
        })
        .collect();
    for failure in failures
        .iter_mut()
        .filter(|failure| !failure.is_explained())
    {
        if let Some((_, telling, reason)) = known.iter().find(|(image, ..)| *image == failure.image)
        {
            (failure.telling, failure.reason) = (*telling, reason.clone());
        }
    }
    failures.retain(|failure| !failure.is_default_catalog_offline());
    failures
}

pub(super) fn is_from_kubelet(sighting: &Sighting<'_>) -> bool {
    sighting
        .log()
        .is_some_and(|log| matches!(log.origin, LogOrigin::Host { .. }))
        && matches!(sighting.container(), "" | "kubelet" | "crio")
}

fn waits_for_image(pod: &mgsift_engine::Object) -> bool {
    const REASONS: [&str; 6] = [
        "ErrImagePull",
        "ImagePullBackOff",
        "InvalidImageName",
        "ImageInspectError",
        "RegistryUnavailable",
        "SignatureValidationFailed",
    ];
    let mut statuses = pods::container_statuses(pod).peekable();
    statuses.peek().is_none()
        || statuses.any(|status| REASONS.contains(&status.at("state.waiting.reason").str()))
}

fn image(sighting: &Sighting<'_>) -> String {
    let of_container = match sighting.place() {
        Place::Object {
            site: Site::Container { status, .. },
            ..
        } => status.get("image").str(),
        _ => "",
    };
    let [failed, waiting, malformed, source] =
        ["failed", "waiting", "malformed", "source"].map(|name| sighting.capture(name));
    // A ClusterCatalog's errors do not name its image.
    let of_catalog = (sighting.object()).map_or("", |it| it.at("spec.source.image.ref").str());
    let named = [failed, waiting, malformed, of_container, source, of_catalog]
        .into_iter()
        .find(|image| !image.is_empty());
    match (
        named,
        sighting.capture("repository"),
        sighting.capture("tag"),
    ) {
        (Some(image), ..) => image.into(),
        (None, "", _) => String::new(),
        (None, repository, digest) if digest.contains(':') => format!("{repository}@{digest}"),
        (None, repository, tag) => format!("{repository}:{tag}"),
    }
}

fn failure<'a>(image: String, sightings: Vec<Sighting<'a>>) -> Option<Failure<'a>> {
    let read = sightings
        .iter()
        .map(|sighting| (*sighting, error::reason(sighting.text(), sighting.range())));
    let (telling, reason) = read.max_by_key(|(sighting, reason)| {
        (
            reason.mirror.is_some(),
            reason.fault != Fault::Unknown,
            sighting.capture("waiting").is_empty(),
            sighting.last_time(),
        )
    })?;
    let registry = match image.as_str() {
        "" => telling.capture("registry"),
        image => error::registry(image),
    }
    .to_owned();
    let current: Vec<_> = sightings
        .into_iter()
        .filter(|sighting| sighting.standing(&Persistence::USUAL).is_active())
        .collect();
    (!current.is_empty()).then_some(Failure {
        image,
        registry,
        telling,
        reason,
        current,
    })
}

impl Failure<'_> {
    fn is_explained(&self) -> bool {
        self.reason.fault != Fault::Unknown || self.reason.mirror.is_some()
    }

    /// The catalogs that ship with a cluster are expected to fail without the internet. A registry
    /// that answers shows that the cluster is connected, and whoever pastes the error asks about it.
    fn is_default_catalog_offline(&self) -> bool {
        let is_default = self.image.starts_with("registry.redhat.io/redhat/")
            && error::repository(&self.image).ends_with("-index");
        let answered = self.reason.mirror.is_none()
            && matches!(
                self.reason.fault,
                Fault::NotFound
                    | Fault::Architecture
                    | Fault::Unauthorized
                    | Fault::Policy
                    | Fault::RateLimit
            );
        is_default && !answered && !self.telling.is_pasted()
    }
}
