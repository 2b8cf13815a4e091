//! Fills an example with parts of several pictures, so that small ones waste no room.

use fastrand::Rng;
use gamevision_core::geometry::{Rect, Vector};
use gamevision_core::image::{Rgb, RgbImage, imageops};
use gamevision_core::network::PADDING;
use gamevision_scenes::chance::Draws;

/// A narrower space stays empty.
const LEAST_SIDE: u32 = 40;

/// Where a picture went.
pub(crate) struct Piece<'a, T> {
    /// The part of the collage that it fills.
    pub(crate) area: Rect,
    /// What takes a point of the picture to the collage.
    pub(crate) offset: Vector,
    pub(crate) truth: &'a T,
}

/// A collage of the first of `scenes` and some others, each a picture and its truth. What none fills
/// looks as a picture's outside does to a network.
pub(crate) fn of<'a, T>(
    [width, height]: [u32; 2],
    scenes: &'a [(RgbImage, T)],
    rng: &mut Rng,
) -> (RgbImage, Vec<Piece<'a, T>>) {
    let mut collage = RgbImage::from_pixel(width, height, Rgb([PADDING; 3]));
    let (mut pieces, mut spaces) = (Vec::new(), vec![Rect::new(0, 0, width, height)]);
    while let Some(space) = spaces.pop() {
        let (picture, truth) = if pieces.is_empty() { &scenes[0] } else { rng.pick(scenes) };
        let (wide, high) =
            (picture.width().min(space.width()), picture.height().min(space.height()));
        let area = Rect::new(space.x(), space.y(), wide, high);
        let [left, top] =
            [picture.width() - wide, picture.height() - high].map(|room| rng.u32(..=room));
        let part = imageops::crop_imm(picture, left, top, wide, high);
        imageops::replace(&mut collage, &*part, area.x().into(), area.y().into());
        let offset = Vector::new(area.x() as f32 - left as f32, area.y() as f32 - top as f32);
        pieces.push(Piece { area, offset, truth });
        let gap = if rng.bool() { 0 } else { rng.i32(0..40) };
        let rest = [
            Rect::from_edges(area.right() + gap, space.y(), space.right(), area.bottom()),
            Rect::from_edges(space.x(), area.bottom() + gap, space.right(), space.bottom()),
        ];
        let is_used =
            |rest: &Rect| rest.width().min(rest.height()) >= LEAST_SIDE && rng.chance(0.85);
        spaces.extend(rest.into_iter().filter(is_used));
    }
    (collage, pieces)
}
