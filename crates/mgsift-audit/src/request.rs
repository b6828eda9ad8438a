//! One audit event, as slices of its line.

use std::borrow::Cow;

use jiff::{SignedDuration, Timestamp};

use crate::json::{Cursor, Quoted};

/// What an API server recorded of a request. A field that the event lacks is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Request<'a> {
    pub id: &'a str,
    pub stage: &'a str,
    pub uri: Quoted<'a>,
    pub verb: &'a str,
    /// Who authenticated. The OAuth server knows nobody yet, so there it is who tries to log in.
    pub user: Quoted<'a>,
    pub impersonated: Quoted<'a>,
    /// The pod whose token was used.
    pub pod: Quoted<'a>,
    /// The first of `sourceIPs`, which is the client's.
    pub address: Quoted<'a>,
    pub agent: Quoted<'a>,
    pub group: &'a str,
    pub version: &'a str,
    pub resource: &'a str,
    pub subresource: &'a str,
    pub namespace: &'a str,
    pub name: Quoted<'a>,
    /// Zero while there is no response.
    pub code: u16,
    /// All of `responseStatus`, as JSON.
    pub status: &'a str,
    /// `Success` or `Failure`, if the response was a Status and not an object.
    pub outcome: &'a str,
    pub message: Quoted<'a>,
    /// As JSON, where the policy records bodies.
    pub request_body: &'a str,
    pub response_body: &'a str,
    pub received_at: Timestamp,
    /// When it reached this stage.
    pub logged_at: Timestamp,
    /// `allow` or `forbid` from the authorizer, or `allow`, `deny` or `error` for a login.
    pub decision: &'a str,
    /// As JSON. Empty unless they say more than who was let in.
    annotations: &'a str,
}

impl<'a> Request<'a> {
    /// `None` unless `text` is one whole audit event.
    pub fn parse(text: &'a str) -> Option<Self> {
        let mut it = Self::default();
        let (mut received_at, mut logged_at, mut login) = (None, None, None);
        let mut json = Cursor::new(text);
        json.object(|key, json| {
            match key {
                "auditID" => it.id = json.string()?.0,
                "stage" => it.stage = json.string()?.0,
                "requestURI" => it.uri = json.string()?,
                "verb" => it.verb = json.string()?.0,
                "user" => (it.user, it.pod) = user(json)?,
                "impersonatedUser" => it.impersonated = user(json)?.0,
                "sourceIPs" => it.address = first_string(json)?,
                "userAgent" => it.agent = json.string()?,
                "objectRef" => it.read_reference(json)?,
                "responseStatus" => it.read_status(json)?,
                "requestObject" => it.request_body = json.value()?,
                "responseObject" => it.response_body = json.value()?,
                "requestReceivedTimestamp" => received_at = json.string()?.0.parse().ok(),
                "stageTimestamp" => logged_at = json.string()?.0.parse().ok(),
                "annotations" => login = it.read_annotations(json)?,
                _ => json.skip()?,
            }
            Some(())
        })?;
        it.user = login.unwrap_or(it.user);
        it.received_at = received_at?;
        it.logged_at = logged_at.unwrap_or(it.received_at);
        (json.is_at_end() && !it.id.is_empty() && !it.verb.is_empty()).then_some(it)
    }

    fn read_reference(&mut self, json: &mut Cursor<'a>) -> Option<()> {
        json.object(|key, json| {
            match key {
                "resource" => self.resource = json.string()?.0,
                "namespace" => self.namespace = json.string()?.0,
                "name" => self.name = json.string()?,
                "apiGroup" => self.group = json.string()?.0,
                "apiVersion" => self.version = json.string()?.0,
                "subresource" => self.subresource = json.string()?.0,
                _ => json.skip()?,
            }
            Some(())
        })
    }

    fn read_status(&mut self, json: &mut Cursor<'a>) -> Option<()> {
        let start = json.position();
        json.object(|key, json| {
            match key {
                "code" => self.code = json.literal()?.parse().ok()?,
                "status" => self.outcome = json.string()?.0,
                "message" => self.message = json.string()?,
                _ => json.skip()?,
            }
            Some(())
        })?;
        self.status = json.since(start);
        Some(())
    }

