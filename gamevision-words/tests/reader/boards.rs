//! Boards that must be read.

use gamevision_scenes::degrade;
use gamevision_scenes::fonts::Face;
use gamevision_scenes::paint::{Sheet, polyline};
use gamevision_scenes::words::{Backing, Board, ListPlace, Look, Marking, render};
use gamevision_words::image::{Rgb, RgbImage, imageops};
use gamevision_words::{Cell, Place};

use crate::{BIRDS, assert_reads, tiles};

#[test]
fn any_look_is_read() {
    for seed in 0..24 {
        let board = Board::hiding(&BIRDS, 7 + seed as usize % 4, 7 + seed as usize % 5, seed);
        assert_reads(
            &render(&board.clone().titled("Birds"), &Look::random(seed)).picture,
            &board,
            seed,
        );
    }
}

#[test]
fn found_words_may_be_marked() {
    for seed in 40..52 {
        let board = Board::solved(&BIRDS, 8, 8, seed);
        assert_reads(&render(&board, &Look::random(seed)).picture, &board, seed);
    }
}

#[test]
fn sides_run_from_3_to_40() {
    for (rows, columns, pitch) in [(3, 3, 300.0), (3, 12, 50.0), (14, 4, 50.0), (40, 40, 24.0)] {
        let board = Board::random(rows, columns, 7);
        let look = Look { pitch: [pitch; 2], letter: 0.5, ..Look::printable() };
        assert_reads(&render(&board, &look).picture, &board, (rows, columns));
    }
}

#[test]
fn a_page_may_be_tilted_and_seen_at_a_slant() {
    let board = Board::hiding(&BIRDS, 9, 10, 3);
    let look = Look { backing: Backing::Ruled, ..Look::printable() };
    let picture = render(&board, &look).picture;
    for (degrees, keystone) in [(-30.0, 0.0), (30.0, 0.1), (-12.0, 0.4), (2.0, -0.3)] {
        assert_reads(&degrade::slanted(&picture, degrees, keystone), &board, degrees);
    }
}

#[test]
fn photos_and_recompressed_copies_are_read() {
    for seed in 60..64 {
        let board = Board::hiding(&BIRDS, 8, 8, seed);
        let picture = render(&board, &Look::random(seed)).picture;
        assert_reads(&degrade::photographed(&picture, seed), &board, seed);
        assert_reads(&degrade::recompressed(&degrade::scaled(&picture, 0.8), 50), &board, seed);
    }
}

#[test]
fn lower_case_is_read_even_when_set_as_text() {
    let board = Board::random(9, 10, 11);
    for (face, pitch, letter) in [(Face::Sans, [48.0; 2], 0.45), (Face::Mono, [25.0, 46.0], 1.15)] {
        let look = Look {
            face,
            pitch,
            letter,
            lower_case: true,
            backing: Backing::Bare,
            ..Look::printable()
        };
        assert_reads(&render(&board, &look).picture, &board, face);
    }
}

#[test]
fn tiles_may_hold_two_letters_accents_and_scores() {
    let mut printed = Board::new(&["RÉST", "ÑAPL", "DOÍM", "ÜBKG"]);
    let mut read = printed.clone();
    for (row, column, text) in [(0, 3, "Qu"), (1, 2, "TH"), (3, 1, "IN"), (2, 0, "U/L")] {
        printed.tiles[row][column] = text.to_owned();
        read.tiles[row][column] = text.to_uppercase();
    }
    let look = Look { scores: true, letter: 0.36, ..Look::phone() };
    assert_reads(&render(&printed, &look).picture, &read, "tiles");
}

#[test]
fn a_tile_is_read_whole_though_it_is_long_or_looks_like_one_letter() {
    let mut printed = Board::new(&["REST", "NAPL", "DOIM", "UBKG"]);
    let mut read = printed.clone();
    for (row, column, text) in [(0, 1, "PRO-"), (1, 2, "In"), (2, 0, "-ING"), (3, 3, "Er")] {
        printed.tiles[row][column] = text.to_owned();
        read.tiles[row][column] = text.to_uppercase();
    }
    for face in [Face::Sans, Face::SansBold, Face::CondensedBold] {
        let look = Look { face, letter: 0.3, ..Look::phone() };
        assert_reads(&render(&printed, &look).picture, &read, face);
    }
}

#[test]
fn a_list_level_with_the_rows_stays_out_of_the_grid() {
    let words = ["HERON", "FINCH", "SWIFT", "PLOVER", "WREN", "TERN", "ROOK", "DOVE"];
    let board = Board::hiding(&words, 8, 8, 5);
    for (face, letter) in [(Face::Mono, 0.4), (Face::MonoBold, 0.65), (Face::Serif, 0.5)] {
        let (backing, list_place) = (Backing::Bare, ListPlace::Beside);
        let look = Look { face, letter, backing, list_place, ..Look::printable() };
        assert_reads(&render(&board, &look).picture, &board, face);
    }
}

