//! How the command ends, and what it says of a file that gave no answer.

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::builder::styling::AnsiColor;
use gamevision_core::{Error, ErrorKind};
use serde::Serialize;

/// The exit status. Of several, the highest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Answered,
    /// No board, no solution, out of time, or a reading in doubt.
    Unanswered,
    /// Bad usage, or a file that can't be read or written.
    Failed,
    /// Ctrl-C, as shells report it.
    Interrupted = 130,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// What went wrong with one file.
#[derive(Debug, Serialize, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Failure {
    kind: &'static str,
    message: String,
    #[serde(skip)]
    pub(crate) status: Status,
}

impl Failure {
    pub(crate) fn new(kind: &'static str, message: impl ToString) -> Self {
        Self { kind, message: message.to_string(), status: Status::Failed }
    }

    /// Whether a picture was read, and shows no board or only part of one.
    pub(crate) fn was_read(&self) -> bool {
        self.status == Status::Unanswered
    }

    pub(crate) fn is_no_board(&self) -> bool {
        self.kind == ErrorKind::NoBoard.name()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let was_read = matches!(error.kind(), ErrorKind::NoBoard | ErrorKind::CutOff);
        let status = if was_read { Status::Unanswered } else { Status::Failed };
        Self { status, ..Self::new(error.kind().name(), &error) }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::new("io", error)
    }
}

/// Prints an error. If that fails too, there is nowhere left to say so.
pub(crate) fn complain(message: impl fmt::Display) {
    let style = AnsiColor::Red.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{style}error:{style:#} {}", printable(message));
}

/// Prints a warning, which leaves the exit status as it is.
pub(crate) fn warn(message: impl fmt::Display) {
    let style = AnsiColor::Yellow.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{style}warning:{style:#} {}", printable(message));
}

/// The text with its control characters escaped, so that a file's name can't drive the terminal.
pub(crate) fn printable(text: impl fmt::Display) -> String {
    let escape = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    text.to_string().chars().map(escape).collect()
}
