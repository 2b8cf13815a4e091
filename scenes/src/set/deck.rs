//! A deck's artwork, and how a card is painted with it. Lengths are in card lengths.

use fastrand::Rng;

use super::fill::{Fill, Texture};
use super::ink::Ink;
use super::outline::{Outline, rounded};
use super::view::Pose;
use super::{Card, Placed};
use crate::chance::Draws;
use crate::paint::{Color, Position, Sheet, polygon, polyline};

/// A deck's artwork. The default is like the printed game's.
#[derive(Clone, Debug)]
pub struct Deck {
    /// The cards' colour.
    pub paper: Color,
    /// The colour of a selected card, which about one in four then is.
    pub selected: Option<Color>,
    /// A card's shorter side.
    pub card_width: f32,
    /// The colour and width of the line around a card.
    pub border: (Color, f32),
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
    /// The opacity of a shadow under each symbol's outline.
    pub relief: f32,
    /// The part of the cards that bear a scribble or a stain.
    pub wear: f32,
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
            border: ([190, 186, 180], 0.004),
            inks: Ink::standard([[226, 36, 44], [16, 156, 76], [94, 44, 146]]),
            fills: [Fill::SOLID, Fill::STRIPED, Fill::OPEN],
            outlines: Outline::standard(),
            symbol: [0.2, 0.43],
            spacing: Spacing::Fixed(1.35),
            line: 0.012,
            is_outlined: true,
            relief: 0.0,
            wear: 0.0,
        }
    }
}

impl Deck {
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
        sheet.fill(&edge, self.selected.filter(|_| rng.chance(0.25)).unwrap_or(self.paper));
        sheet.stroke(&edge, self.border.1 * scale.0.max(scale.1), self.border.0);
        let share = 0.88 / card.count as f32;
        let (width, pitch) = match self.spacing {
            Spacing::Fixed(pitch) => (self.symbol[0], pitch * self.symbol[0]),
            Spacing::Spread => (self.symbol[0], share),
            Spacing::Stretched => (0.86 * share, share),
        };
        let symbol = |index| {
            sheet.transform = pose.near((index as f32 - (card.count - 1) as f32 / 2.0) * pitch);
            self.paint_symbol(sheet, card, width)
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

    fn paint_symbol(&self, sheet: &mut Sheet, card: &Card, width: f32) -> Symbol {
        // `tiny-skia` flattens strokes to a fixed tolerance, too coarse for lengths below one.
        const ZOOM: f32 = 200.0;
        let map = sheet.transform.pre_scale(1.0 / ZOOM, 1.0 / ZOOM);
        let [width, length] = [width, self.symbol[1]].map(|side| ZOOM * side / 2.0);
        let points = self.outlines[card.shape].points.iter();
        let outline: Vec<Position> = points.map(|[x, y]| [x * width, y * length]).collect();
        let (path, ink, line) = (polygon(&outline), self.inks[card.color].color, ZOOM * self.line);
        let fill = self.fills[card.shading];
        let is_outlined = self.is_outlined || fill.texture == Texture::Open;
        if self.relief > 0.0 && is_outlined {
            (sheet.transform, sheet.opacity) = (map.pre_translate(2.0, 2.0), self.relief);
            sheet.stroke(&path, line + 1.0, [0; 3]);
        }
        (sheet.transform, sheet.opacity) = (map, 1.0);
        fill.paint(sheet, &outline, 2.0 * length, ink);
        if is_outlined {
            sheet.stroke(&path, line, ink);
        }
        Symbol {
            center: [map.tx, map.ty],
            across: [map.sx * width, map.ky * width],
            along: [map.kx * length, map.sy * length],
        }
    }
}