#[test]
fn whole_rows_and_columns_may_be_inverted() {
    let mut board = Board::random(6, 6, 9);
    board.found = vec![(0..6).map(|i| [0, i]).collect(), (0..6).map(|i| [i, 3]).collect()];
    for backing in [Backing::Bare, Backing::Ruled, Backing::Tiles, Backing::Discs] {
        let look = Look { backing, marking: Marking::Inverted, ..Look::phone() };
        let look =
            Look { page: if backing == Backing::Bare { look.tile } else { look.page }, ..look };
        assert_reads(&render(&board, &look).picture, &board, backing);
    }
}

#[test]
fn a_grid_may_reach_the_edges_of_the_picture() {
    let board = Board::random(6, 7, 2);
    let scene = render(&board, &Look { backing: Backing::Bare, ..Look::printable() });
    let ([left, top], [right, bottom]) = (scene.centers[0][0], scene.centers[5][6]);
    let [x, y, width, height] =
        [left - 16.0, top - 12.0, right - left + 32.0, bottom - top + 29.0].map(|v| v as u32);
    assert_reads(
        &imageops::crop_imm(&scene.picture, x, y, width, height).to_image(),
        &board,
        "cropped",
    );
}

#[test]
fn a_blotted_letter_is_doubted_and_the_rest_are_read() {
    let board = Board::random(7, 7, 4);
    let mut scene = render(&board, &Look::printable());
    let [x, y] = scene.centers[2][4];
    let mut blot = Sheet::new(40, 40, [255; 3]);
    blot.stroke(&polyline(&[[8.0, 6.0], [33.0, 30.0], [9.0, 25.0], [31.0, 9.0]]), 9.0, [0; 3]);
    imageops::replace(&mut scene.picture, &blot.into_picture(), x as i64 - 20, y as i64 - 20);
    let reading = gamevision_words::read(&scene.picture).unwrap();
    let places: Vec<_> = reading.doubts().iter().map(|doubt| *doubt.place()).collect();
    assert_eq!(places, [Place::Cell(Cell::new(2, 4))]);
    let mut read = tiles(&reading);
    read[2][4].clone_from(&board.tiles[2][4]);
    assert_eq!(read, board.tiles);
}

#[test]
fn letters_may_differ_from_their_paper_in_hue_alone() {
    let board = Board::random(6, 6, 8);
    let mut picture = render(
        &board,
        &Look { backing: Backing::Bare, page: [255; 3], ink: [0; 3], ..Look::printable() },
    )
    .picture;
    for pixel in picture.pixels_mut() {
        *pixel = Rgb(gamevision_scenes::paint::mix(
            [250, 40, 40],
            [20, 150, 60],
            f32::from(pixel[0]) / 255.0,
        ));
    }
    assert_reads(&picture, &board, "red on green");
}

#[test]
fn a_picture_may_lie_on_its_side_or_its_head() {
    let board = Board::random(6, 8, 12);
    let mut picture = render(&board, &Look::printable()).picture;
    for quarters in 1..4 {
        picture = imageops::rotate90(&picture);
        assert_reads(&picture, &board, quarters);
    }
}

#[test]
fn a_picture_may_be_a_mirror_image() {
    for (side, look) in [(9, Look::printable()), (4, Look::phone())] {
        let board = Board::random(side, side, 15);
        assert_reads(&imageops::flip_horizontal(&render(&board, &look).picture), &board, side);
    }
}

#[test]
fn a_grid_may_be_mostly_one_letter_or_have_lone_blanks() {
    let mut board = Board::new(&["XXXXXX", "XXCATX", "XXXXXX", "XXXXXX"]);
    assert_reads(&render(&board, &Look::printable()).picture, &board, "crosses");
    board = Board::random(8, 8, 14);
    board.tiles[2][3].clear();
    let picture = render(&board, &Look::phone()).picture;
    board.tiles[2][3].push('.');
    assert_reads(&picture, &board, "a blank tile");
}

#[test]
fn rows_may_be_typed_in_a_proportional_font() {
    let board = Board::random(8, 12, 15);
    for face in [Face::Sans, Face::CondensedBold] {
        let mut sheet = Sheet::new(420, 380, [255; 3]);
        for (row, y) in board.rows().iter().zip((40_u16..).step_by(42)) {
            sheet.text(row, face, [30.0 + face.width(row, 20.0) / 2.0, y.into()], 20.0, [0; 3]);
        }
        assert_reads(&sheet.into_picture(), &board, face);
    }
}

#[test]
fn a_small_grid_on_a_large_desktop_keeps_all_its_rows() {
    let board = Board::random(14, 12, 16);
    let grid = render(&board, &Look { pitch: [30.0; 2], ..Look::printable() }).picture;
    let mut desktop = RgbImage::from_pixel(3840, 2160, Rgb([40, 60, 110]));
    imageops::replace(&mut desktop, &grid, 2200, 500);
    assert_reads(&desktop, &board, "4K");
}

#[test]
fn a_grid_may_be_cut_to_a_shape() {
    let mut board = Board::random(11, 11, 13);
    for Cell { row, column } in Cell::all(11, 11) {
        if row.abs_diff(5) + column.abs_diff(5) > 6 {
            board.tiles[row][column].clear();
        }
    }
    let picture = render(&board, &Look::printable()).picture;
    board.tiles.iter_mut().flatten().filter(|tile| tile.is_empty()).for_each(|tile| tile.push('.'));
    assert_eq!(assert_reads(&picture, &board, "diamond").doubts(), []);
}
