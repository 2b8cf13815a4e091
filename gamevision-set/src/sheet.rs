//! A table to print: cards in rows on a plain cloth.

use std::f32::consts::{PI, TAU};

use gamevision_core::sheet::{Color as Ink, Position, Sheet};

use crate::{Card, Color, Outcome, Puzzle, Shading, Shape};

/// In pixels: a card, the room between two, half of a symbol, and the step from one symbol to the next.
const CARD: [f32; 2] = [210.0, 140.0];
const GAP: f32 = 26.0;
const SYMBOL: [f32; 2] = [23.0, 48.0];
const SYMBOL_STEP: f32 = 59.0;
const STRIPE_STEP: f32 = 6.0;
const CORNER: f32 = 10.0;
const MOST_LISTED: usize = 200;

const CLOTH: Ink = Ink::rgb(150, 160, 170);

impl Puzzle {
    /// The cards to print, row by row. With an `outcome`, they are numbered and its sets listed.
    pub fn sheet(&self, outcome: Option<&Outcome>) -> Sheet {
        let count = self.cards().len();
        let columns = count.isqrt().max(3).min(count);
        let length = |cards: usize, axis: usize| cards as f32 * (CARD[axis] + GAP) + GAP;
        let [width, height] = [length(columns, 0), length(count.div_ceil(columns), 1)];
        let mut sheet = Sheet::new(width, height);
        sheet.fill(&[[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]], CLOTH);
        for (index, &card) in self.cards().iter().enumerate() {
            let [left, top] = [length(index % columns, 0), length(index / columns, 1)];
            draw_card(&mut sheet, card, [left + CARD[0] / 2.0, top + CARD[1] / 2.0]);
            if outcome.is_some() {
                sheet.text(&(index + 1).to_string(), [left + 17.0, top + 14.0], 12.0, Ink::BLACK);
            }
        }
        let name = |set: &[usize; 3]| format!("{}, {} and {}", set[0] + 1, set[1] + 1, set[2] + 1);
        let list = match outcome.map(Outcome::sets) {
            Some([]) => vec!["No set".to_owned()],
            sets => {
                let sets = sets.unwrap_or_default();
                let more =
                    sets.get(MOST_LISTED).map(|_| format!("and {} more", sets.len() - MOST_LISTED));
                sets.iter().take(MOST_LISTED).map(name).chain(more).collect()
            }
        };
        sheet.with_list(list).with_source(self)
    }
}

fn draw_card(sheet: &mut Sheet, card: Card, [x, y]: Position) {
    let [wide, high] = CARD.map(|side| side / 2.0 - CORNER);
    let paper = [(-wide, -high), (wide, -high), (wide, high), (-wide, high), (-wide, -high)];
    let paper = paper.map(|(across, down)| [x + across, y + down]);
    sheet.fill(&paper, Ink::WHITE);
    sheet.stroke(&paper, 2.0 * CORNER, Ink::WHITE);
    let ink = match card.color() {
        Color::Red => Ink::rgb(225, 35, 45),
        Color::Green => Ink::rgb(10, 155, 75),
        Color::Purple => Ink::rgb(95, 40, 145),
    };
    let count = card.number().count();
    for index in 0..count {
        let middle = x + SYMBOL_STEP * (index as f32 - (count - 1) as f32 / 2.0);
        let ends = |down: f32| {
            chord(card.shape(), down).map(|it| [middle + it * SYMBOL[0], y + down * SYMBOL[1]])
        };
        // Points crowd at the tips, where an outline bends most.
        let levels = (0..=40_u8).map(|step| -(PI * f32::from(step) / 40.0).cos());
        let outline = Vec::from_iter(
            levels.clone().map(|it| ends(it)[0]).chain(levels.rev().map(|it| ends(it)[1])),
        );
        sheet.stroke(&outline, 3.0, ink);
        match card.shading() {
            Shading::Solid => sheet.fill(&outline, ink),
            Shading::Striped => {
                let stripes = (SYMBOL[1] / STRIPE_STEP) as i8;
                (1 - stripes..stripes).for_each(|it| {
                    sheet.stroke(&ends(f32::from(it) / f32::from(stripes)), 1.3, ink);
                });
            }
            Shading::Open => {}
        }
    }
}

/// Where a symbol starts and ends at a level. All three run from -1 to 1.
fn chord(shape: Shape, down: f32) -> [f32; 2] {
    let rounded = |straight: f32| {
        (1.0 - ((down.abs() - straight).max(0.0) / (1.0 - straight)).powi(2)).max(0.0).sqrt()
    };
    let (middle, half) = match shape {
        Shape::Diamond => (0.0, 1.0 - down.abs()),
        Shape::Oval => (0.0, rounded(1.0 - SYMBOL[0] / SYMBOL[1])),
        Shape::Squiggle => (-0.3 * (0.72 * TAU * down).sin(), 0.72 * rounded(0.7)),
    };
    [middle - half, middle + half]
}
