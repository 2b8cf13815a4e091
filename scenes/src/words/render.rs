//! Paints a board: the title, the grid's backing, its letters and marks, then the list.

use image::RgbImage;

use super::{Backing, Board, ListPlace, Look, Marking};
use crate::fonts::Face;
use crate::paint::{Position, Sheet, circle, mix, polyline, rectangle};

/// Space left and right of everything, in cells.
const MARGIN: f32 = 0.8;
/// Height of the title's band, in cells.
const TITLE_BAND: f32 = 1.6;

/// A picture of a board, and where its cells are.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The picture.
    pub picture: RgbImage,
    /// The centre of each cell, row by row.
    pub centers: Vec<Vec<Position>>,
    /// A cell's width and height.
    pub pitch: [f32; 2],
}

impl Scene {
    /// The `[row, column]` of the cell under a position.
    pub fn cell_at(&self, position: Position) -> Option<[usize; 2]> {
        let first = self.centers.first()?.first()?;
        let [column, row] = [0, 1].map(|i| ((position[i] - first[i]) / self.pitch[i]).round());
        let (row, column) =
            (row >= 0.0 && column >= 0.0).then_some((row as usize, column as usize))?;
        self.centers.get(row)?.get(column).map(|_| [row, column])
    }
}

/// Draws `board` in `look`. Cells lie in the same places whatever is marked as found.
pub fn render(board: &Board, look: &Look) -> Scene {
    let page = Page::new(board, look);
    let [width, height] = page.size().map(|side| side.ceil() as u32);
    let mut sheet = Sheet::new(width, height, look.page);
    page.title(&mut sheet);
    page.backing(&mut sheet);
    let mut centers = vec![Vec::new(); board.tiles.len()];
    for (row, tiles) in board.tiles.iter().enumerate() {
        for (column, text) in tiles.iter().enumerate() {
            page.cell(&mut sheet, [row, column], text);
            centers[row].push(page.center([row, column]));
        }
    }
    page.list(&mut sheet);
    page.strokes(&mut sheet);
    Scene { picture: sheet.into_picture(), centers, pitch: look.pitch }
}

/// Where everything goes.
struct Page<'a> {
    board: &'a Board,
    look: &'a Look,
    /// The shorter side of a cell.
    unit: f32,
    /// The grid's top left corner.
    origin: Position,
    /// The grid's width and height.
    extent: [f32; 2],
}

impl<'a> Page<'a> {
    fn new(board: &'a Board, look: &'a Look) -> Self {
        let [across, down] = look.pitch;
        let unit = across.min(down);
        let band = if board.title.is_empty() { 0.0 } else { TITLE_BAND };
        let columns = board.tiles.first().map_or(0, Vec::len);
        let extent = [columns as f32 * across, board.tiles.len() as f32 * down];
        Self { board, look, unit, origin: [MARGIN * unit, (look.headroom + band) * unit], extent }
    }

    fn center(&self, [row, column]: [usize; 2]) -> Position {
        let steps = [column, row];
        [0, 1].map(|i| self.origin[i] + (steps[i] as f32 + 0.5) * self.look.pitch[i])
    }

    fn size(&self) -> [f32; 2] {
        let grid = [0, 1].map(|i| self.origin[i] + self.extent[i]);
        let words = (0..self.board.list.len()).map(|index| self.list_position(index));
        let [right, bottom] = words.fold(grid, |[right, bottom], [x, y]| {
            [right.max(x + self.list_width()), bottom.max(y + self.list_height())]
        });
        [right + MARGIN * self.unit, bottom + self.look.headroom * self.unit]
    }

    fn title(&self, sheet: &mut Sheet) {
        let (text, face) = (&self.board.title, Face::SerifBold);
        let height = (0.58 * self.unit).min(self.extent[0] / face.width(text, 1.0));
        let middle = [self.origin[0] + self.extent[0] / 2.0, self.origin[1] - 1.05 * self.unit];
        sheet.text(text, face, middle, height, self.look.accent);
    }

