//! Draws a board, back to front, in coordinates where a cell is 1 wide.

use std::cmp::Ordering;

use fastrand::Rng;
use image::RgbImage;
use tiny_skia::Transform;

use super::look::{Art, Cells, Done, Grass, Look, Plate};
use super::page::{self, Room};
use super::{Board, sprites};
use crate::chance::Draws;
use crate::labels::TextLine;
use crate::paint::{Color, Position, Sheet, circle, mix, polyline, rectangle};

/// Smaller digits, in pixels, are not legible.
const LEAST_CLUE_HEIGHT: f32 = 9.0;

/// A picture of a board, and where its cells lie.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The picture.
    pub picture: RgbImage,
    /// The centre of each cell, row by row, with pixel centres at whole numbers.
    pub centers: Vec<Vec<Position>>,
    /// The side of a cell, in pixels.
    pub pitch: f32,
    /// The clues, and the other text.
    pub lines: Vec<TextLine>,
}

impl Scene {
    /// The row and column of the cell under a position.
    pub fn cell_at(&self, [x, y]: Position) -> Option<(usize, usize)> {
        let holds = |center: &Position| {
            2.0 * (x - center[0]).abs().max((y - center[1]).abs()) <= self.pitch
        };
        (0..).zip(&self.centers).find_map(|(row, cells)| Some((row, cells.iter().position(holds)?)))
    }
}

/// Draws `board` in `look`.
pub fn render(board: &Board, look: &Look) -> Scene {
    let mut rng = Rng::with_seed(look.seed);
    let size = [board.columns() as f32, board.rows() as f32];
    let (clues, rim) = (look.clue_distance + 0.55, 0.2);
    let Room { mut sheet, corner, pitch } =
        page::prepare(look, size.map(|cells| cells + clues + rim), &mut rng);
    let before = [look.clues_right, look.clues_below].map(|after| if after { rim } else { clues });
    let [x, y] = [0, 1].map(|axis| corner[axis] + before[axis] * pitch);
    sheet.transform = Transform::from_row(pitch, 0.0, 0.0, pitch, x, y);

    let mut painter = Painter { sheet, look, pitch, size };
    painter.ground(board, &mut rng);
    painter.lines();
    painter.clues(board);
    painter.sprites(board, &mut rng);
    painter.links(board, &mut rng);
    painter.warnings(board, &mut rng);

    let middle = |start: f32, index: usize| start + (index as f32 + 0.5) * pitch - 0.5;
    let row =
        |row| (0..board.columns()).map(|column| [middle(x, column), middle(y, row)]).collect();
    Scene {
        lines: painter.sheet.lines(),
        picture: painter.sheet.into_picture(),
        centers: (0..board.rows()).map(row).collect(),
        pitch,
    }
}

struct Painter<'a> {
    sheet: Sheet,
    look: &'a Look,
    pitch: f32,
    size: [f32; 2],
}

