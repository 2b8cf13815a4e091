//! Things of a card's size that are no SET cards: backs, the box, and the cards of other games.

use fastrand::Rng;
use tiny_skia::Transform;

use super::deck::Deck;
use super::view::Pose;
use crate::chance::Draws;
use crate::fonts::Face;
use crate::library::Library;
use crate::paint::{Color, Sheet, circle, luma, mix, polyline, rectangle};
use crate::wording::phrase;

/// Look-alikes are drawn on a card of this length, since `tiny-skia` is coarse below one.
const LENGTH: f32 = 100.0;

/// The capitals that are most like a card's symbols.
const LIKE_SYMBOLS: &str = "IIIIOOSUD";

/// What a look-alike shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// One colour, or an empty slot.
    Plain,
    /// The game's name in three boxes, as on its cards' backs and its box.
    Logo,
    /// A lattice or rings, as on the backs of playing cards.
    Patterned,
    /// The pips and the index of a playing card.
    Pips,
    /// A large digit in a slanted oval.
    Numbered,
    /// An emoji or an icon, as in a memory game.
    Picture,
    /// A few letters, as on a button or a key.
    Lettered,
    /// A capital, often a very fat one, as on a word game's tile.
    Tile,
    /// Blank buttons or a pager's dots, all of one colour and on no card.
    Pills,
}

/// One kind of look-alike, in one style.
pub(super) struct LookAlike<'a> {
    kind: Kind,
    color: Color,
    face: Face,
    library: &'a Library,
}

impl<'a> LookAlike<'a> {
    /// What may lie among SET cards.
    pub(super) fn back(library: &'a Library, is_printed: bool, rng: &mut Rng) -> Self {
        use Kind::*;
        match is_printed {
            true => Self {
                color: rng.color(255.0..295.0, 0.4..0.9, 0.25..0.7),
                ..Self::new(Logo, library, rng)
            },
            false => Self::new(
                *rng.pick(&[Plain, Plain, Plain, Logo, Patterned, Lettered]),
                library,
                rng,
            ),
        }
    }

    /// A card or a tile of some other game.
    pub(super) fn foreign(library: &'a Library, rng: &mut Rng) -> Self {
        use Kind::*;
        let kinds = [
            Plain, Logo, Patterned, Pips, Pips, Numbered, Picture, Picture, Picture, Picture,
            Picture, Lettered, Lettered, Tile, Tile, Tile, Tile,
        ];
        Self::new(*rng.pick(&kinds), library, rng)
    }

    /// A group of buttons.
    pub(super) fn pills(library: &'a Library, rng: &mut Rng) -> Self {
        Self {
            color: rng.color(0.0..360.0, 0.5..1.0, 0.5..1.0),
            ..Self::new(Kind::Pills, library, rng)
        }
    }

    fn new(kind: Kind, library: &'a Library, rng: &mut Rng) -> Self {
        Self { kind, color: rng.any_color(), face: library.face(rng), library }
    }

    /// Paints it on a card of `deck`.
    pub(super) fn paint(&self, sheet: &mut Sheet, deck: &Deck, pose: &Pose, rng: &mut Rng) {
        let is_colored = match self.kind {
            Kind::Plain => rng.chance(0.85),
            Kind::Logo | Kind::Picture | Kind::Lettered => self.color[0].is_multiple_of(3),
            _ => false,
        };
        let paper = if is_colored { self.color } else { deck.paper };
        if self.kind != Kind::Pills {
            deck.paint_blank(sheet, [paper, deck.border.0], pose);
        }
        sheet.transform = pose.near([0.0; 2]).pre_scale(1.0 / LENGTH, 1.0 / LENGTH);
        let size = [LENGTH, LENGTH * deck.card_width];
        let inner = rectangle(size.map(|side| 5.0 - side / 2.0), size.map(|side| side - 10.0), 4.0);
        let shorter = size[0].min(size[1]);
        match self.kind {
            Kind::Plain => {}
            Kind::Pills => {
                let (count, [wide, high]) = (rng.u8(2..4), deck.symbol.map(|side| LENGTH * side));
                for index in 0..count {
                    let x = 1.3 * wide * (f32::from(index) - f32::from(count - 1) / 2.0);
                    let pill = rectangle([x - wide / 2.0, -high / 2.0], [wide, high], wide);
                    sheet.fill(&pill, self.color);
                }
            }
            Kind::Logo => self.logo(sheet, shorter, rng),
            Kind::Patterned => {
                sheet.fill(&inner, self.color);
                pattern(sheet, size, mix(self.color, rng.paper(), 0.7), rng);
            }
            Kind::Pips => self.pips(sheet, size, rng),
            Kind::Numbered => {
                let color = rng.color(0.0..360.0, 0.7..1.0, 0.6..1.0);
                sheet.fill(&inner, color);
                let upright = sheet.transform.pre_rotate(90.0);
                sheet.transform = upright.pre_rotate(25.0).pre_scale(0.36 * shorter, 42.0);
                sheet.fill(&circle([0.0; 2], 1.0), paper);
                sheet.transform = upright;
                sheet.text(&rng.digit(10).to_string(), self.face, [0.0; 2], 36.0, color);
            }
            Kind::Picture => {
                let side = shorter * rng.within(0.3..0.9);
                rng.pick(&self.library.emoji).paint(sheet, [0.0; 2], [side; 2], self.color);
            }
            Kind::Tile => self.capital(sheet, shorter, paper, rng),
            Kind::Lettered => {
                let is_word = self.color[1].is_multiple_of(2);
                let text =
                    if is_word { phrase(rng.usize(1..3), rng) } else { rng.alphanumeric().into() };
                let (degrees, room) = if rng.bool() { (90.0, size[1]) } else { (0.0, size[0]) };
                let height = (shorter * rng.within(0.2..0.65))
                    .min(0.85 * room / self.face.width(&text, 1.0));
                sheet.transform = sheet.transform.pre_rotate(degrees);
                sheet.text(&text, self.face, [0.0; 2], height, rng.ink_on(paper));
            }
        }
        sheet.transform = Transform::identity();
    }

