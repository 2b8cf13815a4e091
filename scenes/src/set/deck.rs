//! A deck's artwork, and how a card is painted with it. Lengths are in card lengths.

use fastrand::Rng;
use tiny_skia::{Path, Transform};

use super::fill::{Fill, Texture};
use super::ink::Ink;
use super::outline::{Outline, rounded};
use super::view::Pose;
use super::{Card, Placed};
use crate::chance::Draws;
use crate::fonts::Face;
use crate::paint::{Color, Position, Sheet, luma, polygon, polyline};

/// A deck's artwork. The default is like the printed game's.
#[derive(Clone, Debug)]
pub struct Deck {
    /// The cards' colour.
    pub paper: Color,
    /// The colour of a selected card, which about one in four then is.
    pub selected: Option<Color>,
    /// The side of a card across its row of symbols.
    pub card_width: f32,
    /// The radius of its corners.
    pub radius: f32,
    /// The colour and width of the line around a card.
    pub border: (Color, f32),
    /// What else sets a card off.
    pub trim: Trim,
    /// What stands for red, green and purple.
    pub inks: [Ink; 3],
    /// What stands for solid, striped and open.
    pub fills: [Fill; 3],
    /// What stands for diamond, oval and squiggle.
    pub outlines: [Outline; 3],
    /// A symbol's width and length.
    pub symbol: [f32; 2],
    /// How symbols share their card.
    pub spacing: Spacing,
    /// The width of a symbol's outline.
    pub line: f32,
    /// Whether filled symbols have an outline too.
    pub is_outlined: bool,
    /// The colour of all outlines, if they aren't in the symbol's own ink.
    pub pen: Option<Color>,
    /// The opacity of a shadow under each symbol's outline.
    pub relief: f32,
    /// The part of the cards that bear a scribble or a stain.
    pub wear: f32,
    /// The part of the cards whose ink has lost its colour.
    pub faded: f32,
}

/// What sets a card off from its surroundings. The default is nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trim {
    /// Whether a card's border is in the ink of its symbols.
    pub is_inked: bool,
    /// The colour and width of a ring around a chosen card, which about one in four then is.
    pub chosen: Option<(Color, f32)>,
    /// The colour of a shadow or a glow, how far it spreads, and how far it is shifted.
    pub shadow: Option<(Color, f32, f32)>,
    /// The most that a card's own reflection washes it out. A bent card has one of its own.
    pub gloss: f32,
    /// The colour of a key's name or a number in a corner.
    pub caption: Option<Color>,
}

/// How symbols share their card.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spacing {
    /// So many symbol widths from one to the next.
    Fixed(f32),
    /// Each in the middle of an equal part of the card.
    Spread,
    /// Each as wide as an equal part of the card allows.
    Stretched,
    /// The same, keeping their proportions.
    Grown,
    /// Two lie at the ends of the row, where the outer ones of three would.
    Ends(f32),
    /// The row starts at one end of the card.
    Flush(f32),
    /// Two lie aslant, and three in a triangle, so many symbol widths from the middle.
    Triangle(f32),
    /// Aslant, as the pips of a die.
    Diagonal(f32),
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
            selected: None,
            card_width: 0.65,
            radius: 0.045,
            border: ([190, 186, 180], 0.004),
            trim: Trim::default(),
            inks: Ink::standard([[226, 36, 44], [16, 156, 76], [94, 44, 146]]),
            fills: [Fill::SOLID, Fill::STRIPED, Fill::OPEN],
            outlines: Outline::standard(),
            symbol: [0.2, 0.43],
            spacing: Spacing::Fixed(1.35),
            line: 0.012,
            is_outlined: true,
            pen: None,
            relief: 0.0,
            wear: 0.0,
            faded: 0.0,
        }
    }
}

impl Deck {
    /// Paints a card without symbols, and gives its edge.
    pub(super) fn paint_blank(
        &self,
        sheet: &mut Sheet,
        [paper, border]: [Color; 2],
        pose: &Pose,
    ) -> Option<Path> {
        let edge = rounded([0.5, self.card_width / 2.0], [self.radius; 2]);
        let edge = polygon(&edge.into_iter().map(|point| pose.at(point)).collect::<Vec<_>>());
        let unit = pose.unit();
        if let Some((color, spread, shift)) = self.trim.shadow {
            sheet.transform = Transform::from_translate(0.6 * shift * unit, shift * unit);
            sheet.opacity = 0.14;
            [0.4, 1.0, 2.0]
                .iter()
                .for_each(|part| sheet.stroke(&edge, part * spread * unit, color));
            (sheet.transform, sheet.opacity) = (Transform::identity(), 1.0);
        }
        sheet.fill(&edge, paper);
        sheet.stroke(&edge, self.border.1 * unit, border);
        edge
    }

