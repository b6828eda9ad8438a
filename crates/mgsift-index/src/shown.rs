//! Which fields of a partial object its text settles.

use std::collections::BTreeSet;

/// The key under which a partial object that was written as YAML lists the paths that it shows.
pub(crate) const KEY: &str = "shownFields";

/// Dotted paths without list positions. One that ends in `.*` stands for all that is below it too.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shown(pub(crate) BTreeSet<String>);

impl Shown {
    pub(crate) fn parse(paths: &str) -> Self {
        Self(paths.split_whitespace().map(Into::into).collect())
    }

    pub(crate) fn covers(&self, path: &str) -> bool {
        let steps = path.split('.').map(|step| step.trim_end_matches("[]"));
        let mut key = String::new();
        for step in steps.filter(|step| *step != "*" && step.parse::<usize>().is_err()) {
            key.push_str(step);
            key.push_str(".*");
            if self.0.contains(&key) {
                return true;
            }
            key.pop();
        }
        self.0.contains(key.trim_end_matches('.')) || self.0.contains("*")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_may_be_shown_without_all_fields_of_its_items() {
        let paths = ["spec.containers", "spec.containers.ports.*"];
        let shown = Shown(paths.map(String::from).into());
        for (path, covered) in [
            ("spec", false),
            ("spec.containers", true),
            ("spec.containers.0.ports", true),
            ("spec.containers[].ports[].name", true),
            ("spec.containers.*.ports", true),
            ("spec.containers.0.securityContext", false),
        ] {
            assert_eq!(shown.covers(path), covered, "{path}");
        }
    }
}
