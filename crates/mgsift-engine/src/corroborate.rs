//! Adds to a draft what its reader would look up next, where the input holds it.
//!
//! This reads the draft and the cluster alone, so that no check changes another's evidence.

use jiff::{SignedDuration, Timestamp};
use mgsift_cluster::{Setting, addresses, pods};
use mgsift_diagnosis::Relation;
use mgsift_document::Node;
use mgsift_index::{Log, Object, kinds};

use crate::wording::{listed, phrase};
use crate::{Citation, Cluster, Draft, Persistence, components, joined};

/// A pod that has failed since this soon after its creation has never worked.
const START_UP: SignedDuration = SignedDuration::from_mins(2);
const CITED_DIFFERENCES: usize = 2;
/// Shorter words, such as `host`, stand in errors and in settings by chance.
const SHORTEST_NAME: usize = 6;

pub(crate) fn corroborate(cluster: &Cluster<'_>, draft: Draft) -> Draft {
    let mut broken = draft.breaks.iter().filter_map(|topic| cluster.find(topic));
    let first = broken.clone().next().filter(|_| draft.is_active());
    let is_failing = |it: &&Object| *it.kind() == kinds::POD && !pods::is_ready(it);
    let Some(victim) = first.map(|first| broken.find(is_failing).unwrap_or(first)) else {
        return draft;
    };
    let said: Vec<&str> = draft.messages.iter().map(String::as_str).collect();
    let mut citations = named_references(cluster, victim, &said);
    let mut notes = Vec::new();
    if *victim.kind() == kinds::POD {
        if pods::has_run(victim) {
            citations.extend(named_setting(cluster, victim, &said));
        }
        citations.extend(constraint(victim, &said));
        let login = said.iter().any(|it| joined::tells_of_refused_login(it));
        let found = (login
            .then(|| password(cluster, victim))
            .flatten()
            .into_iter())
        .chain(injection(cluster, victim))
        .chain(last_roll_out(cluster, victim));
        for (note, cited) in found {
            notes.push(note);
            citations.extend(cited);
        }
    } else if [&kinds::CLUSTER_OPERATOR, &kinds::CLUSTER_VERSION].contains(&victim.kind()) {
        // A check that has read a log has chosen its lines.
        if draft.logs.is_empty() && !said.iter().any(|it| joined::is_concrete(it)) {
            citations.extend(operators_error(cluster, victim, draft.since));
        }
    } else if victim.kind().reach().is_none() {
        citations.extend(controllers_error(cluster, victim));
    }
    let draft = draft.cite_all(citations);
    notes.into_iter().fold(draft, Draft::note)
}

/// Whether a text has a name, and not only as a part of a longer one.
fn names(text: &str, name: &str) -> bool {
    let in_name = |it: char| it.is_alphanumeric() || "-_".contains(it);
    let mut places = text.match_indices(name).filter(|_| !name.is_empty());
    places.any(|(at, _)| {
        !text[..at].ends_with(in_name) && !text[at + name.len()..].starts_with(in_name)
    })
}

/// The field by which the victim needs an object that its message complains of.
fn named_references<'a>(cluster: &Cluster<'a>, victim: &'a Object, said: &[&str]) -> Vec<Citation> {
    if pods::template(victim).is_none() || said.is_empty() {
        return Vec::new();
    }
    let model = cluster.model();
    let is_named = |kind: &str, name: &str| {
        let kind = kind.trim_start_matches("Resource").to_ascii_lowercase();
        said.iter()
            .any(|it| names(it, name) && it.to_ascii_lowercase().contains(&kind))
    };
    let mut edges = model.references(victim).into_iter();
    let edge = edges
        .find(|it| it.relation == Relation::RefersTo && is_named(it.to.kind.name(), &it.to.name));
    let referring = edge.and_then(|it| {
        Some(Citation::field(
            it.field?,
            format!("where it asks for {}", it.to),
        ))
    });
    let quotas = cluster
        .index()
        .objects_in(&kinds::RESOURCE_QUOTA, victim.namespace())
        .iter();
    let limits = quotas
        .filter(|quota| is_named("Quota", quota.name()))
        .filter_map(|quota| {
            let mut hard = quota.at("status.hard").entries();
            let (_, limit) = hard
                .find(|(resource, _)| said.iter().any(|it| it.contains(&format!("{resource}="))))?;
            Some(Citation::field(limit, format!("the limit of {quota}")))
        });
    referring.into_iter().chain(limits).collect()
}

