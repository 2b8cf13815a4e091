//! A frame in small, which is enough to tell how the camera has moved and what else has changed.

use ndarray::{Array2, Array3, ArrayView3};

use super::motion::{align, enlargement};
use crate::geometry::{Point, Quad, Rect};
use crate::morphology::{self, Element};
use crate::warp::{self, Homography, Sampling};
use crate::{Result, color, pixels, resize};

/// The most pixels along a side of the small frame, and the fewest on its coarsest level.
const SIDES: [usize; 2] = [320, 16];
/// Frames are compared in blocks of so many of those pixels each way.
const BLOCK: usize = 2;
/// Noise and compression change a block by fewer levels than this.
const NOISE: f32 = 16.0;
/// So much of the contrast around a block may come and go as frames are blurred or out of line.
const SLACK: f32 = 0.3;
/// Once a corner has moved by this part of the frame's side, there may be something new in view.
const PANNED: f32 = 0.08;
/// What moves within this part of the frame's side from a place may be covering it.
const REACH: f32 = 0.06;
/// Fewer blocks than this are no hand.
const FEWEST_MOVING: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Scene {
    size: Rect,
    factor: usize,
    rgb: Array3<u8>,
    /// In grey, at each half of that size.
    levels: Vec<Array2<u8>>,
}

impl Scene {
    pub(super) fn new(frame: ArrayView3<u8>) -> Result<Self> {
        let factor = frame.dim().0.max(frame.dim().1).div_ceil(SIDES[0]).max(1);
        let rgb = resize::shrink_rgb(frame, factor)?;
        let mut levels = vec![color::gray(rgb.view())?];
        while let Some(last) = levels.last().filter(|it| it.nrows().min(it.ncols()) >= 2 * SIDES[1])
        {
            levels.push(resize::shrink(last.view(), 2)?);
        }
        Ok(Self { size: pixels::bounds(&frame), factor, rgb, levels })
    }

    pub(super) fn size(&self) -> Rect {
        self.size
    }

    /// The map from an `earlier` frame's pixels to this one's.
    pub(super) fn motion_from(&self, earlier: &Self) -> Homography {
        let up = enlargement(self.factor);
        let motion = up.inverse().then(&align(&earlier.levels, &self.levels)).then(&up);
        // Frames of different things may be put in line by any map at all.
        if self.travel(&motion) < 0.5 { motion } else { Homography::identity() }
    }

    /// Whether it may show anything that an `earlier` frame didn't.
    pub(super) fn differs(&self, earlier: &Self, motion: &Homography) -> Result<bool> {
        Ok(self.travel(motion) > PANNED || !self.changes(earlier, motion)?.is_empty())
    }

    /// Where something is moving over the table.
    pub(super) fn unrest(&self, previous: &Self, motion: &Homography) -> Result<Unrest> {
        Ok(Unrest { frame: self.size, points: self.changes(previous, motion)? })
    }

    /// How far `motion` takes a corner, as a part of the frame's longer side.
    fn travel(&self, motion: &Homography) -> f32 {
        let ways = Quad::from(self.size).corners().map(|at| (motion.apply(at) - at).norm());
        ways.into_iter().max_by(f32::total_cmp).unwrap_or_default().abs() / longer_side(self.size)
    }

    /// The middle of each block that both frames show, and that differs by more than noise and blur explain.
    fn changes(&self, earlier: &Self, motion: &Homography) -> Result<Vec<Point>> {
        let ((height, width, _), up) = (self.rgb.dim(), enlargement(self.factor));
        if height.min(width) < BLOCK {
            return Ok(Vec::new());
        }
        let (map, edge) =
            (up.then(motion).then(&up.inverse()), Sampling::default().with_repeated_edge());
        let aligned = warp::warp_rgb(earlier.rgb.view(), &map, width, height, edge)?;
        let before = resize::shrink_rgb(aligned.view(), BLOCK)?;
        let after = resize::shrink_rgb(self.rgb.view(), BLOCK)?;
        let contrast =
            morphology::gradient(color::gray(after.view())?.view(), &Element::rectangle(3, 3)?);
        let [before, after] = [&before, &after].map(|it| it.as_slice().unwrap_or_default());
        let total =
            |levels: &[u8]| levels.iter().map(|&level| u32::from(level)).sum::<u32>() as f32;
        let gain = (total(after) + 1.0) / (total(before) + 1.0);
        let blocks = before.chunks_exact(3).zip(after.chunks_exact(3)).zip(contrast.indexed_iter());
        let changed = blocks.filter(|&((before, after), (_, &contrast))| {
            let differs = |(&old, &new)| (gain * f32::from(old) - f32::from(new)).abs();
            before.iter().zip(after).map(differs).any(|it| it > NOISE + SLACK * f32::from(contrast))
        });
        let (to_frame, back) = (enlargement(self.factor * BLOCK), motion.inverse());
        let middles =
            changed.map(|(_, ((y, x), _))| to_frame.apply(Point::new(x as f32, y as f32)));
        let shown = self.size.grown(-((self.factor * BLOCK) as i32));
        Ok(middles.filter(|&middle| shown.contains(back.apply(middle))).collect())
    }
}

/// Where in a frame something has moved since the one before, the camera's motion aside.
pub(super) struct Unrest {
    frame: Rect,
    points: Vec<Point>,
}

impl Unrest {
    /// Whether it is at or near a place. With `None`, that is anywhere.
    pub(super) fn reaches(&self, place: Option<Quad>) -> bool {
        let reach = (REACH * longer_side(self.frame)) as i32;
        let near = place.map_or(self.frame, |place| place.bounds().grown(reach));
        self.points.iter().filter(|&&point| near.contains(point)).nth(FEWEST_MOVING - 1).is_some()
    }
}

fn longer_side(frame: Rect) -> f32 {
    frame.width().max(frame.height()) as f32
}

#[cfg(test)]
mod tests {
    use gamevision_scenes::video::{FRAMES_PER_TAKE, Video};

    use super::*;

    fn scene(video: &Video, index: usize) -> Scene {
        Scene::new(pixels::rgb_view(&video.frame(index))).unwrap()
    }

    #[test]
    fn the_table_is_followed_through_blur_glare_and_a_hand() {
        let mut video = Video::of_set(0);
        video.size = [640, 360];
        let scenes = Vec::from_iter((0..FRAMES_PER_TAKE).map(|index| scene(&video, index)));
        for (index, [before, after]) in scenes.array_windows().enumerate() {
            let moved = after.motion_from(before).apply(video.first(index).into());
            let error = (moved - Point::from(video.first(index + 1))).norm();
            assert!(error < 1.5, "{error} after frame {index}");
        }
    }

    #[test]
    fn a_placed_tent_is_a_change_there_and_the_cameras_motion_is_none() {
        let video = Video::of_tents(0);
        let [first, second, last, next] = [0, 3, 59, 60].map(|index| scene(&video, index));
        assert!(!second.differs(&first, &second.motion_from(&first)).unwrap());
        let unrest = next.unrest(&last, &next.motion_from(&last)).unwrap();
        assert!(unrest.reaches(None) && !unrest.reaches(Some(Rect::new(0, 0, 50, 720).into())));
    }
}