    fn capital(&self, sheet: &mut Sheet, shorter: f32, paper: Color, rng: &mut Rng) {
        // What all tiles of a board share.
        let style = &mut Rng::with_seed(self.color.into_iter().map(u64::from).sum());
        let height = shorter * style.within(0.35..0.65);
        let fat = height * style.sometimes(0.7, 0.02..0.12);
        let black = if luma(paper) > 128.0 { [10; 3] } else { [245; 3] };
        let ink = if style.chance(0.6) { black } else { style.ink_on(paper) };
        let ink = mix(ink, paper, rng.sometimes(style.sometimes(0.5, 0.1..0.5), 0.4..0.6));
        // It stands upright in the picture, whichever way the tile lies.
        let is_turned = sheet.transform.sx.abs() < sheet.transform.ky.abs();
        sheet.transform = sheet.transform.pre_rotate(if is_turned { -90.0 } else { 0.0 });
        let letter = if rng.chance(0.25) { rng.character(LIKE_SYMBOLS) } else { rng.uppercase() };
        for at in [[0.0, 0.0], [-fat, 0.0], [fat, 0.0], [0.0, -fat], [0.0, fat]] {
            sheet.text(&letter.to_string(), self.face, at, height, ink);
        }
    }

    fn logo(&self, sheet: &mut Sheet, shorter: f32, rng: &mut Rng) {
        let (high, stagger) = (shorter * rng.within(0.4..0.65), rng.sometimes(0.7, -5.0..5.0));
        let (name, pitch) = (if rng.chance(0.7) { "SET" } else { "OSD" }, rng.within(19.0..27.0));
        for (step, letter) in [-1.0, 0.0, 1.0].into_iter().zip(name.chars()) {
            let [x, y] = [step * pitch, step * stagger];
            let plate = |shift: f32| {
                rectangle(
                    [x - 0.45 * pitch + shift, y - high / 2.0 - shift],
                    [0.9 * pitch, high],
                    1.0,
                )
            };
            sheet.fill(&plate(3.0), mix(self.color, [0; 3], 0.2));
            sheet.fill(&plate(0.0), mix(self.color, [255; 3], rng.within(0.6..1.0)));
            sheet.stroke(&plate(0.0), 1.2, self.color);
            let height = (0.7 * high).min(0.8 * pitch / self.face.width("S", 1.0));
            sheet.text(&letter.to_string(), self.face, [x, y], height, self.color);
        }
        if rng.bool() {
            sheet.text(&phrase(3, rng), self.face, [0.0, 0.4 * shorter], 4.0, rng.any_color());
        }
    }

    fn pips(&self, sheet: &mut Sheet, [long, wide]: [f32; 2], rng: &mut Rng) {
        let (suit, count) = (rng.usize(..4), rng.u8(1..=10));
        let ink = if suit < 2 { rng.color(-15.0..8.0, 0.7..1.0, 0.7..1.0) } else { [25; 3] };
        let (suit, height) = (["♥", "♦", "♠", "♣"][suit], rng.within(13.0..27.0));
        let (columns, rows): (&[f32], _) =
            if count < 4 { (&[0.0], count) } else { (&[-0.2, 0.2], count / 2) };
        for turn in [90.0, 180.0] {
            sheet.transform = sheet.transform.pre_rotate(turn);
            let [x, y] = [7.0 - wide / 2.0, 10.0 - long / 2.0];
            sheet.text(&count.to_string(), self.face, [x, y], 9.0, ink);
            sheet.text(suit, Face::Sans, [x, y + 11.0], 8.0, ink);
        }
        for row in 0..rows {
            let y =
                60.0 * (f32::from(row) - f32::from(rows - 1) / 2.0) / f32::from(rows.max(2) - 1);
            columns.iter().for_each(|x| sheet.text(suit, Face::Sans, [x * wide, y], height, ink));
        }
        if count > 3 && count % 2 == 1 {
            sheet.text(suit, Face::Sans, [0.0, -10.0], height, ink);
        }
    }
}

fn pattern(sheet: &mut Sheet, size: [f32; 2], color: Color, rng: &mut Rng) {
    let ([right, bottom], step) = (size.map(|side| side / 2.0 - 8.0), rng.scale(5.0..16.0));
    let has_rings = rng.bool();
    for at in (-10..=10_i8).map(|index| f32::from(index) * step).filter(|at| at.abs() < right) {
        if has_rings {
            sheet.stroke(&circle([0.0; 2], at.min(bottom)), step / 4.0, color);
        } else {
            sheet.stroke(&polyline(&[[at, -bottom], [-at, bottom]]), step / 5.0, color);
        }
    }
}
