//! Which marks of a board are its empty cells.
//!
//! Most have one meaning. Others (`x`, `o`, `*`, `0`, `-`) are empty cells only on a board that has
//! no other way to write one, since beside dots they may as well be trees, tents or grass.

use super::tokens::{Kind, Token, Tokens};
use crate::Tile;

/// A player may cover a tiny board with grass and pitch no tent, but not a larger one.
const MOST_GRASS_ALONE: usize = 8;

/// If the board has no mark for an empty cell, gives that meaning to the one that fills it.
pub(super) fn find_empty_cells(lines: &mut [Tokens<'_>]) {
    let kinds = || lines.iter().flat_map(|line| &line.tokens).map(|token| token.kind);
    let mut lengths = lines.iter().map(Tokens::cells).filter(|&cells| cells > 0);
    let has_blank_ends = lengths.next().is_some_and(|first| lengths.any(|other| other != first));
    let has_no_filler =
        kinds().all(|kind| matches!(kind, Kind::Clue(_) | Kind::Tile(Tile::Tree | Tile::Tent)));
    if has_no_filler {
        return find_zeros(lines);
    }
    if has_blank_ends || kinds().any(|kind| matches!(kind, Kind::Tile(Tile::Empty) | Kind::Blank)) {
        return;
    }
    let has = |tile| kinds().any(|kind| kind == Kind::Tile(tile));
    let mut fillers = kinds().filter(|it| matches!(it, Kind::Other(_) | Kind::Tile(Tile::Grass)));
    let are_few = fillers.clone().count() <= MOST_GRASS_ALONE;
    match fillers.next() {
        // With tents it is a finished board, and without trees there is nothing to place.
        Some(Kind::Tile(_)) if are_few || has(Tile::Tent) || !has(Tile::Tree) => {}
        Some(filler) if fillers.all(|other| other == filler) => {
            let tokens = lines.iter_mut().flat_map(|line| &mut line.tokens);
            tokens.filter(|token| token.kind == filler).for_each(make_empty);
        }
        _ => {}
    }
}

/// Takes zeros for empty cells, except at the end of the rows at which their clues stand.
fn find_zeros(lines: &mut [Tokens<'_>]) {
    const ZERO: Kind = Kind::Clue(Some(0));
    let Some(row) = lines.iter().find(|line| line.cells() > 0 && line.clues() > 2) else { return };
    let length = row.tokens.len();
    let mut rows: Vec<_> = lines.iter_mut().filter(|line| line.tokens.len() == length).collect();
    for at in 0..length {
        if rows.iter().all(|row| row.tokens[at].kind == ZERO || row.tokens[at].is_cell()) {
            let tokens = rows.iter_mut().map(|row| &mut row.tokens[at]);
            tokens.filter(|token| token.kind == ZERO).for_each(make_empty);
        }
    }
}

fn make_empty(token: &mut Token<'_>) {
    token.kind = Kind::Tile(Tile::Empty);
}
