//! Whole pictures as people take them: any deck in any layout, with all that lies around and over
//! it. Some show no SET card at all.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use fastrand::Rng;
use image::{RgbImage, imageops};

use super::look_alikes::LookAlike;
use super::outline::crossings;
use super::view::Pose;
use super::{Camera, Card, Deck, Placed, Silhouettes, View, backdrop, deal, photographed};
use crate::chance::Draws;
use crate::cover::Cover;
use crate::labels::TextLine;
use crate::library::Library;
use crate::paint::{Position, Sheet, mix, polygon};
use crate::{degrade, sensor, wear};

/// A picture, and the truth about it.
#[derive(Clone, Debug)]
pub struct Wide {
    /// The picture.
    pub picture: RgbImage,
    /// The SET cards that lie face up, in play or not.
    pub cards: Vec<Placed>,
    /// Their artwork.
    pub deck: Deck,
    /// The text around them.
    pub lines: Vec<TextLine>,
}

/// Draws a picture whose cards are about `card_length` pixels long, and at most `most_cards`.
pub fn wide(
    library: &Library,
    silhouettes: &Silhouettes,
    card_length: f32,
    most_cards: usize,
    rng: &mut Rng,
) -> Wide {
    let count = match rng.u8(..100) {
        0..22 => 1,
        22..31 => rng.usize(2..4),
        31..36 => rng.usize(4..9),
        36..78 => *rng.pick(&[9, 12, 12, 12, 15]),
        _ => rng.usize(10..28),
    };
    let count = count.min(most_cards);
    let is_photo = rng.chance(if count == 1 { 0.75 } else { 0.47 });
    let mut deck =
        if is_photo { printed(silhouettes, rng) } else { Deck::homemade(silhouettes, rng) };
    // Only the standard inks can be known again once they are inverted.
    let is_inverted = rng.chance(0.05);
    if is_inverted {
        let Deck { paper, inks, .. } = Deck::printed(rng);
        (deck.paper, deck.inks) = (paper, inks);
    }
    if count > 1 && rng.chance(0.04) {
        deck.faded = 0.25;
    }
    // A few symbols with no edge around them are more likely buttons than cards.
    if count < 6 && deck.border.0 == deck.paper {
        deck.border.0 = mix(deck.paper, [128; 3], rng.within(0.2..1.0));
    }
    let view = view(count, card_length, is_photo, rng);
    let (size, poses) = view.arrange(count, deck.card_width, rng);
    let (size, poses) = framed(size, poses, card_length, rng);
    let sheet = match is_photo {
        true => backdrop::table(size, card_length, &deck, library, rng),
        false => backdrop::page(size, card_length, &deck, &poses, library, rng),
    };
    let mut table =
        Table { sheet, size, deck, library, is_photo, cards: Vec::new(), tops: Vec::new() };
    table.lay_aside(&poses, rng);
    table.lay_out(poses, rng);
    if rng.chance(if is_photo { 0.35 } else { 0.25 }) {
        table.lay_slips(rng);
    }
    let cover = (count > 1 && rng.chance(0.5)).then(|| table.cover(card_length, rng));
    cover.iter().for_each(|cover| cover.paint(&mut table.sheet));
    table.measure_hidden(cover.as_ref());
    let Table { sheet, cards, deck, .. } = table;
    let lines = sheet.lines();
    let mut picture = sheet.into_picture();
    if is_inverted {
        imageops::invert(&mut picture);
    }
    let mut cards: Vec<_> = cards.into_iter().map(|(card, _)| card).collect();
    let picture = captured(picture, &mut cards, &deck, card_length, is_photo && !is_inverted, rng);
    Wide { picture, cards, deck, lines }
}

struct Table<'a> {
    sheet: Sheet,
    size: [u32; 2],
    deck: Deck,
    library: &'a Library,
    is_photo: bool,
    /// Each card, and how many things had been laid down once it was.
    cards: Vec<(Placed, usize)>,
    /// The corners of all that was laid down, in order.
    tops: Vec<[Position; 4]>,
}

