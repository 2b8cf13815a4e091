//! Reads the cells of a lattice with core's cell reader.
//!
//! A sample of cells says whether there are letters at all, which way up, in which case, and how
//! large. Every cell is then seen through a window that suits those letters.

use gamevision_core::Cell;
use gamevision_core::geometry::{Affine, Point, Quad, Vector};
use gamevision_core::grid::Lattice;
use gamevision_core::ndarray::ArrayView3;
use gamevision_core::ocr::{self, CellGuess, Classifier, Content, Glyph, Guess};
use gamevision_core::ocr::{LETTERS, LOWERCASE, UPPERCASE};
use gamevision_core::statistics::median;

use super::locate::Candidate;
use super::tile::Tile;
use crate::Result;

/// How many cells are sampled, and after how many without a letter the rest are skipped.
const SAMPLE: usize = 12;
const HOPELESS: usize = 5;
/// A letter is read in a square of so many times its height. In the sample, where the height is
/// not yet known, it is the cell, but at most so many times the size of a blob.
const WINDOW: f32 = 2.0;
const WIDEST_WINDOW: f32 = 3.0;
/// Boards of up to this many cells may be games of tiles, with gaps, and several letters on one.
pub(super) const GAME_CELLS: usize = 49;
/// How many steps between cells tell where the next one lies.
const LAST_STEPS: f32 = 4.0;
/// The most letters on a tile.
const MOST_LETTERS: usize = 3;

/// A cell's row and column, which may lie outside its lattice.
pub(super) type Site = [i32; 2];

/// Reads the cells on and around one lattice.
pub(super) struct TileReader<'a> {
    rgb: ArrayView3<'a, u8>,
    /// With its letters upright.
    pub(super) lattice: Lattice,
    pub(super) alphabet: &'static str,
    /// The side of the window, in pixels, and where its middle is from the cell's, in sides.
    side: f32,
    offset: Vector,
}

impl<'a> TileReader<'a> {
    /// The reader for a candidate, if about half of its sample are letters.
    pub(super) fn new(rgb: ArrayView3<'a, u8>, candidate: &Candidate) -> Result<Option<Self>> {
        let lattice = candidate.lattice.clone();
        let [a, b, _, d] = lattice.outline().corners();
        let longer =
            ((b - a).norm() / lattice.columns() as f32).max((d - a).norm() / lattice.rows() as f32);
        let side = longer.min(WIDEST_WINDOW * candidate.size);
        let mut reader = Self { rgb, lattice, alphabet: LETTERS, side, offset: Vector::zeros() };
        let mut sample = reader.sample()?;
        let quarters =
            ocr::quarter_turns(&sample.iter().map(|cell| cell.1.clone()).collect::<Vec<_>>());
        if quarters > 0 {
            reader.lattice = reader.lattice.turned(quarters);
            sample = reader.sample()?;
        }
        let count = sample.len();
        sample.retain(|(_, guess)| guess.character().no_character() < 0.5);
        if 5 * sample.len() < 2 * count {
            return Ok(None);
        }
        let as_capital = |(_, guess): &(Site, CellGuess)| {
            let capitals = guess.character().alternatives().iter().filter(|c| c.0.is_uppercase());
            capitals.map(|letter| letter.1).sum::<f32>()
        };
        let capitals = sample.iter().map(as_capital).sum::<f32>() / sample.len() as f32;
        let poses: Vec<_> = sample.iter().map(|(site, guess)| reader.pose(*site, guess)).collect();
        let usual = |part: fn(&(Vector, f32)) -> f32| median(poses.iter().map(part)).unwrap_or(0.0);
        let (offset, height) = (Vector::new(usual(|p| p.0.x), usual(|p| p.0.y)), usual(|p| p.1));
        Ok(Some(Self {
            alphabet: if capitals < 0.5 { LOWERCASE } else { UPPERCASE },
            side: side * WINDOW * height,
            offset: offset / (WINDOW * height),
            ..reader
        }))
    }

    /// Like [`Lattice::at`]. Past the outermost centres it goes on by the mean of the last few steps,
    /// since the outermost cells' own shapes are the least sure.
    pub(super) fn at(&self, across: f32, down: f32) -> Point {
        let size = Vector::new(self.lattice.columns() as f32, self.lattice.rows() as f32);
        let wanted = Vector::new(across, down);
        let inside = wanted.zip_map(&size, |at, side| at.clamp(0.5, side - 0.5));
        let mut point = self.lattice.at(inside.x, inside.y);
        for axis in 0..2 {
            let (beyond, steps) = (wanted[axis] - inside[axis], (size[axis] - 1.0).min(LAST_STEPS));
            let mut back = inside;
            back[axis] -= steps.copysign(beyond);
            point += (self.lattice.at(inside.x, inside.y) - self.lattice.at(back.x, back.y))
                * beyond.abs()
                / steps;
        }
        point
    }

