//! A bot that looks through a tracker, as in the manual.

use std::time::Duration;

use gamevision_adb::image::RgbImage;
use gamevision_adb::{Device, Ending, Gesture, Plan, Player, Result};
use gamevision_core::game::Games;
use gamevision_core::track::Tracker;
use gamevision_scenes::tents::Board;
use gamevision_tents::{Reader, Reading};

use crate::games::Level;
use crate::games::tents::{TENT_FIRST, Tents};

/// Now and then it shows another level, for just long enough to pass for a screen at rest.
struct Glitching {
    level: Tents,
    other: RgbImage,
    looks: usize,
}

impl Device for Glitching {
    fn screenshot(&mut self) -> Result<RgbImage> {
        self.looks += 1;
        assert!(self.looks < 400, "the bot never moves on");
        Ok(if self.looks % 50 < 4 { self.other.clone() } else { self.level.picture() })
    }

    fn perform(&mut self, gestures: &[Gesture]) -> Result<()> {
        gestures.iter().for_each(|tap| self.level.stroke(&[tap.points()[0].map(|at| at as f32)]));
        Ok(())
    }

    fn pause(&mut self, _: Duration) {}
}

#[test]
fn an_odd_frame_decides_no_move() {
    let other = Tents::of(Board::planted(5, 5, 99), TENT_FIRST).picture();
    let mut device = Glitching { level: Tents::new(5, TENT_FIRST, false), other, looks: 0 };
    let mut tracker = Tracker::new(Games::new().with(Reader::new()));
    let mut bot = |screen: &RgbImage| {
        let state = tracker.update(screen).unwrap();
        let Some(board) = state.board().filter(|_| state.has_changed()) else {
            return Plan::Try(Vec::new());
        };
        let reading: &Reading = board.reading().unwrap();
        match &reading.moves(reading.puzzle().solve().solution().unwrap())[..] {
            [] => Plan::Solved,
            moves => Plan::Act(moves.iter().map(|it| Gesture::tap(it.point())).collect()),
        }
    };
    let summary = Player::new().play(&mut device, &mut bot).unwrap();
    assert_eq!(summary.ending(), &Ending::Finished);
    assert!(device.level.is_won() && device.level.taps == device.level.board.planted.len());
}
