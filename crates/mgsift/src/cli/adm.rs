//! `mgsift adm`, under which `oc` keeps some of its commands.

use clap::Subcommand;

use super::{Exit, Failure, node_logs, top};

const EXAMPLES: &str = "\
Examples:
  mgsift adm node-logs master-0 -u kubelet --from must-gather.tar.gz";

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Print the journals of nodes, as `oc adm node-logs` does
    NodeLogs(node_logs::Arguments),
    /// The same as `mgsift top`
    Top(top::Arguments),
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    match &arguments.command {
        Command::NodeLogs(arguments) => node_logs::run(arguments),
        Command::Top(arguments) => top::run(arguments),
    }
}
