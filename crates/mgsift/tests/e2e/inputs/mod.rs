//! Whatever a customer attaches: its forms, layouts, damage and limits.

mod attachments;
mod attribution;
mod damage;
mod forms;
mod gather;
mod layouts;
mod limits;
mod pastes;
mod proof;
mod properties;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod restart;
mod sosreports;
