//! A Tents board as pieces: a row of column clues, then each row with its clue first.

use gamevision_tents::{Cell, Line, Outcome, Place, Reading, Tile};

use crate::Corrected;
use crate::view::{Content, Field, Piece};

const TILES: [(Tile, &str); 4] =
    [(Tile::Empty, "empty"), (Tile::Tree, "tree"), (Tile::Tent, "tent"), (Tile::Grass, "grass")];

pub(crate) fn content(reading: &Reading, outcome: &Outcome) -> Content {
    let puzzle = reading.puzzle();
    let summary = match outcome {
        Outcome::Unique { .. } => "Solved. There is no other solution.".to_owned(),
        Outcome::Multiple { .. } => "This is one of several solutions.".to_owned(),
        Outcome::None { cause, .. } => format!("As it was read, it has no solution: {cause}."),
        _ => "The search ran out of time.".to_owned(),
    };
    let solution = outcome.solution().map(|solution| format!("\n{solution}\n")).unwrap_or_default();
    let count = (puzzle.rows() + 1) * (puzzle.columns() + 1);
    Content {
        text: format!("{puzzle}\n\n{summary}\n{solution}"),
        summary,
        columns: Some(puzzle.columns() + 1),
        pieces: (0..count).map(|index| piece(reading, place(reading, index))).collect(),
        ..Content::default()
    }
}

pub(crate) fn correct(reading: Reading, index: usize, values: &[String]) -> Corrected<Reading> {
    let value = values.concat();
    let mut puzzle = reading.puzzle().clone();
    match (place(&reading, index), value.trim()) {
        (Place::Clue(line), "" | "?") => puzzle.set_clue(line, None)?,
        (Place::Clue(line), number) => {
            let clue = number.parse().or(Err("a clue is a whole number, or blank if hidden"))?;
            puzzle.set_clue(line, Some(clue))?;
        }
        (Place::Cell(cell), value) => {
            let tile = TILES.iter().find(|(_, name)| *name == value).ok_or("no such tile")?;
            puzzle.set_tile(cell, tile.0)?;
        }
        _ => {}
    }
    Ok(reading.with_puzzle(puzzle)?)
}

fn place(reading: &Reading, index: usize) -> Place {
    let width = reading.puzzle().columns() + 1;
    match [index / width, index % width].map(|position| position.checked_sub(1)) {
        [Some(row), Some(column)] => Place::Cell(Cell::new(row, column)),
        [Some(row), None] => Place::Clue(Line::Row(row)),
        [None, Some(column)] => Place::Clue(Line::Column(column)),
        [None, None] => Place::Board,
    }
}

fn piece(reading: &Reading, place: Place) -> Piece {
    let doubted = reading.doubts().iter().any(|doubt| *doubt.place() == place);
    let piece = Piece { place: place.to_string(), doubted, ..Piece::default() };
    match place {
        Place::Cell(cell) => {
            let tile = reading.puzzle().tile(cell);
            let name = TILES.iter().find(|it| Some(it.0) == tile).map_or("empty", |it| it.1);
            Piece {
                label: name.to_owned(),
                look: "cell".to_owned(),
                icons: vec![name.to_owned()],
                outline: Some(reading.layout().quad(cell)),
                fields: vec![Field::chosen("It is", name, TILES.map(|(_, name)| name))],
                ..piece
            }
        }
        Place::Clue(line) => {
            let clue = reading.puzzle().clue(line).map(|clue| clue.to_string());
            Piece {
                label: clue.clone().unwrap_or("hidden".to_owned()),
                text: clue.clone().unwrap_or("?".to_owned()),
                look: "clue".to_owned(),
                fields: vec![Field::typed("Tents, or blank if hidden", &clue.unwrap_or_default())],
                ..piece
            }
        }
        _ => Piece::default(),
    }
}
