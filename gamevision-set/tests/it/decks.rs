//! Decks other than the standard one.

use gamevision_scenes::set::{self, Fill, Ink, Look, Outline, Spacing, Texture, deal, render};
use gamevision_set::{Card, Color, Reading, Shading, Shape, read};
use serde_json::{json, to_value};

use crate::reader::{flat, plain};

/// Whether the cards were read in order, and are the same and differ just as those dealt.
fn has_the_same_sets(reading: &Reading, dealt: &[set::Card]) -> bool {
    let values =
        |card: &Card| [card.color() as usize, card.shading() as usize, card.shape() as usize];
    let read = reading.puzzle().cards();
    let pairs = || read.iter().zip(dealt).map(|(a, b)| (values(a), [b.color, b.shading, b.shape]));
    let is_one_to_one =
        |i| pairs().all(|a| pairs().all(|b| (a.0[i] == b.0[i]) == (a.1[i] == b.1[i])));
    read.iter().map(|card| card.number().count()).eq(dealt.iter().map(|card| card.count))
        && (0..3).all(is_one_to_one)
}

#[track_caller]
fn assert_reads_with(change: impl FnOnce(&mut set::Deck)) -> Reading {
    let (cards, mut look) = (deal(12, 1), flat());
    change(&mut look.deck);
    let reading = read(&render(&cards, &look).picture).unwrap();
    assert!(has_the_same_sets(&reading, &cards), "{}", reading.puzzle());
    assert_eq!(reading.doubts(), []);
    reading
}

fn tint(coverage: f32) -> Fill {
    Fill::new(Texture::Tint, coverage, 0.0)
}

#[test]
fn the_standard_deck_keeps_its_words() {
    assert!(read(&render(&deal(12, 1), &plain()).picture).unwrap().deck().is_standard());
}

#[test]
fn a_rectangle_is_called_a_rectangle() {
    let reading = assert_reads_with(|deck| {
        deck.outlines[0] = Outline::rectangle(0.0);
        deck.fills[1] = Fill::new(Texture::Dots, 0.35, 8.0);
        deck.inks[2].color = [20, 60, 255];
    });
    let card =
        Card::new(gamevision_set::Number::Two, Color::Purple, Shading::Striped, Shape::Diamond);
    assert_eq!(reading.deck().describe(card), "2 blue dotted rectangle");
    assert_eq!(
        to_value(reading.deck()).unwrap()["shape"],
        json!({"diamond": "rectangle", "oval": "oval", "squiggle": "squiggle"})
    );
    let corrected = reading.clone().with_puzzle("1 red open oval".parse().unwrap()).unwrap();
    assert_eq!(corrected.deck(), reading.deck());
}

#[test]
fn circles_squares_and_triangles_are_read() {
    let reading = assert_reads_with(|deck| {
        deck.outlines = [Outline::triangle(), Outline::oval(1.0), Outline::rectangle(0.0)];
        deck.symbol = [0.2; 2];
    });
    let mut words = Shape::ALL.map(|shape| reading.deck().shape(shape));
    words.sort_unstable();
    assert_eq!(words, ["circle", "square", "triangle"]);
}

#[test]
fn blue_is_told_from_purple() {
    assert_reads_with(|deck| {
        deck.inks = Ink::standard([[220, 20, 20], [20, 60, 255], [160, 20, 200]]);
    });
}

#[test]
fn tints_and_any_stripes_are_read() {
    let sparse = Fill { angle: 0.8, ..Fill::new(Texture::Stripes, 0.3, 7.0) };
    assert_reads_with(|deck| deck.fills = [tint(0.65), tint(0.25), Fill::OPEN]);
    assert_reads_with(|deck| deck.fills = [tint(0.6), sparse, Fill::OPEN]);
    assert_reads_with(|deck| (deck.fills[1], deck.is_outlined) = (sparse, false));
}

#[test]
fn stretched_crowded_or_spread_symbols_are_read() {
    for spacing in [Spacing::Stretched, Spacing::Grown, Spacing::Fixed(1.1), Spacing::Spread] {
        assert_reads_with(|deck| deck.spacing = spacing);
    }
}

#[test]
fn a_selected_card_keeps_its_name() {
    for paper in [[250, 225, 140], [255, 190, 250], [130, 220, 150]] {
        assert_reads_with(|deck| deck.selected = Some(paper));
    }
}

#[test]
fn a_quarter_of_the_decks_that_training_never_saw_are_right() {
    let is_right = |&seed: &u64| {
        let cards = deal(12, seed);
        let reading = read(&render(&cards, &Look::held_out(seed)).picture);
        reading.is_ok_and(|reading| has_the_same_sets(&reading, &cards))
    };
    let right = (0..20).filter(is_right).count();
    assert!(right >= 5, "{right}");
}
