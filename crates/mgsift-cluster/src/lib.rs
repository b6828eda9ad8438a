//! How a cluster's objects depend on each other, and how healthy each is.
