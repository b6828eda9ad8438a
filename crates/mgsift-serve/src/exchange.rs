//! A request and its reply, apart from the connection that carries them.

use std::fmt::Display;
use std::io::{self, Write};
use std::str::FromStr;
use std::time::Duration;

use hyper::body::Bytes;
use hyper::header::{ACCEPT, AsHeaderName};
use hyper::http::request::Parts;
use hyper::{HeaderMap, Method, StatusCode};
use mgsift_report::printable;
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

pub(crate) const JSON: &str = "application/json";
pub(crate) const TEXT: &str = "text/plain";

pub(crate) struct Request {
    pub(crate) method: Method,
    /// Its steps, decoded. None is empty.
    pub(crate) path: Vec<String>,
    pub(crate) body: Bytes,
    query: Vec<(String, String)>,
    headers: HeaderMap,
}

/// One entry of an `Accept` header that JSON satisfies.
#[derive(Clone, Copy)]
pub(crate) struct Accepted<'a>(&'a str);

impl Request {
    pub(crate) fn new(head: Parts, body: Bytes) -> Self {
        let steps = head.uri.path().split('/').filter(|step| !step.is_empty());
        let query = head.uri.query().unwrap_or_default();
        Self {
            path: steps
                .map(|step| percent_decode_str(step).decode_utf8_lossy().into())
                .collect(),
            query: form_urlencoded::parse(query.as_bytes())
                .into_owned()
                .collect(),
            method: head.method,
            headers: head.headers,
            body,
        }
    }

    /// The values of a parameter, but for empty ones.
    pub(crate) fn parameters(&self, name: &str) -> impl Iterator<Item = &str> {
        let named = self.query.iter().filter(move |(key, _)| key == name);
        named.map(|(_, it)| it.as_str()).filter(|it| !it.is_empty())
    }

    pub(crate) fn parameter(&self, name: &str) -> Option<&str> {
        self.parameters(name).next()
    }

    /// As an API server reads one, all but `0` and `false` is true.
    pub(crate) fn flag(&self, name: &str) -> bool {
        self.parameter(name)
            .is_some_and(|value| value != "0" && !value.eq_ignore_ascii_case("false"))
    }

    pub(crate) fn parsed<T: FromStr<Err: Display>>(
        &self,
        name: &str,
    ) -> Result<Option<T>, Refusal> {
        let parsed = self.parameter(name).map(str::parse).transpose();
        parsed.map_err(|error| Refusal::bad_request(format!("invalid {name}: {error}")))
    }

    pub(crate) fn headers(&self, name: impl AsHeaderName) -> impl Iterator<Item = &str> {
        let values = self.headers.get_all(name).into_iter();
        values.filter_map(|value| str::from_utf8(value.as_bytes()).ok())
    }

    /// The first of the client's choices that `offer` can meet.
    pub(crate) fn negotiate<T>(
        &self,
        offer: impl Fn(Accepted<'_>) -> Option<T>,
    ) -> Result<T, Refusal> {
        let unstated = self.headers(ACCEPT).all(str::is_empty).then_some(JSON);
        let entries = self.headers(ACCEPT).flat_map(|value| value.split(','));
        let is_json = |entry: &&str| {
            let media = entry.split(';').next().unwrap_or_default();
            [JSON, "application/*", "*/*"].contains(&media.trim())
        };
        let mut entries = entries.chain(unstated).filter(is_json);
        entries.find_map(|it| offer(Accepted(it))).ok_or_else(|| {
            let message = "only application/json is served, as objects, a Table or metadata";
            Refusal::new(StatusCode::NOT_ACCEPTABLE, "NotAcceptable", message)
        })
    }
}

impl<'a> Accepted<'a> {
    /// The group, version and kind that the answer is to be turned into. All are empty for none.
    pub(crate) fn conversion(self) -> [&'a str; 3] {
        ["g=", "v=", "as="].map(|key| {
            let mut parameters = self.0.split(';').map(str::trim);
            let value = parameters.find_map(|it| it.strip_prefix(key));
            value.unwrap_or_default()
        })
    }
}

pub(crate) struct Reply<'a> {
    pub(crate) head: Head,
    pub(crate) body: Body<'a>,
}

