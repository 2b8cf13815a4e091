//! Sums of `xᵖ yᵠ` over each kind of shape, and how they change when the shape moves.

use fearless_simd::prelude::*;
use fearless_simd::{f64x4, i32x16};
use ndarray::ArrayView2;

use crate::components::{Component, Runs};
use crate::contours::{Vertex, position};
use crate::rows::{self, Rows};
use crate::simd::memory::{padded, prefetch};
use crate::simd::{dispatch, dispatch_wide};

const LANES: usize = 16;
/// In a shorter row, putting the lanes' sums together would take longer than they save.
const LONG_ROW: usize = 192;

/// Sums of `x⁰` to `x³`.
type Powers = [f64; 4];

/// Sums of `xᵖ yᵠ` at `[p][q]`. Only those with `p + q` up to 3 mean anything.
pub(super) type Table = [Powers; 4];

pub(super) fn of_runs(runs: &Runs) -> Table {
    let mut table = Table::default();
    for (y, row) in runs.rows().enumerate() {
        let runs = runs.all()[row].iter().map(|&[start, end]| of_run(start, end));
        add_row(&mut table, y, runs.fold(Powers::default(), sum));
    }
    table
}

/// About the top left of its bounds.
pub(super) fn of_component(component: Component<'_>) -> Table {
    let bounds = component.bounds();
    let mut table = Table::default();
    for run in component.runs() {
        let [start, end] = [run.xs().start, run.xs().end].map(|x| x as u32 - bounds.x() as u32);
        add_row(&mut table, run.y() - bounds.y() as usize, of_run(start, end));
    }
    table
}

pub(super) fn of_gray(gray: ArrayView2<'_, u8>) -> Table {
    let (mut table, gray) = (Table::default(), Rows::new(gray));
    let height = if gray.width() == 0 { 0 } else { gray.height() };
    let of = |y: usize| match gray.row(y) {
        row if row.len() < LONG_ROW => dispatch!(_ => of_short_row(row)),
        row => dispatch_wide!(row.len(), simd => of_row(simd, row)),
    };
    let bands =
        rows::in_parallel(rows::split(height, gray.width()), |rows| Vec::from_iter(rows.map(of)));
    bands.into_iter().flatten().enumerate().for_each(|(y, row)| add_row(&mut table, y, row));
    table
}

/// About `origin`, as the sum of the triangles between it and each side.
pub(super) fn of_polygon(polygon: &[Vertex], origin: Vertex) -> Table {
    const DIVISORS: Table =
        [[2., 6., 12., 20.], [6., 24., 60., 1.], [12., 60., 1., 1.], [20., 1., 1., 1.]];
    let table = dispatch!(simd => {
        let (mut lanes, origin) = ([[f64x4::splat(simd, 0.0); 4]; 4], position(origin));
        let tos = polygon.get(1..).unwrap_or_default().as_chunks().0;
        for (froms, tos) in polygon.as_chunks().0.iter().zip(tos) {
            add_triangles(&mut lanes, corners(simd, origin, froms), corners(simd, origin, tos));
        }
        // Up to four sides are left. Those past the last go from the first point to itself.
        if let Some(first) = polygon.first() {
            let ring: [Vertex; 5] =
                std::array::from_fn(|at| *polygon.get(4 * tos.len() + at).unwrap_or(first));
            let ([froms @ .., _], [_, tos @ ..]) = (ring, ring);
            add_triangles(&mut lanes, corners(simd, origin, &froms), corners(simd, origin, &tos));
        }
        let mut table = Table::default();
        for (total, sums) in table.as_flattened_mut().iter_mut().zip(lanes.as_flattened()) {
            *total = sums.reduce_sum();
        }
        table
    });
    let sign = table[0][0].signum();
    std::array::from_fn(|p| std::array::from_fn(|q| sign * table[p][q] / DIVISORS[p][q]))
}

/// The `x` and the `y` of four points, from `origin`.
#[inline(always)]
fn corners<S: Simd>(simd: S, [x, y]: [f64; 2], points: &[Vertex; 4]) -> [f64x4<S>; 2] {
    [
        f64x4::from_fn(simd, |at| points[at].x.into()) - x,
        f64x4::from_fn(simd, |at| points[at].y.into()) - y,
    ]
}

