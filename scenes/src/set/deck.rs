//! A deck's artwork: three outlines, three inks and the way stripes are drawn.
//!
//! Lengths are in card lengths. An outline reaches from -1 to 1 both across and along its symbol.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use fastrand::Rng;
use nalgebra::{Rotation2, Vector2};
use tiny_skia::{Path, PathBuilder};

use super::view::Pose;
use super::{Card, Placed};
use crate::chance::Draws;
use crate::paint::{Color, Position, Sheet, polygon, polyline};

/// Half of a printed squiggle, from tip to tip. The other half is this one turned around.
const SQUIGGLE: [Position; 7] = [
    [-0.95, -0.86],
    [-0.45, -1.0],
    [0.4, -0.85],
    [0.85, -0.45],
    [0.7, -0.05],
    [0.44, 0.28],
    [0.58, 0.58],
];

/// Stripes closer than this many pixels are painted as the tint to which they would blur.
const FINEST_STRIPES: f32 = 2.2;

/// A deck's artwork. The default is like the printed game's.
#[derive(Clone, Debug)]
pub struct Deck {
    /// The cards' colour.
    pub paper: Color,
    /// Red, green and purple.
    pub inks: [Color; 3],
    /// A card's shorter side.
    pub card_width: f32,
    /// The colour and width of the line around a card.
    pub border: (Color, f32),
    /// A symbol's width and length.
    pub symbol: [f32; 2],
    /// From one symbol to the next, in symbol widths.
    pub pitch: f32,
    /// The width of a symbol's outline.
    pub line: f32,
    /// Diamond, oval and squiggle.
    pub outlines: [Vec<Position>; 3],
    /// How many stripes fit into a symbol's length.
    pub stripes: f32,
    /// The part of a striped symbol that is ink.
    pub coverage: f32,
    /// The stripes' angle from straight across a symbol, in radians.
    pub stripe_angle: f32,
    /// The opacity of a shadow under each symbol's outline.
    pub relief: f32,
    /// The part of the cards that bear a scribble or a stain.
    pub wear: f32,
}

/// Where a symbol is in a picture.
#[derive(Clone, Debug)]
pub struct Symbol {
    /// Its middle.
    pub center: Position,
    /// From its middle to its side, towards the next symbol.
    pub across: [f32; 2],
    /// From its middle to its end.
    pub along: [f32; 2],
}

impl Default for Deck {
    fn default() -> Self {
        Self {
            paper: [250, 249, 245],
            inks: [[226, 36, 44], [16, 156, 76], [94, 44, 146]],
            card_width: 0.65,
            border: ([190, 186, 180], 0.004),
            symbol: [0.2, 0.43],
            pitch: 1.35,
            line: 0.012,
            outlines: [diamond(), oval(0.47), smooth(&SQUIGGLE)],
            stripes: 20.0,
            coverage: 0.28,
            stripe_angle: 0.0,
            relief: 0.0,
            wear: 0.0,
        }
    }
}

impl Deck {
    /// Some edition of the printed game, as some camera renders its inks.
    pub(super) fn printed(rng: &mut Rng) -> Self {
        let mut squiggle = SQUIGGLE.map(|[x, y]| [x + rng.around(0.14), y + rng.around(0.06)]);
        let plumpness = rng.within(-0.05..0.2);
        squiggle[4..].iter_mut().for_each(|[x, _]| *x += plumpness);
        let mirror = if rng.bool() { 1.0 } else { -1.0 };
        let (width, length) = (rng.within(0.17..0.225), rng.within(0.38..0.48));
        Self {
            paper: rng.color(0.0..360.0, 0.0..0.04, 0.92..1.0),
            inks: [
                rng.color(-18.0..18.0, 0.7..1.0, 0.6..1.0),
                rng.color(110.0..168.0, 0.65..1.0, 0.35..0.85),
                rng.color(240.0..302.0, 0.5..0.9, 0.22..0.72),
            ],
            border: (rng.color(0.0..60.0, 0.0..0.2, 0.3..0.9), rng.within(0.001..0.008)),
            symbol: [width, length],
            pitch: rng.within(1.17..1.5).min((0.44 - width / 2.0) / width),
            line: rng.within(0.005..0.018),
            outlines: [
                diamond(),
                oval(rng.within(0.38..0.58)),
                smooth(&squiggle.map(|[x, y]| [mirror * x, y])),
            ],
            stripes: rng.within(13.0..32.0),
            coverage: rng.within(0.1..0.42),
            wear: rng.sometimes(0.15, 0.1..0.6),
            ..Self::default()
        }
    }

