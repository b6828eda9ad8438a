//! Reads what `oc` printed to a terminal into partial objects, proofs of absence and container logs.
//!
//! [`section`] cuts a file at its prompts, and [`output`] tells apart what each command printed.
//! The tables in [`forms`] turn each row and description into a [`view`] of an object. Once every
//! file is read, the views get their [`namespaces`], one [`clock`] and their [`owners`], and the
//! [`logs`] get their containers.

mod clock;
mod columns;
mod command;
mod description;
mod entry;
mod field;
mod forms;
mod logs;
mod namespaces;
mod output;
mod owners;
mod partial;
mod resources;
mod screen;
mod section;
mod table;
mod view;

use std::collections::BTreeMap;
use std::ops::Range;

use command::{Command, Verb};
use logs::LogText;
use namespaces::Scope;
use section::Section;
use view::{Aside, Origin, View};

use crate::{Kind, LogOrigin, Object, Reach};

pub(crate) use partial::Partial;
pub(crate) use screen::Screen;

/// A range of one of the files, which are numbered in the order in which they were added.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub(crate) file: usize,
    pub(crate) range: Range<usize>,
}

/// A whole listing, or the answer that one object was not found.
pub(crate) struct Absence {
    pub(crate) kind: Kind,
    /// `None` for the whole cluster.
    pub(crate) namespace: Option<String>,
    pub(crate) name: Option<String>,
    pub(crate) place: Place,
}

/// What the files of all inputs have shown so far.
#[derive(Default)]
pub(crate) struct Transcript<'a> {
    screens: Vec<&'a Screen>,
    scopes: Vec<Scope>,
    views: Vec<View<'a>>,
    /// Each with the scope that names its namespace, unless it holds for all.
    absences: Vec<(Absence, Option<usize>)>,
    logs: Vec<LogText<'a>>,
    documents: Vec<(Origin, &'a str)>,
    read: Vec<Place>,
    unread: Vec<Place>,
}

impl<'a> Transcript<'a> {
    /// Whether a file holds anything that is read here, other than a log or a bare document.
    pub(crate) fn recognises(path: &str, text: &str) -> bool {
        let screen = Screen::new(text);
        let mut transcript = Transcript::default();
        transcript.read_sections(path, &screen);
        let commands = transcript
            .scopes
            .iter()
            .any(|scope| scope.is_named || scope.is_current);
        !transcript.views.is_empty()
            || !transcript.absences.is_empty()
            || (commands && !transcript.documents.is_empty())
    }

    /// Adds a file. One with no more than a log may be named for its pod.
    pub(crate) fn add(&mut self, path: &'a str, screen: &'a Screen) {
        let (file, views) = (self.screens.len(), self.views.len());
        let (logs, documents, absences) =
            (self.logs.len(), self.documents.len(), self.absences.len());
        self.read_sections(path, screen);
        let before = (views, logs, documents, absences);
        if before
            == (
                self.views.len(),
                self.logs.len(),
                self.documents.len(),
                self.absences.len(),
            )
        {
            self.unread.retain(|place| place.file != file);
            let origin = self.new_origin(path, Scope::default());
            let command = Command::default();
            let (_, logs) = logs::divide(path, &command, &screen.text, origin);
            self.logs.extend(logs);
        }
    }

    fn read_sections(&mut self, path: &'a str, screen: &'a Screen) {
        self.screens.push(screen);
        let mut scopes: BTreeMap<&str, Origin> = BTreeMap::new();
        for section in section::split(&screen.text) {
            let command = &section.command;
            if command.verb == Verb::Project && !command.words.is_empty() {
                scopes.remove("");
            }
            let announced = section
                .output
                .split("roject \"")
                .nth(1)
                .and_then(|it| it.split('"').next());
            let announced = announced
                .filter(|_| command.verb == Verb::Project && !section.output.contains("rror"));
            let named = command.namespace.filter(|name| !name.contains('$'));
            let scope = Scope {
                namespace: named.map(Into::into),
                is_named: command.namespace.is_some() && command.verb != Verb::Project,
                is_current: command.namespace.is_none() || command.verb == Verb::Project,
                path: String::new(),
            };
            let key = command
                .namespace
                .filter(|_| command.verb != Verb::Project)
                .unwrap_or_default();
            let is_bare = command.verb == Verb::Other
                || (command.verb == Verb::Logs
                    && command.words.is_empty()
                    && command.selector.is_none());
            let origin = match scopes.get(key) {
                _ if is_bare || command.all_namespaces => self.new_origin(path, Scope::default()),
                Some(origin) => *origin,
                None => *scopes.entry(key).or_insert(self.new_origin(path, scope)),
            };
            let chosen = command
                .words
                .first()
                .copied()
                .filter(|_| command.verb == Verb::Project && section.output.trim().is_empty());
            if let Some(namespace) = announced.or(chosen) {
                self.scopes[origin.scope].namespace = Some(namespace.into());
            } else {
                self.read_section(path, &section, origin);
            }
        }
    }

    fn new_origin(&mut self, path: &str, scope: Scope) -> Origin {
        let path = path.into();
        self.scopes.push(Scope { path, ..scope });
        Origin {
            file: self.screens.len() - 1,
            scope: self.scopes.len() - 1,
        }
    }