    pub(super) fn paint(
        &self,
        sheet: &mut Sheet,
        card: &Card,
        pose: &Pose,
        rng: &mut Rng,
    ) -> Placed {
        let scale = pose.near([0.0; 2]).get_scale();
        let paper = self.selected.filter(|_| rng.chance(0.25)).unwrap_or(self.paper);
        let border = if self.trim.is_inked { self.inks[card.color].color } else { self.border.0 };
        let edge = self.paint_blank(sheet, [paper, border], pose);
        if let Some((color, width)) = self.trim.chosen.filter(|_| rng.chance(0.25)) {
            sheet.stroke(&edge, width * pose.unit(), color);
        }
        let (size, middles) = self.arrange(card.count);
        let mut ink = self.inks[card.color].color;
        if self.faded > 0.0 && rng.chance(self.faded) {
            ink = [luma(ink) as u8; 3];
        }
        let symbol = |middle| {
            sheet.transform = pose.near(middle);
            self.paint_symbol(sheet, card, ink, size)
        };
        let symbols = middles.into_iter().map(symbol).collect();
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
        if let Some(color) = self.trim.caption {
            let corner = pose.at([-0.42, 0.08 - self.card_width / 2.0]);
            let name = rng.alphanumeric().to_string();
            sheet.text(&name, Face::Sans, corner, 0.07 * pose.unit(), color);
        }
        if self.trim.gloss > 0.0 && rng.chance(0.3) {
            let middle = pose.at([rng.around(0.7), rng.around(0.5)]);
            let radii = [(); 2].map(|()| pose.unit() * rng.scale(0.25..1.5));
            sheet.shine(&edge, middle, radii, self.trim.gloss * rng.within(0.4..1.0));
        }
        let (center, corners) = (pose.at([0.0; 2]), pose.corners(self.card_width));
        Placed { card: *card, center, corners, symbols, hidden: 0.0, washed: 0.0, clipped: 0.0 }
    }

    /// The width and length of `count` symbols, and the middle of each.
    fn arrange(&self, count: usize) -> ([f32; 2], Vec<Position>) {
        let (share, [width, length]) = (0.88 / count as f32, self.symbol);
        let steps = || (0..count).map(|index| index as f32 - (count - 1) as f32 / 2.0);
        let row = |pitch: f32| steps().map(|step| [step * pitch, 0.0]).collect();
        match self.spacing {
            Spacing::Fixed(pitch) => (self.symbol, row(pitch * width)),
            Spacing::Spread => (self.symbol, row(share)),
            Spacing::Stretched => ([0.86 * share, length], row(share)),
            Spacing::Grown => {
                let growth = (0.86 * share / width).min(0.8 * self.card_width / length);
                (self.symbol.map(|side| growth * side), row(share))
            }
            Spacing::Ends(pitch) => (self.symbol, row(pitch * width * (4 - count) as f32)),
            Spacing::Flush(pitch) => {
                let slot = |index| [(index as f32 - 1.0) * pitch * width, 0.0];
                (self.symbol, (0..count).map(slot).collect())
            }
            Spacing::Triangle(reach) => {
                let corners: &[Position] = match count {
                    1 => &[[0.0, 0.0]],
                    2 => &[[-0.7, 0.6], [0.7, -0.6]],
                    _ => &[[0.0, -0.8], [-0.87, 0.7], [0.87, 0.7]],
                };
                (self.symbol, corners.iter().map(|at| at.map(|v| v * reach * width)).collect())
            }
            Spacing::Diagonal(pitch) => {
                (self.symbol, steps().map(|step| [step * pitch * width; 2]).collect())
            }
        }
    }

    fn paint_symbol(&self, sheet: &mut Sheet, card: &Card, ink: Color, size: [f32; 2]) -> Symbol {
        // `tiny-skia` flattens strokes to a fixed tolerance, too coarse for lengths below one.
        const ZOOM: f32 = 200.0;
        let map = sheet.transform.pre_scale(1.0 / ZOOM, 1.0 / ZOOM);
        let [width, length] = size.map(|side| ZOOM * side / 2.0);
        let points = self.outlines[card.shape].points.iter();
        let outline: Vec<Position> = points.map(|[x, y]| [x * width, y * length]).collect();
        let (path, line) = (polygon(&outline), ZOOM * self.line);
        let fill = self.fills[card.shading];
        let is_outlined = self.is_outlined || fill.texture == Texture::Open;
        if self.relief > 0.0 && is_outlined {
            (sheet.transform, sheet.opacity) = (map.pre_translate(2.0, 2.0), self.relief);
            sheet.stroke(&path, line + 1.0, [0; 3]);
        }
        (sheet.transform, sheet.opacity) = (map, 1.0);
        fill.paint(sheet, &outline, 2.0 * length, ink);
        if is_outlined {
            // An open symbol has only its outline to show its ink by.
            let pen = self.pen.filter(|_| fill.texture != Texture::Open);
            sheet.stroke(&path, line, pen.unwrap_or(ink));
        }
        Symbol {
            center: [map.tx, map.ty],
            across: [map.sx * width, map.ky * width],
            along: [map.kx * length, map.sy * length],
        }
    }
}
