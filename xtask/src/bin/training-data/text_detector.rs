//! Examples for core's text detector: pages side by side, and at each place the line and the grid's
//! letter that it lies on.

use std::ops::Range;

use fastrand::Rng;
use gamevision_core::geometry::{Point, Rect, Vector};
use gamevision_core::image::{RgbImage, imageops};
use gamevision_core::nalgebra::Matrix2;
use gamevision_core::ndarray::Axis;
use gamevision_core::network::Frame;
use gamevision_core::ocr::training::{CELL_SYMMETRY, STRIDE, USUAL_HEIGHT};
use gamevision_core::pixels;
use gamevision_scenes::chance::Draws;
use gamevision_scenes::labels::TextLine;
use gamevision_scenes::pages::{self, GridCell, Page};
use gamevision_scenes::set;

use crate::collage::{self, Piece};
use crate::{Example, Sources, UNTAUGHT};

const SIDE: u32 = 192;
const PLACES: usize = SIDE as usize / STRIDE;
/// So many pages make twice as many examples. Each shows a part of one, and others fill it up.
const LOT: usize = 16;
/// Letters whose height lies between the inner two of these are found. Those beyond the outer two are
/// left to another level of the pyramid.
const HEIGHTS: [f32; 4] = [3.5, 4.8, 20.0, 27.0];
/// The neighbours of a larger cell lie too far off to be seen.
const LARGEST_CELL: f32 = 32.0;
/// A letter of which more than this is covered is hidden.
const HIDDEN: f32 = 0.17;
/// Letters of a grid may pass for lines or not if half their step is less than so many heights.
const CROWDED: f32 = 0.9;
/// Text with less contrast has been worn away.
const FAINTEST: u8 = 20;
/// The targets for a line, and those for a letter.
const LINE: Range<usize> = 0..6;
const LETTER: Range<usize> = 6..16;

type Truth = (Vec<TextLine>, Vec<GridCell>);

pub(crate) fn examples(sources: &Sources, rng: &mut Rng) -> Vec<Example> {
    let mut scenes: Vec<_> = (0..LOT).map(|_| scene(sources, rng)).collect();
    let example = |_| {
        scenes.rotate_left(1);
        let (picture, pieces) = collage::of([SIDE; 2], &scenes, rng);
        let mut map = Map::new();
        for piece in &pieces {
            piece.truth.0.iter().for_each(|line| map.add_line(line, piece, &picture));
            piece.truth.1.iter().for_each(|cell| map.add_letter(cell, piece));
        }
        Example { input: pixels::rgb_view(&picture).to_owned(), targets: map.targets.concat() }
    };
    (0..2 * LOT).map(example).collect()
}

fn scene(Sources { library, silhouettes }: &Sources, rng: &mut Rng) -> (RgbImage, Truth) {
    let height = if rng.chance(0.05) { rng.scale(22.0..50.0) } else { rng.scale(4.2..21.0) };
    let Page { picture, lines, cells } = match rng.u8(..20) {
        0..8 => pages::puzzle(library, height.min(34.0), rng),
        8..19 => pages::screen(library, height, rng),
        _ => {
            let table = set::wide(library, silhouettes, rng.scale(20.0..90.0), 12, rng);
            Page::of_text(table.picture, table.lines)
        }
    };
    // A coarse level of the pyramid shows blocks of print that is too small to be found there.
    if height < 12.0 && rng.chance(0.3) {
        let factor = height / rng.scale(1.0..3.2);
        let [width, high] =
            [picture.width(), picture.height()].map(|side| (side as f32 / factor).ceil());
        let shrunk = |line: TextLine| TextLine {
            ends: line.ends.map(|end| end.map(|at| at / factor)),
            height: line.height / factor,
            ..line
        };
        let picture = imageops::thumbnail(&picture, width as u32, high as u32);
        return (picture, (lines.into_iter().map(shrunk).collect(), Vec::new()));
    }
    (picture, (lines, cells))
}

/// The targets of each place, from whatever lies nearest to it.
struct Map {
    targets: Vec<[f32; LETTER.end]>,
    /// To the nearest line and the nearest letter, in the distance up to which a place is on it.
    distances: Vec<[f32; 2]>,
}

impl Map {
    /// Up to this distance a place is neither on a thing nor off it.
    const FRINGE: f32 = 1.6;

    fn new() -> Self {
        let mut nothing = [UNTAUGHT; LETTER.end];
        (nothing[LINE.start], nothing[LETTER.start]) = (0.0, 0.0);
        Self {
            targets: vec![nothing; PLACES * PLACES],
            distances: vec![[Self::FRINGE; 2]; PLACES * PLACES],
        }
    }

