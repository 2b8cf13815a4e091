//! Boards of Queens: as many regions as rows, for one queen in each row, column and region, no two of
//! which touch.
//!
//! ```
//! use gamevision_scenes::queens::{Look, board};
//!
//! assert_eq!(board(Look::Walls, 7, 40.0, 1).groups.iter().max(), Some(&6));
//! ```

use fastrand::Rng;

use crate::chance::Draws;
use crate::fonts::Face;
use crate::paint::{centered, mix};
use crate::tiled::{Board, rule};

/// How regions are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// Pale colours, thin lines and thick walls.
    Pastel,
    /// Strong colours and thin lines.
    Colors,
    /// Thick walls and thin lines, in black on white.
    Walls,
    /// Rounded tiles in colours, with gaps between them.
    Tiles,
    /// Light walls on a dark ground, with faint lines or none.
    Night,
}

impl Look {
    /// Those that the finding of regions was tuned on.
    pub const TUNED: [Self; 3] = [Self::Pastel, Self::Colors, Self::Walls];
    /// Those that it was not.
    pub const LEFT_OUT: [Self; 2] = [Self::Tiles, Self::Night];

    /// Whether each region has a colour of its own.
    pub fn has_colors(self) -> bool {
        matches!(self, Self::Pastel | Self::Colors | Self::Tiles)
    }

    /// Whether regions have walls.
    pub fn has_walls(self) -> bool {
        matches!(self, Self::Pastel | Self::Walls | Self::Night)
    }
}

/// A board that has a solution, with `side` cells of `pitch` pixels each way. It may be part played.
///
/// # Panics
/// When `side` is under 4.
pub fn board(look: Look, side: usize, pitch: f32, seed: u64) -> Board {
    let rng = &mut Rng::with_seed(seed);
    let groups = regions(side, rng);
    let (paper, ink) = match look {
        Look::Night => {
            (rng.color(0.0..360.0, 0.0..0.6, 0.05..0.25), rng.color(0.0..360.0, 0.0..0.5, 0.7..1.0))
        }
        _ => (rng.color(0.0..360.0, 0.0..0.06, 0.92..1.0), [rng.u8(..50); 3]),
    };
    let (saturation, value) =
        if look == Look::Pastel { (0.25..0.5, 0.8..1.0) } else { (0.5..0.9, 0.5..1.0) };
    let hues = (0..side).map(|at| 360.0 * at as f32 / side as f32);
    let mut colors: Vec<_> =
        hues.map(|hue| rng.color(hue..hue + 5.0, saturation.clone(), value.clone())).collect();
    rng.shuffle(&mut colors);
    let (mut sheet, played) =
        (Board::sheet(side, side, pitch, paper), rng.sometimes(0.6, 0.1..0.6));
    let (size, radius) =
        if look == Look::Tiles { (rng.within(0.84..0.95), 0.15) } else { (1.02, 0.0) };
    for (index, &region) in groups.iter().enumerate() {
        let middle = [index % side, index / side].map(|at| at as f32 + 0.5);
        if look.has_colors() {
            sheet.fill(&centered(middle, [size; 2], radius), colors[region]);
        }
        if rng.chance(played) {
            let (sign, height) = if rng.chance(0.15) { ("♛", 0.55) } else { ("×", 0.35) };
            sheet.text(sign, Face::Sans, middle, height, ink);
        }
    }
    let (thin, strength) = match look {
        Look::Night => (rng.within(0.015..0.035), rng.sometimes(0.7, 0.1..0.4)),
        _ => (rng.within(0.015..0.035), rng.within(0.5..1.0)),
    };
    if look != Look::Tiles {
        rule(&mut sheet, side, side, (thin, mix(paper, ink, strength)), |_, _| true);
    }
    if look.has_walls() {
        rule(&mut sheet, side, side, (thin * rng.within(2.0..4.0), ink), |a, b| {
            groups[a] != groups[b]
        });
    }
    Board { picture: sheet.into_picture(), rows: side, columns: side, pitch, groups }
}

/// Regions that grow at random from the queens of one solution.
fn regions(side: usize, rng: &mut Rng) -> Vec<usize> {
    assert!(side >= 4, "queens would touch");
    let mut queens = Vec::from_iter(0..side);
    while queens.array_windows().any(|&[a, b]| a.abs_diff(b) == 1) {
        rng.shuffle(&mut queens);
    }
    let mut regions = vec![None; side * side];
    queens.iter().enumerate().for_each(|(row, column)| regions[row * side + column] = Some(row));
    while regions.contains(&None) {
        let (mut from, along, across) = ([0; 2], rng.usize(..side - 1), rng.usize(..side));
        let (start, step) =
            if rng.bool() { (across * side + along, 1) } else { (along * side + across, side) };
        from[usize::from(rng.bool())] = step;
        regions[start + from[0]] = regions[start + from[0]].or(regions[start + from[1]]);
    }
    regions.into_iter().flatten().collect()
}
