//! How a board is drawn: each choice that apps, sites and printers make is one field.

use fastrand::Rng;

use crate::chance::Draws;
use crate::fonts::Face;
use crate::paint::{Color, mix};
use crate::sprite::Sprite;

const WHITE: Color = [255; 3];
const BLACK: Color = [0; 3];

/// Everything about a picture but the board in it.
#[derive(Clone, Debug)]
pub struct Look {
    /// The side of a cell in pixels. On a [`Page::Phone`] the board fills the width instead.
    pub pitch: f32,
    /// What surrounds the board.
    pub page: Page,
    /// The colours.
    pub palette: Palette,
    /// What parts the cells.
    pub cells: Cells,
    /// The picture of a tree.
    pub tree: Tree,
    /// The picture of a tent.
    pub tent: Tent,
    /// The mark of a cell that holds no tent.
    pub grass: Grass,
    /// Pictures that replace those three.
    pub art: Option<Art>,
    /// Whether trees and tents stand on the colour of grass.
    pub lawn: bool,
    /// The face of the clues.
    pub face: Face,
    /// The height of a clue, in cells.
    pub clue_height: f32,
    /// How far the middle of a clue is from the board, in cells.
    pub clue_distance: f32,
    /// Whether the clues of the rows are on the right.
    pub clues_right: bool,
    /// Whether the clues of the columns are below.
    pub clues_below: bool,
    /// What each clue stands on.
    pub plate: Plate,
    /// How a clue looks once its line has that many tents.
    pub done: Done,
    /// Places the clutter and shades the grass.
    pub seed: u64,
}

/// A look's own pictures. Each cell takes any one of its kind.
#[derive(Clone, Debug)]
pub struct Art {
    /// The trees.
    pub trees: Vec<Sprite>,
    /// The tents.
    pub tents: Vec<Sprite>,
    /// The marks of grass, unless that is a colour.
    pub marks: Vec<Sprite>,
    /// The colour of icons.
    pub ink: Color,
    /// The size of a tree, of a tent and of a mark, in cells.
    pub size: [f32; 3],
    /// How much taller than that a tree is, upwards.
    pub overhang: f32,
    /// The width and colour of a line from each tent to its tree, if they are joined.
    pub link: Option<(f32, Color)>,
    /// A sign that each tent has on a side or a corner, as if another touched them there, and its size.
    pub warning: Option<(Sprite, f32)>,
}

/// What surrounds a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    /// Next to nothing.
    Tight,
    /// A margin and a caption.
    Captioned,
    /// A phone's screen of 720 by 1440 pixels, with a title and buttons.
    Phone,
    /// A desktop with windows full of text.
    Desktop,
}

/// The colours of a look.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each is named for what it colours")]
pub struct Palette {
    pub page: Color,
    pub empty: Color,
    pub grass: Color,
    pub line: Color,
    pub ink: Color,
    pub leaves: Color,
    pub trunk: Color,
    pub canvas: Color,
}

/// What parts the cells. Lengths are in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields are told with their variant")]
pub enum Cells {
    /// Lines of some `width`, perhaps `dashed`, inside a `border` that is so many times as wide.
    Ruled { width: f32, dashed: bool, border: f32 },
    /// Tiles a `gap` apart, with corners rounded by `radius`.
    Tiles { gap: f32, radius: f32 },
}

/// A picture of a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tree {
    /// A disc on a trunk.
    Round,
    /// Several discs on a trunk.
    Bushy,
    /// Tiers of triangles.
    Conifer,
    /// So tall that it reaches into the cell above.
    Poplar,
    /// A line drawing.
    Outlined,
    /// The letter T.
    Letter,
}

/// A picture of a tent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tent {
    /// A plain triangle.
    Triangle,
    /// A shaded triangle with a door.
    Ridge,
    /// A line drawing with crossed poles.
    Tipi,
    /// A half disc with a door.
    Dome,
}

/// The mark of a cell that holds no tent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grass {
    /// One colour.
    Filled,
    /// Several shades of a colour.
    Shaded,
    /// A dot.
    Dot,
    /// A cross.
    Cross,
}

/// What a clue stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plate {
    /// The page.
    None,
    /// A disc.
    Disc,
    /// A cell like those of the board.
    Cell,
}

/// How a clue looks once its line has that many tents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Done {
    /// As before.
    Unchanged,
    /// Dimmed.
    Dimmed,
    /// Dimmed, with a tick beside it.
    Ticked,
    /// Green.
    Green,
}

