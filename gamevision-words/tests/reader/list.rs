//! The printed list, and how it and the grid correct each other.

use gamevision_scenes::degrade;
use gamevision_scenes::fonts::Face;
use gamevision_scenes::paint::{self, Sheet};
use gamevision_scenes::words::{Board, Look, render};
use gamevision_words::image::{RgbImage, imageops};
use gamevision_words::{Place, Reading, read};

use crate::{BIRDS, assert_reads};

const INK: [u8; 3] = [20; 3];
const GRID: [&str; 7] =
    ["HERONKDT", "BFINCHQA", "SWIFTMGE", "PLOVERUY", "XAWRENZC", "BARNOWLJ", "TDMKEUAS"];

/// [`GRID`] beside `lines`, each of which is crossed out if it starts with a hyphen.
fn sheet(lines: &[&str]) -> Sheet {
    let mut sheet = Sheet::new(600, 360, [255; 3]);
    for (row, letters) in GRID.iter().enumerate() {
        for (column, letter) in letters.chars().enumerate() {
            let center = [column, row].map(|index| 50.0 + 40.0 * index as f32);
            sheet.text(&letter.to_string(), Face::Sans, center, 20.0, INK);
        }
    }
    for (index, line) in lines.iter().enumerate() {
        let (text, y) = (line.trim_start_matches('-'), 40.0 + 31.0 * index as f32);
        let width = Face::Sans.width(text, 14.0);
        sheet.text(text, Face::Sans, [400.0 + width / 2.0, y], 14.0, INK);
        if line.starts_with('-') {
            sheet.fill(&paint::rectangle([398.0, y - 1.0], [width + 4.0, 2.0], 0.0), INK);
        }
    }
    sheet
}

fn beside(lines: &[&str]) -> Reading {
    read(&sheet(lines).into_picture()).unwrap()
}

#[test]
fn a_list_is_read_in_any_look_without_the_title() {
    for seed in 0..12 {
        let board = Board::hiding(&BIRDS, 8, 9, seed).titled("BIRDS");
        let reading = assert_reads(&render(&board, &Look::random(seed)).picture, &board, seed);
        let (mut words, mut birds) = (reading.puzzle().words().to_vec(), BIRDS);
        words.sort();
        birds.sort_unstable();
        assert_eq!(words, birds, "{seed}");
    }
}

#[test]
fn a_list_is_read_at_a_slant() {
    let picture = degrade::slanted(&sheet(&BIRDS).into_picture(), 20.0, 0.1);
    assert_eq!(read(&picture).unwrap().puzzle().words(), BIRDS);
}

#[test]
fn case_numbers_spaces_and_a_heading_do_not_matter() {
    let reading = beside(&["Word list", "1. Heron", "2. Barn owl", "3. Plover", "4. Finch"]);
    assert_eq!(reading.puzzle().words(), ["HERON", "BARNOWL", "PLOVER", "FINCH"]);
    assert_eq!(reading.doubts(), []);
    assert!(reading.confidence(Place::Word(3)) > Some(0.99));
    assert_eq!(reading.confidence(Place::Word(4)), None);
}

#[test]
fn bullets_are_no_letters() {
    let mut sheet = sheet(&BIRDS);
    for line in 0..BIRDS.len() {
        sheet.fill(&paint::circle([390.0, 40.0 + 31.0 * line as f32], 8.0), INK);
    }
    assert_eq!(read(&sheet.into_picture()).unwrap().puzzle().words(), BIRDS);
}

#[test]
fn an_o_that_may_be_a_bullet_is_a_doubt_though_the_grid_has_it() {
    let board = Board::hiding(&["OFINCH", "OSPREY", "HERON", "SWIFT"], 8, 9, 1);
    let reading = read(&render(&board, &Look::random(1)).picture).unwrap();
    let doubts: Vec<_> = reading.doubts().iter().map(ToString::to_string).collect();
    assert!(doubts.len() == 1 && doubts[0].ends_with("may not be OFINCH"), "{doubts:?}");
}

#[test]
fn words_side_by_side_are_separate_entries() {
    assert_eq!(
        beside(&["HERON FINCH", "SWIFT WREN"]).puzzle().words(),
        ["HERON", "FINCH", "SWIFT", "WREN"]
    );
}

#[test]
fn a_list_may_be_one_word_or_hold_short_ones() {
    assert_eq!(beside(&["", "", "PLOVER"]).puzzle().words(), ["PLOVER"]);
    let words = ["HERON", "NO", "FINCH", "SWIFT", "PLOVER"];
    assert_eq!(beside(&words).puzzle().words(), words);
}

