//! The contract with the visitor: threads, read-ahead, stopping and panics.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use mgsift_archive::{File, Input, Options, Origin, Visitor, Walk, walk};

use crate::build::*;
use crate::harness::{Files, bytes, files, options};

struct Each<F>(F);

impl<F: Fn(File<'_>) -> ControlFlow<()> + Sync> Visitor for Each<F> {
    fn wants(&self, _: &str) -> bool {
        true
    }

    fn visit(&self, file: File<'_>) -> ControlFlow<()> {
        self.0(file)
    }
}

fn each(
    input: &Input,
    options: &Options,
    visit: impl Fn(File<'_>) -> ControlFlow<()> + Sync,
) -> Walk {
    walk(input, options, &Each(visit)).unwrap()
}

fn lost(walk: &Walk) -> Vec<&str> {
    walk.damage
        .iter()
        .map(|damage| damage.path.as_str())
        .collect()
}

fn many(count: usize, size: usize) -> Files {
    (0..count)
        .map(|n| (n.to_string(), vec![b'x'; size]))
        .collect()
}

#[test]
fn files_carry_their_origin_and_size() {
    let archive = tar(&files([("a", log(9)), ("b", gzip(&log(9)))]));
    let seen = Mutex::new(Vec::new());
    for input in [
        bytes("dir/lone", log(9)),
        bytes("lone.gz", gzip(&log(9))),
        bytes("x", archive),
    ] {
        each(&input, &options(1), |file| {
            seen.lock()
                .unwrap()
                .push((file.path, file.origin, file.size_hint));
            Continue(())
        });
    }
    let expected = [
        ("lone".to_owned(), Origin::Lone, Some(9)),
        ("lone.gz".to_owned(), Origin::Lone, None),
        ("a".to_owned(), Origin::Member, Some(9)),
        ("b".to_owned(), Origin::Member, None),
    ];
    assert_eq!(seen.into_inner().unwrap(), expected);
}

#[test]
fn one_thread_means_the_calling_thread() {
    let caller = thread::current().id();
    let walk = each(&bytes("x", tar(&sample())), &options(1), |_| {
        assert_eq!(thread::current().id(), caller);
        Continue(())
    });
    assert_eq!(walk, Walk::default());
}

#[test]
fn a_slow_file_holds_up_no_other_even_in_a_nested_archive() {
    let inner = files([("waits", noise(2 << 20, 1)), ("signals", log(9))]);
    let nested = tar(&files([("in", gzip(&tar(&inner)))]));
    for archive in [tar(&inner), nested] {
        let (sender, receiver) = mpsc::channel();
        let receiver = Mutex::new(receiver);
        let walk = each(&bytes("x", archive), &options(2), |file| {
            if file.path.ends_with("waits") {
                receiver
                    .lock()
                    .unwrap()
                    .recv_timeout(Duration::from_secs(60))
                    .unwrap();
            } else {
                sender.send(()).unwrap();
            }
            Continue(())
        });
        assert_eq!(walk, Walk::default());
    }
}

#[test]
fn the_reader_stays_within_12_mib_of_the_visitors() {
    for members in [many(1, 40 << 20), many(400, 100 << 10)] {
        let options = options(2);
        let consumed = AtomicUsize::new(0);
        let walk = each(&bytes("x", tar(&members)), &options, |file| {
            while let length @ 1.. = file.reader.fill_buf().unwrap().len() {
                let done = consumed.fetch_add(length, Relaxed) as u64;
                // The pause gives a reader without a bound the time to run away.
                thread::sleep(Duration::from_micros(500));
                let done = done.max(consumed.load(Relaxed) as u64);
                assert!(options.progress.bytes() < done + (12 << 20));
                file.reader.consume(length);
            }
            Continue(())
        });
        assert_eq!(walk, Walk::default());
    }
}

#[test]
fn break_ends_the_walk() {
    for (threads, members) in [
        (1, many(400, 100 << 10)),
        (3, many(400, 100 << 10)),
        (3, many(1, 40 << 20)),
    ] {
        let options = options(threads);
        let visits = AtomicUsize::new(0);
        let walk = each(&bytes("x", tar(&members)), &options, |_| {
            visits.fetch_add(1, Relaxed);
            Break(())
        });
        assert!(walk.stopped && walk.damage.is_empty(), "{walk:?}");
        assert!(visits.into_inner() <= threads);
        assert!(options.progress.bytes() < 13 << 20);
    }
}

#[test]
fn a_panic_loses_only_its_file() {
    let archive = tar(&files([
        ("bad", log(9)),
        ("bad-large", log(900_000)),
        ("good", log(9)),
    ]));
    for threads in [1, 3] {
        let survivors = AtomicUsize::new(0);
        let walk = each(&bytes("x", archive.clone()), &options(threads), |file| {
            assert_eq!(file.path, "good", "planted");
            survivors.fetch_add(1, Relaxed);
            Continue(())
        });
        assert_eq!(lost(&walk), ["bad", "bad-large"]);
        assert!(walk.damage[0].message.contains("planted"));
        assert_eq!(survivors.into_inner(), 1);
    }
}

#[test]
fn damage_beyond_what_the_visitor_reads_is_still_reported() {
    let content = noise(900_000, 1);
    let packed = flipped(gzip(&content), 800_000);
    let plain = files([("m", content)]);
    let cases = [
        (bytes("m", packed.clone()), vec!["m"]),
        (bytes("x", tar(&files([("m", packed)]))), vec!["m"]),
        (
            bytes("x", flipped(zip(&plain, stored()), 800_000)),
            vec!["m"],
        ),
        (bytes("x", tar(&plain)[..800_000].to_vec()), vec!["m", "x"]),
    ];
    for (input, expected) in cases {
        for threads in [1, 3] {
            assert_eq!(
                lost(&each(&input, &options(threads), |_| Continue(()))),
                expected
            );
        }
    }
}
