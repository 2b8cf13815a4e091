//! Reading a file or standard input, as a picture, a PDF or text: its first bytes tell which.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Context;
use clap::Args;
use gamevision_core::Error;
use gamevision_core::image::ImageFormat;
use gamevision_core::picture::{self, Pages};
use gamevision_core::text::{self, Encoding};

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

/// The flag of every command that reads text.
#[derive(Args, Clone, Copy, Default)]
#[command(next_help_heading = "Text files")]
pub(crate) struct InputArguments {
    /// The encoding of those that are not UTF-8, as in `windows-1252` or `koi8-r`
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
}

impl InputArguments {
    pub(crate) fn read(self, path: &Path) -> Result<Input, Failure> {
        if path == STANDARD_INPUT {
            return self.read_from(io::stdin().lock(), 0);
        }
        if path.is_dir() {
            let cause = path.read_dir().err().map(Failure::from);
            return Err(
                cause.unwrap_or_else(|| Failure::new("io", "a folder, with no file to read"))
            );
        }
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        self.read_from(file, length)
    }

    /// Reads a text file that a flag names, and parses it.
    pub(crate) fn parse<T, E>(
        self,
        path: &Path,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> anyhow::Result<T>
    where
        anyhow::Error: From<E>,
    {
        let parsed = || match self.read(path)? {
            Input::Text(text) => Ok(parse(&text)?),
            _ => anyhow::bail!("a picture, where text is needed"),
        };
        parsed().with_context(|| path.display().to_string())
    }

    /// `length` is zero where it isn't known.
    fn read_from(self, mut source: impl Read, length: u64) -> Result<Input, Failure> {
        let mut bytes = Vec::new();
        source.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes)?;
        let binary: Option<fn(Vec<u8>) -> Input> = match Pages::new(&bytes) {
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
            // Of a film or an archive, that says more than its size.
            let head = bytes.get(..HEAD_BYTES as usize).filter(|_| binary.is_none());
            if let Some(Err(refusal @ Error::OtherFormat { .. })) = head.map(text::decode) {
                return Err(refusal.into());
            }
            let message =
                format!("the file is larger than {} MiB, the limit for {what}", limit >> 20);
            return Err(Failure::new("too_large", message));
        }
        if let Some(input) = binary {
            return Ok(input(bytes));
        }
        // A puzzle in UTF-8 may go with a dictionary in another encoding.
        let text = text::decode(&bytes).or_else(|it| self.encoding.ok_or(it)?.decode(&bytes));
        text.map(Input::Text).map_err(|refusal| match refusal {
            Error::NotText { .. } => {
                let advice = "or name its encoding with --encoding";
                Failure::new("unknown_format", format!("not a picture, and {refusal}, {advice}"))
            }
            _ => refusal.into(),
        })
    }
}

/// Whether the file's name promises a picture or a document, whatever it holds.
pub(crate) fn is_named_as_no_text(path: &Path) -> bool {
    const DOCUMENTS: [&str; 14] = [
        "pdf", "svg", "heic", "eps", "ps", "doc", "docx", "odt", "rtf", "xls", "xlsx", "ods",
        "htm", "html",
    ];
    path.extension().is_some_and(|extension| {
        ImageFormat::from_extension(extension).is_some()
            || DOCUMENTS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    })
}
