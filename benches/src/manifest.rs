//! A labelled folder's manifest: one JSON object a line, each naming a picture and its truth.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// One labelled picture.
#[derive(Debug, Deserialize)]
pub struct Entry<Truth> {
    /// The picture's name in the manifest, relative to it.
    pub file: String,
    /// The app, site or setting that it shows.
    #[serde(default)]
    pub style: String,
    /// What makes it hard.
    #[serde(default)]
    pub tags: Vec<String>,
    /// The board, or `None` where the right answer is "no board".
    pub truth: Option<Truth>,
    /// Where the picture is.
    #[serde(skip)]
    pub path: PathBuf,
}

impl<Truth> Entry<Truth> {
    /// Whether the picture has this tag.
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own == tag)
    }
}

/// Reads a manifest of pictures.
///
/// # Errors
/// As [`json_lines`].
pub fn load<Truth: DeserializeOwned>(manifest: &Path) -> Result<Vec<Entry<Truth>>> {
    let mut entries: Vec<Entry<Truth>> = json_lines(manifest)?;
    for entry in &mut entries {
        entry.path = manifest.with_file_name(&entry.file);
    }
    Ok(entries)
}

/// Reads a file that holds one JSON value a line.
///
/// # Errors
/// When the file can't be read, or a line has not the form of a `T`.
pub fn json_lines<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    let name = || path.display().to_string();
    let bytes = std::fs::read(path).with_context(name)?;
    let text = gamevision_core::text::decode(&bytes).with_context(name)?;
    let parse = |(number, line)| {
        serde_json::from_str(line).with_context(|| format!("{}, line {number}", name()))
    };
    gamevision_core::text::lines(&text).map(parse).collect()
}
