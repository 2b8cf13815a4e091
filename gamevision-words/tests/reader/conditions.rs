//! Pictures that were taken badly.

use gamevision_scenes::paint::{Sheet, circle, polyline};
use gamevision_scenes::words::{Backing, Board, Look, render};
use gamevision_scenes::{degrade, others};
use gamevision_words::image::imageops::{self, FilterType};
use gamevision_words::image::{Rgb, RgbImage};
use gamevision_words::{Cell, Place, Rules, read};

use crate::{assert_reads, tiles};

/// Each cell must be right or a doubt, and at least `hidden` must be a doubt.
#[track_caller]
fn assert_hidden(picture: &RgbImage, board: &Board, hidden: Cell, what: impl std::fmt::Debug) {
    let reading = read(picture).unwrap_or_else(|error| panic!("{what:?}: {error}"));
    let is_doubted =
        |cell| reading.doubts().iter().any(|doubt| *doubt.place() == Place::Cell(cell));
    assert!(is_doubted(hidden), "{what:?}");
    let mut read = tiles(&reading);
    for Cell { row, column } in reading.layout().cells().filter(|&cell| is_doubted(cell)) {
        read[row][column].clone_from(&board.tiles[row][column]);
    }
    assert_eq!(read, board.tiles, "{what:?}");
}

#[test]
fn a_letter_that_glare_has_burnt_out_is_a_doubt() {
    for seed in 0..12 {
        let (board, cell) =
            (Board::random(7, 7, seed), Cell::new(seed as usize % 7, 1 + seed as usize % 5));
        let mut scene = render(&board, &Look::random(seed));
        let [x, y] = scene.centers[cell.row][cell.column];
        for (column, row, pixel) in scene.picture.enumerate_pixels_mut() {
            let distance = (column as f32 - x).hypot(row as f32 - y) / scene.pitch[1];
            let glare = (2.0 - 2.0 * distance).clamp(0.0, 1.0);
            *pixel = Rgb(pixel.0.map(|level| level.saturating_add((255.0 * glare * glare) as u8)));
        }
        assert_hidden(&scene.picture, &board, cell, seed);
    }
}

#[test]
fn a_letter_under_a_pen_or_a_finger_is_a_doubt() {
    for (seed, color) in (0..).zip([[20, 40, 160], [200, 30, 30], [25; 3], [230, 180, 150]]) {
        let (board, cell) = (Board::random(8, 8, seed), Cell::new(5, 2 + seed as usize));
        let mut scene = render(&board, &Look::printable());
        let (width, height) = scene.picture.dimensions();
        let mut pen = Sheet::new(width, height, [0; 3]);
        let tip @ [x, y] = scene.centers[cell.row][cell.column];
        pen.stroke(&polyline(&[tip, [x + 150.0, y + 400.0]]), 0.5 * scene.pitch[0], [255; 3]);
        pen.fill(&circle(tip, 0.42 * scene.pitch[0]), [255; 3]);
        let covered =
            scene.picture.pixels_mut().zip(pen.into_picture().into_vec().into_iter().step_by(3));
        covered.filter(|(_, level)| *level > 127).for_each(|(pixel, _)| *pixel = Rgb(color));
        assert_hidden(&scene.picture, &board, cell, color);
    }
}

#[test]
fn a_small_board_keeps_its_nearest_row_at_a_steep_angle() {
    for seed in 0..8 {
        let board = Board::random(4, 4, seed);
        let look = if seed % 2 == 0 { Look::phone() } else { Look::random(seed) };
        assert_reads(&degrade::slanted(&render(&board, &look).picture, 0.0, 0.5), &board, seed);
    }
}

#[test]
fn stretched_tiles_are_no_dice() {
    let board = Board::new(&["NZMW", "CUHI", "ZXNS", "RNTZ"]);
    let picture = render(&board, &Look::phone()).picture;
    for (across, down) in [(1.0, 0.6), (0.6, 1.0), (1.0, 0.75)] {
        let [width, height] = [(picture.width(), across), (picture.height(), down)]
            .map(|(side, by)| (side as f32 * by) as u32);
        let stretched = imageops::resize(&picture, width, height, FilterType::Triangle);
        assert_eq!(assert_reads(&stretched, &board, (across, down)).puzzle().rules(), Rules::Line);
    }
}

#[test]
fn a_grid_may_have_any_tilt() {
    let board = Board::random(7, 9, 3);
    let picture = render(&board, &Look::printable()).picture;
    for degrees in [45.0, -45.0, 60.0, 135.0, 200.0] {
        assert_reads(&degrade::slanted(&picture, degrees, 0.0), &board, degrees);
    }
}

#[test]
fn soft_pale_print_keeps_its_round_letters_apart() {
    let board =
        Board::new(&["SBGDOQRA", "OQSBEDGT", "DGORQSNB", "BSDQGOLE", "QOBGSHDI", "GDQSBPOC"]);
    let look = Look { backing: Backing::Bare, ink: [120; 3], page: [235; 3], ..Look::printable() };
    let small = degrade::scaled(&render(&board, &look).picture, 0.45);
    assert_reads(&degrade::recompressed(&imageops::blur(&small, 0.8), 80), &board, "soft");
}

#[test]
fn a_grid_may_have_64_rows_or_lie_in_a_very_tall_screenshot() {
    let board = Board::random(64, 64, 5);
    assert_reads(
        &render(&board, &Look { pitch: [22.0; 2], ..Look::printable() }).picture,
        &board,
        64,
    );
    let board = Board::random(10, 10, 6);
    let mut tall = RgbImage::from_pixel(720, 30_000, Rgb([250; 3]));
    imageops::replace(&mut tall, &render(&board, &Look::printable()).picture, 60, 21_000);
    assert_reads(&tall, &board, "tall");
}

#[test]
fn a_full_corner_of_a_crossword_is_no_sure_board() {
    for seed in 1_000_000..1_000_016 {
        let reading = read(&others::render(others::Kind::Crossword, seed));
        assert!(!reading.is_ok_and(|reading| reading.doubts().is_empty()), "{seed}");
    }
}