impl Table<'_> {
    /// Deals the cards, with now and then a gap or a card's back; or else deals another game.
    fn lay_out(&mut self, poses: Vec<Pose>, rng: &mut Rng) {
        let mut cards = deal(81, rng.u64(..));
        if rng.chance(0.05) {
            // An unshuffled deck has few kinds.
            cards.sort_by_key(|card| (card.shape, card.color));
            cards.rotate_left(rng.usize(..81));
        }
        let is_foreign = rng.chance(if self.is_photo { 0.13 } else { 0.3 });
        // One group of pills that fills a picture is a close-up of a card.
        let pills = match poses.len() {
            1 => 0.0,
            2..6 => 0.6,
            _ => 0.1,
        };
        let foreign = match is_foreign && !self.is_photo && rng.chance(pills) {
            true => LookAlike::pills(self.library, rng),
            false => LookAlike::foreign(self.library, rng),
        };
        let back = LookAlike::back(self.library, self.is_photo, rng);
        let (gaps, backs) = (rng.sometimes(0.2, 0.0..0.25), rng.sometimes(0.15, 0.0..0.3));
        let buttons = rng.sometimes(0.1, 0.0..0.2);
        let mut slots: Vec<_> = poses.into_iter().zip(cards).collect();
        rng.shuffle(&mut slots);
        for (pose, card) in slots {
            if rng.chance(gaps) {
            } else if rng.chance(backs) {
                self.lay_look_alike(&back, &pose, rng);
            } else if is_foreign || rng.chance(buttons) {
                self.lay_look_alike(&foreign, &pose, rng);
            } else {
                self.lay_card(&card, &pose, rng);
            }
        }
    }

    /// Puts piles, the box and stray cards wherever there is room beside the layout.
    fn lay_aside(&mut self, poses: &[Pose], rng: &mut Rng) {
        let distance = |a: Position, b: Position| (a[0] - b[0]).hypot(a[1] - b[1]);
        let mut taken: Vec<_> = poses.iter().map(|pose| pose.at([0.0; 2])).collect();
        for _ in 0..rng.u8(..5) {
            let (model, to) = (rng.pick(poses), self.size.map(|side| side as f32 * rng.f32()));
            if taken.iter().any(|&other| distance(other, to) < model.unit()) {
                continue;
            }
            taken.push(to);
            let (from, angle) =
                (model.at([0.0; 2]), if self.is_photo { rng.around(PI) } else { 0.0 });
            let pose = model
                .altered(angle, rng.around(0.3).exp())
                .shifted([to[0] - from[0], to[1] - from[1]]);
            let step = [rng.around(0.02), -rng.within(0.005..0.03)].map(|part| part * pose.unit());
            let depth = if rng.bool() { rng.u8(2..10) } else { 0 };
            let layer = |index: u8| pose.shifted(step.map(|part| part * f32::from(index)));
            let edge = mix(self.deck.paper, [0; 3], rng.within(0.1..0.6));
            for index in 0..depth {
                self.deck.paint_blank(&mut self.sheet, [self.deck.paper, edge], &layer(index));
            }
            match rng.u8(..10) {
                0 => self.lay_card(&deal(1, rng.u64(..))[0], &layer(depth), rng),
                1..3 => {
                    self.lay_look_alike(&LookAlike::foreign(self.library, rng), &layer(depth), rng);
                }
                _ => self.lay_look_alike(
                    &LookAlike::back(self.library, self.is_photo, rng),
                    &layer(depth),
                    rng,
                ),
            }
        }
    }

    /// Hides some cards, or one end of them, under slips, which are often hard to tell from the cards' paper.
    fn lay_slips(&mut self, rng: &mut Rng) {
        for (card, _) in &self.cards {
            if rng.chance(0.3) {
                let [start, end, _, side] = card.corners;
                let (reach, inset) = (rng.within(0.25..0.65), rng.around(0.2));
                let (overlap, tint) = (rng.scale(0.01..0.1), rng.scale(0.02..1.0));
                let (spans, inset, tint) = match rng.u8(..12) {
                    0..5 => (vec![(-overlap, 1.0 + overlap)], -overlap, 1.0),
                    5 => (vec![(rng.within(0.0..0.13), rng.within(0.87..1.0))], inset, tint),
                    6..8 => (vec![(0.02, reach)], inset, tint),
                    8..10 => (vec![(1.0 - reach, 0.98)], inset, tint),
                    // Both ends, as in a box's tray.
                    _ => (vec![(-0.2, 0.65 * reach), (rng.within(0.7..0.9), 1.2)], -overlap, tint),
                };
                for (from, to) in spans {
                    let corners =
                        [(from, inset), (to, inset), (to, 1.0 - inset), (from, 1.0 - inset)];
                    let corners = corners.map(|(x, y)| {
                        [0, 1]
                            .map(|c| start[c] + x * (end[c] - start[c]) + y * (side[c] - start[c]))
                    });
                    self.sheet
                        .fill(&polygon(&corners), mix(self.deck.paper, rng.any_color(), tint));
                    self.tops.push(corners);
                }
            }
        }
    }

    fn cover(&self, card_length: f32, rng: &mut Rng) -> Cover {
        let face = self.library.face(rng);
        match rng.u8(..10) {
            0..6 if !self.cards.is_empty() => {
                Cover::window_over(self.size, rng.pick(&self.cards).0.corners, face, rng)
            }
            0..9 => Cover::large(self.size, card_length, face, rng),
            _ => Cover::random(self.size, card_length * rng.scale(0.12..0.4), face, rng),
        }
    }

    fn lay_card(&mut self, card: &Card, pose: &Pose, rng: &mut Rng) {
        let placed = self.deck.paint(&mut self.sheet, card, pose, rng);
        self.tops.push(placed.corners);
        self.cards.push((placed, self.tops.len()));
    }

    fn lay_look_alike(&mut self, look_alike: &LookAlike, pose: &Pose, rng: &mut Rng) {
        look_alike.paint(&mut self.sheet, &self.deck, pose, rng);
        self.tops.push(pose.corners(self.deck.card_width));
    }

    fn measure_hidden(&mut self, cover: Option<&Cover>) {
        const SAMPLES: [Position; 7] = [
            [0.0, 0.0],
            [-0.7, 0.0],
            [0.7, 0.0],
            [-0.3, -0.7],
            [0.3, -0.4],
            [-0.3, 0.4],
            [0.3, 0.7],
        ];
        for (card, below) in &mut self.cards {
            let is_hidden = |&[x, y]: &Position| {
                let at = [x, y];
                let is_under =
                    |top: &[Position; 4]| crossings(top, y).partition_point(|&left| left < x) == 1;
                !(0..2).all(|axis| (0.0..self.size[axis] as f32).contains(&at[axis]))
                    || self.tops[*below..].iter().any(is_under)
                    || cover.is_some_and(|cover| cover.hides(at, [0.0; 2]) > 0.5)
            };
            let points = card.symbols.iter().flat_map(|symbol| {
                SAMPLES.map(|[x, y]| {
                    [0, 1].map(|axis| {
                        symbol.center[axis] + x * symbol.across[axis] + y * symbol.along[axis]
                    })
                })
            });
            card.hidden = points.filter(is_hidden).count() as f32
                / (SAMPLES.len() * card.symbols.len()) as f32;
        }
    }
}

