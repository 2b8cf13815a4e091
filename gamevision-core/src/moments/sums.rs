//! Sums of `xᵖ yᵠ` over each kind of shape, and how they change when the shape moves.

use ndarray::ArrayView2;

use crate::components::{Component, Runs};
use crate::contours::{Vertex, offset, position, sides};
use crate::rows::Rows;
use crate::simd::{dispatch, dispatch_wide};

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
    let mut table = Table::default();
    if !gray.is_empty() {
        let gray = Rows::new(gray);
        for y in 0..gray.height() {
            add_row(&mut table, y, dispatch_wide!(gray.width(), _ => of_row(gray.row(y))));
        }
    }
    table
}

/// About `origin`, as the sum of the triangles between it and each side.
pub(super) fn of_polygon(polygon: &[Vertex], origin: Vertex) -> Table {
    const DIVISORS: Table =
        [[2., 6., 12., 20.], [6., 24., 60., 1.], [12., 60., 1., 1.], [20., 1., 1., 1.]];
    let mut table = Table::default();
    dispatch!(_ => sides(polygon).for_each(#[inline(always)] |(from, to)| {
        let ([a, b], [c, d]) = (offset(position(origin), from), offset(position(origin), to));
        let (twice_area, x, y) = (a * d - b * c, a + c, b + d);
        let triangle = [
            [1.0, y, b * y + d * d, y * (b * b + d * d)],
            [x, x * y + a * b + c * d, x * y * y + 2.0 * (a * b * b + c * d * d), 0.0],
            [a * x + c * c, x * x * y + 2.0 * (a * a * b + c * c * d), 0.0, 0.0],
            [x * (a * a + c * c), 0.0, 0.0, 0.0],
        ];
        for p in 0..4 {
            for q in 0..4 - p {
                table[p][q] += triangle[p][q] * twice_area;
            }
        }
    }));
    let sign = table[0][0].signum();
    std::array::from_fn(|p| std::array::from_fn(|q| sign * table[p][q] / DIVISORS[p][q]))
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
fn of_row(row: &[u8]) -> Powers {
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
