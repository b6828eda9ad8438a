//! `mgsift top`, which is also `mgsift adm top`

use clap::{Subcommand, ValueEnum};
use mgsift_index::{Index, Kind, kinds};
use mgsift_overview::top::{self, Listing};
use mgsift_query::selection::Scope;
use mgsift_query::selectors::LabelSelector;
use mgsift_report::Length;

use super::overview::Asking;
use super::selecting::Namespaces;
use super::{Exit, Failure};

const EXAMPLES: &str = "\
Examples:
  export MGSIFT_FROM=must-gather.tar.gz
  mgsift top nodes
  mgsift top pods -n openshift-etcd --containers
  mgsift top pods --node worker-0 --sort-by memory
  mgsift adm top nodes -l node-role.kubernetes.io/master
  mgsift adm top pods -A --sort-by cpu";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(subcommand)]
    subject: Subject,
}

#[derive(Debug, Subcommand)]
enum Subject {
    /// What each node can allocate, and what its pods request, are limited to and use
    #[command(aliases = ["node", "no"], after_help = EXAMPLES)]
    Nodes(Common),
    /// What each pod that has not finished requests, is limited to and uses
    #[command(aliases = ["pod", "po"], after_help = EXAMPLES)]
    Pods(Pods),
}

#[derive(Debug, clap::Args)]
#[group(skip)]
struct Common {
    /// Only those with these names
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Only those with these labels
    #[arg(short = 'l', long, value_name = "LABELS")]
    selector: Option<LabelSelector>,
    /// The greatest first: by usage if all have one, and else by requests
    #[arg(long, value_name = "RESOURCE")]
    sort_by: Option<Resource>,
    #[command(flatten)]
    asking: Asking,
}

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(mut_arg("namespace", |it| it.help("The namespace to look in [default: $MGSIFT_NAMESPACE, or else every one]")))]
struct Pods {
    #[command(flatten)]
    namespaces: Namespaces,
    /// Only the pods on this node
    #[arg(long, value_name = "NAME")]
    node: Option<String>,
    /// Add a row for each container
    #[arg(long)]
    containers: bool,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Resource {
    Cpu,
    Memory,
}

impl Common {
    fn load(&self) -> Result<(Index, top::Files), Failure> {
        let files = top::Files::default();
        Ok((self.asking.load_with(top::needs(), &files)?, files))
    }

    fn admits(&self, index: &Index, kind: &Kind, namespace: &str, name: &str) -> bool {
        let has_labels = |selector: &LabelSelector| {
            index
                .get(kind, namespace, name)
                .is_some_and(|it| selector.matches(it))
        };
        (self.names.is_empty() || self.names.iter().any(|it| it == name))
            && self.selector.as_ref().is_none_or(has_labels)
    }

    fn resource(&self) -> Option<&'static str> {
        self.sort_by.map(|it| match it {
            Resource::Cpu => "cpu",
            Resource::Memory => "memory",
        })
    }

    /// As with `oc`, a name that is not found gives exit code 1.
    fn conclude(&self, found: &[&str]) -> Exit {
        let missing = self
            .names
            .iter()
            .filter(|name| !found.contains(&name.as_str()));
        let missing = missing
            .inspect(|name| super::exit::complain(format_args!("error: {name} is not among them")));
        if missing.count() == 0 {
            Exit::Sound
        } else {
            Exit::Faulty
        }
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    match &arguments.subject {
        Subject::Nodes(common) => nodes(common),
        Subject::Pods(arguments) => pods(arguments),
    }
}

fn nodes(common: &Common) -> Result<Exit, Failure> {
    let (index, files) = common.load()?;
    let mut nodes = top::nodes(&index, files, |name| {
        common.admits(&index, &kinds::NODE, "", name)
    });
    common
        .resource()
        .into_iter()
        .for_each(|it| nodes.sort_by(it));
    common
        .asking
        .answer(index, &nodes, nodes.sheet(), Length::Usual)?;
    Ok(common.conclude(&Vec::from_iter(
        nodes.nodes.iter().map(|it| it.name.as_str()),
    )))
}

fn pods(
    Pods {
        namespaces,
        node,
        containers,
        common,
    }: &Pods,
) -> Result<Exit, Failure> {
    let (index, files) = common.load()?;
    let namespace = match namespaces.scope() {
        Scope::Namespace(name) => Some(name),
        Scope::Preferred(name) if node.is_none() => Some(name),
        _ => None,
    };
    let mut pods = top::pods(
        &index,
        files,
        namespace.as_deref(),
        |namespace, name, host| {
            common.admits(&index, &kinds::POD, namespace, name)
                && node.as_deref().is_none_or(|it| Some(it) == host)
        },
    );
    common
        .resource()
        .into_iter()
        .for_each(|it| pods.sort_by(it));
    let sheet = pods.sheet(Listing {
        with_containers: *containers,
        sorted_by: common.resource(),
    });
    common.asking.answer(index, &pods, sheet, Length::Usual)?;
    Ok(common.conclude(&Vec::from_iter(pods.pods.iter().map(|it| it.name.as_str()))))
}
