//! Lattices of blobs.
//!
//! The blobs that stand most regularly are not always the letters. They may be the tiles, which serve
//! as well, or the letters together with the gaps between their tiles.

use gamevision_core::Cell;
use gamevision_core::grid::{self, Lattice, Mark};
use gamevision_core::statistics::median;

use super::blobs::Blob;

/// More blobs than this are grain or a pattern.
const MAX_BLOBS: usize = 20_000;
/// How many of one view's lattices are looked at.
const MAX_LATTICES: usize = 16;
/// Cells narrower than this share of their height may be halves of cells.
const HALF_CELL: f32 = 0.7;
/// Corners that are nearer than this, in cells, are the same.
const SAME_PLACE: f32 = 0.15;

/// A lattice that may be a board.
pub(in crate::vision) struct Candidate {
    pub(in crate::vision) lattice: Lattice,
    /// The median size of its blobs, in pixels.
    pub(in crate::vision) size: f32,
}

impl Candidate {
    /// Whether the two have the same cells, as when one board is found in two views.
    pub(in crate::vision) fn repeats(&self, other: &Self) -> bool {
        let (this, other) = (&self.lattice, &other.lattice);
        let mut corners = this.outline().corners().into_iter().zip(other.outline().corners());
        (this.rows(), this.columns()) == (other.rows(), other.columns())
            && corners.all(|(a, b)| (a - b).norm() < SAME_PLACE * this.pitch())
    }
}

/// The candidates among `blobs`, the largest first.
pub(super) fn propose(blobs: &[Blob]) -> Vec<Candidate> {
    if blobs.len() > MAX_BLOBS {
        return Vec::new();
    }
    let marks: Vec<_> = blobs.iter().map(|blob| Mark::new(blob.center, blob.height)).collect();
    let mut candidates = Vec::new();
    for found in grid::find_marked(&marks).iter().take(MAX_LATTICES) {
        let sizes = found.marks().map(|(_, index)| blobs[index].height.max(blobs[index].width));
        let (lattice, size) = (found.lattice(), median(sizes).unwrap_or(0.0));
        candidates.push(Candidate { lattice: lattice.clone(), size });
        let [a, b, _, d] = lattice.quad(Cell::new(0, 0)).corners();
        if (b - a).norm() < HALF_CELL * (d - a).norm() {
            let halves = (0..2).filter_map(|first| every_other_column(lattice, first));
            candidates.extend(halves.map(|lattice| Candidate { lattice, size }));
        }
    }
    candidates
}

fn every_other_column(lattice: &Lattice, first: usize) -> Option<Lattice> {
    let corner = |node: Cell| lattice.at((2 * node.column + first) as f32 - 0.5, node.row as f32);
    Lattice::from_fn(lattice.rows(), (lattice.columns() - first).div_ceil(2), corner).ok()
}

#[cfg(test)]
mod tests {
    use gamevision_core::geometry::Point;

    use super::*;

    fn shapes(across: f32) -> Vec<[usize; 2]> {
        let center = |cell: Cell| Point::new(across * cell.column as f32, 60.0 * cell.row as f32);
        let blob = |cell| Blob { center: center(cell), width: 15.0, height: 20.0 };
        let candidates = propose(&Cell::all(4, 7).map(blob).collect::<Vec<_>>());
        candidates.iter().map(|found| [found.lattice.rows(), found.lattice.columns()]).collect()
    }

    #[test]
    fn narrow_cells_may_be_letters_and_gaps_in_turn() {
        assert_eq!(shapes(60.0), [[4, 7]]);
        assert_eq!(shapes(30.0), [[4, 7], [4, 4], [4, 3]]);
    }
}