    /// Some programmer's idea of the game.
    pub(super) fn drawn(rng: &mut Rng) -> Self {
        let mut deck = Self::printed(rng);
        deck.inks = [
            rng.color(-25.0..30.0, 0.6..1.0, 0.7..1.0),
            rng.color(90.0..165.0, 0.55..1.0, 0.4..0.95),
            rng.color(215.0..305.0, 0.5..1.0, 0.4..1.0),
        ];
        let width = rng.within(0.13..0.24);
        deck.symbol = [width, (width * rng.within(1.6..2.8)).min(0.5)];
        deck.pitch = rng.within(1.2..1.8).min((0.45 - width / 2.0) / width);
        deck.line = (width * rng.within(0.04..0.22)).min(0.6 * width * (deck.pitch - 1.0));
        deck.border = (rng.color(0.0..360.0, 0.0..0.3, 0.0..0.85), rng.within(0.003..0.02));
        deck.outlines[1] = oval(rng.within(0.25..1.2).min(1.0));
        if rng.bool() {
            deck.outlines[2] = wave(rng.within(0.25..0.6), rng.within(0.8..1.3), rng.bool());
        }
        deck.stripe_angle = [0.0, 0.0, 0.0, FRAC_PI_2, FRAC_PI_4, -FRAC_PI_4][rng.usize(..6)];
        let fewest = if deck.stripe_angle == FRAC_PI_2 { 10.0 } else { 6.0 };
        deck.stripes = if rng.chance(0.15) { 200.0 } else { rng.within(fewest..22.0) };
        deck.coverage = rng.within(0.2..0.55);
        deck.wear = 0.0;
        deck.relief = rng.sometimes(0.2, 0.1..0.4);
        deck
    }

    pub(super) fn paint(
        &self,
        sheet: &mut Sheet,
        card: &Card,
        pose: &Pose,
        rng: &mut Rng,
    ) -> Placed {
        let (radius, half) = (0.045, self.card_width / 2.0);
        let edge = rounded([0.5, half], [radius; 2]).into_iter().map(|point| pose.at(point));
        let edge = polygon(&edge.collect::<Vec<_>>());
        let scale = pose.near(0.0).get_scale();
        sheet.fill(&edge, self.paper);
        sheet.stroke(&edge, self.border.1 * scale.0.max(scale.1), self.border.0);
        let offset = |index| index as f32 - (card.count - 1) as f32 / 2.0;
        let symbol = |index| {
            sheet.transform = pose.near(offset(index) * self.pitch * self.symbol[0]);
            self.paint_symbol(sheet, card)
        };
        let symbols = (0..card.count).map(symbol).collect();
        sheet.transform = Default::default();
        if rng.chance(self.wear) {
            let middle = [rng.around(0.35), rng.around(0.2)];
            let scribble = [(); 5].map(|()| pose.at(middle.map(|at| at + rng.around(0.14))));
            let (width, color) =
                (rng.within(0.005..0.04), rng.color(0.0..360.0, 0.0..0.8, 0.3..1.0));
            sheet.opacity = rng.within(0.1..0.5);
            sheet.stroke(&polyline(&scribble), width * scale.0, color);
            sheet.opacity = 1.0;
        }
        Placed { center: pose.at([0.0; 2]), corners: pose.corners(self.card_width), symbols }
    }

