//! Where each file's answer and stages are written.

use std::collections::HashSet;
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Result, ensure};

use super::Arguments;
use crate::input::STANDARD_INPUT;
use crate::output::{Writer, is_svg, picture_format};

/// Each list has a path for every file, or is empty.
#[derive(Default)]
pub(super) struct Places {
    answers: Vec<PathBuf>,
    stage_folders: Vec<PathBuf>,
}

impl Places {
    pub(super) fn new(arguments: &Arguments, writer: &Writer) -> Result<Self> {
        let names = distinct_names(&arguments.files);
        let mut places = Self::default();
        if let Some(out) = &arguments.out {
            places.answers = answers(out, &names)?;
        }
        for path in &places.answers {
            if !is_svg(path) {
                picture_format(path)?;
            }
            writer.check(path)?;
        }
        if let Some(folder) = &arguments.debug {
            places.stage_folders = match &names[..] {
                [_] => vec![folder.clone()],
                _ => names.iter().map(|name| folder.join(name)).collect(),
            };
        }
        Ok(places)
    }

    /// Where the answer to the file at `index` is drawn, or to one `page` of its many.
    pub(super) fn answer(&self, index: usize, page: Option<usize>) -> Option<PathBuf> {
        let path = self.answers.get(index)?;
        let Some(page) = page else { return Some(path.clone()) };
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-page-{page}"));
        Some(path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default()))
    }

    pub(super) fn stage_folder(&self, index: usize, page: Option<usize>) -> Option<PathBuf> {
        let folder = self.stage_folders.get(index)?;
        Some(page.map_or_else(|| folder.clone(), |page| folder.join(format!("page-{page}"))))
    }
}

fn answers(out: &Path, names: &[String]) -> Result<Vec<PathBuf>> {
    let is_folder = out.is_dir() || out.to_string_lossy().ends_with(is_separator);
    if !is_folder && names.len() == 1 {
        return Ok(vec![out.to_owned()]);
    }
    let is_picture = out.is_file() || (out.extension().is_some() && picture_format(out).is_ok());
    ensure!(is_folder || !is_picture, "with several files, --out must name a folder");
    Ok(names.iter().map(|name| out.join(format!("{name}-solved.png"))).collect())
}

/// Each file's name without its extension, numbered where it would repeat. Case doesn't tell
/// names apart, because on many disks it doesn't.
fn distinct_names(files: &[PathBuf]) -> Vec<String> {
    let mut taken = HashSet::new();
    let distinct = |file: &PathBuf| {
        let stem = file.file_stem().filter(|_| file != STANDARD_INPUT);
        let stem = stem.map_or("input".into(), |stem| stem.to_string_lossy());
        let (mut name, mut number) = (stem.to_string(), 1);
        while !taken.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{stem}-{number}");
        }
        name
    };
    files.iter().map(distinct).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_files_share_a_name() {
        let files = ["a/x.png", "b/X.jpg", "x-2.png", "-"].map(PathBuf::from);
        assert_eq!(distinct_names(&files), ["x", "X-2", "x-2-2", "input"]);
    }
}