    fn add_line(&mut self, line: &TextLine, piece: &Piece<Truth>, picture: &RgbImage) {
        let ([start, end], height) = (line.ends.map(|end| placed(end, piece)), line.height);
        let (direction, length) = ((end - start).normalize(), (end - start).norm());
        let reach = (0.3 * height).max(0.55 * STRIDE as f32);
        let bounds = Rect::around([start, end]).grown((Self::FRINGE * reach).ceil() as i32);
        for (index, place) in places(bounds.intersection(piece.area)).filter(|_| is_seen(height)) {
            let along = (place - start).dot(&direction).clamp(0.0, length);
            let way = start + along * direction - place;
            let part =
                ((along / length * line.shown.len() as f32) as usize).min(line.shown.len() - 1);
            let spine = [
                way.x / height,
                way.y / height,
                (height / USUAL_HEIGHT).ln(),
                direction.x,
                direction.y,
            ];
            let is_whole = piece.area.grown(-(0.2 * height) as i32).contains(place + way);
            let is_due = line.shown[part]
                && is_whole
                && is_in_range(height)
                && has_ink(picture, place + way, height);
            self.set(
                index,
                LINE,
                way.norm() / reach,
                is_due,
                if line.shown[part] { &spine } else { &[UNTAUGHT; 5] },
            );
        }
    }

    fn add_letter(&mut self, cell: &GridCell, piece: &Piece<Truth>) {
        let (center, height) = (placed(cell.center, piece), cell.height);
        let frame =
            Frame { center, axes: Matrix2::from_columns(&cell.steps.map(Vector::from)) / 2.0 };
        // A letter that the picture cuts is found from the part that shows.
        let [least, most] =
            [[piece.area.x(), piece.area.y()], [piece.area.right() - 1, piece.area.bottom() - 1]];
        let anchor = Point::from(
            [0, 1].map(|axis| center[axis].clamp(least[axis] as f32, most[axis] as f32)),
        );
        let outside = (anchor - center).amax() / height;
        let is_hidden =
            cell.covered > HIDDEN || !piece.area.grown(-(0.25 * height) as i32).contains(center);
        let bounds = Frame { center: anchor, ..frame }.quad([1.0; 2]).bounds().grown(1);
        for (index, place) in
            places(bounds.intersection(piece.area)).filter(|_| is_seen(height) && outside < 0.6)
        {
            let in_places = (place - anchor).amax() / (0.52 * STRIDE as f32);
            let distance = in_places.min(Frame { center: anchor, ..frame }.distance(place) / 0.4);
            let rest = [
                &[f32::from(is_hidden)][..],
                &frame.encode(place, CELL_SYMMETRY),
                &[(height / USUAL_HEIGHT).ln()],
            ];
            let is_due = is_in_range(height) && frame.size() < LARGEST_CELL && outside < 0.25;
            self.set(index, LETTER, distance, is_due, &rest.concat());
            if frame.axes.column(0).norm() < CROWDED * height {
                self.set(index, LINE, Self::FRINGE - 0.01, false, &[UNTAUGHT; 5]);
            }
        }
    }

    /// Teaches a place of a thing, unless another lies nearer. One that isn't due may go unnoticed.
    fn set(&mut self, index: usize, head: Range<usize>, distance: f32, is_due: bool, rest: &[f32]) {
        let nearest = &mut self.distances[index][usize::from(head == LETTER)];
        if distance < *nearest {
            *nearest = distance;
            self.targets[index][head.start] = if is_due && distance < 1.0 { 1.0 } else { UNTAUGHT };
            self.targets[index][head.start + 1..head.end].copy_from_slice(rest);
        }
    }
}

/// A position of a page in the collage. `scenes` counts pixels from their corners.
fn placed([x, y]: [f32; 2], piece: &Piece<Truth>) -> Point {
    Point::new(x - 0.5, y - 0.5) + piece.offset
}

/// The places whose middles lie in `area`, with their indices.
fn places(area: Rect) -> impl Iterator<Item = (usize, Point)> {
    let along = |start: i32, end: i32| {
        (start as usize + 1) / STRIDE..((end as usize + 1) / STRIDE).min(PLACES)
    };
    let middle = |at: usize| (at as f32 + 0.5) * STRIDE as f32 - 0.5;
    let rows = along(area.y(), area.bottom()).filter(move |_| !area.is_empty());
    rows.flat_map(move |y| {
        along(area.x(), area.right())
            .map(move |x| (y * PLACES + x, Point::new(middle(x), middle(y))))
    })
}

/// Whether anything shows within half a letter of a point.
fn has_ink(picture: &RgbImage, point: Point, height: f32) -> bool {
    let around = Rect::around([point]).grown((0.6 * height) as i32);
    let green = pixels::crop(pixels::rgb_view(picture), around).index_axis_move(Axis(2), 1);
    let (least, most) =
        green.fold((u8::MAX, 0), |(least, most), &own| (own.min(least), own.max(most)));
    most.saturating_sub(least) >= FAINTEST
}

fn is_seen(height: f32) -> bool {
    (HEIGHTS[0]..HEIGHTS[3]).contains(&height)
}

fn is_in_range(height: f32) -> bool {
    (HEIGHTS[1]..HEIGHTS[2]).contains(&height)
}
