//! A letter grid as pieces: each cell, in reading order.

use gamevision_words::{Cell, Found, Missing, Outcome, Place, Reading, parse_word_list};

use crate::Corrected;
use crate::view::{Content, Field, Find, Piece, WordSearch};

pub(crate) fn content(reading: &Reading, outcome: &Outcome) -> Content {
    let puzzle = reading.puzzle();
    let find = |text, cells: &[Cell]| Find {
        text,
        outlines: cells.iter().map(|&cell| reading.layout().quad(cell)).collect(),
    };
    let found = |found: &Found| find(found.word().to_owned(), found.cells());
    let missing = |missing: &Missing| match (missing.word(), missing.nearest()) {
        (word, Some(near)) => {
            find(format!("{word} is missing; nearest: {}", near.text()), near.cells())
        }
        (word, None) => find(format!("{word} is missing"), &[]),
    };
    let (rules, list) = (puzzle.rules().to_string(), puzzle.words().join(", "));
    Content {
        summary: summary(outcome, !list.is_empty()),
        columns: Some(puzzle.columns()),
        pieces: reading.layout().cells().map(|cell| piece(reading, cell)).collect(),
        finds: outcome
            .missing()
            .iter()
            .map(missing)
            .chain(outcome.words().iter().map(found))
            .collect(),
        search: Some(WordSearch { rules, list }),
        text: format!("{}\n\n{outcome}", puzzle.to_string().trim_end()),
    }
}

pub(crate) fn correct(reading: Reading, index: usize, values: &[String]) -> Corrected<Reading> {
    let cell = reading.layout().cells().nth(index).ok_or("no such cell")?;
    let puzzle = reading.puzzle().clone().with_tile(cell, values.concat().trim())?;
    Ok(reading.with_puzzle(puzzle)?)
}

pub(crate) fn search(reading: Reading, rules: &str, list: &str) -> Corrected<Reading> {
    let words = if list.trim().is_empty() { Vec::new() } else { parse_word_list(list)? };
    let puzzle = reading.puzzle().clone().with_rules(rules.parse()?);
    let puzzle = puzzle.with_typed_words(words.iter().map(String::as_str))?;
    Ok(reading.with_puzzle(puzzle)?)
}

fn summary(outcome: &Outcome, has_list: bool) -> String {
    let source = if has_list { "the list" } else { "the dictionary" };
    let mut summary = format!("Found {} from {source}.", outcome.words().len() + outcome.omitted());
    if outcome.omitted() > 0 {
        summary += " These are the likeliest.";
    }
    if outcome.other_rules() == Some(gamevision_words::Rules::Path) {
        summary += " If words may bend in this game, change the rules below.";
    }
    summary
}

fn piece(reading: &Reading, cell: Cell) -> Piece {
    let tile = reading.puzzle().tile(cell).unwrap_or_default();
    Piece {
        place: cell.to_string(),
        label: tile.to_owned(),
        text: tile.to_owned(),
        look: "cell".to_owned(),
        doubted: reading.doubts().iter().any(|doubt| *doubt.place() == Place::Cell(cell)),
        outline: Some(reading.layout().quad(cell)),
        fields: vec![Field::typed("Letter, or ? for any", tile)],
        ..Piece::default()
    }
}
