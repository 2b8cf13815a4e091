//! Separates a letter from what it stands on, by seeing ink as height.
//!
//! Tiles, highlights, ruled lines and neighbours all run out to the patch's rim. A letter is a hill
//! that doesn't: what is left when everything reachable from the rim without climbing is taken away
//! (reconstruction by dilation). That needs no guess at a stroke's width or the paper's colour.

use gamevision_core::ndarray::{Array2, Axis, s};

/// Each sweep follows a path round one more pair of bends, and backgrounds have few.
const SWEEPS: usize = 2;

/// How far each pixel of `ink` rises above the highest pass that leads from it to the rim.
pub(super) fn hills(ink: &Array2<u8>) -> Array2<u8> {
    let (height, width) = ink.dim();
    let mut ground = ink.clone();
    if height > 2 && width > 2 {
        ground.slice_mut(s![1..-1, 1..-1]).fill(0);
    }
    if let (Some(ground), Some(ink)) = (ground.as_slice_mut(), ink.as_slice()) {
        for _ in 0..SWEEPS {
            let mut rows: Vec<_> = ground.chunks_mut(width).zip(ink.chunks(width)).collect();
            sweep(rows.iter_mut());
            sweep(rows.iter_mut().rev());
        }
    }
    ink - &ground
}

/// Raises the ground of each row to that of the row before, and then along the row both ways.
fn sweep<'a, 'b: 'a>(rows: impl Iterator<Item = &'a mut (&'b mut [u8], &'b [u8])>) {
    let mut before: &[u8] = &[];
    for (ground, ink) in rows {
        for ((ground, &ink), &before) in ground.iter_mut().zip(*ink).zip(before) {
            *ground = before.min(ink).max(*ground);
        }
        let raise = |beside: u8, (ground, &ink): (&mut u8, &u8)| {
            *ground = beside.min(ink).max(*ground);
            *ground
        };
        ground.iter_mut().zip(*ink).fold(0, raise);
        ground.iter_mut().zip(*ink).rev().fold(0, raise);
        before = ground;
    }
}

/// `ink` without the lines that cross it from side to side, so that a letter which touches a ruled
/// line stands free.
pub(super) fn without_rules(ink: &Array2<u8>) -> Array2<u8> {
    let lowest = |axis| ink.fold_axis(Axis(axis), u8::MAX, |&lowest, &level| level.min(lowest));
    let (columns, rows) = (lowest(0), lowest(1));
    Array2::from_shape_fn(ink.dim(), |(y, x)| ink[[y, x]] - rows[y].max(columns[x]))
}

#[cfg(test)]
mod tests {
    use gamevision_core::ndarray::array;

    use super::*;

    #[test]
    fn a_hill_is_measured_from_the_band_that_it_stands_on() {
        let ink = array![[0, 0, 0, 0, 0], [0, 0, 9, 0, 0], [4, 4, 9, 4, 4], [0, 0, 0, 0, 7]];
        let hill = array![[0, 0, 0, 0, 0], [0, 0, 5, 0, 0], [0, 0, 5, 0, 0], [0, 0, 0, 0, 0]];
        assert_eq!(hills(&ink), hill);
    }

    #[test]
    fn rules_go_and_what_touches_them_stays() {
        let ink = array![[9, 9, 9, 9], [8, 0, 9, 0], [8, 0, 9, 0], [8, 0, 0, 0]];
        let letter = array![[0, 0, 0, 0], [0, 0, 9, 0], [0, 0, 9, 0], [0, 0, 0, 0]];
        assert_eq!(without_rules(&ink), letter);
    }
}
