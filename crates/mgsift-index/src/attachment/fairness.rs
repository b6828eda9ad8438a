//! The tables of an API server's `/debug/api_priority_and_fairness`. Releases add columns, so they
//! are found by their headings.

use super::{Attachment, Snippet};

pub struct PriorityLevel<'a> {
    pub line: Snippet<'a>,
    pub name: &'a str,
    pub waiting: u64,
    /// Since the server started. Early releases count none.
    pub dispatched: u64,
    /// Since the server started, because a queue was full or the wait too long.
    pub rejected: u64,
}

pub struct ApiRequest<'a> {
    pub line: Snippet<'a>,
    pub level: &'a str,
    pub flow_schema: &'a str,
    /// The user or the namespace that the schema tells flows apart by. It may be empty.
    pub flow: &'a str,
    /// False once it is being served.
    pub is_waiting: bool,
}

struct Row<'a> {
    line: Snippet<'a>,
    headings: &'a str,
}

impl Attachment {
    pub fn priority_levels(&self) -> impl Iterator<Item = PriorityLevel<'_>> {
        self.rows().map(|row| PriorityLevel {
            line: row.line,
            name: row.cell("PriorityLevelName"),
            waiting: row.count("WaitingRequests"),
            dispatched: row.count("DispatchedRequests"),
            rejected: row.count("RejectedRequests"),
        })
    }

    pub fn api_requests(&self) -> impl Iterator<Item = ApiRequest<'_>> {
        self.rows().map(|row| ApiRequest {
            line: row.line,
            level: row.cell("PriorityLevelName"),
            flow_schema: row.cell("FlowSchemaName"),
            // The server spells it so.
            flow: row.cell("FlowDistingsher"),
            is_waiting: row.cell("RequestIndexInQueue").parse::<u64>().is_ok(),
        })
    }

    fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let mut lines = self.lines().filter(|line| !line.text.is_empty());
        let headings = lines.next().map_or("", |line| line.text);
        lines.map(move |line| Row { line, headings })
    }
}

impl<'a> Row<'a> {
    fn cell(&self, heading: &str) -> &'a str {
        let mut cells = self.headings.split(',').zip(self.line.text.split(','));
        let found = cells.find(|(own, _)| own.trim() == heading);
        found.map_or("", |(_, cell)| cell.trim())
    }

    fn count(&self, heading: &str) -> u64 {
        self.cell(heading).parse().unwrap_or(0)
    }
}
