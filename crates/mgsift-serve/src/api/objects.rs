//! Get, list and watch.

use std::io::{self, Write};
use std::time::Duration;

use mgsift_index::{Object, kinds};
use mgsift_query::absence;
use mgsift_query::selection::Scope;
use mgsift_query::selectors::{FieldSelector, LabelSelector};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::Api;
use super::catalog::Served;
use super::form::Printer;
use super::route::Target;
use super::view::View;
use crate::exchange::{Ending, JSON, Refusal, Reply, Request};

/// How much of the archive's text is turned into JSON before any of that is sent.
const BATCH_BYTES: u64 = 512 << 10;
/// How many objects are tried against the selectors before a page is seen to be full.
const SELECTION_STEP: usize = 1024;

/// The objects that a request selects.
struct Page<'a> {
    objects: Vec<&'a Object>,
    /// Where the next page starts among the objects of the scope, if there is one.
    next: Option<usize>,
    warnings: Vec<String>,
}

impl Api {
    pub(super) fn objects(
        &self,
        target: &Target<'_>,
        request: &Request,
    ) -> Result<Reply<'_>, Refusal> {
        let served = self.catalog.find(target)?;
        let printer = self
            .workers
            .install(|| Printer::new(self, served, request))?;
        match target.name {
            _ if target.is_watch || request.flag("watch") => self.watch(printer, target, request),
            Some(name) => self.get(&printer, target, name),
            None => self.list(printer, target, request),
        }
    }

    /// The object, or else why it is missing.
    pub(super) fn find(
        &self,
        served: &Served,
        namespace: Option<&str>,
        name: &str,
    ) -> Result<&Object, Refusal> {
        let index = self.index();
        if let Some(object) = index.get(&served.stored, namespace.unwrap_or_default(), name) {
            return Ok(object);
        }
        let doubt =
            absence::doubt_of_object(index, &served.stored_resource(), &scope(namespace), name);
        let listed = &served.listed;
        let message = format!("{} \"{name}\" not found", listed.qualified());
        let details = json!({"name": name, "group": listed.group, "kind": listed.name});
        Err(Refusal::not_found(message)
            .with_details(details)
            .warning(doubt))
    }

    fn get(
        &self,
        printer: &Printer<'_>,
        target: &Target<'_>,
        name: &str,
    ) -> Result<Reply<'static>, Refusal> {
        let served = &printer.served;
        let object = match self.find(served, target.namespace, name) {
            Err(_) if served.view == View::Project && self.holds_something_in(name) => {
                // `oc project` must be able to enter it.
                return Ok(Reply::json(&json!({
                    "kind": served.listed.kind,
                    "apiVersion": served.listed.api_version(),
                    "metadata": {"name": name},
                }))
                .warning([format!(
                    "Namespace {name} was not collected, only objects in it."
                )]));
            }
            found => found?,
        };
        let finish = |entry, object: &Object| printer.alone(entry, object).to_string();
        let text = self.workers.install(|| printer.entries(&[object], finish));
        Ok(Reply::whole(JSON, text.concat()).warning(doubt_of_fields(&[object])))
    }

    fn holds_something_in(&self, namespace: &str) -> bool {
        let index = self.index();
        (index.kinds()).any(|kind| !index.objects_in(kind, namespace).is_empty())
    }

    fn list<'a>(
        &'a self,
        printer: Printer<'a>,
        target: &Target<'_>,
        request: &Request,
    ) -> Result<Reply<'a>, Refusal> {
        // The archive never changes, so a position is all that it takes to continue.
        let start = request.parsed("continue")?.unwrap_or(0);
        let limit = request.parsed("limit")?.filter(|limit| *limit > 0);
        let limit = limit.unwrap_or(usize::MAX);
        let page = self.select(&printer.served, target, request, start, limit)?;
        let mut metadata = json!({"resourceVersion": self.resource_version});
        if let Some(next) = page.next {
            metadata["continue"] = next.to_string().into();
        }
        let write = move |out: &mut dyn Write| {
            let (list, key) = printer.list(metadata);
            let list = list.to_string();
            write!(
                out,
                "{},\"{key}\":[",
                list.strip_suffix('}').unwrap_or(&list)
            )?;
            self.write_all(&printer, &page.objects, ",", out, |entry, _| entry)?;
            writeln!(out, "]}}")
        };
        Ok(Reply::stream(JSON, Ending::Close, write).warning(page.warnings))
    }

    /// Nothing ever changes, so all that a watcher can be told is what there is.
    fn watch<'a>(
        &'a self,
        printer: Printer<'a>,
        target: &Target<'_>,
        request: &Request,
    ) -> Result<Reply<'a>, Refusal> {
        let seconds = request.parsed("timeoutSeconds")?.filter(|it| *it > 0);
        let ending = Ending::Quiet(seconds.map(Duration::from_secs));
        let is_watch_list = request.flag("sendInitialEvents");
        let has_listed = request
            .parameter("resourceVersion")
            .is_some_and(|it| it != "0");
        let is_stated = request.parameter("sendInitialEvents").is_some();
        if !is_watch_list && (has_listed || is_stated) {
            return Ok(Reply::stream(JSON, ending, |_| Ok(())));
        }
        let page = self.select(&printer.served, target, request, 0, usize::MAX)?;
        let marks_the_end = is_watch_list && request.flag("allowWatchBookmarks");
        let write = move |out: &mut dyn Write| {
            let event =
                |kind: &str, object| Value::from_iter([("type", kind.into()), ("object", object)]);
            let added = |entry, object: &Object| event("ADDED", printer.alone(entry, object));
            self.write_all(&printer, &page.objects, "\n", out, added)?;
            if !page.objects.is_empty() {
                writeln!(out)?;
            }
            if marks_the_end {
                writeln!(
                    out,
                    "{}",
                    event("BOOKMARK", printer.end_of_initial_events())
                )?;
            }
            Ok(())
        };
        Ok(Reply::stream(JSON, ending, write).warning(page.warnings))
    }

    fn select(
        &self,
        served: &Served,
        target: &Target<'_>,
        request: &Request,
        start: usize,
        limit: usize,
    ) -> Result<Page<'_>, Refusal> {
        let labels: LabelSelector = request.parsed("labelSelector")?.unwrap_or_default();
        let fields: FieldSelector = request.parsed("fieldSelector")?.unwrap_or_default();
        let selects = request.parameter("labelSelector").is_some();
        let matches = |object: &Object| {
            target.name.is_none_or(|name| name == object.name()) && fields.may_match(object) && {
                let copy = object.clone();
                (!selects || labels.matches(&copy)) && fields.matches(&copy)
            }
        };
        let (index, resource, scope) = (
            self.index(),
            served.stored_resource(),
            scope(target.namespace),
        );
        let all = scope.objects(index, &resource);
        let mut positions: Vec<usize> = Vec::new();
        for from in (start..all.len()).step_by(SELECTION_STEP) {
            let step = (from..all.len().min(from + SELECTION_STEP)).into_par_iter();
            (self.workers).install(|| positions.par_extend(step.filter(|at| matches(&all[*at]))));
            if positions.len() > limit {
                break;
            }
        }
        let objects: Vec<&Object> = positions.iter().take(limit).map(|at| &all[*at]).collect();
        let doubt = match (all.len(), objects.len()) {
            _ if start > 0 => None,
            // Every description asks for its object's events, and most objects have none.
            (1.., 0) if served.stored == kinds::EVENT => None,
            (_, selected) => absence::doubt_of_list(index, &resource, &scope, selected),
        };
        Ok(Page {
            next: positions.get(limit).copied(),
            warnings: doubt.into_iter().chain(doubt_of_fields(&objects)).collect(),
            objects,
        })
    }

    /// The workers never wait for the client, since they only make the text of each batch.
    fn write_all(
        &self,
        printer: &Printer<'_>,
        mut objects: &[&Object],
        separator: &str,
        out: &mut dyn Write,
        finish: impl Fn(Value, &Object) -> Value + Sync,
    ) -> io::Result<()> {
        let mut before = "";
        while !objects.is_empty() {
            let mut bytes = 0;
            let fitting = objects.iter().take_while(|object| {
                let (range, had_room) = (object.file_range(), bytes < BATCH_BYTES);
                bytes += range.end - range.start;
                had_room
            });
            let batch;
            (batch, objects) = objects.split_at(fitting.count());
            let text = |entry, object: &Object| serde_json::to_vec(&finish(entry, object));
            for text in self.workers.install(|| printer.entries(batch, text)) {
                out.write_all(std::mem::replace(&mut before, separator).as_bytes())?;
                out.write_all(&text?)?;
            }
        }
        Ok(())
    }
}

fn scope(namespace: Option<&str>) -> Scope {
    namespace.map_or(Scope::All, |name| Scope::Namespace(name.into()))
}

fn doubt_of_fields(objects: &[&Object]) -> Option<String> {
    let partial = objects.iter().find(|object| object.is_partial())?;
    Some(format!(
        "The input has {} only as `oc` printed them, so fields that it did not print are missing.",
        partial.kind().resource()
    ))
}
