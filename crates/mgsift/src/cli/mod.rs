//! The command line: it parses arguments, calls the other crates, and chooses the exit code.

mod adm;
mod analyze;
mod api_resources;
mod audit;
mod bundle;
mod can_i;
#[cfg(unix)]
mod capped;
mod changes;
mod checks;
mod completions;
mod describe;
mod diff;
mod digging;
mod encoding;
mod errors;
mod events;
mod exit;
mod explain;
mod files;
mod get;
mod grep;
mod habits;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod huge_pages;
mod logs;
mod lookup;
mod machine_config;
mod manual;
#[cfg(feature = "servers")]
mod mcp;
mod node_logs;
mod one_question;
mod output;
mod overview;
mod plugin;
mod questions;
mod raw_files;
mod reading;
mod redacting;
#[cfg(unix)]
mod restart;
mod rules;
mod selecting;
#[cfg(feature = "servers")]
mod serving;
mod slips;
mod sweep;
mod sweep_folder;
mod sweep_table;
mod timeline;
mod top;
mod verbatim;
mod why;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use exit::{Exit, Failure};

/// Finds the root cause in an OpenShift must-gather archive, offline.
#[derive(Debug, Parser)]
#[command(
    name = "mgsift",
    version,
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    arg_required_else_help = true,
    after_help = analyze::EXAMPLES
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    analyze: analyze::Arguments,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Diagnose one cluster (the default command)
    Analyze(analyze::Arguments),
    /// Cut a small, redacted archive of the evidence, to attach to a bug
    Bundle(bundle::Arguments),
    /// Say what a check looks for, and what to do about it
    Explain(explain::Arguments),
    /// List the checks, test rule files, or print their schema
    Rules(rules::Arguments),
    /// Show the cluster on one screen: what it is, and what is unusual
    Status(overview::Status),
    /// Show etcd's members, elections, size and speed, with a sentence for the customer
    Etcd(overview::Etcd),
    /// List the firing and pending alerts, since when, and on what
    Alerts(overview::Alerts),
    /// Say whether it is safe to update, and what stands in the way
    UpgradeCheck(questions::UpgradeCheck),
    /// List every certificate with its expiry and its users, the soonest first
    Certs(questions::Certs),
    /// Set the requests, limits and usage of nodes or pods against what is allocatable
    Top(top::Arguments),
    /// Follow each route to its routers, Services and pods, and to what HAProxy was given
    Routes(questions::Routes),
    /// List, print and compare the files and units of MachineConfigs
    #[command(name = "machineconfig", visible_alias = "mc")]
    MachineConfig(machine_config::Arguments),
    /// List the input's raw files, through nested archives
    Ls(raw_files::Ls),
    /// Print the input's raw files
    Cat(raw_files::Cat),
    /// List or print objects, as `oc get` does
    Get(get::Arguments),
    /// Show an object with its conditions, owners, events and findings
    Describe(describe::Arguments),
    /// Walk from an object through what it depends on, down to the cause
    Why(why::Arguments),
    /// List events in time order
    Events(events::Arguments),
    /// Tell from the collected RBAC whether a user may do something
    CanI(can_i::Arguments),
    /// List the types of object that an input has
    ApiResources(api_resources::Arguments),
    /// Print the logs of a pod, a workload or a node
    Logs(logs::Arguments),
    /// Commands that `oc` has under this name
    Adm(adm::Arguments),
    /// Search logs, and the decoded values of objects
    Grep(grep::Arguments),
    /// Show conditions, updates, restarts, leader changes, edits, events and findings in order
    Timeline(timeline::Arguments),
    /// List who changed what, with the fields that differ
    Changes(changes::Arguments),
    /// Filter or count the requests in audit logs
    Audit(Box<audit::Arguments>),
    /// Group the logs' error lines into templates, those that last to the end first
    Errors(errors::Arguments),
    /// Compare two collections, of one cluster or of two
    Diff(diff::Arguments),
    /// Count what each check finds in many clusters
    Sweep(sweep::Arguments),
    /// Run a shell or a command in which `oc`, `kubectl` and k9s read an archive
    #[cfg(feature = "servers")]
    Shell(serving::ShellArguments),
    /// Serve an archive as a read-only Kubernetes API, until it is stopped
    #[cfg(feature = "servers")]
    Serve(serving::ServeArguments),
    /// Let an AI assistant ask about an archive, over the Model Context Protocol
    #[cfg(feature = "servers")]
    Mcp(mcp::Arguments),
    /// Print a script that completes commands and flags in a shell
    Completions(completions::Arguments),
    /// Write the man pages
    #[command(hide = true)]
    Manual(manual::Arguments),
}

