//! What a program's log says about its lock.

use std::sync::LazyLock;

use mgsift_engine::{Channel, Cluster, Needs, Persistence, Sighting, Watch, pods};

use super::elector::{Clue, Elector, Electors, Identity, Source};
use super::lock::Lock;

pub(super) static REFUSED: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(
        r"(?<lock>[a-z]+) lock is removed, migrated? to \w+|Invalid lock-type (?<unknown>[\w-]+)",
    )
});
static FLAG: LazyLock<Watch> = LazyLock::new(|| {
    in_logs(
        r#"FLAG: --(?<flag>leader-elect(?:ion)?(?:-resource-lock|-resource-name|-type)?|lock-object-name|config)="(?<value>[^"]*)""#,
    )
});
/// A dump of the configuration in force, or a pasted piece of one.
static CONFIGURED: LazyLock<Watch> =
    LazyLock::new(|| in_logs(r#"resourceLock"?: ?"?(?<lock>[a-z]+)"?"#));
/// A command line, as a start script echoes it or `oc describe` prints it.
static ARGUMENT: LazyLock<Watch> =
    LazyLock::new(|| in_logs(r"--leader-elect(?:ion)?-resource-lock=(?<lock>[a-z]+)"));
static ACQUIRING: LazyLock<Watch> = LazyLock::new(|| {
    in_logs(
        r#"to acquire leader lease(?:\.\.\." lock="| +)(?<namespace>[a-z0-9-]+)/(?<name>[\w.-]*\w)"#,
    )
});
static ON_ENDPOINTS: LazyLock<Watch> = LazyLock::new(|| {
    in_logs(concat!(
        r#"(?:error retrieving resource lock \S+|Failed to update lock:) (?:\w+ "?https://\S+/endpoints/[\w.-]+|(?:Operation cannot be fulfilled on )?endpoints "[\w.-]+")"#,
        r#"|Kind:"Endpoints", Namespace.*reason: 'LeaderElection'"#,
        r#"|kind="Endpoints" .*reason="LeaderElection""#,
        r"|'endpoints' leader election type is deprecated",
    ))
});
/// A watcher's dump of the lock. In a gather, that would blame the watcher.
static DUMPED: LazyLock<Watch> = LazyLock::new(|| {
    Watch::new(r#"control-plane\.alpha\.kubernetes\.io/leader\b.*(?:/endpoints/[\w.-]+|kind"?: ?"?Endpoints)"#)
        .on(&[Channel::Pastes])
});

fn in_logs(regex: &str) -> Watch {
    Watch::new(regex).on(&[Channel::Logs])
}

pub(super) fn needs() -> Needs {
    Needs::watching(&[
        &REFUSED,
        &FLAG,
        &CONFIGURED,
        &ARGUMENT,
        &ACQUIRING,
        &ON_ENDPOINTS,
        &DUMPED,
    ])
}

pub(super) fn read<'a>(cluster: &'a Cluster<'_>, electors: &mut Electors<'a>) {
    let current = |watch: &Watch| {
        cluster
            .sightings(watch)
            .into_iter()
            .filter(|sighting| is_current(cluster, sighting))
    };
    for sighting in current(&FLAG) {
        let elector = speaker(cluster, electors, &sighting);
        let value = sighting.capture("value");
        match sighting.capture("flag") {
            "config" => {
                elector.has_config_file |= !value.is_empty();
                elector
                    .config_maps
                    .extend(super::objects::static_pod_config_maps(value));
            }
            "leader-elect" | "leader-election" => elector.is_disabled = value == "false",
            "leader-elect-resource-name" | "lock-object-name" => {
                elector.lock_names.insert((String::new(), value.into()));
            }
            _ => add(
                elector,
                &sighting,
                value,
                Source::FlagDump,
                "it started with this lock type",
            ),
        }
    }
    for (watch, source, label) in [
        (
            &CONFIGURED,
            Source::Configuration,
            "its configuration sets this lock type",
        ),
        (
            &ARGUMENT,
            Source::Argument,
            "it is started with this lock type",
        ),
    ] {
        for sighting in current(watch).filter(|sighting| !is_quoted(cluster, sighting)) {
            add(
                speaker(cluster, electors, &sighting),
                &sighting,
                sighting.capture("lock"),
                source,
                label,
            );
        }
    }
    for sighting in current(&ON_ENDPOINTS).chain(current(&DUMPED)) {
        add(
            speaker(cluster, electors, &sighting),
            &sighting,
            "endpoints",
            Source::Use,
            "its lock is an Endpoints object",
        );
    }
    for sighting in current(&ACQUIRING) {
        let name = (
            sighting.capture("namespace").into(),
            sighting.capture("name").into(),
        );
        speaker(cluster, electors, &sighting)
            .lock_names
            .insert(name);
    }

    // An operator's status quotes the last words of its operand, and belongs with those.
    let (own, quoted): (Vec<_>, Vec<_>) = cluster
        .sightings(&REFUSED)
        .into_iter()
        .partition(|sighting| !sighting.container().is_empty());
    for sighting in own {
        speaker(cluster, electors, &sighting)
            .refusals
            .push(sighting);
    }
    for sighting in quoted {
        let says_the_same = |other: &Sighting<'_>| {
            refused_lock(other) == refused_lock(&sighting)
                && other.standing(&Persistence::ONCE).is_active()
        };
        match electors
            .values_mut()
            .find(|elector| elector.refusals.iter().any(says_the_same))
        {
            Some(elector) => elector.refusals.push(sighting),
            None => speaker(cluster, electors, &sighting)
                .refusals
                .push(sighting),
        }
    }
}

pub(super) fn refused_lock<'a>(refusal: &Sighting<'a>) -> &'a str {
    refusal.capture("lock").max(refusal.capture("unknown"))
}

