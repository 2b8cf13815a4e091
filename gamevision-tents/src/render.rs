//! A puzzle as a picture to print: a ruled board on white, with its clues above and to the left.

use gamevision_core::draw::{Canvas, Color};
use gamevision_core::geometry::{Point, Vector};
use gamevision_core::image::{Rgb, RgbImage};

use crate::{Cell, Puzzle, Tile};

/// The side of a cell in pixels. All other sizes are in cells.
const CELL: u32 = 48;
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
    pub fn render(&self) -> RgbImage {
        let length = |cells: usize| ((cells as f32 + MARGINS.0 + MARGINS.1) * CELL as f32) as u32;
        let mut picture =
            RgbImage::from_pixel(length(self.columns()), length(self.rows()), Rgb([255; 3]));
        let canvas = &mut Canvas::new(&mut picture);
        self.tiles().for_each(|(cell, tile)| draw_tile(canvas, cell, tile));

        let (right, bottom) = (self.columns() as f32, self.rows() as f32);
        let across = (0..=self.rows()).map(|y| (at(0.0, y as f32), at(right, y as f32)));
        let down = (0..=self.columns()).map(|x| (at(x as f32, 0.0), at(x as f32, bottom)));
        for (from, to) in across.chain(down) {
            canvas.line(from, to, RULE_WIDTH * CELL as f32, RULES);
        }

        let middles = (0..).map(|index| index as f32 + 0.5);
        let rows = self.row_clues().iter().zip(middles.clone().map(|y| at(-0.6, y)));
        let columns = self.column_clues().iter().zip(middles.map(|x| at(x, -0.55)));
        for (clue, center) in rows.chain(columns) {
            if let Some(clue) = clue {
                canvas.text(&clue.to_string(), center, CLUE_HEIGHT * CELL as f32, Color::BLACK);
            }
        }
        picture
    }
}

/// The point that lies `x` and `y` cells from the board's top left corner, which is between pixels.
fn at(x: f32, y: f32) -> Point {
    Point::new(x + MARGINS.0, y + MARGINS.0) * CELL as f32 - Vector::new(0.5, 0.5)
}

fn draw_tile(canvas: &mut Canvas<'_>, cell: Cell, tile: Tile) {
    let within = |(x, y)| at(cell.column as f32 + x, cell.row as f32 + y);
    match tile {
        Tile::Empty => {}
        Tile::Grass => {
            canvas.fill(&[(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(within), GRASS);
        }
        Tile::Tree => {
            canvas.line(within((0.5, 0.55)), within((0.5, 0.8)), 0.12 * CELL as f32, TRUNK);
            canvas.disc(within((0.5, 0.41)), 0.27 * CELL as f32, LEAVES);
        }
        Tile::Tent => {
            canvas.fill(&[(0.5, 0.18), (0.85, 0.82), (0.15, 0.82)].map(within), CLOTH);
            canvas.fill(&[(0.5, 0.52), (0.61, 0.82), (0.39, 0.82)].map(within), TRUNK);
        }
    }
}
