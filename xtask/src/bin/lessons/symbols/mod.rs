//! Examples for the SET reader. They come from its own search for marks on generated tables, from
//! the true frames shaken a little, and from places beside symbols, where it looks for more.

mod descriptors;
mod tables;

use anyhow::Result;
use fastrand::Rng;
use gamevision_core::geometry::Vector;
use gamevision_scenes::chance::Draws;
use gamevision_scenes::set::Card;
use gamevision_set::training::{Frame, inputs};

use self::tables::Symbol;
use crate::{Example, UNTAUGHT};

/// The most marks that are no symbol to take from one picture.
const MOST_STRAYS: usize = 12;

const TARGETS: usize = 28;

/// The classes of the first head.
const NOTHING: f32 = 0.0;
const WHOLE: f32 = 1.0;
const PART: f32 = 2.0;

pub(crate) fn examples(rng: &mut Rng) -> Result<Vec<Example>> {
    let (picture, deck, symbols) = tables::random(rng);
    let outlines = deck.outlines.each_ref().map(descriptors::of_outline);
    let example = |(frame, input): (Frame, Vec<i8>)| {
        let Some(symbol) = near(&frame, &symbols) else {
            let targets = [[NOTHING].as_slice(), &[UNTAUGHT; TARGETS - 1]].concat();
            return Some(Example { input, targets });
        };
        let presence = match symbol.visible {
            0.9.. => WHOLE,
            0.8.. => UNTAUGHT,
            0.3.. => PART,
            _ => return None,
        };
        let Card { color, shading, shape, .. } = symbol.card;
        let (ink, fill) = (&deck.inks[color], &deck.fills[shading]);
        let looks = [ink.hue as u8, fill.texture as u8, deck.outlines[shape].figure as u8];
        let geometry = geometry(&frame, symbol);
        let targets = [
            &[presence, color as f32, shading as f32, shape as f32][..],
            geometry.as_flattened(),
            &looks.map(f32::from),
            &descriptors::of_ink(ink),
            &descriptors::of_fill(fill),
            &outlines[shape],
        ];
        // One that is too far off to count for a symbol is still too near to count against it.
        fits(&frame, symbol, 0.6, 1.55).then(|| Example { input, targets: targets.concat() })
    };
    let inputs = inputs(&picture, |marks| frames(marks, &symbols, rng))?;
    Ok(inputs.into_iter().filter_map(example).collect())
}

fn frames(mut marks: Vec<Frame>, symbols: &[Symbol], rng: &mut Rng) -> Vec<Frame> {
    rng.shuffle(&mut marks);
    let (mut frames, strays): (Vec<_>, Vec<_>) =
        marks.into_iter().partition(|mark| near(mark, symbols).is_some());
    frames.retain(|_| rng.bool());
    frames.extend(strays.into_iter().take(MOST_STRAYS));
    for Symbol { frame, visible, .. } in symbols {
        let copies = if *visible < 0.8 { 2 } else { 1 };
        frames.extend((0..copies).map(|_| shaken(frame, rng)));
        let way = *rng.pick(&[-1.0, 1.0]) * rng.within(1.0..4.2);
        let beside = if rng.chance(0.7) { frame.at(0.0, way) } else { frame.at(0.7 * way, 0.0) };
        frames.extend(rng.chance(0.55).then(|| shaken(&frame.moved_to(beside), rng)));
    }
    frames
}

/// The frame, by turns nearly right and well off.
fn shaken(frame: &Frame, rng: &mut Rng) -> Frame {
    let roughness = rng.within(0.3..1.3);
    let mut error = |most: f32| rng.around(roughness * most);
    Frame {
        center: frame.at(error(0.3), error(0.55)),
        along: frame.vector(Vector::new(1.0 + error(0.18), error(0.3))),
        across: frame.vector(Vector::new(error(0.15), 1.0 + error(0.22))),
    }
}

fn near<'a>(frame: &Frame, symbols: &'a [Symbol]) -> Option<&'a Symbol> {
    symbols.iter().find(|symbol| symbol.visible > 0.0 && fits(frame, symbol, 0.85, 1.9))
}

fn fits(frame: &Frame, symbol: &Symbol, slack: f32, factor: f32) -> bool {
    let offset = symbol.frame.locate(frame.center).abs();
    offset.x < 0.75 * slack && offset.y < slack && symbol.frame.is_sized_like(frame, factor)
}

/// The symbol's middle and its axes, in the coordinates of `frame`. An axis has no sign, so it is
/// squared as a complex number.
fn geometry(frame: &Frame, symbol: &Symbol) -> [[f32; 2]; 3] {
    let mut axes = [symbol.frame.along, symbol.frame.across].map(|axis| frame.local(axis));
    if symbol.may_turn && axes[0].x.abs() < axes[0].y.abs() {
        axes.reverse();
    }
    let [along, across] = axes.map(|at| [at.x * at.x - at.y * at.y, 2.0 * at.x * at.y]);
    [frame.locate(symbol.frame.center).into(), along, across]
}
