//! What a grid shows, before the rules have their say: the part that can be a board, which way up it
//! lies, the kinds of its cells, and the lines of numbers beside it.

use gamevision_core::geometry::Point;
use gamevision_core::grid::Lattice;
use gamevision_core::ocr;
use gamevision_core::statistics::sort_by_number;

use super::cells::{self, Kind};
use super::clues::{Axis, Clue, ClueLine, Margins};
use super::{extent, stages};
use crate::{Cell, Result, Stages};

/// A grid with more than this part of its cells foreign is some other puzzle.
const MOST_FOREIGN: f32 = 0.2;
/// Pairings of row and column clues that are tried.
const MOST_PAIRINGS: usize = 3;

/// A lattice with what its cells look like, and the lines of numbers beside it.
pub(super) struct Sighting {
    pub(super) lattice: Lattice,
    pub(super) kinds: Vec<Kind>,
    /// For the rows and for the columns. The last of each is the side with no clues at all.
    pub(super) lines: [Vec<ClueLine>; 2],
}

impl Sighting {
    /// Looks at the part of `grid` that can be a board, if any can, with its numbers upright.
    /// `hidden` has the middle of each cell whose sides are missing.
    pub(super) fn new(
        margins: &mut Margins,
        grid: &Lattice,
        hidden: &[Point],
        stages: &mut Stages,
    ) -> Result<Option<Self>> {
        let mut look = |grid: &Lattice| Self::with_turns(margins, grid, hidden, stages);
        let Some((upright, quarters)) = look(grid)? else { return Ok(None) };
        let turned = if quarters == 0 { None } else { look(&grid.turned(quarters))? };
        // A 1 may look like a letter that stands on its head, so the numbers must read better for it.
        let evidence = |own: &Self| own.lines.iter().map(|lines| lines[0].evidence()).sum::<f32>();
        let turned =
            turned.map(|seen| seen.0).filter(|turned| evidence(turned) > evidence(&upright));
        Ok(Some(turned.unwrap_or(upright)))
    }

    /// The grid as it lies, and the quarter turns that its numbers call for.
    fn with_turns(
        margins: &mut Margins,
        grid: &Lattice,
        hidden: &[Point],
        stages: &mut Stages,
    ) -> Result<Option<(Self, usize)>> {
        let mut kinds = cells::classify(margins.rgb, grid)?;
        let is_hidden = |&cell: &Cell| hidden.iter().any(|&at| grid.quad(cell).contains(at));
        cells::set_apart(&mut kinds, &Vec::from_iter(grid.cells().filter(is_hidden)));
        stages.show_over("kinds", margins.rgb, |canvas| stages::kinds(canvas, grid, &kinds));
        let Some(lattice) = board_in(grid, &mut kinds)? else { return Ok(None) };
        let covered = kinds.iter().filter(|kind| kind.is_covered());
        let covered = Vec::from_iter(covered.flat_map(|kind| &kind.cells).copied());
        let (mut lines, mut seen) = ([Vec::new(), Vec::new()], Vec::new());
        for (axis, lines) in Axis::BOTH.into_iter().zip(&mut lines) {
            *lines = margins.read(&lattice, axis, &covered, &mut seen, stages)?;
            lines.push(ClueLine::hidden(axis, &lattice));
        }
        stages.show_over("clues", margins.rgb, |canvas| stages::clues(canvas, &seen));
        Ok(Some((Self { lattice, kinds, lines }, ocr::quarter_turns(&seen))))
    }

    /// Whether a side's clues are all clear, and some would not be in a mirror.
    pub(super) fn is_legible(&self) -> bool {
        self.lines.iter().map(|lines| &lines[0].clues).any(|clues| {
            !clues.iter().any(Clue::is_garbled)
                && clues.iter().any(|clue| matches!(clue.best(), Some(4 | 7)))
        })
    }

    /// The best pairings of row and column clues.
    pub(super) fn pairings(&self) -> Vec<[&ClueLine; 2]> {
        let mut pairs = Vec::new();
        for rows in &self.lines[0] {
            pairs.extend(self.lines[1].iter().map(|columns| [rows, columns]));
        }
        sort_by_number(&mut pairs, |[rows, columns]| -rows.evidence() - columns.evidence());
        // A side is taken for hidden only if few numbers stand there, as in a caption.
        let shows_both = |pair: &[&ClueLine; 2]| pair.iter().all(|line| line.is_plain());
        if pairs.iter().any(shows_both) {
            pairs.retain(shows_both);
        }
        pairs.truncate(MOST_PAIRINGS);
        pairs
    }
}

/// The part of a grid that can be a board. `kinds` keep its cells alone, numbered from its corner.
fn board_in(grid: &Lattice, kinds: &mut Vec<Kind>) -> Result<Option<Lattice>> {
    let Some([rows, columns]) = extent::find(kinds, [grid.rows(), grid.columns()]) else {
        return Ok(None);
    };
    for kind in kinds.iter_mut() {
        kind.cells.retain(|cell| rows.contains(&cell.row) && columns.contains(&cell.column));
        let shift = |cell: &Cell| Cell::new(cell.row - rows.start, cell.column - columns.start);
        kind.cells.iter_mut().for_each(|cell| *cell = shift(cell));
    }
    kinds.retain(|kind| !kind.cells.is_empty());
    let covered = kinds.iter().filter(|kind| kind.looks_covered).flat_map(|kind| &kind.cells);
    let covered = Vec::from_iter(covered.copied());
    cells::set_apart(kinds, &covered);
    let share = |test: fn(&Kind) -> bool| cells::share(kinds, test);
    if kinds.len() < 2
        || share(|kind| kind.is_hidden) > 0.5
        || share(Kind::is_foreign) > MOST_FOREIGN
    {
        return Ok(None);
    }
    let corner =
        |node: Cell| grid.at((columns.start + node.column) as f32, (rows.start + node.row) as f32);
    Ok(Some(Lattice::from_fn(rows.len(), columns.len(), corner)?))
}

#[cfg(test)]
mod tests {
    use super::super::cells::fakes::kinds;
    use super::*;

    fn lattice(side: usize) -> Lattice {
        Lattice::from_fn(side, side, |node| Point::new(node.column as f32, node.row as f32))
            .unwrap()
    }

    #[test]
    fn the_cells_of_a_board_are_numbered_from_its_own_corner() {
        let mut kinds = kinds(&[".###", "#T..", "#...", "#..T"], &[]);
        let board = board_in(&lattice(4), &mut kinds).unwrap().unwrap();
        assert_eq!((board.rows(), board.at(0.0, 0.0)), (3, Point::new(1.0, 1.0)));
        assert_eq!(kinds[1].cells, [Cell::new(0, 0), Cell::new(2, 2)]);
    }

    #[test]
    fn a_side_is_taken_for_hidden_only_if_it_shows_no_numbers() {
        let shown = |has_columns: bool| {
            let (lattice, mut lines) =
                (lattice(3), ClueLine::fakes(["101", "020"]).map(|line| vec![line]));
            lines[1].retain(|_| has_columns);
            for (lines, axis) in lines.iter_mut().zip(Axis::BOTH) {
                lines.push(ClueLine::hidden(axis, &lattice));
            }
            let sighting = Sighting { lattice, kinds: Vec::new(), lines };
            Vec::from_iter(sighting.pairings().iter().map(|pair| pair.map(|line| line.is_shown)))
        };
        assert_eq!(shown(true), [[true, true]]);
        assert_eq!(shown(false)[0], [true, false]);
    }
}
