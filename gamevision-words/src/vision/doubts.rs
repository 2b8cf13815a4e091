//! Says, in words, where a board may have been misread.

use gamevision_core::{Cell, Doubt, DoubtKind};

use super::Place;
use super::board::Board;
use super::list::{Gap, PrintedList};
use super::rim::Side;
use super::tile::Tile;

/// Less likely letters aren't worth offering.
const WORTH_OFFERING: f32 = 0.02;

/// `sure` is the least confidence that is no doubt.
pub(super) fn of_board(board: &Board, sure: f32) -> Vec<Doubt<Place>> {
    if board.is_foreign() {
        let message = "the letters are not Latin, Greek or Cyrillic, so they could not be read: \
            teach them with templates";
        return vec![Doubt::new(DoubtKind::Unreadable, Place::Board, message)];
    }
    let cells =
        board.lattice.cells().zip(&board.tiles).filter(|(_, tile)| tile.confidence() < sure);
    let sides = board.open_sides.iter().map(|&side| of_side(side));
    sides.chain(cells.map(|(cell, tile)| of_tile(cell, tile))).collect()
}

pub(super) fn of_list(list: &PrintedList, board: &Board, sure: f32) -> Vec<Doubt<Place>> {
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
        if !word.is_in_grid() {
            let message =
                format!("{place} was read as {text}, which is not in the grid as that was read");
            return Some(Doubt::new(DoubtKind::Inconsistent, place, message));
        }
        let message = || format!("{place} may not be {text}");
        (word.confidence < sure).then(|| Doubt::new(DoubtKind::Uncertain, place, message()))
    });
    overridden.chain(words).chain(list.gaps.iter().map(of_gap)).collect()
}

fn of_gap(gap: &Gap) -> Doubt<Place> {
    let message = match gap {
        Gap::Unread { beside, is_below } => {
            let side = if *is_below { "below" } else { "above" };
            format!("the list has an entry {side} {beside} that could not be read")
        }
        Gap::Illegible => "the list may have an entry that could not be read".to_owned(),
        Gap::Stray { text } => format!("{text:?} stands by the list, but is not in the grid"),
        Gap::Cut { at } => format!("the list may be cut off or covered at {at}"),
        Gap::Unlisted { words: [first, second] } => {
            format!("the list may be cut off or covered: the grid also holds {first} and {second}")
        }
        Gap::Title { word } => format!("{word} was taken for a title, but may be a word to find"),
    };
    Doubt::new(DoubtKind::Unreadable, Place::List, message)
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

fn of_tile(cell: Cell, tile: &Tile) -> Doubt<Place> {
    let doubt = |kind, what: &str| Doubt::new(kind, Place::Cell(cell), format!("{cell} {what}"));
    if tile.guess.best().is_none() {
        return doubt(DoubtKind::Unreadable, "shows no letter");
    }
    let likely = tile.guess.alternatives().iter().skip(1).filter(|other| other.1 >= WORTH_OFFERING);
    let others: Vec<_> = likely.take(3).map(|other| other.0.to_uppercase().to_string()).collect();
    let text = tile.text();
    let doubt = if tile.lettered() < 0.5 {
        doubt(
            DoubtKind::Unreadable,
            &format!("is hidden or hard to read, and was taken for {text}"),
        )
    } else if others.is_empty() {
        doubt(DoubtKind::Uncertain, &format!("may not be {text}"))
    } else {
        doubt(
            DoubtKind::Uncertain,
            &format!("was read as {text}, but may be {}", others.join(" or ")),
        )
    };
    doubt.with_alternatives(others)
}

#[cfg(test)]
mod tests {
    use gamevision_core::ocr::Guess;

    use super::*;

    #[test]
    fn blanks_close_calls_and_open_sides_are_each_named() {
        let mut board = Board::fake(&["A.#", "DEF", "GHI"]);
        board.tiles[1] = Tile::blank(0.6);
        board.tiles[4].guess = Guess::new([('E', 0.6), ('F', 0.4)], 0.0);
        board.open_sides.push(Side::Left);
        let messages: Vec<_> = of_board(&board, 0.8).iter().map(ToString::to_string).collect();
        let expected = [
            "the grid may have a column on the left that could not be read",
            "row 1, column 2 shows no letter",
            "row 1, column 3 is hidden or hard to read, and was taken for X",
            "row 2, column 2 was read as E, but may be F",
        ];
        assert_eq!(messages, expected);
    }

    #[test]
    fn a_lone_blank_and_the_corners_of_a_shape_are_no_doubt() {
        assert_eq!(of_board(&Board::fake(&["ABC", "D.F", "GHI"]), 0.8), []);
        assert_eq!(of_board(&Board::fake(&["..A..", ".BCD.", "EFGHI"]), 0.8), []);
    }
}
