//! `client-floods-api`

use mgsift_audit::{Sign, Tally};
use mgsift_engine::wording::{listed, phrase, shell_word};
use mgsift_engine::{
    Analyzer, Area, Citation, Cluster, Description, Draft, Facility, Layer, Risk, Role, Severity,
    Topic, Verdict,
};

use super::{LONGEST_NAME, dated, lasts, length, pods_behind, tallies, user};

const LEAST_REQUESTS: u64 = 100;
const LEAST_MINUTES: i64 = 2;
/// Clients retry a few refusals without harm.
const LEAST_REFUSALS: u64 = 10;
const VICTIMS_CITED: usize = 3;

pub(super) struct ClientFloodsApi;

impl Analyzer for ClientFloodsApi {
    fn describe(&self) -> Description<'_> {
        Description {
            id: "client-floods-api",
            title: "One client floods the API server",
            area: Area::API_SERVER,
            severity: Severity::Error,
            role: Role::Cause,
            layer: Some(Layer::ApiServer),
            component: None,
            explanation: "For minutes on end the API server turns requests away, and in each of them one user has over two thirds of its time, of its requests or of its refusals. Clients that share that user's priority level are starved, and controllers among them lose their leases. It is a warning while only the flooding client is refused. It takes audit logs.",
            remedy: "Make the client watch instead of listing, page its lists, and back off when it is refused. Until then, give it a priority level of its own with a FlowSchema.",
            risk: Risk::Disruptive,
            references: vec!["k8s.io/apiserver/pkg/server/filters/priority-and-fairness.go"],
        }
    }

    fn analyze(&self, cluster: &Cluster<'_>) -> Verdict {
        let (floods, refused) = (
            tallies(cluster, Sign::Flood)?,
            tallies(cluster, Sign::Throttled)?,
        );
        let lasting = floods
            .iter()
            .filter(|it| lasts(it, LEAST_REQUESTS, LEAST_MINUTES));
        // A client that only takes turns at the top with a far greater one is its victim.
        let greatest = floods.first().map_or(0, |it| it.count);
        let lasting = lasting.filter(|it| it.count >= greatest / 2 || !overlap(it, &floods[0]));
        Ok(lasting
            .map(|flood| draft(cluster, flood, refused))
            .collect())
    }
}

fn overlap(one: &Tally, other: &Tally) -> bool {
    one.first.time <= other.last.time && other.first.time <= one.last.time
}

fn draft(cluster: &Cluster<'_>, flood: &Tally, refused: &[Tally]) -> Draft {
    let request = flood.last.request();
    let is_victim = |it: &&Tally| {
        it.count >= LEAST_REFUSALS && overlap(it, flood) && it.last.request().user != request.user
    };
    let victims: Vec<&Tally> = refused.iter().filter(is_victim).collect();
    let names = victims
        .iter()
        .take(VICTIMS_CITED)
        .map(|it| user(&it.last.request()));
    let starved = match listed(names, VICTIMS_CITED) {
        names if names.is_empty() => String::new(),
        names => format!(", which starves {names}"),
    };
    let (name, deed) = (
        user(&request),
        phrase(
            &format!("{} {}", request.verb, request.target()),
            LONGEST_NAME,
        ),
    );
    let title = format!("{name} floods the API server with requests such as {deed}{starved}");
    let mut draft = Draft::new(&name, title)
        .cite(Citation::request(&flood.last, "the flooding client"))
        .note(format!(
            "It made {} requests in the minutes that it dominated, within {}, from {} with {}.",
            flood.count,
            mgsift_engine::wording::brief_duration(length(flood)),
            phrase(&request.address.text(), LONGEST_NAME),
            phrase(request.client(), LONGEST_NAME),
        ))
        .remedy(format!(
            "See what it asks for: `mgsift audit --user {} --top resource`. {}",
            shell_word(&request.user.text()),
            ClientFloodsApi.describe().remedy
        ))
        .component(match request.service_account() {
            Some((namespace, _)) => {
                format!("The owner of namespace {}", phrase(namespace, LONGEST_NAME))
            }
            None => format!("The owner of user {name}"),
        })
        // A slow etcd fills every queue, and the busiest client is then only its first victim.
        .suspects(Topic::operator("etcd"))
        .breaks(Facility::ApiCapacity)
        .follows_no_change();
    if victims.is_empty() {
        draft = draft.severity(Severity::Warning);
    }
    for (position, victim) in victims.into_iter().enumerate() {
        if position < VICTIMS_CITED {
            let label = format!("turned away {} times", victim.count);
            draft = draft.cite(Citation::request(&victim.last, label));
        }
        draft = draft.breaks_all(pods_behind(cluster, &victim.last.request()));
    }
    dated(cluster, draft, flood)
}
