//! The reader, on generated pictures.

use gamevision_core::geometry::Quad;
use gamevision_scenes::paint::{Sheet, rectangle};
use gamevision_scenes::set::{self, Look, Pattern, deal, render};
use gamevision_scenes::{degrade, others, tents, words};
use gamevision_set::image::{Pixel, Rgb, RgbImage, imageops};
use gamevision_set::{DoubtKind, Error, Place, Reader, Reading, Stages, read};

/// The handsome look, smaller.
pub(crate) fn plain() -> Look {
    let mut look = Look::showcase();
    look.view.card_length = 130.0;
    look
}

/// The standard deck on a screen.
pub(crate) fn flat() -> Look {
    let surface = set::Surface { colors: [[200; 3]; 2], pattern: Pattern::Plain, clutter: 0 };
    Look { surface, camera: None, view: set::View::default(), ..plain() }
}

pub(crate) fn names(cards: &[impl ToString]) -> Vec<String> {
    cards.iter().map(ToString::to_string).collect()
}

pub(crate) fn is_right(reading: &Reading, cards: &[set::Card]) -> bool {
    let (mut read, mut dealt) = (names(reading.puzzle().cards()), names(cards));
    read.sort();
    dealt.sort();
    read == dealt
}

#[track_caller]
pub(crate) fn assert_reads(picture: &RgbImage, cards: &[set::Card]) -> Reading {
    let reading = read(picture).unwrap();
    assert!(is_right(&reading, cards), "{} is not {:?}", reading.puzzle(), names(cards));
    assert_eq!(reading.doubts(), []);
    reading
}

#[test]
fn cards_come_in_reading_order_with_their_corners() {
    let cards = deal(12, 1);
    let scene = render(&cards, &plain());
    let reading = assert_reads(&scene.picture, &cards);
    assert_eq!(names(reading.puzzle().cards()), names(&cards));
    assert!(reading.likeness() > 0.9);
    for (index, placed) in scene.cards.iter().enumerate() {
        let found = reading.layout().quad(index).unwrap().corners();
        for [x, y] in placed.corners {
            assert!(found.iter().any(|at| (at.x - x).hypot(at.y - y) < 6.0), "card {index}");
        }
        assert!(reading.confidence(Place::Card(index)).unwrap() > 0.9);
    }
    assert_eq!(reading.confidence(Place::Card(12)), None);
}

#[test]
fn a_whole_deck_is_read() {
    let (cards, mut look) = (deal(81, 2), plain());
    (look.view.columns, look.view.card_length) = (12, 100.0);
    assert_reads(&render(&cards, &look).picture, &cards);
}

#[test]
fn a_cropped_card_is_read_at_any_size() {
    for (card, length) in deal(4, 3).into_iter().zip([70.0, 150.0, 400.0, 1100.0]) {
        let mut look = plain();
        look.view = set::View { card_length: length, margin: -0.02, ..Default::default() };
        assert_reads(&render(&[card], &look).picture, &[card]);
    }
}

#[test]
fn touching_cards_without_edges_are_told_apart() {
    let (cards, mut look) = (deal(15, 4), plain());
    look.surface =
        set::Surface { colors: [look.deck.paper; 2], pattern: Pattern::Plain, clutter: 0 };
    (look.deck.border.0, look.view.gap, look.view.disorder) = (look.deck.paper, 0.0, 0.0);
    assert!(is_right(&read(&render(&cards, &look).picture).unwrap(), &cards));
}

#[test]
fn any_rotation_and_a_low_camera_give_the_same_cards() {
    let (cards, mut look) = (deal(9, 5), plain());
    for step in 0..6 {
        (look.view.turn, look.view.tilt) = (0.3 * step as f32, 0.9);
        assert_reads(&render(&cards, &look).picture, &cards);
    }
}

#[test]
fn a_dark_theme_is_read() {
    let (cards, mut look) = (deal(12, 11), plain());
    (look.deck.paper, look.deck.border.0) = ([60; 3], [120; 3]);
    look.deck.inks = set::Ink::standard([[255, 110, 90], [0, 190, 40], [220, 110, 255]]);
    look.surface = set::Surface { colors: [[30; 3]; 2], pattern: Pattern::Plain, clutter: 0 };
    (look.camera, look.view) = (None, set::View::default());
    assert_reads(&render(&cards, &look).picture, &cards);
}

