//! The real archives.

use std::{env, fs};

use mgsift_archive::Input;

use crate::harness::read;

#[test]
#[ignore = "needs MGSIFT_CORPUS"]
fn real_archives_read_without_loss_and_agree_with_the_tar_crate() {
    let mut checked = 0;
    for entry in fs::read_dir(env::var_os("MGSIFT_CORPUS").unwrap()).unwrap() {
        let path = entry.unwrap().path();
        let file = fs::File::open(&path).unwrap();
        let decoded: Box<dyn std::io::Read> = match path.extension().and_then(|e| e.to_str()) {
            Some("gz") => Box::new(flate2::read::GzDecoder::new(file)),
            Some("xz") => Box::new(liblzma::read::XzDecoder::new(file)),
            _ => continue,
        };
        let seen = read(&Input::Path(path));
        assert_eq!(seen.damage(), [""; 0]);
        for member in tar::Archive::new(decoded).entries().unwrap() {
            let mut member = member.unwrap();
            let name = member
                .path()
                .unwrap()
                .to_string_lossy()
                .trim_start_matches("./")
                .to_owned();
            let mut content = Vec::new();
            std::io::copy(&mut member, &mut content).unwrap();
            if member.header().entry_type().is_file() && !content.starts_with(b"\x1f\x8b") {
                assert!(seen.content(&name) == content, "{name}");
                checked += 1;
            }
        }
    }
    assert!(checked > 0);
}
