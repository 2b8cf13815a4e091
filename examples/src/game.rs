//! The games, and telling which one a text is meant to be.
//!
//! The look of the text decides, not which parser accepts it: a Tents board with a slip in it
//! should get Tents' error, and never be searched for words.

use std::fmt;

use gamevision_core::text::lines;
use gamevision_set::{Card, Error as SetError};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

/// Enough lines to tell the game by.
const SAMPLE_LINES: usize = 200;

/// Enough characters of a line to tell the game by.
const SAMPLE_CHARACTERS: usize = 400;

/// A game that can be read and solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "command", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Game {
    /// Tents and Trees
    Tents,
    /// The card game SET
    Set,
    /// Word search
    Words,
}

impl Game {
    /// The game that a puzzle's text or JSON is meant to be.
    pub fn of_text(text: &str) -> Self {
        if text.trim_start().starts_with('{') {
            return Self::of_json(text);
        }
        let sample: Vec<String> = lines(text)
            .take(SAMPLE_LINES)
            .map(|(_, line)| line.chars().take(SAMPLE_CHARACTERS).collect())
            .collect();
        let words = sample.iter().flat_map(|line| line.split(|c: char| !c.is_alphanumeric()));
        if sample.iter().any(|line| is_tents_link(line))
            || share(sample.iter(), |line| is_tents_row(line)) >= 0.5
        {
            Self::Tents
        } else if sample.iter().any(|line| line.parse::<Card>().is_ok())
            || share(words.filter(|word| !word.is_empty()), is_card_word) > 0.4
        {
            Self::Set
        } else {
            Self::Words
        }
    }

    /// By the fields of the board. Where the JSON is broken, any game's parser will say where.
    fn of_json(text: &str) -> Self {
        #[derive(Default, Deserialize)]
        struct Fields {
            board: Option<Box<Fields>>,
            cards: Option<IgnoredAny>,
            rows: Option<IgnoredAny>,
            cols: Option<IgnoredAny>,
        }
        let mut fields: Fields = serde_json::from_str(text).unwrap_or_default();
        match fields.board.take().map_or(fields, |board| *board) {
            Fields { cards: Some(_), .. } => Self::Set,
            Fields { rows: None, cols: None, .. } => Self::Words,
            _ => Self::Tents,
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Tents => "Tents and Trees",
            Self::Set => "SET",
            Self::Words => "word search",
        })
    }
}

/// The part of `items` for which `test` holds; NaN, which is above no bound, if there are none.
fn share<T>(items: impl Iterator<Item = T>, test: impl Fn(T) -> bool) -> f32 {
    let count = |(hits, all), item| (hits + f32::from(test(item)), all + 1.0);
    let (hits, all) = items.fold((0.0, 0.0), count);
    hits / all
}

/// A puzz.link URL, or a Tatham game ID such as `5x5:…`.
fn is_tents_link(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t', '"']).to_ascii_lowercase();
    let size = line.split_once(':').filter(|(_, rest)| rest.contains(',') && !rest.contains(' '));
    let starts_with_digit = |side: &str| side.starts_with(|c: char| c.is_ascii_digit());
    let sides = size.and_then(|(size, _)| size.split_once('x'));
    line.contains("tents/") || sides.is_some_and(|(a, b)| [a, b].into_iter().all(starts_with_digit))
}

/// Clues or cells: no letter but a tree's or a tent's, and something that no letter grid has.
fn is_tents_row(line: &str) -> bool {
    line.chars().all(|c| !c.is_alphabetic() || "TAta".contains(c))
        && line.chars().any(|c| c.is_ascii_digit() || ".-_".contains(c))
}

/// A word of three letters or more that names a card's number, colour, shading or shape.
fn is_card_word(word: &str) -> bool {
    word.len() >= 3 && matches!(word.parse::<Card>(), Err(SetError::IncompleteCard { .. }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_with_a_slip_is_still_its_own_game() {
        let texts = [
            (Game::Tents, "Monday's puzzle\n  1 0 0\n1 . T .\n0 . Q .\n0 . . ."),
            (Game::Tents, "5x5:cf_gd_,1,0"),
            (Game::Tents, "https://puzz.link/p?tents/5/5/!"),
            (Game::Tents, r#"{"board": {"cols": [1], "grid": 3}}"#),
            (Game::Set, "2 red stripped ovals"),
            (Game::Set, "A long title for a very short table\n2 red striped ovals"),
            (Game::Set, r#"{"file": "a.png", "board": {"cards": []}}"#),
            (Game::Words, "TAT\nATA\nTAT"),
            (Game::Words, "4x4: animals, birds\nBGZN\nPAWW\nDWRX\nFRL"),
            (Game::Words, "R E D X\nO V A L\nO P E N\nwords: red, oval, open"),
            (Game::Words, r#"{"grid": ["AB"]}"#),
        ];
        for (game, text) in texts {
            assert_eq!(Game::of_text(text), game, "{text}");
        }
    }
}
