//! That one object needs another.

use mgsift_diagnosis::Relation;
use mgsift_document::Node;
use mgsift_index::Object;

use crate::ObjectId;

#[derive(Clone, Debug)]
pub struct Edge<'a> {
    /// The object that fails if the other does.
    pub from: &'a Object,
    pub relation: Relation,
    pub to: ObjectId,
    /// The field that makes the edge. `None` where only a name or a message does.
    pub field: Option<Node<'a>>,
    pub part: Option<NeededPart<'a>>,
    /// Whether `from` works even if `to` does not exist.
    pub is_optional: bool,
}

/// What is needed within the target.
#[derive(Clone, Copy, Debug)]
pub enum NeededPart<'a> {
    /// Of a Secret or a ConfigMap.
    Key(Node<'a>),
    /// Of a Service, by name or number.
    Port(Node<'a>),
}

impl<'a> Edge<'a> {
    pub(crate) fn new(from: &'a Object, relation: Relation, to: ObjectId, field: Node<'a>) -> Self {
        Self {
            from,
            relation,
            to,
            field: field.exists().then_some(field),
            part: None,
            is_optional: false,
        }
    }

    /// A call that a message tells of.
    pub fn call(from: &'a Object, to: ObjectId) -> Self {
        Self {
            from,
            relation: Relation::Calls,
            to,
            field: None,
            part: None,
            is_optional: false,
        }
    }

    pub(crate) fn optional(mut self) -> Self {
        self.is_optional = true;
        self
    }
}
