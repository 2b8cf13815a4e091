//! Pages of other puzzles, which no reader should take for a board of its own game.
//!
//! ```
//! use gamevision_scenes::others::{Kind, render};
//!
//! assert_eq!(render(Kind::Sudoku, 1), render(Kind::Sudoku, 1));
//! ```

use fastrand::Rng;
use image::RgbImage;
use tiny_skia::Transform;

use crate::chance::Draws;
use crate::clutter::Clutter;
use crate::degrade::scaled;
use crate::fonts::Face;
use crate::library::Library;
use crate::paint::{Color, Position, Sheet, circle, mix, polygon, polyline, rectangle};
use crate::wear::worn;
use crate::{pages, pieces, tents};

/// What a page shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Closed tiles, flags, and open cells that count the mines around them.
    Minesweeper,
    /// Filled and crossed cells, with the lengths of their runs beside the grid.
    Nonogram,
    /// Digits in nine boxes.
    Sudoku,
    /// Black and numbered squares, with a few entries filled in.
    Crossword,
    /// The days of a month, perhaps with the numbers of its weeks.
    Calendar,
    /// Gems, pegs and walls on a ruled board.
    Pieces,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 6] = [
        Self::Minesweeper,
        Self::Nonogram,
        Self::Sudoku,
        Self::Crossword,
        Self::Calendar,
        Self::Pieces,
    ];
}

/// The page of this kind that a seed stands for, in any size, colours and state of play.
pub fn render(kind: Kind, seed: u64) -> RgbImage {
    sheet(kind, &mut Rng::with_seed(seed)).into_picture()
}

pub(crate) fn sheet(kind: Kind, rng: &mut Rng) -> Sheet {
    let draw = match kind {
        Kind::Minesweeper => minesweeper,
        Kind::Nonogram => nonogram,
        Kind::Sudoku => sudoku,
        Kind::Crossword => crossword,
        Kind::Calendar => calendar,
        Kind::Pieces => return pieces::board(rng),
    };
    draw(rng).sheet
}

/// A picture of any game but SET, whose cells are about `pitch` pixels wide.
pub fn any_game(library: &Library, pitch: f32, rng: &mut Rng) -> RgbImage {
    let (seed, side) = (rng.u64(..), rng.usize(4..=(400.0 / pitch).clamp(5.0, 16.0) as usize));
    let page = |kind| scaled(&render(kind, seed), (pitch / 40.0).min(1.0));
    let picture = match rng.u8(..20) {
        0..3 => {
            let board = tents::Board::planted(side, side, seed).played(
                rng.sometimes(0.5, 0.2..1.0),
                0,
                seed,
            );
            tents::render(&board, &tents::Look { pitch, ..tents::Look::wide(library, seed) })
                .picture
        }
        3..8 => return pages::puzzle(library, 0.45 * pitch, rng).picture,
        8..13 => page(*rng.pick(&Kind::ALL)),
        13..15 => page(Kind::Pieces),
        15 => return pages::screen(library, 0.3 * pitch, rng).picture,
        _ => {
            let (ground, side) = (rng.paper(), (side as f32 * pitch) as u32);
            let mut sheet = Sheet::new(side, side, ground);
            let clutter = Clutter { library, ground, unit: pitch };
            clutter.widgets(&mut sheet, rng.scale(0.3..30.0) as usize, rng);
            for _ in 0..rng.u8(..6) {
                let start = [pitch * rng.within(0.5..2.0), side as f32 * rng.f32()];
                clutter.toolbar(&mut sheet, start, rng);
            }
            sheet.into_picture()
        }
    };
    if rng.chance(0.4) { worn(picture, 0.5 * pitch, 100.0, rng) } else { picture }
}

/// A page with a grid, in coordinates where a cell is 1 wide.
struct Page {
    sheet: Sheet,
    /// The grid's columns and rows.
    size: [usize; 2],
    paper: Color,
    ink: Color,
    face: Face,
}

