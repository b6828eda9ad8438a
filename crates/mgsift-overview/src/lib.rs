//! The state of a cluster at a glance, for mgsift.
