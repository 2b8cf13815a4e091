//! A reading that may be wrong says so, and can be corrected.

use gamevision_scenes::tents::{Board, Look, render};
use gamevision_tents::{Cell, DoubtKind, Error, Line, Place, Reader, Reading};

use crate::{puzzle_of, unique};

fn read(board: &Board) -> Reading {
    gamevision_tents::read(&render(board, &Look::printable()).picture).unwrap()
}

fn doubts(reading: &Reading) -> Vec<(DoubtKind, Place)> {
    reading.doubts().iter().map(|doubt| (doubt.kind(), *doubt.place())).collect()
}

/// A board with a misprint in the clue of its third row, and the board as it should be.
fn misprinted() -> (Board, Board) {
    let board = unique(7, 7, 0.0);
    let mut printed = board.clone();
    printed.row_clues[2] = printed.row_clues[2].map(|clue| clue + 1);
    (printed, board)
}

#[test]
fn a_clear_clue_that_breaks_the_rules_is_read_as_printed() {
    let (printed, _) = misprinted();
    let reading = read(&printed);
    assert_eq!(reading.puzzle(), &puzzle_of(&printed));
    assert_eq!(doubts(&reading), [(DoubtKind::Inconsistent, Place::Board)]);
    assert!(reading.confidence(Place::Board) <= Some(0.5));
    assert!(reading.likeness() <= 0.9);
}

#[test]
fn a_correction_is_solved_again() {
    let (printed, right) = misprinted();
    let mut still_wrong = printed.clone();
    still_wrong.column_clues[0] = Some(4);
    let corrected = |from, to| doubts(&read(from).with_puzzle(puzzle_of(to)).unwrap());
    let no_solution = [(DoubtKind::Inconsistent, Place::Board)];
    assert_eq!(corrected(&printed, &right), []);
    assert_eq!(corrected(&printed, &still_wrong), no_solution);
    assert_eq!(corrected(&right, &printed), no_solution);
}

#[test]
fn a_lone_missing_clue_is_doubted() {
    let mut board = unique(7, 7, 0.0);
    board.column_clues[4] = None;
    let reading = read(&board);
    assert_eq!(doubts(&reading), [(DoubtKind::Unreadable, Place::Clue(Line::Column(4)))]);
    assert_eq!(
        reading.doubts()[0].to_string(),
        "the clue of column 5 was not seen, though most others were"
    );
}

#[test]
fn hidden_clues_that_leave_several_solutions_are_doubted() {
    let mut boards = (0..).map(|seed| Board::planted(8, 8, seed).hiding(0.5, seed));
    let board = boards.find(|board| !puzzle_of(board).solve().is_unique()).unwrap();
    assert_eq!(doubts(&read(&board)), [(DoubtKind::Uncertain, Place::Board)]);
}

#[test]
fn a_correction_settles_the_doubts_at_its_places() {
    let board = unique(7, 7, 0.0);
    let mut smudged = board.clone();
    (smudged.row_clues[1], smudged.column_clues[4]) = (None, None);
    let reading = read(&smudged);
    assert_eq!(reading.doubts().len(), 2);

    smudged.row_clues[1] = board.row_clues[1];
    let corrected = reading.clone().with_puzzle(puzzle_of(&smudged)).unwrap();
    assert_eq!(doubts(&corrected), [(DoubtKind::Unreadable, Place::Clue(Line::Column(4)))]);
    assert_eq!((corrected.puzzle(), corrected.layout()), (&puzzle_of(&smudged), reading.layout()));

    let other_size = reading.with_puzzle(puzzle_of(&unique(7, 6, 0.0)));
    assert!(matches!(other_size, Err(Error::SizeMismatch { .. })));
}

#[test]
fn the_least_confidence_decides_which_places_are_doubted() {
    let picture = render(&unique(6, 6, 0.0).played(0.5, 0, 1), &Look::printable()).picture;
    let read = |least| Reader::new().with_least_confidence(least).read(&picture).unwrap();
    let (lax, strict) = (read(0.0), read(1.0));
    assert_eq!((lax.puzzle(), lax.doubts()), (strict.puzzle(), &[][..]));
    assert!(!strict.doubts().is_empty());
    for place in lax.layout().cells().map(Place::Cell) {
        let is_doubted = strict.doubts().iter().any(|doubt| *doubt.place() == place);
        assert_eq!(is_doubted, lax.confidence(place) < Some(1.0), "{place}");
    }
}

#[test]
fn only_places_of_the_board_have_a_confidence() {
    let reading = read(&unique(4, 6, 0.0));
    for (place, exists) in [
        (Place::Cell(Cell::new(3, 5)), true),
        (Place::Cell(Cell::new(4, 0)), false),
        (Place::Clue(Line::Column(5)), true),
        (Place::Clue(Line::Row(4)), false),
    ] {
        assert_eq!(
            reading.confidence(place).map(|sure| sure > 0.9),
            exists.then_some(true),
            "{place}"
        );
    }
}

#[test]
fn places_are_written_as_documented() {
    let places = [Place::Board, Place::Cell(Cell::new(2, 0)), Place::Clue(Line::Row(2))];
    assert_eq!(
        serde_json::to_string(&places).unwrap(),
        r#"["board",{"cell":[2,0]},{"clue":{"row":2}}]"#
    );
}
