//! The signals that would end the process, and passing them on to a command.

pub(super) use platform::{Signals, exit_code, is_in_foreground};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code))]
pub(super) enum Stop {
    Interrupt,
    Quit,
    Terminate,
    HangUp,
}

#[cfg(unix)]
mod platform {
    use std::fs::{self, File};
    use std::io;
    use std::os::unix::process::ExitStatusExt;
    use std::process::ExitStatus;
    use std::task::Poll;

    use rustix::process::{Pid, Signal, getpgrp, kill_process};
    use rustix::termios::tcgetpgrp;
    use tokio::process::Child;
    use tokio::signal::unix;

    use super::Stop;

    pub(in crate::session) struct Signals(Vec<(Stop, unix::Signal)>);

    impl Signals {
        pub(in crate::session) fn catch() -> io::Result<Self> {
            let hang_up = (!ignores_hang_ups()).then_some(Stop::HangUp);
            let stops = [Stop::Interrupt, Stop::Quit, Stop::Terminate];
            let catch = |stop: Stop| Ok((stop, unix::signal(stop.signal().as_raw().into())?));
            let caught = stops.into_iter().chain(hang_up).map(catch);
            caught.collect::<io::Result<_>>().map(Self)
        }

        pub(in crate::session) async fn next(&mut self) -> Stop {
            std::future::poll_fn(|context| {
                let mut all = self.0.iter_mut();
                let come =
                    all.find_map(|(stop, it)| it.poll_recv(context).is_ready().then_some(*stop));
                come.map_or(Poll::Pending, Poll::Ready)
            })
            .await
        }
    }

    impl Stop {
        fn signal(self) -> Signal {
            match self {
                Self::Interrupt => Signal::INT,
                Self::Quit => Signal::QUIT,
                Self::Terminate => Signal::TERM,
                Self::HangUp => Signal::HUP,
            }
        }

        pub(in crate::session) fn send_to(self, child: &Child) {
            if let Some(pid) = child.id().and_then(|id| Pid::from_raw(id.cast_signed())) {
                // It fails only if the command has just ended.
                let _ = kill_process(pid, self.signal());
            }
        }
    }

    /// As under `nohup`, whose user wants the server to outlast the terminal.
    fn ignores_hang_ups() -> bool {
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        let mask = mask.and_then(|it| u64::from_str_radix(it.trim(), 16).ok());
        mask.is_some_and(|mask| mask & (1 << (Signal::HUP.as_raw() - 1)) != 0)
    }

    /// Whether a terminal's keys send signals to this process's group.
    pub(in crate::session) fn is_in_foreground() -> bool {
        File::open("/dev/tty").is_ok_and(|terminal| tcgetpgrp(terminal) == Ok(getpgrp()))
    }

    pub(in crate::session) fn exit_code(status: ExitStatus) -> i32 {
        let killed = status.signal().map(|signal| 128 + signal);
        killed.or(status.code()).unwrap_or(1)
    }
}

#[cfg(not(unix))]
mod platform {
    use super::Stop;

    pub(in crate::session) struct Signals(tokio::signal::windows::CtrlC);

    impl Signals {
        pub(in crate::session) fn catch() -> std::io::Result<Self> {
            tokio::signal::windows::ctrl_c().map(Self)
        }

        pub(in crate::session) async fn next(&mut self) -> Stop {
            self.0.recv().await;
            Stop::Interrupt
        }
    }

    impl Stop {
        /// The console has sent it to the command too.
        pub(in crate::session) fn send_to(self, _: &tokio::process::Child) {}
    }

    pub(in crate::session) fn is_in_foreground() -> bool {
        true
    }

    pub(in crate::session) fn exit_code(status: std::process::ExitStatus) -> i32 {
        status.code().unwrap_or(1)
    }
}
