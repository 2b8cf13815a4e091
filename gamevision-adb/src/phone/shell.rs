//! Runs a command line on a device, and makes sure that its output is whole.
//!
//! The v2 protocol ends with an exit packet. Old devices have only `exec:`, where a lost cable
//! looks like success, so there the command is made to print its status last.

use std::io::{Read, Write};
use std::time::Duration;

use crate::png::MAX_BYTES;
use crate::server::wire::{self, broken};
use crate::{Error, Result, Server};

/// The longest command line that every device takes, with room for what is put around it.
pub(super) const MAX_PORTABLE_LINE: usize = 4000;

const STDOUT: u8 = 1;
const STDERR: u8 = 2;
const EXIT: u8 = 3;
const CLOSE_STDIN: u8 = 4;

const STATUS_MARK: &str = ":exit-status:";

/// What a program on the device wrote, and how it ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Output {
    status: u8,
    stdout: Vec<u8>,
    stderr: Vec<u8>,
}

impl Output {
    /// Its exit status: zero for success.
    pub fn status(&self) -> u8 {
        self.status
    }

    /// Its standard output. Before Android 7, its standard error is mixed in.
    pub fn stdout(&self) -> &[u8] {
        &self.stdout
    }

    /// Its standard error.
    pub fn stderr(&self) -> &[u8] {
        &self.stderr
    }
}

#[derive(Clone, Debug)]
pub(super) struct Shell {
    pub(super) server: Server,
    pub(super) serial: String,
    pub(super) has_v2: bool,
}

impl Shell {
    /// Runs `line`, which may take `work` longer than the server's timeout.
    pub(super) fn run(&self, line: &str, work: Duration) -> Result<Output> {
        if line.is_empty() || line.contains('\0') {
            return Err(Error::failed("a shell command", b"it is empty, or holds a NUL character"));
        }
        let mut connection = self.server.open(self.server.deadline(work))?;
        wire::request(&mut connection, &format!("host:transport:{}", self.serial))?;
        if self.has_v2 {
            wire::request(&mut connection, &format!("shell,v2,raw:{line}"))?;
            // A quick program may have ended already, and its output is still there to read.
            let _ = connection.write_all(&[CLOSE_STDIN, 0, 0, 0, 0]);
            read_packets(connection, MAX_BYTES)
        } else {
            Error::check_limit("bytes in a command", line.len(), MAX_PORTABLE_LINE)?;
            wire::request(&mut connection, &format!("exec:{line}; echo {STATUS_MARK}$?"))?;
            read_marked(connection, MAX_BYTES)
        }
    }
}

pub(super) fn command_line(arguments: impl IntoIterator<Item: AsRef<str>>) -> String {
    arguments.into_iter().map(|argument| quote(argument.as_ref())).collect::<Vec<_>>().join(" ")
}

fn quote(argument: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_./:,+@".contains(c);
    if !argument.is_empty() && argument.chars().all(is_plain) {
        return argument.to_owned();
    }
    format!("'{}'", argument.replace('\'', r"'\''"))
}

fn read_packets(mut reply: impl Read, limit: usize) -> Result<Output> {
    let mut output = Output::default();
    loop {
        let [id, length @ ..] = wire::read_array::<5>(&mut reply)?;
        let length = u32::from_le_bytes(length) as usize;
        let total = length.saturating_add(output.stdout.len() + output.stderr.len());
        let stream = match (id, length) {
            (STDOUT, _) => &mut output.stdout,
            (STDERR, _) => &mut output.stderr,
            (EXIT, 1) => {
                let [status] = wire::read_array(&mut reply)?;
                return Ok(Output { status, ..output });
            }
            _ => return Err(Error::bad_reply(format!("shell packet {id} of {length} bytes"))),
        };
        Error::check_limit("bytes of output", total, limit)?;
        // Memory grows with what arrives. A short packet fails at the next header.
        reply.by_ref().take(length as u64).read_to_end(stream).map_err(broken)?;
    }
}

fn read_marked(reply: impl Read, limit: usize) -> Result<Output> {
    let mut stdout = Vec::new();
    reply.take(limit as u64 + 1).read_to_end(&mut stdout).map_err(broken)?;
    Error::check_limit("bytes of output", stdout.len(), limit)?;
    let (length, status) = split_status(&stdout).ok_or(Error::CutOff)?;
    stdout.truncate(length);
    Ok(Output { status, stdout, stderr: Vec::new() })
}

/// The length of the output before the mark, and the status after it.
fn split_status(output: &[u8]) -> Option<(usize, u8)> {
    let line = output.strip_suffix(b"\n")?;
    let (before, digits) = line.split_at(line.iter().rposition(|b| !b.is_ascii_digit())? + 1);
    let status = str::from_utf8(digits).ok()?.parse().ok()?;
    Some((before.strip_suffix(STATUS_MARK.as_bytes())?.len(), status))
}

#[cfg(test)]
mod tests {
    use super::*;

    const PACKETS: &[u8] = b"\x01\x02\0\0\0ab\x02\x01\0\0\0e\x01\x01\0\0\0c\x03\x01\0\0\0\x07";
    const MARKED: &[u8] = b"a\r\n12:exit-status:127\n";

    #[test]
    fn output_is_whole_or_cut_off() {
        let expected = Output { status: 7, stdout: b"abc".into(), stderr: b"e".into() };
        assert_eq!(read_packets(PACKETS, 4).unwrap(), expected);
        let expected = Output { status: 127, stdout: b"a\r\n12".into(), stderr: Vec::new() };
        assert_eq!(read_marked(MARKED, 99).unwrap(), expected);
        for end in 0..PACKETS.len() {
            assert!(matches!(read_packets(&PACKETS[..end], 99), Err(Error::CutOff)));
        }
        for end in 0..MARKED.len() {
            assert!(matches!(read_marked(&MARKED[..end], 99), Err(Error::CutOff)));
        }
    }

    #[test]
    fn a_stated_or_endless_size_is_refused() {
        let stated = &b"\x01\xff\xff\xff\xff"[..];
        assert!(matches!(read_packets(stated, MAX_BYTES), Err(Error::TooLarge { .. })));
        assert!(matches!(read_marked(std::io::repeat(0), 99), Err(Error::TooLarge { .. })));
    }

    #[test]
    fn damaged_replies_give_no_more_than_they_hold() {
        for bytes in crate::fuzz::damaged(PACKETS).chain(crate::fuzz::damaged(MARKED)) {
            let outputs = [read_packets(&bytes[..], MAX_BYTES), read_marked(&bytes[..], MAX_BYTES)];
            for output in outputs.into_iter().flatten() {
                assert!(output.stdout.len() + output.stderr.len() < bytes.len());
            }
        }
    }

    #[test]
    #[ignore = "needs sh"]
    fn quoted_arguments_reach_a_real_shell_as_they_are() {
        for text in ["", "a b", "it's", "$HOME `echo x`; \"q\" \\ * ~ #", "a=b", "line\nbreak", "é"]
        {
            let line = command_line(["printf", "%s|", text]);
            let output = std::process::Command::new("sh").args(["-c", &line]).output().unwrap();
            assert_eq!(output.stdout, format!("{text}|").as_bytes());
        }
    }
}
