//! Labelled patches. They come from the reader's own search for marks on generated tables, from the
//! true frames shaken a little, and from places beside symbols, where the reader looks for more.

use anyhow::Result;
use fastrand::Rng;
use gamevision_core::geometry::{Point, Vector};
use gamevision_core::{Stages, pixels};
use gamevision_scenes::set::{self, Look, Pattern};

use crate::detect::frame::Frame;
use crate::detect::marks;
use crate::detect::patch::{self, Patch};
use crate::detect::pyramid::Pyramid;

/// Patches are kept as bytes, in steps of this.
const STEP: f32 = patch::LIMIT / 127.0;

/// The most marks that are no symbol to take from one table.
const MOST_STRAYS: usize = 10;

pub(crate) struct Example {
    values: Vec<i8>,
    /// `None` if the patch is not centred on a whole symbol.
    pub(crate) truth: Option<Truth>,
}

#[derive(Clone, Copy)]
pub(crate) struct Truth {
    /// Colour, shading and shape.
    pub(crate) attributes: [usize; 3],
    /// What the network's geometry outputs should be.
    pub(crate) geometry: [Vector; 3],
}

impl Example {
    /// Appends the patch, mirrored at random, and gives its truth as mirrored.
    pub(crate) fn show(&self, batch: &mut Vec<f32>, rng: &mut Rng) -> Option<Truth> {
        let [height, width, _] = patch::SHAPE;
        let (flip_x, flip_y) = (rng.bool(), rng.bool());
        let pixels: &[[i8; 3]] = self.values.as_chunks().0;
        for y in 0..height {
            let row = &pixels[if flip_y { height - 1 - y } else { y } * width..][..width];
            let start = batch.len();
            batch.extend(row.as_flattened().iter().map(|&value| f32::from(value) * STEP));
            if flip_x {
                batch[start..].as_chunks_mut::<3>().0.reverse();
            }
        }
        let [x, y] = [flip_x, flip_y].map(|flip| if flip { -1.0 } else { 1.0 });
        let mut truth = self.truth?;
        for (vector, signs) in truth.geometry.iter_mut().zip([[x, y], [1.0, x * y], [1.0, x * y]]) {
            vector.component_mul_assign(&Vector::from(signs));
        }
        Some(truth)
    }
}

pub(crate) fn from_one_table(rng: &mut Rng) -> Result<Vec<Example>> {
    let (cards, look) = random_table(rng);
    let scene = set::render(&cards, &look);
    let mut symbols = Vec::new();
    for (card, placed) in cards.iter().zip(&scene.cards) {
        let attributes = [card.color, card.shading, card.shape];
        symbols.extend(placed.symbols.iter().map(|symbol| (true_frame(symbol), attributes)));
    }
    let pyramid = Pyramid::new(pixels::rgb_view(&scene.picture))?;
    let mut frames = marks::find(&pyramid, &mut Stages::none())?;
    rng.shuffle(&mut frames);
    let mut strays = 0;
    frames.retain(|frame| match judge(frame, &symbols) {
        Some(Some(_)) => rng.f32() < 0.5,
        _ => {
            strays += 1;
            strays <= MOST_STRAYS
        }
    });
    for (frame, _) in &symbols {
        frames.extend((rng.f32() < 0.6).then(|| shaken(frame, rng)));
        let beside = frame.at(0.0, (1.0 + 2.8 * rng.f32()) * if rng.bool() { 1.0 } else { -1.0 });
        frames.extend((rng.f32() < 0.4).then(|| shaken(&frame.moved_to(beside), rng)));
    }
    let example = |frame: &Frame| {
        let truth = judge(frame, &symbols)?;
        let values = Patch::new(&pyramid, frame).ok()?.values;
        Some(Example { values: values.iter().map(|v| (v / STEP).round() as i8).collect(), truth })
    };
    Ok(frames.iter().filter_map(example).collect())
}

/// Tables are small, since many looks teach more than many cards in one.
fn random_table(rng: &mut Rng) -> (Vec<set::Card>, Look) {
    let seed = rng.u64(..);
    let mut look = if rng.f32() < 0.2 { Look::screen(seed) } else { Look::photo(seed) };
    look.view.columns = 2;
    if look.camera.is_some() && rng.f32() < 0.08 {
        look.deck = Look::screen(seed).deck;
    }
    if rng.f32() < 0.08 {
        look.surface.pattern = Pattern::Print;
        look.surface.colors[0] = look.deck.paper;
        return (Vec::new(), look);
    }
    (set::deal(if look.view.card_length < 110.0 { 6 } else { 4 }, seed), look)
}

fn true_frame(symbol: &set::Symbol) -> Frame {
    Frame {
        center: Point::from(symbol.center),
        along: symbol.along.into(),
        across: symbol.across.into(),
    }
}

/// A vector squared as a complex number, which is the same for its opposite.
fn squared(vector: Vector) -> Vector {
    Vector::new(vector.x * vector.x - vector.y * vector.y, 2.0 * vector.x * vector.y)
}

fn shaken(frame: &Frame, rng: &mut Rng) -> Frame {
    let mut error = |most: f32| most * (rng.f32() - rng.f32());
    Frame {
        center: frame.at(error(0.2), error(0.55)),
        along: frame.vector(Vector::new(1.0 + error(0.18), error(0.3))),
        across: frame.vector(Vector::new(error(0.15), 1.0 + error(0.22))),
    }
}

/// What `frame` shows, or `None` if it is too near a symbol to count against it, but too far off
/// to count for it.
fn judge(frame: &Frame, symbols: &[(Frame, [usize; 3])]) -> Option<Option<Truth>> {
    let is_near = |symbol: &Frame, slack: f32, factor: f32| {
        let offset = symbol.locate(frame.center);
        offset.x.abs() < 0.6 * slack
            && offset.y.abs() < slack
            && symbol.is_sized_like(frame, factor)
    };
    let Some((symbol, attributes)) = symbols.iter().find(|(symbol, _)| is_near(symbol, 0.85, 1.9))
    else {
        return Some(None);
    };
    let [along, across] = [symbol.along, symbol.across].map(|axis| squared(frame.local(axis)));
    let geometry = [frame.locate(symbol.center), along, across];
    is_near(symbol, 0.55, 1.55).then_some(Some(Truth { attributes: *attributes, geometry }))
}
