//! Draws an answer over the picture that it was read from, in each cell's own perspective.

use gamevision_core::draw::{Canvas, Color};
use gamevision_core::game::{Mark, draw_marks};
use gamevision_core::geometry::Quad;
use gamevision_core::image::RgbImage;

use super::{Place, Reading};
use crate::{Cell, Hint, Line, Outcome, Tile};

const TENT: Color = Color::rgb(255, 150, 30);
const DOOR: Color = Color::rgb(110, 50, 10);
const WRONG: Color = Color::rgb(230, 30, 30);

impl Reading {
    /// Draws the tents that are still to be placed, crosses out the player's wrong tents, and frames
    /// each place in doubt. `picture` is the one that was read.
    pub fn draw(&self, picture: &mut RgbImage, outcome: &Outcome) {
        let mut canvas = Canvas::new(picture);
        let pen = self.pen();
        for planned in outcome.solution().map(|solution| self.moves(solution)).unwrap_or_default() {
            let cell = self.layout().quad(planned.cell());
            if planned.to() == Tile::Tent {
                tent(&mut canvas, &cell, pen);
            } else {
                cross(&mut canvas, &cell, pen);
            }
        }
        self.draw_doubts(&mut canvas);
    }

    /// Like [`Self::draw`], but gives away no more than `hint` does.
    pub fn draw_hint(&self, picture: &mut RgbImage, hint: &Hint) {
        draw_marks(picture, &self.hint_marks(hint));
        self.draw_doubts(&mut Canvas::new(picture));
    }

    /// The cells that `hint` names, as they lie in the picture.
    pub fn hint_marks(&self, hint: &Hint) -> Vec<(Mark, Quad)> {
        let marks = |mark, cells: &[Cell]| -> Vec<_> {
            cells.iter().map(|&cell| (mark, self.layout().quad(cell))).collect()
        };
        match hint {
            Hint::Move { step } => {
                [marks(Mark::Place, step.tents()), marks(Mark::Exclude, step.grass())].concat()
            }
            Hint::WrongMark { cell, .. } => marks(Mark::Wrong, &[*cell]),
            _ => Vec::new(),
        }
    }

    fn draw_doubts(&self, canvas: &mut Canvas) {
        for doubt in self.doubts() {
            canvas.outline(&self.outline(*doubt.place()).corners(), 1.5 * self.pen(), Color::DOUBT);
        }
    }

    fn pen(&self) -> f32 {
        (0.05 * self.layout().pitch()).max(1.0)
    }

    /// Where a place lies in the picture. A clue has the room of one cell, on its side of the grid.
    pub fn outline(&self, place: Place) -> Quad {
        let lattice = self.layout();
        let beside =
            |axis: usize, length: usize| if self.clues_after[axis] { length as f32 } else { -1.0 };
        match place {
            Place::Board => lattice.outline(),
            Place::Cell(cell) => lattice.quad(cell),
            Place::Clue(Line::Row(row)) => {
                lattice.span(beside(0, lattice.columns()), row as f32, 1.0, 1.0)
            }
            Place::Clue(Line::Column(column)) => {
                lattice.span(column as f32, beside(1, lattice.rows()), 1.0, 1.0)
            }
        }
    }
}

/// A white rim keeps it plain on any ground.
fn tent(canvas: &mut Canvas, cell: &Quad, pen: f32) {
    let gable = |top: f32, half: f32| {
        [cell.at(0.5, top), cell.at(0.5 + half, 0.78), cell.at(0.5 - half, 0.78)]
    };
    canvas.outline(&gable(0.22, 0.31), 2.0 * pen, Color::WHITE);
    canvas.fill(&gable(0.22, 0.31), TENT);
    canvas.fill(&gable(0.52, 0.11), DOOR);
}

fn cross(canvas: &mut Canvas, cell: &Quad, pen: f32) {
    for (width, color) in [(3.5 * pen, Color::WHITE), (2.0 * pen, WRONG)] {
        canvas.line(cell.at(0.22, 0.22), cell.at(0.78, 0.78), width, color);
        canvas.line(cell.at(0.78, 0.22), cell.at(0.22, 0.78), width, color);
    }
}
