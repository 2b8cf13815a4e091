//! What is inside a symbol's outline.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use fastrand::Rng;
use nalgebra::{Rotation2, Vector2};
use tiny_skia::{Path, PathBuilder, Rect};

use super::outline::crossings;
use crate::chance::Draws;
use crate::paint::{Color, Position, Sheet, circle, polygon};

/// A pattern finer than this many pixels is painted as the tint to which it would blur.
const FINEST: f32 = 2.2;

/// A kind of fill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Texture {
    /// All ink.
    Solid,
    /// Parallel lines.
    Stripes,
    /// No ink.
    Open,
    /// Thinned ink.
    Tint,
    /// Dots or speckles.
    Dots,
    /// Stripes that are broken into dashes or, if those are staggered, a chequerboard.
    Dashes,
    /// Wavy lines.
    Waves,
    /// Ink that thins from one end to the other.
    Gradient,
    /// Solid, but for a hole in the middle.
    Pierced,
    /// Open, but for a spot in the middle.
    Spot,
    /// Open, but for a broad band through the middle.
    Band,
    /// Crossing lines. No network is trained on this or the following.
    Mesh,
    /// One end solid and the other open.
    Half,
    /// Smaller copies of the outline.
    Rings,
}

/// A fill.
#[derive(Clone, Copy, Debug)]
pub struct Fill {
    /// Its kind.
    pub texture: Texture,
    /// The part of the symbol that is ink.
    pub coverage: f32,
    /// How often a pattern repeats over the symbol's length.
    pub repeats: f32,
    /// A pattern's angle from straight across the symbol, in radians.
    pub angle: f32,
}

impl Fill {
    /// All ink.
    pub const SOLID: Self = Self::new(Texture::Solid, 1.0, 0.0);
    /// The printed game's stripes.
    pub const STRIPED: Self = Self::new(Texture::Stripes, 0.28, 20.0);
    /// No ink.
    pub const OPEN: Self = Self::new(Texture::Open, 0.0, 0.0);

    /// A fill that runs straight across.
    pub const fn new(texture: Texture, coverage: f32, repeats: f32) -> Self {
        Self { texture, coverage, repeats, angle: 0.0 }
    }

    /// Some programmer's stripes.
    pub(super) fn drawn_stripes(rng: &mut Rng) -> Self {
        let angle = *rng.pick(&[0.0, 0.0, 0.0, 0.0, FRAC_PI_2, FRAC_PI_4, -FRAC_PI_4]);
        let repeats = rng.scale(if angle == FRAC_PI_2 { 8.0 } else { 4.5 }..24.0);
        Self { angle, ..Self::new(Texture::Stripes, rng.within(0.15..0.6), repeats) }
    }

    /// Paints the inside of `outline`, which is `length` long around the origin.
    pub(super) fn paint(&self, sheet: &mut Sheet, outline: &[Position], length: f32, ink: Color) {
        let (map, spacing) = (sheet.transform, length / self.repeats);
        let lines = |angle, coverage| hatching(outline, length, spacing, angle, coverage);
        match self.texture {
            Texture::Open => {}
            Texture::Half => {
                let half: Vec<_> = outline.iter().map(|&[x, y]| [x, y.max(0.0)]).collect();
                sheet.fill(&polygon(&half), ink);
            }
            Texture::Rings => {
                for scale in [0.3, 0.65] {
                    let ring: Vec<_> = outline.iter().map(|at| at.map(|v| v * scale)).collect();
                    sheet.stroke(&polygon(&ring), 0.1 * self.coverage * length, ink);
                }
            }
            Texture::Stripes if spacing * map.kx.hypot(map.sy) > FINEST => {
                sheet.fill(&lines(self.angle, self.coverage), ink);
            }
            Texture::Mesh => {
                for angle in [self.angle, self.angle + FRAC_PI_2] {
                    sheet.fill(&lines(angle, 1.0 - (1.0 - self.coverage).sqrt()), ink);
                }
            }
            Texture::Dots => sheet.fill(&self.dots(outline, spacing), ink),
            Texture::Dashes | Texture::Waves => sheet.fill(&self.strokes(outline, spacing), ink),
            Texture::Gradient => {
                sheet.opacity = self.coverage / 4.0;
                for step in -4..6_i8 {
                    let level = f32::from(step) * length / 10.0;
                    let part: Vec<_> = outline.iter().map(|&[x, y]| [x, y.min(level)]).collect();
                    sheet.fill(&polygon(&part), ink);
                }
                sheet.opacity = 1.0;
            }
            Texture::Pierced => {
                let hole = outline.iter().rev().map(|at| at.map(|v| v * (1.0 - self.coverage)));
                let closed = outline.iter().chain(&outline[..1]).copied();
                let ring: Vec<_> = closed.chain(hole.clone().next_back()).chain(hole).collect();
                sheet.fill(&polygon(&ring), ink);
            }
            Texture::Spot => sheet.fill(&circle([0.0; 2], 0.25 * self.coverage * length), ink),
            Texture::Band => {
                let half = self.coverage * length / 2.0;
                let band: Vec<_> =
                    outline.iter().map(|&[x, y]| [x, y.clamp(-half, half)]).collect();
                sheet.fill(&polygon(&band), ink);
            }
            Texture::Solid | Texture::Tint | Texture::Stripes => {
                sheet.opacity = self.coverage;
                sheet.fill(&polygon(outline), ink);
                sheet.opacity = 1.0;
            }
        }
    }

