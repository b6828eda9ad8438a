//! Several objects in one subject.

use mgsift_engine::Object;
use mgsift_engine::wording::listed;

/// `Node a`, or `Nodes a and b`, for objects of one kind.
pub(crate) fn named<'a>(objects: impl IntoIterator<Item = &'a Object>) -> String {
    let objects = Vec::from_iter(objects);
    let kind = objects.first().map_or("", |first| first.kind().name());
    let plural = if objects.len() == 1 { "" } else { "s" };
    format!(
        "{kind}{plural} {}",
        listed(objects.iter().map(|it| it.name()), 2)
    )
}
