//! The files that an argument stands for: a folder's, or those that a wildcard matches.

use std::path::{Path, PathBuf};

use glob::MatchOptions;

/// What Windows puts in a folder of pictures. Other systems hide theirs with a leading dot.
const SYSTEM_FILES: [&str; 2] = ["thumbs.db", "desktop.ini"];

/// A path that stands for no file is kept, so that reading it says why.
pub(super) fn expand(path: &Path) -> Vec<PathBuf> {
    let mut paths = if path.exists() { vec![path.to_owned()] } else { matches(path) };
    paths = paths
        .into_iter()
        .flat_map(|it| if it.is_dir() { files_in(&it) } else { vec![it] })
        .collect();
    paths.sort_by_cached_key(|path| natural_key(path));
    paths.dedup();
    if paths.is_empty() { vec![path.to_owned()] } else { paths }
}

/// Windows' shells leave wildcards to the program. As there, brackets are no pattern.
fn matches(path: &Path) -> Vec<PathBuf> {
    let Some(pattern) = path.to_str().filter(|it| it.contains(['*', '?'])) else {
        return Vec::new();
    };
    let options = MatchOptions {
        case_sensitive: !cfg!(windows),
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    let found = glob::glob_with(&pattern.replace('[', "[[]"), options).into_iter().flatten();
    found.map(|entry| entry.unwrap_or_else(|error| error.path().to_owned())).collect()
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let is_users = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        path.is_file() && !name.starts_with('.') && !SYSTEM_FILES.contains(&&*name)
    };
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(is_users).collect()
}

/// Sorts as file managers do, with `level-9` before `level-10`: numbers are padded to one length.
fn natural_key(path: &Path) -> (Vec<u8>, PathBuf) {
    const DIGITS: usize = 20;
    let name = path.as_os_str().as_encoded_bytes().to_ascii_lowercase();
    let mut key = Vec::new();
    for run in name.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let padding = if run[0].is_ascii_digit() { DIGITS.saturating_sub(run.len()) } else { 0 };
        key.extend(std::iter::repeat_n(&b'0', padding).chain(run));
    }
    (key, path.to_owned())
}
