//! Boards whose cells hold a few kinds of picture, with each cell's kind.
//!
//! ```
//! use gamevision_scenes::tiled::{Style, Theme};
//!
//! let board = Style::new(Theme::Mines, 1).board(40.0, 2);
//! assert_eq!(board.groups.len(), board.rows * board.columns);
//! ```

use fastrand::Rng;
use image::RgbImage;
use tiny_skia::Transform;

use crate::chance::Draws;
use crate::fonts::Face;
use crate::paint::{Color, Position, Sheet, centered, circle, mix, polygon, polyline};
use crate::pieces;
use crate::sprite::{Shape, Sprite};

/// A picture of a board, and what its cells are.
#[derive(Clone, Debug)]
pub struct Board {
    /// The picture.
    pub picture: RgbImage,
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub columns: usize,
    /// The side of a cell in pixels. Around the board there is room for one more.
    pub pitch: f32,
    /// Each cell's kind or region, in reading order.
    pub groups: Vec<usize>,
}

impl Board {
    /// Where a cell's top left corner lies, with pixel centres at whole numbers.
    pub fn corner(&self, row: usize, column: usize) -> Position {
        [column, row].map(|at| (at + 1) as f32 * self.pitch - 0.5)
    }

    /// Whether `found` puts each cell with its own group and no other: that group and the one found
    /// must have most of their cells in common.
    pub fn judge(&self, found: &[usize]) -> Vec<bool> {
        let pairs = Vec::from_iter(self.groups.iter().zip(found));
        let is_right = |pair: &(&usize, &usize)| {
            let both = pairs.iter().filter(|other| *other == pair).count();
            let [truth, guess] = [(&self.groups[..], pair.0), (found, pair.1)]
                .map(|(all, own)| all.iter().filter(|&other| other == own).count());
            2 * both > truth.max(guess)
        };
        pairs.iter().map(is_right).collect()
    }

    /// A sheet for such a board, on which a cell is 1 wide.
    pub(crate) fn sheet(rows: usize, columns: usize, pitch: f32, paper: Color) -> Sheet {
        let [width, height] = [columns, rows].map(|cells| ((cells + 2) as f32 * pitch) as u32);
        let mut sheet = Sheet::new(width, height, paper);
        sheet.transform = Transform::from_scale(pitch, pitch).pre_translate(1.0, 1.0);
        sheet
    }
}

/// A family of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// Glossy sweets over a landscape that shows through.
    Sweets,
    /// Bevelled and open blanks, flags and coloured digits.
    Mines,
    /// Plain shapes on a ruled board.
    Pieces,
    /// Flat colours, with a border wherever two meet.
    Colors,
    /// Chess men and card suits in one ink, on round counters.
    Signs,
    /// Pipes that join two sides of their cell.
    Pipes,
    /// Numbers on rounded tiles, in shades of one hue.
    Numbers,
}

impl Theme {
    /// Those that the sorting of cells was tuned on.
    pub const TUNED: [Self; 4] = [Self::Sweets, Self::Mines, Self::Pieces, Self::Colors];
    /// Those that it was not.
    pub const LEFT_OUT: [Self; 3] = [Self::Signs, Self::Pipes, Self::Numbers];
}

/// How one game looks.
#[derive(Clone, Debug)]
pub struct Style {
    theme: Theme,
    paper: Color,
    /// The width and colour of its lines.
    rule: (f32, Color),
    kinds: Vec<Kind>,
}

#[derive(Clone, Debug, Default)]
struct Kind {
    /// The size, the corners' radius and the colour of its tile.
    tile: Option<(f32, f32, Color)>,
    /// The width and strength of the tile's bevel.
    bevel: Option<(f32, f32)>,
    sprite: Option<(Sprite, f32, Color)>,
}

impl Style {
    /// The game of this family that a seed stands for.
    pub fn new(theme: Theme, seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let paper = match theme {
            Theme::Mines => rng.color(0.0..360.0, 0.0..0.15, 0.7..0.88),
            Theme::Sweets => rng.color(180.0..280.0, 0.2..0.6, 0.2..0.5),
            _ => rng.paper(),
        };
        let (ink, face) = (rng.ink_on(paper), Face::random(rng));
        let (count, first_hue, size) =
            (rng.usize(4..9), rng.within(0.0..360.0), rng.within(0.6..0.9));
        let hue = |at: usize| first_hue + 360.0 * at as f32 / count as f32;
        let hues: Vec<_> =
            (0..count).map(|at| rng.color(hue(at)..hue(at) + 5.0, 0.5..1.0, 0.6..1.0)).collect();
        let holding = |sprite, ink| Kind { sprite: Some((sprite, size, ink)), ..Kind::default() };
        let on_tile = |tile, kind| Kind { tile: Some(tile), ..kind };
        let kinds: Vec<_> = match theme {
            Theme::Sweets | Theme::Pieces => {
                let piece = |&color| holding(pieces::piece(color, ink, rng), ink);
                let blank = (theme == Theme::Pieces).then(Kind::default);
                blank.into_iter().chain(hues.iter().map(piece)).collect()
            }
            Theme::Mines => {
                let shade = mix(paper, [255; 3], rng.sometimes(0.6, 0.1..0.4));
                let bevel = Some((rng.within(0.09..0.16), rng.within(0.3..0.7)));
                let closed = Kind { bevel, ..on_tile((1.0, 0.0, shade), Kind::default()) };
                let flag = Kind { sprite: Some((flag(), 0.7, ink)), ..closed.clone() };
                let digits = ('1'..'9')
                    .zip(&hues)
                    .map(|(digit, &hue)| holding(Sprite::sign(face, digit), mix(hue, [0; 3], 0.4)));
                [closed, Kind::default(), flag].into_iter().chain(digits).collect()
            }
            Theme::Colors => {
                hues.iter().map(|&hue| on_tile((1.02, 0.0, hue), Kind::default())).collect()
            }
            Theme::Signs => {
                let counter = (0.92, 0.46, mix(paper, ink, 0.15));
                let signs = "♜♞♥♠★♛♦☂".chars().take(count);
                signs
                    .map(|sign| on_tile(counter, holding(Sprite::sign(Face::Sans, sign), ink)))
                    .collect()
            }
            Theme::Pipes => {
                let ends = [[0.5, 0.0], [1.0, 0.5], [0.5, 1.0], [0.0, 0.5]];
                let edge = Some((rng.within(0.1..0.3), ink));
                let pipe = |[from, to]: [usize; 2]| {
                    let path = polyline(&[ends[from], [0.5; 2], ends[to]]);
                    Kind {
                        sprite: Some((
                            Sprite::Drawing(vec![Shape { path, fill: None, edge }]),
                            0.85,
                            ink,
                        )),
                        ..Kind::default()
                    }
                };
                [[0, 2], [1, 3], [0, 1], [1, 2], [2, 3], [3, 0]].map(pipe).into()
            }
            Theme::Numbers => ('1'..'9')
                .take(count)
                .zip(0_u8..)
                .map(|(digit, step)| {
                    let tile = (0.9, 0.1, mix([240; 3], hues[0], 0.08 * f32::from(step)));
                    on_tile(tile, holding(Sprite::sign(face, digit), [50; 3]))
                })
                .collect(),
        };
        let rule = match theme {
            Theme::Colors => (rng.within(0.03..0.12), [10; 3]),
            _ => (rng.within(0.02..0.05), mix(paper, ink, rng.within(0.15..0.8))),
        };
        Self { theme, paper, rule, kinds }
    }

