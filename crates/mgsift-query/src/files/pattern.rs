//! Paths as people give them: without the directories that wrap a gather, and perhaps with stars.

use mgsift_index::Glob;

pub(super) struct Pattern {
    pub(super) text: String,
    globs: Vec<Glob>,
}

/// Where a pattern stands in a path.
pub(super) struct Match<'p> {
    /// How many directories come before it. The shallowest match is the one that was meant.
    pub(super) depth: usize,
    /// What is below that. It is empty for the file itself.
    pub(super) below: &'p str,
}

impl Pattern {
    pub(super) fn new(text: &str) -> Self {
        let segments = text.split('/').filter(|it| !matches!(*it, "" | "."));
        Self {
            text: text.into(),
            globs: segments.map(|it| Glob::new(bare(it))).collect(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.globs.is_empty()
    }

    pub(super) fn has_star(&self) -> bool {
        self.text.contains('*')
    }

    /// Every match, the shallowest first.
    pub(super) fn matches<'p>(&self, path: &'p str) -> impl Iterator<Item = Match<'p>> {
        let starts = [0]
            .into_iter()
            .chain(path.match_indices('/').map(|(at, _)| at + 1));
        starts.enumerate().filter_map(move |(depth, start)| {
            let mut segments = path[start..].split('/');
            let mut end = start;
            for glob in &self.globs {
                end += segments.next().filter(|it| glob.matches(bare(it)))?.len() + 1;
            }
            Some(Match {
                depth,
                below: path.get(end..).unwrap_or_default(),
            })
        })
    }
}

/// A shell makes the `!` that enters an archive hard to type, so it may be left out.
fn bare(segment: &str) -> &str {
    segment.strip_suffix('!').unwrap_or(segment)
}
