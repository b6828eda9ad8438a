//! Seeded properties of whole runs.

use std::io::Read;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use super::gather::*;
use crate::support::{command, root, run};

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    }
}

pub(super) fn lab(name: &str) -> Gather {
    let file = std::fs::File::open(root().join("testdata/lab").join(name)).expect("a lab archive");
    let mut archive = tar::Archive::new(flate2::read::GzDecoder::new(file));
    let entries = archive
        .entries()
        .expect("a tar")
        .map(|entry| entry.expect("a member"));
    let files = entries
        .filter(|entry| entry.header().entry_type().is_file())
        .map(|mut entry| {
            let mut content = Vec::new();
            entry.read_to_end(&mut content).expect("its content");
            (
                String::from_utf8_lossy(&entry.path_bytes()).into_owned(),
                content,
            )
        });
    Gather(files.collect())
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Exit code 0 is allowed only if the damage changed nothing, as in a zip's padding or a gzip's time.
    #[test]
    fn damage_never_gets_a_clean_bill(zipped: bool, cut: bool, at: Index, flipped in 1..=u8::MAX) {
        let mut bytes = if zipped { Gather::faulty().zip() } else { Gather::faulty().tgz() };
        let at = at.index(bytes.len());
        let clean = analyze(&bytes, &["--fail-on", "never"]);
        if cut { bytes.truncate(at) } else { bytes[at] ^= flipped }
        let run = analyze(&bytes, &["--fail-on", "never"]);
        prop_assert!(!run.stderr.contains("internal error") && !run.stdout.contains("crashed"), "{run:?}");
        prop_assert!(matches!(run.code, 2 | 3) || (run.code == 0 && titles(&run) == titles(&clean)), "{run:?}");
    }

    #[test]
    fn a_list_cut_anywhere_is_a_loss(at: Index) {
        let whole = yaml(&list("Pod", pods()));
        let run = analyze(&Gather::faulty().with(PODS, &whole[..at.index(whole.len() - 1)]).tar(), &["--fail-on", "never"]);
        prop_assert_eq!(run.code, 3, "{:?}", run);
    }
}

/// The names that `get` lists, and whether it warns of a loss.
fn config_maps(archive: &[u8]) -> (String, bool) {
    let arguments = ["get", "configmaps", "-A", "-oname", "--from", "-"];
    let run = run(command().args(arguments), archive);
    (
        run.stdout,
        run.stderr.contains("warning: ") || run.code == 2,
    )
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn damage_to_a_healthy_archive_is_no_fault_and_no_silent_loss(zipped: bool, cut: bool, at: Index, bit in 0..8_u8) {
        static FORMS: LazyLock<[(Vec<u8>, String); 2]> = LazyLock::new(|| {
            let mut healthy = lab("healthy.tar.gz");
            healthy.0.retain(|(path, _)| !path.contains("rbac.authorization") && !path.contains("discovery"));
            [healthy.tgz(), healthy.zip()].map(|bytes| (bytes.clone(), config_maps(&bytes).0))
        });
        let (mut bytes, whole) = FORMS[usize::from(zipped)].clone();
        prop_assert!(whole.contains("extension-apiserver-authentication"));
        let at = at.index(bytes.len());
        if cut { bytes.truncate(at) } else { bytes[at] ^= 1_u8 << bit }
        let run = analyze(&bytes, &[]);
        prop_assert_ne!(run.code, 1, "{:?}", titles(&run));
        let (listed, warned) = config_maps(&bytes);
        prop_assert!(listed == whole || (warned && run.code != 0), "{listed}");
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn file_order_and_threads_change_no_byte(
        files in Just([lab("rbac-roles-deleted.tar.gz").0, Gather::faulty().0].concat()).prop_shuffle(),
        threads in 1..5_u8,
    ) {
        let mut sorted = files.clone();
        sorted.sort();
        let shuffled = analyze(&Gather(files).tar(), &["--threads", &threads.to_string()]);
        prop_assert_eq!(shuffled.code, 1);
        prop_assert_eq!(shuffled.stdout, Gather(sorted).analyze().stdout);
    }
}
