//! What `oc` printed to a terminal, read as objects.

mod fidelity;
#[cfg(all(unix, feature = "servers"))]
mod oc;
#[cfg(all(unix, feature = "servers"))]
mod planted;
#[cfg(all(unix, feature = "servers"))]
mod real_oc;
mod sessions;
#[cfg(all(unix, feature = "servers"))]
mod styles;

use mgsift_archive::Input;
use mgsift_index::{Index, Needs, Options, Watch};

fn load(input: Input) -> Index {
    // Logs are read only if something is watched.
    let needs = Needs::default().every_kind().watch(&Watch::new("error"));
    mgsift_index::load(&[input], needs, &Options::default()).expect("an input that is read")
}

fn load_text(bytes: impl Into<Vec<u8>>) -> Index {
    let (name, bytes) = ("session.txt".into(), bytes.into());
    load(Input::Bytes { name, bytes })
}
