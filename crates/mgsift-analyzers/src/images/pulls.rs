//! The checks on image pulls. Each failure belongs to exactly one, by its reason.

use std::collections::{BTreeMap, BTreeSet};

use jiff::SignedDuration;
use mgsift_engine::wording::{counted, phrase};
use mgsift_engine::{
    Analyzer, Area, Cluster, Description, Draft, Facility, Layer, Needs, Persistence, Risk, Role,
    Severity, Sighting, Topic, Verdict,
};

use super::error::{self, Fault};
use super::failures::{FAILED, Failure, failures, is_from_kubelet};
use super::remedy::{INTERNAL_REGISTRY, remedy};
use crate::workloads::impact;

/// A registry's hiccup is over after a few retries.
const RETRYING: SignedDuration = SignedDuration::from_mins(3);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pull {
    Unauthorized,
    NotFound,
    MirrorFailed,
    Unreachable,
    Rejected,
    Unexplained,
}

impl Analyzer for Pull {
    fn describe(&self) -> Description<'_> {
        let (id, title, explanation, remedy) = match self {
            Self::Unauthorized => (
                "pull-unauthorized",
                "A registry refuses the pull credentials",
                "The pull secret has no valid entry for the registry, so pods, catalogs and operating system updates cannot get their images. Some registries answer the same for a repository that does not exist. It is a warning when only a user's pod waits and its workload is still up.",
                "Add valid credentials for the registry to the pull secret.",
            ),
            Self::NotFound => (
                "image-not-found",
                "An image does not exist",
                "The registry answers, but has no such tag, digest or architecture, or the reference is malformed. A miss at a mirror that the source then makes good is harmless.",
                "Correct the reference, or push the image.",
            ),
            Self::MirrorFailed => (
                "mirror-failed",
                "A mirror registry cannot serve an image",
                "Every mirror failed, and then the source did. In a disconnected cluster the source is meant to be out of reach, so the finding cites the mirror's own error.",
                "Complete the mirror, or fix its credentials, certificate or address.",
            ),
            Self::Unreachable => (
                "registry-unreachable",
                "A registry cannot be reached",
                "Nodes cannot resolve, connect to or trust the registry, or it limits their rate. A short outage is harmless, and so are the default catalogs of a cluster without the internet.",
                "Fix DNS, the proxy, the CA or the rate limit.",
            ),
            Self::Rejected => (
                "image-rejected-by-policy",
                "The cluster's image policy rejects an image",
                "The nodes' policy does not allow the registry, or demands a signature that the image lacks. A list of allowed registries must include those of the platform itself.",
                "Allow the registry in the cluster's image configuration, or provide the signature.",
            ),
            Self::Unexplained => (
                "image-pull-failing",
                "An image cannot be pulled",
                "The kubelet keeps backing off from a pull, and the reason has expired from the events or is of no known kind. The default catalogs of a cluster without the internet are left out.",
                "Pull the image on the node to see the error.",
            ),
        };
        Description {
            id,
            title,
            area: Area::IMAGES,
            severity: Severity::Error,
            role: if *self == Self::Unexplained {
                Role::Symptom
            } else {
                Role::Cause
            },
            layer: None,
            component: None,
            explanation,
            remedy,
            risk: Risk::Disruptive,
            references: [
                "k8s.io/kubernetes/pkg/kubelet/images/image_manager.go",
                "containers/image docker/docker_client.go",
                "containers/image docker/docker_image_src.go",
                "containers/image docker/errors.go",
                "cri-o/cri-o internal/storage/image.go",
                "containerd/containerd core/remotes/docker/resolver.go",
            ]
            .into_iter()
            .chain(self.procedures().iter().copied())
            .collect(),
        }
    }

    fn needs(&self) -> Needs {
        Needs::watching(&[&FAILED])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster.require_watched(&FAILED)?;
        let mut groups: BTreeMap<String, Vec<Failure<'_>>> = BTreeMap::new();
        for failure in failures(cluster)
            .into_iter()
            .filter(|failure| Self::of(failure) == *self)
        {
            groups
                .entry(self.place(&failure).into())
                .or_default()
                .push(failure);
        }
        // An error that names no registry is a copy of one that does.
        if groups.len() > 1 {
            groups.remove("");
        }
        Ok(groups
            .iter()
            .filter_map(|(place, failures)| self.draft(cluster, place, failures))
            .collect())
    }
}

impl Pull {
    fn of(failure: &Failure<'_>) -> Self {
        match failure.reason.fault {
            _ if failure.reason.mirror.is_some() => Self::MirrorFailed,
            Fault::Unauthorized => Self::Unauthorized,
            Fault::NotFound | Fault::Architecture | Fault::Reference => Self::NotFound,
            Fault::Certificate | Fault::PlainHttp | Fault::RateLimit | Fault::Unreachable => {
                Self::Unreachable
            }
            Fault::Policy => Self::Rejected,
            Fault::Unknown => Self::Unexplained,
        }
    }

