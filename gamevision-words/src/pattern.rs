//! The blanks that a game shows for an answer, with any letters that it has given away.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::excerpt;
use crate::{Error, Result, letters};

const BLANK: char = '.';

/// What an answer must look like: `T.A..`, or just a length such as `5`. A blank may also be typed
/// as `?`, `_` or `*`.
///
/// ```
/// let pattern: gamevision_words::Pattern = "t_a__".parse()?;
/// assert!(pattern.matches("TRAIN") && !pattern.matches("RETAIN"));
/// # Ok::<(), gamevision_words::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern(String);

impl Pattern {
    /// Parses several, between commas or spaces.
    ///
    /// # Errors
    /// When one is no pattern.
    pub fn parse_list(text: &str) -> Result<Vec<Self>> {
        let is_separator = |c: char| c.is_whitespace() || c == ',' || c == ';';
        text.split(is_separator).filter(|part| !part.is_empty()).map(str::parse).collect()
    }

    /// Whether `word`, which is in upper case, fits.
    pub fn matches(&self, word: &str) -> bool {
        let mut own = self.0.chars();
        let mut spelt = word.chars().filter(|&c| !letters::is_mark(c));
        spelt.all(|letter| own.next().is_some_and(|it| it == BLANK || it == letter))
            && own.next().is_none()
    }

    pub(crate) fn of_length(length: usize) -> Self {
        Self(BLANK.to_string().repeat(length))
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lengths = 1..=letters::MAX_WORD_LENGTH;
        if let Some(length) = text.trim().parse().ok().filter(|it| lengths.contains(it)) {
            return Ok(Self::of_length(length));
        }
        // A phone's keyboard makes one character of three dots.
        let mut pattern =
            letters::upper(&text.trim().replace('…', "...").replace(['?', '_', '*'], "."));
        pattern.retain(|c| !letters::is_mark(c));
        let is_valid = pattern.chars().all(|c| c == BLANK || letters::is_letter(c))
            && lengths.contains(&pattern.chars().count());
        if is_valid { Ok(Self(pattern)) } else { Err(Error::BadPattern { text: excerpt(text) }) }
    }
}

impl TryFrom<String> for Pattern {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.chars().all(|c| c == BLANK) { self.0.len().fmt(f) } else { f.pad(&self.0) }
    }
}
