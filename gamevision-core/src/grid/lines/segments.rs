//! Long straight edges, found by following them from band to band.
//!
//! Summing eight rows into a band keeps the edges that run down the picture, lifts faint ones out
//! of the noise, and leaves an eighth of the pixels to look at. Columns are treated likewise.

use ndarray::{Array2, ArrayView2};

use super::{Direction, slope};
use crate::geometry::Point;
use crate::statistics::{quantile, sort_by_number};

/// Rows or columns in a band.
const BAND: usize = 8;
/// The least [`slope`] that is an edge in a clean picture: that of a step of two grey levels.
const FAINTEST: f32 = 6.0;
/// A slope above this is an edge however busy the picture.
const SUREST: f32 = 30.0;
/// Three deviations of Gaussian noise, in units of the lower quartile of its magnitude.
const NOISE_QUARTILES: f32 = 9.4;
/// How far, in pixels, an edge may move in one band. This limits the slant to about 20 degrees.
const MOST_DRIFT: f32 = 3.0;
/// How far, in pixels, a straight edge may stray from its line.
const MOST_STRAY: f32 = 1.2;
/// The longest break, in bands, that an edge is followed across: a gap between rounded tiles.
const LONGEST_BREAK: usize = 16;
/// In a grain there is always some crossing to go on with, so an edge is dropped unless it keeps
/// this much straighter than chance.
const LEAST_CREDIT: f32 = 0.4;
/// Shorter edges, in bands, arise by chance.
const SHORTEST: usize = 4;
/// Only this many of the longest edges are kept for a page, which bounds the work on a busy picture.
const MOST_SEGMENTS: usize = 1200;

/// A straight edge, in the coordinates of its direction: `along` it and `across` it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    start: f32,
    end: f32,
    intercept: f32,
    drift: f32,
    /// The length, in pixels, over which it was seen.
    pub(super) seen: f32,
}

impl Segment {
    fn across_at(&self, along: f32) -> f32 {
        self.intercept + self.drift * along
    }

    /// How far along this edge its line meets that of an edge of the other direction.
    pub(super) fn meeting(&self, other: &Self) -> f32 {
        other.across_at(self.intercept) / (1.0 - self.drift * other.drift)
    }

    /// Where the line of this level edge meets that of an upright one.
    pub(super) fn corner(&self, upright: &Self) -> Point {
        let x = self.meeting(upright);
        Point::new(x, self.across_at(x))
    }

    /// The point so far along this edge, which runs in `direction`.
    pub(super) fn point(&self, direction: Direction, along: f32) -> Point {
        direction.pair(along, self.across_at(along)).into()
    }

    /// Its first point and its last.
    pub(super) fn ends(&self, direction: Direction) -> [Point; 2] {
        [self.start, self.end].map(|along| self.point(direction, along))
    }

    /// Whether the edge reaches `along`, or would but for a rounded corner.
    pub(super) fn reaches(&self, along: f32) -> bool {
        let slack = BAND as f32 + 0.1 * self.seen;
        (self.start - slack..self.end + slack).contains(&along)
    }
}

/// The long edges of a picture, longest first.
#[derive(Debug, Default)]
pub(super) struct Segments {
    pub(super) level: Vec<Segment>,
    pub(super) upright: Vec<Segment>,
    /// The least [`slope`] that stands out from this picture's noise.
    pub(super) threshold: f32,
}

impl Segments {
    /// Finds the edges of a picture whose rows are slices.
    pub(super) fn find(gray: ArrayView2<u8>, pages: usize) -> Self {
        let [level, upright] = Direction::BOTH.map(|direction| bands(gray, direction));
        let threshold = edge_threshold(&upright);
        let [level, upright] =
            [level, upright].map(|bands| follow(&bands, threshold, pages * MOST_SEGMENTS));
        Self { level, upright, threshold }
    }
}

