//! A dictionary's file: a list, a glossary, or Hunspell's stems with their flags and fields.

use std::str::FromStr;

use gamevision_core::text::{MAX_BYTES, lines};

use super::glossary::{Glossary, Shape, Votes, is_content};
use super::list::entries_of_line;
use super::prose::{mentions, words};
use crate::{Dictionary, Error, Result, letters};

impl FromStr for Dictionary {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self> {
        Error::check_limit("bytes of text", list.len(), MAX_BYTES)?;
        frequencies(list).map_or_else(|| Self::from_words(entries(list)?), Self::from_frequencies)
    }
}

/// Each line's word and the number after it, if all lines but a heading have just those.
fn frequencies(text: &str) -> Option<Vec<(&str, f64)>> {
    let entry = |(_, line)| {
        let (word, number) = str::rsplit_once(line, [' ', '\t', ',', ';'])?;
        let number = number.parse().ok().filter(|it: &f64| it.is_finite() && *it >= 0.0)?;
        let mut words = entries_of_line(word);
        words.next().filter(|_| words.next().is_none()).map(|word| (word, number))
    };
    let mut lines = lines(text).filter(|(_, line)| is_content(line)).peekable();
    lines.next_if(|(_, line)| {
        mentions(line, &["frequency", "freq", "count"]) && entry((0, line)).is_none()
    });
    let mut entries: Vec<_> = lines.map(entry).collect::<Option<_>>()?;
    // A column that counts the lines is a rank, and by Zipf's law a frequency is about its inverse.
    if (1..).zip(&entries).all(|(rank, entry)| entry.1 == f64::from(rank)) {
        entries.iter_mut().for_each(|entry| entry.1 = entry.1.recip());
    }
    Some(entries)
}

/// With no grid to ask, words between spaces are an error unless the file shows what they are.
fn entries(text: &str) -> Result<Vec<&str>> {
    // Hunspell's first line counts the others.
    let is_hunspell = lines(text).next().is_some_and(|(_, it)| it.trim().parse::<u32>().is_ok());
    let lines = lines(text).filter(|(_, line)| is_content(line));
    let stems = lines.clone().map(|(_, line)| stem(line, is_hunspell));
    let votes = Votes::of(stems.clone());
    let is_spaced = votes.are_mostly(&[Shape::Prose, Shape::Words]);
    if is_spaced && stems.clone().nth(1).is_none() {
        return Ok(stems.flat_map(words).collect());
    }
    let glossary =
        votes.glossary().or(votes.are_mostly(&[Shape::Prose]).then_some(Glossary::Spaced));
    if is_spaced
        && glossary.is_none()
        && let Some((line, _)) = { lines }.find(|(_, line)| Shape::of(line) == Shape::Words)
    {
        return Err(Error::AmbiguousEntry { line });
    }
    Ok(stems
        .flat_map(|line| entries_of_line(glossary.map_or(line, |it| it.headword(line))))
        .collect())
}

/// The line without `/FLAGS` and fields such as `po:noun`.
fn stem(line: &str, is_hunspell: bool) -> &str {
    let is_field = |&(at, _): &(usize, &str)| matches!(line.as_bytes()[at + 1..], [b'a'..=b'z', b'a'..=b'z', b':', next, ..] if next != b' ');
    let line = line.match_indices([' ', '\t']).find(is_field).map_or(line, |(at, _)| &line[..at]);
    match line.split_once('/') {
        _ if is_hunspell => line.split(['/', '\t']).next().unwrap_or(line),
        Some((stem, rest)) if !stem.contains(' ') && are_flags(rest, stem) => stem,
        _ => line,
    }
}

/// Whether what follows a slash is unlike another word, as in `cat/SM` and unlike in `cat/dog`.
fn are_flags(rest: &str, stem: &str) -> bool {
    let has_small = |text: &str| text.contains(char::is_lowercase);
    let is_code = rest.len() < 3
        || has_small(rest) != has_small(stem)
        || !rest.chars().all(letters::is_letter);
    is_code && !rest.contains(['/', ' '])
}
