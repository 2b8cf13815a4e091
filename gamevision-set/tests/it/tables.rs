//! Which cards are on a table, and pictures with more than one.

use gamevision_scenes::degrade;
use gamevision_scenes::set::{Card, deal, render};
use gamevision_set::image::{Rgb, RgbImage, imageops};
use gamevision_set::{Place, Reader, read};

use crate::reader::{flat, is_right};

/// A page with each lot of cards at its scale, and with its top left corner in its place.
fn page(lots: &[(&[Card], f32, [i64; 2])]) -> RgbImage {
    let mut page = RgbImage::from_pixel(1200, 900, Rgb(flat().surface.colors[0]));
    for &(cards, scale, [x, y]) in lots {
        imageops::replace(
            &mut page,
            &degrade::scaled(&render(cards, &flat()).picture, scale),
            x,
            y,
        );
    }
    page
}

#[test]
fn two_tables_are_read_in_order_and_the_larger_alone() {
    let deck = deal(81, 1);
    let (first, second) = (&deck[..12], &deck[9..21]);
    let picture = page(&[(first, 0.7, [0, 100]), (second, 1.0, [600, 0])]);
    let readings = Reader::new().read_all(&picture).unwrap();
    assert_eq!(readings.len(), 2);
    assert!(is_right(&readings[0], first) && is_right(&readings[1], second));
    assert!(is_right(&read(&picture).unwrap(), second));
}

#[test]
fn rows_that_lie_apart_are_one_table() {
    let cards = deal(12, 2);
    let picture = page(&[(&cards[..8], 0.8, [0, 0]), (&cards[8..], 0.8, [0, 500])]);
    let readings = Reader::new().read_all(&picture).unwrap();
    assert!(readings.len() == 1 && is_right(&readings[0], &cards));
}

#[test]
fn tables_far_apart_are_two_even_with_no_card_in_common() {
    let cards = deal(24, 2);
    let picture = page(&[(&cards[..12], 0.7, [0, 0]), (&cards[12..], 0.7, [700, 500])]);
    let readings = Reader::new().read_all(&picture).unwrap();
    assert_eq!(readings.len(), 2);
    assert!(is_right(&readings[0], &cards[..12]) && is_right(&readings[1], &cards[12..]));
}

#[test]
fn thumbnails_of_found_sets_are_not_in_play() {
    let cards = deal(12, 3);
    let picture = page(&[(&cards, 1.0, [300, 0]), (&cards[..6], 0.45, [0, 0])]);
    let readings = Reader::new().read_all(&picture).unwrap();
    assert!(readings.len() == 1 && is_right(&readings[0], &cards));
    assert_eq!(readings[0].doubts(), []);
}

#[test]
fn a_pile_apart_is_left_out_and_mentioned() {
    let cards = deal(13, 4);
    let reading =
        read(&page(&[(&cards[..12], 1.0, [0, 0]), (&cards[12..], 1.0, [900, 600])])).unwrap();
    assert!(is_right(&reading, &cards[..12]));
    let [doubt] = reading.doubts() else { panic!("{:?}", reading.doubts()) };
    assert!(matches!(doubt.place(), Place::Spot(900.., 600..)), "{doubt}");
}
