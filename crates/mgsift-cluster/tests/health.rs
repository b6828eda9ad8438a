//! Each object in `testdata/health.yaml` has the health that its `expect` field states.

use std::path::Path;

use mgsift_archive::Input;
use mgsift_cluster::health;
use mgsift_index::{Needs, Options, load};

#[test]
fn each_object_has_its_expected_health() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testdata/health.yaml");
    let cases = std::fs::read_to_string(&path)
        .unwrap()
        .matches("\n  expect: ")
        .count();
    let needs = Needs::default().every_kind();
    let index = load(&[Input::Path(path)], needs, &Options::default()).unwrap();
    assert_eq!(index.all_objects().count(), cases);

    let mut wrong = Vec::new();
    for object in index.all_objects() {
        let health = health(object);
        let mut found = format!("{:?}", health.state);
        if let Some(sign) = health.signs.first() {
            let message = sign.message.map_or("", |message| message.str());
            let parts = [&sign.statement, sign.reason, message];
            found.extend(
                parts
                    .iter()
                    .filter(|it| !it.is_empty())
                    .map(|it| format!(" | {it}")),
            );
        }
        if found != object.at("expect").str() {
            wrong.push(format!("{object}: {found}"));
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}
