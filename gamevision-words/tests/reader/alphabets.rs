//! Boards in other alphabets than the English one.

use gamevision_scenes::fonts::Face;
use gamevision_scenes::scripts::{CYRILLIC, GREEK};
use gamevision_scenes::words::{Board, Look, render};
use gamevision_words::{Place, Reader, read};

use crate::{assert_reads, tiles};

#[test]
fn a_grid_and_its_list_are_read_in_their_own_script() {
    let puzzles = [
        (CYRILLIC, ["ЦАПЛЯ", "ЗЯБЛИК", "СТРИЖ", "ЧАЙКА"]),
        (GREEK, ["ΓΛΑΡΟΣ", "ΚΥΚΝΟΣ", "ΠΑΠΙΑ", "ΧΗΝΑ"]),
        ("ABCDEFGHIJKLMNOPRSTUVÅÄÖ", ["HÄGER", "MÅSAR", "ÖRNAR", "SVALA"]),
    ];
    for (seed, (letters, words)) in (0..).zip(puzzles) {
        let board = Board::solved(&words, 8, 8, seed).filled_from(letters, seed);
        let reading = assert_reads(&render(&board, &Look::printable()).picture, &board, letters);
        assert_eq!(reading.puzzle().words(), words);
    }
}

#[test]
fn letters_that_scripts_share_follow_the_rest_of_the_board() {
    for rows in [["PACT", "HOME", "BOXK", "TARS"], ["РАСТ", "НОМЕ", "ВОХК", "ЖДЯЛ"]]
    {
        let board = Board::new(&rows);
        assert_reads(&render(&board, &Look::phone()).picture, &board, rows);
    }
}

#[test]
fn another_script_is_doubted_as_a_whole_until_it_is_taught() {
    let look = Look { face: Face::Sans, ..Look::phone() };
    let [lesson, exam] = [["אבגד", "טתמע", "פצקש", "שאתם"], ["שקצפ", "עמתט", "דגבא", "תאשם"]]
        .map(|rows| Board::new(&rows));
    let reading = read(&render(&lesson, &look).picture).unwrap();
    assert_eq!(
        reading.doubts().iter().map(|doubt| *doubt.place()).collect::<Vec<_>>(),
        [Place::Board]
    );

    let typed = lesson.rows().join("\n").parse().unwrap();
    let templates = reading.with_transcription(typed).unwrap().templates().unwrap();
    let taught =
        Reader::new().with_glyph_reader(templates).read(&render(&exam, &look).picture).unwrap();
    assert_eq!((tiles(&taught), taught.doubts()), (exam.tiles, &[][..]));
}
