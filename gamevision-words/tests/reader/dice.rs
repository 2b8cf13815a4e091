//! Shaken dice.

use fastrand::Rng;
use gamevision_scenes::dice::Dice;
use gamevision_scenes::fonts::Face;
use gamevision_scenes::words::{Board, Look, render};
use gamevision_words::{Rules, read};

use crate::tiles;

#[test]
fn dice_are_read_whichever_way_they_lie_and_played_by_paths() {
    let mut board = Board::new(&["RAMT", "WEGK", "PLZY", "FBQD"]);
    board.tiles[3][2] = "Qu".into();
    for seed in 0..6 {
        let rng = &mut Rng::with_seed(seed);
        let picture = Dice::random(rng).shaken(&board.tiles, Face::SansBold, 90.0, rng);
        let reading = read(&picture).unwrap();
        assert_eq!(tiles(&reading).concat().concat(), "RAMTWEGKPLZYFBQUD", "{seed}");
        assert_eq!(reading.puzzle().rules(), Rules::Path);
    }
}

#[test]
fn upright_tiles_say_nothing_of_the_rules() {
    let picture = render(&Board::new(&["NZMW", "CUHI", "OXSN", "RATE"]), &Look::phone()).picture;
    assert_eq!(read(&picture).unwrap().puzzle().rules(), Rules::Line);
}
