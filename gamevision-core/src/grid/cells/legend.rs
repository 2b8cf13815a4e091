//! Kinds with names, learnt from one picture and found again in others.

use std::fmt;
use std::ops::RangeInclusive;

use ndarray::{Array2, ArrayView3};

use super::appearance::Appearance;
use super::cut::{Cut, SHARPNESS};
use super::kinds::{Sorted, UNCLEAR};
use crate::grid::Lattice;
use crate::statistics::sort_by_number;
use crate::{Cell, Error, Result};

/// As [`UNCLEAR`]. Another picture is never quite the same.
const UNCLEAR_ACROSS_PICTURES: RangeInclusive<f32> = 3.0..=14.0;
/// Beside a labelled cell, up to so many of its kind are kept, to show how that varies.
const MOST_VARIANTS: usize = 7;
/// Only cells that are this surely of its kind.
const SURE: f32 = 0.9;
/// How much darker a picture may be than the one that was learnt, and by how many kinds that is judged.
const GAINS: RangeInclusive<f32> = 0.3..=4.0;
const JUDGES: usize = 8;
/// So many names are tried for what a common kind is.
const MOST_TRIED: usize = 32;

/// Names for kinds of cell, each with examples of how it looks.
///
/// ```
/// use gamevision_core::grid::{Lattice, Legend};
/// use gamevision_core::{Cell, geometry::Point, ndarray::Array3};
///
/// let board = |levels: [u8; 3]| Array3::from_shape_fn((20, 60, 3), |(_, x, _)| levels[x / 20]);
/// let lattice = Lattice::from_fn(1, 3, |at| 20.0 * Point::new(at.column as f32, at.row as f32))?;
/// let mut legend = Legend::new();
/// legend.learn(board([220, 90, 90]).view(), &lattice, &[(Cell::new(0, 0), "open"), (Cell::new(0, 1), "wall")])?;
///
/// let cells = legend.read(board([90, 220, 10]).view(), &lattice)?;
/// assert_eq!(Vec::from_iter(cells.iter().map(|cell| cell.name())), [Some("wall"), Some("open"), None]);
/// # Ok::<(), gamevision_core::Error>(())
/// ```
#[derive(Clone, Default, PartialEq)]
pub struct Legend {
    pub(super) examples: Vec<(String, Appearance)>,
}

/// What a [`Legend`] makes of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Named<'a> {
    name: Option<&'a str>,
    confidence: f32,
}

impl<'a> Named<'a> {
    /// The name of its kind, unless that is unknown.
    pub fn name(&self) -> Option<&'a str> {
        self.name
    }

    /// How sure that name is, or that there is none, from 0 to 1.
    pub fn confidence(&self) -> f32 {
        self.confidence
    }
}

impl Legend {
    /// The most examples that a legend holds. A label adds from one to eight.
    pub const MAX_EXAMPLES: usize = 1024;
    /// The most bytes in a name.
    pub const MAX_NAME: usize = 255;

    /// A legend that knows nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Learns the kind of each labelled cell under its name. One cell of a kind is enough. Several
    /// kinds may share a name, and later pictures may add more.
    ///
    /// # Errors
    /// When a cell is not in the lattice or looks just like one of another name, a limit is passed, or
    /// as for [`find_kinds`](super::find_kinds). Nothing is learnt then.
    pub fn learn(
        &mut self,
        rgb: ArrayView3<'_, u8>,
        lattice: &Lattice,
        labels: &[(Cell, &str)],
    ) -> Result<()> {
        let sorted = Sorted::new(rgb, lattice)?;
        let kinds = &sorted.kinds;
        let kind_of = |cell: Cell| kinds.labels().get((cell.row, cell.column)).copied();
        let mut learnt = self.clone();
        for &(cell, name) in labels {
            let Some(kind) = kind_of(cell) else {
                return Err(Error::parameter(
                    "labels",
                    format!("name {cell}, which is not on the board"),
                ));
            };
            if let Some((other, distance)) = learnt.nearest(sorted.at(cell), |other| other != name)
                && distance <= *UNCLEAR.start()
            {
                let reason = format!("call {cell} {name:?}, but it looks just like {other:?}");
                return Err(Error::parameter("labels", reason));
            }
            learnt.add(name, sorted.at(cell).clone())?;
            // A kind that has two names is too close to call, so only its labelled cells count.
            if labels.iter().all(|&(cell, other)| other == name || kind_of(cell) != Some(kind)) {
                let is_sure = |cell: &Cell| kinds.confidences()[(cell.row, cell.column)] >= SURE;
                let alike = kinds.cells(kind).filter(|other| is_sure(other) && is_sure(&cell));
                learnt.add_variants(name, &Vec::from_iter(alike.map(|cell| sorted.at(cell))))?;
            }
        }
        *self = learnt;
        Ok(())
    }

