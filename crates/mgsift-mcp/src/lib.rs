//! The Model Context Protocol server of mgsift.