impl Page {
    /// A titled page that leaves `room` cells to the left of the grid and above it.
    fn new(title: &str, size: [usize; 2], room: f32, rng: &mut Rng) -> Self {
        let (paper, face) = (rng.paper(), Face::random(rng));
        let (ink, margin) = (rng.ink_on(paper), rng.scale(0.1..2.5));
        let corner = [margin + room, margin + room + 1.2];
        let [width, height] = [0, 1].map(|axis| corner[axis] + size[axis] as f32 + margin);
        let pitch = rng.scale(24.0..72.0).min(1000.0 / height);
        let mut sheet = Sheet::new((width * pitch) as u32, (height * pitch) as u32, paper);
        sheet.transform = Transform::from_scale(pitch, pitch);
        sheet.text(title, face, [width / 2.0, margin + 0.5], 0.4, ink);
        sheet.transform = sheet.transform.pre_translate(corner[0], corner[1]);
        Self { sheet, size, paper, ink, face }
    }

    /// The column and the row of each cell, in reading order.
    fn cells(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let [columns, rows] = self.size;
        (0..rows * columns).map(move |index| [index % columns, index / columns])
    }

    fn fill(&mut self, cell: [usize; 2], gap: f32, color: Color) {
        let corner = cell.map(|at| at as f32 + gap / 2.0);
        self.sheet.fill(&rectangle(corner, [1.0 - gap; 2], 0.0), color);
    }

    fn write(&mut self, text: impl ToString, at: Position, height: f32) {
        self.sheet.text(&text.to_string(), self.face, at, height, self.ink);
    }

    /// Rules the grid, with a bold line after every so many cells.
    fn rule(&mut self, bold: usize, rng: &mut Rng) {
        let (width, color) =
            (rng.within(0.02..0.04), mix(self.paper, self.ink, rng.within(0.4..1.0)));
        for (across, along) in [(0, 1), (1, 0)] {
            for line in 0..=self.size[across] {
                let mut ends = [[line as f32; 2]; 2];
                (ends[0][along], ends[1][along]) = (0.0, self.size[along] as f32);
                let weight = if line.is_multiple_of(bold) { 2.5 } else { 1.0 };
                self.sheet.stroke(&polyline(&ends), weight * width, color);
            }
        }
    }
}

fn middle(cell: [usize; 2]) -> Position {
    cell.map(|at| at as f32 + 0.5)
}

fn minesweeper(rng: &mut Rng) -> Page {
    let mut page = Page::new("010   :)   047", [rng.usize(6..=16), rng.usize(6..=16)], 0.0, rng);
    let mines: Vec<_> = page.cells().filter(|_| rng.chance(0.16)).collect();
    let (start, reach) =
        (page.size.map(|side| rng.within(0.0..side as f32)), rng.within(2.0..14.0));
    let (closed, is_lost) = (mix(page.paper, rng.any_color(), 0.5), rng.chance(0.2));
    let inks: Vec<_> = (0..9).map(|_| rng.ink_on(page.paper)).collect();
    for cell in page.cells() {
        let [x, y] = middle(cell);
        let touches = |mine: &&[usize; 2]| mine.iter().zip(cell).all(|(a, b)| a.abs_diff(b) <= 1);
        let count = mines.iter().filter(touches).count();
        let is_reached = (x - start[0]).hypot(y - start[1]) < reach;
        if !is_reached || mines.contains(&cell) {
            page.fill(cell, 0.1, closed);
        } else if count > 0 {
            page.sheet.text(&count.to_string(), page.face, [x, y], 0.55, inks[count]);
        }
        if mines.contains(&cell) && is_lost {
            page.sheet.fill(&circle([x, y], 0.28), page.ink);
        } else if mines.contains(&cell) && is_reached {
            let flag = [[x + 0.1, y - 0.32], [x + 0.1, y + 0.05], [x - 0.28, y - 0.13]];
            page.sheet.stroke(&polyline(&[flag[0], [x + 0.1, y + 0.3]]), 0.07, page.ink);
            page.sheet.fill(&polygon(&flag), [220, 30, 30]);
        }
    }
    page.rule(usize::MAX, rng);
    page
}