#[test]
fn an_inverted_screen_is_read_in_its_true_colours() {
    let cards = deal(12, 12);
    let mut picture = render(&cards, &flat()).picture;
    imageops::invert(&mut picture);
    assert_reads(&picture, &cards);
}

#[test]
fn a_picture_without_colour_is_doubted() {
    for seed in 0..4 {
        let mut look = plain();
        look.camera = Some(set::Camera { saturation: 0.0, noise: 0.0, ..Default::default() });
        let reading = read(&render(&deal(6, seed), &look).picture);
        assert!(reading.ok().is_none_or(|reading| !reading.doubts().is_empty()), "seed {seed}");
    }
}

#[test]
fn a_card_that_has_lost_its_colour_is_right_or_doubted() {
    let cards = deal(12, 13);
    let whole = render(&cards, &flat());
    for (index, card) in whole.cards.iter().enumerate() {
        let (mut picture, quad) = (whole.picture.clone(), Quad::new(card.corners.map(Into::into)));
        for (x, y, pixel) in picture.enumerate_pixels_mut() {
            if quad.contains([x as f32, y as f32].into()) {
                *pixel = pixel.to_luma().to_rgb();
            }
        }
        let reading = read(&picture).unwrap();
        let is_black = !reading.deck().is_standard();
        assert!(is_right(&reading, &cards) || is_black || !reading.doubts().is_empty(), "{index}");
    }
}

#[test]
fn a_squiggle_that_is_stretched_until_it_is_round_is_still_a_card() {
    let squiggles = deal(81, 1)
        .into_iter()
        .filter(|card| card.count == 1 && card.to_string().ends_with("squiggle"));
    for card in squiggles.take(3) {
        let picture = render(&[card], &flat()).picture;
        let (width, height) = picture.dimensions();
        let wide = imageops::resize(&picture, width * 7 / 4, height, imageops::Triangle);
        assert!(is_right(&read(&wide).unwrap(), &[card]), "{card}");
    }
}

#[test]
fn rows_of_like_ovals_on_no_cards_are_buttons() {
    let mut cards = deal(81, 1);
    cards.retain(|card| card.count > 1 && card.to_string().ends_with("red solid oval"));
    let mut look = flat();
    assert!(is_right(&read(&render(&cards, &look).picture).unwrap(), &cards));
    (look.surface.colors, look.deck.border.0) = ([look.deck.paper; 2], look.deck.paper);
    assert!(matches!(read(&render(&cards, &look).picture), Err(Error::NoBoard)));
}

#[test]
fn a_toolbar_is_no_table() {
    for (ground, plate) in [([10, 30, 60], [0, 150, 180]), ([245; 3], [220, 60, 50])] {
        let mut screen = Sheet::new(540, 960, ground);
        for (left, bars) in [(30.0, 3_u8), (150.0, 2), (420.0, 3)] {
            screen.fill(&rectangle([left, 30.0], [90.0; 2], 8.0), plate);
            for bar in 0..bars {
                let top = 80.0 - 11.0 * f32::from(bars) + 22.0 * f32::from(bar);
                screen.fill(&rectangle([left + 15.0, top], [60.0, 14.0], 4.0), [240; 3]);
            }
        }
        assert!(matches!(read(&screen.into_picture()), Err(Error::NoBoard)), "{plate:?}");
    }
}

#[test]
fn a_menu_button_is_no_card() {
    let mut bars = deal(81, 1);
    bars.retain(|card| card.count == 3 && card.shading != 1 && card.shape == 0);
    let mut look = flat();
    (look.deck.outlines[0], look.deck.card_width) = (set::Outline::rectangle(0.2), 1.0);
    look.deck.symbol = [0.2, 0.8];
    for card in bars {
        let mut screen = RgbImage::from_pixel(500, 900, Rgb(look.surface.colors[0]));
        imageops::replace(&mut screen, &render(&[card], &look).picture, 0, 0);
        assert!(matches!(read(&screen), Err(Error::NoBoard)), "{card}");
    }
}

