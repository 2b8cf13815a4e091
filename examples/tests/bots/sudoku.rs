//! The Sudoku example against a simulated game, and against the recording of it that it ships with.

#[path = "../../examples/sudoku_bot/bot.rs"]
mod bot;

use std::time::Duration;

use gamevision_adb::image::RgbImage;
use gamevision_adb::{Device, Ending, Gesture, Player, Recorder, Replay, Result};
use gamevision_core::Cell;
use gamevision_scenes::fonts::Face;
use gamevision_scenes::paint::{Sheet, polyline};

const PITCH: f32 = 48.0;
const ORIGIN: [f32; 2] = [24.0, 120.0];

/// A cell is tapped, and then a digit typed.
struct Sudoku {
    digits: [[u16; 9]; 9],
    selected: [usize; 2],
}

fn answer(row: usize, column: usize) -> u16 {
    [4, 9, 2, 7, 1, 6, 8, 3, 5][(row * 3 + row / 3 + column) % 9]
}

impl Sudoku {
    fn new() -> Self {
        let (mut digits, mut rng) = ([[0; 9]; 9], fastrand::Rng::with_seed(4));
        for Cell { row, column } in Cell::all(9, 9).filter(|_| rng.u8(..5) < 3) {
            digits[row][column] = answer(row, column);
        }
        Self { digits, selected: [0; 2] }
    }
}

impl Device for Sudoku {
    fn screenshot(&mut self) -> Result<RgbImage> {
        let mut sheet = Sheet::new(480, 640, [255; 3]);
        let at = |across: f32, down: f32| [ORIGIN[0] + across * PITCH, ORIGIN[1] + down * PITCH];
        sheet.text("Sudoku", Face::SansBold, at(4.5, -1.2), 28.0, [0; 3]);
        for line in 0..=9_u8 {
            let (along, width) = (f32::from(line), if line % 3 == 0 { 3.0 } else { 1.0 });
            sheet.stroke(&polyline(&[at(along, 0.0), at(along, 9.0)]), width, [40; 3]);
            sheet.stroke(&polyline(&[at(0.0, along), at(9.0, along)]), width, [40; 3]);
        }
        for Cell { row, column } in Cell::all(9, 9) {
            let (digit, center) =
                (self.digits[row][column], at(column as f32 + 0.5, row as f32 + 0.5));
            if digit > 0 {
                sheet.text(&digit.to_string(), Face::SansBold, center, 22.0, [0; 3]);
            }
        }
        Ok(sheet.into_picture())
    }

    fn perform(&mut self, gestures: &[Gesture]) -> Result<()> {
        for gesture in gestures {
            let index = |axis: usize| (gesture.points()[0][axis] as f32 - ORIGIN[axis]) / PITCH;
            match (gesture, self.selected) {
                (Gesture::Key(key), [row, column]) => self.digits[row][column] = key.code() - 7,
                _ => self.selected = [index(1) as usize, index(0) as usize],
            }
        }
        Ok(())
    }

    fn pause(&mut self, _: Duration) {}
}

/// To renew the example's recording, copy the folder that this leaves in `target/tmp/sudoku`.
#[test]
fn the_bot_fills_a_simulated_board() {
    let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/sudoku");
    let _ = std::fs::remove_dir_all(folder);
    let mut game = Sudoku::new();
    let summary =
        Player::new().play(&mut Recorder::new(&mut game, folder).unwrap(), &mut bot::plan);
    assert_eq!(summary.unwrap().ending(), &Ending::Finished);
    assert!(
        Cell::all(9, 9).all(|Cell { row, column }| game.digits[row][column] == answer(row, column))
    );
}

#[test]
fn the_bot_does_what_its_recording_holds() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/sudoku_bot/recording");
    let mut replay = Replay::open(folder).unwrap();
    let summary = Player::new().play(&mut replay, &mut bot::plan).unwrap();
    assert_eq!((summary.ending(), replay.is_finished()), (&Ending::Finished, true));
}
