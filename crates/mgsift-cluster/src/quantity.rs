//! Amounts of a resource, such as `500m` and `2Gi`.

use mgsift_document::Node;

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

    pub fn parse(text: &str) -> Option<Self> {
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

    pub fn thousandths(self) -> i128 {
        self.0
    }

    /// Its share of `whole` in percent, rounded down as `oc describe node` rounds it.
    pub fn percent_of(self, whole: Self) -> Option<u64> {
        self.0
            .saturating_mul(100)
            .checked_div(whole.0)?
            .try_into()
            .ok()
    }

    /// As an amount of `resource` for people: `250m` of CPU, `512Mi` of memory, `2` of a device.
    pub fn display(self, resource: &str) -> String {
        const MEBIBYTE: i128 = 1000 << 20;
        let is_bytes = matches!(resource, "memory" | "ephemeral-storage")
            || resource.starts_with("hugepages-");
        match self.0 {
            0 => "0".into(),
            amount if is_bytes && amount >= MEBIBYTE => format!("{}Mi", amount / MEBIBYTE),
            amount if resource == "cpu" || amount % 1000 != 0 => format!("{amount}m"),
            amount => (amount / 1000).to_string(),
        }
    }

    /// What a pod or a template asks for under `requests` or `limits`, as the scheduler counts it.
    pub fn asked_by(template: Node<'_>, bound: &str, resource: &str) -> Self {
        let stated =
            |holder: Node<'_>, bound| Self::of(holder.get("resources").get(bound).get(resource));
        let resize = template
            .at("status.conditions")
            .items()
            .find(|it| it.get("type").str() == "PodResizePending");
        let cannot_resize = resize.is_some_and(|it| it.get("reason").str() == "Infeasible")
            || template.at("status.resize").str() == "Infeasible";
        let asked = |container: Node<'_>, statuses| {
            // A request that is not given is the limit.
            let wanted = stated(container, bound).or_else(|| stated(container, "limits"));
            let mut statuses = template.at(statuses).items();
            let status = statuses.find(|it| it.get("name").str() == container.get("name").str());
            // While it is resized in place, a container holds the greater of the two.
            match status.and_then(|it| stated(it, bound)) {
                Some(held) if cannot_resize => held,
                held => wanted.max(held).unwrap_or_default(),
            }
        };
        // Init containers run one at a time, each beside the sidecars that come before it.
        let (mut sidecars, mut starting) = (Self::default(), Self::default());
        for container in template.at("spec.initContainers").items() {
            let together = sidecars.plus(asked(container, "status.initContainerStatuses"));
            starting = starting.max(together);
            if container.get("restartPolicy").str() == "Always" {
                sidecars = together;
            }
        }
        let running = template.at("spec.containers").items();
        let running = running
            .map(|it| asked(it, "status.containerStatuses"))
            .fold(sidecars, Self::plus);
        let own = stated(template.get("spec"), bound).unwrap_or(running.max(starting));
        match Self::of(template.at("spec.overhead").get(resource)) {
            // No limit stays no limit.
            Some(overhead) if bound == "requests" || own != Self::default() => own.plus(overhead),
            _ => own,
        }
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
