//! Cards that are covered or cut off: whatever leaves a trace is read or doubted.

use gamevision_core::draw::{Canvas, Color};
use gamevision_core::geometry::{Quad, Rect};
use gamevision_scenes::fonts::Face;
use gamevision_scenes::paint::{Sheet, rectangle};
use gamevision_scenes::set::{Scene, deal, render};
use gamevision_set::image::imageops;
use gamevision_set::{DoubtKind, Place, Reading, read};

use crate::reader::{assert_reads, flat, is_right, plain};

fn outline(scene: &Scene, card: usize) -> Quad {
    Quad::new(scene.cards[card].corners.map(Into::into))
}

/// Paints over the part of a card that lies between two fractions of its length.
pub(crate) fn cover(scene: &mut Scene, card: usize, [from, to]: [f32; 2], color: [u8; 3]) {
    let quad = outline(scene, card);
    let corners = [(from, 0.1), (to, 0.1), (to, 0.9), (from, 0.9)].map(|(x, y)| quad.at(x, y));
    Canvas::new(&mut scene.picture).fill(&corners, Color::rgb(color[0], color[1], color[2]));
}

/// Whether the card that lies in `quad` was read as `name`, or has a doubt of its own.
fn is_right_or_doubted(reading: &Reading, quad: Quad, name: &str) -> bool {
    let is_there = |index| reading.layout().center(index).is_some_and(|at| quad.contains(at));
    let mut cards = reading.puzzle().cards().iter().enumerate();
    cards.any(|(index, card)| is_there(index) && card.to_string() == name)
        || reading.doubts().iter().any(|doubt| match *doubt.place() {
            Place::Card(index) => is_there(index),
            Place::Spot(x, y) => quad.contains([x as f32, y as f32].into()),
            _ => false,
        })
}

#[test]
fn a_card_whose_symbols_are_covered_is_a_doubt_at_its_place() {
    let mut scene = render(&deal(12, 7), &plain());
    cover(&mut scene, 5, [0.1, 0.9], [200, 150, 120]);
    let reading = read(&scene.picture).unwrap();
    assert_eq!(reading.puzzle().cards().len(), 11, "{}", reading.puzzle());
    let [doubt] = reading.doubts() else { panic!("{:?}", reading.doubts()) };
    let (&Place::Spot(x, y), [true_x, true_y]) = (doubt.place(), scene.cards[5].center) else {
        panic!("{doubt}")
    };
    assert_eq!(
        (doubt.kind(), reading.confidence(*doubt.place())),
        (DoubtKind::Unreadable, Some(0.0))
    );
    assert!((x as f32 - true_x).hypot(y as f32 - true_y) < 10.0);
}

#[test]
fn a_card_with_one_end_hidden_is_right_or_doubted() {
    let cards = deal(12, 8);
    let whole = render(&cards, &plain());
    for (index, card) in cards.iter().enumerate() {
        for color in [[200, 150, 120], [235, 232, 225]] {
            let mut scene = whole.clone();
            cover(&mut scene, index, [0.02, if card.count < 3 { 0.5 } else { 0.365 }], color);
            let (reading, quad) = (read(&scene.picture).unwrap(), outline(&scene, index));
            assert!(
                is_right_or_doubted(&reading, quad, &card.to_string()),
                "{card}, {color:?}: {} {:?}",
                reading.puzzle(),
                reading.doubts()
            );
        }
    }
}

#[test]
fn a_table_whose_cards_the_frame_cuts_in_half_is_right_or_doubted() {
    let mut silent = 0;
    for (seed, upright) in [(1, true), (2, false), (3, true), (4, false)] {
        let (cards, mut look) = (deal(12, seed), flat());
        look.view.upright = upright;
        let scene = render(&cards, &look);
        let ([right, bottom], (width, height)) =
            (scene.cards[11].center, scene.picture.dimensions());
        for (width, height) in [(right as u32, height), (width, bottom as u32)] {
            let picture = imageops::crop_imm(&scene.picture, 0, 0, width, height).to_image();
            let reading = read(&picture).unwrap();
            silent += usize::from(!is_right(&reading, &cards) && reading.doubts().is_empty());
        }
    }
    assert_eq!(silent, 0);
}

#[test]
fn a_row_that_is_half_under_a_banner_is_right_or_doubted() {
    for seed in 0..6 {
        let cards = deal(12, seed);
        let mut scene = render(&cards, &flat());
        let (right, bottom) = (scene.picture.width() as f32, scene.cards[0].center[1]);
        let banner = [[0.0, 0.0], [right, 0.0], [right, bottom], [0.0, bottom]].map(Into::into);
        Canvas::new(&mut scene.picture).fill(&banner, Color::rgb(245, 245, 245));
        let reading = read(&scene.picture).unwrap();
        assert!(is_right(&reading, &cards) || !reading.doubts().is_empty(), "seed {seed}");
    }
}

#[test]
fn a_bare_place_on_the_table_is_no_doubt() {
    let mut cards = deal(12, 9);
    let mut scene = render(&cards, &flat());
    let place = outline(&scene, 5).scaled(1.05);
    Canvas::new(&mut scene.picture).fill(&place.corners(), Color::rgb(200, 200, 200));
    cards.remove(5);
    assert_reads(&scene.picture, &cards);
}

#[test]
fn a_card_that_is_wholly_under_a_window_is_a_doubt_at_its_place() {
    let mut scene = render(&deal(12, 9), &flat());
    let place = outline(&scene, 11);
    Canvas::new(&mut scene.picture).fill(&place.scaled(1.05).corners(), Color::rgb(60, 70, 90));
    assert!(is_right_or_doubted(&read(&scene.picture).unwrap(), place, ""));
}

#[test]
fn a_lettered_window_that_leaves_a_sliver_of_a_corner_card_is_a_doubt_at_its_place() {
    let grounds = [[60, 70, 90], [70, 50, 110], [240; 3], [170, 60, 50]];
    for (seed, ground) in (0..12).zip(grounds.into_iter().cycle()) {
        let mut scene = render(&deal(12, seed), &if seed < 4 { flat() } else { plain() });
        let place = outline(&scene, 11);
        let upright = Quad::from(Rect::around(place.corners()));
        let (from, to) = (upright.at(0.02 * (seed % 3) as f32, 0.1), upright.at(1.04, 1.05));
        let (wide, high) = (to.x - from.x, to.y - from.y);
        let mut window = Sheet::new(wide as u32, high as u32, ground);
        window.stroke(&rectangle([0.0; 2], [wide, high], 0.0), 2.0, [170; 3]);
        window.text("Video", Face::SansBold, [0.4 * wide, 0.5 * high], 0.14 * wide, [45; 3]);
        imageops::replace(&mut scene.picture, &window.into_picture(), from.x as i64, from.y as i64);
        assert!(is_right_or_doubted(&read(&scene.picture).unwrap(), place, ""), "seed {seed}");
    }
}

#[test]
fn a_dialog_over_the_middle_cards_is_doubted() {
    let cards = deal(12, 5);
    let mut scene = render(&cards, &flat());
    let both = [5, 6].iter().flat_map(|&card| outline(&scene, card).corners());
    let dialog = Quad::from(Rect::around(both));
    let corners =
        [(0.0, 0.12), (1.0, 0.12), (1.0, 0.88), (0.0, 0.88)].map(|(x, y)| dialog.at(x, y));
    Canvas::new(&mut scene.picture).fill(&corners, Color::rgb(70, 80, 110));
    let reading = read(&scene.picture).unwrap();
    assert!([5, 6].iter().all(|&card| is_right_or_doubted(&reading, outline(&scene, card), "")));
}
