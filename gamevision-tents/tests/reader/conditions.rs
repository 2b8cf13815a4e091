//! Pictures that were taken or copied badly.

use fastrand::Rng;
use gamevision_scenes::tents::{Board, Cells, Look, Page, Palette, Tent, Tree, render};
use gamevision_scenes::wear;
use gamevision_tents::image::RgbImage;
use gamevision_tents::read;

use crate::{puzzle_of, unique};

/// The trees and the clues must be right, whatever is doubted.
#[track_caller]
fn assert_whole(picture: &RgbImage, board: &Board, case: impl std::fmt::Debug) {
    let reading = read(picture).unwrap_or_else(|error| panic!("{case:?}: {error}"));
    assert_eq!(reading.puzzle().without_marks(), puzzle_of(board).without_marks(), "{case:?}");
}

#[test]
fn a_board_under_a_screens_flicker_is_not_cut_off() {
    let board = unique(7, 7, 0.0).played(0.5, 0, 1);
    for (index, look) in
        [Look::printable(), Look { page: Page::Tight, ..Look::phone() }].iter().enumerate()
    {
        for period in [0.7, 1.0, 1.4, 1.8, 2.5, 4.0] {
            let mut picture = render(&board, look).picture;
            for (x, y, pixel) in picture.enumerate_pixels_mut() {
                let turns = (y as f32 + 0.03 * x as f32) / (period * look.pitch);
                let gain = 0.8 + 0.2 * (std::f32::consts::TAU * turns).sin();
                pixel.0 = pixel.0.map(|level| (f32::from(level) * gain) as u8);
            }
            assert_whole(&picture, &board, (index, period));
        }
    }
}

#[test]
fn a_board_on_paper_that_shows_through_is_not_cut_off() {
    let board = unique(7, 7, 0.0);
    for seed in 0..12 {
        let look = Look { pitch: 44.0, ..Look::printable() };
        let back = Look { pitch: 36.0 + 1.5 * seed as f32, ..look.clone() };
        let mut picture = render(&board, &look).picture;
        wear::show_through(&mut picture, &render(&Board::planted(9, 9, seed), &back).picture, 0.15);
        assert_whole(&picture, &board, seed);
    }
}

#[test]
fn trees_and_tents_keep_their_places_in_a_photocopy_of_a_played_board() {
    let board = unique(7, 7, 0.0).played(1.0, 0, 1);
    let cells = Cells::Ruled { width: 0.04, dashed: false, border: 2.0 };
    for tree in [Tree::Round, Tree::Bushy, Tree::Conifer, Tree::Outlined] {
        for tent in [Tent::Triangle, Tent::Ridge, Tent::Tipi, Tent::Dome] {
            let picture = render(&board, &Look { tree, tent, cells, ..Look::printable() }).picture;
            let copy = wear::photocopied(&picture, 2.0, &mut Rng::with_seed(1));
            assert_whole(&copy, &board, (tree, tent));
        }
    }
}

#[test]
fn a_black_cell_where_the_last_tent_belongs_is_empty() {
    let look = Look::phone();
    let look = Look { palette: Palette { empty: [0; 3], ..look.palette }, ..look };
    for last in 0..4 {
        let mut board = unique(7, 7, 0.0).played(1.0, 0, 1);
        *board.grid.iter_mut().flatten().filter(|cell| **cell == 'A').nth(last).unwrap() = '.';
        let reading = read(&render(&board, &look).picture).unwrap();
        assert_eq!(reading.puzzle(), &puzzle_of(&board), "{last}");
    }
}
