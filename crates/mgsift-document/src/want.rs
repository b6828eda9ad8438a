//! Which values a reader builds, and which it passes over.

use crate::{Probe, lanes};

/// What is wanted of one value.
#[derive(Clone, Copy)]
pub(crate) enum Want<'a> {
    All,
    /// Everything but these keys, two levels down.
    AllButGrandchildren(&'a [&'a str]),
    AllButChildren(&'a [&'a str]),
    /// The probed fields, the list, and every key without its value.
    Document(&'a Probe<'a>),
    List(&'a Probe<'a>),
    Item(&'a Probe<'a>),
    /// The probed fields below this key, and its other keys without their values.
    Group(&'a Probe<'a>, &'a str),
    /// Only where it is.
    Place,
    Nothing,
}

impl<'a> Want<'a> {
    /// What is wanted of the value of `key`, in a mapping of which `self` is wanted.
    #[inline]
    pub(crate) fn of_entry(self, key: &[u8]) -> Want<'a> {
        let is_key = |name: &str| lanes::are_equal(name.as_bytes(), key);
        let group = |probe: &'a Probe<'a>| {
            Some(match probe.paths_with(0, key).next()? {
                [name, _, ..] => Want::Group(probe, name),
                _ => Want::All,
            })
        };
        match self {
            Want::All => Want::All,
            Want::AllButGrandchildren(names) => Want::AllButChildren(names),
            Want::AllButChildren(names) if names.iter().any(|name| is_key(name)) => Want::Nothing,
            Want::AllButChildren(_) => Want::All,
            Want::Document(probe) if is_key(probe.list_key) => match group(probe) {
                Some(_) => Want::All,
                None => Want::List(probe),
            },
            Want::Document(probe) => group(probe).unwrap_or(Want::Place),
            Want::Item(probe) => group(probe).unwrap_or(Want::Nothing),
            Want::Group(probe, parent) => {
                if probe.paths_with(1, key).any(|path| path[0] == parent) {
                    Want::All
                } else {
                    Want::Place
                }
            }
            Want::List(_) | Want::Place | Want::Nothing => Want::Nothing,
        }
    }

    /// What is wanted of each item, in a sequence of which `self` is wanted.
    pub(crate) fn of_item(self) -> Want<'a> {
        match self {
            Want::Document(probe) | Want::List(probe) => Want::Item(probe),
            Want::Place | Want::Nothing => Want::Nothing,
            _ => Want::All,
        }
    }

    /// Whether this is a skim's view of an object, whose end must be checked for a cut.
    pub(crate) fn is_skim(self) -> bool {
        matches!(
            self,
            Want::Document(_) | Want::List(_) | Want::Item(_) | Want::Group(..)
        )
    }
}
