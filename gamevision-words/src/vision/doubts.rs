//! Says, in words, where a board may have been misread.

use gamevision_core::{Cell, Doubt, DoubtKind};

use super::Place;
use super::alphabet::Script;
use super::board::Board;
use super::list::{Entry, Gap, List};
use super::rim::Side;
use super::tile::Tile;

/// Less likely letters aren't worth offering.
const WORTH_OFFERING: f32 = 0.02;

/// `sure` is the least confidence that is no doubt.
pub(super) fn of_board(board: &Board, sure: f32) -> Vec<Doubt<Place>> {
    if board.alphabet.script == Script::Other {
        let message = "the letters are not Latin, Greek or Cyrillic, so they could not be read: \
            teach them with templates";
        return vec![Doubt::new(DoubtKind::Unreadable, Place::Board, message)];
    }
    let unsure =
        board.lattice.cells().zip(&board.tiles).filter(|(_, tile)| tile.confidence() < sure);
    board
        .open_sides
        .iter()
        .map(|&side| of_side(side))
        .chain(unsure.map(|(cell, tile)| of_tile(cell, tile)))
        .collect()
}

pub(super) fn of_list(list: &List, board: &Board, sure: f32) -> Vec<Doubt<Place>> {
    let overridden = list.overridden.iter().map(|&(cell, seen)| {
        let text = board.tiles[cell.row * board.lattice.columns() + cell.column].text();
        let message = format!("{cell} looks like {seen}, but was taken for {text} to fit the list");
        Doubt::new(DoubtKind::Overridden, Place::Cell(cell), message).with_alternatives([seen])
    });
    let words = list
        .words
        .iter()
        .enumerate()
        .filter_map(|(index, word)| of_word(Place::Word(index), word, sure));
    let cut = list
        .words
        .iter()
        .find(|word| word.is_cut)
        .map(|word| format!("the list may be cut off or covered at {}", word.text));
    let gaps = cut
        .into_iter()
        .chain(list.gaps.iter().map(of_gap))
        .map(|message| Doubt::new(DoubtKind::Unreadable, Place::List, message));
    overridden.chain(words).chain(gaps).collect()
}

fn of_word(place: Place, word: &Entry, sure: f32) -> Option<Doubt<Place>> {
    let text = &word.text;
    let (kind, message) = match &word.rival {
        Some(rival) => (
            DoubtKind::Inconsistent,
            format!("the list was read as {text} where the grid was read as {rival}"),
        ),
        None if !word.is_in_grid() => (
            DoubtKind::Inconsistent,
            format!("{place} was read as {text}, which is not in the grid as that was read"),
        ),
        None if word.confidence < sure => {
            (DoubtKind::Uncertain, format!("{place} may not be {text}"))
        }
        None => return None,
    };
    Some(Doubt::new(kind, place, message).with_alternatives(&word.rival))
}

fn of_gap(gap: &Gap) -> String {
    match gap {
        Gap::Unread(text) => {
            format!("the list has an entry at or below {text:?} that could not be read")
        }
        Gap::Stray(text) => {
            format!("{text:?} stands by the list, but is not in the grid and was left out")
        }
        Gap::Unlisted(words) => format!(
            "the list may be cut off or covered: the grid also holds {}",
            words[..words.len().min(2)].join(" and ")
        ),
    }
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
    let likely = tile
        .guess()
        .into_iter()
        .flat_map(|guess| guess.alternatives())
        .skip(1)
        .filter(|other| other.1 >= WORTH_OFFERING);
    let (text, others): (_, Vec<_>) =
        (tile.text(), likely.take(3).map(|other| other.0.to_uppercase().to_string()).collect());
    let (kind, what) = match tile {
        Tile::Blank(_) => (DoubtKind::Unreadable, "shows no letter".to_owned()),
        _ if tile.lettered() < 0.5 => {
            (DoubtKind::Unreadable, format!("is hidden or hard to read, and was taken for {text}"))
        }
        _ if others.is_empty() => (DoubtKind::Uncertain, format!("may not be {text}")),
        _ => (
            DoubtKind::Uncertain,
            format!("was read as {text}, but may be {}", others.join(" or ")),
        ),
    };
    Doubt::new(kind, Place::Cell(cell), format!("{cell} {what}")).with_alternatives(others)
}

#[cfg(test)]
mod tests {
    use gamevision_core::ocr::Guess;

    use super::*;

    #[test]
    fn open_sides_hidden_letters_and_close_calls_are_each_named() {
        let mut board = Board::fake(&["A#.", "DEF", "GH."]);
        board.tiles[4] = Tile::Letter(Guess::new([('E', 0.6), ('F', 0.4)], 0.0));
        board.tiles[8] = Tile::Blank(0.6);
        board.open_sides.push(Side::Left);
        let messages: Vec<_> = of_board(&board, 0.8).iter().map(ToString::to_string).collect();
        let expected = [
            "the grid may have a column on the left that could not be read",
            "row 1, column 2 is hidden or hard to read, and was taken for X",
            "row 2, column 2 was read as E, but may be F",
            "row 3, column 3 shows no letter",
        ];
        assert_eq!(messages, expected);
    }
}
