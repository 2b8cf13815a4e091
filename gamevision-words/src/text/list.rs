//! Lists of words as people keep them: a line each, or between commas, semicolons or tabs.

use gamevision_core::text::{MAX_BYTES, is_comment, lines};

use crate::{Error, Puzzle, Result};

/// Splits a list of words into its entries, for [`Puzzle::with_words`].
///
/// Entries stand on lines of their own or between commas, semicolons or tabs. Numbering, lines
/// that start with `#`, and headings that end in a colon are dropped.
///
/// ```
/// let list = gamevision_words::parse_word_list("Desserts:\n1. ice cream\n2. pie; tart")?;
/// assert_eq!(list, ["ice cream", "pie", "tart"]);
/// # Ok::<(), gamevision_words::Error>(())
/// ```
///
/// # Errors
/// When there is no entry, or more than [`Puzzle::MAX_WORDS`].
pub fn parse_word_list(text: &str) -> Result<Vec<String>> {
    let list: Vec<_> = entries(text)?.take(Puzzle::MAX_WORDS + 1).map(str::to_owned).collect();
    Error::check_limit("listed words", list.len(), Puzzle::MAX_WORDS)?;
    if list.is_empty() { Err(Error::NoWords) } else { Ok(list) }
}

pub(crate) fn entries(text: &str) -> Result<impl Iterator<Item = &str>> {
    Error::check_limit("bytes of text", text.len(), MAX_BYTES)?;
    Ok(lines(text).flat_map(|(_, line)| entries_of_line(line)))
}

pub(super) fn entries_of_line(line: &str) -> impl Iterator<Item = &str> {
    let line = if is_comment(line) { "" } else { line };
    let after_heading = line.split_once(':').map_or(line, |(_, rest)| rest);
    (after_heading.split([',', ';', '\t']))
        .map(without_numbering)
        .filter(|entry| entry.contains(char::is_alphabetic))
}

/// Drops `1.` or `1)` before an entry, and a count such as `(5)` after it.
fn without_numbering(entry: &str) -> &str {
    let entry = entry.trim();
    let after_number = entry.trim_start_matches(|c: char| c.is_ascii_digit());
    let entry = after_number.strip_prefix(['.', ')', ' ']).unwrap_or(entry);
    match entry.rsplit_once(' ') {
        Some((word, count)) if !count.contains(char::is_alphabetic) => word.trim(),
        _ => entry.trim(),
    }
}
