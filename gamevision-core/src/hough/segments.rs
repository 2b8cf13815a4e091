//! The progressive probabilistic Hough transform of Matas, Galambos and Kittler: pixels vote in a
//! shuffled order, and as soon as a line has enough votes it is followed both ways from the last
//! voter, and its pixels leave the vote. The shuffle is OpenCV's, and so are the segments.

use std::ops::AddAssign;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use ndarray::ArrayView2;

use super::Options;
use super::space::Space;
use crate::Result;
use crate::components::Runs;
use crate::geometry::Point;
use crate::simd::dispatch_wide;

/// A straight stretch of edge pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment([Point; 2]);

impl Segment {
    /// Its first and last pixels.
    pub fn ends(self) -> [Point; 2] {
        self.0
    }

    /// The distance between its ends.
    pub fn length(self) -> f32 {
        (self.0[1] - self.0[0]).norm()
    }
}

/// The segments whose ends are at least `min_length` columns or rows apart, and whose gaps are of
/// `max_gap` pixels at most. The same edges always give the same segments.
///
/// As in OpenCV, a segment takes a vote from its line for each of its pixels, even for those that
/// haven't voted yet, so it can hide a shorter segment on the same line.
///
/// # Errors
/// As for [`lines`](super::lines).
pub fn segments(
    edges: ArrayView2<'_, u8>,
    options: &Options,
    min_length: usize,
    max_gap: usize,
) -> Result<Vec<Segment>> {
    let space = Space::new(options, edges.dim())?;
    let pixels: Vec<_> = Runs::of(edges)?.pixels().collect();
    // Votes fall all over the table, so one half as large is much quicker.
    let follow = if space.most_votes(edges.dim()) <= i16::MAX.into() {
        follow::<i16>
    } else {
        follow::<i32>
    };
    Ok(follow(&space, pixels, edges.dim(), min_length, max_gap))
}

fn follow<Count: Copy + Ord + AddAssign + From<i8> + Into<i64>>(
    space: &Space,
    pixels: Vec<[u32; 2]>,
    shape: (usize, usize),
    min_length: usize,
    max_gap: usize,
) -> Vec<Segment> {
    let mut unused = Unused::new(&pixels, shape);
    let mut ballot = Ballot::<Count>::new(space);
    let mut segments = Vec::new();
    for pixel in shuffled(pixels) {
        if !unused.contains(pixel) {
            continue;
        }
        let Some(normal) = ballot.vote(pixel) else { continue };
        let rays = [1, -1].map(|way| ray(pixel, normal, way, shape));
        let ends = rays.clone().map(|ray| unused.last_along(ray, max_gap).unwrap_or((0, pixel)));
        let [(_, from), (_, to)] = ends;
        let is_long = from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1])) as usize >= min_length;
        for (ray, (steps, _)) in rays.into_iter().zip(ends) {
            for pixel in ray.take(steps + 1) {
                if unused.remove(pixel) && is_long {
                    ballot.add(pixel, -1);
                }
            }
        }
        if is_long {
            segments.push(Segment([from, to].map(|[x, y]| Point::new(x as f32, y as f32))));
        }
    }
    segments
}

/// Draws without replacement, by Marsaglia's multiply-with-carry generator.
fn shuffled(mut pixels: Vec<[u32; 2]>) -> impl Iterator<Item = [u32; 2]> {
    const MULTIPLIER: u64 = 4_164_903_690;
    let mut state = u64::MAX;
    std::iter::from_fn(move || {
        state = u64::from(state as u32) * MULTIPLIER + (state >> 32);
        let index = (state as u32).checked_rem(pixels.len() as u32)?;
        Some(pixels.swap_remove(index as usize))
    })
}

/// The pixels from `start` to the picture's edge, one way along a line: one a column or a row.
fn ray(
    start: [u32; 2],
    [cos, sin]: [f32; 2],
    way: i64,
    (height, width): (usize, usize),
) -> impl Iterator<Item = [u32; 2]> + Clone {
    /// Positions are in fixed point.
    const ONE: i64 = 1 << 16;
    let longer = cos.abs().max(sin.abs());
    let step = [-sin, cos].map(|part| way * (part * ONE as f32 / longer).round_ties_even() as i64);
    (0..).map_while(move |steps| {
        let along = |axis: usize, side: usize| {
            let at = i64::from(start[axis]) * ONE + ONE / 2 + steps * step[axis];
            (0..side as i64 * ONE).contains(&at).then_some((at / ONE) as u32)
        };
        Some([along(0, width)?, along(1, height)?])
    })
}

