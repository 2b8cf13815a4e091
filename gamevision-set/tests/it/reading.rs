//! What is done with a reading: corrections, JSON, taps and the overlay.

use gamevision_scenes::set::{Scene, deal, render};
use gamevision_set::{Card, Puzzle, Reading, read};
use serde_json::{json, to_value};

use crate::hidden::cover;
use crate::reader::plain;

/// Twelve cards of which the sixth is covered, and the deck in the order dealt.
fn covered_table() -> (Scene, Reading, Vec<Card>) {
    let deck = deal(81, 7);
    let mut scene = render(&deck[..12], &plain());
    cover(&mut scene, 5, [0.1, 0.9], [200, 150, 120]);
    let reading = read(&scene.picture).unwrap();
    (scene, reading, deck.iter().map(|card| card.to_string().parse().unwrap()).collect())
}

/// For each card of the reading, the index of the scene's card on which it lies.
fn places(reading: &Reading, scene: &Scene) -> Vec<Option<usize>> {
    let place = |card| {
        let quad = reading.layout().quad(card)?;
        scene.cards.iter().position(|placed| quad.contains(placed.center.into()))
    };
    (0..reading.puzzle().cards().len()).map(place).collect()
}

#[test]
fn a_correction_may_change_add_or_remove_a_card() {
    let (scene, reading, deck) = covered_table();
    let correct = |dealt: &[usize]| {
        let table = Puzzle::new(dealt.iter().map(|&index| deck[index])).unwrap();
        let corrected = reading.clone().with_puzzle(table.clone()).unwrap();
        assert_eq!(corrected.puzzle(), &table);
        (places(&corrected, &scene), corrected.doubts().len())
    };
    let at = |indices: &[usize]| indices.iter().copied().map(Some).collect::<Vec<_>>();
    let as_read = [0, 1, 2, 3, 4, 6, 7, 8, 9, 10, 11];
    assert_eq!(correct(&[0, 40, 2, 3, 4, 6, 7, 8, 9, 10, 11]), (at(&as_read), 1));
    assert_eq!(correct(&[1, 0, 2, 3, 4, 6, 7, 8, 9, 10, 11]), (at(&as_read), 1));
    assert_eq!(correct(&[11, 2, 7]), (at(&[11, 2, 7]), 1));
    let all: Vec<usize> = (0..13).collect();
    assert_eq!(correct(&all), ([at(&all[..12]), vec![None]].concat(), 0));
}

#[test]
fn corners_in_a_correction_say_where_a_card_lies() {
    let (scene, reading, deck) = covered_table();
    let mut board = to_value(reading.puzzle()).unwrap();
    let mut added = to_value(deck[5]).unwrap();
    added["corners"] = json!(scene.cards[5].corners);
    board["cards"][0] = added;
    let corrected = reading.with_puzzle(board.to_string().parse().unwrap()).unwrap();
    assert_eq!(places(&corrected, &scene)[..2], [Some(5), Some(1)]);
    assert_eq!(corrected.doubts(), []);
}

#[test]
fn json_has_the_documented_form() {
    let (_, reading, _) = covered_table();
    let length = |value: &serde_json::Value| value.as_array().unwrap().len();
    assert_eq!(length(&to_value(reading.puzzle()).unwrap()["cards"][0]["corners"]), 4);
    assert_eq!(length(&to_value(reading.layout()).unwrap()["centers"]), 11);
    assert_eq!(length(&to_value(reading.doubts()).unwrap()[0]["place"]["spot"]), 2);
    assert_eq!(reading.taps([0, 1, 2]).unwrap()[2], reading.layout().center(2).unwrap());
    assert_eq!(reading.taps([0, 1, 11]), None);
}

#[test]
fn a_hint_marks_its_own_cards_and_no_others() {
    let scene = render(&deal(15, 1), &plain());
    let reading = read(&scene.picture).unwrap();
    let drawn = |step: usize| {
        let mut picture = scene.picture.clone();
        reading.draw_hint(&mut picture, &reading.puzzle().hints()[step]);
        picture
    };
    let second = reading.layout().quad(reading.puzzle().hints()[2].cards()[1]).unwrap().scaled(1.4);
    let (before, after) = (drawn(1), drawn(2));
    let mut changed =
        after.enumerate_pixels().filter(|&(x, y, pixel)| *pixel != before[(x, y)]).peekable();
    assert!(changed.peek().is_some());
    assert!(changed.all(|(x, y, _)| second.contains([x as f32, y as f32].into())));
}

#[test]
fn what_is_drawn_for_a_card_stays_on_it() {
    for (upright, turn) in [(true, 0.0), (false, 0.0), (true, 0.7)] {
        let mut look = plain();
        (look.view.upright, look.view.turn, look.view.card_length) = (upright, turn, 90.0);
        let scene = render(&deal(15, 1), &look);
        let (reading, mut drawn) = (read(&scene.picture).unwrap(), scene.picture.clone());
        reading.draw(&mut drawn, &reading.puzzle().solve());
        // A ring straddles the card's edge.
        let cards: Vec<_> =
            (0..15).map(|i| reading.layout().quad(i).unwrap().scaled(1.1)).collect();
        let changed = drawn.enumerate_pixels().filter(|&(x, y, new)| *new != scene.picture[(x, y)]);
        let points: Vec<_> = changed.map(|(x, y, _)| [x as f32, y as f32].into()).collect();
        assert!(!points.is_empty());
        assert!(points.iter().all(|&point| cards.iter().any(|card| card.contains(point))));
    }
    assert_eq!([0, 13, 14].map(Reading::set_label), [Some('A'), Some('P'), None]);
}

#[test]
fn the_overlay_takes_any_outcome_and_any_corners() {
    let (scene, reading, deck) = covered_table();
    let mut board = to_value(reading.puzzle()).unwrap();
    board["cards"][0]["corners"] = json!([[0, 0], [0, 0], [0, 0], [0, 0]]);
    board["cards"][1]["corners"] = json!([[-1e300, 0], [1e300, 0], [1e30, 1e30], [0, 9]]);
    let odd = reading.with_puzzle(board.to_string().parse().unwrap()).unwrap();
    let mut picture = scene.picture.clone();
    odd.draw(&mut picture, &Puzzle::new(deck).unwrap().solve());
    assert_ne!(picture, scene.picture);
}
