//! `crash-loop`

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use mgsift_engine::wording::{counted, listed, shell_word};
use mgsift_engine::{
    Analyzer, Area, Channel, Citation, Cluster, Description, Draft, Needs, Persistence, Risk, Role,
    Severity, Sighting, Topic, Verdict, Watch, group_by, joined, kinds,
};

use crate::containers::{Looping, PodContainer, restarted};
use crate::own_words::{self, OwnWords, Weight};

use super::exit_code;

/// More than the masters, whose static pods are a workload each.
const FEWEST_ALIKE: usize = 4;

/// The kubelet's own messages.
static PASTED: LazyLock<[Watch; 2]> = LazyLock::new(|| {
    [
        r"restarting failed container=\S+ pod=(?<pod>[a-z0-9.-]+)_",
        r"Back-off restarting failed container \S+ in pod (?<pod>[a-z0-9.-]+)_",
    ]
    .map(|regex| Watch::new(regex).on(&[Channel::Pastes]))
});

pub(crate) struct CrashLoop;

impl Analyzer for CrashLoop {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "crash-loop",
            title: "A container keeps crashing",
            area: Area::WORKLOADS,
            severity: Severity::Error,
            role: Role::Symptom,
            layer: None,
            component: None,
            explanation: "The container exits soon after each start. The finding quotes the error from its log or its termination message, and folds under any check that knows that error. If it left none, the finding explains its exit code. Four or more workloads that die of one error are one finding. Old restarts of a pod that is now ready are harmless.",
            remedy: "Compare its image and settings with the last ones that worked. If the error names another service, check that one first.",
            risk: Risk::ReadOnly,
            references: vec!["k8s.io/kubernetes/pkg/kubelet/kuberuntime/kuberuntime_manager.go"],
        }
    }

    fn needs(&self) -> Needs {
        PASTED.iter().fold(Needs::default(), Needs::watch)
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        if cluster.require(&kinds::POD).is_ok() {
            return Ok(collected(cluster));
        }
        cluster
            .require_watched(&PASTED[0])
            .or_else(|_| cluster.require(&kinds::POD))?;
        let sightings = PASTED.iter().flat_map(|watch| cluster.sightings(watch));
        let workload = |it: &Sighting<'_>| {
            cluster.workload_of(&Topic::object(&kinds::POD, "", it.capture("pod")))
        };
        Ok(group_by(sightings, workload)
            .into_iter()
            .filter_map(|(workload, sightings)| pasted(workload, &sightings))
            .collect())
    }
}

