//! Reads the cells of a lattice with core's cell reader.
//!
//! A sample of cells says whether there are letters at all, which way up, in which alphabet, and how
//! large. Every cell is then seen through a window that suits those letters.

use gamevision_core::Cell;
use gamevision_core::geometry::{Affine, Vector};
use gamevision_core::grid::Lattice;
use gamevision_core::ndarray::ArrayView3;
use gamevision_core::ocr::{self, Content, Glyph, Guess, LETTERS};
use gamevision_core::statistics::median;

use super::alphabet::{Alphabet, Script};
use super::locate::Candidate;
use super::several;
use super::sight::Sight;
use super::tile::Tile;
use super::verdict::{TEXT_CELLS, TEXT_SCATTER};
use super::window::{self, Site, Windows};
use crate::Result;

/// How many cells are sampled, and after how many without a letter the rest are skipped.
const SAMPLE: usize = 12;
const HOPELESS: usize = 5;
/// With more of the sample blank or out of place, close letters are prose.
const MOST_STRAYS: usize = 1;
/// A letter is read in a square of so many times its height. In the sample, where the height is
/// not yet known, it is the cell, but at most so many times the size of a blob.
const WINDOW: f32 = 2.0;
const WIDEST_WINDOW: f32 = 3.0;
/// Boards of up to this many cells may be games of tiles or dice, with several letters on one.
pub(super) const GAME_CELLS: usize = 49;
/// From this expected error rate, the sample is read in a mirror too.
const LEGIBLE: f32 = 0.02;
/// The picture is mirrored if that gives so many times fewer errors.
const PLAINER: f32 = 8.0;
/// Dice were shaken if two of the sample are less likely than this to be upright.
const TURNED: f32 = 0.05;
/// A window that is so many times as wide holds a tile of three letters.
const WIDER: f32 = 1.4;

/// Reads the cells on and around one lattice.
pub(super) struct TileReader<'a> {
    rgb: ArrayView3<'a, u8>,
    /// With the letters upright, unless each lies its own way.
    pub(super) windows: Windows,
    pub(super) is_shaken: bool,
    alphabet: Alphabet,
}

impl<'a> TileReader<'a> {
    /// The reader for a candidate, if about half of its sample are letters, and no scrap of prose.
    pub(super) fn new(rgb: ArrayView3<'a, u8>, candidate: &Candidate) -> Result<Option<Self>> {
        let lattice = candidate.lattice.clone();
        let [a, b, _, d] = lattice.outline().corners();
        let longer =
            ((b - a).norm() / lattice.columns() as f32).max((d - a).norm() / lattice.rows() as f32);
        let side = longer.min(WIDEST_WINDOW * candidate.size);
        let windows = Windows { lattice, side, offset: Vector::zeros() };
        let alphabet = Alphabet::new(Script::Latin, false);
        let mut reader = Self { rgb, windows, is_shaken: false, alphabet };
        let sample = reader.unmirrored_sample()?;
        if sample.is_empty() {
            return Ok(None);
        }
        reader.alphabet =
            Alphabet::of(&sample.iter().map(|cell| cell.1.best()).collect::<Vec<_>>());
        if reader.alphabet.script == Script::Digits {
            return Ok(None);
        }
        let pose = |(frame, sight): &(Affine, Sight)| window::pose(frame, &sight.best().bounds());
        let poses: Vec<_> = sample.iter().map(pose).collect();
        let usual = |part: fn(&(Vector, f32)) -> f32| median(poses.iter().map(part)).unwrap_or(0.0);
        let (offset, height) = (Vector::new(usual(|p| p.0.x), usual(|p| p.0.y)), usual(|p| p.1));
        // Letters as close as in words are a grid only if they are many, and all in their places.
        let crowded: f32 = sample.iter().map(|cell| cell.1.best().crowding()).sum();
        let strays =
            poses.iter().filter(|pose| (pose.0.x - offset.x).abs() > 2.0 * TEXT_SCATTER * height);
        let is_a_block = candidate.lattice.cells().count() >= TEXT_CELLS
            && SAMPLE - sample.len() + strays.count() <= MOST_STRAYS;
        if 3.0 * crowded > sample.len() as f32 && !is_a_block {
            return Ok(None);
        }
        reader.windows.side *= WINDOW * height;
        reader.windows.offset = offset / (WINDOW * height);
        if !reader.is_shaken {
            (0..2).try_for_each(|axis| reader.fill_in(axis))?;
        }
        Ok(Some(reader))
    }

