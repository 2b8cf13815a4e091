//! The server's framing: four hex digits of length before a text, and `OKAY` or `FAIL` back.
//!
//! A connection has one deadline for all its reads, so that a trickle can't keep it alive.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use crate::error::excerpt;
use crate::{Error, Result};

/// The most that four hex digits can state.
const MAX_REQUEST_BYTES: usize = 0xffff;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline {
    start: Instant,
    allowed: Duration,
}

impl Deadline {
    pub(crate) fn after(allowed: Duration) -> Self {
        Self { start: Instant::now(), allowed }
    }

    /// The time left, which is never zero.
    pub(crate) fn remaining(self) -> io::Result<Duration> {
        let left = self.allowed.saturating_sub(self.start.elapsed());
        if left.is_zero() { Err(ErrorKind::TimedOut.into()) } else { Ok(left) }
    }
}

pub(crate) struct Connection {
    stream: TcpStream,
    deadline: Deadline,
}

impl Connection {
    pub(super) fn new(stream: TcpStream, deadline: Deadline) -> Self {
        Self { stream, deadline }
    }
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.set_read_timeout(Some(self.deadline.remaining()?))?;
        self.stream.read(buffer)
    }
}

impl Write for Connection {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.set_write_timeout(Some(self.deadline.remaining()?))?;
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

/// What a failed read or write on a connection means.
pub(crate) fn broken(cause: io::Error) -> Error {
    match cause.kind() {
        ErrorKind::TimedOut | ErrorKind::WouldBlock => Error::Frozen,
        _ => Error::CutOff,
    }
}

/// Sends a request, and reads whether it is granted.
pub(crate) fn request(connection: &mut Connection, text: &str) -> Result<()> {
    Error::check_limit("bytes in a request", text.len(), MAX_REQUEST_BYTES)?;
    connection.write_all(format!("{:04x}{text}", text.len()).as_bytes()).map_err(broken)?;
    read_status(connection)
}

fn read_status(reply: &mut impl Read) -> Result<()> {
    match &read_array(reply)? {
        b"OKAY" => Ok(()),
        b"FAIL" => Err(refusal(&read_text(reply)?)),
        other => Err(Error::bad_reply(format!("{:?} is no adb server's answer", excerpt(other)))),
    }
}

pub(super) fn read_text(reply: &mut impl Read) -> Result<String> {
    let digits: [u8; 4] = read_array(reply)?;
    let length = (str::from_utf8(&digits).ok())
        .and_then(|digits| u16::from_str_radix(digits, 16).ok())
        .ok_or_else(|| Error::bad_reply(format!("{:?} is no length", excerpt(&digits))))?;
    let mut text = vec![0; length.into()];
    reply.read_exact(&mut text).map_err(broken)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

pub(crate) fn read_array<const N: usize>(reply: &mut impl Read) -> Result<[u8; N]> {
    let mut bytes = [0; N];
    reply.read_exact(&mut bytes).map_err(broken)?;
    Ok(bytes)
}

fn refusal(reason: &str) -> Error {
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| reason.contains(phrase));
    if says(&["unauthorized", "authorizing"]) {
        Error::Unauthorized
    } else if says(&["offline", "still connecting"]) {
        Error::Offline
    } else if says(&["not found", "no devices"]) {
        Error::NoDevice
    } else if says(&["insufficient permissions"]) {
        Error::NoPermission
    } else if reason == "closed" {
        Error::ServiceRefused
    } else {
        Error::failed("a request to the adb server", reason.as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_is_told_by_its_reason() {
        let status = |reason: &str| {
            read_status(&mut format!("FAIL{:04x}{reason}", reason.len()).as_bytes()).unwrap_err()
        };
        assert!(matches!(status("device unauthorized.\nThis adb"), Error::Unauthorized));
        assert!(matches!(status("device offline"), Error::Offline));
        assert!(matches!(status("device 'x' not found"), Error::NoDevice));
        assert!(matches!(status("unknown host service"), Error::Failed { .. }));
        assert!(matches!(read_status(&mut &b"HTTP/1.1"[..]), Err(Error::BadReply { .. })));
    }

    #[test]
    fn a_damaged_status_is_granted_only_if_it_still_says_so() {
        for seed in [&b"OKAY0004abcd"[..], b"FAIL000edevice offline"] {
            for bytes in crate::fuzz::damaged(seed) {
                assert_eq!(read_status(&mut &bytes[..]).is_ok(), bytes.starts_with(b"OKAY"));
            }
        }
    }
}
