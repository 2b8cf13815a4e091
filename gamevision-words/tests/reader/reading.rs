//! What a reading offers: positions, swipes, corrections, the overlay, other glyph readers.

use gamevision_scenes::words::{Board, Look, Scene, render};
use gamevision_words::{Cell, Error, Place, Puzzle, Reader, Reading, Rules, Stages};

use crate::assert_reads;

fn tiled() -> (Scene, Reading) {
    let board = Board::new(&["CATQ", "XOZE", "JVWK", "SGOD"]);
    let scene = render(&board, &Look::phone());
    let reading = assert_reads(&scene.picture, &board, "tiles");
    (scene, reading)
}

#[test]
fn a_clean_board_is_sure_and_its_cells_are_where_they_were_drawn() {
    let (scene, reading) = tiled();
    assert_eq!(reading.doubts(), []);
    assert!(reading.likeness() > 0.9 && reading.confidence(Place::Board) > Some(0.8));
    assert_eq!(reading.confidence(Place::Cell(Cell::new(4, 0))), None);
    for cell in reading.layout().cells() {
        let (found, [x, y]) = (reading.layout().center(cell), scene.centers[cell.row][cell.column]);
        assert!((found.x - x).hypot(found.y - y) < 0.1 * scene.pitch[0], "{cell}");
    }
}

#[test]
fn each_word_is_swiped_once_by_its_ends_or_along_its_path() {
    let (scene, reading) = tiled();
    let swiped = |rules, words: [&str; 2]| {
        let outcome = reading.puzzle().clone().with_rules(rules).with_words(words).unwrap().solve();
        let cells = |swipe: &gamevision_words::Swipe| {
            swipe.points().iter().map(|p| scene.cell_at([p.x, p.y]).unwrap()).collect::<Vec<_>>()
        };
        reading.swipes(&outcome).iter().map(cells).collect::<Vec<_>>()
    };
    assert_eq!(swiped(Rules::Line, ["CAT", "DOGS"]), [[[0, 0], [0, 2]], [[3, 3], [3, 0]]]);
    assert_eq!(
        swiped(Rules::Path, ["COT", "WOK"]),
        [[[0, 0], [1, 1], [0, 2]], [[2, 2], [3, 2], [2, 3]]]
    );
}

#[test]
fn a_correction_keeps_the_layout_and_must_keep_the_size() {
    let (_, reading) = tiled();
    let cell = Cell::new(1, 2);
    let puzzle = reading.puzzle().clone().with_tile(cell, "N").unwrap();
    let corrected = reading.clone().with_puzzle(puzzle.clone()).unwrap();
    assert_eq!((corrected.puzzle(), corrected.layout()), (&puzzle, reading.layout()));
    assert_eq!(corrected.confidence(Place::Cell(cell)), Some(1.0));
    let smaller: Puzzle = "ABC\nDEF\nGHI".parse().unwrap();
    assert!(matches!(reading.with_puzzle(smaller), Err(Error::SizeMismatch { .. })));
}

#[test]
fn the_overlay_marks_the_found_word_alone() {
    let (scene, reading) = tiled();
    let mut drawn = scene.picture.clone();
    reading.draw(&mut drawn, &reading.puzzle().clone().with_words(["CAT"]).unwrap().solve());
    let changed =
        drawn.enumerate_pixels().filter(|&(x, y, pixel)| pixel != scene.picture.get_pixel(x, y));
    let mut cells: Vec<_> = changed.map(|(x, y, _)| scene.cell_at([x as f32, y as f32])).collect();
    cells.sort_unstable();
    cells.dedup();
    assert_eq!(cells, [Some([0, 0]), Some([0, 1]), Some([0, 2])]);
}

#[test]
fn stages_are_shown() {
    let mut names = Vec::new();
    let mut stages = Stages::new(|name, _| names.push(name.to_owned()));
    Reader::new().read_with_stages(&tiled().0.picture, &mut stages).unwrap();
    drop(stages);
    assert!(["lattices", "glyphs"].iter().all(|&stage| names.iter().any(|name| name == stage)));
}

#[test]
fn places_have_a_stable_json_form() {
    let places = [Place::Cell(Cell::new(1, 2)), Place::Word(3), Place::Board];
    assert_eq!(serde_json::to_string(&places).unwrap(), r#"[{"cell":[1,2]},{"word":3},"board"]"#);
}

#[test]
fn templates_from_one_picture_read_another_and_doubt_what_they_lack() {
    for lower_case in [false, true] {
        let look = Look { lower_case, ..Look::phone() };
        let picture = |rows: [&str; 4]| render(&Board::new(&rows), &look).picture;
        // The transcription calls every B an X, which only the templates can have learnt.
        let lesson = gamevision_words::read(&picture(["ABDE", "FGHK", "MNRT", "BEAD"])).unwrap();
        let transcription = "AXDE\nFGHK\nMNRT\nXEAD".parse().unwrap();
        let templates = lesson.with_puzzle(transcription).unwrap().templates().unwrap();

        let mut reader = Reader::new().with_glyph_reader(templates);
        let reading = reader.read(&picture(["BARN", "THEM", "GSKF", "DEAS"])).unwrap();
        assert_eq!(crate::tiles(&reading)[..2].concat().concat(), "XARNTHEM");
        let places: Vec<_> = reading.doubts().iter().map(|doubt| *doubt.place()).collect();
        assert_eq!(places, [Cell::new(2, 1), Cell::new(3, 3)].map(Place::Cell));
    }
}
