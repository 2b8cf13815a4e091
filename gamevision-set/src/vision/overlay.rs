//! The answer, drawn over the picture.
//!
//! Each set has a letter as well as a colour, so that nothing depends on telling colours apart. A
//! card bears the letter of every set that it is in, and one ring for each. No line crosses a card.

use gamevision_core::draw::{Canvas, Color, text_width};
use gamevision_core::geometry::{Point, Quad, Vector};
use gamevision_core::image::RgbImage;

use super::deck::Deck;
use super::reading::{Reading, Seen};
use crate::{Hint, Mark, Number, Outcome};

/// More sets than have a letter here would hide the cards.
const LETTERS: &str = "ABCDEFGHJKLMNP";

/// In parts of the side of a square as large as the card.
const RING_WIDTH: f32 = 0.028;
const BADGE_RADIUS: f32 = 0.1;
const NAME_HEIGHT: f32 = 0.06;

/// The most rings around one card. Its further sets have their letter alone.
const MOST_RINGS: usize = 3;

const PLATE: Color = Color::rgb(30, 30, 30);

impl Reading {
    /// The letter that [`Reading::draw`] gives the set with this index in [`Outcome::sets`]. It is
    /// `None` from the fifteenth on: those are not drawn.
    pub fn set_label(index: usize) -> Option<char> {
        LETTERS.chars().nth(index)
    }

    /// Draws each card's name, the sets of `outcome` and the doubts over the picture that was read.
    pub fn draw(&self, picture: &mut RgbImage, outcome: &Outcome) {
        let sets: Vec<&[usize]> =
            outcome.sets().iter().map(|set| &set[..]).take(LETTERS.len()).collect();
        self.draw_sets(picture, &sets);
        match outcome.sets().len() {
            0 if !outcome.is_complete() => Canvas::new(picture).caption("The search was cut short"),
            0 if self.doubts().is_empty() => Canvas::new(picture).caption("No set"),
            0 => Canvas::new(picture).caption("No set, if the cards were read right"),
            all if all > sets.len() => {
                Canvas::new(picture).caption(&format!("{} of {all} sets", sets.len()));
            }
            _ => {}
        }
    }

    /// Like [`Puzzle::hints`](crate::Puzzle::hints), with each card named as it looks in this [deck](Self::deck).
    pub fn hints(&self) -> Vec<Hint> {
        self.puzzle().hints_naming(&|card| self.deck().describe(card))
    }

    /// The cards that `hint` names, as they lie in the picture.
    pub fn hint_marks(&self, hint: &Hint) -> Vec<(Mark, Quad)> {
        let quads = hint.cards().iter().filter_map(|&card| self.layout().quad(card));
        quads.map(|quad| (Mark::Find, quad)).collect()
    }

    /// Like [`Reading::draw`], but gives away no more than `hint` does.
    pub fn draw_hint(&self, picture: &mut RgbImage, hint: &Hint) {
        self.draw_sets(picture, &[hint.cards()]);
        if hint.cards().is_empty() {
            Canvas::new(picture).caption(hint.message());
        }
    }

    fn draw_sets(&self, picture: &mut RgbImage, sets: &[&[usize]]) {
        let canvas = &mut Canvas::new(picture);
        let placed = self.cards.iter().enumerate().filter_map(|(index, seen)| {
            let own: Vec<_> = (0..sets.len()).filter(|&set| sets[set].contains(&index)).collect();
            Some((index, seen, seen.quad?, own))
        });
        placed.clone().for_each(|(_, _, quad, own)| rings(canvas, &quad, &own));
        for gap in &self.gaps {
            canvas.outline(&gap.quad.corners(), RING_WIDTH * side(&gap.quad), Color::DOUBT);
            canvas.label(
                "?",
                gap.quad.center(),
                2.0 * BADGE_RADIUS * side(&gap.quad),
                Color::DOUBT,
            );
        }
        for (index, seen, quad, own) in placed {
            name(canvas, &quad, index, seen, self.deck());
            badges(canvas, &quad, &own);
        }
    }
}

fn side(quad: &Quad) -> f32 {
    quad.area().sqrt()
}

