//! Runs a program on some input, with a deadline.
//!
//! A thread serves each of its pipes, so that neither a full pipe nor a stuck program blocks the caller.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use crate::{Error, Result};

/// More output than this, in bytes, is no reading of a page.
const MAX_OUTPUT: u64 = 64 << 20;
/// How often to look whether a program that has closed its pipes has ended too.
const POLL: Duration = Duration::from_millis(1);

/// What `program` writes when it is given `input`.
pub(super) fn run(
    program: &Path,
    arguments: &[&str],
    input: Vec<u8>,
    timeout: Duration,
) -> Result<Vec<u8>> {
    let program_name = program.display().to_string();
    let mut command = Command::new(program);
    // Tesseract's threads slow it down on a page this small, and badly so on a busy machine.
    command.args(arguments).env("OMP_THREAD_LIMIT", "1");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let outcome = command.spawn().and_then(|mut child| {
        let outcome = converse(&mut child, input, timeout);
        // This fails only if it has ended already.
        let _ = child.kill();
        child.wait().and(outcome)
    });
    outcome.map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => Error::ProgramMissing { program: program_name },
        _ => Error::ProgramFailed { program: program_name, reason: cause.to_string() },
    })
}

fn converse(child: &mut Child, input: Vec<u8>, timeout: Duration) -> io::Result<Vec<u8>> {
    let start = Instant::now();
    let left = || timeout.saturating_sub(start.elapsed());
    let late = || io::Error::new(io::ErrorKind::TimedOut, format!("no answer within {timeout:?}"));
    if let Some(mut pipe) = child.stdin.take() {
        // A program that stops reading explains itself by how it ends.
        thread::Builder::new().spawn(move || pipe.write_all(&input))?;
    }
    let (output, complaints) = (drain(child.stdout.take())?, drain(child.stderr.take())?);
    let output = output.recv_timeout(left()).map_err(|_| late())??;
    let complaints = complaints.recv_timeout(left()).map_err(|_| late())??;
    loop {
        match child.try_wait()? {
            Some(status) if status.success() => return Ok(output),
            Some(status) => {
                let complaints = String::from_utf8_lossy(&complaints);
                let first = complaints.lines().next().unwrap_or("it gave no reason");
                return Err(io::Error::other(format!("{first} ({status})")));
            }
            None if left().is_zero() => return Err(late()),
            None => thread::sleep(POLL),
        }
    }
}

fn drain(pipe: Option<impl Read + Send + 'static>) -> io::Result<Receiver<io::Result<Vec<u8>>>> {
    let pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?;
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let mut bytes = Vec::new();
        sender.send(pipe.take(MAX_OUTPUT).read_to_end(&mut bytes).map(|_| bytes))
    })?;
    Ok(receiver)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn shell(script: &str, input: Vec<u8>, timeout: Duration) -> Result<Vec<u8>> {
        run(Path::new("/bin/sh"), &["-c", script], input, timeout)
    }

    #[test]
    fn input_and_output_larger_than_a_pipe_get_through() {
        assert_eq!(shell("cat", vec![7; 1 << 20], Duration::MAX).unwrap(), vec![7; 1 << 20]);
    }

    #[test]
    fn a_failure_is_reported_in_the_programs_words() {
        let failure = shell("echo no language data >&2; exit 3", vec![7; 1 << 20], Duration::MAX);
        assert!(failure.unwrap_err().to_string().contains("no language data (exit status: 3)"));
    }

    #[test]
    fn a_stuck_program_is_stopped_whether_or_not_its_pipes_are_open() {
        for script in ["exec sleep 600", "exec sleep 600 >&- 2>&-"] {
            let failure = shell(script, Vec::new(), Duration::from_millis(30));
            assert!(failure.unwrap_err().to_string().contains("no answer within 30ms"));
        }
    }
}
