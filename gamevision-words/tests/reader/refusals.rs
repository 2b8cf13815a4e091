//! Pictures that show no word search.

use gamevision_scenes::fonts::Face;
use gamevision_scenes::paint::{Sheet, rectangle};
use gamevision_scenes::tents;
use gamevision_scenes::words::{Board, Look, render};
use gamevision_words::Error;
use gamevision_words::image::{Rgb, RgbImage};

const INK: [u8; 3] = [30; 3];

#[track_caller]
fn assert_refused(picture: &RgbImage, what: impl std::fmt::Debug) {
    match gamevision_words::read(picture) {
        Err(Error::NoBoard) => {}
        other => panic!("{what:?}: {:?}", other.map(|reading| reading.puzzle().to_string())),
    }
}

/// Lines of text, flush left.
fn page(lines: &[&str], face: Face) -> RgbImage {
    let mut sheet = Sheet::new(900, 60 + 36 * lines.len() as u32, [255; 3]);
    for (line, y) in lines.iter().zip((40_u16..).step_by(36)) {
        sheet.text(line, face, [30.0 + face.width(line, 20.0) / 2.0, y.into()], 20.0, INK);
    }
    sheet.into_picture()
}

#[test]
fn prose_and_lists_are_refused() {
    let prose = [
        "Herons stand for hours in the shallows",
        "waiting patiently, while wrens hurry",
        "through hedges and swifts never settle",
        "anywhere except underneath old roofs.",
        "Finches quarrel about thistle seeds;",
        "plovers scatter along windswept sands",
        "whenever somebody walks towards them.",
    ];
    let menu = ["Continue", "Restart", "Options", "Tutorial", "Scores", "Credits", "Language"];
    for face in [Face::Sans, Face::CondensedBold, Face::Mono, Face::SerifBold] {
        for lines in [prose, menu] {
            assert_refused(&page(&lines, face), (face, lines[0]));
            let capitals = lines.map(str::to_uppercase);
            assert_refused(
                &page(&capitals.each_ref().map(String::as_str), face),
                (face, &capitals[0]),
            );
        }
    }
}

#[test]
fn keyboards_are_refused() {
    for indents in [[0.0, 0.5, 1.5], [0.0, 0.25, 0.75], [0.0, 0.0, 0.0], [0.0, 0.0, 1.0]] {
        let mut sheet = Sheet::new(640, 280, [210; 3]);
        for (row, keys) in ["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"].into_iter().enumerate() {
            for (column, key) in keys.chars().enumerate() {
                let [x, y] =
                    [50.0 + 60.0 * (column as f32 + indents[row]), 60.0 + 80.0 * row as f32];
                sheet.fill(&rectangle([x - 26.0, y - 35.0], [52.0, 70.0], 6.0), [255; 3]);
                sheet.text(&key.to_string(), Face::Sans, [x, y], 24.0, INK);
            }
        }
        assert_refused(&sheet.into_picture(), indents);
    }
}

#[test]
fn grids_of_digits_or_of_one_sign_are_refused() {
    let sums = ["534678", "672195", "198342", "859761", "426853", "713924"];
    for rows in [&sums[..], &["123", "456", "789"], &["OOOO"; 4], &["XOX", "OXO", "XXO"]] {
        assert_refused(&render(&Board::new(rows), &Look::phone()).picture, rows);
    }
}

#[test]
fn tents_boards_are_refused() {
    for seed in 0..4 {
        let board = tents::Board::planted(8, 8, seed);
        assert_refused(&tents::render(&board, &tents::Look::random(seed)).picture, seed);
    }
}

#[test]
fn a_board_under_a_banner_is_refused_or_doubted() {
    let mut picture = render(&Board::random(10, 10, 1), &Look::printable()).picture;
    let mut banner = Sheet::new(picture.width(), picture.height(), [0; 3]);
    let middle = [picture.width() as f32 / 2.0, picture.height() as f32 / 2.0];
    banner.text("YOU WIN", Face::SansBold, middle, 66.0, [255; 3]);
    for (pixel, text) in picture.pixels_mut().zip(banner.into_picture().pixels()) {
        *pixel = Rgb(pixel.0.map(|level| (level / 2).max(text[0])));
    }
    assert!(!gamevision_words::read(&picture).is_ok_and(|reading| reading.doubts().is_empty()));
}

#[test]
fn patterns_and_odd_sizes_are_refused() {
    let mut rng = fastrand::Rng::with_seed(1);
    assert_refused(&RgbImage::from_fn(700, 700, |_, _| Rgb([rng.u8(..); 3])), "noise");
    for side in [1, 6, 40] {
        let square = |x: u32, y: u32| Rgb([((x / side + y / side) % 2 * 255) as u8; 3]);
        assert_refused(&RgbImage::from_fn(800, 800, square), side);
    }
    for (width, height) in [(0, 0), (1, 1), (1, 50_000), (50_000, 1), (30, 50_000), (24, 24)] {
        assert_refused(&RgbImage::new(width, height), (width, height));
    }
}
