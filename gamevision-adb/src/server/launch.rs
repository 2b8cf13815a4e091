//! Starts a server by running `adb start-server`, within a deadline.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{io, thread};

use super::wire::Deadline;

const POLL: Duration = Duration::from_millis(20);

pub(super) fn start_server(program: &Path, port: u16, deadline: Deadline) -> io::Result<()> {
    let failure = |how: String| io::Error::other(format!("`{}` {how}", program.display()));
    let mut child = Command::new(program)
        .args(["-P", &port.to_string(), "start-server"])
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .map_err(|cause| failure(format!("could not be run: {cause}")))?;
    while deadline.remaining().is_ok() {
        match child.try_wait()? {
            Some(status) if status.success() => return Ok(()),
            Some(status) => return Err(failure(format!("ended with {status}"))),
            None => thread::sleep(POLL),
        }
    }
    child.kill()?;
    child.wait()?;
    Err(failure("did not start it in time".to_owned()))
}
