//! The edges that packs declare, and the fields that their paths lead to.

use mgsift_diagnosis::Relation;
use mgsift_document::Node;
use mgsift_index::{Kind, Object, Reach};
use mgsift_pack::{Reference, Step};

use crate::{Edge, Model};

/// A field, and the mapping that holds it or its list.
#[derive(Clone, Copy)]
pub(crate) struct Held<'a> {
    pub(crate) holder: Node<'a>,
    pub(crate) value: Node<'a>,
}

impl<'a> Held<'a> {
    /// The fields that exist at a path. Of a large object, this parses only the section in which
    /// the path starts.
    pub(crate) fn all_in(object: &'a Object, steps: &[Step]) -> Vec<Self> {
        let (value, rest) = match steps {
            [Step::Key(section), rest @ ..] if !rest.is_empty() => (object.at(section), rest),
            _ => (object.root(), steps),
        };
        let holder = value;
        Self { holder, value }.all_below(rest)
    }

    pub(crate) fn all_below(self, steps: &[Step]) -> Vec<Self> {
        steps.iter().fold(vec![self], |fields, step| {
            let next = fields.into_iter().flat_map(|field| field.step(step));
            next.filter(|field| field.value.exists()).collect()
        })
    }

    fn step(self, step: &Step) -> Vec<Self> {
        let (node, within) = (self.value, |value| Self { value, ..self });
        match step {
            Step::Key(key) => vec![Self {
                holder: node,
                value: node.get(key),
            }],
            Step::Each => {
                let values = node.entries().map(|(_, value)| value);
                node.items().chain(values).map(within).collect()
            }
            Step::Pick(name) => {
                let typed = node.items().filter(|it| it.get("type").str() == name);
                typed.chain([node.get(name)]).map(within).collect()
            }
        }
    }
}

impl<'a> Model<'a> {
    /// Adds the references that packs declare, in place of what was guessed of the same fields.
    pub(crate) fn add_declared_references(&self, object: &'a Object, edges: &mut Vec<Edge<'a>>) {
        for (reference, kind) in &object.declared().references {
            for field in Held::all_in(object, reference.field.steps()) {
                if let Some(edge) = self.declared_reference(object, reference, kind, field) {
                    edges.retain(|other| {
                        let is_guess = other.is_optional || other.to == edge.to;
                        !is_guess || !other.field.is_some_and(|it| it.is(field.value))
                    });
                    edges.push(edge);
                }
            }
        }
    }

    fn declared_reference(
        &self,
        object: &'a Object,
        reference: &Reference,
        kind: &Kind,
        field: Held<'a>,
    ) -> Option<Edge<'a>> {
        // A field such as `issuerRef` says which of several kinds it means.
        let stated = field.holder.get("kind").as_str();
        let is_own = field.holder.get("name").str() == field.value.str();
        if is_own && stated.is_some_and(|stated| stated != kind.name()) {
            return None;
        }
        let mut edge = self.edge(object, field.holder, field.value, kind)?;
        let beside = |key: &String| field.holder.at(key).as_str().filter(|it| !it.is_empty());
        let namespace = reference.namespace_field.as_ref().and_then(beside);
        if let Some(namespace) = namespace.or(reference.namespace.as_deref())
            && kind.reach() != Some(Reach::Cluster)
        {
            edge.to.namespace = namespace.into();
        }
        edge.is_optional |= reference.optional;
        Some(edge)
    }

    /// What an object needs with no field to say so.
    pub(crate) fn declared_dependencies(&self, object: &'a Object) -> Vec<Edge<'a>> {
        let mut edges = Vec::new();
        for (dependency, kind) in &object.declared().dependencies {
            let targets = match self.beside(object, kind, "").namespace.as_str() {
                namespace if namespace.is_empty() || dependency.anywhere => {
                    self.index.objects(kind)
                }
                namespace => self.index.objects_in(kind, namespace),
            };
            let is_meant =
                |it: &&Object| dependency.name.iter().all(|name| name.matches(it.name()));
            edges.extend(targets.iter().filter(is_meant).map(|target| Edge {
                relation: Relation::IsServedBy,
                ..Edge::call(object, target.into())
            }));
        }
        edges
    }
}