/// Adds a triangle to each lane: that of the origin, `(a, b)` and `(c, d)`. The divisors are left out.
#[inline(always)]
fn add_triangles<S: Simd>(
    table: &mut [[f64x4<S>; 4]; 4],
    [a, b]: [f64x4<S>; 2],
    [c, d]: [f64x4<S>; 2],
) {
    let (twice_area, x, y) = (a * d - b * c, a + c, b + d);
    table[0][0] += twice_area;
    table[0][1] += twice_area * y;
    table[0][2] += twice_area * (b * y + d * d);
    table[0][3] += twice_area * (y * (b * b + d * d));
    table[1][0] += twice_area * x;
    table[1][1] += twice_area * (x * y + a * b + c * d);
    table[1][2] += twice_area * (x * y * y + (a * b * b + c * d * d) * 2.0);
    table[2][0] += twice_area * (a * x + c * c);
    table[2][1] += twice_area * (x * x * y + (a * a * b + c * c * d) * 2.0);
    table[3][0] += twice_area * (x * (a * a + c * c));
}

/// The sums of the same shape, moved by `dx` and `dy`.
pub(super) fn moved(table: Table, [dx, dy]: [f64; 2]) -> Table {
    let transposed = |table: Table| std::array::from_fn(|p| table.map(|sums| sums[p]));
    let table = transposed(table.map(|sums| shifted(sums, dy)));
    transposed(table.map(|sums| shifted(sums, dx)))
}

/// The sums of the powers of `x + by`, by the binomial theorem.
#[inline(always)]
fn shifted([count, first, second, third]: Powers, by: f64) -> Powers {
    [
        count,
        first + by * count,
        second + by * (2.0 * first + by * count),
        third + by * (3.0 * second + by * (3.0 * first + by * count)),
    ]
}

fn of_run(start: u32, end: u32) -> Powers {
    let (count, middle) = (f64::from(end - start), f64::from(start + end - 1) / 2.0);
    // About its middle, a run's odd powers cancel.
    shifted([count, 0.0, count * (count * count - 1.0) / 12.0, 0.0], middle)
}

#[inline(always)]
fn of_short_row(row: &[u8]) -> Powers {
    /// Short enough for 32 bits to hold its sums.
    const STRETCH: usize = 64;
    let mut total = Powers::default();
    for (index, pixels) in row.chunks(STRETCH).enumerate() {
        let mut sums = [0_u32; 4];
        for (x, &pixel) in (0..STRETCH as u32).zip(pixels) {
            let mut term = u32::from(pixel);
            for sum in &mut sums {
                *sum = sum.wrapping_add(term);
                term = term.wrapping_mul(x);
            }
        }
        total = sum(total, shifted(sums.map(f64::from), (index * STRETCH) as f64));
    }
    total
}

/// Each of sixteen lanes takes every sixteenth pixel. If its sum is summed again at each step, and
/// that sum too, and so on, a pixel `k` steps back counts `k` choose 0, 1, 2 and 3 times. So the
/// powers take no multiplication.
#[inline(always)]
fn of_row<S: Simd>(simd: S, row: &[u8]) -> Powers {
    /// Short enough for 31 bits to hold its sums.
    const STRETCH: usize = 112 * LANES;
    let mut totals = [[0.0; LANES]; 4];
    for (index, pixels) in row.chunks(STRETCH).enumerate() {
        let mut sums = [i32x16::splat(simd, 0); 4];
        let (blocks, rest) = pixels.as_chunks::<LANES>();
        for block in blocks {
            prefetch(block, 0);
            sums = sum_again(simd, sums, block);
        }
        sums = sum_again(simd, sums, &padded(rest));
        let last = (index * STRETCH + blocks.len() * LANES) as f64;
        let [a, b, c, d] = sums;
        for lane in 0..LANES {
            let (b, c, d) = (f64::from(b[lane]), f64::from(c[lane]), f64::from(d[lane]));
            let back = -(LANES as f64);
            let powers = [
                f64::from(a[lane]),
                back * b,
                back * back * (b + 2.0 * c),
                back * back * back * (b + 6.0 * (c + d)),
            ];
            for (total, power) in totals.iter_mut().zip(shifted(powers, last + lane as f64)) {
                total[lane] += power;
            }
        }
    }
    totals.map(
        #[inline(always)]
        |mut lanes| {
            for half in [8, 4, 2, 1] {
                (0..half).for_each(|lane| lanes[lane] += lanes[half + lane]);
            }
            lanes[0]
        },
    )
}

#[inline(always)]
fn sum_again<S: Simd>(
    simd: S,
    [a, b, c, d]: [i32x16<S>; 4],
    pixels: &[u8; LANES],
) -> [i32x16<S>; 4] {
    [a + i32x16::from_fn(simd, |lane| pixels[lane].into()), b + a, c + b, d + c]
}

fn add_row(table: &mut Table, y: usize, row: Powers) {
    let ys = shifted([1.0, 0.0, 0.0, 0.0], y as f64);
    for (sums, xs) in table.iter_mut().zip(row) {
        *sums = sum(*sums, ys.map(|power| power * xs));
    }
}

#[inline(always)]
fn sum(one: Powers, other: Powers) -> Powers {
    std::array::from_fn(|power| one[power] + other[power])
}
