use fastrand::Rng;
use nalgebra::Rotation2;

use super::*;
use crate::geometry::Vector;

const PITCH: f32 = 40.0;
const SIZE: f32 = 18.0;

fn upright(cell: Cell) -> Point {
    Point::new(cell.column as f32, cell.row as f32) * PITCH
}

fn marks_at(rows: usize, columns: usize, at: impl FnMut(Cell) -> Point) -> Vec<Mark> {
    Cell::all(rows, columns).map(at).map(|center| Mark::new(center, SIZE)).collect()
}

/// Checks the first lattice's shape, and that its cells lie within a fifth of a cell of `at`.
#[track_caller]
fn assert_finds(marks: &[Mark], rows: usize, columns: usize, at: impl Fn(Cell) -> Point) {
    let found = find_marked(marks);
    let lattice = found.first().expect("a lattice").lattice();
    assert_eq!((lattice.rows(), lattice.columns()), (rows, columns));
    for cell in lattice.cells() {
        assert!((lattice.center(cell) - at(cell)).norm() < 0.2 * PITCH, "{cell}");
    }
}

#[test]
fn each_mark_is_given_its_cell() {
    for (rows, columns) in [(3, 3), (3, 9), (40, 40), (128, 3)] {
        let found = find_marked(&marks_at(rows, columns, upright));
        assert_eq!(found.len(), 1);
        assert!(found[0].marks().eq(Cell::all(rows, columns).zip(0..)));
    }
}

#[test]
fn tilt_perspective_gaps_and_strays_are_borne() {
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let (rows, columns) = (rng.usize(8..20), rng.usize(8..20));
        let turn = Rotation2::new((60.0 * rng.f32() - 30.0).to_radians());
        let lean = Vector::new(rng.f32() - 0.5, rng.f32() - 0.5) * 4e-4;
        let at = |cell| turn * upright(cell) / (1.0 + lean.dot(&upright(cell).coords));
        let mut marks = marks_at(rows, columns, |cell| {
            at(cell) + Vector::new(rng.f32() - 0.5, rng.f32() - 0.5) * 0.15 * PITCH
        });
        marks.retain(|_| rng.f32() > 0.06);
        for _ in 0..40 {
            let center = Point::new(rng.f32() - 0.3, rng.f32() - 0.3) * 1500.0;
            marks.push(Mark::new(center, SIZE * (0.2 + 2.0 * rng.f32())));
        }
        assert_finds(&marks, rows, columns, at);
    }
}

#[test]
fn rows_may_be_unevenly_spaced() {
    let tops = [0.0, 44.0, 80.0, 122.0, 166.0, 202.0, 238.0, 282.0];
    let at = |cell: Cell| Point::new(upright(cell).x, tops[cell.row]);
    assert_finds(&marks_at(8, 6, at), 8, 6, at);
}

#[test]
fn words_level_with_the_rows_stay_out() {
    let mut marks = marks_at(6, 6, upright);
    marks.extend(marks_at(6, 5, |cell| {
        Point::new(240.0 + 17.0 * cell.column as f32, upright(cell).y)
    }));
    assert_finds(&marks, 6, 6, upright);
}

#[test]
fn staggered_rows_and_scatter_are_no_lattice() {
    let bricks = |cell: Cell| upright(cell) + Vector::x() * (cell.row % 2) as f32 * PITCH / 2.0;
    assert_eq!(find_marked(&marks_at(4, 10, bricks)), []);
    let mut rng = Rng::with_seed(1);
    let scatter = marks_at(30, 30, |_| Point::new(rng.f32(), rng.f32()) * 1200.0);
    assert!(find_marked(&scatter).iter().all(|found| found.marks().count() < 16));
}

#[test]
fn senseless_marks_are_ignored() {
    let mut marks = marks_at(4, 4, upright);
    for value in [f32::NAN, f32::INFINITY, f32::MAX, f32::MIN, 0.0] {
        marks.push(Mark::new(Point::new(value, -500.0), SIZE));
        marks.push(Mark::new(Point::origin(), value));
    }
    assert_finds(&marks, 4, 4, upright);
    assert_eq!(find_marked(&[]), []);
}

#[test]
fn a_spanning_lattice_has_any_tilt_and_leaps_over_two_rows() {
    for degrees in [0.0_f32, 20.0, 45.0, 100.0] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let mark = |cell: Cell| {
            let (x, y) = (40.0 * cell.column as f32, 44.0 * cell.row as f32);
            Mark::new(Point::new(x * cos - y * sin, x * sin + y * cos), 20.0)
        };
        let marks: Vec<_> =
            Cell::all(7, 5).filter(|cell| !(3..5).contains(&cell.row)).map(mark).collect();
        let found = find_spanning(&marks);
        assert_eq!(
            (found[0].lattice().cells().count(), found[0].marks().count()),
            (35, 25),
            "{degrees}"
        );
    }
}

#[test]
fn the_best_rectangle_takes_in_a_loss_that_a_gain_beyond_it_pays_for() {
    let scores =
        ndarray::array![[-1.0, 2.0, -1.0, 2.0], [-1.0, 2.0, -1.0, 2.0], [3.0, -2.0, -2.0, -2.0]];
    assert_eq!(best_rectangle(scores.view()), Some([0..2, 1..4]));
    assert_eq!(best_rectangle(scores.mapv(|score: f32| -score.abs()).view()), None);
}
