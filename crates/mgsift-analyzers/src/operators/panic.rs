//! `process-panic`

use std::sync::LazyLock;

use mgsift_engine::wording::phrase;
use mgsift_engine::{
    Analyzer, Area, Channel, Cluster, Description, Draft, Needs, Persistence, Risk, Role, Severity,
    Verdict, Watch, group_by, kinds,
};
use mgsift_explain::containers::{PodContainer, restarted};
use mgsift_explain::own_words;

/// Faults of the program itself. Go programs also panic on purpose, to report some other error.
const DEFECTS: [&str; 7] = [
    "runtime error",
    "fatal error: ",
    "interface conversion",
    "nil map",
    "closed channel",
    "reflect",
    "WaitGroup",
];

pub(super) static PANIC: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(r"(?-i)(?:Observed a panic\W+(?:panic=\W)?|panic: runtime error: |fatal error: concurrent )(?<what>[^\n\\]{0,160})|panic: (?<defect>assignment to entry in nil map|interface conversion: [^\n\\]{0,140}|(?:send on|close of) closed channel)")
        .keyed_by(&[])
        // An API server that times a request out aborts its handler by panicking.
        .unless("abort Handler|ErrAbortHandler|killing connection")
        .on(&[Channel::Logs])
});

pub(super) struct ProcessPanic;

impl Analyzer for ProcessPanic {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "process-panic",
            title: "A Go program panics",
            area: Area::OPERATORS,
            severity: Severity::Error,
            role: Role::Cause,
            layer: None,
            component: None,
            explanation: "The program hits a bug, usually on one object that it does not expect, and crashes or fails the same work again and again. One panic from which it has recovered is harmless.",
            remedy: "Report the stack trace to the component's owners, and update when it is fixed. Until then, correct the object that was last logged before the panic.",
            risk: Risk::Disruptive,
            references: vec!["k8s.io/apimachinery/pkg/util/runtime/runtime.go"],
        }
    }

    fn needs(&self) -> Needs {
        Needs::default().watch(&PANIC)
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        cluster
            .require(&kinds::POD)
            .or_else(|_| cluster.require_watched(&PANIC))?;
        let (crashed, mut drafts): (Vec<PodContainer<'_>>, Vec<Draft>) = restarted(cluster)
            .filter_map(|container| Some((container, crash(cluster, container)?)))
            .unzip();
        let reported: Vec<_> = crashed
            .iter()
            .map(|container| cluster.workload_of(&container.pod.into()))
            .collect();
        let bugs = cluster.sightings(&PANIC).into_iter().filter(|sighting| {
            !PANIC.pattern.excepts(sighting.sentence())
                && sighting
                    .workload()
                    .is_none_or(|workload| !reported.contains(&workload))
        });
        for (origin, sightings) in group_by(bugs, |sighting| sighting.origin()) {
            let title = format!(
                "A panic in {origin}: {}",
                phrase(
                    &["what", "defect"]
                        .map(|it| sightings[0].capture(it))
                        .concat(),
                    100
                )
            );
            drafts.extend(Draft::new(origin, title).seen(
                &sightings,
                &Persistence::USUAL,
                "the panic",
            ));
        }
        Ok(drafts)
    }
}

fn crash(cluster: &Cluster<'_>, container: PodContainer<'_>) -> Option<Draft> {
    let looping = container.looping(cluster)?;
    let words = own_words::find(cluster, container)?;
    let is_go = ["panic: ", "fatal error: "].map(|opening| words.text.starts_with(opening));
    let is_defect = is_go.contains(&true) && DEFECTS.iter().any(|it| words.text.contains(it));
    is_defect.then(|| {
        let predicate = format!("dies of a bug: {}", phrase(&words.text, 120));
        words.support(container.draft(cluster, looping, &predicate))
    })
}
