//! What one cell shows: the colour of its ground, and the figure that stands on it, if any.
//!
//! The ground is the colour of the cell's rim. What differs from it is figure, unless it only
//! reaches in from outside, like a line, a warning sign or the top of the tree below.

use gamevision_core::geometry::Quad;
use gamevision_core::image::RgbImage;

use super::color::Color;
use super::figure::{Figure, SIDE};

const AREA: usize = SIDE * SIDE;
/// A cell has no figure unless something in it differs from the ground by this many levels.
const FAINTEST: f32 = 22.0;
/// Coverage starts at this distance from the ground, against the figure's greatest.
const FRINGE: f32 = 0.16;
/// It also starts beyond this many times the rim's median distance, which is the ground's grain.
const GRAINS: f32 = 3.5;
/// The bounds of that, in levels: a rim may be smooth, or hold part of a large figure.
const LEAST_FRINGE: std::ops::RangeInclusive<f32> = 13.0..=30.0;
/// A piece that touches the rim belongs to the cell if its middle is this near the cell's.
const NEAR: f32 = 0.27 * SIDE as f32;
/// The least figure, in pixels of a patch: a small dot.
const SMALLEST: f32 = 1.0;

pub(super) struct Patch {
    pub(super) ground: Color,
    pub(super) figure: Option<Figure>,
}

impl Patch {
    /// Looks at `inside`, the part of a cell that is clear of its lines.
    pub(super) fn new(picture: &RgbImage, inside: &Quad) -> Self {
        let colors = sample(picture, inside);
        let at = |x: usize, y: usize| colors[y * SIDE + x];
        // Shading along the rim doesn't make a plain cell a figure.
        let middle = at(SIDE / 2, SIDE / 2);
        let is_plain = |y| (1..SIDE - 1).all(|x| at(x, y).distance(middle) < FAINTEST);
        if (1..SIDE - 1).all(is_plain) {
            let spread: [_; 9] = std::array::from_fn(|i| at(2 + i % 3 * 3, 2 + i / 3 * 3));
            return Self { ground: Color::median(spread), figure: None };
        }
        let rim: [_; 3 * SIDE] = std::array::from_fn(|i| match (i / SIDE, i % SIDE) {
            (0, y) => at(0, y),
            (1, y) => at(SIDE - 1, y),
            (_, x) => at(x, 0),
        });
        let ground = Color::median(rim);
        let distances = colors.map(|color| color.distance(ground));
        let peak = distances.iter().copied().fold(0.0, f32::max);
        let mut grain = rim.map(|color| color.distance(ground) as u16);
        let grain = GRAINS * f32::from(*grain.select_nth_unstable(rim.len() / 2).1);
        let fringe = (FRINGE * peak).max(grain.clamp(*LEAST_FRINGE.start(), *LEAST_FRINGE.end()));
        let mut coverage = distances.map(|distance| (distance / fringe - 1.0).clamp(0.0, 1.0));
        erase_intruders(&mut coverage);
        let is_figure = coverage.iter().sum::<f32>() >= SMALLEST;
        Self { ground, figure: is_figure.then(|| Figure::new(&coverage, &colors)) }
    }
}

/// Each pixel is the mean of four samples, so that thin strokes aren't missed.
fn sample(picture: &RgbImage, inside: &Quad) -> [Color; AREA] {
    const SAMPLES: usize = 2 * SIDE;
    let (right, bottom) = (picture.width() - 1, picture.height() - 1);
    let (pixels, width) = (picture.as_chunks::<3>().0, picture.width() as usize);
    let mut sums = [[0_u16; 3]; AREA];
    for row in 0..SAMPLES {
        let down = (row as f32 + 0.5) / SAMPLES as f32;
        let step = (inside.at(1.0, down) - inside.at(0.0, down)) / SAMPLES as f32;
        let mut point = inside.at(0.0, down) + step / 2.0;
        for column in 0..SAMPLES {
            let (x, y) = ((point.x + 0.5) as u32, (point.y + 0.5) as u32);
            let pixel = pixels[y.min(bottom) as usize * width + x.min(right) as usize];
            let sum = &mut sums[row / 2 * SIDE + column / 2];
            *sum = std::array::from_fn(|channel| sum[channel] + u16::from(pixel[channel]));
            point += step;
        }
    }
    sums.map(|sum| Color::from_rgb(sum.map(|channel| f32::from(channel) / 4.0)))
}

/// Erases each connected piece that touches the rim and keeps away from the middle.
fn erase_intruders(coverage: &mut [f32; AREA]) {
    let mut seen = [false; AREA];
    let mut piece = Vec::with_capacity(AREA);
    for start in 0..AREA {
        if seen[start] || coverage[start] == 0.0 {
            continue;
        }
        seen[start] = true;
        piece.clear();
        piece.push(start);
        let (mut next, mut on_rim, mut mass, mut moments) = (0, false, 0.0, [0.0; 2]);
        while let Some(&at) = piece.get(next) {
            let (x, y) = (at % SIDE, at / SIDE);
            mass += coverage[at];
            for (moment, position) in moments.iter_mut().zip([x, y]) {
                *moment += coverage[at] * (position as f32 + 0.5 - SIDE as f32 / 2.0);
            }
            on_rim |= x.min(y) == 0 || x.max(y) == SIDE - 1;
            let beside = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
            for near in
                beside.into_iter().filter(|&(x, y)| x.max(y) < SIDE).map(|(x, y)| y * SIDE + x)
            {
                if coverage[near] > 0.0 && !std::mem::replace(&mut seen[near], true) {
                    piece.push(near);
                }
            }
            next += 1;
        }
        if on_rim && moments[0].hypot(moments[1]) > NEAR * mass {
            piece.iter().for_each(|&at| coverage[at] = 0.0);
        }
    }
}