/// A deck on paper.
fn printed(silhouettes: &Silhouettes, rng: &mut Rng) -> Deck {
    let mut deck = match rng.u8(..20) {
        0 => return Deck::homemade(silhouettes, rng),
        1..3 => Deck::european(rng),
        _ => Deck::printed(rng),
    };
    deck.card_width = rng.within(0.6..0.7);
    deck.wear *= 0.4;
    deck.border.0 = mix(deck.border.0, deck.paper, rng.f32());
    deck.trim.shadow = rng.bool().then(|| ([0; 3], rng.scale(0.005..0.03), rng.around(0.02)));
    deck.trim.gloss = rng.sometimes(0.25, 0.3..0.95);
    deck
}

fn view(count: usize, card_length: f32, is_photo: bool, rng: &mut Rng) -> View {
    let columns = ((count as f32).sqrt() * rng.scale(0.7..1.5)).round().max(1.0) as usize;
    let mut view =
        View { card_length, columns, upright: rng.bool(), margin: 0.0, ..View::default() };
    view.aisles = [(); 2].map(|()| rng.sometimes(0.35, 0.0..0.2) + rng.sometimes(0.06, 0.2..0.8));
    if !is_photo {
        return View { gap: rng.sometimes(0.93, 0.01..0.2), ..view };
    }
    (view.gap, view.disorder) = (rng.sometimes(0.85, 0.0..0.25), 0.2 * rng.f32().powi(2));
    if count == 1 && rng.chance(0.7) {
        return View { tilt: rng.sometimes(0.3, 0.0..0.5), ..view };
    }
    if rng.chance(0.2) {
        (view.gap, view.disorder, view.scatter) =
            (rng.within(-0.35..0.1), PI, rng.within(0.2..0.4));
    } else if rng.chance(0.1) {
        (view.gap, view.scatter) = (rng.within(-0.12..0.0), 0.1);
    }
    view.turn = rng.around(0.2) + rng.sometimes(0.25, 0.0..PI);
    view.tilt = rng.sometimes(0.8, 0.0..0.8) + rng.sometimes(0.2, 0.0..0.4);
    view.roll = match rng.u8(..10) {
        0..2 => FRAC_PI_2,
        2 => rng.within(0.0..TAU),
        _ => rng.around(0.1),
    };
    view.distance = rng.scale(0.85..2.5);
    view
}