    /// Gives the name of whoever tries to log in.
    fn read_annotations(&mut self, json: &mut Cursor<'a>) -> Option<Option<Quoted<'a>>> {
        let (start, mut login, mut says_more) = (json.position(), None, false);
        json.object(|key, json| {
            let value = json.string()?;
            match key {
                "authorization.k8s.io/decision" if self.decision.is_empty() => {
                    self.decision = value.0;
                }
                "authorization.k8s.io/decision" | "authorization.k8s.io/reason" => {}
                "authentication.openshift.io/decision" => self.decision = value.0,
                "authentication.openshift.io/username" => login = Some(value),
                _ => says_more = true,
            }
            Some(())
        })?;
        if says_more {
            self.annotations = json.since(start);
        }
        Some(login)
    }

    /// The annotations, unless they only say who was let in.
    pub fn annotations(&self) -> Vec<(&'a str, Quoted<'a>)> {
        let mut all = Vec::new();
        let _ = Cursor::new(self.annotations).object(|key, json| {
            all.push((key, json.string()?));
            Some(())
        });
        all
    }

    pub fn annotation(&self, key: &str) -> Option<Quoted<'a>> {
        let found = self.annotations().into_iter().find(|it| it.0 == key);
        found.map(|(_, value)| value)
    }

    /// The namespace and name of the service account that made it.
    pub fn service_account(&self) -> Option<(&'a str, &'a str)> {
        let account = self.user.0.strip_prefix("system:serviceaccount:")?;
        account.split_once(':')
    }

    /// Whether no later stage follows.
    pub fn is_final(&self) -> bool {
        !matches!(self.stage, "RequestReceived" | "ResponseStarted")
    }

    pub fn is_write(&self) -> bool {
        let verbs = ["create", "update", "patch", "delete", "deletecollection"];
        !self.resource.is_empty() && verbs.contains(&self.verb)
    }

    /// A refused login is answered with a redirect.
    pub fn has_failed(&self) -> bool {
        self.code >= 400 || matches!(self.decision, "deny" | "error")
    }

    /// `None` for a watch or a session, which lasts as long as its client likes.
    pub fn latency(&self) -> Option<SignedDuration> {
        let sessions = ["exec", "attach", "portforward", "proxy", "log"];
        let lasts = self.verb == "watch" || sessions.contains(&self.subresource);
        let elapsed = self.logged_at.duration_since(self.received_at);
        (self.is_final() && !lasts).then(|| elapsed.max(SignedDuration::ZERO))
    }

    /// The namespace of the object. The API server counts a Namespace as within itself.
    pub fn home(&self) -> &'a str {
        match self.resource {
            "namespaces" | "projects" | "projectrequests" => "",
            _ => self.namespace,
        }
    }

    /// As `oc` spells it, such as `deployments.apps/scale`. For a request of no resource, its path.
    pub fn target(&self) -> Cow<'a, str> {
        let joined = |mark, part: &'a str| [if part.is_empty() { "" } else { mark }, part];
        match (self.resource, self.group, self.subresource) {
            ("", ..) => self.uri.0.split('?').next().unwrap_or_default().into(),
            (resource, "", "") => resource.into(),
            (resource, group, part) => {
                let parts = [["", resource], joined(".", group), joined("/", part)];
                parts.as_flattened().concat().into()
            }
        }
    }

    /// The program, such as `oc`, without its version and platform.
    pub fn client(&self) -> &'a str {
        self.agent.0.split(['/', ' ']).next().unwrap_or_default()
    }

    /// The value of a parameter of the URI, undecoded.
    pub fn parameter(&self, name: &str) -> Option<&'a str> {
        let (_, query) = self.uri.0.split_once('?')?;
        let mut pairs = query.split(['&', '\\']);
        pairs.find_map(|pair| {
            let pair = pair.strip_prefix("u0026").unwrap_or(pair);
            pair.strip_prefix(name)?.strip_prefix('=')
        })
    }
}

/// Its name, and that of its pod.
fn user<'a>(json: &mut Cursor<'a>) -> Option<(Quoted<'a>, Quoted<'a>)> {
    let (mut name, mut pod) = Default::default();
    json.object(|key, json| match key {
        "username" => json.string().map(|it| name = it),
        "extra" => json.object(|key, json| match key {
            "authentication.kubernetes.io/pod-name" => first_string(json).map(|it| pod = it),
            _ => json.skip(),
        }),
        _ => json.skip(),
    })?;
    Some((name, pod))
}

fn first_string<'a>(json: &mut Cursor<'a>) -> Option<Quoted<'a>> {
    let items = json.value()?.strip_prefix('[').unwrap_or_default();
    Some(Cursor::new(items).string().unwrap_or_default())
}
