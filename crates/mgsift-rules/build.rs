//! `include_dir!` cannot tell cargo that a rule was added, so this does.

fn main() {
    println!("cargo::rerun-if-changed=packs");
}
