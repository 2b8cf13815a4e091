//! Says, in words, where a board may have been misread.

use gamevision_core::{Cell, Doubt, DoubtKind};

use super::Place;
use super::board::{Board, Side};
use super::list::PrintedList;
use super::tile::Tile;

/// A letter read with less confidence is in doubt.
const SURE: f32 = 0.8;
/// Less likely letters aren't worth offering.
const WORTH_OFFERING: f32 = 0.02;

pub(super) fn of_board(board: &Board) -> Vec<Doubt<Place>> {
    let cells = board.lattice.cells().zip(&board.tiles);
    let is_shaped = board.is_shaped();
    let cells = cells.filter(|(_, tile)| !is_shaped || !tile.is_blank());
    let cells = cells.filter_map(|(cell, tile)| of_tile(cell, tile));
    board.open_sides.iter().map(|&side| of_side(side)).chain(cells).collect()
}

pub(super) fn of_list(list: &PrintedList, board: &Board) -> Vec<Doubt<Place>> {
    let overridden = list.overridden.iter().map(|&(cell, seen)| {
        let text = board.tiles[cell.row * board.lattice.columns() + cell.column].text();
        let message = format!("{cell} looks like {seen}, but was taken for {text} to fit the list");
        Doubt::new(DoubtKind::Overridden, Place::Cell(cell), message).with_alternatives([seen])
    });
    let words = list.words.iter().enumerate().filter_map(|(index, word)| {
        let (place, text) = (Place::Word(index), &word.text);
        if let Some(rival) = &word.rival {
            let message = format!("the list was read as {text} where the grid was read as {rival}");
            return Some(
                Doubt::new(DoubtKind::Inconsistent, place, message).with_alternatives([rival]),
            );
        }
        let message = || format!("{place} may not be {text}");
        (word.confidence < SURE).then(|| Doubt::new(DoubtKind::Uncertain, place, message()))
    });
    overridden.chain(words).collect()
}

fn of_side(side: Side) -> Doubt<Place> {
    let beyond = match side {
        Side::Top => "a row above",
        Side::Bottom => "a row below",
        Side::Left => "a column on the left",
        Side::Right => "a column on the right",
    };
    let message = format!("the grid may have {beyond} that could not be read");
    Doubt::new(DoubtKind::Unreadable, Place::Board, message)
}

fn of_tile(cell: Cell, tile: &Tile) -> Option<Doubt<Place>> {
    let doubt = |kind, what: &str| Doubt::new(kind, Place::Cell(cell), format!("{cell} {what}"));
    if tile.guess.best().is_none() {
        return Some(doubt(DoubtKind::Unreadable, "shows no letter"));
    }
    if tile.confidence() >= SURE {
        return None;
    }
    let likely = tile.guess.alternatives().iter().skip(1).filter(|other| other.1 >= WORTH_OFFERING);
    let others: Vec<_> = likely.take(3).map(|other| other.0.to_uppercase().to_string()).collect();
    let text = tile.text();
    let doubt = if tile.lettered() < 0.5 {
        doubt(DoubtKind::Unreadable, &format!("is hard to read, and was taken for {text}"))
    } else if others.is_empty() {
        doubt(DoubtKind::Uncertain, &format!("may not be {text}"))
    } else {
        doubt(
            DoubtKind::Uncertain,
            &format!("was read as {text}, but may be {}", others.join(" or ")),
        )
    };
    Some(doubt.with_alternatives(others))
}

#[cfg(test)]
mod tests {
    use gamevision_core::ocr::Guess;

    use super::*;

    #[test]
    fn blanks_close_calls_and_open_sides_are_each_named() {
        let mut board = Board::fake(&["AB.", "DEF", "GHI"]);
        board.tiles[4].guess = Guess::new([('E', 0.6), ('F', 0.4)], 0.0);
        board.open_sides.push(Side::Left);
        let messages: Vec<_> = of_board(&board).iter().map(ToString::to_string).collect();
        let expected = [
            "the grid may have a column on the left that could not be read",
            "row 1, column 3 shows no letter",
            "row 2, column 2 was read as E, but may be F",
        ];
        assert_eq!(messages, expected);
    }

    #[test]
    fn the_corners_of_a_shape_are_no_doubt() {
        assert_eq!(of_board(&Board::fake(&["..A..", ".BCD.", "EFGHI"])), []);
    }
}
