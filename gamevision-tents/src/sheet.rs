//! A puzzle to print: a ruled board on white, with its clues above and to the left.

use gamevision_core::sheet::{Color, Position, Sheet};

use crate::{Cell, Outcome, Puzzle, Tile};

/// The side of a cell in pixels. All other sizes are in cells.
const CELL: f32 = 48.0;
/// The room before the board, which holds the clues, and the room after it.
const MARGINS: (f32, f32) = (1.5, 0.5);
const CLUE_HEIGHT: f32 = 0.42;
const RULE_WIDTH: f32 = 1.0 / 24.0;

const RULES: Color = Color::rgb(70, 70, 70);
const LEAVES: Color = Color::rgb(34, 120, 56);
const TRUNK: Color = Color::rgb(110, 72, 36);
const CLOTH: Color = Color::rgb(232, 130, 30);
const GRASS: Color = Color::rgb(190, 230, 170);

impl Puzzle {
    /// Draws the board, with the player's marks, as a picture that [`read`](crate::read) reads back.
    #[cfg(feature = "vision")]
    pub fn render(&self) -> gamevision_core::image::RgbImage {
        self.sheet(None).to_picture().expect("no board is too large")
    }

    /// The board to print: with the player's marks, or with the solution of `outcome` in their place.
    pub fn sheet(&self, outcome: Option<&Outcome>) -> Sheet {
        let length = |cells: usize| (cells as f32 + MARGINS.0 + MARGINS.1) * CELL;
        let mut sheet = Sheet::new(length(self.columns()), length(self.rows()));
        for (cell, tile) in self.tiles() {
            let tile = match outcome.and_then(Outcome::solution) {
                Some(solution) if solution.has_tent(cell) => Tile::Tent,
                Some(_) if tile != Tile::Tree => Tile::Empty,
                _ => tile,
            };
            draw_tile(&mut sheet, cell, tile);
        }

        let (right, bottom) = (self.columns() as f32, self.rows() as f32);
        let across = (0..=self.rows()).map(|y| (at(0.0, y as f32), at(right, y as f32)));
        let down = (0..=self.columns()).map(|x| (at(x as f32, 0.0), at(x as f32, bottom)));
        for (from, to) in across.chain(down) {
            sheet.stroke(&[from, to], RULE_WIDTH * CELL, RULES);
        }

        let middles = (0..).map(|index| index as f32 + 0.5);
        let rows = self.row_clues().iter().zip(middles.clone().map(|y| at(-0.6, y)));
        let columns = self.column_clues().iter().zip(middles.map(|x| at(x, -0.55)));
        for (clue, center) in rows.chain(columns) {
            if let Some(clue) = clue {
                sheet.text(&clue.to_string(), center, CLUE_HEIGHT * CELL, Color::BLACK);
            }
        }
        let is_unsolved = outcome.is_some_and(|outcome| outcome.solution().is_none());
        sheet.with_list(is_unsolved.then_some("No solution was found")).with_source(self)
    }
}

/// The point that lies `x` and `y` cells from the board's top left corner.
fn at(x: f32, y: f32) -> Position {
    [x, y].map(|cells| (cells + MARGINS.0) * CELL)
}

fn draw_tile(sheet: &mut Sheet, cell: Cell, tile: Tile) {
    let within = |(x, y)| at(cell.column as f32 + x, cell.row as f32 + y);
    match tile {
        Tile::Empty => {}
        Tile::Grass => {
            sheet.fill(&[(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(within), GRASS);
        }
        Tile::Tree => {
            sheet.stroke(&[(0.5, 0.55), (0.5, 0.8)].map(within), 0.12 * CELL, TRUNK);
            sheet.stroke(&[within((0.5, 0.41))], 0.54 * CELL, LEAVES);
        }
        Tile::Tent => {
            sheet.fill(&[(0.5, 0.18), (0.85, 0.82), (0.15, 0.82)].map(within), CLOTH);
            sheet.fill(&[(0.5, 0.52), (0.61, 0.82), (0.39, 0.82)].map(within), TRUNK);
        }
    }
}
