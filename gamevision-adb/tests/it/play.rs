//! The play loop, on a device whose time passes only in its pauses.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use gamevision_adb::image::RgbImage;
use gamevision_adb::{
    Bot, Device, DryRun, Ending, Error, Gesture, Plan, Player, Quad, Rect, Result,
};

/// Two pixels: a dial that creeps up by 40 after each tap, and a clock beside it.
#[derive(Default)]
pub(crate) struct Dial {
    value: u8,
    target: u8,
    clock: u8,
    has_clock: bool,
    blank_looks: usize,
}

impl Device for Dial {
    fn screenshot(&mut self) -> Result<RgbImage> {
        if self.value > 0 && self.blank_looks > 0 {
            self.blank_looks -= 1;
            return Err(Error::SecureWindow);
        }
        Ok(RgbImage::from_fn(2, 1, |x, _| [[self.value, self.clock][x as usize]; 3].into()))
    }

    fn perform(&mut self, gestures: &[Gesture]) -> Result<()> {
        gestures.iter().for_each(|_| self.target = self.target.saturating_add(40));
        Ok(())
    }

    fn pause(&mut self, _: Duration) {
        self.value = self.target.min(self.value.saturating_add(10));
        self.clock = self.clock.wrapping_add(if self.has_clock { 50 } else { 0 });
    }
}

/// Taps until the dial shows 120, and keeps what it was shown.
#[derive(Default)]
pub(crate) struct Turner {
    seen: Vec<u8>,
    watches: Option<Rect>,
}

impl Bot<Plan> for Turner {
    fn act(&mut self, screen: &RgbImage) -> Plan {
        self.seen.push(screen[(0, 0)][0]);
        if screen[(0, 0)][0] < 120 { Plan::Act(taps(1)) } else { Plan::Solved }
    }

    fn region(&mut self, _: &RgbImage) -> Option<Quad> {
        // Well within those pixels, so as to touch no other.
        self.watches.map(|pixels| Quad::from(pixels).scaled(0.9))
    }
}

fn taps(count: usize) -> Vec<Gesture> {
    vec![Gesture::tap([0.0, 0.0]); count]
}

#[test]
fn the_bot_sees_only_screens_at_rest_despite_a_clock_or_a_black_fade() {
    let dial = Some(Rect::new(0, 0, 1, 1));
    for (has_clock, watches, blank_looks) in [(false, None, 3), (true, dial, 0), (true, None, 0)] {
        let mut bot = Turner { watches, ..Turner::default() };
        let mut device = Dial { has_clock, blank_looks, ..Dial::default() };
        let summary = Player::new().play(&mut device, &mut bot).unwrap();
        assert_eq!(bot.seen, [0, 40, 80, 120]);
        assert_eq!(summary.to_string(), "1 level, 3 gestures: finished");
    }
}

#[test]
fn a_dry_run_prints_its_gestures_and_ends_when_nothing_changes() {
    let mut log = Vec::new();
    let mut device = DryRun::new(Dial::default(), &mut log);
    let summary = Player::new().play(&mut device, &mut Turner::default()).unwrap();
    assert_eq!((summary.ending(), &log[..]), (&Ending::NoChange, &b"tap 0,0\n"[..]));
}

#[test]
fn attempts_that_leave_no_trace_do_not_go_on_for_ever() {
    let summary = Player::new().play(&mut Dial::default(), &mut |_: &_| Plan::Try(taps(1)));
    assert_eq!(summary.unwrap().ending(), &Ending::NoChange);
}

/// A board on which each tap fills a row, until something else comes up.
struct Interrupted {
    taps: u32,
    interrupted_at: u32,
    is_secure: bool,
}

impl Device for Interrupted {
    fn screenshot(&mut self) -> Result<RgbImage> {
        match self.taps >= self.interrupted_at {
            true if self.is_secure => Err(Error::SecureWindow),
            true => Ok(RgbImage::from_pixel(64, 64, [90; 3].into())),
            false => {
                Ok(RgbImage::from_fn(64, 64, |_, y| [255 * u8::from(y < self.taps); 3].into()))
            }
        }
    }

    fn perform(&mut self, gestures: &[Gesture]) -> Result<()> {
        self.taps += gestures.len() as u32;
        Ok(())
    }

    fn pause(&mut self, _: Duration) {}
}

#[test]
fn a_long_plan_is_made_whole_unless_the_game_goes() {
    for (interrupted_at, is_secure, made) in [(99, false, 60), (3, false, 8), (20, true, 24)] {
        let mut device = Interrupted { taps: 0, interrupted_at, is_secure };
        let mut plans = [Plan::Act(taps(60))].into_iter();
        let mut bot = |_: &_| plans.next().unwrap_or(Plan::Wait("no board".to_owned()));
        let summary = Player::new().play(&mut device, &mut bot);
        assert_eq!((device.taps, summary.is_err()), (made, is_secure));
    }
}

/// One pixel, which each tap takes to the next of some shades, and from the last to the first.
struct Cycle {
    shades: u8,
    shade: u8,
}

impl Device for Cycle {
    fn screenshot(&mut self) -> Result<RgbImage> {
        Ok(RgbImage::from_pixel(1, 1, [10 * self.shade; 3].into()))
    }

    fn perform(&mut self, gestures: &[Gesture]) -> Result<()> {
        self.shade = (self.shade + gestures.len() as u8) % self.shades;
        Ok(())
    }

    fn pause(&mut self, _: Duration) {}
}

#[test]
fn a_bot_is_stopped_when_screens_repeat_or_at_the_limit() {
    let play = |shades| {
        let (player, mut device) =
            (Player::new().with_max_gestures(20), Cycle { shades, shade: 0 });
        player.play(&mut device, &mut |_: &_| Plan::Act(taps(1))).unwrap()
    };
    let (short, long) = (play(3), play(25));
    assert_eq!((short.ending(), short.gestures()), (&Ending::Looping, 12));
    assert!(matches!(long.ending(), Ending::TooManyGestures { limit: 20, .. }));
    assert_eq!(long.gestures(), 20);
}

#[test]
fn a_region_that_never_rests_is_not_touched() {
    let mut bot = Turner { watches: Some(Rect::new(0, 0, 2, 1)), ..Turner::default() };
    let summary = Player::new().play(&mut Dial { has_clock: true, ..Dial::default() }, &mut bot);
    assert_eq!((summary.unwrap().ending(), bot.seen.len()), (&Ending::NeverStill, 0));
}

#[test]
fn a_waiting_bot_ends_with_its_reason_and_the_screen() {
    for has_clock in [false, true] {
        let mut device = Dial { has_clock, ..Dial::default() };
        let summary = Player::new().play(&mut device, &mut |_: &_| Plan::Wait("a menu".into()));
        let summary = summary.unwrap();
        assert_eq!(summary.to_string(), "0 levels, 0 gestures: a menu");
        assert!(summary.screen().is_some());
    }
}

#[test]
fn a_cancelled_run_makes_no_further_gesture() {
    let flag = Arc::new(AtomicBool::new(false));
    let seen = Arc::clone(&flag);
    let player = Player::new().with_cancel(move || seen.load(Ordering::Relaxed));
    let mut bot = |_: &_| {
        flag.store(true, Ordering::Relaxed);
        Plan::Act(taps(50))
    };
    let summary = player.play(&mut Dial::default(), &mut bot).unwrap();
    assert_eq!((summary.ending(), summary.gestures()), (&Ending::Cancelled, 0));
}
