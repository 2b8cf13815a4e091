//! Lists of words as people keep them: a line each, or between commas, semicolons, slashes or tabs.

use gamevision_core::text::{MAX_BYTES, lines};

use super::glossary::{Votes, is_content};
use super::notes::without_notes;
use super::prose::words as parts;
use super::punctuation::{COLONS, Line, SEPARATORS};
use crate::{Error, Puzzle, Result, letters};

/// A list with more entries of several words than this is one of phrases.
const MOST_PHRASES_TO_CHECK: usize = 10_000;

impl Puzzle {
    /// Like [`with_words`](Self::with_words), for entries that may be several words between spaces.
    /// The grid decides: `red fox` stays whole if it occurs, and is parted if most of its words do.
    ///
    /// ```
    /// let puzzle: gamevision_words::Puzzle = "REDFOX/OWLBAT".parse()?;
    /// assert_eq!(puzzle.with_typed_words(["red fox", "bat owl"])?.words(), ["REDFOX", "BAT", "OWL"]);
    /// # Ok::<(), gamevision_words::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`with_words`](Self::with_words).
    pub fn with_typed_words<'a>(self, entries: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let entries: Vec<_> = entries.into_iter().collect();
        let parted = self.part_phrases(&entries);
        self.with_words(parted.as_ref().unwrap_or(&entries))
    }

    fn part_phrases<'a>(&self, entries: &[&'a str]) -> Option<Vec<&'a str>> {
        let phrases = || entries.iter().copied().filter(|entry| is_several_words(entry));
        if !(1..=MOST_PHRASES_TO_CHECK).contains(&phrases().count()) {
            return None;
        }
        let spelling = |entry| letters::word(entry).unwrap_or_default();
        let asked = phrases().flat_map(|phrase| parts(phrase).chain([phrase])).map(spelling);
        let held = self.holds(&asked.take(Self::MAX_WORDS).collect::<Vec<_>>());
        let is_held = |entry: &&'a str| held.contains(&spelling(*entry));
        let is_list = |entry: &'a str| {
            let (found, all) = (parts(entry).filter(is_held).count(), parts(entry).count());
            // Nobody asks for one long phrase alone.
            2 * found > all || (entries.len() == 1 && (found > 0 || all > 2))
        };
        // Whoever parts words by spaces on one line does so on the next.
        let is_spaced = phrases().any(is_list) && !phrases().any(|phrase| is_held(&phrase));
        let mut words = Vec::new();
        for &entry in entries {
            if is_several_words(entry) && !is_held(&entry) && (is_spaced || is_list(entry)) {
                words.extend(parts(entry));
            } else {
                words.push(entry);
            }
        }
        Some(words)
    }
}

/// A word that is spelt out, `C A T`, is not.
fn is_several_words(entry: &str) -> bool {
    entry.contains(char::is_whitespace)
        && parts(entry).filter(|part| letters::length(part) > 1).nth(1).is_some()
}

/// Splits a list of words into its entries, for [`Puzzle::with_typed_words`].
///
/// Entries stand on lines of their own, in columns, or between commas, semicolons, slashes or
/// tabs. Numbering, lines that start with `#`, headings that end in a colon, definitions, notes and
/// an answer key are dropped.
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
    Error::check_limit("bytes of text", text.len(), MAX_BYTES)?;
    let list: Vec<_> =
        entries(lines(text)).take(Puzzle::MAX_WORDS + 1).map(str::to_owned).collect();
    Error::check_limit("listed words", list.len(), Puzzle::MAX_WORDS)?;
    if list.is_empty() { Err(Error::NoWords) } else { Ok(list) }
}

pub(super) fn entries<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
) -> impl Iterator<Item = &'a str> {
    let lines = without_notes(lines);
    let glossary = Votes::of(lines.clone()).glossary();
    lines.flat_map(move |line| entries_of_line(glossary.map_or(line, |it| it.headword(line))))
}

pub(super) fn entries_of_line(line: &str) -> impl Iterator<Item = &str> {
    let line = if is_content(line) { line.trim_start().trim_start_matches('#') } else { "" };
    let after_heading = line.split_once(COLONS).map_or(line, |(_, rest)| rest);
    // Between commas, a wide gap is a slip within a phrase.
    let between_columns = if after_heading.contains([',', ';']) { "\t" } else { "  " };
    (after_heading.split(SEPARATORS))
        .flat_map(move |entries| entries.split(between_columns))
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