/// Leaves room on some sides of the layout, and cuts into it on others.
fn framed(
    size: [u32; 2],
    poses: Vec<Pose>,
    card_length: f32,
    rng: &mut Rng,
) -> ([u32; 2], Vec<Pose>) {
    let is_cropped = poses.len() == 1 && rng.chance(0.75);
    // A program that has found a card cuts it out exactly.
    let slack = if is_cropped && rng.bool() { 0.02 } else { 0.1 };
    let is_cut = poses.len() > 3 && rng.chance(0.18);
    let [left, top, right, bottom] = [(); 4].map(|()| {
        card_length
            * match rng.u8(..10) {
                _ if is_cropped => rng.around(slack) - 0.02,
                0..4 if is_cut => -rng.within(0.05..0.7),
                0..6 => rng.within(-0.02..0.35),
                _ => rng.within(0.3..1.4),
            }
    });
    let side = |side: u32, more: f32| (side as f32 + more).max(0.3 * card_length).max(8.0) as u32;
    let size = [side(size[0], left + right), side(size[1], top + bottom)];
    (size, poses.iter().map(|pose| pose.shifted([left, top])).collect())
}

/// The picture as a file has it.
fn captured(
    mut picture: RgbImage,
    cards: &mut [Placed],
    deck: &Deck,
    card_length: f32,
    is_photo: bool,
    rng: &mut Rng,
) -> RgbImage {
    if is_photo || rng.chance(0.12) {
        if rng.chance(if is_photo { 0.02 } else { 0.4 }) {
            wear::moire(&mut picture, rng.within(4.0..30.0), rng);
        }
        let mut camera = Camera::harsh(rng, card_length, 0.016 * card_length);
        camera.blur[rng.usize(..2)] += rng.sometimes(0.06, 0.0..0.04 * card_length);
        let unit = card_length * rng.scale(0.7..3.0);
        picture = sensor::developed(photographed(&picture, cards, deck, &camera, unit, rng), rng);
    } else if rng.chance(0.3) {
        picture = degrade::subsampled(&picture, rng.u8(40..96));
    }
    let gains = match rng.u8(..100) {
        0..2 => [1.0, rng.within(0.7..0.9), rng.within(0.4..0.7)],
        2..4 => [rng.within(0.25..0.7); 3],
        6..20 if is_photo => [rng.within(0.5..0.9); 3],
        4..6 => [rng.within(1.1..1.6); 3],
        _ => [1.0; 3],
    };
    picture
        .pixels_mut()
        .for_each(|pixel| pixel.0 = [0, 1, 2].map(|c| (f32::from(pixel[c]) * gains[c]) as u8));
    if rng.chance(if is_photo { 0.05 } else { 0.01 }) {
        picture = image::DynamicImage::from(imageops::grayscale(&picture)).into_rgb8();
    }
    picture
}