fn add(
    elector: &mut Elector<'_>,
    sighting: &Sighting<'_>,
    lock: &str,
    source: Source,
    label: &str,
) {
    elector.clues.extend(Lock::parse(lock).map(|lock| Clue {
        lock,
        source,
        citation: sighting.cite(label),
    }));
}

fn speaker<'e, 'a>(
    cluster: &Cluster<'_>,
    electors: &'e mut Electors<'a>,
    sighting: &Sighting<'_>,
) -> &'e mut Elector<'a> {
    let identity = match sighting
        .speaker()
        .filter(|_| !sighting.container().is_empty())
    {
        Some(pod) => Identity::of_container(cluster, &pod, sighting.container()),
        None => Identity {
            namespace: String::new(),
            workload: String::new(),
            name: sighting.origin(),
        },
    };
    let elector = electors.entry(identity).or_default();
    elector.topic = elector.topic.take().or(sighting.workload());
    elector.pods.extend(
        sighting
            .log()
            .and_then(|log| log.container())
            .map(|container| container.pod.clone()),
    );
    elector
}

/// A setting holds only for the run that logged it.
fn is_current(cluster: &Cluster<'_>, sighting: &Sighting<'_>) -> bool {
    let Some((log, container)) = sighting.log().and_then(|log| Some((log, log.container()?)))
    else {
        return true;
    };
    let newest = cluster.index().logs_of(container).last();
    newest.is_some_and(|newest| std::ptr::eq(newest, log))
        && !sighting.pod().is_some_and(pods::is_finished)
}

/// Operators and installers log the configuration of their operands, old revisions included.
fn is_quoted(cluster: &Cluster<'_>, sighting: &Sighting<'_>) -> bool {
    let dumps_its_flags = |log| {
        cluster.sightings(&FLAG).iter().any(|flag| {
            flag.capture("flag").starts_with("leader-elect")
                && flag.log().is_some_and(|other| std::ptr::eq(other, log))
        })
    };
    sighting
        .log()
        .is_some_and(|log| log.container().is_some() && !dumps_its_flags(log))
}
