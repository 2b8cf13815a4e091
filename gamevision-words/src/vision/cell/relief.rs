//! Separates a letter from what it stands on, by seeing ink as height.
//!
//! Tiles, highlights, ruled lines and neighbours all run out to the patch's rim. A letter is a hill
//! that doesn't: what is left when everything reachable from the rim without climbing is taken away
//! (reconstruction by dilation). That needs no guess at a stroke's width or the paper's colour.

use std::array::from_fn;

use gamevision_core::geometry::Rect;
use gamevision_core::ndarray::Array2;
use gamevision_core::pixels;

/// Each round follows a path round one more pair of bends, and backgrounds have few.
const ROUNDS: usize = 2;
/// Rows are handled this many pixels at a time.
const BLOCK: usize = 16;

/// How far each pixel of `ink` rises above the highest pass that leads from it to the rim.
pub(super) fn hills(ink: &Array2<u8>) -> Array2<u8> {
    let mut ground = ink.clone();
    let inner = rows_of(&mut ground).take(ink.nrows().saturating_sub(1)).skip(1);
    inner
        .filter_map(|row| row.get_mut(1..ink.ncols().saturating_sub(1)))
        .for_each(|row| row.fill(0));
    let (upright, mut ground) = (Plane::new(ink), Plane::new(&ground));
    let turned = upright.transposed();
    for _ in 0..ROUNDS {
        ground = ground.spread(&upright).transposed().spread(&turned).transposed();
    }
    let mut hills = ink.clone();
    for (hills, ground) in rows_of(&mut hills).zip(ground.rows()) {
        hills.iter_mut().zip(ground).for_each(|(hill, ground)| *hill -= ground);
    }
    hills
}

fn rows_of(pixels: &mut Array2<u8>) -> impl Iterator<Item = &mut [u8]> {
    pixels.rows_mut().into_iter().filter_map(|row| row.into_slice())
}

/// Pixels, padded with zeros to whole blocks. Ground spreads only up and down a plane, where whole
/// blocks move at once, and the plane is transposed for the other direction.
struct Plane {
    blocks: Vec<[u8; BLOCK]>,
    /// Blocks in a row.
    across: usize,
}

impl Plane {
    fn new(pixels: &Array2<u8>) -> Self {
        let across = pixels.ncols().div_ceil(BLOCK).max(1);
        let mut blocks = vec![[0; BLOCK]; across * pixels.nrows().max(1).next_multiple_of(BLOCK)];
        for (target, row) in blocks.chunks_mut(across).zip(pixels.rows()) {
            let row = row.to_slice().unwrap_or_default();
            target.as_flattened_mut()[..row.len()].copy_from_slice(row);
        }
        Self { blocks, across }
    }

    fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.blocks.chunks(self.across).map(|row| row.as_flattened())
    }

    /// Raises each pixel to the one above it and then to the one below, but never above `ink`.
    fn spread(mut self, ink: &Self) -> Self {
        let width = self.across * BLOCK;
        let rows = self.blocks.as_flattened_mut().chunks_exact_mut(width);
        let mut rows: Vec<_> = rows.zip(ink.blocks.as_flattened().chunks_exact(width)).collect();
        for _ in ["down", "up"] {
            let mut before: &[u8] = &[];
            for (ground, ink) in &mut rows {
                raise(ground, before, ink);
                before = ground;
            }
            rows.reverse();
        }
        self
    }

    fn transposed(&self) -> Self {
        let down = self.blocks.len() / self.across / BLOCK;
        let mut blocks = vec![[0; BLOCK]; self.blocks.len()];
        for (y, x) in (0..down).flat_map(|y| (0..self.across).map(move |x| (y, x))) {
            let square = from_fn(|row| self.blocks[(y * BLOCK + row) * self.across + x]);
            let square = (0..BLOCK.ilog2()).fold(square, |square, _| riffled(&square));
            for (row, block) in square.into_iter().enumerate() {
                blocks[(x * BLOCK + row) * down + y] = block;
            }
        }
        Self { blocks, across: down }
    }
}

fn raise(ground: &mut [u8], beside: &[u8], ink: &[u8]) {
    for ((ground, &beside), &ink) in ground.iter_mut().zip(beside).zip(ink) {
        *ground = beside.min(ink).max(*ground);
    }
}

/// Interleaves a square's two halves, as cards are shuffled. Four such shuffles transpose it.
fn riffled(square: &[[u8; BLOCK]; BLOCK]) -> [[u8; BLOCK]; BLOCK] {
    let mut shuffled = [[0; BLOCK]; BLOCK];
    let (first, second) = square.as_flattened().split_at(BLOCK * BLOCK / 2);
    let (pairs, _) = shuffled.as_flattened_mut().as_chunks_mut();
    for (pair, (&a, &b)) in pairs.iter_mut().zip(first.iter().zip(second)) {
        *pair = [a, b];
    }
    shuffled
}

/// `ink` without the lines that cross it from side to side, so that a letter which touches a ruled
/// line stands free.
pub(super) fn without_rules(ink: &Array2<u8>) -> Array2<u8> {
    let mut rest = ink.clone();
    let mut columns = vec![u8::MAX; ink.ncols()];
    for levels in rows_of(&mut rest) {
        columns.iter_mut().zip(&*levels).for_each(|(lowest, &level)| *lowest = level.min(*lowest));
    }
    for levels in rows_of(&mut rest) {
        let row = levels.iter().copied().fold(u8::MAX, u8::min);
        levels.iter_mut().zip(&columns).for_each(|(level, &column)| *level -= row.max(column));
    }
    rest
}

/// `ink` within `area`, on paper as pale as the palest there.
pub(super) fn fenced(ink: &Array2<u8>, area: Rect) -> Array2<u8> {
    let inside = pixels::crop(ink.view(), area);
    let mut fenced = Array2::from_elem(ink.dim(), inside.iter().copied().min().unwrap_or(0));
    pixels::crop(fenced.view_mut(), area).assign(&inside);
    fenced
}

#[cfg(test)]
mod tests {
    use gamevision_core::ndarray::{array, s};

    use super::*;

    #[test]
    fn a_hill_is_measured_from_the_band_that_it_stands_on() {
        let ink = array![[0, 0, 0, 0, 0], [0, 0, 9, 0, 0], [4, 4, 9, 4, 4], [0, 0, 0, 0, 7]];
        let hill = array![[0, 0, 0, 0, 0], [0, 0, 5, 0, 0], [0, 0, 5, 0, 0], [0, 0, 0, 0, 0]];
        assert_eq!(hills(&ink), hill);
    }

    #[test]
    fn a_band_is_ground_from_whichever_side_it_comes() {
        for band in [s![20..24, ..30], s![20..24, 9..], s![..30, 18..22], s![9.., 18..22]] {
            let mut ink = Array2::zeros((37, 51));
            ink.slice_mut(band).fill(90);
            ink[[21, 19]] = 200;
            assert_eq!(hills(&ink), ink.mapv(|level: u8| if level == 200 { 110 } else { 0 }));
        }
    }

    #[test]
    fn rules_go_and_what_touches_them_stays() {
        let ink = array![[9, 9, 9, 9], [8, 0, 9, 0], [8, 0, 9, 0], [8, 0, 0, 0]];
        let letter = array![[0, 0, 0, 0], [0, 0, 9, 0], [0, 0, 9, 0], [0, 0, 0, 0]];
        assert_eq!(without_rules(&ink), letter);
    }
}
