//! What each request is answered with.
//!
//! Objects are read through clones, which take their trees with them, so no request leaves the
//! index larger than it found it.

mod catalog;
mod discovery;
mod form;
mod journal;
mod logs;
mod objects;
mod protobuf;
mod reviews;
mod route;
mod view;

use hyper::Method;
use mgsift_index::{Index, Object};
use mgsift_query::Loaded;
use mgsift_redact::Redactor;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Error;
use crate::exchange::{Refusal, Reply, Request};
use catalog::Catalog;
use route::{Route, Target};

/// The name of the one user, and of the kubeconfig's cluster and context.
pub const USER: &str = "mgsift";

pub struct Api {
    loaded: Loaded,
    masking: Option<Redactor>,
    catalog: Catalog,
    /// That of every list: the newest of any object.
    resource_version: String,
    /// Objects are parsed here, however many clients ask. The global pool will not do, since one
    /// of its threads may be the one that runs the server.
    workers: ThreadPool,
}

impl Api {
    /// `loaded` should hold every kind, and the logs. Without `masking`, secrets are served.
    pub fn new(loaded: Loaded, masking: Option<Redactor>) -> Result<Self, Error> {
        let workers = ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
        let versions = loaded.index().all_objects().map(Object::resource_version);
        Ok(Self {
            catalog: Catalog::new(loaded.index()),
            // To a client, zero means any version.
            resource_version: versions.fold(1, u64::max).to_string(),
            workers: workers.build().map_err(Error::start)?,
            loaded,
            masking,
        })
    }

    pub(crate) fn answer(&self, request: &Request) -> Reply<'_> {
        let mut reply = self.reply(request).unwrap_or_else(|mut refusal| {
            refusal.message = self.masked(&refusal.message);
            refusal.into()
        });
        for warning in &mut reply.head.warnings {
            *warning = self.masked(warning);
        }
        reply
    }

    fn reply(&self, request: &Request) -> Result<Reply<'_>, Refusal> {
        let path: Vec<&str> = request.path.iter().map(String::as_str).collect();
        let route = Route::of(&path);
        if let Route::Resource(target) = &route {
            if let Some(review) = reviews::named(target).filter(|_| request.method == Method::POST)
            {
                return self.review(review, request);
            }
            refuse_connecting(target)?;
        }
        if ![Method::GET, Method::HEAD].contains(&request.method) {
            return Err(Refusal::not_allowed(
                "mgsift serves an archive, which is read-only: nothing was changed",
            ));
        }
        match route {
            Route::Resource(target) => {
                let ignored = reviews::impersonated(request).map(|user| {
                    let name = user.name();
                    format!("This is not limited to what {name} may read: --as counts only in `auth can-i`.")
                });
                Ok(self.resource(&target, request)?.warning(ignored))
            }
            Route::About(about) => self.about(about, request),
        }
    }

    fn resource(&self, target: &Target<'_>, request: &Request) -> Result<Reply<'_>, Refusal> {
        let Target { group, plural, .. } = *target;
        match (group, plural, target.name, target.subresource) {
            ("user.openshift.io", "users", Some("~"), []) => Ok(reviews::own_user(request)),
            ("", "pods", Some(name), ["log"]) => self.pod_log(target, name, request),
            ("", "nodes", Some(name), ["proxy", "logs", path @ ..]) => {
                self.node_log(name, path, request)
            }
            (_, _, _, [] | ["status"]) => self.objects(target, request),
            (_, _, _, [subresource, ..]) => Err(Refusal::not_found(format!(
                "an archive does not hold {plural}/{subresource}"
            ))),
        }
    }

    fn index(&self) -> &Index {
        self.loaded.index()
    }

    fn masked(&self, text: &str) -> String {
        match &self.masking {
            Some(redactor) => redactor.mask_secrets(text),
            None => text.into(),
        }
    }
}

fn refuse_connecting(target: &Target<'_>) -> Result<(), Refusal> {
    match target.subresource {
        [way, ..] if reviews::CONNECTING.contains(way) && !target.is_node_log() => {
            Err(Refusal::not_allowed(format!(
                "mgsift serves an archive, in which nothing runs: {way} needs a live cluster"
            )))
        }
        _ => Ok(()),
    }
}