impl Painter<'_> {
    fn ground(&mut self, board: &Board, rng: &mut Rng) {
        let Look { palette, grass, lawn, .. } = self.look;
        for (corner, symbol) in cells(board) {
            let shade = if *grass == Grass::Shaded { 0.05 * f32::from(rng.u8(..3)) } else { 0.0 };
            let is_green = match symbol {
                '-' => matches!(grass, Grass::Filled | Grass::Shaded),
                '.' => false,
                _ => *lawn,
            };
            self.tile(
                corner,
                if is_green { mix(palette.grass, [0; 3], shade) } else { palette.empty },
            );
        }
    }

    fn tile(&mut self, corner: Position, color: Color) {
        let (gap, radius) = match self.look.cells {
            Cells::Ruled { .. } => (0.0, 0.0),
            Cells::Tiles { gap, radius } => (gap.max(1.5 / self.pitch), radius),
        };
        self.sheet.fill(&rectangle(corner.map(|at| at + gap / 2.0), [1.0 - gap; 2], radius), color);
    }

    fn lines(&mut self) {
        let Cells::Ruled { width, dashed, border } = self.look.cells else { return };
        let (width, color) = (width.max(1.0 / self.pitch), self.look.palette.line);
        let [mut first, mut last] = [[0.0; 2], self.size];
        if self.look.plate == Plate::Cell {
            for (axis, after) in
                [self.look.clues_right, self.look.clues_below].into_iter().enumerate()
            {
                if after { last[axis] += 1.0 } else { first[axis] -= 1.0 }
            }
        }
        let (dashes, duty) = if dashed { (5.0, 0.5) } else { (1.0, 1.0) };
        for (along, across) in [(0, 1), (1, 0)] {
            for line in first[across] as i32 + 1..last[across] as i32 {
                for dash in 0..((last[along] - first[along]) * dashes) as usize {
                    let mut ends = [[line as f32; 2]; 2];
                    ends[0][along] = first[along] + dash as f32 / dashes;
                    ends[1][along] = ends[0][along] + duty / dashes;
                    self.sheet.stroke(&polyline(&ends), width, color);
                }
            }
        }
        if border > 0.0 {
            let outline = rectangle(first, [last[0] - first[0], last[1] - first[1]], 0.0);
            self.sheet.stroke(&outline, border * width, color);
        }
    }

    fn clues(&mut self, board: &Board) {
        let distance = self.look.clue_distance;
        let x = if self.look.clues_right { self.size[0] + distance } else { -distance };
        let y = if self.look.clues_below { self.size[1] + distance } else { -distance };
        for (row, &clue) in board.row_clues.iter().enumerate() {
            let tents = board.grid[row].iter().filter(|&&cell| cell == 'A').count();
            self.clue([x, row as f32 + 0.5], clue, tents);
        }
        for (column, &clue) in board.column_clues.iter().enumerate() {
            let tents = board.grid.iter().filter(|row| row[column] == 'A').count();
            self.clue([column as f32 + 0.5, y], clue, tents);
        }
    }

    fn clue(&mut self, [x, y]: Position, clue: Option<usize>, tents: usize) {
        let Look { palette, face, done, .. } = self.look;
        match (self.look.plate, self.look.cells) {
            (Plate::Disc, _) => {
                self.sheet.fill(&circle([x, y], 0.44), mix(palette.page, palette.ink, 0.15));
            }
            (Plate::Cell, Cells::Tiles { .. }) => self.tile([x - 0.5, y - 0.5], palette.empty),
            _ => {}
        }
        let Some(clue) = clue else { return };
        let color = match (tents.cmp(&clue), done) {
            (Ordering::Less, _) | (_, Done::Unchanged) => palette.ink,
            (Ordering::Equal, Done::Green) => mix([40, 170, 70], palette.ink, 0.2),
            (Ordering::Equal, _) => mix(palette.page, palette.ink, 0.45),
            (Ordering::Greater, _) => mix([240, 70, 50], palette.ink, 0.2),
        };
        let text = clue.to_string();
        let height = self.look.clue_height.max(LEAST_CLUE_HEIGHT / self.pitch);
        let height = height.min(0.85 / face.width(&text, 1.0));
        self.sheet.text(&text, *face, [x, y], height, color);
        let right = x + face.width(&text, height) / 2.0 + 0.04;
        if tents == clue && *done == Done::Ticked && right < x + 0.33 {
            let tick = [[right, y], [right + 0.04, y + 0.05], [right + 0.12, y - 0.05]];
            self.sheet.stroke(&polyline(&tick), 0.03, color);
        }
    }

    fn sprites(&mut self, board: &Board, rng: &mut Rng) {
        let transform = self.sheet.transform;
        for ([x, y], symbol) in cells(board) {
            self.sheet.transform = transform.pre_translate(x, y);
            match symbol {
                _ if self.look.art.is_some() => {
                    sprites::own(&mut self.sheet, self.look, symbol, rng);
                }
                'T' => sprites::tree(&mut self.sheet, self.look),
                'A' => sprites::tent(&mut self.sheet, self.look),
                '-' => sprites::grass(&mut self.sheet, self.look),
                _ => {}
            }
        }
        self.sheet.transform = transform;
    }

    /// A line from each tent to a tree beside it, perhaps with a rim, and a knob at each end.
    fn links(&mut self, board: &Board, rng: &mut Rng) {
        let Some((width, color)) = self.look.art.as_ref().and_then(|art| art.link) else { return };
        let middles = |wanted| {
            cells(board).filter(move |cell| cell.1 == wanted).map(|cell| cell.0.map(|at| at + 0.5))
        };
        let (rim, knob) =
            (rng.sometimes(0.5, 0.02..0.05), width / 2.0 + rng.sometimes(0.6, 0.02..0.1));
        let coats = [(rim, rng.ink_on(color)), (0.0, color)];
        for tent in middles('A') {
            let beside =
                middles('T').find(|tree| (tree[0] - tent[0]).hypot(tree[1] - tent[1]) < 1.1);
            for (tree, (rim, color)) in beside.into_iter().cycle().zip(coats) {
                self.sheet.stroke(&polyline(&[tent, tree]), width + 2.0 * rim, color);
                [tent, tree]
                    .into_iter()
                    .for_each(|end| self.sheet.fill(&circle(end, knob + rim), color));
            }
        }
    }

    fn warnings(&mut self, board: &Board, rng: &mut Rng) {
        let Some(Art { warning: Some((sign, size)), ink, .. }) = &self.look.art else { return };
        for ([x, y], _) in cells(board).filter(|cell| cell.1 == 'A') {
            let [right, down] = *rng.pick(&[[0.0, 0.5], [0.5, 0.0], [0.0, 0.0], [0.0, 1.0]]);
            let at =
                if rng.bool() { [x + right, y + down] } else { [x + 1.0 - right, y + 1.0 - down] };
            sign.paint(&mut self.sheet, at, [*size; 2], *ink);
        }
    }
}

/// The top left corner and the symbol of each cell.
fn cells(board: &Board) -> impl Iterator<Item = (Position, char)> {
    board.grid.iter().enumerate().flat_map(|(row, cells)| {
        cells.iter().enumerate().map(move |(column, &cell)| ([column as f32, row as f32], cell))
    })
}