    fn backing(&self, sheet: &mut Sheet) {
        if self.look.backing == Backing::Panel {
            let rim = 0.2 * self.unit;
            let corner = self.origin.map(|edge| edge - rim);
            let panel = rectangle(corner, self.extent.map(|side| side + 2.0 * rim), 2.0 * rim);
            sheet.fill(&panel, self.look.tile);
            sheet.stroke(&panel, 0.06 * self.unit, self.look.accent);
        }
    }

    fn cell(&self, sheet: &mut Sheet, cell: [usize; 2], text: &str) {
        let (look, unit, [x, y]) = (self.look, self.unit, self.center(cell));
        let inverted = look.marking == Marking::Inverted
            && self.board.found.iter().any(|word| word.contains(&cell));
        let (tile, ink) = if inverted { (look.accent, [255; 3]) } else { (look.tile, look.ink) };
        let shape = |share: f32, radius: f32, drop: f32| {
            let [width, height] = look.pitch.map(|side| side * share);
            rectangle([x - width / 2.0, y - height / 2.0 + drop], [width, height], radius)
        };
        match look.backing {
            Backing::Bare | Backing::Panel if !inverted => {}
            Backing::Bare | Backing::Panel => sheet.fill(&shape(1.0, 0.0, 0.0), tile),
            Backing::Ruled => {
                sheet.fill(&shape(1.0, 0.0, 0.0), tile);
                sheet.stroke(&shape(1.0, 0.0, 0.0), 0.03 * unit, mix(look.tile, look.ink, 0.7));
            }
            Backing::Tiles => {
                sheet.fill(&shape(0.88, 0.18 * unit, 0.04 * unit), mix(tile, [0; 3], 0.3));
                sheet.fill(&shape(0.88, 0.18 * unit, 0.0), tile);
            }
            Backing::Discs => sheet.fill(&circle([x, y], 0.44 * unit), tile),
        }
        let text = if look.lower_case { text.to_lowercase() } else { text.to_owned() };
        let fitting = 0.76 * look.pitch[0] / look.face.width(&text, 1.0);
        let height = look.letter * unit;
        let height = if text.chars().count() > 1 { height.min(fitting) } else { height };
        sheet.text(&text, look.face, [x, y], height, ink);
        if look.scores {
            let score = (1 + text.bytes().map(usize::from).sum::<usize>() % 9).to_string();
            sheet.text(&score, look.face, [x + 0.31 * unit, y - 0.3 * unit], 0.13 * unit, ink);
        }
    }

    fn strokes(&self, sheet: &mut Sheet) {
        if self.look.marking == Marking::Stroke {
            sheet.opacity = 0.35;
            for word in &self.board.found {
                let centers: Vec<_> = word.iter().map(|&cell| self.center(cell)).collect();
                sheet.stroke(&polyline(&centers), 0.72 * self.unit, self.look.accent);
            }
            sheet.opacity = 1.0;
        }
    }

    fn list(&self, sheet: &mut Sheet) {
        let (face, height) = (self.look.face, self.list_height());
        for (index, word) in self.board.list.iter().enumerate() {
            let [left, y] = self.list_position(index);
            let middle = [left + face.width(word, height) / 2.0, y];
            sheet.text(word, face, middle, height, self.look.page_ink);
        }
    }

    fn list_height(&self) -> f32 {
        let share = if self.look.list_place == ListPlace::Beside { 1.0 } else { 0.72 };
        share * self.look.letter * self.unit
    }

    fn list_width(&self) -> f32 {
        let widths =
            self.board.list.iter().map(|word| self.look.face.width(word, self.list_height()));
        widths.fold(0.0, f32::max)
    }

    /// The middle of a listed word's left end.
    fn list_position(&self, index: usize) -> Position {
        let [left, top] = self.origin;
        if self.look.list_place == ListPlace::Beside {
            return [left + self.extent[0] + 0.6 * self.unit, self.center([index, 0])[1]];
        }
        let columns = (self.extent[0] / (self.list_width() + 0.6 * self.unit)).max(1.0).floor();
        let lines = self.board.list.len().div_ceil(columns as usize);
        let room = self.extent[0] / columns;
        let indent = ((room - self.list_width()) / 2.0).max(0.0);
        let down = 0.95 * self.unit + (index % lines) as f32 * 2.2 * self.list_height();
        [left + indent + (index / lines) as f32 * room, top + self.extent[1] + down]
    }
}