/// The variable, argument or line of a file that a program's error is about.
fn named_setting<'a>(cluster: &Cluster<'a>, pod: &'a Object, said: &[&str]) -> Option<Citation> {
    let is_name =
        |word: &&str| word.len() >= SHORTEST_NAME && word.starts_with(char::is_alphabetic);
    let quoted = said
        .iter()
        .flat_map(|it| it.split(['"', '\'']).skip(1).step_by(2));
    let quoted: Vec<&str> = quoted
        .filter(|it| is_name(it) && !it.contains([' ', '/']))
        .collect();
    let called = said.iter().flat_map(|text| {
        addresses(text)
            .filter(|it| it.is_explicit)
            .map(|it| &text[it.range])
    });
    let called: Vec<&str> = called.collect();
    let settings = cluster.model().settings(pod);
    let cite = |setting: &Setting<'_>, line: &str| {
        let label = format!("the error names this, in {}", setting.holder);
        Citation::words(setting.field, line.trim(), label)
    };
    let by_line = |setting: &Setting<'a>| {
        let file = setting.name.filter(|it| it.contains('.'))?;
        let number = said.iter().find_map(|it| line_number(it, file))?;
        Some(cite(
            setting,
            setting.field.str().lines().nth(number.checked_sub(1)?)?,
        ))
    };
    let by_word = |setting: &Setting<'a>| {
        let mut lines = setting
            .field
            .str()
            .lines()
            .filter(|it| !it.trim_start().starts_with('#'));
        let line = lines.find(|line| quoted.iter().chain(&called).any(|word| names(line, word)))?;
        // A script holds the very words that it prints.
        let is_script = setting.name.is_none() && line.contains(' ');
        (!is_script).then(|| cite(setting, line))
    };
    let by_name = |setting: &Setting<'a>| {
        let variable = setting.name.filter(|it| it.contains('_') && is_name(it))?;
        said.iter()
            .any(|it| names(it, variable))
            .then(|| cite(setting, setting.field.str()))
    };
    let all = || settings.iter();
    (all().find_map(by_line))
        .or_else(|| all().find_map(by_word))
        .or_else(|| all().find_map(by_name))
}

/// The number in `nginx.conf:12`, or in `line 12` beside the name of that file.
fn line_number(text: &str, file: &str) -> Option<usize> {
    let (_, after) = text.split_once(file)?;
    let rest = after
        .strip_prefix(':')
        .or_else(|| Some(text.split_once("line ")?.1))?;
    rest.split(|it: char| !it.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}

/// The SecurityContextConstraints that admitted a pod which lacks some right.
fn constraint(pod: &Object, said: &[&str]) -> Option<Citation> {
    const WORDS: [&str; 4] = [
        "runasnonroot",
        "permission denied",
        "not permitted",
        "eacces",
    ];
    let lacks_a_right = |text: &&str| {
        WORDS
            .iter()
            .any(|it| text.to_ascii_lowercase().contains(it))
    };
    let name = pod.annotation("openshift.io/scc");
    (name.exists() && said.iter().any(lacks_a_right))
        .then(|| Citation::field(name, "this constraint decides its user and its rights"))
}

type Remark = (String, Vec<Citation>);

/// The Secret from which a pod takes the password that was refused.
fn password<'a>(cluster: &Cluster<'a>, pod: &'a Object) -> Option<Remark> {
    let mut secrets = cluster.model().references(pod);
    secrets.retain(|edge| edge.to.is(&kinds::SECRET));
    let variables = pods::containers(pod.root()).flat_map(|it| it.get("env").items());
    let mut passwords = variables.filter(|variable| {
        let name = variable.get("name").str().to_ascii_lowercase();
        ["pass", "token", "secret", "auth"]
            .iter()
            .any(|word| name.contains(word))
    });
    let field = passwords
        .find_map(|it| Some(it.at("valueFrom.secretKeyRef.name")).filter(|it| it.exists()));
    let whole = pods::containers(pod.root()).flat_map(|it| it.all_at("envFrom.*.secretRef.name"));
    let field: Node<'_> = field.or({ whole }.next())?;
    let edge = secrets.iter().find(|edge| edge.to.name == field.str())?;
    let note = format!(
        "It takes its credentials from {}. Compare that with what the server expects.",
        edge.to
    );
    Some((
        note,
        vec![Citation::field(field, "where its credentials come from")],
    ))
}

/// The webhook that may have added a failing container which the pod's template lacks.
fn injection<'a>(cluster: &Cluster<'a>, pod: &'a Object) -> Option<Remark> {
    let model = cluster.model();
    let controller = model
        .find(&model.owners(&pod.into()).next()?)
        .filter(|it| !it.is_partial())?;
    let own = pods::containers(pods::template(controller)?).map(|it| it.get("name").str());
    let own: Vec<&str> = own.collect();
    let mut failing = pods::container_statuses(pod).filter(|it| {
        let is_waiting = it
            .at("state.waiting.reason")
            .as_str()
            .is_some_and(|it| it != "PodInitializing");
        is_waiting || pods::is_down(*it)
    });
    let added = failing
        .find(|it| !own.contains(&it.get("name").str()))?
        .get("name")
        .str();
    let hooks = model.pod_webhooks(&kinds::MUTATING_WEBHOOK_CONFIGURATION, pod);
    let (holder, hook) = hooks.iter().max_by_key(|(holder, _)| holder.created_at())?;
    let note = format!(
        "Container {} is not in the pod's template. {holder} may have added it.",
        phrase(added, 63)
    );
    Some((
        note,
        vec![Citation::field(
            hook.get("name"),
            "this webhook may change such pods",
        )],
    ))
}

