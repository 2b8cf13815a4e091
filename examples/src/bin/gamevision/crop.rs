//! `--crop`: a part of each picture, in pixels or in hundredths of its size.

use std::str::FromStr;

use gamevision_core::game::Board;
use gamevision_core::geometry::Vector;
use gamevision_core::image::{RgbImage, imageops};
use gamevision_core::warp::Homography;

use crate::failure::Failure;

/// Left, top, width and height.
#[derive(Clone, Copy)]
pub(crate) struct Crop([Length; 4]);

#[derive(Clone, Copy)]
enum Length {
    Pixels(u32),
    Percent(f64),
}

impl Crop {
    /// As much of the part as lies in `picture`, and where it starts.
    pub(crate) fn cut(self, picture: &RgbImage) -> Result<(RgbImage, Vector), Failure> {
        let (across, down) = picture.dimensions();
        let Self([x, y, width, height]) = self;
        let (x, y) = (x.within(across), y.within(down));
        let part = imageops::crop_imm(picture, x, y, width.within(across), height.within(down));
        let part = part.to_image();
        if part.is_empty() {
            let message = format!("--crop holds none of the picture's {across} by {down} pixels");
            return Err(Failure::new("bad_crop", message));
        }
        Ok((part, Vector::new(x as f32, y as f32)))
    }

    /// A board of the part that was cut from `origin`, as it lies in the whole picture.
    pub(crate) fn restore(board: &Board, origin: Vector) -> Result<Board, Failure> {
        let message = || format!("--crop can't be used with {}", board.game());
        board
            .moved(&Homography::translation(origin)?)
            .ok_or_else(|| Failure::new("bad_crop", message()))
    }
}

impl Length {
    fn within(self, whole: u32) -> u32 {
        match self {
            Self::Pixels(pixels) => pixels,
            Self::Percent(percent) => (percent * f64::from(whole) / 100.0).round() as u32,
        }
    }

    fn parse(text: &str) -> Option<Self> {
        match text.trim().strip_suffix('%') {
            Some(number) => {
                number.parse().ok().filter(|it| (0.0..=100.0).contains(it)).map(Self::Percent)
            }
            None => text.trim().parse().ok().map(Self::Pixels),
        }
    }
}

impl FromStr for Crop {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let lengths: Option<Vec<_>> = text.split(',').map(Length::parse).collect();
        let lengths = lengths.and_then(|lengths| lengths.try_into().ok());
        lengths
            .map(Self)
            .ok_or("expected X,Y,WIDTH,HEIGHT, as in 0,400,1080,1200 or 50%,0,50%,100%")
    }
}