    pub(super) fn read(&self, site: Site) -> Result<Tile> {
        let seen = ocr::read_cell(self.rgb, &self.window(site), self.alphabet)?;
        let (offset, height) = self.pose(site, &seen);
        let mut tile = Tile {
            blank: seen.probability(Content::Blank),
            covered: seen.probability(Content::Covered),
            crowding: seen.crowding(),
            offset: offset * WINDOW,
            height: height * WINDOW,
            ..Tile::new(seen.character().clone())
        };
        if tile.is_blank() {
            tile.guess = Guess::new([], 1.0);
            return Ok(tile);
        }
        let ink = seen.ink(self.rgb)?;
        tile.glyph = Glyph::from_ink(ink.view());
        if seen.content() == Content::Several && self.lattice.cells().count() <= GAME_CELLS {
            let line = ocr::read_lines(&mut Classifier::new(), &[ink.view()], LETTERS)?.remove(0);
            if let [first, rest @ ..] = line.characters()
                && (1..MOST_LETTERS).contains(&rest.len())
            {
                let capital =
                    |letter: &ocr::Character| letter.guess().map(|c| c.to_ascii_uppercase());
                (tile.guess, tile.rest) = (capital(first), rest.iter().map(capital).collect());
            }
        }
        Ok(tile)
    }

    /// Cells from all over the lattice.
    fn sample(&self) -> Result<Vec<(Site, CellGuess)>> {
        let cells: Vec<_> = self.lattice.cells().collect();
        // Steps of the golden ratio spread evenly, and keep to no row or column.
        let spread = |index: usize| (index as f32 * 0.618_034 + 0.5).fract() * cells.len() as f32;
        let mut sample: Vec<(Site, CellGuess)> = Vec::new();
        for index in 0..SAMPLE.min(cells.len()) {
            let Cell { row, column } = cells[(spread(index) as usize).min(cells.len() - 1)];
            let site = [row as i32, column as i32];
            sample.push((site, ocr::read_cell(self.rgb, &self.window(site), LETTERS)?));
            if sample.len() == HOPELESS
                && sample.iter().all(|cell| cell.1.content() != Content::Character)
            {
                break;
            }
        }
        Ok(sample)
    }

    /// The window's own coordinates, which run from -1/2 to 1/2. Perspective makes far ones smaller.
    fn frame(&self, [row, column]: Site) -> Affine {
        let at = |x: f32, y: f32| self.at(column as f32 + 0.5 + x, row as f32 + 0.5 + y);
        // Over three cells, so that one narrow row or column doesn't count as perspective.
        let (across, down) = (at(1.5, 0.0) - at(-1.5, 0.0), at(0.0, 1.5) - at(0.0, -1.5));
        let nearness =
            (across.perp(&down).abs().sqrt() / 3.0 / self.lattice.pitch()).clamp(0.5, 2.0);
        let [across, down] = [across, down].map(|step| step.normalize() * self.side * nearness);
        Affine::new(at(0.0, 0.0) + across * self.offset.x + down * self.offset.y, across, down)
    }

    fn window(&self, site: Site) -> Quad {
        let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
        self.frame(site).apply_to_quad(&Quad::new(corners.map(Into::into)))
    }

    /// Where the ink lies in its window, and how high it is.
    fn pose(&self, site: Site, seen: &CellGuess) -> (Vector, f32) {
        let Some(to_window) = self.frame(site).inverse() else { return (Vector::zeros(), 0.0) };
        let ink = to_window.apply_to_quad(&seen.bounds());
        (ink.center().coords, ink.corners()[3].y - ink.corners()[0].y)
    }
}

#[cfg(test)]
mod tests {
    use gamevision_core::pixels;
    use gamevision_scenes::words::{Board, Look, render};

    use super::*;

    /// The alphabet and the first row that are read from a drawn board, numbered after so many turns.
    fn read(rows: [&str; 4], lower_case: bool, quarters: usize) -> Option<(&'static str, String)> {
        let scene = render(&Board::new(&rows), &Look { lower_case, ..Look::printable() });
        let step = |node: Cell| Vector::new(node.column as f32, node.row as f32).add_scalar(-0.5);
        let corner = |node| Point::from(scene.centers[0][0]) + step(node) * scene.pitch[0];
        let lattice = Lattice::from_fn(4, 4, corner).unwrap().turned(quarters);
        let candidate = Candidate { lattice, size: 22.0 };
        let reader = TileReader::new(pixels::rgb_view(&scene.picture), &candidate).unwrap()?;
        Some((
            reader.alphabet,
            (0..4).map(|column| reader.read([0, column]).unwrap().text()).collect(),
        ))
    }

    #[test]
    fn the_sample_settles_case_and_turn_and_refuses_digits() {
        let letters = ["FARE", "KTGB", "ERDA", "YGHT"];
        assert_eq!(read(letters, false, 3), Some((UPPERCASE, "FARE".into())));
        assert_eq!(read(letters, true, 0), Some((LOWERCASE, "FARE".into())));
        assert_eq!(read(["2347", "7423", "3274", "4732"], false, 0), None);
    }
}
