//! Cells in groups, by single linkage.
//!
//! Prim's algorithm takes the cells one at a time, each by its shortest link to those before. In that
//! order every group is an unbroken run, which starts at a link that is too long.

use std::ops::{Range, RangeInclusive};

use ndarray::{Array2, ArrayView2};

use super::cut::Cut;
use crate::grid::Lattice;
use crate::{Cell, Error, Result};

/// A board's cells in groups: kinds, or regions.
#[derive(Clone, Debug, PartialEq)]
pub struct Partition {
    count: usize,
    labels: Array2<usize>,
    confidences: Array2<f32>,
}

impl Partition {
    /// The most cells that are sorted: each is compared with every other.
    pub const MAX_CELLS: usize = 4096;

    /// The number of groups.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Each cell's group, at `[row, column]`. Groups are numbered from 0 as they come in reading order.
    pub fn labels(&self) -> ArrayView2<'_, usize> {
        self.labels.view()
    }

    /// For each cell, from 0 to 1: how sure it is that it belongs with most of its group, and that
    /// this is no part of a larger one.
    pub fn confidences(&self) -> ArrayView2<'_, f32> {
        self.confidences.view()
    }

    /// The cells of one group, in reading order.
    pub fn cells(&self, group: usize) -> impl Iterator<Item = Cell> {
        let cells = Cell::all(self.labels.nrows(), self.labels.ncols()).zip(&self.labels);
        cells.filter(move |&(_, &label)| label == group).map(|(cell, _)| cell)
    }

    pub(super) fn check_size(lattice: &Lattice) -> Result<()> {
        let (actual, limit) = ((lattice.rows() * lattice.columns()) as u64, Self::MAX_CELLS as u64);
        if actual > limit {
            Err(Error::TooLarge { what: "cells to sort", actual, limit })
        } else {
            Ok(())
        }
    }

    /// `distance` takes two cells by their place in reading order. `range` is as for [`Cut::among`].
    pub(super) fn new(
        lattice: &Lattice,
        distance: &dyn Fn(usize, usize) -> f32,
        range: RangeInclusive<f32>,
    ) -> Self {
        let shape = (lattice.rows(), lattice.columns());
        let (order, links) = shortest_links(shape.0 * shape.1, distance);
        let cut = Cut::among(links.iter().copied(), range);
        let threshold = cut.threshold();
        let mut runs: Vec<Range<usize>> = Vec::new();
        for run in links.chunk_by(|_, &next| next <= threshold) {
            let start = runs.last().map_or(0, |last| last.end);
            runs.push(start..start + run.len());
        }
        // The longest link on the way from one place in the order to another.
        let way = |a: usize, b: usize| {
            links[a.min(b) + 1..=a.max(b)].iter().fold(0.0_f32, |most, &link| most.max(link))
        };
        let mut found = vec![(0, 0.0); order.len()];
        for (number, run) in runs.iter().enumerate() {
            let middle = run.start.midpoint(run.end);
            let is_larger = |other: &&Range<usize>| other.len() >= run.len();
            let rivals =
                [runs[..number].iter().rfind(is_larger), runs[number + 1..].iter().find(is_larger)];
            let apart = rivals
                .iter()
                .flatten()
                .map(|other| way(middle, other.start))
                .fold(f32::INFINITY, f32::min);
            run.clone()
                .for_each(|at| found[order[at]] = (number, cut.separates(way(at, middle), apart)));
        }
        let (mut names, mut count) = (vec![None; runs.len()], 0);
        let at = |(row, column)| found[row * shape.1 + column];
        let labels = Array2::from_shape_fn(shape, |cell| {
            *names[at(cell).0].get_or_insert_with(|| {
                count += 1;
                count - 1
            })
        });
        Self { count, labels, confidences: Array2::from_shape_fn(shape, |cell| at(cell).1) }
    }
}

/// The things in Prim's order, and the link by which each was reached.
fn shortest_links(count: usize, distance: &dyn Fn(usize, usize) -> f32) -> (Vec<usize>, Vec<f32>) {
    let mut waiting: Vec<_> = (0..count).map(|index| (index, f32::INFINITY)).collect();
    let next = || {
        let nearest = (0..waiting.len()).min_by(|&a, &b| waiting[a].1.total_cmp(&waiting[b].1))?;
        let taken = waiting.swap_remove(nearest);
        waiting.iter_mut().for_each(|(other, link)| *link = link.min(distance(taken.0, *other)));
        Some(taken)
    };
    std::iter::from_fn(next).unzip()
}