pub(crate) struct Head {
    pub(crate) status: StatusCode,
    pub(crate) content_type: String,
    /// Clients print these on standard error.
    pub(crate) warnings: Vec<String>,
}

pub(crate) enum Body<'a> {
    Whole(Vec<u8>),
    /// It is written as fast as the client reads, and so is never all in memory.
    Stream(Writing<'a>, Ending),
}

type Writing<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

/// What follows the last byte of a stream.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Ending {
    Close,
    /// Silence, for this long or until the client leaves.
    Quiet(Option<Duration>),
}

impl<'a> Reply<'a> {
    pub(crate) fn json(value: &Value) -> Self {
        Self::whole(JSON, value.to_string())
    }

    pub(crate) fn whole(content_type: &str, body: impl Into<Vec<u8>>) -> Self {
        Self::new(content_type, Body::Whole(body.into()))
    }

    pub(crate) fn stream(
        content_type: &str,
        ending: Ending,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()> + 'a,
    ) -> Self {
        Self::new(content_type, Body::Stream(Box::new(write), ending))
    }

    fn new(content_type: &str, body: Body<'a>) -> Self {
        let head = Head {
            status: StatusCode::OK,
            content_type: content_type.into(),
            warnings: Vec::new(),
        };
        Self { head, body }
    }

    pub(crate) fn with_status(mut self, status: StatusCode) -> Self {
        self.head.status = status;
        self
    }

    pub(crate) fn warning(mut self, warnings: impl IntoIterator<Item = impl Into<String>>) -> Self {
        (self.head.warnings).extend(warnings.into_iter().map(Into::into));
        self
    }
}

/// A failure, which is sent as a `Status`.
#[derive(Debug)]
pub(crate) struct Refusal {
    code: StatusCode,
    reason: &'static str,
    pub(crate) message: String,
    details: Box<Value>,
    warning: Option<String>,
}

impl Refusal {
    pub(crate) fn new(code: StatusCode, reason: &'static str, message: impl Into<String>) -> Self {
        Self {
            code,
            reason,
            message: message.into(),
            details: json!({}).into(),
            warning: None,
        }
    }

    pub(crate) fn bad_request(message: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "BadRequest", message)
    }

    pub(crate) fn unauthorized() -> Self {
        Self::new(StatusCode::UNAUTHORIZED, "Unauthorized", "Unauthorized")
    }

    pub(crate) fn forbidden(message: impl Into<String>) -> Self {
        Self::new(StatusCode::FORBIDDEN, "Forbidden", message)
    }

    pub(crate) fn not_found(message: impl Into<String>) -> Self {
        Self::new(StatusCode::NOT_FOUND, "NotFound", message)
    }

    /// In an API server's words, which scripts look for.
    pub(crate) fn no_such_path() -> Self {
        Self::not_found("the server could not find the requested resource")
    }

    pub(crate) fn not_allowed(message: impl Into<String>) -> Self {
        Self::new(StatusCode::METHOD_NOT_ALLOWED, "MethodNotAllowed", message)
    }

    pub(crate) fn with_details(mut self, details: Value) -> Self {
        self.details = details.into();
        self
    }

    pub(crate) fn warning(mut self, warning: Option<String>) -> Self {
        self.warning = warning;
        self
    }

    pub(crate) fn into_parts(self) -> (Head, Vec<u8>) {
        let status = json!({
            "kind": "Status",
            "apiVersion": "v1",
            "metadata": {},
            "status": "Failure",
            "message": printable(&self.message),
            "reason": self.reason,
            "details": self.details,
            "code": self.code.as_u16(),
        });
        let head = Head {
            status: self.code,
            content_type: JSON.into(),
            warnings: Vec::from_iter(self.warning),
        };
        (head, status.to_string().into())
    }
}

impl From<Refusal> for Reply<'_> {
    fn from(refusal: Refusal) -> Self {
        let (head, body) = refusal.into_parts();
        let body = Body::Whole(body);
        Self { head, body }
    }
}