/// The sums over each band that an edge of this direction passes through, a band to a row.
fn bands(gray: ArrayView2<u8>, direction: Direction) -> Array2<i16> {
    let (height, width) = gray.dim();
    let rows = gray.rows().into_iter().filter_map(|row| row.to_slice());
    let (shape, sums) = match direction {
        Direction::Upright => {
            let mut sums = vec![0_i16; height / BAND * width];
            for (y, row) in rows.take(height / BAND * BAND).enumerate() {
                let band = &mut sums[y / BAND * width..][..width];
                band.iter_mut()
                    .zip(row)
                    .for_each(|(sum, &pixel)| *sum = sum.wrapping_add(pixel.into()));
            }
            ((height / BAND, width), sums)
        }
        Direction::Level => {
            let mut sums = vec![0; width / BAND * height];
            // Several rows at a time, so that the scattered writes fill whole cache lines.
            const ROWS: usize = 32;
            let rows: Vec<&[[u8; BAND]]> = rows.map(|row| row.as_chunks().0).collect();
            for (top, rows) in (0..).step_by(ROWS).zip(rows.chunks(ROWS)) {
                for (band, sums) in sums.chunks_exact_mut(height).enumerate() {
                    for (sum, row) in sums[top..].iter_mut().zip(rows) {
                        *sum = sum_of_eight(row[band]);
                    }
                }
            }
            ((width / BAND, height), sums)
        }
    };
    Array2::from_shape_vec(shape, sums).expect("the sums were counted from the shape")
}

/// Adds the bytes in pairs, and then the four pairs with one multiplication.
fn sum_of_eight(pixels: [u8; BAND]) -> i16 {
    const EVEN_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
    let word = u64::from_ne_bytes(pixels);
    let pairs = (word & EVEN_BYTES) + (word >> 8 & EVEN_BYTES);
    (pairs.wrapping_mul(0x0001_0001_0001_0001) >> 48) as i16
}

/// Judges the noise by the flattest quarter of a sample of the picture.
fn edge_threshold(bands: &Array2<i16>) -> f32 {
    const SAMPLES: usize = 2000;
    let sums = bands.as_slice().unwrap_or_default();
    let sample = sums.array_windows().step_by((sums.len() / SAMPLES) | 1);
    let slopes = sample.map(|&window| f32::from(slope(window).abs()));
    let noise = quantile(slopes, 0.25).unwrap_or(0.0) / BAND as f32;
    (NOISE_QUARTILES * noise).clamp(FAINTEST, SUREST)
}

/// Where an edge crosses a band.
#[derive(Clone, Copy)]
struct Crossing {
    at: f32,
    rising: bool,
    taken: bool,
}

/// Lists the peaks of a band's slopes, in order.
fn find_crossings(slopes: &[i16], threshold: i16, crossings: &mut Vec<Crossing>) {
    /// Most of a picture is flat, and a run this long is passed over in one vector step.
    const RUN: usize = 16;
    crossings.clear();
    for (number, run) in slopes.chunks(RUN).enumerate() {
        if run.iter().fold(0, |most, slope| slope.wrapping_abs().max(most)) < threshold {
            continue;
        }
        let first = (number * RUN).max(1);
        let around = &slopes[first - 1..slopes.len().min(number * RUN + RUN + 1)];
        for (index, &[before, peak, after]) in (first..).zip(around.array_windows()) {
            let sign = peak.signum();
            if (peak.abs() >= threshold)
                & (sign * (peak - before) > 0)
                & (sign * (peak - after) >= 0)
            {
                let vertex = 0.5 * f32::from(after - before) / f32::from(2 * peak - before - after);
                // A slope belongs to the middle one of its five pixels.
                let at = (index + 2) as f32 + vertex;
                crossings.push(Crossing { at, rising: peak > 0, taken: false });
            }
        }
    }
}

/// An edge being followed, with the running least-squares line through its crossings.
struct Track {
    first: usize,
    last: usize,
    count: usize,
    /// How much straighter than chance it has been: up to 1 for each crossing.
    credit: f32,
    rising: bool,
    mean_band: f32,
    mean_at: f32,
    variance: f32,
    covariance: f32,
}

