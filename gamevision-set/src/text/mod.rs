//! A table from text as people type it, or from JSON.

mod line;
mod title;
mod vocabulary;

use std::str::FromStr;

use gamevision_core::text::{as_json, has_json_key, is_markup, lines};
use serde::Deserialize;

use self::line::Named;
use self::vocabulary::{hue, is_code, is_count, resembles_a_name, words};
use crate::puzzle::{Board, Entry};
use crate::{Card, Error, Puzzle, Result};

/// Far more than the JSON of a whole deck, with its corners and sets.
const MAX_BYTES: usize = 1 << 20;

/// Enough of a text to tell its game by.
const SAMPLE_BYTES: usize = 16 << 10;

/// The likeness of text that names cards. It is short of certain, since a word search may list
/// `ONE, RED, OPEN, OVAL`.
const NAMES_CARDS: f32 = 0.8;

impl Puzzle {
    /// How much `text` looks like a SET table, from 0 to 1. A table with a slip in it still does.
    pub fn text_likeness(text: &str) -> f32 {
        if has_json_key(text, "cards") {
            return 1.0;
        }
        let sample = text[..text.floor_char_boundary(SAMPLE_BYTES)].to_lowercase();
        let has_cards =
            |(number, text)| line::parse(number, text, "").is_ok_and(|it| !it.is_empty());
        if lines(&sample).any(has_cards) {
            return NAMES_CARDS;
        }
        let is_initials = |word: &str| is_code(word) && word.contains(char::is_alphabetic);
        let telling = words(&sample).filter(|word| !is_count(word));
        let known = telling.clone().filter(|word| resembles_a_name(word) || is_initials(word));
        NAMES_CARDS * known.count() as f32 / telling.count().max(1) as f32
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    /// Parses card names or JSON, the latter bare or as `{"board": …}`.
    fn from_str(typed: &str) -> Result<Self> {
        let text = lower_case(typed)?;
        as_json(&text).map_or_else(|| parse_names(&text, typed), |json| parse_json(&json))
    }
}

impl FromStr for Card {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        match *line::parse(1, &lower_case(typed)?, typed)? {
            [] => Err(Error::NoCards),
            [Named { card, .. }] => Ok(card),
            ref cards => Err(Error::SeveralCards { count: cards.len() }),
        }
    }
}

fn lower_case(text: &str) -> Result<String> {
    if text.len() > MAX_BYTES {
        return Err(Error::TextTooLong { actual: text.len(), limit: MAX_BYTES });
    }
    Ok(text.trim_start_matches('\u{feff}').to_lowercase())
}

fn parse_json(text: &str) -> Result<Puzzle> {
    #[derive(Deserialize)]
    struct Document {
        board: Option<Board>,
        cards: Option<Vec<Entry>>,
    }
    let Document { board, cards } =
        serde_json::from_str(text).map_err(|cause| Error::Json { reason: cause.to_string() })?;
    let board = board.or(cards.map(|cards| Board { cards }));
    board.ok_or_else(|| Error::Json { reason: "it has no `cards`".to_owned() })?.try_into()
}

fn parse_names(text: &str, typed: &str) -> Result<Puzzle> {
    let mut lines = (lines(text).zip(lines(typed)))
        .map(|((number, line), (_, typed))| (number, line, typed))
        .filter(|(_, line, _)| !title::is_comment(line) && !is_markup(line))
        .peekable();
    lines.next_if(|(_, line, _)| title::is_title(line));
    while lines.next_if(|(_, line, _)| title::is_heading(line)).is_some() {}
    let mut cards = Vec::new();
    let mut color_words = [None; 3];
    for (line, text, typed) in lines {
        for Named { card, color_word: word } in line::parse(line, text, typed)? {
            let color = card.color();
            let earlier = *color_words[color as usize].get_or_insert(word);
            if hue(earlier) != hue(word) {
                let (word, earlier) = (word.to_owned(), earlier.to_owned());
                return Err(Error::AmbiguousColor { line, word, earlier, color });
            }
            cards.push(card);
        }
    }
    Puzzle::new(cards)
}