#[test]
fn one_or_two_of_the_grids_words_above_it_are_a_doubt() {
    for (title, doubts) in [("PLOVER", 1), ("FINCH    HERON", 1), ("Wren", 1), ("BIRDS", 0)] {
        let mut page = Sheet::new(600, 420, [255; 3]);
        page.text(title, Face::Sans, [190.0, 30.0], 14.0, INK);
        let mut picture = page.into_picture();
        imageops::replace(&mut picture, &sheet(&[]).into_picture(), 0, 60);
        let reading = read(&picture).unwrap();
        let places: Vec<_> = reading.doubts().iter().map(|doubt| *doubt.place()).collect();
        assert_eq!(places, vec![Place::List; doubts], "{title}");
    }
}

#[test]
fn the_column_of_another_puzzle_stays_out() {
    let mut sheet = sheet(&BIRDS);
    for (index, word) in ["OTTER", "MOLE", "OWL", "STOAT", "VOLE"].into_iter().enumerate() {
        let middle = [505.0 + Face::Sans.width(word, 14.0) / 2.0, 40.0 + 31.0 * index as f32];
        sheet.text(word, Face::Sans, middle, 14.0, INK);
    }
    assert_eq!(read(&sheet.into_picture()).unwrap().puzzle().words(), BIRDS);
}

#[test]
fn a_list_that_is_smudged_covered_or_cut_is_a_doubt() {
    let smudge = |sheet: &mut Sheet| {
        let strokes: Vec<_> = (0..16_u8)
            .map(|i| [400.0 + 4.0 * f32::from(i), 96.0 + 12.0 * f32::from(i % 2)])
            .collect();
        sheet.stroke(&paint::polyline(&strokes), 2.0, INK);
    };
    let cover = |sheet: &mut Sheet| {
        sheet.fill(&paint::rectangle([455.0, 0.0], [200.0, 360.0], 0.0), [240, 200, 60]);
    };
    let bottom = |sheet: &mut Sheet| {
        sheet.fill(&paint::rectangle([380.0, 118.0], [220.0, 360.0], 0.0), [240, 200, 60]);
    };
    let middle = |sheet: &mut Sheet| {
        sheet.fill(&paint::rectangle([380.0, 88.0], [220.0, 28.0], 0.0), [240, 200, 60]);
    };
    let top = |sheet: &mut Sheet| {
        sheet.fill(&paint::rectangle([380.0, 0.0], [220.0, 55.0], 0.0), [240, 200, 60]);
    };
    for (index, spoil) in [smudge, cover, bottom, middle, top].into_iter().enumerate() {
        let mut sheet = sheet(&BIRDS);
        spoil(&mut sheet);
        let reading = read(&sheet.into_picture()).unwrap();
        assert!(
            reading
                .doubts()
                .iter()
                .any(|doubt| matches!(doubt.place(), Place::List | Place::Word(_))),
            "{index}: {}",
            reading.puzzle()
        );
    }
}

#[test]
fn crossed_out_words_are_left_out() {
    assert_eq!(
        beside(&["-HERON", "FINCH", "-SWIFT", "PLOVER"]).puzzle().words(),
        ["FINCH", "PLOVER"]
    );
}

#[test]
fn text_that_the_grid_does_not_hold_is_no_list() {
    let menu = beside(&["NEW GAME", "OPTIONS", "HELP", "SCORES", "QUIT"]);
    assert_eq!((menu.puzzle().words(), menu.doubts()), (&[][..], &[][..]));
}

#[test]
fn a_list_of_which_the_grid_holds_one_word_is_read_and_the_others_are_doubts() {
    let words = ["MAGPIE", "ROBIN", "HERON", "PUFFIN", "STORK"];
    let reading = beside(&words);
    assert_eq!(reading.puzzle().words(), words);
    let places: Vec<_> = reading.doubts().iter().map(|doubt| *doubt.place()).collect();
    assert_eq!(places, [0, 1, 3, 4].map(Place::Word));
}

#[test]
fn a_comma_is_no_letter_though_the_grid_goes_on() {
    let list = ["AWAY,", "HERON,", "FINCH,", "SWIFT"].map(String::from).into();
    let rows = ["HERONKDT", "BFINCHQA", "SWIFTMGE", "PAWAYSUY", "XCLRTMZC"];
    for face in [Face::Sans, Face::Serif, Face::MonoBold] {
        let board = Board { list: Vec::clone(&list), ..Board::new(&rows) };
        let reading = read(&render(&board, &Look { face, ..Look::printable() }).picture).unwrap();
        let mut words = reading.puzzle().words().to_vec();
        words.sort();
        assert_eq!(words, ["AWAY", "FINCH", "HERON", "SWIFT"], "{face:?}");
    }
}

/// [`GRID`] beside words that each lie their own way.
fn scattered(words: &[&str]) -> Reading {
    let mut picture = sheet(&[]).into_picture();
    let places =
        [(380, 0, -25.0), (490, 50, 30.0), (385, 115, 10.0), (495, 175, -40.0), (390, 245, 35.0)];
    for (word, (x, y, degrees)) in words.iter().zip(places) {
        let mut slip = Sheet::new(100, 100, [255; 3]);
        slip.turn(degrees, [50.0; 2]);
        slip.text(word, Face::Sans, [50.0; 2], 13.0, INK);
        imageops::replace(&mut picture, &slip.into_picture(), x, y);
    }
    read(&picture).unwrap()
}

