//! How a cluster's objects depend on each other, and how healthy each is.

mod health;

pub use health::{Health, HealthState, Meaning, Sign, health, is_one_off};