    pub(super) fn read(&self, site: Site) -> Result<Tile> {
        let place = site.map(|at| at as f32);
        let (mut tile, frame) = (self.read_at(place)?, self.windows.frame(place));
        // The sides of dice and their tray pass for ink.
        if self.is_shaken {
            return Ok(tile);
        }
        let mut is_cut = window::is_ink_cut(self.rgb, &frame);
        if tile.belonging(true) < 0.5 {
            for side in self.windows.sides_at(site) {
                is_cut |= window::is_ink_covered(self.rgb, &frame, side)?;
            }
        }
        tile.remnant = tile.remnant.max(f32::from(is_cut));
        Ok(tile)
    }

    fn read_at(&self, place: [f32; 2]) -> Result<Tile> {
        let (frame, letters) = (self.windows.frame(place), self.alphabet.letters());
        let sight = Sight::new(self.rgb, &frame, self.is_shaken, letters)?;
        let is_game = self.windows.lattice.cells().count() <= GAME_CELLS;
        // Three letters overflow the window, and the middle one then seems to stand in a word.
        let wider = window::outline(&frame, 0).scaled(WIDER);
        let is_hemmed_in = is_game && !self.is_shaken && sight.best().crowding() > 0.5;
        let whole = is_hemmed_in.then(|| ocr::read_cell(self.rgb, &wider, letters)).transpose()?;
        let seen = whole
            .as_ref()
            .filter(|whole| whole.content() == Content::Several)
            .unwrap_or(sight.best());
        let (offset, height) = window::pose(&frame, &seen.bounds());
        let mut tile = Tile {
            blank: seen.probability(Content::Blank),
            covered: seen.probability(Content::Covered),
            remnant: seen.remnant(),
            crowding: seen.crowding(),
            offset: offset * WINDOW,
            height: height * WINDOW,
            ..Tile::new(Guess::new([], 1.0))
        };
        if tile.is_blank() {
            return Ok(tile);
        }
        tile.glyph = Glyph::from_ink(seen.ink(self.rgb)?.view());
        let pitch = self.windows.lattice.pitch();
        if is_game
            && let Some((first, rest)) =
                several::read(self.rgb, seen, pitch, self.alphabet.plain())?.split_first()
        {
            (tile.guess, tile.rest, tile.blot_odds) = (first.clone(), rest.to_vec(), 1.0);
        } else {
            (tile.guess, tile.sight) = (sight.among(letters), Some(sight));
        }
        Ok(tile)
    }

    /// The upright sample, of the lattice's mirror image if that is plainly the more legible.
    fn unmirrored_sample(&mut self) -> Result<Vec<(Affine, Sight)>> {
        let (as_found, sample) = (self.windows.clone(), self.upright_sample()?);
        let own = error_rate(&sample);
        if sample.is_empty() || own < LEGIBLE {
            return Ok(sample);
        }
        let (rows, columns) = (as_found.lattice.rows(), as_found.lattice.columns());
        let corner =
            |node: Cell| as_found.lattice.at((columns - node.column) as f32, node.row as f32);
        let windows = Windows { lattice: Lattice::from_fn(rows, columns, corner)?, ..as_found };
        let mut mirror =
            Self { rgb: self.rgb, windows, is_shaken: false, alphabet: self.alphabet.clone() };
        let mirrored = mirror.upright_sample()?;
        if PLAINER * error_rate(&mirrored) > own {
            return Ok(sample);
        }
        *self = mirror;
        Ok(mirrored)
    }

    /// Turns the lattice, or finds that its dice were shaken, and gives the sample's characters then.
    /// There are none if they are too few.
    fn upright_sample(&mut self) -> Result<Vec<(Affine, Sight)>> {
        let (mut sample, as_found) = (self.sample()?, self.windows.lattice.clone());
        let looks: Vec<_> = sample.iter().map(|cell| cell.1.best().clone()).collect();
        let quarters = ocr::quarter_turns(&looks);
        if quarters > 0 && !sample.is_empty() {
            self.windows.lattice = as_found.turned(quarters);
            sample = self.sample()?;
        }
        let turned = sample.iter().filter(|cell| cell.1.best().upright_after(0) < TURNED).count();
        if turned >= 2 && as_found.cells().count() <= GAME_CELLS {
            (self.windows.lattice, self.is_shaken) = (as_found, true);
            sample = self.sample()?;
        }
        Ok(sample)
    }

    /// The characters among cells from all over the lattice, or none if they are too few.
    fn sample(&self) -> Result<Vec<(Affine, Sight)>> {
        let mut sample = Vec::new();
        let places: Vec<_> = self.spread().take(SAMPLE).collect();
        for (index, &place) in places.iter().enumerate() {
            if index == HOPELESS && sample.is_empty() {
                break;
            }
            let frame = self.windows.frame(place);
            let sight = Sight::new(self.rgb, &frame, self.is_shaken, LETTERS)?;
            sample.extend((sight.best().content() == Content::Character).then_some((frame, sight)));
        }
        Ok(if 5 * sample.len() < 2 * places.len() { Vec::new() } else { sample })
    }

