//! Label selectors, in each of the forms that the API has.

use std::fmt;

use mgsift_document::Node;

/// Every requirement must hold, so the default selects everything.
#[derive(Clone, Debug, Default)]
pub struct Selector<'a>(Vec<Requirement<'a>>);

#[derive(Clone, Debug)]
pub struct Requirement<'a> {
    pub key: String,
    pub test: LabelTest,
    /// Where an object states it.
    pub field: Option<Node<'a>>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LabelTest {
    Exists,
    Absent,
    Equals(String),
    In(Vec<String>),
    NotIn(Vec<String>),
    Above(i64),
    Below(i64),
}

impl<'a> Selector<'a> {
    /// A plain map, as in a Service or a `nodeSelector`.
    pub fn of_map(map: Node<'a>) -> Self {
        let equals = |(key, value): (&str, Node<'a>)| Requirement {
            key: key.into(),
            test: LabelTest::Equals(value.str().into()),
            field: Some(value),
        };
        map.entries().map(equals).collect()
    }

    /// `matchLabels` and `matchExpressions`. `None` for a null selector, which selects nothing.
    pub fn of(selector: Node<'a>) -> Option<Self> {
        let exact = Self::of_map(selector.get("matchLabels")).0.into_iter();
        let expressions = selector.get("matchExpressions").items().map(expression);
        (!selector.is_null()).then(|| exact.chain(expressions).collect())
    }

    /// In the order in which `oc` prints it, so that equal selectors read the same.
    pub fn sorted(mut self) -> Self {
        for requirement in &mut self.0 {
            if let LabelTest::In(values) | LabelTest::NotIn(values) = &mut requirement.test {
                values.sort();
            }
        }
        self.0
            .sort_by(|a, b| (&a.key, &a.test).cmp(&(&b.key, &b.test)));
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn requirements(&self) -> &[Requirement<'a>] {
        &self.0
    }

    /// `labels` is the map of that name.
    pub fn matches(&self, labels: Node<'_>) -> bool {
        self.0.iter().all(|it| it.holds(labels))
    }

    pub fn unmet(&self, labels: Node<'_>) -> Vec<&Requirement<'a>> {
        self.0.iter().filter(|it| !it.holds(labels)).collect()
    }
}

impl<'a> FromIterator<Requirement<'a>> for Selector<'a> {
    fn from_iter<All: IntoIterator<Item = Requirement<'a>>>(all: All) -> Self {
        Self(all.into_iter().collect())
    }
}

fn expression(node: Node<'_>) -> Requirement<'_> {
    let values = node.get("values").items().map(|it| it.str().into());
    Requirement {
        key: node.get("key").str().into(),
        test: LabelTest::of(node.get("operator").str(), values.collect()),
        field: Some(node),
    }
}

impl Requirement<'_> {
    /// One that no object states.
    pub fn new(key: impl Into<String>, test: LabelTest) -> Self {
        Self {
            key: key.into(),
            test,
            field: None,
        }
    }

    pub fn holds(&self, labels: Node<'_>) -> bool {
        self.test.passes(labels.get(&self.key))
    }
}

impl LabelTest {
    /// Reads an entry of `matchExpressions`.
    pub fn of(operator: &str, values: Vec<String>) -> Self {
        match (operator, values.first().and_then(|it| it.parse().ok())) {
            ("In", _) => Self::In(values),
            ("NotIn", _) => Self::NotIn(values),
            ("Exists", _) => Self::Exists,
            ("DoesNotExist", _) => Self::Absent,
            ("Gt", Some(bound)) => Self::Above(bound),
            ("Lt", Some(bound)) => Self::Below(bound),
            // Controllers select nothing by a selector that they cannot read.
            _ => Self::In(Vec::new()),
        }
    }

    pub fn passes(&self, label: Node<'_>) -> bool {
        let among = |values: &[String]| label.exists() && values.iter().any(|it| it == label.str());
        match self {
            LabelTest::Exists => label.exists(),
            LabelTest::Absent => !label.exists(),
            LabelTest::Equals(value) => among(std::slice::from_ref(value)),
            LabelTest::In(values) => among(values),
            LabelTest::NotIn(values) => !among(values),
            LabelTest::Above(bound) => label.as_i64().is_some_and(|number| number > *bound),
            LabelTest::Below(bound) => label.as_i64().is_some_and(|number| number < *bound),
        }
    }
}

/// In the syntax of `oc get -l`.
impl fmt::Display for Requirement<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = &self.key;
        match &self.test {
            LabelTest::Exists => write!(formatter, "{key}"),
            LabelTest::Absent => write!(formatter, "!{key}"),
            LabelTest::Equals(value) => write!(formatter, "{key}={value}"),
            LabelTest::In(values) => write!(formatter, "{key} in ({})", values.join(",")),
            LabelTest::NotIn(values) => write!(formatter, "{key} notin ({})", values.join(",")),
            LabelTest::Above(bound) => write!(formatter, "{key}>{bound}"),
            LabelTest::Below(bound) => write!(formatter, "{key}<{bound}"),
        }
    }
}

impl fmt::Display for Selector<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms: Vec<String> = self.0.iter().map(ToString::to_string).collect();
        formatter.write_str(&terms.join(","))
    }
}

#[cfg(test)]
mod tests {
    use mgsift_document::Tree;

    use super::*;

    #[test]
    fn selects_as_the_api_does() {
        let labels = Tree::parse_str("{app: web, tier: '3', blank: ''}").unwrap();
        let expression = |text| format!("{{matchExpressions: [{{{text}}}]}}");
        for (selector, selects) in [
            ("{}".into(), true),
            ("null".into(), false),
            ("{matchLabels: {app: web, blank: ''}}".into(), true),
            ("{matchLabels: {other: ''}}".into(), false),
            (expression("key: app, operator: In, values: [db]"), false),
            (expression("key: no, operator: NotIn, values: ['']"), true),
            (expression("key: no, operator: DoesNotExist"), true),
            (expression("key: tier, operator: Gt, values: ['2']"), true),
            (expression("key: no, operator: Misspelt"), false),
        ] {
            let tree = Tree::parse_str(&format!("selector: {selector}")).unwrap();
            let found = Selector::of(tree.root().get("selector"))
                .is_some_and(|it| it.matches(labels.root()));
            assert_eq!(found, selects, "{selector}");
        }
    }
}
