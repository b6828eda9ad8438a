//! Reads a file whose path does not say what it is.

use std::ops::ControlFlow;
use std::sync::Arc;

use mgsift_archive::{File, Origin};
use mgsift_document::Text;

use super::Harvest;
use super::reader::Reader;
use super::sniff::{self, Content};
use crate::layout::{Expected, dump};
use crate::{Layout, LogOrigin, ProblemKind, Source};

/// Anything larger is no paste, so it is not kept to be read again as text.
const LARGEST_PASTE: usize = 16 << 20;

impl Reader<'_> {
    pub(super) fn unplaced(
        &self,
        source: Source,
        file: &mut File<'_>,
        harvest: &mut Harvest,
    ) -> ControlFlow<()> {
        let content = sniff::content(&file.path, file.reader.fill_buf().unwrap_or_default());
        let chosen = file.origin == Origin::Lone
            || file.path.ends_with(".log")
            || file.path.ends_with(".txt");
        match content {
            Content::Binary => {}
            Content::Other if !chosen => {}
            Content::Other | Content::Log | Content::Prose => {
                self.log(source, LogOrigin::Loose, file.reader, harvest);
                harvest.texts_seen = u64::from(content != Content::Other || has_matches(harvest));
            }
            Content::InstallerLog => {
                harvest.layouts.insert(Layout::InstallerLog);
                self.log(source, LogOrigin::Installer, file.reader, harvest);
            }
            Content::Structured | Content::Mixed => {
                let mut bytes = self.budget.read(file.reader, file.size_hint)?;
                self.dumped_logs(&source, &mut bytes, harvest);
                let pasted = (chosen || content == Content::Mixed) && bytes.len() <= LARGEST_PASTE;
                let original = pasted.then(|| bytes.clone());
                let expected = Expected::by_name(&file.path);
                self.object_file(
                    &source,
                    &Arc::new(Text::decode(bytes).of(&source)),
                    &expected,
                )
                .harvest(harvest);
                if harvest.data_seen > 0 {
                    harvest.layouts.insert(Layout::Resources);
                }
                let surrounded = content == Content::Mixed && !harvest.problems.is_empty();
                if let Some(original) = original.filter(|_| harvest.data_seen == 0 || surrounded) {
                    self.reread_as_text(source, &original, surrounded, harvest);
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// A fragment of an object, or the text around one, may still quote an error.
    fn reread_as_text(
        &self,
        source: Source,
        mut bytes: &[u8],
        surrounded: bool,
        harvest: &mut Harvest,
    ) {
        if surrounded {
            // Prose is no valid YAML, but nothing is lost when all of it is searched.
            harvest.problems.truncate(1);
            for problem in &mut harvest.problems {
                problem.message = format!(
                    "searched as text, since not all of it is YAML or JSON ({})",
                    problem.message
                );
                problem.kind = ProblemKind::Notice;
            }
        }
        self.log(source, LogOrigin::Loose, &mut bytes, harvest);
        harvest.texts_seen = u64::from(surrounded || has_matches(harvest));
    }

    /// Scans the logs of a `cluster-info dump` that went to one stream, and blanks them out.
    fn dumped_logs(&self, source: &Source, bytes: &mut [u8], harvest: &mut Harvest) {
        for section in dump::sections(bytes) {
            let dump::Section {
                origin,
                lines_before,
                log,
                whole,
            } = section;
            let known = harvest.logs.len();
            self.log(source.clone(), origin, &mut &bytes[log.clone()], harvest);
            for added in &mut harvest.logs[known..] {
                added.scan.shift(log.start as u64, lines_before);
            }
            bytes[whole]
                .iter_mut()
                .filter(|byte| **byte != b'\n')
                .for_each(|byte| *byte = b' ');
            harvest.layouts.insert(Layout::ClusterInfoDump);
        }
    }
}

fn has_matches(harvest: &Harvest) -> bool {
    harvest.logs.iter().any(|log| !log.scan.tallies.is_empty())
}