fn nonogram(rng: &mut Rng) -> Page {
    let side = *rng.pick(&[5, 5, 8, 10, 10, 15]);
    let (step, density) = (rng.within(0.6..1.0), rng.within(0.35..0.7));
    let mut page = Page::new("Nonogram", [side; 2], side.div_ceil(2) as f32 * step, rng);
    let filled: Vec<_> = page.cells().filter(|_| rng.chance(density)).collect();
    for axis in 0..2 {
        let pair = |line, along| if axis == 0 { [along, line] } else { [line, along] };
        for line in 0..side {
            let cells: Vec<_> =
                (0..side).map(|along| filled.contains(&pair(line, along))).collect();
            let runs = cells.rsplit(|&is_filled| !is_filled).filter(|run| !run.is_empty());
            for (place, run) in runs.enumerate() {
                let mut at = [line as f32 + 0.5; 2];
                at[axis] = -step * (place as f32 + 0.6);
                page.write(run.len(), at, 0.45 * step);
            }
        }
    }
    let (played, gap) = (rng.sometimes(0.75, 0.1..1.3), rng.sometimes(0.5, 0.05..0.25));
    for cell in page.cells() {
        match (rng.chance(played), filled.contains(&cell)) {
            (true, true) => page.fill(cell, gap, page.ink),
            (true, false) => page.write('×', middle(cell), 0.6),
            _ => {}
        }
    }
    page.rule(5, rng);
    page
}

fn sudoku(rng: &mut Rng) -> Page {
    let mut page = Page::new("Sudoku", [9; 2], 0.0, rng);
    let mut digits = [1, 2, 3, 4, 5, 6, 7, 8, 9];
    rng.shuffle(&mut digits);
    let (given, height) = (rng.within(0.25..1.1), rng.within(0.4..0.65));
    for cell @ [column, row] in page.cells().filter(|_| rng.chance(given)) {
        page.write(digits[(3 * row + row / 3 + column) % 9], middle(cell), height);
    }
    page.rule(3, rng);
    page
}

fn crossword(rng: &mut Rng) -> Page {
    let side = *rng.pick(&[5, 9, 11, 13, 15]);
    let mut page = Page::new("Crossword", [side; 2], 0.0, rng);
    let half: Vec<_> = page.cells().filter(|_| rng.chance(0.1)).collect();
    let is_black =
        |cell: [usize; 2]| half.contains(&cell) || half.contains(&cell.map(|at| side - 1 - at));
    let solved = rng.sometimes(0.6, 0.1..0.5);
    let solved: Vec<_> = (0..2 * side).map(|_| rng.chance(solved)).collect();
    let mut number = 0;
    for cell @ [column, row] in page.cells() {
        if is_black(cell) {
            page.fill(cell, 0.0, page.ink);
            continue;
        }
        if column == 0 || row == 0 || is_black([column - 1, row]) || is_black([column, row - 1]) {
            number += 1;
            page.write(number, [column as f32 + 0.22, row as f32 + 0.18], 0.17);
        }
        if solved[row] || solved[side + column] {
            page.write(rng.uppercase(), middle(cell).map(|at| at + 0.06), 0.48);
        }
    }
    page.rule(side, rng);
    page
}

fn calendar(rng: &mut Rng) -> Page {
    let (first, days) = (rng.usize(..7), rng.usize(28..=31));
    let weeks = (first + days).div_ceil(7);
    let mut page =
        Page::new(rng.pick::<&str>(&["March", "July 2031", "October"]), [7, weeks], 1.0, rng);
    let (letters, first_week) = (rng.usize(1..=3), rng.bool().then(|| rng.usize(1..12)));
    for (column, name) in ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"].iter().enumerate() {
        page.write(&name[..letters], [column as f32 + 0.5, -0.45], 0.25);
    }
    for (row, week) in first_week.into_iter().flat_map(|first| first..first + weeks).enumerate() {
        page.write(week, [-0.5, row as f32 + 0.5], 0.3);
    }
    let (shift, height) = if rng.bool() { (0.0, 0.36) } else { (-0.25, 0.2) };
    for (day, cell) in (1..=days).zip(page.cells().skip(first)) {
        let [x, y] = middle(cell);
        if rng.chance(0.15) {
            page.sheet.fill(&circle([x, y], 0.3), mix(page.paper, rng.any_color(), 0.6));
        }
        page.write(day, [x + shift, y + shift], height);
    }
    if rng.chance(0.75) {
        page.rule(usize::MAX, rng);
    }
    page
}