impl Track {
    fn new(band: usize, crossing: &Crossing) -> Self {
        Self {
            first: band,
            last: band,
            count: 1,
            credit: 1.0,
            rising: crossing.rising,
            mean_band: band as f32,
            mean_at: crossing.at,
            // Not zero, so that the drift of a single crossing is defined.
            variance: 0.01,
            covariance: 0.0,
        }
    }

    fn at(&self, band: f32) -> f32 {
        self.mean_at + self.covariance / self.variance * (band - self.mean_band)
    }

    /// Takes the free crossing that continues the edge best, if there is one. `first_from` gives
    /// for each pixel the first crossing at or after it.
    fn advance(&mut self, band: usize, crossings: &mut [Crossing], first_from: &[u32]) {
        /// Between light and dark tiles an edge changes sign, but only if it keeps its place.
        const CHANGE_OF_SIGN: f32 = 0.6;
        let expected = self.at(band as f32);
        let tolerance = if self.count == 1 { MOST_DRIFT } else { MOST_STRAY };
        let Some(&first) = first_from.get((expected - tolerance) as usize) else { return };
        let near =
            crossings[first as usize..].iter_mut().take_while(|c| c.at < expected + tolerance);
        let (mut best, mut least) = (None, tolerance);
        for crossing in near.filter(|crossing| !crossing.taken) {
            let penalty = if crossing.rising == self.rising { 0.0 } else { CHANGE_OF_SIGN };
            let miss = (crossing.at - expected).abs() + penalty * tolerance;
            if miss < least {
                (best, least) = (Some(crossing), miss);
            }
        }
        if let Some(crossing) = best {
            crossing.taken = true;
            // A miss that is anywhere in the tolerance earns nothing on average.
            self.credit += 1.0 - 3.0 * (least / tolerance).powi(2);
            (self.last, self.count, self.rising) = (band, self.count + 1, crossing.rising);
            let step = band as f32 - self.mean_band;
            self.mean_band += step / self.count as f32;
            self.mean_at += (crossing.at - self.mean_at) / self.count as f32;
            self.variance += step * (band as f32 - self.mean_band);
            self.covariance += step * (crossing.at - self.mean_at);
        }
    }

    /// The longer an edge has been, the longer it may be broken.
    fn is_lost(&self, band: usize) -> bool {
        let missed = band - self.first + 1 - self.count;
        band - self.last >= self.count.min(LONGEST_BREAK)
            || missed > 2 * self.count
            || self.credit + 2.0 < LEAST_CREDIT * self.count as f32
    }

    fn segment(&self) -> Option<Segment> {
        let size = BAND as f32;
        (self.count >= SHORTEST && self.credit > 0.0).then(|| Segment {
            start: self.first as f32 * size,
            end: (self.last + 1) as f32 * size,
            intercept: self.at(0.5 / size - 0.5),
            drift: self.covariance / self.variance / size,
            seen: self.count as f32 * size,
        })
    }
}

fn follow(bands: &Array2<i16>, threshold: f32, most: usize) -> Vec<Segment> {
    let (mut segments, mut tracks) = (Vec::new(), Vec::<Track>::new());
    let (mut slopes, mut crossings, mut first_from) = (Vec::new(), Vec::new(), Vec::new());
    for (band, sums) in bands.rows().into_iter().filter_map(|row| row.to_slice()).enumerate() {
        slopes.clear();
        slopes.extend(sums.array_windows().map(|&window| slope(window)));
        find_crossings(&slopes, (threshold * BAND as f32) as i16, &mut crossings);
        first_from.clear();
        for (index, crossing) in (0..).zip(&crossings) {
            first_from.resize(first_from.len().max(crossing.at as usize + 1), index);
        }
        // Older tracks choose first.
        tracks.retain_mut(|track| {
            track.advance(band, &mut crossings, &first_from);
            let lost = track.is_lost(band);
            if lost {
                segments.extend(track.segment());
            }
            !lost
        });
        tracks.extend(crossings.iter().filter(|c| !c.taken).map(|c| Track::new(band, c)));
    }
    segments.extend(tracks.iter().filter_map(Track::segment));
    sort_by_number(&mut segments, |segment| -segment.seen);
    segments.truncate(most);
    segments
}
