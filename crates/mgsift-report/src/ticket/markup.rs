//! What a ticket needs from a markup language.

use crate::view::prose::{self, Piece};

/// `words`, `code` and `block` escape printable text. The others take what those return.
pub(crate) trait Markup {
    fn words(&self, text: &str) -> String;
    fn code(&self, text: &str) -> String;
    /// Preformatted lines, ending in a blank line.
    fn block(&self, lines: &[String]) -> String;

    fn strong(&self, inline: &str) -> String;
    /// A heading of level 1 to 3, ending in a blank line.
    fn heading(&self, level: usize, inline: &str) -> String;
    /// One line of a list, at a depth from 1.
    fn item(&self, depth: usize, inline: &str) -> String;

    /// Any text, escaped, and cut to `room` columns.
    fn prose(&self, text: &str, room: usize) -> String {
        let pieces = prose::pieces(text, room);
        let mut inline = String::new();
        for piece in &pieces {
            let marked = match piece {
                Piece::Words(words) => self.words(words),
                Piece::Code(code) => self.code(code),
            };
            // Delimiters that touched would merge and end the code early.
            if inline.ends_with(['`', '}']) && marked.starts_with(['`', '{']) {
                inline.push(' ');
            }
            inline.push_str(&marked);
        }
        inline
    }

    /// A title, escaped, and cut in its middle to `room` columns.
    fn title(&self, text: &str, room: usize) -> String {
        self.prose(&prose::title(text, room), room)
    }

    /// Any text as code, cut to `room` columns.
    fn name(&self, text: &str, room: usize) -> String {
        self.code(&prose::line(text, room))
    }
}