#[test]
fn a_warm_lamp_a_hard_shadow_and_glare_change_no_card() {
    let warm = set::Camera { exposure: [0.9, 0.68, 0.42], bleed: 1.0, ..Default::default() };
    let shaded = set::Camera { shadow: 0.55, ..Default::default() };
    let glaring = set::Camera { glare: 0.6, ..Default::default() };
    for (seed, camera) in (20..).zip([warm, shaded, glaring]) {
        let (cards, look) = (deal(12, seed), Look { camera: Some(camera), seed, ..plain() });
        let reading = read(&render(&cards, &look).picture).unwrap();
        assert!(is_right(&reading, &cards), "seed {seed}: {}", reading.puzzle());
    }
}

#[test]
fn a_messengers_copy_with_black_bars_gives_the_same_cards() {
    let cards = deal(12, 6);
    let small = degrade::scaled(&render(&cards, &plain()).picture, 0.8);
    let mut barred = RgbImage::new(small.width(), 3 * small.height());
    imageops::replace(&mut barred, &small, 0, small.height().into());
    assert_reads(&degrade::recompressed(&barred, 60), &cards);
}

#[test]
fn varied_looks_are_right_unless_glare_hides_a_card() {
    for seed in 0..32 {
        let mut look = if seed % 2 == 0 { Look::photo(seed) } else { Look::screen(seed) };
        look.view.card_length = look.view.card_length.max(120.0);
        let cards = deal(6, seed);
        let scene = render(&cards, &look);
        let reading = read(&scene.picture).unwrap();
        let is_hidden = scene.cards.iter().any(|card| card.washed > 0.6);
        let is_excused = is_hidden && !reading.doubts().is_empty();
        assert!(is_right(&reading, &cards) || is_excused, "seed {seed}: {}", reading.puzzle());
    }
}

#[test]
fn a_card_that_lies_twice_is_reported_once_and_doubted() {
    let mut cards = deal(8, 9);
    cards[6] = cards[1];
    let reading = read(&render(&cards, &plain()).picture).unwrap();
    assert_eq!(reading.puzzle().cards().len(), 7);
    let [kept, left_out] = reading.doubts() else { panic!("{:?}", reading.doubts()) };
    assert_eq!([kept.kind(), left_out.kind()], [DoubtKind::Inconsistent; 2]);
    assert_eq!(left_out.alternatives(), [cards[1].to_string()]);
}

#[test]
fn gems_on_a_board_and_dots_on_a_calendar_are_no_cards() {
    for kind in [others::Kind::Pieces, others::Kind::Calendar] {
        for seed in 0..16 {
            let reading = read(&others::render(kind, seed));
            assert!(matches!(reading, Err(Error::NoBoard)), "{kind:?} {seed}");
        }
    }
}

#[test]
fn pictures_without_cards_are_refused() {
    let mut rng = fastrand::Rng::with_seed(1);
    let checks = |side: u32| {
        RgbImage::from_fn(400, 400, |x, y| Rgb([255 * ((x / side + y / side) % 2) as u8; 3]))
    };
    let mut pictures =
        vec![RgbImage::new(0, 0), RgbImage::new(1, 50_000), RgbImage::new(50_000, 1)];
    pictures.push(RgbImage::from_fn(400, 400, |_, _| Rgb([rng.u8(..), rng.u8(..), rng.u8(..)])));
    pictures.extend([1, 3, 16].map(checks));
    for seed in 0..6 {
        pictures.push(render(&[], &Look::photo(seed)).picture);
        pictures.push(
            tents::render(&tents::Board::planted(7, 7, seed), &tents::Look::random(seed)).picture,
        );
        pictures.push(
            words::render(&words::Board::random(7, 7, seed), &words::Look::random(seed)).picture,
        );
    }
    pictures.extend((0..).zip(others::Kind::ALL).map(|(seed, kind)| others::render(kind, seed)));
    for (index, picture) in pictures.iter().enumerate() {
        let reading = read(picture);
        assert!(matches!(reading, Err(Error::NoBoard)), "picture {index}: {reading:?}");
    }
}

#[test]
fn a_stricter_reader_doubts_more_and_stages_change_nothing() {
    let picture = render(&deal(3, 10), &plain()).picture;
    let mut shown = 0;
    let mut stages = Stages::new(|_, _| shown += 1);
    let strict = Reader::new().with_least_confidence(1.0).read_with_stages(&picture, &mut stages);
    drop(stages);
    let strict = strict.unwrap();
    assert_eq!((strict.puzzle(), strict.doubts().len()), (read(&picture).unwrap().puzzle(), 3));
    assert!(shown > 0);
}
