//! Workloads, their autoscalers and their disruption budgets.

use super::values::{
    access_modes, age, annotations, boolean, condition, conditions, counts, labels, number,
    number_or_text, ratio, reference, selector, text, time,
};
use super::{Form, Rule, apply, pod};
use crate::kinds;
use crate::transcript::entry::Entry;
use crate::transcript::field::Field;
use crate::transcript::view::{Aside, View};

#[rustfmt::skip]
pub(super) static TABLES: &[Form] = &[
    Form::new(&kinds::DAEMON_SET, &["DESIRED", "CURRENT", "NODE SELECTOR"], &[WIDE, &[
        ("DESIRED", "status.desiredNumberScheduled", number),
        ("CURRENT", "status.currentNumberScheduled", number),
        ("READY", "status.numberReady", number),
        ("UP-TO-DATE", "status.updatedNumberScheduled", number),
        ("AVAILABLE", "status.numberAvailable", number),
        ("NODE SELECTOR", "spec.template.spec.nodeSelector.*", labels),
    ]]),
    Form::new(&kinds::DEPLOYMENT, &["READY|DESIRED", "UP-TO-DATE", "AVAILABLE"], &[WIDE, &[
        ("READY", "", |it| ratio(it, "status.readyReplicas", "spec.replicas")),
        ("DESIRED", "spec.replicas", number),
        ("CURRENT", "status.replicas", number),
        ("UP-TO-DATE", "status.updatedReplicas", number),
        ("UP-TO-DATE", "likely.status.replicas", number),
        ("AVAILABLE", "status.availableReplicas", number),
    ]])
    .with_row(r"{name} (?<READY>[0-9]+/[0-9]+) (?<UP_TO_DATE>[0-9]+) (?<AVAILABLE>[0-9]+) (?<AGE>{age})(?: \S+ \S+ (?<SELECTOR>\S+))?"),
    Form::new(&kinds::REPLICA_SET, &["DESIRED", "CURRENT", "READY", "AGE"], &[REPLICAS, WIDE])
        .with_row(r"(?<NAME>[a-z0-9][a-z0-9./-]*-[a-z0-9]{6,10}) (?<DESIRED>[0-9]+) (?<CURRENT>[0-9]+) (?<READY>[0-9]+) (?<AGE>{age})"),
    Form::new(&kinds::REPLICATION_CONTROLLER, &[], &[REPLICAS]),
    Form::new(&kinds::STATEFUL_SET, &[], &[WIDE, &[("READY", "", |it| ratio(it, "status.readyReplicas", "spec.replicas"))]]),
    Form::new(&kinds::JOB, &["COMPLETIONS", "DURATION"], &[WIDE, &[
        ("COMPLETIONS", "", |it| ratio(it, "status.succeeded", "spec.completions")),
        ("STATUS", "status.conditions", job_outcome),
    ]]),
    Form::new(&kinds::CRON_JOB, &["SCHEDULE", "SUSPEND"], &[&[
        ("SCHEDULE", "spec.schedule", text),
        ("TIMEZONE", "spec.timeZone", text),
        ("SUSPEND", "spec.suspend", boolean),
        ("LAST SCHEDULE", "status.lastScheduleTime", age),
    ]]),
    Form::new(&kinds::HORIZONTAL_POD_AUTOSCALER, &["REFERENCE", "TARGETS"], &[&[
        ("REFERENCE", "spec.scaleTargetRef", reference),
        ("MINPODS", "spec.minReplicas", number),
        ("MAXPODS", "spec.maxReplicas", number),
        ("REPLICAS", "status.currentReplicas", number),
    ]]),
    Form::new(&kinds::POD_DISRUPTION_BUDGET, &["ALLOWED DISRUPTIONS"], &[&[
        ("MIN AVAILABLE", "spec.minAvailable", number_or_text),
        ("MAX UNAVAILABLE", "spec.maxUnavailable", number_or_text),
        ("ALLOWED DISRUPTIONS", "status.disruptionsAllowed", number),
    ]]),
    Form::new(&kinds::DEPLOYMENT_CONFIG, &["REVISION", "TRIGGERED BY"], &[&[
        ("REVISION", "status.latestVersion", number),
        ("DESIRED", "spec.replicas", number),
        ("CURRENT", "status.updatedReplicas", number),
    ]]),
];

static WIDE: &[Rule] = &[
    ("SELECTOR", "spec.selector.*", selector),
    (
        "",
        "likely.spec.template.spec.containers",
        listed_containers,
    ),
];

static REPLICAS: &[Rule] = &[
    ("DESIRED", "spec.replicas", number),
    ("CURRENT", "status.replicas", number),
    ("READY", "status.readyReplicas", number),
];