/// The edge pixels that no line has taken yet, a bit each.
struct Unused {
    words: Vec<u64>,
    width: usize,
}

impl Unused {
    fn new(pixels: &[[u32; 2]], (height, width): (usize, usize)) -> Self {
        let mut unused = Self { words: vec![0; (height * width).div_ceil(64)], width };
        for &pixel in pixels {
            let (word, bit) = unused.place(pixel);
            unused.words[word] |= bit;
        }
        unused
    }

    fn place(&self, [x, y]: [u32; 2]) -> (usize, u64) {
        let index = y as usize * self.width + x as usize;
        (index / 64, 1 << (index % 64))
    }

    fn contains(&self, pixel: [u32; 2]) -> bool {
        let (word, bit) = self.place(pixel);
        self.words[word] & bit != 0
    }

    /// Whether it was there.
    fn remove(&mut self, pixel: [u32; 2]) -> bool {
        let (was_there, (word, bit)) = (self.contains(pixel), self.place(pixel));
        self.words[word] &= !bit;
        was_there
    }

    /// The last one before a gap that is too long, and how many steps away it is.
    fn last_along(
        &self,
        ray: impl Iterator<Item = [u32; 2]>,
        max_gap: usize,
    ) -> Option<(usize, [u32; 2])> {
        let mut last = None;
        for (steps, pixel) in ray.enumerate() {
            if self.contains(pixel) {
                last = Some((steps, pixel));
            } else if last.is_none_or(|(seen, _)| steps - seen > max_gap) {
                break;
            }
        }
        last
    }
}

/// The votes for every line, by angle and then by distance.
struct Ballot<'a, Count> {
    space: &'a Space,
    /// Of each angle's normal. Spare ones fill the last vector.
    cosines: Vec<f32>,
    sines: Vec<f32>,
    votes: Vec<Count>,
    /// Where the latest pixel voted, at each angle.
    places: Vec<u32>,
}

impl<'a, Count: Copy + Ord + AddAssign + From<i8> + Into<i64>> Ballot<'a, Count> {
    fn new(space: &'a Space) -> Self {
        let angle = |n| f64::from(space.first_angle) + n as f64 * f64::from(space.angle_step);
        let length = space.angle_count.next_multiple_of(16);
        let (cosines, sines) =
            (0..length).map(|n| <(f32, f32)>::from(space.normal(angle(n)))).unzip();
        let votes = vec![0.into(); space.angle_count * space.distance_count()];
        Self { space, cosines, sines, votes, places: vec![0; length] }
    }

    /// Returns the normal of the best line through `pixel`, if that now has enough votes.
    fn vote(&mut self, pixel: [u32; 2]) -> Option<[f32; 2]> {
        let most = self.add(pixel, 1);
        if most.into() < i64::from(self.space.min_votes) {
            return None;
        }
        let best = self.places.iter().position(|&place| self.votes[place as usize] == most)?;
        Some([self.cosines[best], self.sines[best]])
    }

    /// Changes the votes of each line through `pixel`, and returns the most that any now has, or 0.
    #[inline(always)]
    fn add(&mut self, [x, y]: [u32; 2], change: i8) -> Count {
        locate(self.space, [x as f32, y as f32], [&self.cosines, &self.sines], &mut self.places);
        let votes = &mut self.votes[..];
        self.places[..self.space.angle_count].iter().fold(0.into(), |most, &place| {
            votes[place as usize] += change.into();
            votes[place as usize].max(most)
        })
    }
}

fn locate(space: &Space, pixel: [f32; 2], [cosines, sines]: [&[f32]; 2], places: &mut [u32]) {
    dispatch_wide!(4 * places.len(), simd => locate_blocks(simd, space, pixel, [cosines, sines], places));
}

#[inline(always)]
fn locate_blocks<S: Simd>(
    simd: S,
    space: &Space,
    pixel: [f32; 2],
    [cosines, sines]: [&[f32]; 2],
    places: &mut [u32],
) {
    let stride = space.distance_count() as u32;
    let mut rows = u32x16::from_fn(simd, |lane| lane as u32) * stride;
    let normals = cosines.as_chunks::<16>().0.iter().zip(sines.as_chunks::<16>().0);
    for (places, (cosines, sines)) in places.as_chunks_mut().0.iter_mut().zip(normals) {
        let mut bins = [0; 16];
        for lane in 0..16 {
            bins[lane] = space.bin(pixel, [cosines[lane], sines[lane]]);
        }
        *places = *(rows + u32x16::simd_from(simd, bins));
        rows += 16 * stride;
    }
}
