//! Games join the list on the traits alone.

use std::{fmt, str::FromStr};

use image::{ImageFormat, Rgb, RgbImage};
use serde::Serialize;

use super::*;
use crate::track::Tracker;
use crate::{Doubt, Error, Result};

/// A game of one number. It is read from one channel of the first pixel, and answered by its double.
#[derive(Serialize)]
struct Toy<const CHANNEL: usize>(u16);

impl<const CHANNEL: usize> Puzzle for Toy<CHANNEL> {
    const GAME: &'static str = ["red", "green"][CHANNEL];
    type Outcome = Self;
    type Hint = Self;

    fn text_likeness(text: &str) -> f32 {
        f32::from(text.starts_with(Self::GAME))
    }

    fn solve(&self) -> Self {
        Self(2 * self.0)
    }

    fn hints(&self) -> impl Iterator<Item = Self> {
        std::iter::empty()
    }
}

impl<const CHANNEL: usize> Outcome for Toy<CHANNEL> {
    fn is_answer(&self) -> bool {
        true
    }
}

impl<const CHANNEL: usize> FromStr for Toy<CHANNEL> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.trim_start_matches(Self::GAME).trim().parse().map(Self).or(Err(Error::Empty))
    }
}

impl<const CHANNEL: usize> fmt::Display for Toy<CHANNEL> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<const CHANNEL: usize> Reader for Toy<CHANNEL> {
    type Reading = Self;
    type Error = Error;

    fn read(&mut self, picture: &RgbImage) -> Result<Self> {
        match picture[(0, 0)][CHANNEL] {
            0 => Err(Error::NoBoard),
            1 => {
                Err(Error::Game { game: "", title: "", kind: ErrorKind::CutOff, cause: "".into() })
            }
            level => Ok(Self(level.into())),
        }
    }
}

impl<const CHANNEL: usize> Reading for Toy<CHANNEL> {
    type Puzzle = Self;
    type Layout = ();
    type Place = ();

    fn puzzle(&self) -> &Self {
        self
    }

    fn layout(&self) -> &() {
        &()
    }

    fn doubts(&self) -> &[Doubt<()>] {
        &[]
    }

    fn likeness(&self) -> f32 {
        f32::from(self.0) / 100.0
    }

    fn draw(&self, _: &mut RgbImage, _: &Self) {}

    fn draw_hint(&self, _: &mut RgbImage, _: &Self) {}
}

fn solve(bytes: &[u8]) -> Result<Report, ErrorKind> {
    Games::new().with(Toy::<0>(0)).with(Toy::<1>(0)).solve(bytes).map_err(|error| error.kind())
}

#[test]
fn the_likest_reading_wins_unless_one_is_sure_or_a_board_is_cut_off() {
    let game = |red, green| {
        let mut file = std::io::Cursor::new(Vec::new());
        let picture = RgbImage::from_pixel(1, 1, Rgb([red, green, 0]));
        picture.write_to(&mut file, ImageFormat::Bmp).unwrap();
        solve(file.get_ref()).map(|report| report.game())
    };
    assert_eq!([game(60, 70), game(70, 60), game(95, 99)], [Ok("green"), Ok("red"), Ok("red")]);
    assert_eq!([game(1, 60), game(1, 40)], [Ok("green"), Err(ErrorKind::CutOff)]);
    assert_eq!([game(0, 40), game(0, 0)], [Ok("green"), Err(ErrorKind::NoBoard)]);
}

#[test]
fn text_gets_the_answer_or_the_error_of_the_game_that_it_looks_like() {
    let json = r#"{"game":"red","board":4,"solution":8,"layout":null,"doubts":[]}"#;
    assert_eq!(solve(b"red 4").unwrap().json(), json);
    let refusal = Games::new().with(Toy::<0>(0)).with(Toy::<1>(0)).solve(b"red x").unwrap_err();
    assert!(matches!(refusal, Error::Game { game: "red", .. }));
    assert_eq!(solve(b"\0\x01\x02\x03\x04"), Err(ErrorKind::UnknownFormat));
}

#[test]
fn a_game_with_no_parts_is_tracked_as_a_whole() {
    let mut tracker = Tracker::new(Games::new().with(Toy::<0>(0)));
    let levels = [[95; 9].as_slice(), &[200, 0, 200], &[95; 9], &[200; 15], &[0; 15]].concat();
    let mut changes = Vec::new();
    for level in levels {
        let state = tracker.update(&chequered(level)).unwrap();
        changes.extend(state.has_changed().then(|| state.board().map(Board::to_string)));
    }
    assert_eq!(changes, [Some("95".to_owned()), Some("200".to_owned()), None]);
}

#[test]
fn a_steady_scene_is_seldom_read() {
    let mut tracker = Tracker::new(Games::new().with(Toy::<0>(0)));
    let reads = (0..300).filter(|_| tracker.update(&chequered(95)).unwrap().was_read()).count();
    assert!(reads < 20, "{reads}");
}

/// A toy's picture. Each level has its own pattern, since a change of light alone is no change.
fn chequered(level: u8) -> RgbImage {
    let side = 5 + u32::from(level) / 12;
    let shade = |x: u32, y: u32| if (x / side + y / side).is_multiple_of(2) { 0 } else { 255 };
    RgbImage::from_fn(96, 96, |x, y| Rgb([level, shade(x, y), shade(x, y)]))
}
