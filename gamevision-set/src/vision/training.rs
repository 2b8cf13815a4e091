//! What the trainer shares with the reader, so that the network learns from just what it is later
//! shown. It is no part of the API, and may change at any time.

use gamevision_core::image::RgbImage;
use gamevision_core::{Stages, pixels};

pub use super::detect::frame::Frame;
use super::detect::marks;
use super::detect::patch::Patch;
use super::detect::pyramid::Pyramid;
use crate::Result;

/// The network's input for each frame that `choose` picks, given the marks that the reader finds.
pub fn inputs(
    picture: &RgbImage,
    choose: impl FnOnce(Vec<Frame>) -> Vec<Frame>,
) -> Result<Vec<(Frame, Vec<i8>)>> {
    let pyramid = Pyramid::new(pixels::rgb_view(picture))?;
    let frames = choose(marks::find(&pyramid, &mut Stages::none())?);
    frames.into_iter().map(|frame| Ok((frame, Patch::new(&pyramid, &frame)?.values))).collect()
}