#[rustfmt::skip]
pub(super) static DESCRIPTIONS: &[Form] = &[
    Form::new(&kinds::DEPLOYMENT, &["StrategyType"], &[CONTROLLER, &[
        ("Replicas", "", |it| counts(it, &[
            ("desired", "spec.replicas"),
            ("updated", "status.updatedReplicas"),
            ("total", "status.replicas"),
            ("available", "status.availableReplicas"),
            ("available", "likely.status.readyReplicas"),
            ("unavailable", "status.unavailableReplicas"),
        ])),
        ("StrategyType", "spec.strategy.type", text),
        ("MinReadySeconds", "spec.minReadySeconds", number),
        ("RollingUpdateStrategy", "spec.strategy.rollingUpdate", rolling_update),
    ]])
    .settling(&["status.conditions"])
    .finishing(template),
    Form::new(&kinds::DAEMON_SET, &["Desired Number of Nodes Scheduled"], &[CONTROLLER, &[
        ("Node-Selector", "spec.template.spec.nodeSelector.*", labels),
        ("Desired Number of Nodes Scheduled", "status.desiredNumberScheduled", number),
        ("Current Number of Nodes Scheduled", "status.currentNumberScheduled", number),
        ("Number of Nodes Scheduled with Up-to-date Pods", "status.updatedNumberScheduled", number),
        ("Number of Nodes Scheduled with Available Pods", "status.numberAvailable", number),
        ("Number of Nodes Scheduled with Available Pods", "likely.status.numberReady", number),
        ("Number of Nodes Misscheduled", "status.numberMisscheduled", number),
    ]])
    .finishing(template),
    Form::new(&kinds::STATEFUL_SET, &["Update Strategy|Volume Claims"], &[CONTROLLER, RUNNING, &[
        ("Update Strategy", "spec.updateStrategy.type", text),
        ("Update Strategy", "spec.updateStrategy.rollingUpdate.partition", |it| number(it.child("Partition")?)),
        ("Volume Claims", "spec.volumeClaimTemplates", claim_templates),
    ]])
    .finishing(template),
    Form::new(&kinds::REPLICA_SET, &["Replicas", "Pods Status"], &[CONTROLLER, RUNNING])
        .settling(&["metadata.ownerReferences", "status.conditions"])
        .finishing(template),
    Form::new(&kinds::REPLICATION_CONTROLLER, &[], &[RUNNING, &[
        ("Selector", "spec.selector.*", labels),
        ("Conditions", "status.conditions", conditions),
    ]])
    .finishing(template),
    Form::new(&kinds::CRON_JOB, &["Schedule", "Concurrency Policy"], &[&[
        ("Schedule", "spec.schedule", text),
        ("Concurrency Policy", "spec.concurrencyPolicy", text),
        ("Suspend", "spec.suspend", boolean),
        ("Successful Job History Limit", "spec.successfulJobsHistoryLimit", number),
        ("Failed Job History Limit", "spec.failedJobsHistoryLimit", number),
        ("Starting Deadline Seconds", "spec.startingDeadlineSeconds", number),
        ("Active Deadline Seconds", "spec.jobTemplate.spec.activeDeadlineSeconds", number),
        ("Last Schedule Time", "status.lastScheduleTime", time),
    ]])
    .finishing(|view, entry| template_at(view, "spec.jobTemplate.spec.template", entry)),
    Form::new(&kinds::JOB, &["Pods Statuses"], &[CONTROLLER, &[
        ("Parallelism", "spec.parallelism", number),
        ("Completions", "spec.completions", number),
        ("Suspend", "spec.suspend", boolean),
        ("Backoff Limit", "spec.backoffLimit", number),
        ("Active Deadline Seconds", "spec.activeDeadlineSeconds", number),
        ("Start Time", "status.startTime", time),
        ("Start Time", "likely.metadata.creationTimestamp", time),
        ("Completed At", "status.completionTime", time),
        ("Pods Statuses", "", |it| counts(it, &[
            ("Active", "status.active"),
            ("Running", "status.active"),
            ("Succeeded", "status.succeeded"),
            ("Failed", "status.failed"),
        ])),
        ("", "likely.status.conditions", described_job_outcome),
    ]])
    .settling(&["metadata.ownerReferences", "status.completionTime"])
    .finishing(template),
    Form::new(&kinds::HORIZONTAL_POD_AUTOSCALER, &["Reference", "Max replicas"], &[&[
        ("Reference", "spec.scaleTargetRef", reference),
        ("Metrics", "spec.metrics", metrics),
        ("Min replicas", "spec.minReplicas", number),
        ("Max replicas", "spec.maxReplicas", number),
        ("", "status", |it| counts(it.children.iter().find(|it| it.key.ends_with(" pods"))?, &[
            ("current", "currentReplicas"),
            ("desired", "desiredReplicas"),
        ])),
        ("Conditions", "status.conditions", conditions),
    ]]),
    Form::new(&kinds::POD_DISRUPTION_BUDGET, &["Min available|Max unavailable"], &[&[
        ("Min available", "spec.minAvailable", number_or_text),
        ("Max unavailable", "spec.maxUnavailable", number_or_text),
        ("Selector", "spec.selector.*", selector),
        ("Status", "status", |it| Some(apply(BUDGET_STATUS, it))),
    ]])
    .settling(&["spec.minAvailable", "spec.maxUnavailable"]),
];

