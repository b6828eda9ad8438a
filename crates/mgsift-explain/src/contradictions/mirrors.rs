//! `mirror-ignores-tag`

use mgsift_cluster::CallFailure;
use mgsift_engine::wording::phrase;
use mgsift_engine::{
    Area, Citation, Cluster, Detail, Draft, Kind, Node, Object, Risk, Role, kinds, pods,
};

use crate::check::Check;
use crate::victims;

pub(crate) static CHECK: Check = Check {
    id: "mirror-ignores-tag",
    title: "An image is pulled by tag, but is mirrored only by digest",
    area: Area::IMAGES,
    role: Role::Cause,
    explanation: "An ImageContentSourcePolicy or an ImageDigestMirrorSet applies only to pulls by digest. A pod that names its image by tag goes to the source registry, which a disconnected cluster cannot reach.",
    remedy: "Name the image by its digest, or by its place in the mirror. From OpenShift 4.13, an ImageTagMirrorSet can mirror tags too, but applying one changes the configuration of every node.",
    risk: Risk::Disruptive,
    references: &[
        "containers/image docker/docker_client.go",
        "containers/image docker/docker_image_src.go",
    ],
    reads: &[
        &kinds::IMAGE_DIGEST_MIRROR_SET,
        &kinds::IMAGE_CONTENT_SOURCE_POLICY,
    ],
    find,
};

/// The last is said where the mirror set forbids the source.
const SOURCE_TRIED: [&str; 3] = [
    "pinging container registry",
    "pinging docker registry",
    " is blocked in ",
];

fn find(cluster: &Cluster<'_>) -> Vec<Draft> {
    let pods = victims::unready_pods(cluster);
    pods.filter_map(|pod| draft(cluster, pod)).collect()
}

fn draft<'a>(cluster: &Cluster<'a>, pod: &'a Object) -> Option<Draft> {
    let by_tag = Kind::in_group("config.openshift.io", "ImageTagMirrorSet");
    let said = victims::complaints(cluster, pod);
    pods::containers(pod.root()).find_map(|container| {
        let image = Some(container.get("image"))
            .filter(|it| !it.str().is_empty() && !it.str().contains('@'))?;
        let failure = said.iter().find(|it| {
            let text = it.str();
            text.contains(image.str())
                && !text.contains("Mirrors also failed")
                && (SOURCE_TRIED.iter().any(|words| text.contains(words))
                    || CallFailure::told_by(text).is_some())
        })?;
        let covering = |kind, path| covering(cluster, kind, path, image.str());
        if covering(&by_tag, "spec.imageTagMirrors.*.source").is_some() {
            return None;
        }
        let (set, source) = covering(
            &kinds::IMAGE_DIGEST_MIRROR_SET,
            "spec.imageDigestMirrors.*.source",
        )
        .or_else(|| {
            covering(
                &kinds::IMAGE_CONTENT_SOURCE_POLICY,
                "spec.repositoryDigestMirrors.*.source",
            )
        })?;
        let workload = victims::workload_of(cluster, pod);
        let title = format!(
            "{workload} pulls {} by tag, but {set} mirrors it only by digest",
            phrase(image.str(), 200)
        );
        let draft = Draft::new(&workload, title)
            .cite(Citation::field(image, "a tag, not a digest"))
            .cite(Citation::field(source, "mirrored for digests only"))
            .cite(Citation::field(*failure, "so the pull goes to the source"))
            .detail(Detail::Underlies);
        Some(victims::stops(cluster, pod, draft))
    })
}

/// The mirror set of one kind, and its source, that an image falls under.
fn covering<'a>(
    cluster: &Cluster<'a>,
    kind: &Kind,
    path: &str,
    image: &str,
) -> Option<(&'a Object, Node<'a>)> {
    let covers = |source: &Node<'_>| {
        image
            .strip_prefix(source.str())
            .is_some_and(|rest| rest.starts_with(['/', ':']))
    };
    cluster
        .objects(kind)
        .find_map(|set| Some((set, set.root().all_at(path).into_iter().find(covers)?)))
}