/// What changed in the roll-out that made a pod, if that pod has never worked.
fn last_roll_out<'a>(cluster: &Cluster<'a>, pod: &'a Object) -> Option<Remark> {
    let since = pods::unready_since(pod).filter(|_| pods::is_unready(pod))?;
    let model = cluster.model();
    let controller = model.find(&model.owners(&pod.into()).next()?)?;
    let is_proven = model.siblings(pod).into_iter().any(|it| {
        let revision = |pod: &Object| {
            ["pod-template-hash", "controller-revision-hash"]
                .map(|key| pod.label(key).str().to_owned())
        };
        pods::is_ready(it) && revision(it) == revision(pod)
    });
    // An old ReplicaSet has had time to prove itself, and only this pod of it is new.
    let born = if *controller.kind() == kinds::REPLICA_SET {
        controller
    } else {
        pod
    };
    let is_new = since.duration_since(born.created_at()?) <= START_UP
        || pods::container_statuses(pod).any(pods::is_down)
            && cluster.is_recent(born.created_at(), SignedDuration::from_hours(1));
    if is_proven || !is_new {
        return None;
    }
    let differences = model.last_revision(pod)?.differences;
    let what = listed(differences.iter().map(|it| phrase(&it.name, 100)), 3);
    let cited = differences
        .iter()
        .take(CITED_DIFFERENCES)
        .map(|difference| match difference.own.exists() {
            true => Citation::field(difference.own, "new in this revision"),
            false => Citation::field(difference.other, "this revision dropped it"),
        });
    (!differences.is_empty()).then(|| {
        (
            format!("The roll-out that made this pod changed the {what}."),
            cited.collect(),
        )
    })
}

/// An error that a controller keeps logging about a custom resource.
fn controllers_error<'a>(cluster: &Cluster<'a>, resource: &'a Object) -> Option<Citation> {
    let model = cluster.model();
    let operators = model.dependencies(resource).into_iter();
    let mut homes: Vec<String> = operators
        .filter(|edge| edge.to.is(&kinds::CLUSTER_SERVICE_VERSION))
        .map(|edge| edge.to.namespace)
        .collect();
    homes.push(resource.namespace().into());
    let is_controllers = |log: &&Log| {
        log.container().is_some_and(|it| {
            homes.contains(&it.namespace)
                && ["operator", "controller", "manager"]
                    .iter()
                    .any(|word| it.pod.contains(word))
        }) && cluster.is_recent(log.scan.last_time, Persistence::EVENT_PAUSE)
    };
    let kind = resource.kind().name().to_ascii_lowercase();
    cluster
        .index()
        .logs()
        .iter()
        .filter(is_controllers)
        .find_map(|log| {
            let error = log.lasting_errors().into_iter().find(|error| {
                let text = &error.newest.line.text;
                names(text, resource.name()) && text.to_ascii_lowercase().contains(&kind)
            })?;
            let label = "its controller keeps logging this";
            Some(Citation::line(
                log,
                &error.newest.line,
                error.newest.range,
                label,
            ))
        })
}

/// A concrete error that the operator itself keeps logging, and that did not begin long before its
/// status turned bad.
fn operators_error(
    cluster: &Cluster<'_>,
    operator: &Object,
    since: Option<Timestamp>,
) -> Option<Citation> {
    /// Operators wait for some minutes before they report.
    const LAG: SignedDuration = SignedDuration::from_mins(30);
    let is_its = |namespace: &str| match *operator.kind() == kinds::CLUSTER_VERSION {
        true => namespace == "openshift-cluster-version",
        false => components::operator_of(namespace).is_some_and(|it| it.name == operator.name()),
    };
    let logs = cluster.index().logs().iter();
    let mut own = logs.filter(|log| {
        log.container()
            .is_some_and(|it| it.pod.contains("operator") && is_its(&it.namespace))
    });
    own.find_map(|log| {
        let error = log.lasting_errors().into_iter().find(|error| {
            let lead = since
                .zip(error.first_time)
                .map(|(since, first)| since.duration_since(first));
            error.messages.iter().any(|it| joined::is_concrete(it))
                && cluster.is_recent(error.last_time, Persistence::EVENT_PAUSE)
                && lead.is_none_or(|lead| lead <= LAG)
        })?;
        let line = &error.newest.line;
        Some(Citation::line(
            log,
            line,
            line.message(),
            "its operator keeps logging this",
        ))
    })
}
