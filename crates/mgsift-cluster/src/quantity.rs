//! Amounts of a resource, such as `500m` and `2Gi`.

use mgsift_document::Node;

use crate::pods;

const SUFFIXES: [(&str, f64); 15] = [
    ("Ki", 1024.0),
    ("Mi", (1_u64 << 20) as f64),
    ("Gi", (1_u64 << 30) as f64),
    ("Ti", (1_u64 << 40) as f64),
    ("Pi", (1_u64 << 50) as f64),
    ("Ei", (1_u64 << 60) as f64),
    ("n", 1e-9),
    ("u", 1e-6),
    ("m", 1e-3),
    ("k", 1e3),
    ("M", 1e6),
    ("G", 1e9),
    ("T", 1e12),
    ("P", 1e15),
    ("E", 1e18),
];

/// In thousandths of the resource's unit, so that sums and comparisons are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Quantity(i128);

impl Quantity {
    pub const ONE: Self = Self(1000);

    pub fn of(field: Node<'_>) -> Option<Self> {
        Self::parse(field.as_str()?)
    }

    fn parse(text: &str) -> Option<Self> {
        let (number, scale) = SUFFIXES
            .iter()
            .find_map(|(suffix, scale)| Some((text.strip_suffix(suffix)?, *scale)))
            .unwrap_or((text, 1.0));
        let amount = number.parse::<f64>().ok()? * scale;
        amount
            .is_finite()
            .then(|| Self((amount * 1000.0).round() as i128))
    }

    pub fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    /// What a pod or a template asks for under `requests` or `limits`. Init containers run one
    /// at a time, so only the largest counts.
    pub fn asked_by(template: Node<'_>, bound: &str, resource: &str) -> Self {
        let asked = |container: Node<'_>| {
            let of = |bound| Self::of(container.get("resources").get(bound).get(resource));
            // A request that is not given is the limit.
            of(bound).or_else(|| of("limits")).unwrap_or_default()
        };
        let running = template.at("spec.containers").items().map(asked);
        let together = running.fold(Self::default(), Self::plus);
        pods::containers(template)
            .map(asked)
            .fold(together, Self::max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_compare() {
        for (one, other) in [("0.5", "500m"), ("1Gi", "1024Mi"), ("1e3", "1k")] {
            assert!(Quantity::parse(one).is_some());
            assert_eq!(Quantity::parse(one), Quantity::parse(other));
        }
        assert!(Quantity::parse("1G") < Quantity::parse("1Gi"));
        assert_eq!(Quantity::parse("lots"), None);
        assert_eq!(Quantity::parse("inf"), None);
    }
}