#[test]
fn entries_may_be_scattered_and_tilted_and_none_is_dropped_in_silence() {
    let whole = scattered(&BIRDS);
    let (mut words, mut birds) = (whole.puzzle().words().to_vec(), BIRDS);
    words.sort();
    birds.sort_unstable();
    assert_eq!((words, whole.doubts()), (birds.map(String::from).into(), &[][..]));

    let with_a_stray = scattered(&["HERON", "FINCH", "SWIFT", "PLOVER", "MAGPIE"]);
    assert!(with_a_stray.doubts().iter().any(|doubt| doubt.to_string().contains("MAGPIE")));
}

#[test]
fn a_list_is_read_from_six_pixels_high() {
    let mut sheet = sheet(&[]);
    for (word, y) in BIRDS.iter().zip((60_u8..).step_by(12)) {
        let middle = [400.0 + Face::Sans.width(word, 6.0) / 2.0, y.into()];
        sheet.text(word, Face::Sans, middle, 6.0, INK);
    }
    assert_eq!(read(&sheet.into_picture()).unwrap().puzzle().words(), BIRDS);
}

#[test]
fn print_too_small_to_read_joins_no_list() {
    for height in [3.5, 4.5, 5.5] {
        let mut sheet = sheet(&BIRDS);
        sheet.text(
            "Printed and bound by Messrs Warren, Marsh and Moor",
            Face::Serif,
            [480.0, 185.0],
            height,
            INK,
        );
        assert_eq!(read(&sheet.into_picture()).unwrap().puzzle().words(), BIRDS, "{height}");
    }
}

#[test]
fn a_list_is_read_through_grain() {
    let (mut picture, mut rng) = (sheet(&BIRDS).into_picture(), fastrand::Rng::with_seed(1));
    for pixel in picture.pixels_mut() {
        pixel.0 = [30 + pixel[0] / 2 + rng.u8(..50); 3];
    }
    assert_eq!(read(&picture).unwrap().puzzle().words(), BIRDS);
}

#[test]
fn a_listed_word_that_is_not_there_is_kept_and_reported() {
    let words = ["HERON", "MAGPIE", "PLOVER", "PINCH", "WREN"];
    let reading = beside(&words);
    assert_eq!(reading.puzzle().words(), words);
    let outcome = reading.puzzle().solve();
    assert_eq!(
        outcome.missing().iter().map(|missing| missing.word()).collect::<Vec<_>>(),
        ["MAGPIE", "PINCH"]
    );
    assert_eq!(
        reading.doubts().iter().map(|doubt| *doubt.place()).collect::<Vec<_>>(),
        [Place::Word(1), Place::Word(3)]
    );
}

/// A disc of ink over the letter at `center`.
fn blotted(center: [f32; 2], radius: f32) -> RgbImage {
    let mut sheet = sheet(&BIRDS);
    sheet.fill(&paint::circle(center, radius), INK);
    sheet.into_picture()
}

#[test]
fn the_list_supplies_a_blotted_letter_of_the_grid() {
    let picture = blotted([170.0, 170.0], 11.0);
    assert_reads(&picture, &Board::new(&GRID), "the V of PLOVER");
}

#[test]
fn the_grid_supplies_a_blotted_letter_of_the_list() {
    let [before, letter] = ["PL", "O"].map(|text| Face::Sans.width(text, 14.0));
    let picture = blotted([400.0 + before + letter / 2.0, 133.0], 7.0);
    assert_eq!(read(&picture).unwrap().puzzle().words(), BIRDS);
}

#[test]
fn a_list_is_whole_at_any_tilt_and_at_a_steep_angle() {
    let page = sheet(&BIRDS).into_picture();
    for (degrees, keystone) in [(45.0, 0.0), (-45.0, 0.0), (130.0, 0.1), (0.0, 0.5), (90.0, -0.4)] {
        let reading = read(&degrade::slanted(&page, degrees, keystone)).unwrap();
        assert_eq!(reading.puzzle().words(), BIRDS, "{degrees}, {keystone}");
    }
}

#[test]
fn an_entry_keeps_its_accents_though_the_grid_has_the_word_with_others_too() {
    // The filler is drawn from the list's letters, so ANÓ and ÑINO turn up by chance.
    let words = ["año", "niño", "café", "corazón", "pingüino"];
    for seed in 0..6 {
        let generator = gamevision_words::Generator::new(10, 10).with_words(words).with_seed(seed);
        let puzzle = generator.generate().unwrap();
        let reading = read(&puzzle.sheet(None).to_picture().unwrap()).unwrap();
        let listed = reading.puzzle().words();
        assert!(puzzle.words().iter().all(|word| listed.contains(word)), "{listed:?}");
    }
}
