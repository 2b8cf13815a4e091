//! A puzzle to print: a framed grid with its list, or a tray of dice.

use gamevision_core::Cell;
use gamevision_core::sheet::{Color, Position, Sheet};

use crate::puzzle::GAP;
use crate::{Outcome, Puzzle, Rules, letters};

/// The side of a cell in pixels. All other sizes are in cells.
const CELL: f32 = 48.0;
const MARGIN: f32 = 0.75;
const LETTER: f32 = 0.44;
/// More paths at once would hide one another.
const MOST_PATHS: usize = 3;
const MOST_LINES: usize = 20;
const MOST_LISTED: usize = 200;
/// These look like one another when they are turned, so on a die they stand on a line.
const UNDERLINED: [&str; 4] = ["M", "W", "N", "Z"];

const TRAY: Color = Color::rgb(40, 70, 130);
const FRAME: Color = Color::rgb(90, 90, 90);

impl Puzzle {
    /// The puzzle to print, with the words of `outcome` marked and listed if there is one. Without
    /// that, a board of paths is drawn as shaken dice, which is how a picture shows those rules.
    pub fn sheet(&self, outcome: Option<&Outcome>) -> Sheet {
        let [width, height] = [self.columns(), self.rows()].map(|count| count as f32);
        let mut sheet = Sheet::new((width + 2.0 * MARGIN) * CELL, (height + 2.0 * MARGIN) * CELL);
        let is_dice =
            outcome.is_none() && self.rules() == Rules::Path && self.points(&[]).is_none();
        let frame = square(at(width / 2.0, height / 2.0), [width, height].map(|it| it / 2.0 + 0.2));
        if is_dice {
            sheet.fill(&frame, TRAY);
        } else {
            sheet.stroke(&frame, 0.04 * CELL, FRAME);
        }
        let list =
            outcome.map_or_else(|| self.words().to_vec(), |outcome| mark(&mut sheet, outcome));
        for cell in self.cells().filter(|&cell| self.tile(cell) != Some(GAP)) {
            self.draw_tile(&mut sheet, cell, is_dice);
        }
        sheet.with_list(list).with_source(self)
    }

    fn draw_tile(&self, sheet: &mut Sheet, cell: Cell, is_die: bool) {
        let (tile, middle @ [x, y]) = (self.tile(cell).unwrap_or_default(), center(cell));
        let (text, height) = match letters::length(tile) {
            1 => (tile, LETTER),
            _ if tile == "QU" => ("Qu", 0.8 * LETTER),
            length => (tile, 1.5 * LETTER / length as f32),
        };
        // Each four cells in a row lie all four ways up.
        let turns = if is_die { (3 * cell.column + cell.row) % 4 } else { 0 };
        if is_die {
            let face = square(middle, [0.36; 2]);
            sheet.fill(&face, Color::WHITE);
            sheet.stroke(&face, 0.16 * CELL, Color::WHITE);
        }
        if is_die && UNDERLINED.contains(&tile) {
            let foot = square(middle, [0.32; 2]);
            let [from, to] = [2, 3].map(|corner| foot[(corner + turns) % 4]);
            let towards =
                |a: Position, b: Position| [0, 1].map(|axis| 0.8 * a[axis] + 0.2 * b[axis]);
            sheet.stroke(&[towards(from, to), towards(to, from)], 0.06 * CELL, Color::BLACK);
        }
        sheet.turned_text(text, middle, height * CELL, turns as u8, Color::BLACK);
        let notes = [self.bonus(cell).map(String::from), self.value(cell).map(|it| it.to_string())];
        for (note, side) in notes.iter().zip([-0.28, 0.32]) {
            let place = [x + side * CELL, y - 0.35 * CELL];
            note.iter().for_each(|note| sheet.text(note, place, 0.14 * CELL, FRAME));
        }
    }
}

/// Strokes the first words, and gives the list of them all.
fn mark(sheet: &mut Sheet, outcome: &Outcome) -> Vec<String> {
    let (width, most) = match outcome.rules() {
        Rules::Line if outcome.has_list => (0.7, usize::MAX),
        Rules::Line => (0.7, MOST_LINES),
        Rules::Cover => (0.4, usize::MAX),
        Rules::Path => (0.3, MOST_PATHS),
        Rules::Falling => (0.4, 1),
        Rules::Any => (0.0, 0),
    };
    let words = outcome.distinct();
    for (index, word) in words.iter().take(most).enumerate() {
        let centers = Vec::from_iter(word.first().cells().iter().map(|&cell| center(cell)));
        let color = Color::distinct(index).with_opacity(0.35);
        sheet.stroke(&centers, width * CELL, color);
        sheet.stroke(&centers[..1], 0.7 * CELL, color);
    }
    let more = words.get(MOST_LISTED).map(|_| format!("and {} more", words.len() - MOST_LISTED));
    words.iter().take(MOST_LISTED).map(|word| word.text().to_owned()).chain(more).collect()
}

fn at(x: f32, y: f32) -> Position {
    [x, y].map(|cells| (cells + MARGIN) * CELL)
}

fn center(cell: Cell) -> Position {
    at(cell.column as f32 + 0.5, cell.row as f32 + 0.5)
}

/// Clockwise from the top left, and back to there.
fn square([x, y]: Position, [wide, high]: [f32; 2]) -> [Position; 5] {
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
    corners.map(|(across, down)| [x + across * wide * CELL, y + down * high * CELL])
}
