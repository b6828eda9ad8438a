//! Fits a tree of any size into a few entries: branches that are alike are counted.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashMap};
use std::hash::Hash;

/// More like siblings than this share an entry.
const LISTED_ALIKE: usize = 2;

/// One node of a tree whose root comes first, and every parent before its children.
pub(crate) struct Node<K> {
    /// `None` for the root.
    pub(crate) parent: Option<usize>,
    /// Equal for nodes that one entry may stand for.
    pub(crate) likeness: K,
    /// The way to the most urgent nodes comes first, and is kept when room runs out.
    pub(crate) urgency: u8,
}

/// One entry, with those under it.
pub(crate) struct Branch {
    /// The positions of the nodes that it stands for; at least one.
    pub(crate) members: Vec<usize>,
    pub(crate) branches: Vec<Branch>,
}

pub(crate) struct Folded {
    pub(crate) root: Branch,
    /// The positions of the nodes that no entry stands for.
    pub(crate) left_out: Vec<usize>,
}

impl Folded {
    /// At most `most` entries below the root. Siblings share one only if what hangs from them is
    /// alike too, so no entry appears under an object that it has nothing to do with.
    pub(crate) fn new<K: Eq + Hash>(nodes: &[Node<K>], most: usize) -> Self {
        let mut children = vec![Vec::new(); nodes.len()];
        for (position, node) in nodes.iter().enumerate() {
            if let Some(parent) = node.parent {
                children[parent].push(position);
            }
        }
        let (mut shapes, mut urgencies) = (vec![0; nodes.len()], vec![0; nodes.len()]);
        let mut known = HashMap::new();
        for (position, node) in nodes.iter().enumerate().rev() {
            let below = children[position].iter();
            let parts: BTreeSet<usize> = below.clone().map(|&child| shapes[child]).collect();
            let next = known.len();
            shapes[position] = *known.entry((&node.likeness, parts)).or_insert(next);
            urgencies[position] = below.fold(node.urgency, |most, &it| urgencies[it].max(most));
        }

        let mut entries: Vec<(Vec<usize>, Vec<usize>)> = Vec::new();
        let mut waiting = BinaryHeap::from([(0, Reverse((0, vec![0])), None::<usize>)]);
        while entries.len() <= most
            && let Some((_, Reverse((depth, members)), parent)) = waiting.pop()
        {
            let entry = entries.len();
            let below = members.iter().flat_map(|&member| &children[member]);
            for group in groups(below.copied(), &shapes) {
                let urgency = group.iter().map(|&it| urgencies[it]).max();
                waiting.push((
                    urgency.unwrap_or(0),
                    Reverse((depth + 1, group)),
                    Some(entry),
                ));
            }
            if let Some(parent) = parent {
                entries[parent].1.push(entry);
            }
            entries.push((members, Vec::new()));
        }
        let mut is_shown = vec![false; nodes.len()];
        for &member in entries.iter().flat_map(|(members, _)| members) {
            is_shown[member] = true;
        }
        Self {
            root: nest(&entries, &urgencies, 0),
            left_out: (0..nodes.len()).filter(|&it| !is_shown[it]).collect(),
        }
    }
}

fn groups(siblings: impl Iterator<Item = usize>, shapes: &[usize]) -> Vec<Vec<usize>> {
    let mut by_shape: HashMap<usize, Vec<usize>> = HashMap::new();
    for sibling in siblings {
        by_shape.entry(shapes[sibling]).or_default().push(sibling);
    }
    let split = |alike: Vec<usize>| match alike.len() {
        ..=LISTED_ALIKE => alike.into_iter().map(|it| vec![it]).collect(),
        _ => vec![alike],
    };
    by_shape.into_values().flat_map(split).collect()
}

fn nest(entries: &[(Vec<usize>, Vec<usize>)], urgencies: &[u8], entry: usize) -> Branch {
    let (members, below) = &entries[entry];
    let mut branches: Vec<Branch> = below
        .iter()
        .map(|&it| nest(entries, urgencies, it))
        .collect();
    branches.sort_by_key(|branch| (Reverse(urgencies[branch.members[0]]), branch.members[0]));
    Branch {
        members: members.clone(),
        branches,
    }
}

impl Branch {
    /// The entries below this one, depth first. With each comes, for every level down to its own,
    /// whether the entry at that level is the last of its siblings.
    pub(crate) fn descendants(&self) -> Vec<(Vec<bool>, &Self)> {
        let mut all = Vec::new();
        for (position, branch) in self.branches.iter().enumerate() {
            let is_last = position + 1 == self.branches.len();
            all.push((vec![is_last], branch));
            let deeper = branch.descendants().into_iter();
            all.extend(deeper.map(|(levels, it)| ([vec![is_last], levels].concat(), it)));
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each node is its parent's position and a letter. A capital is urgent.
    fn fold(below_root: &[(usize, char)], most: usize) -> (String, usize) {
        let below = below_root.iter().map(|&(parent, it)| (Some(parent), it));
        let nodes: Vec<_> = (std::iter::once((None, '.')).chain(below))
            .map(|(parent, likeness)| Node {
                parent,
                likeness,
                urgency: likeness.is_uppercase().into(),
            })
            .collect();
        let folded = Folded::new(&nodes, most);
        let entries: Vec<_> = (folded.root.descendants().iter())
            .map(|(levels, branch)| {
                let letters = branch.members.iter().map(|&it| nodes[it].likeness);
                "-".repeat(levels.len() - 1) + &String::from_iter(letters)
            })
            .collect();
        (entries.join(" "), folded.left_out.len())
    }

    #[test]
    fn only_branches_that_are_alike_throughout_are_counted() {
        let mut nodes = vec![(0, 'a'); 4];
        nodes.extend([(1, 'b'), (2, 'b'), (3, 'b'), (4, 'c'), (0, 'd'), (0, 'd')]);
        assert_eq!(fold(&nodes, 10), ("aaa -bbb a -c d d".into(), 0));
    }

    #[test]
    fn room_goes_to_the_urgent_and_then_to_the_near() {
        let nodes = [(0, 'a'), (1, 'b'), (0, 'c'), (0, 'd'), (4, 'e'), (5, 'F')];
        assert_eq!(fold(&nodes, 5), ("d -e --F a c".into(), 1));
    }
}