    fn read_section(&mut self, path: &'a str, section: &Section<'a>, origin: Origin) {
        let (command, mut text) = (&section.command, section.output);
        if command.verb == Verb::Logs {
            let logs;
            (text, logs) = logs::divide(section.prompt.unwrap_or_default(), command, text, origin);
            self.logs.extend(logs);
        }
        let mut parts = output::divide(text, command, path, origin);
        if command.verb == Verb::Logs {
            // The rest of what the client says of a log, the pod's status says too.
            parts.unread.retain(|line| {
                line.starts_with("Error from server") && !line.contains("(BadRequest)")
            });
        }
        if let Some(namespace) = parts.namespace.filter(|_| !command.all_namespaces) {
            self.scopes[origin.scope]
                .namespace
                .get_or_insert_with(|| namespace.into());
        }
        if command.lists_all() && parts.has_listing && !parts.is_cut {
            for kind in command.resources().into_iter().flat_map(resources::listed) {
                let table = parts
                    .tables
                    .iter()
                    .find(|table| table.0 == *kind)
                    .map(|it| it.1);
                let answer = parts
                    .read
                    .last()
                    .filter(|_| parts.tables.is_empty())
                    .copied();
                let at = table
                    .or(answer)
                    .or(section.prompt.map(section::without_leftovers))
                    .unwrap_or(text);
                let scope = (!command.all_namespaces).then_some(origin.scope);
                self.add_absence(kind.clone(), None, at.trim(), origin.file, scope);
            }
        }
        // Without a command, the tables of one file may each be from another namespace.
        let mut own = origin;
        for aside in parts.asides {
            match aside {
                Aside::View(mut view) => {
                    let opens_table = |table: &(Kind, &str)| {
                        table
                            .1
                            .lines()
                            .nth(1)
                            .is_some_and(|row| screen::range_in(row, view.at).is_some())
                    };
                    if section.prompt.is_none()
                        && (view.is_whole || parts.tables.iter().any(opens_table))
                    {
                        own = self.new_origin(path, Scope::default());
                    }
                    if let Some(namespace) = view
                        .namespace
                        .as_ref()
                        .filter(|it| view.is_whole && !it.is_empty() && section.prompt.is_none())
                    {
                        self.scopes[own.scope].namespace = Some(namespace.clone());
                    }
                    view.origin = own;
                    self.views.push(view);
                }
                Aside::Absent { kind, name, at } => {
                    self.add_absence(kind, Some(name.into()), at, origin.file, Some(own.scope));
                }
            }
        }
        self.documents
            .extend(parts.documents.iter().map(|text| (origin, *text)));
        let prompt = section.prompt.map(section::without_leftovers);
        let prompts = [prompt, prompt.filter(|_| !parts.unread.is_empty())];
        let prompts = prompts.map(|it| it.filter(|_| command.verb != Verb::Other));
        let lists = [
            (&mut self.read, parts.read),
            (&mut self.unread, parts.unread),
        ];
        for ((places, lines), prompt) in lists.into_iter().zip(prompts) {
            let spans = prompt
                .into_iter()
                .chain(lines)
                .filter_map(|it| self.screens[origin.file].span(it));
            places.extend(spans.map(|range| Place {
                file: origin.file,
                range,
            }));
        }
    }

    fn add_absence(
        &mut self,
        kind: Kind,
        name: Option<String>,
        at: &str,
        file: usize,
        scope: Option<usize>,
    ) {
        let scope = scope.filter(|_| kind.reach() != Some(Reach::Cluster));
        if let Some(place) = self.place(file, at) {
            let namespace = None;
            self.absences.push((
                Absence {
                    kind,
                    namespace,
                    name,
                    place,
                },
                scope,
            ));
        }
    }

    fn place(&self, file: usize, slice: &str) -> Option<Place> {
        let range = self.screens[file].span(slice)?;
        Some(Place { file, range })
    }

    /// Hands each YAML or JSON document to `load`, which returns the namespace of its objects, or
    /// `None` if it could not read it all.
    pub(crate) fn load_documents(&mut self, mut load: impl FnMut(&Place) -> Option<String>) {
        for (origin, text) in std::mem::take(&mut self.documents) {
            let Some(place) = self.place(origin.file, text) else {
                continue;
            };
            match load(&place) {
                Some(namespace) if namespace.is_empty() => {}
                Some(namespace) => {
                    self.scopes[origin.scope].namespace.get_or_insert(namespace);
                }
                None => {
                    let is_own = |it: &Place| {
                        it.file == place.file
                            && it.range.end <= place.range.start
                            && place.range.start - it.range.end <= 2
                    };
                    self.absences.retain(|it| !is_own(&it.0.place));
                    self.unread.push(place);
                }
            }
        }
    }

    /// The parts of the files that objects and proofs were read from.
    pub(crate) fn read(&self) -> &[Place] {
        &self.read
    }

    /// The container of each log, if it has one. Any other text is a loose log.
    pub(crate) fn logs(&self, objects: &[&Object]) -> Vec<(Place, LogOrigin)> {
        let attributed = self.logs.iter().filter_map(|log| {
            let scope = &self.scopes[log.origin.scope];
            let namespace = scope
                .namespace
                .as_deref()
                .filter(|_| scope.is_named || scope.is_current);
            let origin = logs::origin(log, namespace, objects).unwrap_or(LogOrigin::Loose);
            Some((self.place(log.origin.file, log.text)?, origin))
        });
        let unread = self
            .unread
            .iter()
            .map(|place| (place.clone(), LogOrigin::Loose));
        attributed.chain(unread).collect()
    }
}