    fn procedures(self) -> &'static [&'static str] {
        match self {
            Self::Unauthorized => &[
                "openshift/openshift-docs modules/images-update-global-pull-secret.adoc",
                "openshift/openshift-docs modules/images-allow-pods-to-reference-images-across-projects.adoc",
                "openshift/openshift-docs modules/olm-accessing-images-private-registries.adoc",
            ],
            Self::Rejected => {
                &["openshift/openshift-docs modules/images-configuration-allowed.adoc"]
            }
            _ => &[],
        }
    }

    fn is_about_an_image(self) -> bool {
        matches!(self, Self::NotFound | Self::Unexplained)
    }

    /// The registry or the repository at fault.
    fn place<'f>(self, failure: &'f Failure<'_>) -> &'f str {
        match failure.reason.mirror {
            Some(mirror) => error::registry(mirror),
            None if self.is_about_an_image() => error::repository(&failure.image),
            None => &failure.registry,
        }
    }

    fn draft(self, cluster: &Cluster<'_>, place: &str, failures: &[Failure<'_>]) -> Option<Draft> {
        let first = failures.first()?;
        let current: Vec<Sighting<'_>> = failures
            .iter()
            .flat_map(|failure| failure.current.iter().copied())
            .collect();
        let images: BTreeSet<&str> = failures
            .iter()
            .map(|failure| failure.image.as_str())
            .collect();
        let subject = match (place, self.is_about_an_image()) {
            ("", true) => "An image".into(),
            ("", false) => "A registry".into(),
            (_, true) if images.len() == 1 => format!("Image {}", phrase(&first.image, 300)),
            (_, true) => format!("Repository {}", phrase(place, 300)),
            (_, false) => format!("Registry {}", phrase(place, 300)),
        };
        let why = phrase(&first.telling.text()[first.reason.range.clone()], 110);
        let title = match self {
            Self::Unauthorized => format!("{subject} refuses the pull credentials"),
            Self::NotFound if first.reason.fault == Fault::Reference => {
                format!("{subject} is not a usable reference: {why}")
            }
            Self::NotFound if images.len() > 1 => {
                format!("{subject} lacks {}", counted(images.len(), "image"))
            }
            Self::NotFound => format!("{subject} does not exist: {}", why.trim_start_matches(": ")),
            Self::MirrorFailed => format!(
                "Mirror {} cannot serve {}: {why}",
                phrase(place, 300),
                counted(images.len(), "image")
            ),
            Self::Unreachable => format!("{subject} cannot be pulled from: {why}"),
            Self::Rejected => format!("{subject} is rejected by the cluster's image policy"),
            Self::Unexplained => format!("{subject} cannot be pulled"),
        };
        let label = if self == Self::MirrorFailed {
            "the mirror's own error"
        } else {
            "why the pull fails"
        };
        let cite_reason = |failure: &Failure<'_>| {
            failure
                .telling
                .cite_range(failure.reason.range.clone(), label)
        };
        let mut draft = Draft::new(subject, title)
            .cite(cite_reason(first))
            .grace(RETRYING)
            .remedy(remedy(first))
            .seen_with(&current, &Persistence::USUAL, |sighting| {
                let telling = failures
                    .iter()
                    .find(|failure| std::ptr::eq(failure.telling.text(), sighting.text()));
                telling.map_or_else(
                    || sighting.cite("it still waits for the image"),
                    cite_reason,
                )
            })?;
        if let Some(victims) = impact::victims(&current) {
            draft = draft.note(format!("It holds up {victims}."));
        }

        // A kubelet's journal does not say whose pod it is.
        let platform = current
            .iter()
            .any(|sighting| impact::is_platform(sighting) && !is_from_kubelet(sighting));
        let down = current
            .iter()
            .any(|sighting| sighting.speaker().is_some() && impact::is_down(cluster, sighting));
        draft = draft.severity(if platform || down {
            Severity::Error
        } else {
            Severity::Warning
        });
        Some(
            if place.starts_with(INTERNAL_REGISTRY) && self != Self::NotFound {
                draft.suspects(Topic::operator("image-registry"))
            } else if self == Self::Unexplained {
                draft
            } else if platform && self != Self::NotFound {
                draft
                    .layer(Layer::Infrastructure)
                    .component("The registry, or the cluster's access to it")
                    .breaks(Facility::ImagePulls)
                    .breaks(Topic::Address(place.into()))
            } else if current.iter().any(|sighting| {
                sighting.pod().is_none() || sighting.namespace() == "openshift-cluster-version"
            }) && platform
            {
                // The release or the operating system image, whose failure names no workload.
                draft.breaks(Facility::ImagePulls)
            } else {
                draft
            },
        )
    }
}
