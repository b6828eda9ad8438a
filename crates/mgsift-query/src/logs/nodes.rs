//! The journals of several nodes, chosen and filtered as by `oc adm node-logs`.

use mgsift_cluster::nodes::{has_role, is_master};
use mgsift_index::{Index, Object, kinds};
use regex::Regex;

use super::{Error, Journal, Line, Logs, Request, Subject};
use crate::Moment;
use crate::selectors::LabelSelector;

#[derive(Debug)]
pub struct NodeLogs {
    pub nodes: Nodes,
    /// Empty for every unit.
    pub units: Vec<String>,
    pub since: Option<Moment>,
    pub until: Option<Moment>,
    /// It is tried on the masked line.
    pub pattern: Option<Regex>,
    /// How many last lines to keep of each node.
    pub tail: Option<usize>,
}

#[derive(Debug)]
pub enum Nodes {
    All,
    Named(Vec<String>),
    Role(String),
    Labels(LabelSelector),
}

impl NodeLogs {
    /// The lines to read, which [`Self::narrow`] then takes.
    pub fn request(&self) -> Request {
        let node = match &self.nodes {
            Nodes::Named(names) if names.len() == 1 => names.first().cloned(),
            _ => None,
        };
        let is_unfiltered = node.is_some() && self.until.is_none() && self.pattern.is_none();
        let units = self.units.clone();
        Request {
            subject: Subject::Journal(Journal { node, units }),
            tail: self.tail.filter(|_| is_unfiltered),
            since: self.since,
        }
    }

    pub fn narrow(&self, index: &Index, mut logs: Logs) -> Result<Logs, Error> {
        let now = index.clock().map(|clock| clock.now);
        let until = self.until.map(|until| until.resolve(now)).transpose()?;
        let mut hosts = Vec::from_iter(logs.lines.iter().map(|line| host(line).to_owned()));
        hosts.sort();
        hosts.dedup();
        if let Some(names) = self.names(index)? {
            let is_same = |node: &str, host: &str| Journal::is_same_host(node, host);
            let silent = (names.iter()).filter(|node| !hosts.iter().any(|it| is_same(node, it)));
            // A window may have emptied a journal that was collected.
            let lack = |node| match self.since {
                Some(_) => format!("The input has no such line of {node}."),
                None => format!("No such journal of {node} was collected."),
            };
            let lacks: Vec<String> = silent.map(lack).collect();
            if lacks.len() == names.len() && self.since.is_none() {
                return Err(Error::NotFound(lacks.join("\n")));
            }
            logs.notes.extend(lacks);
            hosts.retain(|host| names.iter().any(|node| is_same(node, host)));
        }
        let mut room = vec![self.tail.unwrap_or(usize::MAX); hosts.len()];
        let had_lines = !logs.lines.is_empty();
        let newest_first = logs.lines.into_iter().rev().filter(|line| {
            let is_wanted = until.zip(line.time).is_none_or(|(end, time)| time <= end)
                && (self.pattern.as_ref()).is_none_or(|pattern| pattern.is_match(&line.text));
            let position = hosts.binary_search_by(|it| it.as_str().cmp(host(line)));
            let room = position.ok().filter(|_| is_wanted).map(|it| &mut room[it]);
            room.filter(|room| **room > 0)
                .map(|room| *room -= 1)
                .is_some()
        });
        logs.lines = newest_first.collect();
        logs.lines.reverse();
        if had_lines && logs.lines.is_empty() {
            logs.notes.push("No collected line matches.".into());
        }
        Ok(logs)
    }

    /// `None` is every node.
    fn names(&self, index: &Index) -> Result<Option<Vec<String>>, Error> {
        let nodes = index.objects(&kinds::NODE);
        let is_meant = |node: &&Object| match &self.nodes {
            Nodes::Role(role) if matches!(role.as_str(), "master" | "control-plane") => {
                is_master(node)
            }
            Nodes::Role(role) => has_role(node, role),
            Nodes::Labels(selector) => selector.matches(node),
            Nodes::All | Nodes::Named(_) => true,
        };
        let names = match &self.nodes {
            Nodes::All => return Ok(None),
            Nodes::Named(names) => names.clone(),
            _ => Vec::from_iter(nodes.iter().filter(is_meant).map(|it| it.name().to_owned())),
        };
        match (names.is_empty(), nodes.len()) {
            (false, _) => Ok(Some(names)),
            (true, 0) => Err(Error::NotFound(
                "The nodes were not collected, so name one, or leave out the role and the labels."
                    .into(),
            )),
            (true, count) => Err(Error::NotFound(format!(
                "No node matches, of {count} collected."
            ))),
        }
    }
}

fn host(line: &Line) -> &str {
    line.source.split('/').nth(1).unwrap_or_default()
}
