//! What lies over a board is named, and the rest is read.

use std::ops::Range;

use gamevision_scenes::cover::Cover;
use gamevision_scenes::fonts::Face;
use gamevision_scenes::tents::{Board, Look, Page, Scene, render};
use gamevision_tents::image::{RgbImage, imageops};
use gamevision_tents::{Cell, Place, Reading, Tile, read};

use crate::{puzzle_of, unique};

fn looks() -> [Look; 2] {
    [Look::phone(), Look::printable()].map(|look| Look {
        page: Page::Captioned,
        pitch: 44.0,
        ..look
    })
}

/// The picture with a blank panel over these rows and columns.
fn with_panel(scene: &Scene, rows: &Range<f32>, columns: &Range<f32>) -> RgbImage {
    let [x, y] = scene.centers[0][0].map(|middle| middle + 0.5 - scene.pitch / 2.0);
    let [width, height] =
        [columns, rows].map(|span| ((span.end - span.start) * scene.pitch) as u32);
    let panel = RgbImage::from_pixel(width, height, [245; 3].into());
    let (left, top) = (x + columns.start * scene.pitch, y + rows.start * scene.pitch);
    let mut picture = scene.picture.clone();
    imageops::replace(&mut picture, &panel, left as i64, top as i64);
    picture
}

fn is_doubted(reading: &Reading, cell: Cell) -> bool {
    reading.doubts().iter().any(|doubt| *doubt.place() == Place::Cell(cell))
}

#[test]
fn the_cells_under_a_panel_are_named_and_the_others_are_read() {
    let board = unique(9, 9, 0.0);
    let panels = [
        ("strip", 5.0..6.0, -1.0..10.0),
        ("upright strip", -1.0..10.0, 2.9..5.1),
        ("dialog", 2.9..5.1, 1.9..7.1),
        ("window", 6.9..9.5, 5.9..9.5),
    ];
    for look in looks() {
        let scene = render(&board, &look);
        for (name, rows, columns) in &panels {
            let case = format!("{name} over {:?}", look.cells);
            let reading = read(&with_panel(&scene, rows, columns)).expect(&case);
            assert_eq!((reading.puzzle().rows(), reading.puzzle().columns()), (9, 9), "{case}");
            for (cell, tile) in puzzle_of(&board).tiles() {
                let [row, column] = [cell.row, cell.column].map(|at| at as f32 + 0.5);
                if rows.contains(&row) && columns.contains(&column) {
                    assert!(is_doubted(&reading, cell), "{case}: {cell}");
                } else {
                    assert_eq!(reading.puzzle().tile(cell), Some(tile), "{case}: {cell}");
                }
            }
        }
    }
}

#[test]
fn a_row_that_a_banner_half_hides_is_kept() {
    let board = unique(7, 7, 0.0);
    for look in looks() {
        let reading = read(&with_panel(&render(&board, &look), &(6.5..8.0), &(0.0..8.0))).unwrap();
        assert_eq!(reading.puzzle().row_clues(), board.row_clues);
        assert!(is_doubted(&reading, Cell::new(6, 3)));
    }
}

#[test]
fn fingers_dialogs_and_blots_never_go_unmentioned() {
    let mut whole = 0;
    for (look, seed) in looks().iter().cycle().zip(0..40) {
        let board = Board::planted(8, 8, seed);
        let (mut picture, rng) =
            (render(&board, look).picture, &mut fastrand::Rng::with_seed(seed));
        Cover::random(picture.dimensions().into(), look.pitch, Face::Sans, rng).over(&mut picture);
        let Ok(reading) = read(&picture) else { continue };
        let is_right = reading.puzzle().without_marks() == puzzle_of(&board);
        assert!(is_right || !reading.doubts().is_empty(), "seed {seed}");
        whole += usize::from(reading.layout().cells().count() == 64);
    }
    assert!(whole >= 30, "{whole} of 40");
}

#[test]
fn a_board_that_has_lost_a_bare_row_at_the_edge_is_doubted() {
    let ends_bare = |board: &Board| {
        board.row_clues[5] == Some(0)
            && puzzle_of(board).cells_with(Tile::Tree).all(|at| at.row < 5)
    };
    let board = (0..).map(|seed| Board::planted(6, 6, seed)).find(ends_bare).unwrap();
    for look in looks() {
        let Scene { picture, centers, pitch, .. } = render(&board, &look);
        let height = (centers[5][0][1] - pitch / 2.0) as u32 + 1;
        let reading = read(&imageops::crop_imm(&picture, 0, 0, picture.width(), height).to_image());
        assert!(reading.unwrap().doubts().iter().any(|doubt| *doubt.place() == Place::Board));
    }
}
