//! Cards from text as people type it.
//!
//! Every word names a value of one attribute, so order and punctuation don't matter: a card ends
//! when it has all four. A card can't run over the end of a line, which keeps a slip local.

use std::str::FromStr;

use gamevision_core::text::{is_comment, lines};
use serde::Deserialize;

use crate::puzzle::{Board, Entry};
use crate::{Attribute, Card, Error, Puzzle, Result};

/// Far more than the JSON of a whole deck, with its corners and sets.
const MAX_BYTES: usize = 1 << 20;

/// The most characters of a word that an error repeats.
const MAX_QUOTED: usize = 40;

/// The words for each value of each attribute, in the singular.
const VOCABULARY: [[&str; 3]; 4] = [
    ["1 1x x1 one single", "2 2x x2 two double pair", "3 3x x3 three triple"],
    ["red orange pink", "green", "purple violet lilac blue"],
    [
        "solid filled full",
        "striped stripe stripy stripey shaded hatched lined dashed",
        "open empty outline outlined hollow blank clear unfilled",
    ],
    [
        "diamond rhombus rhombuses rhombi lozenge",
        "oval pill capsule ellipse stadium",
        "squiggle squiggly wave wavy wiggle tilde peanut bean worm",
    ],
];

/// Words that say nothing about a card.
const FILLERS: [&str; 7] = ["and", "card", "cards", "of", "the", "with", "x"];

impl FromStr for Puzzle {
    type Err = Error;

    /// Parses card names or JSON, the latter bare or as `{"board": …}`.
    fn from_str(text: &str) -> Result<Self> {
        let text = lower_case(text)?;
        if text.trim_start().starts_with('{') { parse_json(&text) } else { parse_names(&text) }
    }
}

impl FromStr for Card {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match *parse_line(1, &lower_case(text)?)? {
            [] => Err(Error::NoCards),
            [card] => Ok(card),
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

fn parse_names(text: &str) -> Result<Puzzle> {
    let mut lines = lines(text).filter(|(_, line)| !is_comment(line)).peekable();
    lines.next_if(|(_, line)| is_title(line));
    while lines.next_if(|(_, line)| is_heading(line)).is_some() {}
    let mut cards = Vec::new();
    for (number, line) in lines {
        cards.extend(parse_line(number, without_list_number(line))?);
    }
    Puzzle::new(cards)
}

/// A title may hold numbers, such as a date, but no other word of a card.
fn is_title(line: &str) -> bool {
    words(line).filter_map(meaning).all(|(attribute, _)| attribute == Attribute::Number)
}

/// A line of a spreadsheet between its title and its cards: the names of the columns, or a line
/// without a word.
fn is_heading(line: &str) -> bool {
    is_title(line) && (words(line).any(|word| word == "shape") || words(line).next().is_none())
}

/// The line without a leading `7.`, `7)` or `7:`.
fn without_list_number(line: &str) -> &str {
    let rest = line.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    rest.strip_prefix(['.', ')', ':']).unwrap_or(line)
}

fn parse_line(line: usize, text: &str) -> Result<Vec<Card>> {
    let mut cards = Vec::new();
    let mut draft = Draft::default();
    for word in words(text).filter(|word| !FILLERS.contains(word)) {
        if matches!(word, "a" | "an") {
            draft.has_article = true;
            continue;
        }
        let unknown = || Error::UnknownWord { line, word: word.chars().take(MAX_QUOTED).collect() };
        let (attribute, value) = meaning(word).ok_or_else(unknown)?;
        if draft.values[attribute as usize].is_some() {
            return Err(draft.incomplete(line));
        }
        draft.values[attribute as usize] = Some(value);
        draft.words.push(word);
        if let Some(card) = draft.card() {
            cards.push(card);
            draft = Draft::default();
        }
    }
    if draft.words.is_empty() { Ok(cards) } else { Err(draft.incomplete(line)) }
}

/// What has been said of a card so far.
#[derive(Default)]
struct Draft<'a> {
    values: [Option<usize>; 4],
    words: Vec<&'a str>,
    /// "A red open oval" is one symbol, but "a pair of red open ovals" is two.
    has_article: bool,
}

impl Draft<'_> {
    fn card(&self) -> Option<Card> {
        let [number, color, shading, shape] = self.values;
        let number = number.or(self.has_article.then_some(0));
        Some(Card::from_digits([number?, color?, shading?, shape?]))
    }

    fn incomplete(&self, line: usize) -> Error {
        let mut needed = Attribute::ALL.into_iter().skip(self.has_article.into());
        let missing = needed.find(|&each| self.values[each as usize].is_none());
        let missing = missing.unwrap_or(Attribute::Number);
        Error::IncompleteCard { line, words: self.words.join(" "), missing }
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn meaning(word: &str) -> Option<(Attribute, usize)> {
    let singular = word.strip_suffix('s').unwrap_or(word);
    let lists = |names: &&str| names.split(' ').any(|name| name == word || name == singular);
    let value = |attribute: Attribute| VOCABULARY[attribute as usize].iter().position(lists);
    Attribute::ALL.into_iter().find_map(|attribute| Some((attribute, value(attribute)?)))
}
