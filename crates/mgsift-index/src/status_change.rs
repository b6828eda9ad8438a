//! What an operator says of its conditions in an `OperatorStatusChanged` event.

use std::sync::{Arc, LazyLock};

use regex::Regex;

use crate::strings::Strings;

static TRANSITION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        "(?-u)(?:Available|Degraded|Progressing) (?:changed from [A-Za-z]+|set) to [A-Za-z]+",
    )
    .expect("a valid regex")
});

/// One of an operator's conditions took a status.
#[derive(Clone, Debug)]
pub struct StatusChange {
    pub operator: Arc<str>,
    pub condition: Arc<str>,
    pub status: Arc<str>,
}

impl StatusChange {
    pub(crate) fn all_in(message: &str, strings: &mut Strings) -> Box<[Self]> {
        let Some(rest) = message.strip_prefix("Status for clusteroperator/") else {
            return Box::default();
        };
        let operator = rest.split(' ').next().unwrap_or_default();
        let change = |transition: &str| {
            Some(Self {
                operator: strings.intern(operator),
                condition: strings.intern(transition.split_once(' ')?.0),
                status: strings.intern(transition.rsplit_once(' ')?.1),
            })
        };
        let transitions = TRANSITION.find_iter(message).map(|it| it.as_str());
        transitions.filter_map(change).collect()
    }
}
