//! Who the client is and what it may do, and what the collected RBAC lets anyone else do.

use hyper::StatusCode;
use mgsift_index::rbac::{self, User};
use mgsift_query::access::{self, Verdict};
use mgsift_query::resource::Listed;
use serde_json::{Value, json};

use super::protobuf::Message;
use super::route::Target;
use super::{Api, USER};
use crate::exchange::{Refusal, Reply, Request};

/// The subresources that lead to something that runs.
pub(super) const CONNECTING: [&str; 4] = ["attach", "exec", "portforward", "proxy"];
const READING: [&str; 3] = ["get", "list", "watch"];
const AUTHENTICATION: &str = "authentication.k8s.io";
const AUTHORIZATION: &str = "authorization.k8s.io";
/// The two ways in which a review says what it is about, with their fields in protobuf's order.
#[rustfmt::skip]
const ATTRIBUTES: [(&str, &[&str]); 2] = [
    ("resourceAttributes", &["namespace", "verb", "group", "version", "resource", "subresource", "name"]),
    ("nonResourceAttributes", &["path", "verb"]),
];

pub(super) struct Review {
    pub(super) group: &'static str,
    pub(super) kind: &'static str,
    question: Question,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    Identity,
    OwnAccess,
    OwnRules,
    Access,
}

#[rustfmt::skip]
pub(super) static REVIEWS: [Review; 4] = [
    Review { group: AUTHENTICATION, kind: "SelfSubjectReview", question: Question::Identity },
    Review { group: AUTHORIZATION, kind: "SelfSubjectAccessReview", question: Question::OwnAccess },
    Review { group: AUTHORIZATION, kind: "SelfSubjectRulesReview", question: Question::OwnRules },
    Review { group: AUTHORIZATION, kind: "SubjectAccessReview", question: Question::Access },
];

pub(super) fn named(target: &Target<'_>) -> Option<&'static Review> {
    let mut reviews = REVIEWS.iter();
    reviews.find(|it| it.group == target.group && it.listed().name == target.plural)
}

/// The user of `--as`.
pub(super) fn impersonated(request: &Request) -> Option<User> {
    let name = request.headers("impersonate-user").next()?;
    Some(User::new(name).in_groups(request.headers("impersonate-group")))
}

/// OpenShift's `users/~`.
pub(super) fn own_user(request: &Request) -> Reply<'static> {
    let identity = identity(request);
    Reply::json(&json!({
        "kind": "User",
        "apiVersion": "user.openshift.io/v1",
        "metadata": {"name": identity["username"]},
        "groups": identity["groups"],
    }))
}

fn identity(request: &Request) -> Value {
    let name = request.headers("impersonate-user").next().unwrap_or(USER);
    let groups = request
        .headers("impersonate-group")
        .chain(["system:authenticated"]);
    json!({"username": name, "groups": Value::from_iter(groups)})
}

impl Review {
    pub(super) fn listed(&self) -> Listed {
        Listed {
            name: format!("{}s", self.kind.to_lowercase()),
            short_names: Vec::new(),
            group: self.group.into(),
            version: "v1".into(),
            namespaced: false,
            kind: self.kind.into(),
            categories: Vec::new(),
            collected: 0,
        }
    }
}

impl Api {
    pub(super) fn review(&self, review: &Review, request: &Request) -> Result<Reply<'_>, Refusal> {
        let mut answer = json!({
            "kind": review.kind,
            "apiVersion": review.listed().api_version(),
            "metadata": {},
        });
        answer["status"] = match review.question {
            Question::Identity => json!({"userInfo": identity(request)}),
            Question::OwnRules if impersonated(request).is_some() => {
                let message =
                    "mgsift does not list another user's rules; ask `auth can-i` about one";
                return Err(Refusal::bad_request(message));
            }
            Question::OwnRules => json!({
                "resourceRules": [{"verbs": READING, "apiGroups": ["*"], "resources": ["*"]}],
                "nonResourceRules": [{"verbs": ["get"], "nonResourceURLs": ["*"]}],
                "incomplete": false,
            }),
            Question::OwnAccess | Question::Access => {
                answer["spec"] = spec(&request.body)?;
                let spec = &answer["spec"];
                let groups = spec["groups"].as_array().into_iter().flatten();
                let user = match review.question {
                    Question::OwnAccess => impersonated(request),
                    _ => Some(
                        User::new(&text(spec, "user")).in_groups(groups.filter_map(Value::as_str)),
                    ),
                };
                match user {
                    Some(user) => self.access_of(&user, asked(spec)?),
                    None => own_access(&asked(spec)?),
                }
            }
        };
        let doubt = answer["status"]["evaluationError"].as_str();
        Ok(Reply::json(&answer)
            .with_status(StatusCode::CREATED)
            .warning(doubt))
    }

    fn access_of(&self, user: &User, asked: rbac::Request) -> Value {
        let answer = (self.workers).install(|| access::decide(self.index(), user, asked, None));
        let reason = self.masked(&answer.reasons.join(" "));
        let mut status = json!({"allowed": answer.verdict == Verdict::Yes, "reason": reason});
        if answer.verdict == Verdict::Unknown {
            status["evaluationError"] =
                "The input cannot tell, so this may well be allowed.".into();
        }
        status
    }
}

fn own_access(asked: &rbac::Request) -> Value {
    let connects = matches!(&asked.target, rbac::Target::Resource(it) if CONNECTING.contains(&&*it.subresource));
    match READING.contains(&&*asked.verb) && !connects {
        true => json!({"allowed": true}),
        false => {
            json!({"allowed": false, "reason": "mgsift serves an archive, which is read-only"})
        }
    }
}

/// The `spec` of an access review in either encoding.
fn spec(body: &[u8]) -> Result<Value, Refusal> {
    const SPEC: u64 = 2;
    const USER: u64 = 3;
    const GROUPS: u64 = 4;
    let Some(message) = Message::enveloped(body).and_then(|review| review.field(SPEC)) else {
        let review = serde_json::from_slice::<Value>(body);
        let review = review.map_err(|it| Refusal::bad_request(format!("invalid review: {it}")))?;
        return Ok(review["spec"].clone());
    };
    let mut spec = json!({
        "user": message.field(USER).map(Message::text),
        "groups": Value::from_iter(message.repeated(GROUPS).map(Message::text)),
    });
    for (number, (key, names)) in (1..).zip(ATTRIBUTES) {
        if let Some(attributes) = message.field(number) {
            let field = |(number, name): (u64, &&str)| {
                Some((name.to_string(), attributes.field(number)?.text()))
            };
            spec[key] = (1..).zip(names).filter_map(field).collect();
        }
    }
    Ok(spec)
}

fn asked(spec: &Value) -> Result<rbac::Request, Refusal> {
    let [resource, url] = ATTRIBUTES.map(|(key, _)| &spec[key]);
    let (attributes, target) = if resource.is_object() {
        let target = rbac::Resource {
            group: text(resource, "group"),
            resource: text(resource, "resource"),
            subresource: text(resource, "subresource"),
            name: text(resource, "name"),
            namespace: text(resource, "namespace"),
        };
        (resource, rbac::Target::Resource(target))
    } else if url.is_object() {
        (url, rbac::Target::Url(text(url, "path")))
    } else {
        let message = "invalid review: it has neither resourceAttributes nor nonResourceAttributes";
        return Err(Refusal::bad_request(message));
    };
    let verb = text(attributes, "verb");
    Ok(rbac::Request { verb, target })
}

fn text(holder: &Value, key: &str) -> String {
    holder[key].as_str().unwrap_or_default().into()
}