    /// Rows of short pieces, which are left out or shifted by turns.
    fn strokes(&self, outline: &[Position], spacing: f32) -> Option<Path> {
        let (rows, half) = (self.repeats as i32 / 2 + 1, self.coverage * spacing / 2.0);
        let piece = if self.texture == Texture::Waves { spacing / 3.0 } else { spacing };
        let mut pieces = PathBuilder::new();
        for row in -rows..=rows {
            let y = row as f32 * spacing;
            for &[from, to] in crossings(outline, y).as_chunks().0 {
                for column in (from / piece).floor() as i32..=(to / piece).floor() as i32 {
                    let (rise, half) = match self.texture {
                        Texture::Waves => (0.35 * spacing * (column as f32).sin(), half),
                        _ if (row + column) % 2 == 0 => (0.0, 2.0 * half),
                        _ => continue,
                    };
                    let [left, right] =
                        [column, column + 1].map(|at| (at as f32 * piece).clamp(from, to));
                    let piece = Rect::from_ltrb(left, y + rise - half, right, y + rise + half);
                    piece.into_iter().for_each(|piece| pieces.push_rect(piece));
                }
            }
        }
        pieces.finish()
    }

    /// Dots in staggered rows. An `angle` scatters them into speckles.
    fn dots(&self, outline: &[Position], spacing: f32) -> Option<Path> {
        let (radius, mut dots) = (spacing * (self.coverage / PI).sqrt(), PathBuilder::new());
        let (rng, rows) = (&mut Rng::with_seed(0), self.repeats as i32 / 2);
        for row in -rows..=rows {
            let (y, shift) = (row as f32 * spacing, row as f32 / 2.0);
            for &[from, to] in crossings(outline, y).as_chunks().0 {
                let [first, last] =
                    [(from / spacing - shift).ceil(), (to / spacing - shift).floor()];
                for column in first as i32..=last as i32 {
                    let [right, down] = [(); 2].map(|()| rng.around(self.angle * spacing));
                    dots.push_circle((column as f32 + shift) * spacing + right, y + down, radius);
                }
            }
        }
        dots.finish()
    }
}

/// Stripes, each in two strips that are cut where their middles cross the outline.
fn hatching(
    outline: &[Position],
    length: f32,
    spacing: f32,
    angle: f32,
    coverage: f32,
) -> Option<Path> {
    let turned = |angle: f32, at: Position| (Rotation2::new(angle) * Vector2::from(at)).into();
    let level: Vec<Position> = outline.iter().map(|&at| turned(-angle, at)).collect();
    let (reach, half) = ((length / spacing) as i32, coverage * spacing / 4.0);
    let middles = (-reach..reach).map(|index| (index as f32 + 0.3) * spacing);
    let mut stripes = PathBuilder::new();
    for y in middles.flat_map(|y| [y - half, y + half]) {
        for &[from, to] in crossings(&level, y).as_chunks().0 {
            let corners = [[from, y - half], [to, y - half], [to, y + half], [from, y + half]];
            stripes.push_path(&polygon(&corners.map(|at| turned(angle, at)))?);
        }
    }
    stripes.finish()
}
