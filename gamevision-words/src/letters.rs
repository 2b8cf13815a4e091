//! The one spelling in which tiles and words are compared: upper case, composed (NFC).

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::error::excerpt;
use crate::{Error, Result};

pub(crate) const MAX_WORD_LENGTH: usize = 128;

const ACCENTS: RangeInclusive<char> = '\u{300}'..='\u{36f}';

/// Whether `c` is a letter, or a mark that belongs to one.
pub(crate) fn is_letter(c: char) -> bool {
    c.is_alphabetic() || is_mark(c)
}

/// Whether `c` shares a cell with the letter before it.
pub(crate) fn is_mark(c: char) -> bool {
    !c.is_ascii() && is_combining_mark(c)
}

/// Whether `c` is an accent of the Latin, Greek or Cyrillic alphabet, apart from its letter.
pub(crate) fn is_accent(c: char) -> bool {
    ACCENTS.contains(&c)
}

/// The number of letters, marks aside.
pub(crate) fn length(word: &str) -> usize {
    word.chars().filter(|&c| !is_mark(c)).count()
}

pub(crate) fn upper(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_uppercase();
    }
    // Capital ẞ is its own upper case, but must meet ß, whose upper case is SS.
    text.replace('ẞ', "SS").to_uppercase().nfc().collect()
}

/// An entry as it would stand in a grid, without spaces or punctuation. It may be empty.
pub(crate) fn word(entry: &str) -> Result<String> {
    if entry.len() <= MAX_WORD_LENGTH && entry.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return Ok(entry.to_ascii_uppercase());
    }
    let kept = entry.chars().filter(|&c| is_letter(c) || c.is_numeric());
    let word = upper(&kept.take(4 * MAX_WORD_LENGTH).collect::<String>());
    if word.chars().count() > MAX_WORD_LENGTH {
        return Err(Error::WordTooLong { start: excerpt(entry) });
    }
    Ok(word)
}

/// Drops the accents of the Latin, Greek and Cyrillic alphabets. Other scripts' marks are vowels.
pub(crate) fn without_accents(text: &str) -> String {
    text.nfd().filter(|c| !ACCENTS.contains(c)).nfc().collect()
}

/// One letter without those accents.
pub(crate) fn base(letter: char) -> char {
    if letter.is_ascii() {
        return letter;
    }
    let mut parts = letter.nfd();
    let first = parts.next();
    first.filter(|_| parts.all(|c| ACCENTS.contains(&c))).unwrap_or(letter)
}

/// A number that the letters of one script share: Unicode gives most scripts a block of 128.
pub(crate) fn script(letter: char) -> u32 {
    base(letter) as u32 / 128
}
