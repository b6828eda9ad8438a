//! `mgsift upgrade-check`, `mgsift certs` and `mgsift routes`

use jiff::SignedDuration;
use mgsift_overview::certificates::{self, Depth, Entry};
use mgsift_overview::routes;
use mgsift_overview::upgrade::{self, Target, Verdict};
use mgsift_report::Length;

use super::overview::Asking;
use super::{Exit, Failure};

const UPGRADE_EXAMPLES: &str = "\
In the margin: × blocks the update, ⚠ should be read first, ? could not be checked
The exit code is 1 if something blocks, else 3 if something could not be checked, else 0.

Examples:
  mgsift upgrade-check --from must-gather.tar.gz
  mgsift upgrade-check --to 4.16.20 --from must-gather.tar.gz";

const CERTS_EXAMPLES: &str = "\
In the margin: × expired and relied on, ⚠ near its end and relied on

Examples:
  export MGSIFT_FROM=must-gather.tar.gz
  mgsift certs --within 30d
  mgsift certs -n openshift-ingress router-certs-default";

const ROUTES_EXAMPLES: &str = "\
In the margin: × requests cannot reach a pod, ⚠ odd, but may be meant or may pass

Examples:
  export MGSIFT_FROM=must-gather.tar.gz
  mgsift routes
  mgsift routes -n openshift-console console";

#[derive(Debug, clap::Args)]
#[command(after_help = UPGRADE_EXAMPLES)]
pub(super) struct UpgradeCheck {
    /// The version or minor release to update to [default: the one that the cluster was asked for,
    /// or else the next minor release]
    #[arg(long = "to", value_name = "VERSION")]
    target: Option<Target>,
    #[command(flatten)]
    asking: Asking,
}

#[derive(Debug, clap::Args)]
#[command(after_help = CERTS_EXAMPLES)]
pub(super) struct Certs {
    /// Show in full those with one of these in their subject, issuer, host names or place
    #[arg(value_name = "TEXT")]
    texts: Vec<String>,
    /// Only those that have expired, or expire within this long of the collection, as in 30d
    #[arg(long, value_name = "DURATION", value_parser = mgsift_query::parse_duration)]
    within: Option<SignedDuration>,
    /// Only those that something relies on
    #[arg(long)]
    in_use: bool,
    #[command(flatten)]
    namespace: AnyNamespace,
    #[command(flatten)]
    asking: Asking,
}

#[derive(Debug, clap::Args)]
#[command(after_help = ROUTES_EXAMPLES)]
pub(super) struct Routes {
    /// Show in full those with one of these as their name, or in their host
    #[arg(value_name = "NAME|HOST")]
    names: Vec<String>,
    #[command(flatten)]
    namespace: AnyNamespace,
    #[command(flatten)]
    asking: Asking,
}

#[derive(Debug, clap::Args)]
#[group(skip)]
struct AnyNamespace {
    /// Only those of this namespace [default: every namespace]
    #[arg(short, long, value_name = "NAME")]
    namespace: Option<String>,
    #[arg(short = 'A', long, hide = true)]
    all_namespaces: bool,
}

impl AnyNamespace {
    fn admits(&self, namespace: &str) -> bool {
        self.all_namespaces || self.namespace.as_ref().is_none_or(|it| it == namespace)
    }
}

impl UpgradeCheck {
    pub(super) fn run(&self) -> Result<Exit, Failure> {
        let index = self.asking.load(upgrade::needs())?;
        let readiness = upgrade::readiness(&index, self.target.as_ref());
        // Nothing that blocks may be left to a count.
        (self.asking).answer(index, &readiness, readiness.sheet(), Length::Everything)?;
        Ok(match readiness.verdict {
            Verdict::Clear | Verdict::Caution => Exit::Sound,
            Verdict::Unproven => Exit::Unproven,
            Verdict::Blocked => Exit::Faulty,
        })
    }
}

impl Certs {
    pub(super) fn run(&self) -> Result<Exit, Failure> {
        let files = certificates::Files::default();
        let index = self.asking.load_with(certificates::needs(), &files)?;
        let mut inventory = certificates::inventory(&index, files);
        let now = inventory.collected_at;
        if self.within.is_some() && now.is_none() {
            return Err(Failure::new(
                "--within counts from the collection, and the input does not say when that was",
            ));
        }
        let is_soon = |entry: &Entry| {
            let end = entry.details.certificate.not_after;
            self.within
                .zip(now)
                .is_none_or(|(within, now)| end.duration_since(now) <= within)
        };
        inventory
            .certificates
            .retain(|it| is_soon(it) && (it.is_relied_on || !self.in_use) && self.names(it));
        let depth = if self.asking.all || !self.texts.is_empty() {
            Depth::Whole
        } else {
            Depth::Brief
        };
        self.asking
            .answer(index, &inventory, inventory.sheet(depth), Length::Usual)
    }

    fn names(&self, entry: &Entry) -> bool {
        let details = &entry.details;
        let mut holders = entry
            .kept_in
            .iter()
            .filter(|it| self.namespace.admits(&it.namespace))
            .peekable();
        if holders.peek().is_none() {
            return false;
        }
        let own = [&details.subject, &details.issuer]
            .into_iter()
            .chain(&details.alternative_names);
        let mut all = own
            .cloned()
            .chain(holders.map(ToString::to_string))
            .map(|it| it.to_lowercase());
        self.texts.is_empty()
            || all.any(|it| {
                self.texts
                    .iter()
                    .any(|text| it.contains(&text.to_lowercase()))
            })
    }
}

impl Routes {
    pub(super) fn run(&self) -> Result<Exit, Failure> {
        let index = self.asking.load(routes::needs())?;
        let routes = routes::routes(&index, |namespace, name, host| {
            // A host has dots, and may have been pasted with the rest of its URL.
            let is_named = |word: &String| {
                let bare = word
                    .rsplit("://")
                    .next()
                    .and_then(|it| it.split('/').next())
                    .unwrap_or(word);
                word == name
                    || *word == format!("{namespace}/{name}")
                    || (bare.contains('.') && host.contains(bare))
            };
            self.namespace.admits(namespace)
                && (self.names.is_empty() || self.names.iter().any(is_named))
        });
        let sheet = routes.sheet(self.asking.all || !self.names.is_empty());
        self.asking
            .answer(index, &routes, sheet, Length::Everything)?;
        Ok(if routes.routes.is_empty() && !self.names.is_empty() {
            Exit::Faulty
        } else {
            Exit::Sound
        })
    }
}
