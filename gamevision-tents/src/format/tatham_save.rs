//! Saved games of Simon Tatham's Tents: lines of `KEY:length:value`.
//!
//! `CPARAMS` and `DESC` are the two halves of the game ID. Each `MOVE`, `SOLVE` or `RESTART` leads to
//! a further state, of `NSTATES` in all; those after `STATEPOS` have been undone.

use super::scanner::{Scanner, is_filler};
use super::tatham;
use crate::{Cell, Puzzle, Result, Tile};

pub(super) fn is_start(mut line: Scanner<'_>) -> bool {
    line.take_while(is_filler);
    line.skip("savefile:")
}

struct Record<'a> {
    key: String,
    value: Scanner<'a>,
}

impl<'a> Record<'a> {
    fn new(mut line: Scanner<'a>) -> Option<Self> {
        line.take_while(is_filler);
        let key = line.take_while(|symbol| symbol != ':').trim_end().to_ascii_uppercase();
        let has_length = line.skip(":") && line.number_for("a length").is_ok() && line.skip(":");
        has_length.then_some(Self { key, value: line })
    }
}

/// Parses the `lines` from the one that opens the file.
pub(super) fn parse<'a>(mut lines: impl Iterator<Item = Scanner<'a>>) -> Result<Puzzle> {
    let start = lines.next().unwrap_or(Scanner::new(1, ""));
    let records: Vec<_> = lines.filter_map(Record::new).collect();
    let cut_off = |what: &str| start.error(format!("the saved game is cut off: {what} is missing"));
    let find = |key: &str| records.iter().find(|it| it.key == key).map(|it| it.value);
    let value = |key: &str| find(key).ok_or_else(|| cut_off(key));

    let mut game = value("GAME")?;
    if !game.skip("tents") {
        return Err(game.error("this is a saved game of another puzzle than Tents"));
    }
    let size = tatham::parse_size(&mut find("CPARAMS").map_or_else(|| value("PARAMS"), Ok)?)?;
    let mut puzzle = tatham::parse_description(value("DESC")?, size)?;
    let states = value("NSTATES")?.number_for("the number of states")?;
    let position = value("STATEPOS")?.number_for("the present state")?;
    let is_move = |record: &&Record<'_>| matches!(&*record.key, "MOVE" | "SOLVE" | "RESTART");
    let moves: Vec<_> = records.iter().filter(is_move).collect();
    if moves.len() + 1 < states {
        return Err(cut_off("a move"));
    }
    let played = &moves[..moves.len().min(position.saturating_sub(1))];
    // Only what follows the last fresh start counts, which also bounds the work.
    let fresh = played.iter().rposition(|record| record.key != "MOVE").unwrap_or(0);
    for record in played[fresh..].iter().filter(|record| record.key != "RESTART") {
        play(&mut puzzle, record)?;
    }
    Ok(puzzle)
}

/// A move is marks such as `T3,0`, between semicolons. The game's own solution starts with `S`,
/// which covers the board with grass.
fn play(puzzle: &mut Puzzle, record: &Record<'_>) -> Result<()> {
    let mut marks = record.value;
    if record.key == "SOLVE" && marks.skip("s") {
        for cell in Cell::all(puzzle.rows(), puzzle.columns()) {
            if !puzzle.is_tree(cell) {
                puzzle.put(cell, Tile::Grass);
            }
        }
    }
    for mark in marks.split(";").filter(|mark| !mark.rest().chars().all(is_filler)) {
        let (cell, tile) = parse_mark(mark)?;
        if puzzle.tile(cell).is_none_or(|tile| tile == Tile::Tree) {
            return Err(mark.error("this move is on a tree, or off the board"));
        }
        puzzle.put(cell, tile);
    }
    Ok(())
}

fn parse_mark(mut mark: Scanner<'_>) -> Result<(Cell, Tile)> {
    let tile = mark.take(|letter| match letter {
        't' => Some(Tile::Tent),
        'n' => Some(Tile::Grass),
        'b' => Some(Tile::Empty),
        _ => None,
    });
    let tile = tile.ok_or_else(|| mark.expected("a move (T, N or B)"))?;
    let column = mark.number_for("a column")?;
    mark.skip(",");
    Ok((Cell::new(mark.number_for("a row")?, column), tile))
}
