//! Parts of a board, and pages of several.

use gamevision_scenes::fonts::Face;
use gamevision_scenes::paint::Sheet;
use gamevision_scenes::words::{Board, Look, render};
use gamevision_words::image::{Rgb, RgbImage, imageops};
use gamevision_words::{Cell, Place, Reader, Reading, read};

use crate::{BIRDS, tiles};

fn places(reading: &Reading) -> Vec<Place> {
    reading.doubts().iter().map(|doubt| *doubt.place()).collect()
}

#[test]
fn half_a_row_or_column_is_a_doubt() {
    for seed in 0..4 {
        let scene = render(&Board::random(8, 8, seed), &Look::random(seed));
        let [[left, top], [right, bottom]] =
            [0, 7].map(|i| scene.centers[i][i].map(|at| at as u32));
        let (width, height) = scene.picture.dimensions();
        let crops = [
            [left, 0, width, height],
            [0, top, width, height],
            [0, 0, right, height],
            [0, 0, width, bottom],
        ];
        for crop @ [x, y, width, height] in crops {
            let picture = imageops::crop_imm(&scene.picture, x, y, width, height).to_image();
            assert_ne!(places(&read(&picture).unwrap()), [], "{seed} {crop:?}");
        }
    }
}

#[test]
fn half_a_row_under_a_banner_is_a_doubt() {
    for seed in 0..6 {
        let look = if seed < 3 { Look::phone() } else { Look::printable() };
        let mut scene = render(&Board::random(5, 5, seed), &look);
        let height = scene.centers[0][0][1] as u32;
        let banner = RgbImage::from_pixel(scene.picture.width(), height, Rgb([220; 3]));
        imageops::replace(&mut scene.picture, &banner, 0, 0);
        assert_ne!(places(&read(&scene.picture).unwrap()), [], "{seed}");
    }
}

#[test]
fn the_rows_past_a_strip_are_read_and_its_cells_are_named() {
    let board = Board::random(9, 9, 5);
    let mut scene = render(&board, &Look::printable());
    let mut strip = Sheet::new(scene.picture.width(), 52, [225; 3]);
    strip.text("Screenshot saved to your gallery", Face::Sans, [250.0, 26.0], 16.0, [40; 3]);
    imageops::replace(
        &mut scene.picture,
        &strip.into_picture(),
        0,
        scene.centers[5][0][1] as i64 - 26,
    );
    let reading = read(&scene.picture).unwrap();
    assert_eq!(places(&reading), (0..9).map(|x| Place::Cell(Cell::new(5, x))).collect::<Vec<_>>());
    let read = tiles(&reading);
    assert_eq!((&read[..5], &read[6..]), (&board.tiles[..5], &board.tiles[6..]));
}

#[test]
fn a_listed_word_that_runs_off_the_grid_is_a_doubt() {
    let rows = ["HERONKDT", "BFINCHQA", "SWIFTMGE", "XAWRENZC", "TDMKPLOV"];
    let board = Board { list: BIRDS.map(String::from).into(), ..Board::new(&rows) };
    let reading = read(&render(&board, &Look::printable()).picture).unwrap();
    let plover = reading.puzzle().words().iter().position(|word| word == "PLOVER").unwrap();
    assert_eq!(places(&reading), [Place::Word(plover)]);
}

#[test]
fn each_grid_of_a_worksheet_keeps_its_own_list() {
    let lists = [
        ["HERON", "FINCH", "SWIFT"],
        ["OTTER", "STOAT", "BADGER"],
        ["LARCH", "BIRCH", "WILLOW"],
        ["PERCH", "TROUT", "SALMON"],
    ];
    let boards = [0, 1, 2, 3].map(|index| Board::hiding(&lists[index], 7, 7, index as u64));
    let mut page = RgbImage::from_pixel(940, 1060, Rgb(Look::printable().page));
    for (index, board) in (0..).zip(&boards) {
        imageops::replace(
            &mut page,
            &render(board, &Look::printable()).picture,
            index % 2 * 470,
            index / 2 * 530,
        );
    }
    let readings = Reader::new().read_all(&page).unwrap();
    assert_eq!(readings.len(), boards.len());
    for (reading, board) in readings.iter().zip(&boards) {
        assert_eq!(
            (tiles(reading), reading.puzzle().words()),
            (board.tiles.clone(), &board.list[..])
        );
    }
    assert_eq!(tiles(&read(&page).unwrap()), boards[0].tiles);
}