fn collected(cluster: &Cluster<'_>) -> Vec<Draft> {
    let mut by_error: BTreeMap<Option<String>, Vec<(PodContainer<'_>, Draft)>> = BTreeMap::new();
    for container in restarted(cluster) {
        if let Some(looping) = container.looping(cluster) {
            let words = own_words::find(cluster, container);
            let fatal = words.as_ref().filter(|words| end_the_run(container, words));
            let error = fatal.map(|words| joined::gist(&words.text));
            let draft = draft(cluster, container, looping, words);
            let telling = error.filter(|error| joined::specificity(error) > 0);
            by_error
                .entry(telling)
                .or_default()
                .push((container, draft));
        }
    }
    by_error
        .into_iter()
        .flat_map(|(error, crashes)| join_if_alike(cluster, error, crashes))
        .collect()
}

/// Many workloads that die of one error have one fault, which is in none of them.
fn join_if_alike(
    cluster: &Cluster<'_>,
    error: Option<String>,
    crashes: Vec<(PodContainer<'_>, Draft)>,
) -> Vec<Draft> {
    let (containers, drafts): (Vec<_>, Vec<_>) = crashes.into_iter().unzip();
    let workloads: BTreeSet<Topic> = containers
        .iter()
        .map(|container| cluster.workload_of(&container.pod.into()))
        .collect();
    let Some(error) = error.filter(|_| workloads.len() >= FEWEST_ALIKE) else {
        return drafts;
    };
    let subject = listed(workloads.iter().map(Topic::to_string), 2);
    let title = format!("{} workloads keep crashing: {error}", workloads.len());
    let note = format!("They are {subject}, so the fault is in something that they share.");
    let join = |draft: Draft| {
        let draft = draft.subject(&subject).title(&title);
        draft.component("Unknown").note(&note)
    };
    drafts.into_iter().map(join).collect()
}

/// A container that is killed from outside does not die of what it happened to log.
fn end_the_run(container: PodContainer<'_>, words: &OwnWords) -> bool {
    let code = container.death().get("exitCode").as_i64();
    match words.weight {
        Weight::Fatal => true,
        Weight::Last => !code.is_some_and(exit_code::is_from_outside),
        Weight::Lasting => false,
    }
}

fn draft(
    cluster: &Cluster<'_>,
    container: PodContainer<'_>,
    looping: Looping,
    words: Option<OwnWords>,
) -> Draft {
    let draft = match words {
        Some(words) if end_the_run(container, &words) => {
            let predicate = format!("keeps crashing: {}", words.gist());
            words.support(container.draft(cluster, looping, &predicate))
        }
        words => by_exit_code(cluster, container, looping, words),
    };
    let state = if container.is_backing_off() {
        container.status.at("state.waiting.reason")
    } else {
        container.status.get("restartCount")
    };
    draft.cite(Citation::field(
        state,
        format!(
            "{} of pod {}",
            counted(container.restarts(), "restart"),
            container.pod.name()
        ),
    ))
}

/// For a container that does not say why it ends.
fn by_exit_code(
    cluster: &Cluster<'_>,
    container: PodContainer<'_>,
    looping: Looping,
    words: Option<OwnWords>,
) -> Draft {
    const DEBUG: &str = "Raise the program's log level, or run its command by hand with `oc debug` to see why it ends.";
    let field = container.death().get("exitCode");
    let (meaning, advice) = field.as_i64().and_then(exit_code::explain).unzip();
    let exits = match (field.as_i64(), meaning) {
        (Some(code), Some(meaning)) => format!("keeps exiting with code {code} ({meaning})"),
        (Some(code), None) => format!("keeps exiting with code {code}"),
        (None, _) => "keeps crashing".into(),
    };
    let draft = container.draft(cluster, looping, &exits);
    let logs = own_words::dead_runs(cluster, container);
    let last_line = (logs.iter()).find_map(|log| Some((log, log.scan.ending.last_line()?)));
    let (draft, remedy) = match (words, last_line) {
        (Some(words), _) => {
            let predicate = format!("{exits} after it logs: {}", words.gist());
            let draft = words.support(container.draft(cluster, looping, &predicate));
            (
                draft,
                [
                    "See whether that error keeps it from working.",
                    advice.unwrap_or(DEBUG),
                ]
                .join(" "),
            )
        }
        (None, Some((log, line))) => {
            let range = line.payload().start..line.text.trim_end().len();
            let draft = draft.cite(Citation::line(log, &line, range, "its last line"));
            let note = "The log of the run that died ends with nothing that reads as an error.";
            (draft.note(note), advice.unwrap_or(DEBUG).into())
        }
        (None, None) => {
            let note = "The input has no line from the run that died, so it does not show why.";
            let collect = format!("Collect its log: {}", container.logs_command());
            let steps: Vec<&str> = advice.into_iter().chain([collect.as_str()]).collect();
            (draft.note(note), steps.join(" "))
        }
    };
    let ending = field
        .exists()
        .then(|| Citation::field(field, "how its last run ended"));
    let reason = Some(container.death().get("reason"))
        .filter(|it| !["", "Error", "Completed"].contains(&it.str()));
    let reason = reason.map(|it| Citation::field(it, "the runtime's reason"));
    draft.remedy(remedy).cite_all(ending).cite_all(reason)
}

fn pasted(workload: Topic, sightings: &[Sighting<'_>]) -> Option<Draft> {
    let pod = shell_word(sightings.first()?.capture("pod"));
    Draft::new(&workload, format!("{workload} keeps crashing"))
        .breaks(workload)
        .remedy(format!(
            "Read why it exits, in its namespace: `oc logs {pod} --all-containers --previous`"
        ))
        .seen(sightings, &Persistence::ONCE, "in a crash loop")
}
