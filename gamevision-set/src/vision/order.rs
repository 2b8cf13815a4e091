//! Reading order: rows from the top, each from the left.

use gamevision_core::geometry::{Point, Quad};
use gamevision_core::nalgebra::Rotation2;
use gamevision_core::statistics::{median, sort_by_number};

/// Sorts things by their outlines. A row is followed from one to the next, so it may slope.
pub(super) fn in_reading_order<T>(mut things: Vec<T>, outline: impl Fn(&T) -> Quad) -> Vec<T> {
    let centers: Vec<Point> = things.iter().map(|thing| outline(thing).center()).collect();
    let level = Rotation2::new(-row_angle(&centers));
    let place = |thing: &T| level * outline(thing).center();
    sort_by_number(&mut things, |thing| place(thing).x);
    let mut rows: Vec<Vec<T>> = Vec::new();
    for thing in things {
        let y = place(&thing).y;
        let heights = outline(&thing).corners().map(|corner| ((level * corner).y - y).abs());
        let half_height = heights.iter().sum::<f32>() / 4.0;
        let drop = |row: &[T]| (place(&row[row.len() - 1]).y - y).abs();
        let near = rows.iter_mut().filter(|row| drop(row) < half_height);
        match near.min_by_key(|row| drop(row) as u32) {
            Some(row) => row.push(thing),
            None => rows.push(vec![thing]),
        }
    }
    sort_by_number(&mut rows, |row| {
        median(row.iter().map(|thing| place(thing).y)).map(|y| y as i32).unwrap_or(0)
    });
    rows.into_iter().flatten().collect()
}

/// The slope of the rows: the median direction to the thing next door, where that is to one side.
fn row_angle(centers: &[Point]) -> f32 {
    let to_next = |from: &Point| {
        let steps = centers.iter().map(|to| to - from).filter(|step| step.x > 1.5 * step.y.abs());
        steps.min_by_key(|step| step.norm() as u32)
    };
    median(centers.iter().filter_map(to_next).map(|step| step.y.atan2(step.x))).unwrap_or(0.0)
}
