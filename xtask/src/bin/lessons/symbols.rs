//! Examples for the SET reader. They come from its own search for marks on generated tables, from
//! the true frames shaken a little, and from places beside symbols, where it looks for more.

use anyhow::Result;
use fastrand::Rng;
use gamevision_core::geometry::{Point, Vector};
use gamevision_scenes::set::{self, Look, Pattern};
use gamevision_set::training::{Frame, inputs};

use crate::{Example, UNTAUGHT};

/// The most marks that are no symbol to take from one table.
const MOST_STRAYS: usize = 10;

/// A symbol's frame, and its colour, shading and shape.
type Symbol = (Frame, [usize; 3]);

pub(crate) fn examples(rng: &mut Rng) -> Result<Vec<Example>> {
    let (cards, look) = random_table(rng);
    let scene = set::render(&cards, &look);
    let mut symbols = Vec::new();
    for (card, placed) in cards.iter().zip(&scene.cards) {
        let attributes = [card.color, card.shading, card.shape];
        symbols.extend(placed.symbols.iter().map(|symbol| (true_frame(symbol), attributes)));
    }
    let example = |(frame, input)| Some(Example { input, targets: targets(&frame, &symbols)? });
    let inputs = inputs(&scene.picture, |marks| frames(marks, &symbols, rng))?;
    Ok(inputs.into_iter().filter_map(example).collect())
}

fn frames(mut marks: Vec<Frame>, symbols: &[Symbol], rng: &mut Rng) -> Vec<Frame> {
    rng.shuffle(&mut marks);
    let mut strays = 0;
    marks.retain(|mark| match targets(mark, symbols) {
        Some(targets) if targets[0] > 0.0 => rng.bool(),
        _ => {
            strays += 1;
            strays <= MOST_STRAYS
        }
    });
    for (frame, _) in symbols {
        marks.extend((rng.f32() < 0.9).then(|| shaken(frame, rng)));
        let beside = frame.at(0.0, (1.0 + 2.8 * rng.f32()) * if rng.bool() { 1.0 } else { -1.0 });
        marks.extend((rng.f32() < 0.5).then(|| shaken(&frame.moved_to(beside), rng)));
    }
    marks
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

/// Whether `frame` shows a symbol, its attributes, its middle and its axes. There are none if it is
/// too near a symbol to count against it, but too far off to count for it.
fn targets(frame: &Frame, symbols: &[Symbol]) -> Option<Vec<f32>> {
    let is_near = |symbol: &Frame, slack: f32, factor: f32| {
        let offset = symbol.locate(frame.center);
        offset.x.abs() < 0.6 * slack
            && offset.y.abs() < slack
            && symbol.is_sized_like(frame, factor)
    };
    let Some((symbol, attributes)) = symbols.iter().find(|(symbol, _)| is_near(symbol, 0.85, 1.9))
    else {
        return Some([[0.0].as_slice(), &[UNTAUGHT; 9]].concat());
    };
    let [along, across] = [symbol.along, symbol.across].map(|axis| squared(frame.local(axis)));
    let geometry = [frame.locate(symbol.center), along, across].map(<[f32; 2]>::from);
    let targets = [&[1.0], &attributes.map(|value| value as f32)[..], geometry.as_flattened()];
    is_near(symbol, 0.55, 1.55).then(|| targets.concat())
}
