//! Examples for SET's detector: pictures side by side, and at each place the card that it lies on.

use fastrand::Rng;
use gamevision_core::geometry::{Point, Rect};
use gamevision_core::image::RgbImage;
use gamevision_core::network::Frame;
use gamevision_core::pixels;
use gamevision_scenes::chance::Draws;
use gamevision_scenes::{degrade, others, set};
use gamevision_set::training::{STRIDE, SYMMETRY};

use crate::collage::{self, Piece};
use crate::{Example, Sources, UNTAUGHT};

const SIDE: u32 = 224;
/// So many scenes make as many examples. Each shows parts of two or three.
const LOT: usize = 16;
/// Cards whose size lies between the inner two of these are found. Those beyond the outer two are
/// left to another level of the pyramid.
const SIZES: [f32; 4] = [5.0, 6.5, 42.0, 56.0];
/// A place votes for a card within the first part of its half sides from the middle of what shows,
/// and for none beyond the second.
const REACH: [f32; 2] = [0.55, 0.75];
/// A card of which less than the first part is in the picture is none, and from the second it is one.
const SHOWN: [f32; 2] = [0.08, 0.2];

/// A card in the example.
struct Truth {
    frame: Frame,
    /// The middle of the part that is in the picture.
    anchor: Point,
    /// Whether it might as well go unnoticed.
    is_optional: bool,
}

pub(crate) fn examples(sources: &Sources, rng: &mut Rng) -> Vec<Example> {
    let mut scenes: Vec<_> = (0..LOT).map(|_| scene(sources, rng)).collect();
    let example = |_| {
        scenes.rotate_left(1);
        let (picture, pieces) = collage::of([SIDE; 2], &scenes, rng);
        let cards: Vec<Truth> = pieces.iter().flat_map(truths).collect();
        let middles =
            || (0..SIDE).step_by(STRIDE).map(|at| at as f32 + (STRIDE as f32 - 1.0) / 2.0);
        let places = middles().flat_map(|y| middles().map(move |x| Point::new(x, y)));
        let targets = places.flat_map(|place| targets(place, &cards)).collect();
        Example { input: pixels::rgb_view(&picture).to_owned(), targets }
    };
    (0..LOT).map(example).collect()
}

/// The frame of a card whose corners are given as `scenes` counts pixels, from their own corners.
pub(crate) fn frame_of(card: &set::Placed) -> Frame {
    Frame::around(card.corners.map(|corner| Point::from(corner.map(|at| at - 0.5))))
}

fn scene(sources: &Sources, rng: &mut Rng) -> (RgbImage, Vec<Frame>) {
    if rng.chance(0.25) {
        let picture = others::any_game(&sources.library, rng.scale(12.0..80.0), rng);
        // At the top of the pyramid a whole page is as small as a card.
        let factor = rng.scale(24.0..150.0) / picture.width().min(picture.height()) as f32;
        let is_shrunk = factor < 1.0 && rng.chance(0.3);
        return (if is_shrunk { degrade::scaled(&picture, factor) } else { picture }, Vec::new());
    }
    let length = if rng.chance(0.1) { rng.scale(120.0..330.0) } else { rng.scale(17.0..110.0) };
    // Most pictures are shrunk before the detector sees them, which hides their noise.
    let factor = if length < 50.0 && rng.chance(0.3) { 2.0 } else { 1.0 };
    let most = (6e4 / (length * length)).max(4.0) as usize;
    let scene = set::wide(&sources.library, &sources.silhouettes, factor * length, most, rng);
    let shrunk = |card: &set::Placed| {
        let corners = card.corners.map(|corner| corner.map(|at| at / factor));
        frame_of(&set::Placed { corners, ..card.clone() })
    };
    let frames = scene.cards.iter().map(shrunk).collect();
    (
        if factor > 1.0 { degrade::scaled(&scene.picture, 1.0 / factor) } else { scene.picture },
        frames,
    )
}

fn truths(Piece { area, offset, truth }: &Piece<Vec<Frame>>) -> Vec<Truth> {
    let truth_of = |frame: &Frame| {
        let frame = Frame { center: frame.center + offset, ..*frame };
        let (anchor, shown) = part_within(&frame, *area);
        let is_optional = shown < SHOWN[1] || !(SIZES[1]..SIZES[2]).contains(&frame.size());
        (shown > SHOWN[0] && (SIZES[0]..SIZES[3]).contains(&frame.size())).then_some(Truth {
            frame,
            anchor,
            is_optional,
        })
    };
    truth.iter().filter_map(truth_of).collect()
}

/// The middle of the part of a card that lies in `area`, and how large a part that is.
fn part_within(frame: &Frame, area: Rect) -> (Point, f32) {
    let steps = || (0..10).map(|step| 0.2 * step as f32 - 0.9);
    let points = steps().flat_map(|along| steps().map(move |across| frame.at(along, across)));
    let inside: Vec<_> = points.filter(|&point| area.contains(point)).map(|at| at.coords).collect();
    let middle = inside.iter().sum::<gamevision_core::geometry::Vector>() / inside.len() as f32;
    (middle.into(), inside.len() as f32 / 100.0)
}

fn targets(place: Point, cards: &[Truth]) -> [f32; 8] {
    // However small a card is, the place that is nearest to it votes.
    let distance = |card: &Truth| {
        let in_places = (place - card.anchor).amax() / STRIDE as f32;
        let in_card = Frame { center: card.anchor, ..card.frame }.distance(place);
        in_card.min(in_places * 1.9 * REACH[0])
    };
    let mut targets = [UNTAUGHT; 8];
    match cards.iter().map(|card| (distance(card), card)).min_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((distance, card)) if distance < REACH[1] => {
            targets[1..].copy_from_slice(&card.frame.encode(place, SYMMETRY));
            if distance < REACH[0] && !card.is_optional {
                targets[0] = 1.0;
            }
        }
        _ => targets[0] = 0.0,
    }
    targets
}