    /// As many places as there are cells, in steps of the golden ratio: those spread evenly, and keep
    /// to no row or column.
    fn spread(&self) -> impl Iterator<Item = [f32; 2]> + use<> {
        let columns = self.windows.lattice.columns();
        let cells = self.windows.lattice.rows() * columns;
        (0..cells).map(move |step| {
            let cell =
                (((step as f32 * 0.618_034 + 0.5).fract() * cells as f32) as usize).min(cells - 1);
            [(cell / columns) as f32, (cell % columns) as f32]
        })
    }

    /// Adds the rows (axis 0) or columns that stand between the lattice's. Where letters are too small
    /// for their blobs to be found, some lines may be found and others not.
    fn fill_in(&mut self, axis: usize) -> Result<()> {
        let lattice = self.windows.lattice.clone();
        let mut size = [lattice.rows(), lattice.columns()];
        let step = if axis == 0 { lattice.at(0.0, 1.0) } else { lattice.at(1.0, 0.0) };
        let room = (step - lattice.at(0.0, 0.0)).norm() * WINDOW / self.windows.side;
        for parts in (2..=room.min(4.0) as usize).rev() {
            let mut holds_letters = (size[axis] - 1) * parts < Lattice::MAX_SIDE;
            for mut place in self.spread().take(HOPELESS) {
                place[axis] = place[axis].min(size[axis] as f32 - 2.0) + 1.0 / parts as f32;
                holds_letters = holds_letters && self.read_at(place)?.belonging(false) > 0.5;
            }
            if holds_letters {
                size[axis] = (size[axis] - 1) * parts + 1;
                let corner = |node: Cell| {
                    let mut place = [node.row as f32, node.column as f32];
                    place[axis] = 0.5 + (place[axis] - 0.5) / parts as f32;
                    lattice.at(place[1], place[0])
                };
                let finer = Lattice::from_fn(size[0], size[1], corner)?;
                self.windows.lattice = finer;
                break;
            }
        }
        Ok(())
    }
}

/// The part of a sample that is expected to be misread.
fn error_rate(sample: &[(Affine, Sight)]) -> f32 {
    let alphabet = Alphabet::of(&sample.iter().map(|cell| cell.1.best()).collect::<Vec<_>>());
    let letters = sample.iter().map(|cell| cell.1.among(alphabet.letters()).confidence());
    let is_known = alphabet.script != Script::Other;
    1.0 - f32::from(is_known) * letters.sum::<f32>() / sample.len().max(1) as f32
}

#[cfg(test)]
mod tests {
    use gamevision_core::geometry::Point;
    use gamevision_core::pixels;
    use gamevision_scenes::words::{Board, Look, render};

    use super::*;

    const ROWS: [&str; 7] = ["FARE", "KTGB", "ERDA", "YGHT", "BMAQ", "DNEF", "RHTA"];

    /// The alphabet, the number of rows and the first row that are read from a drawn board. Its lattice
    /// has one row in `every`, and is numbered after so many turns.
    fn read(
        rows: [&str; 7],
        lower_case: bool,
        every: usize,
        quarters: usize,
    ) -> Option<(Alphabet, usize, String)> {
        let scene = render(&Board::new(&rows), &Look { lower_case, ..Look::printable() });
        let step = |node: Cell| {
            Vector::new(node.column as f32 - 0.5, (node.row as f32 - 0.5) * every as f32)
        };
        let corner = |node| Point::from(scene.centers[0][0]) + step(node) * scene.pitch[0];
        let lattice = Lattice::from_fn(6 / every + 1, 4, corner).unwrap().turned(quarters);
        let candidate = Candidate { lattice, size: 22.0 };
        let reader = TileReader::new(pixels::rgb_view(&scene.picture), &candidate).unwrap()?;
        let first = (0..4).map(|column| reader.read([0, column]).unwrap().text()).collect();
        Some((reader.alphabet, reader.windows.lattice.rows(), first))
    }

    #[test]
    fn the_sample_settles_case_and_turn_and_refuses_digits() {
        let latin =
            |is_lower_case| Some((Alphabet::new(Script::Latin, is_lower_case), 7, "FARE".into()));
        assert_eq!(read(ROWS, false, 1, 3), latin(false));
        assert_eq!(read(ROWS, true, 1, 0), latin(true));
        assert_eq!(read(["2347"; 7], false, 1, 0), None);
    }

    #[test]
    fn rows_between_those_of_the_lattice_are_filled_in() {
        for every in [2, 3] {
            assert_eq!(read(ROWS, false, every, 0).map(|read| read.1), Some(7));
        }
    }
}
