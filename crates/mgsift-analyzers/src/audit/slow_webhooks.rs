//! `webhook-slow`

use std::collections::BTreeSet;

use mgsift_audit::{Request, Sign, Tally};
use mgsift_engine::wording::{brief_duration, listed, phrase};
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Draft, Layer, Needs, Node, Object, Risk, Role,
    Severity, Verdict, kinds,
};

use super::{LONGEST_NAME, dated, how_often, lasts, tallies};

const LEAST_REQUESTS: u64 = 10;
const LEAST_MINUTES: i64 = 3;

pub(super) struct WebhookSlow;

impl Analyzer for WebhookSlow {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "webhook-slow",
            title: "An admission webhook holds up requests",
            area: Area::API_SERVER,
            severity: Severity::Warning,
            role: Role::Symptom,
            layer: Some(Layer::Services),
            component: Some("The owner of the webhook"),
            explanation: "Writes of one resource keep waiting two seconds or more for admission webhooks. One whose failures are ignored shows in no other way: each write waits for its timeout, and then passes unchecked. The API server records the time of all webhooks together, so every one that could have run is named unless a call failed. It takes audit logs.",
            remedy: "Check that the webhook's pods are ready and reachable from the control plane. Narrow its rules, or lower its `timeoutSeconds`.",
            risk: Risk::Disruptive,
            references: Vec::new(),
        }
    }

    fn needs(&self) -> Needs {
        Needs::default().kinds([
            &kinds::MUTATING_WEBHOOK_CONFIGURATION,
            &kinds::VALIDATING_WEBHOOK_CONFIGURATION,
        ])
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let slow = tallies(cluster, Sign::SlowAdmission)?.iter();
        let lasting = slow.filter(|it| lasts(it, LEAST_REQUESTS, LEAST_MINUTES));
        Ok(lasting.filter_map(|tally| draft(cluster, tally)).collect())
    }
}

fn draft(cluster: &Cluster<'_>, tally: &Tally) -> Option<Draft> {
    let request = tally.last.request();
    let (latency, phase, field) = request.admission_latency()?;
    let kind = match phase {
        "mutating" => &kinds::MUTATING_WEBHOOK_CONFIGURATION,
        _ => &kinds::VALIDATING_WEBHOOK_CONFIGURATION,
    };
    let failed = failed_webhooks(&request);
    let all = cluster
        .objects(kind)
        .flat_map(|it| it.at("webhooks").items().map(move |hook| (it, hook)));
    let hooks: Vec<(&Object, Node<'_>)> = all
        .filter(|(_, hook)| match failed.is_empty() {
            true => sees(*hook, &request),
            false => failed.contains(hook.get("name").str()),
        })
        .collect();
    let configured = hooks
        .iter()
        .map(|(_, hook)| hook.get("name").str().to_owned());
    let names: BTreeSet<String> = configured.chain(failed.iter().cloned()).collect();
    let names = Vec::from_iter(names.iter().map(|name| phrase(name, LONGEST_NAME)));
    let subject = match &names[..] {
        [] => format!("A {} webhook", phrase(phase, LONGEST_NAME)),
        [name] => format!("Webhook {name}"),
        names => format!("One of the webhooks {}", listed(names, 3)),
    };
    let resource = phrase(&request.target(), LONGEST_NAME);
    let title = format!(
        "{subject} holds up writes of {resource} for {}",
        brief_duration(latency)
    );
    let rules = hooks
        .iter()
        .take(3)
        .map(|(_, hook)| Citation::field(hook.get("name"), "it sees these writes"));
    let services = hooks
        .iter()
        .flat_map(|(holder, _)| cluster.model().references(holder));
    let draft = Draft::new(subject, title)
        .cite(Citation::request_field(
            &tally.last,
            field,
            format!("held up {}", how_often(tally)),
        ))
        .cite_all(rules)
        .suspects_all(services.map(|edge| edge.to))
        .suspects_all(hooks.iter().map(|(holder, _)| *holder));
    let draft = match hooks[..] {
        [(holder, _)] => draft.concerns(holder),
        _ => draft,
    };
    Some(dated(cluster, draft, tally))
}

/// Those whose call failed, whether the request then passed or not.
fn failed_webhooks(request: &Request<'_>) -> BTreeSet<String> {
    let annotations = request.annotations().into_iter();
    let ignored = annotations.filter(|(key, _)| key.starts_with("failed-open."));
    let message = request.message.text();
    let refused = (message.split_once("failed calling webhook \""))
        .and_then(|(_, rest)| Some(rest.split_once('"')?.0.to_owned()));
    ignored
        .map(|(_, name)| name.text().into_owned())
        .chain(refused)
        .collect()
}

fn sees(hook: Node<'_>, request: &Request<'_>) -> bool {
    let operation = match request.verb {
        "patch" => "update",
        verb => verb,
    };
    let has = |list: Node<'_>, word: &str| {
        let mut items = list
            .items()
            .map(|it| it.str().split('/').next().unwrap_or_default());
        items.any(|item| item == "*" || item.eq_ignore_ascii_case(word))
    };
    hook.get("rules").items().any(|rule| {
        has(rule.get("apiGroups"), request.group)
            && has(rule.get("resources"), request.resource)
            && has(rule.get("operations"), operation)
    })
}
