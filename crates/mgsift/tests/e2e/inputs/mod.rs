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
mod sosreports;
