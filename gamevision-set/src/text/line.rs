//! The cards of one line.
//!
//! Every word names a value of one attribute, so order and punctuation don't matter: a card ends
//! when it has all four. A card can't run over the end of a line, which keeps a slip local.

use super::title::{after_digits, after_hash_number};
use super::vocabulary::{is_article, is_count, is_filler, meaning, words};
use crate::{Attribute, Card, Error, Result};

/// The most characters of a word that an error repeats.
const MAX_QUOTED: usize = 40;

/// What may follow the number of an item in a list.
const AFTER_PLACE: [char; 3] = ['.', ')', ':'];

/// A card, with the word that gave its colour.
pub(super) struct Named<'a> {
    pub(super) card: Card,
    pub(super) color_word: &'a str,
}

/// `typed` is the line before it was put in lower case, for an error to quote.
pub(super) fn parse<'a>(line: usize, text: &'a str, typed: &str) -> Result<Vec<Named<'a>>> {
    let mut cards = Vec::new();
    let mut draft = Draft::default();
    let mut rest = without_place(text);
    let mut previous = "";
    while let Some((word, after)) = next_word(rest) {
        let is_label = draft.is_empty() && is_label(previous, word, after);
        (previous, rest) = (word, after);
        if is_label || is_filler(word) {
            continue;
        }
        if is_article(word) {
            draft.has_article = true;
            continue;
        }
        let (attribute, value) = meaning(word).ok_or_else(|| unknown(line, word, typed))?;
        if draft.values[attribute as usize].replace((value, word)).is_some() {
            return Err(draft.incomplete(line));
        }
        draft.words.push(word);
        if let Some(card) = draft.card() {
            cards.push(card);
            draft = Draft::default();
        }
    }
    if draft.words.is_empty() { Ok(cards) } else { Err(draft.incomplete(line)) }
}

/// The line without a leading `7.`, `7)`, `7:`, `#7` or `b)`.
fn without_place(line: &str) -> &str {
    let start = line.trim_start();
    let letter = start.strip_prefix(|c: char| c.is_ascii_alphabetic());
    let after_place = after_digits(letter.unwrap_or(start)).strip_prefix(AFTER_PLACE);
    after_hash_number(line).or(after_place).unwrap_or(line)
}

/// The first word, and all that follows it.
fn next_word(text: &str) -> Option<(&str, &str)> {
    let text = &text[text.find(char::is_alphanumeric)?..];
    Some(text.split_at(text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len())))
}

/// Whether `word` says which card this is, not how many symbols it has: `card 2: …`, `7 two red …`.
fn is_label(previous: &str, word: &str, after: &str) -> bool {
    let is_announced = matches!(previous, "card" | "row") && after.starts_with(AFTER_PLACE);
    after_digits(word).is_empty() && (is_announced || words(after).next().is_some_and(is_count))
}

fn unknown(line: usize, word: &str, typed: &str) -> Error {
    let word = words(typed).find(|typed| typed.to_lowercase() == word).unwrap_or(word);
    Error::UnknownWord { line, word: word.chars().take(MAX_QUOTED).collect() }
}

/// What has been said of a card so far.
#[derive(Default)]
struct Draft<'a> {
    /// For each attribute, its value and the word that gave it.
    values: [Option<(usize, &'a str)>; 4],
    words: Vec<&'a str>,
    /// "A red open oval" is one symbol, but "a pair of red open ovals" is two.
    has_article: bool,
}

impl<'a> Draft<'a> {
    fn is_empty(&self) -> bool {
        self.words.is_empty() && !self.has_article
    }

    fn card(&self) -> Option<Named<'a>> {
        let [number, color, shading, shape] = self.values;
        let number = number.map(|(value, _)| value).or(self.has_article.then_some(0));
        let (color, color_word) = color?;
        let card = Card::from_digits([number?, color, shading?.0, shape?.0]);
        Some(Named { card, color_word })
    }

    fn incomplete(&self, line: usize) -> Error {
        let mut needed = Attribute::ALL.into_iter().skip(self.has_article.into());
        let missing = needed.find(|&each| self.values[each as usize].is_none());
        let missing = missing.unwrap_or(Attribute::Number);
        Error::IncompleteCard { line, words: self.words.join(" "), missing }
    }
}
