//! A read-only Kubernetes API over an archive, for mgsift.
