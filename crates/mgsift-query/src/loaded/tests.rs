use std::io::{BufRead, Read};
use std::sync::Mutex;

use mgsift_index::LogOrigin;

use super::spool::BLOCK_BYTES;
use super::*;

const AUDIT_EVENT: &str = r#"{"kind":"Event","apiVersion":"audit.k8s.io/v1","level":"Metadata","auditID":"1","stage":"ResponseComplete","requestURI":"/api/v1/nodes","verb":"list","user":{"username":"alice"},"responseStatus":{"code":200},"requestReceivedTimestamp":"2024-10-24T14:42:00.000000Z","stageTimestamp":"2024-10-24T14:42:00.100000Z"}"#;

fn gather() -> [Input; 1] {
    let log = |pod: &str, bytes: usize| {
        let lines = (0..).flat_map(|it| format!("2024-10-24T14:42:00Z {pod} {it}\n").into_bytes());
        let path = format!("namespaces/shop/pods/{pod}/app/app/logs/current.log");
        (path, lines.take(bytes).collect())
    };
    let file = |path: &str, text: &str| (path.to_owned(), text.as_bytes().to_vec());
    let files = vec![
        log("empty", 0),
        log("small", 100),
        log("exact", BLOCK_BYTES),
        log("large", 3 * BLOCK_BYTES + 5),
        file("nodes/worker-0/lscpu", "Architecture: x86_64\n"),
        file("audit_logs/kube-apiserver/master-0-audit.log", AUDIT_EVENT),
    ];
    let name = "gather".into();
    [Input::Files { name, files }]
}

/// Wants the files whose path has a word, and notes all that it is told.
struct Witness(&'static str, Mutex<Vec<(String, Vec<u8>)>>);

impl Witness {
    fn of(word: &'static str, events: impl FnOnce(&Self)) -> Vec<(String, Vec<u8>)> {
        let witness = Self(word, Mutex::default());
        events(&witness);
        let mut seen = witness.1.into_inner().unwrap();
        seen.sort();
        seen.dedup();
        seen
    }

    fn note(&self, what: String, file: &mut dyn BufRead) {
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).unwrap();
        self.1.lock().unwrap().push((what, bytes));
    }
}

impl LogReader for Witness {
    fn wants(&self, source: &Source, _: &LogOrigin) -> bool {
        self.note(format!("offer {}", source.path), &mut io::empty());
        source.path.contains(self.0)
    }

    fn read(&self, source: &Source, origin: &LogOrigin, log: &mut dyn BufRead) {
        self.note(format!("log {} {origin:?}", source.path), log);
    }

    fn wants_other(&self, source: &Source) -> bool {
        source.path.contains(self.0)
    }

    fn read_other(&self, source: &Source, file: &mut dyn BufRead) {
        self.note(format!("other {}", source.path), file);
    }

    fn requests(&self, entries: &[Entry<'_>]) {
        for entry in entries {
            self.note("request".into(), &mut entry.request.verb.as_bytes());
        }
    }
}

fn loaded() -> Loaded {
    let needs = Needs::default().audit(Interest::Diagnosis);
    Loaded::new(&gather(), needs, &Options::default(), Kept::Everything).unwrap()
}

#[test]
fn many_readers_at_once_each_get_what_loading_would_give_them() {
    let loaded = &loaded();
    std::thread::scope(|scope| {
        for (word, events) in [("", 9), ("large", 5), ("lscpu", 5), ("nothing", 4)] {
            scope.spawn(move || {
                let streamed = Witness::of(word, |witness| {
                    let (needs, options) = (Needs::default(), Options::default());
                    mgsift_index::load_with(&gather(), needs, &options, witness).unwrap();
                });
                let replayed = Witness::of(word, |witness| loaded.replay(witness).unwrap());
                assert!(replayed == streamed, "{word}");
                assert_eq!(replayed.len(), events, "{word}");
            });
        }
    });
}

#[test]
fn audit_logs_are_heard_again_after_a_diagnosis_has_read_them() {
    let heard = Witness::of("", |witness| {
        loaded().replay_audit(Interest::Requests, witness).unwrap();
    });
    assert_eq!(heard, [("request".into(), b"list".to_vec())]);
}

#[test]
fn each_log_of_the_index_opens_whole() {
    let loaded = loaded();
    let length = |log| {
        let mut file = loaded.open(log).unwrap();
        file.read_to_end(&mut Vec::new()).unwrap()
    };
    let lengths: Vec<usize> = loaded.index().logs().iter().map(length).collect();
    assert_eq!(lengths, [BLOCK_BYTES, 3 * BLOCK_BYTES + 5, 100]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_that_says_what_to_do() {
    let full = std::fs::File::options().write(true).open("/dev/full");
    let (spool, options) = (Spool::in_file(full.unwrap()), Options::default());
    let result = Loaded::with_spool(spool, &gather(), Needs::default(), &options, Kept::Logs);
    let message = result.err().unwrap().to_string();
    assert!(
        message.contains("No space left") && message.contains("set TMPDIR"),
        "{message}"
    );
}
