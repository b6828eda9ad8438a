//! The life of a server: it starts, tells its clients where it is, and leaves nothing behind.

mod files;
mod signals;

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use tokio::process::Child;
use tokio::time::timeout;

use crate::{Api, Error, transport};
use files::Files;
pub use files::refuse_existing;
use signals::{Signals, Stop};

/// How long a command has to end by itself, once it has been told to.
const GRACE: Duration = Duration::from_secs(3);

/// The name and the value of an environment variable that a client needs.
pub type Variable = (&'static str, OsString);

/// Serves until a signal comes. `kubeconfig` appears once the server is ready.
pub fn serve(api: Api, kubeconfig: &Path, ready: impl FnOnce(&[Variable])) -> Result<(), Error> {
    run(api, Some(kubeconfig), async |files, signals| {
        ready(&files.variables());
        signals.next().await;
        Ok(())
    })
}

/// Serves for as long as `command` runs, and gives its exit code as a shell would.
pub fn shell(api: Api, mut command: Command) -> Result<i32, Error> {
    run(api, None, async |files, signals| {
        command.envs(files.variables()).envs(proxy_exemptions());
        let program = command.get_program().to_owned();
        let failed = |error| Error::Run(program.clone().into(), error);
        let child = tokio::process::Command::from(command).spawn();
        let mut child = child.map_err(failed)?;
        loop {
            let stop = tokio::select! {
                status = child.wait() => return status.map(signals::exit_code).map_err(failed),
                stop = signals.next() => stop,
            };
            match stop {
                // The terminal has sent it to the command too, which may well carry on.
                Stop::Interrupt | Stop::Quit if signals::is_in_foreground() => {}
                Stop::Interrupt | Stop::Quit => stop.send_to(&child),
                Stop::Terminate | Stop::HangUp => end(&mut child, stop).await,
            }
        }
    })
}

/// An interactive shell ignores all but a hang-up, at which it also ends its jobs.
async fn end(child: &mut Child, stop: Stop) {
    for stop in [stop, Stop::HangUp] {
        stop.send_to(child);
        if timeout(GRACE, child.wait()).await.is_ok() {
            return;
        }
    }
    // It fails only if the command has just ended.
    let _ = child.start_kill();
}

fn run<T>(
    api: Api,
    kubeconfig: Option<&Path>,
    session: impl AsyncFnOnce(&Files, &mut Signals) -> Result<T, Error>,
) -> Result<T, Error> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .map_err(Error::start)?;
    let result = runtime.block_on(async {
        // From here on no signal ends the process before the files are removed.
        let mut signals = Signals::catch().map_err(Error::start)?;
        let credentials = transport::listen(api).await?;
        let files = Files::create(credentials, kubeconfig)?;
        session(&files, &mut signals).await
    });
    // A client in mid-answer is not waited for.
    runtime.shutdown_background();
    result
}

/// Go's clients never send loopback traffic to a proxy, but curl and Python's do.
fn proxy_exemptions() -> [Variable; 2] {
    [["NO_PROXY", "no_proxy"], ["no_proxy", "NO_PROXY"]].map(|names| {
        let mut set = names.into_iter().filter_map(std::env::var_os);
        let mut hosts = set.find(|it| !it.is_empty()).unwrap_or_default();
        match hosts.to_str() {
            Some("*") => {}
            Some("") => hosts.push("127.0.0.1"),
            _ => hosts.push(",127.0.0.1"),
        }
        (names[0], hosts)
    })
}