/// Runs the `mgsift` command with this process's arguments.
pub fn run_command_line() -> ExitCode {
    #[cfg(unix)]
    if let Some(code) = capped::delegate() {
        return code;
    }
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    huge_pages::restart_if_worthwhile();
    exit::guard(|| run(parse()?))
}

fn parse() -> Result<Command, Failure> {
    let mut program = plugin::as_invoked(Arguments::command());
    let mut words: Vec<_> = std::env::args_os().collect();
    let typed = words.split_off(words.len().min(1));
    words.extend(habits::respell(&program, typed)?);
    let matches = match program.try_get_matches_from_mut(&words) {
        Ok(matches) => matches,
        Err(error) => {
            let named = words.get(1).and_then(|word| program.find_subcommand(word));
            if error.use_stderr() && named.is_none() {
                slips::refuse_stray_command(&program, words.iter().skip(1).map(AsRef::as_ref))?;
            }
            error.exit()
        }
    };
    slips::refuse_stray_command(&program, matches.get_raw("inputs").into_iter().flatten())?;
    slips::refuse_overwriting(&matches)?;
    let arguments = Arguments::from_arg_matches(&matches)?;
    Ok(arguments
        .command
        .unwrap_or(Command::Analyze(arguments.analyze)))
}

fn run(command: Command) -> Result<Exit, Failure> {
    match command {
        Command::Analyze(arguments) => analyze::run(&arguments),
        Command::Bundle(arguments) => bundle::run(&arguments),
        Command::Explain(arguments) => explain::run(&arguments),
        Command::Rules(arguments) => rules::run(&arguments),
        Command::Status(arguments) => arguments.run(),
        Command::Etcd(arguments) => arguments.run(),
        Command::Alerts(arguments) => arguments.run(),
        Command::UpgradeCheck(arguments) => arguments.run(),
        Command::Certs(arguments) => arguments.run(),
        Command::Top(arguments) => top::run(&arguments),
        Command::Routes(arguments) => arguments.run(),
        Command::MachineConfig(arguments) => machine_config::run(&arguments),
        Command::Ls(arguments) => arguments.run(),
        Command::Cat(arguments) => arguments.run(),
        Command::Get(arguments) => get::run(&arguments),
        Command::Describe(arguments) => describe::run(&arguments),
        Command::Why(arguments) => why::run(&arguments),
        Command::Events(arguments) => events::run(&arguments),
        Command::CanI(arguments) => can_i::run(&arguments),
        Command::ApiResources(arguments) => api_resources::run(&arguments),
        Command::Logs(arguments) => logs::run(&arguments),
        Command::Adm(arguments) => adm::run(&arguments),
        Command::Grep(arguments) => grep::run(&arguments),
        Command::Timeline(arguments) => timeline::run(&arguments),
        Command::Changes(arguments) => changes::run(&arguments),
        Command::Audit(arguments) => audit::run(&arguments),
        Command::Errors(arguments) => errors::run(&arguments),
        Command::Diff(arguments) => diff::run(&arguments),
        Command::Sweep(arguments) => sweep::run(&arguments),
        #[cfg(feature = "servers")]
        Command::Shell(arguments) => serving::shell(&arguments),
        #[cfg(feature = "servers")]
        Command::Serve(arguments) => serving::serve(&arguments),
        #[cfg(feature = "servers")]
        Command::Mcp(arguments) => mcp::run(arguments),
        Command::Completions(arguments) => completions::run(&arguments),
        Command::Manual(arguments) => manual::run(&arguments),
    }
}
