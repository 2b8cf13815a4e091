//! Taps planned from a reading win the game, and the overlay shows the same moves.

use gamevision_scenes::tents::{Look, render};
use gamevision_tents::{Cell, TapCycle, Tile, read};

use crate::unique;

/// What one tap makes of an empty cell, of grass and of a tent.
const GAMES: [(TapCycle, [Tile; 3]); 3] = [
    (TapCycle::GrassFirst, [Tile::Grass, Tile::Tent, Tile::Empty]),
    (TapCycle::TentFirst, [Tile::Tent, Tile::Empty, Tile::Grass]),
    (TapCycle::TentFirst, [Tile::Tent, Tile::Empty, Tile::Empty]),
];
const MARKS: [Tile; 3] = [Tile::Empty, Tile::Grass, Tile::Tent];

#[test]
fn the_taps_mend_wrong_marks_and_win_in_every_cycle() {
    let mut board = unique(7, 7, 0.0).played(0.5, 3, 2);
    let (row, column) = board.planted[0];
    board.grid[row][column] = '-';
    let scene = render(&board, &Look::phone());
    let reading = read(&scene.picture).unwrap();
    let outcome = reading.puzzle().solve();
    let solution = outcome.solution().unwrap();
    let wrong = solution.wrong_marks(reading.puzzle());
    assert!(wrong.contains(&Cell::new(row, column)) && wrong.len() > 1);

    for (cycle, after) in GAMES {
        let mut game = reading.puzzle().clone();
        for tap in reading.taps(solution, cycle) {
            let cell = Cell::from(<[usize; 2]>::from(scene.cell_at(tap.into()).unwrap()));
            let before = MARKS.iter().position(|&mark| game.tile(cell) == Some(mark)).unwrap();
            game.set_tile(cell, after[before]).unwrap();
        }
        assert!(game.cells_with(Tile::Tent).eq(solution.tents()), "{after:?}");
    }
}

#[test]
fn one_tap_never_suggests_the_wrong_cycle() {
    for (cycle, after) in GAMES {
        assert_eq!(TapCycle::detect(Tile::Empty, after[0]), Some(cycle));
        assert_eq!(TapCycle::detect(Tile::Grass, after[1]), Some(cycle));
        assert_eq!(TapCycle::detect(Tile::Tent, after[2]).unwrap_or(cycle), cycle);
    }
    assert_eq!(TapCycle::detect(Tile::Empty, Tile::Empty), None);
}

#[test]
fn the_overlay_changes_just_the_cells_of_the_moves() {
    let scene = render(&unique(6, 6, 0.0).played(0.5, 1, 1), &Look::printable());
    let reading = read(&scene.picture).unwrap();
    let (outcome, mut drawn) = (reading.puzzle().solve(), scene.picture.clone());
    reading.draw(&mut drawn, &outcome);
    let moves = reading.moves(outcome.solution().unwrap());
    assert!(!moves.is_empty());
    for cell in reading.layout().cells() {
        let [x, y] = scene.centers[cell.row][cell.column].map(|at| at as u32);
        let is_move = moves.iter().any(|planned| planned.cell() == cell);
        assert_eq!(drawn[(x, y)] != scene.picture[(x, y)], is_move, "{cell}");
    }
}