/// The middle and the width of the widest level band of this height that lies on the card, `down`
/// of the way from its top to its bottom.
fn band(quad: &Quad, down: f32, height: f32) -> (Point, f32) {
    let (middle, corners) = (quad.at(0.5, down), quad.corners());
    let (mut left, mut right) = (f32::MIN, f32::MAX);
    for y in [middle.y - height / 2.0, middle.y + height / 2.0] {
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        let crossed = sides.filter(|(from, to)| (from.y < y) != (to.y < y));
        let xs =
            crossed.map(|(from, to)| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y));
        left = left.max(xs.clone().reduce(f32::min).unwrap_or(middle.x));
        right = right.min(xs.reduce(f32::max).unwrap_or(middle.x));
    }
    (Point::new((left + right) / 2.0, middle.y), (right - left).max(0.0))
}

/// The part of the card's height that a length is.
fn share_of_height(quad: &Quad, length: f32) -> f32 {
    let way = quad.down();
    // A corner of a tilted card leaves less room than a side.
    length * (way.norm() + 2.0 * way.x.abs()) / way.norm_squared()
}

fn rings(canvas: &mut Canvas, quad: &Quad, sets: &[usize]) {
    let width = RING_WIDTH * side(quad);
    for (depth, &set) in sets.iter().take(MOST_RINGS).enumerate() {
        let corners = quad.corners();
        let inset = std::array::from_fn::<_, 4, _>(|i| {
            let inward = |to: usize| (corners[to % 4] - corners[i]).normalize();
            corners[i] + (inward(i + 1) + inward(i + 3)) * 1.25 * width * depth as f32
        });
        canvas.outline(&inset, 1.5 * width, Color::WHITE);
        canvas.outline(&inset, width, Color::distinct(set));
    }
}

fn badges(canvas: &mut Canvas, quad: &Quad, sets: &[usize]) {
    let radius = BADGE_RADIUS * side(quad);
    let (middle, width) = band(quad, share_of_height(quad, 1.2 * radius), radius);
    let radius = radius.min(width / (2.3 * sets.len() as f32));
    for (slot, &set) in sets.iter().enumerate() {
        let offset = 2.2 * radius * (slot as f32 - (sets.len() - 1) as f32 / 2.0);
        let (center, color) = (middle + Vector::new(offset, 0.0), Color::distinct(set));
        canvas.disc(center, 1.12 * radius, Color::WHITE);
        canvas.disc(center, radius, color);
        canvas.text(&LETTERS[set..=set], center, 1.1 * radius, color.contrasting());
    }
}

fn name(canvas: &mut Canvas, quad: &Quad, index: usize, seen: &Seen, deck: &Deck) {
    let (mark, color) = if seen.concern.is_some() { ("?", Color::DOUBT) } else { ("", PLATE) };
    let (card, count) = (seen.card, ["one", "two", "three"][seen.card.number() as usize]);
    let plural = if card.number() == Number::One { "" } else { "s" };
    let (ink, fill) = (deck.color(card.color()), deck.shading(card.shading()));
    let text =
        format!("{}: {count} {ink} {fill} {}{plural}{mark}", index + 1, deck.shape(card.shape()));
    // The plate reaches half a capital's height beyond the text on every side.
    let height = NAME_HEIGHT * side(quad);
    let (middle, width) = band(quad, 1.0 - share_of_height(quad, 1.1 * height), 2.0 * height);
    canvas.label(&text, middle, height.min(width / (text_width(&text, 1.0) + 1.0)), color);
}

/// A stage picture: outlines, each with some probabilities in percent.
pub(super) fn stage<const N: usize>(
    canvas: &mut Canvas,
    outlines: impl Iterator<Item = (Quad, [f32; N])>,
) {
    for (index, (quad, chances)) in outlines.enumerate() {
        canvas.outline(&quad.corners(), RING_WIDTH * side(&quad) / 2.0, Color::distinct(index));
        let percents = chances.map(|chance| format!("{:.0}", 100.0 * chance)).join(" ");
        canvas.label(&percents, quad.at(0.5, 0.0), 2.0 * NAME_HEIGHT * side(&quad), PLATE);
    }
}
