//! `mgsift shell` and `mgsift serve`

use std::ffi::OsString;
use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use mgsift_archive::Input;
use mgsift_diagnosis::wording::shell_word;
use mgsift_index::Needs;
use mgsift_query::Kept;
use mgsift_serve::{Api, Error, USER, Variable};

use super::exit::complain;
use super::lookup::report_damage;
use super::reading::Reading;
use super::selecting::qualify_ages;
use super::{Exit, Failure};
use crate::privacy;

const SHELL_EXAMPLES: &str = "\
Exit codes: that of the command, or 2 for bad usage or unusable input

Examples:
  mgsift shell must-gather.tar.gz
  mgsift shell must-gather.tar.gz -- oc get pods -A
  mgsift shell must-gather.tar.gz -- k9s --readonly";

const SERVE_EXAMPLES: &str = "\
Exit codes: 0 stopped by a signal, 2 bad usage or unusable input

Examples:
  mgsift serve must-gather.tar.gz --kubeconfig case.kubeconfig
  oc --kubeconfig case.kubeconfig get co     # in another terminal";

#[derive(Debug, clap::Args)]
#[command(after_help = SHELL_EXAMPLES)]
pub(super) struct ShellArguments {
    #[command(flatten)]
    served: Served,
    /// The command to run, with its arguments [default: $SHELL]
    #[arg(last = true, value_name = "COMMAND", help_heading = None)]
    command: Vec<OsString>,
}

#[derive(Debug, clap::Args)]
#[command(after_help = SERVE_EXAMPLES)]
pub(super) struct ServeArguments {
    /// The kubeconfig to write, which must not exist; it appears once the server is ready, and is
    /// removed at the end
    #[arg(long, value_name = "FILE")]
    kubeconfig: PathBuf,
    #[command(flatten)]
    served: Served,
}

#[derive(Debug, clap::Args)]
#[group(skip)]
struct Served {
    /// The archives, directories or files of one cluster; - is standard input
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// Serve credentials instead of masking them
    #[arg(long)]
    show_secrets: bool,
    #[command(flatten)]
    reading: Reading,
}

pub(super) fn shell(arguments: &ShellArguments) -> Result<Exit, Failure> {
    let inputs = &arguments.served.inputs;
    let mut command = match &arguments.command[..] {
        [program, rest @ ..] => {
            let mut command = Command::new(program);
            command.args(rest);
            command
        }
        [] => users_shell(inputs)?,
    };
    // So that mgsift's own look-ups in there read the same archive, and never an earlier one.
    match &inputs[..] {
        [only] if only.is_file() || only.is_dir() => {
            command.env("MGSIFT_FROM", std::path::absolute(only)?)
        }
        _ => command.env_remove("MGSIFT_FROM"),
    };
    let api = arguments.served.api()?;
    if arguments.command.is_empty() {
        complain(format_args!(
            "In this shell, `oc` and `kubectl` read the archive, until `exit`.\n\
             If its start-up files set KUBECONFIG, they do not: `oc whoami` must say {USER}."
        ));
    }
    let code = match mgsift_serve::shell(api, command) {
        Ok(code) => code,
        Err(ref error @ Error::Run(_, ref cause)) => {
            complain(format_args!("error: {error}"));
            // As a shell reports these.
            if cause.kind() == ErrorKind::NotFound {
                127
            } else {
                126
            }
        }
        Err(error) => return Err(error.into()),
    };
    std::process::exit(code)
}

fn users_shell(inputs: &[PathBuf]) -> Result<Command, Failure> {
    let (variable, usual) = if cfg!(windows) {
        ("COMSPEC", "cmd")
    } else {
        ("SHELL", "/bin/sh")
    };
    let shell = std::env::var_os(variable).filter(|it| !it.is_empty());
    let mut command = Command::new(shell.unwrap_or_else(|| usual.into()));
    if inputs.iter().any(|input| input == Path::new("-")) {
        command.stdin(File::open("/dev/tty").map_err(|_| {
            Failure::new("the input is standard input, and there is no terminal for a shell; give a command after --")
        })?);
    }
    Ok(command)
}

pub(super) fn serve(arguments: &ServeArguments) -> Result<Exit, Failure> {
    mgsift_serve::refuse_existing(&arguments.kubeconfig)?;
    let announce = |variables: &[Variable]| {
        complain("Serving until Ctrl-C. To use it in another terminal:");
        let setting =
            |(name, value): &Variable| format!("{name}={}", shell_word(&value.to_string_lossy()));
        let settings = Vec::from_iter(variables.iter().map(setting)).join(" ");
        // The server is of use even if nobody reads this.
        let _ = writeln!(std::io::stdout(), "export {settings}");
    };
    mgsift_serve::serve(arguments.served.api()?, &arguments.kubeconfig, announce)?;
    Ok(Exit::Sound)
}

impl Served {
    fn api(&self) -> Result<Api, Failure> {
        let (inputs, needs) = (
            Input::from_arguments(&self.inputs),
            Needs::default().every_kind(),
        );
        let loaded = self.reading.keep(&inputs, needs, Kept::Logs)?;
        let index = loaded.index();
        let masking = (!self.show_secrets).then(|| privacy::masking(index));
        report_damage(index);
        qualify_ages(index);
        Ok(Api::new(loaded, masking)?)
    }
}