    fn paint_symbol(&self, sheet: &mut Sheet, card: &Card) -> Symbol {
        // `tiny-skia` flattens strokes to a fixed tolerance, too coarse for lengths below one.
        const ZOOM: f32 = 200.0;
        let map = sheet.transform.pre_scale(1.0 / ZOOM, 1.0 / ZOOM);
        let [width, length] = self.symbol.map(|side| ZOOM * side / 2.0);
        let outline: Vec<Position> =
            self.outlines[card.shape].iter().map(|[x, y]| [x * width, y * length]).collect();
        let (path, ink, line) = (polygon(&outline), self.inks[card.color], ZOOM * self.line);
        if self.relief > 0.0 {
            (sheet.transform, sheet.opacity) = (map.pre_translate(2.0, 2.0), self.relief);
            sheet.stroke(&path, line + 1.0, [0; 3]);
        }
        (sheet.transform, sheet.opacity) = (map, 1.0);
        let spacing = 2.0 * length / self.stripes;
        match card.shading {
            0 => sheet.fill(&path, ink),
            1 if spacing * map.kx.hypot(map.sy) < FINEST_STRIPES => {
                sheet.opacity = self.coverage;
                sheet.fill(&path, ink);
            }
            1 => sheet.fill(&self.hatching(&outline, spacing), ink),
            _ => {}
        }
        sheet.opacity = 1.0;
        sheet.stroke(&path, line, ink);
        Symbol {
            center: [map.tx, map.ty],
            across: [map.sx * width, map.ky * width],
            along: [map.kx * length, map.sy * length],
        }
    }

    /// Stripes, each cut where its middle crosses the outline.
    fn hatching(&self, outline: &[Position], spacing: f32) -> Option<Path> {
        let turn = Rotation2::new(self.stripe_angle);
        let level: Vec<_> = outline.iter().map(|&at| turn.inverse() * Vector2::from(at)).collect();
        let (reach, half) = (self.stripes as i32, self.coverage * spacing / 2.0);
        let mut stripes = PathBuilder::new();
        for y in (-reach..reach).map(|index| (index as f32 + 0.3) * spacing) {
            let edges = level.iter().zip(level.iter().cycle().skip(1));
            let mut crossings: Vec<f32> = edges
                .filter(|(a, b)| (a.y < y) != (b.y < y))
                .map(|(a, b)| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y))
                .collect();
            crossings.sort_by(f32::total_cmp);
            for &[from, to] in crossings.as_chunks().0 {
                let corners = [[from, y - half], [to, y - half], [to, y + half], [from, y + half]];
                stripes.push_path(&polygon(&corners.map(|at| (turn * Vector2::from(at)).into()))?);
            }
        }
        stripes.finish()
    }
}

fn diamond() -> Vec<Position> {
    vec![[0.0, -1.05], [1.05, 0.0], [0.0, 1.05], [-1.05, 0.0]]
}

/// An oval whose round ends each take `cap` of its half length: at 1 it is an ellipse.
fn oval(cap: f32) -> Vec<Position> {
    rounded([1.0, 1.0], [1.0, cap])
}

/// A rectangle with these half sides, whose corners are quarters of an ellipse.
fn rounded(half: [f32; 2], radii: [f32; 2]) -> Vec<Position> {
    const PER_CORNER: usize = 8;
    let point = |index: usize| {
        let angle = (index as f32 + 0.5) / (4 * PER_CORNER) as f32 * TAU;
        let side = |axis: usize, t: f32| (half[axis] - radii[axis]).copysign(t) + radii[axis] * t;
        [side(0, angle.cos()), side(1, angle.sin())]
    };
    (0..4 * PER_CORNER).map(point).collect()
}

/// A band that swings by `swing` of its width over `periods` of a sine.
fn wave(swing: f32, periods: f32, mirrored: bool) -> Vec<Position> {
    let sign = if mirrored { -1.0 } else { 1.0 };
    let side = [-1.0, -0.92, -0.7, -0.45, -0.15, 0.15, 0.45, 0.7, 0.92].map(|y: f32| {
        let thickness = (1.0 - swing) * (1.0 - y.powi(8)).sqrt();
        [sign * (swing * (y * PI * periods).sin() + thickness), y]
    });
    smooth(&side)
}

/// The closed Catmull-Rom spline through `half` and its image under a half turn.
fn smooth(half: &[Position]) -> Vec<Position> {
    let half = half.iter().map(|&knot| Vector2::from(knot));
    let knots: Vec<_> = half.clone().chain(half.map(|knot| -knot)).collect();
    let span = |first: usize| {
        let [a, b, c, d] = [0, 1, 2, 3].map(|step| knots[(first + step) % knots.len()]);
        let (square, cube) = (2.0 * a - 5.0 * b + 4.0 * c - d, 3.0 * (b - c) + d - a);
        [0.0, 0.25, 0.5, 0.75].map(|t| (b + t * (c - a + t * (square + t * cube)) / 2.0).into())
    };
    (0..knots.len()).flat_map(span).collect()
}
