//! Reading a file or standard input, as a picture or as text: its first bytes tell which.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Context;
use gamevision_core::picture::{self, Encoded};
use gamevision_core::{Error, text};

use crate::failure::Failure;

/// More than any format needs to be recognised.
const HEAD_BYTES: u64 = 64;

/// The name that stands for standard input.
pub(crate) const STANDARD_INPUT: &str = "-";

pub(crate) enum Input {
    /// The bytes of a picture's file.
    Picture(Vec<u8>),
    Text(String),
}

pub(crate) fn read(path: &Path) -> Result<Input, Failure> {
    if path == STANDARD_INPUT {
        return read_from(io::stdin().lock(), 0);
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
        Input::Picture(_) => anyhow::bail!("a picture, where text is needed"),
    };
    parsed().with_context(|| path.display().to_string())
}

/// `length` is zero where it isn't known.
fn read_from(mut source: impl Read, length: u64) -> Result<Input, Failure> {
    let mut bytes = Vec::new();
    source.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes)?;
    let is_picture = match Encoded::new(&bytes) {
        Err(Error::NotAPicture) => false,
        Err(refusal @ (Error::Empty | Error::UnsupportedFormat { .. })) => {
            return Err(refusal.into());
        }
        _ => true,
    };
    let (what, limit) = if is_picture {
        ("a picture", picture::MAX_BYTES)
    } else {
        ("text", text::MAX_BYTES as u64)
    };
    if length <= limit {
        source.take(limit).read_to_end(&mut bytes)?;
    }
    if length.max(bytes.len() as u64) > limit {
        let message = format!("the file is larger than {} MiB, the limit for {what}", limit >> 20);
        return Err(Failure::new("too_large", message));
    }
    if is_picture {
        return Ok(Input::Picture(bytes));
    }
    text::decode(&bytes).map(Input::Text).map_err(|refusal| match refusal {
        Error::NotText { .. } => {
            Failure::new("unknown_format", format!("{}; and {refusal}", Error::NotAPicture))
        }
        _ => refusal.into(),
    })
}