impl Look {
    /// A mobile game at dusk, whose clues dim.
    pub fn phone() -> Self {
        Self {
            pitch: 72.0,
            page: Page::Phone,
            palette: Palette {
                page: [24, 32, 54],
                empty: [47, 60, 90],
                grass: [148, 200, 120],
                line: [24, 32, 54],
                ink: [240, 234, 214],
                leaves: [28, 112, 78],
                trunk: [108, 70, 44],
                canvas: [238, 120, 56],
            },
            cells: Cells::Tiles { gap: 0.08, radius: 0.16 },
            tree: Tree::Conifer,
            tent: Tent::Ridge,
            grass: Grass::Shaded,
            art: None,
            lawn: true,
            face: Face::SansBold,
            clue_height: 0.36,
            clue_distance: 0.45,
            clues_right: false,
            clues_below: false,
            plate: Plate::None,
            done: Done::Dimmed,
            seed: 0,
        }
    }

    /// Black lines on white paper.
    pub fn printable() -> Self {
        Self {
            pitch: 56.0,
            page: Page::Tight,
            palette: Palette::print(),
            cells: Cells::Ruled { width: 0.02, dashed: false, border: 3.0 },
            tree: Tree::Outlined,
            tent: Tent::Tipi,
            grass: Grass::Dot,
            lawn: false,
            face: Face::Sans,
            done: Done::Unchanged,
            ..Self::phone()
        }
    }

    /// Any look in which a person could play.
    pub fn random(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let is_print = rng.u8(..7) == 0;
        let pitch = 18.0 * 5.0_f32.powf(rng.f32());
        let plate = pick(rng, &[Plate::None, Plate::None, Plate::None, Plate::Disc, Plate::Cell]);
        let cells = if is_print || rng.bool() {
            let (width, dashed) = (rng.within(0.01..0.05), rng.u8(..6) == 0);
            Cells::Ruled { width, dashed, border: pick(rng, &[0.0, 1.0, 1.0, 2.5]) }
        } else {
            Cells::Tiles { gap: rng.within(0.04..0.16), radius: pick(rng, &[0.0, 0.1, 0.2]) }
        };
        let grass = [Grass::Dot, Grass::Cross, Grass::Filled, Grass::Filled, Grass::Shaded];
        let grass = pick(rng, if is_print { &grass[..2] } else { &grass });
        let trees =
            [Tree::Round, Tree::Bushy, Tree::Conifer, Tree::Poplar, Tree::Outlined, Tree::Letter];
        Self {
            pitch,
            page: pick(rng, &[Page::Tight, Page::Captioned, Page::Phone, Page::Desktop]),
            palette: if is_print { Palette::print() } else { Palette::random(rng, cells) },
            cells,
            tree: pick(rng, &trees),
            tent: pick(rng, &[Tent::Triangle, Tent::Ridge, Tent::Tipi, Tent::Dome]),
            grass,
            art: None,
            lawn: matches!(grass, Grass::Filled | Grass::Shaded) && rng.u8(..4) > 0,
            face: Face::random(rng),
            clue_height: rng.within(0.26..0.5),
            clue_distance: if plate == Plate::None { rng.within(0.5..0.8) } else { 0.5 },
            clues_right: rng.bool(),
            clues_below: rng.bool(),
            plate,
            done: pick(rng, &[Done::Unchanged, Done::Dimmed, Done::Ticked, Done::Green]),
            seed,
        }
    }
}

impl Palette {
    fn print() -> Self {
        let [ink, line, leaves, trunk, canvas] = [20, 40, 90, 30, 40].map(|level| [level; 3]);
        Self { page: WHITE, empty: WHITE, grass: WHITE, line, ink, leaves, trunk, canvas }
    }

    fn random(rng: &mut Rng, cells: Cells) -> Self {
        let is_dark = rng.u8(..5) < 2;
        let (paper, pen) = if is_dark { (BLACK, WHITE) } else { (WHITE, BLACK) };
        let mut tinted =
            |base, most| mix(base, [rng.u8(..), rng.u8(..), rng.u8(..)], most * rng.f32());
        let (page, ink) = (tinted(paper, 0.3), tinted(pen, 0.45));
        let least_contrast = if matches!(cells, Cells::Tiles { .. }) { 0.08 } else { 0.0 };
        let empty = mix(page, pen, least_contrast + 0.12 * rng.f32());
        let green = [rng.u8(90..190), rng.u8(200..250), rng.u8(80..160)];
        let grass =
            mix(green, paper, if is_dark { rng.within(0.45..0.6) } else { 0.3 * rng.f32() });
        let summer = [rng.u8(10..70), rng.u8(100..160), rng.u8(10..100)];
        let leaves =
            if rng.u8(..8) == 0 { [rng.u8(160..220), rng.u8(70..130), 50] } else { summer };
        let canvases =
            [[210, 50, 40], [235, 150, 30], [150, 95, 50], [60, 110, 210], [130, 70, 170]];
        Self {
            page,
            empty,
            grass,
            line: mix(empty, pen, rng.within(0.15..1.0)),
            ink,
            leaves: if is_dark { mix(leaves, [130, 255, 150], 0.6) } else { leaves },
            trunk: [rng.u8(100..150), rng.u8(60..90), rng.u8(20..50)],
            canvas: mix(pick(rng, &canvases), pen, 0.2 * rng.f32()),
        }
    }
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}