    /// What each cell is, at `[row, column]`. The picture may be of another size, or compressed.
    ///
    /// # Errors
    /// As for [`find_kinds`](super::find_kinds).
    pub fn read(&self, rgb: ArrayView3<'_, u8>, lattice: &Lattice) -> Result<Array2<Named<'_>>> {
        let sorted = Sorted::new(rgb, lattice)?;
        let (gains, Sorted { mut cells, kinds }) = (self.exposure(&sorted), sorted);
        if let Some(gains) = gains {
            cells.iter_mut().for_each(|cell| *cell = cell.lit(gains));
        }
        let nearest: Vec<_> = cells.iter().map(|cell| self.nearest(cell, |_| true)).collect();
        let labels = Vec::from_iter(kinds.labels().iter().copied());
        // A cell is as near to its name as the nearest of its kind that has that name too.
        let reach = |index: usize| {
            let alike = nearest.iter().zip(&labels).filter(|&(_, &kind)| kind == labels[index]);
            let alike = alike.filter_map(|(other, _)| {
                other.filter(|other| Some(other.0) == nearest[index].map(|own| own.0))
            });
            alike.fold(f32::INFINITY, |least, (_, distance)| least.min(distance))
        };
        let reaches: Vec<_> = (0..cells.len()).map(reach).collect();
        let cut = Cut::among(reaches.iter().copied(), UNCLEAR_ACROSS_PICTURES);
        Ok(Array2::from_shape_fn(kinds.labels().dim(), |(row, column)| {
            let index = row * lattice.columns() + column;
            let known = cut.separates(reaches[index], f32::INFINITY);
            match nearest[index].filter(|_| reaches[index] <= cut.threshold()) {
                Some((name, distance)) => {
                    let rival = self.nearest(&cells[index], |other| other != name);
                    let odds = rival.map_or(0.0, |(_, further)| {
                        (distance / further.max(f32::MIN_POSITIVE)).powi(SHARPNESS)
                    });
                    Named { name: Some(name), confidence: known / (1.0 + odds) }
                }
                None => Named { name: None, confidence: 1.0 - known },
            }
        }))
    }

    /// Its names, in the order in which they were learnt.
    pub fn names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for (name, _) in &self.examples {
            if !names.contains(&name.as_str()) {
                names.push(name);
            }
        }
        names
    }

    /// The gains that undo a camera's exposure or a dimmed screen, if several kinds are known with them.
    /// Those are tried that give one of the two commonest kinds the colour of some name.
    fn exposure(&self, sorted: &Sorted) -> Option<[f32; 3]> {
        let mut kinds = Vec::from_iter(
            (0..sorted.kinds.count()).map(|kind| Vec::from_iter(sorted.kinds.cells(kind))),
        );
        sort_by_number(&mut kinds, |cells| -(cells.len() as f64));
        let typical: Vec<_> =
            kinds.iter().take(JUDGES).map(|cells| sorted.at(cells[cells.len() / 2])).collect();
        let unknown = *UNCLEAR_ACROSS_PICTURES.end();
        let misfit = |gains| -> f32 {
            let nearest =
                typical.iter().filter_map(|cell| self.nearest(&cell.lit(gains), |_| true));
            nearest.map(|(_, distance)| distance.min(unknown)).sum()
        };
        // Some gains fit any one flat cell, so they must gain more than that.
        let to_beat = Some(misfit([1.0; 3]) - unknown).filter(|&misfit| misfit > 0.0)?;
        let firsts =
            self.examples.chunk_by(|a, b| a.0 == b.0).take(MOST_TRIED).map(|run| run[0].1.light());
        let seen = Vec::from_iter(typical.iter().take(2).map(|cell| cell.light()));
        let tried = firsts.flat_map(|learnt| {
            seen.iter().map(move |seen| [0, 1, 2].map(|at| learnt[at] / seen[at]))
        });
        let plausible = tried.filter(|gains| gains.iter().all(|gain| GAINS.contains(gain)));
        let (gains, least) =
            plausible.map(|gains| (gains, misfit(gains))).min_by(|a, b| a.1.total_cmp(&b.1))?;
        (least < to_beat).then_some(gains)
    }

    fn nearest(&self, cell: &Appearance, counts: impl Fn(&str) -> bool) -> Option<(&str, f32)> {
        let examples = self.examples.iter().filter(|(name, _)| counts(name));
        examples
            .map(|(name, example)| (name.as_str(), cell.distance(example)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Adds whichever cell is least like the name's examples, for as long as that tells something new.
    fn add_variants(&mut self, name: &str, cells: &[&Appearance]) -> Result<()> {
        for _ in 0..MOST_VARIANTS {
            let distances = cells
                .iter()
                .filter_map(|&cell| Some((cell, self.nearest(cell, |other| other == name)?.1)));
            match distances.max_by(|a, b| a.1.total_cmp(&b.1)) {
                Some((cell, distance)) if distance > *UNCLEAR.start() => {
                    self.add(name, cell.clone())?;
                }
                _ => break,
            }
        }
        Ok(())
    }

    pub(super) fn add(&mut self, name: &str, example: Appearance) -> Result<()> {
        for (what, actual, limit) in [
            ("examples in a legend", self.examples.len() + 1, Self::MAX_EXAMPLES),
            ("bytes in a name", name.len(), Self::MAX_NAME),
        ] {
            if actual > limit {
                return Err(Error::TooLarge { what, actual: actual as u64, limit: limit as u64 });
            }
        }
        self.examples.push((name.to_owned(), example));
        Ok(())
    }
}

impl fmt::Debug for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Legend").field(&self.names()).finish()
    }
}
