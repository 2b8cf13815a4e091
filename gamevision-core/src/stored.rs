//! The frame of the small files that users keep: a signature, a version, and then numbers as
//! little-endian `u32` between blocks of bytes.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::{Error, Result};

/// A kind of file.
pub(crate) struct Format {
    pub(crate) name: &'static str,
    /// What a file of a later version is called.
    pub(crate) newer: &'static str,
    pub(crate) signature: &'static [u8; 8],
    pub(crate) version: u32,
    /// More than any valid file has, so what lies beyond need not be read to refuse it.
    pub(crate) enough_bytes: usize,
}

impl Format {
    /// The start of a file of so many examples.
    pub(crate) fn header(&self, count: usize) -> Vec<u8> {
        [&self.signature[..], &self.version.to_le_bytes(), &(count as u32).to_le_bytes()].concat()
    }

    pub(crate) fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(self.enough_bytes as u64).read_to_end(&mut bytes))
            .map_err(|cause| Error::Io { path: path.to_owned(), cause })?;
        Ok(bytes)
    }

    /// Checks the header, and gives the number of examples and what follows.
    pub(crate) fn open<'a>(&'a self, bytes: &'a [u8]) -> Result<(usize, Content<'a>)> {
        if bytes.is_empty() {
            return Err(Error::Empty);
        }
        if !bytes.starts_with(self.signature) && !self.signature.starts_with(bytes) {
            return Err(self.damaged("it doesn't start as such a file does"));
        }
        let mut content = Content { format: self, rest: bytes };
        content.take(self.signature.len())?;
        if content.number()? != self.version {
            let advice = "upgrade, or learn it again";
            return Err(Error::UnsupportedFormat { format: self.newer, advice });
        }
        Ok((content.number()? as usize, content))
    }

    pub(crate) fn damaged(&self, reason: impl Into<String>) -> Error {
        Error::Damaged { format: self.name, reason: reason.into() }
    }
}

/// The part of a file that is still to be read.
pub(crate) struct Content<'a> {
    format: &'a Format,
    rest: &'a [u8],
}

impl<'a> Content<'a> {
    pub(crate) fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..length).ok_or(Error::Truncated { format: self.format.name })
    }

    pub(crate) fn array<const LENGTH: usize>(&mut self) -> Result<[u8; LENGTH]> {
        Ok(self.take(LENGTH)?.try_into().expect("so many were taken"))
    }

    pub(crate) fn number(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub(crate) fn end(self) -> Result<()> {
        match self.rest {
            [] => Ok(()),
            _ => Err(self.format.damaged("more follows its last example")),
        }
    }
}
