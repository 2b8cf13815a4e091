//! Lines against a plain table of votes, and segments against the pixels that they came from.

use std::collections::BTreeMap;
use std::f32::consts::{FRAC_PI_2, PI};

use ndarray::{Array2, s};
use proptest::prelude::*;

use super::*;
use crate::Error;
use crate::geometry::{Point, Rect};
use crate::testing::{self, on_every_backend};

/// Twelve angles, an eighth of a radian apart, which add up without rounding.
fn plain_lines(edges: &Array2<u8>, first_angle: f32, step: f32, min_votes: u32) -> Vec<Line> {
    let angle = |n: i32| first_angle + n as f32 / 8.0;
    let mut table = BTreeMap::new();
    for ((y, x), _) in edges.indexed_iter().filter(|(_, pixel)| **pixel != 0) {
        for n in 0..12 {
            let (sin, cos) = f64::from(angle(n)).sin_cos();
            let distance = (x as f32 * cos as f32 + y as f32 * sin as f32) / step;
            *table.entry((n, distance.round_ties_even() as i32)).or_insert(0) += 1;
        }
    }
    let at = |n, bin| table.get(&(n, bin)).copied().unwrap_or(0);
    let peaks = table.iter().filter(|&(&(n, bin), &votes)| {
        votes >= min_votes.max(at(n + 1, bin)).max(at(n, bin + 1))
            && votes > at(n - 1, bin).max(at(n, bin - 1))
    });
    let mut lines: Vec<_> =
        peaks.map(|(&(n, bin), &votes)| Line::new(bin as f32 * step, angle(n), votes)).collect();
    lines.sort_by_key(|line| std::cmp::Reverse(line.votes()));
    lines
}

proptest! {
    #![proptest_config(testing::config())]

    #[test]
    fn lines_are_the_peaks_of_the_votes(
        edges in testing::mask(40),
        first_angle in (-4..3).prop_map(|whole| whole as f32),
        step in proptest::sample::select(&[0.5, 1.0, 4.0, 256.0][..]),
        min_votes in 1..20_u32,
    ) {
        let options = Options::new(min_votes)
            .with_distance_step(step)
            .with_angle_step(0.125)
            .with_angles(first_angle..=first_angle + 1.4);
        let expected = plain_lines(&edges, first_angle, step, min_votes);
        on_every_backend(|| assert_eq!(lines(edges.view(), &options).unwrap(), expected));
    }

    #[test]
    fn suppression_compares_each_line_with_all_that_were_kept(edges in testing::mask(30)) {
        let (all, area) = (lines(edges.view(), &Options::new(4)).unwrap(), Rect::new(0, 0, 30, 30));
        let mut kept: Vec<Line> = Vec::new();
        for &line in &all {
            let Some(ends) = line.ends_within(area) else { continue };
            let is_echo_of = |other: &Line| {
                let (sin, cos) = other.angle().sin_cos();
                let [from, to] = ends.map(|end| end.x * cos + end.y * sin - other.distance());
                (line.angle() - other.angle()).sin().abs() <= 0.1
                    && (from * to < 0.0 || from.abs().min(to.abs()) <= 2.3)
            };
            kept.extend((!kept.iter().any(is_echo_of)).then_some(line));
        }
        assert_eq!(suppress(&all, area, 2.3, 0.1), kept);
    }

    #[test]
    fn segments_are_long_and_end_on_edges(edges in testing::mask(30), min_length in 0..12_usize) {
        let find = || segments(edges.view(), &Options::new(5), min_length, 2).unwrap();
        let found = find();
        for segment in &found {
            assert!(segment.length() >= min_length as f32);
            assert!(segment.ends().iter().all(|end| edges[(end.y as usize, end.x as usize)] != 0));
        }
        on_every_backend(|| assert_eq!(find(), found));
    }
}

#[test]
fn suppression_leaves_one_line_of_each_even_where_angles_wrap() {
    let mut edges = Array2::zeros((600, 200));
    edges.column_mut(50).fill(255);
    edges.column_mut(150).fill(255);
    edges.row_mut(500).fill(255);
    let all = lines(edges.view(), &Options::new(40)).unwrap();
    assert!(all.iter().any(|line| line.angle() > 3.1));
    let kept = suppress(&all, Rect::new(0, 0, 200, 600), 3.0, 0.1);
    let kept: Vec<_> = kept.iter().map(|line| (line.distance(), line.angle())).collect();
    assert_eq!(kept, [(50.0, 0.0), (150.0, 0.0), (500.0, FRAC_PI_2)]);
}

#[test]
fn a_line_is_cut_to_an_area() {
    let (line, area) = (Line::new(3.0, 0.0, 1), Rect::new(0, 0, 8, 10));
    assert_eq!(line.ends_within(area), Some([Point::new(3.0, -0.5), Point::new(3.0, 9.5)]));
    assert_eq!(line.ends_within(Rect::new(4, 0, 8, 10)), None);
}

#[test]
fn a_segment_bridges_only_short_gaps() {
    let mut edges = Array2::zeros((20, 400));
    edges.slice_mut(s![7, 10..390]).fill(255);
    edges.slice_mut(s![7, 60..64]).fill(0);
    let spans = |max_gap| {
        let found = segments(edges.view(), &Options::new(30), 100, max_gap).unwrap();
        let mut xs: Vec<_> = found.iter().flat_map(|one| one.ends().map(|end| end.x)).collect();
        xs.sort_by(f32::total_cmp);
        xs
    };
    assert_eq!(spans(4), [10.0, 389.0]);
    assert_eq!(spans(3), [64.0, 389.0]);
}

#[test]
fn senseless_or_vast_options_are_refused() {
    let error = |options| lines(Array2::zeros((9, 9)).view(), &options).unwrap_err();
    let sound = || Options::new(1);
    for options in [
        Options::new(0),
        sound().with_distance_step(0.0),
        sound().with_angle_step(f32::NAN),
        sound().with_angles(1.0..=0.0),
        sound().with_angles(-PI..=PI),
    ] {
        assert!(matches!(error(options), Error::InvalidParameter { .. }));
    }
    for options in [sound().with_distance_step(1e-30), sound().with_angle_step(1e-30)] {
        assert!(matches!(error(options), Error::TooLarge { .. }));
    }
}
