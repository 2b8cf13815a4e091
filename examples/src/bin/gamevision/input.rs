//! Reading a file or standard input, as a picture, a PDF or text: its first bytes tell which.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Context;
use gamevision_core::picture::{self, Encoded};
use gamevision_core::{Error, text};

use crate::failure::Failure;

/// More than any format needs to be recognised.
const HEAD_BYTES: u64 = 4096;

/// The name that stands for standard input.
pub(crate) const STANDARD_INPUT: &str = "-";

pub(crate) enum Input {
    /// The bytes of a picture's file.
    Picture(Vec<u8>),
    #[cfg(feature = "pdf")]
    Pdf(Vec<u8>),
    Text(String),
}

pub(crate) fn read(path: &Path) -> Result<Input, Failure> {
    if path == STANDARD_INPUT {
        return read_from(io::stdin().lock(), 0);
    }
    if path.is_dir() {
        let cause = path.read_dir().err().map(Failure::from);
        return Err(cause.unwrap_or_else(|| Failure::new("io", "a folder, with no file to read")));
    }
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    read_from(file, length)
}

/// Reads a text file that a flag names, and parses it.
pub(crate) fn parse<T, E>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> anyhow::Result<T>
where
    anyhow::Error: From<E>,
{
    let parsed = || match read(path)? {
        Input::Text(text) => Ok(parse(&text)?),
        _ => anyhow::bail!("a picture, where text is needed"),
    };
    parsed().with_context(|| path.display().to_string())
}

/// `length` is zero where it isn't known.
fn read_from(mut source: impl Read, length: u64) -> Result<Input, Failure> {
    let mut bytes = Vec::new();
    source.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes)?;
    let binary: Option<fn(Vec<u8>) -> Input> = match Encoded::new(&bytes) {
        Err(Error::NotAPicture) => None,
        #[cfg(feature = "pdf")]
        Err(Error::UnsupportedFormat { format: "PDF", .. }) => Some(Input::Pdf),
        Err(refusal @ (Error::Empty | Error::UnsupportedFormat { .. })) => {
            return Err(refusal.into());
        }
        _ => Some(Input::Picture),
    };
    let (what, limit) = match binary {
        Some(_) => ("a picture or a PDF", picture::MAX_BYTES),
        None => ("text", text::MAX_BYTES as u64),
    };
    if length <= limit {
        source.take(limit).read_to_end(&mut bytes)?;
    }
    if length.max(bytes.len() as u64) > limit {
        let message = format!("the file is larger than {} MiB, the limit for {what}", limit >> 20);
        return Err(Failure::new("too_large", message));
    }
    if let Some(input) = binary {
        return Ok(input(bytes));
    }
    text::decode(&bytes).map(Input::Text).map_err(|refusal| match refusal {
        Error::NotText { .. } => {
            Failure::new("unknown_format", format!("{}; and {refusal}", Error::NotAPicture))
        }
        _ => refusal.into(),
    })
}