    /// A board of this game, with cells of `pitch` pixels. The first kinds are common and the last rare.
    pub fn board(&self, pitch: f32, seed: u64) -> Board {
        let rng = &mut Rng::with_seed(seed);
        let (rows, columns, skew) = (rng.usize(6..13), rng.usize(6..13), rng.within(1.0..3.0));
        let kind = |_| (rng.f32().powf(skew) * self.kinds.len() as f32) as usize;
        let groups: Vec<_> = (0..rows * columns).map(kind).collect();
        let mut sheet = Board::sheet(rows, columns, pitch, self.paper);
        for _ in 0..if self.theme == Theme::Sweets { 14 } else { 0 } {
            let middle = [columns, rows].map(|cells| rng.within(0.0..cells as f32));
            sheet.opacity = rng.within(0.02..0.1);
            sheet.fill(&circle(middle, rng.within(0.5..4.0)), rng.any_color());
        }
        sheet.opacity = 1.0;
        for (index, &kind) in groups.iter().enumerate() {
            let middle = [index % columns, index / columns].map(|at| at as f32 + 0.5);
            self.kinds[kind].paint(&mut sheet, middle, self.theme == Theme::Sweets);
        }
        let is_ruled = |a: usize, b: usize| self.theme != Theme::Colors || groups[a] != groups[b];
        rule(&mut sheet, rows, columns, self.rule, is_ruled);
        Board { picture: sheet.into_picture(), rows, columns, pitch, groups }
    }
}

impl Kind {
    fn paint(&self, sheet: &mut Sheet, [x, y]: Position, is_glossy: bool) {
        if let Some((mut size, radius, color)) = self.tile {
            if let Some((width, strength)) = self.bevel {
                for (way, light) in [(-0.5, [255; 3]), (0.5, [0; 3])] {
                    let half =
                        polygon(&[[x - 0.5, y + 0.5], [x + way, y + way], [x + 0.5, y - 0.5]]);
                    sheet.fill(&half, mix(color, light, strength));
                }
                size -= 2.0 * width;
            }
            sheet.fill(&centered([x, y], [size; 2], radius), color);
        }
        if let Some((sprite, size, ink)) = &self.sprite {
            sprite.paint(sheet, [x, y], [*size; 2], *ink);
        }
        if is_glossy {
            sheet.shine(&circle([x, y], 0.3), [x - 0.1, y - 0.1], [0.2, 0.12], 0.8);
        }
    }
}

/// Draws the board's edge, and the side between each two neighbours for which `is_ruled` holds.
pub(crate) fn rule(
    sheet: &mut Sheet,
    rows: usize,
    columns: usize,
    (width, color): (f32, Color),
    is_ruled: impl Fn(usize, usize) -> bool,
) {
    for index in 0..rows * columns {
        let (row, column) = (index / columns, index % columns);
        let (x, y) = (column as f32, row as f32);
        if column > 0 && is_ruled(index - 1, index) {
            sheet.stroke(&polyline(&[[x, y], [x, y + 1.0]]), width, color);
        }
        if row > 0 && is_ruled(index - columns, index) {
            sheet.stroke(&polyline(&[[x, y], [x + 1.0, y]]), width, color);
        }
    }
    let size = [columns as f32, rows as f32];
    sheet.stroke(&centered(size.map(|side| side / 2.0), size, 0.0), width, color);
}

fn flag() -> Sprite {
    let pole = Shape {
        path: polyline(&[[0.6, 0.1], [0.6, 0.9], [0.3, 0.9]]),
        fill: None,
        edge: Some((0.1, [0; 3])),
    };
    let cloth = Shape {
        path: polygon(&[[0.6, 0.05], [0.6, 0.55], [0.1, 0.3]]),
        fill: Some([220, 20, 20]),
        edge: None,
    };
    Sprite::Drawing(vec![pole, cloth])
}
