//! What `oc` printed to a terminal, read as objects.

mod api_server;
mod fidelity;
mod planted;
mod real_oc;
mod sessions;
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