static CONTROLLER: &[Rule] = &[
    ("Selector", "spec.selector.*", selector),
    ("Conditions", "status.conditions", conditions),
];

/// These descriptions do not count the ready pods, but no more can be ready than are running.
#[rustfmt::skip]
static RUNNING: &[Rule] = &[
    ("Replicas", "", |it| counts(it, &[
        ("desired", "spec.replicas"),
        ("current", "status.replicas"),
        ("total", "status.replicas"),
    ])),
    ("Pods Status", "", |it| counts(it, &[("Running", "likely.status.readyReplicas")])),
];

static BUDGET_STATUS: &[Rule] = &[
    ("Allowed disruptions", "disruptionsAllowed", number),
    ("Current", "currentHealthy", number),
    ("Desired", "desiredHealthy", number),
    ("Total", "expectedPods", number),
];

fn listed_containers<'a>(row: &Entry<'a>) -> Option<Field<'a>> {
    let names = row.child("CONTAINERS")?.value;
    let container = |(name, image): (&'a str, &'a str)| {
        let container = Field::map(name).with("name", Field::text(name));
        container.with("image", Field::text(image))
    };
    let pairs = names.split(',').zip(row.of("IMAGES").split(','));
    Field::list(names, pairs.map(container))
}

fn template<'a>(view: &mut View<'a>, entry: &Entry<'a>) -> Vec<Aside<'a>> {
    template_at(view, "spec.template", entry)
}

fn template_at<'a>(view: &mut View<'a>, path: &str, entry: &Entry<'a>) -> Vec<Aside<'a>> {
    static METADATA: &[Rule] = &[
        ("Labels", "metadata.labels.*", labels),
        ("Annotations", "metadata.annotations.*", annotations),
    ];
    if let Some(template) = entry.child("Pod Template") {
        view.read_at(path, METADATA, template);
        pod::read_spec(view, &format!("{path}.spec"), template);
    }
    Vec::new()
}

/// `25% max unavailable, 25% max surge`
fn rolling_update<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let (unavailable, surge) = entry
        .value
        .strip_suffix(" max surge")?
        .split_once(" max unavailable, ")?;
    let fields = Field::map(entry.value).with("maxUnavailable", Field::number_or_text(unavailable));
    Some(fields.with("maxSurge", Field::number_or_text(surge)))
}

fn claim_templates<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    static CLAIM: &[Rule] = &[
        ("Name", "metadata.name", text),
        ("StorageClass", "spec.storageClassName", text),
        ("Capacity", "spec.resources.requests.storage", text),
        ("Access Modes", "spec.accessModes", access_modes),
    ];
    let claims = entry.children.chunk_by(|_, next| next.key != "Name");
    let claim = |keys: &[Entry<'a>]| apply(CLAIM, &Entry::over(keys[0].line, keys.to_vec()));
    Field::list(entry.extent(), claims.map(claim))
}

fn job_outcome<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let has_ended = matches!(
        entry.value,
        "Complete" | "Failed" | "Suspended" | "FailureTarget"
    );
    Field::list(
        entry.value,
        has_ended.then(|| condition(entry.value, entry.value, "True")),
    )
}

/// A Job's description leaves its conditions out, but its controller sends them as events too.
fn described_job_outcome<'a>(job: &Entry<'a>) -> Option<Field<'a>> {
    if let Some(completed) = job.child("Completed At") {
        let complete = condition(completed.line, "Complete", "True");
        return Field::list(
            completed.line,
            [complete.with("lastTransitionTime", time(completed))],
        );
    }
    let rows = crate::transcript::columns::inner_rows(job.child("Events")?.body());
    let is_final = |row: &&Entry<'_>| {
        matches!(
            row.of("Reason"),
            "BackoffLimitExceeded" | "DeadlineExceeded" | "PodFailurePolicy"
        )
    };
    let row = rows.iter().find(is_final)?;
    let failed = condition(row.line, "Failed", "True")
        .with("reason", Field::text(row.of("Reason")))
        .with("message", Field::text(row.of("Message")))
        .with(
            "lastTransitionTime",
            super::values::ago(row.of("Age").split(' ').next()?),
        );
    Field::list(row.line, [failed])
}

/// `resource cpu on pods  (as a percentage of request):  <unknown> / 80%`
fn metrics<'a>(entry: &Entry<'a>) -> Option<Field<'a>> {
    let metric = |entry: &Entry<'a>| {
        let name = entry.key.strip_prefix("resource ")?.split(' ').next()?;
        let (_, target) = entry.value.rsplit_once(" / ")?;
        let (kind, path, value) = match target.strip_suffix('%') {
            Some(share) => ("Utilization", "averageUtilization", Field::number(share)?),
            None => ("AverageValue", "averageValue", Field::text(target)),
        };
        let target = Field::map(target)
            .with("type", Field::word(target, kind))
            .with(path, value);
        let metric = Field::map(entry.line)
            .with("type", Field::word(entry.key, "Resource"))
            .with("resource.name", Field::text(name))
            .with("resource.target", target);
        Some(metric)
    };
    Field::list(entry.extent(), entry.children.iter().filter_map(metric))
}
